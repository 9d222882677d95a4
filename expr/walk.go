package expr

import (
	"iter"
	"slices"
)

// All yields t and every term inside it, parents first.
func (t *Term) All() iter.Seq[*Term] {
	return func(yield func(*Term) bool) { t.walk(yield) }
}

// ContainsFunc reports whether t or a term inside it satisfies f.
func (t *Term) ContainsFunc(f func(*Term) bool) bool {
	return !t.walk(func(part *Term) bool { return !f(part) })
}

func (t *Term) walk(yield func(*Term) bool) bool {
	if !yield(t) {
		return false
	}
	for _, arg := range t.args {
		if !arg.walk(yield) {
			return false
		}
	}
	return true
}

// Map is t with change applied to each operand. It is t itself if none changes.
func (t *Term) Map(change func(*Term) *Term) *Term {
	var args []*Term
	for i, arg := range t.args {
		if changed := change(arg); changed != arg {
			if args == nil {
				args = slices.Clone(t.args)
			}
			args[i] = changed
		}
	}
	if args == nil {
		return t
	}
	return New(t.op, t.name, args...)
}

// Rewrite applies change to every part of t, innermost first. It pays no heed to binders.
func Rewrite(t *Term, change func(*Term) *Term) *Term {
	return change(t.Map(func(arg *Term) *Term { return Rewrite(arg, change) }))
}

// Replace puts with for every occurrence of old. It pays no heed to binders; [Subst] does.
func Replace(t, old, with *Term) *Term {
	if t.Equal(old) {
		return with
	}
	if t.size <= old.size || t.names&old.names != old.names {
		return t
	}
	return t.Map(func(arg *Term) *Term { return Replace(arg, old, with) })
}

// Has reports whether the symbol name is free in t.
func (t *Term) Has(name string) bool { return t.hasFree(name, nameBit(name), false) }

// HasFamily reports whether the family or the function name is free in t.
func (t *Term) HasFamily(name string) bool { return t.hasFree(name, nameBit(name), true) }

func (t *Term) hasFree(name string, bit uint64, family bool) bool {
	if t.names&bit == 0 {
		return false
	}
	args := t.args
	if t.name == name {
		switch {
		case t.op == OpSym:
			return !family
		case family && (t.op == OpIndex || t.op == OpApply):
			return true
		case t.op.IsBinder() && t.op.BindsFamily() == family:
			args = args[1:]
		}
	}
	for _, arg := range args {
		if arg.hasFree(name, bit, family) {
			return true
		}
	}
	return false
}

// FreeSymbols lists the free symbols of terms, in the order in which they first occur.
func FreeSymbols(terms ...*Term) []string { return freeNames(terms, OpSym) }

// FreeFamilies lists the free families of terms, in the order in which they first occur.
func FreeFamilies(terms ...*Term) []string { return freeNames(terms, OpIndex) }

func freeNames(terms []*Term, op Op) []string {
	var names []string
	for _, t := range terms {
		for part := range t.All() {
			if part.op == op && !slices.Contains(names, part.name) && t.hasFree(part.name, nameBit(part.name), op != OpSym) {
				names = append(names, part.name)
			}
		}
	}
	return names
}

// Fresh is name with as many primes as it takes to occur nowhere in terms.
func Fresh(name string, terms ...*Term) string {
	for slices.ContainsFunc(terms, func(t *Term) bool { return t.mentions(name, nameBit(name)) }) {
		name += "'"
	}
	return name
}

func (t *Term) mentions(name string, bit uint64) bool {
	return t.names&bit != 0 &&
		(t.name == name || slices.ContainsFunc(t.args, func(arg *Term) bool { return arg.mentions(name, bit) }))
}
