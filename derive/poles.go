package derive

import (
	"fmt"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

// refuteAtPole looks for a zero of a denominator that sampling cannot hit, such as √2 or π/2.
// The zero is only guessed: the normal form confirms it, and ball arithmetic the hypotheses.
func refuteAtPole(claim *expr.Term, given, conditions []*expr.Term) *refute.Witness {
	if len(claim.Args()) != 2 || slices.ContainsFunc(claim.Args(), hasUnevaluatedPart) {
		return nil
	}
	scope := rules.NewScope(nil, nil, given...)
	for _, condition := range conditions {
		if condition.Op() != expr.OpNe {
			continue
		}
		gap := expr.Sub(condition.Arg(0), condition.Arg(1))
		for _, x := range expr.FreeSymbols(gap) {
			for _, root := range likelyRoots(scope, gap, expr.Sym(x)) {
				if witness := poleAt(claim, given, x, root); witness != nil {
					return witness
				}
			}
		}
	}
	return nil
}

// hasUnevaluatedPart reports whether t may have a value although one of its parts has none.
func hasUnevaluatedPart(t *expr.Term) bool {
	return t.ContainsFunc(func(part *expr.Term) bool {
		op := part.Op()
		return op.IsBinder() || op.IsProposition() || op == expr.OpDeriv || op == expr.OpApply || op == expr.OpExpect || op == expr.OpOpaque
	})
}

// likelyRoots guesses values of x at which t is 0: for x, an angle or an exponent in t, it tries
// the roots of t as a linear or quadratic polynomial, and for an angle some multiples of π/4.
func likelyRoots(scope *rules.Scope, t, x *expr.Term) (roots []*expr.Term) {
	roots = polynomialRoots(scope, t, x)
	for part := range t.All() {
		var values []*expr.Term
		switch part.Op() {
		case expr.OpSin, expr.OpCos:
			for _, quarters := range []int64{2, 4, 1, -2, 3, 6, 8, -4} {
				values = append(values, expr.Mul(expr.Frac(quarters, 4), expr.Pi))
			}
		case expr.OpExp, expr.OpLog:
			inverse := expr.Exp
			if part.Op() == expr.OpExp {
				inverse = expr.Log
			}
			for _, value := range polynomialRoots(scope, t, part) {
				values = append(values, inverse(value))
			}
		}
		for _, value := range values {
			roots = append(roots, polynomialRoots(scope, expr.Sub(part.Arg(0), value), x)...)
		}
	}
	return roots
}

func polynomialRoots(scope *rules.Scope, t, x *expr.Term) []*expr.Term {
	switch c, _ := scope.Coefficients(t, x); len(c) {
	case 2:
		return []*expr.Term{expr.Neg(expr.Div(c[0], c[1]))}
	case 3:
		spread := expr.Sqrt(expr.Sub(expr.Mul(c[1], c[1]), expr.Mul(expr.Int(4), c[0], c[2])))
		twice := expr.Mul(expr.Two, c[2])
		return []*expr.Term{expr.Div(expr.Sub(spread, c[1]), twice), expr.Neg(expr.Div(expr.Add(spread, c[1]), twice))}
	}
	return nil
}

// poleAt is a witness at which x is root, if the hypotheses allow that and a denominator of the claim is then 0.
func poleAt(claim *expr.Term, given []*expr.Term, x string, root *expr.Term) *refute.Witness {
	scope := rules.NewScope(nil, nil)
	if root = scope.Simplify(root); root == nil || root.Has(x) {
		return nil
	}
	for part := range claim.All() {
		var below *expr.Term
		switch part.Op() {
		case expr.OpDiv:
			below = part.Arg(1)
		case expr.OpTan:
			below = expr.Call(expr.OpCos, part.Arg(0))
		case expr.OpPow:
			if scope.Holds(expr.Lt(part.Arg(1), expr.Zero)) {
				below = part.Arg(0)
			}
		}
		if below == nil || !below.Has(x) || !scope.Equal(below.With(x, root), expr.Zero) {
			continue
		}
		there := expr.Conjuncts(expr.And(given...).With(x, root), expr.Defined(root), expr.Defined(below.With(x, root)))
		for _, point := range refute.Sample(there, 1, claim.With(x, root)) {
			return &refute.Witness{Point: point, Undefined: fmt.Sprintf("with %s = %s, %s is undefined, since %s is 0",
				latex.Unicode(expr.Sym(x)), latex.Unicode(root), latex.Unicode(part), latex.Unicode(below))}
		}
	}
	return nil
}
