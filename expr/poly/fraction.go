package poly

import (
	"math/big"
	"slices"
)

// A Frac is a rational function, Coef·Mono·∏ Factors. The zero Frac is 0.
// Fracs are not changed once made.
type Frac struct {
	Coef    Q
	Mono    Monomial
	Factors []Factor // in the order in which the ring made their bases
}

// A Factor is a polynomial with a whole exponent other than 0.
type Factor struct {
	Base *Primitive
	Exp  int
}

// One is 1.
var One = Frac{Coef: one}

// Const is the number q.
func Const(q Q) Frac { return Frac{Coef: q} }

// Of is the variable v.
func Of(v Var) Frac {
	if int(v) < len(firstPowers) {
		return Frac{Coef: one, Mono: firstPowers[v : v+1 : v+1]}
	}
	return Frac{Coef: one, Mono: Monomial{{v, one}}}
}

// firstPowers spares most calls of [Of] an allocation.
var firstPowers = func() (powers [256]Power) {
	for v := range powers {
		powers[v] = Power{Var(v), one}
	}
	return powers
}()

// Frac is p as a fraction.
func (p *Primitive) Frac() Frac { return Frac{Coef: one, Factors: p.alone[:]} }

// IsZero reports whether f is written as 0. [Ring.Equal] looks further.
func (f Frac) IsZero() bool { return f.Coef.Sign() == 0 }

// IsConst reports whether f is the number f.Coef.
func (f Frac) IsConst() bool { return len(f.Mono) == 0 && len(f.Factors) == 0 }

// Is reports whether f is the number n.
func (f Frac) Is(n int32) bool { return f.IsConst() && f.Coef.Is(n) }

// Small is f as an int, if it is a whole number no further than limit from 0.
func (f Frac) Small(limit int) (int, bool) {
	n, ok := f.Coef.Small(limit)
	return n, ok && f.IsConst()
}

// Var is the variable that f is, if it is one.
func (f Frac) Var() (Var, bool) {
	if !f.Coef.Is(1) || len(f.Factors) > 0 || len(f.Mono) != 1 || !f.Mono[0].Exp.Is(1) {
		return 0, false
	}
	return f.Mono[0].Var, true
}

// Vars lists the variables of f, latest first. The caller must not change the list.
func (f Frac) Vars() []Var {
	if len(f.Mono) == 0 && len(f.Factors) == 1 {
		return f.Factors[0].Base.vars
	}
	vars := make([]Var, len(f.Mono))
	for i, power := range f.Mono {
		vars[i] = power.Var
	}
	for _, factor := range f.Factors {
		vars = append(vars, factor.Base.vars...)
	}
	return latestFirst(vars)
}

// Scale is q·f.
func (f Frac) Scale(q Q) Frac {
	if q.Sign() == 0 {
		return Frac{}
	}
	f.Coef = f.Coef.Mul(q)
	return f
}

// Neg is −f.
func (f Frac) Neg() Frac { return f.Scale(Int(-1)) }

// Split returns f as a product of two parts. The second has the powers and factors with a variable that is wanted.
func (f Frac) Split(wanted func(Var) bool) (without, with Frac) {
	without, with = Const(f.Coef), One
	for _, power := range f.Mono {
		if wanted(power.Var) {
			with.Mono = append(with.Mono, power)
		} else {
			without.Mono = append(without.Mono, power)
		}
	}
	for _, factor := range f.Factors {
		if slices.ContainsFunc(factor.Base.vars, wanted) {
			with.Factors = append(with.Factors, factor)
		} else {
			without.Factors = append(without.Factors, factor)
		}
	}
	return without, with
}

func mergeFactors(a, b []Factor, combine func(x, y int) int) []Factor {
	var out []Factor
	for len(a)+len(b) > 0 {
		var next Factor
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].Base.id < b[0].Base.id:
			next, a = Factor{a[0].Base, combine(a[0].Exp, 0)}, a[1:]
		case len(a) == 0 || b[0].Base.id < a[0].Base.id:
			next, b = Factor{b[0].Base, combine(0, b[0].Exp)}, b[1:]
		default:
			next, a, b = Factor{a[0].Base, combine(a[0].Exp, b[0].Exp)}, a[1:], b[1:]
		}
		if next.Exp != 0 {
			out = append(out, next)
		}
	}
	return out
}

// mostExponent keeps sums and products of factors' exponents from overflowing.
const mostExponent = 1 << 14

