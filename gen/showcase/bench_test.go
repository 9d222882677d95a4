package showcase

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmv"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/ergo/ergo/generated/dist"
)

// A univariate is one of ours, with gonum's of the same parameters if it has one.
type univariate struct {
	name        string
	ours        batcher
	peer        distuv.LogProber
	draw        func() float64
	oneShot     func(x float64) float64
	constructor func()
}

type prober interface{ Prob(x float64) float64 }

type batcher interface {
	prober
	distuv.LogProber
	LogProbs(dst, xs []float64)
}

func must[T any](d T, err error) T {
	if err != nil {
		panic(err)
	}
	return d
}

func withOne[T batcher](name string, make func(float64) (T, error), oneShot func(x, a float64) float64, a float64, peer distuv.RandLogProber) univariate {
	return univariate{name, must(make(a)), peer, peer.Rand, func(x float64) float64 { return oneShot(x, a) }, func() { must(make(a)) }}
}

func withTwo[T batcher](name string, make func(a, b float64) (T, error), oneShot func(x, a, b float64) float64, a, b float64, peer distuv.RandLogProber) univariate {
	return withOne(name, func(a float64) (T, error) { return make(a, b) }, func(x, a float64) float64 { return oneShot(x, a, b) }, a, peer)
}

// univariates has shapes and counts near 10·scale.
func univariates(scale float64) []univariate {
	src := rand.NewPCG(5, 6)
	a, b, n := 7.5*scale, 30.25*scale, 100*scale
	p := []float64{0.125, 0.25, 0.0625, 0.5, 0.0625}
	share, rate := distuv.Beta{Alpha: a, Beta: b, Src: src}, distuv.Gamma{Alpha: a, Beta: 0.375 / 0.625, Src: src}
	categorical := distuv.NewCategorical(p, src)
	return []univariate{
		withTwo("Beta", dist.NewBeta, dist.BetaLogProb, a, b, share),
		withOne("Bernoulli", dist.NewBernoulli, dist.BernoulliLogProb, 0.3, distuv.Bernoulli{P: 0.3, Src: src}),
		withTwo("Binomial", dist.NewBinomial, dist.BinomialLogProb, n, 0.3, distuv.Binomial{N: n, P: 0.3, Src: src}),
		withTwo("Gamma", dist.NewGamma, dist.GammaLogProb, a, 2, distuv.Gamma{Alpha: a, Beta: 2, Src: src}),
		withTwo("Normal", dist.NewNormal, dist.NormalLogProb, a, 2.5, distuv.Normal{Mu: a, Sigma: 2.5, Src: src}),
		withOne("Poisson", dist.NewPoisson, dist.PoissonLogProb, b, distuv.Poisson{Lambda: b, Src: src}),
		withOne("Exponential", dist.NewExponential, dist.ExponentialLogProb, a, distuv.Exponential{Rate: a, Src: src}),
		withTwo("LogNormal", dist.NewLogNormal, dist.LogNormalLogProb, math.Log(a), 0.75, distuv.LogNormal{Mu: math.Log(a), Sigma: 0.75, Src: src}),
		withOne("StudentsT", dist.NewStudentsT, dist.StudentsTLogProb, a, distuv.StudentsT{Sigma: 1, Nu: a, Src: src}),
		withTwo("InverseGamma", dist.NewInverseGamma, dist.InverseGammaLogProb, a, 2, distuv.InverseGamma{Alpha: a, Beta: 2, Src: src}),
		withTwo("Weibull", dist.NewWeibull, dist.WeibullLogProb, scale+1.5, 2, distuv.Weibull{K: scale + 1.5, Lambda: 2, Src: src}),
		{"Categorical", must(dist.NewCategorical(p)), categorical, categorical.Rand,
			func(x float64) float64 { return dist.CategoricalLogProb(x, p) }, func() { must(dist.NewCategorical(p)) }},
		{"BetaBinomial", must(dist.NewBetaBinomial(n, a, b)), nil, func() float64 { return distuv.Binomial{N: n, P: share.Rand(), Src: src}.Rand() },
			func(x float64) float64 { return dist.BetaBinomialLogProb(x, n, a, b) }, func() { must(dist.NewBetaBinomial(n, a, b)) }},
		{"NegativeBinomial", must(dist.NewNegativeBinomial(a, 0.375)), nil, func() float64 { return distuv.Poisson{Lambda: rate.Rand(), Src: src}.Rand() },
			func(x float64) float64 { return dist.NegativeBinomialLogProb(x, a, 0.375) }, func() { must(dist.NewNegativeBinomial(a, 0.375)) }},
	}
}

