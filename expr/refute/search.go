package refute

import (
	"math"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/ball"
)

// A search screens points in float64 and has balls judge those that look wrong.
type search struct {
	*sampler
	result    Result
	tried     [][]slot
	agreeable Point    // a point where floats saw no difference, generic if possible
	undefined *Witness // in a lenient search, the first point that was skipped as undefined
	doubts    int      // points that floats could not judge, and were left to balls
	unsettled bool     // at some point, balls neither confirmed nor cleared what floats saw
}

const maxDoubts = 12

func (s *search) run() Result {
	s.positive = s.problem.options.Lenient
	found := s.survey()
	if !found && s.positive && s.result.Agreed == 0 {
		s.positive = false
		found = s.survey()
	}
	switch {
	case found || s.result.Agreed > 0 && s.magnify():
	case s.result.Agreed > 0 && !s.unsettled:
		s.result.Outcome = Agrees
	case s.result.Agreed == 0 && s.undefined != nil && !s.unsettled && s.steps > 0:
		s.result.Outcome, s.result.Witness = Differs, s.undefined
	}
	return s.result
}

// survey tries one point of each style, with single negative values before the costly styles,
// then the critical points, then more of each style.
func (s *search) survey() (found bool) {
	rounds := 5
	if s.problem.options.Quick {
		rounds = 1
	}
	for trial := range rounds * len(styles) {
		// Some of the budget is kept for confirmation and for the search at high precision.
		if s.steps < quickSteps/2 {
			break
		}
		// Spot checks are slow, and mostly fail for the functions in them whatever the symbols are.
		if s.problem.options.SpotCheck && trial == len(styles)/2 && len(s.tried) == 0 && s.any(hasRealQuantifier) {
			break
		}
		s.start(trial, styles[trial%len(styles)])
		if s.examine() || trial == slices.Index(styles, special) && s.surveySigns() || trial == len(styles)-1 && s.surveyCritical() {
			return true
		}
	}
	return false
}

func hasRealQuantifier(h *expr.Term) bool { return h.Op() == expr.OpForAll && !h.Uses(expr.OpIndex) }

// surveySigns makes one value at a time negative.
func (s *search) surveySigns() bool {
	values, kinds := []float64{-0.5, -1.5, -2}, []style{fraction, generic, small}
	if s.problem.options.Quick {
		values = values[:1]
	}
	for n, x := range values {
		for i := 0; i < len(s.symbols)+2 && i < maxCriticalTerms && s.steps >= quickSteps/2; i++ {
			s.start(2000+3*i+n, kinds[n])
			if i >= len(s.symbols) && s.any(hasMembers) && s.settle() {
				s.touchTerms()
			}
			if i < len(s.slots) && s.admits(s.slots[i].domain, x) {
				if s.slots[i].value, s.slots[i].fixed = x, true; s.examine() {
					return true
				}
			}
		}
	}
	return false
}

// surveyCritical tries the points at and beside the zeros of denominators, the kinks, and the ends of ranges.
func (s *search) surveyCritical() bool {
	for n, u := range criticalTerms(false, slices.Concat(s.terms, s.given)...) {
		if slices.ContainsFunc(expr.FreeSymbols(u), func(name string) bool { return !slices.Contains(s.symbols, name) }) {
			continue
		}
		for choice := range 3 {
			if choice > 0 && s.problem.options.Quick || s.steps < quickSteps/2 {
				break
			}
			prepare := func() []int {
				s.start(1000+3*n+choice, []style{small, fraction, signed}[choice])
				if !s.settle() {
					return nil
				}
				return s.movable(u)
			}
			candidates := prepare()
			if len(candidates) == 0 {
				continue
			}
			i := candidates[choice%len(candidates)]
			root, found := s.root(i, u)
			d := s.slots[i].domain
			if !found || root == d.low && d.openLow || root == d.high && d.openHigh {
				continue
			}
			for _, x := range s.beside(d, root) {
				if !s.admits(d, x) {
					continue
				}
				if prepare(); i < len(s.slots) {
					s.slots[i].value, s.slots[i].fixed = x, true
					if s.examine() {
						return true
					}
				}
			}
		}
	}
	return false
}

// isNew reports whether the current values have not been examined before.
func (s *search) isNew() bool {
	same := func(a, b slot) bool { return a.value == b.value && a.variable == b.variable }
	if slices.ContainsFunc(s.tried, func(earlier []slot) bool { return slices.EqualFunc(earlier, s.slots, same) }) {
		return false
	}
	s.tried = append(s.tried, slices.Clone(s.slots))
	return true
}

