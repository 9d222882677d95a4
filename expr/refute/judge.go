package refute

import (
	"fmt"
	"math"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/ball"
)

// A status is how a claim fares at one point, from best to worst.
type status int

const (
	passes    status = iota // it holds, or its sides are too close to tell apart
	undecided               // a side could not be evaluated well enough
	undefined
	fails
)

// A judgement is a status and its evidence.
type judgement[N number[N]] struct {
	status
	claim     *expr.Term
	sides     [2]N
	faults    [2]*fault
	gap       N // the left side minus the right
	estimated bool
}

// closeLog2 is the relative accuracy that it takes for two sides to agree.
const closeLog2 = -13

// judge gives the worst of the judgements of claims.
func judge[N number[N]](e *evaluator[N], claims []*expr.Term) (worst judgement[N]) {
	for i, claim := range claims {
		if j := judgeOne(e, claim); i == 0 || j.status > worst.status {
			worst = j
		}
	}
	return worst
}

func judgeOne[N number[N]](e *evaluator[N], claim *expr.Term) judgement[N] {
	e.estimated = false
	j := judgement[N]{status: undecided, claim: claim, sides: [2]N{e.unknown(), e.unknown()}, gap: e.unknown()}
	switch {
	case claim.Op() == expr.OpDefined:
		if j.sides[0], j.faults[0] = e.try(claim.Arg(0)); j.faults[0] != nil {
			j.status = undefined
		} else if j.sides[0].Finite() {
			j.status = passes
		}
	case !isComparison(claim) || expr.Infinity(claim.Arg(0)) != 0 || expr.Infinity(claim.Arg(1)) != 0:
		j.status = map[truth]status{yes: passes, maybe: undecided, no: fails}[e.holds(claim)]
		if e.estimated && j.status == fails && !isComparison(claim) {
			j.status = undecided
		}
		e.estimated = false
	default:
		for i, side := range claim.Args() {
			j.sides[i], j.faults[i] = e.try(side)
		}
		j.gap = j.sides[0].Sub(j.sides[1])
		j.status = j.compare(e.rigorous)
	}
	if j.estimated = e.estimated; e.steps <= 0 {
		j.status = undecided
	}
	return j
}

func (j *judgement[N]) compare(rigorous bool) status {
	op := j.claim.Op()
	switch sign, known := j.gap.Sign(); {
	case j.faults[0] != nil || j.faults[1] != nil:
		return undefined
	case known && satisfies(op, sign):
		return passes
	case known && (rigorous || sign == 0 || j.gap.RadiusLog2() < j.gap.Log2()-3):
		return fails
	case op != expr.OpNe && op != expr.OpLt && j.gap.Log2() <= max(j.scale()+closeLog2, 2*closeLog2) && j.gap.Finite():
		return passes
	}
	return undecided
}

// scale is the binary logarithm of the larger side.
func (j *judgement[N]) scale() float64 { return max(j.sides[0].Log2(), j.sides[1].Log2()) }

// depth is the number of leading bits that the sides share.
func (j *judgement[N]) depth() float64 {
	if signOf(j.gap) == 0 {
		return 0
	}
	return max(j.scale()-j.gap.Log2(), 0)
}

// divergent is the integral, series or limit that leaves a side undefined, or nil.
func (j *judgement[N]) divergent() *expr.Term {
	for _, f := range j.faults {
		if f != nil && f.divergent != nil {
			return f.divergent
		}
	}
	return nil
}

// witness describes a failure.
func witness(p Point, j judgement[ball.Ball]) *Witness {
	w := &Witness{Point: p}
	digits := max(shortDigits, int(j.depth()*math.Log10(2))+3)
	for i, text := range []*string{&w.Left, &w.Right} {
		switch side := j.sides[i]; {
		case j.faults[i] != nil && w.Undefined == "":
			w.Undefined = fmt.Sprintf("the %s side is undefined (%s)", [...]string{"left", "right"}[i], j.faults[i].reason)
		case side.Finite():
			correct := (side.Log2() - side.RadiusLog2()) * math.Log10(2)
			*text = describe(side, int(max(min(float64(digits), correct), 1)))
		}
	}
	return w
}
