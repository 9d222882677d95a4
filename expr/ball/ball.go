// Package ball is arithmetic on real numbers with rigorous error bounds.
//
// A [Ball] is a midpoint and a radius. If the operands contain x and y, the
// result of an operation contains its value at x and y. Where the value may not
// exist, or its binary exponent is beyond ±2⁴⁰, the result is indeterminate,
// and so is everything computed from it. Rational numbers stay exact for as
// long as they are short, so that a zero can be told from a small number.
//
// An operation works at the greater precision of its operands. Its cost depends
// on that precision and hardly on their size.
package ball

import (
	"fmt"
	"math"
	"math/big"
)

// A Ball encloses a real number. It is immutable. The zero Ball is indeterminate.
type Ball struct {
	man   *big.Int // the midpoint is man·2^exp
	exp   int64
	rad   bound
	bits  uint
	exact *big.Rat // the number itself, if it is known
}

const maxExponent = 1 << 40

// exactBits limits the length of the rationals that are kept exact.
func exactBits(bits uint) int { return 2048 + 2*int(bits) }

// FromRat is r at a precision of the given bits. The caller must not change r afterwards.
func FromRat(r *big.Rat, bits uint) Ball {
	bits = max(bits, 32)
	x, length := rounded(r.Num(), 0, bound{}, bits), r.Num().BitLen()
	if !r.IsInt() {
		x = x.quotient(rounded(r.Denom(), 0, bound{}, bits))
		length += r.Denom().BitLen()
	}
	if length <= exactBits(bits) {
		x.exact = r
	}
	return x
}

// FromInt is n at a precision of the given bits.
func FromInt(n int64, bits uint) Ball { return FromRat(new(big.Rat).SetInt64(n), bits) }

// FromFloat is f with no radius, or indeterminate if f is not finite. It is
// not kept as a rational, which makes arithmetic with it quicker.
func FromFloat(f float64, bits uint) Ball {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return Ball{}
	}
	frac, exp := math.Frexp(f)
	return rounded(big.NewInt(int64(frac*0x1p53)), int64(exp-53), bound{}, max(bits, 32))
}

// newInt is 0, with room in the same allocation for the product of two short mantissas.
func newInt() *big.Int {
	block := new(struct {
		n     big.Int
		words [8]big.Word
	})
	return block.n.SetBits(block.words[:0])
}

// rounded makes a ball of man·2^exp ± rad. It does not change man.
func rounded(man *big.Int, exp int64, rad bound, bits uint) Ball {
	if man.BitLen() > int(bits) {
		man = newInt().Set(man)
	}
	return roundedInPlace(man, exp, rad, bits)
}

func roundedInPlace(man *big.Int, exp int64, rad bound, bits uint) Ball {
	if excess := man.BitLen() - int(bits); excess > 0 {
		exp += int64(excess)
		if man.TrailingZeroBits() < uint(excess) {
			rad = rad.add(powerOfTwo(exp))
		}
		man.Rsh(man, uint(excess))
	}
	x := Ball{man: man, exp: exp, rad: rad, bits: bits}
	switch {
	case man.Sign() == 0:
		x.exp = 0
	case exp > maxExponent:
		return Ball{}
	case exp < -maxExponent:
		return around(x.upper(), bits)
	}
	if rad.exp > maxExponent {
		return Ball{}
	}
	x.rad.exp = max(rad.exp, -maxExponent)
	return x
}

// around is 0 ± rad.
func around(rad bound, bits uint) Ball { return rounded(new(big.Int), 0, rad, bits) }

// whole is n at the precision of x, for the coefficients of series.
func (x Ball) whole(n int64) Ball { return Ball{man: big.NewInt(n), bits: x.bits} }

func (x Ball) integer(n int64) Ball { return FromInt(n, x.bits) }

// at is x at another precision.
func (x Ball) at(bits uint) Ball {
	switch {
	case !x.Finite():
		return x
	case x.exact != nil && (!x.rad.isZero() || bits < x.bits):
		return FromRat(x.exact, bits)
	case x.exact != nil:
		x.bits = bits
		return x
	}
	return rounded(x.man, x.exp, x.rad, bits)
}

func (x Ball) widened(rad bound) Ball {
	if !x.Finite() {
		return x
	}
	return rounded(x.man, x.exp, x.rad.add(rad), x.bits)
}

// inexact is x without its rational.
func (x Ball) inexact() Ball {
	x.exact = nil
	return x
}

// Mid is the midpoint of x, as a ball with no radius.
func (x Ball) Mid() Ball { return Ball{man: x.man, exp: x.exp, bits: x.bits} }

// Widen adds |by| to the radius of x.
func (x Ball) Widen(by Ball) Ball {
	if !by.Finite() {
		return by
	}
	return x.widened(by.upper())
}

// Scale is x·2ⁿ.
func (x Ball) Scale(n int64) Ball {
	if !x.Finite() {
		return x
	}
	return rounded(x.man, x.exp+n, newBound(x.rad.frac, x.rad.exp+n), x.bits)
}

func (x Ball) size() bound {
	frac, exp := leading(x.man, x.exp)
	return newBound(frac*roundUp, exp)
}

