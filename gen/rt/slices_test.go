package rt

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func draw(r *rand.Rand, n int, from source) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = from(r)
	}
	return xs
}

func TestSumOfKeepsWhatCancellationLeaves(t *testing.T) {
	assert.Equal(t, 1.5, SumOf([]float64{1e20, 1.5, -1e20}).Round())
	assert.Zero(t, SumOf(nil).Round())
	r := rand.New(rand.NewPCG(1, 1))
	for n := range 50 {
		xs := draw(r, n, oneOf(anySigned, octaves(-60, 60)))
		require.True(t, checkBound(t, SumOf(xs), exactBall(xs...)))
	}
}

func TestBetweenSeesEveryEntry(t *testing.T) {
	for n := range 14 {
		x := slices.Repeat([]float64{2}, n)
		require.True(t, Between(x, 1, 3))
		for k := range x {
			for _, bad := range []float64{1, 3, -2, math.Inf(1), math.NaN()} {
				spoilt := slices.Clone(x)
				spoilt[k] = bad
				require.False(t, Between(spoilt, 1, 3), "%v", spoilt)
			}
		}
	}
}

func TestFillWritesItsEntriesAndNoOthers(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for n := range 14 {
		x, vectors := draw(r, n, octaves(-60, 60)), hasAVX2 && n >= 4
		got, want := make([]float64, n*n+2), make([]float64, n*n+2)
		require.Equal(t, vectors, Fill(got[1:][:n], x, 0.3))
		if !vectors {
			require.False(t, FillSquare(got[1:][:n*n], x, 0.3))
			continue
		}
		for k := range x {
			want[1+k] = 0.3 * x[k]
		}
		require.Equal(t, want, got)
		require.True(t, FillSquare(got[1:][:n*n], x, -0.3))
		for k := range n * n {
			want[1+k] = -0.3 * x[k/n] * x[k%n]
		}
		require.Equal(t, want, got)
		require.False(t, Fill(got[:n], x, math.NaN()) || Fill(got[:n], x, math.Inf(1)) || Fill(got[:n-1], x, 1))
		x[n-1] = 0x1p-1010
		require.False(t, FillSquare(got[:n*n], x, 0.3), "a row's factor underflows")
	}
}

func TestSumOfLogsAtEveryLength(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for n := range 20 {
		c, x := draw(r, n, between(-30, 60)), draw(r, n, anyPositive)
		want := exactBall()
		for k := range x {
			want = want.Add(exactBall(c[k], -1).Mul(exactBall(x[k]).Log()))
		}
		require.True(t, checkBound(t, SumOfLogs(c, x, -1).Fine(), want))
		require.True(t, checkBound(t, sumOfLogs(c, x, -1).Fine(), want))
		for k := range x {
			for _, bad := range []float64{0, -1, 5e-324, math.MaxFloat64, math.Inf(1), math.NaN()} {
				spoilt := slices.Clone(x)
				spoilt[k] = bad
				require.True(t, math.IsNaN(SumOfLogs(c, spoilt, -1).RoundAbsolute()), "%v", spoilt)
			}
		}
	}
}

func TestSumOfLogGammasAtEveryLength(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for n := range 14 {
		for _, from := range []source{octaves(0, 8), octaves(-3, 8)} {
			x, want := draw(r, n, from), exactBall()
			for _, a := range x {
				want = want.Add(exactBall(a).LogGamma())
			}
			require.True(t, checkBound(t, SumOfLogGammas(x).Fine(), want))
			for k := range x {
				for _, bad := range []float64{0, -1.5, 2048, math.Inf(1), math.NaN()} {
					spoilt := slices.Clone(x)
					spoilt[k] = bad
					require.True(t, math.IsNaN(SumOfLogGammas(spoilt).RoundAbsolute()), "%v", spoilt)
				}
			}
		}
	}
	require.True(t, checkBound(t, SumOfLogGammas([]float64{1, 1, 2047.9, 1}).Fine(), exactBall(2047.9).LogGamma()), "the last row")
}
