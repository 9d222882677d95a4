package check

import (
	"iter"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// An independence is a group of random variables that the text calls independent. So are the members of a family in it.
type independence struct {
	variables []*expr.Term
	life      life
}

// isAmong reports whether v is one of a group, and has not since been defined by others. X₁ does not stand for X₂, as Xᵢ does.
func (c *checker) isAmong(v *expr.Term, group independence) bool {
	if f := c.latest(v); f != nil && f.defines && f.life.from > group.life.from {
		return false
	}
	return slices.ContainsFunc(group.variables, func(listed *expr.Term) bool {
		return listed.Equal(v) || nameOf(listed) == nameOf(v) && !isClosed(expr.Add(listed.Args()...))
	})
}

// describing are the cues of the words in "be mutually independent random variables".
const describing = cueCopula | cueFiller | cueIndependent | cueRandom | cueAnd | cuePositive | cueNonnegative | cueReal

// randomList lists the random variables of f, and of the formulas that only "and" or a comma joins to it, with the words before them all.
func (c *checker) randomList(f *formula) (variables []*expr.Term, before []word) {
	for range listReach {
		for _, s := range f.statements {
			if len(s.Signs) == 0 || s.relation() == latex.Distributed {
				variables = append(variables, slices.DeleteFunc(s.subjects(), func(v *expr.Term) bool { return !c.random[nameOf(v)] })...)
			}
		}
		if f.index == 1 || !isJoint(f.before) {
			break
		}
		f = c.formulas[f.index-2]
	}
	return variables, f.before
}

// description gathers the cues of words for as long as they only describe random variables, and counts them.
func description(words iter.Seq2[int, word]) (said cue, length int) {
	for _, w := range words {
		if !w.cue.has(describing) {
			break
		}
		said, length = said|w.cue, length+1
	}
	return said, length
}

// sentence gathers the cues of the sentence around f, as far as the next formula.
func (f *formula) sentence() cue {
	said := f.cues
	for _, w := range f.after {
		if w.stop {
			break
		}
		said |= w.cue
	}
	return said
}

// isQualified reports whether the sentence around f denies or restricts what it says.
func (f *formula) isQualified() bool {
	return f.sentence().has(cueQualified | cueDependent | cueDenial)
}

// noteIndependence reads "X and Y are independent", "independent random variables X and Y" and "i.i.d." over a tilde.
// Only such plain forms count, since a proof will rest on it.
func (c *checker) noteIndependence(f *formula) {
	variables, before := c.randomList(f)
	names := make([]string, len(variables))
	for i, v := range variables {
		names[i] = nameOf(v)
	}
	// Variables that are introduced afresh are not independent unless that is said again.
	c.independent = slices.DeleteFunc(c.independent, func(group independence) bool {
		return group.life.section != f.section || c.general == f.index ||
			f.cues.has(cueDependent) || (f.cues.has(cueLet|cueIf) || f.isQualified()) && overlap(namesIn(group.variables...), names)
	})
	if len(names) == 0 || len(f.statements) == 0 || f.isQualified() {
		return
	}
	said, _ := description(slices.Backward(before))
	if len(f.after) > 0 && f.after[0].cue.has(cueCopula) {
		predicate, _ := description(slices.All(f.after))
		said |= predicate
	}
	if s := f.statements[0]; len(variables) == 1 && s.relation() == latex.Distributed {
		said |= cuesOf(s.Signs[0].Note)
	}
	if said.has(cueIndependent) {
		group := independence{variables, life{section: f.section, from: f.index}}
		if f.sentence().has(cueIf) && !f.states {
			group.life.until = f.horizon
		}
		c.independent = appendBounded(c.independent, group)
	}
}

// noteMoment reads "X is a random variable with mean μ and variance σ²", where f is the μ or the σ².
func (c *checker) noteMoment(f *formula) {
	subject := c.described
	c.described = nil
	if f.index == 1 || len(f.before) < 2 || len(f.statements) != 1 {
		return
	}
	said, s := f.before[len(f.before)-2].cue, f.statements[0]
	if !said.has(cueMean|cueVariance) || f.isQualified() {
		return
	}
	if _, length := description(slices.All(f.before)); length < len(f.before)-2 {
		return
	}
	if variables, before := c.randomList(c.formulas[f.index-2]); len(variables) == 1 {
		// In "the square of X has mean 3" the mean is not that of X.
		if _, length := description(slices.Backward(before)); length == len(before) || !before[len(before)-1-length].cue.has(cueOf) || before[len(before)-1-length].cue.has(cueThat) {
			subject = variables[0]
		}
	}
	value := s.sides[0].term
	if subject == nil || c.laws[nameOf(subject)] != nil && !c.laws[nameOf(subject)][0].guessed || value == nil || len(s.Signs) > 0 && !isInequality(s.relation()) ||
		value.Uses(expr.OpExpect, expr.OpApply, expr.OpOpaque) || subject.Op() == expr.OpIndex && value.Uses(expr.OpIndex) && !value.Has(subject.Arg(0).Name()) {
		return
	}
	moment := &fact{pattern: expr.Call(expr.OpExpect, subject), value: value, guessed: true, life: life{section: f.section, from: f.index}}
	if said.has(cueVariance) {
		moment.pattern = expr.Apply(latex.Variance, subject)
	}
	if f.cues.has(cueIf) && !f.states {
		moment.life.until = f.horizon
	}
	if c.latest(moment.pattern) != nil {
		c.renew(lawMark+nameOf(subject), f.index-1)
	}
	moment.variables, c.described = expr.FreeSymbols(subject.Args()...), subject
	c.remember(moment)
}

// areIndependent reports whether terms have no random variable in common, and all of those are in one independent group.
// Each member of a family must have a number for its subscript, or else the index given.
func (c *checker) areIndependent(index string, terms ...*expr.Term) bool {
	var variables []*expr.Term
	for _, t := range terms {
		var own []*expr.Term
		for part := range t.All() {
			if isVariable(part) && c.mayBeRandom(part) {
				own = append(own, part)
			}
		}
		if slices.ContainsFunc(own, func(v *expr.Term) bool {
			isPlaced := len(v.Args()) == 0 && index == "" || len(v.Args()) == 1 && (v.Arg(0).Equal(expr.Sym(index)) || index == "" && v.Arg(0).Op() == expr.OpNum)
			return !isPlaced || slices.ContainsFunc(variables, v.Equal)
		}) {
			return false
		}
		variables = append(variables, own...)
	}
	return variables != nil && slices.ContainsFunc(c.independent, func(group independence) bool {
		return !c.expired(group.life) && !slices.ContainsFunc(variables, func(v *expr.Term) bool { return !c.isAmong(v, group) })
	})
}

// independently lists what a statistic comes to by independence, as it stands or with its argument written out.
func (c *checker) independently(t *expr.Term) []*fact {
	if len(c.independent) == 0 || t.Op() != expr.OpExpect && !isStatistic(t) {
		return nil
	}
	if value := c.byIndependence(t); value != nil {
		return []*fact{{pattern: t, value: value}}
	}
	if name := t.Arg(0); isVariable(name) && len(t.Args()) == 1 {
		for _, f := range c.meanings(name) {
			if value := c.byIndependence(expr.New(t.Op(), t.Name(), expr.Subst(f.value, f.match(name)))); value != nil && c.relies(f) {
				return []*fact{{pattern: t, value: value, steps: f.steps}}
			}
		}
	}
	return nil
}

// byIndependence is what the variance of a sum, the expectation of a product or a covariance comes to
// if the parts are independent. It is nil if the text does not say that they are.
func (c *checker) byIndependence(t *expr.Term) *expr.Term {
	switch args := t.Args(); {
	case t.Op() == expr.OpExpect:
		return c.spread(args[0], expr.OpMul, expr.OpProd, func(factor *expr.Term) *expr.Term { return expr.Call(expr.OpExpect, factor) })
	case t.Op() == expr.OpApply && t.Name() == latex.Covariance && len(args) == 2 && c.areIndependent("", args...):
		return expr.Zero
	case t.Op() == expr.OpApply && t.Name() == latex.Variance && len(args) == 1:
		written := args[0]
		if at := slices.IndexFunc(written.Args(), func(arg *expr.Term) bool { return slices.ContainsFunc(variablesIn(arg), c.mayBeRandom) }); at >= 0 &&
			(written.Op() == expr.OpMul || written.Op() == expr.OpDiv && at == 0) {
			scale := expr.Replace(written, written.Arg(at), expr.One)
			if sum := c.byIndependence(expr.Apply(latex.Variance, written.Arg(at))); sum != nil && !slices.ContainsFunc(variablesIn(scale), c.mayBeRandom) {
				return expr.Mul(expr.Pow(scale, expr.Two), sum)
			}
		}
		return c.spread(written, expr.OpAdd, expr.OpSum, func(term *expr.Term) *expr.Term { return expr.Apply(latex.Variance, term) })
	}
	return nil
}

// spread applies an operator to each part of a sum or a product, written out or over an index, whose parts are independent.
func (c *checker) spread(t *expr.Term, written, indexed expr.Op, operator func(*expr.Term) *expr.Term) *expr.Term {
	switch {
	case t.Op() == written && c.areIndependent("", t.Args()...):
		return t.Map(operator)
	case t.Op() == indexed && c.areIndependent(t.Name(), t.Body()) && !slices.ContainsFunc(variablesIn(expr.Add(t.Args()[1:]...)), c.mayBeRandom):
		return expr.New(indexed, t.Name(), operator(t.Body()), t.Arg(1), t.Arg(2))
	}
	return nil
}