var scales = []struct {
	name  string
	scale float64
}{{"small", 1}, {"large", 1e8}}

func draws(n int, draw func() float64) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = draw()
	}
	return xs
}

// timed reports the time for each of the n values that run computes.
func timed(b *testing.B, name string, n int, run func()) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			run()
		}
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/value")
	})
}

// repeated is for calls that are quicker than a turn of [testing.B.Loop].
func repeated[T any](n int, run func() T) func() {
	return func() {
		for range n {
			run()
		}
	}
}

func each(dst, xs []float64, f func(float64) float64) func() {
	return func() {
		for i, x := range xs {
			dst[i] = f(x)
		}
	}
}

// summaries are the methods with no argument that both libraries may have.
func summaries(d any) map[string]func() float64 {
	methods := map[string]func() float64{}
	if d, ok := d.(interface{ Mean() float64 }); ok {
		methods["Mean"] = d.Mean
	}
	if d, ok := d.(interface{ Variance() float64 }); ok {
		methods["Variance"] = d.Variance
	}
	if d, ok := d.(interface{ Mode() float64 }); ok {
		methods["Mode"] = d.Mode
	}
	if d, ok := d.(interface{ Entropy() float64 }); ok {
		methods["Entropy"] = d.Entropy
	}
	return methods
}

func timeSummaries(b *testing.B, ours, peer any) {
	for _, name := range []string{"Mean", "Variance", "Mode", "Entropy"} {
		for i, method := range []func() float64{summaries(ours)[name], summaries(peer)[name]} {
			if method != nil {
				timed(b, name+[]string{"/ergo", "/gonum"}[i], 100, repeated(100, method))
			}
		}
	}
}

func BenchmarkUnivariate(b *testing.B) {
	for _, size := range scales {
		for _, u := range univariates(size.scale) {
			b.Run(u.name+"/"+size.name, func(b *testing.B) {
				xs := draws(1_000_000, u.draw)
				dst, some := make([]float64, len(xs)), xs[:1000]
				timed(b, "New/ergo", 1, u.constructor)
				timed(b, "LogProb/ergo", len(some), each(dst, some, u.ours.LogProb))
				timed(b, "OneShot/ergo", len(some), each(dst, some, u.oneShot))
				for _, n := range []int{8, len(xs)} {
					timed(b, fmt.Sprintf("LogProbs%d/ergo", n), n, func() { u.ours.LogProbs(dst[:n], xs[:n]) })
				}
				if u.peer != nil { // gonum has one way for all of these
					timed(b, "LogProb/gonum", len(some), each(dst, some, u.peer.LogProb))
				}
				timed(b, "Prob/ergo", len(some), each(dst, some, u.ours.Prob))
				if d, ok := u.peer.(prober); ok {
					timed(b, "Prob/gonum", len(some), each(dst, some, d.Prob))
				}
				if d, ok := u.ours.(interface {
					LogProbGradient([]float64, float64) []float64
				}); ok {
					gradient := d.LogProbGradient(nil, xs[0])
					timed(b, "Gradient/ergo", len(some), each(dst, some, func(x float64) float64 { return d.LogProbGradient(gradient, x)[0] }))
				}
				if d, ok := u.peer.(interface {
					Score([]float64, float64) []float64
				}); ok {
					gradient := d.Score(nil, xs[0])
					timed(b, "Gradient/gonum", len(some), each(dst, some, func(x float64) float64 { return d.Score(gradient, x)[0] }))
				}
				timeSummaries(b, u.ours, u.peer)
			})
		}
	}
}

