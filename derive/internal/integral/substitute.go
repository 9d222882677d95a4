package integral

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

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
		c = expr.Two // a x² + b/x²
	}
	// The square would only trade the root of a quadratic for another.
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
