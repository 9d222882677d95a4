package check

import (
	"slices"
	"strings"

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
	if len(r.facts) > 0 {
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
	t.doubtful = t.doubtful || slices.ContainsFunc(slices.Collect(t.claim.All()), c.isComplexBranch)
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

// hidesDependence reports whether t sums, integrates or differentiates over a variable
// on which a name depends by its definition. Left as it is, the name would pass for a constant.
func (c *checker) hidesDependence(t *expr.Term) bool {
	hides := false
	var visit func(t *expr.Term, bound []string) bool
	visit = func(t *expr.Term, bound []string) bool {
		if t.Op() == expr.OpDeriv {
			walk(c.withoutData(t.Body(), t.Arg(1)), append(slices.Clip(bound), nameOf(t.Arg(1))), visit)
			return false
		}
		if len(bound) > 0 && isVariable(t) && isFreeName(t, bound) {
			hides = hides || c.kinds[nameOf(t)].has(cueFunction) || overlap(without(c.dependencies(t, 3), namesIn(t)), bound)
		}
		if len(bound) > 0 && isName(t) && isFreeName(t, bound) {
			hides = hides || overlap(c.tiesOf(t), bound)
		}
		return !hides && t.Op() != expr.OpIndex
	}
	if t.Uses(binders...) || t.Uses(expr.OpDeriv) {
		walk(t, nil, visit)
	}
	return hides
}

// hidesVariation reports whether t, whose variables are compared at two points, has another name that is given in terms of them.
func (c *checker) hidesVariation(t *expr.Term, variables []string) (hides bool) {
	walk(t, nil, func(t *expr.Term, bound []string) bool {
		if isFreeName(t, bound) && !slices.Contains(variables, nameOf(t)) {
			ties := c.tiesOf(t)
			if t.Op() == expr.OpSym {
				ties = c.dependencies(t, 1)
			}
			isData := slices.ContainsFunc(ties, func(name string) bool { return c.random[name] && !slices.Contains(variables, name) })
			hides = hides || overlap(ties, variables) && !isData
		}
		return !hides
	})
	return hides
}

// tiesOf lists what a name depends on by its spelling: θ for p_θ(x) and Z_θ, and the xᵢ for x̄. The x of σ_x only labels it.
func (c *checker) tiesOf(t *expr.Term) []string {
	if _, label, ok := strings.Cut(t.Name(), "_"); ok && (t.Op() == expr.OpApply && !isStatistic(t) || t.Op() == expr.OpSym && strings.Contains(label, `\`)) {
		var ties []string
		for name := range strings.SplitSeq(strings.Trim(label, "{}"), ",") {
			ties = append(ties, strings.TrimSpace(name), strings.TrimSpace(name)+"_")
		}
		return without(ties, namesIn(t.Args()...))
	}
	if t.Op() == expr.OpSym && strings.HasPrefix(t.Name(), `\bar{`) && c.lengths[letterOf(t.Name())] != nil {
		return []string{letterOf(t.Name()) + "_"}
	}
	return nil
}

// withoutData leaves out of a function of a parameter the observations, which a model such as
// yᵢ = μ + εᵢ ties to the parameter by adding random errors. They stay fixed when it varies.
func (c *checker) withoutData(body, parameter *expr.Term) *expr.Term {
	return expr.Rewrite(body, func(t *expr.Term) *expr.Term {
		if t.Op() != expr.OpIndex || isAccented(t.Name()) || !occursIn(body, parameter) {
			return t
		}
		if f := c.latest(t); f != nil && f.defines && f.value.Op() == expr.OpAdd &&
			slices.ContainsFunc(f.value.Args(), func(term *expr.Term) bool { return isVariable(term) && c.random[nameOf(term)] }) {
			return expr.Zero
		}
		return t
	})
}

// dependencies lists the names in the definition of a variable, and in theirs down to a depth.
func (c *checker) dependencies(variable *expr.Term, depth int) []string {
	f := c.latest(variable)
	if f == nil || !f.defines || depth == 0 {
		return nil
	}
	var names []string
	for _, v := range variablesIn(expr.Subst(f.value, f.match(variable))) {
		names = addNew(addNew(names, nameOf(v)), c.dependencies(v, depth-1)...)
	}
	return names
}

// multipliesCapitals reports whether t has a product such as AB, which in a sentence about matrices need not be BA.
func multipliesCapitals(t *expr.Term) bool {
	for part := range t.All() {
		if part.Op() == expr.OpMul && len(slices.DeleteFunc(slices.Clone(part.Args()), func(factor *expr.Term) bool {
			return factor.Op() != expr.OpSym || !isCapital(factor.Name())
		})) > 1 {
			return true
		}
	}
	return false
}
