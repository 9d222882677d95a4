// Package rt is the runtime of the code that ergo generates. It has no dependencies
// outside the standard library, and its scalar functions allocate nothing.
//
// Every function stands for a formula over the reals. The scalar ones work in four
// kinds of number, each of which knows when it has lost too many digits:
//
//   - float64, for formulas without cancellation;
//   - [Split], for sums of logarithms and log-Gammas of moderate size;
//   - [Fine], about 100 bits with a bound on the error;
//   - [Big], up to 2304 bits with an exponent that does not overflow.
//
// The first three give either a result that is right to a few rounding units or NaN,
// so generated code tries them in turn and leaves what remains to [Refine].
package rt

//go:generate go run ./internal/tables

import "math"

const (
	minNormal = 0x1p-1022
	nanBits   = 0x7ff8000000000001
)

func nan() float64 { return math.Float64frombits(nanBits) }

// InRange is x, or NaN if x may have overflowed or lost digits to underflow.
func InRange(x float64) float64 {
	if isInRange(x) {
		return x
	}
	return nan()
}

// With the sign shifted out, one comparison finds the exponents from 2^-1000 to 2^1023.
func isInRange(x float64) bool { return uint32(math.Float64bits(x)>>31)-23<<21 < 2024<<21 }

// Total is a + b, for a and b that are right to a few units. It is NaN if it overflows,
// or if so much cancels that their errors would be large beside max(|a + b|, 1).
func Total(a, b float64) float64 {
	sum := a + b
	if size := math.Abs(sum); math.Abs(a) <= 2*size+3 && size <= math.MaxFloat64 {
		return sum
	}
	return nan()
}

// AtLeast is x, or NaN if x is below least.
func AtLeast(x, least float64) float64 {
	if x >= least {
		return x
	}
	return nan()
}

// SafeFloor is the least value of a − b, for any b ≥ 0, that has neither overflowed nor cancelled as [Total] forbids.
func SafeFloor(a float64) float64 {
	if a <= 3 {
		return -math.MaxFloat64
	}
	return (a - 3) / 2
}

// Gamma is Γ(x) to within three units for 1 ≤ x ≤ 2.5, where it is well conditioned, and NaN elsewhere.
func Gamma(x float64) float64 {
	if x >= 1 && x <= 2.5 {
		return math.Gamma(x)
	}
	return nan()
}

// Sqrt is √x.
func Sqrt(x float64) float64 { return math.Sqrt(x) }

// Abs is |x|.
func Abs(x float64) float64 { return math.Abs(x) }
