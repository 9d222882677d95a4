package rt

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

var infinite = math.Inf(1)

// A batchCase is a function of x, a batch that computes it, and where most of its inputs lie.
type batchCase struct {
	name, formula  string
	batch          func(dst, xs []float64, scalar func(float64) float64)
	center, spread float64
}

func byLanes(low float64, compute func(b *Batch, u, v *Lanes) *Lanes) func(dst, xs []float64, scalar func(float64) float64) {
	return func(dst, xs []float64, scalar func(float64) float64) {
		var u, v Lanes
		for b := NewBatch(dst, xs, low, infinite); b.Next(); {
			b.Store(compute(&b, &u, &v), scalar)
		}
	}
}

var batchCases = []batchCase{
	{"parabola", `1 - \frac12 (\frac{x - 1000000}{3})^2`,
		Curve{Low: -infinite, High: infinite, Square: SquareTerm{-0.5, 1e6, 3}}.Eval, 1e6, 10},
	{"line", `2 - 7x`, Curve{High: infinite, Slope: -7}.Eval, 1, 1},
	{"one log", `6.5 \log x - 2x`, Curve{High: infinite, Slope: -2, Logs: []LogTerm{{6.5, 0, 0}}}.Eval, 5, 5},
	{"a log with a negative weight", `-0.75 \log x - 2x`, Curve{High: infinite, Slope: -2, Logs: []LogTerm{{-0.75, 0, 0}}}.Eval, 1, 1},
	{"one log, large", `10^{12} \log\frac{3x}{10^{12}} - 3x + 10^{12}`,
		Curve{High: infinite, Slope: -3, Logs: []LogTerm{{1e12, 0, 0}}}.Eval, 1e12 / 3, 1e6},
	{"a rounded slope", `8 \log x - \frac{x}{3} - 20`,
		Curve{High: infinite, Slope: -1.0 / 3, Logs: []LogTerm{{8, 0, 0}}, Rounded: true}.Eval, 24, 20},
	{"two logs", `11.5 \log x + 29.25 \log(1-x) + 26`, Curve{High: 1, Logs: []LogTerm{{11.5, 0, 0}, {29.25, 1, 0}}}.Eval, 0.4, 0.4},
	{"two logs that cancel", `200 \log(x - 3) - 201 \log(1 + x) + 2^{-20} \log(1 + x)`,
		Curve{Low: 3, High: infinite, Logs: []LogTerm{{200, 3, 0}, {-201, -1, 0x1p-20}}}.Eval, 900, 890},
	{"a root that is not whole", `3 \log(x - \frac14) - x`, Curve{Low: 0.25, High: infinite, Slope: -1, Logs: []LogTerm{{3, 0.25, 0}}}.Eval, 5, 4},
	{"two logs, large", `10^{10} \log(3x) + 2 \cdot 10^{10} \log\frac{3(1-x)}{2}`,
		Curve{High: 1, Logs: []LogTerm{{1e10, 0, 0}, {2e10, 1, 0}}}.Eval, 1.0 / 3, 1e-5},
	{"a weight in two parts", `(2^{40} + 2^{-20}) \log x - 2^{40} (x - 1)`,
		Curve{High: infinite, Slope: -0x1p40, Logs: []LogTerm{{0x1p40, 0, 0x1p-20}}}.Eval, 1, 3e-6},
	{"an inverse", `-8.5 \log(x - 1) - \frac{2}{x - 1} - 2`, Curve{Low: 1, High: infinite, Inverse: -2, Logs: []LogTerm{{-7.5, 1, -1}}}.Eval, 1.5, 0.45},
	{"an inverse, large", `-10^{10} \log(3x) - \frac{10^{10}}{x} \cdot \frac{1}{4} + 10^{10} (1 + \log\frac34)`,
		Curve{High: infinite, Inverse: -2.5e9, Logs: []LogTerm{{-1e10, 0, 0}}}.Eval, 0.25, 1e-5},
	{"log and square", `\log x - \frac{x^2}{8}`,
		Curve{High: infinite, Logs: []LogTerm{{1, 0, 0}}, Square: SquareTerm{-0.5, 0, 2}}.Eval, 3, 3},
	{"log", `\log x`, byLanes(0, func(b *Batch, u, _ *Lanes) *Lanes { return u.Load(b).Log() }), 50, 50},
	{"log1p", `-3 \log(1 + x^2)`, byLanes(-infinite, func(b *Batch, u, _ *Lanes) *Lanes { return u.Load(b).Square().Log1p().Scale(-3) }), 0, 3},
	{"exp", `e^{x}`, byLanes(-infinite, func(b *Batch, u, _ *Lanes) *Lanes { return u.Load(b).Exp() }), 100, 110},
	{"arithmetic", `\frac{|x-2|}{3x} + x + \frac17`, byLanes(0, func(b *Batch, u, v *Lanes) *Lanes {
		return u.Load(b).Shift(-2).Abs().Times(1.0 / 3).Mul(v.Load(b).Invert()).Add(v.Load(b)).Plus(1.0 / 7)
	}), 3, 3},
}

