package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

// maxProofs bounds the calls of the prover for one link, among readings
// whose sides agree numerically and again among those that cannot be evaluated.
const maxProofs = 2

// maxConfirmed is the size past which a claim with sums is not tried beyond the screen.
const maxConfirmed = 120

// A link is the claim that a sign makes.
type link struct {
	step     int
	relation latex.Relation
	sides    []*side    // the two of the sign; for a row being solved, then those of the equation before
	head     *expr.Term // the first side of its chain
	cites    []*formula // whose labels stand over the sign
	marked   bool       // a mark over the sign, such as ? or c, gives it another sense
	premise  []int      // the steps of that equation

	readings  []*reading // those tried that are about real numbers
	best      *reading   // the one that is proved
	result    derive.Result
	proofs    [3]int // the calls of the prover, by outcome of the screen
	confirmed int    // the readings that agree at more points than the screen tried
	mends     []*mend
}

func (l *link) left() *expr.Term  { return l.sides[0].term }
func (l *link) right() *expr.Term { return l.sides[1].term }
func (l *link) isRow() bool       { return len(l.sides) == 4 }

func (l *link) isCited(f *fact) bool {
	return slices.ContainsFunc(l.cites, func(cited *formula) bool { return cited != nil && slices.Contains(cited.facts, f) })
}

// agreeing is a reading in which the sides agree at sampled points, or nil.
func (l *link) agreeing() *reading {
	for _, r := range l.readings {
		if r.screen == refute.Agrees {
			return r
		}
	}
	return nil
}

// fullest is the usual reading with the most written out, or nil.
func (l *link) fullest() *reading {
	for _, r := range slices.Backward(l.readings) {
		if r.usual {
			return r
		}
	}
	return nil
}

// examine looks for a reading of l that the kernel proves, and reports whether there is one.
func (c *checker) examine(l *link) bool {
	if l.left() == nil || l.right() == nil {
		return false
	}
	var fuller *reading // than the one that is proved
	for r := range c.readings(l) {
		if !r.usual && (l.best != nil || l.isRow()) {
			break
		}
		if l.best != nil {
			fuller = r
		} else if c.try(l, r); l.best != nil && !c.mayDischarge(l.result.Conditions) {
			return true
		}
	}
	if fuller != nil {
		if fuller.trial = c.pose(l, fuller, nil); fuller.trial != nil && fuller.guessed == l.best.guessed {
			c.prove(l, fuller)
		}
	}
	if l.fullest() == nil || l.best != nil {
		return l.best != nil
	}
	if r := l.fullest(); r.screen == refute.Unknown && l.agreeing() == nil && !l.isRow() && !r.guessed && !r.claim.Uses(expr.OpApply, expr.OpExpect) && c.prove(l, r) {
		return true
	}
	for _, r := range slices.Compact([]*reading{l.readings[0], l.fullest()}) {
		if extra := c.constraintsOn(l, r); extra != nil && l.best == nil && !l.isRow() {
			c.try(l, &reading{facts: r.facts, extra: extra, usual: true})
		}
	}
	if r := l.fullest(); l.best == nil && isElementary(r.claim) && !l.isRow() && !expr.And(r.given...).Uses(binders...) && r.extra == nil && len(unshared(atomsIn(r.left), atomsIn(r.right))) <= 1 {
		c.prove(l, r) // it may hold under a condition that the screen did not guess
	}
	return l.best != nil
}

// try screens a reading, and asks for a proof if it may hold.
func (c *checker) try(l *link, r *reading) {
	if r.trial = c.pose(l, r, nil); r.trial == nil {
		return
	}
	l.readings, r.screen = append(l.readings, r), screen(r.trial)
	// With sums in it, a row is far quicker to compare with the one before than to derive from it.
	if l.isRow() && r.screen == refute.Agrees && len(l.readings) == 1 && r.claim.Uses(binders...) && c.rearrangesAs(l, r) {
		return
	}
	if !r.doubtful && l.proofs[r.screen] < maxProofs && (r.screen == refute.Agrees || r.screen == refute.Unknown && isWorthTrying(l, r)) {
		lean := r
		if r.screen == refute.Agrees && l.proofs[r.screen] == 0 {
			lean = c.pruned(l, r)
		}
		if l.proofs[r.screen]++; c.prove(l, lean) {
			l.readings = addNew(l.readings, lean)
			return
		}
	}
	// Two points may agree by chance, and floating point cannot see a small difference between large numbers.
	if r.screen == refute.Agrees && !r.claim.Uses(expr.OpIntegral, expr.OpLimit, expr.OpInf, expr.OpSimplex) && l.confirmed < maxProofs {
		if isElementary(r.claim) && c.search(r).Outcome == refute.Differs || !isElementary(r.claim) && r.claim.Size() < maxConfirmed && !isBorneOut(r.trial) {
			r.screen, r.partly = refute.Differs, !isClosed(r.claim) && r.anyReal == nil
		} else {
			l.confirmed++
		}
	}
}

