package refute

import (
	"math"
	"math/big"
)

// A rough is a float64 with an estimate of its error, which is 0 only if it is
// exact. It has the methods of a ball at a hundredth of the cost and none of the
// rigour, so it picks the points that balls then judge. NaN is indeterminate.
type rough struct{ v, err float64 }

const (
	ulp           = 0x1p-52
	underflow     = 0x1p-1000
	underflowLog2 = -900 // a size below this may be nothing but underflow
)

var floats = arithmetic[rough]{
	rat:     roughRat,
	float:   func(f float64, _ uint) rough { return rough{v: f} },
	pi:      func(uint) rough { return result(math.Pi, 0) },
	largest: 256,
}

func roughRat(r *big.Rat, _ uint) rough {
	if r.IsInt() && r.Num().BitLen() <= 53 {
		return rough{v: float64(r.Num().Int64())}
	}
	if r.Num().BitLen() <= 53 && r.Denom().BitLen() <= 53 {
		return rough{v: float64(r.Num().Int64())}.Div(rough{v: float64(r.Denom().Int64())})
	}
	f, _ := r.Float64()
	return result(f, 0)
}

// result is the inexact value v of a function, whose operands bring in the error err.
func result(v, err float64) rough { return rough{v, err + 2*ulp*math.Abs(v) + underflow} }

// apply is f(x), for an f whose slope near x is at most slope. It is exact at x = exactAt.
func (x rough) apply(v, slope, exactAt float64) rough {
	switch {
	case !x.Finite():
		return x
	case x.err == 0 && x.v == exactAt:
		return rough{v: v}
	case x.err == 0:
		return result(v, 0)
	}
	return result(v, 2*math.Abs(slope)*x.err)
}

var indeterminate = rough{v: math.NaN()}

func (x rough) Finite() bool { return math.Abs(x.v)+x.err <= math.MaxFloat64 }

// Sign leaves a margin, since err may be the whole of the error and is itself rounded.
func (x rough) Sign() (int, bool) {
	switch {
	case !x.Finite():
		return 0, false
	case x.v > 1.25*x.err:
		return 1, true
	case x.v < -1.25*x.err:
		return -1, true
	}
	return 0, x.err == 0
}

func (x rough) Int64() (int64, bool) {
	return int64(x.v), x.err == 0 && x.v == math.Floor(x.v) && math.Abs(x.v) < 0x1p62
}

func (x rough) Approx() float64      { return x.v }
func (x rough) Log2() float64        { return x.log2(math.Abs(x.v) + x.err) }
func (x rough) RadiusLog2() float64  { return x.log2(x.err) }
func (x rough) Mid() rough           { return rough{v: x.v} }
func (x rough) Widen(by rough) rough { return rough{x.v, x.err + math.Abs(by.v) + by.err} }
func (x rough) Neg() rough           { return rough{-x.v, x.err} }
func (x rough) Abs() rough           { return rough{math.Abs(x.v), x.err} }
func (x rough) Sub(y rough) rough    { return x.Add(y.Neg()) }

func (x rough) log2(size float64) float64 {
	if !x.Finite() {
		return math.Inf(1)
	}
	return math.Log2(size)
}

func (x rough) Scale(n int64) rough {
	return rough{math.Ldexp(x.v, int(n)), math.Ldexp(x.err, int(n))}
}

// Add finds its own rounding error by Knuth's two-sum.
func (x rough) Add(y rough) rough {
	sum := x.v + y.v
	part := sum - x.v
	return rough{sum, x.err + y.err + math.Abs(x.v-(sum-part)+(y.v-part))}
}

func (x rough) Mul(y rough) rough {
	product := float64(x.v * y.v)
	err := math.Abs(math.FMA(x.v, y.v, -product)) + (math.Abs(x.v)+x.err)*y.err + math.Abs(y.v)*x.err
	if math.Abs(product) < underflow && x != (rough{}) && y != (rough{}) {
		err += underflow
	}
	return rough{product, err}
}

func (x rough) Div(y rough) rough {
	if sign, _ := y.Sign(); sign == 0 {
		return indeterminate
	}
	q := x.v / y.v
	err := (math.Abs(math.FMA(q, y.v, -x.v)) + x.err + math.Abs(q)*y.err) / (math.Abs(y.v) - y.err)
	if math.Abs(q) < underflow && x != (rough{}) {
		err += underflow
	}
	return rough{q, err}
}

func (x rough) Pow(y rough) rough {
	n, whole := y.Int64()
	sign, _ := x.Sign()
	switch {
	case !x.Finite() || !y.Finite():
		return indeterminate
	case whole && n < 0:
		return rough{v: 1}.Div(x).Pow(y.Neg())
	case whole:
		power := rough{v: 1}
		for ; n > 0; n, x = n>>1, x.Mul(x) {
			if n&1 == 1 {
				power = power.Mul(x)
			}
		}
		return power
	case x == rough{} && y.v > y.err:
		return x
	case sign <= 0:
		return indeterminate
	}
	return x.Log().Mul(y).Exp()
}

