package density

import (
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// A pointMass is an end of a parameter's range, such as p = 0, at which one outcome has all the probability.
type pointMass struct {
	at       *expr.Term // parameter = end
	short    *expr.Term // the bound with its end left out
	outcome  *expr.Term
	there    setting // the other ranges
	theorems []*rules.Theorem
}

// pointMassAt proves that d is 1 at an end of its support and 0 elsewhere, when a closed bound is met.
func (d *Density) pointMassAt(prover derive.Prover, bound *expr.Term) (pointMass, bool) {
	if bound.Op() != expr.OpLe || !d.Support.Discrete || d.Length != nil {
		return pointMass{}, false
	}
	parameter, end := bound.Arg(0), bound.Arg(1)
	if parameter.Op() != expr.OpSym {
		parameter, end = end, parameter
	}
	if parameter.Op() != expr.OpSym || end.Op() != expr.OpNum {
		return pointMass{}, false
	}
	mass := pointMass{at: expr.Eq(parameter, end), short: expr.Lt(bound.Arg(0), bound.Arg(1))}
	if d.isWhole(parameter.Name()) {
		mass.short = expr.Le(plus(end, 1), parameter)
		if parameter == bound.Arg(0) {
			mass.short = expr.Le(parameter, plus(end, -1))
		}
	}
	e := d.substituted(mass.bindings())
	mass.there = newSetting(prover, slices.DeleteFunc(e.Ranges, func(r *expr.Term) bool { return len(expr.FreeSymbols(r)) == 0 })...)
	lower, upper := e.Support.Lower, e.Support.Upper
	for _, candidate := range []struct{ outcome, from, to *expr.Term }{{lower, plus(lower, 1), upper}, {upper, lower, plus(upper, -1)}} {
		if expr.Infinity(candidate.outcome) != 0 {
			continue
		}
		mass.outcome = candidate.outcome
		mass.theorems = []*rules.Theorem{mass.there.prove(expr.Eq(e.Formula.With(d.Variable, mass.outcome), expr.One))}
		if mass.theorems[0] != nil && !lower.Equal(upper) {
			x := expr.Sym(d.Variable)
			elsewhere := mass.there.assume(append(between(candidate.from, x, candidate.to, expr.Le), expr.Integer(x))...)
			mass.theorems = append(mass.theorems, elsewhere.prove(expr.Eq(e.Formula, expr.Zero)))
		}
		if !slices.Contains(mass.theorems, nil) {
			return mass, true
		}
	}
	return pointMass{}, false
}

func (m pointMass) bindings() expr.Bindings { return expr.Bindings{m.at.Arg(0).Name(): m.at.Arg(1)} }

// atEnds extends the last part of d to the point masses, where it is value(outcome), or to
// none of them if value is nil. A case keeps an end only if its formula is proved right there.
func (s *session) atEnds(d *Derivation, value func(outcome *expr.Term) *expr.Term) {
	part := &d.Parts[len(d.Parts)-1]
	var own []Case
	for _, end := range s.ends {
		there, covered := end.there.assume(d.Given...), false
		var want *expr.Term
		if value != nil {
			want = expr.Subst(value(end.outcome), end.bindings())
		}
		for i := range part.Cases {
			c := &part.Cases[i]
			var same *rules.Theorem
			if want != nil && there.scope.Holds(expr.Subst(expr.And(c.When...), end.bindings())) {
				same = there.prove(expr.Eq(expr.Subst(c.Value, end.bindings()), want))
			}
			if same != nil {
				c.Theorems, covered = slices.Concat(c.Theorems, end.theorems, []*rules.Theorem{same}), true
			} else if !s.prover.Scope(slices.Concat(s.Ranges, c.When)...).Holds(end.short) {
				c.When = appendNew(c.When, end.short)
			}
		}
		if want != nil && !covered {
			if defined := there.prove(expr.Defined(want)); defined != nil {
				own = append(own, Case{[]*expr.Term{end.at}, want, append(slices.Clip(end.theorems), defined)})
			}
		}
	}
	part.Cases = append(part.Cases, own...)
}
