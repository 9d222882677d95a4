package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// A chain is a run of sides joined by signs, which may go on over several formulas.
type chain struct {
	*statement
	head, last   *side
	steps        []int
	equal        []*side // those since the last sign that is not an equality, up to last
	equalFrom    int     // the first of steps between them
	proportional bool    // the head is proportional to last, and not equal
	broken       bool    // the head is neither
	solved       bool    // it starts with a row of an equation being solved
}

// statement judges the signs of s, and adds what it says to the scope.
func (c *checker) statement(s *statement) {
	c.assumeKinds(s)
	switch {
	case s.formula.directed("ignore"):
		for _, i := range s.steps {
			if i >= 0 {
				c.decide(i, Ignored, derive.Given, "ignored, as the directive asks")
			}
		}
		return
	case len(s.Signs) == 0:
		if s.formula.display && s.sides[0].term != nil {
			c.open = &chain{statement: s, head: s.sides[0], last: s.sides[0], equal: s.sides[:1:1]}
		}
		return
	}
	c.noteRanges(s)
	if !c.suppose(s) {
		c.follow(s)
	}
	for _, side := range s.sides {
		if side.term != nil {
			for _, atom := range atomsIn(side.term) {
				c.seen[atom] = true
			}
		}
	}
}

// follow judges a chain, link by link.
func (c *checker) follow(s *statement) {
	ch := &chain{statement: s, head: s.sides[0], last: s.sides[0], equal: s.sides[:1:1]}
	if s.sides[0].Text == "" && c.open != nil && s.formula.display {
		continued := *c.open
		ch, continued.statement = &continued, s
		c.shorten(ch)
	}
	for i, sign := range s.Signs {
		right := s.sides[i+1]
		if sign.Relation == latex.Distributed {
			c.distribute(ch, right)
		}
		if s.steps[i] < 0 {
			c.conclude(ch)
			ch = &chain{statement: s, head: right, last: right, equal: []*side{right}, broken: true}
			continue
		}
		l := &link{step: s.steps[i], relation: sign.Relation, sides: []*side{ch.last, right}, head: ch.head.term}
		l.marked = len(sign.Note) == 1 && len(sign.Cites) == 0 && strings.Contains("?!+cCd", sign.Note)
		for _, label := range sign.Cites {
			l.cites = append(l.cites, c.labels[label])
		}
		ch.steps = append(ch.steps, l.step)
		step := c.step(l.step)
		step.Chain, step.LHS, step.Left = ch.steps[0], ch.last.Text, ch.last.term
		if ch.last.formula != s.formula {
			step.LeftSpan = ch.last.formula.span(ch.last.Span)
		}
		c.judge(ch, l, i == len(s.Signs)-1)
		if isEquality(sign.Relation) {
			ch.last, ch.equal = right, append(ch.equal, right)
			continue
		}
		ch.steps = ch.steps[:len(ch.steps)-1]
		c.conclude(ch)
		ch.steps = append(slices.Clip(ch.steps), l.step)
		ch.last, ch.equal, ch.equalFrom = right, []*side{right}, len(ch.steps)
		ch.proportional, ch.broken = true, ch.broken || sign.Relation != latex.Proportional
	}
	c.conclude(ch)
	if !s.attached && !s.cues.has(cueWhere) && s.formula.display {
		c.open = ch
	}
}

// shorten keeps a chain that goes on over many formulas from growing. The sides
// between have had their values, and its last step comes to rest on those before.
func (c *checker) shorten(ch *chain) {
	if len(ch.equal) > 2 {
		ch.equal = []*side{ch.equal[0], ch.last}
	}
	if from, last := ch.equalFrom+1, len(ch.steps)-1; last-from > factsKept {
		step := c.step(ch.steps[last])
		step.Uses = slices.Concat(step.Uses, ch.steps[from:last])
		ch.steps = slices.Concat(ch.steps[:from], ch.steps[last:])
	}
}

// judge gives one link its verdict.
func (c *checker) judge(ch *chain, l *link, last bool) {
	first := len(ch.steps) == 1
	switch {
	case ch.formula.directed("given"):
		role := States
		if first && c.isFresh(l.left(), l.right()) {
			role = Defines
		}
		c.decide(l.step, role, derive.Given, "given, as the directive says")
	case l.left() == nil || l.right() == nil:
		c.leave(l)
	case l.relation == latex.Approx:
		c.approximate(l)
	case l.relation == latex.Defines || l.relation == latex.DefinedBy:
		name := l.left()
		if l.relation == latex.DefinedBy || !isQuantity(name) {
			name, l.sides[1].named = l.right(), true
		}
		c.forget(name)
		role := Defines
		if !c.lawless(name) {
			role = States // a moment has its value already
		}
		c.decide(l.step, role, derive.Given, "a definition")
	case isInequality(l.relation):
		c.compare(ch, l)
	case first:
		c.begin(ch, l, last)
	default:
		c.proceed(ch, l, last)
	}
}

