package lower

import (
	"slices"

	"github.com/ergo/ergo/expr"
)

// Even an rt.Big cannot hold e^(10^100), yet e^z/(1 + e^z) has a value there. So
// exponentials are made to meet in one exponent, where they cancel, before any is computed.

// balanced takes the largest exponential out of each sum that is a factor or the argument of a function:
// 1 + e^z becomes e^m·(e^−m + e^(z − m)), with m = max(0, z).
func (c context) balanced(t *expr.Term) *expr.Term {
	return expr.Rewrite(t, func(t *expr.Term) *expr.Term {
		if op := t.Op(); op != expr.OpMul && op != expr.OpDiv && op != expr.OpPow && op != expr.OpLog && op != expr.OpSqrt {
			return t
		}
		return t.Map(func(arg *expr.Term) *expr.Term {
			if arg.Op() != expr.OpAdd {
				return arg
			}
			return c.balancedSum(arg)
		})
	})
}

func (c context) balancedSum(sum *expr.Term) *expr.Term {
	var exponents []*expr.Term
	for _, t := range sum.Args() {
		large, _ := monomialOf(t).partition(func(p power) bool {
			return (p.base.Op() == expr.OpExp || p.base.Op() == expr.OpPow) && c.isLarge(p)
		})
		exponent := expr.Zero
		if len(large.powers) > 0 {
			exponent = expr.Log(large.term())
		}
		if !slices.ContainsFunc(exponents, exponent.Equal) {
			exponents = append(exponents, exponent)
		}
	}
	largest := exponents[0]
	for _, exponent := range exponents[1:] {
		largest = expr.Call(expr.OpMax, largest, exponent)
	}
	if largest.IsInt(0) {
		return sum
	}
	return expr.Mul(expr.Exp(largest), sum.Map(func(t *expr.Term) *expr.Term { return expr.Div(t, expr.Exp(largest)) }))
}

// isLarge reports whether p is an exponential factor that is positive, and so has a logarithm.
func (c context) isLarge(p power) bool {
	return c.isExponential(p.base) && c.holds(expr.Gt(p.base, expr.Zero))
}

func (c context) hasExponential(m monomial) bool {
	return slices.ContainsFunc(m.powers, func(p power) bool { return c.isExponential(p.base) })
}

// isCompound reports whether an exponential is made of others, which may overflow where it does not.
func (c context) isCompound(t *expr.Term) bool {
	return methodNames[t.Op()] == "" || t.Op() == expr.OpPow && c.hasExponential(monomialOf(t.Arg(0)))
}

// underOnePower writes x^k·e^g as (x·e^(g/k))^k if x may be 0, so that x^k has no logarithm to join g with.
func (c context) underOnePower(m monomial) monomial {
	large, rest := m.partition(c.isLarge)
	i := slices.IndexFunc(rest.powers, func(p power) bool {
		return p.base.Op() == expr.OpPow && p.n == 1 && c.isExponential(p.base) && c.holds(expr.Gt(p.base.Arg(1), expr.Zero))
	})
	if i < 0 || len(large.powers) == 0 {
		return m
	}
	x, k := rest.powers[i].base.Arg(0), rest.powers[i].base.Arg(1)
	rest.powers[i].base = expr.Pow(expr.Mul(x, expr.Exp(expr.Div(expr.Log(large.term()), k))), k)
	return rest
}
