package gen

import (
	"go/token"
	"math"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/gen/internal/lower"
)

// A logDensity is the three ways to a log-density: a method, a one-shot function and a batch.
// The method tries the quick attempts of the main case, and the function the first. They leave all else to one more function.
type logDensity struct {
	*distribution
	formula *formula    // the main case and then the edges, given the support
	hoisted *lower.Plan // the main case, with the parameters fixed

	// The conditions of the main case: those on the parameters alone, and the others with the support.
	steady, inside []*expr.Term
	regular        string           // the field that says whether steady holds
	heavy          string           // the field that says whether the later attempts are set up, if they may not be
	kept           map[string]place // the fields for the variables of hoisted
	oneShot, rest  string
}

func (d *distribution) newLogDensity() *logDensity {
	vars := append(slices.Clone(d.Parameters), d.Variable)
	known := slices.Concat(nonempty(vars), d.Conditions)
	result := model.Result{Title: "the log-density", Cases: append([]model.Case{d.LogDensity}, d.Edges...)}
	l := &logDensity{distribution: d, formula: newFormula(result, vars, slices.Concat(known, d.Support), true), kept: map[string]place{}}
	l.hoisted = l.formula.lower(0, d.Parameters)
	l.inside, l.steady = partition(needed(withFinite(slices.Concat(d.Support, l.formula.Cases[0].When), d.Variable), known, vars),
		func(prop *expr.Term) bool { return mentions(prop, d.Variable) })
	l.oneShot = d.source.names.claim(d.name + "LogProb")
	l.rest = d.source.names.claim(unexported(d.name) + "LogProbRest")
	return l
}

// setup is the fields that hold hoisted work, and the statements of the constructor that fill them.
func (l *logDensity) setup(f *frame) (fields, code []jen.Code) {
	w, always := f.writer(l.hoisted), l.hoisted.Setup
	keep := func(list []lower.Stmt) []jen.Code {
		code := w.statements(list)
		for _, field := range l.hoisted.Fields {
			if slices.ContainsFunc(list, func(s lower.Stmt) bool { return s.Name == field.Name }) {
				at := place{l.self, l.members.claim(w.variables[field.Name].name)}
				l.kept[field.Name] = at
				fields, code = append(fields, jen.Id(at.name).Add(goType(field.Type))), append(code, at.code().Op("=").Add(w.variable(field.Name)))
			}
		}
		return code
	}
	// Loops for the later attempts are seldom worth running while the first has weight to spare. Counts could use that up.
	early, later := always[:l.hoisted.Early], always[l.hoisted.Early:]
	if l.Discrete || len(early) == 0 || early[len(early)-1].Value.Type != lower.Split || !slices.ContainsFunc(later, func(s lower.Stmt) bool { return s.Kind == lower.Loop }) {
		code = keep(always)
	} else {
		always, l.heavy = early, l.members.claim("heavy")
		code = append(keep(early), jen.If(w.variable(early[len(early)-1].Name).Dot("Heavy").Call()).Block(append(keep(later), place{l.self, l.heavy}.code().Op("=").True())...))
		fields = append(fields, jen.Id(l.heavy).Bool().Comment("the later attempts are prepared"))
	}
	if len(l.steady) == 0 { // other methods may read the fields that are always filled
		for _, s := range always {
			if at, ok := l.kept[s.Name]; ok && s.Value.ScansInputs() {
				l.scanned[s.Value.String()] = at
			}
		}
		return fields, code
	}
	l.regular = l.members.claim("regular")
	flag := place{l.self, l.regular}
	return append(fields, jen.Id(l.regular).Bool().Comment(printable(showAll(l.steady)))),
		[]jen.Code{jen.If(f.test(l.steady...)).Block(append(code, flag.code().Op("=").True())...)}
}

func (l *logDensity) declare() {
	points := l.points()
	measured := measure(points, 1, l.exact, func(p point) [][]float64 { return [][]float64{{l.methodAt(p)}, {l.oneShotAt(p)}} })
	batch, measured := l.chooseBatch(measured)
	x := []model.Variable{l.Variable}

	doc := comment{}.say("LogProb returns the logarithm of the density:").cases("", l.formula.Cases)
	text := "Outside the support it is −Inf. It is NaN where no case holds, and for NaN."
	if len(l.Variable.Shape) > 0 {
		text += " So it is for a vector of the wrong length."
	}
	f, head, _ := l.routine("LogProb", x, nil).open(false)
	var tests []operand
	if l.regular != "" {
		tests = append(tests, atom(place{l.self, l.regular}.code()))
	}
	w := f.writer(l.hoisted)
	w.variables = l.kept
	quick, _ := partition(l.hoisted.Attempts, func(a lower.Attempt) bool { return !a.Refined })
	l.source.declare(measured.describe(doc.say("%s", text)).axioms(l.Axioms), head.Float64().Block(l.try(w, quick, tests, l.inside), l.callRest(f)))
	f.record(l.name, "LogProb", l.formula)

	l.declareProb()
	l.declareBatch(batch)
	l.declareOneShot()
	l.declareRest()
	l.test(measured)
}

