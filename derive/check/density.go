package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
)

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
	w := &law{variable: variable, density: formula, steps: slices.Concat(f.steps, uses), unsettled: true, origin: f, paragraph: c.formula.paragraph, report: len(c.report.Densities)}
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
	c.unsettled, c.declared = append(c.unsettled, w), w
	c.report.Densities = append(c.report.Densities, Density{Step: f.steps[0], Name: name, Variable: variable, Parameters: w.parameters, Formula: formula})
	if after != nil && (named || isWord(name) || ch.density) {
		c.families[name] = []*law{w}
	}
	if labelled && subject != "" && !w.vector {
		w.subject = letterOf(subject)
	} else {
		c.setLaws(w.name(), []*law{w})
	}
}

// densityInForce is the index of the last density declared, or −1 if its variable has since had another law.
func (c *checker) densityInForce() int {
	if w := c.declared; w != nil && w.subject == "" {
		if laws := c.laws[w.name()]; laws == nil || laws[0] != w {
			return -1
		}
	}
	return len(c.report.Densities) - 1
}

// supportOf is what the text says of a law's variable, or else what the library does.
func (c *checker) supportOf(w *law) []*expr.Term {
	if !w.unsettled {
		return w.support
	}
	var support []*expr.Term
	for _, a := range slices.Backward(c.inForce(w.name(), true)) {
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
		name := w.name()
		if !w.vector {
			c.dropEarlierSupport(w)
		}
		w.support, w.unsettled = c.supportOf(w), false
		stated, inherited := w.support != nil, false
		for _, a := range c.inForce(name, true) {
			inherited = inherited || a.support && isOrder(a.prop)
			a.life.until, a.support = 0, true
		}
		d.Support = w.support
		if !w.vector {
			w.origin.domain = slices.Concat(w.origin.domain, w.support)
		}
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
			c.checkTotal(w, d, inherited)
		}
	}
	c.unsettled = nil
}

// turnsFromDensity reports whether f begins new suppositions, after a density that already has its support.
func (c *checker) turnsFromDensity(f *formula) bool {
	return f.cues.has(cueLet|cueIf) && !f.cues.has(cueWhere) && slices.ContainsFunc(c.unsettled, func(w *law) bool {
		return f.paragraph > w.paragraph && c.hasOwnRange(w)
	})
}

// hasOwnRange reports whether the text beside a density gives its variable a range.
func (c *checker) hasOwnRange(w *law) bool {
	at := c.rangedAt[w.variable.Name()]
	return at != nil && at.paragraph >= w.paragraph-1
}

// dropEarlierSupport forgets the support of the density before, if the text gives this one a range of its own.
// A formula that counts keeps its variable whole.
func (c *checker) dropEarlierSupport(w *law) {
	name := w.variable.Name()
	if c.hasOwnRange(w) {
		c.assumptions[name] = slices.DeleteFunc(slices.Clone(c.assumptions[name]), func(a *assumption) bool {
			return a.support && (a.prop.Op() != expr.OpInteger || !countsWith(w.density, name))
		})
	}
	delete(c.rangedAt, name)
}

// adopt makes f_X the density of X, in place of the library's.
func (c *checker) adopt(w *law, stated bool) {
	own := c.instance(w, expr.Sym(w.subject), w.parameters)
	old := c.laws[w.subject]
	if own != nil {
		own.from = c.formula.index
	}
	switch {
	case own == nil || old != nil && !old[0].guessed:
	case old != nil && !stated:
		own.support, own.parameters = old[0].support, old[0].parameters
		c.laws[w.subject] = []*law{own}
	case stated:
		c.laws[w.subject] = []*law{own}
	}
}

// checkTotal accuses a density that does not sum to one. If it may be only a piece or a kernel of one, or its range
// is left over from another, it just gives no meaning to expectations.
func (c *checker) checkTotal(w *law, d *Density, inherited bool) {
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
		ch := w.origin.side.chain
		if w.unmeant = true; !ch.density && (inherited || !isWord(d.Name) && (w.parameters == nil || ch.cues.has(cueKernel) || ch.cues.has(cueDiscrete) && total.Op() == expr.OpIntegral)) {
			return
		}
		step.Verdict, step.Witness = derive.Wrong, result.Witness
		step.Message = "this density does not total 1; with its total as the left side, " + inUnicode(result.Witness)
	}
}

// countsWith reports whether a formula has a factorial or a binomial coefficient of a variable, as only discrete densities do.
func countsWith(formula *expr.Term, variable string) bool {
	return formula.ContainsFunc(func(part *expr.Term) bool {
		return (part.Op() == expr.OpFactorial || part.Op() == expr.OpBinomial) && part.Has(variable)
	})
}
