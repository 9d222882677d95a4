package rules

import (
	"errors"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules/internal/normal"
)

// A Theorem says that wherever its hypotheses and its conditions hold, the terms
// of its claim are defined and the claim is true. Only this package makes one.
// The zero Theorem has no claim.
type Theorem struct {
	given, conditions   []*expr.Term
	claim               *expr.Term
	moves, used, axioms []*Rule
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
		theorem, err = ByCases(all, claim, proof.Pivot, func(given []*expr.Term) (*Theorem, error) {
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

// ByCases proves a claim by proving it in each case that the hypotheses leave open. For a pivot
// a < b the cases are a < b, a = b and a > b. For a pivot that says n is whole, they are n even and n odd.
func ByCases(given []*expr.Term, claim, pivot *expr.Term, prove func(given []*expr.Term) (*Theorem, error)) (*Theorem, error) {
	scope := NewScope(nil, nil, given...)
	var cases []*expr.Term
	switch {
	case pivot.Op() == expr.OpInteger && scope.Holds(pivot):
		n := pivot.Arg(0)
		cases = []*expr.Term{expr.Integer(expr.Div(n, expr.Two)), expr.Integer(expr.Div(expr.Add(n, expr.One), expr.Two))}
	case pivot.Op() == expr.OpLt && scope.Holds(expr.Defined(expr.Add(pivot.Args()...))):
		// The equation has no lone symbol on its left, so it does not read as a definition.
		a, b := pivot.Arg(0), pivot.Arg(1)
		cases = slices.DeleteFunc([]*expr.Term{pivot, expr.Eq(expr.Sub(b, a), expr.Zero), expr.Gt(a, b)},
			func(c *expr.Term) bool { return scope.Holds(expr.Not(c)) })
	}
	if len(cases) == 0 {
		return nil, normal.Failure("the pivot does not divide the hypotheses into cases")
	}
	out := &Theorem{given: slices.Clone(given), claim: claim, proof: Proof{Pivot: pivot}}
	for _, c := range cases {
		hypotheses := append(slices.Clone(given), c)
		part, err := prove(slices.Clone(hypotheses))
		if err != nil {
			return nil, err
		}
		if !claim.Equal(part.claim) || !sameTerms(part.given, hypotheses) {
			return nil, normal.Failure("a case proves something else")
		}
		out.conditions = append(out.conditions, part.conditions...)
		out.moves, out.used, out.axioms = union(out.moves, part.moves), union(out.used, part.used), union(out.axioms, part.axioms)
		out.proof.Cases = append(out.proof.Cases, part.proof)
	}
	split := []*Rule{Builtin().Lookup("case-split")}
	out.moves, out.used = union(split, out.moves), union(split, out.used)
	return out, nil
}

func union(a, b []*Rule) []*Rule {
	for _, r := range b {
		if !slices.Contains(a, r) {
			a = append(slices.Clip(a), r)
		}
	}
	return a
}
