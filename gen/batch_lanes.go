package gen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/gen/rt"
)

// A chain is calls of the methods of [rt.Lanes] that turn the inputs into a term.
type chain []link

// A link is one call, with a constant, another chain or no argument.
type link struct {
	method   string
	constant *expr.Term
	other    chain
}

var (
	laneFunctions = map[string]func(*rt.Lanes) *rt.Lanes{
		"Square": (*rt.Lanes).Square, "Invert": (*rt.Lanes).Invert, "Abs": (*rt.Lanes).Abs,
		"Log": (*rt.Lanes).Log, "Log1p": (*rt.Lanes).Log1p, "Exp": (*rt.Lanes).Exp,
	}
	laneConstants = map[string]func(*rt.Lanes, float64) *rt.Lanes{
		"Shift": (*rt.Lanes).Shift, "Scale": (*rt.Lanes).Scale, "Plus": (*rt.Lanes).Plus, "Times": (*rt.Lanes).Times,
	}
	lanePairs = map[string]func(v, w *rt.Lanes) *rt.Lanes{"Add": (*rt.Lanes).Add, "Mul": (*rt.Lanes).Mul}
)

// lanes compute a log-density operation by operation, as it is written, and keep track of their own error.
type lanes struct {
	*logDensity
	interval
	chain    chain
	level    *formula // the terms that are free of the outcome
	readable bool     // every operation has a method
}

func (l *logDensity) findLanes() batch {
	in, ok := l.interval()
	if !ok {
		return nil
	}
	b := &lanes{logDensity: l, interval: in, readable: true}
	varying, steady := partition(summands(l.formula.Cases[0].Value, expr.One, l.Variable), func(s summand) bool { return s.body != nil })
	if len(varying) == 0 {
		return nil
	}
	if b.chain = b.compile(expr.Add(mapped(varying, summand.term)...)); !b.readable {
		return nil
	}
	given := slices.DeleteFunc(l.interior(), func(prop *expr.Term) bool { return mentions(prop, l.Variable) })
	level := model.Result{Title: "the constant of the log-density", Cases: []model.Case{{Value: expr.Add(mapped(steady, summand.term)...)}}}
	b.level = newFormula(level, l.Parameters, given, true)
	return b
}

// compile follows the shape of t, in which the outcome occurs.
func (b *lanes) compile(t *expr.Term) chain {
	varying, steady := partition(t.Args(), func(arg *expr.Term) bool { return mentions(arg, b.Variable) })
	switch t.Op() {
	case expr.OpSym:
		return chain{}
	case expr.OpAdd:
		return b.plus(b.combine("Add", varying), expr.Add(steady...))
	case expr.OpMul:
		return b.times(b.combine("Mul", varying), expr.Mul(steady...))
	case expr.OpNeg:
		return b.times(b.compile(t.Arg(0)), expr.Int(-1))
	case expr.OpDiv:
		if !mentions(t.Arg(1), b.Variable) {
			return b.times(b.compile(t.Arg(0)), expr.Div(expr.One, t.Arg(1)))
		}
		return b.compile(expr.Mul(t.Arg(0), expr.Pow(t.Arg(1), expr.Int(-1))))
	case expr.OpPow:
		switch {
		case t.Arg(1).IsInt(2):
			return append(b.compile(t.Arg(0)), link{method: "Square"})
		case t.Arg(1).IsInt(-1):
			return append(b.compile(t.Arg(0)), link{method: "Invert"})
		}
		return b.compile(expr.Exp(expr.Mul(t.Arg(1), expr.Log(t.Arg(0))))) // the lanes turn down a base that is not positive
	case expr.OpSqrt:
		return b.compile(expr.Pow(t.Arg(0), expr.Half))
	case expr.OpLog:
		if ones, rest := partition(expr.Operands(expr.OpAdd, t.Arg(0)), expr.One.Equal); len(ones) == 1 {
			return append(b.compile(expr.Add(rest...)), link{method: "Log1p"})
		}
		return append(b.compile(t.Arg(0)), link{method: "Log"})
	case expr.OpExp:
		return append(b.compile(t.Arg(0)), link{method: "Exp"})
	case expr.OpAbs:
		return append(b.compile(t.Arg(0)), link{method: "Abs"})
	}
	b.readable = false
	return nil
}