// pruned is a reading without the facts that its sides agree without.
func (c *checker) pruned(l *link, r *reading) *reading {
	for i := len(r.facts) - 2; i >= 0 && len(r.facts) > 2; i-- {
		lean := &reading{doubts: r.doubts, facts: slices.Delete(slices.Clone(r.facts), i, i+1), extra: r.extra, screen: refute.Agrees}
		if lean.trial = c.pose(l, lean, nil); lean.trial != nil && !lean.doubtful && screen(lean.trial) == refute.Agrees {
			r = lean
		}
	}
	return r
}

// mayDischarge reports whether writing out a definition could make one of the conditions needless.
func (c *checker) mayDischarge(conditions []*expr.Term) bool {
	return slices.ContainsFunc(conditions, func(condition *expr.Term) bool {
		if condition.Op() == expr.OpDefined && condition.Arg(0).Op() == expr.OpExpect {
			return c.meanings(condition.Arg(0)) != nil
		}
		return slices.ContainsFunc(variablesIn(condition), func(v *expr.Term) bool { return c.latest(v) != nil })
	})
}

// models lets unknown functions and random variables be evaluated, for a hint.
var models = refute.Options{Lenient: true, Random: true, Smooth: true}

// screen compares the sides of a trial numerically. Cases that the text has
// left behind may contradict each other, and are then dropped.
func screen(t *trial) refute.Outcome {
	outcome := models.Screen(t.claim, t.lenient)
	if outcome == refute.Unknown && t.lapsed && !t.claim.Uses(binders...) {
		t.lenient, t.lapsed = favourable(t.given, t.claim, t.anyReal...), false
		return models.Screen(t.claim, t.lenient)
	}
	return outcome
}

// isElementary reports whether a claim is quick to evaluate exactly.
func isElementary(claim *expr.Term) bool {
	return !claim.Uses(binders...) && !claim.Uses(expr.OpApply, expr.OpExpect)
}

// isWorthTrying reports whether a reading that cannot be evaluated may yet be proved.
// A proof that fails on sums and integrals is dear, so those are tried only close to how they are written.
func isWorthTrying(l *link, r *reading) bool {
	if r.doubts != nil || !isBalanced(l, r) {
		return false
	}
	if !expr.And(append(slices.Clip(r.given), r.claim)...).Uses(binders...) {
		return true
	}
	return !l.isRow() && r.usual && r.extra == nil && l.proofs[refute.Unknown] == 0 && len(r.facts) <= 2 &&
		(len(unshared(atomsIn(r.left), atomsIn(r.right))) == 0 || len(r.facts) == 0 && r.claim.Size() < 40)
}

// isBalanced reports whether the two sides have the same unknown functions, without which they are seldom equal.
func isBalanced(l *link, r *reading) bool {
	if l.isRow() || isClosed(r.left) || isClosed(r.right) || r.extra != nil {
		return true
	}
	return len(unshared(functionsIn(r.left), functionsIn(r.right))) == 0
}

func functionsIn(t *expr.Term) []string {
	var names []string
	for part := range t.All() {
		if part.Op() == expr.OpApply {
			names = addNew(names, strings.ReplaceAll(part.Name(), "'", ""))
		}
	}
	return names
}

// prove tries a reading once, and keeps it if it is the best so far.
func (c *checker) prove(l *link, r *reading) bool {
	if r.doubtful || r.tried {
		return l.best == r
	}
	// Anything follows from ranges that contradict each other.
	if r.tried = true; r.screen == refute.Unknown && !satisfiable(r.given) {
		return false
	}
	result := c.prover.Prove(r.claim, r.given...)
	if slices.ContainsFunc(result.Conditions, func(prop *expr.Term) bool { return isOrder(prop) && len(without(namesIn(prop), r.anyReal)) == 0 }) {
		result = derive.Result{Message: "it is proved only for some of the real numbers that the text allows"}
	}
	if result.Verdict == derive.Proved || result.Verdict == derive.Conditional && (l.best == nil || len(result.Conditions) < len(l.result.Conditions) && len(without(namesIn(result.Conditions...), namesIn(l.best.claim))) == 0) {
		l.best, l.result = r, result
	} else if l.best == nil {
		l.result.Message = result.Message
	}
	return result.Theorem != nil
}

