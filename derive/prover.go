// Package derive decides whether a claim follows from its assumptions.
//
// A claim is proved when the kernel of package rules accepts it and every side
// condition holds. It is wrong when its sides differ, beyond the error bounds,
// at a point that the assumptions allow, or one of them is undefined there.
// Anything else is undecided: agreement at sampled points is evidence, and is
// never reported as proof.
package derive

import (
	"errors"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

// A Verdict is what ergo makes of a claim or a step.
type Verdict string

const (
	Proved      Verdict = "proved"      // a theorem, with nothing more assumed
	Conditional Verdict = "conditional" // a theorem under printed conditions
	Plausible   Verdict = "plausible"   // not proved, but the sides agree at sampled points
	Wrong       Verdict = "wrong"       // refuted at a printed point
	Malformed   Verdict = "malformed"   // broken notation
	Given       Verdict = "given"       // a definition, a hypothesis or a cited result
	Open        Verdict = "open"        // neither proved nor refuted
)

// Holds reports whether the verdict comes with a theorem.
func (v Verdict) Holds() bool { return v == Proved || v == Conditional }

// A Result is a verdict with its evidence.
type Result struct {
	Verdict Verdict
	Theorem *rules.Theorem // if the verdict holds
	// Conditions are those of the theorem that the reader must be told.
	Conditions []*expr.Term
	Witness    *refute.Witness // if the verdict is Wrong
	Message    string          // why the claim is wrong or undecided
}

// A Prover searches for proofs. The zero Prover uses the built-in rules and takes nothing for granted.
// It is safe for concurrent use.
type Prover struct {
	Rules *rules.Set
	// Lenient is for documents. Written denominators are taken not to be 0, and arguments of Γ to be off its poles.
	// Signs on which the text is silent may become conditions, but a range that it states is never narrowed.
	Lenient bool
}

// Scope is for simplifying and comparing terms under hypotheses. It makes no theorems.
func (p Prover) Scope(given ...*expr.Term) *rules.Scope {
	return rules.NewScope(p.Rules, advise, given...)
}

// Prove searches for a proof. The verdict is Proved, Conditional or Open.
func (p Prover) Prove(claim *expr.Term, given ...*expr.Term) Result {
	s := p.search(claim)
	return s.result(s.prove(given))
}

// Decide searches for a proof, and failing that for a counterexample.
func (p Prover) Decide(claim *expr.Term, given ...*expr.Term) Result {
	result := p.Prove(claim, given...)
	if result.Verdict == Proved || result.Verdict == Conditional && p.Lenient {
		return result
	}
	if witness := p.refuteValues(claim, given); witness != nil {
		return Result{Verdict: Wrong, Witness: witness, Message: witness.String()}
	}
	switch found := refute.Search(claim, given, refute.Options{Lenient: p.Lenient}); {
	case found.Witness != nil:
		return Result{Verdict: Wrong, Witness: found.Witness, Message: found.Witness.String()}
	case result.Verdict == Conditional:
		if witness := refuteAtPole(claim, given, result.Conditions); witness != nil {
			return Result{Verdict: Wrong, Witness: witness, Message: witness.String()}
		}
	case found.Outcome == refute.Agrees && result.Verdict == Open:
		if witness := p.refuteGap(claim, given); witness != nil {
			return Result{Verdict: Wrong, Witness: witness, Message: witness.String()}
		}
		return Result{Verdict: Plausible, Message: "it holds at sampled points, but " + result.Message}
	}
	return result
}

// Evaluate finds the closed form of t, or failing that its simplest form, with the theorem that they are equal.
func (p Prover) Evaluate(t *expr.Term, given ...*expr.Term) (*expr.Term, Result) {
	s := p.search(expr.Defined(t))
	theorem, err := rules.Evaluate(s.problem(given), t)
	if err == nil && len(theorem.Conditions()) > 0 {
		// As hypotheses, the conditions may let more laws apply.
		conditions := weakest(given, theorem.Conditions())
		if again, err := rules.Evaluate(s.problem(slices.Concat(given, conditions)), t); err == nil {
			theorem = again.Conditional(len(conditions))
		}
	}
	if err == nil {
		err = s.admit(given, theorem.Conditions())
	}
	if err != nil {
		return nil, s.result(nil, err)
	}
	return theorem.Claim().Arg(1), s.result(theorem, nil)
}

// By proves one instance of a rule. The theorem's claim is the instance as it stands.
func (p Prover) By(step rules.Step, given ...*expr.Term) Result {
	s := p.search(nil, step)
	r := s.rules().Lookup(step.Rule)
	if r == nil {
		return s.result(nil, errors.New("there is no rule "+step.Rule))
	}
	statement, err := r.Statement()
	if err != nil {
		return s.result(nil, err)
	}
	s.claim = statement.Instance(step.With).Conclusion()
	return s.result(s.prove(given))
}

func (s *search) result(theorem *rules.Theorem, err error) Result {
	if err != nil {
		return Result{Verdict: Open, Message: err.Error()}
	}
	conditions := slices.DeleteFunc(theorem.Conditions(), func(c *expr.Term) bool { return slices.ContainsFunc(s.presumed, c.Equal) })
	if len(conditions) > 0 {
		return Result{Verdict: Conditional, Theorem: theorem, Conditions: weakest(slices.Concat(theorem.Given(), s.presumed), conditions)}
	}
	return Result{Verdict: Proved, Theorem: theorem}
}
