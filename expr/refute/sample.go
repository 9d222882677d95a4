package refute

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A style is a kind of value to try.
type style int

const (
	small      style = iota // 1, 2 or 3, for a readable witness
	fraction                // halves, thirds and quarters
	generic                 // values at which no coincidence is likely
	signed                  // of either sign
	negative                // below 0 where that is allowed, with the shortest lengths
	special                 // 0, ±1, 2 and ½
	lengthy                 // lengths above 3
	extremal                // at or next to an end of the range
	farAndWide              // much larger or smaller than 1
)

var (
	smallValues    = []float64{1, 2, 3}
	fractionValues = []float64{1. / 2, 1. / 2, 3. / 2, 5. / 2, 1. / 3, 2. / 3, 1. / 4, 3. / 4, 5. / 4}
	specialValues  = []float64{0, 0, 1, 1, -1, 2, 1. / 2}
	wideValues     = []float64{1. / 16, 1. / 8, 4, 5, 7, 12, 30, 100}
	wideCounts     = []float64{1, 5, 8, 12, 25, 36}
	shares         = []float64{1. / 2, 1. / 4, 3. / 4, 1. / 3, 2. / 3, 1. / 8, 7. / 8}
)

// Limits on a sample.
const (
	maxLength  = 40
	maxMembers = 1024
	roughGoal  = 36
)

// A sampler makes points in float64. It draws each value from its domain, then
// moves values until the other hypotheses hold. Members are drawn when they are first read.
type sampler struct {
	*problem
	evaluator[rough]
	source   rand.PCG
	random   *rand.Rand
	style    style
	positive bool // a name with no stated range stays above 0
	slots    []slot
	members  map[variable]int
	watching bool
	read     []int // the slots read while watching
}

type slot struct {
	variable
	*domain
	value float64
	shown bool // it is read outside every quantifier
	fixed bool // moving it would undo an earlier repair
}

func newSampler(p *problem, budget *shared) *sampler {
	s := &sampler{problem: p}
	s.random = rand.New(&s.source)
	s.evaluator = evaluator[rough]{arithmetic: floats, shared: budget, bits: 53, goal: roughGoal, stride: 0.5, generous: true, free: s.lookUp}
	return s
}

func (s *sampler) lookUp(v variable, _ uint) rough {
	i, found := -1, false
	if v.rank == 0 {
		i = slices.Index(s.symbols, v.name)
	} else if i, found = s.members[v]; !found {
		i = s.addMember(v)
	}
	if i < 0 {
		return indeterminate
	}
	s.slots[i].shown = s.slots[i].shown || s.quantifiers == 0
	if s.watching && !slices.Contains(s.read, i) {
		s.read = append(s.read, i)
	}
	x := s.slots[i].value
	if scaled := x * 0x1p24; scaled == math.Floor(scaled) {
		return rough{v: x}
	}
	return result(x, 0)
}

func (s *sampler) addMember(v variable) int {
	if len(s.slots) >= maxMembers || slices.ContainsFunc(v.subscripts[:], func(i int32) bool { return max(i, -i) > 4*maxLength }) {
		return -1
	}
	if s.members == nil {
		s.members = map[variable]int{}
	}
	s.members[v] = len(s.slots)
	s.add(v)
	return len(s.slots) - 1
}

func (s *sampler) add(v variable) {
	d := s.domain(name{v.name, v.rank > 0})
	s.slots = append(s.slots, slot{variable: v, domain: d, value: s.draw(d, s.style), shown: v.rank == 0})
}

func (s *sampler) pick(values []float64) float64 { return values[s.random.IntN(len(values))] }

func (s *sampler) admits(d *domain, x float64) bool {
	return d.contains(x) && (!d.size || math.Abs(x) <= maxLength+math.Abs(d.low) && math.Abs(x) <= maxTerms) && (x > 0 || d.stated || !s.positive)
}

