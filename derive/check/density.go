package check

import (
	"slices"
	"strings"
	"sync"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// A law is the distribution of a variable.
type law struct {
	variable   *expr.Term // a symbol; for a vector, the one named as its family
	vector     bool
	parameters []*expr.Term
	density    *expr.Term
	support    []*expr.Term
	ranges     []*expr.Term // of the parameters
	steps      []int
	form       int  // its place among the rival forms, from 1
	guessed    bool // it is one of the library's, and the text does not give it

	unsettled bool   // the prose after its formula may yet give the support
	report    int    // its index among the report's densities
	subject   string // the X of f_X
	named     bool   // the text calls it a density, or by the name of one
}

// libraryLaws reads the rival forms of a density when they are first needed.
func libraryLaws(name string) []*law {
	d := library.Lookup(strings.TrimSuffix(name, "^2"))
	if name == `\chi^2` {
		d = library.Lookup("ChiSquared")
	}
	if d == nil {
		return nil
	}
	if laws, ok := parsedLaws.Load(d); ok {
		return laws.([]*law)
	}
	var laws []*law
	for i, form := range d.Forms {
		w := &law{form: i + 1, variable: latex.MustParse(form.Variable), density: latex.MustParse(form.Formula), guessed: true}
		for _, parameter := range form.Parameters {
			w.parameters = append(w.parameters, latex.MustParse(parameter))
		}
		w.support, _ = latex.Assumptions(form.Support...)
		w.ranges, _ = latex.Assumptions(form.Ranges...)
		w.vector = w.density.HasFamily(w.variable.Name())
		laws = append(laws, w)
	}
	parsedLaws.Store(d, laws)
	return laws
}

var parsedLaws sync.Map // from *library.Density to []*law

// lawsOf lists what Name(parameters) may mean for a variable: the document's own density, or else the library's.
func (c *checker) lawsOf(name string, variable *expr.Term, parameters []*expr.Term) []*law {
	forms := c.families[name]
	if forms == nil {
		forms = libraryLaws(name)
	}
	var laws []*law
	for _, form := range forms {
		if w := c.instance(form, variable, parameters); w != nil {
			laws = append(laws, w)
		}
	}
	// Bin(p, n) shows by its letters which form it is.
	likeness := func(w *law) int {
		return len(slices.DeleteFunc(slices.Clone(w.ranges), func(prop *expr.Term) bool {
			return prop.Op() != expr.OpInteger || !overlap(namesIn(prop), []string{"n", "N", "m", "M", "n_"})
		}))
	}
	best := 0
	for _, w := range laws {
		best = max(best, likeness(w))
	}
	return slices.DeleteFunc(laws, func(w *law) bool { return likeness(w) < best })
}

// instance is a form with its variable and parameters replaced, or nil if they do not fit.
func (c *checker) instance(form *law, variable *expr.Term, parameters []*expr.Term) *law {
	if len(parameters) != len(form.parameters) {
		return nil
	}
	f, with := &fact{value: form.density}, expr.Bindings{}
	for i, actual := range append([]*expr.Term{variable}, parameters...) {
		formal := append([]*expr.Term{form.variable}, form.parameters...)[i]
		if !f.value.Has(formal.Name()) && !f.value.HasFamily(formal.Name()) {
			with[formal.Name()] = actual
		} else if !f.bind(formal, actual, with) {
			return nil
		}
	}
	if form.guessed && form.density.Has("K") {
		with["K"] = c.lengthOf(variable, parameters)
	}
	subst := func(props []*expr.Term) []*expr.Term { return expr.Conjuncts(expr.Subst(expr.And(props...), with)) }
	w := &law{variable: variable, vector: form.vector, parameters: parameters, steps: form.steps, guessed: form.guessed, form: form.form}
	if w.vector {
		w.variable = expr.Sym(familyOf(variable))
	}
	w.density, w.support, w.ranges = expr.Subst(form.density, with), subst(c.supportOf(form)), subst(form.ranges)
	return w
}

// lengthOf is the symbol that the text uses for the number of components of some vectors.
func (c *checker) lengthOf(variable *expr.Term, parameters []*expr.Term) *expr.Term {
	for _, vector := range append([]*expr.Term{variable}, parameters...) {
		if length := c.lengths[familyOf(vector)]; length != nil && vector.Op() != expr.OpNum {
			return length
		}
	}
	return expr.Sym("K")
}

// lawOfCall is the likeliest law that Name(x | parameters) may mean, or nil.
func (c *checker) lawOfCall(call *expr.Term) *law {
	if laws := c.lawsOfCall(call); laws != nil {
		return laws[0]
	}
	return nil
}

func (c *checker) lawsOfCall(call *expr.Term) []*law {
	if call.Op() != expr.OpApply {
		return nil
	}
	if before, after := barred(call); len(before) == 1 && after != nil {
		return c.lawsOf(call.Name(), before[0], after)
	}
	return nil
}

// lawOf is the distribution of the random variable whose values a letter stands for, or nil.
func (c *checker) lawOf(letter string) *law {
	if laws := c.laws[letter]; laws != nil {
		return laws[0]
	}
	if laws := c.laws[strings.ToUpper(letter)]; laws != nil && !laws[0].vector {
		w := *laws[0]
		w.support, w.unsettled = expr.Conjuncts(expr.And(c.supportOf(laws[0])...).With(w.variable.Name(), expr.Sym(letter))), false
		w.variable, w.density = expr.Sym(letter), w.density.With(w.variable.Name(), expr.Sym(letter))
		return &w
	}
	return nil
}

func (c *checker) isParameter(name string) bool { return c.parameters[name] }

func (c *checker) setLaws(name string, laws []*law) {
	if c.laws[name] != nil {
		// What was known of its moments was known under the old law.
		for _, f := range c.moments[name] {
			f.doubtful = true
		}
		delete(c.moments, name)
		c.redeclared[name] = true
	}
	c.laws[name], c.random[name] = laws, true
	for _, parameter := range laws[0].parameters {
		for _, name := range namesIn(parameter) {
			c.parameters[name] = true
		}
	}
}

// distribute takes in X ~ Name(parameters).
func (c *checker) distribute(ch *chain, right *side) {
	variable := ch.head.term
	if variable == nil || right.term == nil || !isVariable(variable) && !isLetter(variable) {
		return
	}
	var laws []*law
	switch call := right.term; {
	case call.Op() == expr.OpApply && c.lawsOfCall(call) != nil:
		_, parameters := barred(call)
		laws = c.lawsOf(call.Name(), variable, parameters)
	case call.Op() == expr.OpApply:
		laws = c.lawsOf(call.Name(), variable, call.Args())
	case call.Op() == expr.OpLog && call.Arg(0).Op() == expr.OpApply && library.Plain(call.Arg(0).Name()) == "N":
		laws = c.lawsOf("LogNormal", variable, call.Arg(0).Args())
	case call.Op() == expr.OpExp: // \mathrm{Exp}(λ)
		laws = c.lawsOf("Exponential", variable, call.Args())
	}
	if laws == nil {
		delete(c.laws, nameOf(variable))
		return
	}
	name := nameOf(variable)
	if laws[0].vector {
		name = familyOf(variable) + "_"
	}
	if old := c.laws[name]; old != nil && (old[0].density.Equal(laws[0].density) || ch.next != nil && ch.next.Link != nil) {
		return // said again, or the premise of a general rule
	}
	c.setLaws(name, laws)
	for _, prop := range slices.Concat(laws[0].ranges, laws[0].support) {
		var subjects []string
		for _, arg := range unquantified(prop).Args() {
			if arg.Op() == expr.OpSum {
				arg = arg.Body()
			}
			if isVariable(arg) && (subjects == nil || nameOf(arg) == name) {
				subjects = []string{nameOf(arg)}
			}
		}
		if subjects != nil {
			// The ends of a closed range, such as p = 0, are seldom meant, so a proof states what it needs of them.
			isEnd := laws[0].guessed && unquantified(prop).Op() == expr.OpLe && !slices.ContainsFunc(slices.Concat(laws[0].ranges, laws[0].support), func(other *expr.Term) bool {
				return unquantified(other).Op() == expr.OpInteger && slices.Contains(namesIn(other), subjects[0])
			})
			c.assume([]*expr.Term{prop}, subjects, assumption{life: c.lifeOf(ch.statement, false), doubtful: isEnd}, false)
		}
	}
}

// declareDensity takes a definition as a density if its form or the prose says that it is one.
func (c *checker) declareDensity(ch *chain, f *fact) {
	call := f.pattern
	if call.Op() != expr.OpApply || isStatistic(call) || f.life.until != 0 {
		return
	}
	before, after := barred(call)
	if len(before) != 1 || !isLetter(before[0]) {
		return
	}
	name, variable := call.Name(), expr.Sym(familyOf(before[0]))
	subject, labelled := strings.CutPrefix(name, "f_")
	named := after != nil && libraryLaws(name) != nil
	customary := name == "f" || isProbability(name)
	if !ch.density && !named && !labelled && (after == nil || !isWord(name) && !customary) && !(ch.cues.has(cueDensity) && customary) {
		return
	}
	formula, uses := c.defined(f.value)
	w := &law{variable: variable, density: formula, steps: slices.Concat(f.steps, uses), unsettled: true, report: len(c.report.Densities)}
	w.named, w.vector = named || ch.density || ch.cues.has(cueDensity), formula.HasFamily(variable.Name()) && !formula.Has(variable.Name())
	constant := !formula.Has(variable.Name()) && !w.vector
	if formula.Uses(expr.OpApply) || !ch.density && (constant && !isWord(name) || w.vector && isProbability(name)) {
		return
	}
	for _, parameter := range after {
		if !isLetter(parameter) && !isVariable(parameter) && !isQuantity(parameter) {
			return
		}
		if isLetter(parameter) {
			parameter = expr.Sym(familyOf(parameter))
		}
		w.parameters = append(w.parameters, parameter)
	}
	c.unsettled = append(c.unsettled, w)
	c.report.Densities = append(c.report.Densities, Density{Step: f.steps[0], Name: name, Variable: variable, Parameters: w.parameters, Formula: formula})
	if after != nil && !isProbability(name) {
		c.families[name] = []*law{w}
	}
	switch {
	case labelled && !w.vector:
		w.subject = letterOf(subject)
	case w.vector:
		c.setLaws(variable.Name()+"_", []*law{w})
	default:
		c.setLaws(variable.Name(), []*law{w})
	}
}

// supportOf is what the text says of a law's variable, or else what the library does.
func (c *checker) supportOf(w *law) []*expr.Term {
	if !w.unsettled {
		return w.support
	}
	name := w.variable.Name()
	if w.vector {
		name += "_"
	}
	var support []*expr.Term
	for _, a := range slices.Backward(c.inForce(name, true)) {
		if !a.doubtful {
			support = append(support, a.prop)
		}
	}
	return support
}

// settleDensities fixes the ranges of the densities just declared, now that the prose after them is read.
func (c *checker) settleDensities() {
	for _, w := range c.unsettled {
		d := &c.report.Densities[w.report]
		w.support, w.unsettled = c.supportOf(w), false
		stated := w.support != nil
		name := w.variable.Name()
		if w.vector {
			name += "_"
		}
		for _, a := range c.inForce(name, true) {
			a.life.until = 0
		}
		d.Support = w.support
		for _, prop := range c.hypotheses(true, w.density, expr.And(w.support...)) {
			if !slices.Contains(namesIn(prop), name) && !slices.ContainsFunc(w.support, prop.Equal) {
				d.Given = append(d.Given, prop)
			}
		}
		w.ranges = d.Given
		if known := libraryLaws(d.Name); !stated && known != nil {
			if like := c.instance(known[0], w.variable, w.parameters); like != nil {
				w.support, stated = like.support, true
			}
		}
		if w.subject != "" {
			c.adopt(w, stated)
		}
		if stated && w.named && w.subject == "" {
			c.checkTotal(w, d)
		}
	}
	c.unsettled = nil
}

// adopt makes f_X the density of X, in place of the library's.
func (c *checker) adopt(w *law, stated bool) {
	own := c.instance(w, expr.Sym(w.subject), w.parameters)
	old := c.laws[w.subject]
	switch {
	case own == nil || old != nil && !old[0].guessed:
	case old != nil && !stated:
		own.support, own.parameters = old[0].support, old[0].parameters
		c.laws[w.subject] = []*law{own}
	case stated:
		c.laws[w.subject] = []*law{own}
	}
}

// checkTotal accuses a density that does not sum to one.
func (c *checker) checkTotal(w *law, d *Density) {
	total, step := c.integral(w, w.density), c.step(d.Step)
	if total == nil || step.Verdict != derive.Given || total.Op() == expr.OpIntegral && countsWith(w.density, w.variable.Name()) {
		return
	}
	if total = c.inReals(total, &trial{}); total == nil {
		return
	}
	claim := expr.Eq(total, expr.One)
	given := favourable(c.usable(d.Given, &reading{}, &trial{}), claim)
	if refute.Screen(claim, given) != refute.Differs {
		return
	}
	for _, v := range variablesIn(total) { // a name that is no parameter may be the constant that makes it one
		if !slices.ContainsFunc(w.parameters, func(parameter *expr.Term) bool { return parameter.Has(v.Name()) }) && c.assumptions[nameOf(v)] == nil {
			return
		}
	}
	if result := refute.Search(claim, given, refute.Options{Lenient: true}); result.Outcome == refute.Differs && result.Witness.Undefined == "" {
		step.Verdict, step.Witness = derive.Wrong, result.Witness
		step.Message = "this density does not total 1; with its total as the left side, " + result.Witness.String()
	}
}

// countsWith reports whether a formula has a factorial or a binomial coefficient of a variable, as only discrete densities do.
func countsWith(formula *expr.Term, variable string) bool {
	for part := range formula.All() {
		if (part.Op() == expr.OpFactorial || part.Op() == expr.OpBinomial) && part.Has(variable) {
			return true
		}
	}
	return false
}

// An extent is the range of one variable.
type extent struct {
	limits        [2]*expr.Term
	whole, stated bool
}

func extentOf(variable *expr.Term, props []*expr.Term) extent {
	e := extent{limits: [2]*expr.Term{expr.Neg(expr.Inf), expr.Inf}, whole: slices.ContainsFunc(props, expr.Integer(variable).Equal)}
	for _, prop := range props {
		for end := range 2 {
			if !isOrder(prop) || !prop.Arg(1-end).Equal(variable) {
				continue
			}
			e.limits[end], e.stated = prop.Arg(end), true
			if e.whole && prop.Op() == expr.OpLt {
				e.limits[end] = expr.Add(prop.Arg(end), expr.Int(int64(1-2*end)))
			}
		}
	}
	return e
}

// integral sums or integrates body over the support of a law. It is nil if that has no form that ergo knows.
func (c *checker) integral(w *law, body *expr.Term) *expr.Term {
	support, name := c.supportOf(w), w.variable.Name()
	if !w.vector {
		if !isVariable(w.variable) || slices.ContainsFunc(support, func(prop *expr.Term) bool { return prop.Op() == expr.OpOr }) {
			return nil
		}
		e := extentOf(w.variable, support)
		if w.variable.Op() == expr.OpIndex {
			name = expr.Fresh(name, body)
			body = expr.Replace(body, w.variable, expr.Sym(name))
		}
		if e.whole {
			return expr.Sum(name, e.limits[0], e.limits[1], body)
		}
		return expr.Integral(name, e.limits[0], e.limits[1], body)
	}
	whole := slices.ContainsFunc(support, func(prop *expr.Term) bool { return unquantified(prop).Op() == expr.OpInteger })
	for _, prop := range support {
		switch {
		case prop.Op() != expr.OpEq || prop.Arg(0).Op() != expr.OpSum || !prop.Arg(0).Arg(1).IsInt(1):
		case whole:
			return expr.New(expr.OpCounts, name, body, prop.Arg(0).Arg(2), prop.Arg(1))
		case prop.Arg(1).IsInt(1):
			return expr.New(expr.OpSimplex, name, body, prop.Arg(0).Arg(2))
		}
	}
	return nil
}
