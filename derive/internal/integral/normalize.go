package integral

import (
	"github.com/ergo/ergo/expr"
)

// normalize recognises an integrand that is, up to a constant, that of a normalization integral.
func (p *problem) normalize() bool {
	fromZero := p.lo.IsInt(0)
	switch {
	case p.exponent != nil && p.onLine():
		return p.gaussian() || p.twoKinks()
	case p.exponent != nil && p.openAbove():
		return fromZero && (p.gamma() || p.reciprocalGaussian()) || p.gaussianPart("gaussian-tail")
	case p.exponent != nil:
		return false
	case p.purePower():
		return true
	case fromZero && p.openAbove():
		return p.betaOnHalfLine()
	case fromZero && p.hi.IsInt(1):
		return p.beta()
	}
	return fromZero && p.trigonometricBeta()
}

// purePower takes x^(a−1) (log x)^n from zero or to infinity. A polynomial is left to its antiderivative.
func (p *problem) purePower() bool {
	n, _, ok := p.logPowers(nil)
	if !ok || len(p.others) > 0 || isNatural(p.power) && n.IsInt(0) {
		return false
	}
	with := expr.Bindings{"a": next(p.power), "n": n}
	switch {
	case p.bounded() && n.IsInt(0) && p.outside.Holds(expr.And(expr.Integer(p.power), expr.Ge(p.power, expr.Zero))):
		return p.try("monomial-integral", expr.Bindings{"a": p.lo, "b": p.hi, "n": p.power})
	case p.lo.IsInt(0) && p.bounded():
		with["b"] = p.hi
		return p.try("power-integral", with)
	case p.openAbove() && !p.openBelow():
		with["b"] = p.lo
		return p.try("power-tail-integral", with)
	}
	return false
}

// gamma takes x^(a−1) exp(−b x^c) (log x)^n.
func (p *problem) gamma() bool {
	n, _, ok := p.logPowers(nil)
	if !ok || len(p.others) > 0 {
		return false
	}
	rate, ok := p.binomialOf(p.exponent)
	if !ok {
		return false
	}
	with := expr.Bindings{"a": next(p.power), "b": expr.Neg(rate.coefficient), "c": rate.degree}
	if n.IsInt(0) {
		return p.try("gamma-integral", with)
	}
	with["n"] = n
	return p.try("gamma-log-moment", with)
}

// An euler is the integrand x^power · base^exponent · (log x)^m · (log base)^n.
type euler struct {
	base           binomial
	exponent, m, n term
}

func (p *problem) euler() (e euler, ok bool) {
	weight, ok := gather(p.others)
	if len(p.others) == 0 {
		for _, log := range p.logs {
			if !log.Base.Equal(p.x) {
				weight.Base, weight.Exponent, ok = log.Base, expr.Zero, true
			}
		}
	}
	if !ok || p.varies(weight.Exponent) {
		return e, false
	}
	if e.m, e.n, ok = p.logPowers(weight.Base); !ok {
		return e, false
	}
	e.exponent = weight.Exponent
	e.base, ok = p.binomialOf(weight.Base)
	return e, ok
}

// tryEuler proposes the integral of a family, or its log-moment if there are logarithms.
func (p *problem) tryEuler(family string, e euler, with expr.Bindings) bool {
	with["a"], with["c"] = next(p.power), e.base.degree
	if len(p.logs) == 0 {
		return p.try(family+"-integral", with)
	}
	with["m"], with["n"] = e.m, e.n
	return p.try(family+"-log-moment", with)
}

func (p *problem) beta() bool {
	e, ok := p.euler()
	switch {
	case !ok || !p.outside.Equal(e.base.constant, expr.Neg(e.base.coefficient)):
		return false
	case e.exponent.IsInt(-1):
		return p.try("polygamma-integral", expr.Bindings{"a": next(p.power), "c": e.base.degree, "n": e.m})
	}
	return p.tryEuler("beta", e, expr.Bindings{"b": next(e.exponent)})
}

func (p *problem) betaOnHalfLine() bool {
	e, ok := p.euler()
	return ok && p.tryEuler("beta-half-line", e, expr.Bindings{"b": expr.Neg(e.exponent), "p": e.base.constant, "q": e.base.coefficient})
}

