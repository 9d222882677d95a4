package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
)

// lawMark goes before a name to stand for its distribution.
const lawMark = "~"

// renew gives a name a new meaning from a formula on. What was said of it before may then excuse a step, but proves none.
func (c *checker) renew(name string, from int) {
	c.renewed[name] = max(c.renewed[name], from)
	c.equations = slices.DeleteFunc(slices.Clone(c.equations), func(l *link) bool {
		return l.sides[1].formula.index < from && slices.Contains(c.topics(expr.Eq(l.left(), l.right())), name)
	})
}

// isRenewed reports whether one of the names has had a new meaning since a life began.
func (c *checker) isRenewed(l life, names ...string) bool {
	return l.from != 0 && slices.ContainsFunc(names, func(name string) bool { return c.renewed[name] > l.from })
}

// topics lists the names and the laws that give t its meaning.
func (c *checker) topics(t *expr.Term) []string {
	names := namesIn(t)
	for _, name := range names {
		names = addNew(names, strings.ReplaceAll(name, "'", "")) // f′ goes with f
	}
	for part := range t.All() {
		if part.Op() == expr.OpApply && isProbability(part.Name()) {
			names = addNew(names, part.String())
		}
	}
	return append(names, c.lawsIn(t)...)
}

// lawsIn lists the distributions on which the moments and probabilities in t depend.
func (c *checker) lawsIn(t *expr.Term) (laws []string) {
	for part := range t.All() {
		isEvent := part.Op() == expr.OpApply && isProbability(part.Name()) && part.Uses(expr.OpEq, expr.OpLt, expr.OpLe)
		if isEvent || part.Op() == expr.OpExpect || part.Op() == expr.OpApply && (isStatistic(part) || isOperator(part.Name())) {
			for _, v := range variablesIn(part) {
				for _, name := range append(c.dependencies(v, 3), nameOf(v)) {
					laws = addNew(laws, lawMark+name)
				}
			}
		}
	}
	return laws
}

// isGeneral reports whether t is a whole name, as f(x) and aₙ are, and not one value of it or one of the many functions called p.
func isGeneral(t *expr.Term) bool {
	return isName(t) && !isStatistic(t) && !isOperator(t.Name()) && (t.Op() != expr.OpApply || !isProbability(t.Name()) && !strings.Contains(t.Name(), "'")) &&
		!slices.ContainsFunc(arguments(t), func(arg *expr.Term) bool { return !isLetter(arg) })
}

// noteIntroduction reads "let X be …", after which X has nothing to do with the X of earlier paragraphs.
// A number that an earlier section gave to a letter lapses on less: "for all a", or "let 0 < a < 1".
func (c *checker) noteIntroduction(f *formula) {
	if slices.ContainsFunc(f.before, func(w word) bool { return w.cue.has(cueGeneral) }) {
		c.general = f.index
	}
	end := f
	for end.index < min(len(c.formulas), f.index+listReach) && isJoint(end.after) {
		end = c.formulas[end.index]
	}
	for _, s := range f.statements {
		bare := len(s.Signs) == 0
		if bare && s.cues.has(cueLet) && len(end.after) > 0 && end.after[0].cue.has(cueBe) {
			for _, v := range s.subjects() {
				c.reintroduce(nameOf(v), f.opening)
			}
		}
		if !s.cues.has(cueLet|cueIdentity) || !(s.isCondition() || bare && s.cues.has(cueIdentity)) {
			continue
		}
		for _, side := range s.sides {
			if side.term != nil && isVariable(side.term) {
				for _, old := range c.stated(side.term) {
					old.doubtful = old.doubtful || isClosed(old.value) && old.life.section != f.section
				}
			}
		}
	}
}

func (c *checker) reintroduce(name string, from int) {
	if w := c.declared; w != nil && slices.Contains(c.laws[name], w) && w.origin.life.section == c.formula.section && c.formula.index < w.from+listReach {
		return // "let x be a variable with this density"
	}
	for _, meaning := range []string{name, name + "(", lawMark + name} {
		c.renew(meaning, from)
	}
	if laws := c.laws[name]; laws != nil && laws[0].from < from {
		delete(c.laws, name)
	}
}

// supersede drops the earlier values of a quantity that l, without proof, gives a different one.
// Within a section the two may be one value in different terms, unless their names leave no room for that.
func (c *checker) supersede(ch *chain, l *link) {
	head, r := l.left(), l.fullest()
	if r == nil || r.screen != refute.Differs || l.agreeing() != nil {
		return
	}
	rival := ch.cues.has(cueLet) || !ch.solved && !ch.cues.has(cueThen) && c.isPlain(l, r, announced)
	for _, old := range c.stated(head) {
		if (old.pattern.Equal(head) || isGeneral(head)) && (rival || old.life.section != ch.formula.section && !r.claim.Uses(expr.OpApply)) {
			if old.doubtful = true; old.defines && isGeneral(head) && !isVariable(head) {
				c.renew(nameOf(head), c.formula.index)
			} else if old.defines && head.Op() == expr.OpApply {
				c.renew(head.String(), c.formula.index)
			}
		}
	}
}

// lawless reports whether no distribution in force determines a quantity.
func (c *checker) lawless(quantity *expr.Term) bool {
	return !slices.ContainsFunc(c.lawsIn(quantity), func(law string) bool { return c.laws[strings.TrimPrefix(law, lawMark)] != nil })
}

// isVariant reports whether l may give its quantity a second value, as another example or another definition does.
// A long formula that comes again with a small change is likelier a slip.
func (c *checker) isVariant(ch *chain, l *link, last bool) bool {
	const long = 40
	f := c.latest(l.left())
	if f == nil || f.side == nil || f.side.formula == ch.formula || !f.pattern.Equal(l.left()) || !c.lawless(l.left()) ||
		c.step(f.steps[0]).Verdict != derive.Given || ch.cues.has(cueIdentity) || l.right().Size() > long {
		return false
	}
	isApart := slices.ContainsFunc(ch.formula.before, func(w word) bool { return !w.gap })
	return f.life.section != ch.formula.section || isApart && (isClosed(f.value) && isClosed(l.right()) || last && len(f.steps) == 1 && !ch.cues.has(cueThen))
}
