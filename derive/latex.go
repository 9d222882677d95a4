package derive

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// Prove decides a claim written in LaTeX, with the built-in rules. The assumptions are
// complete: a point within them where a side is undefined makes the claim wrong.
func Prove(claim string, assume ...string) (Result, error) {
	goal, given, err := Read(claim, assume...)
	if err != nil {
		return Result{}, err
	}
	return Prover{}.Decide(goal, given...), nil
}

// Read reads a claim and its assumptions. What is assumed of x_n is assumed for every index.
// A name such as μ₀ is a symbol of its own, unless an index of μ is bound from 0 or below or shifted down.
func Read(claim string, assume ...string) (goal *expr.Term, given []*expr.Term, err error) {
	if given, err = latex.Assumptions(assume...); err != nil {
		return nil, nil, fmt.Errorf("in an assumption: %w", err)
	}
	if goal, err = latex.Parse(claim); err != nil {
		return nil, nil, err
	}
	if !goal.Op().IsProposition() {
		return nil, nil, errors.New("a claim needs a relation sign, such as =")
	}
	all := expr.Implies(expr.Call(expr.OpAnd, given...), goal)
	all = expr.Rewrite(all, func(t *expr.Term) *expr.Term {
		if t.Op() == expr.OpIndex && len(t.Args()) == 1 && t.Arg(0).IsInt(0) && !reachesZero(all, t.Name()) {
			return expr.Sym(t.Name() + "_0")
		}
		return t
	})
	return all.Arg(1), slices.Clone(all.Arg(0).Args()), nil
}

// reachesZero reports whether a sum or a product in t may run over member 0 of a family.
func reachesZero(t *expr.Term, family string) bool {
	for binder := range t.All() {
		if binder.Op() != expr.OpSum && binder.Op() != expr.OpProd {
			continue
		}
		from, isNumber := binder.Arg(1).Int64()
		for member := range binder.Body().All() {
			if member.Op() == expr.OpIndex && member.Name() == family && member.Has(binder.Name()) &&
				(!isNumber || from <= 0 || member.Uses(expr.OpNeg)) {
				return true
			}
		}
	}
	return false
}
