package rt

import "math"

// Min is the smaller of a and b.
func (a Big) Min(b Big) Big { return a.Neg().Max(b.Neg()).Neg() }

// Max is the larger of a and b.
func (a Big) Max(b Big) Big {
	switch gap := a.Sub(b); {
	case math.IsNaN(gap.special):
		return gap
	case gap.isVague():
		return a.blurred(gap.err + 4)
	case gap.outline() < 0:
		return b
	}
	return a
}

// tie is the value v that a function takes on one side of a jump, at a distance gap
// from it that may be 0. It is unsettled until the precision can be raised no further.
func tie(v, gap Big) Big {
	if gap.isExact() || gap.precision == maxLimbs {
		return v
	}
	return v.precision.Exact(nan())
}

// Choose is below, at or above, as a is below, at or above 0. The other two may be NaN.
func (a Big) Choose(below, at, above Big) Big {
	switch {
	case math.IsNaN(a.special):
		return a
	case a.isVague():
		return tie(at, a)
	case a.outline() < 0:
		return below
	}
	return above
}

// Delta is 1 if a = b, and 0 if not.
func (a Big) Delta(b Big) Big {
	zero := a.precision.Exact(0)
	return a.Sub(b).Choose(zero, zero.Plus(1), zero)
}

// Floor is the greatest whole number that is not above a.
func (a Big) Floor() Big {
	if a.special != 0 || a.err >= 0 {
		return a
	}
	whole := a.nearest()
	switch gap := a.Sub(whole); {
	case gap.isVague():
		return tie(whole, gap)
	case gap.negative:
		return whole.Plus(-1)
	}
	return whole
}

// nearest is an exact whole number within ½ of the digits of a.
func (a Big) nearest() Big {
	z := a.Abs().Plus(0.5)
	for i := range z.limbs {
		z.limbs[i] &^= math.MaxUint64 >> min(max(z.exp-64*int64(i), 0), 64)
	}
	return a.precision.round(z.limbs[:a.precision], z.exp, noError, a.negative)
}
