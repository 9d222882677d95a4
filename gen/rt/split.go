package rt

import "math"

// A Split is a sum whose large parts cancel exactly, as the terms of a log-density do.
//
// Its high part is a multiple of 2^-30, so plain addition of high parts does not round,
// and its low part is small enough for its rounding not to matter. The weight says how
// far that holds: the error is below weight·2^-60, and the high part below weight·2^11.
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

// RoundAbsolute is s to within a few units of max(|s|, 1), or NaN.
func (s Split) RoundAbsolute() float64 {
	if s.weight <= maxWeight {
		return s.hi + s.lo
	}
	return nan()
}

// Fine is s as a [Fine].
func (s Split) Fine() Fine {
	if s.weight <= maxWeight {
		return joined(s.hi, s.lo, s.weight*weightUnit)
	}
	return Fine{hi: nan()}
}

// Split is a as a [Split].
func (a Fine) Split() Split {
	hi := a.hi + splitGrid - splitGrid
	return Split{hi, a.hi - hi + a.lo, a.err/weightUnit + math.Abs(hi)*0x1p-10}
}

// A Factor is a number made ready to multiply a [Logarithm]: its high part is a multiple of 2^-14.
type Factor struct{ hi, lo, whole, weight float64 }

// Factor is a as a [Factor].
func (a Fine) Factor() Factor {
	hi := a.hi + factorGrid - factorGrid
	// A logarithm is below 2^10, and that magnifies a's error and the rounding of the low part.
	return Factor{hi, a.hi - hi + a.lo, a.hi, math.Abs(hi) + 8 + a.err*(0x1p10/weightUnit)}
}

// A Logarithm is a [Split] whose high part is a multiple of 2^-16.
type Logarithm Split

// Times is l·f.
func (l Logarithm) Times(f Factor) Split {
	return Split{f.hi * l.hi, f.lo*l.hi + f.whole*l.lo, f.weight * l.weight}
}

// TimesWhole is l·k, for k a multiple of 2^-14, with 0·log 0 = 0.
func (l Logarithm) TimesWhole(k float64) Split {
	return Split{k * l.hi, k * l.lo, math.Abs(k) * l.weight}
}

func (l Logarithm) float() float64 {
	if l.weight <= 2 {
		return l.hi + l.lo
	}
	return nan()
}

// A logRow holds a centre 1 + i/512, its reciprocal and its logarithm.
type logRow struct{ center, inverse, hi, lo float64 }

// log 2 = ln2Hi + ln2Lo, with ln2Hi a multiple of 2^-16.
const (
	ln2Hi = 45426.0 / 65536
	ln2Lo = math.Ln2 - ln2Hi
)

// reduce writes the positive normal number with the given bits as 2^e·m, with m within 2^-10 of the row's centre.
func reduce(bits uint64) (e int64, m float64, row *logRow) {
	rounded := bits - (1023<<52 - 1<<42)
	e = int64(rounded) >> 52
	return e, math.Float64frombits(bits - uint64(e)<<52), &logTable[rounded>>43&511]
}

func isPositiveNormal(bits uint64) bool { return bits>>52-1 < 2046 }

// logSeries is log(1 + r) for |r| ≤ 2^-10, to within 2^-62.
func logSeries(r float64) float64 {
	square := r * r
	return r + square*(r*(1.0/3)-0.5+square*(r*0.2-0.25))
}

// LogOf is log x.
func LogOf(x float64) Logarithm {
	bits := math.Float64bits(x)
	if !isPositiveNormal(bits) {
		if bits = math.Float64bits(x * 0x1p64); !isPositiveNormal(bits) {
			return noLogarithm(x)
		}
		bits -= 64 << 52 // wraps to a negative exponent, which reduce undoes
	}
	e, m, row := reduce(bits)
	k := float64(e)
	return Logarithm{k*ln2Hi + row.hi, k*ln2Lo + row.lo + logSeries((m-row.center)*row.inverse), 1}
}

// noLogarithm is too heavy for any sum, unless x is 0 and it is multiplied by 0.
func noLogarithm(x float64) Logarithm {
	if x == 0 {
		return Logarithm{weight: 0x1p100}
	}
	return Logarithm{weight: nan()}
}

// Logarithm is log a.
func (a Fine) Logarithm() Logarithm {
	bits := math.Float64bits(a.hi)
	if !isPositiveNormal(bits) {
		return noLogarithm(math.Abs(a.hi) + a.err)
	}
	e, m, row := reduce(bits)
	k, inverse := float64(e), 1/a.hi
	lo := k*ln2Lo + row.lo + a.lo*inverse + logSeries((m-row.center)*row.inverse)
	return Logarithm{k*ln2Hi + row.hi, lo, 1 + a.err*inverse/weightUnit}
}

// LogFactorial is log k!, for a whole number k.
func LogFactorial(k float64) Split {
	if k >= 0 && k < float64(len(factorialTable)) {
		row := &factorialTable[uint(int(k))%uint(len(factorialTable))]
		return Split{row[0], row[1], 4}
	}
	return Split{weight: nan()}
}

// A gammaRow holds the Taylor series of log Γ about the middle of a 32nd part of an
// octave: the value, split as in a Split, the slope, split as in a Logarithm, and
// the coefficients of the powers from 2 to 10.
type gammaRow struct {
	hi, lo, slopeHi, slopeLo float64
	c                        [9]float64
}

// nearestGammaRow is the index of x's row, which is past the table unless 1 ≤ x < 1024, and x less its centre.
func nearestGammaRow(x float64) (index uint64, offset float64) {
	bits := math.Float64bits(x) >> 47
	return bits - 1023<<5, x - math.Float64frombits(bits<<47|1<<46)
}

// SplitLogGamma is log Γ(a), for a > 0.
func (a Fine) SplitLogGamma() Split {
	index, d := nearestGammaRow(a.hi)
	if index >= uint64(len(gammaTable)) {
		return a.logGammaOffTable()
	}
	row, dHi := &gammaTable[index], d+factorGrid-factorGrid
	dLo := d - dHi + a.lo
	d += a.lo
	c, square := &row.c, d*d
	curve := c[0] + d*c[1] + square*(c[2]+d*c[3]) + square*square*(c[4]+d*c[5]+square*(c[6]+d*c[7]))
	lo := row.lo + dLo*row.slopeHi + d*row.slopeLo + square*curve
	return Split{row.hi + dHi*row.slopeHi, lo, 0.5 + a.hi/16 + a.err*(8/weightUnit)}
}

func (a Fine) logGammaOffTable() Split {
	if a.hi > 0 && a.hi < 1 {
		return a.Plus(1).SplitLogGamma().Sub(Split(a.Logarithm()))
	}
	return a.largeLogGamma().Split()
}
