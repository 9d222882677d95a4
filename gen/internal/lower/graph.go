package lower

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A stage says how early a value is known.
type stage uint8

const (
	always  stage = iota // it depends on no input
	fixed                // when the plan is set up
	varying              // on each call
	looping              // on each turn of a loop
)

// A graph makes expressions. Equal ones are the same pointer, which is how subexpressions come to be shared.
type graph map[string]*Expr

func (g graph) node(e Expr) *Expr {
	key := fmt.Sprintf("%d %s %q %v %p", e.Op, e.Type, e.Name, e.Value, e.Primitive)
	for _, arg := range e.Args {
		key += fmt.Sprintf(" %p", arg)
		e.stage = max(e.stage, arg.stage)
		for _, index := range arg.loops {
			if !slices.Contains(e.loops, index) && (e.Op != fold || index != e.Name) {
				e.loops = append(e.loops, index)
			}
		}
	}
	if g[key] == nil {
		g[key] = &e
	}
	return g[key]
}

// when is how early e is known.
func (e *Expr) when() stage {
	if len(e.loops) > 0 {
		return looping
	}
	return e.stage
}

func (g graph) constant(t Type, value float64) *Expr {
	return g.node(Expr{Op: Const, Type: t, Value: value})
}

// arithmetic is a Go operator on ints or floats.
func (g graph) arithmetic(op Op, args ...*Expr) *Expr {
	last := args[len(args)-1]
	switch {
	case op == Neg && last.Op == Neg:
		return last.Args[0]
	case op == Neg && last.Op == Const:
		return g.constant(last.Type, 0-last.Value)
	case op == Add && last.isNegated():
		return g.arithmetic(Sub, args[0], g.arithmetic(Neg, last))
	case op == Add && args[0].isNegated():
		return g.arithmetic(Sub, last, g.arithmetic(Neg, args[0]))
	}
	return g.node(Expr{Op: op, Type: last.Type, Args: args})
}

func (e *Expr) isNegated() bool { return e.Op == Neg || e.Op == Const && e.Value < 0 || e.calls("Neg") }

// calls reports whether e is a call of a primitive with one of the names.
func (e *Expr) calls(names ...string) bool {
	return e.Op == Call && slices.Contains(names, e.Primitive.Name)
}

func (e *Expr) contains(test func(*Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.contains(test) })
}

// function calls a function of package rt.
func (g graph) function(name string, args ...*Expr) *Expr { return g.call(Lookup("", name), args) }

// method calls a method of the first argument.
func (g graph) method(name string, args ...*Expr) *Expr {
	return g.call(Lookup(args[0].Type, name), args)
}

func (g graph) call(p *Primitive, args []*Expr) *Expr {
	return g.node(Expr{Op: Call, Type: p.result(), Primitive: p, Args: args})
}

// exactFloat is the float that e merely widens, or nil.
func (e *Expr) exactFloat() *Expr {
	if e.calls("Exact") {
		return e.Args[len(e.Args)-1]
	}
	return nil
}

// neg is −e, for a number of any type.
func (g graph) neg(e *Expr) *Expr {
	switch {
	case e.Type == Int || e.Type == Float:
		return g.arithmetic(Neg, e)
	case e.calls("Neg"):
		return e.Args[0]
	case e.exactFloat() != nil:
		return g.call(e.Primitive, append(slices.Clone(e.Args[:len(e.Args)-1]), g.neg(e.exactFloat())))
	}
	return g.method("Neg", e)
}

// add is a + b, for numbers of any one type. A nil a is 0.
func (g graph) add(a, b *Expr) *Expr {
	switch {
	case a == nil:
		return b
	case a.Type == Int || a.Type == Float:
		return g.arithmetic(Add, a, b)
	case a.calls("Neg") && b.calls("Neg"):
		return g.neg(g.add(a.Args[0], b.Args[0]))
	case b.calls("Neg") && a.exactFloat() == nil:
		return g.method("Sub", a, b.Args[0])
	case a.calls("Neg") && b.exactFloat() == nil:
		return g.method("Sub", b, a.Args[0])
	}
	return g.commute("Sum", "Plus", "Add", a, b)
}

// mul is a·b, for a Fine or a Big. A nil a is 1.
func (g graph) mul(a, b *Expr) *Expr {
	if a == nil {
		return b
	}
	for _, pair := range [][2]*Expr{{a, b}, {b, a}} {
		if x := pair[1].exactFloat(); a.Type == Fine && x != nil && x.Op == Const && math.Abs(x.Value) == 0.5 {
			if x.Value < 0 {
				return g.neg(g.method("Half", pair[0]))
			}
			return g.method("Half", pair[0])
		}
	}
	return g.commute("Product", "Scale", "Mul", a, b)
}

// commute applies the cheapest form of an operation: the one for two floats, for one, or for none.
func (g graph) commute(floats, mixed, wide string, a, b *Expr) *Expr {
	switch x, y := a.exactFloat(), b.exactFloat(); {
	case x != nil && y == nil, x != nil && x.Op == Const && y.Op != Const:
		return g.commute(floats, mixed, wide, b, a)
	case x != nil && a.Type == Fine:
		return g.function(floats, x, y)
	case y != nil:
		return g.method(mixed, a, y)
	}
	return g.method(wide, a, b)
}

// total adds terms, those known earliest first, so that their sum can be hoisted. It is nil if there are none.
func (g graph) total(terms []*Expr) (sum *Expr) {
	slices.SortStableFunc(terms, func(a, b *Expr) int { return int(a.when()) - int(b.when()) })
	for _, t := range terms {
		sum = g.add(sum, t)
	}
	return sum
}

// raise is e^n for n ≥ 1, by squaring.
func raise[T any](e T, n int, mul func(a, b T) T) T {
	if n == 1 {
		return e
	}
	half := raise(e, n/2, mul)
	if n%2 == 1 {
		return mul(mul(half, half), e)
	}
	return mul(half, half)
}

// meaning is what e stands for over the reals.
func (e *Expr) meaning() *expr.Term {
	args := make([]*expr.Term, len(e.Args))
	for i, arg := range e.Args {
		args[i] = arg.meaning()
	}
	switch e.Op {
	case Const:
		return constant(new(big.Rat).SetFloat64(e.Value)).term()
	case Input, Var:
		if e.Type == Slice {
			return expr.Index(e.Name, expr.Sym(e.length))
		}
		if e.Type == Int {
			return expr.Sub(expr.Sym(e.Name), expr.One)
		}
		return expr.Sym(e.Name)
	case Length:
		return expr.Sym(e.Name)
	case Element:
		for i, arg := range args {
			args[i] = linearOf(expr.Add(arg, expr.One)).term()
		}
		return expr.Index(e.Name, args...)
	case Convert:
		return args[0]
	case Add:
		return expr.Add(args...)
	case Sub:
		return expr.Sub(args[0], args[1])
	case Mul:
		return expr.Mul(args...)
	case Div:
		return expr.Div(args[0], args[1])
	case Neg:
		return expr.Neg(args[0])
	case Call:
		return e.Primitive.Formula(args...)
	case fold:
		if e.Primitive.Formula(expr.One, expr.One).Op() == expr.OpMul {
			return expr.Prod(e.Name, expr.One, args[1], args[2])
		}
		return expr.Sum(e.Name, expr.One, args[1], args[2])
	}
	return expr.Zero // Bits has no meaning, and no formula reads it
}
