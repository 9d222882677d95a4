package expr

import "math/big"

// Terms that are needed everywhere.
var (
	Zero  = Int(0)
	One   = Int(1)
	Two   = Int(2)
	Half  = Frac(1, 2)
	Pi    = New(OpPi, "")
	Inf   = New(OpInf, "")
	Blank = New(OpBlank, "")
	True  = New(OpAnd, "")
	False = New(OpOr, "")
)

// Num is the exact number r, which the caller must not change afterwards.
func Num(r *big.Rat) *Term { return Decimal(r, "") }

// Decimal is the exact number r, written with the given digits. The digits play no part in equality.
func Decimal(r *big.Rat, digits string) *Term {
	hash := uint64(r.Sign())
	hash = mix(hash, lowBits(r.Num()))
	if !r.IsInt() {
		hash = mix(hash, lowBits(r.Denom()))
	}
	return &Term{op: OpNum, name: digits, num: r, hash: hash, ops: 1 << OpNum, size: 1}
}

// lowBits is the same on 32-bit and 64-bit machines.
func lowBits(n *big.Int) uint64 {
	if n.Sign() == 0 {
		return 0
	}
	return uint64(uint32(n.Bits()[0])) | uint64(n.BitLen())<<32
}

// Int is the number n.
func Int(n int64) *Term { return Num(new(big.Rat).SetInt64(n)) }

// Frac is the number n/d, for d ≠ 0.
func Frac(n, d int64) *Term { return Num(big.NewRat(n, d)) }

// Sym is the real symbol with a LaTeX name.
func Sym(name string) *Term { return New(OpSym, name) }

// Index is a member of a family, such as x_{nk}.
func Index(family string, subscripts ...*Term) *Term { return New(OpIndex, family, subscripts...) }

// Apply calls a function that is known only by name.
func Apply(function string, args ...*Term) *Term { return New(OpApply, function, args...) }

// Call applies a built-in operation that binds nothing: Call(OpSin, x).
func Call(op Op, args ...*Term) *Term { return New(op, "", args...) }

// Add is the sum of terms. Nested sums are flattened, and the sum of one term is that term.
func Add(terms ...*Term) *Term { return flatten(OpAdd, Zero, terms) }

// Mul is the product of factors, flattened like [Add].
func Mul(factors ...*Term) *Term { return flatten(OpMul, One, factors) }

// And holds when all propositions do. It is flattened like [Add].
func And(props ...*Term) *Term { return flatten(OpAnd, True, props) }

// Or holds when any proposition does. It is flattened like [Add].
func Or(props ...*Term) *Term { return flatten(OpOr, False, props) }

func flatten(op Op, empty *Term, terms []*Term) *Term {
	args := make([]*Term, 0, len(terms))
	for _, t := range terms {
		args = append(args, Operands(op, t)...)
	}
	switch len(args) {
	case 0:
		return empty
	case 1:
		return args[0]
	}
	return Call(op, args...)
}

// Operands are the operands of t if op is at its root, and otherwise t alone.
func Operands(op Op, t *Term) []*Term {
	if t.op == op {
		return t.args
	}
	return []*Term{t}
}

// Neg is −x.
func Neg(x *Term) *Term { return Call(OpNeg, x) }

// Sub is a − b.
func Sub(a, b *Term) *Term { return Add(a, Neg(b)) }

// Div is a/b.
func Div(a, b *Term) *Term { return Call(OpDiv, a, b) }

// Pow is base raised to exponent.
func Pow(base, exponent *Term) *Term { return Call(OpPow, base, exponent) }

// Sqrt is √x.
func Sqrt(x *Term) *Term { return Call(OpSqrt, x) }

// Exp is eˣ.
func Exp(x *Term) *Term { return Call(OpExp, x) }

// Log is the natural logarithm.
func Log(x *Term) *Term { return Call(OpLog, x) }

// Abs is |x|.
func Abs(x *Term) *Term { return Call(OpAbs, x) }

// Gamma is Γ(x).
func Gamma(x *Term) *Term { return Call(OpGamma, x) }

// Digamma is ψ(x).
func Digamma(x *Term) *Term { return Call(OpPolygamma, Zero, x) }

// Deriv is the first derivative of body in a symbol or in a member of a family.
func Deriv(body, variable *Term) *Term { return Call(OpDeriv, body, variable, One) }

// Sum adds body over the integers from ≤ index ≤ to.
func Sum(index string, from, to, body *Term) *Term { return New(OpSum, index, body, from, to) }

// Prod multiplies body over the integers from ≤ index ≤ to.
func Prod(index string, from, to, body *Term) *Term { return New(OpProd, index, body, from, to) }

// Integral is the definite integral, improper at its ends if need be.
func Integral(variable string, from, to, body *Term) *Term {
	return New(OpIntegral, variable, body, from, to)
}

// Limit is the limit of body at point, from below (side −1), above (1) or both sides (0).
func Limit(variable string, point *Term, side int64, body *Term) *Term {
	return New(OpLimit, variable, body, point, Int(side))
}

// At is body where variable takes value.
func At(variable string, value, body *Term) *Term { return New(OpAt, variable, body, value) }

// Lambda is body as a function of variable. Nest it for more arguments.
func Lambda(variable string, body *Term) *Term { return New(OpLambda, variable, body) }

// Infinity is 1 for +∞, −1 for −∞ and 0 for every other term.
func Infinity(t *Term) int {
	switch t.op {
	case OpInf:
		return 1
	case OpNeg:
		return -Infinity(t.args[0])
	}
	return 0
}
