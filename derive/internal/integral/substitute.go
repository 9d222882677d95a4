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
	case p.onLine():
		return p.centerLine()
	case p.openBelow():
		origin := p.hi
		if _, ok := p.polynomial(p.exponent, 2); ok || len(p.weights()) > 0 && !p.singularAt(p.hi) {
			origin = expr.Zero
		}
		return p.goal.Reduce(p.linear(origin, expr.Int(-1)))
	case p.openAbove():
		return !p.lo.IsInt(0) && p.startsAtEnd() && p.goal.Try(p.linear(p.lo, expr.One))
	case !p.bounded() || p.exponent != nil || !p.less(p.lo, p.hi):
		return false
	case p.lo.IsInt(0) && p.hi.IsInt(1):
		return false
	}
	return (p.singularAt(p.lo) || p.singularAt(p.hi)) && p.goal.Try(p.linear(p.lo, expr.Sub(p.hi, p.lo)))
}

// singularAt reports whether a logarithm, or a power that is no polynomial, has its zero at a point.
func (p *problem) singularAt(point term) bool {
	if point.IsInt(0) && !isNatural(p.power) {
		return true
	}
	return slices.ContainsFunc(append(p.weights(), p.logs...), func(f rules.Power) bool {
		return p.vanishes(f.Base, point)
	})
}

func (p *problem) vanishes(t, point term) bool { return p.outside.Equal(p.at(t, point), expr.Zero) }

// startsAtEnd reports whether the integrand may be a Gamma or Beta kernel in the distance from the lower end.
func (p *problem) startsAtEnd() bool {
	if p.exponent == nil {
		return true
	}
	_, isBell := p.polynomial(p.exponent, 2)
	return p.singularAt(p.lo) || !isBell && isNatural(p.power)
}

func (p *problem) centerLine() bool {
	if p.exponent != nil {
		if _, ok := p.polynomial(p.exponent, 2); ok && len(p.logs)+len(p.weights()) == 0 && isNatural(p.power) {
			// A polynomial times a bell has fewer terms about the bell's own middle.
			m := p.middle(p.exponent)
			return !m.IsInt(0) && len(p.others) == 1 && p.vanishes(p.others[0].Base, m) && p.goal.Try(p.linear(m, expr.One))
		}
	}
	if len(p.nestedRates()) > 0 {
		return false
	}
	candidates := p.weights()
	if p.exponent != nil {
		candidates = append(candidates, rules.Power{Base: p.exponent})
	}
	for _, f := range candidates {
		if m := p.middle(f.Base); m != nil {
			return p.fold(m)
		}
	}
	return false
}

// substitute makes the innermost function of x the new variable.
func (p *problem) substitute() bool {
	return p.substituteExponential() || p.substituteLogarithm() || p.substitutePower()
}

// nestedRates lists k for each e^(kx) that stands inside another function.
func (p *problem) nestedRates() []term {
	var rates []term
	for _, f := range p.factors {
		if expands(f) {
			continue
		}
		for _, exponent := range p.arguments(expr.Add(f.Base, f.Exponent), expr.OpExp, expr.OpSinh, expr.OpCosh, expr.OpTanh) {
			if c, ok := p.polynomial(exponent, 1); ok {
				rates = append(rates, c[1])
			}
		}
	}
	return rates
}

func (p *problem) substituteExponential() bool {
	rates := p.nestedRates()
	if len(rates) == 0 {
		return false
	}
	s := p.simplify(expr.Div(expr.One, expr.Abs(rates[0])))
	if p.onLine() {
		return p.try("exponential-substitution", expr.Bindings{"f": p.function(p.body), "m": expr.Zero, "s": s})
	}
	return p.change(expr.Mul(s, expr.Log(p.x)), func(end term) term { return expr.Exp(expr.Div(end, s)) })
}

// substituteLogarithm applies where log x is more than a factor.
func (p *problem) substituteLogarithm() bool {
	hasLog := func(t term) bool { return t != nil && slices.ContainsFunc(p.arguments(t, expr.OpLog), p.x.Equal) }
	if !hasLog(p.exponent) && !slices.ContainsFunc(p.weights(), func(f rules.Power) bool { return hasLog(f.Base) }) {
		return false
	}
	if p.lo.IsInt(0) && p.openAbove() {
		return p.try("logarithmic-substitution", expr.Bindings{"f": p.function(p.body)})
	}
	return p.change(expr.Exp(p.x), func(end term) term {
		if end.IsInt(0) {
			return expr.Neg(expr.Inf)
		}
		return expr.Log(end)
	})
}

