package refute

import (
	"math"
	"math/big"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/ball"
)

// A number is a [ball.Ball] or a [rough], so that the walk over terms is written once.
type number[N any] interface {
	Finite() bool
	Sign() (int, bool)
	Int64() (int64, bool)
	Approx() float64
	Log2() float64
	RadiusLog2() float64
	Mid() N
	Widen(N) N
	Scale(int64) N
	Add(N) N
	Sub(N) N
	Mul(N) N
	Div(N) N
	Pow(N) N
	Neg() N
	Abs() N
	Floor() N
	Sqrt() N
	Exp() N
	Log() N
	Sin() N
	Cos() N
	Tan() N
	Asin() N
	Acos() N
	Atan() N
	Sinh() N
	Cosh() N
	Tanh() N
	Erf() N
	Gamma() N
	LogGamma() N
	Polygamma(int64) N
}

// An arithmetic makes numbers at a precision.
type arithmetic[N any] struct {
	rat      func(*big.Rat, uint) N
	float    func(float64, uint) N
	pi       func(uint) N
	largest  float64 // the binary exponent up to which a few numbers can be multiplied
	rigorous bool
}

var balls = arithmetic[ball.Ball]{rat: ball.FromRat, float: ball.FromFloat, pi: ball.Pi, largest: 1 << 30, rigorous: true}

// A fault is the reason why a term has no value.
type fault struct {
	reason    string
	divergent *expr.Term // the integral, series or limit, if that is the reason
	sign      int        // of the infinity to which it diverges, if known
}

var (
	divisionByZero = &fault{reason: "division by zero"}
	logOfZero      = &fault{reason: "logarithm of zero"}
	logOfNegative  = &fault{reason: "logarithm of a negative number"}
	rootOfNegative = &fault{reason: "square root of a negative number"}
	negativeBase   = &fault{reason: "fractional power of a negative number"}
	outsideSine    = &fault{reason: "inverse sine or cosine of a number outside [-1, 1]"}
	gammaPole      = &fault{reason: "a pole of the gamma function"}
	noLimit        = &fault{reason: "the limit does not exist"}
)

// A binding is the value of a bound symbol, or the members of a bound family.
type binding[N any] struct {
	name    string
	value   N
	members []N
}

// An evaluator finds values at one point. A value that it cannot find is
// indeterminate; one that provably does not exist also sets fault.
type evaluator[N number[N]] struct {
	arithmetic[N]
	*shared
	bits        uint
	goal        float64 // the bits of accuracy asked of integrals, series and limits
	stride      float64 // the first step of quadrature
	indices     span    // what "every index" ranges over
	generous    bool    // in a proposition, numbers that are too close to tell apart are equal
	faultsOnly  bool    // integrals are examined for divergence, but not evaluated
	free        func(v variable, bits uint) N
	quantifiers int // how many are open around the term in hand
	remembered  []recollection[N]
	bound       []binding[N]

	fault       *fault
	estimated   bool    // some radius is an estimate and not a bound
	overflowed  bool    // finite operands gave an indeterminate result
	oscillating bool    // a periodic function met a large argument
	alternating bool    // a negative base met a large exponent
	extreme     float64 // the largest binary exponent, of either sign, that a ball has had
}

// shared is what the evaluators of one task have in common.
type shared struct {
	steps       int // left in the budget
	options     Options
	derivatives map[[2]*expr.Term]*expr.Term // by term and variable
}

func (e *evaluator[N]) unknown() N { return e.float(math.NaN(), e.bits) }

func (e *evaluator[N]) real(f float64) N { return e.float(f, e.bits) }

// integer is n as an exact rational, which real is not.
func (e *evaluator[N]) integer(n int64) N {
	if !e.rigorous {
		return e.real(float64(n))
	}
	return e.rat(new(big.Rat).SetInt64(n), e.bits)
}

func (e *evaluator[N]) fail(f *fault) N {
	if e.fault == nil {
		e.fault = f
	}
	return e.unknown()
}

// spend takes steps from the budget, more of them for longer numbers, and reports whether there were enough.
func (e *evaluator[N]) spend(steps int) bool {
	if e.rigorous {
		steps *= 16 + int(e.bits*e.bits>>14)
	}
	e.steps -= steps
	return e.steps > 0
}

// try is the value of t and its fault, which it keeps from spreading.
func (e *evaluator[N]) try(t *expr.Term) (N, *fault) {
	earlier := e.fault
	e.fault = nil
	v := e.evaluate(t)
	found := e.fault
	e.fault = earlier
	return v, found
}

// evaluate is the value of t, found through logarithms if its parts are out of range.
func (e *evaluator[N]) evaluate(t *expr.Term) N {
	v, overflowed := e.direct(t)
	if overflowed {
		return e.collapse(e.scaled(t))
	}
	return v
}

func (e *evaluator[N]) direct(t *expr.Term) (v N, overflowed bool) {
	earlier := e.overflowed
	e.overflowed = false
	v = e.value(t)
	overflowed = e.overflowed && e.fault == nil && !v.Finite()
	e.overflowed = earlier
	return v, overflowed
}

// with evaluates t where name has a value.
func (e *evaluator[N]) with(name string, value N, t *expr.Term) N {
	defer e.bind(binding[N]{name: name, value: value})()
	return e.evaluate(t)
}

func (e *evaluator[N]) bind(b binding[N]) (unbind func()) {
	e.bound = append(e.bound, b)
	return e.unbind
}

func (e *evaluator[N]) unbind() { e.bound = e.bound[:len(e.bound)-1] }

