package density

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// estimate maximises the likelihood in one parameter after another. An estimate may
// use those before it, so together they are the joint maximum. A parameter with no
// closed form, or that an earlier estimate uses, is taken as known.
func (s *session) estimate(d *Derivation) error {
	parameters := s.Parameters
	s = s.estimateEnds(d)
	names, err := s.smooth()
	if err != nil && len(d.Parts) == 0 {
		return err
	}
	data := newSample(s.Density)
	d.Size, d.Inputs = data.size.Name(), []string{s.Variable}
	d.Given = slices.Concat(data.counted(1), data.everyObservation(s.inside()), d.Given)
	in := s.assume(data.counted(1)...).assume(s.positiveShares()...)
	earlier := expr.Bindings{}
	var firstErr error
	for _, name := range names {
		if slices.ContainsFunc(d.Parts, func(p Part) bool { return mentions(p.Cases[0].Value, name) }) {
			continue
		}
		m, err := data.summarise(in, name)
		var cases []Case
		var steps []*Chain
		if err == nil {
			cases, steps, err = s.bestParameter(d, in, m, name)
		}
		if err != nil {
			firstErr = cmp.Or(firstErr, err)
			continue
		}
		m.steps.Given = s.positiveShares()
		d.use(m.steps)
		d.use(steps...)
		part := Part{Quantity: s.hat(name, d), Parameter: name, Statistics: m.statistics, Summary: resting(cases, theoremsOf(d.Chains)...)}
		part.Cases = mapped(part.Summary, func(c Case) Case {
			put := func(t *expr.Term) *expr.Term { return expr.Subst(expr.Subst(t, m.statistics), earlier) }
			return Case{mapped(c.When, put), put(c.Value), c.Theorems}
		})
		d.Parts = append(d.Parts, part)
		if len(cases) > 1 || s.IsFamily(name) {
			break // such an estimate cannot be put into the next
		}
		earlier[name] = expr.Rewrite(part.Cases[0].Value, func(t *expr.Term) *expr.Term {
			if t.Op() == expr.OpSum { // it will stand inside another sum over the observations
				return expr.Rename(t, expr.Fresh("j", t, s.Formula))
			}
			return t
		})
	}
	if len(d.Parts) == 0 {
		return firstErr
	}
	known := slices.DeleteFunc(slices.Clone(parameters), func(name string) bool {
		return slices.ContainsFunc(d.Parts, func(p Part) bool { return p.Parameter == name })
	})
	for _, end := range s.ends {
		if mentionsAny(end.short, known) {
			d.Given = appendNew(d.Given, end.short)
		}
	}
	if len(known) > 0 {
		d.Remark = "This takes " + listed(mapped(mapped(known, expr.Sym), inline)) + " as known."
	}
	return nil
}

// estimateEnds finds each parameter that is an end of the support, and that raises the density at every point as it
// moves inwards. Whatever the others are, its estimate is the nearest observation. The session returned has that in its place.
func (s *session) estimateEnds(d *Derivation) *session {
	names := map[string]string{}
	smooth, _ := s.smooth()
	for _, end := range []struct {
		at, other *expr.Term
		extreme   expr.Op
		inwards   func(a, b *expr.Term) *expr.Term
		label     string
		word      string
	}{
		{s.Support.Lower, s.Support.Upper, expr.OpMin, expr.Gt, "min", "least"},
		{s.Support.Upper, s.Support.Lower, expr.OpMax, expr.Lt, "max", "greatest"},
	} {
		name := end.at.Name()
		if end.at.Op() != expr.OpSym || s.Support.Discrete || s.IsFamily(s.Variable) || end.other.Has(name) ||
			slices.ContainsFunc(s.Ranges, func(r *expr.Term) bool { return r.Has(name) && (!isBound(r) || mentionsAny(r, smooth)) }) {
			continue
		}
		steps := &Chain{Start: expr.Deriv(expr.Log(s.Formula), end.at)}
		if slope(s.support, steps, s.logarithm()) != nil {
			continue
		}
		rises, finite := s.support.prove(end.inwards(steps.End(), expr.Zero)), s.prove(expr.Gt(s.Formula.With(s.Variable, end.at), expr.Zero))
		if rises == nil || finite == nil {
			continue
		}
		names[name] = s.fresh(`x_{\mathrm{` + end.label + "}}")
		nearest := expr.Sym(names[name])
		steps.Lead = "The likelihood rises as " + inline(end.at) + " moves inwards, and is zero once it passes the " + end.word + " observation, " + inline(nearest) + "."
		d.use(steps)
		d.Parts = append(d.Parts, Part{Quantity: s.hat(name, d), Parameter: name, Extreme: end.extreme,
			Cases: []Case{{nil, nearest, append(theoremsOf(d.Chains), rises, finite)}}})
	}
	if len(names) == 0 {
		return s
	}
	e := s.renamed(names)
	e.reached = mapped(d.Parts, func(p Part) *expr.Term { return p.Cases[0].Value })
	d.Given = slices.DeleteFunc(slices.Clone(e.Ranges), func(r *expr.Term) bool { return slices.ContainsFunc(s.Ranges, r.Equal) })
	for i := range d.Parts {
		d.Parts[i].Cases[0].When = d.Given
	}
	return newSession(s.prover, e)
}

