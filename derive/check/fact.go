package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// A fact is an equation that the document has given, read from left to right.
type fact struct {
	pattern, value *expr.Term
	variables      []string // the symbols of pattern that stand for anything
	given          []*expr.Term
	domain         []*expr.Term // where it is said to hold
	about          []string     // the names and laws with whose meaning it lapses

	side  *side // where value is written, if anywhere
	steps []int // that it rests on
	order int   // later facts have higher ones
	life  life
	law   *law // from which it comes, if any
	form  int  // which of a library density's rival forms it is, from 1

	defines      bool // it gives a name its meaning, so derivatives and sums see through the name
	doubtful     bool // it may excuse a step, but proves none
	supposed     bool // it is an equation being solved
	guessed      bool // it comes from the library or from custom, and not from the text
	hunch        bool // it is a guess too slight to accuse on
	inCase       bool // it was given under an assumption that was to end
	proportional bool
	constraint   bool // it is also of use as a hypothesis
}

// A life says for how long something that the text supposes stays in force.
type life struct {
	section int
	from    int // the formula that it starts with; 0 if it never grows stale
	until   int // the last formula for which it holds; 0 for no end
}

// factsKept bounds the facts under one key, so that a step costs the same late in a book as early.
const factsKept = 24

// A key is the same for a pattern and for all that it can match.
type key struct {
	op    expr.Op
	name  string
	shape uint64
}

var binders = []expr.Op{expr.OpSum, expr.OpProd, expr.OpIntegral, expr.OpLimit, expr.OpAt, expr.OpSimplex, expr.OpCounts}

func keyOf(t *expr.Term) key {
	switch {
	case isName(t):
		return key{op: t.Op(), name: t.Name()}
	case t.Op() == expr.OpExpect && t.Arg(0).Op() == expr.OpIndex:
		return key{op: t.Op(), name: t.Arg(0).Name()}
	case t.Uses(binders...):
		return key{op: t.Op(), shape: uint64(t.Size())}
	}
	return key{op: t.Op(), shape: t.Hash()}
}

// remember adds a fact to the scope.
func (c *checker) remember(f *fact) {
	c.clock++
	f.order = c.clock
	k := keyOf(f.pattern)
	c.facts[k] = appendBounded(c.facts[k], f)
	source := c.formula
	if f.side != nil {
		source = f.side.formula
	}
	source.facts = appendBounded(source.facts, f)
	for _, name := range namesIn(f.value, f.pattern) {
		c.mentions[name] = appendBounded(c.mentions[name], f)
	}
	f.about = slices.Concat(f.about, without(c.topics(f.pattern), f.variables))
	if f.constraint {
		for _, name := range namesIn(f.pattern, f.value) {
			c.constraints[name] = appendBounded(c.constraints[name], f)
		}
	}
}

func appendBounded[T any](list []T, item T) []T {
	if len(list) >= factsKept {
		list = list[1:]
	}
	return append(list, item)
}

// forget drops what is known of a name that is defined afresh. Facts that were
// stated in terms of the old definition keep the meaning that they had.
func (c *checker) forget(name *expr.Term) {
	k := keyOf(name)
	var old *fact
	c.facts[k] = slices.DeleteFunc(slices.Clone(c.facts[k]), func(f *fact) bool {
		same := f.match(name) != nil && len(f.variables) == 0 || f.pattern.Equal(name)
		if same && f.defines && !c.doubts(f) {
			old = f
		}
		return same
	})
	if old != nil && isGeneral(name) {
		c.renew(nameOf(name), c.formula.index)
	}
	if old == nil || name.Op() != expr.OpSym {
		return
	}
	for _, f := range c.mentions[nameOf(name)] {
		k := keyOf(f.pattern)
		if i := slices.Index(c.facts[k], f); i >= 0 && !slices.Contains(f.variables, name.Name()) {
			frozen := *f
			frozen.value, frozen.side, f.doubtful = f.value.With(name.Name(), old.value), nil, true
			if !isName(f.pattern) {
				frozen.pattern = f.pattern.With(name.Name(), old.value)
			}
			frozen.steps, frozen.about = slices.Concat(f.steps, old.steps), without(f.about, []string{name.Name()})
			c.facts[k] = slices.Delete(slices.Clone(c.facts[k]), i, i+1)
			c.remember(&frozen)
		}
	}
	delete(c.mentions, nameOf(name))
}

// doubts reports whether f is too stale or too ill founded to prove anything.
func (c *checker) doubts(f *fact) bool {
	return f.doubtful || c.expired(f.life) || c.isRenewed(f.life, f.about...) || f.constraint && c.isStale(f.life) ||
		f.supposed && f.life.section != c.formula.section && isClosed(f.value) || c.opt.Strict && (f.supposed || !c.isSound(f.steps))
}

// relies reports whether f is in force, and is what the text itself says.
func (c *checker) relies(f *fact) bool { return !c.doubts(f) && !f.guessed }

func (c *checker) expired(l life) bool {
	return l.until != 0 && (c.formula.index > l.until || c.formula.section != l.section || l.from < c.general && l.until <= c.formula.horizon)
}

// isStale reports whether a section has long been left, so that its letters may be in other use.
// What the opening of a document says holds throughout.
func (c *checker) isStale(l life) bool {
	const formulas = 50
	age := c.formula.index - l.from
	return l.from != 0 && (l.section != c.formula.section && age > formulas && l.section > c.formulas[0].section || l.until != 0 && age > formulas)
}

// mayBeReused reports whether f is about a letter that a later section may have taken for something else.
func (c *checker) mayBeReused(f *fact) bool {
	return f.side != nil && isName(f.pattern) && !isWord(f.pattern.Name()) && f.life.section != c.formula.section && c.isStale(f.life)
}

