package poly

// Combination returns rationals c with target = Σ c[i]·basis[i], if there are any.
func (r *Ring) Combination(target Frac, basis []Frac) ([]Q, bool) {
	shared := target.Factors
	for _, b := range basis {
		shared = mergeFactors(shared, b.Factors, func(x, y int) int { return min(x, y) })
	}
	// Gaussian elimination on the numerators over one denominator. Each row remembers how it was made.
	type row struct {
		p    Poly
		made []Q
	}
	var rows []row
	eliminate := func(f Frac, made []Q) row {
		f.Factors = mergeFactors(f.Factors, shared, func(x, y int) int { return x - y })
		p := r.appendExpansion(nil, f)
		for i := 0; i < len(rows) && len(p) > 0; i++ {
			if pivot := rows[i]; pivot.p[0].Mono.compare(p[0].Mono) == 0 {
				c := p[0].Coef.Quo(pivot.p[0].Coef).Neg()
				p = r.appendProduct(p, pivot.p, Poly{{Coef: c}}).collect()
				for j := range made {
					made[j] = made[j].Add(c.Mul(pivot.made[j]))
				}
				i = -1
			}
		}
		return row{p, made}
	}
	for i, b := range basis {
		made := make([]Q, len(basis))
		made[i] = Int(-1)
		if next := eliminate(b, made); len(next.p) > 0 {
			rows = append(rows, next)
		}
	}
	rest := eliminate(target, make([]Q, len(basis)))
	return rest.made, len(rest.p) == 0
}