// trigonometricBeta takes powers of sin x and cos x that are not both whole, over a quarter turn.
func (p *problem) trigonometricBeta() bool {
	if !p.body.Uses(expr.OpSin, expr.OpCos) || len(p.weights()) == 0 || len(p.others) < len(p.factors) {
		return false
	}
	with := expr.Bindings{"a": expr.One, "b": expr.One}
	for _, f := range p.others {
		// The normal form may write sin² x as (1 − cos x)(1 + cos x), so each of those counts as one sine.
		name := "b"
		if f.Base.Uses(expr.OpSin) != (f.Base.Op() == expr.OpAdd) {
			name = "a"
		}
		with[name] = expr.Add(with[name], f.Exponent)
	}
	return p.try("beta-trigonometric-integral", with)
}

// bell binds n, p and q in x^n exp(−p x² + q x), whatever other factors there are.
func (p *problem) bell() (expr.Bindings, bool) {
	if len(p.logs) > 0 || !isNatural(p.power) {
		return nil, false
	}
	c, ok := p.polynomial(p.exponent, 2)
	if !ok {
		return nil, false
	}
	return expr.Bindings{"n": p.power, "p": expr.Neg(c[2]), "q": c[1]}, true
}

func (p *problem) gaussian() bool {
	with, ok := p.bell()
	switch {
	case !ok:
		return false
	case len(p.others) == 0 && p.power.IsInt(0):
		delete(with, "n")
		return p.try("gaussian-integral", with)
	case len(p.others) == 0:
		return p.try("gaussian-moment", with)
	}
	f := p.others[0].Base
	if len(p.others) > 1 || !p.others[0].Exponent.IsInt(1) || len(f.Args()) != 1 {
		return false
	}
	c, ok := p.polynomial(f.Arg(0), 1)
	if !ok {
		return false
	}
	with["a"], with["b"] = c[0], c[1]
	switch f.Op() {
	case expr.OpErf:
		return p.try("gaussian-erf-integral", with)
	case expr.OpSin:
		with["a"] = expr.Sub(c[0], expr.Div(expr.Pi, expr.Two))
		fallthrough
	case expr.OpCos:
		return p.try("gaussian-cosine-integral", with)
	}
	return false
}

func (p *problem) gaussianInterval() bool { return p.bounded() && p.gaussianPart("gaussian-interval") }

func (p *problem) gaussianPart(rule string) bool {
	with, ok := p.bell()
	if !ok || len(p.others) > 0 {
		return false
	}
	with["a"] = p.lo
	if p.bounded() {
		with["b"] = p.hi
	}
	return p.try(rule, with)
}

// twoKinks takes |x − n| exp(−b |x − m|), where n is not m.
func (p *problem) twoKinks() bool {
	kinks := p.arguments(p.exponent, expr.OpAbs)
	if len(kinks) != 1 || len(p.factors) != 2 || len(p.others) != 1 || p.others[0].Base.Op() != expr.OpAbs {
		return false
	}
	m, n := p.middle(kinks[0]), p.middle(p.others[0].Base.Arg(0))
	return m != nil && n != nil && !m.Equal(n) &&
		p.try("two-kink-integral", expr.Bindings{"m": m, "n": n, "b": expr.Sub(p.at(p.exponent, m), p.at(p.exponent, next(m)))})
}

// reciprocalGaussian takes x^(k − 1/2) exp(−p x − q/x) for a whole k.
func (p *problem) reciprocalGaussian() bool {
	if len(p.others)+len(p.logs) > 0 {
		return false
	}
	k, whole := p.simplify(expr.Add(p.power, expr.Half)).Int64()
	if !whole {
		return false
	}
	c, ok := p.polynomial(expr.Mul(p.x, p.exponent), 2)
	return ok && p.try("reciprocal-gaussian-integral", expr.Bindings{
		"p": expr.Neg(c[2]), "q": expr.Neg(c[0]), "m": expr.Int(max(k, 0)), "n": expr.Int(max(-k, 0)),
	})
}
