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
