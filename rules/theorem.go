package rules

import (
	"errors"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A Theorem says that wherever its hypotheses and its conditions hold, the terms
// of its claim are defined and the claim is true. Only this package makes one.
// The zero Theorem has no claim.
type Theorem struct {
	given, conditions   []*expr.Term
	claim               *expr.Term
	moves, used, axioms []*Rule
	wishes              []*expr.Term
	proof               Proof
}

// Given are the hypotheses.
func (t *Theorem) Given() []*expr.Term { return slices.Clone(t.given) }

// Conditions are what the proof needs beyond the hypotheses.
func (t *Theorem) Conditions() []*expr.Term { return slices.Clone(t.conditions) }

// Claim is what was proved.
func (t *Theorem) Claim() *expr.Term { return t.claim }

// Rules are those that carry one side of the claim to the other. There is always one at least.
func (t *Theorem) Rules() []*Rule { return slices.Clone(t.moves) }

// Used are all the rules in the proof, those that served both sides alike or only a side condition included.
func (t *Theorem) Used() []*Rule { return slices.Clone(t.used) }

// Axioms are the users' rules that the theorem rests on and that were not derived.
func (t *Theorem) Axioms() []*Rule { return slices.Clone(t.axioms) }

// Wishes are as in [Stuck]: with one of them a proof might need fewer conditions.
func (t *Theorem) Wishes() []*expr.Term { return slices.Clone(t.wishes) }

// Proof is what [Replay] needs to make the theorem again.
func (t *Theorem) Proof() Proof { return t.proof }

// A Proof records the choices of a search. It proves nothing until it is replayed.
type Proof struct {
	Assumed []*expr.Term // hypotheses that became conditions
	Lemmas  []Step
	Advice  []Step
	Opaque  bool       // see [Problem]
	Pivot   *expr.Term // if set, the proof is by its Cases
	Cases   []Proof
	// Induction says that Pivot is "start ≤ n", and that the Cases are the base and the step.
	Induction bool
}

// Replay checks a proof without any search.
func Replay(set *Set, given []*expr.Term, claim *expr.Term, proof Proof) (*Theorem, error) {
	all := slices.Concat(given, proof.Assumed)
	var theorem *Theorem
	var err error
	if proof.Pivot == nil {
		theorem, err = Check(Problem{Rules: set, Given: all, Lemmas: proof.Lemmas, Opaque: proof.Opaque, Advisor: func(goal *Goal) {
			_ = slices.ContainsFunc(proof.Advice, goal.Try) || slices.ContainsFunc(proof.Advice, goal.Reduce)
		}}, claim)
	} else {
		cases := slices.Clone(proof.Cases)
		by := ByCases
		if proof.Induction {
			by = ByInduction
		}
		theorem, err = by(all, claim, proof.Pivot, func(given []*expr.Term, claim *expr.Term) (*Theorem, error) {
			if len(cases) == 0 {
				return nil, errors.New("a case has no proof")
			}
			next := cases[0]
			cases = cases[1:]
			return Replay(set, given, claim, next)
		})
	}
	if err != nil {
		return nil, err
	}
	return theorem.Conditional(len(proof.Assumed)), nil
}

// Conditional is the theorem with its last n hypotheses counted as conditions.
func (t *Theorem) Conditional(n int) *Theorem {
	out, kept := *t, len(t.given)-n
	out.given, out.conditions = t.given[:kept], slices.Concat(t.given[kept:], t.conditions)
	out.proof.Assumed = slices.Concat(t.given[kept:], t.proof.Assumed)
	return &out
}
