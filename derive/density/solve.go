package density

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// A polynomial has coefficients free of x, lowest degree first, in a base such as x, xᵏ or log x.
type polynomial struct {
	base         *expr.Term
	coefficients []*expr.Term
}

// asPolynomial reads t as a polynomial of the least degree in one function of x.
func asPolynomial(scope *rules.Scope, t *expr.Term, x string) (polynomial, bool) {
	bases := []*expr.Term{expr.Sym(x)}
	for part := range t.All() {
		if slices.Contains([]expr.Op{expr.OpPow, expr.OpSqrt, expr.OpLog, expr.OpExp, expr.OpCos}, part.Op()) && part.Has(x) {
			bases = appendNew(bases, part)
		}
	}
	for _, base := range bases {
		coefficients, ok := scope.Coefficients(t, base)
		if !ok || len(coefficients) < 2 || slices.ContainsFunc(coefficients, func(c *expr.Term) bool { return c.Has(x) }) {
			continue
		}
		degree := len(coefficients) - 1
		if !slices.ContainsFunc(coefficients[1:degree], func(c *expr.Term) bool { return !c.IsInt(0) }) {
			return polynomial{power(base, expr.Int(int64(degree))), []*expr.Term{coefficients[0], coefficients[degree]}}, true
		}
		return polynomial{base, coefficients}, true
	}
	// Powers with symbolic exponents may be no atoms of the normal form.
	var p polynomial
	p.coefficients = []*expr.Term{expr.Zero, nil}
	for _, s := range separate(scope, t, x, expr.FreeSymbols(t)) {
		switch {
		case s.statistic.IsInt(1):
			p.coefficients[0] = s.coefficient
		case p.base != nil:
			return p, false
		default:
			p.base, p.coefficients[1] = s.statistic, s.coefficient
		}
	}
	return p, p.base != nil
}

// root proposes the x at which p vanishes. Of the two roots of a quadratic it
// takes the one where p falls. It is nil if there is no formula.
func (p polynomial) root(scope *rules.Scope, x string) *expr.Term {
	c := p.coefficients
	switch len(c) {
	case 2:
		return isolate(p.base, tidy(scope, expr.Div(negated(c[0]), c[1])), x)
	case 3:
		discriminant := simplified(scope, expr.Sub(expr.Pow(c[1], expr.Two), expr.Mul(expr.Int(4), c[2], c[0])))
		return isolate(p.base, expr.Div(expr.Add(c[1], expr.Sqrt(discriminant)), expr.Mul(expr.Int(-2), c[2])), x)
	}
	return nil
}

// solve proposes an x for which t = 0, or is nil.
func solve(scope *rules.Scope, t *expr.Term, x string) *expr.Term {
	top, _ := scope.Fraction(t)
	if top == nil {
		return nil
	}
	if p, ok := asPolynomial(scope, top, x); ok {
		return p.root(scope, x)
	}
	return nil
}

// isolate solves t = value for an x that occurs once in t, by undoing each operation. It is nil if it cannot.
func isolate(t, value *expr.Term, x string) *expr.Term {
	if t.Op() == expr.OpSym {
		return value
	}
	i := slices.IndexFunc(t.Args(), func(arg *expr.Term) bool { return arg.Has(x) })
	if i < 0 {
		return nil
	}
	others := slices.Delete(slices.Clone(t.Args()), i, i+1)
	if expr.Add(others...).Has(x) {
		return nil
	}
	switch op := t.Op(); {
	case op == expr.OpAdd:
		value = expr.Sub(value, expr.Add(others...))
	case op == expr.OpMul:
		value = expr.Div(value, expr.Mul(others...))
	case op == expr.OpNeg:
		value = negated(value)
	case op == expr.OpDiv && i == 0:
		value = times(others[0], value)
	case op == expr.OpDiv:
		value = expr.Div(others[0], value)
	case op == expr.OpPow && i == 0 && others[0].IsInt(2):
		value = expr.Sqrt(value)
	case op == expr.OpPow && i == 0:
		value = expr.Pow(value, expr.Div(expr.One, others[0]))
	case op == expr.OpPow:
		value = expr.Div(expr.Log(value), expr.Log(others[0]))
	case op == expr.OpSqrt:
		value = expr.Pow(value, expr.Two)
	case op == expr.OpExp:
		value = expr.Log(value)
	case op == expr.OpLog:
		value = expr.Exp(value)
	case op == expr.OpCos:
		value = expr.Call(expr.OpAcos, value)
	default:
		return nil
	}
	return isolate(t.Arg(i), value, x)
}

// approach proposes what t tends to at an end of the range of x, which occurs in it once.
// side is 1 at the lower end and −1 at the upper. It is nil unless t is monotone inside.
func approach(inside *rules.Scope, t *expr.Term, x string, end *expr.Term, side int64) *expr.Term {
	if t.Op() == expr.OpSym {
		return end
	}
	i := slices.IndexFunc(t.Args(), func(arg *expr.Term) bool { return arg.Has(x) })
	inner := approach(inside, t.Arg(i), x, end, side)
	direction, monotone := inside.Sign(expr.Diff(t, expr.Sym(x), nil))
	if inner == nil || !monotone {
		return nil
	}
	inverts := t.Op() == expr.OpDiv && i == 1 || t.Op() == expr.OpPow && i == 0 && inside.Holds(expr.Lt(t.Arg(1), expr.Zero))
	switch infinite := expr.Infinity(inner); {
	case infinite != 0 && inverts, infinite < 0 && t.Op() == expr.OpExp:
		return expr.Zero
	case infinite == 0 && !(inner.IsInt(0) && (inverts || t.Op() == expr.OpLog)):
		return inside.Simplify(expr.Replace(t, t.Arg(i), inner))
	case int64(direction) == side:
		return expr.Neg(expr.Inf)
	}
	return expr.Inf
}
