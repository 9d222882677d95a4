package density

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// A Request describes a density, and perhaps a prior, in LaTeX.
type Request struct {
	Density   string // a formula; if it is empty, one of the words must name a density in the library
	Variable  string
	Assume    []string // the supports and the ranges
	Prior     string   // a formula, or a name in the library
	Parameter string   // the variable of the prior
}

// Answer derives the goals among words, and evaluates them where equations such as a = 2.5 say.
// Its error is for a request that makes no sense; a goal that has no answer holds its own.
func (r Request) Answer(prover derive.Prover, words, at []string) (*Printout, error) {
	assumptions, err := latex.EnvOf(r.Assume...).Assumptions(r.Assume...)
	if err != nil {
		return nil, fmt.Errorf("in an assumption: %w", err)
	}
	assumptions = mapped(assumptions, Labelled)
	var goals []Goal
	var family *library.Density
	for _, word := range words {
		goal, err := ParseGoal(word)
		switch {
		case err == nil && goal.NeedsLikelihood() && (r.Prior == "" || goal.Argument != ""):
			return nil, fmt.Errorf("the goal %s needs --prior, and takes the density as the likelihood", goal.Name)
		case err == nil:
			goals = append(goals, goal)
		case family == nil && r.Density == "" && library.Lookup(word) != nil:
			family = library.Lookup(word)
		case family == nil && r.Density == "":
			return nil, fmt.Errorf("%w; the library has %s", err, strings.Join(library.Names(), ", "))
		default:
			return nil, err
		}
	}
	if len(goals) == 0 {
		return nil, errors.New("name a goal: " + strings.Join(GoalNames(), ", "))
	}
	if family == nil && r.Density == "" {
		return nil, errors.New("give --density, or name one in the library: " + strings.Join(library.Names(), ", "))
	}
	if family != nil && slices.ContainsFunc(assumptions, func(a *expr.Term) bool { return mentions(a, family.Forms[0].Variable) }) {
		return nil, fmt.Errorf("the library's %s has its own support; give a truncated one by --density", family.Name)
	}
	d, err := r.read(family, `\mathrm{pdf}`, r.Density, r.Variable, assumptions)
	if err == nil && r.Prior != "" {
		d, err = r.prior(d, goals, assumptions)
	}
	if err != nil {
		return nil, err
	}
	if len(refute.Sample(slices.Concat(d.Ranges, d.inside()), 1)) == 0 {
		return nil, errors.New("found no point that meets all the assumptions")
	}
	p := &Printout{Density: d, Answers: Derive(prover, d, goals...)}
	return p, r.evaluate(p, prover, at)
}

func (r Request) parse(tex string) (*expr.Term, error) {
	t, err := latex.EnvOf(r.Assume...).Parse(tex)
	if err != nil {
		return nil, err
	}
	return Labelled(t), nil
}

// read makes a density from the library, narrowed by the assumptions, or else from a formula.
func (r Request) read(family *library.Density, name, tex, variable string, assumptions []*expr.Term) (*Density, error) {
	if family != nil {
		d, err := FromLibrary(family, family.Forms[0])
		if err != nil {
			return nil, err
		}
		return d.narrowed(assumptions), nil
	}
	x, err := r.parse(variable)
	if err != nil || x.Op() != expr.OpSym {
		return nil, fmt.Errorf("%q is no name for a variable", variable)
	}
	formula, err := r.parse(tex)
	switch {
	case err != nil:
		return nil, fmt.Errorf("in the density: %w", err)
	case formula.Op().IsProposition():
		return nil, errors.New("give the density's formula alone, with no equals sign")
	}
	support := slices.DeleteFunc(slices.Clone(assumptions), func(a *expr.Term) bool {
		return !mentions(a, x.Name()) && !mentionsAny(a, append(expr.FreeSymbols(formula), expr.FreeFamilies(formula)...))
	})
	d, err := New(name, x.Name(), nil, formula, support)
	if err != nil {
		return nil, err
	}
	if d.Support.Discrete {
		d.Name = strings.Replace(name, "pdf", "pmf", 1)
	}
	return d.narrowed(assumptions), nil
}

