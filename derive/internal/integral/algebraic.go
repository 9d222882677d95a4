package integral

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// maxOrder bounds the degrees and exponents that are worked down one step at a time.
const maxOrder = 12

func isPole(f rules.Power) bool {
	n, ok := f.Exponent.Int64()
	return ok && -maxOrder <= n && n < 0
}

// splitWeights parts the factors that are polynomials in their bases from the rest.
func splitWeights(s shape) (polynomial term, weights []rules.Power) {
	weights = slices.DeleteFunc(slices.Clone(s.factors), isPolynomial)
	return product(slices.DeleteFunc(slices.Clone(s.factors), func(f rules.Power) bool { return !isPolynomial(f) })), weights
}

// ofAlgebraic takes a polynomial times a power of a linear or quadratic polynomial.
func (p *problem) ofAlgebraic(s shape) term {
	polynomial, weights := splitWeights(s)
	weight, ok := gather(weights)
	if !ok || p.varies(weight.Exponent) || len(weights) > 1 && isPole(weight) {
		return nil
	}
	base, ok := p.inside.Coefficients(weight.Base, p.x)
	if !ok || len(base) < 2 || len(base) > 3 {
		return nil
	}
	m := p.middle(weight.Base)
	c, ok := p.inside.Coefficients(p.at(polynomial, expr.Add(m, p.x)), p.x)
	if !ok || len(c) > maxOrder {
		return nil
	}
	q := quadratic{p: p, whole: weight.Base, v: expr.Sub(p.x, m), a: base[len(base)-1], d: p.simplify(p.at(weight.Base, m))}
	var terms []term
	for k, coefficient := range c {
		if coefficient.IsInt(0) {
			continue
		}
		var primitive term
		if len(base) == 2 {
			primitive = expr.Div(ofPower(weight.Base, p.simplify(expr.Add(weight.Exponent, expr.Int(int64(k))))), expr.Pow(q.a, expr.Int(int64(k+1))))
		} else if twice, ok := p.simplify(expr.Mul(expr.Two, weight.Exponent)).Int64(); ok && max(twice, -twice) <= maxOrder {
			primitive = q.primitive(k, twice)
		}
		if primitive == nil {
			return nil
		}
		terms = append(terms, expr.Mul(coefficient, primitive))
	}
	return expr.Add(terms...)
}

// A quadratic is whole = a v² + d, where v is x less a constant.
type quadratic struct {
	p              *problem
	whole, v, a, d term
}

// primitive is an antiderivative of v^k · whole^(n/2). It lowers k by v² = (whole − d)/a,
// and brings n to −2, −1 or 0 by (v · whole^(n/2))′ = (n+1) whole^(n/2) − n d · whole^(n/2 − 1).
func (q quadratic) primitive(k int, n int64) term {
	power := func(n int64) term { return expr.Pow(q.whole, expr.Frac(n, 2)) }
	switch {
	case k >= 2:
		return expr.Div(expr.Sub(q.primitive(k-2, n+2), expr.Mul(q.d, q.primitive(k-2, n))), q.a)
	case k == 1:
		return expr.Div(ofPower(q.whole, expr.Frac(n, 2)), expr.Mul(expr.Two, q.a))
	case n >= 0:
		return expr.Div(expr.Add(expr.Mul(q.v, power(n)), q.lower(n)), expr.Int(n+1))
	case n < -2:
		return expr.Div(expr.Sub(expr.Mul(expr.Int(n+3), q.primitive(0, n+2)), expr.Mul(q.v, power(n+2))), expr.Mul(expr.Int(n+2), q.d))
	}
	a, d := expr.Sqrt(expr.Abs(q.a)), expr.Sqrt(expr.Abs(q.d))
	u := expr.Div(expr.Mul(a, q.v), d)
	switch {
	case n == -1 && q.p.less(q.a, expr.Zero):
		return expr.Div(expr.Call(expr.OpAsin, u), a)
	case n == -1:
		return expr.Div(expr.Log(expr.Abs(expr.Add(expr.Mul(a, q.v), power(1)))), a)
	case q.p.less(expr.Mul(q.a, q.d), expr.Zero):
		return expr.Div(expr.Mul(d, expr.Log(expr.Abs(expr.Div(next(u), expr.Sub(expr.One, u))))), expr.Mul(expr.Two, a, q.d))
	}
	return expr.Div(expr.Mul(d, expr.Call(expr.OpAtan, u)), expr.Mul(a, q.d))
}

func (q quadratic) lower(n int64) term {
	if n == 0 {
		return expr.Zero
	}
	return expr.Mul(expr.Int(n), q.d, q.primitive(0, n-2))
}

// byPartialFractions takes the leading partial fraction of one pole off a rational function.
func (p *problem) byPartialFractions(s shape) term {
	top, poles := splitWeights(s)
	if len(poles) < 2 || slices.ContainsFunc(poles, func(f rules.Power) bool { return !isPole(f) }) {
		return nil
	}
	pole := poles[0]
	var below []rules.Power
	for _, f := range poles[1:] {
		below = append(below, rules.Power{Base: f.Base, Exponent: expr.Neg(f.Exponent)})
	}
	residue := p.quotientModulo(top, product(below), pole.Base)
	if residue == nil {
		return nil
	}
	part := expr.Mul(residue, product(poles[:1]))
	return p.total(part, expr.Sub(product(s.factors), part))
}

// quotientModulo is top/bottom modulo a linear or quadratic polynomial, or nil.
func (p *problem) quotientModulo(top, bottom, modulus term) term {
	m, ok := p.inside.Coefficients(modulus, p.x)
	if !ok || len(m) < 2 || len(m) > 3 {
		return nil
	}
	middle := p.middle(modulus)
	if len(m) == 3 {
		// The conjugate makes the denominator constant modulo the quadratic.
		conjugate := p.at(bottom, expr.Sub(expr.Mul(expr.Two, middle), p.x))
		top, bottom = expr.Mul(top, conjugate), expr.Mul(bottom, conjugate)
	}
	remainder := func(t term) term {
		c, ok := p.inside.Coefficients(t, p.x)
		if !ok || len(c) > 2*maxOrder {
			return nil
		}
		c = slices.Clone(c)
		for ; len(c) >= len(m); c = c[:len(c)-1] {
			for i := range len(m) - 1 {
				j := len(c) - len(m) + i
				c[j] = p.simplify(expr.Sub(c[j], expr.Div(expr.Mul(c[len(c)-1], m[i]), m[len(m)-1])))
			}
		}
		return p.withCoefficients(c)
	}
	if top, bottom = remainder(top), remainder(bottom); top == nil || bottom == nil {
		return nil
	}
	return p.inside.Simplify(expr.Div(top, bottom))
}
