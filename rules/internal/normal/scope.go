package normal

import (
	"maps"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// A Scope is a set of hypotheses, and what has been learnt from them.
// A hypothesis that cannot be put to use is ignored.
type Scope struct {
	*Session
	props []*expr.Term // as written
	knowledge

	memos   map[uint64]*memo
	signs   map[signQuery]Signs
	bounds  map[poly.Var][]bound
	natural map[poly.Var][]bound
	samples []*sample
	related []*Scope
	unmet   []*expr.Term
}

type knowledge struct {
	facts      []fact
	nonzero    []Frac // variables and irreducible polynomials
	integers   []Frac
	regular    []Frac                  // arguments off the poles of Γ
	converging []poly.Var              // integrals, series and expectations
	universal  []*expr.Term            // hypotheses about every index
	seen       []poly.Var              // atoms to which those have been applied
	values     map[poly.Var]*expr.Term // from equations; not changed once shared
}

// A fact is a polynomial that is positive, or if not strict, at least 0.
type fact struct {
	poly   poly.Poly
	strict bool
	linear bool // in symbols and members of families
}

// Assume returns a scope with more hypotheses.
func (sc *Scope) Assume(props ...*expr.Term) *Scope {
	if props = expr.Conjuncts(props...); len(props) == 0 {
		return sc
	}
	all := slices.Concat(sc.props, props)
	return sc.relative(all, func() *Scope {
		if slices.ContainsFunc(props, isEquation) {
			return sc.from(all)
		}
		return sc.extended(all, props)
	})
}

// relative remembers the scopes that are made from this one, with all that they have worked out.
func (sc *Scope) relative(props []*expr.Term, build func() *Scope) *Scope {
	for _, other := range sc.related {
		if slices.EqualFunc(other.props, props, (*expr.Term).Equal) {
			return other
		}
	}
	sc.Spend(4 + len(props))
	other := build()
	sc.related = append(sc.related[max(0, len(sc.related)-16):], other)
	return other
}

func (sc *Scope) extended(all, props []*expr.Term) *Scope {
	k := sc.knowledge
	k.facts, k.nonzero, k.integers, k.regular = slices.Clip(k.facts), slices.Clip(k.nonzero), slices.Clip(k.integers), slices.Clip(k.regular)
	k.converging, k.universal, k.seen = slices.Clip(k.converging), slices.Clip(k.universal), slices.Clip(k.seen)
	inner := &Scope{Session: sc.Session, props: all, knowledge: k, signs: maps.Clone(sc.signs)}
	maps.DeleteFunc(inner.signs, func(_ signQuery, s Signs) bool { return !s.strict() })
	inner.learnAll(props)
	return inner
}

// Hash tells scopes with different hypotheses apart, most of the time.
func (sc *Scope) Hash() (hash uint64) {
	for _, prop := range sc.props {
		hash = 31*hash + prop.Hash()
	}
	return hash
}

func isEquation(prop *expr.Term) bool { return prop.Op() == expr.OpEq }

// from builds a scope afresh. Equations are read with the help of the other
// hypotheses, which are then read again in terms of the atoms that remain.
func (s *Session) from(props []*expr.Term) *Scope {
	sc := &Scope{Session: s, props: props}
	sc.learnAll(props)
	if len(sc.values) > 0 {
		sc = &Scope{Session: s, props: props, values: sc.values}
		sc.learnAll(props)
	}
	return sc
}

// without is the scope of the other hypotheses.
func (sc *Scope) without(drop func(prop *expr.Term) bool) *Scope {
	if !slices.ContainsFunc(sc.props, drop) {
		return sc
	}
	others := slices.DeleteFunc(slices.Clone(sc.props), drop)
	return sc.relative(others, func() *Scope { return sc.from(others) })
}

// learnAll reads small hypotheses first and equations last, and comes back to those that needed a later one.
func (sc *Scope) learnAll(props []*expr.Term) {
	rank := func(prop *expr.Term) int {
		switch prop.Op() {
		case expr.OpInteger, expr.OpForAll:
			return 0
		case expr.OpEq:
			return prop.Size() + 1<<29
		}
		return prop.Size()
	}
	props = slices.SortedStableFunc(slices.Values(props), func(a, b *expr.Term) int { return rank(a) - rank(b) })
	for range 2 {
		props = slices.DeleteFunc(props, sc.learn)
	}
}

// learn reports whether it has made full use of prop.
func (sc *Scope) learn(prop *expr.Term) (done bool) {
	switch prop.Op() {
	case expr.OpAnd:
		sc.learnAll(prop.Args())
		return true
	case expr.OpForAll:
		sc.universal, sc.seen = append(sc.universal, prop), nil
		return true
	case expr.OpImplies:
		sc.Attempt(func() { done = sc.Holds(prop.Arg(0)) })
		return done && sc.learn(prop.Arg(1))
	case expr.OpOr, expr.OpRandom:
		return true
	}
	f, ok := sc.read(prop)
	if !ok {
		return false
	}
	done = true
	switch prop.Op() {
	case expr.OpInteger:
		sc.integers = append(sc.integers, f)
	case expr.OpDefined:
		if prop.Arg(0).Op() == expr.OpGamma {
			sc.regular = append(sc.regular, f)
		}
	case expr.OpNe:
		// A whole number that is not 0, and is known to lie on one side of it, is at least 1 away.
		if sc.learnNonzero(f); sc.IsInteger(f) && sc.Signs(f).side() != 0 {
			sc.learnSign(f.Scale(number(sc.Signs(f).side())), true)
		}
	case expr.OpLt, expr.OpLe:
		done = sc.learnSign(f, prop.Op() == expr.OpLt)
	case expr.OpEq:
		if !f.IsZero() && !sc.solve(f, prop.Arg(0)) {
			sc.learnSign(f, false)
			sc.learnSign(f.Neg(), false)
		}
	}
	sc.memos, sc.related = nil, nil
	sc.forgetDoubts()
	return done
}

// read is the normal form of a hypothesis's operand, or of its right side less its left.
// It may take for granted only that a lone integral, series or expectation in the hypothesis converges.
func (sc *Scope) read(prop *expr.Term) (f Frac, ok bool) {
	if slices.ContainsFunc(sc.reading, prop.Equal) {
		return f, false // a scope made in reading it is asking
	}
	sc.reading = append(sc.reading, prop)
	defer func() { sc.reading = sc.reading[:len(sc.reading)-1] }()
	t := prop.Arg(0)
	notes, err := sc.Attempt(func() {
		switch {
		case len(prop.Args()) == 2:
			f = sc.Difference(prop.Arg(1), t)
		case prop.Op() == expr.OpDefined && t.Op() == expr.OpGamma:
			f = sc.Normal(t.Arg(0))
		default:
			f = sc.Normal(t)
		}
	})
	for _, note := range notes {
		if note.Kind == Advice {
			sc.Learnt = append(sc.Learnt, note)
		}
	}
	needs := Props(notes, Need)
	if err != nil || len(needs) == 0 {
		return f, err == nil
	}
	for _, v := range f.Vars() {
		if len(needs) == 1 && needs[0].Equal(expr.Defined(sc.termOf(v))) && sc.atoms[v].op != expr.OpGamma {
			sc.converging = append(sc.converging, v)
			return f, true
		}
	}
	if prop.Op() == expr.OpEq {
		sc.unmet = append(sc.unmet, needs...)
	}
	return f, false
}

// Unmet lists what is needed to read the equations among the hypotheses that were ignored.
func (sc *Scope) Unmet() []*expr.Term {
	return slices.DeleteFunc(slices.Clone(sc.unmet), func(need *expr.Term) bool { return IsConvergence(need) || sc.knows(need) })
}

// Props lists the distinct propositions of the notes of one kind.
func Props(notes []Note, kind NoteKind) []*expr.Term {
	var props []*expr.Term
	for _, note := range notes {
		if note.Kind == kind && !slices.ContainsFunc(props, note.Prop.Equal) {
			props = append(props, note.Prop)
		}
	}
	return props
}

// forgetDoubts drops the answers about signs that a new fact may improve.
func (sc *Scope) forgetDoubts() {
	maps.DeleteFunc(sc.signs, func(_ signQuery, s Signs) bool { return s != 0 && !s.strict() })
	sc.bounds, sc.natural, sc.samples = nil, nil, nil
}

func (sc *Scope) learnNonzero(f Frac) {
	for _, p := range sc.parts(f) {
		sc.nonzero = append(sc.nonzero, p.base)
		if a, ok := sc.is(p.base, expr.OpAbs); ok {
			sc.learnNonzero(a.args[0])
		}
	}
}

// learnSign learns f > 0 or f ≥ 0, and reports whether that came down to the sign of one factor.
func (sc *Scope) learnSign(f Frac, strict bool) bool {
	if f.IsConst() {
		return true
	}
	if strict {
		sc.learnNonzero(f)
		sc.forgetDoubts()
	}
	// Strictly signed factors are divided out. In the others a denominator may as well be a factor.
	rest, unknown := constant(f.Coef.Sign()), []Frac(nil)
	for _, p := range sc.parts(f) {
		signs := AnySign
		if len(f.Mono)+len(f.Factors) > 1 || len(sc.Factor(f).Factors) > 1 {
			signs = sc.Signs(p.base)
		}
		switch signs = signs.pow(p.exp); {
		case signs == Positive || strict && signs.within(Nonnegative):
		case signs == Negative || strict && signs.within(Nonpositive):
			rest = rest.Neg()
		default:
			rest, unknown = sc.Mul(rest, sc.raise(part{p.base, p.exp.Abs()})), append(unknown, p.base)
		}
	}
	if len(unknown) == 2 && poly.Same(sc.Mul(unknown...).Neg(), rest) {
		// u·w ≤ 0 with u − w a positive number puts 0 between them.
		if gap := sc.Sub(unknown[0], unknown[1]); gap.IsConst() {
			side := number(gap.Coef.Sign())
			return sc.learnSign(unknown[0].Scale(side), strict) && sc.learnSign(unknown[1].Scale(side.Neg()), strict)
		}
	}
	for _, v := range rest.Vars() {
		// b ≥ c·|u| gives b ≥ ±c·u.
		if c, ok := sc.coefficients(rest, v); sc.atoms[v].op == expr.OpAbs && ok && len(c) == 2 && sc.Has(c[1], Negative) {
			scaled := sc.Mul(c[1], sc.atoms[v].args[0])
			sc.learnSign(sc.Add(c[0], scaled), strict)
			sc.learnSign(sc.Sub(c[0], scaled), strict)
		}
	}
	if strict && sc.IsInteger(rest) {
		rest, strict = sc.plus(rest, -1), false
	}
	if p, below := sc.Expand(rest); below.Is(1) && len(p) > 0 {
		sc.facts = append(sc.facts, fact{p, strict, sc.isLinear(p)})
	}
	sc.forgetDoubts()
	sc.Attempt(func() {
		if logs, ok := sc.logarithmic(rest); ok && sc.nesting < 2 {
			sc.nesting++
			defer func() { sc.nesting-- }()
			sc.learnSign(logs, strict)
		}
	})
	return len(unknown) <= 1
}