// upper is at least |x| throughout the ball.
func (x Ball) upper() bound { return x.size().add(x.rad) }

// lower is at most |x| throughout the ball.
func (x Ball) lower() bound {
	frac, exp := leading(x.man, x.exp)
	return newBound(frac*roundDown, exp).subDown(x.rad)
}

// top is the least n with |midpoint| < 2ⁿ.
func (x Ball) top() int64 { return x.exp + int64(x.man.BitLen()) }

// Finite reports whether x encloses a number, and so is not indeterminate.
func (x Ball) Finite() bool { return x.man != nil }

// Sign is the sign of every number in x, if they all have the same.
func (x Ball) Sign() (sign int, known bool) {
	if !x.Finite() || !x.rad.isZero() && x.lower().isZero() {
		return 0, false
	}
	return x.man.Sign(), true
}

func (x Ball) isZero() bool { return x.Finite() && x.man.Sign() == 0 && x.rad.isZero() }

func (x Ball) isPositive() bool {
	sign, _ := x.Sign()
	return sign > 0
}

// Rat is the value of x if it is known exactly, and otherwise nil. The caller must not change it.
func (x Ball) Rat() *big.Rat {
	if x.exact != nil || !x.Finite() || !x.rad.isZero() || max(x.exp, -x.exp) > int64(exactBits(x.bits)) {
		return x.exact
	}
	if x.exp >= 0 {
		return new(big.Rat).SetInt(shifted(x.man, x.exp))
	}
	return new(big.Rat).SetFrac(x.man, shifted(big.NewInt(1), -x.exp))
}

// Int64 is the value of x if it is exactly a whole number below 2⁶² in size.
func (x Ball) Int64() (int64, bool) {
	if !x.Finite() || x.top() > 62 {
		return 0, false
	}
	r := x.Rat()
	if r == nil || !r.IsInt() {
		return 0, false
	}
	return r.Num().Int64(), true
}

// Log2 is about the binary logarithm of the largest size in x, and RadiusLog2
// that of its radius. Both are +Inf if x is indeterminate.
func (x Ball) Log2() float64 {
	if !x.Finite() {
		return math.Inf(1)
	}
	return x.upper().log2()
}

// RadiusLog2 is described at [Ball.Log2].
func (x Ball) RadiusLog2() float64 {
	if !x.Finite() {
		return math.Inf(1)
	}
	return x.rad.log2()
}

// Approx is close to the midpoint, or NaN if x is indeterminate.
func (x Ball) Approx() float64 {
	if !x.Finite() {
		return math.NaN()
	}
	frac, exp := leading(x.man, x.exp)
	return float64(x.man.Sign()) * math.Ldexp(frac, int(min(max(exp, -4096), 4096)))
}

// Float64 is the float64 nearest to the midpoint, and reports whether it is nearest to every number in x.
func (x Ball) Float64() (nearest float64, certain bool) {
	switch {
	case !x.Finite():
		return math.NaN(), false
	case x.exact != nil:
		nearest, _ = x.exact.Float64()
		return nearest, true
	}
	nearest = x.nearest()
	if x.rad.isZero() {
		return nearest, true
	}
	// Twice the radius, and no less than the last place, outweighs the rounding of the two sums.
	rad := x.rad.add(x.size().mul(powerOfTwo(-int64(x.bits))))
	margin, mid := FromFloat(rad.frac, 64).Scale(rad.exp+1), x.Mid().at(x.bits+64)
	return nearest, mid.Sub(margin).nearest() == nearest && mid.Add(margin).nearest() == nearest
}

func (x Ball) nearest() float64 {
	if !x.Finite() {
		return math.NaN()
	}
	f, _ := x.float().Float64()
	return f
}

func (x Ball) float() *big.Float {
	f := new(big.Float).SetInt(x.man)
	return f.SetMantExp(f, int(min(max(x.exp, -1<<30), 1<<30)))
}

// Text is the midpoint to the given number of significant digits, in the format %g.
func (x Ball) Text(digits int) string {
	if !x.Finite() {
		return "indeterminate"
	}
	if top := x.top(); top > 1<<12 || top < -1<<12 {
		// Converting to decimal takes time quadratic in the exponent, so a power of ten is taken out first.
		tens := int64(math.Floor(x.size().log2() * math.Log10(2)))
		rest := x.Mid().Div(FromInt(10, x.bits+64).PowInt(tens))
		return fmt.Sprintf("%se%+d", rest.Text(digits), tens)
	}
	return x.float().Text('g', digits)
}

// String is the exact value, or the midpoint and the radius.
func (x Ball) String() string {
	switch {
	case x.exact != nil:
		return x.exact.RatString()
	case !x.Finite():
		return x.Text(0)
	}
	return x.Text(20) + " ± " + FromFloat(x.rad.frac, 64).Scale(x.rad.exp).Text(2)
}

// shifted is ⌊man·2ⁿ⌋.
func shifted(man *big.Int, n int64) *big.Int {
	if n >= 0 {
		return newInt().Lsh(man, uint(n))
	}
	return newInt().Rsh(man, uint(min(-n, int64(man.BitLen())+1)))
}
