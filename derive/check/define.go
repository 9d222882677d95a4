package check

import (
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
)

// isFresh reports whether name is a quantity that nothing determines yet, and that value does not involve.
func (c *checker) isFresh(name, value *expr.Term) bool {
	if name == nil || value == nil || !isQuantity(name) {
		return false
	}
	core := name
	for !isName(core) && core.Op() != expr.OpOpaque && core.Op() != expr.OpExpect {
		if slices.ContainsFunc(c.meanings(core), c.relies) {
			return false
		}
		core = core.Arg(0)
	}
	if slices.ContainsFunc(c.meanings(core), c.relies) {
		return false
	}
	if core.Op() == expr.OpExpect || isStatistic(core) {
		return c.meanings(core) == nil && !value.Uses(expr.OpExpect) && isVariable(core.Arg(0))
	}
	// The document's own definition of a density wins over the library's.
	if !isVariable(core) && slices.ContainsFunc(c.meanings(core), func(f *fact) bool { return f.guessed }) {
		return value.Uses(expr.OpCases) || name == core && c.lawOfCall(core) != nil && !slices.ContainsFunc(arguments(core), func(arg *expr.Term) bool { return !isLetter(arg) && !isQuantity(arg) || arg.Op() == expr.OpIndex }) && !value.Uses(expr.OpApply)
	}
	written, _ := c.defined(value)
	if core.Op() == expr.OpApply && !isProbability(core.Name()) {
		return !value.Has(core.Name()) && !overlap(functionsIn(written), functionsIn(core)[:1]) && (name == core || !written.Uses(expr.OpDeriv))
	}
	return !occursIn(written, core) && !occursIn(value, core)
}

// isUnused reports whether name may take its value from the other side of a sign, although it does not stand first.
func (c *checker) isUnused(name *expr.Term) bool {
	if !isVariable(name) {
		return name.Op() != expr.OpPow || c.isUnused(name.Arg(0))
	}
	return !c.seen[atomOf(name, nil)] && c.assumptions[nameOf(name)] == nil || isAccented(name.Name()) || isWord(name.Name())
}

// roleOfNaming tells a definition from a statement about something that already has a meaning, as a mode has.
func (c *checker) roleOfNaming(name *expr.Term) Role {
	switch {
	case !isName(name) || isStatistic(name) || c.isParameter(nameOf(name)) || c.laws[nameOf(name)] != nil:
		return States
	case name.Op() == expr.OpApply && len(name.Args()) == 1 && isWord(name.Name()) && c.laws[nameOf(name.Arg(0))] != nil && isOperator(name.Name()):
		return States
	}
	return Defines
}

func isOperator(name string) bool {
	return slices.Contains([]string{"mode", "Mode", "median", "mean", "Skew", "Kurt", "H", "SD"}, letterOf(name))
}

// introduce takes the first link of a chain as giving a value to its head.
func (c *checker) introduce(ch *chain, l *link, fresh bool) {
	head, role := l.left(), c.roleOfNaming(l.left())
	brief := c.isBrief(ch, head, l.right())
	switch {
	case brief && role == Defines && !ch.cues.has(cueLet):
		role = States
	case !fresh && !ch.cues.has(cueLet|cueWhere):
		role = States
	}
	if !fresh && !brief && (isVariable(head) || ch.cues.has(cueLet) && l.fullest() != nil && l.fullest().screen != refute.Unknown) {
		c.forget(head)
	}
	c.decide(l.step, role, derive.Given, map[Role]string{Defines: "a definition", States: "stated without proof"}[role])
}

// isBrief reports whether an equation only picks a case or an example, as "for x = 0" does.
func (c *checker) isBrief(ch *chain, name, value *expr.Term) bool {
	if ch.cues.has(cueIf) && !ch.formula.display || ch.attached && ch.cues.has(cueIf) {
		return true
	}
	if name.Op() == expr.OpPow {
		name = name.Arg(0)
	}
	if !isVariable(name) || isAccented(name.Name()) || isWord(name.Name()) {
		return false
	}
	varies := c.isParameter(nameOf(name)) || c.laws[nameOf(name)] != nil && !isCapital(name.Name())
	return varies && c.step(ch.steps[0]).Verdict != derive.Proved && (isClosed(value) || ch.solved) ||
		ch.solved && c.assumptions[nameOf(name)] != nil ||
		(isClosed(value) || isVariable(value)) && !ch.formula.display && (c.seen[atomOf(name, nil)] || !ch.cues.has(cueLet|cueWhere))
}

