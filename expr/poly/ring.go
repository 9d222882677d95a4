// Package poly does exact arithmetic on rational functions of many variables.
//
// A [Frac] is kept as a product: multiplying never expands, and adding expands
// only what the summands do not share, so (a+b)²⁰⁰ stays small. Every operation
// is an identity wherever the denominators of its operands are not zero. A
// variable takes a fractional exponent only if the caller gives it one, and so
// only where the caller knows that it is not negative.
//
// Floating point is used to skip hopeless work, and never to decide that two things are equal.
package poly

import (
	"errors"
	"math"
)

// ErrBudget is the value with which a [Ring] panics when its steps are used up.
var ErrBudget = errors.New("the limit on work per step was reached")

// A Ring owns variables and counts work. It is not safe for concurrent use.
type Ring struct {
	steps int
	vars  []variable
	known map[float64][]*Primitive
	count int // of primitives
}

type variable struct {
	sample float64 // an arbitrary value at which to fingerprint fractions
	period Q       // if not 0, the variable to this power equals value
	value  Frac
}

// NewRing makes a ring that will take the given number of steps.
func NewRing(steps int) *Ring { return &Ring{steps: steps, known: map[float64][]*Primitive{}} }

// Spend counts steps against the budget, and panics with [ErrBudget] past it.
func (r *Ring) Spend(steps int) {
	if r.steps -= steps; r.steps < 0 {
		panic(ErrBudget)
	}
}

// Left is the number of steps still to spend.
func (r *Ring) Left() int { return r.steps }

// Allow sets the number of steps still to spend.
func (r *Ring) Allow(steps int) { r.steps = steps }

// paid charges for a large number, by the quadratic cost of keeping it in lowest terms.
func (r *Ring) paid(q Q) Q {
	if q.big != nil {
		size := q.Bits() / 512
		r.Spend(2 + size*size)
	}
	return q
}

// NewVar adds a free variable.
func (r *Ring) NewVar() Var {
	_, sample := math.Modf(math.Sqrt(float64(len(r.vars))+2) * 61.8033988749895)
	r.vars = append(r.vars, variable{sample: 0.5 + sample})
	return Var(len(r.vars) - 1)
}

// NewRoot adds a variable v with v^period = value, as |x|² = x² or sin² = 1 − cos².
// Results keep its exponents from 0 up to the period.
func (r *Ring) NewRoot(period int32, value Frac) Var {
	sample := math.Pow(math.Abs(r.Fingerprint(value)), 1/float64(period))
	r.vars = append(r.vars, variable{sample, Q{n: period}, value})
	return Var(len(r.vars) - 1)
}

// A Primitive is a polynomial of several summands with no common factor in them,
// and a positive leading coefficient. A ring holds one copy of each.
type Primitive struct {
	Poly
	id      int
	sample  float64
	vars    []Var
	alone   [1]Factor // itself to the first power
	factors []Factor  // nil until it is factored
}

// Frac splits p, which must be collected, into its content and a primitive polynomial.
func (r *Ring) Frac(p Poly) Frac {
	if len(p) == 0 {
		return Frac{}
	}
	content := Frac{Coef: p[0].Coef, Mono: p[0].Mono}
	if len(p) == 1 {
		return content
	}
	for _, s := range p[1:] {
		content.Coef = content.Coef.GCD(s.Coef)
		content.Mono = content.Mono.merge(s.Mono, least)
	}
	content.Coef = content.Coef.Mul(Int(int64(p[0].Coef.Sign())))
	rest := make(Poly, len(p))
	for i, s := range p {
		rest[i] = Summand{s.Coef.Quo(content.Coef), s.Mono.quo(content.Mono)}
	}
	content.Factors = r.intern(rest).alone[:]
	return content
}

func (r *Ring) intern(p Poly) *Primitive {
	r.Spend(len(p))
	sample := r.sampleOf(p)
	key := sample
	if math.IsNaN(key) {
		key = 0
	}
	for _, known := range r.known[key] {
		if known.equal(p) {
			return known
		}
	}
	made := &Primitive{Poly: p, id: r.count, sample: sample, vars: p.Vars()}
	made.alone[0] = Factor{made, 1}
	r.count++
	r.known[key] = append(r.known[key], made)
	return made
}

func (r *Ring) sampleOf(p Poly) (total float64) {
	for _, s := range p {
		product := s.Coef.Float()
		for _, power := range s.Mono {
			if x := r.vars[power.Var].sample; power.Exp.Is(1) {
				product *= x
			} else {
				product *= math.Pow(x, power.Exp.Float())
			}
		}
		total += product
	}
	return total
}

// Fingerprint is the value of f at an arbitrary point. Equal fractions have nearly the same.
func (r *Ring) Fingerprint(f Frac) float64 {
	product := r.sampleOf(Poly{{f.Coef, f.Mono}})
	for _, factor := range f.Factors {
		product *= math.Pow(factor.Base.sample, float64(factor.Exp))
	}
	return product
}

// Apart reports whether two fingerprints are too far apart to be of equal fractions.
func Apart(a, b float64) bool { return math.Abs(a-b) > 1e-6*(math.Abs(a)+math.Abs(b)) }
