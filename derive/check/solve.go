package check

import (
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// premisesKept is how many earlier equations a row is tried against.
const premisesKept = 3

// offerPremise notes an equation from which a later row may follow.
// One that the text sets up within the same chain stays the likelier.
func (c *checker) offerPremise(l *link) {
	last := len(c.equations) - 1
	if last < 0 || c.equations[last].premise != nil || !slices.Contains(l.premise, c.equations[last].step) {
		c.equations = appendBounded(c.equations, l)
	} else if setUp := c.equations[last]; !slices.Equal(setUp.sides, l.sides) {
		c.equations[last] = l
		c.equations = appendBounded(c.equations, setUp)
	}
}

// premisesOf lists the equations from which l may follow, the likeliest first.
func (c *checker) premisesOf(ch *chain, l *link) []*link {
	if ch.attached || ch.Link == nil && (ch.cues.has(cueWhere) || !ch.formula.display && !ch.cues.has(cueThen|cueSolve)) {
		return nil
	}
	var found []*link
	own := lettersIn(l)
	for _, premise := range slices.Backward(c.equations) {
		missing := len(without(own, lettersIn(premise)))
		// A quantity's value is a fact, which serves by being written out, unless the row solves for something in it.
		if isQuantity(premise.left()) && !isSetting(premise) && c.step(premise.step).Role != Solves &&
			(!occursIn(expr.Eq(l.left(), l.right()), premise.left()) || premise.left().Equal(l.left())) {
			continue
		}
		if len(found) < premisesKept && missing < len(own) && (ch.follows(premise) || missing <= len(own)/4 && ch.isNear(premise)) {
			found = append(found, premise)
		}
	}
	return found
}

func lettersIn(l *link) []string {
	var letters []string
	for _, name := range namesIn(l.left(), l.right()) {
		letters = addNew(letters, letterOf(name))
	}
	return letters
}

// isNear reports whether the text may still be working on an equation: it has not
// left the case that the equation opened, nor gone many paragraphs on.
func (ch *chain) isNear(premise *link) bool {
	const paragraphs = 16
	before := premise.sides[1].chain
	return ch.formula.paragraph-before.formula.paragraph <= paragraphs && (!before.cues.has(cueIf) || ch.formula.index <= before.formula.horizon)
}

// follows reports whether the chain comes straight after an equation, as the next row or after an arrow.
func (ch *chain) follows(premise *link) bool {
	before := premise.sides[1].chain
	for s := before.next; s != nil; s = s.next {
		if s == ch.statement {
			return ch.Link != nil || ch.Row > before.Row
		}
		if len(s.Signs) > 0 && !s.attached {
			return false
		}
	}
	return ch.Link != nil && ch.formula.index-before.formula.index <= 2
}

// solve tries l as a row that follows from an earlier equation. It reports whether l has its verdict.
func (c *checker) solve(ch *chain, l *link) bool {
	var rows []*link
	premises := c.premisesOf(ch, l)
	for _, premise := range premises {
		row := &link{step: l.step, relation: latex.Equal, sides: slices.Concat(l.sides, premise.sides[:2]), premise: premise.premise}
		if row.premise == nil {
			row.premise = []int{premise.step}
		}
		// An equation that was only stated turns out to be the one being solved if a row comes straight after it.
		start := c.step(premise.step)
		starts := start.Verdict == derive.Given && start.Role == States && (isSetting(premise) || !isQuantity(premise.left())) && ch.follows(premise)
		if c.opt.Strict && !starts && !c.isSound(row.premise) {
			continue
		}
		if rows = append(rows, row); c.examine(row) || c.rearranges(row) {
			c.accept(row)
			if starts {
				start.Role, start.Message = Assumes, "the equation being solved"
			}
			c.step(l.step).Chain, ch.solved = c.step(premise.step).Chain, true
			return true
		}
	}
	if len(rows) == 0 || !ch.follows(premises[0]) || ch.cues.has(cueDenial) || l.agreeing() != nil ||
		slices.ContainsFunc(rows[1:], func(row *link) bool { return row.agreeing() != nil }) {
		return false
	}
	// Rows without arrows may be separate equations, unless the text is already solving.
	role := c.step(premises[0].step).Role
	solving := role == Solves || role == Assumes && ch.cues.has(cueSolve) && !ch.formula.states
	e := supposed
	switch {
	case ch.Link != nil && len(rows) == 1:
		e = chained
	case ch.Link != nil || solving:
		e = mendable
	}
	if c.accuse(rows[0], e) {
		ch.solved = true
		return true
	}
	if ch.solved = ch.Link != nil || solving; ch.solved && rows[0].agreeing() != nil {
		c.leave(rows[0])
		c.step(l.step).Role = Solves
		return true
	}
	ch.solved = ch.solved && !c.isFresh(l.left(), l.right())
	return false
}

// rearranges proves a row that only moves terms and scales them by a number or by the count of a sum.
// That is an identity, which can be checked where the equation before cannot be solved.
func (c *checker) rearranges(row *link) bool {
	r := row.fullest()
	return r != nil && r.screen != refute.Differs && (c.rearrangesAs(row, row.readings[0]) || c.rearrangesAs(row, r))
}

// rearrangesAs tries that in one reading, once.
func (c *checker) rearrangesAs(row *link, r *reading) bool {
	if r.rearranged {
		return false
	}
	r.rearranged = true
	scales := []*expr.Term{expr.One, expr.Two, expr.Half}
	for part := range r.claim.All() {
		if part.Op() == expr.OpSum && part.Arg(2).Op() == expr.OpSym && len(scales) == 3 {
			scales = append(scales, expr.Div(expr.One, part.Arg(2)), expr.Div(expr.Half, part.Arg(2)))
		}
	}
	for _, scale := range scales {
		for _, multiple := range []*expr.Term{scale, expr.Neg(scale)} {
			moved := &reading{facts: r.facts, multiple: multiple, screen: refute.Agrees}
			if moved.trial = c.pose(row, moved, nil); moved.trial != nil && screen(moved.trial) == refute.Agrees {
				return c.prove(row, moved)
			}
		}
	}
	return false
}

// atEstimates puts p̂ for p in an equation, where the row that follows from it has only p̂.
func atEstimates(left, right *expr.Term, row []*expr.Term) (*expr.Term, *expr.Term) {
	names := namesIn(row...)
	for _, v := range variablesIn(expr.Eq(left, right)) {
		if hatted := expr.New(v.Op(), `\hat{`+v.Name()+"}"); slices.Contains(names, nameOf(hatted)) && !slices.Contains(names, nameOf(v)) {
			left, right = renamed(left, v.Name(), hatted.Name()), renamed(right, v.Name(), hatted.Name())
		}
	}
	return left, right
}
