package ruletest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/rules"
)

func write(t *testing.T, text string) string {
	file := filepath.Join(t.TempDir(), "mine.rules")
	require.NoError(t, os.WriteFile(file, []byte(text), 0o666))
	return file
}

func TestFalseRulesAreRefused(t *testing.T) {
	for name, fields := range map[string]string{
		"at a closed end":       `from: \frac{x}{x}|to: 1|when: 0 \le x < 1`,
		"on a short interval":   `from: \max(x, 10^{-9})|to: x|when: x > 0`,
		"by a tiny amount":      `from: \operatorname{erf}(x)|to: 1|when: x > 7`,
		"for a negative length": `from: \sum_{k=1}^n 2k|to: n (n + 1)`,
		"by divergence":         `from: \int_1^\infty x^{-a} \, dx|to: \frac{1}{a - 1}|when: a > 0`,
		"for a long sum":        `from: \sum_{k=0}^4 \binom{n}{k}|to: 2^n|when: n \in \mathbb{N}`,
		"as an inequality":      `claim: x < x^2|when: x > 0`,
		"for some function":     `functions: f|from: \int_{-1}^1 f(x) \, dx|to: 2 \int_0^1 f(x) \, dx`,
		"for one with a pole":   `functions: f|from: \int_{-1}^1 f(x) \, dx|to: 0|when: \forall x (x > 0 \Rightarrow f(-x) = -f(x))`,
		"under dependence":      `from: \mathrm{E}[x y]|to: \mathrm{E}[x] \mathrm{E}[y]`,
	} {
		_, err := Load(write(t, "rule mine\n"+strings.ReplaceAll(fields, "|", "\n")))
		var refusal *FalseRule
		assert.ErrorAs(t, err, &refusal, name)
	}
}

const floorRules = `
rule floor-halves
  from: \lfloor x + \frac{1}{2} \rfloor
  to: \lfloor 2 x \rfloor - \lfloor x \rfloor
  example: \lfloor t + \frac{1}{2} \rfloor + \lfloor t \rfloor = \lfloor 2 t \rfloor
rule square
  from: (x + 1)^2
  to: x^2 + 2 x + 1
`

func TestProofsNameTheAxiomsTheyRestOn(t *testing.T) {
	set, err := Load(write(t, floorRules))
	require.NoError(t, err)
	axiom := set.Lookup("floor-halves")
	assert.True(t, set.IsAxiom(axiom))
	assert.False(t, set.IsAxiom(set.Lookup("square")))

	claim, _, err := derive.Read(axiom.Examples[0].Text)
	require.NoError(t, err)
	result := derive.Prover{Rules: set}.Prove(claim)
	require.Equal(t, derive.Proved, result.Verdict, result.Message)
	assert.Equal(t, []*rules.Rule{axiom}, result.Theorem.Axioms())
}

type recorder struct{ failures []string }

func (*recorder) Helper() {}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func TestRunReportsEachFailure(t *testing.T) {
	Run(t, write(t, floorRules))

	var r recorder
	file := write(t, floorRules+"  blocked: 1 + 1 = 2\n  example: \\frac{d}{dx} x = 2\n")
	Run(&r, file)
	assert.Equal(t, []string{
		file + ":9: rule square: the blocked example was proved",
		file + ":10: rule square: the example is false: at x = 2 the left side is 1, the right side is 2",
	}, r.failures)
}
