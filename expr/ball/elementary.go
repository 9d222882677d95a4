package ball

import (
	"math"
	"math/big"
	"sync/atomic"
)

// guardBits are added to the precision inside a function, to absorb its rounding errors.
const guardBits = 24

// A constant keeps the most precise value computed so far.
type constant struct {
	best atomic.Pointer[Ball]
}

func (c *constant) at(bits uint, compute func(one Ball) Ball) Ball {
	best := c.best.Load()
	if best == nil || best.bits < bits+guardBits {
		value := compute(Ball{bits: max(bits+bits/4+guardBits, 256)}.whole(1))
		best = &value
		c.best.Store(best)
	}
	// Truncation and a fixed radius make the result the same whatever was asked for before.
	return best.Mid().at(bits).Mid().widened(powerOfTwo(best.top() + 1 - int64(bits)))
}

var piCache, log2Cache constant

// Pi is π, by Machin's formula.
func Pi(bits uint) Ball {
	return piCache.at(max(bits, 32), func(one Ball) Ball {
		return arcSeries(one.Div(one.whole(5)), -1).Scale(4).Sub(arcSeries(one.Div(one.whole(239)), -1).Scale(2))
	})
}

func logOfTwo(bits uint) Ball {
	return log2Cache.at(bits, func(one Ball) Ball { return arcSeries(one.Div(one.whole(3)), 1).Scale(1) })
}

// negligible reports whether adding term would not change sum at its precision.
func negligible(term, sum Ball) bool {
	return !term.Finite() || !sum.Finite() || term.isZero() ||
		term.upper().exp < max(sum.upper().exp-int64(sum.bits), 2-maxExponent)
}

// arcSeries is Σ signᵏ x²ᵏ⁺¹/(2k+1) for |x| ≤ ½: atanh x for sign 1 and atan x for −1.
func arcSeries(x Ball, sign int64) Ball {
	if !x.Finite() {
		return x
	}
	x = x.inexact()
	sum, ratio := x, x.Mul(x).Mul(x.whole(sign))
	for k, power := int64(3), x; ; k += 2 {
		if power = power.Mul(ratio); negligible(power, sum) {
			return sum.Widen(power)
		}
		sum = sum.Add(power.Div(x.whole(k)))
	}
}

// Exp is eˣ.
func (x Ball) Exp() Ball {
	switch {
	case !x.Finite():
		return x
	case x.isZero():
		return x.integer(1)
	case x.top() > 38 || x.rad.exp > 0 && !x.rad.isZero():
		// All that can be said is that eˣ < 2ˣ for x < 0.
		if sign, _ := x.Sign(); sign < 0 {
			return around(powerOfTwo(-int64(math.Exp2(min(x.lower().log2(), 39))*0.99)), x.bits)
		}
		return Ball{}
	}
	power := x.at(x.bits + uint(max(x.top(), 0)))
	value := expOfMidpoint(power)
	// e^r − 1 ≤ 2r for r ≤ 1.
	return value.widened(value.upper().mul(power.rad.add(power.rad))).at(x.bits)
}

// expOfMidpoint uses eˣ = 2ⁿ·(e^r)^(2^halvings) with r = (x − n log 2)/2^halvings, in fixed point.
func expOfMidpoint(x Ball) Ball {
	halvings := uint(math.Sqrt(float64(x.bits)))
	point := x.bits + halvings + guardBits
	n := int64(math.Round(x.Approx() / math.Ln2))
	r := shifted(x.man, x.exp+int64(point-halvings))
	if n != 0 {
		multiple := logOfTwo(point + 64).Mid().Mul(x.whole(n))
		r.Sub(r, shifted(multiple.man, multiple.exp+int64(point-halvings)))
	}
	sum, term := shifted(big.NewInt(1), int64(point)), newInt().Set(r)
	product, k, rest := newInt(), newInt(), newInt()
	terms := int64(1)
	for term.BitLen() > 1 {
		sum.Add(sum, term)
		terms++
		product.Mul(term, r)
		term.QuoRem(product.Rsh(product, point), k.SetInt64(terms), rest)
	}
	for range halvings {
		sum.Rsh(product.Mul(sum, sum), point)
	}
	// r, each term and the tail are off by at most 4 units, and each squaring doubles the relative error.
	exp := n - int64(point)
	return roundedInPlace(sum, exp, newBound(float64(16*(terms+2)), exp+int64(halvings)), x.bits)
}

