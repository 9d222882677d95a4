package lower

import (
	"slices"

	"github.com/ergo/ergo/derive/model"
)

// Declines reports whether a is sure to give NaN where the input v, or an entry of it, is infinite or NaN.
// The caller then need not test that it is finite.
func (a Attempt) Declines(v model.Variable) bool { return a.root.isNaNWith(v) }

func (e *Expr) isNaNWith(v model.Variable) bool {
	unbounded := func(arg *Expr) bool { return arg.isUnboundedWith(v) }
	if e.calls("LogOf", "LogGammaOf", "LogBetaOf", "SumOfLogGammas", "Sum", "Product") && slices.ContainsFunc(e.Args, unbounded) {
		return true
	}
	// AtLeast adds a term that is not positive, and so is −Inf or NaN here, to a number that sets its floor.
	if e.calls("AtLeast") && unbounded(e.Args[0]) && !e.Args[1].contains(func(e *Expr) bool { return e.is(v) }) {
		return true
	}
	passesNaN := e.isArithmetic() || e.calls("Add", "Sub", "Neg", "Mul", "Times", "TimesCount", "Split", "Fine",
		"Round", "RoundAbsolute", "RoundPlus", "RoundPlusProduct", "AtLeast")
	return passesNaN && slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.isNaNWith(v) })
}

// isUnboundedWith reports whether the float or slice e is not finite where the input v is not.
func (e *Expr) isUnboundedWith(v model.Variable) bool {
	switch {
	case e.Op == Input:
		return e.is(v)
	case e.Op == Div:
		return e.Args[0].isUnboundedWith(v)
	}
	return e.isArithmetic() && slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.isUnboundedWith(v) })
}

func (e *Expr) isArithmetic() bool { return e.Type == Float && e.Op >= Add && e.Op <= Neg }

func (e *Expr) is(v model.Variable) bool {
	return e.Op == Input && e.Name == v.Name && (e.Type == Slice) == (len(v.Shape) > 0)
}
