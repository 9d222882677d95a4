package rt

import "math"

//go:generate go run -C internal/asm ./sums -out ../../slices_amd64.s

// A Tally is a running sum of floats that have one sign, and so need no bound on their cancellation.
type Tally pair

// TallyOf is x.
func TallyOf(x float64) Tally { return Tally{hi: x} }

// Plus is t + x.
func (t Tally) Plus(x float64) Tally {
	s := Sum(t.hi, x)
	return Tally{s.hi, t.lo + s.lo}
}

// Round is t to within a unit, or NaN if it has overflowed.
func (t Tally) Round() float64 { return t.hi + t.lo }

// SumOf is Σ x_k.
func SumOf(x []float64) Fine {
	if !hasAVX2 || len(x) < 4 {
		return sumOf(x)
	}
	hi, lo, size := sumAVX2(len(x), &x[0])
	s := Sum(hi, lo)
	return Fine{s.hi, s.lo, 0x1p-52 * size}
}

// Between reports whether low < x_k < high for every k.
func Between(x []float64, low, high float64) bool {
	if hasAVX2 && len(x) >= 4 {
		return outsideAVX2(len(x), &x[0], low, high) == 0
	}
	return All(len(x), func(k int) bool { return low < x[k] && x[k] < high })
}

// Fill sets dst_k to factor·x_k in vectors, or reports that it cannot vouch for that. The slices must not overlap.
func Fill(dst, x []float64, factor float64) bool {
	one, can := 1.0, hasAVX2 && len(x) >= 4 && len(dst) == len(x) && Finite(factor)
	if can {
		productsAVX2(1, len(x), &dst[0], &one, &x[0], factor)
	}
	return can
}

// FillSquare is like [Fill], for the matrix of [InRange](factor·x_j)·x_k, row by row.
func FillSquare(dst, x []float64, factor float64) bool {
	can := hasAVX2 && len(x) >= 4 && len(dst) == len(x)*len(x) && All(len(x), func(j int) bool { return isInRange(factor * x[j]) })
	if can {
		productsAVX2(len(x), len(x), &dst[0], &x[0], &x[0], factor)
	}
	return can
}

func sumOf(x []float64) Fine {
	var hi, lo, size float64
	for _, term := range x {
		s := Sum(hi, term)
		hi, lo = s.hi, lo+s.lo
		size += math.Abs(lo)
	}
	s := Sum(hi, lo)
	return Fine{s.hi, s.lo, 0x1p-52 * size}
}

// SumOfLogs is Σ (c_k + shift)·log x_k, for slices of one length and a shift that is a multiple of 2^-14.
func SumOfLogs(c, x []float64, shift float64) Split {
	c = c[:len(x)]
	if !hasAVX2 || len(x) < 4 {
		return sumOfLogs(c, x, shift)
	}
	hi, lo, weight := sumOfLogsAVX2(len(x), &c[0], &x[0], &logTable[0].hi, shift)
	return Split{hi, lo, weight + math.Abs(shift)*float64(len(x))}
}

func sumOfLogs(c, x []float64, shift float64) (sum Split) {
	for k, u := range x {
		sum = sum.Add(LogOf(u).Times(FactorOf(c[k]).Plus(shift)))
	}
	return sum
}

// SumOfLogGammas is Σ log Γ(x_k), for 0 < x_k < 2048.
func SumOfLogGammas(x []float64) (sum Split) {
	if hasAVX2 && len(x) >= 4 {
		if hi, lo, weight := sumOfLogGammasAVX2(len(x), &x[0], &gammaTable[0].hi); weight > 0 {
			return Split{hi, lo, weight}
		}
	}
	for _, a := range x {
		sum = sum.Add(LogGammaOf(a))
	}
	return sum
}

// FineSumOfLogs is [SumOfLogs] for slices that are too long for one [Split].
func FineSumOfLogs(c, x []float64, shift float64) Fine {
	return inPieces(len(x), func(from, to int) Split { return SumOfLogs(c[from:to], x[from:to], shift) })
}

// FineSumOfLogGammas is [SumOfLogGammas] for a slice that is too long for one [Split].
func FineSumOfLogGammas(x []float64) Fine {
	return inPieces(len(x), func(from, to int) Split { return SumOfLogGammas(x[from:to]) })
}

// inPieces adds up n terms a few at a time, and stops at the first piece that is too heavy.
func inPieces(n int, piece func(from, to int) Split) (sum Fine) {
	const size = 16
	for from := 0; from < n && !math.IsNaN(sum.hi); from += size {
		sum = sum.Add(piece(from, min(from+size, n)).Fine())
	}
	return sum
}
