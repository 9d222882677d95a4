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

func (p *problem) vanishesAtEnd(t term) bool { return p.vanishes(t, p.lo) || p.vanishes(t, p.hi) }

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
	candidates := p.weights()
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
	switch {
	case p.onLine():
		return p.try("exponential-substitution", expr.Bindings{"f": p.function(p.body), "s": s})
	case p.lo.IsInt(0) && p.openAbove() && p.hasParity(1) && p.try("even-integrand", expr.Bindings{"f": p.function(p.body)}):
		return true
	case p.openAbove() && (p.exponent == nil || !p.exponent.Uses(expr.OpExp)):
		// Once the range is reflected, the exponential takes it to (0, 1).
		return p.goal.Try(p.linear(p.lo, expr.Int(-1)))
	}
	return p.goal.Try(p.change(expr.Mul(s, expr.Log(p.x)), expr.Exp(expr.Div(p.x, s))))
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
	return p.goal.Try(p.change(expr.Exp(p.x), expr.Log(p.x)))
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
	return p.goal.Try(p.byPower(expr.One, c))
}

// byPower is the step u = b x^c.
func (p *problem) byPower(b, c term) rules.Step {
	return p.change(expr.Pow(expr.Div(p.x, b), expr.Div(expr.One, c)), expr.Mul(b, expr.Pow(p.x, c)))
}

// change is the step x = g(u), u = h(x), for increasing functions that are both written in x.
func (p *problem) change(g, h term) rules.Step {
	with := p.whole()
	with["g"], with["h"] = p.function(g), p.function(h)
	with["c"], with["d"] = p.image(h, p.lo), p.image(h, p.hi)
	return rules.Step{Rule: "substitution", With: with}
}

// image is where a power, an exponential or the logarithm takes an end of the range.
func (p *problem) image(h, end term) term {
	switch {
	case expr.Infinity(end) > 0:
		return end
	case expr.Infinity(end) < 0:
		return expr.Zero
	case end.IsInt(0) && h.Op() == expr.OpLog:
		return expr.Neg(expr.Inf)
	}
	return p.simplify(p.at(h, end))
}
