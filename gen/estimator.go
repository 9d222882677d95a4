package gen

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
)

// estimator declares and tests r as a fit or an update, which returns a new distribution.
func (d *distribution) estimator(r routine, e *model.Estimator) {
	for _, p := range e.Parameters {
		r.conditions = slices.Concat(r.conditions, loopLimits(p, r.inputs))
	}
	var (
		formulas []*formula
		parts    []routine
	)
	for i, written := range e.Parameters {
		part, result, h := r.part(d.Parameters[i]).withHistogram(written)
		formulas, parts = append(formulas, part.formula(result, false)), append(parts, part)
		formulas[i].histogram = h
	}
	measured := r.measure(func(want []float64, at point) bool { return d.accepts(formulas, want, at) }, formulas...)

	doc := comment{}.say("%s returns %s. Its parameters are:", r.name, e.Title)
	f, head, _ := r.open(false)
	check := validator{frame: f, function: r.name, data: true, tallies: tallies(e)}
	body := check.validate(r.inputs, r.conditions, r.known())
	var values []jen.Code
	for i, v := range d.Parameters {
		if len(v.Shape) == 0 {
			value := parts[i].call(f)
			if formulas[i].isPartial() {
				name := jen.Id(f.claim(d.fields[i]))
				needs := mapped(formulas[i].Cases, func(c model.Case) string { return showAll(flattened(c.When...)) })
				body = append(body, jen.Add(name).Op(":=").Add(value), check.report(fault{found: atom(mathCall("IsNaN", name)),
					format: "the data give no value for " + d.fields[i] + ", which needs " + escape(strings.Join(needs, ", or "))}))
				value = name
			}
			doc, values = doc.cases(show(expr.Sym(v.Name))+" ← ", formulas[i].Cases), append(values, value)
		} else {
			if h := formulas[i].histogram; h != nil {
				_, j := binOf(h.sum, r.vars())
				doc, body = doc.display(show(expr.Eq(expr.Index(h.Name, j), h.sum))), append(body, h.code(f)...)
			}
			entry := expr.Index(v.Name, expr.Sym(formulas[i].Indices[0].Name))
			doc, values = doc.cases(show(entry)+" ← ", formulas[i].Cases), append(values, parts[i].call(f, jen.Nil()))
		}
	}
	text := "The data must be finite and not empty"
	if conditions := needed(r.conditions, r.known(), r.vars()); len(conditions) > 0 {
		text += ", with " + inline(conditions)
	}
	doc = doc.say("%s. If they are not, or if [%s] refuses the result, the error names the cause.", text, d.constructor)
	d.source.declare(measured.describe(doc).axioms(d.Axioms),
		head.Params(jen.Op("*").Id(d.name), jen.Error()).Block(append(body, jen.Return(jen.Id(d.constructor).Call(values...)))...))
	for i, part := range parts {
		part.compute(nil, formulas[i])
	}
	d.testEstimator(r, measured)
}

// tallies are the terms in e's conditions that count observations: lengths, whole inputs, and sums of those.
func tallies(e *model.Estimator) []*expr.Term {
	var all []*expr.Term
	conditions := flattened(e.Conditions...)
	for _, v := range e.Inputs {
		all = append(all, mapped(v.Shape, expr.Sym)...)
		isSize := func(p model.Result) bool { return len(p.Indices) > 0 && p.Indices[0].Length == v.Name }
		if !entailed(about(v, expr.Integer), conditions) || slices.ContainsFunc(e.Parameters, isSize) {
			continue
		}
		for part := range expr.And(conditions...).All() {
			if (part.Op() == expr.OpSum || part.Op() == expr.OpSym || part.Op() == expr.OpAdd) && mentions(part, v) {
				all = append(all, part)
			}
		}
	}
	return all
}

// accepts reports whether the constructor takes values, which are those of formulas at a point, end to end.
func (d *distribution) accepts(formulas []*formula, values []float64, at point) bool {
	p := point{vars: d.Parameters}
	for i, v := range d.Parameters {
		n := len(formulas[i].entries(at))
		if p, values = p.withRows(v, values[:n]), values[n:]; len(v.Shape) > 0 {
			p = p.with(v.Shape[0], float64(n))
		}
	}
	return p.holds(withFinite(d.Conditions, d.Parameters...)...)
}