// Log is the natural logarithm.
func (x Ball) Log() Ball {
	if !x.isPositive() || x.lower().less(x.rad) {
		return Ball{}
	}
	z := x.at(x.bits + guardBits)
	one := z.whole(1)
	if x.exact != nil && math.Abs(x.Approx()-1) < 0x1p-10 {
		one = z.integer(1)
	}
	if gap := z.Sub(one); gap.isZero() {
		return x.integer(0)
	} else if gap.upper().exp < -10 {
		return arcSeries(gap.Div(z.Add(one)), 1).Scale(1).at(x.bits)
	}
	// log x = n log 2 + y + 2 atanh((m − eʸ)/(m + eʸ)), for x = m·2ⁿ and a guess y at log m.
	spread, n := z.rad.div(z.lower()), z.top()
	if n == 1 {
		n = 0
	}
	m := z.Mid().Scale(-n)
	guess := FromFloat(math.Log(m.Approx()), z.bits)
	power := expOfMidpoint(guess)
	value := guess.Add(arcSeries(m.Sub(power).Div(m.Add(power)), 1).Scale(1))
	if n != 0 {
		value = value.Add(logOfTwo(z.bits).Mul(z.whole(n)))
	}
	return value.widened(spread).at(x.bits)
}

// Sin is the sine.
func (x Ball) Sin() Ball { return x.sine(0) }

// Cos is the cosine.
func (x Ball) Cos() Ball { return x.sine(1) }

// sine is sin(x + quarters·π/2).
func (x Ball) sine(quarters int64) Ball {
	switch {
	case !x.Finite():
		return x
	case x.isZero():
		return x.integer(quarters)
	case x.top() > int64(exactBits(x.bits)):
		return around(powerOfTwo(0), x.bits)
	}
	z := x.at(x.bits + guardBits + uint(max(x.top(), 0)))
	if powerOfTwo(0).less(z.rad) {
		return around(powerOfTwo(0), x.bits)
	}
	r := z.Mid()
	if z.top() > 0 {
		quarter := Pi(z.bits).Scale(-1)
		turns := r.Div(quarter).Add(z.whole(1).Scale(-1))
		n := shifted(turns.man, turns.exp)
		quarters += int64(n.Bit(0) + 2*n.Bit(1))
		r = r.Sub(quarter.Mul(rounded(n, 0, bound{}, z.bits)))
	}
	r = r.at(x.bits + guardBits)
	// For |r| ≤ 1 the Taylor series alternates with shrinking terms.
	term, k := r, int64(1)
	if quarters&1 == 1 {
		term, k = r.whole(1), 0
	}
	sum, ratio := term, r.Mul(r).Neg()
	for ; ; k += 2 {
		if term = term.Mul(ratio).Div(r.whole((k + 1) * (k + 2))); negligible(term, sum) {
			break
		}
		sum = sum.Add(term)
	}
	if quarters&2 != 0 {
		sum = sum.Neg()
	}
	return sum.Widen(term).widened(z.rad).at(x.bits)
}

// Tan is the tangent.
func (x Ball) Tan() Ball { return x.Sin().Div(x.Cos()) }

// Atan is the inverse tangent, in (−π/2, π/2).
func (x Ball) Atan() Ball {
	if !x.Finite() || x.isZero() {
		return x
	}
	z := x.at(x.bits + guardBits)
	one, least := z.whole(1), z.lower()
	spread := z.rad
	if powerOfTwo(0).less(least) {
		spread = spread.div(least).div(least)
	}
	// tan(θ/2) = tan θ/(1 + √(1 + tan² θ)).
	z, halvings := z.Mid(), int64(0)
	for ; z.Finite() && z.man.Sign() != 0 && z.top() > -4; halvings++ {
		z = z.Div(one.Add(one.Add(z.Mul(z)).Sqrt()))
	}
	return arcSeries(z, -1).Scale(halvings).widened(spread).at(x.bits)
}

// Asin is the inverse sine, in [−π/2, π/2].
func (x Ball) Asin() Ball {
	one := x.integer(1)
	return x.Div(one.Add(one.Sub(x).Mul(one.Add(x)).Sqrt())).Atan().Scale(1)
}

// Acos is the inverse cosine, in [0, π].
func (x Ball) Acos() Ball {
	if one := x.integer(1); x.isPositive() {
		return one.Sub(x).Div(one.Add(x)).Sqrt().Atan().Scale(1)
	}
	return Pi(x.bits).Scale(-1).Sub(x.Asin())
}

// Sinh is the hyperbolic sine.
func (x Ball) Sinh() Ball { return x.Exp().Sub(x.Neg().Exp()).Scale(-1) }

// Cosh is the hyperbolic cosine.
func (x Ball) Cosh() Ball { return x.Exp().Add(x.Neg().Exp()).Scale(-1) }

// Tanh is the hyperbolic tangent.
func (x Ball) Tanh() Ball {
	if x.Finite() && x.man.Sign() < 0 {
		return x.Neg().Tanh().Neg()
	}
	one, small := x.integer(1), x.Scale(1).Neg().Exp()
	return one.Sub(small).Div(one.Add(small))
}