// try returns the value of one of attempts, if the tests pass and props hold. It does not test that an input is finite if they all do.
func (l *logDensity) try(w planWriter, attempts []lower.Attempt, tests []operand, props []*expr.Term) jen.Code {
	if len(attempts) == 0 || attempts[0].Refined {
		return jen.Null()
	}
	if len(l.Variable.Shape) > 0 {
		tests = append(tests, binary(atom(jen.Len(w.input(l.Variable))), token.EQL, l.width(w.frame)))
	}
	for _, v := range l.arguments() {
		if !slices.ContainsFunc(attempts, func(a lower.Attempt) bool { return !a.Declines(v) }) {
			props = slices.DeleteFunc(slices.Clone(props), about(v, expr.Defined).Equal)
		}
	}
	tests = append(tests, w.tests(props)...)
	first, later := w.attempts(attempts[:1], false), w.attempts(attempts[1:], false)
	if l.heavy != "" && len(later) > 0 {
		later = []jen.Code{jen.If(place{l.self, l.heavy}.code()).Block(later...)}
	}
	if len(tests) == 0 {
		return lines(append(first, later...))
	}
	return jen.If(joined(token.LAND, tests)).Block(append(first, later...)...)
}

func (l *logDensity) callRest(f *frame) jen.Code {
	return jen.Return(jen.Id(l.rest).Call(f.inputs(l.arguments())...))
}

// width is the length of a vector outcome, which a parameter fixes.
func (l *logDensity) width(f *frame) operand {
	v, _, ok := sizedBy(l.Parameters, l.Variable.Shape[0])
	if !ok || len(l.Variable.Shape) > 1 {
		refuse("the outcome must be a number, or a vector as long as one of the parameters")
	}
	return atom(jen.Len(f.input(v)))
}

func (l *logDensity) arguments() []model.Variable {
	return append([]model.Variable{l.Variable}, l.Parameters...)
}

// function starts a function of the outcome and the parameters.
func (l *logDensity) function(name string) (*frame, *jen.Statement) {
	f := l.source.frame(l.name)
	head := jen.Func().Id(name).Params(f.arguments(l.arguments()...)...).Float64()
	f.given = l.Conditions
	f.vars = l.formula.vars // lengths come from the parameters
	f.record("", name, l.formula)
	return f, head
}

func (l *logDensity) declareOneShot() {
	f, head := l.function(l.oneShot)
	known, vars := nonempty(l.Parameters), l.formula.vars
	valid, main := needed(withFinite(l.Conditions, l.Parameters...), known, vars), slices.Concat(l.steady, l.inside)
	faults, w := f.shapeFaults(l.Parameters, " "), f.writer(l.formula.plans[0])
	var body []jen.Code
	if rescaled, _ := partition(l.Parameters, l.rescaled); len(rescaled) == 0 {
		// The main case often implies that the parameters are valid, so it comes first.
		body = []jen.Code{f.bail(faults, nil, returnNaN()),
			l.try(w, w.plan.Attempts[:1], nil, needed(slices.Concat(valid, main), known, vars)), f.bail(nil, valid, returnNaN())}
	} else {
		body = []jen.Code{f.bail(faults, valid, returnNaN())}
		for _, v := range rescaled { // the room stays on the stack, and is cleared only if it is needed
			body = append(body, jen.If(jen.Op("!").Add(rtCall("Normalized", f.input(v)))).Block(
				f.input(v).Op("=").Add(rtCall("Rescaled", jen.Make(jen.Index().Float64(), jen.Lit(0), jen.Lit(128)), f.input(v)))))
		}
		body = append(body, l.try(w, w.plan.Attempts[:1], nil, main))
	}
	l.source.declare(comment{}.say("%s is [%s.LogProb] for parameters that are used once. It is NaN for those that [%s] refuses.", l.oneShot, l.name, l.constructor),
		head.Block(append(body, l.callRest(f))...))
}

func (l *logDensity) declareRest() {
	f, head := l.function(l.rest)
	x := f.input(l.Variable)
	undefined := atom(mathCall("IsNaN", x))
	if len(l.Variable.Shape) > 0 {
		undefined = binary(binary(atom(jen.Len(x)), token.NEQ, l.width(f)), token.LOR,
			atom(jen.Qual("slices", "ContainsFunc").Call(x, jen.Qual("math", "IsNaN"))))
	}
	body := []jen.Code{
		jen.If(undefined).Block(returnNaN()),
		f.bail(nil, l.support(), jen.Return(floatLiteral(math.Inf(-1)))),
	}
	body = append(body, l.formula.choose(f, l.formula.test(f), func(i int) []jen.Code {
		w := f.writer(l.formula.plans[i])
		if i == 0 && len(w.plan.Attempts) > 1 {
			return w.attempts(w.plan.Attempts[1:], true)
		}
		return w.whole()
	})...)
	l.source.declare(comment{}.say("%s is the log-density wherever the first attempt does not apply, or loses digits.", l.rest), head.Block(body...))
}

func (l *logDensity) support() []*expr.Term {
	return needed(withFinite(l.Support, l.Variable), nonempty(l.formula.vars), l.formula.vars)
}

// The values at a point: the true one, and those of the generated method and function.

func (l *logDensity) exact(p point) ([]float64, error) {
	if !p.holds(l.support()...) {
		return []float64{math.Inf(-1)}, nil
	}
	value, err := l.formula.exact(p)
	return []float64{value}, err
}

func (l *logDensity) methodAt(p point) float64 {
	if p.holds(l.steady...) && p.holds(l.inside...) {
		return p.run(l.hoisted, nil)
	}
	return l.oneShotAt(p)
}

func (l *logDensity) oneShotAt(p point) float64 {
	switch {
	case slices.ContainsFunc(p.rows(l.Variable)[0], math.IsNaN):
		return math.NaN()
	case !p.holds(l.support()...):
		return math.Inf(-1)
	}
	return l.formula.computed(p)
}
