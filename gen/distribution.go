package gen

import (
	"path/filepath"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
)

// A distribution is a Go type being written.
type distribution struct {
	*model.Distribution
	source            *source
	name, constructor string
	self              string           // the receiver of its methods
	members           *scope           // its fields and methods
	fields            []string         // one for each parameter
	scanned           map[string]place // the fields that hold sums over the parameters
}

func (s *source) distribution(m *model.Distribution) {
	d := &distribution{Distribution: m, source: s, name: s.names.claim(exported(m.Name)), members: &scope{}, scanned: map[string]place{}}
	d.constructor = s.names.claim("New" + d.name)
	locals := s.frame(d.name)
	locals.arguments(append([]model.Variable{m.Variable}, m.Parameters...)...)
	d.self = locals.claim("d")
	for _, name := range []string{"LogProb", "LogProbs", "Prob", "LogProbGradient"} {
		d.members.claim(name)
	}
	d.fields = mapped(m.Parameters, func(v model.Variable) string { return d.members.claim(identifier(v.Name)) })
	results := mapped(m.Results, func(r model.Result) string { return d.members.claim(r.Name) })

	density := d.newLogDensity()
	d.declareType(density)
	d.declareAccessors()
	density.declare()
	if err := refusalOf(func() { // nobody asked for it, so the rest does not depend on it
		d.routine("LogProbGradient", []model.Variable{m.Variable}, m.Support).
			gradient("["+d.name+".LogProb] in the parameters", m.Parameters, m.Gradient, m.Axioms)
	}); err != nil {
		s.declare(comment{}.say("%s has no LogProbGradient: %v.", d.name, err), jen.Null())
	}
	for i, result := range m.Results {
		if len(result.Cases) > 0 {
			d.routine(results[i], result.Inputs, nil).result(result, m.Axioms)
		}
	}
	for _, fit := range m.Fits {
		d.estimator(routine{source: s, name: s.names.claim(fit.Name), owner: d.name, inputs: fit.Inputs, conditions: fit.Conditions}, fit)
	}
	for _, update := range m.Updates {
		d.estimator(d.routine(d.members.claim(update.Name), update.Inputs, update.Conditions), update)
	}
}

func (d *distribution) routine(name string, inputs []model.Variable, conditions []*expr.Term) routine {
	return routine{source: d.source, name: name, owner: d.name, receiver: d, inputs: inputs, conditions: conditions}
}

// method starts a method, in which the parameters are fields of the receiver.
func (d *distribution) method() (*frame, *jen.Statement) {
	f := d.source.frame(d.name)
	f.claim(d.self)
	f.scanned = d.scanned
	for i, v := range d.Parameters {
		f.bind(v, place{d.self, d.fields[i]})
	}
	return f, jen.Func().Params(jen.Id(d.self).Op("*").Id(d.name))
}

// rescaled reports whether v is a parameter on the simplex.
func (d *distribution) rescaled(v model.Variable) bool {
	return len(v.Shape) > 0 && slices.ContainsFunc(flattened(d.Conditions...), func(prop *expr.Term) bool {
		family, ok := onSimplex(prop)
		return ok && family == v.Name
	})
}

func (d *distribution) declareType(density *logDensity) {
	f := d.source.frame(d.name)
	f.claim(d.self)
	params := f.arguments(d.Parameters...)
	f.given = d.Conditions
	body := validator{frame: f, function: d.constructor}.validate(d.Parameters, d.Conditions, nil)
	var fields, values []jen.Code
	for i, v := range d.Parameters {
		fields, values = append(fields, jen.Id(d.fields[i]).Add(typeOf(v))), append(values, jen.Id(d.fields[i]).Op(":").Add(f.input(v)))
		switch {
		case len(v.Shape) > 1:
			refuse("the parameter %s has more than one subscript", v.Name)
		case d.rescaled(v):
			body = append(body, f.input(v).Op("=").Qual("slices", "Clone").Call(rtCall("Rescaled", jen.Nil(), f.input(v))))
		case len(v.Shape) > 0:
			body = append(body, f.input(v).Op("=").Qual("slices", "Clone").Call(f.input(v)))
		}
	}
	hoisted, setup := density.setup(f)
	if len(hoisted) > 0 {
		fields = slices.Concat(fields, []jen.Code{jen.Line().Comment("The work of LogProb that depends on the parameters alone.")}, hoisted)
	}
	body = slices.Concat(body, []jen.Code{jen.Id(d.self).Op(":=").Op("&").Id(d.name).Values(values...)}, setup,
		[]jen.Code{jen.Return(jen.Id(d.self), jen.Nil())})

	kind := "density"
	if d.Discrete {
		kind = "probabilities"
	}
	doc := comment{}.say("%s is the distribution with the %s", d.name, kind).display(show(d.Density))
	if support := flattened(d.Support...); len(support) > 0 {
		doc = doc.say("where %s.", inline(support))
	}
	doc = doc.say("Its formulas are proved in %s. Make one with [%s]. It never changes after that, so goroutines may share it.",
		filepath.Base(d.source.model.Source), d.constructor)
	d.source.declare(doc.axioms(d.Axioms), jen.Type().Id(d.name).Struct(fields...))

	doc = comment{}.say("%s returns the distribution, or an error that names a parameter and the condition that it breaks. %s",
		d.constructor, d.parameterDoc())
	d.source.declare(doc, jen.Func().Id(d.constructor).Params(params...).Params(jen.Op("*").Id(d.name), jen.Error()).Block(body...))
	d.testConstructor()
}

func (d *distribution) parameterDoc() string {
	text := "The parameters must be finite"
	if conditions := needed(d.Conditions, nil, d.Parameters); len(conditions) > 0 {
		text += ", with " + inline(conditions)
	}
	text += "."
	if slices.ContainsFunc(d.Parameters, func(v model.Variable) bool { return len(v.Shape) > 0 }) {
		text += " Vectors are copied."
	}
	if slices.ContainsFunc(d.Parameters, d.rescaled) {
		text += " A sum within 1e-6 of 1 will do, and is rescaled."
	}
	return text
}

func (d *distribution) declareAccessors() {
	for i, v := range d.Parameters {
		f, head := d.method()
		name, value, what := d.members.claim(exported(d.fields[i])), f.input(v), "the parameter"
		if len(v.Shape) > 0 {
			value, what = jen.Qual("slices", "Clone").Call(value), "a copy of the parameter"
		}
		d.source.declare(comment{}.say("%s returns %s %s.", name, what, show(expr.Sym(v.Name))),
			head.Id(name).Params().Add(typeOf(v)).Values(jen.Return(value)))
	}
}