func (x rough) Floor() rough {
	if !x.Finite() || math.Floor(x.v-x.err) != math.Floor(x.v+x.err) {
		return indeterminate
	}
	return rough{v: math.Floor(x.v)}
}

func (x rough) Sqrt() rough {
	root := math.Sqrt(x.v)
	switch {
	case x.err == 0 && math.FMA(root, root, -x.v) == 0:
		return rough{v: root}
	case x.v <= x.err:
		return indeterminate
	}
	return result(root, x.err/root)
}

func (x rough) Exp() rough {
	if x.err > 0.5 {
		return result(0, math.Exp(x.v+x.err))
	}
	v := math.Exp(x.v)
	return x.apply(v, v, 0)
}

func (x rough) Log() rough {
	if x.v <= 2*x.err {
		return indeterminate
	}
	return x.apply(math.Log(x.v), 1/x.v, 1)
}

func (x rough) Sin() rough  { return x.apply(math.Sin(x.v), 1, 0) }
func (x rough) Cos() rough  { return x.apply(math.Cos(x.v), 1, 0) }
func (x rough) Tan() rough  { return x.Sin().Div(x.Cos()) }
func (x rough) Asin() rough { return x.apply(math.Asin(x.v), 1/math.Sqrt(1-x.v*x.v), 0) }
func (x rough) Acos() rough { return x.apply(math.Acos(x.v), 1/math.Sqrt(1-x.v*x.v), 1) }
func (x rough) Atan() rough { return x.apply(math.Atan(x.v), 1/(1+x.v*x.v), 0) }
func (x rough) Sinh() rough { return x.apply(math.Sinh(x.v), math.Cosh(x.v), 0) }
func (x rough) Cosh() rough { return x.apply(math.Cosh(x.v), math.Sinh(x.v), 0) }
func (x rough) Tanh() rough { return x.apply(math.Tanh(x.v), math.Exp(1-math.Abs(x.v)), 0) }
func (x rough) Erf() rough  { return x.apply(math.Erf(x.v), math.Exp(1-math.Abs(x.v)), 0) }

// gammaSlope bounds |ψ(x)|, the slope of log Γ.
func (x rough) gammaSlope() float64 {
	toPole := x.v
	if x.v < 0 {
		toPole = math.Abs(x.v - math.Round(x.v))
	}
	if toPole <= 2*x.err {
		return math.NaN()
	}
	return 1/toPole + math.Log(2+math.Abs(x.v))
}

func (x rough) Gamma() rough {
	v := math.Gamma(x.v)
	if n, whole := x.Int64(); whole && 0 < n && n <= 20 {
		return rough{v: v}
	}
	return result(v, 2*math.Abs(v)*x.gammaSlope()*(x.err+ulp*(4+math.Abs(x.v))))
}

func (x rough) LogGamma() rough {
	v, _ := math.Lgamma(x.v)
	return result(v, 2*x.gammaSlope()*x.err+8*ulp*(1+math.Abs(v)))
}

// bernoulliOverIndex holds B₂ₖ/2k from k = 1.
var bernoulliOverIndex = [...]float64{1. / 12, -1. / 120, 1. / 252, -1. / 240, 1. / 132, -691. / 32760, 1. / 12}

// Polygamma shifts x up to where the asymptotic series holds, as the ball does.
func (x rough) Polygamma(n int64) rough {
	if !x.Finite() || n > 32 || x.v < -1000 {
		return indeterminate
	}
	order, sum := float64(n), rough{}
	exponent, factorial := rough{v: -order - 1}, rough{v: order + 1}.Gamma()
	for ; x.v < 16+2*order; x = x.Add(rough{v: 1}) {
		sum = sum.Add(x.Pow(exponent))
	}
	sum = sum.Add(x.Pow(exponent).Scale(-1)).Mul(factorial)
	if n == 0 {
		sum = sum.Sub(x.Log())
	} else {
		sum = sum.Add(factorial.Mul(x.Pow(rough{v: -order})).Div(rough{v: order}))
	}
	weight := math.Gamma(order+2) * math.Pow(x.v, -order-2)
	for i, coefficient := range bernoulliOverIndex {
		sum = sum.Add(result(weight*coefficient, 0))
		k := float64(2*i + 2)
		weight *= (k + order) * (k + order + 1) / (k * (k + 1) * x.v * x.v)
	}
	if sum = sum.Widen(rough{v: weight}); n%2 == 0 {
		return sum.Neg()
	}
	return sum
}
