package derive

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// withLemmas adds instances of rules to a stuck attempt for as long as each leaves fewer functions unaccounted for.
func (s *search) withLemmas(given []*expr.Term, best attempt) attempt {
	problem := s.problem(given)
	for range 6 {
		left, improved := best.stuck().Left, false
		if best.err == nil && !slices.ContainsFunc(best.theorem.Conditions(), func(c *expr.Term) bool { return c.Op() == expr.OpDefined }) {
			break
		}
		for _, step := range s.candidates(given, left) {
			trial := problem
			trial.Lemmas = append(slices.Clip(problem.Lemmas), step)
			a := s.check(trial)
			if a.complete() {
				return a
			}
			if next := a.stuck().Left; best.err != nil && (a.err == nil || left != nil && next != nil && functionsIn(next) < functionsIn(left)) {
				best, problem, improved = a, trial, true
				break
			}
		}
		if !improved {
			break
		}
	}
	return best
}

// functionsIn counts the distinct calls of special and unknown functions, and the binders.
func functionsIn(t *expr.Term) int {
	seen := map[uint64]bool{}
	for part := range t.All() {
		if isKey(part) {
			seen[part.Hash()] = true
		}
	}
	return len(seen)
}

// isKey reports whether a term is one that the normal form may leave unexplained.
func isKey(t *expr.Term) bool {
	switch t.Op() {
	case expr.OpGamma, expr.OpPolygamma, expr.OpErf, expr.OpAtan, expr.OpAsin, expr.OpApply, expr.OpFloor, expr.OpBinomial:
		return true
	}
	return t.Op().IsBinder()
}

func isCall(t *expr.Term) bool { return isKey(t) && !t.Op().IsBinder() }

// candidates are the instances of rules whose left sides occur in the claim or in what is left of it.
// A rule that is an inequality is matched against the whole claim. The built-in rules about binders are left to their tactics.
func (s *search) candidates(given []*expr.Term, left *expr.Term) []rules.Step {
	sites := slices.Collect(s.claim.All())
	if left != nil {
		sites = append(slices.Collect(left.All()), sites...)
	}
	isPlainEquation := s.claim.Op() == expr.OpEq && !slices.ContainsFunc(sites, isKey)
	steps := s.repeatedDerivatives(given)
	var instances []*expr.Term
	for _, r := range slices.Backward(s.rules().All()) {
		isUsers := s.rules().IsUsers(r)
		if r.Law || !isUsers && (isPlainEquation || s.claim.Op() == expr.OpEq && r.File != "builtin/algebra.rules") {
			continue
		}
		statement, err := r.Statement()
		if err != nil || !isUsers && statement.From != nil && !isCall(statement.From) {
			continue
		}
		for with := range matches(s.scope(given), statement, s.claim, sites) {
			if slices.ContainsFunc(expr.FreeSymbols(expr.And(statement.When...), statement.Conclusion()), func(name string) bool { return with[name] == nil }) {
				continue
			}
			instance := statement.Instance(with).Conclusion()
			if !slices.ContainsFunc(instances, instance.Equal) && len(steps) < 16 {
				steps, instances = append(steps, rules.Step{Rule: r.ID, With: with}), append(instances, instance)
			}
		}
	}
	return steps
}

// repeatedDerivatives takes the other side of a claim about the n-th derivative for the general formula,
// on the interval that the hypotheses give the variable.
func (s *search) repeatedDerivatives(given []*expr.Term) (steps []rules.Step) {
	for i, side := range s.claim.Args() {
		if s.claim.Op() != expr.OpEq || side.Op() != expr.OpDeriv || side.Arg(1).Op() != expr.OpSym || side.Arg(2).Op() != expr.OpSym {
			continue
		}
		x, n := side.Arg(1), side.Arg(2)
		ends := [2]*expr.Term{expr.Neg(expr.Inf), expr.Inf}
		for _, prop := range given {
			if at := slices.IndexFunc(prop.Args(), x.Equal); prop.Op() == expr.OpLt && at >= 0 {
				ends[1-at] = prop.Arg(1 - at)
			}
		}
		for _, first := range []*expr.Term{expr.Zero, expr.One} {
			steps = append(steps, rules.Step{Rule: "repeated-derivative", With: expr.Bindings{
				"f": expr.Lambda(x.Name(), side.Arg(0)), "g": expr.Lambda(n.Name(), expr.Lambda(x.Name(), s.claim.Arg(1-i))),
				"x": x, "n": n, "m": first, "a": ends[0], "b": ends[1],
			}})
		}
	}
	return steps
}
