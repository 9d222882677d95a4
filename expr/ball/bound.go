package ball

import (
	"math"
	"math/big"
	"math/bits"
)

// A bound is the number frac·2^exp, where frac is 0 or in [½, 1). Its
// arithmetic rounds up, so that bounds on errors stay bounds.
type bound struct {
	frac float64
	exp  int64
}

// roundUp and roundDown outweigh the rounding of a few float64 operations.
const (
	roundUp   = 1 + 0x1p-48
	roundDown = 1 - 0x1p-48
)

func newBound(frac float64, exp int64) bound {
	if frac <= 0 {
		return bound{}
	}
	// This is math.Frexp without its care for subnormals, which never arise here.
	word := math.Float64bits(frac)
	return bound{math.Float64frombits(word&(1<<52-1) | 1022<<52), exp + int64(word>>52) - 1022}
}

func powerOfTwo(exp int64) bound { return bound{0.5, exp + 1} }

// leading is |man|·2^exp to within a relative 2⁻⁵², and is not normalized.
func leading(man *big.Int, exp int64) (float64, int64) {
	words := man.Bits()
	frac, rest := 0.0, len(words)
	for rest > 0 && frac < 0x1p60 {
		rest--
		frac = frac*(1<<bits.UintSize) + float64(words[rest])
	}
	return frac, exp + int64(rest)*bits.UintSize
}

func (a bound) isZero() bool { return a.frac == 0 }

func (a bound) less(b bound) bool {
	if a.isZero() || b.isZero() || a.exp == b.exp {
		return a.frac < b.frac
	}
	return a.exp < b.exp
}

// relativeTo is a/2^exp, for a not much above 2^exp. It may be too large by 2⁻⁶⁰.
func (a bound) relativeTo(exp int64) float64 {
	return a.frac * math.Float64frombits(uint64(1023+max(a.exp-exp, -60))<<52)
}

func (a bound) add(b bound) bound {
	if a.less(b) {
		a, b = b, a
	}
	if b.isZero() {
		return a
	}
	return newBound((a.frac+b.relativeTo(a.exp))*roundUp, a.exp)
}

// subDown is at most a − b, or 0 if that is not positive.
func (a bound) subDown(b bound) bound {
	switch {
	case b.isZero():
		return a
	case !b.less(a):
		return bound{}
	}
	return newBound(a.frac*roundDown-b.relativeTo(a.exp), a.exp)
}

func (a bound) mul(b bound) bound { return newBound(a.frac*b.frac*roundUp, a.exp+b.exp) }

func (a bound) div(b bound) bound { return newBound(a.frac/b.frac*roundUp, a.exp-b.exp) }

func (a bound) log2() float64 { return math.Log2(a.frac) + float64(a.exp) }
