package rt

import (
	"fmt"
	"math"
)

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float64) bool { return x-x == 0 }

// Integral reports whether x is a whole number, which an infinity is not. From 2⁵² on, all others are.
func Integral(x float64) bool { return float64(int64(x)) == x || x-x == 0 && x*x >= 0x1p104 }

// All reports whether holds(k) is true for 0 ≤ k < n.
func All(n int, holds func(k int) bool) bool {
	for k := range n {
		if !holds(k) {
			return false
		}
	}
	return true
}

// SumOver adds term(k) for 0 ≤ k < n, rounding at each step. It serves conditions, not results.
func SumOver(n int, term func(k int) float64) float64 {
	sum := 0.0
	for k := range n {
		sum += term(k)
	}
	return sum
}

func plainSum(xs []float64) float64 {
	sum := 0.0
	for _, x := range xs {
		sum += x
	}
	return sum
}

const simplexTolerance = 1e-6

// SumsToOne reports whether p is within 1e-6 of summing to 1.
func SumsToOne(p []float64) bool { return math.Abs(plainSum(p)-1) <= simplexTolerance }

// Normalized reports whether rounding alone explains how far the sum of p is from 1.
func Normalized(p []float64) bool { return math.Abs(plainSum(p)-1) <= float64(len(p))*0x1p-52 }

// Rescaled is p if it is [Normalized], and otherwise p divided by its sum, appended to room.
// So rescaling twice changes nothing.
func Rescaled(room, p []float64) []float64 {
	if Normalized(p) {
		return p
	}
	sum := plainSum(p)
	for _, x := range p {
		room = append(room, x/sum)
	}
	return room
}

// Results is dst, or a new slice if dst is nil. It panics if dst is not of length n.
func Results(dst []float64, n int) []float64 {
	if dst == nil {
		return make([]float64, n)
	}
	if len(dst) != n {
		panic(lengthError{len(dst), n})
	}
	return dst
}

// A lengthError puts off its formatting, so that [Results] can be inlined.
type lengthError struct{ got, want int }

func (e lengthError) Error() string {
	return fmt.Sprintf("len(dst) is %d, but the result has %d entries", e.got, e.want)
}

// NaNs fills dst with NaN and returns it.
func NaNs(dst []float64) []float64 {
	for i := range dst {
		dst[i] = math.NaN()
	}
	return dst
}

// Units is the error of got in units of 2⁻⁵²·max(|want|, floor). It is 0 if both
// are NaN or the same infinity, and +Inf if only one of them is finite.
// Generated tests measure with it.
func Units(got, want, floor float64) float64 {
	switch {
	case got == want || math.IsNaN(got) && math.IsNaN(want):
		return 0
	case !Finite(got) || !Finite(want):
		return math.Inf(1)
	}
	return math.Abs(got-want) / max(math.Abs(want), floor, 0x1p-1022) * 0x1p52
}

// WorstUnits is the largest of the [Units] of each entry, and +Inf if the lengths differ.
func WorstUnits(got, want []float64, floor float64) float64 {
	if len(got) != len(want) {
		return math.Inf(1)
	}
	worst := 0.0
	for i := range got {
		worst = max(worst, Units(got[i], want[i], floor))
	}
	return worst
}