func (b *lanes) combine(method string, terms []*expr.Term) chain {
	c := b.compile(terms[0])
	for _, t := range terms[1:] {
		c = append(c, link{method: method, other: b.compile(t)})
	}
	return c
}

func (b *lanes) plus(c chain, constant *expr.Term) chain {
	if constant.IsInt(0) {
		return c
	}
	return append(c, b.withConstant("Shift", "Plus", constant))
}

// times merges the constant with a product that ends the chain.
func (b *lanes) times(c chain, constant *expr.Term) chain {
	if last := len(c) - 1; last >= 0 && (c[last].method == "Scale" || c[last].method == "Times") {
		c, constant = c[:last], times(constant, c[last].constant)
	}
	if constant.IsInt(1) {
		return c
	}
	return append(c, b.withConstant("Scale", "Times", constant))
}

func (b *lanes) withConstant(exact, rounded string, constant *expr.Term) link {
	b.readable = b.readable && writable(constant)
	bare := constant
	for bare.Op() == expr.OpNeg {
		bare = bare.Arg(0)
	}
	if bare.Op() == expr.OpSym || isConstant(bare) && rt.Integral(256*point{}.value(bare)) {
		return link{method: exact, constant: constant}
	}
	return link{method: rounded, constant: constant}
}

func (b *lanes) run(p point, dst, xs []float64) {
	for batch := rt.NewBatch(dst, xs, p.value(b.low), p.value(b.high)); batch.Next(); {
		batch.Store(b.chain.run(p, &batch).Plus(b.level.computed(p)), b.scalarAt(p))
	}
}

func (c chain) run(p point, batch *rt.Batch) *rt.Lanes {
	v := new(rt.Lanes).Load(batch)
	for _, l := range c {
		switch {
		case l.constant != nil:
			laneConstants[l.method](v, p.value(l.constant))
		case lanePairs[l.method] != nil:
			lanePairs[l.method](v, l.other.run(p, batch))
		default:
			laneFunctions[l.method](v)
		}
	}
	return v
}

func (b *lanes) code(f *frame, dst, xs, scalar jen.Code) []jen.Code {
	helper := b.routine(b.members.claim("logProbConstant"), nil, nil)
	helper.compute(comment{}.say("%s is the part of the log-density that does not depend on the outcome.", helper.name), b.level)
	level, batch := jen.Id(f.claim("constant")), jen.Id(f.claim("b"))
	var (
		registers, body []jen.Code
		write           func(c chain, depth int)
	)
	write = func(c chain, depth int) {
		if depth == len(registers) {
			registers = append(registers, jen.Id(f.numbered("v", 1)))
		}
		line := jen.Add(registers[depth]).Dot("Load").Call(jen.Op("&").Add(batch))
		body = append(body, line)
		for _, l := range c {
			switch {
			case l.constant != nil:
				line.Dot(l.method).Call(f.number(l.constant))
			case lanePairs[l.method] != nil:
				write(l.other, depth+1)
				line = jen.Add(registers[depth]).Dot(l.method).Call(jen.Op("&").Add(registers[depth+1]))
				body = append(body, line)
			default:
				line.Dot(l.method).Call()
			}
		}
	}
	write(b.chain, 0)
	body = append(body, jen.Add(batch).Dot("Store").Call(jen.Add(registers[0]).Dot("Plus").Call(level), scalar))
	return []jen.Code{
		jen.Add(level).Op(":=").Add(helper.call(f)),
		jen.Var().List(registers...).Qual(runtimePath, "Lanes"),
		jen.For(jen.Add(batch).Op(":=").Add(rtCall("NewBatch", dst, xs, f.number(b.low), f.number(b.high))), jen.Add(batch).Dot("Next").Call(), jen.Empty()).Block(body...),
	}
}
