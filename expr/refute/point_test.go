package refute

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/expr/latex"
)

var extremes = Point{}.With("h", new(big.Rat).SetFloat64(1e305)).With("t", new(big.Rat).SetFloat64(1e-300)).
	WithMember("x", big.NewRat(1, 3), 1).WithMember("x", big.NewRat(2, 3), 2)

// The wanted values are from mpmath.
func TestFloat64IsCorrectlyRoundedAtExtremes(t *testing.T) {
	for tex, want := range map[string]float64{
		`\ln \Gamma(h)`:                     7.012884533631839e+307,
		`\ln \mathrm{B}(h, h)`:              -1.3862943611198904e+305,
		`\ln \mathrm{B}(h, t)`:              690.7755278982137,
		`\ln \binom{2h}{h}`:                 1.3862943611198904e+305,
		`\ln \frac{h^h e^{-h}}{h!}`:         -352.06316521479664,
		`\frac{\Gamma(h + 1/2)}{\Gamma(h)}`: 3.162277660168379e+152,
		`(1 + t)^h e^{-h t}`:                1.0,
		`\ln(1 + e^h)`:                      1e+305,
		`\psi(h) - \ln h`:                   -5.0000000000000006e-306,
		`\ln(1 - \operatorname{erf}(20))`:   -403.56934333410425,
		`\sum_{k=1}^2 x_k - 1`:              0,
		`0 \ln 0`:                           0,
		`\Gamma(h)`:                         math.Inf(1),
		`-e^h`:                              math.Inf(-1),
		`h^h e^{-h^2}`:                      0,
		`\int_0^1 \ln u \, du`:              -1,
	} {
		got, err := Float64(latex.MustParse(tex), extremes)
		if assert.NoError(t, err, tex) {
			assert.Equal(t, want, got, tex)
		}
	}
}

func TestEvalTellsUndefinedFromUnknown(t *testing.T) {
	for tex, want := range map[string]error{
		`\frac{1}{3 x_1 - 1}`: ErrUndefined, `\Gamma(x_1 - x_2 - \frac{2}{3})`: ErrUndefined, `\ln(t - h)`: ErrUndefined,
		`\int_0^1 \frac{du}{u}`: ErrUndefined, `\frac{1}{\sin \pi}`: ErrUnknown, `y + 1`: ErrUnknown, `f(t)`: ErrUnknown,
	} {
		_, err := Eval(latex.MustParse(tex), extremes, 128)
		assert.ErrorIs(t, err, want, tex)
	}
}

func TestSampledPointsMeetTheHypotheses(t *testing.T) {
	total, given := read(t, `K \ge 2; p_k > 0; \sum_{k=1}^K p_k = 1; 0 < a < b < 1; c = a + b ⊢ \sum_{k=1}^K p_k`)
	points := Sample(given, 20, total)
	require.Len(t, points, 20)
	assert.Equal(t, points, Sample(given, 20, total))
	for _, p := range points {
		sum, a, b := new(big.Rat), p.Value("a"), p.Value("b")
		for k := range int(p.Value("K").Num().Int64()) {
			assert.Positive(t, p.Member("p", k+1).Sign(), p)
			sum.Add(sum, p.Member("p", k+1))
		}
		assert.Equal(t, "1", sum.RatString(), p)
		assert.True(t, a.Sign() > 0 && a.Cmp(b) < 0 && b.Cmp(sum) < 0, p)
		assert.Equal(t, new(big.Rat).Add(a, b).String(), p.Value("c").String())
	}
}