// substitutePower takes u = x^c, where the exponent or the weight is a function of x^c.
func (p *problem) substitutePower() bool {
	inner := p.exponent
	if weight, ok := gather(p.weights()); inner == nil && ok {
		inner = weight.Base
	}
	if inner == nil || p.openBelow() || !p.outside.Holds(expr.Ge(p.lo, expr.Zero)) {
		return false
	}
	var c term
	if b, ok := p.binomialOf(inner); ok && !(p.lo.IsInt(0) && p.openAbove()) {
		c = p.simplify(expr.Abs(b.degree))
	} else if even, ok := p.polynomial(expr.Mul(p.x, p.x, inner), 4); ok && !even[0].IsInt(0) {
		c = expr.Two
	}
	if c == nil || c.IsInt(1) || c.IsInt(2) && p.exponent == nil && p.bounded() {
		return false
	}
	return p.change(expr.Pow(p.x, expr.Div(expr.One, c)), func(end term) term { return expr.Pow(end, c) })
}

// change substitutes x = g(u), for an increasing g, written in x, with the given inverse.
// It must take +∞ to itself.
func (p *problem) change(g term, inverse func(term) term) bool {
	with := p.whole()
	image := func(end term) term {
		if expr.Infinity(end) != 0 {
			return end
		}
		return p.simplify(inverse(end))
	}
	with["g"], with["c"], with["d"] = p.function(g), image(p.lo), image(p.hi)
	return !p.openBelow() && p.try("substitution", with)
}

// standardize gives an integral with no closed form an origin and a unit that depend on its integrand alone.
func (p *problem) standardize() bool {
	if slices.ContainsFunc(p.others, expands) && len(p.weights()) == 0 {
		return false
	}
	m, s := p.frame()
	if m.IsInt(0) && s.IsInt(1) {
		return p.lowerPower()
	}
	return p.outside.Holds(expr.Ne(s, expr.Zero)) && (p.bounded() || p.outside.Holds(expr.Gt(s, expr.Zero))) && p.goal.Reduce(p.linear(m, s))
}

// frame is the origin m and the unit s of the natural variable (x − m)/s.
func (p *problem) frame() (m, s term) {
	for _, argument := range p.arguments(p.body, expr.OpApply, expr.OpErf, expr.OpSin, expr.OpCos, expr.OpGamma) {
		if c, ok := p.polynomial(argument, 1); ok {
			return p.middle(argument), p.simplify(expr.Div(expr.One, expr.Abs(c[1])))
		}
	}
	weights := p.weights()
	if isNatural(p.power) {
		for _, f := range append(weights, rules.Power{Base: p.exponent}) {
			if f.Base == nil || !f.Base.Uses(expr.OpAdd) {
				continue
			}
			if m := p.middle(f.Base); m != nil && !m.IsInt(0) && len(weights) <= 1 && len(weights)+len(p.logs) > 0 {
				return m, expr.One
			}
			break
		}
	}
	if p.exponent != nil {
		if b, ok := p.binomialOf(p.exponent); ok && len(weights) == 0 {
			return expr.Zero, p.simplify(expr.Pow(expr.Abs(b.coefficient), expr.Neg(expr.Div(expr.One, b.degree))))
		}
	}
	if weight, ok := gather(weights); ok {
		if b, ok := p.binomialOf(weight.Base); ok {
			return expr.Zero, p.simplify(expr.Pow(expr.Abs(expr.Div(b.constant, b.coefficient)), expr.Div(expr.One, b.degree)))
		}
	}
	return expr.Zero, expr.One
}

// lowerPower integrates x^a e^(±x) by parts while a is known to be positive, which gives the recurrence of the incomplete Gamma function.
func (p *problem) lowerPower() bool {
	if _, ok := p.polynomial(p.exponent, 1); !ok || len(p.others)+len(p.logs) > 0 || !p.less(expr.Zero, p.power) || !p.less(p.lo, p.hi) {
		return false
	}
	with := p.whole()
	with["f"], with["g"] = p.function(expr.Pow(p.x, p.power)), p.function(expr.Exp(p.exponent))
	return p.reduce("integration-by-parts", with)
}
