// Package integral advises the kernel on how to evaluate integrals.
//
// It reads an integrand by its range and its factors, and proposes instances of
// the rules in integrals.rules. Nothing here is trusted: the kernel checks each
// proposal, so a wrong guess costs only time. An integral with no closed form is
// brought to a standard position and scale, so that two ways of writing it meet.
package integral

import (
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

type term = *expr.Term

// maxDepth bounds the number of steps that lead to one integral.
const maxDepth = 10

// Advise proposes steps for a goal that is an integral, over an interval or a
// simplex, or that says of an integral that it converges or that it is +∞.
func Advise(goal *rules.Goal) {
	t := goal.Term
	switch {
	case goal.Depth > maxDepth:
	case t.Op() == expr.OpSimplex:
		overSimplex(goal)
	case t.Op() == expr.OpIntegral:
		newProblem(goal, t).evaluate()
	case t.Op() == expr.OpDefined && t.Arg(0).Op() == expr.OpIntegral:
		newProblem(goal, t.Arg(0)).converge()
	case t.Op() == expr.OpEq && t.Arg(0).Op() == expr.OpIntegral && expr.Infinity(t.Arg(1)) > 0:
		newProblem(goal, t.Arg(0)).diverge()
	}
}

// A problem is the integral of body in x from lo to hi.
type problem struct {
	goal            *rules.Goal
	outside, inside *rules.Scope // inside, x lies strictly between lo and hi
	x, body, lo, hi term
	shape                // of body
	attempts        int  // at antiderivatives, so far
	found           term // the antiderivative of body, once it has been sought
}

func newProblem(goal *rules.Goal, integral term) *problem {
	p := &problem{
		goal: goal, outside: goal.Scope, inside: goal.Scope.Inside(integral),
		x: expr.Sym(integral.Name()), body: integral.Body(), lo: integral.Arg(1), hi: integral.Arg(2),
	}
	p.shape = p.shapeOf(p.body)
	return p
}

// evaluate goes from the cheapest and surest guess to the dearest. Where all fail,
// the kernel expands the integrand and asks again about each summand.
func (p *problem) evaluate() bool {
	return p.normalize() || p.swapSum() || p.split() || p.regroup() || p.center() || p.antiderivative() ||
		p.gaussianInterval() || p.substitute() || p.improperAntiderivative() || p.standardize()
}

// try proposes a rule that should end in a closed form.
func (p *problem) try(rule string, with expr.Bindings) bool {
	return p.goal.Try(rules.Step{Rule: rule, With: with})
}

// whole binds the integral itself, for a rule about the integral of any f from a to b.
func (p *problem) whole() expr.Bindings {
	return expr.Bindings{"f": p.function(p.body), "a": p.lo, "b": p.hi}
}

func (p *problem) function(body term) term { return expr.Lambda(p.x.Name(), body) }

func (p *problem) openBelow() bool { return expr.Infinity(p.lo) < 0 }
func (p *problem) openAbove() bool { return expr.Infinity(p.hi) > 0 }
func (p *problem) onLine() bool    { return p.openBelow() && p.openAbove() }
func (p *problem) bounded() bool   { return expr.Infinity(p.lo) == 0 && expr.Infinity(p.hi) == 0 }

// less reports whether a < b is known. Either may be infinite.
func (p *problem) less(a, b term) bool {
	if i, j := expr.Infinity(a), expr.Infinity(b); i != 0 || j != 0 {
		return i < j
	}
	return p.outside.Holds(expr.Lt(a, b))
}
