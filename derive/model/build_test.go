package model_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

func parse(t *testing.T, text string) *document.Document {
	t.Helper()
	doc, err := document.Parse("doc.md", []byte(text), document.Options{})
	require.NoError(t, err)
	return doc
}

func build(t *testing.T, text string) (*model.Model, error) {
	t.Helper()
	return model.Build(parse(t, text), check.Options{})
}

func describe(r model.Result) string {
	var cases []string
	for _, c := range r.Cases {
		cases = append(cases, strings.TrimSuffix(latex.Unicode(c.Value)+" if "+latex.Unicode(expr.And(c.When...)), " if true"))
	}
	return r.Name + ": " + strings.Join(cases, "; ")
}

func TestEveryStepOfTheLibraryIsProved(t *testing.T) {
	paths, err := filepath.Glob("../library/docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		doc, err := document.Read(path, document.Options{})
		require.NoError(t, err)
		for _, step := range check.Document(doc, check.Options{Strict: true}).Steps {
			assert.Contains(t, []derive.Verdict{derive.Proved, derive.Given}, step.Verdict, "%v: %s", step.Span, step.Message)
		}
	}
}

func TestFalsifyingAStepOfBetaStopsTheBuildThere(t *testing.T) {
	data, err := os.ReadFile("../library/docs/beta.md")
	require.NoError(t, err)
	text, falsified := string(data), 0
	for _, step := range check.Document(parse(t, text), check.Options{Strict: true}).Steps {
		if step.Verdict != derive.Proved {
			continue
		}
		falsified++
		side := step.RightSpan
		_, err := build(t, text[:side.Start]+"1 + "+text[side.Start:])
		var stop *model.Error
		if assert.ErrorAs(t, err, &stop, "line %d", step.Span.Line) {
			assert.Equal(t, step.Span.Line, stop.Span.Line, "%v", err)
		}
	}
	assert.Greater(t, falsified, 20)
}

const lomax = `Let $a > 0$. For $x > 0$,
$$ \mathrm{Lomax}(x \mid a) = \frac{a}{(1+x)^{a+1}} $$
`

func TestAWrittenResultKeepsItsFormAndGainsItsCases(t *testing.T) {
	m, err := build(t, lomax+`## Mean
Suppose $a > 1$.
$$ \mathbb{E}[x] = \int_0^\infty \frac{a x}{(1+x)^{a+1}} \, dx = \frac{a}{a-1} - 1 $$
<!-- ergo: derive mean mode -->`)
	require.NoError(t, err)
	d := m.Distributions[0]
	require.Len(t, d.Results, 2)
	assert.Equal(t, "Mean: a/(a − 1) − 1 if a > 1; ∞ if a ≤ 1", describe(d.Results[0]))
	assert.Equal(t, "Mode: 0", describe(d.Results[1]))
	assert.Equal(t, "a > 0", latex.Unicode(expr.And(d.Conditions...)))
}

func TestBuildStopsWithThePlaceAndTheCause(t *testing.T) {
	for _, row := range []struct{ text, want string }{
		{"<!-- ergo: derive mean -->\n$x = 1$", "doc.md:1:12: derive needs a density above it"},
		{lomax + "<!-- ergo: derive median -->", `doc.md:3:12: "median" is no goal`},
		{lomax + "<!-- ergo: derive -->", "doc.md:3:12: derive needs a goal"},
		{lomax + "<!-- ergo: derive posterior:Nobody -->", "doc.md:3:12: posterior needs the name of a likelihood"},
		{lomax + "<!-- ergo: derive posterior:Poisson -->", "doc.md:3:12: cannot derive the posterior"},
		{strings.Replace(lomax, "{a}", "{2a}", 1), "doc.md:2:29: this is no density: its total is 2, not 1"},
		{lomax + `$$ \mathrm{mode}[x] = \frac{1}{a} $$`, "doc.md:3:21: cannot prove that this is the mode, which is 0"},
		{"Let $c > 1$ and $a > c$.\n<!-- ergo: func F -->\n$$ F(a) = \\int_1^\\infty t^{-a} \\, dt = \\frac{1}{a-1} $$", "doc.md:2:12: the formula rests on c < a"},
		{"<!-- ergo: func 2x -->\n$$ f(x) = x $$", `doc.md:1:12: "2x" is no name in Go`},
		{"<!-- ergo: func F -->\n$$ f(x) = \\int_0^x t^t \\, dt $$", "doc.md:1:12: found no closed form"},
	} {
		_, err := build(t, row.text)
		assert.ErrorContains(t, err, row.want, row.text)
	}
}

