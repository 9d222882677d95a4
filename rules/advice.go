package rules

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
	"github.com/ergo/ergo/rules/internal/normal"
)

// An Advisor suggests rules for a goal, through its Try and Reduce. It is not trusted: a wrong guess is refused.
type Advisor func(goal *Goal)

// A Goal is an integral, a sum, a product or a limit whose value the kernel would like to know, with its
// constant factor taken out and its body simplified. It may also be the proposition that one is defined, or is ∞.
type Goal struct {
	Term  *expr.Term
	Scope *Scope
	Depth int // the number of suggestions that led to this goal

	term  *expr.Term
	scope *normal.Scope
	k     *kernel
	done  bool
	over  bool
	value normal.Extended
}

// deepestAdvice bounds how many rules may be applied one within another.
const deepestAdvice = 10

// listen says whether the normal form asks the advisor about binders, and returns how things stood.
func (k *kernel) listen(on bool) (was bool) {
	was = k.session.Evaluate != nil
	if k.session.Evaluate = nil; on && k.advisor != nil {
		k.session.Evaluate = k.ask
	}
	return was
}

func (k *kernel) ask(sc *normal.Scope, t *expr.Term) (normal.Extended, bool) {
	key := t.Hash() ^ sc.Hash()
	if depth, ok := k.refused[key]; k.advisor == nil || k.depth >= deepestAdvice || ok && depth <= k.depth {
		return normal.Extended{}, false
	}
	goal := &Goal{Term: t, Scope: &Scope{k, sc}, Depth: k.depth, term: t, scope: sc, k: k}
	k.depth++
	k.refused[key] = goal.Depth // a goal is no help in reaching itself
	defer func() { k.depth--; goal.over = true }()
	if k.advisor(goal); goal.done {
		delete(k.refused, key)
	}
	return goal.value, goal.done
}

func (k *kernel) establishes(sc *normal.Scope, prop *expr.Term) bool {
	_, ok := k.ask(sc, prop)
	return ok
}

// settled does work and returns its notes, without the needs for convergence that the advisor can meet.
func (k *kernel) settled(sc *normal.Scope, work func()) []normal.Note {
	notes, err := sc.Attempt(work)
	if err != nil {
		sc.Keep(notes...)
		panic(err)
	}
	defer k.listen(k.listen(true))
	settled, err := sc.Attempt(func() { k.discharge(sc, notes) })
	if err != nil {
		return notes
	}
	return settled
}

func (k *kernel) discharge(sc *normal.Scope, notes []normal.Note) {
	var met []*expr.Term
	for _, need := range normal.Props(notes, normal.Need) {
		if need.Op() != expr.OpDefined || !need.Arg(0).Op().IsBinder() {
			continue
		}
		again, err := sc.Attempt(func() { sc.Normal(need.Arg(0)) })
		if err == nil && !slices.ContainsFunc(normal.Props(again, normal.Need), normal.IsConvergence) {
			sc.Keep(again...)
			met = append(met, need)
		} else if k.establishes(sc, need) {
			met = append(met, need)
		}
	}
	for _, note := range notes {
		if note.Kind != normal.Need || !slices.ContainsFunc(met, note.Prop.Equal) {
			sc.Keep(note)
		}
	}
}

// Try applies a rule, and reports whether that gave the goal a closed form.
// The rule's From must be the goal, up to a factor free of the bound variable.
// A side condition on the other symbols that is not proved becomes a condition of the theorem.
func (g *Goal) Try(step Step) bool { return g.apply(step, true) }

// Reduce is Try, but accepts a result that still has binders.
func (g *Goal) Reduce(step Step) bool { return g.apply(step, false) }

func (g *Goal) apply(step Step, closed bool) bool {
	if g.done || g.over {
		return g.done
	}
	sc := g.scope
	defer g.k.listen(g.k.listen(true))
	var value normal.Extended
	notes, err := sc.Attempt(func() {
		sc.Keep(g.k.settled(sc, func() {
			if g.term.Op().IsProposition() {
				g.conclude(g.k.instance(sc, step))
			} else if value = g.rewrite(g.k.instance(sc, step)); closed && !g.isClosed(sc.TermOf(value)) {
				normal.Fail("the result is not in closed form")
			}
		})...)
	})
	if err != nil || slices.ContainsFunc(normal.Props(notes, normal.Need), func(need *expr.Term) bool {
		return need.Uses(expr.OpImplies) || closed && normal.IsConvergence(need) && !need.Uses(expr.OpApply, expr.OpExpect)
	}) {
		return false
	}
	for _, note := range notes {
		note.Minor = note.Kind == normal.Law
		sc.Keep(note)
	}
	g.value, g.done = value, true
	return true
}

func (g *Goal) isClosed(value *expr.Term) bool {
	body := g.term.Body()
	for _, op := range []expr.Op{expr.OpIntegral, expr.OpLimit, expr.OpSimplex, expr.OpCounts} {
		if value.Uses(op) && !body.Uses(op) {
			return false
		}
	}
	return !value.Uses(expr.OpSum, expr.OpProd) || body.Uses(expr.OpIndex, expr.OpSum, expr.OpProd)
}

func (g *Goal) rewrite(s Statement) normal.Extended {
	if s.From == nil {
		normal.Fail("the rule is not an equation")
	}
	sc := g.scope
	factor := g.factor(g.term, s.From)
	sc.Require(expr.And(s.When...))
	value := sc.Extended(s.To)
	if value.Infinity != 0 && g.term.Op() != expr.OpLimit {
		normal.Fail("∞ is not a number")
	}
	value.Frac = sc.Mul(value.Frac, factor)
	return value
}

// conclude proves the goal "t is defined" or "t = ∞" from a rule that claims the same of a multiple of t.
func (g *Goal) conclude(s Statement) {
	goal, claim := g.term, s.Claim
	if claim == nil || claim.Op() != goal.Op() || !sameTerms(claim.Args()[1:], goal.Args()[1:]) {
		normal.Fail("the rule claims something else")
	}
	if factor := g.factor(g.scope.Apart(goal.Arg(0)), claim.Arg(0)); goal.Op() != expr.OpDefined {
		g.scope.Require(expr.Gt(g.scope.Term(factor), expr.Zero))
	}
	g.scope.Require(expr.And(s.When...))
}

// factor returns the c, free of the bound variable, with goal = c·pattern.
func (g *Goal) factor(goal, pattern *expr.Term) (c poly.Frac) {
	sc := g.scope
	name := goal.Name()
	if !goal.Op().IsBinder() || pattern.Op() != goal.Op() || pattern.Has(name) && !goal.Op().BindsFamily() || pattern.HasFamily(name) && goal.Op().BindsFamily() {
		normal.Fail("the rule is about something else")
	}
	for i, bound := range goal.Args()[1:] {
		if !sc.Proves(expr.Eq(bound, pattern.Arg(i+1))) {
			normal.Fail("the bounds differ")
		}
	}
	isLinear := goal.Op() != expr.OpProd && goal.Op() != expr.OpLimit
	sc.Under(goal, func(inner *normal.Scope) {
		ours, theirs := inner.Normal(goal.Body()), inner.Normal(expr.Rename(pattern, name).Body())
		if c = poly.One; isLinear && !theirs.IsZero() {
			if ratio := sc.Quo(ours, theirs); !slices.ContainsFunc(ratio.Vars(), sc.Mentioning(goal)) {
				c = ratio
			}
		}
		if !sc.Equal(ours, sc.Mul(c, theirs)) {
			normal.Fail("the bodies differ")
		}
	})
	// Reading c again proves that its denominators are not 0.
	return sc.Normal(sc.Term(c))
}
