package check

import (
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// conclude remembers the value that a run of equal sides gives to each quantity in it.
func (c *checker) conclude(ch *chain) {
	if len(ch.steps) == 0 || ch.equalFrom < 0 || ch.cues.has(cueDenial) {
		return
	}
	sides := slices.DeleteFunc(slices.Clone(ch.equal), func(s *side) bool { return s.term == nil })
	if len(sides) == 0 {
		return
	}
	// The value is the last side that is more than a name for it.
	value := sides[len(sides)-1]
	for i := len(sides) - 1; i >= 0 && len(sides) > 1; i-- {
		if !sides[i].named && !(sides[i].set && i > 1) {
			value = sides[i]
			break
		}
	}
	if ch.proportional && !ch.broken && ch.head.term != nil && isQuantity(ch.head.term) {
		c.remember(&fact{pattern: ch.head.term, value: value.term, side: value, steps: ch.steps, proportional: true, life: c.lifeOf(ch.statement, false)})
	}
	steps := slices.Clip(ch.steps[ch.equalFrom:])
	if len(steps) == 0 {
		return
	}
	for i, s := range sides {
		if s == value || isClosed(s.term) || i > 0 && !s.named && (!isQuantity(s.term) || isVariable(s.term)) {
			continue
		}
		first := c.step(steps[0])
		if i == 0 && !isQuantity(s.term) && (!first.Holds() && len(steps) == 1 || isElementary(s.term) && first.Holds() && !ch.solved) {
			continue
		}
		if i == 0 && s.term.Op() == expr.OpAbs && isElementary(s.term) && first.Holds() && first.Uses == nil {
			continue // |x| = x can be proved again wherever it holds
		}
		if i == 0 && len(sides) > 2 && sides[1] != value && first.Verdict == derive.Given {
			c.bind(ch, s, sides[1], steps[:1])
		}
		c.bind(ch, s, value, steps)
	}
	head, first := sides[0].term, c.step(steps[0])
	if len(sides) > 1 && !first.Alarming() && !c.postponed[steps[0]] && (ch.solved || isQuantity(head) || !first.Holds() || first.Uses != nil && ch.next != nil) && !c.isBrief(ch, head, value.term) &&
		!(isVariable(head) && isClosed(value.term)) {
		c.offerPremise(&link{step: steps[0], sides: []*side{sides[0], value}, premise: steps})
	}
}

// bind makes a fact of name = value.
func (c *checker) bind(ch *chain, name, value *side, steps []int) {
	first := c.step(steps[0])
	f := &fact{pattern: name.term, value: value.term, side: value, steps: steps, life: c.lifeOf(ch.statement, c.isBrief(ch, name.term, value.term))}
	for _, s := range ch.equal {
		if s == value {
			break
		}
		f.about = addNew(f.about, c.lawsIn(s.orZero())...) // m = E[x] = 1/a holds under one law
	}
	if ch.solved && f.life.until == 0 && isClosed(value.term) && !isAccented(name.term.Name()) {
		f.life.until = len(c.formulas) // a root is a value for its section alone
	}
	// What is shown in one case ends with it.
	for _, free := range namesIn(name.term, value.term) {
		for _, a := range c.inForce(free, false) {
			f.inCase = f.inCase || a.life.until != 0
			if a.life.until != 0 && f.life.until == 0 && name.term.Has(free) && c.latest(name.term) != nil {
				f.life = a.life
			}
		}
	}
	if old := c.latest(name.term); isName(name.term) && f.life.until == 0 && !ch.solved {
		f.defines = first.Role == Defines || name.named || old != nil && old.defines
	}
	if name.term.Op() == expr.OpApply && !isStatistic(name.term) || name.term.Op() == expr.OpIndex {
		if written, uses := c.defined(value.term); isVariable(value.term) && name.named { // Y = g(X), where Y is defined
			f.value, f.side, f.steps = written, nil, slices.Concat(uses, steps)
		}
		f.variables = variablesOf(name.term, f.value)
	}
	if value.term.Op() == expr.OpOpaque && !isMatrixFunction(value.term) && isVariable(name.term) {
		return // a list of members, or a matrix
	}
	if value.term.Equal(expr.Sym(latex.Constant)) {
		return // two constants need not be the same one
	}
	if name.term.Op() == expr.OpDeriv && value.term.IsInt(0) && !first.Holds() {
		return // it is set to zero, and is not zero everywhere
	}
	f.constraint = isVariable(name.term) && value.term.Op() == expr.OpSum && f.variables == nil
	if f.doubtful = c.postponed[steps[0]]; f.doubtful && !isVariable(name.term) {
		return
	}
	// "f(x) = 0" in passing is said of some x, and not of all.
	inPart := !ch.formula.display || ch.next != nil && ch.next.attached
	f.doubtful = f.doubtful || name.term.Op() == expr.OpApply && !isStatistic(name.term) && isClosed(value.term) && inPart &&
		!ch.cues.has(cueLet) && first.Verdict == derive.Given && slices.ContainsFunc(name.term.Args(), func(arg *expr.Term) bool {
		return arg.Op() == expr.OpSym && !c.random[arg.Name()]
	})
	for _, i := range steps {
		if life, ok := c.cases[i]; ok && f.life.until == 0 {
			f.life.until, f.defines = life.until, false
		}
	}
	for _, old := range c.stated(name.term) {
		old.doubtful = old.doubtful || isVariable(name.term) && isClosed(f.value) && isClosed(old.value) && old.life.until != 0 && first.Verdict == derive.Given // the case before
	}
	f.domain = c.domainOf(f)
	c.remember(f)
	if name.term.Op() == expr.OpPow && isClosed(value.term) && isQuantity(name.term) { // σ² = 1 fixes σ too
		root := *f
		root.pattern, root.value, root.side, root.guessed = name.term.Arg(0), expr.Sqrt(value.term), nil, true
		c.remember(&root)
	}
	if f.doubtful || !isQuantity(name.term) {
		return
	}
	if first.Role == Defines && first.Verdict == derive.Given && name == ch.head && (len(steps) == 1 || value == ch.equal[1]) {
		c.reportDefinition(f)
	}
	if f.defines || first.Verdict == derive.Given {
		c.declareDensity(ch, f)
	}
	if len(steps) > 1 || first.Role != Defines {
		closed, uses := c.defined(value.term)
		c.report.Results = append(c.report.Results, Result{
			Quantity: name.term, Value: value.term, Closed: closed, Density: c.densityInForce(),
			Given: c.hypotheses(false, name.term, closed), Steps: addNew(slices.Clone(steps), uses...),
		})
	}
}

func (c *checker) reportDefinition(f *fact) {
	value := f.value
	for _, variable := range slices.Backward(f.variables) {
		value = expr.Lambda(variable, value)
	}
	c.report.Definitions = append(c.report.Definitions, Definition{Step: f.steps[0], Name: f.pattern.Name(), Value: value})
}

// defined is t with every definition written out, and the steps that those rest on.
func (c *checker) defined(t *expr.Term) (*expr.Term, []int) {
	written, facts := c.definitions(t)
	return written, stepsUnder(facts)
}

// stepsUnder lists the steps that facts rest on.
func stepsUnder(facts []*fact) []int {
	var steps []int
	for _, f := range facts {
		steps = addNew(steps, f.steps...)
	}
	return steps
}

// definitions is t with every definition written out, and those definitions.
func (c *checker) definitions(t *expr.Term) (*expr.Term, []*fact) {
	var facts []*fact
	for written := t; len(facts) < maxFacts; {
		known := len(facts)
		walk(written, nil, func(part *expr.Term, bound []string) bool {
			if isFreeName(part, bound) {
				if f := c.latest(part); f != nil && f.defines && !slices.Contains(facts, f) {
					facts = append(facts, f)
				}
			}
			return part.Op() != expr.OpIndex
		})
		if len(facts) == known {
			return written, facts
		}
		if written = writeOut(t, facts, nil); written == nil {
			break
		}
	}
	return t, nil
}
