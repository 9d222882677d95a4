package check

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// A trial is a reading put as a claim about real numbers.
type trial struct {
	left, right *expr.Term
	claim       *expr.Term
	given       []*expr.Term // what a proof may use
	lenient     []*expr.Term // what a counterexample must satisfy

	hunch    bool     // the guess is too slight to accuse on
	anyReal  []string // the names that the text lets be any real number
	averaged []string // the names over which its expectations say that they are taken
	lapsed   bool     // lenient has assumptions that are no longer in force
	doubtful bool     // it may excuse the step, but not prove it
	guessed  bool     // something in it comes from custom, and not from the text
}

// pose puts a reading of l as a claim. It is nil if something in it is not a real number.
func (c *checker) pose(l *link, r *reading, e edits) *trial {
	terms := r.terms(l, e)
	if terms == nil {
		return nil
	}
	t := &trial{}
	var given []*expr.Term
	for _, f := range slices.Concat(r.facts, r.extra) {
		t.doubtful, t.guessed = t.doubtful || c.doubts(f), t.guessed || f.guessed
		t.hunch, t.guessed = t.hunch || f.hunch, t.guessed || c.mayBeReused(f)
		given = append(given, f.given...)
	}
	for _, f := range r.extra {
		given = append(given, expr.Eq(f.pattern, f.value))
	}
	if hasDomain(r.facts) {
		written := (&reading{doubts: r.doubts}).terms(l, e)
		t.doubtful = t.doubtful || slices.ContainsFunc(needs(expr.Call(expr.OpList, written...), r.facts), isOutside)
	}
	copy(terms, c.slopes(l, terms[0], terms[1]))
	all := expr.Call(expr.OpList, terms...)
	t.doubtful = t.doubtful || c.hidesDependence(all)
	if all = c.inReals(all, t); all == nil {
		return nil
	}
	terms = all.Args()
	t.left, t.right = terms[0], terms[1]
	if r.multiple != nil {
		t.left, t.right = expr.Sub(terms[0], terms[1]), expr.Mul(r.multiple, expr.Sub(terms[2], terms[3]))
	} else if len(terms) == 4 {
		given = append(given, expr.Eq(terms[2], terms[3]))
	}
	given = append(given, c.randomIn(all, t.averaged)...)
	about := slices.Concat([]*expr.Term{all}, given)
	for _, s := range l.sides {
		about = append(about, s.term)
	}
	t.given = c.usable(append(c.hypotheses(false, about...), given...), r, t)
	t.lenient = c.usable(append(c.hypotheses(true, about...), given...), r, t)
	t.lapsed = len(t.lenient) > len(t.given)
	t.separateMembers()
	if l.relation == latex.Proportional {
		return c.poseProportion(l, t)
	}
	if t.claim = latex.Relate(t.left, l.relation, t.right); t.claim == nil {
		return nil
	}
	if function := c.levelOf(l); function != nil {
		t = c.poseLevel(t, function)
	}
	t.anyReal = c.anyReal(t)
	t.doubtful = t.doubtful || l.sides[1].formula.cues.has(cueMatrix) && multipliesCapitals(t.claim)
	t.lenient = favourable(t.lenient, t.claim, t.anyReal...)
	t.doubtful = t.doubtful || t.claim.ContainsFunc(c.isComplexBranch)
	return t
}

// isComplexBranch reports whether t is a modulus, a root, a logarithm or an order of what may be complex. Their laws are then others.
func (c *checker) isComplexBranch(t *expr.Term) bool {
	return (t.Op() == expr.OpAbs || t.Op() == expr.OpSqrt || t.Op() == expr.OpLog || isOrder(t)) && (c.hasKind(t, cueComplex) || c.hasImaginaryUnit(t))
}

// usable writes out a reading's facts in hypotheses, and keeps those that are then about real numbers.
func (c *checker) usable(props []*expr.Term, r *reading, t *trial) []*expr.Term {
	var kept []*expr.Term
	for _, prop := range props {
		if written := writeOut(prop, r.facts, nil); written != prop && prop.Op() != expr.OpRandom {
			t.doubtful = t.doubtful || written != nil && isOrder(written) && isClosed(written) && !satisfiable([]*expr.Term{written})
			prop = written
		}
		if prop != nil {
			prop = c.inReals(prop, &trial{})
		}
		if prop != nil && !slices.ContainsFunc(kept, prop.Equal) {
			kept = append(kept, prop)
		}
	}
	return kept
}

// multipliesCapitals reports whether t has a product such as AB, which in a sentence about matrices need not be BA.
func multipliesCapitals(t *expr.Term) bool {
	return t.ContainsFunc(func(part *expr.Term) bool {
		return part.Op() == expr.OpMul && len(slices.DeleteFunc(slices.Clone(part.Args()), func(factor *expr.Term) bool {
			return factor.Op() != expr.OpSym || !isCapital(factor.Name())
		})) > 1
	})
}
