package normal

import (
	"math/bits"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// A bound says that a variable is at least (side 1) or at most (side −1) a value.
type bound struct {
	value  Frac
	side   int
	strict bool
}

// boundsOf solves for v each fact that is linear in it, and adds the bounds of its function.
func (sc *Scope) boundsOf(v poly.Var) []bound {
	bounds, known := sc.bounds[v]
	if !known {
		var settled bool
		if bounds, settled = sc.solvedFacts(v); settled {
			if sc.bounds == nil {
				sc.bounds = map[poly.Var][]bound{}
			}
			sc.bounds[v] = slices.Clip(bounds)
		}
	}
	return append(bounds, sc.intrinsicBounds(v)...)
}

// solvedFacts is not settled if the sign of a coefficient might be found when asked at another time.
func (sc *Scope) solvedFacts(v poly.Var) (bounds []bound, settled bool) {
	settled = true
	for _, known := range sc.facts {
		if !slices.ContainsFunc(known.poly, func(s poly.Summand) bool { return s.Mono.Exp(v).Sign() != 0 }) {
			continue
		}
		if c, ok := sc.coefficients(sc.Frac(known.poly), v); ok && len(c) == 2 {
			cuts := sc.cuts
			if slope := sc.Signs(c[1]); slope.strict() {
				bounds = append(bounds, bound{sc.Quo(c[0].Neg(), c[1]), slope.side(), known.strict})
			} else if sc.cuts != cuts && sc.depth > 2 {
				settled = false
			}
		}
	}
	return bounds, settled
}

// side is 1 for signs that are not negative, −1 for those that are not positive, and otherwise 0.
func (s Signs) side() int {
	switch {
	case s.within(Nonnegative):
		return 1
	case s.within(Nonpositive):
		return -1
	}
	return 0
}

// fromBelow tries to show that a polynomial is positive or not negative, by putting bounds in place of its variables.
func (sc *Scope) fromBelow(f Frac) Signs {
	signs, tries := AnySign, 0
	p, _ := sc.Expand(f)
	isLinear := sc.isLinear(p)
	if isLinear {
		var curved bool
		if signs = sc.eliminate(p, 0, &curved); signs == Positive || !curved {
			return signs
		}
	} else {
		for _, known := range sc.facts { // f is a multiple of a fact, give or take a number
			scale := p[0].Coef.Quo(known.poly[0].Coef)
			if gap := sc.Sub(f, sc.Frac(known.poly).Scale(scale)); scale.Sign() > 0 && gap.IsConst() && gap.Coef.Sign() >= 0 {
				signs &= known.signs().plus(signOf(gap.Coef))
			}
		}
	}
	for _, v := range p.Vars() {
		if signs == Positive || tries == 3 {
			break
		}
		c, ok := sc.coefficients(f, v)
		switch {
		case !ok || len(c) > 9 || len(c) < 2:
			continue
		case len(c) == 2:
			signs &= sc.linearFromBelow(c, v)
		default:
			signs &= sc.curvedFromBelow(c, v)
		}
		// In a linear problem the order of elimination makes no difference.
		if tries++; isLinear {
			break
		}
	}
	return signs
}

// eliminate bounds a linear polynomial from below by taking away positive multiples of linear facts,
// each at most once, until a number is left. It sets curved if it passes over another kind of fact.
func (sc *Scope) eliminate(p poly.Poly, used uint64, curved *bool) Signs {
	switch {
	case len(p) == 0:
		return Nonnegative
	case len(p[0].Mono) == 0 && p[0].Coef.Sign() > 0:
		return Positive
	case len(p[0].Mono) == 0 || bits.OnesCount64(used) > deepestSignProof:
		return AnySign
	}
	v, signs := p[0].Mono[0].Var, AnySign
	sc.instantiate(v)
	for i, known := range sc.facts {
		at := slices.IndexFunc(known.poly, func(s poly.Summand) bool { return s.Mono.Exp(v).Sign() != 0 })
		if at < 0 || used&(1<<(i%64)) != 0 {
			continue
		}
		if *curved = *curved || !known.linear; known.linear && known.poly[at].Coef.Sign() == p[0].Coef.Sign() {
			sc.Spend(1)
			rest := sc.eliminate(p.Minus(p[0].Coef.Quo(known.poly[at].Coef), known.poly), used|1<<(i%64), curved)
			if rest == Positive || rest == Nonnegative && known.strict {
				return Positive
			}
			signs &= rest
		}
	}
	return signs
}

// isLinear reports whether p is linear in symbols and members of families.
func (sc *Scope) isLinear(p poly.Poly) bool {
	return !slices.ContainsFunc(p, func(s poly.Summand) bool {
		if len(s.Mono) != 1 {
			return len(s.Mono) > 1
		}
		op := sc.atoms[s.Mono[0].Var].op
		return !s.Mono[0].Exp.Is(1) || op != expr.OpSym && op != expr.OpIndex
	})
}

// linearFromBelow bounds c[0] + c[1]·v.
func (sc *Scope) linearFromBelow(c []Frac, v poly.Var) Signs {
	signs, bounds := AnySign, sc.boundsOf(v)
	if len(bounds) == 0 {
		return signs
	}
	slope := sc.Signs(c[1])
	if slope.side() == 0 {
		return sc.curvedFromBelow(c, v)
	}
	for _, b := range bounds {
		if b.side != slope.side() || signs == Positive {
			continue
		}
		if least := sc.narrow(sc.Add(c[0], sc.Mul(c[1], b.value)), Negative); least.within(Nonnegative) {
			if b.strict && slope.strict() {
				return Positive
			}
			signs &= least | Positive
		}
	}
	return signs
}

// curvedFromBelow bounds the polynomial in v with coefficients c. With v = low + t, v = high − t
// or v = (low + high·t)/(1 + t) for t ≥ 0, it is enough that no coefficient in t is negative.
func (sc *Scope) curvedFromBelow(c []Frac, v poly.Var) Signs {
	signs := AnySign
	if len(c) == 3 && sc.Has(c[2], Positive) {
		if room := sc.narrow(sc.Sub(sc.Mul(c[0], c[2]).Scale(number(4)), sc.Mul(c[1], c[1])), Negative); room.within(Nonnegative) {
			signs = room | Positive
		}
	}
	t := sc.variable(expr.OpBlank, "")
	try := func(top, bottom Frac, open, closedFar bool) {
		var terms []Frac
		for i, coef := range c {
			terms = append(terms, sc.Mul(coef, sc.Pow(top, number(i)), sc.Pow(bottom, number(len(c)-1-i))))
		}
		shifted, ok := sc.coefficients(sc.Add(terms...), t)
		total := Zero
		for i, coef := range shifted {
			s := sc.narrow(coef, Negative)
			if !s.within(Nonnegative) {
				return
			}
			if i == 0 || open {
				total = total.plus(s)
			}
		}
		if closedFar && (len(shifted) < len(c) || !sc.Has(shifted[len(c)-1], Positive)) {
			total |= Zero // at v = high the value is the last coefficient
		}
		if ok {
			signs &= total | Positive
		}
	}
	bounds := sc.boundsOf(v)
	for _, b := range bounds {
		if signs != Positive && len(c) > 2 {
			try(sc.Add(b.value, poly.Of(t).Scale(number(b.side))), poly.One, b.strict, false)
		}
		for _, high := range bounds {
			if signs != Positive && b.side > 0 && high.side < 0 {
				try(sc.Add(b.value, sc.Mul(high.value, poly.Of(t))), sc.plus(poly.Of(t), 1), b.strict, !high.strict)
			}
		}
	}
	return signs
}

// byTransform finds the signs of a polynomial through functions that increase, or under the sign of a sum.
func (sc *Scope) byTransform(f Frac) (signs Signs) {
	if len(f.Factors) == 0 || sc.isLinear(f.Factors[0].Base.Poly) {
		return AnySign
	}
	signs = sc.closedSigns(f)
	sc.Attempt(func() {
		for _, transform := range []func(Frac) (Frac, bool){sc.increasing, sc.squared, sc.logarithmic, sc.exponential} {
			if signs != AnySign {
				return
			}
			if g, ok := transform(f); ok {
				signs = sc.Signs(g)
			}
		}
		for _, v := range f.Vars() {
			if signs != AnySign || sc.atoms[v].op != expr.OpAbs && !hasRootOf(f, v) {
				continue
			}
			switch a, b, gap, ok := sc.balance(f, v); {
			case !ok:
			case gap == half && sc.Has(sc.Sub(sc.Mul(a, a), sc.Mul(b, b)), Positive):
				signs = sc.Signs(a) // a root that outweighs the rest gives the whole its sign
			case gap.Is(1) && sc.atoms[v].op == expr.OpAbs: // |u| is u or −u
				c, _ := sc.coefficients(f, v)
				bare := sc.Mul(c[1], sc.atoms[v].args[0])
				signs = sc.Signs(sc.Sub(bare, b)) | sc.Signs(sc.Sub(bare.Neg(), b))
			}
		}
		if binder, rest, ok := sc.gather(f); signs == AnySign && ok {
			if signs = sc.binderSigns(binder).plus(sc.Signs(rest)); signs == AnySign && binder.Op() == expr.OpSum && sc.isInhabited(binder) {
				count := expr.Add(expr.Sub(binder.Arg(2), binder.Arg(1)), expr.One)
				signs = sc.binderSigns(withBody(binder, expr.Add(binder.Body(), expr.Div(sc.Term(rest), count))))
			}
		}
	})
	return signs
}
