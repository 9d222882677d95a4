package lift

import (
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
)

// A trail records the decisions of a run, so that the next can turn the other way at the last open one.
type trail struct {
	script []bool
	next   int
	when   []*expr.Term
	failed []*expr.Term // propositions decided false that have no negation as a term
}

// explore calls run once for each way through the decisions that it makes, the true side first.
func (m *machine) explore(run func()) {
	outer := m.trail
	defer func() { m.trail = outer }()
	var script []bool
	for {
		m.trail = trail{script: script, when: slices.Clip(outer.when), failed: slices.Clip(outer.failed)}
		if m.runs++; m.runs > maxRuns || m.fixed != nil && m.runs > maxUnrolled {
			m.refuse(nil, "more than %d ways through the branches", maxRuns)
		}
		run()
		for script = m.script; len(script) > 0 && !script[len(script)-1]; {
			script = script[:len(script)-1]
		}
		if len(script) == 0 {
			return
		}
		script[len(script)-1] = false
	}
}

// either is true in one run and false in another.
func (m *machine) either() bool {
	if m.next == len(m.script) {
		m.script = append(m.script, true)
	}
	m.next++
	return m.script[m.next-1]
}

// decide settles a proposition for this run.
func (m *machine) decide(prop *expr.Term) bool {
	switch prop.Op() {
	case expr.OpAnd:
		return !slices.ContainsFunc(prop.Args(), func(p *expr.Term) bool { return !m.decide(p) })
	case expr.OpOr:
		return slices.ContainsFunc(prop.Args(), m.decide)
	case expr.OpForAll:
		if body := prop.Body(); body.Op() == expr.OpAnd {
			return m.decide(body.Map(func(p *expr.Term) *expr.Term { return expr.ForAll(prop.Name(), p) }))
		}
		prop = canonical(prop)
	}
	not := expr.Not(prop)
	switch {
	case slices.ContainsFunc(m.failed, prop.Equal):
		return false
	case m.holds(prop):
		return true
	case not != nil && m.holds(not):
		return false
	case m.quantified > 0:
		m.refuse(nil, "a branch inside a condition on every index")
	case m.either():
		m.assume(prop)
		return true
	case not != nil:
		m.assume(not)
	case prop.Op() == expr.OpInteger:
		m.when = append(m.when, expr.Lt(floor(prop.Arg(0)), prop.Arg(0)))
	}
	m.failed = append(m.failed, prop)
	return false
}

// assume adds a condition of the path in its strongest form: a < b for a ≠ b where a ≤ b,
// a + 1 ≤ b for a < b between whole numbers, and a = b for a ≤ b where b ≤ a.
func (m *machine) assume(prop *expr.Term) {
	if args := prop.Args(); prop.Op() == expr.OpNe && m.holds(expr.Le(args[0], args[1])) {
		prop = expr.Lt(args[0], args[1])
	} else if prop.Op() == expr.OpNe && m.holds(expr.Le(args[1], args[0])) {
		prop = expr.Lt(args[1], args[0])
	}
	if prop.Op() == expr.OpLt && m.holds(expr.Integer(sub(prop.Arg(1), prop.Arg(0)))) {
		prop = expr.Le(shift(prop.Arg(0), 1), prop.Arg(1))
	}
	if prop.Op() == expr.OpLe && m.holds(expr.Le(prop.Arg(1), prop.Arg(0))) {
		prop = expr.Eq(prop.Arg(0), prop.Arg(1))
	}
	m.when = append(m.when, prop)
}

// canonical gives the variable of a statement about every index a fixed name.
func canonical(prop *expr.Term) *expr.Term {
	if prop.Op() != expr.OpForAll || prop.Has(`\iota`) {
		return prop
	}
	return expr.Rename(prop, `\iota`)
}

func (m *machine) facts() []*expr.Term { return slices.Concat(m.Given, m.when) }

// holds reports whether prop is known to follow from the hypotheses and the decisions so far.
func (m *machine) holds(prop *expr.Term) bool {
	if prop.Op() == expr.OpAnd {
		return !slices.ContainsFunc(prop.Args(), func(p *expr.Term) bool { return !m.holds(p) })
	}
	if prop.Op() == expr.OpOr && len(prop.Args()) == 0 {
		return false
	}
	if args := prop.Args(); len(args) == 2 && args[0].Rat() != nil && args[1].Rat() != nil {
		order := args[0].Rat().Cmp(args[1].Rat())
		return map[expr.Op]bool{expr.OpEq: order == 0, expr.OpNe: order != 0, expr.OpLt: order < 0, expr.OpLe: order <= 0}[prop.Op()]
	}
	return m.remember(prop, m.when, func() bool {
		facts := m.facts()
		if slices.ContainsFunc(facts, func(fact *expr.Term) bool { return canonical(fact).Equal(prop) }) {
			return true
		}
		if prop.Op() == expr.OpForAll || prop.Op() == expr.OpDefined {
			return m.proves(prop, facts)
		}
		return m.Prover.Scope(facts...).Holds(prop)
	})
}

func (m *machine) proves(claim *expr.Term, given []*expr.Term) bool {
	return m.Prover.Prove(claim, given...).Verdict == derive.Proved
}

// remember answers a question once, though every run asks it again.
func (m *machine) remember(prop *expr.Term, when []*expr.Term, ask func() bool) bool {
	key := expr.Implies(expr.Call(expr.OpAnd, when...), prop).String()
	answer, ok := m.answers[key]
	if !ok {
		answer = ask()
		m.answers[key] = answer
	}
	return answer
}
