package density

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
)

// A Goal is something to derive, as a user writes it: mean, moment:3, posterior:Poisson.
type Goal struct {
	Name     string
	Argument string   // after the colon
	Partner  *Density // the likelihood, for a goal in which the density is the prior
	Shared   bool     // a name means the same in the partner as in the density
}

func (g Goal) String() string { return strings.TrimSuffix(g.Name+":"+g.Argument, ":") }

// Title names the goal in a sentence.
func (g Goal) Title() string {
	if g.Name == "moment" && g.Argument != "" {
		return "the moment of order " + g.Argument
	}
	return strategyFor(g.Name).title
}

// NeedsLikelihood reports whether the goal takes the density as a prior, and so needs a Partner.
func (g Goal) NeedsLikelihood() bool { return strategyFor(g.Name).bayesian }

type strategy struct {
	name, title string
	derive      func(*session, *Derivation) error
	bayesian    bool
}

func strategies() []strategy {
	return []strategy{
		{name: "normalization", title: "the total", derive: (*session).normalization},
		{name: "mean", title: "the mean", derive: (*session).mean},
		{name: "second-moment", title: "the second moment", derive: (*session).secondMoment},
		{name: "moment", title: "the moment of any order", derive: (*session).moment},
		{name: "variance", title: "the variance", derive: (*session).variance},
		{name: "covariance", title: "the covariance", derive: (*session).covariance},
		{name: "skewness", title: "the skewness", derive: (*session).skewness},
		{name: "kurtosis", title: "the kurtosis", derive: (*session).kurtosis},
		{name: "mode", title: "the mode", derive: (*session).mode},
		{name: "entropy", title: "the entropy", derive: (*session).entropy},
		{name: "mgf", title: "the moment generating function", derive: (*session).generatingFunction},
		{name: "score", title: "the score", derive: (*session).score},
		{name: "fisher", title: "the Fisher information", derive: (*session).fisher},
		{name: "kl", title: "the KL divergence", derive: (*session).divergence},
		{name: "mle", title: "the maximum likelihood estimate", derive: (*session).estimate},
		{name: "posterior", title: "the posterior", derive: (*session).posterior, bayesian: true},
		{name: "sample-posterior", title: "the posterior after a sample", derive: (*session).samplePosterior, bayesian: true},
		{name: "marginal", title: "the marginal likelihood", derive: (*session).marginal, bayesian: true},
	}
}

func strategyFor(name string) strategy {
	for _, s := range strategies() {
		if s.name == name {
			return s
		}
	}
	return strategy{}
}

// GoalNames lists the goals.
func GoalNames() []string { return mapped(strategies(), func(s strategy) string { return s.name }) }

// ParseGoal reads a goal.
func ParseGoal(word string) (Goal, error) {
	name, argument, _ := strings.Cut(word, ":")
	g := Goal{Name: strings.ToLower(name), Argument: argument}
	switch {
	case !slices.Contains(GoalNames(), g.Name):
		return g, fmt.Errorf("%q is no goal; the goals are %s", word, strings.Join(GoalNames(), ", "))
	case g.Name == "moment" && argument != "":
		_, err := order(argument)
		return g, err
	case argument != "" && !g.NeedsLikelihood():
		return g, fmt.Errorf("the goal %s takes nothing after a colon", name)
	}
	return g, nil
}

// Derive answers each goal. Unless d is proved nonnegative with total 1, every goal but normalization fails.
func Derive(prover derive.Prover, d *Density, goals ...Goal) []*Derivation {
	s := newSession(prover, d)
	return mapped(goals, func(goal Goal) *Derivation {
		answer := &Derivation{Goal: goal, ranges: s.given}
		var err error
		if goal.Name != "normalization" {
			_, err = s.valid()
		}
		if err == nil {
			err = strategyFor(goal.Name).derive(s, answer)
		}
		if err != nil {
			return &Derivation{Goal: goal, Err: err}
		}
		s.exceptions(answer)
		return answer
	})
}

// exceptions derives an answer again at each value that its general case leaves out, as a ≠ 1 does.
func (s *session) exceptions(d *Derivation) {
	if len(d.Parts) != 1 || d.Parts[0].Parameter != "" {
		return
	}
	part := &d.Parts[0]
	for _, condition := range part.Cases[0].When {
		if condition.Op() != expr.OpNe || condition.Has(s.Variable) {
			continue
		}
		there, at, again := *s, expr.Not(condition), &Derivation{Goal: d.Goal}
		there.setting, there.support, there.totals = s.assume(at), s.support.assume(at), nil
		if strategyFor(d.Goal.Name).derive(&there, again) != nil {
			continue
		}
		for _, c := range again.Parts[0].Cases {
			part.Cases = append(part.Cases, Case{appendNew([]*expr.Term{at}, c.When...), c.Value, c.Theorems})
		}
	}
}

// A session derives from one density, and remembers what it has found.
// Its hypotheses are the ranges less the ends at which the density is a point mass.
type session struct {
	*Density
	setting
	x       *expr.Term
	ends    []pointMass
	poles   []*expr.Term // the u of each |u|ᵖ in the density whose p may be negative
	support setting      // with the variable inside the support, and off the poles
	totals  []weighted
	proof   *validity
}

func newSession(prover derive.Prover, d *Density) *session {
	s := &session{Density: d, x: expr.Sym(d.Variable)}
	given := slices.Clone(d.Ranges)
	for i, bound := range d.Ranges {
		if end, ok := d.pointMassAt(prover, bound); ok {
			s.ends = append(s.ends, end)
			given[i] = end.short
		}
	}
	s.setting = newSetting(prover, given...)
	s.poles = s.findPoles()
	s.support = s.assume(slices.Concat(d.inside(), mapped(s.poles, nonzero))...)
	return s
}
