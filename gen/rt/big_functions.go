package rt

import (
	"math"
	"sync"
)

// series adds first and the terms that next makes, each from the one before, until they no longer count.
func series(first Big, next func(term Big, k uint64) Big) Big {
	sum, term := first, first
	for k := uint64(1); term.limbs[0] != 0 && term.exp > sum.exp-sum.precision.bits(); k++ {
		term = next(term, k)
		sum = sum.Add(term)
	}
	return sum.blurred(term.exp)
}

// Exp is e^a.
func (a Big) Exp() Big {
	p, x := a.precision, a.float()
	switch {
	case a.special != 0:
		return p.Exact(math.Exp(x))
	case a.err > -4 && (a.isVague() || math.Abs(x) <= maxExponent):
		return p.Exact(nan())
	case math.Abs(x) > maxExponent:
		return p.vast(1, x)
	}
	// The series is summed at a/2^n, and squared n times. Each squaring doubles the error.
	n := max(a.exp+6+int64(p)/2, 0)
	small := a.shifted(-n)
	v := series(p.Exact(1), func(term Big, k uint64) Big { return term.Mul(small).over(k) })
	for range n {
		v = v.Mul(v)
	}
	return v.blurred(v.err + n)
}

// Log is log a.
func (a Big) Log() Big {
	p := a.precision
	switch {
	case a.special > 0:
		y := p.Exact(a.size)
		return y.blurred(y.exp - 53)
	case a.special != 0 || a.isVague() || a.negative:
		return p.Exact(math.Log(a.outline()))
	}
	// With y the logarithm as a float, a·e^−y = 1 − t, and t is tiny.
	y := p.Exact(a.logSize())
	t := a.Mul(y.Neg().Exp()).Plus(-1).Neg()
	return y.Sub(series(t, func(term Big, k uint64) Big { return term.Mul(t).Scale(float64(k)).over(k + 1) }))
}

// Pow is a^b, with 0⁰ = 1. A negative a needs a whole b.
func (a Big) Pow(b Big) Big {
	if a.outline() < 0 && b.isWhole() {
		if b.shifted(-1).isWhole() {
			return a.Neg().Pow(b)
		}
		return a.Neg().Pow(b).Neg()
	}
	return a.Log().Mul(b).Exp()
}

func (a Big) isWhole() bool {
	gap := a.Sub(a.nearest())
	return gap.isZero() && gap.isExact()
}

// Sqrt is √a.
func (a Big) Sqrt() Big {
	if a.isVague() && !a.isExact() {
		return a.precision.Exact(0).blurred(a.err/2 + 2)
	}
	return a.Log().shifted(-1).Exp()
}

// Sinh is sinh a.
func (a Big) Sinh() Big { return a.Exp().Sub(a.Neg().Exp()).shifted(-1) }

// Cosh is cosh a.
func (a Big) Cosh() Big { return a.Exp().Add(a.Neg().Exp()).shifted(-1) }

// Tanh is tanh a.
func (a Big) Tanh() Big { return a.precision.Exact(-2).Div(a.shifted(1).Exp().Plus(1)).Plus(1) }

// bigPi comes from Machin's formula.
var bigPi = sync.OnceValue(func() Big {
	one := Precision(maxLimbs).Exact(1)
	return one.over(5).smallAtan().shifted(2).Sub(one.over(239).smallAtan()).shifted(2)
})

// Pi is π.
func (p Precision) Pi() Big { return p.cut(bigPi()) }

func (p Precision) cut(a Big) Big { return p.like(&a, a.exp, a.err) }

// Sin is sin a.
func (a Big) Sin() Big { return a.wave(1) }

// Cos is cos a.
func (a Big) Cos() Big { return a.wave(0) }

// Tan is tan a.
func (a Big) Tan() Big { return a.Sin().Div(a.Cos()) }

// wave sums the series of the cosine or the sine, which starts from the given power of a.
func (a Big) wave(power uint64) Big {
	p := a.precision
	if a.exp > 2 {
		turn := p.Pi().shifted(1)
		a = a.Sub(turn.Mul(a.Div(turn).nearest()))
	}
	if a.special != 0 || a.err > -4 {
		return p.Exact(nan())
	}
	first, step := a, a.Mul(a).Neg()
	if power == 0 {
		first = p.Exact(1)
	}
	return series(first, func(term Big, k uint64) Big { return term.Mul(step).over((2*k + power) * (2*k + power - 1)) })
}

// Atan is arctan a.
func (a Big) Atan() Big {
	p := a.precision
	if math.IsInf(a.special, 0) {
		return p.Pi().Scale(math.Copysign(0.5, a.special))
	}
	// With y the angle as a float, what remains has the tiny tangent t.
	y := p.Exact(math.Atan(a.float()))
	sin, cos := y.Sin(), y.Cos()
	t := a.Mul(cos).Sub(sin).Div(a.Mul(sin).Add(cos))
	if t.err > -4 {
		return p.Exact(nan())
	}
	return y.Add(t.smallAtan())
}

func (a Big) smallAtan() Big {
	step := a.Mul(a).Neg()
	return series(a, func(term Big, k uint64) Big { return term.Mul(step).Scale(float64(2*k - 1)).over(2*k + 1) })
}

// Asin is arcsin a.
func (a Big) Asin() Big { return a.Div(a.Mul(a).Neg().Plus(1).Sqrt().Plus(1)).Atan().shifted(1) }

// Acos is arccos a.
func (a Big) Acos() Big { return a.Neg().Plus(1).Div(a.Plus(1)).Sqrt().Atan().shifted(1) }

// Erf is the error function of a (DLMF 7.6.2).
func (a Big) Erf() Big {
	p, x := a.precision, a.float()
	switch {
	case math.IsNaN(x) || a.isVague() && a.err > -4:
		return p.Exact(nan())
	case x*x > float64(p.bits()):
		return p.Exact(math.Copysign(1, x)).blurred(-p.bits())
	}
	square := a.Mul(a)
	sum := series(a, func(term Big, k uint64) Big { return term.Mul(square).shifted(1).over(2*k + 1) })
	return sum.Mul(square.Neg().Exp()).shifted(1).Div(p.Pi().Sqrt())
}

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