func BenchmarkVectors(b *testing.B) {
	const width, rows = 10, 100_000 // a million numbers
	for _, size := range scales {
		alpha, p := make([]float64, width), slices.Repeat([]float64{0.125, 0.075}, width/2)
		for k := range alpha {
			alpha[k] = (1.5 + 2*float64(k)) * size.scale
		}
		n, peer := 120*size.scale, distmv.NewDirichlet(alpha, rand.NewPCG(5, 6))
		var points, counts []float64
		for i := range rows {
			points = append(points, peer.Rand(nil)...)
			for k := range p {
				counts = append(counts, math.Round(n*p[k])+float64((1-k%2*2)*(i%7-3)))
			}
		}
		dst := make([]float64, rows)
		eachRow := func(xs []float64, f func([]float64) float64) func() {
			return func() {
				for i := range 1000 {
					dst[i] = f(xs[i*width:][:width])
				}
			}
		}
		dirichlet, multinomial := must(dist.NewDirichlet(alpha)), must(dist.NewMultinomial(n, p))
		b.Run("Dirichlet/"+size.name, func(b *testing.B) {
			timed(b, "New/ergo", 1, func() { must(dist.NewDirichlet(alpha)) })
			timed(b, "New/gonum", 1, func() { distmv.NewDirichlet(alpha, nil) })
			timed(b, "LogProb/ergo", 1000, eachRow(points, dirichlet.LogProb))
			timed(b, "LogProb/gonum", 1000, eachRow(points, peer.LogProb))
			timed(b, "Prob/ergo", 1000, eachRow(points, dirichlet.Prob))
			timed(b, "Prob/gonum", 1000, eachRow(points, peer.Prob))
			timed(b, "OneShot/ergo", 1000, eachRow(points, func(x []float64) float64 { return dist.DirichletLogProb(x, alpha) }))
			timed(b, "OneShot/gonum", 1000, eachRow(points, func(x []float64) float64 { return distmv.NewDirichlet(alpha, nil).LogProb(x) }))
			for _, n := range []int{8, rows} {
				timed(b, fmt.Sprintf("LogProbs%d/ergo", n), n, func() { dirichlet.LogProbs(dst[:n], points[:n*width]) })
			}
			timed(b, "Gradient/ergo", 1, func() { dirichlet.LogProbGradient(dst[:width], points[:width]) })
			timed(b, "Mean/ergo", 100, repeated(100, func() []float64 { return dirichlet.Mean(dst[:width]) }))
			timed(b, "Mean/gonum", 100, repeated(100, func() []float64 { return peer.Mean(dst[:width]) }))
			timed(b, "Variance/ergo", 1, func() { dirichlet.Variance(dst[:width]) })
			timed(b, "Covariance/ergo", 1, func() { dirichlet.Covariance(dst[:width*width]) })
			covariance := mat.NewSymDense(width, nil)
			timed(b, "Covariance/gonum", 1, func() { peer.CovarianceMatrix(covariance) })
			timed(b, "Mode/ergo", 1, func() { dirichlet.Mode(dst[:width]) })
			timed(b, "Predictive/ergo", 1, func() { dist.DirichletPredictive(dst[:width], alpha, counts[:width]) })
			timed(b, "LogMarginal/ergo", 1, func() { dist.DirichletLogMarginal(alpha, counts[:width]) })
			timeSummaries(b, dirichlet, peer)
		})
		b.Run("Categorical/"+size.name, func(b *testing.B) {
			timed(b, "New/ergo", 1, func() { must(dist.NewCategorical(p)) })
			timed(b, "New/gonum", 1, func() { distuv.NewCategorical(p, nil) })
		})
		b.Run("Multinomial/"+size.name, func(b *testing.B) {
			timed(b, "New/ergo", 1, func() { must(dist.NewMultinomial(n, p)) })
			timed(b, "LogProb/ergo", 1000, eachRow(counts, multinomial.LogProb))
			timed(b, "OneShot/ergo", 1000, eachRow(counts, func(x []float64) float64 { return dist.MultinomialLogProb(x, n, p) }))
			for _, n := range []int{8, rows} {
				timed(b, fmt.Sprintf("LogProbs%d/ergo", n), n, func() { multinomial.LogProbs(dst[:n], counts[:n*width]) })
			}
			timed(b, "Mean/ergo", 100, repeated(100, func() []float64 { return multinomial.Mean(dst[:width]) }))
			timed(b, "Variance/ergo", 1, func() { multinomial.Variance(dst[:width]) })
			timed(b, "Covariance/ergo", 1, func() { multinomial.Covariance(dst[:width*width]) })
		})
	}
}
