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
	case !ch.cues.has(cueLet|cueWhere) && (!fresh || isProbability(head.Name()) && !c.lawless(head) || isVariable(head) && c.isSolvedFor(ch, l)):
		role = States
		if !brief {
			c.asserted = append(c.asserted, l.step)
		}
	}
	if !fresh && !brief && (isVariable(head) || ch.cues.has(cueLet) && l.fullest() != nil && l.fullest().screen != refute.Unknown) {
		c.forget(head)
	}
	c.decide(l.step, role, derive.Given, map[Role]string{Defines: "a definition", States: "stated without proof"}[role])
}

// isSolvedFor reports whether l gives a value to the unknown of an equation that is being solved.
func (c *checker) isSolvedFor(ch *chain, l *link) bool {
	return slices.ContainsFunc(c.premisesOf(ch, l), func(premise *link) bool {
		role := c.step(premise.step).Role
		return (role == Solves || role == Assumes) && occursIn(expr.Eq(premise.left(), premise.right()), l.left())
	})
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
