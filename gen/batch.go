package gen

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
)

// A batch is a way to compute many log-densities with the runtime's vector primitives.
type batch interface {
	// code fills dst from xs, in a method where scalar is the method value of LogProb.
	code(f *frame, dst, xs, scalar jen.Code) []jen.Code
	// run does what code does, with the parameters of p.
	run(p point, dst, xs []float64)
}

// chooseBatch takes the first batch, fastest first, that is about as accurate as the
// scalar code, and adds it to the measurement. It is nil if there is none.
func (l *logDensity) chooseBatch(scalar measurement) (batch, measurement) {
	if l.Discrete {
		return nil, scalar
	}
	for _, find := range []func() batch{l.findSimplex, l.findCurve, l.findLanes} {
		var b batch
		if refusalOf(func() { b = find() }) != nil || b == nil {
			continue
		}
		m := scalar.against(func(p point) [][]float64 {
			if !p.holds(l.steady...) {
				return [][]float64{{l.methodAt(p)}}
			}
			dst := make([]float64, 16)
			b.run(p, dst, slices.Repeat(p.rows(l.Variable)[0], len(dst)))
			return [][]float64{dst[:1]}
		})
		if len(m.missed) == len(scalar.missed) && m.worst <= max(scalar.bound(), 16) {
			return b, m
		}
	}
	return nil, scalar
}

// scalarAt is the method LogProb for the parameters of p.
func (l *logDensity) scalarAt(p point) func(float64) float64 {
	return func(x float64) float64 { return l.methodAt(p.with(l.Variable.Name, x)) }
}

func (l *logDensity) declareBatch(b batch) {
	f, head := l.method()
	dst, xs := jen.Id(f.claim("dst")), jen.Id(f.claim("xs"))
	head.Id("LogProbs").Params(jen.List(dst, xs).Index().Float64())
	scalar, i := jen.Id(l.self).Dot("LogProb"), jen.Id(f.claim("i"))
	doc := comment{}.say("LogProbs sets dst[i] to the log-density at xs[i]. dst may be xs itself. It panics if their lengths differ.")
	width, outcome := literal(1), jen.Add(xs).Index(i)
	if len(l.Variable.Shape) > 0 {
		doc = comment{}.say("LogProbs sets dst[i] to the log-density at row i of xs. " +
			"xs holds len(dst) rows end to end, or else it panics. dst may be the start of xs.")
		width = l.width(f)
		outcome = jen.Add(xs).Index(binary(atom(i), token.MUL, width), jen.Empty()).Index(jen.Empty(), width)
	} else if l.Discrete {
		l.source.declare(doc, head.Values(rtCall("Counts", dst, xs, scalar)))
		return
	}
	body := []jen.Code{
		rtCall("CheckBatch", dst, xs, width),
		jen.For(jen.Add(i).Op(":=").Range().Add(dst)).Block(jen.Add(dst).Index(i).Op("=").Add(scalar).Call(outcome)),
	}
	if b != nil {
		doc = doc.say("A long batch is computed in vectors. It keeps a value whose estimated error is within 16 units, "+
			"and takes any other from [%s.LogProb], so the two may differ in the last digits.", l.name)
		wide := atom(rtCall("Wide", jen.Len(dst)))
		if l.regular != "" {
			wide = binary(atom(place{l.self, l.regular}.code()), token.LAND, wide)
		}
		body = slices.Insert(body, 0, jen.Code(jen.If(wide).Block(append(b.code(f, dst, xs, scalar), jen.Return())...)))
	}
	l.source.declare(doc, head.Block(body...))
}

// An interval is the open range of a number in which the main case of the log-density holds.
type interval struct{ low, high *expr.Term }

// interval reads the conditions on the outcome as bounds, if they are no more than that.
func (l *logDensity) interval() (in interval, ok bool) {
	if len(l.Variable.Shape) > 0 {
		return in, false
	}
	x := expr.Sym(l.Variable.Name)
	tighten := func(bound **expr.Term, op expr.Op, to *expr.Term) {
		if *bound != nil && !(*bound).Equal(to) {
			to = expr.Call(op, *bound, to)
		}
		*bound = to
	}
	for _, prop := range l.inside {
		switch {
		case isOrder(prop) && prop.Arg(1).Equal(x) && !prop.Arg(0).Has(x.Name()):
			tighten(&in.low, expr.OpMax, prop.Arg(0))
		case isOrder(prop) && prop.Arg(0).Equal(x) && !prop.Arg(1).Has(x.Name()):
			tighten(&in.high, expr.OpMin, prop.Arg(1))
		case !prop.Equal(expr.Defined(x)):
			return in, false
		}
	}
	return interval{cmp.Or(in.low, expr.Neg(expr.Inf)), cmp.Or(in.high, expr.Inf)}, true
}

// A summand is a coefficient that is free of the outcome, times a body that is nil or is not.
type summand struct{ coefficient, body *expr.Term }

func (s summand) term() *expr.Term { return times(s.coefficient, cmp.Or(s.body, expr.One)) }

// summands multiplies out the constant factors of t, times coefficient.
func summands(t, coefficient *expr.Term, x model.Variable) []summand {
	if !mentions(t, x) {
		return []summand{{coefficient: times(coefficient, t)}}
	}
	switch t.Op() {
	case expr.OpAdd:
		var all []summand
		for _, term := range t.Args() {
			all = append(all, summands(term, coefficient, x)...)
		}
		return all
	case expr.OpNeg:
		return summands(t.Arg(0), expr.Neg(coefficient), x)
	case expr.OpDiv:
		if !mentions(t.Arg(1), x) {
			return summands(t.Arg(0), expr.Div(coefficient, t.Arg(1)), x)
		}
	case expr.OpMul:
		if varying, steady := partition(t.Args(), func(factor *expr.Term) bool { return mentions(factor, x) }); len(varying) == 1 {
			return summands(varying[0], times(coefficient, expr.Mul(steady...)), x)
		}
	}
	return []summand{{coefficient, t}}
}

// times is a·b without a factor of ±1.
func times(a, b *expr.Term) *expr.Term {
	switch {
	case a.IsInt(1):
		return b
	case b.IsInt(1):
		return a
	case a.IsInt(-1):
		return expr.Neg(b)
	}
	return expr.Mul(a, b)
}

// writable reports whether terms can be written as they stand, with no more than a few roundings.
func writable(terms ...*expr.Term) bool {
	for part := range expr.Call(expr.OpList, terms...).All() {
		switch part.Op() {
		case expr.OpList, expr.OpNum, expr.OpPi, expr.OpInf, expr.OpSym, expr.OpIndex, expr.OpAdd, expr.OpMul, expr.OpNeg,
			expr.OpDiv, expr.OpPow, expr.OpSqrt, expr.OpAbs, expr.OpMin, expr.OpMax:
		default:
			return false
		}
	}
	return true
}
