package integral

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// linear is the step x = m + s u.
func (p *problem) linear(m, s term) rules.Step {
	with := p.whole()
	with["m"], with["s"] = m, s
	return rules.Step{Rule: "linear-substitution", With: with}
}

// center moves the range, or the middle of the integrand, to where the normalization integrals have it.
func (p *problem) center() bool {
	switch {
	case !p.bounded() && len(p.nestedRates()) > 0:
		return false
	case p.onLine():
		return p.centerLine()
	case p.openBelow():
		origin := p.hi
		if _, ok := p.polynomial(p.exponent, 2); ok || len(p.weights()) > 0 && !p.singularAt(p.hi) {
			origin = expr.Zero
		}
		return p.goal.Try(p.linear(origin, expr.Int(-1)))
	case p.openAbove():
		return !p.lo.IsInt(0) && p.startsAtEnd() && p.goal.Try(p.linear(p.lo, expr.One))
	case p.body.Uses(expr.OpSin, expr.OpCos):
		// The addition formulas have spread a wave about m over several terms, which come together again.
		m := p.simplify(expr.Div(expr.Add(p.lo, p.hi), expr.Two))
		return m.Op() == expr.OpSym && p.body.Has(m.Name()) && p.goal.Try(p.linear(m, expr.One))
	case p.exponent != nil || !p.less(p.lo, p.hi):
		return false
	case p.isArch():
		return p.goal.Try(p.linear(p.hi, expr.Sub(p.lo, p.hi)))
	case p.lo.IsInt(0) && p.hi.IsInt(1):
		return false
	}
	return p.fillsRange() && p.goal.Try(p.linear(p.lo, expr.Sub(p.hi, p.lo)))
}

// fillsRange reports whether the integrand may be a Beta kernel over the whole of a bounded range.
func (p *problem) fillsRange() bool {
	if p.lo.IsInt(0) {
		return p.singularAt(p.hi)
	}
	_, weights := splitWeights(p.shape)
	weights = append(weights, p.logs...)
	return len(weights) > 0 && !slices.ContainsFunc(weights, func(f rules.Power) bool { return !p.vanishesAtEnd(f.Base) })
}

// isArch reports whether the weight is a parabola that rises from 0 at the lower end to its top at the upper.
func (p *problem) isArch() bool {
	_, weights := splitWeights(p.shape)
	if len(weights) != 2 || isPole(weights[0]) {
		return false
	}
	parabola := expr.Mul(weights[0].Base, weights[1].Base)
	top := p.middle(parabola)
	return top != nil && p.outside.Equal(top, p.hi) && p.vanishes(parabola, p.lo)
}

// startsAtEnd reports whether the integrand may be a Gamma or Beta kernel in the distance from the lower end.
func (p *problem) startsAtEnd() bool {
	if p.exponent == nil {
		return true
	}
	_, isBell := p.polynomial(p.exponent, 2)
	return p.singularAt(p.lo) || !isBell && isNatural(p.power)
}

// centerLine folds the line about the middle of a weight or of the exponent.
func (p *problem) centerLine() bool {
	candidates := p.weights()
	if _, isBell := p.bell(); isBell && len(candidates) == 0 {
		// A power of x − m times a bell about m is one term in that variable, where it would be many in x.
		m := p.middle(p.exponent)
		return !m.IsInt(0) && len(p.others) == 1 && p.vanishes(p.others[0].Base, m) && p.goal.Try(p.linear(m, expr.One))
	}
	if p.exponent != nil {
		candidates = append(candidates, rules.Power{Base: p.exponent})
	}
	for _, f := range candidates {
		if m := p.middle(f.Base); m != nil {
			return p.goal.Try(p.fold(m))
		}
	}
	return false
}