// begin judges the first link of a chain. It may be a definition, a row
// of an equation being solved, or the next value of a known quantity.
func (c *checker) begin(ch *chain, l *link, last bool) {
	head, s := l.left(), ch.statement
	supposes := s.cues.has(cueLet|cueIf|cueWhere) || s.attached
	fresh := s.density && c.latest(head) == nil || c.isFresh(head, l.right())
	aside := !s.formula.display && s.Link == nil && !s.cues.has(cueThen|cueSolve) && isClosed(l.right())
	setting := isVariable(head) && (supposes || aside) && l.right().Size() <= 3 && last && (s.Row == 0 || s.attached)
	switch {
	case !fresh && !setting && c.examine(l):
		c.accept(l)
		if !isQuantity(head) && l.restsOnSupposition() && c.premisesOf(ch, l) != nil {
			c.step(l.step).Role, ch.solved = Solves, true
		}
	case isEquality(l.relation) && !setting && c.solve(ch, l):
	case l.best != nil:
	case c.substitute(ch, l):
	case c.postpone(ch, l):
	case fresh || setting:
		c.introduce(ch, l, fresh)
	case c.isUnbound(ch, l) || c.accuse(l, c.evidenceOfFirst(ch, l, last)):
	case isName(head) && (supposes || l.agreeing() == nil && isVariable(head)):
		c.introduce(ch, l, false)
	case c.isFresh(l.right(), head) && c.isUnused(l.right()) && !isConstraint(l):
		c.decide(l.step, Defines, derive.Given, "a definition")
		l.sides[1].named = true
	default:
		c.leave(l)
		if r := l.fullest(); isConstraint(l) || c.step(l.step).Verdict == derive.Open && r != nil && (r.screen != refute.Unknown || !isBalanced(l, r) || supposes) {
			c.state(ch, l)
		}
	}
	if c.step(l.step).Verdict == derive.Given && isQuantity(head) && !ch.cues.has(cueDenial) && !c.postponed[l.step] && !c.isBrief(ch, head, l.right()) {
		c.supersede(ch, l)
	}
}

// proceed judges a later link of a chain.
func (c *checker) proceed(ch *chain, l *link, last bool) {
	e := chained
	switch {
	case ch.cues.has(cueDenial) || ch.attached:
		e = supposed
	case ch.solved || ch.next != nil && ch.next.Link != nil && last:
		e = mendable
	}
	switch {
	case c.examine(l):
		c.accept(l)
	case l.sides[0].set && c.goesOnFromHead(ch, l):
	case c.isFresh(l.right(), l.left()) && c.isUnused(l.right()):
		c.decide(l.step, c.roleOfNaming(l.right()), derive.Given, "it gives a value to "+l.sides[1].Text)
		l.sides[1].named = true
	case c.isFresh(l.left(), l.right()) && c.isUnused(l.left()):
		c.decide(l.step, c.roleOfNaming(l.left()), derive.Given, "it gives a value to "+l.sides[0].Text)
	case c.isUnbound(ch, l) || c.accuse(l, e):
	default:
		c.leave(l)
		if r := l.fullest(); r != nil && c.step(l.step).Verdict == derive.Open && isEquality(l.relation) && (isSetting(l) && r.screen != refute.Unknown || c.definesImplicitly(r)) {
			c.state(ch, l)
		}
	}
}

// goesOnFromHead proves the second link of f(x) = 0 = formula, where the formula is the value of f(x).
func (c *checker) goesOnFromHead(ch *chain, l *link) bool {
	across := &link{step: l.step, relation: l.relation, sides: []*side{ch.head, l.sides[1]}, head: l.head, premise: slices.Clone(ch.steps[:len(ch.steps)-1])}
	if !c.examine(across) {
		return false
	}
	c.accept(across)
	c.equations = appendBounded(c.equations, l)
	return true
}

