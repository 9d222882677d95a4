package density

import (
	"fmt"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A sample is N independent observations x_1 … x_N of a density.
type sample struct {
	*Density
	n, size *expr.Term
}

// newSample names the index and the size apart from everything in terms.
func newSample(d *Density, terms ...*expr.Term) sample {
	terms = append(slices.Concat(terms, d.Ranges, d.inside()), d.Formula)
	return sample{d, expr.Sym(expr.Fresh("i", terms...)), expr.Sym(expr.Fresh("N", terms...))}
}

// observed is t at observation n.
func (s sample) observed(t *expr.Term) *expr.Term {
	return t.With(s.Variable, s.binding(s.Variable, func(k *expr.Term) *expr.Term {
		if k == nil {
			return expr.Index(s.Variable, s.n)
		}
		return expr.Index(s.Variable, s.n, k)
	}))
}

// sum adds t over the observations.
func (s sample) sum(t *expr.Term) *expr.Term {
	if !mentions(t, s.Variable) {
		return times(s.size, t)
	}
	return expr.Sum(s.n.Name(), expr.One, s.size, s.observed(t))
}

// counted says that the size is a whole number, least or more.
func (s sample) counted(least int64) []*expr.Term {
	return []*expr.Term{expr.Integer(s.size), expr.Le(expr.Int(least), s.size)}
}

// everyObservation says props of each observation.
func (s sample) everyObservation(props []*expr.Term) []*expr.Term {
	return mapped(props, func(prop *expr.Term) *expr.Term { return expr.ForAll(s.n.Name(), s.observed(prop)) })
}

// A summary is a log-likelihood as a function of a parameter, with the data hidden in a few symbols.
type summary struct {
	steps      *Chain        // from the sum over the observations to multiples of sums of statistics
	objective  *expr.Term    // the part of that which depends on the parameter, in the symbols
	statistics expr.Bindings // the sum that each symbol stands for
}

// summarise gathers the log-likelihood into sums over the data that are free of a parameter.
func (s sample) summarise(in setting, parameter string) (summary, error) {
	pointwise := in.assume(s.inside()...)
	logarithm := logarithm(pointwise.scope, s.Formula)
	if s.IsFamily(parameter) {
		return s.summariseShares(in, logarithm, parameter)
	}
	m := summary{objective: expr.Zero, statistics: expr.Bindings{}}
	gathered := expr.Zero
	for _, part := range separate(pointwise.scope, logarithm, s.Variable, []string{parameter}) {
		if part.statistic.Has(parameter) {
			return m, fmt.Errorf("no sums over the data fix the likelihood of %s", inline(expr.Sym(parameter)))
		}
		coefficient, sum := tidy(in.scope, part.coefficient), s.sum(part.statistic)
		term := times(s.size, coefficient)
		if !part.statistic.IsInt(1) {
			term = scaled(coefficient, sum)
		}
		gathered = total(gathered, term)
		if !coefficient.Has(parameter) {
			continue
		}
		if !part.statistic.IsInt(1) {
			symbol := expr.Fresh("S", append(slices.Clip(in.given), s.Formula, m.objective)...)
			m.statistics[symbol], term = sum, times(expr.Sym(symbol), coefficient)
		}
		m.objective = total(m.objective, term)
	}
	return m, s.gather(in, &m, logarithm, gathered)
}

func (s sample) summariseShares(in setting, logarithm *expr.Term, p string) (summary, error) {
	w, rest, ok := s.logWeights(logarithm, p)
	if !ok {
		return summary{}, fmt.Errorf("the likelihood is no product of powers of the components of %s", inline(expr.Sym(p)))
	}
	counts := expr.Fresh("m", append(slices.Clip(in.given), s.Formula)...)
	m := summary{statistics: expr.Bindings{counts: expr.Lambda(w.k.Name(), s.sum(w.weight))}}
	w.weight = expr.Index(counts, w.k)
	m.objective = w.logarithm(p)
	return m, s.gather(in, &m, logarithm, total(s.sum(rest), expr.Subst(m.objective, m.statistics)))
}

func (s sample) gather(in setting, m *summary, logarithm, gathered *expr.Term) error {
	m.steps = &Chain{Lead: "The log-likelihood is a sum over the observations.", Start: s.sum(expr.Log(s.Formula))}
	in = in.assume(s.everyObservation(s.inside())...)
	in.offer(m.steps, s.sum(logarithm), "expand the logarithm")
	if !in.offer(m.steps, gathered, "gather the sums over the data") {
		return unproved(expr.Eq(m.steps.End(), gathered))
	}
	return nil
}
