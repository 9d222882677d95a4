package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// power is base^exponent. A positive base makes it exp(exponent·log base).
func (sc *Scope) power(base, exponent Frac) Frac {
	if exponent.IsConst() {
		return sc.numericPower(base, exponent.Coef)
	}
	signs, whole := sc.Signs(base), sc.IsInteger(exponent)
	switch {
	case base.IsZero():
		sc.require(exponent, Nonnegative)
		return sc.delta(exponent)
	case signs == Positive:
	case signs == Negative:
		sc.requireInteger(exponent)
		return sc.Mul(sc.alternating(exponent), sc.power(base.Neg(), exponent))
	case signs.within(Nonzero) && whole, (whole || signs.within(Nonnegative)) && sc.Has(exponent, Nonnegative):
		return sc.unsplitPower(base, exponent)
	case whole:
		sc.require(base, Nonzero)
		return sc.unsplitPower(base, exponent)
	default:
		sc.require(base, Positive)
	}
	if len(sc.parts(base)) > 1 {
		sc.law("split-power")
	}
	return sc.exp(sc.Mul(exponent, sc.logAbs(base)))
}

// unsplitPower is a power whose base may be 0 or negative. Only a whole number comes off its exponent.
func (sc *Scope) unsplitPower(base, exponent Frac) Frac {
	for _, p := range sc.parts(base) {
		sc.wish(p.base)
	}
	shift := sc.offset(exponent).Floor()
	rest := sc.Sub(exponent, poly.Const(shift))
	if shift.Sign() == 0 || !sc.Has(base, Nonzero) && (shift.Sign() < 0 || !sc.Has(rest, Nonnegative)) {
		return sc.atom(expr.OpPow, "", base, exponent)
	}
	return sc.Mul(sc.Pow(base, shift), sc.atom(expr.OpPow, "", base, rest))
}

func (sc *Scope) numericPower(base Frac, e poly.Q) Frac {
	if e.Sign() < 0 {
		sc.require(base, Nonzero)
	}
	if e.IsInt() {
		return sc.Pow(base, e)
	}
	sc.require(base, Nonnegative)
	if base.IsZero() {
		return base
	}
	// A product that is not negative is the product of its parts' magnitudes.
	var powers []Frac
	for _, p := range sc.magnitudes(base) {
		if exp := p.exp.Mul(e); exp.IsInt() {
			powers = append(powers, sc.Pow(p.base, exp))
		} else if v, ok := p.base.Var(); ok {
			powers = append(powers, sc.VarPow(v, exp))
		} else {
			powers = append(powers, sc.VarPow(sc.variable(expr.OpPow, root, p.base), exp))
		}
	}
	if _, isVar := base.Var(); len(powers) > 1 || len(base.Mono) > 0 && !isVar {
		sc.law("split-power")
	}
	return sc.Mul(powers...)
}

// magnitudes writes |f|, for f not written as 0, as a product of primes, variables and polynomials that are not negative.
func (sc *Scope) magnitudes(f Frac) []part {
	var out []part
	for _, prime := range poly.Primes(f.Coef) {
		out = append(out, part{poly.Const(prime.Base), number(prime.Exp)})
	}
	for _, p := range sc.parts(f) {
		a, isPower := sc.is(p.base, expr.OpPow)
		switch signs := sc.Signs(p.base); {
		case isPower && a.name == parity:
			continue
		case !p.exp.IsInt() || signs.within(Nonnegative):
		case signs.within(Nonpositive):
			p.base = p.base.Neg()
		default:
			sc.wish(p.base)
			p.base = poly.Of(sc.variable(expr.OpAbs, "", p.base))
		}
		out = append(out, p)
	}
	return out
}

func (sc *Scope) abs(f Frac) Frac {
	sc.law("absolute-value")
	if f.IsConst() {
		return poly.Const(f.Coef.Abs())
	}
	// The sign of the whole may be known when that of its parts is not.
	switch signs := sc.Signs(f); {
	case signs.within(Nonnegative):
		return f
	case signs.within(Nonpositive):
		return f.Neg()
	}
	product := poly.One
	for _, p := range sc.magnitudes(f) {
		product = sc.Mul(product, sc.raise(p))
	}
	return product
}

