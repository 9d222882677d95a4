package rt

import (
	"math"
	"math/bits"
)

// A Big is a number of high precision that knows how many of its bits are significant.
// Unlike those of math/big, it lives on the stack.
type Big struct {
	limbs     [maxLimbs]uint64 // a fraction in [½, 1), or 0, with the most significant limb first
	precision Precision
	exp       int64   // the value is ±limbs·2^exp; for 0, exp equals err
	err       int64   // the error is of the order of 2^err
	special   float64 // ±Inf or NaN, if that is the value
	size      float64 // with an infinity that is only too large for exp, its logarithm
	negative  bool
}

// A Precision is a number of 64-bit limbs.
type Precision int

const (
	// maxLimbs lets terms that cancel to the square of the smallest float keep their digits.
	maxLimbs = 36
	// settledBits exceeds 53 by enough for errors that add up, which err does not count.
	settledBits = 72
	// noError is the err of an exact number. Exponents stay far from it.
	noError = -1 << 56
	// maxExponent is the logarithm beyond which a number counts as 0 or ∞.
	maxExponent = 1 << 40
)

// Refine is the value of f, computed at rising precision until its digits are settled.
func Refine(f func(Precision) Big) float64 {
	var v Big
	for _, p := range [...]Precision{2, 4, 8, 19, maxLimbs} {
		v = f(p)
		if v.special == 0 && (v.err <= v.exp-settledBits || v.err < -1100) || math.IsInf(v.special, 0) {
			return v.float()
		}
	}
	if v.special == 0 && v.err > v.exp-50 {
		return nan()
	}
	return v.float()
}

// Absolute is a, and tells [Refine] that only its error beside max(|a|, 1) matters.
func (a Big) Absolute() Big {
	switch {
	case a.special != 0 || a.err > -settledBits:
		return a
	case a.isVague():
		return a.precision.Exact(0)
	}
	return a.precision.like(&a, a.exp, noError)
}

// Exact is x.
func (p Precision) Exact(x float64) Big {
	if x-x != 0 {
		return Big{precision: p, special: x, size: math.Abs(x)}
	}
	fraction, exp := math.Frexp(math.Abs(x))
	return p.round([]uint64{uint64(fraction*0x1p53) << 11}, int64(exp), noError, x < 0)
}

// vast is ±e^size, with the given sign, for a size beyond ±maxExponent.
// It keeps enough to tell which of two such numbers is the larger.
func (p Precision) vast(sign, size float64) Big {
	switch {
	case size > maxExponent/2:
		return Big{precision: p, special: sign * math.Inf(1), size: size}
	case size < -maxExponent/2:
		return p.Exact(0).blurred(-maxExponent / 2)
	}
	return p.Exact(nan())
}

// logSize is log |a| as a float, or a bound on it if a is vague.
func (a *Big) logSize() float64 {
	switch {
	case a.special != 0:
		return a.size
	case a.isVague():
		return float64(a.err+4) * math.Ln2
	}
	return math.Log(2*math.Abs(a.fraction())) + float64(a.exp-1)*math.Ln2
}

// excess is x − y, or NaN if their rounding could account for it.
func excess(x, y float64) float64 {
	if math.Abs(x-y) < 0x1p-30*math.Abs(x) {
		return nan()
	}
	return x - y
}

// round is ±fraction·2^exp, cut to p limbs, with an error of 2^err besides.
func (p Precision) round(fraction []uint64, exp, err int64, negative bool) (z Big) {
	if err < noError/2 {
		err = noError
	}
	for len(fraction) > 0 && fraction[0] == 0 {
		fraction, exp = fraction[1:], exp-64
	}
	z.precision, z.exp, z.err = p, err, err
	if len(fraction) == 0 {
		return z
	}
	shift := uint(bits.LeadingZeros64(fraction[0]))
	z.exp, z.negative = exp-int64(shift), negative
	for i, limb := range fraction {
		if limb <<= shift; i+1 < len(fraction) {
			limb |= fraction[i+1] >> (64 - shift)
		}
		if i < int(p) {
			z.limbs[i] = limb
		} else if limb != 0 {
			z.err = max(err, z.exp-p.bits())
			break
		}
	}
	return z
}

func (p Precision) bits() int64 { return 64 * int64(p) }

func (a *Big) isZero() bool { return a.limbs[0] == 0 && a.special == 0 }

func (a *Big) isExact() bool { return a.err == noError }

// isVague reports whether even a's sign is in doubt, or it is 0.
func (a *Big) isVague() bool { return a.special == 0 && a.err > a.exp-4 }

// float is the nearest float64, but for double rounding among the subnormal numbers.
func (a *Big) float() float64 {
	if a.special != 0 {
		return a.special
	}
	return math.Ldexp(a.fraction(), int(min(max(a.exp, -2000), 2000)))
}

func (a *Big) fraction() float64 {
	f := float64(a.limbs[0]|min(a.limbs[1], 1)) * 0x1p-64
	if a.negative {
		return -f
	}
	return f
}

// outline keeps of a what matters beside an infinity: its sign, or that it is special.
func (a *Big) outline() float64 {
	switch {
	case a.special != 0:
		return a.special
	case a.isVague() && !a.isExact():
		return nan()
	}
	return a.fraction()
}

// shifted is a·2^n.
func (a Big) shifted(n int64) Big {
	return a.precision.like(&a, a.exp+n, a.err+n)
}

// like has the digits of a, with another exponent and error.
func (p Precision) like(a *Big, exp, err int64) Big {
	if a.special != 0 {
		return *a
	}
	return p.round(a.limbs[:a.precision], exp, err, a.negative)
}

