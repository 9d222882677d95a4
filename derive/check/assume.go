package check

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
)

// An assumption is a range or a constraint that the text puts on its names.
type assumption struct {
	prop      *expr.Term
	names     []string
	subjects  []string // those of its names that it is about
	order     int
	paragraph int
	life      life
	doubtful  bool          // the text asserts it without proof
	support   bool          // it is part of the support of a density
	hides     []*assumption // earlier ones that it replaces while it is in force
}

// assume puts propositions about subjects in force. If they are a whole
// declaration, as x ∈ ℕ is, they replace what earlier paragraphs said.
func (c *checker) assume(props []*expr.Term, subjects []string, like assumption, whole bool) {
	var older []*assumption
	for _, name := range subjects {
		for _, a := range c.inForce(name, true) {
			if slices.Contains(a.subjects, name) {
				older = addNew(older, a)
			}
		}
	}
	slices.SortFunc(older, func(a, b *assumption) int { return b.order - a.order })
	like.paragraph, like.subjects = c.formula.paragraph, subjects
	for i, prop := range props {
		// The k of Σ_{k=1}^k is no free subscript.
		props[i] = expr.ForEveryIndex(expr.Rewrite(prop, func(t *expr.Term) *expr.Term {
			if t.Op() == expr.OpSum && t.Arg(2).Has(t.Name()) {
				return expr.Rename(t, expr.Fresh("j", t))
			}
			return t
		}))
	}
	kept := c.hypotheses(true, props...)
	for _, old := range older {
		if whole && old.paragraph != like.paragraph || slices.ContainsFunc(props, old.isRestatedBy) {
			like.hides, kept = append(like.hides, old), without(kept, []*expr.Term{old.prop})
		}
	}
	// Of those that it contradicts, the latest give way first: they are the cases before this one.
	for _, old := range without(older, like.hides) {
		if satisfiable(slices.Concat(kept, props)) {
			break
		}
		like.hides, kept = append(like.hides, old), without(kept, []*expr.Term{old.prop})
	}
	for _, name := range subjects {
		if like.life.until == 0 && !like.doubtful {
			c.assumptions[name] = without(c.assumptions[name], like.hides)
		}
	}
	for _, prop := range props {
		c.clock++
		a := like
		a.prop, a.names, a.order = prop, namesIn(prop), c.clock
		for _, name := range a.names {
			if slices.Contains(subjects, name) || len(subjects) == 0 {
				c.assumptions[name] = appendBounded(c.assumptions[name], &a)
			}
		}
	}
}

// satisfiable reports whether some point meets the ranges among props.
func satisfiable(props []*expr.Term) bool {
	props = slices.DeleteFunc(slices.Clone(props), func(prop *expr.Term) bool { return !isElementary(prop) || prop.Op() == expr.OpRandom })
	return len(props) == 0 || len(refute.Sample(props, 1, props...)) > 0
}

// isRestatedBy reports whether prop says the same, or bounds the same thing by another number on the same side.
func (a *assumption) isRestatedBy(prop *expr.Term) bool {
	old, prop := expr.Unquantified(a.prop), expr.Unquantified(prop)
	if alike(old, prop) {
		return true
	}
	if !isOrder(old) || !isOrder(prop) {
		return false
	}
	for i := range 2 {
		if nameOf(old.Arg(i)) == nameOf(prop.Arg(i)) && isVariable(old.Arg(i)) && isClosed(old.Arg(1-i)) && isClosed(prop.Arg(1-i)) {
			return old.Arg(i).Equal(prop.Arg(i)) || a.prop.Op() == expr.OpForAll && !isClosed(expr.Add(prop.Arg(i).Args()...))
		}
	}
	return false
}

func isOrder(prop *expr.Term) bool { return prop.Op() == expr.OpLt || prop.Op() == expr.OpLe }

// inForce lists the assumptions about a name, the latest first. With lapsed,
// it includes those that may excuse a step but not prove it.
func (c *checker) inForce(name string, lapsed bool) []*assumption {
	var found, hidden []*assumption
	for _, a := range slices.Backward(c.assumptions[name]) {
		if c.isStale(a.life) && (a.life.until != 0 || !c.isParameter(name) && c.laws[name] == nil) {
			continue
		}
		if !slices.Contains(hidden, a) && (lapsed && a.life.section == c.formula.section || !a.doubtful && !c.expired(a.life) && !c.isRenewed(a.life, name)) {
			found, hidden = append(found, a), append(hidden, a.hides...)
		}
	}
	return found
}

// hypothesesKept bounds the assumptions that go with one claim.
const hypothesesKept = 40

