package gen

import (
	"go/token"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/gen/internal/lower"
)

// A routine is a function, or a method of a distribution, that computes formulas from its inputs.
type routine struct {
	*source
	name     string
	owner    string        // the type or the function that it belongs to
	receiver *distribution // nil for a function
	inputs   []model.Variable
	// conditions are on the inputs, and where one fails the result is NaN.
	// A helper is called only where they hold, and does not test them.
	conditions []*expr.Term
	helper     bool
}

// vars are all that r computes from.
func (r routine) vars() []model.Variable {
	if r.receiver == nil {
		return r.inputs
	}
	return slices.Concat(r.receiver.Parameters, r.inputs)
}

// known is what holds before r has tested anything.
func (r routine) known() []*expr.Term {
	known := nonempty(r.vars())
	if r.receiver != nil {
		known = append(known, r.receiver.Conditions...)
	}
	return known
}

func (r routine) given() []*expr.Term { return slices.Concat(r.known(), r.conditions) }

func (r routine) formula(result model.Result, absolute bool) *formula {
	return newFormula(result, r.vars(), r.given(), absolute)
}

// open starts the declaration of r, with a first parameter for the results if they are many.
func (r routine) open(many bool) (f *frame, head *jen.Statement, dst string) {
	f, head = r.frame(r.owner), jen.Func()
	if r.receiver != nil {
		f, head = r.receiver.method()
	}
	params := f.arguments(r.inputs...)
	f.given = r.given()
	if !many {
		return f, head.Id(r.name).Params(params...), ""
	}
	dst = f.claim("dst")
	return f, head.Id(r.name).Params(append([]jen.Code{jen.Id(dst).Index().Float64()}, params...)...).Index().Float64(), dst
}

// guards are the tests of r's inputs: first their shapes, and then their values.
func (r routine) guards(f *frame) ([]fault, []*expr.Term) {
	if r.helper {
		return nil, nil
	}
	return f.shapeFaults(r.inputs, " "), needed(withFinite(r.conditions, r.inputs...), r.known(), r.vars())
}

// call is a call of r from inside f.
func (r routine) call(f *frame, dst ...jen.Code) *jen.Statement {
	callee := jen.Id(r.name)
	if r.receiver != nil {
		callee = jen.Id(r.receiver.self).Dot(r.name)
	}
	return callee.Call(append(dst, f.inputs(r.inputs)...)...)
}

// receiverType is empty for a function.
func (r routine) receiverType() string {
	if r.receiver == nil {
		return ""
	}
	return r.owner
}

// compute declares r as the value of one formula.
func (r routine) compute(doc comment, formula *formula) {
	if len(formula.Indices) > 0 {
		r.declareMany(doc, formula.size, func(f *frame, dst string) []jen.Code {
			f.record(r.receiverType(), r.name, formula)
			return formula.fill(f, dst)
		})
		return
	}
	f, head, _ := r.open(false)
	faults, tests := r.guards(f)
	r.declare(doc, head.Float64().Block(append([]jen.Code{f.bail(faults, tests, returnNaN())}, formula.cases(f)...)...))
	f.record(r.receiverType(), r.name, formula)
}

func (r routine) declareMany(doc comment, size func(*frame) jen.Code, fill func(f *frame, dst string) []jen.Code) {
	f, head, dst := r.open(true)
	faults, tests := r.guards(f)
	giveUp := jen.Return(rtCall("NaNs", jen.Id(dst)))
	r.declare(doc, head.Block(slices.Concat(
		[]jen.Code{f.bail(faults, nil, giveUp), jen.Id(dst).Op("=").Add(rtCall("Results", jen.Id(dst), size(f))), f.bail(nil, tests, giveUp)},
		fill(f, dst),
		[]jen.Code{jen.Return(jen.Id(dst))},
	)...))
}

// part is an unexported helper of r, for the share of its work that belongs to v.
func (r routine) part(v model.Variable) routine {
	names := r.names
	if r.receiver != nil {
		names = r.receiver.members
	}
	r.name, r.helper = names.claim(unexported(r.name)+exported(identifier(v.Name))), true
	return r
}

const filledDoc = "It fills and returns dst, or a new slice if dst is nil, and panics if dst has another length. " +
	"dst must not overlap an input."

// result declares and tests r as one result, such as a mean.
func (r routine) result(result model.Result, axioms []string) {
	formula := r.formula(result, result.Name == "Entropy")
	measured := r.measure(nil, formula)
	doc := comment{}.say("%s returns %s%s:", r.name, result.Title, entryDoc(result)).cases("", formula.Cases)
	var notes []string
	if len(result.Indices) > 0 {
		notes = append(notes, filledDoc)
	}
	if len(formula.Cases) > 1 {
		notes = append(notes, "The first case that holds applies.")
	}
	if formula.isPartial() {
		notes = append(notes, "Where no case holds, it is NaN.")
	}
	if notes = append(notes, r.guardDoc()...); len(notes) > 0 {
		doc = doc.say("%s", strings.Join(notes, " "))
	}
	r.compute(measured.describe(doc).axioms(axioms), formula)
	r.test(measured, len(result.Indices) > 0)
}

