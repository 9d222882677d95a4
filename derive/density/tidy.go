package density

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// tidy proposes the shortest of a few ways to write t.
func tidy(scope *rules.Scope, t *expr.Term) *expr.Term {
	simple := scope.Simplify(t)
	if simple == nil {
		return t
	}
	candidates := []*expr.Term{polish(scope, simple)}
	if grouped := byLogarithms(scope, simple); grouped != nil {
		candidates = []*expr.Term{grouped}
	}
	return shortest(append(candidates, t)...)
}

func shortest(candidates ...*expr.Term) *expr.Term {
	return slices.MinFunc(candidates, func(a, b *expr.Term) int { return a.Size() - b.Size() })
}

// byLogarithms writes t as a sum of multiples of the logarithms and polygammas in it, as an entropy is written.
func byLogarithms(scope *rules.Scope, t *expr.Term) *expr.Term {
	if t.Uses(expr.OpSum, expr.OpProd) {
		return nil
	}
	for part := range t.All() {
		if part.Op() != expr.OpLog && part.Op() != expr.OpPolygamma {
			continue
		}
		if c, ok := scope.Coefficients(t, part); ok && len(c) == 2 {
			return positiveFirst(total(tidy(scope, c[0]), scaled(tidy(scope, c[1]), polish(scope, part))))
		}
	}
	return nil
}

// polish improves the look of a normal form.
func polish(scope *rules.Scope, t *expr.Term) *expr.Term {
	return expr.Rewrite(t, positiveFirst)
}

// positiveFirst writes 1 − x for −x + 1.
func positiveFirst(t *expr.Term) *expr.Term {
	if t.Op() != expr.OpAdd {
		return t
	}
	i := slices.IndexFunc(t.Args(), func(term *expr.Term) bool { _, negative := unsigned(term); return !negative })
	if i <= 0 {
		return t
	}
	return expr.Add(slices.Concat(t.Args()[i:i+1], t.Args()[:i], t.Args()[i+1:])...)
}

// collected writes a polynomial in x, or in one function of it, with each power once.
func collected(scope *rules.Scope, t *expr.Term, x string) *expr.Term {
	p, ok := asPolynomial(scope, t, x)
	if !ok {
		return tidy(scope, t)
	}
	sum := expr.Zero
	for i, coefficient := range p.coefficients {
		sum = total(sum, times(tidy(scope, coefficient), power(p.base, expr.Int(int64(i)))))
	}
	return positiveFirst(sum)
}

// tidyArguments simplifies the sums inside t and leaves its shape alone: Γ(a + 1 − 1) becomes Γ(a).
func tidyArguments(scope *rules.Scope, t *expr.Term) *expr.Term {
	return expr.Rewrite(t, func(part *expr.Term) *expr.Term {
		switch part.Op() {
		case expr.OpAdd:
			return shortest(part, polish(scope, simplified(scope, part)))
		case expr.OpMul:
			return times(part.Args()...)
		case expr.OpDiv:
			return quotient(part.Arg(0), part.Arg(1))
		case expr.OpPow:
			return power(part.Arg(0), part.Arg(1))
		}
		return part
	})
}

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
