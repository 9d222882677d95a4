package check_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/expr/latex"
)

func checked(t testing.TB, text string, opt check.Options) *check.Report {
	doc, err := document.Parse("doc.md", []byte(text), document.Options{})
	require.NoError(t, err)
	return check.Document(doc, opt)
}

func verdicts(report *check.Report) (all []derive.Verdict) {
	for _, step := range report.Steps {
		all = append(all, step.Verdict)
	}
	return all
}

// TestVerdicts holds every line of the scripts' documents against its "want" comment.
func TestVerdicts(t *testing.T) {
	want := regexp.MustCompile(`(?:<!--|%) want ([a-z ]*[a-z])`)
	scripts, err := filepath.Glob("../../testdata/check/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, scripts)
	for _, script := range scripts {
		archive, err := txtar.ParseFile(script)
		require.NoError(t, err)
		for _, file := range archive.Files {
			t.Run(filepath.Base(script)+"/"+file.Name, func(t *testing.T) {
				got, why := map[int][]string{}, map[int]string{}
				for _, step := range checked(t, string(file.Data), check.Options{}).Steps {
					got[step.Span.Line] = append(got[step.Span.Line], string(step.Verdict))
					why[step.Span.Line] += step.Message + "; "
				}
				for i, line := range strings.Split(string(file.Data), "\n") {
					wanted := ""
					if match := want.FindStringSubmatch(line); match != nil {
						wanted = match[1]
					}
					assert.Equal(t, wanted, strings.Join(got[i+1], " "), "line %d: %s\n%s", i+1, line, why[i+1])
				}
			})
		}
	}
}

const derivation = `Let $a > 0$ and $b > 0$. For $x > 0$ the density is
$$ \mathrm{Shape}(x \mid a, b) = \frac{b^a}{\Gamma(a)} x^{a-1} e^{-b x} $$
<!-- ergo: derive mean -->
$$
\begin{aligned}
\mathbb{E}[x] &= \int_0^\infty x \, \mathrm{Shape}(x \mid a, b) \, dx \\
&= \int_0^\infty \frac{b^a}{\Gamma(a)} x^{a} e^{-b x} \, dx
\end{aligned}
$$
Put $a = a' - 1$.
$$
\begin{aligned}
\mathbb{E}[x] &= \frac{a' - 1}{b} \int_0^\infty \frac{b^{a'}}{\Gamma(a')} x^{a'-1} e^{-b x} \, dx \\
&= \frac{a' - 1}{b} \int_0^\infty \mathrm{Shape}(x \mid a', b) \, dx \\
&= \frac{a}{b}
\end{aligned}
$$
<!-- ergo: func Twice -->
$$ T(a, b) = 2 a' / b $$
`

func TestReportTellsWhatIsEstablished(t *testing.T) {
	report := checked(t, derivation, check.Options{Strict: true})
	require.Len(t, report.Densities, 1)
	density := report.Densities[0]
	assert.Equal(t, `\mathrm{Shape}`, density.Name)
	require.Len(t, density.Support, 1)
	assert.Equal(t, "x > 0", latex.Format(density.Support[0]))
	assert.Len(t, density.Given, 2)

	mean := report.Results[len(report.Results)-1]
	assert.Equal(t, `\frac{a}{b}`, latex.Format(mean.Closed))
	assert.Nil(t, report.Unsupported(mean.Steps...))

	require.Len(t, report.Directives, 2)
	assert.Equal(t, []string{"mean"}, report.Directives[0].Words)
	assert.False(t, report.Directives[1].Value.Has("a'"), "definitions are written out")
}

func TestAFalsifiedStepIsTheFirstUnsupported(t *testing.T) {
	for line, slip := range map[int][2]string{
		6:  {`x \, \mathrm{Shape}`, `x^2 \, \mathrm{Shape}`},
		7:  {`x^{a} e`, `x^{a+1} e`},
		13: {`x^{a'-1}`, `x^{a'}`},
		14: {`(x \mid a', b) \, dx`, `(x \mid a', b) \, x \, dx`},
		15: {`\frac{a}{b}`, `\frac{b}{a}`},
	} {
		report := checked(t, strings.Replace(derivation, slip[0], slip[1], 1), check.Options{Strict: true})
		var steps []int
		for _, result := range report.Results {
			steps = append(steps, result.Steps...)
		}
		first := report.Unsupported(steps...)
		require.NotNil(t, first, slip[1])
		assert.Equal(t, line, first.Span.Line, slip[1])
		assert.Equal(t, derive.Wrong, first.Verdict, slip[1])
	}
}

func TestLettersDoNotMatter(t *testing.T) {
	letters := regexp.MustCompile(`\b[abx]\b`)
	renamed := letters.ReplaceAllStringFunc(strings.ReplaceAll(derivation, "dx", "d x"), func(letter string) string {
		return map[string]string{"a": `\kappa`, "b": "r", "x": `\theta`}[letter]
	})
	assert.Equal(t, verdicts(checked(t, derivation, check.Options{})), verdicts(checked(t, renamed, check.Options{})))
}

func TestALongChainKeepsWhatItRestsOn(t *testing.T) {
	text := "$$ Q(t) = 2t $$\n$$ = t + t $$\n$$ = t - t $$\n" + strings.Repeat("$$ = 0 t $$\n", 100)
	report := checked(t, text, check.Options{})
	first := report.Unsupported(report.Results[len(report.Results)-1].Steps...)
	require.NotNil(t, first)
	assert.Equal(t, 3, first.Span.Line)
}

func BenchmarkDerivation(b *testing.B) {
	for b.Loop() {
		checked(b, derivation, check.Options{})
	}
}

// BenchmarkBook shows that the cost of a byte does not grow with the length of a document.
func BenchmarkBook(b *testing.B) {
	for _, sections := range []int{200, 2000} {
		var book strings.Builder
		for n := range sections {
			fmt.Fprintf(&book, "## Part %d\n\nLet $t > 0$, and put $w = t + %[1]d$. Then\n$$ Q(t) = w^2 - t^2 = %d t + %d $$\n\n", n+1, 2*(n+1), (n+1)*(n+1))
		}
		b.Run(fmt.Sprint(sections, " sections"), func(b *testing.B) {
			b.SetBytes(int64(book.Len()))
			b.ReportAllocs()
			for b.Loop() {
				checked(b, book.String(), check.Options{})
			}
		})
	}
}
