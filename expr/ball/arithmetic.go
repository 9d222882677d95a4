package ball

import (
	"math/big"
	"math/bits"
)

// aligned gives x and y one precision, and reports whether both are finite.
func aligned(x, y Ball) (Ball, Ball, bool) {
	if !x.Finite() || !y.Finite() {
		return x, y, false
	}
	switch {
	case x.bits < y.bits:
		x = x.at(y.bits)
	case y.bits < x.bits:
		y = y.at(x.bits)
	}
	return x, y, true
}

// Neg is −x.
func (x Ball) Neg() Ball {
	if !x.Finite() {
		return x
	}
	x.man = newInt().Neg(x.man)
	if x.exact != nil {
		x.exact = new(big.Rat).Neg(x.exact)
	}
	return x
}

// Abs is |x|.
func (x Ball) Abs() Ball {
	if x.Finite() && x.man.Sign() < 0 {
		return x.Neg()
	}
	return x
}

// Add is x + y.
func (x Ball) Add(y Ball) Ball {
	x, y, ok := aligned(x, y)
	switch {
	case !ok:
		return Ball{}
	case x.exact != nil && y.exact != nil:
		return FromRat(new(big.Rat).Add(x.exact, y.exact), x.bits)
	case x.man.Sign() == 0 || y.man.Sign() != 0 && x.top() < y.top():
		x, y = y, x
	}
	if y.man.Sign() == 0 || x.top()-y.top() > int64(x.bits)+8 {
		return x.widened(y.upper())
	}
	if x.exp < y.exp {
		x, y = y, x
	}
	sum := shifted(x.man, x.exp-y.exp)
	return roundedInPlace(sum.Add(sum, y.man), y.exp, x.rad.add(y.rad), x.bits)
}

// Sub is x − y.
func (x Ball) Sub(y Ball) Ball { return x.Add(y.Neg()) }

// Mul is x·y.
func (x Ball) Mul(y Ball) Ball {
	x, y, ok := aligned(x, y)
	switch {
	case !ok:
		return Ball{}
	case x.exact != nil && y.exact != nil:
		return FromRat(new(big.Rat).Mul(x.exact, y.exact), x.bits)
	case x.isZero() || y.isZero():
		return x.integer(0)
	}
	rad := x.upper().mul(y.rad).add(y.size().mul(x.rad))
	return roundedInPlace(newInt().Mul(x.man, y.man), x.exp+y.exp, rad, x.bits)
}

// Div is x/y.
func (x Ball) Div(y Ball) Ball {
	x, y, ok := aligned(x, y)
	if sign, _ := y.Sign(); !ok || sign == 0 {
		return Ball{}
	}
	switch {
	case x.exact != nil && y.exact != nil:
		return FromRat(new(big.Rat).Quo(x.exact, y.exact), x.bits)
	case x.isZero():
		return x
	}
	return x.quotient(y)
}

// quotient divides by a ball that excludes 0, using |x/y − m/n| ≤ (|x−m| + |m/n|·|y−n|)/|y|.
func (x Ball) quotient(y Ball) Ball {
	shift := max(int64(x.bits)+int64(y.man.BitLen()-x.man.BitLen()), 0)
	man, rest := shifted(x.man, shift), newInt()
	man.QuoRem(man, y.man, rest)
	q := Ball{man: man, exp: x.exp - y.exp - shift}
	if rest.Sign() != 0 {
		q.rad = powerOfTwo(q.exp)
	}
	spread := x.rad.add(q.upper().mul(y.rad)).div(y.lower())
	return roundedInPlace(man, q.exp, q.rad.add(spread), x.bits)
}

// PowInt is xⁿ, where 0⁰ = 1.
func (x Ball) PowInt(n int64) Ball {
	switch {
	case !x.Finite() || n == -1<<63:
		return Ball{}
	case n < 0:
		return x.integer(1).Div(x).PowInt(-n)
	case n == 1:
		return x
	case n == 2:
		return x.Mul(x)
	case n == 0:
		return x.integer(1)
	}
	precision, length := x.bits, bits.Len64(uint64(n))
	if x.exact != nil {
		if digits := x.exact.Num().BitLen() + x.exact.Denom().BitLen() - 2; int64(digits) <= int64(exactBits(x.bits))/n {
			num, den := new(big.Int).Exp(x.exact.Num(), big.NewInt(n), nil), new(big.Int).Exp(x.exact.Denom(), big.NewInt(n), nil)
			return FromRat(new(big.Rat).SetFrac(num, den), x.bits)
		}
	}
	x = x.at(precision + uint(length)).inexact()
	power := x
	for bit := length - 2; bit >= 0; bit-- {
		power = power.Mul(power)
		if n>>bit&1 == 1 {
			power = power.Mul(x)
		}
	}
	return power.at(precision)
}

// Pow is xʸ, for a whole y, or x > 0, or x = 0 < y.
func (x Ball) Pow(y Ball) Ball {
	x, y, ok := aligned(x, y)
	if !ok {
		return Ball{}
	}
	if n, whole := y.Int64(); whole {
		return x.PowInt(n)
	}
	r := y.exact
	switch {
	case x.isZero() && y.isPositive():
		return x
	case r != nil && r.IsInt() && !x.isPositive():
		power := x.Neg().positivePow(y)
		if r.Num().Bit(0) == 1 {
			return power.Neg()
		}
		return power
	case r != nil && r.Num().IsInt64() && r.Denom().BitLen() == 2 && r.Denom().Bit(0) == 0:
		return x.at(x.bits + uint(r.Num().BitLen())).Sqrt().PowInt(r.Num().Int64()).at(x.bits)
	}
	return x.positivePow(y)
}

func (x Ball) positivePow(y Ball) Ball { return x.at(x.bits + 24).Log().Mul(y).Exp().at(x.bits) }

// Sqrt is √x.
func (x Ball) Sqrt() Ball {
	switch {
	case x.isZero():
		return x
	case !x.isPositive():
		return Ball{}
	}
	if x.exact != nil {
		root := new(big.Rat).SetFrac(new(big.Int).Sqrt(x.exact.Num()), new(big.Int).Sqrt(x.exact.Denom()))
		if new(big.Rat).Mul(root, root).Cmp(x.exact) == 0 {
			return FromRat(root, x.bits)
		}
	}
	shift := max(2*int64(x.bits)-int64(x.man.BitLen()), 0)
	shift += (x.exp - shift) & 1
	man := shifted(x.man, shift)
	root := Ball{man: man.Sqrt(man), exp: (x.exp - shift) / 2}
	// |√x − √m| ≤ |x − m|/√m.
	return rounded(root.man, root.exp, powerOfTwo(root.exp).add(x.rad.div(root.lower())), x.bits)
}

// Floor is the greatest whole number that is at most x, if that is the same throughout the ball.
func (x Ball) Floor() Ball {
	switch {
	case x.exact != nil:
		return FromRat(new(big.Rat).SetInt(new(big.Int).Div(x.exact.Num(), x.exact.Denom())), x.bits)
	case !x.Finite() || x.exp >= 0 && !x.rad.isZero():
		return Ball{}
	case x.exp >= 0:
		return x
	}
	floor := FromRat(new(big.Rat).SetInt(shifted(x.man, x.exp)), x.bits)
	if x.rad.isZero() || x.Sub(floor).isPositive() && floor.Add(x.integer(1)).Sub(x).isPositive() {
		return floor
	}
	return Ball{}
}
