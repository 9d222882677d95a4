package derive

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

// value is the normal form of t, if the kernel finds one that needs no conditions.
func (p Prover) value(t *expr.Term, given []*expr.Term) *expr.Term {
	theorem, err := rules.Evaluate(p.search(nil).problem(given), t)
	if err != nil || len(theorem.Conditions()) > 0 {
		return nil
	}
	return theorem.Claim().Arg(1)
}

// refuteGap looks at the proved difference between the sides, in which all that they share has
// cancelled. So it sees a difference however small it is beside them.
func (p Prover) refuteGap(claim *expr.Term, given []*expr.Term) *refute.Witness {
	if claim.Op() != expr.OpEq || p.Lenient {
		return nil
	}
	gap := p.value(expr.Sub(claim.Arg(0), claim.Arg(1)), given)
	if gap == nil || gap.Uses(expr.OpIntegral, expr.OpLimit, expr.OpInf, expr.OpSimplex) {
		return nil
	}
	witness := refute.Search(expr.Eq(gap, expr.Zero), given, refute.Options{Quick: true}).Witness
	if witness == nil || witness.Undefined != "" {
		return nil
	}
	return &refute.Witness{Point: witness.Point, Gap: witness.Left}
}

// nesting is the most integrals in t that lie one inside another.
func nesting(t *expr.Term) (depth int) {
	if !t.Uses(expr.OpIntegral) {
		return 0
	}
	for _, arg := range t.Args() {
		depth = max(depth, nesting(arg))
	}
	if t.Op() == expr.OpIntegral {
		depth++
	}
	return depth
}

// refuteValues compares the proved closed forms of a claim's integrals, series and limits, or forms with fewer
// nested integrals. That is quicker and surer than working them out numerically.
func (p Prover) refuteValues(claim *expr.Term, given []*expr.Term) *refute.Witness {
	analytic := []expr.Op{expr.OpIntegral, expr.OpLimit, expr.OpInf}
	if claim.Op() != expr.OpEq || !claim.Uses(analytic...) || p.Lenient {
		return nil
	}
	values := slices.Clone(claim.Args())
	for i, side := range values {
		if side.Uses(analytic...) && expr.Infinity(side) == 0 {
			if values[i] = p.value(side, given); values[i] == nil {
				return nil
			}
		}
		if values[i].Uses(analytic...) && expr.Infinity(values[i]) == 0 && nesting(values[i]) >= nesting(side) {
			return nil
		}
	}
	if expr.Infinity(values[0]) == expr.Infinity(values[1]) {
		simpler := expr.Eq(values[0], values[1])
		return refute.Search(simpler, given, refute.Options{Quick: !simpler.Uses(expr.OpIntegral)}).Witness
	}
	for _, point := range refute.Sample(given, 1, claim) {
		return &refute.Witness{Point: point, Left: latex.Unicode(values[0]), Right: latex.Unicode(values[1])}
	}
	return nil
}
