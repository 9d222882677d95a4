package refute

import (
	"math"

	"github.com/ergo/ergo/expr"
)

// largeArgument is the binary exponent from which a periodic function counts as oscillating.
const largeArgument = 8

// unary applies a function to a finite x, and faults outside its domain.
func (e *evaluator[N]) unary(op expr.Op, x N) N {
	switch op {
	case expr.OpNeg:
		return x.Neg()
	case expr.OpAbs:
		return x.Abs()
	case expr.OpSqrt:
		if signOf(x) < 0 {
			return e.fail(rootOfNegative)
		}
		return x.Sqrt()
	}
	e.spend(8)
	switch op {
	case expr.OpFloor, expr.OpSin, expr.OpCos, expr.OpTan:
		e.oscillating = e.oscillating || x.Log2() > largeArgument
	case expr.OpTanh:
		e.extreme = max(e.extreme, math.Abs(x.Approx()))
	case expr.OpErf:
		e.extreme = max(e.extreme, x.Approx()*x.Approx())
	case expr.OpAsin, expr.OpAcos:
		if signOf(x.Abs().Sub(e.integer(1))) > 0 {
			return e.fail(outsideSine)
		}
	}
	switch op {
	case expr.OpExp:
		return x.Exp()
	case expr.OpFloor:
		return x.Floor()
	case expr.OpSin:
		return x.Sin()
	case expr.OpCos:
		return x.Cos()
	case expr.OpTan:
		return x.Tan()
	case expr.OpAsin:
		return x.Asin()
	case expr.OpAcos:
		return x.Acos()
	case expr.OpAtan:
		return x.Atan()
	case expr.OpSinh:
		return x.Sinh()
	case expr.OpCosh:
		return x.Cosh()
	case expr.OpTanh:
		return x.Tanh()
	case expr.OpErf:
		return x.Erf()
	case expr.OpGamma:
		return e.gamma(x)
	case expr.OpFactorial:
		return e.gamma(x.Add(e.integer(1)))
	}
	return e.doubleFactorial(x)
}

// binary applies a function to finite operands, and faults outside its domain.
func (e *evaluator[N]) binary(op expr.Op, a, b N) N {
	switch op {
	case expr.OpDiv:
		if isZero(b) {
			return e.fail(divisionByZero)
		}
		return a.Div(b)
	case expr.OpPow:
		return e.power(a, b)
	case expr.OpPolygamma:
		order, whole := a.Int64()
		if !whole || order < 0 {
			return e.unknown()
		}
		return e.special(order, b)
	}
	gap := a.Sub(b)
	sign, known := gap.Sign()
	switch {
	case op == expr.OpDelta && !known:
		return e.unknown()
	case op == expr.OpDelta:
		return e.integer(int64(1 - sign*sign))
	case !known:
		return a.Widen(gap)
	case (sign < 0) == (op == expr.OpMin):
		return a
	}
	return b
}

func (e *evaluator[N]) power(base, exponent N) N {
	switch {
	case isZero(base) && signOf(exponent) < 0:
		return e.fail(divisionByZero)
	case signOf(base) < 0 && isWhole(exponent) == no:
		return e.fail(negativeBase)
	case signOf(base) < 0 && exponent.Log2() > largeArgument:
		e.alternating = true
	}
	e.spend(8)
	return base.Pow(exponent)
}

func (e *evaluator[N]) gamma(x N) N { return e.special(-1, x) }

// A recollection is a value that special has found in balls.
type recollection[N any] struct {
	order    int64
	bits     uint
	approx   float64
	x, value N
}

// special is Γ(x) for order −1, and otherwise ψ⁽ᵒʳᵈᵉʳ⁾(x). These are the slowest
// functions, and a derivative repeats them many times, so the first few are remembered.
func (e *evaluator[N]) special(order int64, x N) N {
	if isPole(x) {
		return e.fail(gammaPole)
	}
	r := recollection[N]{order: order, bits: e.bits, approx: x.Approx(), x: x}
	for i := range e.remembered {
		if known := &e.remembered[i]; known.approx == r.approx && known.order == order && known.bits == e.bits && isZero(known.x.Sub(x)) {
			return known.value
		}
	}
	if !e.spend(64) {
		return e.unknown()
	}
	if order < 0 {
		r.value = x.Gamma()
	} else {
		r.value = x.Polygamma(order)
	}
	if e.rigorous && len(e.remembered) < 32 {
		e.remembered = append(e.remembered, r)
	}
	return r.value
}

// doubleFactorial has no agreed value but at the whole numbers from −1.
func (e *evaluator[N]) doubleFactorial(x N) N {
	n, whole := x.Int64()
	if !whole || n < -1 || n > 1<<12 || !e.spend(int(n)) {
		return e.unknown()
	}
	product := e.integer(1)
	for ; n > 1; n -= 2 {
		product = product.Mul(e.integer(n))
	}
	return product
}

func (e *evaluator[N]) log(t *expr.Term) N {
	x, overflowed := e.direct(t)
	s := e.plain(x)
	if _, known := x.Sign(); overflowed || x.Finite() && !known {
		s = e.scaled(t)
	}
	switch {
	case !s.exponent.Finite() || !e.spend(16):
		return e.unknown()
	case isZero(s.factor):
		return e.fail(logOfZero)
	case signOf(s.factor) < 0:
		return e.fail(logOfNegative)
	}
	return s.log()
}
