package integral_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// sequent reads "assumption; assumption ⊢ claim".
func sequent(t testing.TB, text string) (claim *expr.Term, given []*expr.Term) {
	t.Helper()
	before, after, _ := strings.Cut(text, "⊢")
	claim, err := latex.Parse(after)
	require.NoError(t, err)
	given, err = latex.Assumptions(strings.FieldsFunc(strings.TrimSpace(before), func(r rune) bool { return r == ';' })...)
	require.NoError(t, err)
	return claim, given
}

func cases(t testing.TB, name string) []string {
	data, err := os.ReadFile("testdata/" + name + ".txt")
	require.NoError(t, err)
	var lines []string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestValues(t *testing.T) {
	for _, line := range cases(t, "values") {
		claim, given := sequent(t, line)
		assert.Equal(t, derive.Proved, derive.Prover{}.Prove(claim, given...).Verdict, line)
		twin := expr.Eq(claim.Arg(0), expr.Mul(expr.Two, claim.Arg(1)))
		assert.NotEqual(t, derive.Proved, derive.Prover{}.Prove(twin, given...).Verdict, "doubled: %s", line)
	}
}

func TestFalseClaims(t *testing.T) {
	for _, line := range cases(t, "false") {
		claim, given := sequent(t, line)
		assert.NotEqual(t, derive.Proved, derive.Prover{}.Prove(claim, given...).Verdict, line)
	}
}

func TestDivergence(t *testing.T) {
	for _, line := range cases(t, "divergent") {
		claim, given := sequent(t, line)
		assert.Equal(t, derive.Proved, derive.Prover{}.Prove(claim, given...).Verdict, line)
		assert.NotEqual(t, derive.Proved, derive.Prover{}.Prove(expr.Defined(claim.Arg(0)), given...).Verdict, "convergent: %s", line)
	}
}

func TestConditionsAreThoseOfConvergence(t *testing.T) {
	for integral, converges := range map[string]string{
		`⊢ \int_0^\infty y^{a-1} e^{-by} dy`:                        `a > 0, b > 0`,
		`a > 0; c > 0 ⊢ \int_c^\infty y^{-a} dy`:                    `a > 1`,
		`a > 0; b > 0 ⊢ \int_0^\infty y^{a+1} (1+y)^{-a-b} dy`:      `b > 2`,
		`v > 0 ⊢ \int_{-\infty}^\infty y (v+(y-m)^2)^{-(v+1)/2} dy`: `v > 1`,
		`⊢ \int_{-\infty}^\infty e^{ty - |y|} dy`:                   `-1 < t < 1`,
		`⊢ \int_{-\infty}^\infty \exp(ty - y - e^{-y}) dy`:          `t < 1`,
		`⊢ \int_0^\infty y^{2-a} (1+y) (2+y)^{-b-2} dy`:             `a < 3, a + b > 2`,
		`⊢ \int_0^1 y^{a-1} (1-y)^{b-1} (1 + y + y^2) \, dy`:        `a > 0, b > 0`,
	} {
		term, given := sequent(t, integral)
		want, err := latex.Assumptions(converges)
		require.NoError(t, err)
		_, result := derive.Prover{}.Evaluate(term, given...)
		require.Equal(t, derive.Conditional, result.Verdict, integral)
		for _, sides := range [][2][]*expr.Term{{want, result.Conditions}, {result.Conditions, want}} {
			scope := derive.Prover{}.Scope(slices.Concat(given, sides[0])...)
			assert.True(t, scope.Holds(expr.And(sides[1]...)), "%s needs %s", integral, latex.Format(expr.And(result.Conditions...)))
		}
	}
}

func BenchmarkValues(b *testing.B) {
	var claims []*expr.Term
	var givens [][]*expr.Term
	for _, line := range cases(b, "values") {
		claim, given := sequent(b, line)
		claims, givens = append(claims, claim), append(givens, given)
	}
	for i := 0; b.Loop(); i = (i + 1) % len(claims) {
		derive.Prover{}.Prove(claims[i], givens[i]...)
	}
}
