package model

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/density"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

// function carries out "func Name" or "func Name gradient".
func (b builder) function(directive check.Directive) (*Func, error) {
	words := directive.Words
	switch {
	case len(words) == 0 || len(words) > 2 || len(words) == 2 && words[1] != "gradient":
		return nil, errors.New("write func Name, or func Name gradient")
	case !token.IsIdentifier(words[0]) && !token.IsKeyword(words[0]):
		return nil, fmt.Errorf("%q is no name in Go", words[0])
	case directive.Value == nil || directive.Value.Op().IsProposition():
		return nil, errors.New("func needs a formula after it that can be read")
	}
	all := density.Labelled(expr.Call(expr.OpList, directive.Value, expr.And(directive.Given...), cmp.Or(directive.Left, expr.Blank)))
	directive.Value = all.Arg(0)
	given := slices.DeleteFunc(expr.Conjuncts(all.Arg(1)), func(p *expr.Term) bool { return p.Op() == expr.OpRandom })
	value, err := density.ClosedForm(b.prover, directive.Value, given...)
	if err != nil {
		return nil, err
	}
	f := &Func{Name: words[0], Title: "the formula", Line: directive.Span.Line}
	if directive.Left != nil {
		f.Title = latex.Unicode(directive.Left)
	}
	if len(directive.Steps) > 0 {
		f.Line = b.Steps[directive.Steps[0]].Span.Line
	}
	for _, step := range b.withUses(directive.Steps) {
		value.When = append(value.When, expr.Conjuncts(density.Labelled(expr.And(step.Conditions...)))...)
		value.Theorems = append(value.Theorems, step.Theorems...)
	}
	conditions := slices.Concat(given, value.When)
	if err := f.readInputs(all.Arg(2), value.Value, conditions); err != nil {
		return nil, err
	}
	f.readConditions(conditions)
	// The steps must hold, and the formula have a value, under what the generated code can check.
	for _, theorem := range value.Theorems {
		if err := b.checkable(f, theorem); err != nil {
			return nil, err
		}
	}
	checked, err := density.ClosedForm(b.prover, value.Value, f.inRange(f.Indices...)...)
	if err != nil {
		return nil, err
	}
	f.Cases = []Case{{checked.When, value.Value, append(value.Theorems, checked.Theorems...)}}
	if len(words) == 2 {
		if err := b.differentiate(f); err != nil {
			return nil, err
		}
	}
	f.Axioms = axioms(append([]Result{f.Result}, f.Gradient...)...)
	return f, satisfiable(f.Conditions)
}

// readInputs takes the inputs in the order of the left side's arguments, and then in that of the formula.
// A subscript that is free makes the result a vector.
func (f *Func) readInputs(left, value *expr.Term, conditions []*expr.Term) error {
	var names []string
	if left.Op() == expr.OpApply {
		for _, name := range expr.FreeSymbols(left) {
			names = append(names, latex.Plain(name))
		}
		names = slices.DeleteFunc(names, func(name string) bool { return !value.Has(name) && !value.HasFamily(name) })
	}
	for part := range value.All() {
		if name := part.Name(); (part.Op() == expr.OpSym && value.Has(name) || part.Op() == expr.OpIndex) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	var implicit []string
	for _, name := range names {
		input := Variable{Name: name}
		if value.HasFamily(name) {
			if input.Shape = shapeOf(name, expr.And(append(slices.Clip(conditions), expr.Defined(value))...), nil); input.Shape == nil {
				return fmt.Errorf("no sum or product from 1 to a symbol shows the length of %s", latex.Unicode(expr.Sym(name)))
			}
			implicit = append(implicit, input.Shape...)
		}
		f.Inputs = append(f.Inputs, input)
	}
	for part := range value.All() {
		for k, subscript := range part.Args() {
			if name := subscript.Name(); part.Op() == expr.OpIndex && subscript.Op() == expr.OpSym && value.Has(name) && !slices.Contains(implicit, name) {
				family := f.Inputs[slices.Index(names, part.Name())]
				f.Indices, implicit = append(f.Indices, Index{name, family.Shape[k]}), append(implicit, name)
			}
		}
	}
	f.Inputs = slices.DeleteFunc(f.Inputs, func(v Variable) bool { return v.Shape == nil && slices.Contains(implicit, v.Name) })
	return nil
}

// shapeOf finds a member of the family whose subscripts all run from 1 to a symbol. lengths has that symbol for each bound index.
func shapeOf(family string, t *expr.Term, lengths map[string]string) []string {
	if t.Op() == expr.OpIndex && t.Name() == family {
		var shape []string
		for _, subscript := range t.Args() {
			if subscript.Op() != expr.OpSym || lengths[subscript.Name()] == "" {
				return nil
			}
			shape = append(shape, lengths[subscript.Name()])
		}
		return shape
	}
	if (t.Op() == expr.OpSum || t.Op() == expr.OpProd) && t.Arg(1).IsInt(1) && t.Arg(2).Op() == expr.OpSym {
		inner := map[string]string{}
		maps.Copy(inner, lengths)
		inner[t.Name()] = t.Arg(2).Name()
		lengths = inner
	}
	for _, arg := range t.Args() {
		if shape := shapeOf(family, arg, lengths); shape != nil {
			return shape
		}
	}
	return nil
}

// names are those of the inputs and their lengths.
func (f *Func) names() []string {
	var names []string
	for _, input := range f.Inputs {
		names = append(append(names, input.Name), input.Shape...)
	}
	return names
}

// readConditions keeps the conditions that are about the inputs and their lengths.
func (f *Func) readConditions(conditions []*expr.Term) {
	for _, p := range conditions {
		if within(p, f.names()) && !slices.ContainsFunc(f.Conditions, p.Equal) {
			f.Conditions = append(f.Conditions, p)
		}
	}
}

// checkable makes sure that a theorem needs no more of the inputs than the conditions of f say.
func (b builder) checkable(f *Func, theorem *rules.Theorem) error {
	given := f.inRange(f.Indices...)
	scope := b.prover.Scope(given...)
	for _, p := range hypotheses(theorem) {
		if !slices.ContainsFunc(f.names(), func(name string) bool { return p.Has(name) || p.HasFamily(name) }) || scope.Holds(p) {
			continue
		}
		if b.prover.Prove(density.Labelled(theorem.Claim()), given...).Verdict != derive.Proved {
			return fmt.Errorf("the formula rests on %s, which the function cannot check", latex.Unicode(p))
		}
		break
	}
	return nil
}

// inRange is the conditions of f, with each index in its range.
func (f *Func) inRange(indices ...Index) []*expr.Term {
	given := slices.Clone(f.Conditions)
	for _, input := range f.Inputs {
		for _, length := range input.Shape {
			given = append(given, expr.Integer(expr.Sym(length)), expr.Le(expr.One, expr.Sym(length)))
		}
	}
	for _, index := range indices {
		j := expr.Sym(index.Name)
		given = append(given, expr.Integer(j), expr.Le(expr.One, j), expr.Le(j, expr.Sym(index.Length)))
	}
	return given
}