// inputs are mostly ordinary, with awkward numbers among them. They fill more than a block and leave a tail.
func (c batchCase) inputs() []float64 {
	random := rand.New(rand.NewPCG(3, 4))
	xs := make([]float64, blockSize+9*vectorStep+1)
	for i := range xs {
		xs[i] = c.center + c.spread*(2*random.Float64()-1)
	}
	for i, x := range []float64{0, 1, -1, 5e-324, 1e-310, 1e-300, 1e-20, 1 - 0x1p-53, 1e300, math.MaxFloat64, infinite, -infinite, math.NaN()} {
		xs[7*i] = x
	}
	return xs
}

// exactly is the formula by the ball arithmetic, and NaN where it has no value.
func exactly(formula string) func(float64) float64 {
	term := latex.MustParse(formula)
	return func(x float64) float64 {
		if Finite(x) {
			if value, err := refute.Float64(term, refute.Point{}.With("x", new(big.Rat).SetFloat64(x))); err == nil {
				return value
			}
		}
		return math.NaN()
	}
}

func TestBatchesAreAccurateAndMostLanesStand(t *testing.T) {
	for _, c := range batchCases {
		t.Run(c.name, func(t *testing.T) {
			xs, exact, calls := c.inputs(), exactly(c.formula), 0
			dst := slices.Clone(xs)
			c.batch(dst, dst, func(x float64) float64 { calls++; return exact(x) })
			for i, x := range xs {
				assert.LessOrEqual(t, Units(dst[i], exact(x), 1), 8.0, "at %v", x)
			}
			assert.Less(t, calls, len(xs)/5)
		})
	}
}

func TestLanesThatCancelGoToTheScalarFunction(t *testing.T) {
	xs := slices.Repeat([]float64{1e8 + 0.1}, 20*blockSize+1)
	byLanes(0, func(b *Batch, u, _ *Lanes) *Lanes { return u.Load(b).Square().Shift(-1e16) })(xs, xs, func(float64) float64 { return 42 })
	assert.Equal(t, slices.Repeat([]float64{42}, len(xs)), xs)
}

func TestSimplex(t *testing.T) {
	t.Run("light", func(t *testing.T) { testSimplex(t, 50, 0x1p-10) })
	t.Run("heavy", func(t *testing.T) { testSimplex(t, 1e9, 0x1p-22) })
}

func testSimplex(t *testing.T, weight, step float64) {
	term := latex.MustParse(fmt.Sprintf(`%.0f (\log(4 x_1) + 2 \log(2 x_2) + \log(4 x_3))`, weight))
	calls := 0
	exact := func(x []float64) float64 {
		calls++
		if !SumsToOne(x) || slices.Min(x) <= 0 {
			return -infinite
		}
		var at refute.Point
		for k, coordinate := range x {
			at = at.WithMember("x", new(big.Rat).SetFloat64(coordinate), k+1)
		}
		value, err := refute.Float64(term, at)
		require.NoError(t, err)
		return value
	}
	xs := []float64{0, 0.5, 0.5, -0.5, 1, 0.5, 0.25, 0.5, 0.25 + 1e-5, 1, 1, 1, math.NaN(), 0.5, 0.5}
	for i := range blockSize + vectorStep {
		a, b := float64(i-100)*step, float64(i%17)*2*step
		xs = append(xs, 0.25+a, 0.5+b, 0.25-a-b+float64(i%3)*1e-12)
	}
	rows := slices.Clone(xs)
	dst := rows[:len(xs)/3]
	Simplex(dst, rows, []float64{weight + 1, 2*weight + 1, weight + 1}, -1, exact)
	assert.Equal(t, 1+5+1, calls, "the peak, the rows that are off the simplex, and the tail")
	for i, got := range dst {
		assert.LessOrEqual(t, Units(got, exact(xs[3*i:][:3]), 1), 8.0, "row %d", i)
	}
}

func TestCountsComputesEachValueOnce(t *testing.T) {
	distinct := []float64{0, 1, 2, 300, -7, 1e9 + 5}
	xs := append(slices.Repeat(distinct, 100), 512, 0, 0.25, 1, infinite, 2, 1, 1)
	calls := 0
	dst := slices.Clone(xs)
	Counts(dst, dst, func(x float64) float64 { calls++; return x + 3 })
	for i, x := range xs {
		assert.Equal(t, x+3, dst[i])
	}
	assert.LessOrEqual(t, calls, len(distinct)+6)
}

func TestBatchesOfUnequalLengthsPanic(t *testing.T) {
	assert.PanicsWithValue(t, "LogProbs: len(xs) is 5, but len(dst) = 2 needs 6", func() { CheckBatch(make([]float64, 2), make([]float64, 5), 3) })
}

func TestRescalingTwiceChangesNothing(t *testing.T) {
	once := Rescaled(nil, []float64{0.1, 0.2, 0.7000004})
	assert.InDelta(t, 0.1/1.0000004, once[0], 1e-16)
	assert.Equal(t, once, Rescaled(nil, once))
}

func TestUnits(t *testing.T) {
	assert.Equal(t, []float64{0, 0, 2, 1, infinite, infinite, infinite}, []float64{
		Units(math.NaN(), math.NaN(), 0), Units(infinite, infinite, 0), Units(1+0x1p-51, 1, 0), Units(0x1p-52, 0, 1),
		Units(math.NaN(), 1, 0), Units(infinite, -infinite, 0), WorstUnits([]float64{1}, nil, 0),
	})
}
