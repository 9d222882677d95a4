package integral

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// maxTurns is how many half-turns from the origin the zeros of a wave are sought.
const maxTurns = 8

// split cuts the range at a point where the integrand changes its formula.
func (p *problem) split() bool {
	for _, boundary := range p.boundaries() {
		for _, c := range p.zeros(boundary) {
			if p.onLine() {
				return p.goal.Try(p.fold(c))
			}
			if p.precedes(p.lo, c) && p.precedes(c, p.hi) {
				return p.cut(c)
			}
		}
	}
	return false
}

// precedes reports whether a ≤ b, and they may differ.
func (p *problem) precedes(a, b term) bool {
	return p.less(a, b) || !expr.Add(a, b).Uses(expr.OpInf) && p.outside.Holds(expr.Le(a, b)) && !p.outside.Equal(a, b)
}

func (p *problem) cut(c term) bool {
	with := p.whole()
	with["c"] = c
	return p.goal.Reduce(rules.Step{Rule: "split-range", With: with})
}

func (p *problem) fold(middle term) rules.Step {
	with := p.whole()
	with["m"] = middle
	return rules.Step{Rule: "fold-range", With: with}
}

// hasParity reports whether the integrand is even, for the sign 1, or odd, for −1.
func (p *problem) hasParity(sign int64) bool {
	return p.outside.Equal(p.at(p.body, expr.Neg(p.x)), expr.Mul(expr.Int(sign), p.body))
}

// boundaries are the terms on whose sign the integrand's formula depends.
func (p *problem) boundaries() []term {
	if !p.body.Uses(expr.OpAbs, expr.OpMin, expr.OpMax, expr.OpCases) {
		return nil
	}
	found := p.arguments(p.body, expr.OpAbs)
	for part := range p.body.All() {
		switch part.Op() {
		case expr.OpMin, expr.OpMax, expr.OpLt, expr.OpLe:
			if p.varies(part) {
				found = append(found, expr.Sub(part.Arg(0), part.Arg(1)))
			}
		}
	}
	return found
}

// zeros lists the points at which t is readily seen to vanish.
func (p *problem) zeros(t term) []term {
	var found []term
	for _, f := range p.shapeOf(t).factors {
		base := unsigned(f.Base)
		if op := base.Op(); op == expr.OpSin || op == expr.OpCos {
			for k := int64(-maxTurns); k <= maxTurns; k++ {
				turns := expr.Int(k)
				if op == expr.OpCos {
					turns = expr.Frac(2*k+1, 2)
				}
				found = append(found, p.solve(expr.Sub(base.Arg(0), expr.Mul(turns, expr.Pi)))...)
			}
			continue
		}
		found = append(found, p.solve(base)...)
	}
	return found
}

// solve finds the zero of a term that is linear in x or in log x.
func (p *problem) solve(t term) []term {
	if c, ok := p.polynomial(t, 1); ok {
		return []term{p.simplify(expr.Neg(expr.Div(c[0], c[1])))}
	}
	if c, ok := p.inside.Coefficients(t, expr.Log(p.x)); ok && len(c) == 2 && !slices.ContainsFunc(c, p.varies) {
		return []term{p.simplify(expr.Exp(expr.Neg(expr.Div(c[0], c[1]))))}
	}
	return nil
}

// swapSum takes a finite sum outside, with the other factors as part of each term.
func (p *problem) swapSum() bool {
	i := slices.IndexFunc(p.factors, func(f rules.Power) bool { return f.Base.Op() == expr.OpSum && f.Exponent.IsInt(1) })
	if i < 0 {
		return false
	}
	sum := expr.Rename(p.factors[i].Base, expr.Fresh("k", p.goal.Term))
	with := p.whole()
	with["f"] = expr.Lambda(sum.Name(), p.function(expr.Mul(sum.Body(), product(without(p.factors, i)))))
	with["m"], with["n"] = sum.Arg(1), sum.Arg(2)
	return p.try("integrate-sum", with)
}

// regroup splits off a summand in which 1 − x² is whole, where the normal form has factored it.
func (p *problem) regroup() bool {
	weights := p.weights()
	if len(weights) != 2 || p.exponent != nil || !p.lo.IsInt(0) || !p.hi.IsInt(1) || isPole(weights[0]) ||
		!p.inside.Equal(expr.Mul(weights[0].Base, weights[1].Base), expr.Sub(expr.One, expr.Mul(p.x, p.x))) {
		return false
	}
	part := p.body
	for _, f := range weights {
		part = expr.Replace(part, expr.Log(f.Base), expr.Zero)
	}
	if part.Equal(p.body) || p.inside.Equal(part, expr.Zero) {
		// The summand of lowest degree, when the surplus power of either factor is multiplied out.
		lower := weights[0].Exponent
		if p.less(weights[1].Exponent, lower) {
			lower = weights[1].Exponent
		}
		weight := expr.Mul(expr.Pow(p.x, p.power), expr.Pow(expr.Mul(weights[0].Base, weights[1].Base), lower), p.logFactors())
		c, ok := p.inside.Coefficients(expr.Div(p.body, weight), p.x)
		if !ok || len(c) < 2 {
			return false
		}
		part = expr.Mul(c[0], weight)
	}
	with := p.whole()
	with["g"] = p.function(part)
	return p.try("integrate-terms", with)
}
