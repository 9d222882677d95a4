package normal

import (
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// delta is 1 where d is 0, and 0 elsewhere.
func (sc *Scope) delta(d Frac) Frac {
	switch {
	case d.IsZero():
		return poly.One
	case sc.Has(d, Nonzero):
		return Frac{}
	}
	d.Coef = poly.Int(1)
	sc.wish(d)
	return sc.atom(expr.OpDelta, "", d)
}

func (sc *Scope) floor(x Frac) Frac {
	var whole, rest []Frac
	for _, summand := range sc.Summands(x) {
		if summand.IsConst() {
			floor := poly.Const(summand.Coef.Floor())
			whole, rest = append(whole, floor), append(rest, sc.Sub(summand, floor))
		} else if sc.IsInteger(summand) {
			whole = append(whole, summand)
		} else {
			rest = append(rest, summand)
		}
	}
	fraction := sc.Add(rest...)
	if sc.IsInteger(fraction) {
		return x
	}
	if !sc.Has(fraction, Nonnegative) || !sc.Has(sc.plus(fraction, -1), Negative) {
		whole = append(whole, sc.atom(expr.OpFloor, "", fraction))
	}
	return sc.Add(whole...)
}

// cases picks the branch whose condition holds. If that is not known, each branch must be defined where it applies.
func (sc *Scope) cases(t *expr.Term) Frac {
	args := t.Args()
	if len(args) < 2 {
		Fail("no case applies")
	}
	value, condition, others := args[0], args[1], expr.Call(expr.OpCases, args[2:]...)
	opposite := expr.Not(condition)
	switch {
	case sc.Holds(condition):
		sc.law("choose-case")
		return sc.Normal(value)
	case opposite == nil:
		Fail("the condition of a case cannot be decided")
	case sc.Holds(opposite):
		return sc.Normal(others)
	}
	for comparison := range condition.All() {
		if op := comparison.Op(); op == expr.OpLt || op == expr.OpLe || op == expr.OpEq || op == expr.OpNe {
			sc.wish(sc.Difference(comparison.Arg(1), comparison.Arg(0)))
		}
	}
	sc.Assume(condition).Normal(value)
	if len(args) == 2 {
		sc.need(condition)
	} else {
		sc.Assume(opposite).Normal(others)
	}
	return poly.Of(sc.verbatim(t))
}
