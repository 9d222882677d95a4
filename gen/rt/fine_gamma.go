package rt

import "math"

// asymptotic is where the Stirling series below reach the precision of a float.
const asymptotic = 16

// stirlingSeries is log Γ(x) − (x − ½) log x + x − ½ log 2π, for x = 1/inverse ≥ asymptotic (DLMF 5.11.1).
func stirlingSeries(inverse float64) float64 {
	s := inverse * inverse
	return inverse * (1.0/12 - s*(1.0/360) + s*s*(1.0/1260-s*(1.0/1680)+s*s*(1.0/1188-s*(691.0/360360)+s*s*(1.0/156))))
}

// ½ log 2π = halfLog2PiHi + halfLog2PiLo, with halfLog2PiHi a multiple of 2^-30.
const (
	halfLog2PiHi = 986702737.0 / (1 << 30)
	halfLog2PiLo = 0.918938533204672741780329736405617639861397473637783412817 - halfLog2PiHi
)

// Stirling is log Γ(a) − (a − ½) log a + a, which tends to ½ log 2π, for a > 0.
func (a Fine) Stirling() Split {
	if a.hi >= asymptotic {
		inverse := 1 / a.hi
		return Split{halfLog2PiHi, halfLog2PiLo + stirlingSeries(inverse), 2 + a.err*inverse*inverse/weightUnit}
	}
	return a.SplitLogGamma().Sub(a.Logarithm().Times(a.Factor().Plus(-0.5))).Add(a.Split())
}

// FactorialRest is log a! − a·log a + a, for a whole a ≥ 0.
func (a Fine) FactorialRest() Split {
	if a.hi == 0 && a.err == 0 {
		return Split{}
	}
	return a.Stirling().Add(a.Logarithm().TimesCount(0.5))
}

// LogGamma is log Γ(a), for a > 0.
func (a Fine) LogGamma() Fine {
	if math.Abs(a.hi-1) < nearOne {
		return a.Plus(-1).logGammaSeries()
	}
	if a.hi < 4*asymptotic {
		return a.SplitLogGamma().Fine()
	}
	rest := joined(halfLog2PiHi, halfLog2PiLo+stirlingSeries(1/a.hi), 0x1p-62)
	return a.Log().Mul(a.Plus(-0.5)).Add(rest.Sub(a))
}

// LogGammaOfOnePlus is log Γ(1 + a), for a > −1. It keeps the digits of a small a.
func (a Fine) LogGammaOfOnePlus() Fine {
	if math.Abs(a.hi) < nearOne {
		return a.logGammaSeries()
	}
	return a.Plus(1).LogGamma()
}

// nearOne is how far from 1 the Taylor series of log Γ serves.
const nearOne = 0.125

// logGammaSeries sums that series for log Γ(1 + a). Its first two terms get every bit, because they cancel in variances.
func (a Fine) logGammaSeries() Fine {
	rest, square := nearOneTable[2:], a.hi*a.hi
	if square < 0x1p-32 {
		rest = rest[:4]
	}
	tail := 0.0
	for k := len(rest); k > 0; k -= 2 {
		tail = tail*square + (rest[k-2].hi + rest[k-1].hi*a.hi)
	}
	tail *= a.hi
	first := Fine{nearOneTable[0].hi, nearOneTable[0].lo, 0x1p-105}
	second := joined(nearOneTable[1].hi, nearOneTable[1].lo+tail, 0x1p-51*math.Abs(tail)+a.err+0x1p-105)
	return second.Mul(a).Add(first).Mul(a)
}

// Gamma is Γ(a), for a > 0.
func (a Fine) Gamma() Fine { return a.LogGamma().Exp() }

// DoubleFactorial is a!!, for a whole a ≥ −1.
func (a Fine) DoubleFactorial() Fine {
	if a != Exact(math.Floor(a.hi)) || a.hi < -1 || a.hi > 300 {
		return Fine{hi: nan()}
	}
	product := Exact(1)
	for k := a.hi; k > 1; k -= 2 {
		product = product.Scale(k)
	}
	return product
}

