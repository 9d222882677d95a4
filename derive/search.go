package derive

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

const (
	// MaxSteps is the work that all the attempts at one claim may do together, in the units of [rules.MaxSteps].
	MaxSteps = 2 * rules.MaxSteps
	// MaxLenientSteps is the same for a step of a document, where there are many to judge.
	MaxLenientSteps = rules.MaxSteps / 2
	stepsPerAttempt = 500 // for the work outside the kernel
	deepestSplits   = 4   // cases within cases
)

// A search proposes to the kernel ever more elaborate proofs of one claim.
type search struct {
	Prover
	claim    *expr.Term
	lemmas   []rules.Step
	presumed []*expr.Term // what a document takes for granted
	steps    int          // still to spend

	lastScope *rules.Scope
	lastGiven []*expr.Term
}

func (p Prover) search(claim *expr.Term, lemmas ...rules.Step) *search {
	s := &search{Prover: p, claim: claim, lemmas: lemmas, steps: MaxSteps}
	if p.Lenient {
		s.steps = MaxLenientSteps
	}
	return s
}

func (s *search) rules() *rules.Set { return cmp.Or(s.Rules, rules.Builtin()) }

// scope is the Scope of the hypotheses, which are read again only if they have changed.
func (s *search) scope(given []*expr.Term) *rules.Scope {
	if s.lastScope == nil || !slices.Equal(given, s.lastGiven) {
		s.lastScope, s.lastGiven = s.Scope(given...), given
	}
	return s.lastScope
}

func (s *search) problem(given []*expr.Term) rules.Problem {
	return rules.Problem{Rules: s.Rules, Given: given, Lemmas: s.lemmas, Advisor: advise, Steps: &s.steps}
}

// An attempt is the kernel's answer: a theorem, perhaps with conditions, or why there is none.
type attempt struct {
	theorem *rules.Theorem
	err     error
}

func (a attempt) complete() bool { return a.err == nil && len(a.theorem.Conditions()) == 0 }

func (a attempt) stuck() *rules.Stuck {
	if a.err == nil {
		return &rules.Stuck{Needs: a.theorem.Conditions(), Wishes: a.theorem.Wishes()}
	}
	if stuck, ok := errors.AsType[*rules.Stuck](a.err); ok {
		return stuck
	}
	return &rules.Stuck{}
}

// check calls the kernel. Where both sides have an integral or a series it first leaves them as they stand,
// so that the step is put down to what was done inside them and not to their values.
func (s *search) check(problem rules.Problem) attempt {
	if s.steps -= stepsPerAttempt; s.steps < 0 {
		return attempt{err: rules.ErrBudget}
	}
	var opaque attempt
	hasBinder := func(side *expr.Term) bool {
		return side.Uses(expr.OpIntegral, expr.OpSum, expr.OpSimplex, expr.OpCounts)
	}
	if sides := s.claim.Args(); s.claim.Op() == expr.OpEq && hasBinder(sides[0]) && hasBinder(sides[1]) && mayBeEvaluated(s.claim) {
		problem.Opaque = true
		if opaque.theorem, opaque.err = rules.Check(problem, s.claim); opaque.complete() {
			return opaque
		}
		problem.Opaque = false
	}
	theorem, err := rules.Check(problem, s.claim)
	if opaque.theorem != nil && (err != nil || len(theorem.Conditions()) >= len(opaque.theorem.Conditions())) {
		return opaque
	}
	return attempt{theorem, err}
}

// mayBeEvaluated reports whether t has a binder other than a finite sum or product over subscripts, which has no closed form.
func mayBeEvaluated(t *expr.Term) bool {
	return t.ContainsFunc(func(part *expr.Term) bool {
		op := part.Op()
		return op.IsBinder() && (op != expr.OpSum && op != expr.OpProd || part.Uses(expr.OpInf) || !part.Body().Uses(expr.OpIndex))
	})
}

func (s *search) prove(given []*expr.Term) (*rules.Theorem, error) {
	first := s.check(s.problem(given))
	if first.complete() {
		return first.theorem, nil
	}
	all := given
	if s.Lenient && len(first.stuck().Needs) > 0 {
		if s.presumed = presumed(s.claim, given); len(s.presumed) > 0 {
			all = slices.Concat(given, s.presumed)
			first = s.check(s.problem(all))
		}
	}
	best := first
	if !first.complete() {
		best = s.persist(all, first)
	}
	if best.err != nil {
		return nil, best.err
	}
	return best.theorem.Conditional(len(all) - len(given)), nil
}

