package rt

import "math"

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
