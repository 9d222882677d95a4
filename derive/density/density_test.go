package density_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/density"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// answer derives goals from a name in the library, or from a formula and its assumptions, divided by semicolons.
func answer(t *testing.T, source, goals string) *density.Printout {
	t.Helper()
	request, words := density.Request{Variable: "x"}, strings.Fields(goals)
	source, request.Prior, _ = strings.Cut(source, " under ")
	if fields := strings.Split(source, ";"); len(fields) > 1 {
		request.Density, request.Assume = fields[0], fields[1:]
	} else {
		words = append(words, source)
	}
	printout, err := request.Answer(derive.Prover{}, words, nil)
	require.NoError(t, err)
	return printout
}

func describe(cases []density.Case) string {
	var texts []string
	for _, c := range cases {
		text := latex.Unicode(c.Value)
		if len(c.When) > 0 {
			text += " if " + latex.Unicode(expr.And(c.When...))
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "; ")
}

var results = []struct{ source, goal, want string }{
	{`x^{a-1} e^{-2x}; x > 0; a > 0`, "normalization", "Γ(a)/2ᵃ"},
	{"Beta", "variance", "α β/((α + β)²·(α + β + 1))"},
	{"Beta", "mode", "(α − 1)/(α + β − 2) if α > 1 and β > 1; 0 if α ≤ 1 and β > 1; 0 if α < 1 and β ≥ 1; 1 if β ≤ 1 and α > 1; 1 if β < 1 and α ≥ 1"},
	{"Gamma", "moment", "Γ(α + r)/(βʳ Γ(α))"},
	{"Gamma", "skewness", "2/√α"},
	{"Gamma", "mgf", "β^α/(β − t)^α if t < β; ∞ if β ≤ t"},
	{"Gamma", "fisher", "ψ′(α) | −1/β | α/β²"},
	{"Gamma", "entropy", "α + log Γ(α) + (1 − α) ψ(α) − log β"},
	{"InverseGamma", "variance", "β²/((α − 1)²·(α − 2)) if α > 2; ∞ if 1 < α ≤ 2"},
	{"Weibull", "variance", "λ²·(Γ(1 + 2/k) − Γ(1 + 1/k)²)"},
	{"Weibull", "mode", "λ·((k − 1)/k)^(1/k) if k > 1; 0 if k ≤ 1"},
	{`\frac{k}{s} (\frac{x-c}{s})^{k-1} e^{-((x-c)/s)^k}; x > c; k, s > 0`, "variance", "s²·(Γ(1 + 2/k) − Γ(1 + 1/k)²)"},
	{`\frac{x^{a_1-1} (1+x)^{-a_1-a_2}}{\mathrm{B}(a_1, a_2)}; x > 0; a_1, a_2 > 0`, "mean", "a₁/(a₂ − 1) if a₂ > 1; ∞ if a₂ ≤ 1"},
	{`6 x (1-x); 0 < x < 1`, "variance", "1/20"},
	{"Laplace", "mode", "μ"},
	{"Laplace", "kurtosis", "6"},
	{"Pareto", "score", "1/α + log c − log x | α/c"},
	{"Exponential", "kl", "(λ′ − λ)/λ + log λ − log λ′"},
	{`2/x^3; x > 1`, "variance", "∞"},
	{`\frac{t^2}{1+t} (1+x) e^{-t x}; x > 0; t > 0`, "mode", "(1 − t)/t if t < 1; 0 if t ≥ 1"},
	{`\frac{a}{s} (x/s)^{-1-a} e^{-(x/s)^{-a}}; x > 0; a, s > 0`, "mean", "s Γ(1 − 1/a) if a > 1; ∞ if a ≤ 1"},
	{`\frac{k}{2} |x|^{k-1} e^{-|x|^k}; k > 0`, "variance", "Γ(1 + 2/k)"},
	{`\frac{1}{2a} \sin(x/a); 0 < x < \pi a; a > 0`, "mode", "π a/2"},
	{`2 (e^{-x} - e^{-2x}); x > 0`, "mode", "log 2"},
	{`r \mathrm{B}(x, r+1); x \in \mathbb{N}; r > 0`, "mean", "r/(r − 1) if r > 1; ∞ if r ≤ 1"},
	{`r \mathrm{B}(x, r+1); x \in \mathbb{N}; r > 0`, "variance", "r²/((r − 1)²·(r − 2)) if r > 2; ∞ if 1 < r ≤ 2"},
	{`\sqrt{\frac{c}{2\pi}} (x-m)^{-3/2} e^{-c/(2(x-m))}; x > m; c > 0`, "mean", "∞"},
	{`\frac{1}{2 b x} e^{-|\log x|/b}; x > 0; b > 0`, "mean", "1/((1 − b)(b + 1)) if b < 1; ∞ if b ≥ 1"},
	{`1/b; 0 < x < b; b > 0`, "mgf", "(exp(b t) − 1)/(b t) if t ≠ 0; 1 if t = 0"},
	{"Binomial", "variance", "n p·(1 − p)"},
	{"Poisson", "skewness", "1/√λ if λ > 0"},
	{"Poisson", "mode", "⌊λ⌋ if 0 ≤ ⌊λ⌋ < λ; 0 if λ < 1"},
	{"Poisson", "mle", "(∑ᵢ₌₁^N xᵢ)/N if ∑ᵢ₌₁^N xᵢ > 0; 0 if ∑ᵢ₌₁^N xᵢ ≤ 0"},
	{"Uniform", "mle", "xₘᵢₙ if xₘᵢₙ < xₘₐₓ | xₘₐₓ if xₘᵢₙ < xₘₐₓ"},
	{`l e^{-l (x-m)}; x > m; l > 0`, "mle", "xₘᵢₙ | N/(∑ᵢ₌₁^N xᵢ − N xₘᵢₙ) if N xₘᵢₙ < ∑ᵢ₌₁^N xᵢ"},
	{`\sqrt{\frac{c}{2\pi}} (x-m)^{-3/2} e^{-c/(2(x-m))}; x > m; c > 0`, "mle", "N/(2∑ᵢ₌₁^N 1/(2(xᵢ − m))) if ∑ᵢ₌₁^N 1/(2(xᵢ − m)) > 0"},
	{"Dirichlet", "mode", "(αⱼ − 1)/(∑ₖ₌₁^K (αₖ − 1)) if ∀k (αₖ ≥ 1) and ∑ₖ₌₁^K (αₖ − 1) > 0"},
	{"Poisson under Gamma", "posterior", "α + x | β + 1"},
	{"Geometric under Beta", "sample-posterior", "N + α | ∑ᵢ₌₁^N xᵢ + β − N"},
	{"Multinomial under Dirichlet", "posterior", "αⱼ + xⱼ"},
	{"Exponential under Gamma", "marginal", "α β^α/(β + x)^(α + 1)"},
}

func TestResultsAndTheirPrintoutsCheck(t *testing.T) {
	for _, row := range results {
		t.Run(row.source+" "+row.goal, func(t *testing.T) {
			printout := answer(t, row.source, row.goal)
			d := printout.Answers[0]
			require.NoError(t, d.Err)
			var parts []string
			for _, part := range d.Parts {
				parts = append(parts, describe(part.Cases))
				for _, c := range part.Cases {
					assert.NotEmpty(t, c.Theorems)
					assert.NotContains(t, c.Theorems, nil)
				}
			}
			assert.Equal(t, row.want, strings.Join(parts, " | "))

			doc, err := document.Parse("printout.md", []byte(printout.Markdown()), document.Options{})
			require.NoError(t, err)
			proved := 0
			for _, step := range check.Document(doc, check.Options{Strict: true}).Steps {
				assert.Contains(t, []derive.Verdict{derive.Proved, derive.Given}, step.Verdict, "%s = %s: %s", step.LHS, step.RHS, step.Message)
				if step.Verdict == derive.Proved {
					proved++
				}
			}
			assert.Positive(t, proved)
		})
	}
}

func TestGoalsWithNoAnswerSayWhy(t *testing.T) {
	for _, row := range []struct{ source, goal, want string }{
		{`x^{a-1} e^{-x}; x > 0; a > 0`, "mean", "this is no density: its total is Γ(a), not 1"},
		{`1/x; x > 1`, "mode", "this is no density: its total is ∞, not 1"},
		{`3x - 1/2; 0 < x < 1`, "mean", "this is no density: it is negative or undefined at x = "},
		{"Cauchy", "mean", "E[x] has no finite value"},
		{"Poisson", "entropy", "found no closed form for E[log(x!)]"},
		{"Uniform", "mode", "the maximum is not unique"},
		{`\frac{1}{\pi \sqrt{x (1-x)}}; 0 < x < 1`, "mode", "found no closed form for a single point"}, // its stationary point is a minimum
		{`\frac{3}{2} x^2; -1 < x < 1`, "mode", "cannot prove that there is just one peak"},
		{"Beta", "mle", "found no closed form"},
		{`(x-m) e^{m-x}; x > m`, "mle", "moves the support"}, // the density vanishes at m, so m is not the least observation
		{"Beta", "covariance", "a covariance needs a density of a vector"},
		{"Cauchy under Normal", "posterior", "the posterior is of neither the prior's family nor one in the library"},
	} {
		assert.ErrorContains(t, answer(t, row.source, row.goal).Answers[0].Err, row.want, "%s %s", row.source, row.goal)
	}
}

// The mode must beat its neighbours numerically too, in whichever case a point falls.
func TestModesBeatNearbyPoints(t *testing.T) {
	for _, name := range []string{"Beta", "Gamma", "Weibull", "LogNormal", "Kumaraswamy", "Gumbel"} {
		printout := answer(t, name, "mode")
		d := printout.Density
		require.NoError(t, printout.Answers[0].Err, name)
		general := printout.Answers[0].Parts[0].Cases[0]
		points := refute.Sample(append(general.When, d.Ranges...), 4, general.Value)
		require.NotEmpty(t, points, name)
		for _, point := range points {
			for _, step := range []*expr.Term{expr.Frac(1, 1000), expr.Frac(-1, 1000)} {
				near := expr.Add(general.Value, expr.Mul(step, expr.Div(general.Value, expr.Add(expr.One, expr.Abs(general.Value)))), expr.Mul(step, step))
				gap, err := refute.Float64(expr.Sub(d.Formula.With("x", general.Value), d.Formula.With("x", near)), point)
				require.NoError(t, err)
				assert.Positive(t, gap, "%s at %v", name, point)
			}
		}
	}
}

func TestLogDensityAtTheEdges(t *testing.T) {
	for name, want := range map[string]string{
		"Gamma":   "−∞ if x = 0 and α > 1; log β if x = 0 and α = 1; ∞ if x = 0 and α < 1",
		"Poisson": "0 if λ = 0 and x = 0; −∞ if λ = 0",
		"Normal":  "",
	} {
		family := library.Lookup(name)
		d, err := density.FromLibrary(family, family.Forms[0])
		require.NoError(t, err)
		cases, err := density.LogDensity(derive.Prover{}, d)
		require.NoError(t, err)
		assert.Equal(t, want, describe(cases[1:]), name)
	}
}

func TestEveryFormInTheLibraryIsADensity(t *testing.T) {
	for _, family := range library.Densities() {
		for _, form := range family.Forms {
			d, err := density.FromLibrary(family, form)
			require.NoError(t, err, "%s: %s", family.Name, form.Title)
			if total := d.Support.Total; d.Support.Discrete && total != nil && total.IsInt(1) {
				// No rule sums over one-hot vectors, but their factorials are 1, which makes this a multinomial.
				d.Formula = expr.Div(d.Formula, latex.MustParse(`\prod_{k=1}^K x_k!`))
			}
			_, err = density.LogDensity(derive.Prover{}, d)
			assert.NoError(t, err, "%s: %s", family.Name, form.Title)
		}
	}
}
