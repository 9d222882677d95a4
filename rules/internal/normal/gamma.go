package normal

import (
	"math/big"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// longestShift bounds the number of factors that a recurrence may write out.
const longestShift = 50

// offPoles reports whether x is known not to be 0, −1, −2, …
func (sc *Scope) offPoles(x Frac) bool {
	if x.IsConst() {
		return x.Coef.Sign() > 0 || !x.Coef.IsInt()
	}
	if sc.Has(x, Positive) || sc.isFractional(x) {
		return true
	}
	for _, known := range sc.regular {
		if gap := sc.Sub(x, known); gap.IsConst() && gap.Coef.IsInt() && gap.Coef.Sign() >= 0 {
			return true
		}
	}
	return sc.Has(x, Nonzero) && sc.Has(sc.plus(x, 1), Positive)
}

// anchor returns the common base of the arguments x + n, and the whole number x − base.
// The base is the least that is known to be off the poles. The recurrences hold between any two such points.
func (sc *Scope) anchor(x Frac) (base Frac, shift int) {
	if !sc.offPoles(x) {
		if x.IsConst() {
			Fail("Γ has a pole at %v", x.Coef)
		}
		sc.need(expr.Defined(expr.Gamma(sc.Term(x))))
	}
	offset := sc.offset(x).Floor()
	n, near := offset.Small(longestShift)
	if !near { // a far argument goes to the nearest multiple of the stride
		stride := number(2 * longestShift)
		n, _ = offset.Sub(offset.Quo(stride).Add(half).Floor().Mul(stride)).Small(longestShift)
	}
	for ; n > 0; n-- {
		if base = sc.plus(x, -n); sc.offPoles(base) {
			return base, n
		}
	}
	return sc.plus(x, -n), n
}

// rising is x(x+1)…(x+n−1), and for negative n it is 1/((x−1)…(x+n)).
func (sc *Scope) rising(x Frac, n int) Frac {
	if n < 0 {
		return sc.Quo(poly.One, sc.rising(sc.plus(x, n), -n))
	}
	factors := make([]Frac, n)
	for i := range factors {
		factors[i] = sc.plus(x, i)
	}
	return sc.Mul(factors...)
}

// gamma is Γ(x), which is never 0.
func (sc *Scope) gamma(x Frac) Frac {
	if n, ok := x.Small(1000); ok && n > 0 {
		sc.law("gamma-values")
		return poly.Const(poly.FromRat(new(big.Rat).SetInt(new(big.Int).MulRange(1, int64(n-1)))))
	}
	base, shift := sc.anchor(x)
	for range min(max(shift, -shift), 4) {
		sc.law("gamma-recurrence")
	}
	if base.IsConst() && base.Coef == half {
		sc.law("gamma-values")
		return sc.Mul(sc.power(sc.pi(), base), sc.rising(base, shift))
	}
	return sc.Mul(sc.atom(expr.OpGamma, "", base), sc.rising(base, shift))
}

// reciprocalGamma is 1/Γ(x), which is 0 at the poles, if a short shift is known to clear them.
func (sc *Scope) reciprocalGamma(x Frac) (Frac, bool) {
	if sc.IsInteger(x) && sc.Has(x, Nonpositive) {
		return Frac{}, true
	}
	for n := range 4 {
		if shifted := sc.plus(x, n); sc.offPoles(shifted) {
			return sc.Quo(sc.rising(x, n), sc.gamma(shifted)), true
		}
	}
	return Frac{}, false
}

// polygamma uses ψ⁽ⁿ⁾(x+1) = ψ⁽ⁿ⁾(x) + (−1)ⁿ n!/xⁿ⁺¹.
func (sc *Scope) polygamma(order, x Frac) Frac {
	n, ok := order.Small(longestShift)
	if !ok || n < 0 {
		Fail("the order of a polygamma function must be a small whole number")
	}
	base, shift := sc.anchor(x)
	scale := sc.rising(constant(-n), n)
	terms := []Frac{sc.polygammaAt(n, base)}
	for i := min(shift, 0); i < max(shift, 0); i++ {
		sc.law("digamma-recurrence")
		terms = append(terms, sc.Mul(scale, sc.Pow(sc.plus(base, i), number(-n-1))).Scale(number(number(shift).Sign())))
	}
	return sc.Add(terms...)
}

// polygammaAt knows the values at ½ from those at 1, and that ψ′(1) = ζ(2) and ψ‴(1) = 6ζ(4).
func (sc *Scope) polygammaAt(n int, x Frac) (value Frac) {
	switch isHalf := x.IsConst() && x.Coef == half; {
	case isHalf && n == 0:
		value = sc.Sub(sc.polygammaAt(0, poly.One), sc.logAbs(constant(4)))
	case isHalf:
		value = sc.Mul(sc.plus(sc.Pow(constant(2), number(n+1)), -1), sc.polygammaAt(n, poly.One))
	case x.Is(1) && n == 1:
		value = sc.Pow(sc.pi(), number(2)).Scale(poly.Ratio(1, 6))
	case x.Is(1) && n == 3:
		value = sc.Pow(sc.pi(), number(4)).Scale(poly.Ratio(1, 15))
	default:
		return sc.atom(expr.OpPolygamma, "", constant(n), x)
	}
	sc.law("digamma-values")
	return value
}

// binomial is n(n−1)…(n−k+1)/k! for whole k ≥ 0, and Γ(n+1)/(Γ(k+1)Γ(n−k+1)) wherever Γ(n+1) is defined.
func (sc *Scope) binomial(n, k Frac) Frac {
	sc.law("binomial-coefficient")
	top, left, right := sc.plus(n, 1), sc.plus(k, 1), sc.plus(sc.Sub(n, k), 1)
	if count, ok := k.Small(longestShift); ok && count >= 0 {
		return sc.Quo(sc.rising(right, count), sc.gamma(left))
	}
	isCount := func(f Frac) bool { return sc.IsInteger(f) && sc.Has(f, Nonnegative) }
	if isCount(k) && sc.Has(n, Negative) {
		return sc.Quo(sc.Mul(sc.alternating(k), sc.gamma(sc.Sub(k, n))), sc.Mul(sc.gamma(n.Neg()), sc.gamma(left)))
	}
	if sc.offPoles(top) {
		a, leftKnown := sc.reciprocalGamma(left)
		b, rightKnown := sc.reciprocalGamma(right)
		if leftKnown && rightKnown || leftKnown && a.IsZero() || rightKnown && b.IsZero() {
			return sc.Mul(sc.gamma(top), a, b)
		}
	} else if !isCount(k) {
		sc.require(n, Nonnegative)
	}
	for _, f := range []Frac{top, left, right} {
		if !sc.offPoles(f) {
			sc.wish(sc.plus(f, -1))
		}
	}
	return sc.atom(expr.OpBinomial, "", n, k)
}

// doubleFactorial uses (2m)!! = 2ᵐ m! and (2m−1)!! = 2ᵐ Γ(m+½)/√π.
func (sc *Scope) doubleFactorial(n Frac) Frac {
	sc.law("double-factorial")
	sc.requireInteger(n)
	sc.require(sc.plus(n, 1), Nonnegative)
	for odd := range 2 {
		if m := sc.plus(n, odd).Scale(half); sc.IsInteger(m) {
			scale := sc.Quo(sc.power(constant(2), m), sc.power(sc.pi(), constant(odd).Scale(half)))
			return sc.Mul(scale, sc.gamma(sc.plus(n.Scale(half), 1)))
		}
	}
	for _, name := range expr.FreeSymbols(sc.Term(n)) {
		sc.Keep(Note{Kind: Wish, Prop: expr.Integer(expr.Sym(name))})
	}
	return sc.atom(expr.OpDoubleFactorial, "", n)
}
