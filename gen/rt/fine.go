package rt

import "math"

// A Fine is a number of about 100 bits, held as the sum of two floats, with a bound on
// its error. Overflow, or an argument outside a function's domain, makes it NaN.
type Fine struct{ hi, lo, err float64 }

const (
	// maxError is the error that a result may have: 4 units.
	maxError = 0x1p-50
	// underflow bounds what a product or a quotient loses at the bottom of the range.
	// It is generous, so that the bounds made from it are not subnormal, which is slow.
	underflow = 0x1p-900
)

// The explicit conversions of products below keep compilers from fusing them into
// a later addition, which would spoil the rounding errors that are being recovered.

// Exact is x.
func Exact(x float64) Fine { return Fine{hi: x} }

// Sum is a + b, without rounding.
func Sum(a, b float64) Fine {
	hi := a + b
	fromB := hi - a
	return Fine{hi: hi, lo: a - (hi - fromB) + (b - fromB)}
}

// Product is a·b, without rounding unless it underflows.
func Product(a, b float64) Fine {
	hi := float64(a * b)
	return Fine{hi, math.FMA(a, b, -hi), underflow}
}

// Pi is π.
func Pi() Fine { return Fine{math.Pi, 1.2246467991473532e-16, 0x1p-105} }

// joined is hi + lo, for lo that is the smaller or whose own rounding err allows for.
func joined(hi, lo, err float64) Fine {
	sum := hi + lo
	return Fine{sum, hi - sum + lo, err}
}

// Round is a to within a few units, or NaN.
func (a Fine) Round() float64 {
	if a.err <= maxError*math.Abs(a.hi) {
		return a.hi + a.lo
	}
	return nan()
}

// RoundAbsolute is a to within a few units of max(|a|, 1), or NaN.
func (a Fine) RoundAbsolute() float64 {
	if a.err <= maxError*(math.Abs(a.hi)+1) {
		return a.hi + a.lo
	}
	return nan()
}

// RoundPlus is a + x to within a few units, or NaN. Unlike [Fine.Plus], it is small enough to be inlined.
func (a Fine) RoundPlus(x float64) float64 {
	hi := a.hi + x
	if hi += a.hi - (hi - (hi - a.hi)) + (x - (hi - a.hi)) + a.lo; a.err <= maxError*math.Abs(hi) {
		return hi
	}
	return nan()
}

// Neg is −a.
func (a Fine) Neg() Fine { return Fine{-a.hi, -a.lo, a.err} }

// Abs is |a|.
func (a Fine) Abs() Fine {
	if a.hi < 0 {
		return a.Neg()
	}
	return a
}

// Add is a + b.
func (a Fine) Add(b Fine) Fine {
	s := Sum(a.hi, b.hi)
	rounding := 0x1p-51*(math.Abs(a.lo)+math.Abs(b.lo)) + 0x1p-105*math.Abs(s.hi)
	return joined(s.hi, s.lo+(a.lo+b.lo), a.err+b.err+rounding)
}

// Sub is a − b.
func (a Fine) Sub(b Fine) Fine { return a.Add(Fine{-b.hi, -b.lo, b.err}) }

// Plus is a + x.
func (a Fine) Plus(x float64) Fine {
	s := Sum(a.hi, x)
	lo := s.lo + a.lo
	return joined(s.hi, lo, a.err+0x1p-52*math.Abs(lo))
}

// Mul is a·b.
func (a Fine) Mul(b Fine) Fine {
	p := Product(a.hi, b.hi)
	err := (math.Abs(a.hi)+a.err)*b.err + math.Abs(b.hi)*a.err + 0x1p-103*math.Abs(p.hi) + underflow
	return joined(p.hi, p.lo+(a.hi*b.lo+a.lo*b.hi), err)
}

// Scale is a·x.
func (a Fine) Scale(x float64) Fine {
	p := Product(a.hi, x)
	return joined(p.hi, p.lo+a.lo*x, math.Abs(x)*a.err+0x1p-104*math.Abs(p.hi)+underflow)
}

// Half is a/2.
func (a Fine) Half() Fine { return Fine{a.hi / 2, a.lo / 2, a.err/2 + underflow} }

// Div is a/b.
func (a Fine) Div(b Fine) Fine {
	least := math.Abs(b.hi) - b.err
	if !(least > b.err) {
		return Fine{hi: nan()}
	}
	q := a.hi / b.hi
	rest := math.FMA(-q, b.hi, a.hi) + (a.lo - q*b.lo)
	size := math.Abs(q)
	// The bound is arranged so that no step is subnormal, which would be slow.
	return joined(q, rest/b.hi, (a.err+size*b.err+underflow*(1+least))/least+0x1p-102*size)
}

// Sqrt is √a.
func (a Fine) Sqrt() Fine {
	root := math.Sqrt(a.hi)
	rest := math.FMA(-root, root, a.hi) + a.lo
	return joined(root, rest/(2*root), (a.err+underflow*(1+root))/root+0x1p-103*root)
}

// Min is the smaller of a and b.
func (a Fine) Min(b Fine) Fine { return a.Neg().Max(b.Neg()).Neg() }

// Max is the larger of a and b.
func (a Fine) Max(b Fine) Fine {
	switch gap := a.Sub(b); {
	case gap.hi >= 2*gap.err:
		return a
	case gap.hi <= -2*gap.err:
		return b
	default:
		return Fine{a.hi, a.lo, a.err + math.Abs(gap.hi) + gap.err}
	}
}

// Floor is the greatest whole number that is not above a.
func (a Fine) Floor() Fine {
	whole := math.Floor(a.hi)
	if doubt := 2 * (math.Abs(a.lo) + a.err); a.hi-whole >= doubt && whole+1-a.hi >= doubt {
		return Exact(whole)
	}
	return Fine{hi: nan()}
}

// Choose is below, at or above, as a is below, at or above 0. The other two may be NaN.
func (a Fine) Choose(below, at, above Fine) Fine {
	switch {
	case a.hi < -2*a.err:
		return below
	case a.hi > 2*a.err:
		return above
	case a.hi == 0 && a.err == 0:
		return at
	}
	return Fine{hi: nan()}
}

// Delta is 1 if a = b, and 0 if not.
func (a Fine) Delta(b Fine) Fine { return a.Sub(b).Choose(Exact(0), Exact(1), Exact(0)) }
