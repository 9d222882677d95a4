package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// An evidence is how clearly the text shows that a sign claims an identity.
// The less clearly, the more it takes to call the step wrong.
type evidence uint8

const (
	supposed  evidence = iota // it is a hypothesis, or an equation to solve
	lone                      // nothing is said: it takes a small repair that leaves something to prove
	mendable                  // it takes a small repair
	chained                   // or else sides that have the same names, so that nothing unstated can link them
	announced                 // or else one side that has all the names of the other
)

// accuse calls l wrong if the evidence allows and a counterexample is found. It reports whether l has its verdict.
func (c *checker) accuse(l *link, e evidence) bool {
	r := l.fullest()
	if r == nil || e == supposed || c.mayBeMisread(l, r) {
		return false
	}
	for _, other := range l.readings {
		// A case that has ended may still be meant, unless a small edit makes the step true in general.
		if other.screen == refute.Agrees && !slices.ContainsFunc(other.facts, func(f *fact) bool { return c.expired(f.life) && isClosed(f.value) }) {
			return false
		} else if other.screen == refute.Agrees || other.partly && e < announced {
			e = min(e, mendable)
		}
	}
	if r.screen != refute.Differs && !isElementary(r.claim) && !slices.ContainsFunc(l.readings, func(r *reading) bool { return r.screen == refute.Differs }) &&
		!isBalanced(l, r) {
		return false
	}
	if len(l.cites) > 0 && !slices.ContainsFunc(slices.Concat(r.facts, r.extra), l.isCited) {
		e = min(e, mendable) // it rests on an equation that was not understood
	}
	plain := c.isPlain(l, r, e)
	if plain && c.search(r).Outcome != refute.Differs {
		plain = false
	}
	if !plain {
		telling := c.findMends(l, false, func(m *mend, mended *trial) bool { return c.isTelling(l, m, mended, e) })
		if telling == nil {
			return false
		}
		if c.search(r).Outcome == refute.Unknown || !isBalanced(l, r) {
			r = telling[0].reading
		}
	}
	l.mends = c.findMends(l, plain, nil)
	result := c.search(r)
	switch {
	case c.prove(l, r):
		c.accept(l)
		return true
	case result.Outcome == refute.Agrees:
		r.screen = refute.Agrees
		return false
	case result.Outcome == refute.Differs && isRounded(r.left, r.right, result.Witness.Point):
		c.decide(l.step, Claims, derive.Plausible, "the sides agree to the digits shown")
		return true
	case result.Outcome != refute.Differs || result.Witness.Undefined != "" && !c.isUndefinedAlone(r, result.Witness, e) || l.isRow() && c.isChoiceOfRoot(l, r):
		return false
	}
	renames := slices.ContainsFunc(l.mends, func(m *mend) bool { return m.from != "" })
	if e < announced && (plain || !renames) && failsOnlyAtZero(r, result.Witness) {
		return false
	}
	c.convict(l, r, result.Witness)
	return true
}

// isUndefinedAlone reports whether a side that has no value is a slip, and not a range written loosely all through a chain.
func (c *checker) isUndefinedAlone(r *reading, witness *refute.Witness, e evidence) bool {
	if r.guessed {
		return false
	}
	if e == announced && r.facts == nil {
		return true
	}
	_, left := refute.Float64(r.left, witness.Point)
	_, right := refute.Float64(r.right, witness.Point)
	return e >= chained && left == nil && right != nil && strings.Contains(witness.Undefined, "diverge")
}

// inUnicode describes a counterexample with α for \alpha.
func inUnicode(witness *refute.Witness) string {
	var pairs []string
	for _, a := range witness.Point.Assignments() {
		if name, err := (latex.Env{Guess: true}).Parse(a.Name); err == nil && isVariable(name) {
			pairs = append(pairs, " "+a.Name+" = ", " "+latex.Unicode(name)+" = ")
		}
	}
	return strings.NewReplacer(pairs...).Replace(witness.String())
}

func (c *checker) convict(l *link, r *reading, witness *refute.Witness) {
	message := "step is false: "
	switch {
	case l.isRow():
		message = "this does not follow from the equation before: "
	case l.relation == latex.Proportional:
		message = "the sides are not proportional; multiplied across at two points, "
	}
	c.decide(l.step, Claims, derive.Wrong, message+inUnicode(witness))
	step := c.step(l.step)
	step.Witness = witness
	for _, f := range r.facts {
		if f.side != nil && f.pattern.Equal(l.left()) {
			step.Message += "; the left side is taken from " + c.placeOf(f.side)
		}
	}
	// One bad expression breaks the steps on both sides of it.
	if n := len(c.accused); n > 0 {
		last := c.accused[n-1]
		if shared := last.sides[1]; shared == l.sides[0] || slices.Contains(l.sides[2:], shared) ||
			slices.ContainsFunc(r.facts, func(f *fact) bool { return f.side == shared }) {
			step.Finding = c.step(last.step).Finding
		}
	}
	c.accused = append(c.accused, l)
	c.watch(l)
}

// failsOnlyAtZero reports whether a step holds once the counts that are 0 in its counterexample are positive.
// Authors often deal with that case apart.
func failsOnlyAtZero(r *reading, witness *refute.Witness) bool {
	given := slices.Clip(r.lenient)
	for _, name := range expr.FreeSymbols(r.claim) {
		if value := witness.Point.Value(name); value != nil && value.Sign() == 0 && slices.ContainsFunc(given, expr.Integer(expr.Sym(name)).Equal) {
			given = append(given, expr.Ge(expr.Sym(name), expr.One))
		}
	}
	return len(given) > len(r.lenient) && refute.Search(r.claim, given, models).Outcome == refute.Agrees
}

