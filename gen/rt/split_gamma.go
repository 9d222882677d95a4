package rt

import "math"

// LogFactorial is log k!, for a whole k with 0 ≤ k < 2048.
func LogFactorial(k float64) Split {
	// The weight reaches maxWeight at the end of the table.
	const rows = len(factorialTable)
	row := &factorialTable[int64(k)&int64(rows-1)]
	return Split{row.hi, row.lo, k * k * (maxWeight / float64(rows*rows))}
}

// A gammaRow holds the Taylor series of log Γ about the centre of a 32nd part of an octave:
//
//	log Γ(x) = hi + lo + slope·x + c₁d + c₂d² + …, with d = x − centre.
//
// The slope is the multiple of 2^-16 nearest to ψ(centre), and hi is a multiple of 2^-30.
type gammaRow struct {
	hi, lo, slope, weight float64
	c                     [10]float64 // the last serves only the derivative
}

// gammaRowOf is the index of x's row, which is past the table unless 1 ≤ x < 2048.
func gammaRowOf(x float64) uint64 { return math.Float64bits(x)>>47 - 1023<<5 }

// fromCenter is x less the centre of its row.
func fromCenter(x float64) float64 {
	return x - math.Float64frombits(math.Float64bits(x)>>47<<47|1<<46)
}

// leadingBits is x ≥ 1 cut to a multiple of 2^-14 or more.
func leadingBits(x float64) float64 { return math.Float64frombits(math.Float64bits(x) >> 38 << 38) }

func (row *gammaRow) series(d float64) float64 {
	c, cube := &row.c, d*d*d
	return ((((c[8]*d+c[7])*d+c[6])*cube+((c[5]*d+c[4])*d+c[3]))*cube + ((c[2]*d+c[1])*d + c[0])) * d
}

// line is the row's value at x, given the sum of its series there.
func (row *gammaRow) line(x, series float64) Split {
	hi := leadingBits(x)
	return Split{hi*row.slope + row.hi, (x-hi)*row.slope + row.lo + series, row.weight}
}

// LogGammaOf is log Γ(x), for 0 < x < 2048.
func LogGammaOf(x float64) Split {
	index := gammaRowOf(x)
	if index >= uint64(len(gammaTable)) {
		return Exact(x).smallLogGamma()
	}
	row := &gammaTable[index]
	return row.line(x, row.series(fromCenter(x)))
}

// SplitLogGamma is log Γ(a), for 0 < a < 2048.
func (a Fine) SplitLogGamma() Split {
	index := gammaRowOf(a.hi)
	if index >= uint64(len(gammaTable)) {
		return a.smallLogGamma()
	}
	row := &gammaTable[index]
	s := row.line(a.hi, a.lo*row.slope+row.series(fromCenter(a.hi)+a.lo))
	return Split{s.hi, s.lo, a.err*(8/weightUnit) + s.weight}
}

// LogBetaOf is log Γ(a) + log Γ(b) − log Γ(a + b), for positive numbers with a + b < 2048.
func LogBetaOf(a, b float64) Split {
	const rows = uint64(len(gammaTable))
	sum := Sum(a, b)
	i, j, k := gammaRowOf(a), gammaRowOf(b), gammaRowOf(sum.hi)
	if i >= rows || j >= rows || k >= rows {
		return LogGammaOf(a).Add(LogGammaOf(b)).Sub(sum.SplitLogGamma())
	}
	p, q, r := &gammaTable[i], &gammaTable[j], &gammaTable[k]
	above := p.line(a, p.series(fromCenter(a))).Add(q.line(b, q.series(fromCenter(b))))
	return above.Sub(r.line(sum.hi, sum.lo*r.slope+r.series(fromCenter(sum.hi)+sum.lo)))
}

func (a Fine) smallLogGamma() Split {
	if !(a.hi > 0 && a.hi < 1) {
		return Split{weight: nan()}
	}
	return a.Plus(1).SplitLogGamma().Sub(a.Logarithm().Split())
}
