package gen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
)

const runtimePath = "github.com/ergo/ergo/gen/rt"

func rtCall(name string, args ...jen.Code) *jen.Statement {
	return jen.Qual(runtimePath, name).Call(args...)
}

func mathCall(name string, args ...jen.Code) *jen.Statement {
	return jen.Qual("math", name).Call(args...)
}

func returnNaN() *jen.Statement { return jen.Return(mathCall("NaN")) }

// A refusal is the panic with which writing gives up on a formula. [refusalOf] makes it an error.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// A symbol is a name in a formula. A family x_k is apart from the number x.
type symbol struct {
	name   string
	family bool
}

func symbolOf(v model.Variable) symbol { return symbol{v.Name, len(v.Shape) > 0} }

// A place is where Go keeps an input: a variable, or a field of the receiver.
type place struct{ receiver, name string }

func (p place) code() *jen.Statement {
	if p.receiver == "" {
		return jen.Id(p.name)
	}
	return jen.Id(p.receiver).Dot(p.name)
}

// A frame says what the names in a formula stand for inside one Go function.
type frame struct {
	*scope
	source  *source
	owner   string           // the start of the names of the constants that it needs
	vars    []model.Variable // in the order in which they were bound
	places  map[symbol]place
	given   []*expr.Term      // the ranges of vars, which the function tests or its callers have
	indices map[string]string // Go ints, which count from 0 where the formula counts from 1
	scanned map[string]place  // the fields of the receiver that hold sums over its parameters
}

func (s *source) frame(owner string) *frame {
	return &frame{scope: s.names.inner(), source: s, owner: owner, places: map[symbol]place{}}
}

func (f *frame) bind(v model.Variable, at place) {
	f.vars = append(f.vars, v)
	f.places[symbolOf(v)] = at
}

// arguments binds vars to new parameters of the function, and declares them.
func (f *frame) arguments(vars ...model.Variable) []jen.Code {
	var list []jen.Code
	for i, v := range vars {
		f.bind(v, place{name: f.claim(argumentName(v, slices.Concat(f.vars, vars)))})
		declaration := f.input(v)
		if i+1 == len(vars) || len(vars[i+1].Shape) != len(v.Shape) {
			declaration.Add(typeOf(v))
		}
		list = append(list, declaration)
	}
	return list
}

// argumentName keeps primes and a capital only where they tell v apart from one of others.
func argumentName(v model.Variable, others []model.Variable) string {
	used := func(name string) bool {
		return slices.ContainsFunc(others, func(other model.Variable) bool { return other.Name == name })
	}
	if bare := strings.TrimRight(v.Name, "'"); !used(bare) {
		return identifier(bare)
	}
	if lower := strings.ToLower(v.Name); lower != v.Name && used(lower) {
		return exported(identifier(v.Name))
	}
	return identifier(v.Name)
}

func typeOf(v model.Variable) *jen.Statement {
	t := jen.Null()
	for range v.Shape {
		t.Index()
	}
	return t.Float64()
}

func (f *frame) place(s symbol) place {
	at, ok := f.places[s]
	if !ok {
		refuse("%s is not among the inputs", s.name)
	}
	return at
}

func (f *frame) input(v model.Variable) *jen.Statement { return f.place(symbolOf(v)).code() }

// nameOf is what the documentation and the errors call v.
func (f *frame) nameOf(v model.Variable) string { return f.place(symbolOf(v)).name }

func (f *frame) inputs(vars []model.Variable) []jen.Code {
	return mapped(vars, func(v model.Variable) jen.Code { return f.input(v) })
}

// withIndex is f inside a loop or a function in which the symbol name is an index.
func (f *frame) withIndex(name string) (*frame, string) {
	inner := *f
	inner.scope, inner.indices = f.inner(), map[string]string{}
	maps.Copy(inner.indices, f.indices)
	inner.indices[name] = inner.claim(identifier(name))
	return &inner, inner.indices[name]
}

// sizedBy finds the first of vars that has the symbol length in its shape, and at which depth.
func sizedBy(vars []model.Variable, length string) (v model.Variable, depth int, ok bool) {
	for _, v := range vars {
		if depth := slices.Index(v.Shape, length); depth >= 0 {
			return v, depth, true
		}
	}
	return v, 0, false
}

// length is the int that the symbol name stands for, or nil if it is no length.
func (f *frame) length(name string) *jen.Statement {
	v, depth, ok := sizedBy(f.vars, name)
	if !ok {
		return nil
	}
	slice := f.input(v)
	for range depth {
		slice.Index(jen.Lit(0))
	}
	return jen.Len(slice)
}

// indexRange is the length over which the variable of a ForAll runs.
func indexRange(forAll *expr.Term, vars []model.Variable) *expr.Term {
	for part := range forAll.Body().All() {
		for _, v := range vars {
			if part.Op() == expr.OpIndex && part.Name() == v.Name && len(part.Args()) == len(v.Shape) {
				if depth := slices.IndexFunc(part.Args(), expr.Sym(forAll.Name()).Equal); depth >= 0 {
					return expr.Sym(v.Shape[depth])
				}
			}
		}
	}
	refuse("the condition %s is about more than the entries of a vector, so code cannot test it", show(forAll))
	return nil
}

func mapped[From, To any](items []From, change func(From) To) []To {
	changed := make([]To, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

// partition splits items into those that pass the test and the others.
func partition[T any](items []T, test func(T) bool) (passed, others []T) {
	for _, item := range items {
		if test(item) {
			passed = append(passed, item)
		} else {
			others = append(others, item)
		}
	}
	return passed, others
}

// mentions reports whether v is free in t.
func mentions(t *expr.Term, v model.Variable) bool {
	if len(v.Shape) > 0 {
		return t.HasFamily(v.Name)
	}
	return t.Has(v.Name)
}
