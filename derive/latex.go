package derive

import (
	"errors"
	"fmt"
	"maps"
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

// Read reads a claim and its assumptions. What is assumed of x_n is assumed for every index, unless n is given a value
// or is the length of a sum.
// A name such as μ₀ is a symbol of its own, unless an index of μ is bound from 0 or below or shifted down.
func Read(claim string, assume ...string) (goal *expr.Term, given []*expr.Term, err error) {
	env := latex.EnvOf(assume...)
	if given, err = env.Assumptions(assume...); err != nil {
		return nil, nil, fmt.Errorf("in an assumption: %w", err)
	}
	if goal, err = env.Parse(claim); err != nil {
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
	given = slices.Clone(all.Arg(0).Args())
	for i, prop := range given {
		fixes := func(other *expr.Term) bool {
			return other.Op() == expr.OpEq && other.Arg(0).Equal(expr.Sym(prop.Name()))
		}
		if prop.Op() == expr.OpForAll && expr.ForEveryIndex(prop.Body()).Equal(prop) && (slices.ContainsFunc(given, fixes) || isLength(all, prop.Name())) {
			given[i] = prop.Body()
		}
	}
	return underBinders(all.Arg(1), given), append(given, randomVariables(all)...), nil
}

// isLength reports whether a name is the upper bound of a sum or a product in t, and the index of none.
func isLength(t *expr.Term, name string) (found bool) {
	for u := range t.All() {
		if u.Op() == expr.OpSum || u.Op() == expr.OpProd {
			if u.Name() == name {
				return false
			}
			found = found || u.Arg(2).Has(name)
		}
	}
	return found
}

// underBinders writes out a defined name wherever a variable of its definition is bound: given y = x², ∫ y dx is ∫ x² dx.
func underBinders(claim *expr.Term, given []*expr.Term) *expr.Term {
	definitions := expr.Bindings{}
	for _, prop := range given {
		if prop.Op() != expr.OpEq || prop.Arg(0).Op() != expr.OpSym {
			continue
		}
		name, value := prop.Arg(0).Name(), expr.Unfold(prop.Arg(1), definitions)
		if definitions[name] == nil && !value.Has(name) {
			for other, earlier := range definitions {
				definitions[other] = expr.Unfold(earlier, expr.Bindings{name: value})
			}
			definitions[name] = value
		}
	}
	return expr.Rewrite(claim, func(t *expr.Term) *expr.Term {
		if !t.Op().IsBinder() {
			return t
		}
		bound := maps.Clone(definitions)
		limits := expr.Add(t.Args()[1:]...) // a name in them is fixed before the variable runs
		maps.DeleteFunc(bound, func(name string, value *expr.Term) bool { return !value.Has(t.Name()) || limits.Has(name) })
		return expr.New(t.Op(), t.Name(), slices.Concat([]*expr.Term{expr.Unfold(t.Body(), bound)}, t.Args()[1:])...)
	})
}

// randomVariables declares random the names that occur only inside expectations, and the capital letters
// inside one. If that leaves an expectation with nothing to average over, all its names are random.
func randomVariables(t *expr.Term) (props []*expr.Term) {
	outside := expr.Rewrite(t, func(u *expr.Term) *expr.Term {
		if u.Op() == expr.OpExpect {
			return expr.Zero
		}
		return u
	})
	for mean := range t.All() {
		if mean.Op() != expr.OpExpect {
			continue
		}
		var all, likely []*expr.Term
		var visit func(u *expr.Term)
		visit = func(u *expr.Term) {
			switch name := u.Name(); {
			case u.Op() == expr.OpIndex && mean.HasFamily(name), u.Op() == expr.OpSym && mean.Has(name) && t.Has(name):
				prop := expr.ForEveryIndex(expr.Call(expr.OpRandom, u))
				if all = append(all, prop); 'A' <= name[0] && name[0] <= 'Z' || !outside.Has(name) && !outside.HasFamily(name) {
					likely = append(likely, prop)
				}
			case u.Op().IsBinder():
				visit(u.Body())
			default:
				for _, arg := range u.Args() {
					visit(arg)
				}
			}
		}
		if visit(mean); likely == nil {
			likely = all
		}
		for _, prop := range likely {
			if !slices.ContainsFunc(props, prop.Equal) {
				props = append(props, prop)
			}
		}
	}
	return props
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
