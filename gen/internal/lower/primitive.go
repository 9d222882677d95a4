package lower

import (
	"reflect"
	"sync"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/gen/rt"
)

// A Primitive is a function or a method of package rt.
type Primitive struct {
	Receiver Type // of a method, which is called on its first argument; empty for a function
	Name     string
	// Formula is what a call stands for over the reals, given the receiver and the arguments.
	// The term for a Precision is ignored, and that for a slice is its last member, x_K.
	Formula func(args ...*expr.Term) *expr.Term

	function reflect.Value
}

// Lookup finds a method of receiver, or a function if receiver is empty. It is nil if there is none.
func Lookup(receiver Type, name string) *Primitive { return primitives()[primitiveKey{receiver, name}] }

type primitiveKey struct {
	receiver Type
	name     string
}

type formula = func(args ...*expr.Term) *expr.Term

// A definition gives one formula to the methods of one name, and to the function if there is one.
type definition struct {
	name     string
	formula  formula
	function any
	methods  []any
}

func definitions() []definition {
	operation := func(op expr.Op) formula {
		return func(a ...*expr.Term) *expr.Term { return expr.Call(op, a...) }
	}
	unary := func(f func(*expr.Term) *expr.Term) formula {
		return func(a ...*expr.Term) *expr.Term { return f(a[len(a)-1]) }
	}
	binary := func(f func(a, b *expr.Term) *expr.Term) formula {
		return func(a ...*expr.Term) *expr.Term { return f(a[0], a[1]) }
	}
	same := unary(func(a *expr.Term) *expr.Term { return a })
	times := binary(func(l, f *expr.Term) *expr.Term { return expr.Mul(f, l) })
	on := func(methods ...any) []any { return methods }
	return []definition{
		{"Exact", same, rt.Exact, on(rt.Precision.Exact)},
		{"InRange", same, rt.InRange, nil},
		{"Round", same, nil, on(rt.Fine.Round, rt.Split.Round, rt.Logarithm.Round, rt.Tally.Round)},
		{"RoundAbsolute", same, nil, on(rt.Fine.RoundAbsolute, rt.Split.RoundAbsolute)},
		{"Absolute", same, nil, on(rt.Big.Absolute)},
		{"Fine", same, nil, on(rt.Split.Fine)},
		{"Split", same, nil, on(rt.Fine.Split, rt.Logarithm.Split)},
		{"Factor", same, nil, on(rt.Fine.Factor)},
		{"TallyOf", same, rt.TallyOf, nil},
		{"SplitOf", same, rt.SplitOf, nil},
		{"FactorOf", same, rt.FactorOf, nil},
		{"AtLeast", func(a ...*expr.Term) *expr.Term { return a[0] }, rt.AtLeast, nil},
		{"SafeFloor", func(...*expr.Term) *expr.Term { return expr.Zero }, rt.SafeFloor, nil}, // no formula reads it
		{"Pi", func(...*expr.Term) *expr.Term { return expr.Pi }, rt.Pi, on(rt.Precision.Pi)},

		{"Total", expr.Add, rt.Total, nil},
		{"RoundPlus", expr.Add, nil, on(rt.Split.RoundPlus, rt.Fine.RoundPlus)},
		{"RoundPlusProduct", func(a ...*expr.Term) *expr.Term { return expr.Add(a[0], expr.Mul(a[1], a[2])) }, nil, on(rt.Split.RoundPlusProduct)},
		{"Sum", expr.Add, rt.Sum, nil},
		{"Add", expr.Add, nil, on(rt.Split.Add, rt.Fine.Add, rt.Big.Add)},
		{"Plus", expr.Add, nil, on(rt.Tally.Plus, rt.Factor.Plus, rt.Fine.Plus, rt.Big.Plus)},
		{"Sub", binary(expr.Sub), nil, on(rt.Split.Sub, rt.Fine.Sub, rt.Big.Sub)},
		{"Neg", unary(expr.Neg), nil, on(rt.Split.Neg, rt.Fine.Neg, rt.Big.Neg)},
		{"Product", expr.Mul, rt.Product, nil},
		{"SplitProduct", expr.Mul, rt.SplitProduct, nil},
		{"Mul", expr.Mul, nil, on(rt.Fine.Mul, rt.Big.Mul)},
		{"Scale", expr.Mul, nil, on(rt.Fine.Scale, rt.Big.Scale)},
		{"Half", unary(func(a *expr.Term) *expr.Term { return expr.Mul(expr.Half, a) }), nil, on(rt.Fine.Half)},
		{"Times", times, nil, on(rt.Logarithm.Times)},
		{"TimesCount", times, nil, on(rt.Logarithm.TimesCount)},
		{"TimesOrZero", times, nil, on(rt.Logarithm.TimesOrZero)},
		{"TimesLog", binary(func(a, u *expr.Term) *expr.Term { return expr.Mul(a, expr.Log(u)) }), nil, on(rt.Fine.TimesLog)},
		{"Div", binary(expr.Div), nil, on(rt.Fine.Div, rt.Big.Div)},
		{"Pow", binary(expr.Pow), nil, on(rt.Fine.Pow, rt.Big.Pow)},
		{"Sqrt", unary(expr.Sqrt), rt.Sqrt, on(rt.Fine.Sqrt, rt.Big.Sqrt)},
		{"Abs", unary(expr.Abs), rt.Abs, on(rt.Fine.Abs, rt.Big.Abs)},
		{"Min", operation(expr.OpMin), nil, on(rt.Fine.Min, rt.Big.Min)},
		{"Max", operation(expr.OpMax), nil, on(rt.Fine.Max, rt.Big.Max)},
		{"Floor", operation(expr.OpFloor), nil, on(rt.Fine.Floor, rt.Big.Floor)},
		{"Delta", operation(expr.OpDelta), nil, on(rt.Fine.Delta, rt.Big.Delta)},
		{"Choose", func(a ...*expr.Term) *expr.Term {
			return expr.Call(expr.OpCases, a[1], expr.Lt(a[0], expr.Zero), a[3], expr.Gt(a[0], expr.Zero), a[2], expr.True)
		}, nil, on(rt.Fine.Choose, rt.Big.Choose)},

		{"Exp", unary(expr.Exp), nil, on(rt.Fine.Exp, rt.Big.Exp)},
		{"RoundExp", unary(expr.Exp), nil, on(rt.Fine.RoundExp)},
		{"RoundExpm1", unary(func(a *expr.Term) *expr.Term { return expr.Sub(expr.Exp(a), expr.One) }), nil, on(rt.Fine.RoundExpm1)},
		{"Log", unary(expr.Log), nil, on(rt.Fine.Log, rt.Big.Log)},
		{"LogOf", unary(expr.Log), rt.LogOf, nil},
		{"Logarithm", unary(expr.Log), nil, on(rt.Fine.Logarithm)},
		{"LogOfComplement", unary(func(x *expr.Term) *expr.Term { return expr.Log(expr.Sub(expr.One, x)) }), rt.LogOfComplement, nil},
		{"Sin", operation(expr.OpSin), nil, on(rt.Fine.Sin, rt.Big.Sin)},
		{"Cos", operation(expr.OpCos), nil, on(rt.Fine.Cos, rt.Big.Cos)},
		{"Tan", operation(expr.OpTan), nil, on(rt.Fine.Tan, rt.Big.Tan)},
		{"Asin", operation(expr.OpAsin), nil, on(rt.Fine.Asin, rt.Big.Asin)},
		{"Acos", operation(expr.OpAcos), nil, on(rt.Fine.Acos, rt.Big.Acos)},
		{"Atan", operation(expr.OpAtan), nil, on(rt.Fine.Atan, rt.Big.Atan)},
		{"Sinh", operation(expr.OpSinh), nil, on(rt.Fine.Sinh, rt.Big.Sinh)},
		{"Cosh", operation(expr.OpCosh), nil, on(rt.Fine.Cosh, rt.Big.Cosh)},
		{"Tanh", operation(expr.OpTanh), nil, on(rt.Fine.Tanh, rt.Big.Tanh)},
		{"Erf", operation(expr.OpErf), nil, on(rt.Fine.Erf, rt.Big.Erf)},

		{"SumOf", func(a ...*expr.Term) *expr.Term { return overSlices(a[0], member(a[0])) }, rt.SumOf, nil},
		{"SumOfLogs", sumOfLogs, rt.SumOfLogs, nil},
		{"FineSumOfLogs", sumOfLogs, rt.FineSumOfLogs, nil},
		{"SumOfLogGammas", unary(sumOfLogGammas), rt.SumOfLogGammas, nil},
		{"FineSumOfLogGammas", unary(sumOfLogGammas), rt.FineSumOfLogGammas, nil},

		{"Gamma", unary(expr.Gamma), rt.Gamma, on(rt.Fine.Gamma, rt.Big.Gamma)},
		{"DoubleFactorial", operation(expr.OpDoubleFactorial), nil, on(rt.Fine.DoubleFactorial, rt.Big.DoubleFactorial)},
		{"LogGamma", unary(logGamma), nil, on(rt.Fine.LogGamma, rt.Big.LogGamma)},
		{"LogGammaOfOnePlus", unary(func(a *expr.Term) *expr.Term { return logGamma(expr.Add(a, expr.One)) }), nil, on(rt.Fine.LogGammaOfOnePlus)},
		{"LogGammaOf", unary(logGamma), rt.LogGammaOf, nil},
		{"LogBetaOf", binary(func(a, b *expr.Term) *expr.Term {
			return expr.Add(logGamma(a), logGamma(b), expr.Neg(logGamma(expr.Add(a, b))))
		}), rt.LogBetaOf, nil},
		{"SplitLogGamma", unary(logGamma), nil, on(rt.Fine.SplitLogGamma)},
		{"LogFactorial", unary(func(k *expr.Term) *expr.Term { return logGamma(expr.Add(k, expr.One)) }), rt.LogFactorial, nil},
		{"Digamma", unary(expr.Digamma), nil, on(rt.Fine.Digamma, rt.Big.Digamma)},
		{"Polygamma", binary(func(x, n *expr.Term) *expr.Term { return expr.Call(expr.OpPolygamma, n, x) }), nil,
			on(rt.Fine.Polygamma, rt.Big.Polygamma)},
		{"Stirling", unary(func(a *expr.Term) *expr.Term {
			return expr.Add(logGamma(a), expr.Neg(expr.Mul(expr.Sub(a, expr.Half), expr.Log(a))), a)
		}), nil, on(rt.Fine.Stirling)},
		{"FactorialRest", unary(func(k *expr.Term) *expr.Term {
			return expr.Add(logGamma(expr.Add(k, expr.One)), expr.Neg(expr.Mul(k, expr.Log(k))), k)
		}), nil, on(rt.Fine.FactorialRest)},
		{"DigammaRest", unary(func(a *expr.Term) *expr.Term { return expr.Sub(expr.Digamma(a), expr.Log(a)) }), nil,
			on(rt.Fine.DigammaRest)},
		{"Deviance", binary(func(a, m *expr.Term) *expr.Term {
			return expr.Add(expr.Mul(a, expr.Log(a)), expr.Neg(expr.Mul(a, expr.Log(m))), m, expr.Neg(a))
		}), nil, on(rt.Fine.Deviance)},
		{"LogPoisson", binary(logPoisson), nil, on(rt.Fine.LogPoisson)},
		{"SplitLogPoisson", binary(logPoisson), nil, on(rt.Fine.SplitLogPoisson)},
	}
}