func TestAStationaryPointThatIsAMinimumIsNoMode(t *testing.T) {
	_, err := build(t, `Let $0 < a < 1$. For $0 < x < 1$,
$$ \mathrm{Bowl}(x \mid a) = \frac{\Gamma(2a)}{\Gamma(a)^2} x^{a-1} (1-x)^{a-1} $$
Set the derivative to zero and solve.
$$ \begin{aligned} \frac{a-1}{x} - \frac{a-1}{1-x} &= 0 \\ \Rightarrow x &= \frac{1}{2} = \mathrm{mode}[x] \end{aligned} $$`)
	assert.ErrorContains(t, err, "cannot prove that this is the mode")
}

func TestFuncFindsItsInputsAndGradient(t *testing.T) {
	m, err := build(t, `Let $s > 0$ and $N \in \mathbb{N}$.
<!-- ergo: func Loss gradient -->
$$ L(s, m) = \sum_{n=1}^N \frac{(y_n - m)^2}{s} $$`)
	require.NoError(t, err)
	f := m.Funcs[0]
	assert.Equal(t, []model.Variable{{Name: "s"}, {Name: "m"}, {Name: "y", Shape: []string{"N"}}}, f.Inputs)
	require.Len(t, f.Gradient, 3)
	assert.Equal(t, []model.Index{{Name: "j", Length: "N"}}, f.Gradient[2].Indices)
	assert.Equal(t, ": 2(yⱼ − m)/s", describe(f.Gradient[2]))
}

func TestNumberedNamesAreSymbols(t *testing.T) {
	m, err := build(t, `Let $r_1 > 0$ and $r_2 > 0$. For $x > 0$,
$$ \mathrm{Race}(x \mid r_1, r_2) = (r_1 + r_2) e^{-(r_1 + r_2) x} $$
<!-- ergo: derive mean -->
<!-- ergo: func First -->
$$ w(r_2, r_1) = \frac{r_1}{r_1 + r_2} $$`)
	require.NoError(t, err)
	assert.Equal(t, "Mean: 1/(r₁ + r₂)", describe(m.Distributions[0].Results[0]))
	assert.Equal(t, []model.Variable{{Name: "r_2"}, {Name: "r_1"}}, m.Funcs[0].Inputs)
}

func TestFitsAndUpdates(t *testing.T) {
	m, err := build(t, `Let $0 < p \le 1$. For $x \in \mathbb{N}_0$,
$$ \mathrm{Failures}(x \mid p) = p (1-p)^x $$
<!-- ergo: derive mle -->
Let $a > 0$. For $0 < q < 1$,
$$ \mathrm{Prior}(q \mid a) = a q^{a-1} $$
<!-- ergo: derive mean -->`)
	require.NoError(t, err)
	fits := m.Distributions[0].Fits
	require.Len(t, fits, 2)
	assert.Equal(t, "FitFailuresCounts", fits[1].Name)
	assert.Equal(t, ": N/(N + S) if S > 0; 1 if S ≤ 0", describe(fits[1].Parameters[0]))

	_, err = build(t, `Let $a > 0$. For $0 < q < 1$,
$$ \mathrm{Prior}(q \mid a) = a q^{a-1} $$
<!-- ergo: derive posterior:Bernoulli -->`)
	assert.ErrorContains(t, err, "an update must stay in the prior's family")
}