// isPlain reports whether a reading leaves no room for an unstated relation among its names.
func (c *checker) isPlain(l *link, r *reading, e evidence) bool {
	left, right := atomsIn(r.left), atomsIn(r.right)
	if r.guessed || r.doubtful || r.claim.Uses(expr.OpApply, expr.OpExpect) {
		return false
	}
	if len(left)+len(right) == 0 {
		return r.facts == nil || e >= chained
	}
	hasMeaning := func(atom string) bool { return isWord(atom) || isAccented(atom) && e < announced }
	if e < chained || hasRoundedNumber(r.claim) || slices.ContainsFunc(slices.Concat(left, right), hasMeaning) {
		return false
	}
	// n is apt to be the total of the n_i.
	written := l.readings[0]
	for _, atom := range unshared(atomsIn(written.left), atomsIn(written.right)) {
		if written.claim.HasFamily(atom) && c.latest(expr.Sym(atom)) == nil {
			return false
		}
	}
	if l.isRow() {
		terms := r.terms(l, nil)
		return len(without(atomsIn(r.claim), atomsIn(expr.Eq(terms[2], terms[3])))) == 0
	}
	isWorkedOut := (r.left.Op() == expr.OpDeriv || r.left.Op() == expr.OpIntegral) && !r.right.IsInt(0)
	if e == announced && (len(left) > 0 && len(right) > 0 || isWorkedOut) {
		return len(without(left, right)) == 0 || len(without(right, left)) == 0
	}
	// A name that only one side has is harmless if it cancels.
	for i, t := range []*expr.Term{r.left, r.right} {
		for _, atom := range without([][]string{left, right}[i], [][]string{right, left}[i]) {
			if !t.Has(atom) || refute.Screen(expr.Eq(t, t.With(atom, expr.Sym(expr.Fresh(atom, t)))), twice(r.lenient, []string{atom}, t)) != refute.Agrees {
				return false
			}
		}
	}
	return true
}

// isTelling reports whether a repair shows that the step was meant as an identity.
func (c *checker) isTelling(l *link, m *mend, mended *trial, e evidence) bool {
	r := m.reading
	switch {
	case m.weak || r.hunch:
		return false
	case e == lone && isTrivialAfter(l, m), l.isRow() && m.edits.parse(l.sides[0], nil).Equal(m.edits.parse(l.sides[1], nil)):
		return false
	case len(unshared(callsIn(r.left), callsIn(r.right))) > 0 && (!m.sign || l.left() == l.head) && !l.isRow():
		return false // unknown functions may be related in any way
	}
	if isClosed(mended.left) && isClosed(mended.right) && r.facts != nil {
		return e >= chained // between numbers, some edit usually works
	}
	// If the edit does away with a name, the text may have said somewhere that it is the other.
	gone := without(atomsIn(r.claim), atomsIn(mended.claim))
	switch _, isIndex := c.ranges[m.from]; {
	case m.subscript && !l.isRow() && e >= chained:
		return len(without(atomsIn(mended.left), atomsIn(r.left))) == 0 && len(without(atomsIn(mended.right), atomsIn(r.right))) == 0 || len(gone) == 0
	case m.from == "" || l.isRow():
		return len(gone) == 0
	case c.random[m.from] && !c.random[m.to] && !isCapital(m.to) && r.claim.Uses(expr.OpExpect):
		return false // it may be the mean
	case (c.random[m.to] || isCapital(m.to)) && r.left.Has(m.to) != r.right.Has(m.to) && len(gone) == 0,
		letterOf(m.from) == letterOf(m.to) && (isAccented(m.from) || isAccented(m.to)):
		return false // a variable, its value and its estimate are often written alike
	case len(gone) == 0 || e == announced || isIndex && !c.seen[m.from]:
		return true
	case strings.EqualFold(letterOf(m.from), letterOf(m.to)):
		return e >= chained && r.claim.Uses(expr.OpDeriv)
	}
	return e > lone && !isCapital(m.from) && !isAccented(m.from) && hasBeside(l, m)
}

// isTrivialAfter reports whether an edit leaves nothing to prove, or the equation is one that people solve: x² = 2x.
func isTrivialAfter(l *link, m *mend) bool {
	left, right := tokensOf(m.edits.text(l.sides[0])), tokensOf(m.edits.text(l.sides[1]))
	return slices.EqualFunc(left, right, func(a, b token) bool { return a.text == b.text }) ||
		min(l.left().Size(), l.right().Size()) < 3 || l.right().Op() == expr.OpPow && isQuantity(l.right())
}

// callsIn lists the calls of unknown functions in t.
func callsIn(t *expr.Term) []string {
	var calls []string
	for part := range t.All() {
		if part.Op() == expr.OpApply {
			calls = addNew(calls, part.String())
		}
	}
	return calls
}

// hasBeside reports whether the side that m edits has the right name already, or has the wrong one in two senses.
func hasBeside(l *link, m *mend) bool {
	for i, t := range []*expr.Term{m.reading.left, m.reading.right} {
		if m.edits[l.sides[i]] != nil && (t.Has(m.to) || t.HasFamily(m.to) || t.Has(m.from) && t.HasFamily(m.from)) {
			return true
		}
	}
	return false
}

// isChoiceOfRoot reports whether a row implies the one before, as x = 2 does x² = 4.
func (c *checker) isChoiceOfRoot(l *link, r *reading) bool {
	converse := &link{relation: latex.Equal, sides: slices.Concat(l.sides[2:], l.sides[:2])}
	t := c.pose(converse, r, nil)
	return t != nil && refute.Screen(t.claim, t.lenient) == refute.Agrees
}
