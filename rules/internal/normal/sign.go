package normal

import (
	"slices"

	"github.com/ergo/ergo/expr/poly"
)

// Signs is the set of signs that a value may have.
type Signs uint8

const (
	Negative Signs = 1 << iota
	Zero
	Positive

	Nonnegative = Zero | Positive
	Nonpositive = Zero | Negative
	Nonzero     = Negative | Positive
	AnySign     = Nonzero | Zero
)

func (s Signs) String() string {
	return [...]string{"impossible", "negative", "0", "not positive", "positive", "not 0", "not negative", "of any sign"}[s]
}

func signOf(q poly.Q) Signs { return 1 << (q.Sign() + 1) }

func (s Signs) within(t Signs) bool { return s&^t == 0 }

func (s Signs) strict() bool { return s == Positive || s == Negative }

func (s Signs) neg() Signs { return s&Zero | s&Negative<<2 | s&Positive>>2 }

func (s Signs) times(t Signs) Signs {
	product := (s | t) & Zero
	if s&Positive != 0 {
		product |= t
	}
	if s&Negative != 0 {
		product |= t.neg()
	}
	return product
}

func (s Signs) plus(t Signs) Signs {
	if sum := (s | t) & Nonzero; sum != Nonzero {
		return sum | s&t&Zero
	}
	return AnySign
}

// pow is for a power that is defined: a denominator is not 0, and a root is not negative.
func (s Signs) pow(e poly.Q) Signs {
	if e.Sign() < 0 && s != Zero {
		s &^= Zero
	}
	if s&Negative != 0 && (!e.IsInt() || isEven(e)) {
		s = s&Zero | Positive
	}
	return s
}

// Has reports whether f is known to have one of the signs.
func (sc *Scope) Has(f Frac, want Signs) bool {
	if want == Nonzero {
		return !f.IsZero() && !slices.ContainsFunc(sc.parts(f), func(p part) bool {
			return p.exp.Sign() > 0 && !sc.isNonzero(p.base) && sc.Signs(p.base)&Zero != 0
		})
	}
	return sc.narrow(f, Nonzero&^want).within(want)
}

// Signs are the signs that f may have.
func (sc *Scope) Signs(f Frac) Signs { return sc.narrow(f, Nonzero) }

func (sc *Scope) isNonzero(base Frac) bool {
	return slices.ContainsFunc(sc.nonzero, func(known Frac) bool { return poly.Same(known, base) }) ||
		len(base.Factors) > 0 && sc.isFractional(base)
}

// narrow returns the signs that f may have, trying hard only to rule out the unwanted ones.
func (sc *Scope) narrow(f Frac, unwanted Signs) Signs {
	signs := signOf(f.Coef)
	if f.IsConst() {
		return signs
	}
	sc.Spend(1)
	var open []part
	if _, isVar := f.Var(); isVar {
		return sc.search(f, Nonzero)
	}
	for _, p := range sc.parts(f) {
		if evident := sc.evident(p.base).pow(p.exp); evident.strict() {
			signs = signs.times(evident)
		} else {
			open = append(open, p)
		}
	}
	outer, direction := signs, Nonzero
	if len(open) == 1 && !isEven(open[0].exp) {
		direction = unwanted.times(outer)
	}
	var odd []Frac
	even := Positive
	for _, p := range open {
		own := sc.search(p.base, direction).pow(p.exp)
		if signs = signs.times(own); p.exp.IsInt() && !isEven(p.exp) {
			odd = append(odd, p.base)
		} else {
			even = even.times(own)
		}
	}
	// A hypothesis such as ab > 0 speaks of the product alone.
	if signs&Nonzero == Nonzero && len(odd) > 1 {
		for _, known := range sc.facts {
			if known.linear {
				continue
			}
			if ratio := sc.Quo(sc.Mul(odd...), sc.Frac(known.poly)); ratio.IsConst() {
				signs &= outer.times(even).times(signOf(ratio.Coef)).times(known.signs())
			}
		}
	}
	return signs
}

func (f fact) signs() Signs {
	if f.strict {
		return Positive
	}
	return Nonnegative
}

// evident is the sign of a variable, or that of a polynomial summand by summand.
func (sc *Scope) evident(base Frac) Signs {
	if len(base.Factors) == 0 {
		return sc.search(base, Nonzero)
	}
	total := Zero
	for _, summand := range base.Factors[0].Base.Poly {
		signs := signOf(summand.Coef)
		for _, power := range summand.Mono {
			signs = signs.times(sc.search(poly.Of(power.Var), Nonzero).pow(power.Exp))
		}
		if total = total.plus(signs); total == AnySign {
			break
		}
	}
	return total
}

