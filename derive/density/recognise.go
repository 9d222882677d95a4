package density

import (
	"slices"
	"sync"

	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
)

// members are the usual form of each density in the library whose support no parameter moves.
var members = sync.OnceValue(func() []*Density {
	var all []*Density
	for _, family := range library.Densities() {
		if d, err := FromLibrary(family, family.Forms[0]); err == nil && !d.Support.Discrete && !slices.ContainsFunc(d.Parameters, d.shapesSupport) {
			all = append(all, d)
		}
	}
	return all
})

// A match is a family of densities and values for its parameters.
type match struct {
	family *Density
	values expr.Bindings
}

func (m match) density() *Density { return m.family.substituted(m.values) }

// recognise proposes a member of own, or failing that of a family in the library,
// whose logarithm differs from the given one by a constant. own gives the variable and the support.
func recognise(in setting, logarithm *expr.Term, own *Density) (match, bool) {
	if own.Formula != nil {
		if m, ok := fit(in, logarithm, own); ok {
			return m, true
		}
	}
	for _, family := range members() {
		if family.Support.Lower.Equal(own.Support.Lower) && family.Support.Upper.Equal(own.Support.Upper) && (family.Length == nil) == (own.Length == nil) {
			names := map[string]string{family.Variable: own.Variable}
			for _, name := range family.Parameters {
				names[name] = expr.Fresh(name, logarithm)
			}
			if m, ok := fit(in, logarithm, family.renamed(names)); ok {
				return m, true
			}
		}
	}
	return match{}, false
}

// fit equates the coefficients of the statistics in the two logarithms, and solves for the family's parameters.
func fit(in setting, target *expr.Term, family *Density) (match, bool) {
	x := family.Variable
	own := newSetting(in.prover, slices.Concat(family.Ranges, family.inside())...)
	pattern := logarithm(own.scope, family.Formula)
	if family.IsFamily(x) {
		return fitShares(in, target, pattern, family)
	}
	inside := in.assume(family.inside()...)
	patterns := separate(own.scope, pattern, x, family.Parameters)
	varying := func(s summand) bool { return !s.statistic.IsInt(1) }

	// A parameter inside a statistic cannot be solved for, and keeps its value.
	unknown := expr.Bindings{}
	var names []string
	for _, name := range family.Parameters {
		if !family.shapesSupport(name) && !slices.ContainsFunc(patterns, func(s summand) bool { return s.statistic.Has(name) }) {
			names = append(names, name)
			unknown[name] = expr.Sym(expr.Fresh(name+"*", target))
		} else if !target.Has(name) {
			return match{}, false
		}
	}
	targets := separate(inside.scope, target, x, expr.FreeSymbols(target))
	var equations []*expr.Term
	for _, p := range patterns {
		difference := expr.Subst(p.coefficient, unknown)
		if i := slices.IndexFunc(targets, func(t summand) bool { return inside.scope.Equal(t.statistic, p.statistic) }); i >= 0 {
			difference = expr.Sub(difference, targets[i].coefficient)
			targets = slices.Delete(targets, i, i+1)
		}
		if varying(p) {
			equations = append(equations, difference)
		}
	}
	if slices.ContainsFunc(targets, varying) {
		return match{}, false
	}
	solving := in.assume(substAll(slices.DeleteFunc(slices.Clone(family.Ranges), func(r *expr.Term) bool { return !mentionsAny(r, names) }), unknown)...)
	solved, ok := solveAll(solving, equations, mapped(names, func(name string) string { return unknown[name].Name() }))
	m := match{family, expr.Bindings{}}
	for _, name := range names {
		m.values[name] = solved[unknown[name].Name()]
	}
	return m, ok
}

// solveAll solves equations, each a term that must vanish, by always taking one with a single unknown left.
func solveAll(in setting, equations []*expr.Term, unknowns []string) (expr.Bindings, bool) {
	solved := expr.Bindings{}
	for progress := true; progress; {
		progress = false
		for _, equation := range substAll(equations, solved) {
			left := slices.DeleteFunc(slices.Clone(unknowns), func(name string) bool { return !equation.Has(name) })
			if len(left) != 1 || solved[left[0]] != nil {
				continue
			}
			if value := solve(in.scope, equation, left[0]); value != nil {
				solved[left[0]], progress = tidy(in.scope, value), true
			}
		}
	}
	return solved, len(solved) == len(unknowns) &&
		!slices.ContainsFunc(substAll(equations, solved), func(t *expr.Term) bool { return !in.scope.Equal(t, expr.Zero) })
}

// fitShares fits a family on the simplex whose one parameter is a vector.
func fitShares(in setting, target, pattern *expr.Term, family *Density) (match, bool) {
	want, _, ok := family.logWeights(target, family.Variable)
	have, _, alike := family.logWeights(pattern, family.Variable)
	if !ok || !alike || len(family.Parameters) != 1 {
		return match{}, false
	}
	name, unknown := family.Parameters[0], expr.Fresh("u", target, pattern)
	value := solve(in.scope, expr.Sub(expr.Replace(have.weight, expr.Index(name, have.k), expr.Sym(unknown)), want.weight), unknown)
	if value == nil {
		return match{}, false
	}
	return match{family, expr.Bindings{name: expr.Lambda(have.k.Name(), value)}}, true
}
