package density

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// tidyConditions proposes conditions to the same effect, less those that the others imply.
func tidyConditions(in setting, conditions []*expr.Term) []*expr.Term {
	var kept []*expr.Term
	for _, condition := range expr.Conjuncts(conditions...) {
		if !in.scope.Holds(condition) {
			kept = appendNew(kept, tidyCondition(in.scope, condition))
		}
	}
	for i := len(kept) - 1; i >= 0 && len(kept) > 1; i-- {
		if others := slices.Delete(slices.Clone(kept), i, i+1); in.scope.Assume(others...).Holds(kept[i]) {
			kept = others
		}
	}
	return kept
}

// tidyCondition clears a comparison of factors whose sign is known, and of minus signs: 0 < (a − 1)/b becomes 1 < a.
func tidyCondition(scope *rules.Scope, condition *expr.Term) *expr.Term {
	if !slices.Contains([]expr.Op{expr.OpLt, expr.OpLe, expr.OpEq, expr.OpNe}, condition.Op()) {
		return condition
	}
	gap := scope.Simplify(expr.Sub(condition.Arg(1), condition.Arg(0)))
	if gap == nil {
		return condition
	}
	var left, right []*expr.Term
	for _, term := range addends(withoutPositiveFactors(scope, gap)) {
		if magnitude, negative := unsigned(term); negative {
			left = append(left, magnitude)
		} else {
			right = append(right, magnitude)
		}
	}
	a, b := total(left...), total(right...)
	if (condition.Op() == expr.OpEq || condition.Op() == expr.OpNe) && a.Op() == expr.OpNum {
		a, b = b, a
	}
	return expr.Call(condition.Op(), a, b)
}

func withoutPositiveFactors(scope *rules.Scope, t *expr.Term) *expr.Term {
	if sign, known := scope.Sign(t); known {
		return expr.Int(int64(sign))
	}
	strip := func(t *expr.Term) *expr.Term { return withoutPositiveFactors(scope, t) }
	switch t.Op() {
	case expr.OpNeg:
		return negated(strip(t.Arg(0)))
	case expr.OpMul, expr.OpDiv:
		return times(mapped(t.Args(), strip)...)
	}
	return t
}

// addends are the terms of a sum, with a sign in front of it carried in.
func addends(t *expr.Term) []*expr.Term {
	if t.Op() == expr.OpNeg {
		return mapped(addends(t.Arg(0)), negated)
	}
	return expr.Operands(expr.OpAdd, t)
}
