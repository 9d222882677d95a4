package density

import (
	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// ClosedForm proves that t has a value, which is t as written unless it has an
// integral, an infinite sum, a limit or a derivative to work out.
func ClosedForm(prover derive.Prover, t *expr.Term, given ...*expr.Term) (Case, error) {
	in := newSetting(prover, given...)
	if !computable(t) {
		value, result := prover.Evaluate(t, given...)
		if !result.Verdict.Holds() || !computable(value) {
			return Case{}, noClosedForm(t)
		}
		c := &Chain{Start: t, Given: in.restate(result.Conditions)}
		c.link(value, "", result.Theorem)
		in.finish(c)
		return Case{c.Given, c.End(), theoremsOf([]*Chain{c})}, nil
	}
	result := prover.Prove(expr.Defined(t), given...)
	if !result.Verdict.Holds() {
		return Case{}, unproved(expr.Defined(t))
	}
	return Case{in.restate(result.Conditions), t, []*rules.Theorem{result.Theorem}}, nil
}

// computable reports whether t takes finitely many operations on numbers.
func computable(t *expr.Term) bool {
	return t != nil && !t.Uses(expr.OpIntegral, expr.OpSimplex, expr.OpCounts, expr.OpLimit, expr.OpDeriv, expr.OpAt,
		expr.OpInf, expr.OpExpect, expr.OpApply, expr.OpOpaque, expr.OpBlank)
}

// restate tidies conditions, if the tidy ones are proved to imply them.
func (s setting) restate(conditions []*expr.Term) []*expr.Term {
	if len(conditions) == 0 {
		return nil
	}
	if neat := tidyConditions(s, conditions); s.assume(neat...).prove(expr.And(conditions...)) != nil {
		return neat
	}
	return conditions
}
