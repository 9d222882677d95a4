package expr

// An Op is the operation at the root of a term.
type Op uint8

// The comments give each operation's operands in order.
const (
	OpNum    Op = iota // an exact rational
	OpPi               // π; Euler's number is Exp(One)
	OpInf              // +∞, as a bound or the value of a limit
	OpSym              // a real symbol, named in LaTeX: x, \alpha', \bar{x}, \mu_{ML}
	OpIndex            // subscripts: a member x_{nk} of a family, which is apart from the symbol x
	OpApply            // arguments: a function known only by name; f' is the derivative of f
	OpOpaque           // operands, if any: something that is not a real number, such as a matrix
	OpBlank            // a bound that the text leaves out

	OpAdd // terms
	OpMul // factors
	OpNeg // x
	OpDiv // numerator, denominator
	OpPow // base, exponent

	OpSqrt // x, as for every function down to OpErf
	OpExp
	OpLog
	OpAbs
	OpFloor
	OpSin
	OpCos
	OpTan
	OpAsin
	OpAcos
	OpAtan
	OpSinh
	OpCosh
	OpTanh
	OpGamma
	OpFactorial
	OpDoubleFactorial
	OpErf
	OpPolygamma // order, x; order 0 is the digamma function
	OpBeta      // a, b
	OpBinomial  // n, k
	OpMin       // a, b
	OpMax       // a, b
	OpDelta     // i, j: 1 if they are equal and 0 if not
	OpCases     // value, condition, value, condition, …: the first whose condition holds
	OpDeriv     // body, variable (a symbol or a member of a family), order
	OpExpect    // x: the expectation over every symbol that is declared OpRandom
	OpList      // items: a group of arguments of an OpApply
	OpGiven     // list, list: the arguments before and after the bar of p(x | θ)

	// A binder binds its name in its first operand, the body, and in no other.

	OpSum      // body, from, to
	OpProd     // body, from, to
	OpIntegral // body, from, to
	OpLimit    // body, point, side: −1 from below, 1 from above, 0 from both
	OpAt       // body, value: the body where the variable takes the value
	OpLambda   // body: a function, to be substituted for an OpApply or an OpIndex
	OpForAll   // proposition
	OpSimplex  // body, K: the integral over the family x_1 … x_K > 0 with total 1
	OpCounts   // body, K, N: the sum over the family of whole numbers m_1 … m_K ≥ 0 with total N

	OpEq      // a, b
	OpNe      // a, b
	OpLt      // a, b
	OpLe      // a, b
	OpInteger // x
	OpDefined // x: it has a finite value, so integrals converge and Γ is off its poles
	OpRandom  // x: the symbol, or the whole family of the member, is a random variable
	OpAnd     // propositions; none is true
	OpOr      // propositions; none is false
	OpImplies // premise, conclusion

	opCount
)

// A Term keeps one bit of a word for each Op.
var _ [64 - opCount]struct{}

var opNames = [opCount]string{
	"num", "pi", "inf", "sym", "index", "apply", "opaque", "blank",
	"add", "mul", "neg", "div", "pow",
	"sqrt", "exp", "log", "abs", "floor", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh",
	"gamma", "factorial", "doublefactorial", "erf", "polygamma", "beta", "binomial", "min", "max", "delta",
	"cases", "deriv", "expect", "list", "given",
	"sum", "prod", "integral", "limit", "at", "lambda", "forall", "simplex", "counts",
	"eq", "ne", "lt", "le", "integer", "defined", "random", "and", "or", "implies",
}

func (op Op) String() string { return opNames[op] }

// IsBinder reports whether op binds a name in its first operand.
func (op Op) IsBinder() bool { return OpSum <= op && op <= OpCounts }

// BindsFamily reports whether the name that op binds is a family and not a symbol.
func (op Op) BindsFamily() bool { return op == OpSimplex || op == OpCounts }

// IsProposition reports whether op makes a truth value.
func (op Op) IsProposition() bool { return op >= OpEq || op == OpForAll }
