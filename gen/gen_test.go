package gen

import (
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dave/jennifer/jen"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

func generate(t *testing.T, text string) ([]File, error) {
	dir := t.TempDir()
	path := filepath.Join(dir, "model.md")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return Generate([]string{path}, Options{Dir: dir, Package: "p"})
}

func TestFalsifyingAnyStepOfBetaStopsAtThatStep(t *testing.T) {
	text, err := os.ReadFile("../derive/library/docs/beta.md")
	require.NoError(t, err)
	lines, steps := strings.Split(string(text), "\n"), 0
	for i, line := range lines {
		if !strings.HasPrefix(line, "&= ") && !strings.HasPrefix(line, `\Rightarrow`) {
			continue
		}
		steps++
		t.Run(fmt.Sprint("line ", i+1), func(t *testing.T) {
			t.Parallel()
			falsified := slices.Clone(lines)
			falsified[i] = strings.Replace(line, "&= ", "&= 1 + ", 1)
			files, err := generate(t, strings.Join(falsified, "\n"))
			assert.Empty(t, files)
			assert.ErrorAs(t, err, new(*UnprovedError))
			assert.ErrorContains(t, err, fmt.Sprintf("model.md:%d:", i+1))
		})
	}
	assert.Greater(t, steps, 20)
}

func TestIdentifiers(t *testing.T) {
	for tex, want := range map[string]string{
		`\alpha`: "alpha", `\alpha'`: "alphaPrime", `\mu_{ML}`: "muML", `\bar{x}`: "xBar", `N`: "n", `a_0`: "a0",
		`\theta^*`: "thetaStar", `\boldsymbol{\mu}`: "mu", `\mathrm{rate}`: "rate", `\text{2nd}`: "x2nd", `\text{速度}`: "速度",
	} {
		assert.Equal(t, want, identifier(tex))
		assert.True(t, token.IsExported(exported(identifier(tex))), tex)
	}
}

func TestScopeAvoidsKeywordsImportsAndItself(t *testing.T) {
	outer := &scope{}
	outer.claim("a")
	assert.Equal(t, []string{"type2", "len2", "math2", "a2", "a3", "b"}, mapped([]string{"type", "len", "math", "a", "a", "b"}, outer.inner().claim))
}

func testFrame() *frame {
	f := (&source{names: &scope{}}).frame("")
	f.arguments(model.Variable{Name: "a"}, model.Variable{Name: "b"}, model.Variable{Name: "p", Shape: []string{"K"}})
	return f
}

func TestTermsKeepTheirGroupingInGo(t *testing.T) {
	for tex, want := range map[string]string{
		`a - (b - 1)`:           "a - (b - 1)",
		`\frac{a}{2b}`:          "a / (2 * b)",
		`\frac{1}{2} a`:         "0.5 * a",
		`(a + b)^2`:             "(a + b) * (a + b)",
		`-(-a)`:                 "-(-a)",
		`\frac{K}{2} + p_{a+1}`: "float64(len(p))/2 + p[int(a)]",
	} {
		assert.Equal(t, want, fmt.Sprintf("%#v", jen.Add(testFrame().number(latex.MustParse(tex)))), tex)
	}
}

func TestConditionsAreTestedOnce(t *testing.T) {
	props, err := latex.Assumptions(`0 \le a \le 1`, `0 < a`, `b \in \mathbb{N}_0`, `p_k \ge 0`, `p_j > 0`, `K \in \mathbb{N}_0`)
	require.NoError(t, err)
	f := testFrame()
	assert.Equal(t,
		"a <= 1 && a > 0 && rt.Integral(b) && b >= 0 && rt.All(len(p), func(j int) bool { return p[j] > 0 && p[j] <= math.MaxFloat64 })",
		fmt.Sprintf("%#v", jen.Add(f.test(needed(withFinite(props, f.vars...), nil, f.vars)...))))
}

func TestTextStaysInItsComment(t *testing.T) {
	hostile := "a\n}\nfunc init() {} /* \r\ufeff\x00 */\n//go:build ignore"
	doc := comment{}.say("%s", hostile).display(hostile).cases(hostile, []model.Case{{Value: expr.Sym(hostile)}})
	for line := range strings.Lines(fmt.Sprintf("%#v", doc.code().Var().Id("x").Int())) {
		assert.Regexp(t, `^(//\s|var x int)`, line)
	}
}

func TestMeasurementRefusesWrongValuesAndReportsExtremeOnes(t *testing.T) {
	vars := []model.Variable{{Name: "x"}}
	trials := newSampler(vars).trials(6, nil)
	exact := func(p point) ([]float64, error) { return []float64{p.Numbers["x"]}, nil }
	off := func(units, beyond float64) func(point) [][]float64 {
		return func(p point) [][]float64 {
			if x := p.Numbers["x"]; x > beyond {
				return [][]float64{{x * (1 + units*0x1p-52)}}
			}
			return [][]float64{{p.Numbers["x"]}}
		}
	}
	assert.Equal(t, 256.0, measure(trials, 0, exact, off(100, 0)).bound())
	assert.Contains(t, strings.Join(measure(trials, 0, exact, off(1e6, 1000)).describe(nil), ""), "It is not accurate")
	s := &source{model: &model.Model{Source: "m.md"}}
	assert.ErrorContains(t, s.guarded(3, "F", func() { measure(trials, 0, exact, off(1e6, 0)) }), "m.md:3:1: cannot generate F: at x = ")
}

func TestBatchesFollowTheShapeOfTheDensity(t *testing.T) {
	for want, density := range map[string]string{
		"Square: rt.SquareTerm{Weight: -0.5, Center: 0, Width: d.s}": `\frac{x}{s^2} e^{-x^2/(2 s^2)}`,
		"Rounded: true": `\frac{x}{s^2} e^{-x/s}`,
		"rt.Lanes":      `\frac{3 x^2}{s^3} e^{-(x/s)^3}`,
	} {
		files, err := generate(t, `Let $s > 0$. For $x > 0$, $$\mathrm{Wait}(x \mid s) = `+density+`$$`)
		require.NoError(t, err)
		assert.Contains(t, string(files[0].Data), want)
	}
}

func BenchmarkLibrary(b *testing.B) {
	for b.Loop() {
		_, err := Generate([]string{"../derive/library/docs"}, Options{Dir: b.TempDir(), Package: "dist"})
		require.NoError(b, err)
	}
}

func TestLineEndsOfACheckoutAreNotStale(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a_ergo.go")
	require.NoError(t, os.WriteFile(path, []byte("package a\r\n"), 0o666))
	assert.Empty(t, Stale([]File{{path, []byte("package a\n")}}))
	assert.Equal(t, []string{path}, Stale([]File{{path, []byte("package b\n")}}))
}