// substitute takes α = α′ − 1 as the definition of α′, where α is the older symbol. It reports whether l is such a substitution.
func (c *checker) substitute(ch *chain, l *link) bool {
	old := l.left()
	if old.Op() != expr.OpSym || !c.seen[old.Name()] || c.latest(old) != nil || !isEquality(l.relation) || len(ch.Signs) > 1 {
		return false
	}
	var fresh []string
	for _, name := range expr.FreeSymbols(l.right()) {
		f := c.latest(expr.Sym(name))
		if f == nil && !c.seen[name] && c.assumptions[name] == nil || f != nil && f.value.Has(old.Name()) && ch.cues.has(cueLet) {
			fresh = append(fresh, name)
		}
	}
	if len(fresh) != 1 || !ch.cues.has(cueLet|cueWhere) && letterOf(fresh[0]) != letterOf(old.Name()) {
		return false
	}
	value := isolate(l.right(), old, fresh[0])
	if value == nil {
		return false
	}
	name := expr.Sym(fresh[0])
	c.forget(name)
	c.decide(l.step, Defines, derive.Given, "a substitution, which defines "+fresh[0])
	c.remember(&fact{pattern: name, value: value, steps: []int{l.step}, defines: true, life: c.lifeOf(ch.statement, false)})
	c.report.Definitions = append(c.report.Definitions, Definition{Step: l.step, Name: fresh[0], Value: value})
	ch.broken, ch.equalFrom = true, -1
	return true
}

// isolate solves t = value for a symbol that occurs once in t, by undoing arithmetic. It is nil if that fails.
func isolate(t, value *expr.Term, name string) *expr.Term {
	if t.Op() == expr.OpSym {
		return value
	}
	i := slices.IndexFunc(t.Args(), func(arg *expr.Term) bool { return arg.Has(name) })
	rest := slices.Delete(slices.Clone(t.Args()), i, i+1)
	if expr.Add(rest...).Has(name) {
		return nil
	}
	switch op := t.Op(); {
	case op == expr.OpAdd:
		value = expr.Sub(value, expr.Add(rest...))
	case op == expr.OpNeg:
		value = expr.Neg(value)
	case op == expr.OpMul:
		value = expr.Div(value, expr.Mul(rest...))
	case op == expr.OpDiv && i == 0:
		value = expr.Mul(value, rest[0])
	case op == expr.OpDiv:
		value = expr.Div(rest[0], value)
	default:
		return nil
	}
	return isolate(t.Arg(i), value, name)
}

// definesImplicitly reports whether a reading brings in a statistic that the text takes as known: Σ(x_i − x̄)² = (n − 1)s².
func (c *checker) definesImplicitly(r *reading) bool {
	extra := without(atomsIn(r.right), atomsIn(r.left))
	return r.screen != refute.Unknown && slices.ContainsFunc(variablesIn(r.right), func(v *expr.Term) bool {
		return slices.Contains(extra, atomOf(v, nil)) && c.isUnused(v) && c.meanings(v) == nil
	})
}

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
		if i == 0 && len(sides) > 2 && sides[1] != value && first.Verdict == derive.Given {
			c.bind(ch, s, sides[1], steps[:1])
		}
		c.bind(ch, s, value, steps)
	}
	head, first := sides[0].term, c.step(steps[0])
	if len(sides) > 1 && !first.Alarming() && (ch.solved || isQuantity(head) || !first.Holds() || first.Uses != nil && ch.next != nil) && !c.isBrief(ch, head, value.term) &&
		!(isVariable(head) && isClosed(value.term)) {
		c.offerPremise(&link{step: steps[0], sides: []*side{sides[0], value}, premise: steps})
	}
}

func (s *side) orZero() *expr.Term {
	if s.term == nil {
		return expr.Zero
	}
	return s.term
}

// bind makes a fact of name = value.
func (c *checker) bind(ch *chain, name, value *side, steps []int) {
	first := c.step(steps[0])
	f := &fact{pattern: name.term, value: value.term, side: value, steps: steps, life: c.lifeOf(ch.statement, c.isBrief(ch, name.term, value.term))}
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
	if name.term.Op() == expr.OpDeriv && value.term.IsInt(0) && !first.Holds() {
		return // it is set to zero, and is not zero everywhere
	}
	f.constraint = isVariable(name.term) && value.term.Op() == expr.OpSum && f.variables == nil
	if f.doubtful = c.postponed[steps[0]]; f.doubtful && !isVariable(name.term) {
		return
	}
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
			Quantity: name.term, Value: value.term, Closed: closed, Density: len(c.report.Densities) - 1,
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
	var facts []*fact
	var steps []int
	for written := t; len(facts) < maxFacts; {
		known := len(facts)
		walk(written, nil, func(part *expr.Term, bound []string) bool {
			if isFreeName(part, bound) {
				if f := c.latest(part); f != nil && f.defines && !slices.Contains(facts, f) {
					facts, steps = append(facts, f), addNew(steps, f.steps...)
				}
			}
			return part.Op() != expr.OpIndex
		})
		if len(facts) == known {
			return written, steps
		}
		if written = writeOut(t, facts, nil); written == nil {
			break
		}
	}
	return t, nil
}
