// Package refute evaluates terms and looks for counterexamples.
//
// A [Witness] is a point that provably satisfies the hypotheses, and at which
// the claim fails beyond the error bounds of ball arithmetic, or has a side with
// no value. Float64 only chooses the points that balls then judge.
//
// Integrals, infinite sums and limits have estimated errors. They refute only by
// a wide margin, at two precisions that agree, and only where their constants are
// moderate. Divergence is read from the trend of the terms out to 2^±2048.
//
// Agreement at sampled points is evidence, and never proof. Budgets count
// steps, so the same call always gives the same answer.
package refute

import (
	"fmt"

	"github.com/ergo/ergo/expr"
)

// An Outcome is what the sampled points say of a claim.
type Outcome int

// The outcomes.
const (
	Unknown Outcome = iota // no point could be judged
	Agrees                 // the claim held at every point that could be judged
	Differs                // it failed at one
)

func (o Outcome) String() string { return [...]string{"unknown", "agrees", "differs"}[o] }

// Options adjust [Search]. The zero value takes the hypotheses to be complete.
type Options struct {
	// Lenient suits documents, whose authors leave conditions out. A point at which a
	// side is undefined is skipped, unless all are or it diverges within stated
	// ranges. A symbol with no stated range is positive, if that gives the sides values.
	Lenient bool
	// Literal takes nothing as read. Otherwise a hypothesis with no link to the claim is taken to be satisfiable,
	// an undeclared length starts at 1, and an undeclared subscript lies within the sums over its family.
	Literal bool
	// Quick tries fewer points, and does not take integrals, series and limits to high precision.
	Quick bool
	// Random models the variables that are declared random by a joint distribution with three
	// outcomes. That is right only if the hypotheses say all that is known of them.
	Random bool
	// Smooth puts a generic smooth function for each one known only by name.
	// That is right only if the claim is meant for every such function.
	Smooth bool
	// SpotCheck accepts a hypothesis about every real number if it holds at a spread of them, and
	// an equation whose sides are too close to tell apart. A witness is then no longer certain.
	SpotCheck bool
}

// A Result is the outcome of [Search].
type Result struct {
	Outcome Outcome
	Witness *Witness // set if the outcome is Differs
	Agreed  int      // how many points satisfied the claim
}

// A Witness is a counterexample.
type Witness struct {
	Point       Point
	Left, Right string // the values of the sides, to enough digits to tell them apart; empty if there is none
	Gap         string // the left side less the right, where only that is known
	Undefined   string // which side has no value and why, if that is the failure
}

// String is of the form "at a = 2 the left side is 6, the right side is 3".
func (w *Witness) String() string {
	finding := w.Undefined
	switch {
	case finding != "":
	case w.Gap != "":
		finding = "the left side less the right is " + w.Gap
	case w.Left == "":
		finding = "the claim is false"
	default:
		finding = fmt.Sprintf("the left side is %s, the right side is %s", w.Left, w.Right)
	}
	if at := w.Point.String(); at != "" {
		return "at " + at + " " + finding
	}
	return finding
}

// Budgets, in operations on float64. One on balls costs 16 or more.
const (
	screenSteps = 1 << 16
	quickSteps  = 1 << 21
	searchSteps = 1 << 23
)

// Screen tries a claim at a few generic points in float64. It is a hint, never a verdict.
func Screen(claim *expr.Term, given []*expr.Term) Outcome { return Options{}.Screen(claim, given) }

// Screen is [Screen] with the models and conventions of opt.
func (opt Options) Screen(claim *expr.Term, given []*expr.Term) Outcome {
	claims, given := unquantify(claim, given)
	p := newProblem(claims, given, opt)
	if p.blocked {
		return Unknown
	}
	s, outcome := newSampler(p, &shared{steps: screenSteps, options: opt}), Unknown
	for trial, agreed := 0, 0; trial < 6 && agreed < 2 && s.steps > 0; trial++ {
		if s.start(trial, generic); !s.settle() {
			continue
		}
		switch judge(&s.evaluator, s.terms).status {
		case fails:
			return Differs
		case passes:
			outcome, agreed = Agrees, agreed+1
		}
		if len(s.slots) == 0 {
			break
		}
	}
	return outcome
}

// Search looks for a counterexample to a claim: a comparison, or any other proposition.
func Search(claim *expr.Term, given []*expr.Term, opt Options) Result {
	claims, given := unquantify(claim, given)
	p := newProblem(claims, given, opt)
	if p.blocked {
		return Result{}
	}
	budget := &shared{steps: searchSteps, options: opt}
	if opt.Quick {
		budget.steps = quickSteps
	}
	return (&search{sampler: newSampler(p, budget)}).run()
}

// unquantify frees the variables of an outer "for all", moves premises among the
// hypotheses, and splits what is left into claims that must all hold.
func unquantify(claim *expr.Term, given []*expr.Term) (claims, hypotheses []*expr.Term) {
	hypotheses = given[:len(given):len(given)]
	for {
		switch claim.Op() {
		case expr.OpForAll:
			if expr.And(hypotheses...).Has(claim.Name()) {
				claim = expr.Rename(claim, expr.Fresh(claim.Name(), append(hypotheses, claim)...))
			}
			claim = claim.Body()
		case expr.OpImplies:
			claim, hypotheses = claim.Arg(1), append(hypotheses, claim.Arg(0))
		default:
			return expr.Conjuncts(claim), hypotheses
		}
	}
}
