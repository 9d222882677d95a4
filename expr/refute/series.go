package refute

import (
	"math"

	"github.com/ergo/ergo/expr"
)

// infinite evaluates a sum or a product with an infinite range.
func (e *evaluator[N]) infinite(t *expr.Term) N {
	k, body, from, to := t.Name(), t.Body(), t.Arg(1), t.Arg(2)
	switch {
	case t.Op() == expr.OpProd:
		logarithm, _ := e.try(expr.Sum(k, from, to, expr.Log(body)))
		return logarithm.Exp()
	case expr.Infinity(from) == 0:
		return e.series(t, from, 1)
	case expr.Infinity(to) == 0:
		return e.series(t, to, -1)
	case expr.Infinity(from) < expr.Infinity(to):
		return e.series(t, expr.Zero, 1).Add(e.series(t, expr.Int(-1), -1))
	}
	return e.unknown()
}

// series adds the terms of t from start, going up (direction 1) or down (−1).
func (e *evaluator[N]) series(t, start *expr.Term, direction int64) N {
	first, whole := e.value(start).Int64()
	f, tame := e.curve(t)
	if !whole || !tame || math.Abs(float64(first)) > maxTerms {
		return e.unknown()
	}
	e.estimated = true
	var why *fault
	diverges := func() bool {
		why = e.seriesDivergence(t, direction)
		return why != nil
	}
	s := summation[N]{evaluator: e, term: func(n int) N { return f(e.real(float64(first + direction*int64(n)))) }}
	for _, top := range e.zeros(t.Name(), humps(t.Name(), t.Body(), expr.One), min(float64(first), float64(direction)*farOut), max(float64(first), float64(direction)*farOut)) {
		s.lastHump = max(s.lastHump, int(math.Abs(top-float64(first))))
	}
	// A term that is switched on or off at some index may come after any run of small ones.
	if !t.Body().Uses(expr.OpCases, expr.OpDelta, expr.OpMin, expr.OpMax) {
		if sum := s.sum(diverges); !s.divergent {
			return sum
		}
	} else if !diverges() {
		return e.unknown()
	}
	return e.fail(why)
}

// seriesDivergence finds terms that do not tend to 0, or that have one sign and fall no faster than 1/k.
func (e *evaluator[N]) seriesDivergence(t *expr.Term, direction int64) *fault {
	infinity := end[N]{value: e.integer(0), infinite: int(direction)}
	found := e.trend(t, infinity, direction, 1)
	if found.persists && (found.sign != 0 || e.trend(t, infinity, direction, 0).persists) {
		return &fault{"the series diverges", t, found.sign}
	}
	return nil
}

// A summation adds the terms of one series. Sizes are binary logarithms.
type summation[N number[N]] struct {
	*evaluator[N]
	term      func(n int) N
	lastHump  int // a part of the term rises until here
	divergent bool
}

// sum adds terms until they are negligible, or else extrapolates. If that takes long it first asks whether they diverge.
func (s *summation[N]) sum(diverges func() bool) N {
	const patience, longest, quietRun = 32, 1024, 4
	sum, peak, quiet := s.real(0), math.Inf(-1), 0
	var partial []N
	block, lastBlock := peak, peak
	s.oscillating = false
	for n := 1; n <= longest; n++ {
		term := s.term(n - 1)
		if !term.Finite() {
			s.divergent = s.fault == nil && diverges()
			return term
		}
		size := term.Log2()
		sum, peak, block = sum.Add(term), max(peak, size), max(block, size)
		small := peak - s.goal - 12
		if quiet++; size > small || math.IsInf(peak, -1) && n < patience {
			quiet = 0
		}
		if quiet >= quietRun && n > 2*quietRun && s.keepsFalling(n, small) {
			return sum.Widen(s.powerOfTwo(small + math.Log2(float64(n)) + 2))
		} else if quiet >= quietRun {
			quiet = -n
		}
		if n == patience && size > peak-8 {
			if s.divergent = diverges(); s.divergent {
				return s.unknown()
			}
		}
		if n&(n-1) == 0 && n < longest {
			partial, block, lastBlock = append(partial, sum), math.Inf(-1), block
		}
	}
	if !s.oscillating && block < lastBlock-0.25 && s.keepsFalling(longest, block) {
		if limit := s.extrapolate(append(partial[len(partial)-5:], sum)); limit.Finite() {
			return limit
		}
	}
	s.divergent = diverges()
	return s.unknown()
}