// persist looks for a full proof and for one under conditions. A document seldom
// states every sign, so there the conditions come first, and are then argued away if they can be.
func (s *search) persist(given []*expr.Term, first attempt) attempt {
	stuck := first.stuck()
	if op := s.claim.Op(); s.Lenient && first.err != nil && (op == expr.OpLt || op == expr.OpLe) && s.claim.Size() > 5 {
		for _, name := range expr.FreeSymbols(s.claim) { // as in −n/θ² < 0
			stuck.Wishes = append(stuck.Wishes, expr.Gt(expr.Sym(name), expr.Zero))
		}
	}
	if s.Lenient && len(stuck.Needs)+len(stuck.Wishes) > 0 {
		if conditional := s.underConditions(given, first); conditional.err == nil {
			s.steps = min(s.steps, MaxLenientSteps/16)
			if len(stuck.Needs) == 0 && s.mayHold(given) {
				if full := s.elaborate(given, first, 0); full.complete() {
					return full
				}
			}
			return conditional
		} else if first.err == nil {
			if full := s.elaborate(given, first, 0); full.complete() {
				return full
			}
			return attempt{err: conditional.err}
		}
	}
	best := first
	if s.mayHold(given) {
		best = s.elaborate(given, first, 0)
	}
	if best.complete() || s.Lenient && best.err != nil {
		return best
	}
	return s.underConditions(given, best)
}

// mayHold spares the search a claim that is evidently false.
func (s *search) mayHold(given []*expr.Term) bool {
	return refute.Screen(s.claim, given) != refute.Differs
}

// elaborate goes on from an attempt with lemmas, and then by cases.
func (s *search) elaborate(given []*expr.Term, plain attempt, depth int) attempt {
	best := s.withLemmas(given, plain)
	if best.complete() || depth == deepestSplits || s.steps < 0 {
		return best
	}
	for _, pivot := range s.pivots(given, best.stuck()) {
		theorem, err := rules.ByCases(given, s.claim, pivot, s.subproof(depth+1))
		if err == nil {
			return attempt{theorem: theorem}
		}
	}
	if left := best.stuck().Left; depth == 0 && left != nil && left.Uses(expr.OpSum, expr.OpProd) {
		for _, pivot := range given {
			if pivot.Op() == expr.OpLe && isUpperBound(pivot.Arg(1), left) {
				if theorem, err := rules.ByInduction(given, s.claim, pivot, s.subproof(deepestSplits)); err == nil {
					return attempt{theorem: theorem}
				}
			}
		}
	}
	return best
}

// subproof proves a case, or a part of an induction, with no conditions.
func (s *search) subproof(depth int) rules.Subproof {
	return func(given []*expr.Term, claim *expr.Term) (*rules.Theorem, error) {
		defer func(outer *expr.Term) { s.claim = outer }(s.claim)
		s.claim = claim
		a := s.check(s.problem(given))
		if !a.complete() && s.mayHold(given) {
			a = s.elaborate(given, a, depth)
		}
		if a.err == nil && !a.complete() {
			a.err = errors.New("a case needs a condition")
		}
		return a.theorem, a.err
	}
}

// isUpperBound reports whether the symbol n is in the upper bound of a sum or a product in t.
func isUpperBound(n, t *expr.Term) bool {
	return t.ContainsFunc(func(part *expr.Term) bool {
		return (part.Op() == expr.OpSum || part.Op() == expr.OpProd) && n.Op() == expr.OpSym && part.Arg(2).Has(n.Name())
	})
}

// pivots lists a few comparisons on which to split cases: the kernel's wishes, the edge
// of a need that is nearly met, and the values of a whole number with a short range.
func (s *search) pivots(given []*expr.Term, stuck *rules.Stuck) []*expr.Term {
	scope := s.scope(given)
	var pivots []*expr.Term
	for _, prop := range given {
		if prop.Op() == expr.OpOr && !slices.ContainsFunc(prop.Args(), scope.Holds) {
			pivots = append(pivots, prop)
		}
	}
	for _, need := range stuck.Needs {
		if need.Op() == expr.OpLt && scope.Holds(expr.Le(need.Arg(0), need.Arg(1))) {
			pivots = append(pivots, need)
		} else if need.Op() == expr.OpNe {
			pivots = append(pivots, expr.Lt(need.Arg(1), need.Arg(0)))
		}
	}
	if s.Lenient && len(pivots) < len(stuck.Needs) {
		return nil // it will take conditions in any case
	}
	for _, wish := range stuck.Wishes {
		if wish.Op() != expr.OpForAll {
			pivots = append(pivots, wish)
		}
	}
	for _, name := range expr.FreeSymbols(s.claim) {
		x := expr.Sym(name)
		if !slices.ContainsFunc(given, expr.Integer(x).Equal) || !x.Equal(scope.Simplify(x)) {
			continue
		}
		for low := int64(3); low >= -1; low-- {
			if scope.Holds(expr.Ge(x, expr.Int(low))) {
				if scope.Holds(expr.Le(x, expr.Int(low+deepestSplits-1))) || len(stuck.Needs)+len(stuck.Wishes) > 0 {
					pivots = append(pivots, expr.Gt(x, expr.Int(low)))
				}
				break
			}
		}
	}
	return pivots[:min(len(pivots), 2)]
}
