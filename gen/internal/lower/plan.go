// Package lower turns a formula into a plan for computing it in floating point.
//
// A [Plan] is a list of attempts, cheapest first. Each one either gives the value
// to within a few rounding units or gives NaN, and then the next is tried. The last
// raises its precision until the value is settled. So a rewriting can only gain
// speed: where it does not suit the inputs, its own error bound turns it down.
//
// Each attempt, with the primitives of package rt standing for their formulas, is
// proved equal to the formula by the kernel. Only the formula's structure is looked at.
package lower

import (
	"cmp"
	"slices"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
)

// A Request is a formula to be computed.
type Request struct {
	Term   *expr.Term
	Given  []*expr.Term     // what the caller has checked before the plan runs
	Inputs []model.Variable // every free symbol and family of Term, other than lengths and Indices
	// Indices are free symbols that are subscripts, which the caller holds as ints counted from 0.
	Indices []string
	// Fixed names the inputs that are known when [Plan.Setup] runs.
	Fixed []string
	// Absolute measures the error against max(|value|, 1), as suits a logarithm.
	Absolute bool
}

// A Plan computes one formula. The names of its variables are Go identifiers made of a letter and a number.
type Plan struct {
	Constants []Stmt  // definitions that depend on no input
	Setup     []Stmt  // run once, from the fixed inputs and the constants
	Early     int     // how many statements of Setup the first attempt needs
	Fields    []*Expr // the variables of Setup that the attempts read
	Attempts  []Attempt

	inputs []model.Variable
}

// An Attempt computes the formula, or gives NaN if it cannot vouch for the value.
// The value of the last attempt stands.
type Attempt struct {
	Body   []Stmt
	Result *Expr
	// Refined says that Body and Result, which is then a [Big], make up the function given
	// to rt.Refine. Such an attempt comes last, and reads no constant and no field.
	Refined bool
	// Term is what the attempt stands for over the reals.
	Term *expr.Term

	root *Expr // the graph that it was scheduled from
}

// IsPlain reports whether a has no loop, and no number but floats and ints.
func (a Attempt) IsPlain() bool {
	wide := func(e *Expr) bool { return e.Type != Float && e.Type != Int }
	return !a.Result.contains(wide) && !slices.ContainsFunc(a.Body, func(s Stmt) bool { return s.Kind != Define || s.Value.contains(wide) })
}

// Multiple reads a as factor·x_j or as InRange(factor·x_j)·x_l, for its one or two indices and a factor that is free of them.
// If a is not that, factor is nil.
func (a Attempt) Multiple(indices ...string) (factor *Expr, x string) {
	factor = a.Result
	for _, index := range slices.Backward(indices) {
		if x != "" && factor.calls("InRange") {
			factor = factor.Args[0]
		}
		if len(a.Body) > 0 || factor.Op != Mul || factor.Args[1].String() != cmp.Or(x, factor.Args[1].Name)+"["+index+"]" {
			return nil, ""
		}
		factor, x = factor.Args[0], factor.Args[1].Name
	}
	if factor.when() >= varying {
		return nil, ""
	}
	return factor, x
}

// ScansInputs reports whether e is a call on whole slices and nothing else. Its String then means the same in every plan.
func (e *Expr) ScansInputs() bool {
	return e.Op == Call && len(e.Args) > 0 && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Op != Input || arg.Type != Slice })
}

// A Stmt is one of
//
//	Name := Value
//	Name = Value
//	for Name := range Value { Body }
type Stmt struct {
	Kind  Kind
	Name  string
	Value *Expr
	Body  []Stmt
}

// A Kind is a kind of statement.
type Kind uint8

// The kinds of statement.
const (
	Define Kind = iota
	Assign
	Loop
)

// A Type is the name of a Go type: a built-in one, or one of package rt.
type Type string

// The types of expressions.
const (
	Int       Type = "int"
	Float     Type = "float64"
	Slice     Type = "[]float64"
	Logarithm Type = "Logarithm"
	Factor    Type = "Factor"
	Split     Type = "Split"
	Tally     Type = "Tally"
	Fine      Type = "Fine"
	Big       Type = "Big"
	Precision Type = "Precision"
)

// An Expr is a Go expression.
type Expr struct {
	Op        Op
	Type      Type
	Name      string
	Value     float64
	Primitive *Primitive
	Args      []*Expr

	stage  stage
	length string   // the symbol for the length of a Slice
	loops  []string // the indices of enclosing loops that it reads
}

// An Op is the operation at the root of an [Expr].
type Op uint8

// The operations. Arithmetic is on two ints or two floats.
const (
	Const   Op = iota // Value, which a short decimal gives exactly
	Input             // the input with the LaTeX Name: a Float, a whole Slice, or an Int for one of the Indices
	Element           // the member of the family Name at the subscripts Args, counted from 0
	Length            // the Int that the symbol Name stands for in the shape of an input
	Var               // the variable Name: a constant, a field, a local or the index of a loop
	Bits              // the rt.Precision that rt.Refine passes to its function
	Convert           // Type(Args[0]), between Int and Float
	Add
	Sub
	Mul
	Div
	Neg
	Call // Primitive, applied to Args

	// fold starts from Args[0], and for each Name in range Args[1] combines the
	// total with Args[2] by Primitive. In a Plan it has become a loop.
	fold
)
