package check

import (
	"slices"
	"strings"
	"sync"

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
	title      cue  // of the library's name for that form
	unmeant    bool // the text shows that it means another form, or that this is no density
	form       int  // its place among the rival forms, from 1
	from       int  // the formula that gives it
	guessed    bool // it is one of the library's, and the text does not give it

	unsettled bool   // the prose after its formula may yet give the support
	report    int    // its index among the report's densities
	subject   string // the X of f_X
	named     bool   // the text calls it a density, or by the name of one
	origin    *fact  // that declares it
	paragraph int    // in which the document declares it
}

// name is that of its variable, spelled as [nameOf] does: a vector goes by its family.
func (w *law) name() string {
	if w.vector {
		return w.variable.Name() + "_"
	}
	return w.variable.Name()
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
		w := &law{form: i + 1, variable: latex.MustParse(form.Variable), density: latex.MustParse(form.Formula), guessed: true, title: cuesOf(form.Title)}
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
	w := &law{variable: variable, vector: form.vector, parameters: parameters, steps: form.steps, guessed: form.guessed, form: form.form, title: form.title}
	// The σ² of N(μ, σ²) is no standard deviation, and no precision. 1/σ² may be.
	w.unmeant = form.form > 1 && slices.ContainsFunc(parameters, func(p *expr.Term) bool {
		return !p.Uses(expr.OpSqrt) && p.ContainsFunc(func(t *expr.Term) bool { return t.Op() == expr.OpPow && t.Arg(1).IsInt(2) }) &&
			(p.Op() != expr.OpDiv || !isClosed(p.Arg(0)))
	})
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
		c.renew(lawMark+name, c.formula.index)
		c.redeclared[name] = true
	}
	c.laws[name], c.random[name], laws[0].from = laws, true, c.formula.index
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
	// The library's uniform distribution is not the discrete one.
	if laws == nil || ch.cues.has(cueDiscrete) && !laws[0].vector && !extentOf(laws[0].variable, laws[0].support).whole {
		if c.laws[nameOf(variable)] != nil {
			c.renew(lawMark+nameOf(variable), c.formula.index)
			c.renew(nameOf(variable), c.formula.opening)
		}
		delete(c.laws, nameOf(variable))
		return
	}
	name := nameOf(variable)
	if laws[0].vector {
		name = familyOf(variable) + "_"
	}
	if old := c.laws[name]; old != nil && (old[0].density.Equal(laws[0].density) || ch.next != nil && ch.next.Link != nil) {
		return // said again, or the premise of a general rule
	} else if old != nil {
		c.renew(name, c.formula.opening) // the old support goes too
	}
	if said := ch.formula.sentence() & (cueRate | cueScale); slices.ContainsFunc(laws, func(w *law) bool { return w.title.has(said) }) {
		for _, w := range laws {
			w.unmeant = !w.title.has(said)
		}
	}
	c.setLaws(name, laws)
	for _, prop := range slices.Concat(laws[0].ranges, laws[0].support) {
		var subjects []string
		for _, arg := range expr.Unquantified(prop).Args() {
			if arg.Op() == expr.OpSum {
				arg = arg.Body()
			}
			if isVariable(arg) && (subjects == nil || nameOf(arg) == name) {
				subjects = []string{nameOf(arg)}
			}
		}
		if subjects != nil {
			// The ends of a closed range, such as p = 0, are seldom meant, so a proof states what it needs of them.
			isEnd := laws[0].guessed && expr.Unquantified(prop).Op() == expr.OpLe && !slices.ContainsFunc(slices.Concat(laws[0].ranges, laws[0].support), func(other *expr.Term) bool {
				return expr.Unquantified(other).Op() == expr.OpInteger && slices.Contains(namesIn(other), subjects[0])
			})
			c.assume([]*expr.Term{prop}, subjects, assumption{life: c.lifeOf(ch.statement, false), doubtful: isEnd}, false)
		}
	}
}

// settleForm rules out the rival forms of a law in which a proved step fails, so that later steps keep to one parameterisation.
func (c *checker) settleForm(l *link) {
	i := slices.IndexFunc(l.best.facts, func(f *fact) bool { return f.law != nil && f.law.guessed })
	if i < 0 || l.best.screen != refute.Agrees {
		return
	}
	used := l.best.facts[i].law
	if !slices.Contains(c.laws[nameOf(used.variable)], used) {
		return
	}
	for _, rival := range c.laws[nameOf(used.variable)] {
		if rival == used || rival.unmeant {
			continue
		}
		r := &reading{doubts: l.best.doubts, facts: slices.Clone(l.best.facts), extra: l.best.extra}
		for i, f := range r.facts {
			for _, other := range c.meanings(f.pattern) {
				if f.law == used && other.law == rival {
					r.facts[i] = other
				}
			}
		}
		if t := c.pose(l, r, nil); t != nil {
			rival.unmeant = screen(t) == refute.Differs
		}
	}
}
