package check

import (
	"iter"
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// Limits on the search for the author's meaning, in one step.
const (
	maxReadings = 32
	maxDoubts   = 4
	maxFacts    = 16     // written out in one reading
	maxSize     = 20_000 // of a side with its definitions written out
)

// A reading is one way to take a step: how its notation is parsed, and which facts are written out in it.
type reading struct {
	doubts   [][]latex.Doubt // for each side, where it is parsed the other way
	facts    []*fact
	shunned  []*fact
	extra    []*fact    // equations that serve as hypotheses
	multiple *expr.Term // for a row: the claim is that its sides differ by this multiple of the difference before
	usual    bool       // each name has its latest meaning, or none

	*trial
	screen     refute.Outcome
	searched   *refute.Result
	partly     bool // it holds at some points, and may need a range that the text leaves unsaid
	tried      bool // by the prover
	rearranged bool // tried as a multiple of the row before
}

// readings yields the ways to take a link. The usual ones come first, from the
// sides as written to the sides with everything written out. Each of the rest
// departs from those at one point and then goes on in the usual way.
func (c *checker) readings(l *link) iter.Seq[*reading] {
	return func(yield func(*reading) bool) {
		queue := append([]*reading{{usual: true}}, c.otherParses(l)...)
		seen := map[uint64]bool{}
		for i := 0; i < len(queue) && len(seen) < maxReadings && i < 2*maxReadings; i++ {
			for r := queue[i]; r != nil; {
				terms := r.terms(l, nil)
				if terms == nil {
					break
				}
				if hash := expr.Call(expr.OpList, terms...).Hash(); !seen[hash] {
					seen[hash] = true
					if !yield(r) {
						return
					}
				}
				next, others := c.branch(l, r, terms)
				r, queue = next, append(queue, others...)
			}
		}
	}
}

// otherParses lists the readings that settle one doubt of the reader the other way, in one side or in all.
func (c *checker) otherParses(l *link) []*reading {
	var doubts []latex.Doubt
	for _, s := range l.sides {
		doubts = addNew(doubts, s.Doubts...)
	}
	var others []*reading
	for _, doubt := range doubts[:min(len(doubts), maxDoubts)] {
		if doubt.Kind == latex.CallOrProduct && !c.mayBeEither(l, doubt.Name) || doubt.Kind == latex.LogarithmBase && !l.leavesBaseOpen() {
			continue
		}
		all := &reading{doubts: make([][]latex.Doubt, len(l.sides))}
		others = append(others, all)
		for i, s := range l.sides {
			all.doubts[i] = []latex.Doubt{doubt}
			if doubt.Kind != latex.CallOrProduct && doubt.Kind != latex.LogarithmBase && slices.Contains(s.Doubts, doubt) {
				one := &reading{doubts: make([][]latex.Doubt, len(l.sides))}
				one.doubts[i] = all.doubts[i]
				others = append(others, one)
			}
		}
	}
	return others
}

// leavesBaseOpen reports whether l has logarithms, and writes the base of none.
func (l *link) leavesBaseOpen() bool {
	text := l.sides[0].Text + " " + l.sides[1].Text
	return strings.Contains(text, `\log`) && !strings.Contains(text, `\log_`) && !strings.Contains(text, `\ln`)
}

// mayBeEither reports whether the document uses a name in the way that the reader did not take it.
// Without that, f(x + y) = f(x) + f(y) would be proved of a number f.
func (c *checker) mayBeEither(l *link, name string) bool {
	var names []string
	for _, s := range l.sides {
		names = addNew(names, namesIn(s.term)...)
	}
	isNumber, isFunction := slices.Contains(names, name), slices.Contains(names, name+"(")
	return isNumber && isFunction || isFunction && c.seen[name] && c.facts[key{op: expr.OpApply, name: name}] == nil || isNumber && c.seen[name+"("]
}

// branch writes out one more name, by preference one that only one side has.
// It returns the usual way to do so, and the others.
func (c *checker) branch(l *link, r *reading, terms []*expr.Term) (next *reading, others []*reading) {
	if len(r.facts) >= maxFacts {
		return nil, nil
	}
	var options []*fact
	lone := false
	for i, term := range terms {
		walk(term, nil, func(t *expr.Term, bound []string) bool {
			if lone || t.Op() == expr.OpNum || isVariable(t) && !isFreeName(t, bound) {
				return false
			}
			if found := c.options(l, r, t); found != nil {
				if lone = !occursIn(terms[i^1], t); lone || options == nil {
					options = found
				}
			}
			return t.Op() != expr.OpIndex && t.Op() != expr.OpOpaque && !(t.Op() == expr.OpApply && isProbability(t.Name()))
		})
	}
	if options == nil {
		return nil, nil
	}
	skip := &reading{doubts: r.doubts, facts: r.facts, shunned: slices.Concat(r.shunned, options)}
	for _, f := range options {
		others = append(others, &reading{doubts: r.doubts, facts: append(slices.Clip(r.facts), f), shunned: r.shunned})
	}
	if c.doubts(options[0]) {
		skip.usual = r.usual
		return skip, others
	}
	others[0].usual = r.usual
	return others[0], append(others[1:], skip)
}

// optionsKept is how many meanings of one name are tried.
const optionsKept = 4

// options lists the facts that could be written out for t, the likeliest first.
func (c *checker) options(l *link, r *reading, t *expr.Term) []*fact {
	all := c.meanings(t)
	if all == nil {
		return nil
	}
	if slices.ContainsFunc(slices.Concat(r.facts, r.shunned), func(f *fact) bool { return f.match(t) != nil }) {
		return nil
	}
	var sure, doubtful []*fact
	for _, f := range all {
		switch {
		case f.form > 0 && slices.ContainsFunc(r.facts, func(g *fact) bool {
			return g.form > 0 && g.form != f.form && (g.pattern.Op() != expr.OpApply || g.pattern.Name() == t.Name())
		}):
		case l.isRow() && f.steps != nil && slices.Contains(l.premise, f.steps[len(f.steps)-1]):
		case f.proportional && l.relation != latex.Proportional:
		case !c.doubts(f) && l.isCited(f):
			sure = slices.Insert(sure, 0, f)
		case !c.doubts(f):
			sure = append(sure, f)
		case !t.Equal(l.head) && len(doubtful) < 2:
			doubtful = append(doubtful, f)
		}
	}
	if len(sure) > optionsKept { // the latest values, and the first
		sure = slices.Delete(sure, optionsKept-1, len(sure)-1)
	}
	return append(sure, doubtful...)
}

func occursIn(t, part *expr.Term) bool {
	return t.ContainsFunc(part.Equal)
}

// edits are the sides that a repair has changed.
type edits map[*side]*latex.Side

// parse is a side's term after edits, and with doubts settled the other way.
func (e edits) parse(s *side, doubts []latex.Doubt) *expr.Term {
	written, edited := e[s]
	switch {
	case !edited && (doubts == nil || s.settled || s.Doubts == nil):
		return s.term
	case !edited:
		written = s.Side
	case doubts == nil:
		return tidy(written.Term)
	}
	return tidy(s.formula.env.Reread(*written, doubts...).Term)
}

// terms are the sides of l in this reading. They are nil if it gives a side no meaning, or one too large.
func (r *reading) terms(l *link, e edits) []*expr.Term {
	terms := make([]*expr.Term, len(l.sides))
	for i, s := range l.sides {
		var doubts []latex.Doubt
		if r.doubts != nil {
			doubts = r.doubts[i]
		}
		if terms[i] = e.parse(s, doubts); terms[i] == nil {
			return nil
		}
	}
	if len(terms) == 4 {
		terms[2], terms[3] = atEstimates(terms[2], terms[3], terms[:2])
	}
	for i, t := range terms {
		if terms[i] = writeOut(t, r.facts, e); terms[i] == nil {
			return nil
		}
	}
	return terms
}

// writeOut replaces each part of t that one of facts is about, and so on in what it puts there.
// It is nil if the result is too large.
func writeOut(t *expr.Term, facts []*fact, e edits) *expr.Term {
	if len(facts) == 0 {
		return t
	}
	w := writer{facts: facts, edits: e, budget: maxSize + t.Size()}
	if t = w.write(t, nil, nil); w.budget < 0 {
		return nil
	}
	return t
}

type writer struct {
	facts  []*fact
	edits  edits
	budget int
	needs  []*expr.Term // gathered unless nil
}

// write leaves alone the facts that it is already inside, since two names may each be given in terms of the other.
func (w *writer) write(t *expr.Term, bound []string, inside []*fact) *expr.Term {
	if w.budget--; w.budget < 0 || isVariable(t) && !isFreeName(t, bound) {
		return t
	}
	for _, f := range w.facts {
		if f.pattern.Op() != t.Op() || slices.Contains(inside, f) || f.isCaptured(bound) {
			continue
		}
		if t.Op() == expr.OpApply && len(f.variables) > 0 && !isProbability(t.Name()) && t.Name() == f.pattern.Name() && f.match(t) != nil {
			t = t.Map(func(arg *expr.Term) *expr.Term { return w.write(arg, bound, inside) })
		}
		if with := f.match(t); with != nil {
			value := f.value
			if w.edits[f.side] != nil {
				value = tidy(w.edits[f.side].Term)
			}
			if value = expr.Subst(value, with); value.Size() > w.budget {
				w.budget = -1
			}
			inside = append(slices.Clip(inside), f)
			if w.needs != nil {
				for _, prop := range f.domain {
					prop = w.write(expr.Subst(prop, with), bound, inside)
					w.needs = append(w.needs, prop)
				}
			}
			return w.write(value, bound, inside)
		}
	}
	switch {
	case t.Op() == expr.OpIndex || t.Op() == expr.OpOpaque || t.Op() == expr.OpApply && isProbability(t.Name()):
		return t
	case t.Op() == expr.OpDeriv:
		variable := t.Arg(1)
		body := w.write(t.Body(), append(slices.Clip(bound), nameOf(variable)), inside)
		derivative := expr.Call(expr.OpDeriv, body, variable, t.Arg(2))
		if value := w.write(variable, bound, inside); value != variable && variable.Op() == expr.OpSym {
			return expr.At(variable.Name(), value, derivative)
		}
		return derivative
	}
	i, outer := -1, len(w.needs)
	t = t.Map(func(arg *expr.Term) *expr.Term {
		i++
		return w.write(arg, boundIn(t, i, bound), inside)
	})
	if t.Op().IsBinder() && len(w.needs) > outer {
		w.needs = append(w.needs[:outer], atEnds(t, w.needs[outer:])...)
	}
	return t
}

// isCaptured reports whether the fact is about one value of a variable that is now bound.
// What is known of E[x], or of f(x) at x = 0, says nothing under a sum over x.
func (f *fact) isCaptured(bound []string) bool {
	return !f.defines && len(bound) > 0 && f.life.until != 0 && overlap(without(namesIn(f.pattern), f.variables), bound)
}
