package ball

import (
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var functions = map[string]func(Ball) Ball{
	"exp": Ball.Exp, "log": Ball.Log, "sqrt": Ball.Sqrt, "sin": Ball.Sin, "cos": Ball.Cos, "tan": Ball.Tan,
	"asin": Ball.Asin, "acos": Ball.Acos, "atan": Ball.Atan, "sinh": Ball.Sinh, "cosh": Ball.Cosh, "tanh": Ball.Tanh,
	"gamma": Ball.Gamma, "loggamma": Ball.LogGamma, "erf": Ball.Erf, "floor": Ball.Floor, "abs": Ball.Abs,
	"digamma":    func(x Ball) Ball { return x.Polygamma(0) },
	"trigamma":   func(x Ball) Ball { return x.Polygamma(1) },
	"tetragamma": func(x Ball) Ball { return x.Polygamma(2) },
	"self-power": func(x Ball) Ball { return x.Pow(x) },
	"rational":   func(x Ball) Ball { return x.PowInt(7).Sub(x).Div(x.Mul(x).Add(x.integer(3))) },
}

func parse(t testing.TB, text string, bits uint) Ball {
	r, ok := new(big.Rat).SetString(text)
	require.True(t, ok, text)
	return FromRat(r, bits)
}

func overlap(x, y Ball) bool {
	sign, _ := x.Sub(y).Sign()
	return x.Finite() && y.Finite() && sign == 0
}

func TestValuesMatchAnIndependentTable(t *testing.T) {
	table, err := os.ReadFile("testdata/values.txt")
	require.NoError(t, err)
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Fields(line)
		want := parse(t, fields[2], 400)
		want = want.Widen(want.Scale(-225))
		for _, bits := range []uint{64, 200, 1200} {
			got := functions[fields[0]](parse(t, fields[1], bits))
			assert.True(t, overlap(got, want), "%s at %d bits: got %v", line, bits, got)
			assert.Less(t, got.RadiusLog2(), max(want.Log2(), 0)-float64(bits)+20, "%s at %d bits is too wide", line, bits)
		}
	}
}

func TestBallsContainTheValueAtEachOfTheirPoints(t *testing.T) {
	for name, f := range functions {
		random, finite := rand.New(rand.NewPCG(1, 2)), 0
		for range 150 {
			mid := math.Ldexp(random.NormFloat64(), random.IntN(16)-9)
			rad := math.Ldexp(mid, -random.IntN(70))
			got := f(FromFloat(mid, 64).Widen(FromFloat(rad, 64)))
			if !got.Finite() {
				continue
			}
			finite++
			for _, offset := range []float64{-rad, 0, rad} {
				want := f(FromFloat(mid, 256).Add(FromFloat(offset, 256)))
				assert.True(t, overlap(got, want), "%s(%g ± %g) = %v misses %v", name, mid, rad, got, want)
			}
		}
		assert.Greater(t, finite, 30, name)
	}
}

func TestIdentitiesHoldToThousandsOfBits(t *testing.T) {
	const bits = 4000
	x, half, pi := parse(t, "7/3", bits), parse(t, "1/2", bits), Pi(bits)
	for name, gap := range map[string]Ball{
		"log exp":  x.Exp().Log().Sub(x),
		"tan atan": x.Atan().Tan().Sub(x),
		"Γ(½)²":    half.Gamma().PowInt(2).Sub(pi),
		"ψ′(½)":    half.Polygamma(1).Scale(1).Sub(pi.Mul(pi)),
	} {
		assert.True(t, overlap(gap, x.integer(0)), name)
		assert.Less(t, gap.Log2(), -bits+20.0, name)
	}
}

func TestRationalsStayExact(t *testing.T) {
	third := parse(t, "1/3", 64)
	for want, got := range map[string]Ball{
		"1":    third.Add(third).Add(third),
		"2/3":  parse(t, "4/9", 64).Sqrt(),
		"8/27": parse(t, "4/9", 64).Pow(parse(t, "3/2", 64)),
		"120":  FromInt(6, 64).Gamma(),
		"0":    FromInt(1, 64).Log(),
		"-1":   FromInt(-1, 64).PowInt(1e18 + 1),
	} {
		assert.Equal(t, want, got.String())
	}
}

func TestWhatHasNoValueIsIndeterminate(t *testing.T) {
	n := func(n int64) Ball { return FromInt(n, 64) }
	for name, got := range map[string]Ball{
		"1/0": n(1).Div(n(0)), "log 0": n(0).Log(), "√−1": n(-1).Sqrt(), "Γ(−2)": n(-2).Gamma(), "ψ(0)": n(0).Polygamma(0),
		"asin 2": n(2).Asin(), "overflow": n(1e15).Exp(), "tower": n(2).Pow(n(2).PowInt(100)), "0·?": n(0).Mul(Ball{}),
	} {
		assert.False(t, got.Finite(), name)
	}
	for name, f := range functions {
		assert.False(t, f(Ball{}).Finite(), name)
	}
}

func TestFloat64IsCertainOnlyAwayFromTies(t *testing.T) {
	got, certain := Pi(128).Float64()
	assert.True(t, certain)
	assert.Equal(t, math.Pi, got)
	_, certain = FromFloat(1, 128).Add(FromFloat(0x1p-53, 128)).Widen(FromFloat(0x1p-300, 128)).Float64()
	assert.False(t, certain)
	assert.Equal(t, "2.8e+43429448", FromInt(1e8, 64).Exp().Mul(parse(t, "1.8", 64)).Text(2))
}

func BenchmarkFunctions(b *testing.B) {
	for _, name := range []string{"exp", "log", "sqrt", "sin", "gamma", "digamma", "rational"} {
		b.Run(name, func(b *testing.B) {
			x := parse(b, "7/3", 80).inexact()
			for b.Loop() {
				functions[name](x)
			}
		})
	}
}
