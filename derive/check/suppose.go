package check

import (
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// suppose takes in a statement that gives ranges, and reports whether s is one.
func (c *checker) suppose(s *statement) bool {
	if !s.isCondition() || s.sides[0].Text == "" {
		return false
	}
	var subjects []string
	for i, side := range s.sides {
		for _, t := range append(s.subjects(), side.term) {
			isEnd := len(s.sides) == 3 && i != 1 || len(s.sides) == 2 && i == 1 && s.subjects() != nil && !isInequality(s.relation())
			if t != nil && isVariable(t) && !isEnd {
				subjects = addNew(subjects, nameOf(t))
			}
		}
	}
	asserted := s.cues.has(cueThen) && !s.attached
	prop := s.Proposition()
	if s.steps[0] >= 0 && !isEnumeration(s.sides[1].term) {
		// An inequality is a claim if the text draws it as a conclusion, or if it bounds no variable.
		circular := overlap(namesIn(s.sides[0].orZero()), namesIn(s.sides[1].orZero()))
		if !s.attached && !s.cues.has(cueLet|cueIf|cueWhere) && (subjects == nil || circular || s.formula.display && c.isKnown(s)) || asserted && prop != nil && c.holds(s) {
			return false
		}
	}
	role := Assumes
	if asserted {
		role = States
	} else {
		for _, name := range subjects {
			c.rangedAt[name] = s.formula
		}
	}
	for _, i := range s.steps {
		if i >= 0 {
			c.decide(i, role, derive.Given, "an assumption")
			if asserted {
				c.asserted = append(c.asserted, i)
			}
		}
	}
	if prop != nil && !prop.Uses(expr.OpApply, expr.OpOpaque, expr.OpExpect) && !isClosed(prop) && !s.cues.has(cueDenial) {
		if f := s.formula; f.index > 1 && len(f.before) == 1 && f.before[0].cue.has(cueFor|cueIf) { // f(x) = x² for x > 0
			for _, before := range c.formulas[f.index-2].facts {
				if overlap(before.variables, subjects) {
					before.domain = slices.Concat(before.domain, expr.Conjuncts(tidy(prop)))
				}
			}
		}
		brief := s.cues.has(cueIf) && !s.cues.has(cueIdentity) || asserted
		c.assume(expr.Conjuncts(tidy(prop)), subjects, assumption{life: c.lifeOf(s, brief), doubtful: asserted || c.isMentioned(s)}, !isInequality(s.relation()) && !brief)
	}
	return true
}

// isMentioned reports whether a range is only spoken of: denied, one of two, or an event, as in "the chance that X > 0".
func (c *checker) isMentioned(s *statement) bool {
	f := s.formula
	if len(f.statements) > 1 {
		return false
	}
	var near cue
	for _, w := range slices.Backward(f.before[max(len(f.before)-3, 0):]) {
		if w.stop {
			break
		}
		near |= w.cue
	}
	isEvent := near.has(cueThat) && !s.cues.has(moods) && slices.ContainsFunc(s.subjects(), func(v *expr.Term) bool { return c.random[nameOf(v)] })
	isAlternative := len(f.before) == 1 && near.has(cueOr) || len(f.after) == 1 && f.after[0].cue.has(cueOr)
	return near.has(cueNot) || isEvent || isAlternative
}

// isKnown reports whether every name in a statement has a range or a meaning, and one has a meaning.
func (c *checker) isKnown(s *statement) bool {
	return slices.ContainsFunc(s.sides, func(side *side) bool { return side.term != nil && c.meanings(side.term) != nil })
}

func (c *checker) holds(s *statement) bool {
	for i, sign := range s.Signs {
		l := &link{relation: sign.Relation, sides: s.sides[i : i+2]}
		if !c.examine(l) || l.result.Verdict != derive.Proved {
			return false
		}
	}
	return true
}

// compare judges an inequality.
func (c *checker) compare(ch *chain, l *link) {
	e := supposed
	switch {
	case ch.cues.has(cueDenial | cueIf | cueSolve):
	case ch.cues.has(cueIdentity) && !ch.cues.has(cueLet):
		e = announced
	case isClosed(l.left()) && isClosed(l.right()):
		e = lone
	case ch.cues.has(cueGives) && c.examineReversed(l):
		e = announced
	}
	if c.examine(l) {
		c.accept(l)
	} else if !c.accuse(l, e) {
		c.leave(l)
	}
}

// examineReversed reports whether an inequality is proved to fail wherever the text allows.
func (c *checker) examineReversed(l *link) bool {
	opposite := map[latex.Relation]latex.Relation{
		latex.Less: latex.GreaterEqual, latex.LessEqual: latex.Greater, latex.Greater: latex.LessEqual, latex.GreaterEqual: latex.Less,
	}[l.relation]
	reversed := &link{relation: opposite, sides: l.sides}
	return opposite != "" && c.examine(reversed) && reversed.result.Verdict == derive.Proved
}
