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
		public   = r
	)
	if len(e.Extremes) > 0 {
		r.name = r.names.claim(unexported(r.name))
	}
	for i, written := range e.Parameters {
		part, result, h := r.part(d.Parameters[i]).withHistogram(written)
		formulas, parts = append(formulas, part.formula(result, false)), append(parts, part)
		formulas[i].histogram = h
	}
	measured := r.measure(func(want []float64, at point) bool { return d.accepts(formulas, want, at) }, formulas...)

	doc := comment{}.say("%s returns %s. Its parameters are:", public.name, e.Title)
	f, head, _ := r.open(false)
	check := validator{frame: f, function: public.name, data: true, tallies: tallies(e)}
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
	if doc = measured.describe(doc).axioms(d.Axioms); len(e.Extremes) > 0 {
		d.findExtremes(public, r, e, doc)
		doc = nil
	}
	d.source.declare(doc, head.Params(jen.Op("*").Id(d.name), jen.Error()).Block(append(body, jen.Return(jen.Id(d.constructor).Call(values...)))...))
	for i, part := range parts {
		part.compute(nil, formulas[i])
	}
	d.testEstimator(r, measured)
}

// findExtremes declares public, which passes its inputs to fit with the least or the greatest observation.
func (d *distribution) findExtremes(public, fit routine, e *model.Estimator, doc comment) {
	var extremes []model.Variable
	extremes, public.inputs = partition(e.Inputs, func(v model.Variable) bool { _, ok := e.Extremes[v.Name]; return ok })
	f, head, _ := public.open(false)
	data := e.Inputs[len(e.Inputs)-1]
	declare, find := jen.Var().List(f.arguments(extremes...)...), []jen.Code(nil)
	for _, v := range extremes {
		name := map[expr.Op]string{expr.OpMin: "Min", expr.OpMax: "Max"}[e.Extremes[v.Name]]
		find = append(find, f.input(v).Op("=").Qual("slices", name).Call(f.input(data)))
	}
	d.source.declare(doc, head.Params(jen.Op("*").Id(d.name), jen.Error()).Block(
		declare, jen.If(jen.Len(f.input(data)).Op(">").Lit(0)).Block(find...), jen.Return(fit.call(f))))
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
