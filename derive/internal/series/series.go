// Package series advises the kernel on how to evaluate sums and products.
//
// It reads a summand by its range and by the ratio of one term to the last, and
// proposes instances of the rules in series.rules. Nothing here is trusted: the
// kernel checks each proposal, so a wrong guess costs only time.
package series

import (
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

type term = *expr.Term

const (
	highestDegree = 12 // of a polynomial factor, and of a pole
	longestGap    = 12 // the most terms that are added to complete a range
)

// Advise proposes steps for a goal that is a sum or a product, or that says of a series that it converges or is +∞.
func Advise(goal *rules.Goal) {
	switch t := goal.Term; {
	case t.Op() == expr.OpCounts:
		overCounts(goal)
	case t.Op() == expr.OpSum && isExplicit(t):
		newProblem(goal, t).sum()
	case t.Op() == expr.OpProd && isExplicit(t):
		newProblem(goal, t).product()
	case t.Op() == expr.OpDefined && isSeries(t.Arg(0)):
		newProblem(goal, t.Arg(0)).converge()
	case t.Op() == expr.OpEq && isSeries(t.Arg(0)) && expr.Infinity(t.Arg(1)) > 0:
		p := newProblem(goal, t.Arg(0))
		p.try("divergence-by-comparison", p.over(p.body))
	}
}

// isExplicit reports whether a binder's variable keeps out of subscripts and of functions known only by name.
func isExplicit(binder term) bool {
	if !binder.Body().Uses(expr.OpIndex, expr.OpApply) {
		return true
	}
	for t := range binder.Body().All() {
		if (t.Op() == expr.OpIndex || t.Op() == expr.OpApply) && t.Has(binder.Name()) {
			return false
		}
	}
	return true
}

func isSeries(t term) bool {
	return t.Op() == expr.OpSum && expr.Infinity(t.Arg(2)) > 0 && isExplicit(t)
}

// A problem is the sum or the product of body over k from lo to hi.
type problem struct {
	goal            *rules.Goal
	outside, inside *rules.Scope // inside, k is in its range
	k, body, lo, hi term
}

func newProblem(goal *rules.Goal, binder term) *problem {
	return &problem{
		goal: goal, outside: goal.Scope, inside: goal.Scope.Inside(binder),
		k: expr.Sym(binder.Name()), body: binder.Body(), lo: binder.Arg(1), hi: binder.Arg(2),
	}
}

// sum gives up on a body that mixes kinds of terms. The kernel then expands it, and asks about each summand.
func (p *problem) sum() bool {
	switch {
	case expr.Infinity(p.lo) < 0 && p.endless():
		return p.try("two-sided-series", p.over(p.body))
	case expr.Infinity(p.lo) < 0:
		return p.try("reflect-sum", p.over(p.body))
	case p.cut():
		return true
	}
	s, ok := p.read()
	switch {
	case !ok:
		return p.central() || p.logarithms() || p.difference() || p.endless() && p.limitOfPartial()
	case s.isRational() && len(s.poles) > 0 && p.rational(s):
		return true
	case s.doubled != nil:
		return p.everyOther(s, s.doubled)
	}
	s = p.absorbPoles(s)
	if p.endless() {
		return p.trim(s) || p.complete(s) || p.gosper(s)
	}
	return p.complete(s) || p.trim(s) || p.gosper(s)
}

// cut splits the range at or just before an index where the body changes its formula.
func (p *problem) cut() bool {
	if !p.body.Uses(expr.OpCases, expr.OpAbs, expr.OpMin, expr.OpMax) {
		return false
	}
	for part := range p.body.All() {
		var boundary term
		switch op := part.Op(); {
		case op == expr.OpAbs:
			boundary = part.Arg(0)
		case op == expr.OpMin || op == expr.OpMax || expr.OpEq <= op && op <= expr.OpLe:
			boundary = expr.Sub(part.Arg(0), part.Arg(1))
		default:
			continue
		}
		slope, offset, ok := p.linear(boundary)
		for before := 0; ok && before < 2; before++ {
			if c := p.outside.Simplify(plus(expr.Neg(expr.Div(offset, slope)), -before)); c != nil && p.divides(c) {
				with := p.over(p.body)
				with["c"] = c
				return p.goal.Reduce(rules.Step{Rule: "cut-sum", With: with})
			}
		}
	}
	return false
}

// divides reports whether the range is shown to be that up to c and that after c, and neither is plainly empty.
func (p *problem) divides(c term) bool {
	within := func(a, b term) bool { return p.outside.Holds(expr.Le(a, b)) && !p.outside.Equal(a, b) }
	return p.outside.Holds(expr.Integer(c)) && within(plus(p.lo, -1), c) && (p.endless() || within(c, p.hi))
}

// central is for a term C(2k, k)·xᵏ, whose second term is 2x times the first.
func (p *problem) central() bool {
	if !p.endless() || !p.lo.IsInt(0) || !p.body.Uses(expr.OpGamma, expr.OpBinomial) {
		return false
	}
	x := p.inside.Simplify(expr.Div(p.at(p.body, expr.One), expr.Mul(expr.Two, p.at(p.body, expr.Zero))))
	return x != nil && p.try("central-binomial-series", expr.Bindings{"x": x})
}

// converge compares a series with Σ k⁻ˢ. Where its terms fall like a power of k, s is halfway from 1 to that power.
func (p *problem) converge() bool {
	size := p.inside.Simplify(expr.Abs(p.body))
	if size == nil {
		return false
	}
	with := p.over(p.body)
	with["g"], with["s"] = p.function(size), expr.Two
	decay := p.outside.Evaluate(expr.Limit(p.k.Name(), expr.Inf, 0, expr.Neg(expr.Div(expr.Log(size), expr.Log(p.k)))))
	if decay != nil && !decay.Uses(expr.OpInf) {
		with["s"] = expr.Div(plus(decay, 1), expr.Two)
	}
	return p.try("convergence-by-comparison", with)
}

// try proposes a rule that should end in a closed form.
func (p *problem) try(rule string, with expr.Bindings) bool {
	return p.goal.Try(rules.Step{Rule: rule, With: with})
}

// over binds the variables of a rule about any f(k) from m to n.
func (p *problem) over(f term) expr.Bindings {
	return expr.Bindings{"f": p.function(f), "m": p.lo, "n": p.hi}
}

// split sums each of the parts by itself. Their total must be a constant multiple of the body.
func (p *problem) split(parts []term) bool {
	j := expr.Fresh("j", append(parts, p.k)...)
	var cases []term
	for i, part := range parts {
		cases = append(cases, part, expr.Eq(expr.Sym(j), integer(i+1)))
	}
	with := p.over(expr.Lambda(j, expr.Call(expr.OpCases, cases...)))
	with["d"] = integer(len(parts))
	return p.try("sum-term-by-term", with)
}

// shift renumbers the terms, so that the one at k = start comes at 0.
func (p *problem) shift(start term) bool {
	with := p.over(p.body)
	with["c"] = start
	return p.try("renumber-sum", with)
}

// extend begins the sum at an earlier start, where f continues the body.
func (p *problem) extend(f, start term) bool {
	with := p.over(f)
	with["c"] = start
	return p.try("add-first-terms", with)
}

func (p *problem) endless() bool { return expr.Infinity(p.hi) > 0 }

func (p *problem) function(body term) term { return expr.Lambda(p.k.Name(), body) }

func (p *problem) at(t, k term) term { return t.With(p.k.Name(), k) }

// gap is a − b, if that is a whole number from 0 to longestGap.
func (p *problem) gap(a, b term) (int, bool) {
	difference := p.outside.Simplify(expr.Sub(a, b))
	if difference == nil {
		return 0, false
	}
	n, ok := difference.Int64()
	return int(n), ok && 0 <= n && n <= longestGap
}

// linear writes t as slope·k + offset.
func (p *problem) linear(t term) (slope, offset term, ok bool) {
	coefs, ok := p.inside.Coefficients(t, p.k)
	if !ok || len(coefs) != 2 {
		return nil, nil, false
	}
	return coefs[1], coefs[0], true
}

func integer(n int) term { return expr.Int(int64(n)) }

func plus(t term, n int) term { return expr.Add(t, integer(n)) }

func isNegative(t term) bool { return t.Op() == expr.OpNeg }
