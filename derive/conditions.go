package derive

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

// presumed is what a document takes for granted in writing a claim, unless the hypotheses force the opposite.
// Of a denominator with a bound index, such as x_k, it takes that for every index.
func presumed(claim *expr.Term, given []*expr.Term) []*expr.Term {
	props := expr.Presumed(claim)
	for t := range claim.All() {
		if t.Op() == expr.OpSum || t.Op() == expr.OpProd {
			for _, prop := range expr.Presumed(t.Body()) {
				if general := expr.ForEveryIndex(prop); prop.Has(t.Name()) && !general.Has(t.Name()) && isAboutIndices(general) {
					props = append(props, general)
				}
			}
		}
	}
	scope := rules.NewScope(nil, nil, given...)
	return slices.DeleteFunc(props, func(prop *expr.Term) bool {
		return prop.Op() != expr.OpForAll && (scope.Holds(prop) || scope.Simplify(prop.Arg(0)) == nil || prop.Op() == expr.OpNe && scope.Equal(prop.Arg(0), expr.Zero))
	})
}

// isAboutIndices reports whether each quantified variable of prop occurs only as a subscript.
func isAboutIndices(prop *expr.Term) bool {
	bare := expr.Rewrite(prop, func(t *expr.Term) *expr.Term {
		if t.Op() == expr.OpIndex {
			return expr.Zero
		}
		return t
	})
	for ; bare.Op() == expr.OpForAll; bare = bare.Body() {
		if bare.Body().Has(bare.Name()) {
			return false
		}
	}
	return true
}

// underConditions assumes what the kernel needs and, for a document, the signs that it wishes it knew.
func (s *search) underConditions(given []*expr.Term, last attempt) attempt {
	first := last
	var assumed []*expr.Term
	for range 5 {
		stuck := last.stuck()
		if last.err == nil && !slices.ContainsFunc(stuck.Needs, isOnBoundVariable) {
			break
		}
		guesses := s.guesses(slices.Concat(given, assumed), stuck)
		if len(guesses) == 0 {
			break
		}
		assumed = append(assumed, guesses...)
		all := slices.Concat(given, assumed)
		if last = s.check(s.problem(all)); last.err != nil && len(last.stuck().Needs) == 0 && s.mayHold(all) {
			last = s.withLemmas(all, last)
		}
	}
	if last.err != nil {
		return last
	}
	// A guessed sign that the proof can do without is dropped.
	for i := len(assumed) - 1; i >= 0 && len(assumed) <= 8 && s.steps > MaxLenientSteps*3/4; i-- {
		if slices.ContainsFunc(first.stuck().Needs, assumed[i].Equal) {
			continue
		}
		fewer := slices.Delete(slices.Clone(assumed), i, i+1)
		if a := s.check(s.problem(slices.Concat(given, fewer))); a.err == nil && len(a.theorem.Conditions()) <= len(last.theorem.Conditions()) {
			assumed, last = fewer, a
		}
	}
	theorem := last.theorem.Conditional(len(assumed))
	return attempt{theorem, s.admit(given, theorem.Conditions())}
}

// isOnBoundVariable reports whether a need must hold across a whole range, which is no condition to put on a reader.
func isOnBoundVariable(need *expr.Term) bool {
	return need.ContainsFunc(func(t *expr.Term) bool {
		return t.Op() == expr.OpImplies && t.Arg(1).Op() != expr.OpDefined
	})
}

// guesses are the next hypotheses to try: the needs, or else that the symbols in doubt are positive, or else the first wish.
func (s *search) guesses(given []*expr.Term, stuck *rules.Stuck) []*expr.Term {
	isOld := func(prop *expr.Term) bool { return slices.ContainsFunc(given, prop.Equal) }
	needs := slices.DeleteFunc(slices.Clone(stuck.Needs), func(need *expr.Term) bool {
		return isOld(need) || isOnBoundVariable(need) || need.Op() == expr.OpDefined && need.Arg(0).Op() != expr.OpGamma
	})
	if len(needs) > 0 || !s.Lenient {
		return needs
	}
	isBarred := func(prop *expr.Term) bool {
		return isOld(prop) || narrows(given, prop) || prop.Op() == expr.OpLt && (s.scope(given).Holds(prop) || s.scope(given).Holds(expr.Not(prop)))
	}
	wishes := slices.DeleteFunc(slices.Clone(stuck.Wishes), func(wish *expr.Term) bool {
		return wish.Op() == expr.OpInteger || s.claim.Uses(expr.OpDelta, expr.OpCases, expr.OpMin, expr.OpMax) || isBarred(wish)
	})
	var positive []*expr.Term
	for _, wish := range wishes {
		body := wish
		for body.Op() == expr.OpForAll {
			body = body.Body()
		}
		if body.Arg(0).IsInt(0) && body.Arg(1).Op() != expr.OpAdd {
			positive = append(positive, wish)
		}
	}
	for _, need := range stuck.Needs {
		for _, name := range expr.FreeSymbols(need) {
			if guess := expr.Gt(expr.Sym(name), expr.Zero); isOnBoundVariable(need) && !isBarred(guess) && !slices.ContainsFunc(positive, guess.Equal) {
				positive = append(positive, guess)
			}
		}
	}
	for _, wish := range wishes {
		if wish.Op() == expr.OpLt && wish.Arg(1).IsInt(1) {
			positive = append(positive, wish)
		}
	}
	if len(positive) > 0 {
		return positive
	}
	if len(wishes) == 0 {
		return slices.DeleteFunc(atEnds(stuck.Needs), isBarred)
	}
	if wish := wishes[0]; wish.Op() == expr.OpLt && !s.mayHold(append(slices.Clone(given), wish)) {
		return []*expr.Term{expr.Gt(wish.Arg(0), wish.Arg(1))}
	}
	return wishes[:1]
}