// times multiplies without cancelling or reducing.
func (r *Ring) times(a, b Frac) Frac {
	if a.IsZero() || b.IsZero() {
		return Frac{}
	}
	r.Spend(1 + (len(a.Factors)+len(b.Factors))/4)
	if len(a.Factors) == 0 {
		a, b = b, a
	}
	if len(b.Factors) == 0 {
		return Frac{r.paid(a.Coef.Mul(b.Coef)), a.Mono.mul(b.Mono), a.Factors}
	}
	return Frac{r.paid(a.Coef.Mul(b.Coef)), a.Mono.mul(b.Mono), mergeFactors(a.Factors, b.Factors, func(x, y int) int {
		if max(x+y, -x-y) > mostExponent {
			panic(ErrBudget)
		}
		return x + y
	})}
}

// Mul is the product of factors.
func (r *Ring) Mul(factors ...Frac) Frac {
	product := One
	for _, f := range factors {
		product = r.times(product, f)
	}
	return r.cancel(r.reduce(product))
}

// Quo is a/b, for b not written as 0.
func (r *Ring) Quo(a, b Frac) Frac { return r.Mul(a, r.Pow(b, Int(-1))) }

// Pow is fⁿ for a whole number n. If n is negative, f must not be written as 0.
func (r *Ring) Pow(f Frac, n Q) Frac {
	switch {
	case n.Sign() == 0:
		return One
	case f.IsZero() || n.Is(1):
		return f
	case n.Sign() < 0:
		f = r.Factor(f)
	}
	out := Frac{Coef: r.powQ(f.Coef, n)}
	for _, power := range f.Mono {
		out.Mono = append(out.Mono, Power{power.Var, r.paid(power.Exp.Mul(n))})
	}
	for _, factor := range f.Factors {
		e, ok := n.Mul(Int(int64(factor.Exp))).Small(mostExponent)
		if !ok {
			panic(ErrBudget)
		}
		out.Factors = append(out.Factors, Factor{factor.Base, e})
	}
	return r.reduce(out)
}

func (r *Ring) powQ(q, n Q) Q {
	if q.Is(1) || q.Is(-1) {
		if n.Mul(Ratio(1, 2)).IsInt() {
			return one
		}
		return q
	}
	if n.Sign() < 0 {
		q, n = q.Inv(), n.Neg()
	}
	e, ok := n.Small(1 << 20 / q.Bits())
	switch {
	case !ok:
		panic(ErrBudget)
	case e == 1:
		return q
	case e == 2:
		return r.paid(q.Mul(q))
	}
	x, exponent := q.Rat(), big.NewInt(int64(e))
	return r.paid(FromRat(new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), exponent, nil), new(big.Int).Exp(x.Denom(), exponent, nil))))
}

// VarPow is v to any rational power.
func (r *Ring) VarPow(v Var, e Q) Frac {
	if e.Sign() == 0 {
		return One
	}
	return r.reduce(Frac{Coef: one, Mono: Monomial{{v, e}}})
}

// turns is the number of whole periods in a root's exponent.
func (r *Ring) turns(p Power) Q {
	if period := r.vars[p.Var].period; period.Sign() != 0 {
		return p.Exp.Quo(period).Floor()
	}
	return Q{}
}

func (r *Ring) unreduced(s Summand) bool {
	return slices.ContainsFunc(s.Mono, func(p Power) bool { return r.turns(p).Sign() != 0 })
}

// reduce brings the exponents of roots in f's monomial within their periods.
func (r *Ring) reduce(f Frac) Frac {
	for _, power := range f.Mono {
		if turns := r.turns(power); turns.Sign() != 0 {
			root := r.vars[power.Var]
			f.Mono = f.Mono.quo(Monomial{{power.Var, turns.Mul(root.period)}})
			return r.reduce(r.times(f, r.Pow(root.value, turns)))
		}
	}
	return f
}

// cancel divides the factors above by those below, where it can.
func (r *Ring) cancel(f Frac) Frac {
	for _, below := range f.Factors {
		for _, above := range f.Factors {
			if below.Exp > 0 || above.Exp < 0 || above.Base.irreducible() {
				continue
			}
			if quotient := r.exactQuotient(above.Base.Poly, below.Base.Poly); quotient != nil {
				f = r.times(f, Frac{Coef: one, Factors: []Factor{{above.Base, -above.Exp}}})
				return r.cancel(r.times(f, r.Pow(r.times(r.Frac(quotient), below.Base.Frac()), Int(int64(above.Exp)))))
			}
		}
	}
	return f
}

