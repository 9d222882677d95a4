package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
	"github.com/ergo/ergo/expr/refute"
)

// intrinsicSigns are the signs that an atom's function allows it.
func (sc *Scope) intrinsicSigns(v poly.Var) Signs {
	a := sc.atoms[v]
	switch a.op {
	case expr.OpPi, expr.OpExp, expr.OpDoubleFactorial:
		return Positive
	case expr.OpDelta:
		return Nonnegative
	case expr.OpAbs:
		return sc.Signs(a.args[0]).pow(number(2))
	case expr.OpLog:
		return sc.Signs(sc.plus(a.args[0], -1))
	case expr.OpMul: // z·log z
		return sc.Signs(sc.plus(a.args[0], -1)) | Zero
	case expr.OpErf, expr.OpAsin, expr.OpAtan:
		return sc.Signs(a.args[0])
	case expr.OpPow:
		signs := sc.Signs(a.args[0])
		if a.name != root && (signs&Negative == 0 || sc.IsInteger(a.args[1].Scale(half))) {
			return signs&Zero | Positive
		} else if a.name != root {
			return signs | Nonzero
		}
		return signs.pow(half)
	case expr.OpGamma:
		if sc.Has(a.args[0], Positive) {
			return Positive
		}
		return Nonzero
	case expr.OpPolygamma:
		if order := a.args[0].Coef; !isEven(order) {
			return Positive
		} else if order.Sign() > 0 && sc.Has(a.args[1], Positive) {
			return Negative
		}
	case expr.OpBinomial:
		if sc.IsInteger(a.args[0]) && sc.IsInteger(a.args[1]) && sc.Has(a.args[0], Nonnegative) {
			return Nonnegative
		}
	case expr.OpFloor:
		if sc.Has(a.args[0], Nonnegative) {
			return Nonnegative
		}
	case expr.OpSin, expr.OpCos:
		// sin x has the sign of (−1)ⁿ between nπ and (n+1)π, and cos x = sin(x + π/2).
		x := a.args[0]
		if a.op == expr.OpCos {
			x = sc.Add(x, sc.pi().Scale(half))
		}
		for n := 3; n >= -2; n-- {
			if past := sc.Sub(x, sc.pi().Scale(number(n))); sc.Has(past, Nonnegative) {
				if ends := sc.Signs(past) | sc.Signs(sc.Sub(sc.pi(), past)); ends.within(Nonnegative) {
					return ends&Zero | Negative.pow(number(n))
				}
				break
			}
		}
	case expr.OpSum, expr.OpProd, expr.OpIntegral, expr.OpSimplex, expr.OpCounts:
		return sc.binderSigns(a.term)
	case expr.OpExpect:
		if signs := sc.Signs(a.args[0]); signs.side() != 0 {
			return signs
		}
	}
	return sc.closedSigns(poly.Of(v))
}

// binderSigns are the signs of a sum, a product or an integral whose body keeps to one sign.
func (sc *Scope) binderSigns(t *expr.Term) Signs {
	// A hypothesis about the binder is still in scope in its body, and would ask for its sign again without end.
	if slices.ContainsFunc(sc.signing, t.Equal) {
		return AnySign
	}
	sc.signing = append(sc.signing, t)
	defer func() { sc.signing = sc.signing[:len(sc.signing)-1] }()
	body := AnySign
	sc.peek(t, func(inner *Scope, f Frac) { body = inner.Signs(f) })
	switch {
	case t.Op() == expr.OpProd && t.Uses(expr.OpInf):
		return AnySign
	case t.Op() == expr.OpProd && body&Negative != 0:
		return body | Positive
	case t.Op() == expr.OpProd:
		return body&Zero | Positive
	case body.side() == 0:
		return AnySign
	case sc.isInhabited(t):
		return body
	case t.Op() == expr.OpIntegral && !sc.knows(expr.Le(t.Arg(1), t.Arg(2))):
		return AnySign
	}
	return body | Zero
}

