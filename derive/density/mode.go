package density

import (
	"errors"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

func (s *session) mode(d *Derivation) error {
	x := s.component(d, "j")
	var cases []Case
	var err error
	switch {
	case x != s.x && s.Support.Discrete:
		err = errors.New("found no closed form for the likeliest counts")
	case x != s.x:
		cases, err = s.modeOnSimplex(d, x.Arg(0))
	case s.Support.Discrete:
		cases, err = s.likeliestCount(d)
	default:
		cases, err = s.peak(d)
	}
	if err != nil {
		return err
	}
	d.Parts = []Part{{Quantity: expr.Apply(`\mathrm{mode}`, x), Cases: cases}}
	s.atEnds(d, func(outcome *expr.Term) *expr.Term { return outcome })
	return nil
}

func (s *session) peak(d *Derivation) ([]Case, error) {
	c := climb{s.setting, s.logarithm(), s.Variable, s.Support.Lower, s.Support.Upper}
	same := s.support.prove(expr.Eq(expr.Log(s.Formula), c.objective))
	if same == nil {
		return nil, errors.New("cannot prove that there is just one peak: the density may vanish inside its support")
	}
	if steps, top, ok := c.corner(); ok {
		steps.Lead = "Away from " + inline(top.Value) + " the logarithm of the density is lower than at it."
		d.use(steps)
		return resting([]Case{top}, same), nil
	}
	steps := &Chain{
		Lead:  "The density is greatest where its logarithm is.",
		Start: expr.Deriv(expr.Log(s.Formula), s.x),
	}
	cases, err := c.maximise(steps)
	if err != nil {
		return nil, err
	}
	d.use(steps)
	d.use(c.stationary(steps.End(), cases[0])...)
	if slices.ContainsFunc(cases, c.atEnd) {
		d.Remark = "The mode is an end of the support where the slope keeps one sign, so that the density rises all the way to that end."
	}
	return resting(cases, append(theoremsOf(d.Chains), same)...), nil
}

func (c climb) atEnd(top Case) bool { return top.Value.Equal(c.lower) || top.Value.Equal(c.upper) }

// stationary shows, for the reader, that the slope vanishes at a maximum between the ends.
func (c climb) stationary(slope *expr.Term, top Case) []*Chain {
	steps := &Chain{
		Lead:  "The slope is positive before " + inline(top.Value) + " and negative after it, so that is the one maximum.",
		Given: top.When,
		Start: expr.At(c.x, top.Value, slope),
	}
	if c.atEnd(top) || !c.assume(top.When...).offer(steps, expr.Zero, "put the point in") {
		return nil
	}
	return []*Chain{steps}
}

// resting makes every case rest on more theorems.
func resting(cases []Case, theorems ...*rules.Theorem) []Case {
	return mapped(cases, func(c Case) Case { return Case{c.When, c.Value, slices.Concat(c.Theorems, theorems)} })
}

// likeliestCount finds the whole number before which the probabilities rise and after which they fall.
func (s *session) likeliestCount(d *Derivation) ([]Case, error) {
	lower, upper := s.Support.Lower, s.Support.Upper
	in := s.support.assume(between(expr.Neg(expr.Inf), plus(s.x, 1), upper, expr.Le)...)
	next := s.Formula.With(s.Variable, plus(s.x, 1))
	growth := simplified(in.scope, expr.Sub(expr.Div(next, s.Formula), expr.One))
	weight, sign := splitSign(in.scope, growth, s.Variable)
	steps := &Chain{Lead: "Compare each probability with the next.", Start: expr.Sub(expr.Div(next, s.Formula), expr.One)}
	if expr.Infinity(upper) == 0 {
		steps.Given = []*expr.Term{expr.Le(plus(s.x, 1), upper)}
	}
	if !in.offer(steps, scaled(weight, sign), "cancel and factor") {
		return nil, errors.New("found no closed form for the ratio of one probability to the next")
	}
	d.use(steps)

	peak := func(in setting, m *expr.Term) *rules.Theorem {
		return in.assume(s.inside()...).assume(expr.Ne(s.x, m)).by("peak-of-a-sequence", expr.Bindings{
			"f": expr.Lambda(s.Variable, s.Formula), "w": expr.Lambda(s.Variable, expr.Mul(weight, s.Formula)), "g": expr.Lambda(s.Variable, sign),
			"a": lower, "b": upper, "m": m, "x": s.x,
		})
	}
	var cases []Case
	if root := solve(s.scope, sign, s.Variable); root != nil {
		// The theorem is about any whole m with r − 1 < m < r, and ⌊r⌋ is one unless r is whole.
		r, m := tidy(s.scope, plus(root, 1)), expr.Sym(s.fresh("m"))
		near := s.assume(expr.Integer(m), expr.Lt(plus(r, -1), m), expr.Lt(m, r))
		falling := s.possible(expr.Gt(sign.With(s.Variable, plus(m, -1)), sign.With(s.Variable, m)))
		when := slices.Concat(falling, tidyConditions(near, between(lower, m, upper, expr.Le)))
		if theorem := peak(near.assume(when...), m); theorem != nil {
			floor := expr.Call(expr.OpFloor, r)
			cases = append(cases, Case{substAll(append(when, expr.Lt(m, r)), expr.Bindings{m.Name(): floor}), floor, []*rules.Theorem{theorem}})
		}
	}
	for _, end := range []struct{ count, inwards *expr.Term }{
		{lower, sign.With(s.Variable, lower)}, {upper, negated(sign.With(s.Variable, plus(upper, -1)))},
	} {
		if expr.Infinity(end.count) != 0 {
			continue
		}
		if when := s.possible(expr.Lt(end.inwards, expr.Zero)); when != nil {
			if theorem := peak(s.assume(when...), end.count); theorem != nil {
				cases = append(cases, Case{when, end.count, []*rules.Theorem{theorem}})
			}
		}
	}
	if len(cases) == 0 {
		return nil, errors.New("found no closed form for a point at which the probabilities stop rising")
	}
	return resting(cases, theoremsOf(d.Chains)...), nil
}

func (s *session) modeOnSimplex(d *Derivation, j *expr.Term) ([]Case, error) {
	logarithm := s.logarithm()
	weights, rest, ok := s.logWeights(logarithm, s.Variable)
	if !ok {
		return nil, errors.New("found no closed form for the mode: the density is no product of powers of the components")
	}
	when := weights.proper(s.setting)
	steps := &Chain{Lead: "The density is greatest where its logarithm is.", Start: expr.Log(s.Formula)}
	if !s.support.offer(steps, total(rest, weights.logarithm(s.Variable)), "expand the logarithm") {
		return nil, unproved(expr.Eq(steps.Start, logarithm))
	}
	bound, err := weights.greatest(s.support.assume(when...), s.Variable)
	if err != nil {
		return nil, err
	}
	bound.Given = when
	d.use(steps, bound)
	return []Case{{when, weights.share(j), theoremsOf(d.Chains)}}, nil
}
