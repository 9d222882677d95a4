package showcase

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/ergo/ergo/generated/dist"
)

func observations(n int) (tosses, counts, waits []float64, rows [][]float64) {
	random := rand.New(rand.NewPCG(5, 6))
	below := func(limit float64) func() float64 {
		return func() float64 { return math.Floor(limit * random.Float64()) }
	}
	return draws(n, below(2)), draws(n, below(10)), draws(n, random.ExpFloat64), slices.Repeat([][]float64{{1, 2, 3}}, n)
}

func BenchmarkFit(b *testing.B) {
	const n = 1000
	tosses, counts, waits, rows := observations(n)
	timed(b, "Bernoulli/ergo", n, func() { must(dist.FitBernoulli(tosses)) })
	timed(b, "BernoulliCounts/ergo", 1, func() { must(dist.FitBernoulliCounts(300, n)) })
	timed(b, "Binomial/ergo", n, func() { must(dist.FitBinomial(9, counts)) })
	timed(b, "BinomialCounts/ergo", 1, func() { must(dist.FitBinomialCounts(9, 300, n)) })
	timed(b, "Categorical/ergo", n, func() { must(dist.FitCategorical(10, counts)) })
	timed(b, "CategoricalCounts/ergo", n, func() { must(dist.FitCategoricalCounts(counts)) })
	timed(b, "Multinomial/ergo", n, func() { must(dist.FitMultinomial(6, rows)) })
	timed(b, "MultinomialCounts/ergo", 1, func() { must(dist.FitMultinomialCounts(6, rows[0])) })
	timed(b, "NegativeBinomial/ergo", n, func() { must(dist.FitNegativeBinomial(2.5, counts)) })
	timed(b, "NegativeBinomialCounts/ergo", 1, func() { must(dist.FitNegativeBinomialCounts(2.5, 300, n)) })
	timed(b, "Poisson/ergo", n, func() { must(dist.FitPoisson(counts)) })
	timed(b, "PoissonCounts/ergo", 1, func() { must(dist.FitPoissonCounts(300, n)) })
	timed(b, "Gamma/ergo", n, func() { must(dist.FitGamma(2.5, waits)) })
	timed(b, "InverseGamma/ergo", n, func() { must(dist.FitInverseGamma(2.5, waits)) })
	timed(b, "LogNormal/ergo", n, func() { must(dist.FitLogNormal(waits)) })
	timed(b, "Weibull/ergo", n, func() { must(dist.FitWeibull(2.5, waits)) })
	timed(b, "Normal/ergo", n, func() { must(dist.FitNormal(waits)) })
	timed(b, "Normal/gonum", n, func() { new(distuv.Normal).Fit(waits, nil) })
	timed(b, "Exponential/ergo", n, func() { must(dist.FitExponential(waits)) })
	timed(b, "Exponential/gonum", n, func() { new(distuv.Exponential).Fit(waits, nil) })
}

func BenchmarkUpdate(b *testing.B) {
	const n = 1000
	tosses, counts, waits, rows := observations(n)
	beta, gamma, normal := must(dist.NewBeta(2.5, 4)), must(dist.NewGamma(2.5, 4)), must(dist.NewNormal(2.5, 4))
	dirichlet := must(dist.NewDirichlet([]float64{0.5, 2, 3.5}))
	timed(b, "BetaBernoulli/ergo", 1, func() { must(beta.UpdateBernoulli(1)) })
	timed(b, "BetaBernoulliSample/ergo", n, func() { must(beta.UpdateBernoulliSample(tosses)) })
	timed(b, "BetaBinomial/ergo", 1, func() { must(beta.UpdateBinomial(9, 3)) })
	timed(b, "BetaBinomialSample/ergo", n, func() { must(beta.UpdateBinomialSample(9, counts)) })
	timed(b, "DirichletMultinomial/ergo", 1, func() { must(dirichlet.UpdateMultinomial(6, rows[0])) })
	timed(b, "DirichletMultinomialSample/ergo", n, func() { must(dirichlet.UpdateMultinomialSample(6, rows)) })
	timed(b, "GammaPoisson/ergo", 1, func() { must(gamma.UpdatePoisson(3)) })
	timed(b, "GammaPoissonSample/ergo", n, func() { must(gamma.UpdatePoissonSample(counts)) })
	timed(b, "GammaExponential/ergo", 1, func() { must(gamma.UpdateExponential(0.3)) })
	timed(b, "GammaExponentialSample/ergo", n, func() { must(gamma.UpdateExponentialSample(waits)) })
	timed(b, "NormalNormal/ergo", 1, func() { must(normal.UpdateNormal(1.5, 0.3)) })
	timed(b, "NormalNormalSample/ergo", n, func() { must(normal.UpdateNormalSample(1.5, waits)) })
	timed(b, "BetaPredictive/ergo", 1, func() { dist.BetaPredictive(2.5, 4, 3, 6) })
	timed(b, "BetaLogMarginal/ergo", 1, func() { dist.BetaLogMarginal(2.5, 4, 3, 6) })
}