// stated lists the facts of the text that apply to t, the latest first.
func (c *checker) stated(t *expr.Term) []*fact {
	var found []*fact
	for _, f := range slices.Backward(c.facts[keyOf(t)]) {
		if (!isVariable(t) && f.life.until == 0 || !c.isStale(f.life)) && f.match(t) != nil {
			found = append(found, f)
		}
	}
	return found
}

// latest is the last fact about t that may be relied on, or nil.
func (c *checker) latest(t *expr.Term) *fact {
	for _, f := range c.stated(t) {
		if !c.doubts(f) {
			return f
		}
	}
	return nil
}

// variablesOf finds the arguments and subscripts of a name over which its definition ranges.
// The n of a_n = a_0 + n is not one: it only tells a_n from a_0.
func variablesOf(pattern, value *expr.Term) []string {
	var variables []string
	for _, arg := range arguments(pattern) {
		name := arg.Name()
		switch {
		case !isLetter(arg) || slices.Contains(variables, name):
		case pattern.Op() == expr.OpApply && (value.Has(name) || value.HasFamily(familyOf(arg))),
			pattern.Op() == expr.OpIndex && value.Has(name) && isRunningIndex(name, pattern, value):
			variables = append(variables, name)
		}
	}
	return variables
}

func isRunningIndex(name string, pattern, value *expr.Term) bool {
	subscript := false
	for part := range value.All() {
		if part.Op() != expr.OpIndex {
			continue
		}
		if part.Name() == pattern.Name() && !part.Has(name) {
			return false
		}
		subscript = subscript || part.Has(name)
	}
	return subscript || strings.Contains("ijk", name)
}

// match binds the variables of f so that its pattern is t. It is nil if that cannot be done.
func (f *fact) match(t *expr.Term) expr.Bindings {
	if f.pattern.Op() != t.Op() && f.variables == nil || isName(t) && f.pattern.Name() != t.Name() {
		return nil
	}
	with := expr.Bindings{}
	if !f.unify(f.pattern, t, with) {
		return nil
	}
	return with
}

func (f *fact) unify(pattern, t *expr.Term, with expr.Bindings) bool {
	switch {
	case len(f.variables) == 0:
		return alike(pattern, t)
	case isLetter(pattern) && slices.Contains(f.variables, pattern.Name()):
		if f.pattern.Op() == expr.OpApply && isProbability(f.pattern.Name()) && !aboutSame(pattern, t) {
			return false
		}
		// f(x | α) after f(x | θ) is the same density in another parameter.
		if _, after := barred(f.pattern); !isWord(f.pattern.Name()) && slices.Contains(after, pattern) && t.Op() == expr.OpSym && !aboutSame(pattern, t) {
			return false
		}
		return f.bind(pattern, t, with)
	case pattern.Op() != t.Op() || pattern.Name() != t.Name() || len(pattern.Args()) != len(t.Args()):
		return false
	case pattern.Op() == expr.OpNum:
		return pattern.Equal(t)
	}
	for i, arg := range pattern.Args() {
		if !f.unify(arg, t.Arg(i), with) {
			return false
		}
	}
	return true
}

// bind makes variable stand for t: as a number, or as a vector where the fact subscripts it.
func (f *fact) bind(variable, t *expr.Term, with expr.Bindings) bool {
	switch family := familyOf(variable); {
	case t.Op().IsProposition() || t.Op() == expr.OpList || t.Op() == expr.OpGiven:
		return false
	case variable.Equal(t) || !f.value.Has(variable.Name()) && !f.value.HasFamily(family):
	case f.value.Has(variable.Name()):
		with[variable.Name()] = t
	case isLetter(t):
		with[family] = expr.Lambda("k", expr.Index(familyOf(t), expr.Sym("k")))
	case t.Op() == expr.OpOpaque && len(t.Args()) == 1 && isEnumeration(t.Arg(0)) && t.Arg(0).Op() == expr.OpOpaque: // [p_1, …, p_K]
		with[family] = t.Arg(0).Arg(0)
	case t.Op() == expr.OpIndex: // the vector α₀, with members α_{0k}
		k := expr.Fresh("k", t)
		with[family] = expr.Lambda(k, expr.Index(t.Name(), append(slices.Clip(t.Args()), expr.Sym(k))...))
	default:
		return false
	}
	return true
}

// isProbability reports whether name is one that authors use for many functions,
// told apart by their arguments: p(x) and p(θ) have nothing in common.
func isProbability(name string) bool {
	return slices.Contains([]string{"p", "P", "q", `\pi`, `\mathrm{p}`, `\mathrm{P}`, `\mathrm{Pr}`, `\Pr`, `\mathbb{P}`}, name)
}

// aboutSame reports whether t is the variable with a subscript or an accent, or a number.
func aboutSame(variable, t *expr.Term) bool {
	return t.Op() == expr.OpNum || isName(t) && letterOf(t.Name()) == letterOf(variable.Name())
}

// alike is equality up to the names of bound variables.
func alike(a, b *expr.Term) bool {
	switch {
	case a.Equal(b):
		return true
	case a.Op() != b.Op() || a.Size() != b.Size() || len(a.Args()) != len(b.Args()) || !a.Uses(binders...):
		return false
	case a.Name() != b.Name():
		if !a.Op().IsBinder() || b.Body().Has(a.Name()) {
			return false
		}
		b = expr.Rename(b, a.Name())
	}
	return slices.EqualFunc(a.Args(), b.Args(), alike)
}
