package check

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// An independence is a group of random variables that the text calls independent. So are the members of a family in it.
type independence struct {
	names []string
	life  life
}

// readSentence takes in what the sentence around f says of its random variables.
func (c *checker) readSentence(f *formula) {
	before := slices.Clone(f.before)
	slices.Reverse(before)
	lead, starts := cuesToStop(before)
	if starts {
		c.sentence, c.sentenceCues = nil, 0
	}
	tail, _ := cuesToStop(f.after)
	c.sentenceCues |= lead | tail
	for _, s := range f.statements {
		for _, sign := range s.Signs {
			c.sentenceCues |= cuesOf(sign.Note)
		}
		for _, name := range s.subjects() {
			if c.random[nameOf(name)] && (len(s.Signs) == 0 || s.relation() == latex.Distributed) {
				c.sentence = appendBounded(c.sentence, name)
			}
		}
	}
	c.noteMoment(f)
	// Variables that are introduced afresh are not independent unless that is said again.
	var names []string
	for _, name := range c.sentence {
		names = append(names, nameOf(name))
	}
	c.independent = slices.DeleteFunc(c.independent, func(group independence) bool {
		return group.life.section != f.section || c.sentenceCues.has(cueDependent) || c.sentenceCues.has(cueLet|cueIf) && overlap(group.names, names)
	})
	if c.sentence != nil && c.sentenceCues.has(cueIndependent) && !c.sentenceCues.has(cueDependent|cueDenial) {
		group := independence{names, life{section: f.section, from: f.index}}
		if c.sentenceCues.has(cueIf) && !f.states {
			group.life.until = f.horizon
		}
		c.independent = appendBounded(c.independent, group)
	}
}

// noteMoment reads "X with mean μ" and "and variance σ²", where f is the μ or the σ².
func (c *checker) noteMoment(f *formula) {
	if len(f.before) < 2 || len(f.statements) != 1 || c.sentence == nil || c.sentenceCues.has(cueDenial) ||
		slices.ContainsFunc(c.sentence, func(name *expr.Term) bool { return nameOf(name) != nameOf(c.sentence[0]) }) {
		return
	}
	said, s := f.before[len(f.before)-2].cue, f.statements[0]
	variable, value := c.sentence[0], s.sides[0].term
	if !said.has(cueMean|cueVariance) || value == nil || len(s.Signs) > 0 && !isInequality(s.relation()) || value.Uses(expr.OpExpect, expr.OpApply, expr.OpOpaque) ||
		variable.Op() == expr.OpIndex && value.Uses(expr.OpIndex) && !value.Has(variable.Arg(0).Name()) {
		return
	}
	moment := &fact{pattern: expr.Call(expr.OpExpect, variable), value: value, guessed: true, life: life{section: f.section, from: f.index}}
	if said.has(cueVariance) {
		moment.pattern = expr.Apply(latex.Variance, variable)
	}
	moment.variables = expr.FreeSymbols(variable.Args()...)
	c.remember(moment)
}

// cuesToStop gathers the cues of words as far as the first stop, and reports whether there is one.
func cuesToStop(words []word) (said cue, stops bool) {
	for _, w := range words {
		if w.stop {
			return said, true
		}
		said |= w.cue
	}
	return said, false
}

// areIndependent reports whether terms have no random variable in common, and all of those are in one independent group.
// Each member of a family must have a number for its subscript, or else the index given.
func (c *checker) areIndependent(index string, terms ...*expr.Term) bool {
	var names []string
	var variables []*expr.Term
	for _, t := range terms {
		var own []*expr.Term
		for part := range t.All() {
			if isVariable(part) && c.mayBeRandom(part) {
				names, own = append(names, nameOf(part)), append(own, part)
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
	return names != nil && slices.ContainsFunc(c.independent, func(group independence) bool {
		return !c.expired(group.life) && len(without(names, group.names)) == 0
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
