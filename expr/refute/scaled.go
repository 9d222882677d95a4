package refute

import (
	"math"

	"github.com/ergo/ergo/expr"
)

// A scaled is factor·e^exponent. It holds numbers such as Γ(10³⁰⁰), whose
// logarithms and ratios are of ordinary size.
type scaled[N number[N]] struct{ factor, exponent N }

func (e *evaluator[N]) plain(x N) scaled[N] { return scaled[N]{x, e.integer(0)} }

// log is log |s|.
func (s scaled[N]) log() N { return s.factor.Abs().Log().Add(s.exponent) }

func (e *evaluator[N]) collapse(s scaled[N]) N {
	if isZero(s.factor) && s.exponent.Finite() {
		return s.factor
	}
	return s.factor.Mul(s.exponent.Exp())
}

// modest moves a very large or small factor into the exponent.
func (e *evaluator[N]) modest(s scaled[N]) scaled[N] {
	if sign := signOf(s.factor); sign != 0 && math.Abs(s.factor.Log2()) > e.largest {
		return scaled[N]{e.integer(int64(sign)), s.log()}
	}
	return s
}

func (e *evaluator[N]) times(a, b scaled[N]) scaled[N] {
	a, b = e.modest(a), e.modest(b)
	return scaled[N]{a.factor.Mul(b.factor), a.exponent.Add(b.exponent)}
}

func (e *evaluator[N]) over(a, b scaled[N]) scaled[N] {
	if !b.factor.Finite() || !b.exponent.Finite() {
		return b
	}
	a, b = e.modest(a), e.modest(b)
	return scaled[N]{e.binary(expr.OpDiv, a.factor, b.factor), a.exponent.Sub(b.exponent)}
}

func (e *evaluator[N]) plus(a, b scaled[N]) scaled[N] {
	if isZero(a.factor) || !isZero(b.factor) && signOf(b.exponent.Sub(a.exponent)) > 0 {
		a, b = b, a
	}
	return scaled[N]{a.factor.Add(e.collapse(scaled[N]{b.factor, b.exponent.Sub(a.exponent)})), a.exponent}
}

// scaled is the value of t with the large parts of products kept as logarithms.
func (e *evaluator[N]) scaled(t *expr.Term) scaled[N] {
	if e.fault != nil || !e.spend(4) {
		return e.plain(e.unknown())
	}
	args := t.Args()
	switch t.Op() {
	case expr.OpAdd, expr.OpMul:
		combine := e.plus
		if t.Op() == expr.OpMul {
			combine = e.times
		}
		total := e.scaled(args[0])
		for _, arg := range args[1:] {
			total = combine(total, e.scaled(arg))
		}
		if e.fault == logOfZero && t.Op() == expr.OpMul {
			return e.plain(e.zeroTimesLog(args))
		}
		return total
	case expr.OpNeg, expr.OpAbs:
		s := e.scaled(args[0])
		return scaled[N]{e.unary(t.Op(), s.factor), s.exponent}
	case expr.OpDiv:
		return e.over(e.scaled(args[0]), e.scaled(args[1]))
	case expr.OpSqrt:
		s := e.scaled(args[0])
		return scaled[N]{e.unary(expr.OpSqrt, s.factor), s.exponent.Scale(-1)}
	case expr.OpPow:
		return e.scaledPower(e.scaled(args[0]), e.evaluate(args[1]))
	case expr.OpExp:
		return scaled[N]{e.integer(1), e.evaluate(args[0])}
	case expr.OpSinh, expr.OpCosh:
		x, half := e.evaluate(args[0]), e.real(0.5)
		other := scaled[N]{half, x.Neg()}
		if t.Op() == expr.OpSinh {
			other.factor = half.Neg()
		}
		return e.plus(scaled[N]{half, x}, other)
	case expr.OpGamma:
		return e.scaledGamma(e.evaluate(args[0]))
	case expr.OpFactorial:
		return e.factorial(e.evaluate(args[0]))
	case expr.OpBeta:
		return e.beta(e.evaluate(args[0]), e.evaluate(args[1]))
	case expr.OpBinomial:
		return e.binomial(e.evaluate(args[0]), e.evaluate(args[1]))
	case expr.OpProd:
		product := e.plain(e.integer(1))
		if e.eachIndex(t, func() { product = e.times(product, e.scaled(t.Body())) }) {
			return product
		}
	}
	return e.plain(e.value(t))
}

func (e *evaluator[N]) scaledPower(base scaled[N], y N) scaled[N] {
	power := e.power(base.factor, y)
	if sign := signOf(base.factor); sign != 0 && (signOf(power) == 0 || math.Abs(power.Log2()) > e.largest) {
		return scaled[N]{e.integer(int64(sign)).Pow(y), base.log().Mul(y)}
	}
	return scaled[N]{power, base.exponent.Mul(y)}
}

func (e *evaluator[N]) scaledGamma(x N) scaled[N] {
	if value := e.gamma(x); value.Finite() || signOf(x) <= 0 {
		return e.plain(value)
	}
	return scaled[N]{e.integer(1), x.LogGamma()}
}

func (e *evaluator[N]) factorial(x N) scaled[N] { return e.scaledGamma(x.Add(e.integer(1))) }

// beta is left unknown where Γ(a + b) has a pole, since it may be continued there.
func (e *evaluator[N]) beta(a, b N) scaled[N] {
	if isPole(a.Add(b)) && !isPole(a) && !isPole(b) {
		return e.plain(e.unknown())
	}
	return e.over(e.times(e.scaledGamma(a), e.scaledGamma(b)), e.scaledGamma(a.Add(b)))
}

// binomial is the polynomial n(n−1)…(n−k+1)/k! for a whole k, and otherwise n!/(k!(n−k)!) with 1/Γ = 0 at the poles.
func (e *evaluator[N]) binomial(n, k N) scaled[N] {
	one, rest := e.integer(1), n.Sub(k)
	count, whole := k.Int64()
	switch {
	case !rest.Finite():
		return e.plain(rest)
	case whole && 0 <= count && count <= 64:
		e.spend(3 * int(count))
		product := e.plain(one)
		for i := range count {
			product = e.modest(product)
			product.factor = product.factor.Mul(n.Sub(e.integer(i))).Div(e.integer(i + 1))
		}
		return product
	case signOf(n.Add(one)) <= 0 && isWhole(n) != no:
		// Authors differ on a negative whole n, unless k lies between n and 0.
		if whole && count < 0 && signOf(rest) < 0 {
			return e.plain(e.integer(0))
		}
		return e.plain(e.unknown())
	case isPole(k.Add(one)) || isPole(rest.Add(one)):
		return e.plain(e.integer(0))
	}
	return e.over(e.factorial(n), e.times(e.factorial(k), e.factorial(rest)))
}
