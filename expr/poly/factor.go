package poly

import (
	"math"
	"slices"
)

// Factor splits the factors of f as far as it readily can. It finds every factor that
// lacks some variable or is linear in one. Each is confirmed by exact division.
func (r *Ring) Factor(f Frac) Frac {
	if !slices.ContainsFunc(f.Factors, func(factor Factor) bool { return !factor.Base.irreducible() }) {
		return f
	}
	out := Frac{Coef: f.Coef, Mono: f.Mono}
	for _, factor := range f.Factors {
		for _, part := range r.factorsOf(factor.Base) {
			out = r.times(out, Frac{Coef: one, Factors: []Factor{{part.Base, part.Exp * factor.Exp}}})
		}
	}
	return out
}

func (p *Primitive) irreducible() bool { return len(p.factors) == 1 && p.factors[0].Base == p }

func (r *Ring) factorsOf(p *Primitive) []Factor {
	if p.factors == nil {
		factors := p.alone[:]
		// By Gauss's lemma the divisor and the quotient are primitive, so no content is left over.
		if divisor, quotient := r.findDivisor(p.Poly); divisor != nil {
			factors = r.Factor(r.times(divisor.Frac(), r.Frac(quotient))).Factors
		}
		p.factors = factors
	}
	return p.factors
}

func (r *Ring) findDivisor(p Poly) (*Primitive, Poly) {
	isLinear := !slices.ContainsFunc(p, func(s Summand) bool { return len(s.Mono) > 1 || len(s.Mono) == 1 && !s.Mono[0].Exp.Is(1) })
	if isLinear || len(p) > 400 {
		return nil, nil
	}
	v, by := simplestVariable(p)
	shortest := slices.MinFunc(by, func(a, b Coefficient) int { return len(a.Poly) - len(b.Poly) })
	for _, factor := range r.Factor(r.Frac(shortest.Poly)).Factors {
		if quotient := r.exactQuotient(p, factor.Base.Poly); quotient != nil {
			return factor.Base, quotient
		}
	}
	var step Q
	for _, c := range by {
		step = step.GCD(c.Exp)
	}
	for _, unit := range slices.Compact([]Q{step.GCD(one), step}) {
		if degree, ok := by[len(by)-1].Exp.Quo(unit).Small(12); ok && degree > 1 {
			if divisor, quotient := r.findLinearDivisor(p, Power{v, unit}, by); divisor != nil {
				return divisor, quotient
			}
		}
	}
	return nil, nil
}

// simplestVariable picks a variable of low degree, and writes p in its powers.
func simplestVariable(p Poly) (Var, []Coefficient) {
	var best Var
	var lowest Q
	for _, v := range p.Vars() {
		var top, unit Q = Q{}, one
		for _, s := range p {
			e := s.Mono.Exp(v)
			if unit = unit.GCD(e); e.Cmp(top) > 0 {
				top = e
			}
		}
		degree := top.Quo(unit)
		if lowest.Sign() == 0 || degree.Cmp(lowest) < 0 {
			best, lowest = v, degree
		}
	}
	return best, p.By(best)
}

// findLinearDivisor uses the rational root theorem: if a·u − b divides p, then a divides
// its leading coefficient in u, and b its constant one.
func (r *Ring) findLinearDivisor(p Poly, u Power, by []Coefficient) (*Primitive, Poly) {
	samples := make([]float64, len(by))
	for i, c := range by {
		samples[i] = r.sampleOf(c.Poly)
	}
	isRoot := func(x float64) bool {
		var sum, size float64
		for i, c := range by {
			term := samples[i] * math.Pow(x, c.Exp.Quo(u.Exp).Float())
			sum, size = sum+term, size+math.Abs(term)
		}
		return math.Abs(sum) <= 1e-9*size
	}
	constants := r.divisors(by[0].Poly)
	for _, a := range r.divisors(by[len(by)-1].Poly) {
		r.Spend(len(constants) / 4)
		for _, b := range constants {
			for _, sign := range []int64{1, -1} {
				if !isRoot(float64(sign) * b.sample / a.sample) {
					continue
				}
				candidate := r.appendExpansion(nil, r.times(a.Frac, Frac{Coef: one, Mono: Monomial{u}}))
				divisor := r.Frac(r.appendExpansion(candidate, b.Scale(Int(-sign))).collect()).Factors[0].Base
				if quotient := r.exactQuotient(p, divisor.Poly); quotient != nil {
					return divisor, quotient
				}
			}
		}
	}
	return nil, nil
}

type divisor struct {
	Frac
	sample float64
}

// divisors lists the first few hundred divisors of p.
func (r *Ring) divisors(p Poly) []divisor {
	f := r.Factor(r.Frac(p))
	all := []divisor{{One, 1}}
	include := func(prime Frac, times int) {
		sample := r.Fingerprint(prime)
		for level := all; times > 0 && len(all) < 200; times-- {
			start := len(all)
			for _, d := range level {
				all = append(all, divisor{r.times(d.Frac, prime), d.sample * sample})
			}
			level = all[start:]
		}
	}
	for _, factor := range f.Factors {
		include(factor.Base.Frac(), factor.Exp)
	}
	for _, power := range f.Mono {
		unit := power.Exp.GCD(one)
		if times, ok := power.Exp.Quo(unit).Small(12); ok {
			include(Frac{Coef: one, Mono: Monomial{{power.Var, unit}}}, times)
		}
	}
	for _, prime := range Primes(f.Coef) {
		include(Const(prime.Base), prime.Exp)
	}
	return all
}

// A Prime is a prime factor with its exponent.
type Prime struct {
	Base Q
	Exp  int
}

// Primes factors |q|, for q ≠ 0. A part with no factor below 1000 is left whole, unless it is a square.
func Primes(q Q) []Prime {
	var primes []Prime
	for i, n := range []Q{q.Num().Abs(), q.Denom()} {
		each := 1 - 2*i
		for p := int64(2); p < 1000 && Int(p*p).Cmp(n) <= 0; p += 1 + p%2 {
			count := 0
			for quotient := n.Quo(Int(p)); quotient.IsInt(); quotient = n.Quo(Int(p)) {
				n, count = quotient, count+each
			}
			if count != 0 {
				primes = append(primes, Prime{Int(p), count})
			}
		}
		if root := Int(int64(math.Sqrt(min(n.Float(), 1e30)))); !n.Is(1) && root.Mul(root).Cmp(n) == 0 {
			n, each = root, 2*each
		}
		if !n.Is(1) {
			primes = append(primes, Prime{n, each})
		}
	}
	return primes
}
