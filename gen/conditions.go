package gen

import (
	"slices"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
)

// summed reads Σ_k x_k = total, on either side, as the family x and the total.
func summed(prop *expr.Term) (family string, total *expr.Term) {
	if prop.Op() == expr.OpEq {
		for side, sum := range prop.Args() {
			if sum.Op() == expr.OpSum && sum.Body().Equal(expr.Index(sum.Body().Name(), expr.Sym(sum.Name()))) {
				return sum.Body().Name(), prop.Arg(1 - side)
			}
		}
	}
	return "", nil
}

// onSimplex recognises Σ_k x_k = 1, which is tested with a tolerance.
func onSimplex(prop *expr.Term) (family string, ok bool) {
	family, total := summed(prop)
	return family, total != nil && total.IsInt(1)
}

// about is claim(v), or for a family the same of every entry.
func about(v model.Variable, claim func(*expr.Term) *expr.Term) *expr.Term {
	if len(v.Shape) == 0 {
		return claim(expr.Sym(v.Name))
	}
	names := []string{"n", "k"}[2-len(v.Shape):]
	prop := claim(expr.Index(v.Name, mapped(names, expr.Sym)...))
	for _, name := range slices.Backward(names) {
		prop = expr.ForAll(name, prop)
	}
	return prop
}

// flattened lists the conjuncts of props, with each ForAll spread over its own.
func flattened(props ...*expr.Term) []*expr.Term {
	var parts []*expr.Term
	for _, prop := range expr.Conjuncts(props...) {
		if prop.Op() != expr.OpForAll {
			parts = append(parts, prop)
			continue
		}
		for _, part := range flattened(prop.Body()) {
			if part.Has(prop.Name()) {
				part = expr.ForAll(prop.Name(), part)
			}
			parts = append(parts, part)
		}
	}
	return parts
}

// entails reports whether p gives q by its form alone: it is q, or has a greater number below the same term,
// or is a < b where q is a ≤ b or a ≠ b.
func entails(p, q *expr.Term) bool {
	switch {
	case p.Op() == expr.OpForAll && q.Op() == expr.OpForAll:
		return entails(p.Body().With(p.Name(), expr.Sym(q.Name())), q.Body())
	case isOrder(p) && isOrder(q) && p.Arg(1).Equal(q.Arg(1)) && p.Arg(0).Op() == expr.OpNum && q.Arg(0).Op() == expr.OpNum && !p.Arg(0).Equal(q.Arg(0)):
		return p.Arg(0).Rat().Cmp(q.Arg(0).Rat()) > 0
	case p.Op() == expr.OpLt:
		a, b := p.Arg(0), p.Arg(1)
		return slices.ContainsFunc([]*expr.Term{p, expr.Le(a, b), expr.Ne(a, b), expr.Ne(b, a)}, q.Equal)
	}
	return p.Equal(q)
}

func entailed(q *expr.Term, by []*expr.Term) bool {
	return slices.ContainsFunc(by, func(p *expr.Term) bool { return entails(p, q) })
}

// needed is the part of props that code must test, given what is known: no repeats,
// nothing weaker than another, and not that a length is a whole number.
func needed(props, known []*expr.Term, vars []model.Variable) []*expr.Term {
	known = flattened(known...)
	for _, v := range vars {
		for _, length := range v.Shape {
			known = append(known, expr.Integer(expr.Sym(length)), expr.Le(expr.Zero, expr.Sym(length)))
		}
	}
	var kept []*expr.Term
	for _, prop := range flattened(props...) {
		if !entailed(prop, known) && !entailed(prop, kept) {
			kept = append(slices.DeleteFunc(kept, func(q *expr.Term) bool { return entails(prop, q) }), prop)
		}
	}
	return kept
}

func isOrder(prop *expr.Term) bool { return prop.Op() == expr.OpLt || prop.Op() == expr.OpLe }

// boundsBelow reports whether prop says that t is above a number, and boundsAbove that it is below one.
func boundsBelow(prop, t *expr.Term) bool {
	return isOrder(prop) && prop.Arg(1).Equal(t) && isConstant(prop.Arg(0)) && !prop.Uses(expr.OpInf)
}
func boundsAbove(prop, t *expr.Term) bool {
	return isOrder(prop) && prop.Arg(0).Equal(t) && isConstant(prop.Arg(1))
}

// withFinite adds to props that each of vars is finite, unless testing them shows it.
func withFinite(props []*expr.Term, vars ...model.Variable) []*expr.Term {
	props = flattened(props...)
	for _, v := range vars {
		var above, below, finite bool
		for _, prop := range props {
			family, _ := summed(prop)
			finite = finite || len(v.Shape) > 0 && family == v.Name || entails(prop, about(v, expr.Integer))
			above, below = above || boundsAbove(prop, expr.Sym(v.Name)), below || boundsBelow(prop, expr.Sym(v.Name))
		}
		if !finite && (!above || !below || len(v.Shape) > 0) {
			props = append(props, about(v, expr.Defined))
		}
	}
	return props
}

// nonempty says that each length in the shapes of vars is at least 1.
func nonempty(vars []model.Variable) []*expr.Term {
	var props []*expr.Term
	for _, v := range vars {
		for _, length := range v.Shape {
			props = append(props, expr.Integer(expr.Sym(length)), expr.Le(expr.One, expr.Sym(length)))
		}
	}
	return props
}