// narrowed is d with the assumptions that are about its parameters alone.
func (d *Density) narrowed(assumptions []*expr.Term) *Density {
	e := *d
	for _, a := range assumptions {
		if !mentions(a, d.Variable) && mentionsAny(a, d.Parameters) {
			e.Ranges = appendNew(e.Ranges, a)
		}
	}
	return &e
}

// prior reads the prior, and makes the likelihood the partner of the goals.
func (r Request) prior(likelihood *Density, goals []Goal, assumptions []*expr.Term) (*Density, error) {
	family := library.Lookup(r.Prior)
	if family == nil && r.Parameter == "" {
		return nil, errors.New("a prior that is a formula needs --parameter, to say what its variable is")
	}
	assumptions = slices.DeleteFunc(slices.Clone(assumptions), func(a *expr.Term) bool { return mentions(a, likelihood.Variable) })
	prior, err := r.read(family, `\mathrm{prior}`, r.Prior, r.Parameter, assumptions)
	if err != nil {
		return nil, fmt.Errorf("in the prior: %w", err)
	}
	name := prior.Variable
	if family != nil {
		i := slices.IndexFunc(likelihood.Parameters, func(name string) bool {
			return name == r.Parameter || r.Parameter == "" && prior.rangesOver(likelihood, name)
		})
		if i < 0 {
			return nil, fmt.Errorf("no parameter of the likelihood suits a %s prior; name one with --parameter", family.Name)
		}
		name = likelihood.Parameters[i]
		names := map[string]string{prior.Variable: name}
		for _, own := range prior.Parameters {
			names[own] = likelihood.fresh(own)
		}
		prior = prior.renamed(names)
	}
	if !slices.Contains(likelihood.Parameters, name) {
		return nil, fmt.Errorf("%s is no parameter of the likelihood", name)
	}
	for i := range goals {
		if !goals[i].NeedsLikelihood() {
			return nil, fmt.Errorf("the goal %s takes no prior", goals[i])
		}
		goals[i].Partner, goals[i].Shared = likelihood, true
	}
	return prior, nil
}

// evaluate finds the value of each answer that has one part, where the equations fix all its symbols.
func (r Request) evaluate(p *Printout, prover derive.Prover, equations []string) error {
	with, scope := expr.Bindings{}, prover.Scope()
	known := slices.Clone(p.Density.Parameters)
	ranges := p.Density.Ranges
	for _, answer := range p.Answers {
		known, ranges = append(known, answer.Inputs...), appendNew(ranges, answer.Given...)
	}
	for _, tex := range equations {
		e, err := r.parse(tex)
		if err != nil || e.Op() != expr.OpEq || e.Arg(0).Op() != expr.OpSym || len(expr.FreeSymbols(e.Arg(1))) > 0 {
			return fmt.Errorf("--at takes a symbol and a number, such as 'a = 2.5', not %q", tex)
		}
		if !slices.Contains(known, e.Arg(0).Name()) && !slices.ContainsFunc(p.Answers, func(d *Derivation) bool { return d.Err != nil }) {
			return fmt.Errorf("--at %s: there is no such parameter", tex)
		}
		with[e.Arg(0).Name()] = e.Arg(1)
	}
	for _, r := range ranges {
		if there := expr.Subst(r, with); isConstant(there) && !scope.Holds(there) {
			return fmt.Errorf("the values of --at break %s", latex.Unicode(r))
		}
	}
	p.values = map[*Derivation]float64{}
	for _, answer := range p.Answers {
		if len(answer.Parts) != 1 || len(equations) == 0 && len(known) > 0 {
			continue
		}
		for _, c := range answer.Parts[0].Cases {
			if value := expr.Subst(c.Value, with); isConstant(value) && scope.Holds(expr.And(substAll(c.When, with)...)) {
				if sign := expr.Infinity(value); sign != 0 {
					p.values[answer] = math.Inf(sign)
				} else if number, err := refute.Float64(value, refute.Point{}); err == nil {
					p.values[answer] = number
				}
				break
			}
		}
	}
	return nil
}

func isConstant(t *expr.Term) bool { return len(expr.FreeSymbols(t))+len(expr.FreeFamilies(t)) == 0 }
