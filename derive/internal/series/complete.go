package series

import (
	"slices"

	"github.com/ergo/ergo/expr"
)

// complete sums a term over its natural range, which begins where a factor 1/Γ(k + a) ceases to be 0, and
// ends at ∞ or where a factor 1/Γ(a − k) becomes 0. A range that falls a few terms short is filled up first.
func (p *problem) complete(s summand) bool {
	whole := expr.Mul(expr.Mul(s.polynomial...), p.kernel(s))
	first, missingFirst := nearest(s.gammas[risingBelow], func(a term) (int, bool) { return p.gap(expr.Add(p.lo, a), expr.One) })
	if first < 0 { // any start is natural for the term times Γ(k − lo + 1)/Γ(k − lo + 1)
		first = len(s.gammas[risingBelow])
		for _, place := range []int{risingAbove, risingBelow} {
			s.gammas[place] = append(slices.Clip(s.gammas[place]), expr.Sub(expr.One, p.lo))
		}
	}
	s.gammas[risingBelow] = slices.Delete(slices.Clone(s.gammas[risingBelow]), first, first+1)
	missingLast := 0
	if !p.endless() {
		var last int
		if last, missingLast = nearest(s.gammas[fallingBelow], func(a term) (int, bool) { return p.gap(a, plus(p.hi, 1)) }); last < 0 {
			return false
		}
		s.gammas[fallingBelow] = slices.Delete(slices.Clone(s.gammas[fallingBelow]), last, last+1)
	}
	rule, with := p.theorem(s)
	switch {
	case rule == "":
		return false
	case missingFirst > 0:
		return p.extend(whole, plus(p.lo, -missingFirst))
	case missingLast > 0:
		with = p.over(whole)
		with["c"] = plus(p.hi, missingLast)
		return p.try("add-last-terms", with)
	case !p.lo.IsInt(0):
		return p.shift(p.lo)
	}
	var parts []term
	for r, c := range p.newton(expr.Mul(s.polynomial...)) {
		if !p.outside.Equal(c, expr.Zero) {
			with["r"] = integer(r)
			parts = append(parts, expr.Mul(c, expr.Call(expr.OpBinomial, p.k, with["r"]), expr.Mul(s.rest...)))
		}
	}
	return len(parts) == 1 && p.try(rule, with) || len(parts) > 1 && p.split(parts)
}

// trim leaves out the terms beyond the natural range, where a binomial coefficient is 0.
func (p *problem) trim(s summand) bool {
	if !p.body.Uses(expr.OpBinomial) {
		return false
	}
	cut := func(rule string, end, lower, upper term) bool {
		with := p.over(p.body)
		with["c"] = end
		return p.outside.Holds(expr.And(expr.Integer(end), expr.Le(lower, upper))) && !p.outside.Equal(lower, upper) && p.try(rule, with)
	}
	return slices.ContainsFunc(s.gammas[risingBelow], func(a term) bool {
		start := expr.Sub(expr.One, a)
		return cut("drop-first-zeros", start, p.lo, start)
	}) || slices.ContainsFunc(s.gammas[fallingBelow], func(a term) bool {
		end := plus(a, -1)
		return cut("drop-last-zeros", end, end, p.hi)
	})
}

// nearest is the index of the offset with the least distance, or −1 if none has one.
func nearest(offsets []term, distance func(term) (int, bool)) (index, least int) {
	index = -1
	for i, offset := range offsets {
		if n, ok := distance(offset); ok && (index < 0 || n < least) {
			index, least = i, n
		}
	}
	return index, least
}

