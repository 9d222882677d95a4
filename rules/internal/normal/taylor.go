package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// taylor is Σ coef(i)·smallⁱ + O(smallⁿ), for a function that is smooth at 0. It asks for the coefficients in order.
func (e expander) taylor(small expansion, coef func(i int) Frac) expansion {
	coefs := make([]Frac, e.length)
	for i := range coefs {
		coefs[i] = coef(i)
	}
	y := bounded
	for _, c := range slices.Backward(coefs) {
		y = e.sc.total(exactly(c, scale{}), e.sc.times(small, y))
	}
	return y
}

func (e expander) power(y expansion, p Frac) expansion {
	sc := e.sc
	if n, ok := p.Small(8); ok && n >= 0 {
		product := exactly(poly.One, scale{})
		for range n {
			product = sc.times(product, y)
		}
		return product
	}
	if len(y.scales()) == 0 {
		return exactly(sc.power(Frac{}, p), scale{})
	}
	lead, small := sc.leading(y)
	return sc.times(exactly(sc.power(lead.coef, p), sc.rescale(scale{}, lead.scale, p)), e.taylor(small, func(i int) Frac {
		return sc.Quo(sc.rising(sc.plus(p, 1-i), i), sc.rising(poly.One, i))
	}))
}

func (e expander) exp(y expansion) expansion {
	sc := e.sc
	large, c, small := sc.separate(y)
	return sc.times(exactly(sc.exp(c), scale{exponent: large}), e.taylor(small, func(i int) Frac {
		return sc.Quo(poly.One, sc.rising(poly.One, i))
	}))
}

func (e expander) log(y expansion) expansion {
	sc := e.sc
	lead, small := sc.leading(y)
	if !lead.power.IsZero() {
		Fail("its logarithms are nested too deeply")
	}
	return sc.total(expansion{items: lead.exponent}, e.taylor(small, func(i int) Frac {
		if i == 0 {
			return sc.operate(expr.OpLog, "", lead.coef)
		}
		return poly.Const(poly.Ratio(int64(i%2*2-1), int64(i)))
	}))
}

// abs falls back on |a + b| = |a| + O(b).
func (e expander) abs(y expansion) expansion {
	sc := e.sc
	if sign := sc.eventualSign(y); sign != 0 {
		return sc.times(exactly(constant(sign), scale{}), y)
	}
	if len(y.items) == 0 {
		return y
	}
	i := max(0, slices.IndexFunc(y.items, func(x item) bool { return !sc.isOutgrown(x.scale, y.scales()) }))
	rest := expansion{slices.Delete(slices.Clone(y.items), i, i+1), y.errors}
	return sc.total(exactly(sc.abs(y.items[i].coef), y.items[i].scale), expansion{errors: rest.scales()})
}

// special expands f at y, where f is one function applied to the expander's symbol.
func (e expander) special(f *expr.Term, y expansion) expansion {
	sc, x, op := e.sc, expr.Sym(e.name), f.Op()
	if (op == expr.OpSin || op == expr.OpCos) && slices.ContainsFunc(y.scales(), func(s scale) bool { return !s.isOne() && sc.growth(s) >= 0 }) {
		return bounded
	}
	if sign := e.divergence(y); sign != 0 {
		return e.atInfinity(f, y, sign)
	}
	c, small := e.finite(y)
	n, isWhole := c.Small(longestShift)
	switch next := f.With(e.name, expr.Add(x, expr.One)); {
	case op == expr.OpGamma && isWhole && n <= 0:
		return e.of(expr.Div(next, x), y)
	case op == expr.OpPolygamma && isWhole && n <= 0:
		return e.of(expr.Sub(next, e.derivative(expr.Div(expr.One, x), f.Arg(0))), y)
	case op == expr.OpAsin && isWhole && n != 0: // by the tangent of half the angle, since arcsin is not smooth at ±1
		cos := expr.Sqrt(expr.Sub(expr.One, expr.Mul(x, x)))
		return e.of(expr.Mul(expr.Two, expr.Call(expr.OpAtan, expr.Div(x, expr.Add(expr.One, cos)))), y)
	}
	return e.taylor(small, func(i int) Frac {
		if i > 0 {
			f = e.derivative(f, expr.One)
		}
		return sc.Quo(sc.Normal(f.With(e.name, sc.Term(c))), sc.rising(poly.One, i))
	})
}

// derivative differentiates a term whose only symbol is the expander's. It is right wherever f is smooth.
func (e expander) derivative(f, order *expr.Term) *expr.Term {
	sc := e.sc.from(nil)
	for n, _ := order.Int64(); n > 0; n-- {
		if _, err := sc.Attempt(func() { f = sc.Term(sc.Normal(expr.Diff(f, expr.Sym(e.name), func(string) {}))) }); err != nil {
			panic(err)
		}
	}
	return f
}

// atInfinity expands f at a y that tends to sign·∞.
func (e expander) atInfinity(f *expr.Term, y expansion, sign int) expansion {
	sc, x, unit := e.sc, expr.Sym(e.name), expr.Int(int64(sign))
	over := func(n, degree int64) *expr.Term { return expr.Mul(expr.Frac(1, n), expr.Pow(x, expr.Int(-degree))) }
	// truncated is series + O(x^−degree).
	truncated := func(series *expr.Term, degree int64) expansion {
		return sc.total(e.of(series, y), expansion{errors: e.of(over(1, degree), y).scales()})
	}
	// Stirling's series for log Γ, which may be differentiated term by term (DLMF 5.11.1, 5.11.2, 5.15.9).
	stirling := expr.Add(expr.Mul(expr.Sub(x, expr.Half), expr.Log(x)), expr.Neg(x), expr.Log(expr.Sqrt(expr.Mul(expr.Two, expr.Pi))),
		over(12, 1), over(-360, 3))
	switch op := f.Op(); {
	case op == expr.OpAtan:
		return e.of(expr.Sub(expr.Mul(unit, expr.Half, expr.Pi), f.With(e.name, over(1, 1))), y)
	case op == expr.OpErf: // DLMF 7.12.1
		gauss := e.of(expr.Neg(expr.Div(expr.Exp(expr.Neg(expr.Mul(x, x))), expr.Sqrt(expr.Pi))), y)
		return sc.total(e.expand(unit), sc.times(gauss, truncated(expr.Add(over(1, 1), over(-2, 3)), 5)))
	case op == expr.OpGamma && sign > 0:
		return e.exp(truncated(stirling, 5))
	case op == expr.OpPolygamma && sign > 0:
		n, _ := f.Arg(0).Int64()
		return truncated(e.derivative(stirling, expr.Int(n+1)), 6+n)
	}
	Fail("it is not defined near the point")
	return y
}
