package poly

import "slices"

// A Var is a variable of a [Ring].
type Var int32

// A Power is a variable with an exponent other than 0. The exponent may be negative or fractional.
type Power struct {
	Var Var
	Exp Q
}

// A Monomial is a product of powers, latest variable first.
type Monomial []Power

// A Summand is a monomial with a coefficient other than 0.
type Summand struct {
	Coef Q
	Mono Monomial
}

// A Poly is a sum with distinct monomials, in descending lexicographic order.
type Poly []Summand

var one = Q{n: 1}

// zip yields the exponents of each variable that is in a or b.
func zip(a, b Monomial, yield func(v Var, x, y Q) bool) {
	for more := true; more && len(a)+len(b) > 0; {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].Var > b[0].Var:
			more, a = yield(a[0].Var, a[0].Exp, Q{}), a[1:]
		case len(a) == 0 || b[0].Var > a[0].Var:
			more, b = yield(b[0].Var, Q{}, b[0].Exp), b[1:]
		default:
			more, a, b = yield(a[0].Var, a[0].Exp, b[0].Exp), a[1:], b[1:]
		}
	}
}

func (m Monomial) merge(n Monomial, combine func(x, y Q) Q) Monomial {
	out := make(Monomial, 0, len(m)+len(n))
	zip(m, n, func(v Var, x, y Q) bool {
		if e := combine(x, y); e.Sign() != 0 {
			out = append(out, Power{v, e})
		}
		return true
	})
	return out
}

func (m Monomial) mul(n Monomial) Monomial {
	switch {
	case len(m) == 0:
		return n
	case len(n) == 0:
		return m
	}
	return m.merge(n, Q.Add)
}

func (m Monomial) quo(n Monomial) Monomial {
	if len(n) == 0 {
		return m
	}
	return m.merge(n, Q.Sub)
}

func least(x, y Q) Q {
	if x.Cmp(y) < 0 {
		return x
	}
	return y
}

func (m Monomial) compare(n Monomial) (order int) {
	zip(m, n, func(_ Var, x, y Q) bool {
		order = x.Cmp(y)
		return order == 0
	})
	return order
}

func (m Monomial) divides(n Monomial) bool {
	ok := true
	zip(m, n, func(_ Var, x, y Q) bool {
		ok = x.Cmp(y) <= 0
		return ok
	})
	return ok
}

// Exp is the exponent of v.
func (m Monomial) Exp(v Var) Q {
	for _, p := range m {
		if p.Var == v {
			return p.Exp
		}
	}
	return Q{}
}

// collect sorts summands and adds those with the same monomial. It reuses p.
func (p Poly) collect() Poly {
	slices.SortFunc(p, func(a, b Summand) int { return b.Mono.compare(a.Mono) })
	out := p[:0]
	for _, s := range p {
		if last := len(out) - 1; last >= 0 && out[last].Mono.compare(s.Mono) == 0 {
			s.Coef, out = s.Coef.Add(out[last].Coef), out[:last]
		}
		if s.Coef.Sign() != 0 {
			out = append(out, s)
		}
	}
	return out
}

func (p Poly) equal(q Poly) bool {
	return slices.EqualFunc(p, q, func(a, b Summand) bool { return a.Coef.Cmp(b.Coef) == 0 && a.Mono.compare(b.Mono) == 0 })
}

// appendProduct appends the summands of p·q to out, uncollected.
func (r *Ring) appendProduct(out, p, q Poly) Poly {
	r.Spend(len(p) * len(q))
	out = slices.Grow(out, len(p)*len(q))
	for _, a := range p {
		for _, b := range q {
			out = append(out, Summand{r.paid(a.Coef.Mul(b.Coef)), a.Mono.mul(b.Mono)})
		}
	}
	return out
}

// divide returns p = quotient·d + remainder, where d's leading monomial divides
// none of the remainder's. With exact set it gives up at the first remainder.
func (r *Ring) divide(p, d Poly, exact bool) (quotient, remainder Poly) {
	for longest := 4*len(p) + 64; len(p) > 0; {
		if !d[0].Mono.divides(p[0].Mono) {
			remainder, p = append(remainder, p[0]), p[1:]
			if exact {
				break
			}
			continue
		}
		if len(quotient) > longest { // (x^1000000 − 1)/(x − 1) is better left undivided
			return quotient, append(remainder, p...)
		}
		step := Summand{p[0].Coef.Quo(d[0].Coef), p[0].Mono.quo(d[0].Mono)}
		quotient = append(quotient, step)
		r.Spend(len(p) / 4)
		p = r.appendProduct(slices.Clone(p[1:]), d[1:], Poly{{step.Coef.Neg(), step.Mono}}).collect()
	}
	return quotient, remainder
}

// exactQuotient is p/d, or nil if d does not divide p. Both are primitive.
func (r *Ring) exactQuotient(p, d Poly) Poly {
	for _, end := range [][2]Summand{{p[0], d[0]}, {p[len(p)-1], d[len(d)-1]}} {
		if !end[1].Mono.divides(end[0].Mono) || !end[0].Coef.Quo(end[1].Coef).IsInt() {
			return nil
		}
	}
	if quotient, remainder := r.divide(p, d, true); len(remainder) == 0 {
		return quotient
	}
	return nil
}

// A Coefficient is the part of a polynomial that goes with one power of a variable.
type Coefficient struct {
	Exp  Q
	Poly Poly
}

// By writes p in powers of v, lowest first.
func (p Poly) By(v Var) []Coefficient {
	var out []Coefficient
	for _, s := range p {
		e := s.Mono.Exp(v)
		i, found := slices.BinarySearchFunc(out, e, func(c Coefficient, e Q) int { return c.Exp.Cmp(e) })
		if !found {
			out = slices.Insert(out, i, Coefficient{Exp: e})
		}
		if e.Sign() != 0 {
			s.Mono = s.Mono.quo(Monomial{{v, e}})
		}
		out[i].Poly = append(out[i].Poly, s)
	}
	return out
}

// Vars lists the variables of p, latest first.
func (p Poly) Vars() []Var {
	vars := make([]Var, 0, 2*len(p))
	for _, s := range p {
		for _, power := range s.Mono {
			vars = append(vars, power.Var)
		}
	}
	return latestFirst(vars)
}

func latestFirst(vars []Var) []Var {
	slices.Sort(vars)
	slices.Reverse(vars)
	return slices.Clip(slices.Compact(vars))
}

// Minus is p − c·q.
func (p Poly) Minus(c Q, q Poly) Poly {
	out := make(Poly, 0, len(p)+len(q))
	for len(q) > 0 {
		order := -1
		if len(p) > 0 {
			order = p[0].Mono.compare(q[0].Mono)
		}
		if order > 0 {
			out, p = append(out, p[0]), p[1:]
			continue
		}
		next := Summand{q[0].Coef.Mul(c).Neg(), q[0].Mono}
		if q = q[1:]; order == 0 {
			next.Coef, p = next.Coef.Add(p[0].Coef), p[1:]
		}
		if next.Coef.Sign() != 0 {
			out = append(out, next)
		}
	}
	return append(out, p...)
}