// hat is the estimate of a parameter, or of its component at d's index.
func (s *session) hat(name string, d *Derivation) *expr.Term {
	if s.IsFamily(name) {
		return expr.Index(`\hat{`+name+`}`, expr.Sym(d.Indices[0]))
	}
	return expr.Sym(`\hat{` + name + `}`)
}

// bestParameter proves where a summarised log-likelihood is greatest.
func (s *session) bestParameter(d *Derivation, in setting, m summary, name string) ([]Case, []*Chain, error) {
	if s.IsFamily(name) {
		return s.bestShares(d, in, m, name)
	}
	// The ranges of the parameter are read as if it were the variable of a density.
	ranges, err := New("", name, nil, m.objective, slices.DeleteFunc(slices.Clone(s.Ranges), func(r *expr.Term) bool { return !r.Has(name) }))
	if err != nil {
		return nil, nil, err
	}
	others := newSetting(s.prover, slices.DeleteFunc(slices.Clone(in.given), func(r *expr.Term) bool { return r.Has(name) })...)
	c := climb{others, m.objective, name, ranges.Support.Lower, ranges.Support.Upper}
	steps := &Chain{Lead: m.lead(name), Start: expr.Deriv(m.objective, expr.Sym(name))}
	cases, err := c.maximise(steps)
	if err != nil {
		return nil, nil, err
	}
	chains := append([]*Chain{steps}, c.stationary(steps.End(), cases[0])...)
	// The likelihood may rise towards an end that is outside the range; then there is no estimate.
	cases = slices.DeleteFunc(cases, func(top Case) bool {
		return top.Value.Equal(c.lower) && !slices.ContainsFunc(s.Ranges, expr.Le(c.lower, expr.Sym(name)).Equal) ||
			top.Value.Equal(c.upper) && !slices.ContainsFunc(s.Ranges, expr.Le(expr.Sym(name), c.upper).Equal)
	})
	if len(cases) == 0 {
		return nil, nil, errors.New("the likelihood has no maximum in the range of " + latex.Unicode(expr.Sym(name)))
	}
	return cases, chains, nil
}

func (s *session) bestShares(d *Derivation, in setting, m summary, name string) ([]Case, []*Chain, error) {
	w, _, _ := s.logWeights(m.objective, name)
	when := w.proper(in)
	bound, err := w.greatest(in.assume(when...), name)
	if err != nil {
		return nil, nil, err
	}
	bound.Lead, bound.Given = m.lead(name)+" "+bound.Lead, when
	j := expr.Sym(s.fresh("j"))
	d.Indices = []string{j.Name()}
	return []Case{{when, w.share(j), nil}}, []*Chain{bound}, nil
}

// lead introduces the symbols of a summary.
func (m summary) lead(parameter string) string {
	text := "Keep the terms that depend on " + inline(expr.Sym(parameter))
	for _, name := range slices.Sorted(maps.Keys(m.statistics)) {
		symbol, sum := expr.Sym(name), m.statistics[name]
		if sum.Op() == expr.OpLambda {
			symbol, sum = expr.Index(name, expr.Sym(sum.Name())), sum.Body()
		}
		text += ", with " + inline(symbol) + " for " + inline(sum)
	}
	return text + "."
}
