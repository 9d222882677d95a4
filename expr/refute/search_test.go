package refute

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// read parses "assumption; … ⊢ claim".
func read(t testing.TB, line string) (claim *expr.Term, given []*expr.Term) {
	t.Helper()
	if assumptions, rest, found := strings.Cut(line, "⊢"); found {
		var err error
		given, err = latex.Assumptions(strings.Split(assumptions, ";")...)
		require.NoError(t, err, line)
		line = rest
	}
	claim, err := latex.Parse(line)
	require.NoError(t, err, line)
	return claim, given
}

func lines(t testing.TB, path string) (claims []string) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, "#") {
			claims = append(claims, strings.TrimSpace(line))
		}
	}
	return claims
}

func searchLine(t testing.TB, line string, opt Options) Result {
	claim, given := read(t, line)
	return Search(claim, given, opt)
}

func TestTrueClaimsAreNeverRefuted(t *testing.T) {
	for _, line := range lines(t, "testdata/true.txt") {
		result := searchLine(t, line, Options{})
		assert.NotEqual(t, Differs, result.Outcome, "%s: %v", line, result.Witness)
	}
}

func TestFalseClaimsAreRefuted(t *testing.T) {
	for _, line := range lines(t, "testdata/false.txt") {
		assert.Equal(t, Differs, searchLine(t, line, Options{}).Outcome, line)
	}
}

func TestWitnessesAreReadable(t *testing.T) {
	for line, want := range map[string]string{
		`a > 0 ⊢ \Gamma(a+2) = (a+1) \Gamma(a)`: `at a = 2 the left side is 6, the right side is 3`,
		`q = 1 - p; 0 < p < 1 ⊢ q^2 = 1 - p^2`:  `at p = 3/4, q = 1/4 the left side is 1/16, the right side is 7/16`,
		`u_i > 0 ⊢ u_3 = -u_3`:                  `at u_3 = 2 the left side is 2, the right side is -2`,
		`\frac{x}{x} = 1`:                       `at x = 0 the left side is undefined (division by zero)`,
		`\pi = 3.14159265358979`:                `the left side is 3.1415926535897932, the right side is 3.14159265358979`,
	} {
		assert.Equal(t, want, searchLine(t, line, Options{}).Witness.String())
	}
}

func TestLenientSearchAllowsForUnstatedConditions(t *testing.T) {
	for line, want := range map[string]Outcome{
		`\frac{x^2 - 1}{x - 1} = x + 1`:                          Agrees,
		`\ln(ab) = \ln a + \ln b`:                                Agrees,
		`\sqrt{s^2} = s`:                                         Agrees,
		`\sum_{k=0}^\infty x^k = \frac{1}{1-x}`:                  Agrees,
		`\sin(n \pi) = 0`:                                        Agrees,
		`\ln(-x) = \ln |x|`:                                      Agrees,
		`s < 0 ⊢ \sqrt{s^2} = s`:                                 Differs,
		`\ln(a + b) = \ln a + \ln b`:                             Differs,
		`\frac{1}{x - x} = 1`:                                    Differs,
		`a > 0 ⊢ \int_1^\infty x^{-a} \, dx = \frac{1}{a-1}`:     Differs,
		`a > 0 ⊢ \int_0^\infty e^{(t-a)x} \, dx = \frac{1}{a-t}`: Agrees,
	} {
		result := searchLine(t, line, Options{Lenient: true})
		assert.Equal(t, want, result.Outcome, "%s: %v", line, result.Witness)
	}
}

func TestUninterpretedTermsAreModelledOnlyOnRequest(t *testing.T) {
	x := expr.Sym("x")
	mean := func(t *expr.Term) *expr.Term { return expr.Call(expr.OpExpect, t) }
	square := func(t *expr.Term) *expr.Term { return expr.Pow(t, expr.Two) }
	f, slope := expr.Apply("f", x), expr.Apply("f'", x)
	random := []*expr.Term{expr.Call(expr.OpRandom, x)}
	for _, c := range []struct {
		claim *expr.Term
		opt   Options
		want  Outcome
	}{
		{expr.Eq(mean(square(expr.Sub(x, mean(x)))), expr.Sub(mean(square(x)), square(mean(x)))), Options{Random: true}, Agrees},
		{expr.Eq(mean(square(x)), square(mean(x))), Options{Random: true}, Differs},
		{expr.Eq(expr.Deriv(square(f), x), expr.Mul(expr.Two, f, slope)), Options{Smooth: true}, Agrees},
		{expr.Eq(expr.Deriv(expr.Apply("f_X", x), x), expr.Apply("f'_X", x)), Options{Smooth: true}, Agrees},
		{expr.Eq(expr.Apply("p", expr.Eq(x, expr.Zero)), expr.Apply("p", expr.Eq(x, expr.One))), Options{Smooth: true}, Differs},
		{expr.Eq(expr.Deriv(square(f), x), expr.Mul(f, slope)), Options{Smooth: true}, Differs},
	} {
		assert.Equal(t, c.want, Search(c.claim, random, c.opt).Outcome, c.claim)
		assert.Equal(t, c.want, c.opt.Screen(c.claim, random), c.claim)
		assert.Equal(t, Unknown, Search(c.claim, random, Options{}).Outcome, c.claim)
	}
}

func TestAnUncheckableHypothesisBlocksOnlyWhatItTouches(t *testing.T) {
	x, y := expr.Sym("x"), expr.Sym("y")
	for hypothesis, want := range map[*expr.Term]Outcome{
		expr.Gt(expr.Apply("f", x), y): Unknown, expr.Gt(expr.Apply("f", y), y): Differs, expr.Eq(y, expr.Apply("f", x)): Differs,
	} {
		assert.Equal(t, want, Search(expr.Eq(x, expr.Two), []*expr.Term{hypothesis}, Options{}).Outcome, hypothesis)
	}
}

func TestScreen(t *testing.T) {
	for line, want := range map[string]Outcome{`(a+b)^2 = a^2 + 2ab + b^2`: Agrees, `(a+b)^2 = a^2 + b^2`: Differs, `\int_0^\infty \sin x \, dx = 1`: Unknown} {
		assert.Equal(t, want, Screen(read(t, line)), line)
	}
}

func BenchmarkSearch(b *testing.B) {
	for name, line := range map[string]string{
		"true":     `a > 0; b > 0 ⊢ \mathrm{B}(a+1, b) = \frac{a}{a+b} \mathrm{B}(a, b)`,
		"false":    `a > 0; b > 0 ⊢ \mathrm{B}(a+1, b) = \frac{b}{a+b} \mathrm{B}(a, b)`,
		"integral": `s > 0 ⊢ \int_0^\infty x e^{-x^2/s} \, dx = s`,
	} {
		claim, given := read(b, line)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Search(claim, given, Options{Quick: true})
			}
		})
	}
}