func entryDoc(result model.Result) string {
	names := mapped(result.Indices, func(index model.Index) string { return show(expr.Sym(index.Name)) })
	switch len(names) {
	case 0:
		return ""
	case 1:
		return ", whose entry " + names[0] + " (counting from 1) is"
	}
	return ", row by row. Its entry " + strings.Join(names, ", ") + " (counting from 1) is"
}

func (r routine) guardDoc() []string {
	if len(r.inputs) == 0 {
		return nil
	}
	text := "It is NaN unless the inputs are finite"
	if conditions := needed(r.conditions, r.known(), r.vars()); len(conditions) > 0 {
		text += " and " + inline(conditions)
	}
	if slices.ContainsFunc(r.inputs, func(v model.Variable) bool { return len(v.Shape) > 0 }) {
		text += ", and for slices that are empty or of unequal lengths"
	}
	return []string{text + "."}
}

// gradient declares and tests r as the derivatives of what in each of vars that has one, end to end.
func (r routine) gradient(what string, vars []model.Variable, derivatives []model.Result, axioms []string) {
	var (
		parts    []routine
		formulas []*formula
		doc      = comment{}.say("%s returns the derivatives of %s, in this order:", r.name, what)
	)
	for i, derivative := range derivatives {
		if len(derivative.Cases) > 0 {
			parts, formulas = append(parts, r.part(vars[i])), append(formulas, r.formula(derivative, true))
			by := expr.Sym(vars[i].Name)
			if len(derivative.Indices) > 0 {
				by = expr.Index(vars[i].Name, mapped(derivative.Indices, func(index model.Index) *expr.Term { return expr.Sym(index.Name) })...)
			}
			doc = doc.cases("∂/∂"+show(by)+" = ", derivative.Cases)
		}
	}
	if len(parts) == 0 {
		return
	}
	measured := r.measure(nil, formulas...)
	doc = doc.say("%s A derivative whose conditions fail is NaN. %s", filledDoc, strings.Join(r.guardDoc(), " "))
	r.declareMany(measured.describe(doc).axioms(axioms),
		func(f *frame) jen.Code { return offsetOf(f, formulas) },
		func(f *frame, dst string) (code []jen.Code) {
			code = r.allAtOnce(f, dst, formulas)
			for i, part := range parts {
				if len(formulas[i].Indices) == 0 {
					code = append(code, jen.Id(dst).Index(offsetOf(f, formulas[:i])).Op("=").Add(part.call(f)))
				} else {
					code = append(code, part.call(f, jen.Id(dst).Index(offsetOf(f, formulas[:i]), offsetOf(f, formulas[:i+1]))))
				}
			}
			return code
		})
	for i, part := range parts {
		part.compute(nil, formulas[i])
	}
	r.test(measured, true)
}

// allAtOnce fills dst and returns it, if the first attempt of each formula vouches for its value.
// So they share their work, and need no call. It is empty unless all the formulas are numbers.
func (r routine) allAtOnce(f *frame, dst string, formulas []*formula) []jen.Code {
	if slices.ContainsFunc(formulas, func(g *formula) bool {
		return len(g.Indices) > 0 || g.plans[0] == nil || g.plans[0].Attempts[0].Refined
	}) {
		return nil
	}
	plan, results := lower.Jointly(mapped(formulas, func(g *formula) *lower.Plan { return g.plans[0] }))
	w := f.writer(plan)
	body := w.statements(plan.Attempts[0].Body)
	var (
		when   []*expr.Term
		store  []jen.Code
		values []operand
	)
	for i, result := range results {
		f.record(r.receiverType(), r.name, formulas[i])
		f.source.theorems[len(f.source.theorems)-1].place = i + 1
		v := f.numbered("v", 1)
		body, store = append(body, jen.Id(v).Op(":=").Add(w.expression(result))), append(store, jen.Id(dst).Index(jen.Lit(i)).Op("=").Id(v))
		when, values = append(when, formulas[i].Cases[0].When...), append(values, atom(jen.Id(v)))
	}
	body = append(body, jen.If(jen.Op("!").Add(mathCall("IsNaN", joined(token.ADD, values)))).Block(append(store, jen.Return(jen.Id(dst)))...))
	if when = needed(when, f.given, f.vars); len(when) > 0 {
		return []jen.Code{jen.If(f.test(when...)).Block(body...)}
	}
	return body
}

// offsetOf counts the entries of formulas.
func offsetOf(f *frame, formulas []*formula) jen.Code {
	many, single := partition(formulas, func(g *formula) bool { return len(g.Indices) > 0 })
	terms := mapped(many, func(g *formula) operand { return atom(g.size(f)) })
	if len(single) > 0 || len(many) == 0 {
		terms = append(terms, literal(float64(len(single))))
	}
	return joined(token.ADD, terms)
}

// function writes what a func directive asks for.
func (s *source) function(f *model.Func) {
	name := s.names.claim(f.Name)
	r := routine{source: s, name: name, owner: name, inputs: f.Inputs, conditions: f.Conditions}
	r.result(f.Result, f.Axioms)
	if len(f.Gradient) > 0 {
		r.name = s.names.claim(name + "Gradient")
		r.gradient("["+name+"]", f.Inputs, f.Gradient, f.Axioms)
	}
}