// raise is the value of a part. Only a variable can have a fractional exponent.
func (sc *Scope) raise(p part) Frac {
	if v, ok := p.base.Var(); ok {
		return sc.VarPow(v, p.exp)
	}
	return sc.Pow(p.base, p.exp)
}

// logAbs is log |f|, where f is not 0.
func (sc *Scope) logAbs(f Frac) Frac {
	var logs []Frac
	parts := sc.magnitudes(f)
	for _, p := range parts {
		var log Frac
		if a, ok := sc.is(p.base, expr.OpExp); ok {
			log = a.args[0]
		} else if a, ok := sc.is(p.base, expr.OpPow); ok && a.name == root {
			log = sc.logAbs(a.args[0])
		} else {
			log = sc.atom(expr.OpLog, "", p.base)
		}
		logs = append(logs, log.Scale(p.exp))
	}
	if len(parts) > 1 || len(parts) == 1 && !parts[0].exp.Is(1) {
		sc.law("split-logarithm")
	}
	return sc.Add(logs...)
}

// exp is the product of the exponentials of the summands of f.
func (sc *Scope) exp(f Frac) Frac {
	var powers []Frac
	for _, summand := range sc.Summands(f) {
		for _, p := range sc.independent(summand) {
			if log, ok := sc.is(p.base, expr.OpLog); ok {
				powers = append(powers, sc.numericPower(log.args[0], p.exp))
			} else {
				powers = append(powers, sc.VarPow(sc.variable(expr.OpExp, "", p.base), p.exp))
			}
		}
	}
	return sc.Mul(powers...)
}

// independent writes a summand of an exponent as a combination of those met before, if it is one,
// so that exp(1/a) is seen in exp(b/(a(a+b)))·exp(1/(a+b)). Distinct monomials are independent already.
func (sc *Scope) independent(summand Frac) []part {
	coef := summand.Coef
	summand.Coef = poly.Int(1)
	alone := []part{{summand, coef}}
	if slices.ContainsFunc(sc.exponents, func(f Frac) bool { return poly.Same(f, summand) }) {
		return alone
	}
	var below []poly.Var
	for _, f := range append(sc.exponents, summand) {
		for _, factor := range f.Factors {
			below = append(below, factor.Base.Vars()...)
		}
	}
	sc.Spend(len(sc.exponents) / 8)
	if isBelow := func(v poly.Var) bool { return slices.Contains(below, v) }; slices.ContainsFunc(summand.Vars(), isBelow) {
		kind, _ := summand.Split(isBelow)
		basis := []Frac{kind}
		for _, f := range sc.exponents {
			if other, _ := f.Split(isBelow); poly.Same(kind, other) && sc.isFinite(f) {
				basis = append(basis, f)
			}
		}
		if coefs, ok := sc.Combination(summand, basis); ok {
			var parts []part
			for i, c := range coefs {
				parts = append(parts, part{basis[i], c.Mul(coef)})
			}
			return slices.DeleteFunc(parts, func(p part) bool { return p.exp.Sign() == 0 })
		}
	}
	sc.exponents = append(sc.exponents, summand)
	return alone
}

// isFinite reports whether the denominators of f, which may come from another scope, are known not to be 0.
func (sc *Scope) isFinite(f Frac) bool {
	return !slices.ContainsFunc(sc.parts(f), func(p part) bool { return p.exp.Sign() < 0 && !sc.Has(p.base, Nonzero) })
}

// alternating is (−1)^n for a whole number n.
func (sc *Scope) alternating(n Frac) Frac {
	summands := sc.Summands(n)
	if slices.ContainsFunc(summands, func(f Frac) bool { return !sc.IsInteger(f) }) {
		summands = []Frac{n}
	}
	product := poly.One
	for _, summand := range summands {
		times := poly.Int(1)
		if unit := summand.Scale(summand.Coef.Inv()); summand.Coef.IsInt() && sc.IsInteger(unit) {
			summand, times = unit, summand.Coef
		}
		if summand.Is(1) {
			product = sc.Mul(product, sc.Pow(constant(-1), times))
		} else if !sc.IsInteger(summand.Scale(half)) {
			product = sc.Mul(product, sc.VarPow(sc.variable(expr.OpPow, parity, constant(-1), summand), times))
		}
	}
	return product
}
