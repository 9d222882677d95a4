package integral

import (
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// maxWaves bounds the number of terms in a product of sines and cosines that is written as a sum.
const maxWaves = 64

// A wave is cos · cos(phase) + sin · sin(phase), with a phase that is linear in x.
type wave struct{ phase, cos, sin term }

// ofWaves takes a polynomial times e^(ax) times a product of sines and cosines.
func (p *problem) ofWaves(s shape) term {
	if len(s.logs)+len(s.weights()) > 0 || !isNatural(s.power) {
		return nil
	}
	growth, rate := expr.One, expr.Zero
	if s.exponent != nil {
		c, ok := p.polynomial(s.exponent, 1)
		if !ok {
			return nil
		}
		growth, rate = expr.Exp(s.exponent), c[1]
	}
	waves := []wave{{expr.Zero, expr.One, expr.Zero}}
	factors := []rules.Power{{Base: p.x, Exponent: s.power}}
	for _, f := range s.others {
		base := unsigned(f.Base)
		if base.Op() != expr.OpSin && base.Op() != expr.OpCos {
			factors = append(factors, f)
			continue
		}
		n, _ := f.Exponent.Int64()
		for range n {
			if waves = multiply(waves, f.Base); len(waves) > maxWaves {
				return nil
			}
		}
	}
	c, ok := p.inside.Coefficients(product(factors), p.x)
	if !ok || len(c) > 2*maxOrder {
		return nil
	}
	var terms []term
	for _, w := range waves {
		primitive := p.ofWave(c, rate, w)
		if primitive == nil {
			return nil
		}
		terms = append(terms, primitive)
	}
	return expr.Mul(growth, expr.Add(terms...))
}

// multiply writes the product of waves with a sine or a cosine, or its negation, as a sum.
func multiply(waves []wave, by term) []wave {
	half := expr.Half
	if by.Op() == expr.OpNeg {
		by, half = by.Arg(0), expr.Neg(half)
	}
	var out []wave
	for _, w := range waves {
		sum, difference := expr.Add(w.phase, by.Arg(0)), expr.Sub(w.phase, by.Arg(0))
		c, s := expr.Mul(half, w.cos), expr.Mul(half, w.sin)
		if by.Op() == expr.OpCos {
			out = append(out, wave{sum, c, s}, wave{difference, c, s})
		} else {
			out = append(out, wave{sum, expr.Neg(s), c}, wave{difference, s, expr.Neg(c)})
		}
	}
	return out
}

// ofWave is e^(−ax) times an antiderivative of e^(ax) · w · Σ c[k] x^k, by repeated parts.
func (p *problem) ofWave(c []term, a term, w wave) term {
	b := p.simplify(p.derivative(w.phase))
	if p.varies(b) {
		return nil
	}
	phase := p.simplify(w.phase)
	value := func() term {
		return expr.Add(expr.Mul(w.cos, expr.Call(expr.OpCos, phase)), expr.Mul(w.sin, expr.Call(expr.OpSin, phase)))
	}
	terms := make([]term, len(c))
	if a.IsInt(0) && b.IsInt(0) {
		return expr.Mul(value(), p.ofCoefficients(c))
	}
	size := expr.Add(expr.Pow(a, expr.Two), expr.Pow(b, expr.Two))
	polynomial := p.withCoefficients(c)
	for k := range c {
		w.cos, w.sin = p.simplify(expr.Div(expr.Sub(expr.Mul(a, w.cos), expr.Mul(b, w.sin)), size)),
			p.simplify(expr.Div(expr.Add(expr.Mul(b, w.cos), expr.Mul(a, w.sin)), size))
		terms[k] = expr.Mul(polynomial, value())
		polynomial = p.simplify(expr.Neg(p.derivative(polynomial)))
	}
	return expr.Add(terms...)
}
