package gen

import (
	"go/token"
	"math"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/expr"
)

// This file writes terms as they stand, with a rounding at every step. That serves
// most conditions and the coefficients of a batch. Results go through package lower.

// mathFunctions are the operations that package math has.
var mathFunctions = map[expr.Op]struct {
	name  string
	value func(float64) float64
}{
	expr.OpSqrt: {"Sqrt", math.Sqrt}, expr.OpExp: {"Exp", math.Exp}, expr.OpLog: {"Log", math.Log},
	expr.OpAbs: {"Abs", math.Abs}, expr.OpFloor: {"Floor", math.Floor}, expr.OpGamma: {"Gamma", math.Gamma},
	expr.OpSin: {"Sin", math.Sin}, expr.OpCos: {"Cos", math.Cos}, expr.OpTan: {"Tan", math.Tan},
	expr.OpAsin: {"Asin", math.Asin}, expr.OpAcos: {"Acos", math.Acos}, expr.OpAtan: {"Atan", math.Atan},
	expr.OpSinh: {"Sinh", math.Sinh}, expr.OpCosh: {"Cosh", math.Cosh}, expr.OpTanh: {"Tanh", math.Tanh},
	expr.OpErf: {"Erf", math.Erf},
}

// isConstant reports whether t is arithmetic on numbers alone, which Go would do in integers.
func isConstant(t *expr.Term) bool {
	for part := range t.All() {
		switch part.Op() {
		case expr.OpNum, expr.OpPi, expr.OpInf, expr.OpAdd, expr.OpMul, expr.OpNeg, expr.OpDiv:
		default:
			return false
		}
	}
	return true
}

// number writes t as a float64 expression.
func (f *frame) number(t *expr.Term) operand {
	if isConstant(t) {
		return literal(point{}.value(t))
	}
	if function, ok := mathFunctions[t.Op()]; ok {
		return atom(mathCall(function.name, f.number(t.Arg(0))))
	}
	switch t.Op() {
	case expr.OpSym:
		if f.counts(t) {
			return atom(jen.Float64().Call(f.integer(t)))
		}
		return atom(f.place(symbol{name: t.Name()}).code())
	case expr.OpIndex:
		member := f.place(symbol{t.Name(), true}).code()
		for _, subscript := range t.Args() {
			member.Index(f.offset(subscript))
		}
		return atom(member)
	case expr.OpAdd:
		sum := f.number(t.Arg(0))
		for _, term := range t.Args()[1:] {
			switch {
			case term.Op() == expr.OpNeg:
				sum = binary(sum, token.SUB, f.number(term.Arg(0)))
			case term.Op() == expr.OpNum && term.Rat().Sign() < 0:
				sum = binary(sum, token.SUB, f.number(expr.Neg(term)))
			default:
				sum = binary(sum, token.ADD, f.number(term))
			}
		}
		return sum
	case expr.OpMul:
		return joined(token.MUL, mapped(t.Args(), f.number))
	case expr.OpNeg:
		return unary(token.SUB, f.number(t.Arg(0)))
	case expr.OpDiv:
		return binary(f.number(t.Arg(0)), token.QUO, f.number(t.Arg(1)))
	case expr.OpPow:
		if t.Arg(1).IsInt(2) && !isConstant(t.Arg(0)) {
			return f.number(expr.Call(expr.OpMul, t.Arg(0), t.Arg(0)))
		}
		return atom(mathCall("Pow", f.number(t.Arg(0)), f.number(t.Arg(1))))
	case expr.OpMin:
		return atom(mathCall("Min", f.number(t.Arg(0)), f.number(t.Arg(1))))
	case expr.OpMax:
		return atom(mathCall("Max", f.number(t.Arg(0)), f.number(t.Arg(1))))
	case expr.OpSum:
		if t.Arg(1).IsInt(1) {
			inner, k := f.withIndex(t.Name())
			return atom(rtCall("SumOver", f.integer(t.Arg(2)), indexFunc(k, jen.Float64(), inner.number(t.Body()))))
		}
	}
	refuse("cannot write %s in a condition", show(t))
	return operand{}
}

// indexFunc is func(k int) result { return value }.
func indexFunc(k string, result, value jen.Code) jen.Code {
	return jen.Func().Params(jen.Id(k).Int()).Add(result).Values(jen.Return(value))
}

// counts reports whether t is an index or a length, which Go holds as an int.
func (f *frame) counts(t *expr.Term) bool {
	return t.Op() == expr.OpSym && (f.indices[t.Name()] != "" || f.length(t.Name()) != nil)
}

// integer writes the whole number t as an int.
func (f *frame) integer(t *expr.Term) operand {
	switch {
	case isConstant(t):
		return f.number(t)
	case !f.counts(t):
		return atom(jen.Int().Call(f.number(t)))
	case f.indices[t.Name()] != "":
		return binary(f.offset(t), token.ADD, literal(1))
	}
	return atom(f.length(t.Name()))
}

