package derive_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first seed of the property tests")
	seeds     = flag.Uint64("seeds", 200, "how many random cases each property test tries")
)

// forRandom runs a property on seeded cases, and insists that it had something to say about a good part of them.
func forRandom(t *testing.T, property func(g *generator, given []*expr.Term) (applied bool)) {
	applied := uint64(0)
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		if g := newGenerator(seed); property(g, g.given()) {
			applied++
		}
	}
	require.Greater(t, applied, *seeds/5)
}

func assertUnrefuted(t *testing.T, theorem *rules.Theorem) {
	t.Helper()
	given := slices.Concat(theorem.Given(), theorem.Conditions())
	if found := refute.Search(theorem.Claim(), given, refute.Options{Quick: true}); found.Witness != nil {
		t.Errorf("proved a falsehood: %s |- %s\n\t%v", latex.Format(expr.And(given...)), latex.Format(theorem.Claim()), found.Witness)
	}
}

func TestNormalFormsHaveTheValueOfTheirTerms(t *testing.T) {
	forRandom(t, func(g *generator, given []*expr.Term) bool {
		_, result := derive.Prover{}.Evaluate(g.term(4), given...)
		if result.Verdict.Holds() {
			assertUnrefuted(t, result.Theorem)
		}
		return result.Verdict.Holds()
	})
}

func TestLimitsIntegralsAndDerivativesHaveTheirValues(t *testing.T) {
	forRandom(t, func(g *generator, given []*expr.Term) bool {
		_, result := derive.Prover{}.Evaluate(g.analytic(), given...)
		if result.Verdict.Holds() {
			assertUnrefuted(t, result.Theorem)
		}
		return result.Verdict.Holds()
	})
}

func TestProvedSignsAreTrue(t *testing.T) {
	forRandom(t, func(g *generator, given []*expr.Term) (applied bool) {
		a, b := g.term(3), pick(g, expr.Zero, g.term(2))
		for _, claim := range []*expr.Term{expr.Lt(a, b), expr.Le(a, b), expr.Gt(a, b), expr.Ge(a, b), expr.Ne(a, b), expr.Integer(a)} {
			if theorem, err := rules.Check(rules.Problem{Given: given}, claim); err == nil {
				assertUnrefuted(t, theorem)
				applied = true
			}
		}
		return applied
	})
}

func TestRandomRewriteIsProvedAndReplays(t *testing.T) {
	forRandom(t, func(g *generator, given []*expr.Term) bool {
		a, b, c := g.term(2), g.term(2), g.term(1)
		positive := expr.Add(expr.Pow(c, expr.Two), expr.One)
		claim := pick(g,
			expr.Eq(expr.Mul(a, expr.Add(b, c)), expr.Add(expr.Mul(c, a), expr.Mul(a, b))),
			expr.Eq(expr.Div(expr.Add(a, b), positive), expr.Add(expr.Div(b, positive), expr.Div(a, positive))),
			expr.Eq(expr.Exp(expr.Sub(a, b)), expr.Div(expr.Exp(a), expr.Exp(b))),
			expr.Eq(expr.Log(expr.Pow(positive, a)), expr.Mul(a, expr.Log(positive))),
			expr.Eq(expr.Gamma(expr.Add(expr.Exp(c), expr.One)), expr.Mul(expr.Exp(c), expr.Gamma(expr.Exp(c)))),
		)
		if (derive.Prover{}).Prove(expr.Defined(expr.Add(a, b, c)), given...).Verdict != derive.Proved || claim.Uses(expr.OpPow) && claim.Size() > 40 {
			return false
		}
		result := derive.Prover{}.Prove(claim, given...)
		if result.Verdict != derive.Proved {
			t.Errorf("%s: %s |- %s", result.Verdict, latex.Format(expr.And(given...)), latex.Format(claim))
			return true
		}
		replayed, err := rules.Replay(nil, given, claim, result.Theorem.Proof())
		require.NoError(t, err)
		require.Empty(t, replayed.Conditions())
		return true
	})
}

func TestRandomPerturbationIsNeverProved(t *testing.T) {
	forRandom(t, func(g *generator, given []*expr.Term) bool {
		original := g.term(3)
		parts := slices.Collect(original.All())
		part := pick(g, parts...)
		if part.Op().IsProposition() || part.Op() == expr.OpSym && original.Uses(expr.OpDeriv) || part.Op() == expr.OpNum {
			return false
		}
		claim := expr.Eq(original, expr.Replace(original, part, pick(g, expr.Neg(part), expr.Abs(part), expr.Add(part, expr.One))))
		if refute.Search(claim, given, refute.Options{Quick: true}).Witness == nil {
			return false
		}
		if (derive.Prover{}).Prove(claim, given...).Verdict == derive.Proved {
			t.Errorf("proved a falsehood: %s |- %s", latex.Format(expr.And(given...)), latex.Format(claim))
		}
		return true
	})
}