// draw picks a value of the given style, and moves it into the domain if it lies outside.
func (s *sampler) draw(d *domain, kind style) float64 {
	x := s.pick(smallValues)
	switch {
	case d.costly && kind != special && kind != extremal && kind != negative:
		if kind != lengthy {
			x = s.pick(smallValues[:2])
		}
	case d.whole && (kind == lengthy || kind == farAndWide && s.problem.options.Quick):
		x = float64(4 + s.random.IntN(4))
	case kind == extremal && s.random.IntN(4) > 0:
		if edge := s.nearEnd(d); s.admits(d, edge) {
			return edge
		}
	case kind == farAndWide && d.whole:
		x = s.pick(wideCounts)
	case kind == farAndWide:
		x = s.pick(wideValues)
	case kind == negative && d.size:
		x = 1
	case kind == special:
		x = s.pick(specialValues)
	case d.whole && (kind == generic || kind == fraction):
		x = float64(2 + s.random.IntN(3))
	case kind == generic || kind == lengthy:
		x = float64(2*s.random.IntN(40)+13) / 32
	case kind == fraction || kind == signed && s.random.IntN(2) == 0:
		x = s.pick(fractionValues)
	}
	if d.whole {
		x = math.Ceil(x)
	}
	if (kind == negative || (kind == signed || kind == farAndWide) && s.random.IntN(2) == 0) && s.admits(d, -x) {
		return -x
	}
	if s.admits(d, x) {
		return x
	}
	return s.moveInside(d, kind, max(math.Abs(x), 1./16))
}

func (s *sampler) moveInside(d *domain, kind style, x float64) float64 {
	switch {
	case d.high-d.low < math.Inf(1):
		share := s.pick(shares)
		if kind == small {
			share = s.pick(shares[:3])
		} else if kind == generic {
			share = float64(2*s.random.IntN(26)+7) / 64
		}
		if x = d.low + (d.high-d.low)*share; d.whole {
			return math.Round(x)
		}
	case d.low > math.Inf(-1):
		x += math.Floor(d.low)
		if !d.whole && x <= d.low {
			x += d.low - math.Floor(d.low)
		}
	case d.high < math.Inf(1):
		x = math.Floor(d.high) - x
	}
	if d.whole {
		return math.Ceil(x)
	}
	return simplify(x)
}

// nearEnd is an end of the range if that is allowed, and otherwise a little inside it.
func (s *sampler) nearEnd(d *domain) float64 {
	edge, inward := d.low, 1.0
	if math.IsInf(d.low, -1) || d.high < math.Inf(1) && s.random.IntN(2) == 0 {
		edge, inward = d.high, -1
	}
	switch {
	case math.IsInf(edge, 0):
		return 0
	case d.contains(edge) && s.random.IntN(4) > 0:
		return edge
	case d.whole:
		return math.Round(edge) + inward
	}
	return simplify(edge + inward*min(d.high-d.low, 2)/float64(int(4)<<s.random.IntN(3)))
}

// start draws the symbols for a numbered trial.
func (s *sampler) start(trial int, kind style) {
	s.source.Seed(uint64(trial), 0x9e3779b97f4a7c15)
	s.style, s.slots, s.indices = kind, s.slots[:0], span{1, 1}
	clear(s.members)
	for _, symbol := range s.symbols {
		s.add(variable{name: symbol})
	}
}

// point is the exact form of the current values.
func (s *sampler) point() Point {
	p := Point{values: make(map[variable]*big.Rat, len(s.slots)), definitions: s.definitions, indices: s.indices}
	for _, slot := range s.slots {
		if !math.IsNaN(slot.value - slot.value) {
			p.values[slot.variable] = simpleRat(slot.value)
		}
		if !slot.shown {
			p.hidden = append(p.hidden, slot.variable)
		}
	}
	return p
}

// meets reports whether a point provably satisfies the hypotheses.
func (s *sampler) meets(p Point) bool {
	e := p.evaluator(s.shared, 64, 20)
	e.generous = s.problem.options.SpotCheck
	return !slices.ContainsFunc(s.given, func(h *expr.Term) bool { return e.holds(h) != yes }) && s.steps > 0
}

// styles is the order in which kinds of point are tried.
var styles = []style{small, small, fraction, generic, negative, signed, special, extremal, lengthy, signed, fraction, extremal, farAndWide}

// Sample finds up to n different points that provably satisfy the hypotheses,
// small and readable ones first. Each has values for the symbols in given and in
// terms, and for the members that they read. The same call gives the same points.
func Sample(given []*expr.Term, n int, terms ...*expr.Term) []Point {
	p := newProblem(terms, given, Options{Literal: true})
	if p.blocked {
		return nil
	}
	s := newSampler(p, &shared{steps: searchSteps + n*quickSteps})
	var points []Point
	seen := map[string]bool{}
	for trial := 0; trial < 8*n+len(styles) && len(points) < n && s.steps > 0; trial++ {
		if s.start(trial, styles[trial%len(styles)]); !s.settle() {
			continue
		}
		s.touchTerms()
		point := s.point()
		if text := (Point{values: point.values}).String(); !seen[text] && s.meets(point) {
			seen[text], points = true, append(points, point)
		}
	}
	return points
}