// Add is the sum of terms.
func (r *Ring) Add(terms ...Frac) Frac {
	if slices.ContainsFunc(terms, Frac.IsZero) {
		terms = slices.DeleteFunc(slices.Clone(terms), Frac.IsZero)
	}
	switch len(terms) {
	case 0:
		return Frac{}
	case 1:
		return terms[0]
	}
	shared := terms[0].Factors
	for _, t := range terms[1:] {
		shared = mergeFactors(shared, t.Factors, func(x, y int) int { return min(x, y) })
	}
	sum := make(Poly, 0, 2*len(terms))
	for _, t := range terms {
		t.Factors = mergeFactors(t.Factors, shared, func(x, y int) int { return x - y })
		sum = r.appendExpansion(sum, t)
	}
	return r.Mul(r.reduced(sum.collect()), Frac{Coef: one, Factors: shared})
}

// Sub is a − b.
func (r *Ring) Sub(a, b Frac) Frac { return r.Add(a, b.Neg()) }

// reduced is p with every root's exponent within its period.
func (r *Ring) reduced(p Poly) Frac {
	if !slices.ContainsFunc(p, r.unreduced) {
		return r.Frac(p)
	}
	terms := make([]Frac, len(p))
	for i, s := range p {
		terms[i] = r.reduce(Frac{Coef: s.Coef, Mono: s.Mono})
	}
	return r.Add(terms...)
}

// appendExpansion multiplies out f, leaving aside its factors with negative exponents.
func (r *Ring) appendExpansion(out Poly, f Frac) Poly {
	if len(f.Factors) == 0 {
		return append(out, Summand{f.Coef, f.Mono})
	}
	if len(f.Factors) == 1 && f.Factors[0].Exp == 1 { // a monomial keeps the order of the summands
		return r.appendProduct(out, Poly{{f.Coef, f.Mono}}, f.Factors[0].Base.Poly)
	}
	p := Poly{{f.Coef, f.Mono}}
	for _, factor := range f.Factors {
		for range factor.Exp {
			p = r.appendProduct(nil, p, factor.Base.Poly).collect()
		}
	}
	return append(out, p...)
}

// Expand returns f as a polynomial, in which exponents may be negative, times the rest: its factors with negative exponents.
func (r *Ring) Expand(f Frac) (Poly, Frac) {
	if f.IsZero() {
		return nil, One
	}
	p, rest := r.appendExpansion(nil, f), One
	for _, factor := range f.Factors {
		if factor.Exp < 0 {
			rest.Factors = append(rest.Factors, factor)
		}
	}
	if slices.ContainsFunc(p, r.unreduced) {
		return r.Expand(r.times(r.reduced(p), rest))
	}
	return p, rest
}

// Summands returns fractions that add up to f: monomials, and monomials over its
// denominator that division leaves as a remainder.
func (r *Ring) Summands(f Frac) []Frac {
	p, below := r.Expand(f)
	var remainder Poly
	if len(below.Factors) > 0 {
		p, remainder = r.divide(p, r.appendExpansion(nil, r.Pow(below, Int(-1))), false)
	}
	var out []Frac
	for _, s := range p {
		out = append(out, r.reduce(Frac{Coef: s.Coef, Mono: s.Mono}))
	}
	for _, s := range remainder {
		out = append(out, r.reduce(Frac{s.Coef, s.Mono, below.Factors}))
	}
	return out
}

// Same reports whether a and b are written alike.
func Same(a, b Frac) bool {
	return a.Coef.Cmp(b.Coef) == 0 && a.Mono.compare(b.Mono) == 0 && slices.Equal(a.Factors, b.Factors)
}

// Equal reports whether a − b is 0.
func (r *Ring) Equal(a, b Frac) bool { return Same(a, b) || r.Vanishes(r.Sub(a, b)) }

// Vanishes reports whether f is 0. A product can be 0 when its factors are not, as (|x| − x)(|x| + x) is.
func (r *Ring) Vanishes(f Frac) bool {
	isRoot := func(v Var) bool { return r.vars[v].period.Is(2) }
	if len(f.Factors) > 1 && slices.ContainsFunc(f.Vars(), isRoot) {
		p, _ := r.Expand(f)
		return len(p) == 0
	}
	return f.IsZero()
}