// theorem names the rule for a sum from 0, given the Gamma functions other than those that end its range.
func (p *problem) theorem(s summand) (string, expr.Bindings) {
	g, x, n := s.gammas, s.ratio(), p.hi
	has := func(counts ...int) bool { return s.counts() == [4]int(counts) }
	ratioIs := func(value int) bool { return p.outside.Equal(x, integer(value)) }
	if p.endless() {
		switch {
		case has(0, 0, 0, 0):
			return "exponential-series", expr.Bindings{"x": x}
		case has(1, 0, 0, 0) && p.outside.Equal(plus(p.lo, -1), expr.Neg(g[risingAbove][0])):
			return "geometric-series", expr.Bindings{"x": x}
		case has(1, 0, 0, 0):
			return "negative-binomial-series", expr.Bindings{"x": x, "a": g[risingAbove][0]}
		case has(0, 0, 0, 1):
			return "binomial-series", expr.Bindings{"x": x, "a": plus(g[fallingBelow][0], -1)}
		case has(2, 1, 0, 0) && ratioIs(1):
			a, b := g[risingAbove][0], g[risingAbove][1]
			return "gauss-sum", expr.Bindings{"a": a, "b": b, "c": expr.Sub(g[risingBelow][0], expr.Add(a, b))}
		}
		return "", nil
	}
	switch {
	case has(0, 0, 0, 0):
		return "binomial-theorem", expr.Bindings{"n": n, "x": expr.Mul(s.up...), "y": expr.Mul(s.down...)}
	case has(1, 0, 1, 0) && ratioIs(1):
		return "beta-binomial-sum", expr.Bindings{"n": n, "a": g[risingAbove][0], "b": expr.Sub(g[fallingAbove][0], n)}
	case has(0, 1, 0, 1) && ratioIs(1):
		return "vandermonde-identity", expr.Bindings{"n": n, "a": plus(g[fallingBelow][0], -1), "b": expr.Add(g[risingBelow][0], plus(n, -1))}
	case has(1, 1, 0, 0) && ratioIs(-1):
		return "alternating-vandermonde", expr.Bindings{"n": n, "a": g[risingAbove][0], "c": g[risingBelow][0]}
	}
	return "", nil
}

// newton lists the c_r with polynomial = Σ c_r C(k, r), from k·C(k, r) = r·C(k, r) + (r+1)·C(k, r+1).
func (p *problem) newton(polynomial term) []term {
	coefs, ok := p.inside.Coefficients(polynomial, p.k)
	if !ok || len(coefs) > highestDegree+1 {
		return nil
	}
	out := slices.Repeat([]term{expr.Zero}, len(coefs))
	weights := make([]int64, len(coefs)) // of the C(k, r) in kⁱ
	weights[0] = 1
	for i, c := range coefs {
		for r := i; r >= 0; r-- {
			if r > 0 {
				weights[r] = int64(r) * (weights[r] + weights[r-1])
			} else if i > 0 {
				weights[0] = 0
			}
			out[r] = expr.Add(out[r], expr.Mul(expr.Int(weights[r]), c))
		}
	}
	return out
}

// everyOther is for a term in 2k + offset, which is every other term of a simpler series.
// Where the signs alternate, that series would be in an imaginary number, so those cases have rules of their own.
func (p *problem) everyOther(s summand, offset term) bool {
	e := p.outside.Simplify(offset)
	if !p.endless() || e == nil || e.Op() != expr.OpNum && !isNegative(e) {
		return false
	}
	var squares []term
	alternates := false
	for _, power := range s.up {
		if power.Arg(0).IsInt(-1) {
			alternates = true
		} else {
			squares = append(squares, expr.Pow(power.Arg(0), expr.Div(power.Arg(1), expr.Two)))
		}
	}
	switch x := (expr.Bindings{"x": expr.Div(expr.Mul(squares...), expr.Sqrt(expr.Mul(s.down...)))}); {
	case alternates && !p.lo.IsInt(0):
		return p.shift(p.lo)
	case alternates:
		return p.try("cosine-series", x) || p.try("sine-series", x) || p.try("arctangent-series", x)
	}
	with := p.over(p.at(p.body, expr.Div(expr.Sub(p.k, e), expr.Two)))
	with["c"] = e
	return p.try("every-other-term", with)
}
