package poly

import (
	"cmp"
	"math/big"
)

// A Q is an exact rational. The zero Q is 0. Small values cost no allocation.
type Q struct {
	n, d1 int32    // numerator, and denominator less one
	big   *big.Rat // used in their place when they do not fit
}

// Int is the rational n.
func Int(n int64) Q { return Ratio(n, 1) }

// Ratio is n/d, for d > 0.
func Ratio(n, d int64) Q {
	if d != 1 {
		g := gcd(n, d)
		n, d = n/g, d/g
	}
	const most = 1<<31 - 1
	if -most <= n && n <= most && d <= most {
		return Q{n: int32(n), d1: int32(d - 1)}
	}
	return Q{big: big.NewRat(n, d)}
}

// FromRat is r, which the caller must not change afterwards.
func FromRat(r *big.Rat) Q {
	if r.Num().BitLen() > 31 || !r.IsInt() && r.Denom().BitLen() > 31 {
		return Q{big: r}
	}
	if r.IsInt() {
		return Q{n: int32(r.Num().Int64())}
	}
	return Q{n: int32(r.Num().Int64()), d1: int32(r.Denom().Int64() - 1)}
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

func (q Q) parts() (n, d int64) { return int64(q.n), int64(q.d1) + 1 }

// Rat is q in math/big. The caller must not change it.
func (q Q) Rat() *big.Rat {
	if q.big != nil {
		return q.big
	}
	if q.d1 == 0 {
		return new(big.Rat).SetInt64(int64(q.n))
	}
	return big.NewRat(q.parts())
}

// Add is q + r.
func (q Q) Add(r Q) Q {
	if q.big != nil || r.big != nil {
		return FromRat(new(big.Rat).Add(q.Rat(), r.Rat()))
	}
	a, b := q.parts()
	c, d := r.parts()
	return Ratio(a*d+c*b, b*d)
}

// Mul is q·r.
func (q Q) Mul(r Q) Q {
	if q.big != nil || r.big != nil {
		return FromRat(new(big.Rat).Mul(q.Rat(), r.Rat()))
	}
	a, b := q.parts()
	c, d := r.parts()
	return Ratio(a*c, b*d)
}

// Inv is 1/q, for q ≠ 0.
func (q Q) Inv() Q {
	if q.big != nil {
		return FromRat(new(big.Rat).Inv(q.big))
	}
	n, d := q.parts()
	return Ratio(d*int64(q.Sign()), max(n, -n))
}

// Neg is −q.
func (q Q) Neg() Q {
	if q.big != nil {
		return Q{big: new(big.Rat).Neg(q.big)}
	}
	return Q{n: -q.n, d1: q.d1}
}

// Sub is q − r.
func (q Q) Sub(r Q) Q { return q.Add(r.Neg()) }

// Quo is q/r, for r ≠ 0.
func (q Q) Quo(r Q) Q { return q.Mul(r.Inv()) }

// Abs is |q|.
func (q Q) Abs() Q { return q.Mul(Q{n: int32(q.Sign())}) }

// Sign is −1, 0 or 1.
func (q Q) Sign() int {
	if q.big != nil {
		return q.big.Sign()
	}
	return cmp.Compare(q.n, 0)
}

// Cmp is the sign of q − r.
func (q Q) Cmp(r Q) int {
	if q.big != nil || r.big != nil {
		return q.Rat().Cmp(r.Rat())
	}
	a, b := q.parts()
	c, d := r.parts()
	return cmp.Compare(a*d, c*b)
}

// Is reports whether q is n.
func (q Q) Is(n int32) bool { return q == Q{n: n} }

// IsInt reports whether q is a whole number.
func (q Q) IsInt() bool { return q.big == nil && q.d1 == 0 || q.big != nil && q.big.IsInt() }

// Small is q as an int, if it is a whole number no further than limit from 0.
func (q Q) Small(limit int) (int, bool) {
	n := int(q.n)
	return n, q.big == nil && q.d1 == 0 && -limit <= n && n <= limit
}

// Num is the numerator.
func (q Q) Num() Q { return q.Mul(q.Denom()) }

// Denom is the denominator, which is positive.
func (q Q) Denom() Q {
	if q.big != nil {
		return FromRat(new(big.Rat).SetInt(q.big.Denom()))
	}
	return Q{n: q.d1 + 1}
}

// Floor is the greatest whole number that is at most q.
func (q Q) Floor() Q {
	if q.big != nil {
		return FromRat(new(big.Rat).SetInt(new(big.Int).Div(q.big.Num(), q.big.Denom())))
	}
	n, d := q.parts()
	return Int((n - (n%d+d)%d) / d)
}

// GCD is the greatest rational of which q and r are both whole multiples.
func (q Q) GCD(r Q) Q {
	if q.big == nil && r.big == nil {
		a, b := q.parts()
		c, d := r.parts()
		return Ratio(gcd(a*d, c*b), b*d)
	}
	if r.Sign() == 0 {
		return q.Abs()
	}
	return r.Abs().Quo(q.Quo(r).Denom())
}

// Bits is the size of q.
func (q Q) Bits() int {
	if q.big == nil {
		return 32
	}
	return q.big.Num().BitLen() + q.big.Denom().BitLen()
}

// Float is the nearest float64.
func (q Q) Float() float64 {
	if q.big != nil {
		f, _ := q.big.Float64()
		return f
	}
	return float64(q.n) / (float64(q.d1) + 1)
}

func (q Q) String() string { return q.Rat().RatString() }
