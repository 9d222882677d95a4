package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// instantiate learns the hypotheses about every index at the subscripts and arguments that occur in an atom.
func (sc *Scope) instantiate(v poly.Var) {
	if len(sc.universal) == 0 || sc.nesting > 1 || slices.Contains(sc.seen, v) {
		return
	}
	sc.seen = append(sc.seen, v)
	t := sc.termOf(v)
	if !t.Uses(expr.OpIndex, expr.OpApply) {
		return
	}
	sc.nesting++
	defer func() { sc.nesting-- }()
	var instances []*expr.Term
	for _, prop := range sc.universal {
		for site := range t.All() {
			// Inside a function of x_n there is nothing that x_n itself did not bring up.
			if site != t && !t.Op().IsBinder() && t.Op() != expr.OpExpect {
				break
			}
			if instance := instanceAt(prop, site, t); instance != nil && !slices.ContainsFunc(instances, instance.Equal) {
				instances = append(instances, instance)
			}
		}
	}
	sc.learnAll(instances)
}

// instanceAt matches a family or a function in a quantified proposition against site, which is part of atom.
func instanceAt(prop, site, atom *expr.Term) *expr.Term {
	if site.Op() != expr.OpIndex && site.Op() != expr.OpApply {
		return nil
	}
	var names []string
	for ; prop.Op() == expr.OpForAll; prop = prop.Body() {
		names = append(names, prop.Name())
	}
	for pattern := range prop.All() {
		if pattern.Op() != site.Op() || pattern.Name() != site.Name() {
			continue
		}
		// A hypothesis about Σ_k r_nk is for that sum, and one about r_nk is for r_nk.
		if slices.ContainsFunc(expr.FreeSymbols(pattern), func(name string) bool { return !prop.Has(name) }) != atom.Op().IsBinder() {
			continue
		}
		with := expr.Bindings{}
		bindArguments(pattern, site, func(name string, value *expr.Term) {
			isBound := func(symbol string) bool { return !atom.Has(symbol) }
			if slices.Contains(names, name) && !slices.ContainsFunc(expr.FreeSymbols(value), isBound) {
				with[name] = value
			}
		})
		if len(with) == len(names) {
			return expr.Subst(prop, with)
		}
	}
	return nil
}

func bindArguments(pattern, site *expr.Term, bind func(name string, value *expr.Term)) {
	if pattern.Op() == expr.OpSym {
		bind(pattern.Name(), site)
	} else if pattern.Op() == site.Op() && len(pattern.Args()) == len(site.Args()) {
		for i, arg := range pattern.Args() {
			bindArguments(arg, site.Arg(i), bind)
		}
	}
}
