package density

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// likelihood is the goal's partner, with the prior's variable as one of its parameters
// and its other names apart from the prior's. That parameter is the one with the
// variable's name, or else the first whose range is the prior's support.
func (s *session) likelihood(d *Derivation) (*Density, error) {
	partner := d.Goal.Partner
	if partner == nil {
		return nil, errors.New("this goal needs a likelihood and a prior")
	}
	i := slices.Index(partner.Parameters, s.Variable)
	if i < 0 {
		i = slices.IndexFunc(partner.Parameters, func(name string) bool { return s.rangesOver(partner, name) })
	}
	if i < 0 {
		return nil, fmt.Errorf("no parameter of the likelihood ranges over the support of the prior, %s", latex.Unicode(expr.And(s.inside()...)))
	}
	names := map[string]string{partner.Parameters[i]: s.Variable}
	for _, name := range append(slices.Clone(partner.Parameters), partner.Variable) {
		if _, ok := names[name]; !ok && !d.Goal.Shared {
			names[name] = s.fresh(name)
			if name == s.Variable {
				names[name] = s.fresh(partner.fresh("y"))
			}
		}
	}
	e := partner.renamed(names)
	if e.Length != nil && s.Length != nil {
		e = e.substituted(expr.Bindings{e.Length.Name(): s.Length})
		e.Length = s.Length
	}
	if e.shapesSupport(s.Variable) {
		return nil, errors.New("found no closed form for a posterior whose support depends on the data")
	}
	for _, r := range e.Ranges {
		if !mentions(r, s.Variable) {
			d.Given = appendNew(d.Given, r)
		}
	}
	if !s.support.assume(d.Given...).scope.Holds(expr.And(e.Ranges...)) {
		return nil, errors.New("the prior's support reaches outside the range of the likelihood's parameter")
	}
	d.Inputs = append(slices.DeleteFunc(slices.Clone(e.Parameters), func(name string) bool { return s.fresh(name) != name }), e.Variable)
	d.Likelihood = e
	return e, nil
}

// rangesOver reports whether the range of one of the partner's parameters is the support of s.
func (s *Density) rangesOver(partner *Density, name string) bool {
	if partner.IsFamily(name) || s.IsFamily(s.Variable) {
		return partner.IsFamily(name) && s.IsFamily(s.Variable)
	}
	ranges, err := New("", name, nil, expr.One, slices.DeleteFunc(slices.Clone(partner.Ranges), func(r *expr.Term) bool { return !r.Has(name) }))
	return err == nil && ranges.Support.Discrete == s.Support.Discrete &&
		ranges.Support.Lower.Equal(s.Support.Lower) && ranges.Support.Upper.Equal(s.Support.Upper)
}

func (s *session) posterior(d *Derivation) error {
	e, err := s.likelihood(d)
	if err != nil {
		return err
	}
	d.Given = appendNew(d.Given, e.inside()...)
	in := s.assume(d.Given...)
	return s.conjugate(d, in, logarithm(in.assume(s.inside()...).scope, e.Formula), expr.Log(e.Formula), nil)
}

func (s *session) samplePosterior(d *Derivation) error {
	e, err := s.likelihood(d)
	if err != nil {
		return err
	}
	data := newSample(e, append(slices.Clip(s.Ranges), s.Formula)...)
	d.Size, d.Given = data.size.Name(), appendNew(d.Given, data.counted(0)...)
	in := s.assume(d.Given...)
	m, err := data.summarise(in.assume(s.inside()...), s.Variable)
	if err != nil {
		return err
	}
	d.Given = appendNew(d.Given, data.everyObservation(e.inside())...)
	m.steps.Lead += " " + m.lead(s.Variable)
	d.use(m.steps)
	return s.conjugate(d, in, m.objective, m.objective, m.statistics)
}

// conjugate answers with the parameters of the density that is proportional to the prior times
// a likelihood. The likelihood's logarithm is given as written and expanded, in symbols for statistics.
func (s *session) conjugate(d *Derivation, in setting, expanded, written *expr.Term, statistics expr.Bindings) error {
	joint := total(expanded, s.logarithm())
	m, ok := recognise(in, joint, s.Density)
	if !ok {
		return errors.New("the posterior is of neither the prior's family nor one in the library")
	}
	// The new parameters must be in range. Where that is not proved for all data, it is a condition.
	after := m.density()
	ranges := tidyConditions(in, after.Ranges)
	inRange := in.assume(ranges...).prove(expr.And(after.Ranges...))
	if inRange == nil {
		return unproved(expr.And(after.Ranges...))
	}
	withData := s.assume(d.Given...)
	when := slices.DeleteFunc(substAll(ranges, statistics), func(r *expr.Term) bool { return withData.prove(r) != nil })
	in = in.assume(ranges...).assume(s.inside()...)

	// Two densities whose logarithms differ by a term free of the variable are proportional.
	c := &Chain{
		Lead:  "The logarithm of the likelihood times the prior is that of one density, and a term free of " + inline(s.x) + ".",
		Given: ranges,
		Start: expr.Add(written, expr.Log(s.Formula)),
	}
	in.offer(c, joint, "expand the logarithms")
	posterior := tidyArguments(in.scope, after.Formula)
	constant := tidy(in.scope, expr.Sub(joint, logarithm(in.scope, posterior)))
	if end := total(expr.Log(posterior), constant); mentions(constant, s.Variable) || !in.offer(c, end, "collect the terms") {
		return unproved(expr.Eq(c.End(), end))
	}
	d.use(c)
	theorems := append(theoremsOf(d.Chains), inRange)
	if m.family != s.Density {
		more, err := newSession(s.prover, m.family).valid()
		if err != nil {
			return err
		}
		theorems = append(theorems, more...)
	}

	d.Family = m.family
	for _, name := range m.family.Parameters {
		value := expr.Sym(name)
		if m.family.IsFamily(name) {
			d.Indices = []string{s.fresh("j")}
			value = expr.Index(name, expr.Sym(d.Indices[0]))
		}
		quantity := expr.New(value.Op(), `\tilde{`+name+`}`, value.Args()...)
		value = expr.Subst(expr.Subst(value, m.values), statistics)
		d.Parts = append(d.Parts, Part{Quantity: quantity, Parameter: name, Cases: []Case{{when, value, theorems}}})
	}
	d.Remark = "The posterior is " + inline(d.Posterior()) + "."
	return nil
}

// Posterior is the family of a posterior with its new parameters: Gamma(λ | α + x, β + 1).
func (d *Derivation) Posterior() *expr.Term {
	values := mapped(d.Parts, func(p Part) *expr.Term { return p.Cases[0].Value })
	return expr.Apply(d.Family.Name, expr.Call(expr.OpGiven, expr.Call(expr.OpList, expr.Sym(d.Family.Variable)), expr.Call(expr.OpList, values...)))
}

func (s *session) marginal(d *Derivation) error {
	e, err := s.likelihood(d)
	if err != nil {
		return err
	}
	d.Given = appendNew(d.Given, e.inside()...)
	c := &Chain{Start: s.over(expr.Mul(e.Formula, s.Formula))}
	if err := s.evaluate(c, s.assume(d.Given...)); err != nil {
		return err
	}
	d.conclude(c).Quantity = expr.Apply(`\mathrm{P}`, expr.Sym(e.Variable))
	return nil
}
