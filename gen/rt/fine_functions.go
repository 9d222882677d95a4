package rt

import "math"

// Exp is e^a.
func (a Fine) Exp() Fine {
	switch {
	case a.hi < -700 && a.err < -a.hi*0x1p-10:
		return Fine{err: 0x1p-1008}
	case !(math.Abs(a.hi) <= 709 && a.err < 0x1p-10):
		return Fine{hi: nan()}
	}
	// With a = k·log(2)/128 + r, e^a is a power of 2, times a row of the table, times e^r.
	const (
		step    = math.Ln2 / 128
		stepHi  = 0x1.62e42fefp-8
		integer = 0x1.8p52
	)
	k := float64(a.hi*(1/step)) + integer - integer
	r := Sum(a.hi-k*stepHi, a.lo-k*(step-stepHi))
	x, square := r.hi, r.hi*r.hi
	curve := square * (0.5 + x*(1.0/6) + square*(1.0/24+x*(1.0/120)+square*(1.0/720+x*(1.0/5040))))
	row, scale := &expTable[int(k)&127], math.Float64frombits(uint64(int(k)>>7+1023)<<52)
	p := Product(row.hi, x)
	s := joined(row.hi, p.hi, 0)
	v := joined(s.hi, s.lo+p.lo+row.lo*(1+x)+row.hi*(r.lo+curve), 0)
	relative := 2*a.err + 0x1.8p-52*square + 0x1p-90*math.Abs(k) + 0x1p-103
	return Fine{v.hi * scale, v.lo * scale, v.hi*scale*relative + underflow}
}

// Pow is a^b, for a > 0.
func (a Fine) Pow(b Fine) Fine { return a.Log().Mul(b).Exp() }

// Sin is sin a.
func (a Fine) Sin() Fine {
	sin, cos := math.Sincos(a.hi)
	return a.angle().through(sin, cos, 1.01)
}

// Cos is cos a.
func (a Fine) Cos() Fine {
	sin, cos := math.Sincos(a.hi)
	return a.angle().through(cos, -sin, 1.01)
}

// Tan is tan a.
func (a Fine) Tan() Fine {
	v := math.Tan(a.hi)
	slope := 1 + v*v
	return a.angle().through(v, slope, 4*slope*(1+math.Abs(v)))
}

// Asin is arcsin a.
func (a Fine) Asin() Fine { return a.Div(a.Mul(a).Neg().Plus(1).Sqrt().Plus(1)).Atan().Scale(2) }

// Acos is arccos a.
func (a Fine) Acos() Fine { return a.Neg().Plus(1).Div(a.Plus(1)).Sqrt().Atan().Scale(2) }

// Sinh is sinh a.
func (a Fine) Sinh() Fine { return a.Exp().Sub(a.Neg().Exp()).Scale(0.5) }

// Cosh is cosh a.
func (a Fine) Cosh() Fine { return a.Exp().Add(a.Neg().Exp()).Scale(0.5) }

// Atan is arctan a.
func (a Fine) Atan() Fine { return a.through(math.Atan(a.hi), 1/(1+a.hi*a.hi), 1.01) }

// Tanh is tanh a.
func (a Fine) Tanh() Fine {
	v := math.Tanh(a.hi)
	return a.through(v, 1-v*v, 1.01)
}

// Erf is the error function of a.
func (a Fine) Erf() Fine {
	slope := 2 / math.SqrtPi * math.Exp(-a.hi*a.hi)
	if math.Abs(a.hi) < 1 {
		return a.through(math.Erf(a.hi), slope, 2)
	}
	// The complement keeps the digits that 1 − erf needs.
	sign := math.Copysign(1, a.hi)
	return a.through(-sign*math.Erfc(math.Abs(a.hi)), slope, 2).Plus(sign)
}

// through is a function of a, given its value from package math and its slope at a's
// high part. Near there its first and second derivatives are below steepness.
func (a Fine) through(value, slope, steepness float64) Fine {
	doubt := math.Abs(a.lo) + a.err
	return joined(value, a.lo*slope, 0x1p-51*math.Abs(value)+steepness*(a.err+doubt*doubt)+underflow)
}

// angle is a, with the error that package math makes in reducing it by a multiple of π/4.
func (a Fine) angle() Fine { return Fine{a.hi, a.lo, a.err + 0x1p-90*math.Abs(a.hi)} }