// search looks for a counterexample to a reading, once.
func (c *checker) search(r *reading) refute.Result {
	if r.searched != nil {
		return *r.searched
	}
	r.searched = new(refute.Search(r.claim, r.lenient, models))
	// The search leans to positive values where the text gives no range.
	for _, name := range r.anyReal[:min(len(r.anyReal), 3)] {
		if r.searched.Outcome == refute.Agrees && r.claim.Has(name) {
			negative := refute.Search(r.claim, append(slices.Clip(r.lenient), expr.Lt(expr.Sym(name), expr.Zero)), models)
			if negative.Witness != nil && negative.Witness.Undefined == "" {
				r.searched = &negative
			}
		}
	}
	return *r.searched
}

// constraintsKept bounds the equations that serve as hypotheses for one claim.
const constraintsKept = 3

// constraintsOn lists the latest equations of the text that tie together names of a reading.
func (c *checker) constraintsOn(l *link, r *reading) []*fact {
	var found []*fact
	names := namesIn(r.left, r.right)
	for _, name := range names {
		for _, f := range c.constraints[name] {
			written := writeOut(expr.Eq(f.pattern, f.value), r.facts, nil)
			if written == nil {
				continue
			}
			own := namesIn(written)
			if !c.doubts(f) && !slices.Contains(r.facts, f) && (l.isCited(f) || len(without(own, names)) <= len(own)/4) {
				found = addNew(found, f)
			}
		}
	}
	slices.SortFunc(found, func(a, b *fact) int { return b.order - a.order })
	return found[:min(len(found), constraintsKept)]
}

// uses lists the steps on which the proof of l rests.
func (l *link) uses() []int {
	steps := slices.Clone(l.premise)
	for _, f := range slices.Concat(l.best.facts, l.best.extra) {
		steps = append(steps, f.steps...)
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

// accept gives the verdict of a link that is proved.
func (c *checker) accept(l *link) {
	step := c.step(l.step)
	step.Role, step.Verdict, step.Message = Claims, l.result.Verdict, l.result.Message
	step.Theorems, step.Conditions, step.Uses = []*rules.Theorem{l.result.Theorem}, l.result.Conditions, l.uses()
	if l.isRow() {
		step.Role = Solves
	}
	if right := l.sides[1]; l.best.doubts != nil && l.best.doubts[1] != nil && slices.Contains(right.Doubts, l.best.doubts[1][0]) {
		right.term = edits(nil).parse(right, l.best.doubts[1]) // the proof shows what was meant
		right.settled = true
	}
	for _, f := range l.best.facts {
		if f.life.until != 0 && isClosed(f.value) && isVariable(f.pattern) && f.side != nil && f.side.chain.cues.has(cueIf) {
			c.cases[l.step] = f.life
		}
	}
	c.settleForm(l)
	l.readings = []*reading{l.best}
	c.watch(l)
}

// watch lets a repair of any side that bears on l find it.
func (c *checker) watch(l *link) {
	sides := slices.Clone(l.sides)
	for _, r := range l.readings {
		for _, f := range r.facts {
			if f.side != nil && (r.usual || r == l.best) {
				sides = addNew(sides, f.side)
			}
		}
	}
	for _, s := range sides {
		s.links = append(s.links, l)
	}
}

// leave gives the verdict of a link that is neither proved nor accused.
func (c *checker) leave(l *link) {
	verdict, message := derive.Open, l.result.Message
	r := l.fullest()
	switch agreeing := l.agreeing(); {
	case l.left() == nil:
		message = l.sides[0].unreadable("left")
	case l.right() == nil:
		message = l.sides[1].unreadable("right")
	case agreeing != nil && !agreeing.doubtful:
		verdict, message = derive.Plausible, "not proved; the sides agree at the points tried"
	case agreeing != nil:
		message = "it holds if an equation that is no longer in force, or is not established, is used"
	case r == nil:
		message = "it involves matrices, vectors or sets, which ergo does not model"
	case r.screen == refute.Differs && len(unshared(atomsIn(r.left), atomsIn(r.right))) > 0:
		message = "it may rest on something that is not stated here about " + describe(r, unshared(atomsIn(r.left), atomsIn(r.right))[0])
	case r.screen == refute.Differs:
		message = "it is no identity as read, but may rest on something that is not stated here"
	case message == "":
		message = "no proof and no counterexample was found"
	}
	c.decide(l.step, Claims, verdict, message)
	if r != nil {
		c.watch(l)
	}
}

// describe writes an atom of a reading as the author would.
func describe(r *reading, atom string) string {
	name := atom
	walk(r.claim, nil, func(t *expr.Term, bound []string) bool {
		if isName(t) && atomOf(t, bound) == atom {
			name = strings.TrimPrefix(latex.Format(t), `\underline`)
		}
		return true
	})
	return name
}

func (s *side) unreadable(which string) string {
	switch {
	case s.Err != nil:
		return "cannot read the " + which + " side: " + s.Err.Message
	case s.Text == "":
		return "the " + which + " side is missing"
	}
	return "the " + which + " side is malformed"
}
