package rt

import (
	"math"
	"sync"
)

// Γ and its kin come from Stirling's series at an argument raised above stirlingFrom.
// Cutting that series off costs 2^-130 at any precision, but the function that
// results is smooth, obeys Γ's recurrence below stirlingFrom, and is 1 at 1. So
// what cancels between nearby values, as in Γ(1 + 2t) − Γ(1 + t)², still does.
const stirlingFrom = 32.37

// bernoulli holds the numerators and denominators of B₂, B₄, … B₃₀.
var bernoulli = [...][2]float64{
	{1, 6}, {-1, 30}, {1, 42}, {-1, 30}, {5, 66}, {-691, 2730}, {7, 6}, {-3617, 510}, {43867, 798},
	{-174611, 330}, {854513, 138}, {-236364091, 2730}, {8553103, 6}, {-23749461029, 870}, {8615841276005, 14322},
}

// stirlingTail is the sum of B₂ₖ·(2k + n − 2)!/((2k)!·a^(2k + n − 1)), given its first
// term less the Bernoulli number. Up to sign, it is the nth derivative of Stirling's series.
func (a Big) stirlingTail(first Big, n uint64) Big {
	p := a.precision
	sum, term, step := p.Exact(0), first, p.Exact(1).Div(a.Mul(a))
	for i, b := range bernoulli {
		k := 2 * uint64(i+1)
		sum = sum.Add(term.Scale(b[0]).over(uint64(b[1])))
		term = term.Mul(step).Scale(float64((k + n - 1) * (k + n))).over((k + 1) * (k + 2))
	}
	return sum
}

// unscaledLogGamma is log Γ(a) − ½ log 2π.
func (a Big) unscaledLogGamma() Big {
	p := a.precision
	rising := p.Exact(1)
	for ; a.float() < stirlingFrom; a = a.Plus(1) {
		rising = rising.Mul(a)
	}
	return a.Log().Mul(a.Plus(-0.5)).Sub(a).Add(a.stirlingTail(p.Exact(0.5).Div(a), 0)).Sub(rising.Log())
}

var unscaledLogGammaOfOne = sync.OnceValue(func() Big { return Precision(maxLimbs).Exact(1).unscaledLogGamma() })

// LogGamma is log Γ(a), for a > 0.
func (a Big) LogGamma() Big {
	switch x := a.outline(); {
	case x == 0 || math.IsInf(x, 1):
		return a.precision.Exact(math.Inf(1))
	case !(x > 0):
		return a.precision.Exact(nan())
	}
	return a.unscaledLogGamma().Sub(a.precision.cut(unscaledLogGammaOfOne()))
}

// Gamma is Γ(a). It is infinite at the poles, so that its reciprocal is 0 there.
func (a Big) Gamma() Big {
	if !a.negative {
		return a.LogGamma().Exp()
	}
	if a.isWhole() {
		return a.precision.Exact(math.Inf(1))
	}
	pi := a.precision.Pi()
	return pi.Div(pi.Mul(a).Sin()).Mul(a.Neg().Plus(1).LogGamma().Neg().Exp())
}

// DoubleFactorial is a!!, for a whole a ≥ −1.
func (a Big) DoubleFactorial() Big {
	p, half := a.precision, a.shifted(-1)
	if !a.isWhole() || a.float() < -1 {
		return p.Exact(nan())
	}
	v := p.Exact(2).Pow(half).Mul(half.Plus(1).Gamma())
	if half.isWhole() {
		return v
	}
	return v.Div(p.Pi().shifted(-1).Sqrt())
}

// Digamma is ψ(a).
func (a Big) Digamma() Big { return a.Polygamma(0) }

// The recurrence is the only way to a negative argument, and high orders need it longer.
const (
	minPolygammaArgument = -1 << 16
	maxPolygammaOrder    = 256
)

// Polygamma is the nth derivative of ψ at a, for a whole n from 0 to 256 (DLMF 5.15.5, 5.15.9).
func (a Big) Polygamma(n float64) Big {
	p := a.precision
	if a.special != 0 || a.float() < minPolygammaArgument || n < 0 || n > maxPolygammaOrder || n != math.Floor(n) {
		return p.Exact(nan())
	}
	// pole is n!/x^(n + 1).
	pole := func(x Big) Big {
		inverse := p.Exact(1).Div(x)
		v := inverse
		for k := range int(n) {
			v = v.Mul(inverse).Scale(float64(k + 1))
		}
		return v
	}
	sum := p.Exact(0)
	for ; a.float() < stirlingFrom+2*n; a = a.Plus(1) {
		sum = sum.Add(pole(a))
	}
	last := pole(a)
	sum = sum.Add(last.shifted(-1)).Add(a.stirlingTail(last.Scale((n+1)/2).Div(a), uint64(n)+1))
	if n == 0 {
		return a.Log().Sub(sum)
	}
	return sum.Add(last.Mul(a).over(uint64(n))).Scale(2*math.Mod(n, 2) - 1)
}
