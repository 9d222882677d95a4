package series

import (
	"slices"

	"github.com/ergo/ergo/expr"
)

// gosper seeks an F with F(k+1) − F(k) = body (Gosper, 1978). Where the kernel t has the ratio
// t(k+1)/t(k) = above(k)/below(k+1), F is x·below·t for a polynomial x with
//
//	above(k)·x(k+1) − below(k)·x(k) = polynomial(k),
//
// which is solved from the highest degree down.
func (p *problem) gosper(s summand) bool {
	above, below := s.ratio(), expr.One
	for place, offsets := range s.gammas {
		for _, offset := range offsets {
			switch factor := p.argument(place, offset); place {
			case risingAbove:
				above = expr.Mul(above, factor)
			case risingBelow:
				below = expr.Mul(below, plus(factor, -1))
			case fallingAbove:
				below = expr.Mul(below, factor)
			case fallingBelow:
				above = expr.Mul(above, plus(factor, -1))
			}
		}
	}
	image := func(x term) term { return expr.Sub(expr.Mul(above, p.at(x, plus(p.k, 1))), expr.Mul(below, x)) }
	monomial := func(degree int) term { return expr.Pow(p.k, integer(degree)) }
	// The degree that the left side adds to that of x. One power of k may fall short of it, so two are tried.
	rise := -1
	for degree := range 2 {
		coefs, _ := p.inside.Coefficients(image(monomial(degree)), p.k)
		if len(coefs) > 1 || len(coefs) == 1 && !coefs[0].IsInt(0) {
			rise = max(rise, len(coefs)-1-degree)
		}
	}
	var x []term
	for left, bound := expr.Mul(s.polynomial...), highestDegree+1; !left.IsInt(0); {
		wanted, ok := p.inside.Coefficients(left, p.k)
		top := len(wanted) - 1
		if !ok || top >= bound || top < rise {
			return false
		}
		got, _ := p.inside.Coefficients(image(monomial(top-rise)), p.k)
		if len(got) != len(wanted) {
			return false
		}
		step := expr.Mul(expr.Div(wanted[top], got[top]), monomial(top-rise))
		if x, bound, left = append(x, step), top, p.inside.Simplify(expr.Sub(left, image(step))); left == nil {
			return false
		}
	}
	return p.telescope(expr.Mul(expr.Add(x...), below, p.kernel(s)))
}

// telescope proposes that the body is a multiple of f(k+1) − f(k), or for a product that it is f(k+1)/f(k).
func (p *problem) telescope(f term) bool {
	switch {
	case p.goal.Term.Op() == expr.OpProd:
		return p.try("telescoping-product", p.over(f))
	case p.endless():
		return p.try("telescoping-series", p.over(f))
	}
	return p.try("telescoping-sum", p.over(f))
}

// difference is for a body F(k+1) − F(k) in which one of the two still shows as a summand.
func (p *problem) difference() bool {
	above, below := p.body, expr.One
	if above.Op() == expr.OpDiv {
		above, below = above.Arg(0), above.Arg(1)
	}
	summands := expr.Operands(expr.OpAdd, above)
	return 1 < len(summands) && len(summands) <= 3 && slices.ContainsFunc(summands, func(u term) bool {
		f := p.inside.Simplify(expr.Div(u, below))
		return f != nil && f.Has(p.k.Name()) && (p.telescope(f) || p.telescope(p.at(f, plus(p.k, -1))))
	})
}

// limitOfPartial is for an endless sum or product whose partial ones have a closed form.
func (p *problem) limitOfPartial() bool {
	if p.goal.Depth > 4 || expr.Infinity(p.lo) != 0 {
		return false
	}
	j := expr.Fresh("j", p.body, p.lo, p.k)
	partial := p.inside.Evaluate(expr.New(p.goal.Term.Op(), j, p.at(p.body, expr.Sym(j)), p.lo, plus(p.k, -1)))
	return partial != nil && !partial.Uses(expr.OpSum, expr.OpProd) && p.telescope(partial)
}

// product is for one linear factor. The kernel turns a product of several positive ones into sums of logarithms.
func (p *problem) product() bool {
	if p.endless() {
		return p.limitOfPartial()
	}
	slope, offset, ok := p.linear(p.body)
	if !ok {
		return false
	}
	with := expr.Bindings{"m": p.lo, "n": p.hi, "a": offset, "b": slope}
	if isNegative(slope) {
		with["b"] = slope.Arg(0)
		return p.try("falling-factorial", with)
	}
	return p.try("rising-factorial", with)
}

// logarithms is for a finite sum of the logarithm of a linear factor.
func (p *problem) logarithms() bool {
	if p.body.Op() != expr.OpLog || p.endless() {
		return false
	}
	if _, _, ok := p.linear(p.body.Arg(0)); !ok {
		return false
	}
	return p.try("logarithm-of-product", p.over(p.body.Arg(0)))
}