// evidenceOfFirst weighs what shows that the first link of a chain claims an identity.
func (c *checker) evidenceOfFirst(ch *chain, l *link, last bool) evidence {
	head, cues := l.left(), ch.cues
	closed := isClosed(head) && isClosed(l.right())
	switch {
	case cues.has(cueDenial) || closed && cues.has(cueIf):
		return supposed
	case closed:
		return announced
	case ch.attached || cues.has(cueIf) && !cues.has(cueIdentity) || isSetting(l) && (cues.has(cueSolve) || !isQuantity(head) && !cues.has(cueGives|cueIdentity)):
		return supposed
	case last && isName(head) && occursIn(l.right(), head) && c.latest(head) == nil:
		return supposed // an update, or a fixed point: m = βm + g
	case c.isVariant(ch, l, last):
		return supposed
	case isVariable(head):
		if cues.has(cueLet|cueWhere) || l.right().Size() < 5 {
			return supposed
		}
		return mendable
	case c.latest(head) != nil || isQuantity(head) && head.Op() != expr.OpPow && head.Op() != expr.OpAbs:
		f := c.latest(head)
		if f != nil && f.inCase && f.side != nil && ch.formula.paragraph > f.side.formula.paragraph && c.isInCase(l) {
			return supposed
		}
		if f != nil && !f.pattern.Equal(head) && f.defines && cues.has(cueGives|cueIdentity) && !cues.has(cueSolve) {
			return announced // a function is evaluated
		}
		if f != nil && f.side != nil && !c.step(f.steps[len(f.steps)-1]).Holds() && (!ch.formula.display || min(f.value.Size(), l.right().Size()) < 5) {
			return supposed // two cases, or two examples
		}
		if cues.has(cueLet|cueWhere) || f != nil && f.life.section != ch.formula.section && (f.defines || c.lawless(head)) {
			return mendable
		}
		return chained
	case c.open != nil && c.open.next == ch.statement && head.Equal(c.open.head.term) && c.open.steps != nil && c.step(c.open.steps[0]).Holds() && !isClosed(head) && !c.open.solved:
		return mendable // each row repeats the left side of an identity
	case cues.has(cueSolve|cueLet) || c.premisesOf(ch, l) != nil || ch.next != nil && ch.next.Link != nil && last:
		if cues.has(cueSolve) && last {
			return supposed
		}
		return lone
	case cues.has(cueIdentity):
		return announced
	case !last || cues.has(cueGives):
		return chained
	}
	return lone
}

// isInCase reports whether the chain of l has a name whose range is supposed only for the moment.
func (c *checker) isInCase(l *link) bool {
	return slices.ContainsFunc(l.sides[1].chain.sides, func(s *side) bool {
		return slices.ContainsFunc(namesIn(s.orZero()), func(name string) bool {
			return slices.ContainsFunc(c.inForce(name, false), func(a *assumption) bool { return a.life.until != 0 })
		})
	})
}

// isSetting reports whether l equates something that varies to a number.
func isSetting(l *link) bool { return isClosed(l.left()) != isClosed(l.right()) }

// isConstraint reports whether l fixes the total of a family: Σ p_k = 1.
func isConstraint(l *link) bool {
	sum := l.left()
	return sum.Op() == expr.OpSum && sum.Body().Op() == expr.OpIndex && l.right().Size() == 1
}

// state takes as given an equation that is no identity: a constraint, a cited result or something to solve.
func (c *checker) state(ch *chain, l *link) {
	l.sides[1].set = isClosed(l.right())
	switch {
	case isConstraint(l) && !ch.cues.has(cueGives):
		c.decide(l.step, Assumes, derive.Given, "a constraint")
		c.assume([]*expr.Term{expr.Eq(l.left(), l.right())}, []string{nameOf(l.left().Body())}, assumption{life: c.lifeOf(ch.statement, false)}, false)
		return
	case ch.cues.has(cueLet|cueIf|cueSolve) && !isQuantity(l.left()) || isSetting(l) && ch.cues.has(cueSolve):
		c.decide(l.step, Assumes, derive.Given, "an equation that the text supposes")
	default:
		c.decide(l.step, States, derive.Given, "stated without proof")
		c.asserted = append(c.asserted, l.step)
	}
	if !ch.cues.has(cueDenial) {
		c.equations = appendBounded(c.equations, l)
	}
	if !ch.cues.has(cueDenial) && (!isQuantity(l.left()) || len(ch.steps) > 1) {
		c.remember(&fact{pattern: l.left(), value: l.right(), steps: []int{l.step}, constraint: true, supposed: true, life: c.lifeOf(ch.statement, ch.cues.has(cueIf))})
	}
}

func (c *checker) placeOf(s *side) string {
	return fmt.Sprintf("line %d", s.formula.span(s.Span).Line)
}
