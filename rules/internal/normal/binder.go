package normal

import (
	"slices"
	"strconv"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// knows is Holds without notes.
func (sc *Scope) knows(prop *expr.Term) (holds bool) {
	sc.Attempt(func() { holds = sc.Holds(prop) })
	return holds
}

// Range is what is known of a binder's variable in its body.
func (sc *Scope) Range(t *expr.Term) []*expr.Term {
	x := expr.Sym(t.Name())
	var props []*expr.Term
	switch t.Op() {
	case expr.OpSum, expr.OpProd:
		props = []*expr.Term{expr.Integer(x), expr.Le(t.Arg(1), x), expr.Le(x, t.Arg(2))}
	case expr.OpIntegral:
		if sc.knows(expr.Le(t.Arg(1), t.Arg(2))) {
			props = []*expr.Term{expr.Lt(t.Arg(1), x), expr.Lt(x, t.Arg(2))}
		} else if sc.knows(expr.Le(t.Arg(2), t.Arg(1))) {
			props = []*expr.Term{expr.Lt(t.Arg(2), x), expr.Lt(x, t.Arg(1))}
		}
	case expr.OpSimplex, expr.OpCounts:
		k := expr.Fresh("k", t)
		member := expr.Index(t.Name(), expr.Sym(k))
		total := expr.Sum(k, expr.One, t.Arg(1), member)
		if t.Op() == expr.OpSimplex {
			return []*expr.Term{expr.ForAll(k, expr.Gt(member, expr.Zero)), expr.Eq(total, expr.One)}
		}
		return []*expr.Term{expr.ForAll(k, expr.And(expr.Integer(member), expr.Ge(member, expr.Zero))), expr.Eq(total, t.Arg(2))}
	}
	return slices.DeleteFunc(props, func(prop *expr.Term) bool {
		return slices.ContainsFunc(prop.Args(), func(side *expr.Term) bool { return expr.Infinity(side) != 0 })
	})
}

// Inside is the scope of a binder's body. Hypotheses about an outer variable of the same name do not reach it.
// The binder's bounds must not mention that name.
func (sc *Scope) Inside(t *expr.Term) *Scope {
	return sc.without(func(prop *expr.Term) bool { return mentions(prop, t) }).Assume(sc.Range(t)...)
}

// Apart renames a binder's variable if its bounds or the hypotheses use the name.
func (sc *Scope) Apart(t *expr.Term) *expr.Term {
	outside := slices.Concat(sc.props, t.Args()[1:])
	if slices.ContainsFunc(outside, func(u *expr.Term) bool { return mentions(u, t) }) {
		return expr.Rename(t, expr.Fresh(t.Name(), append(outside, t)...))
	}
	return t
}

// within does work in the scope of a binder's body, with the variable renamed apart.
func (sc *Scope) within(t *expr.Term, work func(inner *Scope, t *expr.Term)) {
	t = sc.Apart(t)
	sc.Under(t, func(inner *Scope) { work(inner, t) })
}

// Under does work in the scope of a binder's body. What it needs of the variable, it needs of every value.
func (sc *Scope) Under(t *expr.Term, work func(inner *Scope)) {
	inner := sc.Inside(t)
	notes, err := sc.Attempt(func() { work(inner) })
	for _, note := range notes {
		switch {
		case note.Prop == nil || !mentions(note.Prop, t):
		case !t.Op().BindsFamily() && onlyAsArgument(note.Prop, t.Name()):
			note.Prop = expr.ForAll(t.Name(), note.Prop)
		case note.Kind == Wish:
			continue
		case t.Op().BindsFamily():
			Fail("a condition on the bound variables is not proved")
		default:
			note.Prop = expr.ForAll(t.Name(), expr.Implies(expr.And(sc.Range(t)...), note.Prop))
		}
		if prop := note.Prop; prop != nil && prop.Op() == expr.OpForAll && prop.Name()[0] == '#' { // a canonical name is not for readers
			note.Prop = expr.Rename(prop, expr.Fresh("k", prop))
		}
		sc.Keep(note)
	}
	if err != nil {
		panic(err)
	}
}

// onlyAsArgument reports whether name occurs only in subscripts and in the arguments of functions known by name.
func onlyAsArgument(t *expr.Term, name string) bool {
	if t.Op() == expr.OpIndex || t.Op() == expr.OpApply || !t.Has(name) {
		return true
	}
	return t.Op() != expr.OpSym && !slices.ContainsFunc(t.Args(), func(arg *expr.Term) bool { return !onlyAsArgument(arg, name) })
}

// peek looks at the normal form of a binder's body, if that needs nothing. It takes no notes.
func (sc *Scope) peek(t *expr.Term, look func(inner *Scope, body Frac)) {
	sc.Attempt(func() {
		t = sc.Apart(t)
		inner := sc.Inside(t)
		var body Frac
		if sc.provided(IsConvergence, func() { body = inner.Normal(t.Body()) }) {
			look(inner, body)
		}
	})
}

// IsConvergence reports whether a need is only that an integral, a series or an expectation converges.
func IsConvergence(need *expr.Term) bool {
	for need.Op() == expr.OpForAll {
		need = need.Body()
	}
	return need.Op() == expr.OpDefined && need.Arg(0).Op() != expr.OpGamma
}

// isInhabited reports whether a binder's range is known not to be empty.
func (sc *Scope) isInhabited(t *expr.Term) bool {
	switch t.Op() {
	case expr.OpSum, expr.OpProd:
		return sc.knows(expr.Le(t.Arg(1), t.Arg(2)))
	case expr.OpIntegral:
		return sc.knows(expr.Lt(t.Arg(1), t.Arg(2)))
	}
	return true
}

// Export brings a form that is free of a binder's variable out of its body. There it may have leant on the range not being empty.
func (sc *Scope) Export(f Frac, t *expr.Term) Frac {
	if f.IsConst() || !t.Op().BindsFamily() && sc.isInhabited(t) {
		return f
	}
	return sc.Normal(sc.Term(f))
}

func withBody(t, body *expr.Term) *expr.Term {
	return expr.New(t.Op(), t.Name(), slices.Concat([]*expr.Term{body}, t.Args()[1:])...)
}

func withRange(t, from, to *expr.Term) *expr.Term {
	return expr.New(t.Op(), t.Name(), t.Body(), from, to)
}

// linear takes the constant factor out of a sum or an integral. Then it asks for the value of the rest,
// or else splits that into summands. It gives finish a binder that it cannot split.
func (sc *Scope) linear(t *expr.Term, law string, early func(*expr.Term) (Frac, bool), finish func(*expr.Term) Frac) Frac {
	t = sc.Apart(t)
	var factor, rest Frac
	var scope *Scope
	sc.Under(t, func(inner *Scope) {
		factor, rest = inner.Normal(t.Body()).Split(sc.Mentioning(t))
		if coef, _ := inner.Powers(rest); coef.Sign() < 0 {
			factor, rest = factor.Neg(), rest.Neg()
		}
		scope, t = inner, withBody(t, inner.Term(rest))
	})
	if factor.IsZero() {
		return factor
	}
	if !factor.Is(1) {
		sc.law("constant-out-of-" + law)
	}
	factor = sc.Export(factor, t)
	if value, ok := early(t); ok {
		return sc.Mul(factor, value)
	}
	if sc.Evaluate != nil {
		if value, ok := sc.Evaluate(sc, t); ok {
			return sc.Mul(factor, value.finite())
		}
	}
	groups := scope.group(rest, sc.Mentioning(t))
	if len(groups) == 1 && poly.Same(groups[0].varying, rest.Scale(rest.Coef)) {
		return sc.Mul(factor, finish(t))
	}
	sc.law("split-" + law)
	var values []Frac
	for _, g := range groups {
		values = append(values, sc.Mul(sc.Export(g.constant, t), sc.Normal(withBody(t, scope.Term(g.varying)))))
	}
	return sc.Mul(factor, sc.Add(values...))
}

type group struct{ constant, varying Frac }

// group multiplies out f, and collects the summands with the same varying part.
func (sc *Scope) group(f Frac, varies func(poly.Var) bool) []group {
	var groups []group
	for _, summand := range sc.Summands(f) {
		c, m := sc.idempotent(summand).Split(varies)
		sc.Spend(len(groups) / 4)
		if i := slices.IndexFunc(groups, func(g group) bool { return poly.Same(g.varying, m) }); i >= 0 {
			groups[i].constant = sc.Add(groups[i].constant, c)
		} else {
			groups = append(groups, group{c, m})
		}
	}
	return groups
}

// idempotent uses x² = x for the members of a monomial that are 0 or 1.
func (sc *Scope) idempotent(f Frac) Frac {
	for _, power := range f.Mono {
		x := poly.Of(power.Var)
		if power.Exp.Cmp(number(1)) > 0 && sc.IsInteger(x) && sc.Has(x, Nonnegative) && sc.Has(sc.plus(x, -1), Nonpositive) {
			f = sc.Mul(f, sc.VarPow(power.Var, number(1).Sub(power.Exp)))
		}
	}
	return f
}

// binderAtom makes a binder an atom, which does not depend on the name of its variable.
func (sc *Scope) binderAtom(t *expr.Term) poly.Var {
	canonical := t
	for i := 0; ; i++ {
		if name := "#" + strconv.Itoa(i); !t.Has(name) && !t.HasFamily(name) {
			canonical = expr.Rename(t, name)
			break
		}
	}
	var args []Frac
	for _, limit := range t.Args()[1:] {
		args = append(args, sc.argument(expr.Rewrite(limit, func(u *expr.Term) *expr.Term {
			if expr.Infinity(u) < 0 {
				return expr.New(expr.OpOpaque, "-inf")
			}
			return u
		})))
	}
	sc.Under(canonical, func(inner *Scope) { args = append(args, inner.Normal(canonical.Body())) })
	v := sc.variable(t.Op(), canonical.Name(), args...)
	if a := sc.atoms[v]; a.term == nil {
		if a.term = t; t.Name()[0] == '#' {
			a.term = expr.Rename(t, expr.Fresh("k", t))
		}
	}
	return v
}

// gather writes f as one sum or integral, made of its atoms with one range, and the rest.
func (sc *Scope) gather(f Frac) (binder *expr.Term, rest Frac, ok bool) {
	var first *expr.Term
	var members []poly.Var
	for _, v := range f.Vars() {
		if a := sc.atoms[v]; a.op == expr.OpSum || a.op == expr.OpIntegral {
			if first == nil {
				first = a.term
			}
			if withBody(expr.Rename(a.term, "#"), expr.One).Equal(withBody(expr.Rename(first, "#"), expr.One)) {
				members = append(members, v)
			}
		}
	}
	if len(members) < 2 {
		return nil, f, false
	}
	name := expr.Fresh(first.Name(), append(slices.Clone(sc.props), sc.Term(f))...)
	var bodies []*expr.Term
	var others []Frac
	for _, g := range sc.group(f, func(v poly.Var) bool { return slices.Contains(members, v) }) {
		if v, ok := g.varying.Var(); ok {
			bodies = append(bodies, expr.Mul(sc.Term(g.constant), expr.Rename(sc.termOf(v), name).Body()))
		} else {
			others = append(others, sc.Mul(g.constant, g.varying))
		}
	}
	return withBody(expr.Rename(first, name), expr.Add(bodies...)), sc.Add(others...), len(bodies) > 1
}

// bounded returns a binder with its bounds in normal form.
func (sc *Scope) bounded(t *expr.Term) (_ *expr.Term, from, to Extended) {
	from, to = sc.Extended(t.Arg(1)), sc.Extended(t.Arg(2))
	return withRange(t, sc.TermOf(from), sc.TermOf(to)), from, to
}
