package integral

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// maxAttempts bounds the number of antiderivatives that are sought for the parts of one integrand.
const maxAttempts = 24

// maxInner bounds the size of a term that is tried as the inner function of the chain rule.
const maxInner = 16

// antiderivative evaluates a proper integral.
func (p *problem) antiderivative() bool {
	return p.bounded() && p.byAntiderivative("antiderivative")
}

func (p *problem) improperAntiderivative() bool {
	return !p.expands() && p.less(p.lo, p.hi) && p.byAntiderivative("improper-antiderivative")
}

func (p *problem) byAntiderivative(rule string) bool {
	if p.attempts == 0 {
		p.found = p.primitive(p.body)
	}
	if p.found == nil {
		return false
	}
	with := p.whole()
	with["F"] = p.function(p.simplify(p.found))
	return p.try(rule, with)
}

// primitive is an antiderivative of f, or nil.
func (p *problem) primitive(f term) term {
	if p.attempts++; p.attempts > maxAttempts {
		return nil
	}
	s := p.shape
	if f != p.body {
		s = p.shapeOf(f)
	}
	for _, method := range []func(shape) term{p.ofPolynomial, p.ofWaves, p.byChainRule, p.ofAlgebraic, p.byPartialFractions, p.byParts, p.bySummands} {
		if primitive := method(s); primitive != nil {
			return expr.Mul(s.constant, primitive)
		}
	}
	return nil
}

// total adds the antiderivatives of terms, and is nil if one has none.
func (p *problem) total(terms ...term) term {
	primitives := make([]term, len(terms))
	for i, t := range terms {
		if primitives[i] = p.primitive(t); primitives[i] == nil {
			return nil
		}
	}
	return expr.Add(primitives...)
}

// ofPower is an antiderivative of base^exponent in base.
func ofPower(base, exponent term) term {
	if exponent.IsInt(-1) {
		return expr.Log(expr.Abs(base))
	}
	if n, ok := exponent.Int64(); ok {
		return expr.Div(expr.Pow(base, expr.Int(n+1)), expr.Int(n+1))
	}
	return expr.Div(expr.Pow(base, next(exponent)), next(exponent))
}

func (p *problem) ofPolynomial(s shape) term {
	if s.exponent != nil || len(s.logs)+len(s.weights()) > 0 || !isNatural(s.power) {
		return nil
	}
	if len(s.others) == 0 {
		return ofPower(p.x, s.power)
	}
	if len(s.factors) == 1 {
		if c, ok := p.polynomial(s.others[0].Base, 1); ok {
			return expr.Div(ofPower(s.others[0].Base, s.others[0].Exponent), c[1])
		}
	}
	c, ok := p.inside.Coefficients(product(s.factors), p.x)
	if !ok {
		return nil
	}
	return p.ofCoefficients(c)
}

// ofCoefficients is an antiderivative of Σ c[k] x^k.
func (p *problem) ofCoefficients(c []term) term {
	terms := make([]term, len(c))
	for k := range c {
		terms[k] = expr.Mul(c[k], ofPower(p.x, expr.Int(int64(k))))
	}
	return expr.Add(terms...)
}

// byChainRule looks for g(u) u′, where g is a power, an exponential or a wave.
func (p *problem) byChainRule(s shape) term {
	whole := product(s.factors)
	attempt := func(primitive term) term {
		if ratio := p.shapeOf(expr.Div(whole, p.derivative(primitive))); len(ratio.factors) == 0 {
			return expr.Mul(ratio.constant, primitive)
		}
		return nil
	}
	factors := s.factors
	if weight, ok := gather(s.weights()); ok && len(s.weights()) > 1 {
		factors = append(slices.Clip(factors), weight)
	}
	var guesses []term
	for _, f := range factors {
		switch base := unsigned(f.Base); {
		case base.Size() > maxInner:
		case p.varies(f.Exponent):
			guesses = append(guesses, expr.Pow(f.Base, f.Exponent))
		case base.Op() == expr.OpCos && f.Exponent.IsInt(-2):
			guesses = append(guesses, expr.Call(expr.OpTan, base.Arg(0)))
		case base.Op() == expr.OpCos && f.Exponent.IsInt(1):
			guesses = append(guesses, expr.Call(expr.OpSin, base.Arg(0)))
		case base.Op() == expr.OpSin && f.Exponent.IsInt(1):
			guesses = append(guesses, expr.Call(expr.OpCos, base.Arg(0)))
		default:
			guesses = append(guesses, ofPower(f.Base, f.Exponent))
		}
	}
	for _, guess := range guesses {
		if primitive := attempt(guess); primitive != nil {
			return primitive
		}
	}
	return nil
}

var inverses = []expr.Op{expr.OpLog, expr.OpAtan, expr.OpAsin, expr.OpAcos}

// byParts differentiates away a logarithm or an inverse function.
func (p *problem) byParts(s shape) term {
	i := slices.IndexFunc(s.factors, func(f rules.Power) bool {
		return isPolynomial(f) && slices.Contains(inverses, unsigned(f.Base).Op())
	})
	if i < 0 {
		return nil
	}
	u, v := product(s.factors[i:i+1]), p.primitive(product(without(s.factors, i)))
	// Where v is no simpler than u, the parts would only trade places.
	if v == nil || len(s.factors) == 2 && len(p.arguments(v, inverses...)) > 0 && len(s.weights()) > 0 {
		return nil
	}
	rest := p.primitive(expr.Mul(v, p.derivative(u)))
	if rest == nil {
		return nil
	}
	return expr.Sub(expr.Mul(u, v), rest)
}

// bySummands multiplies out a part of the integrand. The kernel does that for the whole.
func (p *problem) bySummands(s shape) term {
	if p.attempts == 1 || !s.expands() {
		return nil
	}
	summands, ok := p.inside.Summands(product(s.factors))
	if !ok || len(summands) < 2 {
		return nil
	}
	return p.total(summands...)
}
