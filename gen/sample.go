package gen

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/gen/rt"
)

// A regime is how large the numbers of a point are.
type regime int

const (
	ordinary regime = iota // 0.1 to 100
	huge                   // up to 1e15, and at times to 1e300
	tiny                   // down to 1e-15, and at times to 1e-300
)

var regimes = []regime{ordinary, huge, tiny}

// A trial is a point at which a function is measured.
type trial struct {
	point
	regime regime
}

// A sampler draws points that satisfy conditions. It uses only integers, decimal
// conversion and correctly rounded arithmetic, so every machine draws the same.
type sampler struct {
	random  *rand.Rand
	vars    []model.Variable
	anchors []float64    // numbers at which conditions change
	limits  []*expr.Term // on the inputs that bound a loop, which are kept small
	// patience is how many tries at each input take any number of the regime, before those near anchors get a turn.
	patience int
}

func newSampler(vars []model.Variable, formulas ...*formula) *sampler {
	s := &sampler{random: rand.New(rand.NewPCG(1, 2)), vars: vars, anchors: []float64{0, 1}}
	for _, f := range formulas {
		props := slices.Clone(f.given)
		s.limits = append(s.limits, loopLimits(f.Result, vars)...)
		for _, c := range f.Cases {
			props = append(props, c.When...)
		}
		for part := range expr.And(props...).All() {
			if isConstant(part) && rt.Finite(point{}.value(part)) && !part.IsInt(maxSteps) && !slices.Contains(s.anchors, point{}.value(part)) {
				s.anchors = append(s.anchors, point{}.value(part))
			}
		}
	}
	return s
}

// trials draws n points from each regime where given holds, and a few for each case of the formulas.
func (s *sampler) trials(n int, given []*expr.Term, formulas ...*formula) []trial {
	var all []trial
	add := func(n int, r regime, props []*expr.Term) {
		for range n {
			if p, ok := s.draw(r, props); ok {
				all = append(all, trial{p, r})
			}
		}
	}
	for _, r := range regimes {
		s.patience = 12
		add(n-n/3, r, given)
		s.patience = 0
		add(n/3, r, given)
	}
	for _, f := range formulas {
		for i, c := range f.Cases {
			props := slices.Concat(given, c.When)
			if len(f.Indices) == 0 && len(flattened(c.When...)) > 0 {
				add(2, ordinary, props)
				add(1, regimes[1+i%2], props)
			}
		}
	}
	return all
}

// draw fixes one input after another, testing each condition as soon as it can.
func (s *sampler) draw(r regime, props []*expr.Term) (point, bool) {
	props = withFinite(props, s.vars...)
restart:
	for range 40 {
		p := point{vars: s.vars}
		for _, v := range s.vars {
			for _, length := range v.Shape {
				p = p.with(length, oneOf(s, 2.0, 3, 3, 4, 5))
			}
		}
		waiting := props
		for i, v := range s.vars {
			var ready []*expr.Term
			waiting, ready = partition(waiting, func(prop *expr.Term) bool {
				return slices.ContainsFunc(s.vars[i+1:], func(later model.Variable) bool { return mentions(prop, later) })
			})
			var ok bool
			if p, ok = s.extend(p, v, r, ready); !ok {
				continue restart
			}
		}
		if p.holds(waiting...) {
			return p, true
		}
	}
	return point{}, false
}

func (s *sampler) extend(p point, v model.Variable, r regime, props []*expr.Term) (point, bool) {
	if s.random.IntN(4) == 0 || slices.ContainsFunc(s.limits, func(t *expr.Term) bool { return len(v.Shape) == 0 && mentions(t, v) }) {
		r = ordinary
	}
	near := slices.Clone(s.anchors)
	for _, earlier := range s.vars[:slices.IndexFunc(s.vars, func(u model.Variable) bool { return symbolOf(u) == symbolOf(v) })] {
		near = append(near, p.rows(earlier)[0][0])
		if len(earlier.Shape) > 0 {
			near = append(near, float64(len(p.rows(earlier)[0])-1))
		}
	}
	size := []int{1, 1}
	for i, length := range v.Shape {
		size[2-len(v.Shape)+i] = int(p.Numbers[length])
	}
	for try := range 120 {
		if try == 80 {
			r = ordinary
		}
		style := s.style(r, near, len(v.Shape) > 0, try < s.patience)
		rows := make([][]float64, size[0])
		for n := range rows {
			rows[n] = style(size[1])
		}
		if q := p.withRows(v, rows...); q.holds(props...) {
			return q, true
		}
	}
	return p, false
}

// style is a way to draw a row of numbers, one of which should suit any usual condition.
func (s *sampler) style(r regime, near []float64, vector, general bool) func(n int) []float64 {
	anchor, other := oneOf(s, near...), oneOf(s, near...)
	plain := func() float64 { return s.magnitude(r) }
	fraction := func() float64 { return float64(1+s.random.IntN(99)) / 100 }
	entries := []func() float64{
		plain,
		func() float64 { return oneOf(s, 1.0, -1) * plain() },
		func() float64 { return math.Ceil(plain()) },
		plain, plain, fraction,
		func() float64 { return float64(s.random.IntN(2 + 2*s.random.IntN(2))) },
		func() float64 { return anchor + plain() },
		func() float64 { return anchor - plain() },
		func() float64 { return math.FMA(other-anchor, fraction(), anchor) },
		func() float64 { return math.Round(anchor * fraction()) },
		func() float64 { return anchor },
	}
	if general {
		entries = entries[:3]
	}
	entry, kind, spoil := oneOf(s, entries...), s.random.IntN(4), !general && s.random.IntN(5) == 0
	return func(n int) []float64 {
		row := make([]float64, n)
		for k := range row {
			row[k] = entry()
		}
		if vector && spoil {
			row[s.random.IntN(n)] = oneOf(s, s.anchors...)
		}
		switch {
		case vector && kind == 0:
			return onGrid(row)
		case vector && kind == 1:
			return shares(row, anchor, 1)
		}
		return row
	}
}

// magnitude is a positive number of three digits.
func (s *sampler) magnitude(r regime) float64 {
	exponent := s.random.IntN(3) - 1
	if r != ordinary {
		if exponent = 3 + s.random.IntN(12); s.random.IntN(5) == 0 {
			exponent = 100 + s.random.IntN(200)
		}
		if r == tiny {
			exponent = -exponent
		}
	}
	x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", 100+s.random.IntN(900), exponent-2), 64)
	return x
}

func oneOf[T any](s *sampler, choices ...T) T { return choices[s.random.IntN(len(choices))] }

// shares divides total in proportion to weights, in whole multiples of step that add up exactly.
func shares(weights []float64, total, step float64) []float64 {
	sum := rt.SumOver(len(weights), func(k int) float64 { return math.Abs(weights[k]) })
	largest, rest := max(slices.Index(weights, slices.Max(weights)), 0), total
	parts := make([]float64, len(weights))
	for k, weight := range weights {
		if k != largest {
			parts[k] = float64(math.Floor(math.Abs(weight)/sum*total/step) * step)
			rest -= parts[k]
		}
	}
	if parts[largest] = rest; total/step > 0x1p53 {
		return rt.NaNs(parts) // they would not add up exactly
	}
	return parts
}

// onGrid is a point of the simplex whose coordinates add up to exactly 1.
func onGrid(weights []float64) []float64 { return shares(weights, 1, 0x1p-50) }
