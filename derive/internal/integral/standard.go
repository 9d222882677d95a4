package integral

import (
	"cmp"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// standardize rewrites an integral with no closed form in a variable that depends on its integrand
// alone, and not on how it was written. The variable is chosen once, for the integral as first met.
func (p *problem) standardize() bool {
	if p.expands() {
		return false
	}
	if p.goal.Depth == 0 {
		if step, ok := p.naturalVariable(); ok && p.goal.Reduce(step) {
			return true
		}
	}
	return p.foldSymmetric() || p.lowerPower() || p.startAtZero()
}

// naturalVariable is the step to the variable in which the integrand is simplest, unless that is x.
func (p *problem) naturalVariable() (rules.Step, bool) {
	m, s := p.frame()
	if m == nil {
		return rules.Step{}, false
	}
	if p.exponent != nil && len(p.others) == 0 && !isNatural(p.power) {
		if b, ok := p.binomialOf(p.exponent); ok && !b.degree.IsInt(1) && p.less(expr.Zero, b.degree) {
			return p.byPower(p.simplify(expr.Abs(b.coefficient)), b.degree), true
		}
	}
	s = p.simplify(s)
	sign, known := p.outside.Sign(s)
	return p.linear(m, s), known && sign != 0 && !(m.IsInt(0) && s.IsInt(1))
}

// frame is the origin m and the unit s of the natural variable (x − m)/s, or nil. That is the argument
// of a function, or else it vanishes with a power, and a second power or the exponential sets its unit.
func (p *problem) frame() (m, s term) {
	for _, argument := range p.arguments(p.body, expr.OpApply, expr.OpErf, expr.OpGamma, expr.OpSin, expr.OpCos) {
		if c, ok := p.polynomial(argument, 1); ok {
			return p.middle(argument), expr.Div(expr.One, c[1])
		}
	}
	roots := slices.DeleteFunc(slices.Clone(p.factors), func(f rules.Power) bool {
		_, isLinear := p.polynomial(f.Base, 1)
		return isPolynomial(f) || !isLinear
	})
	slices.SortStableFunc(roots, func(f, g rules.Power) int {
		return cmp.Or(expr.Compare(f.Exponent, g.Exponent), f.Base.Size()-g.Base.Size())
	})
	switch {
	case len(roots) > 1:
		m = p.middle(roots[0].Base)
		return m, expr.Sub(p.middle(roots[1].Base), m)
	case p.exponent == nil:
		return nil, nil
	case len(roots) == 1:
		m, s = p.middle(roots[0].Base), p.derivative(roots[0].Base)
		s = expr.Div(s, expr.Abs(s))
	default:
		if m, s = p.middle(p.exponent), expr.One; m == nil {
			m = expr.Zero
		}
	}
	if b, ok := p.binomialOf(p.at(p.exponent, expr.Add(m, p.x))); ok {
		s = expr.Mul(s, expr.Pow(expr.Abs(b.coefficient), expr.Neg(expr.Div(expr.One, b.degree))))
	}
	return m, s
}

// foldSymmetric halves the range of an even or odd integrand.
func (p *problem) foldSymmetric() bool {
	return p.goal.Depth <= 1 && p.outside.Equal(p.lo, expr.Neg(p.hi)) && (p.hasParity(1) || p.hasParity(-1)) && p.goal.Reduce(p.fold(expr.Zero))
}

// lowerPower integrates x^a e^(±x) by parts while a is known to be positive, which is the recurrence of the incomplete Gamma function.
func (p *problem) lowerPower() bool {
	if _, ok := p.polynomial(p.exponent, 1); !ok || len(p.others)+len(p.logs) > 0 || isNatural(p.power) || !p.less(expr.Zero, p.power) || !p.less(p.lo, p.hi) {
		return false
	}
	with := p.whole()
	with["f"], with["g"] = p.function(expr.Pow(p.x, p.power)), p.function(expr.Exp(p.exponent))
	return p.goal.Reduce(rules.Step{Rule: "integration-by-parts", With: with})
}

// startAtZero makes an incomplete Gamma or Beta integral a difference of two that start at 0.
func (p *problem) startAtZero() bool {
	if isNatural(p.power) || len(p.logs) > 0 || !p.less(expr.Zero, p.lo) || !p.less(expr.Int(-1), p.power) {
		return false
	}
	_, isGamma := p.polynomial(p.exponent, 1)
	isGamma = isGamma && len(p.others) == 0
	isBeta := p.exponent == nil && len(p.others) == 1 && p.inside.Equal(p.others[0].Base, expr.Sub(expr.One, p.x))
	return (isGamma || isBeta) && p.cut(expr.Zero)
}