// examine settles and judges the current values, and reports whether they are a witness.
func (s *search) examine() bool {
	if !s.settle() {
		return false
	}
	s.touchTerms()
	if !s.isNew() {
		return false
	}
	// No one point may use up the budget of all.
	reserve := s.steps - min(s.steps, quickSteps/2)
	s.steps -= reserve
	screened := judge(&s.evaluator, s.terms)
	s.steps += reserve
	switch {
	case screened.status == passes:
		if s.result.Agreed++; s.result.Agreed == 1 || s.style == generic {
			s.agreeable = s.point()
		}
		return false
	case screened.status == undefined && s.problem.options.Lenient && (s.undefined != nil || s.result.Agreed > 0):
		return false
	case screened.status == undecided:
		if s.doubts++; s.doubts > maxDoubts || s.problem.options.SpotCheck && s.result.Agreed > 0 && s.doubts > maxDoubts/4 {
			s.unsettled = s.unsettled || s.result.Agreed == 0
			return false
		}
	}
	p := s.point()
	if !s.meets(p) {
		return false
	}
	if screened.status == fails {
		return s.confirm(p, screened.claim, screened.gap.Approx(), 0, screened.depth())
	}
	// Once the claim has held a few times, a point that defeats floats is worth only a look for divergence.
	return s.inspect(p, 128, 24, s.result.Agreed >= 2)
}

// inspect judges a point in balls from the start.
func (s *search) inspect(p Point, bits uint, goal float64, faultsOnly bool) bool {
	e := p.evaluator(s.shared, bits, goal)
	e.stride, e.faultsOnly = 0.5, faultsOnly
	j := judge(e, s.terms)
	switch {
	case j.status == fails && j.estimated:
		shift := int64(max(j.gap.Log2(), -1<<40))
		return s.confirm(p, j.claim, j.gap.Scale(-shift).Approx(), shift, j.depth())
	case j.status == fails:
		return s.accept(p, j)
	case j.status == undefined:
		return s.acceptUndefined(p, j)
	}
	// Numbers far from 1 may cancel, or make a difference as small as their cube.
	if needed := uint(min(3*e.extreme+128, maxBits)); needed > 2*bits && !j.estimated && !isZero(j.gap) && e.extreme < maxBits {
		return s.inspect(p, needed, goal, faultsOnly)
	}
	if j.status == passes {
		s.result.Agreed++
		if s.agreeable.values == nil {
			s.agreeable = p
		}
	} else if s.result.Agreed == 0 {
		s.unsettled = s.undefined != nil
	}
	return false
}

// confirm judges afresh a point at which the sides of claim seemed to be gap·2^shift apart, sharing depth bits.
// An estimated gap stands only if it is far above its error and the two agree.
func (s *search) confirm(p Point, claim *expr.Term, gap float64, shift int64, depth float64) bool {
	const marginBits = 6
	j := judgeOne(p.evaluator(s.shared, (uint(depth)+96)/64*64, min(depth+14, maxGoal)), claim)
	switch j.status {
	case undefined:
		return s.acceptUndefined(p, j)
	case passes:
		return false
	case fails:
		again := j.gap.Scale(-shift).Approx()
		if !j.estimated || j.gap.RadiusLog2() < j.gap.Log2()-marginBits && math.Abs(again-gap) < math.Abs(gap)/(1<<marginBits) {
			return s.accept(p, j)
		}
	}
	s.unsettled = true
	return false
}

// magnify looks at high precision for a difference too small for float64.
func (s *search) magnify() bool {
	quick := s.problem.options.Quick
	if !slices.ContainsFunc(s.terms, isComparison) {
		return false
	}
	if slices.ContainsFunc(s.terms, isCostly) {
		return !quick && s.meets(s.agreeable) && s.inspect(s.agreeable, 128, maxGoal-12, false)
	}
	return s.meets(s.agreeable) && s.inspect(s.agreeable, 256, maxGoal, false)
}

func (s *search) accept(p Point, j judgement[ball.Ball]) bool {
	s.result.Outcome, s.result.Witness = Differs, witness(p, j)
	return true
}

// acceptUndefined decides whether a side with no value counts against the claim.
func (s *search) acceptUndefined(p Point, j judgement[ball.Ball]) bool {
	divergent := j.divergent()
	lenient := s.problem.options.Lenient
	if divergent != nil && j.faults[0] != nil && j.faults[1] != nil && (lenient || divergent.Op() == expr.OpLimit) {
		// Two infinities may be meant to be equal.
		return false
	}
	if !lenient || divergent != nil && !slices.ContainsFunc(namesOf(divergent), func(n name) bool { return !s.domain(n).stated }) {
		return s.accept(p, j)
	}
	if s.undefined == nil {
		s.undefined = witness(p, j)
	}
	return false
}
