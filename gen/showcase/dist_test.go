package showcase

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distmv"

	"github.com/ergo/ergo/gen/rt"
	"github.com/ergo/ergo/generated/dist"
)

func TestBatchesAgreeWithTheMethodInPlace(t *testing.T) {
	awkward := []float64{0, 1, -1, 0.5, 5e-324, 1e-300, 1e300, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, size := range scales {
		for _, u := range univariates(size.scale) {
			xs := slices.Concat(draws(300, u.draw), awkward, draws(301, u.draw))
			got := slices.Clone(xs)
			u.ours.LogProbs(got, got)
			for i, x := range xs {
				want := u.ours.LogProb(x)
				require.Equal(t, math.IsNaN(x), math.IsNaN(want), "%s %s at %v", size.name, u.name, x)
				require.LessOrEqual(t, rt.Units(got[i], want, 1), 16.0, "%s %s: the batch at %v", size.name, u.name, x)
				require.LessOrEqual(t, rt.Units(u.oneShot(x), want, 1), 16.0, "%s %s: one shot at %v", size.name, u.name, x)
			}
		}
	}
}

func TestOneShotIsNaNForParametersThatAreNotFinite(t *testing.T) {
	for _, bad := range []float64{math.Inf(1), math.Inf(-1), math.NaN()} {
		for i, f := range []func(x, a, b float64) float64{
			dist.BetaLogProb, dist.GammaLogProb, dist.InverseGammaLogProb, dist.NormalLogProb, dist.LogNormalLogProb, dist.WeibullLogProb,
			func(x, a, b float64) float64 {
				return dist.DirichletLogProb([]float64{x / 2, x / 2, x / 2, x / 2}, []float64{2, a, b, 2})
			},
		} {
			assert.True(t, math.IsNaN(f(0.5, bad, 2)) && math.IsNaN(f(0.5, 2, bad)), "function %d at %v", i, bad)
		}
		for i, f := range []func(x, a float64) float64{dist.PoissonLogProb, dist.ExponentialLogProb, dist.StudentsTLogProb} {
			assert.True(t, math.IsNaN(f(0, bad)) && math.IsNaN(f(1, bad)), "function %d at %v", i, bad)
		}
	}
}

func twoParameters[T batcher](make func(a, b float64) (T, error)) func(a, b float64) batcher {
	return func(a, b float64) batcher { return must(make(a, b)) }
}

// The batch and the method share no arithmetic, so each checks the other over far more points than the balls could.
func TestBatchesAgreeWithTheMethodAtAnyScale(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	magnitude := func() float64 {
		return math.Pow(10, []float64{2, 2, 16, 16, 307}[random.IntN(5)]*(2*random.Float64()-1))
	}
	for _, family := range []struct {
		name string
		make func(a, b float64) batcher
		bulk func(a, b float64) (center, relativeSpread float64)
	}{
		{"Beta", twoParameters(dist.NewBeta), func(a, b float64) (float64, float64) { return a / (a + b), math.Sqrt(b / (a + b) / a) }},
		{"Gamma", twoParameters(dist.NewGamma), func(a, b float64) (float64, float64) { return a / b, 1 / math.Sqrt(a) }},
		{"InverseGamma", twoParameters(dist.NewInverseGamma), func(a, b float64) (float64, float64) { return b / (a + 1), 1 / math.Sqrt(a) }},
		{"Normal", twoParameters(dist.NewNormal), func(a, b float64) (float64, float64) { return a, b / a }},
		{"LogNormal", twoParameters(dist.NewLogNormal), func(a, b float64) (float64, float64) { return math.Exp(min(a, 700)), b }},
		{"Weibull", twoParameters(dist.NewWeibull), func(a, b float64) (float64, float64) { return b, 1 / a }},
		{"Exponential", func(a, _ float64) batcher { return must(dist.NewExponential(a)) }, func(a, _ float64) (float64, float64) { return 1 / a, 1 }},
		{"StudentsT", func(a, _ float64) batcher { return must(dist.NewStudentsT(a)) }, func(_, _ float64) (float64, float64) { return 1, 1 }},
	} {
		for range 80 {
			a, b := magnitude(), magnitude()
			center, spread := family.bulk(a, b)
			xs := append(draws(28, func() float64 { return center * math.Exp(2*min(spread, 2)*random.NormFloat64()) }), draws(4, magnitude)...)
			d, got := family.make(a, b), make([]float64, len(xs))
			d.LogProbs(got, xs)
			for i, x := range xs {
				require.LessOrEqual(t, rt.Units(got[i], d.LogProb(x), 1), 16.0, "%s(%v, %v) at %v", family.name, a, b, x)
			}
		}
	}
}

// summingToOne rounds x so that its sum is exactly 1.
func summingToOne(x []float64) []float64 {
	x[0] = 1
	for k := 1; k < len(x); k++ {
		x[k] = x[k] + 1 - 1
		x[0] -= x[k]
	}
	return x
}

func TestSimplexBatchesAgreeWithTheMethod(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 200 {
		scale := math.Pow(10, []float64{0, 2, 12}[random.IntN(3)]*random.Float64())
		alpha := draws(2+random.IntN(10), func() float64 { return 0.05 + scale*random.Float64() })
		d, peer := must(dist.NewDirichlet(alpha)), distmv.NewDirichlet(alpha, random)
		var xs []float64
		got := make([]float64, 21)
		for range got {
			xs = append(xs, summingToOne(peer.Rand(nil))...)
		}
		d.LogProbs(got, xs)
		for i := range got {
			x := xs[i*len(alpha):][:len(alpha)]
			require.LessOrEqual(t, rt.Units(got[i], d.LogProb(x), 1), 16.0, "Dirichlet(%v) at %v", alpha, x)
		}
	}
}

func TestAgreesWithGonumWhereThatIsAccurate(t *testing.T) {
	for _, u := range univariates(1) {
		if u.peer == nil {
			continue
		}
		for _, x := range draws(20, u.draw) {
			assert.InDelta(t, u.peer.LogProb(x), u.ours.LogProb(x), 1e-11, "%s at %v", u.name, x)
			assert.InEpsilon(t, math.Exp(u.peer.LogProb(x)), u.ours.Prob(x), 1e-11, "%s.Prob at %v", u.name, x)
		}
		for name, method := range summaries(u.ours) {
			if peer := summaries(u.peer)[name]; peer != nil {
				assert.InDelta(t, peer(), method(), 1e-9*max(1, peer()), "%s.%s", u.name, name)
			}
		}
	}
}

func TestDirichletAgreesWithItselfAtAnyLengthAndWeight(t *testing.T) {
	for n := 2; n < 14; n++ {
		for scale := 0.01; scale < 1e4; scale *= 1.5 {
			alpha := make([]float64, n)
			for k := range alpha {
				alpha[k] = scale * float64(k+1)
			}
			d := must(dist.NewDirichlet(alpha))
			mean, variance, covariance := d.Mean(nil), d.Variance(nil), d.Covariance(nil)
			total := scale * float64(n*(n+1)/2)
			for j := range n {
				require.InEpsilon(t, alpha[j]/total, mean[j], 1e-15)
				for l := range n {
					want := -mean[j] * mean[l] / (total + 1)
					if j == l {
						want = variance[j]
					}
					require.InEpsilon(t, want, covariance[j*n+l], 2e-15)
				}
			}
			x := summingToOne(mean)
			require.LessOrEqual(t, rt.Units(d.LogProb(x), dist.DirichletLogProb(x, alpha), 1), 16.0, "%v", alpha)
		}
	}
}

func TestScalarPathsAllocateNothing(t *testing.T) {
	for _, size := range scales {
		for _, u := range univariates(size.scale) {
			xs := append(draws(63, u.draw), 1e300)
			dst, methods := make([]float64, len(xs)), summaries(u.ours)
			assert.Zero(t, testing.AllocsPerRun(1, func() {
				each(dst, xs, u.ours.LogProb)()
				each(dst, xs, u.oneShot)()
				u.ours.LogProbs(dst, xs)
				for _, method := range methods {
					method()
				}
			}), "%s %s", size.name, u.name)
		}
	}
	counts, nearly := []float64{1, 2}, []float64{0.25, 0.7500001}
	assert.Zero(t, testing.AllocsPerRun(1, func() { dist.MultinomialLogProb(counts, 3, nearly) }))
}

func TestVectorsAreCopiedAndRescaled(t *testing.T) {
	p := []float64{0.25, 0.7500005}
	d := must(dist.NewCategorical(p))
	assert.InDelta(t, math.Log(0.25/1.0000005), dist.CategoricalLogProb(0, p), 1e-15)
	p[0], d.P()[0] = 9, 9
	assert.InDelta(t, 0.25/1.0000005, d.Prob(0), 1e-15)

	_, err := dist.NewCategorical([]float64{0.25, 0.76})
	assert.ErrorContains(t, err, "= 1.01, but")
	assert.True(t, math.IsNaN(must(dist.NewDirichlet([]float64{1, 2})).LogProb([]float64{1})))
}

func TestFitsFromDataAndFromCountsAgree(t *testing.T) {
	want := []float64{0.25, 0, 0.75}
	assert.Equal(t, want, must(dist.FitCategorical(3, []float64{2, 0, 2, 2})).P())
	assert.Equal(t, want, must(dist.FitCategoricalCounts([]float64{1, 0, 3})).P())
	assert.Equal(t, want, must(dist.FitMultinomial(2, [][]float64{{1, 0, 1}, {0, 0, 2}})).P())
}

func TestErrorsNameTheCause(t *testing.T) {
	failure := func(_ any, err error) error { return err }
	prior := must(dist.NewDirichlet([]float64{1, 2, 3}))
	for want, err := range map[string]error{
		"NewBeta: beta = -1, but β > 0 is required":         failure(dist.NewBeta(1, -1)),
		"NewNormal: mu = +Inf is not finite":                failure(dist.NewNormal(math.Inf(1), 1)),
		"NewBinomial: n = 2.5 is not a whole number":        failure(dist.NewBinomial(2.5, 0.5)),
		"NewDirichlet: alpha[1] = 0, but":                   failure(dist.NewDirichlet([]float64{1, 0})),
		"FitCategorical: k = 1e+18, but":                    failure(dist.FitCategorical(1e18, []float64{0})),
		"FitNormal: the data give no value for sigma":       failure(dist.FitNormal([]float64{0.1, 0.1, 0.1})),
		"FitBernoulli: no data":                             failure(dist.FitBernoulli(nil)),
		"FitCategoricalCounts: no data":                     failure(dist.FitCategoricalCounts([]float64{0, 0})),
		"[1] = -2 is negative":                              failure(dist.FitCategoricalCounts([]float64{3, -2})),
		"FitPoisson: x[0] = 0.5 is not a whole number":      failure(dist.FitPoisson([]float64{0.5})),
		"unequal lengths: len(y) is 2, but len(alpha) is 3": failure(prior.UpdateMultinomial(3, []float64{1, 2})),
	} {
		assert.ErrorContains(t, err, want)
	}
}
