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

// LogFactorial is log k!, for a whole k ≥ 0.
func LogFactorial(k float64) Split {
	// The weight passes maxWeight at the end of the table.
	const rows = len(factorialTable)
	row := &factorialTable[int(k)&(rows-1)]
	return Split{row.hi, row.lo, k * k * (maxWeight / float64(rows*rows))}
}

// A gammaRow holds the Taylor series of log Γ about the middle of a 32nd part of an
// octave: the value, split as in a Split, the slope, split as in a Logarithm, and
// the coefficients of the powers from 2 to 10.
type gammaRow struct {
	hi, lo, slopeHi, slopeLo float64
	c                        [9]float64
}

// nearestGammaRow is the index of x's row, which is past the table unless 1 ≤ x < 2048, and x less the row's centre.
func nearestGammaRow(x float64) (index uint64, offset float64) {
	bits := math.Float64bits(x) >> 47
	return bits - 1023<<5, x - math.Float64frombits(bits<<47|1<<46)
}

// curve is the series from the square of d on. Its last coefficient serves only the derivative.
func (row *gammaRow) curve(d float64) float64 {
	c, square := &row.c, d*d
	return ((((c[7]*d+c[6])*d+c[5])*d+c[4])*(square*square) + (((c[3]*d+c[2])*d+c[1])*d + c[0])) * square
}

// LogGammaOf is log Γ(x), for 0 < x < 2048.
func LogGammaOf(x float64) Split {
	index, d := nearestGammaRow(x)
	if index >= uint64(len(gammaTable)) {
		return Exact(x).SplitLogGamma()
	}
	row, dHi := &gammaTable[index], d+factorGrid-factorGrid
	return Split{dHi*row.slopeHi + row.hi, (d-dHi)*row.slopeHi + row.lo + d*row.slopeLo + row.curve(d), x*0.125 + 0.5}
}

// SplitLogGamma is log Γ(a), for 0 < a < 2048.
func (a Fine) SplitLogGamma() Split {
	index, d := nearestGammaRow(a.hi)
	if index >= uint64(len(gammaTable)) {
		if a.hi < 1 {
			return a.smallLogGamma()
		}
		return Split{weight: nan()}
	}
	row, dHi := &gammaTable[index], d+factorGrid-factorGrid
	dLo := d - dHi + a.lo
	d += a.lo
	return Split{dHi*row.slopeHi + row.hi, dLo*row.slopeHi + row.lo + d*row.slopeLo + row.curve(d), a.hi*0.125 + 0.5 + a.err*(8/weightUnit)}
}

func (a Fine) smallLogGamma() Split {
	if !(a.hi > 0) {
		return Split{weight: nan()}
	}
	return a.Plus(1).SplitLogGamma().Sub(a.Logarithm().Split())
}
