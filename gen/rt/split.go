package rt

import "math"

// A Split is a sum whose large parts cancel exactly, as the terms of a log-density do.
//
// Its high part is a multiple of 2^-30, so plain addition of high parts does not round,
// and its low part is small enough for its rounding not to matter. The weight says how
// far that holds: the error is about weight·2^-60 at most, and while the weight is below
// maxWeight the high part is below 2^23, so that it has all its bits.
type Split struct{ hi, lo, weight float64 }

const (
	weightUnit = 0x1p-60
	maxWeight  = 0x1p11 // an error of at most 8 units, and usually below 1

	// Adding and then subtracting one of these rounds to a multiple of 2^-30 or 2^-14.
	splitGrid  = 0x1.8p22
	factorGrid = 0x1.8p38
)

// Add is s + t.
func (s Split) Add(t Split) Split { return Split{s.hi + t.hi, s.lo + t.lo, s.weight + t.weight} }

// Sub is s − t.
func (s Split) Sub(t Split) Split { return Split{s.hi - t.hi, s.lo - t.lo, s.weight + t.weight} }

// Neg is −s.
func (s Split) Neg() Split { return Split{-s.hi, -s.lo, s.weight} }

// Heavy reports whether s has used up a quarter of the weight that a sum may have, or has no value.
func (s Split) Heavy() bool { return !(s.weight < maxWeight/4) }

// Round is s to within a few units, or NaN.
func (s Split) Round() float64 {
	if sum := s.hi + s.lo; s.weight < maxWeight && s.weight <= 0x1p9*math.Abs(sum) {
		return sum
	}
	return nan()
}

// RoundAbsolute is s to within a few units of max(|s|, 1), or NaN.
func (s Split) RoundAbsolute() float64 {
	if s.weight < maxWeight {
		return s.hi + s.lo
	}
	return nan()
}

// RoundPlus is s + x to within a few units of max(|s + x|, 1), or NaN. The last term of a sum need not be split.
func (s Split) RoundPlus(x float64) float64 { return Split{s.hi + x, s.lo, s.weight}.RoundAbsolute() }

// RoundPlusProduct is like RoundPlus, for s + a·b.
func (s Split) RoundPlusProduct(a, b float64) float64 {
	return Split{math.FMA(a, b, s.hi), s.lo, s.weight}.RoundAbsolute()
}

// Fine is s as a [Fine].
func (s Split) Fine() Fine {
	if s.weight < maxWeight {
		return joined(s.hi, s.lo, (s.weight+0.25)*weightUnit)
	}
	return Fine{hi: nan()}
}

// Split is a as a [Split].
func (a Fine) Split() Split {
	hi := a.hi + splitGrid - splitGrid
	return Split{hi, a.hi - hi + a.lo, a.err/weightUnit + math.Abs(hi)*0x1p-10}
}

// SplitOf is x as a [Split].
func SplitOf(x float64) Split {
	hi := x + splitGrid - splitGrid
	return Split{hi, x - hi, x * x * 0x1p-26}
}

// SplitProduct is a·b as a [Split].
func SplitProduct(a, b float64) Split {
	minusHi := splitGrid - (float64(a*b) + splitGrid)
	return Split{-minusHi, math.FMA(a, b, minusHi), minusHi * minusHi * 0x1p-26}
}

// A Factor is a number made ready to multiply a [Logarithm]: its high part is a multiple of 2^-14.
type Factor struct{ hi, lo, whole, weight float64 }

// FactorOf is x as a [Factor].
func FactorOf(x float64) Factor {
	hi := x + factorGrid - factorGrid
	return Factor{hi, x - hi, x, math.Abs(x)}
}

// Factor is a as a [Factor].
func (a Fine) Factor() Factor {
	f := FactorOf(a.hi)
	// A logarithm, which magnifies a's error, is below 2^10.
	return Factor{f.hi, f.lo + a.lo, f.whole, f.weight + a.err*(0x1p10/weightUnit)}
}

// Plus is f + k, for k a multiple of 2^-14.
func (f Factor) Plus(k float64) Factor {
	return Factor{f.hi + k, f.lo, f.whole + k, f.weight + math.Abs(k)}
}
