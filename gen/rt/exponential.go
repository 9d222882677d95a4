package rt

import "math"

// With a = k·log(2)/128 + r, e^a is a power of 2, times a row of the table, times e^r.
const (
	expStep   = math.Ln2 / 128
	expStepHi = 0x1.62e42fefp-8
	expStepLo = expStep - expStepHi
)

// expSteps is the k for x.
func expSteps(x float64) float64 {
	const integer = 0x1.8p52
	return float64(x*(1/expStep)) + integer - integer
}

// expScale is the power of 2 for k.
func expScale(k float64) float64 { return math.Float64frombits(uint64(int(k)>>7+1023) << 52) }

// expCurve is e^x − 1 − x, for |x| ≤ expStep.
func expCurve(x float64) float64 {
	square := x * x
	return square * (0.5 + x*(1.0/6) + square*(1.0/24+x*(1.0/120)+square*(1.0/720+x*(1.0/5040))))
}

// Exp is e^a.
func (a Fine) Exp() Fine {
	switch {
	case a.hi < -700 && a.err < -a.hi*0x1p-10:
		return Fine{err: 0x1p-1008}
	case !(math.Abs(a.hi) <= 709 && a.err < 0x1p-10):
		return Fine{hi: nan()}
	}
	k := expSteps(a.hi)
	r := Sum(a.hi-k*expStepHi, a.lo-k*expStepLo)
	x, row, scale := r.hi, &expTable[int(k)&127], expScale(k)
	p := Product(row.hi, x)
	s := joined(row.hi, p.hi, 0)
	v := joined(s.hi, s.lo+p.lo+row.lo*(1+x)+row.hi*(r.lo+expCurve(x)), 0)
	relative := 2*a.err + 0x1.8p-52*x*x + 0x1p-90*math.Abs(k) + 0x1p-103
	return Fine{v.hi * scale, v.lo * scale, v.hi*scale*relative + underflow}
}

// Pow is a^b, for a > 0.
func (a Fine) Pow(b Fine) Fine { return a.Log().Mul(b).Exp() }

// RoundExp is e^a to within a unit, or NaN. It is never near the ends of the range of floats.
func (a Fine) RoundExp() float64 {
	if !(a.hi*a.hi < 690*690 && a.err < 0x1p-54) {
		return nan()
	}
	k := expSteps(a.hi)
	r, row := a.hi-k*expStepHi+(a.lo-k*expStepLo), &expTable[int(k)&127]
	return (row.hi + (row.lo + row.hi*(r+expCurve(r)))) * expScale(k)
}

// RoundExpm1 is e^a − 1 to within three units, or NaN. It is never near the ends of the range of floats.
func (a Fine) RoundExpm1() float64 {
	if !(a.hi*a.hi < 690*690 && a.err < 0x1p-52*min(math.Abs(a.hi)-0x1p-900, 1)) {
		return nan()
	}
	k := expSteps(a.hi)
	r, row, scale := a.hi-k*expStepHi+(a.lo-k*expStepLo), &expTable[int(k)&127], expScale(k)
	return (row.hi*scale - 1) + (row.lo+row.hi*(r+expCurve(r)))*scale
}
