package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive/density"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

func (b builder) distribution(i int) (*Distribution, error) {
	span := b.Steps[b.Densities[i].Step].Span
	d, err := b.density(i)
	if err != nil {
		return nil, &Error{span, err}
	}
	logDensity, err := density.LogDensity(b.prover, d)
	if err != nil {
		return nil, &Error{span, err}
	}
	out := &Distribution{
		Name: library.Plain(d.Name), Line: span.Line, Variable: variable(d, d.Variable), Parameters: variables(d, d.Parameters),
		Conditions: d.Ranges, Support: d.Closure(), Discrete: d.Support.Discrete, Density: d.Formula,
		LogDensity: Case(logDensity[0]), Edges: casesOf(logDensity[1:]),
	}

	goals, spans, err := b.goals(i)
	if err != nil {
		return nil, err
	}
	if out.Results, err = b.written(i, d); err != nil {
		return nil, err
	}
	answers := density.Derive(b.prover, d, append(goals, density.Goal{Name: "score"})...)
	out.Gradient = gradient(d, answers[len(goals)], out.LogDensity.When)
	for k, answer := range answers[:len(goals)] {
		if err := out.add(d, answer); err != nil {
			return nil, &Error{spans[k], fmt.Errorf("cannot derive %s: %w", answer.Goal.Title(), err)}
		}
	}

	all := slices.Concat(out.Results, out.Gradient, []Result{{Cases: casesOf(logDensity)}})
	for _, e := range slices.Concat(out.Fits, out.Updates) {
		all = append(all, e.Parameters...)
	}
	out.Axioms = axioms(all...)
	return out, nil
}

// goals reads the derive directives for a density, and gives the place of each goal.
func (b builder) goals(i int) (goals []density.Goal, spans []document.Span, err error) {
	for _, directive := range b.directivesFor(i) {
		if len(directive.Words) == 0 {
			return nil, nil, &Error{directive.Span, fmt.Errorf("derive needs a goal: %s", strings.Join(density.GoalNames(), ", "))}
		}
		for _, word := range directive.Words {
			goal, err := density.ParseGoal(word)
			if err == nil && goal.NeedsLikelihood() {
				goal.Partner, err = b.likelihood(goal)
			}
			if err != nil {
				return nil, nil, &Error{directive.Span, err}
			}
			if !slices.ContainsFunc(goals, func(g density.Goal) bool { return g.String() == goal.String() }) {
				goals, spans = append(goals, goal), append(spans, directive.Span)
			}
		}
	}
	return goals, spans, nil
}

// likelihood finds the density that a goal such as posterior:Poisson names, in the document or else in the library.
func (b builder) likelihood(goal density.Goal) (*density.Density, error) {
	for i, declared := range b.Densities {
		if library.Plain(declared.Name) == goal.Argument {
			return b.density(i)
		}
	}
	if family := library.Lookup(goal.Argument); family != nil {
		return density.FromLibrary(family, family.Forms[0])
	}
	return nil, fmt.Errorf("%s needs the name of a likelihood in the document or the library, as in %[1]s:Poisson", goal.Name)
}

func variable(d *density.Density, name string) Variable {
	if d.IsFamily(name) {
		return Variable{name, []string{d.Length.Name()}}
	}
	return Variable{Name: name}
}

func variables(d *density.Density, names []string) []Variable {
	all := make([]Variable, len(names))
	for i, name := range names {
		all[i] = variable(d, name)
	}
	return all
}

func indices(d *density.Density, names []string) []Index {
	var all []Index
	for _, name := range names {
		all = append(all, Index{name, d.Length.Name()})
	}
	return all
}

// gradient holds where the general case of the log-density does, and the score's own conditions.
func gradient(d *density.Density, score *density.Derivation, interior []*expr.Term) []Result {
	results := make([]Result, len(d.Parameters))
	for i, name := range d.Parameters {
		results[i].Title = "the derivative in " + latex.Unicode(expr.Sym(name))
		if k := slices.IndexFunc(score.Parts, func(p density.Part) bool { return p.Parameter == name }); k >= 0 {
			c := Case(score.Parts[k].Cases[0])
			c.When = slices.Concat(interior, slices.DeleteFunc(slices.Clone(c.When), func(p *expr.Term) bool { return slices.ContainsFunc(interior, p.Equal) }))
			results[i].Cases = []Case{c}
			if d.IsFamily(name) {
				results[i].Indices = indices(d, score.Indices)
			}
		}
	}
	return results
}

// methodName spells a goal as Go does: SecondMoment, Moment3, MGF.
func methodName(goal density.Goal) string {
	if goal.Name == "mgf" || goal.Name == "kl" {
		return strings.ToUpper(goal.Name)
	}
	var name strings.Builder
	for word := range strings.SplitSeq(goal.Name, "-") {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return name.String() + strings.Replace(goal.Argument, "-", "Minus", 1)
}

// add takes in the answer to one goal.
func (out *Distribution) add(d *density.Density, answer *density.Derivation) error {
	switch {
	case answer.Err != nil:
		return answer.Err
	case answer.Goal.Name == "normalization" || answer.Goal.Name == "score":
		return nil // every distribution has both
	case answer.Goal.Name == "mle":
		out.Fits = fits(d, answer)
		return nil
	case answer.Family != nil:
		e, err := update(d, answer)
		out.Updates = append(out.Updates, e)
		return err
	}
	for _, part := range answer.Parts {
		result := Result{Name: methodName(answer.Goal), Title: answer.Goal.Title(), Indices: indices(d, answer.Indices), Cases: casesOf(part.Cases)}
		if len(answer.Parts) > 1 {
			result.Title += ", at " + latex.Unicode(part.Quantity)
			for _, subscript := range part.Quantity.Args() {
				result.Name += subscript.String()
			}
		}
		for _, name := range answer.Inputs {
			input := Variable{Name: name}
			if part.Cases[0].Value.HasFamily(name) {
				input.Shape = []string{d.Length.Name()}
			}
			result.Inputs = append(result.Inputs, input)
		}
		for i := range result.Cases {
			ranges := slices.DeleteFunc(slices.Clone(answer.Given), func(p *expr.Term) bool { return slices.ContainsFunc(answer.Indices, p.Has) })
			result.Cases[i].When = append(ranges, result.Cases[i].When...)
		}
		out.include(result)
	}
	return nil
}

// include adds a result. If the document has derived it, the new cases come after the document's.
func (out *Distribution) include(result Result) {
	i := slices.IndexFunc(out.Results, func(r Result) bool { return r.Name == result.Name })
	if i < 0 {
		out.Results = append(out.Results, result)
		return
	}
	have := &out.Results[i]
	renaming := expr.Bindings{}
	for k, index := range result.Indices {
		renaming[index.Name] = expr.Sym(have.Indices[k].Name)
	}
	for _, c := range result.Cases {
		covers := func(earlier Case) bool {
			return !slices.ContainsFunc(earlier.When, func(p *expr.Term) bool { return !slices.ContainsFunc(c.When, p.Equal) })
		}
		if c.Value = expr.Subst(c.Value, renaming); !slices.ContainsFunc(have.Cases, covers) {
			have.Cases = append(have.Cases, c)
		}
	}
}
