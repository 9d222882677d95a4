package series_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
)

type claim struct {
	text  string
	goal  *expr.Term
	given []*expr.Term
}

// claims reads a file of testdata. A line is a claim, after any assumptions and "|-".
func claims(t testing.TB, file string) (all []claim) {
	text, err := os.ReadFile("testdata/" + file)
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		parts := strings.Split(line, " |- ")
		goal, given, err := derive.Read(parts[len(parts)-1], parts[:len(parts)-1]...)
		require.NoError(t, err, line)
		all = append(all, claim{line, goal, given})
	}
	return all
}

var trueFiles = []string{"sums.txt", "limits.txt"}

// Each true claim has a twin, with 1 added to its right side or an infinity turned round.
func TestTrueClaimsAreProvedAndTheirTwinsAreNot(t *testing.T) {
	for _, file := range trueFiles {
		for _, c := range claims(t, file) {
			result := derive.Prover{}.Prove(c.goal, c.given...)
			assert.True(t, result.Verdict == derive.Proved, "%s\n%s %s %v", c.text, result.Verdict, result.Message, result.Conditions)
			wrong := expr.Add(c.goal.Arg(1), expr.One)
			if expr.Infinity(c.goal.Arg(1)) != 0 {
				wrong = expr.Neg(c.goal.Arg(1))
			}
			twin := derive.Prover{}.Prove(expr.Eq(c.goal.Arg(0), wrong), c.given...)
			assert.NotEqual(t, derive.Proved, twin.Verdict, "the twin of %s", c.text)
		}
	}
}

func TestFalseClaimsAreNotProved(t *testing.T) {
	for _, c := range claims(t, "false.txt") {
		assert.NotEqual(t, derive.Proved, derive.Prover{}.Prove(c.goal, c.given...).Verdict, c.text)
	}
}

func BenchmarkProve(b *testing.B) {
	for _, file := range trueFiles {
		all := claims(b, file)
		b.Run(file, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				c := all[i%len(all)]
				derive.Prover{}.Prove(c.goal, c.given...)
			}
		})
	}
}
