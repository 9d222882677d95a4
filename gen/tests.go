package gen

import (
	"math"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
)

// A table is a generated test that loops over points.
type table struct {
	*frame    // the inputs are fields of the row
	t, row    string
	want, got string
	err       string
}

func (s *source) table(vars []model.Variable) table {
	f, fields := s.frame(""), &scope{}
	t := table{frame: f, t: f.claim("t"), row: f.claim("c"), got: f.claim("got"), err: f.claim("err"), want: fields.claim("want")}
	for _, v := range vars {
		f.bind(v, place{t.row, fields.claim(identifier(v.Name))})
	}
	return t
}

// declare writes the test. Its rows end in a value of the type wanted, unless that is nil.
func (t table) declare(name string, samples []sample, wanted *model.Variable, body ...jen.Code) {
	fields := mapped(t.vars, func(v model.Variable) jen.Code { return jen.Id(t.nameOf(v)).Add(typeOf(v)) })
	if wanted != nil {
		fields = append(fields, jen.Id(t.want).Add(typeOf(*wanted)))
	}
	rows := mapped(samples, func(s sample) jen.Code {
		values := mapped(t.vars, func(v model.Variable) jen.Code { return valueOf(v, s.rows(v)) })
		if wanted != nil {
			values = append(values, valueOf(*wanted, [][]float64{s.want}))
		}
		return jen.Values(values...)
	})
	t.source.tests.Func().Id(t.source.names.claim("TestGenerated" + exported(name))).Params(jen.Id(t.t).Op("*").Qual("testing", "T")).Block(
		jen.For(jen.List(jen.Id("_"), jen.Id(t.row)).Op(":=").Range().Index().Struct(fields...).Custom(oneToALine, rows...)).Block(body...))
	t.source.tests.Line()
}

var (
	oneToALine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

	aNumber = &model.Variable{}
	aVector = &model.Variable{Shape: []string{"K"}}
)

func valueOf(v model.Variable, rows [][]float64) jen.Code {
	row := func(xs []float64) jen.Code {
		return jen.Values(mapped(xs, func(x float64) jen.Code { return literal(x) })...)
	}
	switch len(v.Shape) {
	case 0:
		return literal(rows[0][0])
	case 1:
		return typeOf(v).Add(row(rows[0]))
	}
	return typeOf(v).Values(mapped(rows, row)...)
}

// must assigns the first result of call to name, and stops the test if the second is an error.
func (t table) must(name string, call jen.Code) jen.Code {
	return jen.List(jen.Id(name), jen.Id(t.err)).Op(":=").Add(call).Line().
		If(jen.Id(t.err).Op("!=").Nil()).Block(jen.Id(t.t).Dot("Fatal").Call(jen.Id(t.err)))
}

// construct makes the receiver of a method, if there is one.
func (t table) construct(d *distribution) jen.Code {
	if d == nil {
		return jen.Null()
	}
	return t.must(d.self, jen.Id(d.constructor).Call(t.inputs(d.Parameters)...))
}

// compare fails the test if value, a number or a slice as units needs, is off by more than the bound.
func (t table) compare(what string, value jen.Code, units string, m measurement) jen.Code {
	off := rtCall(units, jen.Id(t.got), place{t.row, t.want}.code(), literal(m.floor)).Op(">").Add(literal(m.bound()))
	return jen.If(jen.Id(t.got).Op(":=").Add(value), off).Block(
		jen.Id(t.t).Dot("Errorf").Call(jen.Lit("%+v: "+what+" gives %v"), jen.Id(t.row), jen.Id(t.got)))
}

func (r routine) testName() string {
	if r.receiver != nil {
		return r.owner + r.name
	}
	return r.name
}

func (r routine) test(m measurement, many bool) {
	t := r.table(r.vars())
	if many {
		t.declare(r.testName(), m.samples, aVector, t.construct(r.receiver), t.compare(r.name, r.call(t.frame, jen.Nil()), "WorstUnits", m))
	} else {
		t.declare(r.testName(), m.samples, aNumber, t.construct(r.receiver), t.compare(r.name, r.call(t.frame), "Units", m))
	}
}

func (d *distribution) testEstimator(r routine, m measurement) {
	t := r.table(r.vars())
	result := t.claim("result")
	var parameters []jen.Code
	for i, v := range d.Parameters {
		field := place{result, d.fields[i]}.code()
		if len(v.Shape) == 0 {
			field = jen.Index().Float64().Values(field)
		}
		parameters = append(parameters, field)
	}
	t.declare(r.testName(), m.samples, aVector, t.construct(r.receiver), t.must(result, r.call(t.frame)),
		t.compare(r.name, jen.Qual("slices", "Concat").Call(parameters...), "WorstUnits", m))
}

// batchLength fills whole vector registers and leaves a tail.
const batchLength = 19

func (l *logDensity) test(m measurement) {
	t := l.source.table(l.formula.vars)
	x, dst := t.input(l.Variable), jen.Id(t.claim("dst"))
	outcome := x
	if len(l.Variable.Shape) == 0 {
		outcome = jen.Index().Float64().Values(x)
	}
	t.declare(l.name+"LogProb", m.samples, aNumber, t.construct(l.distribution),
		t.compare("LogProb", jen.Id(l.self).Dot("LogProb").Call(x), "Units", m),
		t.compare(l.oneShot, jen.Id(l.oneShot).Call(t.inputs(l.arguments())...), "Units", m),
		jen.Add(dst).Op(":=").Make(jen.Index().Float64(), jen.Lit(batchLength)),
		jen.Id(l.self).Dot("LogProbs").Call(dst, jen.Qual("slices", "Repeat").Call(outcome, jen.Len(dst))),
		t.compare("the first of LogProbs", jen.Add(dst).Index(jen.Lit(0)), "Units", m),
		t.compare("the last of LogProbs", jen.Add(dst).Index(jen.Lit(batchLength-1)), "Units", m))
}

// testConstructor tries parameters that break each condition in turn, and NaN in each.
func (d *distribution) testConstructor() {
	s := newSampler(d.Parameters)
	var refused []sample
	conditions := flattened(d.Conditions...)
	for i, prop := range conditions {
		if broken := expr.Not(prop); broken != nil {
			if p, ok := s.draw(ordinary, append(slices.Delete(slices.Clone(conditions), i, i+1), broken)); ok && !p.holds(prop) {
				refused = append(refused, sample{point: p})
			}
		}
	}
	if p, ok := s.draw(ordinary, conditions); ok {
		for _, v := range d.Parameters {
			row := slices.Clone(p.rows(v)[0])
			row[0] = math.NaN()
			refused = append(refused, sample{point: p.withRows(v, row)})
		}
	}
	if len(refused) == 0 {
		return
	}
	t := d.source.table(d.Parameters)
	t.declare(d.constructor+"Refuses", refused, nil,
		jen.If(jen.List(jen.Id("_"), jen.Id(t.err)).Op(":=").Id(d.constructor).Call(t.inputs(d.Parameters)...), jen.Id(t.err).Op("==").Nil()).Block(
			jen.Id(t.t).Dot("Errorf").Call(jen.Lit("%+v: no error"), jen.Id(t.row))))
}
