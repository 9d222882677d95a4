package derive_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

// read reads "assumptions |- claim".
func read(t testing.TB, text string) (claim *expr.Term, given []*expr.Term) {
	t.Helper()
	parts := strings.Split(text, "|-")
	if strings.TrimSpace(parts[0]) == "" {
		parts = parts[1:]
	}
	claim, given, err := derive.Read(parts[len(parts)-1], parts[:len(parts)-1]...)
	require.NoError(t, err, text)
	return claim, given
}

func claimLines(t testing.TB) []string {
	text, err := os.ReadFile("testdata/claims.txt")
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
}

func TestClaims(t *testing.T) {
	for _, line := range claimLines(t) {
		want, text, _ := strings.Cut(line, " ")
		claim, given := read(t, text)
		result := derive.Prover{Lenient: strings.HasPrefix(want, "document")}.Prove(claim, given...)
		switch want {
		case "proved":
			assert.Equal(t, derive.Proved, result.Verdict, line)
		case "wrong":
			assert.Equal(t, derive.Wrong, derive.Prover{}.Decide(claim, given...).Verdict, line)
		case "never":
			assert.NotEqual(t, derive.Proved, result.Verdict, line)
		default:
			assert.Equal(t, want == "document-holds", result.Verdict.Holds(), line)
		}
		if result.Theorem != nil {
			replayed, err := rules.Replay(nil, given, claim, result.Theorem.Proof())
			if assert.NoError(t, err, line) {
				assert.Len(t, replayed.Conditions(), len(result.Theorem.Conditions()), line)
			}
		}
	}
}

func TestConditionsAreThoseThatTheProofNeeds(t *testing.T) {
	for text, want := range map[string]string{
		`|- \sqrt{s^2} = s`:                                   `s > 0`,
		`|- \log(u^2 v) = 2 \log u + \log v`:                  `v > 0 \land u > 0`,
		`c > 0 |- \int_0^\infty e^{(t - c) x} dx = 1/(c - t)`: `t < c`,
	} {
		claim, given := read(t, text)
		result := derive.Prover{Lenient: true}.Prove(claim, given...)
		require.Equal(t, derive.Conditional, result.Verdict, text)
		assert.Equal(t, want, latex.Format(expr.And(result.Conditions...)), text)
	}
}

func TestValueOfAnUnsplitPowerKeepsItsDenominator(t *testing.T) {
	claim, given := read(t, `n \in \mathbb{N}, y \ne 0 |- (x/y)^n = 0`)
	value, _ := derive.Prover{}.Evaluate(claim.Arg(0), given...)
	assert.True(t, value.Has("y"), latex.Format(value))
}

func TestExpectationDoesNotSeeOneOutcome(t *testing.T) {
	random := expr.Call(expr.OpRandom, expr.Sym("x"))
	for _, text := range []string{
		`x \in \{0, 1\} |- \mathrm{E}[x]^2 = \mathrm{E}[x]`,
		`|- \mathrm{E}[x^2] = \mathrm{E}[x]^2`,
		`|- x > 0 \Rightarrow \mathrm{E}[|x|] = \mathrm{E}[x]`,
	} {
		claim, given := read(t, text)
		assert.False(t, derive.Prover{}.Prove(claim, append(given, random)...).Verdict.Holds(), text)
	}
}

func BenchmarkClaims(b *testing.B) {
	lines := claimLines(b)
	for b.Loop() {
		for _, line := range lines {
			_, text, _ := strings.Cut(line, " ")
			claim, given := read(b, text)
			derive.Prover{}.Decide(claim, given...)
		}
	}
}

func TestARulesDerivativeDoesNotSeeThroughDefinitions(t *testing.T) {
	step := rules.Step{Rule: "gamma-log-moment", With: expr.Bindings{"c": expr.One, "n": expr.One}}
	_, given := read(t, `a > 0, b > 0, b = 2 a |- a = a`)
	assert.Equal(t, derive.Proved, derive.Prover{}.By(step, given[:2]...).Verdict)
	assert.Equal(t, derive.Open, derive.Prover{}.By(step, given...).Verdict)
}

func TestTrueClaimsAreNotCalledWrong(t *testing.T) {
	for _, text := range []string{
		`|- \lim_{y \to \infty} (1/y + 10^{-12} \log\log\log\log y) = \infty`,
		`x > 2 |- \frac{x^2 - 2}{x - \sqrt{2}} = x + \sqrt{2}`,
		`x \in \mathbb{Z} |- \tan x \cos x = \sin x`,
	} {
		claim, given := read(t, text)
		assert.NotEqual(t, derive.Wrong, derive.Prover{}.Decide(claim, given...).Verdict, text)
	}
}
