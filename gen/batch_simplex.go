package gen

import (
	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/gen/rt"
)

// A simplex is a log-density in the shape that [rt.Simplex] takes.
type simplex struct {
	*logDensity
	index        string
	weight, plus *expr.Term // of log x at index; plus is a number
}

func (l *logDensity) findSimplex() batch {
	x := l.Variable
	if len(x.Shape) != 1 {
		return nil
	}
	positive := about(x, func(entry *expr.Term) *expr.Term { return expr.Lt(expr.Zero, entry) })
	sums, others := partition(l.inside, func(prop *expr.Term) bool { _, ok := onSimplex(prop); return ok })
	for _, prop := range others {
		// On the open simplex every coordinate is between 0 and 1.
		if !entails(positive, prop) && !entails(about(x, func(entry *expr.Term) *expr.Term { return expr.Lt(entry, expr.One) }), prop) {
			return nil
		}
	}
	value := l.formula.Cases[0].Value
	varying, steady := partition(summands(value, expr.One, x), func(s summand) bool { return s.body != nil })
	index := "k"
	if value.Has(index) {
		index = expr.Fresh(index, value)
	}
	logarithm := expr.Log(expr.Index(x.Name, expr.Sym(index)))
	var weights []*expr.Term
	for _, outer := range varying {
		if outer.body.Op() != expr.OpSum {
			return nil
		}
		for _, s := range summands(expr.Rename(outer.body, index).Body(), outer.coefficient, x) {
			if s.body == nil {
				steady = append(steady, summand{coefficient: expr.Sum(index, outer.body.Arg(1), outer.body.Arg(2), s.coefficient)})
			} else {
				weights = append(weights, s.coefficient)
			}
		}
	}
	scope := derive.Prover{}.Scope(l.interior()...)
	weight := expr.Add(weights...)
	whole := append(mapped(steady, summand.term), expr.Sum(index, expr.One, expr.Sym(x.Shape[0]), expr.Mul(weight, logarithm)))
	if len(sums) == 0 || !proved(expr.Eq(value, expr.Add(whole...)), l.interior()) {
		return nil
	}
	parts, _ := scope.Summands(weight)
	numbers, inputs := partition(parts, isConstant)
	s := &simplex{l, index, expr.Add(inputs...), expr.Add(numbers...)}
	if len(parts) == 0 || !isExact(scope, s.weight) || !isExact(scope, s.plus) {
		return nil
	}
	return s
}

func (s *simplex) run(p point, dst, xs []float64) {
	weights := make([]float64, len(xs)/len(dst))
	for k := range weights {
		weights[k] = p.with(s.index, float64(k+1)).value(s.weight)
	}
	rt.Simplex(dst, xs, weights, p.value(s.plus), func(x []float64) float64 { return s.methodAt(p.withRows(s.Variable, x)) })
}

func (s *simplex) code(f *frame, dst, xs, scalar jen.Code) []jen.Code {
	weights := jen.Id(f.claim("weights"))
	inner, k := f.withIndex(s.index)
	return []jen.Code{
		jen.Add(weights).Op(":=").Make(jen.Index().Float64(), s.width(f)),
		jen.For(jen.Id(k).Op(":=").Range().Add(weights)).Block(jen.Add(weights).Index(jen.Id(k)).Op("=").Add(inner.number(s.weight))),
		rtCall("Simplex", dst, xs, weights, f.number(s.plus), scalar),
	}
}