// hypotheses gathers the assumptions that bear on terms, in the order of the text.
func (c *checker) hypotheses(lapsed bool, terms ...*expr.Term) []*expr.Term {
	var found, hidden []*assumption
	names := namesIn(terms...)
	for i := 0; i < len(names) && len(found) < hypothesesKept; i++ {
		for _, a := range c.inForce(names[i], lapsed) {
			found, hidden, names = addNew(found, a), addNew(hidden, a.hides...), addNew(names, a.names...)
		}
	}
	found = without(found, hidden)
	slices.SortFunc(found, func(a, b *assumption) int { return a.order - b.order })
	props := make([]*expr.Term, len(found))
	for i, a := range found {
		props[i] = a.prop
	}
	return props
}

// lifeOf is how long what a statement supposes stays in force.
func (c *checker) lifeOf(s *statement, brief bool) life {
	l := life{section: s.formula.section, from: s.formula.index}
	switch {
	case brief && s.attached:
		l.until = s.formula.index
	case brief:
		l.until = s.formula.horizon
	}
	return l
}

// assumeKinds puts in force what the prose declares: "let n be a positive integer".
func (c *checker) assumeKinds(s *statement) {
	if s.kind.has(cueMatrix|cueFunction|cueComplex) || !s.kind.has(kinds&^cueRandom) {
		return
	}
	for _, name := range s.subjects() {
		var props []*expr.Term
		if s.kind.has(cueInteger | cueNatural) {
			props = append(props, expr.Integer(name))
		}
		switch {
		case s.kind.has(cuePositive) && props != nil:
			props = append(props, expr.Ge(name, expr.One))
		case s.kind.has(cuePositive):
			props = append(props, expr.Gt(name, expr.Zero))
		case s.kind.has(cueNonnegative | cueNatural):
			props = append(props, expr.Ge(name, expr.Zero))
		case s.kind.has(cueNegative):
			props = append(props, expr.Lt(name, expr.Zero))
		}
		afresh := len(s.Signs) == 0 && s.cues.has(cueLet|cueIdentity)
		if afresh && !s.cues.has(cueWhere) {
			c.forget(name)
		}
		c.assume(props, []string{nameOf(name)}, assumption{life: c.lifeOf(s, false)}, afresh)
	}
}

// anyReal lists the names of a simple claim whose range the text gives as all the real numbers.
func (c *checker) anyReal(t *trial) []string {
	if len(c.unbounded) == 0 || !isElementary(t.claim) {
		return nil
	}
	return slices.DeleteFunc(without(namesIn(t.claim), namesIn(t.lenient...)), func(name string) bool {
		return c.unbounded[name] != c.formula.section+1
	})
}

func (c *checker) hasKind(t *expr.Term, kind cue) bool {
	return len(c.kinds) > 0 && slices.ContainsFunc(namesIn(t), func(name string) bool { return c.kinds[name].has(kind) })
}

// favourable adds to the hypotheses the ranges that an author is likely to have left unsaid.
// A step that holds there is not accused, although it may fail elsewhere.
func favourable(given []*expr.Term, claim *expr.Term, anyReal ...string) []*expr.Term {
	var ranged []string
	for _, prop := range given {
		if prop = expr.Unquantified(prop); isOrder(prop) && (prop.Size() <= 7 || slices.ContainsFunc(prop.Args(), isVariable)) {
			ranged = addNew(ranged, namesIn(prop)...)
		}
	}
	given = slices.Clone(given)
	sensitive := claim.Uses(expr.OpSqrt, expr.OpLog, expr.OpAbs, expr.OpGamma, expr.OpFactorial, expr.OpBinomial, expr.OpBeta,
		expr.OpIntegral, expr.OpLimit, expr.OpSum, expr.OpProd, expr.OpPolygamma, expr.OpSin, expr.OpCos)
	for part := range claim.All() {
		sensitive = sensitive || part.Op() == expr.OpPow && part.Arg(1).Op() != expr.OpNum
	}
	if !sensitive {
		return given
	}
	for _, v := range variablesIn(claim) {
		if slices.Contains(ranged, nameOf(v)) || slices.Contains(anyReal, nameOf(v)) {
			continue
		}
		isShare := occursIn(claim, expr.Log(expr.Sub(expr.One, v)))
		if v.Op() == expr.OpIndex {
			subscripts := make([]*expr.Term, len(v.Args()))
			for i := range subscripts {
				subscripts[i] = expr.Sym(string(rune('i' + i%4)))
			}
			v = expr.Index(v.Name(), subscripts...)
		}
		given = append(given, expr.ForEveryIndex(expr.Gt(v, expr.Zero)))
		if isShare {
			given = append(given, expr.ForEveryIndex(expr.Lt(v, expr.One)))
		}
		if v.Op() == expr.OpSym && slices.Contains([]string{"n", "m", "k", "N", "K"}, v.Name()) {
			given = append(given, expr.Integer(v))
		}
	}
	return given
}