// blurred is a with an error of 2^err besides its own.
func (a Big) blurred(err int64) Big { return a.precision.like(&a, a.exp, max(a.err, err)) }

// Neg is −a.
func (a Big) Neg() Big {
	a.negative, a.special = !a.negative && a.limbs[0] != 0, -a.special
	return a
}

// Abs is |a|.
func (a Big) Abs() Big {
	a.negative, a.special = false, math.Abs(a.special)
	return a
}

// Add is a + b.
func (a Big) Add(b Big) Big { return add(&a, &b) }

// Sub is a − b.
func (a Big) Sub(b Big) Big { return a.Add(b.Neg()) }

// Plus is a + x.
func (a Big) Plus(x float64) Big { return a.Add(a.precision.Exact(x)) }

func add(a, b *Big) Big {
	p := a.precision
	switch {
	case a.special == 0 && b.special == 0:
	case a.special == b.special:
		return p.vast(a.special, max(a.size, b.size))
	case excess(a.size, b.size) > 0:
		return *a
	case excess(b.size, a.size) > 0:
		return *b
	default:
		return p.Exact(nan())
	}
	if a.isZero() || !b.isZero() && smaller(a, b) {
		a, b = b, a
	}
	err, gap := max(a.err, b.err), a.exp-b.exp
	switch {
	case b.isZero():
		return p.like(a, a.exp, err)
	case gap > p.bits():
		return p.like(a, a.exp, max(err, b.exp))
	}
	// The sum has a limb for the carry, and room for all of b below a.
	var sum, aligned [2*maxLimbs + 2]uint64
	copy(sum[1:], a.limbs[:p])
	start, shift := 1+int(gap/64), uint(gap%64)
	for i, limb := range b.limbs[:p] {
		aligned[start+i] |= limb >> shift
		aligned[start+i+1] = limb << (64 - shift)
	}
	end, carry := start+int(p), uint64(0)
	for i := end; i >= 0; i-- {
		if a.negative == b.negative {
			sum[i], carry = bits.Add64(sum[i], aligned[i], carry)
		} else {
			sum[i], carry = bits.Sub64(sum[i], aligned[i], carry)
		}
	}
	return p.round(sum[:end+1], a.exp+64, err, a.negative)
}

// smaller reports whether |a| < |b|, for numbers that are not 0.
func smaller(a, b *Big) bool {
	if a.exp != b.exp {
		return a.exp < b.exp
	}
	for i, limb := range a.limbs[:a.precision] {
		if limb != b.limbs[i] {
			return limb < b.limbs[i]
		}
	}
	return false
}

// Mul is a·b. An exact 0 times an infinity is 0, as 0·log 0 is.
func (a Big) Mul(b Big) Big { return multiply(&a, &b) }

// Scale is a·x.
func (a Big) Scale(x float64) Big { return a.precision.Exact(x).Mul(a) }

func multiply(a, b *Big) Big {
	p := a.precision
	switch {
	case math.IsNaN(a.special) || math.IsNaN(b.special):
		return p.Exact(nan())
	case a.isZero() && a.isExact() || b.isZero() && b.isExact():
		return p.Exact(0)
	case a.special != 0 || b.special != 0:
		return p.vast(a.outline()*b.outline(), a.logSize()+b.logSize())
	}
	var product [2 * maxLimbs]uint64
	for i := int(p) - 1; i >= 0; i-- {
		var carry uint64
		for j := int(p) - 1; j >= 0 && a.limbs[i] != 0; j-- {
			hi, lo := bits.Mul64(a.limbs[i], b.limbs[j])
			lo, first := bits.Add64(lo, product[i+j+1], 0)
			lo, second := bits.Add64(lo, carry, 0)
			product[i+j+1], carry = lo, hi+first+second
		}
		product[i] = carry
	}
	// Relative errors carry over, so they are measured from the product's own leading bit.
	exp, inA, inB := a.exp+b.exp, a.err-a.exp, b.err-b.exp
	return p.round(product[:2*p], exp, exp-int64(1-product[0]>>63)+max(inA, inB, inA+inB), a.negative != b.negative)
}

// Div is a/b.
func (a Big) Div(b Big) Big {
	p := a.precision
	switch {
	case b.isVague() || math.IsNaN(a.special) || math.IsNaN(b.special):
		return p.Exact(a.outline() / b.outline())
	case a.special != 0 || b.special != 0:
		return p.vast(a.outline()*b.outline(), excess(a.logSize(), b.logSize()))
	}
	if b.limbs == [maxLimbs]uint64{b.limbs[0]} && b.isExact() {
		q := a.over(b.limbs[0]).shifted(64 - b.exp)
		if b.negative {
			return q.Neg()
		}
		return q
	}
	// Each of Newton's steps doubles the bits of the reciprocal.
	fraction, inverse := p.like(&b, 0, noError), p.Exact(1/b.fraction())
	for good := int64(50); good < p.bits(); good *= 2 {
		inverse = inverse.Sub(inverse.Mul(fraction.Mul(inverse).Plus(-1)))
	}
	return a.Mul(inverse.blurred(max(2-p.bits(), b.err-b.exp+2)).shifted(-b.exp))
}

// over is a/n, for a finite a.
func (a Big) over(n uint64) Big {
	var quotient [maxLimbs + 2]uint64
	var rest uint64
	p := a.precision
	copy(quotient[:], a.limbs[:p])
	for i, limb := range quotient[:p+2] {
		quotient[i], rest = bits.Div64(rest, limb, n)
	}
	quotient[p+1] |= min(rest, 1)
	return p.round(quotient[:p+2], a.exp, a.err-int64(bits.Len64(n))+1, a.negative)
}
