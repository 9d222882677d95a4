package expr

import (
	"maps"
	"slices"
)

// Bindings map names to the terms that replace them. A [Lambda] replaces the
// function or the family of that name, and any other term replaces the symbol.
type Bindings map[string]*Term

// Subst makes all the replacements at once. It renames a bound variable that
// would capture a free one, and a derivative keeps its meaning: putting 2 for x
// in df/dx gives the derivative at 2, and putting x for a in d(ax)/dx gives x.
func Subst(t *Term, with Bindings) *Term { return newSubstitution(with, false).apply(t) }

// With is t with value for name.
func (t *Term) With(name string, value *Term) *Term { return Subst(t, Bindings{name: value}) }

// Unfold is [Subst] for definitions, which a derivative sees through:
// where y is defined as x², dy/dx unfolds to d(x²)/dx.
func Unfold(t *Term, definitions Bindings) *Term { return newSubstitution(definitions, true).apply(t) }

// Rename gives a binder's variable another name, which must not be free in its body.
func Rename(binder *Term, name string) *Term {
	if name == binder.name {
		return binder
	}
	value := Sym(name)
	if binder.op.BindsFamily() {
		value = Lambda("k", Index(name, Sym("k")))
	}
	args := slices.Clone(binder.args)
	args[0] = args[0].With(binder.name, value)
	return New(binder.op, name, args...)
}

type substitution struct {
	with      Bindings
	names     uint64
	unfolding bool
}

func newSubstitution(with Bindings, unfolding bool) substitution {
	s := substitution{with: with, unfolding: unfolding}
	for name := range with {
		s.names |= nameBit(name)
	}
	return s
}

func (s substitution) apply(t *Term) *Term {
	if t.names&s.names == 0 {
		return t
	}
	value := s.with[t.name]
	switch {
	case t.op == OpSym && value != nil && value.op != OpLambda:
		return value
	case (t.op == OpIndex || t.op == OpApply) && value != nil && value.op == OpLambda:
		t = t.Map(s.apply)
		return call(value, t)
	case t.op.IsBinder():
		return s.underBinder(t)
	case t.op == OpDeriv && t.args[1].op == OpSym:
		return s.underDerivative(t)
	}
	return t.Map(s.apply)
}

// call applies a function to the arguments of site, or leaves site alone if their number is not the function's.
func call(function, site *Term) *Term {
	with := Bindings{}
	for _, arg := range site.args {
		if function.op != OpLambda {
			return site
		}
		with[function.name] = arg
		function = function.Body()
	}
	if function.op == OpLambda {
		return site
	}
	return Subst(function, with)
}

// inside is the part of s that changes body, in which name is bound, and the replacements that it brings in.
func (s substitution) inside(body *Term, name string, family bool) (substitution, []*Term) {
	with := maps.Clone(s.with)
	maps.DeleteFunc(with, func(key string, value *Term) bool {
		isFunction := value.op == OpLambda
		return key == name && isFunction == family || !body.hasFree(key, nameBit(key), isFunction)
	})
	return newSubstitution(with, s.unfolding), slices.Collect(maps.Values(with))
}

func (s substitution) underBinder(t *Term) *Term {
	family := t.op.BindsFamily()
	inner, values := s.inside(t.Body(), t.name, family)
	if slices.ContainsFunc(values, func(v *Term) bool { return v.hasFree(t.name, nameBit(t.name), family) }) {
		t = Rename(t, Fresh(t.name, append(values, t)...))
	}
	args := make([]*Term, len(t.args))
	args[0] = inner.apply(t.Body())
	for i, arg := range t.args[1:] {
		args[i+1] = s.apply(arg)
	}
	return New(t.op, t.name, args...)
}

// underDerivative treats the variable as bound in the body and then put back, so that it can take a value.
func (s substitution) underDerivative(t *Term) *Term {
	body, variable, order := t.args[0], t.args[1], s.apply(t.args[2])
	inner, values := s.inside(body, variable.name, false)
	name := variable.name
	if !s.unfolding && slices.ContainsFunc(values, func(v *Term) bool { return v.Has(name) }) {
		name = Fresh(name, append(values, t)...)
		body = body.With(variable.name, Sym(name))
	}
	body = inner.apply(body)
	point := s.apply(variable)
	if point.op == OpSym && (point.name == name || !body.Has(point.name)) {
		return Call(OpDeriv, body.With(name, point), point, order)
	}
	if order.Has(name) {
		fresh := Fresh(name, body, order)
		body, name = body.With(name, Sym(fresh)), fresh
	}
	return At(name, point, Call(OpDeriv, body, Sym(name), order))
}
