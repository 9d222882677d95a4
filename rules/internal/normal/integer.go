package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// IsInteger reports whether f is known to be a whole number.
func (sc *Scope) IsInteger(f Frac) bool {
	if f.IsConst() {
		return f.Coef.IsInt()
	}
	return sc.isWholePolynomial(f) || slices.ContainsFunc(sc.integers, func(known Frac) bool {
		_, isVar := known.Var()
		return !isVar && (sc.isWholePolynomial(sc.Sub(f, known)) || sc.isWholePolynomial(sc.Add(f, known)))
	})
}

// isFractional reports whether f is a whole number plus a fraction.
func (sc *Scope) isFractional(f Frac) bool {
	if len(sc.integers) == 0 || f.Coef.IsInt() && isPolynomial(f) && sc.isWholePolynomial(f) {
		return false
	}
	offset := sc.offset(f)
	return !offset.IsInt() && sc.IsInteger(sc.Sub(f, poly.Const(offset)))
}

func (sc *Scope) isWholePolynomial(f Frac) bool {
	// The coefficients of its factors are whole already.
	return f.Coef.IsInt() && isTotal(f) && !slices.ContainsFunc(f.Vars(), func(v poly.Var) bool { return !sc.isWholeAtom(v) })
}

func (sc *Scope) isWholeAtom(v poly.Var) (whole bool) {
	sc.instantiate(v)
	if slices.ContainsFunc(sc.integers, func(known Frac) bool { return poly.Same(known, poly.Of(v)) }) {
		return true
	}
	switch a := sc.atoms[v]; a.op {
	case expr.OpFloor, expr.OpDelta, expr.OpDoubleFactorial:
		return true
	case expr.OpGamma, expr.OpBinomial, expr.OpAbs:
		return !slices.ContainsFunc(a.args, func(arg Frac) bool { return !sc.IsInteger(arg) })
	case expr.OpExp, expr.OpPow:
		base, exponent := sc.asPower(v)
		return a.name == parity || !poly.Same(base, poly.Of(v)) && sc.IsInteger(base) && sc.IsInteger(exponent) && sc.Has(exponent, Nonnegative)
	case expr.OpSum, expr.OpProd:
		sc.peek(a.term, func(inner *Scope, body Frac) { whole = !a.term.Uses(expr.OpInf) && inner.IsInteger(body) })
	}
	return whole
}

func (sc *Scope) requireInteger(f Frac) {
	switch {
	case sc.IsInteger(f):
	case f.IsConst():
		Fail("%v is not a whole number", f.Coef)
	default:
		sc.need(expr.Integer(sc.Term(sc.Sub(f, poly.Const(sc.offset(f).Floor())))))
	}
}
