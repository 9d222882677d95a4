package rules

import (
	"cmp"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules/internal/normal"
)

// ByCases proves a claim by proving it in each case that the hypotheses leave open. For a pivot
// a < b the cases are a < b, a = b and a > b. For a pivot that says n is whole, they are n even and n odd.
// A hypothesis that is a disjunction is a pivot too.
func ByCases(given []*expr.Term, claim, pivot *expr.Term, prove Subproof) (*Theorem, error) {
	scope := NewScope(nil, nil, given...)
	var cases []*expr.Term
	switch {
	case scope.scope.IsRandom(pivot): // an expectation runs over all its cases at once
	case pivot.Op() == expr.OpOr && slices.ContainsFunc(given, pivot.Equal):
		for _, c := range pivot.Args() {
			if c.Op() == expr.OpEq {
				c = asFact(c)
			}
			cases = append(cases, c)
		}
	case pivot.Op() == expr.OpInteger && scope.Holds(pivot):
		n := pivot.Arg(0)
		cases = []*expr.Term{expr.Integer(expr.Div(n, expr.Two)), expr.Integer(expr.Div(expr.Add(n, expr.One), expr.Two))}
	case pivot.Op() == expr.OpLt && scope.Holds(expr.Defined(expr.Add(pivot.Args()...))):
		a, b := pivot.Arg(0), pivot.Arg(1)
		cases = slices.DeleteFunc([]*expr.Term{pivot, asFact(expr.Eq(b, a)), expr.Gt(a, b)},
			func(c *expr.Term) bool { return scope.Holds(expr.Not(c)) })
	}
	if len(cases) == 0 {
		return nil, normal.Failure("the pivot does not divide the hypotheses into cases")
	}
	whole := combined("case-split", given, claim, Proof{Pivot: pivot})
	for _, c := range cases {
		if err := whole.include(prove, append(slices.Clone(given), c), claim); err != nil {
			return nil, err
		}
	}
	return whole, nil
}

// ByInduction proves an equation for every whole n ≥ start. The pivot is "start ≤ n", for a number and a symbol,
// and must be a hypothesis, as must "n is whole". No other hypothesis that mentions n is used.
func ByInduction(given []*expr.Term, claim, pivot *expr.Term, prove Subproof) (*Theorem, error) {
	if pivot.Op() != expr.OpLe || !slices.ContainsFunc(given, pivot.Equal) || claim.Op() != expr.OpEq || claim.Uses(expr.OpExpect) {
		return nil, normal.Failure("there is nothing to do induction on")
	}
	start, n := pivot.Arg(0), pivot.Arg(1)
	if _, whole := start.Int64(); !whole || n.Op() != expr.OpSym || !slices.ContainsFunc(given, expr.Integer(n).Equal) {
		return nil, normal.Failure("induction needs a whole number with a lower bound")
	}
	others := slices.DeleteFunc(slices.Clone(given), func(prop *expr.Term) bool { return prop.Has(n.Name()) })
	if len(others) < len(given)-2 && claim.Uses(expr.OpDeriv) {
		return nil, normal.Failure("a derivative may see through a hypothesis that mentions the variable of the induction")
	}
	whole := combined("induction", given, claim, Proof{Pivot: pivot, Induction: true})
	err := whole.include(prove, others, claim.With(n.Name(), start))
	if err == nil {
		err = whole.include(prove, append(others, expr.Integer(n), pivot, asFact(claim)), claim.With(n.Name(), expr.Add(n, expr.One)))
	}
	if err != nil || len(whole.conditions) > 0 {
		return nil, cmp.Or[error](err, normal.Failure("a step of the induction needs a condition"))
	}
	return whole, nil
}

// A Subproof proves a part of a proof by cases or by induction. It is not trusted.
type Subproof func(given []*expr.Term, claim *expr.Term) (*Theorem, error)

func combined(rule string, given []*expr.Term, claim *expr.Term, proof Proof) *Theorem {
	named := []*Rule{Builtin().Lookup(rule)}
	return &Theorem{given: slices.Clone(given), claim: claim, moves: named, used: named, proof: proof}
}

func (t *Theorem) include(prove Subproof, given []*expr.Term, claim *expr.Term) error {
	part, err := prove(slices.Clone(given), claim)
	if err != nil {
		return err
	}
	if !claim.Equal(part.claim) || !sameTerms(part.given, given) {
		return normal.Failure("a part of the proof proves something else")
	}
	t.conditions = append(t.conditions, part.conditions...)
	t.moves, t.used, t.axioms = union(t.moves, part.moves), union(t.used, part.used), union(t.axioms, part.axioms)
	t.proof.Cases = append(t.proof.Cases, part.proof)
	return nil
}

// asFact keeps an equation from reading as the definition of its left side, which derivatives would see through.
func asFact(equation *expr.Term) *expr.Term {
	return expr.Eq(expr.Call(expr.OpAdd, equation.Arg(0)), equation.Arg(1))
}

func union(a, b []*Rule) []*Rule {
	for _, r := range b {
		if !slices.Contains(a, r) {
			a = append(slices.Clip(a), r)
		}
	}
	return a
}