const sliceIndex = "k0"

func member(slice *expr.Term) *expr.Term { return expr.Index(slice.Name(), expr.Sym(sliceIndex)) }

func overSlices(slice, body *expr.Term) *expr.Term {
	return expr.Sum(sliceIndex, expr.One, slice.Arg(0), body)
}

func sumOfLogs(a ...*expr.Term) *expr.Term {
	return overSlices(a[1], expr.Mul(expr.Add(member(a[0]), a[2]), expr.Log(member(a[1]))))
}

func sumOfLogGammas(x *expr.Term) *expr.Term { return overSlices(x, logGamma(member(x))) }

func logPoisson(k, m *expr.Term) *expr.Term {
	return expr.Add(expr.Mul(k, expr.Log(m)), expr.Neg(m), expr.Neg(logGamma(expr.Add(k, expr.One))))
}

func logGamma(a *expr.Term) *expr.Term { return expr.Log(expr.Gamma(a)) }

var primitives = sync.OnceValue(func() map[primitiveKey]*Primitive {
	table := map[primitiveKey]*Primitive{}
	for _, d := range definitions() {
		if d.function != nil {
			table[primitiveKey{"", d.name}] = &Primitive{"", d.name, d.formula, reflect.ValueOf(d.function)}
		}
		for _, method := range d.methods {
			receiver := Type(reflect.TypeOf(method).In(0).Name())
			table[primitiveKey{receiver, d.name}] = &Primitive{receiver, d.name, d.formula, reflect.ValueOf(method)}
		}
	}
	return table
})

func (p *Primitive) result() Type { return Type(p.function.Type().Out(0).Name()) }