// atEnds states the needs on a bound variable at the ends of its range, which is enough if they are monotone.
func atEnds(needs []*expr.Term) (props []*expr.Term) {
	for _, need := range needs {
		if need.Op() != expr.OpForAll || need.Body().Op() != expr.OpImplies {
			continue
		}
		x, prop := expr.Sym(need.Name()), need.Body().Arg(1)
		if prop.Op() == expr.OpDefined && prop.Arg(0).Op() == expr.OpGamma {
			prop = expr.Gt(prop.Arg(0).Arg(0), expr.Zero)
		}
		for _, limit := range expr.Operands(expr.OpAnd, need.Body().Arg(0)) {
			if at := slices.IndexFunc(limit.Args(), x.Equal); at >= 0 && len(limit.Args()) == 2 && (prop.Op() == expr.OpLt || prop.Op() == expr.OpLe) {
				props = append(props, prop.With(x.Name(), limit.Arg(1-at)))
			}
		}
	}
	return props
}

// narrows reports whether an inequality is only about names whose range the hypotheses state.
func narrows(given []*expr.Term, condition *expr.Term) bool {
	body := condition
	for body.Op() == expr.OpForAll {
		body = body.Body()
	}
	if body.Op() != expr.OpLt && body.Op() != expr.OpLe || body.Uses(expr.OpApply, expr.OpExpect) {
		return false
	}
	isStated := func(has func(*expr.Term, string) bool) func(string) bool {
		return func(name string) bool {
			return slices.ContainsFunc(given, func(prop *expr.Term) bool { return prop.Uses(expr.OpLt, expr.OpLe) && has(prop, name) })
		}
	}
	symbols, families := expr.FreeSymbols(condition), expr.FreeFamilies(condition)
	return len(slices.DeleteFunc(symbols, isStated((*expr.Term).Has))) == 0 &&
		len(slices.DeleteFunc(families, isStated((*expr.Term).HasFamily))) == 0
}

// admit says why conditions cannot be put on a claim: they must be met somewhere, and leave a document's ranges whole.
func (s *search) admit(given, conditions []*expr.Term) error {
	if len(conditions) == 0 {
		return nil
	}
	isAbstract := func(prop *expr.Term) bool {
		return prop.Uses(expr.OpApply, expr.OpExpect, expr.OpOpaque, expr.OpRandom, expr.OpImplies)
	}
	var concrete, convergent []*expr.Term
	for _, c := range conditions {
		switch {
		case isOnBoundVariable(c):
			return errors.New("it is not shown to be defined across the range of a bound variable")
		case s.Lenient && narrows(given, c):
			return fmt.Errorf("it is proved only where %s, which narrows a stated range", latex.Unicode(c))
		case isAbstract(c):
		case c.Op() == expr.OpDefined && c.Arg(0).Op() != expr.OpGamma:
			convergent = append(convergent, c.Arg(0))
		default:
			concrete = append(concrete, c)
		}
	}
	if len(concrete)+len(convergent) == 0 {
		return nil
	}
	concrete = append(concrete, slices.DeleteFunc(slices.Clone(given), isAbstract)...)
	for _, point := range refute.Sample(concrete, 1+3*min(len(convergent), 1), convergent...) {
		if !slices.ContainsFunc(convergent, func(t *expr.Term) bool {
			_, err := refute.Eval(t, point, 32)
			return err != nil
		}) {
			return nil
		}
	}
	return fmt.Errorf("it is proved only where %s, and no such point was found", latex.Unicode(expr.And(conditions...)))
}

// weakest drops the conditions that follow from the hypotheses and the others.
func weakest(given, conditions []*expr.Term) []*expr.Term {
	// A long hypothesis with sums is dear to read once for each condition, and seldom implies one.
	given = slices.DeleteFunc(slices.Clone(given), func(prop *expr.Term) bool { return prop.Uses(expr.OpSum, expr.OpIntegral) && prop.Size() > 20 })
	seen := map[uint64]bool{}
	conditions = slices.DeleteFunc(slices.Clone(conditions), func(c *expr.Term) bool {
		for depth := 0; c.Op() == expr.OpForAll; depth++ { // the names of its indices make no difference
			c = c.Body().With(c.Name(), expr.Sym(fmt.Sprint("#", depth)))
		}
		repeated := seen[c.Hash()]
		seen[c.Hash()] = true
		return repeated
	})
	for i := len(conditions) - 1; i >= 0 && len(conditions) > 1 && len(conditions) <= 12; i-- {
		others := slices.Delete(slices.Clone(conditions), i, i+1)
		if !conditions[i].Uses(expr.OpIntegral, expr.OpExpect) && rules.NewScope(nil, nil, slices.Concat(given, others)...).Holds(conditions[i]) {
			conditions = others
		}
	}
	return conditions
}