// intrinsicBounds are the bounds that an atom's function puts on it.
func (sc *Scope) intrinsicBounds(v poly.Var) []bound {
	bounds, known := sc.natural[v]
	if !known {
		cuts := sc.cuts
		if bounds = sc.findIntrinsicBounds(v); sc.cuts == cuts || sc.atoms[v].op.IsBinder() {
			if sc.natural == nil {
				sc.natural = map[poly.Var][]bound{}
			}
			sc.natural[v] = bounds
		}
	}
	return bounds
}

func (sc *Scope) findIntrinsicBounds(v poly.Var) []bound {
	between := func(low, high Frac, strict bool) []bound { return []bound{{low, 1, strict}, {high, -1, strict}} }
	a := sc.atoms[v]
	var bounds []bound
	switch a.op {
	case expr.OpPi:
		return between(poly.Const(poly.Ratio(333, 106)), poly.Const(poly.Ratio(355, 113)), true)
	case expr.OpCos:
		return between(constant(-1), poly.One, sc.Has(poly.Of(sc.variable(expr.OpSin, "", a.args...)), Nonzero))
	case expr.OpSin, expr.OpErf:
		return between(constant(-1), poly.One, a.op == expr.OpErf)
	case expr.OpAsin, expr.OpAtan:
		return between(sc.pi().Scale(half.Neg()), sc.pi().Scale(half), a.op == expr.OpAtan)
	case expr.OpDelta:
		return between(Frac{}, poly.One, false)
	case expr.OpFloor:
		return []bound{{sc.plus(a.args[0], -1), 1, true}, {a.args[0], -1, false}}
	case expr.OpAbs:
		bounds = []bound{{a.args[0], 1, false}, {a.args[0].Neg(), 1, false}}
	case expr.OpLog:
		return between(sc.Sub(poly.One, sc.Quo(poly.One, a.args[0])), sc.plus(a.args[0], -1), false)
	case expr.OpExp:
		bounds = []bound{{sc.plus(a.args[0], 1), 1, false}}
		if signs := sc.Signs(a.args[0]); signs.side() != 0 {
			bounds = append(bounds, bound{poly.One, signs.side(), signs.strict()})
		}
	case expr.OpPow:
		if a.name == parity {
			return between(constant(-1), poly.One, false)
		}
	case expr.OpSum:
		bounds = sc.sumBounds(a.term)
	case expr.OpSym, expr.OpIndex, expr.OpApply, expr.OpBlank:
		return nil
	}
	if signs := sc.intrinsicSigns(v); signs.side() != 0 {
		bounds = append(bounds, bound{Frac{}, signs.side(), signs.strict()})
	}
	return bounds
}

// sumBounds bounds a finite sum of one atom by the number of its terms times a bound on each.
func (sc *Scope) sumBounds(t *expr.Term) (bounds []bound) {
	if t.Uses(expr.OpInf) || t.Body().Op() != expr.OpIndex {
		return nil
	}
	sc.peek(t, func(inner *Scope, body Frac) {
		v, ok := body.Var()
		if !ok {
			return
		}
		count := sc.plus(sc.Difference(t.Arg(2), t.Arg(1)), 1)
		for _, b := range inner.boundsOf(v) {
			if !sc.Mentions(b.value, sc.Apart(t).Name()) && isTotal(b.value) && sc.Has(count, Nonnegative) {
				bounds = append(bounds, bound{sc.Mul(count, b.value), b.side, b.strict && sc.isInhabited(t)})
			}
		}
	})
	return bounds
}

// closedSigns finds the sign of a constant such as log 2 − ½ by ball arithmetic, whose error bounds are rigorous.
func (sc *Scope) closedSigns(f Frac) Signs {
	for _, v := range f.Vars() {
		t := sc.termOf(v)
		if t.Uses(expr.OpSym, expr.OpIndex, expr.OpApply, expr.OpBlank, expr.OpOpaque) || t.Uses(binders...) {
			return AnySign
		}
	}
	sc.Spend(200)
	if value, err := refute.Eval(sc.Term(f), refute.Point{}, 128); err == nil {
		if sign, known := value.Sign(); known {
			return signOf(number(sign))
		}
	}
	return AnySign
}