// Digamma is ψ(a), for a > 0.
func (a Fine) Digamma() Fine {
	switch {
	case a.hi >= 4*asymptotic:
		return a.Log().Add(a.DigammaRest())
	case !(a.hi > 0 && a.err < 0x1p-40):
		return Fine{hi: nan()}
	case a.hi < 1:
		return a.Plus(1).Digamma().Sub(Exact(1).Div(a))
	}
	row, d := &gammaTable[gammaRowOf(a.hi)], fromCenter(a.hi)+a.lo
	c, square := &row.c, d*d
	curve := 3*c[2] + 4*c[3]*d + square*(5*c[4]+6*c[5]*d) + square*square*(7*c[6]+8*c[7]*d+square*(9*c[8]+10*c[9]*d))
	rise := d * (2*c[1] + d*curve)
	s := Sum(row.slope, rise)
	return joined(s.hi, s.lo+c[0], 0x1p-51*math.Abs(rise)+0x1p-62+2*a.err)
}

// DigammaRest is ψ(a) − log a, for a > 0 (DLMF 5.11.2).
func (a Fine) DigammaRest() Fine {
	if !(a.hi >= 4*asymptotic) {
		return a.Digamma().Sub(a.Log())
	}
	half := Exact(-0.5).Div(a)
	s := 4 * half.hi * half.hi
	series := s * (1.0/12 - s*(1.0/120) + s*s*(1.0/252-s*(1.0/240)+s*s*(1.0/132)))
	return joined(half.hi, half.lo-series, 2*half.err+0x1p-50*series)
}

// Polygamma is the nth derivative of ψ at a > 0, for n from 0 to 3 (DLMF 5.15.5, 5.15.9).
func (a Fine) Polygamma(n float64) Fine {
	if n == 0 {
		return a.Digamma()
	}
	if n != 1 && n != 2 && n != 3 || !(a.hi > 0) {
		return Fine{hi: nan()}
	}
	// pole is n!/a^(n + 1).
	pole := func() Fine {
		inverse := Exact(1).Div(a)
		v := inverse
		for k := 1.0; k <= n; k++ {
			v = v.Mul(inverse).Scale(k)
		}
		return v
	}
	var sum Fine
	for ; a.hi < asymptotic; a = a.Plus(1) {
		sum = sum.Add(pole())
	}
	last := pole()
	term, tail := last.hi*(n+1)/(2*a.hi), 0.0
	for i, b := range bernoulli[:10] {
		k := 2 * float64(i+1)
		tail += term * b[0] / b[1]
		term *= (k + n) * (k + n + 1) / ((k + 1) * (k + 2) * a.hi * a.hi)
	}
	sum = sum.Add(last.Mul(a.Div(Exact(n)).Plus(0.5))).Add(Fine{hi: tail, err: 0x1p-50 * tail})
	return sum.Scale(2*math.Mod(n, 2) - 1)
}

// Deviance is a·log(a/m) + m − a, for a ≥ 0 and m > 0, or both 0. It is the part of a log-density that
// remains of its large terms near the saddle point m = a, and it is never negative.
func (a Fine) Deviance(m Fine) Fine {
	// Where the series is used, the high parts are close enough to subtract exactly.
	dHi, dLo, total := a.hi-m.hi, a.lo-m.lo, Sum(a.hi, m.hi)
	d, inverse := dHi+dLo, 1/total.hi
	v := d * inverse
	s := v * v
	if !(s < 0x1p-10 && total.hi > 0x1p-500 && total.hi < 0x1p1000) {
		return a.TimesLog(a.Div(m)).Add(m.Sub(a))
	}
	// log(a/m) = 2 atanh v, which leaves (a − m)·v + 2a·(v³/3 + v⁵/5 + …).
	vLo := (math.FMA(-v, total.hi, dHi) + dLo - v*(total.lo+a.lo+m.lo)) * inverse
	lead := Product(dHi, v)
	series := a.hi * v * s * (2.0/3 + s*(2.0/5) + s*s*(2.0/7+s*(2.0/9)+s*s*(2.0/11+s*(2.0/13))))
	// A change of δ in a or m moves the deviance by about 2δ·(|v| + δ/total).
	doubt := a.err + m.err + 0x1p-51*math.Abs(dLo)
	err := 3*doubt*(math.Abs(v)+doubt*inverse) + 0x1p-49*math.Abs(series) + 0x1p-100*d*v + underflow
	return joined(lead.hi, lead.lo+d*vLo+dLo*v+series, err)
}

// LogPoisson is a·log m − m − log a!, for a whole a ≥ 0, by way of the deviance.
func (a Fine) LogPoisson(m Fine) Fine { return a.FactorialRest().Fine().Add(a.Deviance(m)).Neg() }

// SplitLogPoisson is LogPoisson as a [Split].
func (a Fine) SplitLogPoisson(m Fine) Split {
	return a.FactorialRest().Add(a.Deviance(m).Split()).Neg()
}
