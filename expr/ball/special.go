package ball

import (
	"math"
	"math/big"
	"sync/atomic"
)

// Limits past which a function gives up at once.
const (
	maxShift = 1 << 14 // steps of a recurrence
	maxOrder = 256     // of a polygamma function
)

var tangentCache atomic.Pointer[[]*big.Int]

// tangentNumber is Tₖ, where tan x = Σ Tₖ x²ᵏ⁻¹/(2k−1)!, by the recurrence of Knuth and Buckholtz.
func tangentNumber(k int) *big.Int {
	if known := tangentCache.Load(); known != nil && k < len(*known) {
		return (*known)[k]
	}
	numbers := make([]*big.Int, k+k/2+16)
	numbers[1] = big.NewInt(1)
	for i := 2; i < len(numbers); i++ {
		numbers[i] = new(big.Int).Mul(numbers[i-1], big.NewInt(int64(i-1)))
	}
	var factor, product big.Int
	for i := 2; i < len(numbers); i++ {
		for j := i; j < len(numbers); j++ {
			product.Mul(numbers[j-1], factor.SetInt64(int64(j-i)))
			numbers[j].Add(numbers[j].Mul(numbers[j], factor.SetInt64(int64(j-i+2))), &product)
		}
	}
	tangentCache.Store(&numbers)
	return numbers[k]
}

// bernoulliOverIndex is B₂ₖ/2k = (−1)ᵏ⁻¹ Tₖ/(4ᵏ(4ᵏ − 1)).
func bernoulliOverIndex(k int64, bits uint) Ball {
	below := shifted(big.NewInt(1), 2*k)
	below.Sub(below, big.NewInt(1))
	if k%2 == 0 {
		below.Neg(below)
	}
	return rounded(tangentNumber(int(k)), -2*k, bound{}, bits).Div(rounded(below, 0, bound{}, bits))
}

// stirlingTail adds Σₖ (B₂ₖ/2k)·(2k+n−1)!/(2k−1)!·x⁻²ᵏ⁻ⁿ to sum: the asymptotic series of
// log Γ for n = −1, and of ±ψ⁽ⁿ⁾ for n ≥ 0. For x > 0 the error is below the first term left out
// (DLMF 5.11.ii and 5.15).
func stirlingTail(sum, x Ball, n int64) Ball {
	ratio, weight := x.PowInt(-2), x.PowInt(-2-n)
	for i := range n {
		weight = weight.Mul(x.whole(i + 2))
	}
	for k := int64(1); ; k++ {
		term := weight.Mul(bernoulliOverIndex(k, x.bits))
		if negligible(term, sum) || k > int64(x.bits) {
			return sum.Widen(term)
		}
		sum = sum.Add(term)
		weight = weight.Mul(ratio).Mul(x.whole((2*k + n) * (2*k + n + 1))).Div(x.whole(2 * k * (2*k + 1)))
	}
}

// stirlingShift is how far x must be raised for the asymptotic series to reach its precision.
func stirlingShift(x Ball, order int64) (int64, bool) {
	shift := max(float64(x.bits/2)+float64(order)-x.Approx(), 0)
	return int64(shift), shift <= maxShift+float64(x.bits)
}

// LogGamma is log Γ(x), for x > 0.
func (x Ball) LogGamma() Ball {
	if !x.isPositive() {
		return Ball{}
	}
	if n, whole := x.Int64(); whole && n <= 64 {
		return x.Gamma().Log()
	}
	z := x.at(x.bits + guardBits).inexact()
	one := z.whole(1)
	product := one
	shift, _ := stirlingShift(z, 0)
	for range shift {
		product, z = product.Mul(z), z.Add(one)
	}
	// (z − ½) log z − z + log(√(2π)/product)
	sum := z.Sub(one.Scale(-1)).Mul(z.Log()).Sub(z).Add(Pi(z.bits).Scale(1).Sqrt().Div(product).Log())
	return stirlingTail(sum, z, -1).at(x.bits)
}

// Gamma is Γ(x).
func (x Ball) Gamma() Ball {
	sign, _ := x.Sign()
	n, whole := x.Int64()
	switch {
	case sign == 0 || whole && n < 0 || x.top() > 34:
		return Ball{}
	case whole && n <= 300:
		return FromRat(new(big.Rat).SetInt(new(big.Int).MulRange(1, n-1)), x.bits)
	}
	z := x.at(x.bits + 8 + uint(max(x.top(), 0)))
	if sign > 0 {
		return z.LogGamma().Exp().at(x.bits)
	}
	pi := Pi(z.bits)
	return pi.Div(pi.Mul(z).Sin().Mul(z.integer(1).Sub(z).Gamma())).at(x.bits)
}

// Polygamma is ψ⁽ⁿ⁾(x), the derivative of log Γ of order n + 1.
func (x Ball) Polygamma(n int64) Ball {
	if !x.Finite() || n < 0 || n > maxOrder {
		return Ball{}
	}
	z := x.at(x.bits + guardBits).inexact()
	shift, ok := stirlingShift(z, n)
	if !ok {
		return Ball{}
	}
	// (−1)ⁿ⁺¹ψ⁽ⁿ⁾(z) exceeds its value at z + 1 by n!/zⁿ⁺¹.
	one, sum := z.whole(1), z.whole(0)
	for range shift {
		sum, z = sum.Add(one.Div(z).PowInt(n+1)), z.Add(one)
	}
	factorial := FromInt(n+1, x.bits+guardBits).Gamma()
	sum = sum.Add(z.PowInt(-n - 1).Scale(-1)).Mul(factorial)
	if n == 0 {
		sum = sum.Sub(z.Log())
	} else {
		sum = sum.Add(factorial.Mul(z.PowInt(-n)).Div(one.whole(n)))
	}
	if sum = stirlingTail(sum, z, n); n%2 == 0 {
		sum = sum.Neg()
	}
	return sum.at(x.bits)
}

// Erf is the error function.
func (x Ball) Erf() Ball {
	if !x.Finite() || x.isZero() {
		return x
	}
	z := x.at(x.bits + guardBits)
	mid, size := z.Mid(), math.Abs(z.Approx())
	square := mid.Mul(mid)
	if size*size > float64(z.bits) {
		// 1 − erf x < e^(−x²) for x ≥ 1, and erf is between −1 and 1.
		if z.lower().less(powerOfTwo(0)) {
			return around(powerOfTwo(0), x.bits)
		}
		least := FromFloat(z.lower().frac, 64).Scale(min(z.lower().exp, 32))
		return x.whole(int64(z.man.Sign())).Widen(least.Mul(least).Neg().Exp())
	}
	// erf x = (2/√π) e^(−x²) Σ x(2x²)ᵏ/(2k+1)!!, whose terms at least halve once 2k + 1 > 4x².
	sum, term, ratio := mid, mid, square.Scale(1)
	for k := int64(3); ; k += 2 {
		if term = term.Mul(ratio).Div(z.whole(k)); float64(k) > 4*size*size && negligible(term, sum) {
			break
		}
		sum = sum.Add(term)
	}
	value := sum.Widen(term.Scale(1)).Mul(square.Neg().Exp()).Div(Pi(z.bits).Sqrt()).Scale(1)
	return value.widened(z.rad.add(z.rad)).at(x.bits)
}