// remembered returns a sum, and keeps its terms if one is the square of a polynomial, since multiplying out hides that.
func (sc *Scope) remembered(sum Frac, terms []Frac) Frac {
	hasSquare := func(f Frac) bool {
		return slices.ContainsFunc(f.Factors, func(factor poly.Factor) bool { return factor.Exp > 0 && factor.Exp%2 == 0 })
	}
	if sum.IsZero() || !slices.ContainsFunc(terms, hasSquare) {
		return sum
	}
	for _, factor := range sum.Factors {
		if factor.Exp != 1 || sc.squares[factor.Base] != nil {
			continue
		}
		scale := sc.Quo(factor.Base.Frac(), sum)
		written := make([]Frac, len(terms))
		for i, term := range terms {
			written[i] = sc.Mul(term, scale)
		}
		if !slices.ContainsFunc(written, func(f Frac) bool { return !isTotal(f) }) {
			sc.squares[factor.Base] = written
		}
	}
	return sum
}

// isTotal reports whether f has a value for all values of its variables: it has no denominator and no root.
func isTotal(f Frac) bool {
	summands := poly.Poly{{Mono: f.Mono}}
	for _, factor := range f.Factors {
		if summands = append(summands, factor.Base.Poly...); factor.Exp < 0 {
			return false
		}
	}
	return !slices.ContainsFunc(summands, func(s poly.Summand) bool {
		return slices.ContainsFunc(s.Mono, func(p poly.Power) bool { return !p.Exp.IsInt() || p.Exp.Sign() < 0 })
	})
}

type signQuery struct {
	v        poly.Var
	p        *poly.Primitive
	unwanted Signs
}

const (
	deepestSignProof = 7  // bounds that may be chained
	longestSignProof = 60 // polynomials that may be looked at for one question
)

// search finds the signs of a variable or an irreducible polynomial. A question that comes up within its own answer is left open there.
func (sc *Scope) search(base Frac, unwanted Signs) Signs {
	query := signQuery{unwanted: unwanted}
	v, isVar := base.Var()
	if isVar {
		query.v, query.unwanted, unwanted = v, Nonzero, Nonzero
		sc.instantiate(v)
	} else {
		query.p = base.Factors[0].Base
	}
	known, asked := sc.signs[query]
	if asked && known != 0 {
		return known
	}
	if sc.depth == 0 {
		sc.effort = 0
	} else if !isVar {
		sc.effort++
	}
	if asked || sc.depth >= deepestSignProof || !isVar && sc.effort > longestSignProof {
		sc.cuts++
		return AnySign
	}
	if sc.signs == nil {
		sc.signs = map[signQuery]Signs{}
	}
	answers, cuts := sc.signs, sc.cuts
	answers[query] = 0
	sc.depth++
	sc.Spend(4)

	var signs Signs
	if isVar {
		signs = sc.intrinsicSigns(v)
	} else {
		signs = sc.evident(base)
	}
	if written := sc.squares[query.p]; written != nil && !signs.strict() {
		sum := Zero
		for _, summand := range written {
			sum = sum.plus(sc.Signs(summand))
		}
		signs &= sum
	}
	if sc.isNonzero(base) {
		signs &= Nonzero
	}
	if unwanted == Nonzero && signs.side() != 0 {
		unwanted &^= signs // all that is left to do is to rule out 0
	}
	if !isVar && !signs.strict() && !sc.isLinear(query.p.Poly) {
		unwanted &^= sc.seenSigns(query.p.Poly)
	}
	if unwanted&Negative != 0 && !signs.strict() {
		signs &= sc.fromBelow(base)
	}
	if unwanted&Positive != 0 && !signs.strict() && (unwanted == Positive || signs != Nonnegative) {
		signs &= sc.fromBelow(base.Neg()).neg()
	}
	// A transform may also show that two terms differ, or join sums that the samples took to be independent.
	mayHelp := unwanted != 0 || !isVar && (signs&Zero != 0 && len(query.p.Poly) == 2 || sc.depth == 1 && sc.hasSums(base))
	if mayHelp && !signs.strict() && sc.depth <= 4 {
		if sc.depth == 1 {
			sc.effort = 0
		}
		signs &= sc.byTransform(base)
	}
	if signs == 0 { // the hypotheses contradict each other, and nothing is drawn from that
		signs = AnySign
	}

	sc.depth--
	if answers[query] = signs; sc.cuts != cuts && sc.depth > 0 && !signs.strict() {
		delete(answers, query)
	}
	return signs
}
