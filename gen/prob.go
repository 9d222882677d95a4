package gen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/gen/internal/lower"
)

// declareProb writes the density: directly where it is plain arithmetic, and elsewhere from its logarithm.
func (l *logDensity) declareProb() {
	f, head, _ := l.routine("Prob", []model.Variable{l.Variable}, nil).open(false)
	var body []jen.Code
	for _, c := range l.densityCases() {
		plan, err := lower.Lower(lower.Request{Term: c.Value, Given: slices.Concat(l.formula.given, l.steady, l.inside), Inputs: l.formula.vars})
		if err == nil && plan.Attempts[0].IsPlain() {
			body = append(body, jen.If(f.test(c.When...)).Block(f.writer(plan).attempts(plan.Attempts[:1], len(plan.Attempts) == 1)...))
		}
	}
	doc := comment{}.say("Prob returns the exponential of [%s.LogProb], whose absolute error is its relative error.", l.name)
	if len(body) > 0 {
		doc = doc.say("Where the density is plain arithmetic, it is computed directly.")
	}
	if len(body) > 0 && l.regular != "" {
		body = []jen.Code{jen.If(place{l.self, l.regular}.code()).Block(body...)}
	}
	l.source.declare(doc, head.Float64().Block(append(body, jen.Return(mathCall("Exp", jen.Id(l.self).Dot("LogProb").Call(f.input(l.Variable)))))...))
}

// maxOutcomes is the most outcomes that get a case each.
const maxOutcomes = 4

// densityCases is the density where the main case of its logarithm holds. If the outcomes are a few
// counts, each has a case, in which exponents have become numbers.
func (l *logDensity) densityCases() []model.Case {
	x, known := expr.Sym(l.Variable.Name), slices.Concat(l.Conditions, l.steady)
	if len(l.Variable.Shape) > 0 {
		return nil
	}
	if !l.Discrete || !proved(expr.And(expr.Ge(x, expr.Zero), expr.Lt(x, expr.Int(maxOutcomes))), l.Support) {
		if l.Density.Uses(expr.OpExp, expr.OpGamma, expr.OpBeta, expr.OpBinomial, expr.OpFactorial) {
			return nil
		}
		return []model.Case{{When: l.inside, Value: l.Density}}
	}
	var cases []model.Case
	for k := range int64(maxOutcomes) {
		at := func(t *expr.Term) *expr.Term { return t.With(x.Name(), expr.Int(k)) }
		value := derive.Prover{}.Scope(known...).Simplify(at(l.Density))
		if value != nil && proved(expr.And(append(mapped(l.inside, at), expr.Eq(at(l.Density), value))...), known) {
			cases = append(cases, model.Case{When: []*expr.Term{expr.Eq(x, expr.Int(k))}, Value: value})
		}
	}
	return cases
}
