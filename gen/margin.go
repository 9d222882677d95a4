package gen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
)

// isDelicate reports whether t has a part that plain floating point should not decide: a function
// that package math lacks, or a sum of more than entries, which may cancel or hold another sum.
func isDelicate(t *expr.Term) bool {
	for part := range t.All() {
		if part.Op() == expr.OpSum && (part.Body().Op() != expr.OpIndex || !part.Arg(1).IsInt(1)) {
			return true
		}
	}
	return t.Uses(expr.OpProd, expr.OpBeta, expr.OpBinomial, expr.OpFactorial, expr.OpPolygamma, expr.OpDelta)
}

// marginOf is the right side of a comparison less the left.
func marginOf(comparison *expr.Term) *expr.Term {
	if comparison.Arg(0).IsInt(0) {
		return comparison.Arg(1)
	}
	return expr.Sub(comparison.Arg(1), comparison.Arg(0))
}

// margin calls a helper that computes the margin of a comparison as accurately as a result, and so with the right sign.
func (f *frame) margin(comparison *expr.Term) jen.Code {
	value := marginOf(comparison)
	r := routine{source: f.source, owner: f.owner, helper: true}
	r.inputs, _ = partition(f.vars, func(v model.Variable) bool { return mentions(value, v) || slices.ContainsFunc(v.Shape, value.Has) })
	// The helper may assume ranges, but nothing that would settle the comparison for it.
	r.conditions, _ = partition(flattened(f.given...), func(prop *expr.Term) bool {
		return !isDelicate(prop) && !prop.Uses(expr.OpEq) &&
			!slices.ContainsFunc(f.vars, func(v model.Variable) bool { return mentions(prop, v) && !mentions(value, v) })
	})
	key := f.owner + " " + expr.Call(expr.OpList, append(r.conditions, value)...).String()
	if r.name = f.source.declared[key]; r.name == "" {
		r.name = f.source.names.numbered(unexported(f.owner)+"Margin", 1)
		f.source.declared[key] = r.name
		doc := comment{}.say("%s has the sign that decides a condition. It is", r.name).display(show(value))
		r.compute(doc, r.formula(model.Result{Title: "the condition " + show(comparison), Cases: []model.Case{{Value: value}}}, false))
	}
	return r.call(f)
}
