package check

import (
	"slices"

	"github.com/ergo/ergo/derive"
)

// postpone sets aside what a theorem states until its proof has ended. It reports whether l is such a statement.
// A name that the proof never gives a value to is defined by the theorem, and not claimed.
func (c *checker) postpone(ch *chain, l *link) bool {
	if !ch.formula.states || ch.attached || ch.cues.has(cueLet|cueIf|cueWhere) || !isEquality(l.relation) {
		return false
	}
	if isVariable(l.left()) && !c.isDerived(ch) || !isQuantity(l.left()) && !c.isDerived(ch) {
		return false
	}
	c.postponed[l.step] = true
	for _, other := range c.claims {
		if other.sides[0].formula == ch.formula && other.left().Equal(l.left()) && ch.Link == nil && ch.Words == "" && other.sides[0].chain.next == ch.statement && c.isRepeated(l, other) {
			return true
		}
	}
	c.decide(l.step, States, derive.Given, "the statement of a theorem")
	c.claims = appendBounded(c.claims, &link{step: l.step, relation: l.relation, sides: l.sides, head: l.head})
	return true
}

// isRepeated accuses l if it gives the name that the row before has just given a different value.
func (c *checker) isRepeated(l, before *link) bool {
	rival := &link{step: l.step, relation: l.relation, sides: []*side{before.sides[1], l.sides[1]}}
	if c.examine(rival) || rival.agreeing() != nil || rival.fullest() == nil || isClosed(l.right()) || !isVariable(l.left()) {
		return false
	}
	r := rival.fullest()
	witness := c.search(r).Witness
	if witness == nil || len(l.sides[0].chain.Signs) > 1 {
		return false
	}
	c.convict(rival, r, witness)
	c.step(l.step).Message = l.sides[0].Text + " is given two different values: " + inUnicode(witness)
	return true
}

// isDerived reports whether the proof of the theorem has a chain with the same head.
func (c *checker) isDerived(ch *chain) bool {
	if c.heads == nil {
		c.heads = map[[2]uint64]bool{}
		for _, f := range c.formulas {
			for _, s := range f.statements {
				if !f.states && len(s.Signs) > 0 && s.sides[0].term != nil && (f.display || !s.cues.has(cueIf)) {
					c.heads[[2]uint64{uint64(f.theorem), s.sides[0].term.Hash()}] = true
				}
			}
		}
	}
	return c.heads[[2]uint64{uint64(ch.formula.theorem), ch.head.term.Hash()}]
}

// closeProof holds each statement of a theorem against the value at which its proof has arrived.
func (c *checker) closeProof() {
	for _, l := range c.claims {
		last := c.latest(l.left())
		switch {
		case c.examine(l) && c.isDerivedValue(last) && !l.restsOnSupposition() && !c.isRedefined(l, last):
			c.accept(l)
		case l.best != nil || l.agreeing() != nil:
			c.step(l.step).Message = "the statement of a theorem; it agrees with the end of its proof, which is not proved"
		case last != nil && last.side != nil && c.accuse(l, chained) && c.step(l.step).Alarming():
			c.step(l.step).Message = "the theorem is not what its proof ends with, on " + c.placeOf(last.side) + ": " + inUnicode(c.step(l.step).Witness)
		}
	}
	c.claims = nil
}

// isRedefined reports whether the last value in the proof of l only replaces a definition, as "assume S(n) = …" does.
func (c *checker) isRedefined(l *link, last *fact) bool {
	return last != nil && len(last.steps) == 1 && c.step(last.steps[0]).Role == Defines && c.renewed[nameOf(l.left())] > l.sides[0].formula.index
}

// restsOnSupposition reports whether the proof of l uses an equation that is only supposed, as the hypothesis of an induction is.
func (l *link) restsOnSupposition() bool {
	return slices.ContainsFunc(slices.Concat(l.best.facts, l.best.extra), func(f *fact) bool { return f.supposed })
}

// isDerivedValue reports whether the last value in a proof was reached by a proved step,
// or was set by a definition, and rests on nothing that is wrong.
func (c *checker) isDerivedValue(last *fact) bool {
	if last == nil || last.side == nil {
		return true
	}
	final := c.step(last.steps[len(last.steps)-1])
	if !final.Holds() && !(final.Role == Defines && last.side.chain.cues.has(cueLet|cueWhere)) {
		return false
	}
	seen := map[int]bool{}
	for steps := slices.Clone(last.steps); len(steps) > 0; steps = steps[1:] {
		if step := c.step(steps[0]); step.Alarming() {
			return false
		} else if !seen[steps[0]] {
			seen[steps[0]], steps = true, append(steps, step.Uses...)
		}
	}
	return true
}