// offset writes a subscript, which counts from 1, as an int that counts from 0.
func (f *frame) offset(t *expr.Term) operand {
	if k := f.indices[t.Name()]; k != "" && t.Op() == expr.OpSym {
		return atom(jen.Id(k))
	}
	if t.Op() == expr.OpAdd && len(t.Args()) == 2 && t.Arg(1).IsInt(1) {
		return f.integer(t.Arg(0))
	}
	return binary(f.integer(t), token.SUB, literal(1))
}

var comparisons = map[expr.Op]struct{ forward, backward token.Token }{
	expr.OpEq: {token.EQL, token.EQL}, expr.OpNe: {token.NEQ, token.NEQ},
	expr.OpLt: {token.LSS, token.GTR}, expr.OpLe: {token.LEQ, token.GEQ},
}

// test writes a bool that is true if all props hold.
func (f *frame) test(props ...*expr.Term) operand {
	if len(props) == 0 {
		return atom(jen.True())
	}
	if len(props) > 1 {
		return joined(token.LAND, f.tests(props))
	}
	prop := props[0]
	if family, ok := onSimplex(prop); ok {
		return atom(rtCall("SumsToOne", f.place(symbol{family, true}).code()))
	}
	switch prop.Op() {
	case expr.OpEq, expr.OpNe, expr.OpLt, expr.OpLe:
		return f.comparison(prop)
	case expr.OpInteger:
		return atom(rtCall("Integral", f.number(prop.Arg(0))))
	case expr.OpDefined:
		return atom(rtCall("Finite", f.number(prop.Arg(0))))
	case expr.OpAnd:
		return f.test(prop.Args()...)
	case expr.OpOr:
		if len(prop.Args()) == 0 {
			return atom(jen.False())
		}
		return joined(token.LOR, mapped(prop.Args(), func(p *expr.Term) operand { return f.test(p) }))
	case expr.OpImplies:
		return binary(f.fails(prop.Arg(0)), token.LOR, f.test(prop.Arg(1)))
	case expr.OpForAll:
		inner, k := f.withIndex(prop.Name())
		return atom(rtCall("All", f.integer(indexRange(prop, f.vars)), indexFunc(k, jen.Bool(), inner.test(prop.Body()))))
	}
	refuse("cannot test the condition %s", show(prop))
	return operand{}
}

// tests writes a bool for each of props, but one for all that run over the same indices.
func (f *frame) tests(props []*expr.Term) []operand {
	return mapped(f.fuseLoops(props), func(prop *expr.Term) operand {
		if prop.Op() == expr.OpDefined && slices.ContainsFunc(props, func(p *expr.Term) bool { return boundsBelow(p, prop.Arg(0)) }) {
			return binary(f.number(prop.Arg(0)), token.LEQ, atom(jen.Qual("math", "MaxFloat64")))
		}
		return f.test(prop)
	})
}

func (f *frame) fuseLoops(props []*expr.Term) []*expr.Term {
	var merged []*expr.Term
	for _, prop := range props {
		i := slices.IndexFunc(merged, func(other *expr.Term) bool {
			return prop.Op() == expr.OpForAll && other.Op() == expr.OpForAll &&
				!prop.Has(other.Name()) && indexRange(prop, f.vars).Equal(indexRange(other, f.vars))
		})
		if i < 0 {
			merged = append(merged, prop)
		} else {
			merged[i] = expr.ForAll(merged[i].Name(), expr.And(merged[i].Body(), expr.Rename(prop, merged[i].Name()).Body()))
		}
	}
	return merged
}

// fails is the negation of test, and so is true where a comparison meets NaN.
func (f *frame) fails(props ...*expr.Term) operand { return unary(token.NOT, f.test(props...)) }

func (f *frame) comparison(prop *expr.Term) operand {
	a, b, op := prop.Arg(0), prop.Arg(1), comparisons[prop.Op()].forward
	if isDelicate(prop) && !slices.ContainsFunc(expr.FreeSymbols(prop), func(name string) bool { return f.indices[name] != "" }) {
		return binary(atom(f.margin(prop)), comparisons[prop.Op()].backward, literal(0))
	}
	if isConstant(a) {
		a, b, op = b, a, comparisons[prop.Op()].backward
	}
	_, whole := b.Int64()
	switch {
	case f.counts(a) && f.counts(b) && f.indices[a.Name()] != "" && f.indices[b.Name()] != "":
		return binary(f.offset(a), op, f.offset(b))
	case f.counts(a) && (whole || f.counts(b)):
		return binary(f.integer(a), op, f.integer(b))
	}
	return binary(f.number(a), op, f.number(b))
}