func (e *evaluator[N]) value(t *expr.Term) N {
	if e.fault != nil || !e.spend(1) {
		return e.unknown()
	}
	v := e.operate(t)
	if e.rigorous && !e.estimated && signOf(v) != 0 {
		e.extreme = max(e.extreme, math.Abs(v.Log2()))
	}
	return v
}

func (e *evaluator[N]) operate(t *expr.Term) N {
	switch op := t.Op(); op {
	case expr.OpNum:
		return e.rat(t.Rat(), e.bits)
	case expr.OpPi:
		return e.pi(e.bits)
	case expr.OpSym:
		return e.symbol(t.Name())
	case expr.OpIndex:
		return e.member(t)
	case expr.OpAdd, expr.OpMul:
		return e.fold(t)
	case expr.OpLog:
		return e.log(t.Arg(0))
	case expr.OpBeta, expr.OpBinomial:
		return e.checked(e.collapse(e.scaled(t)))
	case expr.OpDiv, expr.OpPow, expr.OpPolygamma, expr.OpMin, expr.OpMax, expr.OpDelta:
		if a, b := e.value(t.Arg(0)), e.value(t.Arg(1)); a.Finite() && b.Finite() {
			return e.checked(e.binary(op, a, b))
		}
	case expr.OpCases:
		return e.cases(t)
	case expr.OpDeriv:
		return e.derivative(t)
	default:
		if op.IsBinder() {
			return e.binder(t)
		}
		if op == expr.OpNeg || expr.OpSqrt <= op && op <= expr.OpErf {
			if x := e.value(t.Arg(0)); x.Finite() {
				return e.checked(e.unary(op, x))
			}
		}
	}
	return e.unknown()
}

// checked notes the loss of a value whose operands were finite.
func (e *evaluator[N]) checked(v N) N {
	e.overflowed = e.overflowed || !v.Finite()
	return v
}

func (e *evaluator[N]) symbol(name string) N {
	for i := len(e.bound) - 1; i >= 0; i-- {
		if b := &e.bound[i]; b.members == nil && b.name == name {
			return b.value
		}
	}
	return e.free(variable{name: name}, e.bits)
}

func (e *evaluator[N]) member(t *expr.Term) N {
	v, ok := e.locate(t)
	if !ok {
		return e.unknown()
	}
	for i := len(e.bound) - 1; i >= 0; i-- {
		switch b := &e.bound[i]; {
		case b.members == nil || b.name != v.name:
		case v.rank == 1 && 1 <= v.subscripts[0] && int(v.subscripts[0]) <= len(b.members):
			return b.members[v.subscripts[0]-1]
		default:
			return e.unknown()
		}
	}
	return e.free(v, e.bits)
}

// locate evaluates the subscripts of a member.
func (e *evaluator[N]) locate(t *expr.Term) (variable, bool) {
	v := variable{name: t.Name(), rank: len(t.Args())}
	if v.rank > len(v.subscripts) {
		return v, false
	}
	for i, subscript := range t.Args() {
		n, whole := e.value(subscript).Int64()
		if !whole || n != int64(int32(n)) {
			return v, false
		}
		v.subscripts[i] = int32(n)
	}
	return v, true
}

// fold adds or multiplies the operands of t.
func (e *evaluator[N]) fold(t *expr.Term) N {
	if len(t.Args()) == 0 {
		return e.unknown()
	}
	total := e.value(t.Arg(0))
	for _, arg := range t.Args()[1:] {
		switch v := e.value(arg); {
		case !total.Finite() || !v.Finite():
			total = e.unknown()
		case t.Op() == expr.OpAdd:
			total = e.checked(total.Add(v))
		default:
			total = e.checked(total.Mul(v))
		}
	}
	if e.fault == logOfZero && t.Op() == expr.OpMul {
		return e.zeroTimesLog(t.Args())
	}
	return total
}

// zeroTimesLog applies 0·log 0 = 0 to a product in which log 0 came up. How far
// that reaches into a factor such as log² x is a matter of taste, so it is left unknown.
func (e *evaluator[N]) zeroTimesLog(factors []*expr.Term) N {
	e.fault = nil
	zero, doubtful := false, false
	values := make([]N, 0, len(factors))
	for _, factor := range factors {
		switch v, f := e.try(factor); {
		case f == nil:
			values = append(values, v)
			zero, doubtful = zero || isZero(v), doubtful || !v.Finite()
		case f != logOfZero:
			return e.fail(f)
		case factor.Op() != expr.OpLog:
			doubtful = true
		default:
			argument, _ := e.try(factor.Arg(0))
			doubtful = doubtful || !isZero(argument)
		}
	}
	switch {
	case zero && !doubtful:
		return e.integer(0)
	case slices.ContainsFunc(values, func(v N) bool { return signOf(v) == 0 }):
		return e.unknown()
	}
	return e.fail(logOfZero)
}

func (e *evaluator[N]) cases(t *expr.Term) N {
	for pair := range slices.Chunk(t.Args(), 2) {
		switch e.holds(pair[1]) {
		case yes:
			return e.value(pair[0])
		case maybe:
			return e.unknown()
		}
	}
	return e.unknown()
}

// signOf is the sign of x, or 0 if that is not known.
func signOf[N number[N]](x N) int {
	sign, _ := x.Sign()
	return sign
}

func isZero[N number[N]](x N) bool {
	sign, known := x.Sign()
	return known && sign == 0
}

func isWhole[N number[N]](x N) truth {
	sign, known := x.Sub(x.Floor()).Sign()
	if !known {
		return maybe
	}
	return truthOf(sign == 0)
}

func isPole[N number[N]](x N) bool { return signOf(x) <= 0 && isWhole(x) == yes }
