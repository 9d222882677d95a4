package series

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// overCounts sums ∏ w_k(m_k) over the counts m with a given total, times at most two of the counts.
// In both kinds of weight that have a rule, x_kᵐ/m! and Γ(m + x_k)/m!, the parameter x_k is w_k(1)/w_k(0).
func overCounts(goal *rules.Goal) bool {
	t := goal.Term
	family, k := t.Name(), expr.Sym(expr.Fresh("k", t))
	_, factors, ok := goal.Scope.Inside(t).Factors(t.Body(), family)
	if !ok {
		return false
	}
	var weight, singled []term
	for _, f := range factors {
		if times, ok := f.Exponent.Int64(); ok && f.Base.Op() == expr.OpIndex && 0 < times && times <= 2 {
			singled = append(singled, slices.Repeat(f.Base.Args(), int(times))...)
			continue
		}
		weight = append(weight, expr.Rewrite(expr.Pow(f.Base, f.Exponent), func(u term) term {
			if (u.Op() == expr.OpSum || u.Op() == expr.OpProd) && u.HasFamily(family) {
				return u.Body().With(u.Name(), k)
			}
			return u
		}))
	}
	at := func(count term) term { return expr.Mul(weight...).With(family, expr.Lambda("k", count)) }
	x := goal.Scope.Inside(expr.Sum(k.Name(), expr.One, t.Arg(1), k)).Simplify(expr.Div(at(expr.One), at(expr.Zero)))
	if x == nil || len(singled) > 2 {
		return false
	}
	with := expr.Bindings{"K": t.Arg(1), "N": t.Arg(2), "x": expr.Lambda(k.Name(), x)}
	for n, index := range singled {
		with[[]string{"j", "i"}[n]] = index
	}
	return slices.ContainsFunc(countRules[len(singled)], func(rule string) bool { return goal.Try(rules.Step{Rule: rule, With: with}) })
}

// countRules are listed by the number of counts that multiply the weight.
var countRules = [3][]string{
	{"multinomial-theorem", "dirichlet-multinomial-sum"},
	{"multinomial-moment", "dirichlet-multinomial-moment"},
	{"multinomial-product-moment", "dirichlet-multinomial-product-moment"},
}