// keepsFalling looks far past term n for a second hump, as in a mixture.
func (s *summation[N]) keepsFalling(n int, ceiling float64) bool {
	if n <= s.lastHump {
		return false
	}
	for n *= 4; n <= 4*maxTerms; n *= 4 {
		size := s.term(n).Log2()
		if size > ceiling+1 {
			return false
		}
		ceiling = min(ceiling, max(size, underflowLog2))
	}
	return true
}

// extrapolate finds the limit of six partial sums at doubling lengths by two rounds of
// Aitken's process, if their errors fall by a steady ratio, as when the terms follow a power law.
func (s *summation[N]) extrapolate(sums []N) N {
	step := func(i int) N { return sums[i+1].Sub(sums[i]) }
	ratio, earlier := step(4).Div(step(3)).Approx(), step(3).Div(step(2)).Approx()
	if !(0 < ratio && ratio < 0.9 && math.Abs(ratio-earlier) < ratio/16) {
		return s.unknown()
	}
	for range 2 {
		faster := make([]N, len(sums)-2)
		for i := range faster {
			faster[i] = sums[i+2].Sub(step(i + 1).Mul(step(i + 1)).Div(step(i + 1).Sub(step(i))))
		}
		if !faster[len(faster)-1].Finite() {
			break
		}
		sums = faster
	}
	return sums[len(sums)-1].Widen(step(len(sums) - 2).Scale(3))
}

// limit approaches its point from each side on which the body is defined.
func (e *evaluator[N]) limit(t *expr.Term) N {
	to, known := e.end(t.Arg(1))
	side, _ := t.Arg(2).Int64()
	if _, tame := e.curve(t); !known || !tame {
		return e.unknown()
	}
	sides := []int64{side}
	if to.infinite != 0 {
		sides[0] = int64(to.infinite)
	} else if side == 0 {
		sides = []int64{-1, 1}
	}
	var values []N
	for _, side := range sides {
		e.alternating = false
		value, defined := e.approach(t, side, 0)
		if e.alternating && value.Finite() {
			odd, _ := e.approach(t, side, 1)
			values = append(values, odd)
		}
		var found trend
		if defined && !value.Finite() {
			found = e.trend(t, to, side, 0)
		}
		if found.grows {
			return e.fail(&fault{"the limit is not finite", t, found.sign})
		}
		if defined {
			values = append(values, value)
		}
	}
	if len(values) == 0 {
		return e.unknown()
	}
	gap := values[0].Sub(values[len(values)-1])
	if signOf(gap) != 0 && gap.RadiusLog2() < gap.Log2()-10 {
		return e.fail(noLimit)
	}
	return values[0].Widen(gap)
}

// approach evaluates the body of a limit at distances 2^∓k, 2^∓2k and 2^∓3k, plus an offset that picks odd or even numbers, and
// accepts the last value if the changes shrink like a power of the distance.
func (e *evaluator[N]) approach(t *expr.Term, side, offset int64) (value N, defined bool) {
	defer func(bits uint, f *fault) { e.bits, e.fault = bits, f }(e.bits, e.fault)
	e.estimated = true
	k := int64(7)
	if e.rigorous {
		k = max(20, int64(e.goal/2))
		e.bits += uint(9 * k)
	}
	to, _ := e.end(t.Arg(1))
	at := func(bits int64) N {
		distance := e.real(1).Scale(bits).Add(e.real(float64(offset)))
		if to.infinite == 0 {
			distance = e.real(1).Div(distance)
		}
		return e.with(t.Name(), to.value.Add(distance.Mul(e.real(float64(side)))), t.Body())
	}
	settles := func(first, step int64) (last N, ok bool) {
		a, b, c := at(first), at(first+step), at(first+2*step)
		early, late := b.Sub(a), c.Sub(b)
		return c.Widen(late.Scale(2)), signOf(late) == 0 || !(late.Log2() > early.Log2()-float64(k)/4)
	}
	value, ok := settles(k, k)
	defined = e.fault == nil
	if ok && e.rigorous && value.Finite() {
		_, ok = settles(6*k, k) // a part that dies away may have hidden one that grows slowly
	}
	if !ok {
		return e.unknown(), true
	}
	return value, defined
}
