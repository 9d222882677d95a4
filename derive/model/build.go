package model

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/density"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// An Error is a place in a document that stops the generator.
type Error struct {
	Span document.Span
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%v: %v", e.Span, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Build checks a document and gathers its densities and funcs. Results that the document
// derives are used as it writes them, and its derive directives supply the rest.
// The error is an [*Error]: at a step that is wrong, at one that a result rests on and
// that is not proved, or at a directive that cannot be carried out.
func Build(doc *document.Document, opt check.Options) (*Model, error) {
	opt.Strict = true
	b := builder{check.Document(doc, opt), derive.Prover{Rules: opt.Rules}}
	if err := b.sound(); err != nil {
		return nil, err
	}
	m := &Model{Source: doc.Name}
	for i := range b.Densities {
		if !b.wanted(i) {
			continue
		}
		d, err := b.distribution(i)
		if err != nil {
			return nil, err
		}
		m.Distributions = append(m.Distributions, d)
	}
	for _, directive := range b.Directives {
		if directive.Name != "func" {
			continue
		}
		f, err := b.function(directive)
		if err != nil {
			return nil, &Error{directive.Span, err}
		}
		m.Funcs = append(m.Funcs, f)
	}
	return m, nil
}

type builder struct {
	*check.Report
	prover derive.Prover
}

// sound finds the first step that is wrong, or that is needed and not proved.
func (b builder) sound() error {
	var needed []int
	for i := range b.Steps {
		if b.Steps[i].Alarming() {
			needed = append(needed, i)
		}
	}
	for _, result := range b.Results {
		if result.Density < 0 || !b.wanted(result.Density) {
			continue
		}
		if goal := goalOf(result.Quantity, b.Densities[result.Density].Variable.Name()); goal != "" {
			// That a stationary point is the mode is no step of the document's, and is proved apart.
			needed = append(needed, slices.DeleteFunc(slices.Clone(result.Steps), func(i int) bool {
				return goal == "mode" && b.Steps[i].Verdict == derive.Given && (result.Quantity.Equal(b.Steps[i].Left) || result.Quantity.Equal(b.Steps[i].Right))
			})...)
		}
	}
	for _, directive := range b.Directives {
		needed = append(needed, directive.Steps...)
		// Broken notation is the likelier cause of a missing density, so it is told first.
		if directive.Name == "derive" && directive.Density < 0 && !slices.ContainsFunc(b.Steps, func(s check.Step) bool { return s.Alarming() }) {
			return &Error{directive.Span, fmt.Errorf(`derive needs a density above it, such as \mathrm{Name}(x \mid a, b) = …, whose parameters are symbols other than \pi and e`)}
		}
	}
	step := b.Unsupported(needed...)
	switch {
	case step == nil:
		return nil
	case step.Alarming():
		return &Error{step.Span, fmt.Errorf("%s: %s", step.Verdict, step.Message)}
	case step.Message == "":
		return &Error{step.Span, fmt.Errorf("a result rests on this step, which is %s and not proved", step.Verdict)}
	}
	return &Error{step.Span, fmt.Errorf("a result rests on this step, which is %s and not proved: %s", step.Verdict, step.Message)}
}

// wanted reports whether a density becomes a type. One named by a single letter, as p(x | θ) is, needs a directive.
func (b builder) wanted(i int) bool {
	return len(b.directivesFor(i)) > 0 || utf8.RuneCountInString(latex.Unicode(expr.Sym(library.Plain(b.Densities[i].Name)))) > 1 && !b.Densities[i].Formula.Uses(expr.OpApply)
}

func (b builder) directivesFor(i int) []check.Directive {
	return slices.DeleteFunc(slices.Clone(b.Directives), func(d check.Directive) bool { return d.Name != "derive" || d.Density != i })
}

func (b builder) density(i int) (*density.Density, error) {
	declared := b.Densities[i]
	parameters := make([]string, len(declared.Parameters))
	for i, parameter := range declared.Parameters {
		if parameter = density.Labelled(parameter); parameter.Op() != expr.OpSym {
			return nil, fmt.Errorf("the parameter %s must be a plain symbol", latex.Unicode(parameter))
		}
		parameters[i] = parameter.Name()
	}
	d, err := density.New(declared.Name, declared.Variable.Name(), parameters, declared.Formula, slices.Concat(declared.Support, declared.Given))
	if err != nil {
		return nil, err
	}
	// What the text assumes of other symbols is no condition on the parameters.
	d.Ranges = slices.DeleteFunc(d.Ranges, func(r *expr.Term) bool { return !within(r, d.Names()) })
	return d, satisfiable(d.Ranges)
}

// within reports whether every name that is free in t is among names.
func within(t *expr.Term, names []string) bool {
	return !slices.ContainsFunc(append(expr.FreeSymbols(t), expr.FreeFamilies(t)...), func(name string) bool { return !slices.Contains(names, name) })
}

func satisfiable(conditions []*expr.Term) error {
	if len(conditions) > 0 && len(refute.Sample(conditions, 1)) == 0 {
		return fmt.Errorf("found no point at which %s", latex.Unicode(expr.And(conditions...)))
	}
	return nil
}

func casesOf(cases []density.Case) []Case {
	converted := make([]Case, len(cases))
	for i, c := range cases {
		converted[i] = Case(c)
	}
	return converted
}

// axioms lists the user's own rules that results rest on.
func axioms(results ...Result) []string {
	var ids []string
	for _, result := range results {
		for _, c := range result.Cases {
			for _, theorem := range c.Theorems {
				for _, rule := range theorem.Axioms() {
					ids = append(ids, rule.ID)
				}
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}
