package model

import (
	"fmt"
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/density"
	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

// goalOf names the goal that a quantity such as E[x²] is, for the variable x. It is empty for any other quantity.
func goalOf(quantity *expr.Term, x string) string {
	isX := func(t *expr.Term) bool {
		return t.Name() == x && (t.Op() == expr.OpSym || t.Op() == expr.OpIndex && len(t.Args()) == 1 && t.Arg(0).Op() == expr.OpSym)
	}
	args := quantity.Args()
	switch {
	case quantity.Op() == expr.OpExpect && isX(args[0]):
		return "mean"
	case quantity.Op() == expr.OpExpect && args[0].Op() == expr.OpPow && isX(args[0].Arg(0)) && args[0].Arg(1).IsInt(2):
		return "second-moment"
	case quantity.Op() != expr.OpApply || slices.ContainsFunc(args, func(t *expr.Term) bool { return !isX(t) }):
		return ""
	case quantity.Name() == latex.Variance && len(args) == 1:
		return "variance"
	case quantity.Name() == latex.Covariance && len(args) == 2 && !args[0].Equal(args[1]):
		return "covariance"
	case library.Plain(quantity.Name()) == "mode" && len(args) == 1:
		return "mode"
	}
	return ""
}

// written gathers the last closed form that the document derives for each goal.
func (b builder) written(i int, d *density.Density) ([]Result, error) {
	var results []Result
	for _, found := range b.Results {
		goal := density.Goal{Name: goalOf(found.Quantity, d.Variable)}
		if found.Density != i || goal.Name == "" || found.Closed == nil {
			continue
		}
		found.Closed = density.Labelled(found.Closed)
		var subscripts []string
		for part := range found.Quantity.All() {
			if part.Op() == expr.OpIndex {
				subscripts = append(subscripts, part.Arg(0).Name())
			}
		}
		if !d.Closed(found.Closed) || !within(found.Closed, append(d.Names(), subscripts...)) || slices.Contains(expr.FreeSymbols(found.Closed), d.Variable) {
			continue
		}
		cases, err := b.support(found, goal, d, subscripts)
		if err != nil {
			return nil, &Error{b.Steps[found.Steps[len(found.Steps)-1]].Span, err}
		}
		result := Result{Name: methodName(goal), Title: goal.Title(), Indices: indices(d, subscripts), Cases: cases}
		results = append(slices.DeleteFunc(results, func(r Result) bool { return r.Name == result.Name }), result)
	}
	return results, nil
}

// support finds the cases in which a written result holds.
//
// A document's steps find a point where the slope vanishes, which need be no maximum, and
// may assume more than the ranges. So the goal is derived afresh where that can be done, and the
// document's formula takes the place of the general case once the two are proved equal.
func (b builder) support(found check.Result, goal density.Goal, d *density.Density, subscripts []string) ([]Case, error) {
	value := found.Closed
	answer := density.Derive(b.prover, d, goal)[0]
	if answer.Err != nil {
		if goal.Name == "mode" {
			return nil, fmt.Errorf("cannot prove that this is the mode: %w", answer.Err)
		}
		return b.stepByStep(found, value, d, subscripts)
	}
	toDerived, toWritten := expr.Bindings{}, expr.Bindings{}
	for k, index := range answer.Indices {
		toDerived[subscripts[k]], toWritten[index] = expr.Sym(index), expr.Sym(subscripts[k])
	}
	cases := casesOf(answer.Parts[0].Cases)
	general := &cases[0]
	same := b.prover.Prove(expr.Eq(expr.Subst(value, toDerived), general.Value), slices.Concat(d.Ranges, answer.Given, general.When)...)
	if same.Verdict != derive.Proved && goal.Name == "mode" {
		return nil, fmt.Errorf("cannot prove that this is the mode, which is %s", latex.Unicode(general.Value))
	}
	for i := range cases {
		cases[i].Value = expr.Subst(cases[i].Value, toWritten)
	}
	if same.Verdict != derive.Proved {
		narrower, err := b.stepByStep(found, value, d, subscripts)
		if err != nil {
			return cases, nil // it holds of some components only, such as those off the diagonal
		}
		return append(narrower, cases...), nil
	}
	general.Value, general.Theorems = value, append(general.Theorems, same.Theorem)
	return cases, nil
}

// stepByStep rests a result on the theorems of its steps alone, under all that they assume of the parameters.
func (b builder) stepByStep(found check.Result, value *expr.Term, d *density.Density, subscripts []string) ([]Case, error) {
	c, scope := Case{Value: value}, b.prover.Scope(d.Ranges...)
	for _, step := range b.withUses(found.Steps) {
		for _, theorem := range step.Theorems {
			c.Theorems = append(c.Theorems, theorem)
			for _, p := range hypotheses(theorem) {
				switch {
				case p.Op() == expr.OpRandom || scope.Holds(p) || slices.ContainsFunc(b.Densities[found.Density].Support, p.Equal):
				case within(p, d.Names()) && !p.Has(d.Variable) && !p.HasFamily(d.Variable):
					if !slices.ContainsFunc(c.When, p.Equal) {
						c.When = append(c.When, p)
					}
				case !b.prover.Scope(d.InRange(subscripts...)...).Holds(p):
					return nil, fmt.Errorf("this result assumes %s, which is no condition on the parameters", latex.Unicode(p))
				}
			}
		}
	}
	return []Case{c}, satisfiable(slices.Concat(d.Ranges, c.When))
}

func hypotheses(theorem *rules.Theorem) []*expr.Term {
	return expr.Conjuncts(density.Labelled(expr.And(slices.Concat(theorem.Given(), theorem.Conditions())...)))
}

// withUses lists steps and all that they use, in the document's order.
func (b builder) withUses(steps []int) (all []check.Step) {
	used := map[int]bool{}
	for queue := slices.Clone(steps); len(queue) > 0; queue = queue[1:] {
		if !used[queue[0]] {
			used[queue[0]], queue = true, append(queue, b.Steps[queue[0]].Uses...)
		}
	}
	for i, step := range b.Steps {
		if used[i] {
			all = append(all, step)
		}
	}
	return all
}
