package density

import (
	"fmt"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

// weighted remembers the chain that evaluates E[weight].
type weighted struct {
	weight *expr.Term
	more   []*expr.Term // the hypotheses that it was worked out under
	chain  *Chain
	err    error
}

// expect evaluates E[weight], under the session's hypotheses and more.
func (s *session) expect(weight *expr.Term, more ...*expr.Term) (*Chain, error) {
	for _, known := range s.totals {
		if known.weight.Equal(weight) && len(appendNew(slices.Clip(more), known.more...)) == len(more) {
			return known.chain, known.err
		}
	}
	c := &Chain{Start: expectation(weight)}
	c.write(s.over(expr.Mul(weight, s.Formula)), "definition of expectation")
	err := s.evaluate(c, s.assume(more...))
	s.totals = append(s.totals, weighted{weight, more, c, err})
	return c, err
}

// evaluate extends a chain that ends in an integral or a sum to its closed form.
// The prover finds the value and its conditions at once; the lines between are for the reader.
func (s *session) evaluate(c *Chain, in setting) error {
	whole := c.End()
	value, result := s.prover.Evaluate(whole, in.given...)
	if !result.Verdict.Holds() || !s.Closed(value) {
		if s.Closed(whole) && in.prove(expr.Defined(whole)) != nil {
			return nil
		}
		if theorem := in.diverges(whole); theorem != nil {
			c.link(expr.Inf, "it diverges", theorem)
			return nil
		}
		if whole.Op() == expr.OpIntegral && expr.Infinity(whole.Arg(1)) != 0 && expr.Infinity(whole.Arg(2)) != 0 &&
			in.diverges(expr.Integral(whole.Name(), expr.Zero, expr.Inf, whole.Body())) != nil {
			return fmt.Errorf("%s has no finite value: the integral diverges on the right", latex.Unicode(c.Start))
		}
		return noClosedForm(c.Start)
	}
	c.Given = in.restate(result.Conditions)
	in = in.assume(c.Given...)
	direct := len(c.Links)
	s.narrate(c, in)
	if len(c.Links) == direct || !in.offer(c, tidy(in.scope, value), lastMove(c.End())) {
		c.Links = c.Links[:direct]
		if !in.offer(c, tidy(in.scope, value), lastMove(whole)) {
			c.link(value, lastMove(whole), result.Theorem)
		}
	}
	return nil
}

// diverges proves that an integral or a series is +∞, or is nil.
func (s setting) diverges(whole *expr.Term) *rules.Theorem {
	if whole.Op() != expr.OpIntegral && whole.Op() != expr.OpSum {
		return nil
	}
	if whole.Op() == expr.OpIntegral {
		return s.prove(expr.Eq(whole, expr.Inf))
	}
	inside, k := s.scope.Inside(whole), expr.Sym(whole.Name())
	scaled, from := expr.Mul(k, whole.Body()), plus(whole.Arg(1), 1)
	if expr.Infinity(whole.Arg(2)) <= 0 || !inside.Assume(expr.Le(from, k)).Holds(expr.Le(scaled, scaled.With(k.Name(), plus(k, 1)))) {
		return nil
	}
	// With no advisor, the kernel does not look for a value that the series does not have.
	step := rules.Step{Rule: "harmonic-comparison", With: expr.Bindings{"f": expr.Lambda(k.Name(), whole.Body()), "a": whole.Arg(1), "c": from}}
	statement, err := rules.Builtin().Lookup(step.Rule).Statement()
	if err != nil {
		return nil
	}
	theorem, err := rules.Check(rules.Problem{Given: s.given, Lemmas: []rules.Step{step}}, statement.Instance(step.With).Conclusion())
	if err != nil || len(theorem.Conditions()) > 0 {
		return nil
	}
	return theorem
}

func lastMove(from *expr.Term) string {
	switch {
	case from.Uses(expr.OpIntegral, expr.OpSimplex):
		return "evaluate the integral"
	case from.Uses(expr.OpSum, expr.OpCounts):
		return "evaluate the sum"
	}
	return "simplify"
}

// combine ends a chain whose last term is a formula in expectations: it evaluates
// each, puts the values in, and tidies the result, which it makes a part of d.
func (s *session) combine(d *Derivation, c *Chain) error {
	value, in := c.End(), s.assume(d.Given...)
	for _, e := range expectationsIn(c.End()) {
		found, err := s.expect(e.Arg(0), d.Given...)
		if err != nil {
			return err
		}
		if expr.Infinity(found.End()) != 0 {
			return fmt.Errorf("it does not exist, because %s is infinite", latex.Unicode(e))
		}
		d.use(found)
		c.Given = appendNew(c.Given, found.Given...)
		value = expr.Replace(value, e, found.End())
	}
	c.Given = in.restate(c.Given)
	c.write(value, "put in the expectations")
	in.finish(c)
	d.conclude(c)
	return nil
}

// expectationsIn lists the expectations in t, the simplest first.
func expectationsIn(t *expr.Term) []*expr.Term {
	var found []*expr.Term
	for part := range t.All() {
		if part.Op() == expr.OpExpect {
			found = appendNew(found, part)
		}
	}
	slices.SortStableFunc(found, func(a, b *expr.Term) int { return a.Size() - b.Size() })
	return found
}
