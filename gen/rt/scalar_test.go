package rt

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/expr/ball"
)

const referenceBits = 256

func exactBall(parts ...float64) ball.Ball {
	sum := ball.FromInt(0, referenceBits)
	for _, x := range parts {
		sum = sum.Add(ball.FromFloat(x, referenceBits))
	}
	return sum
}

// A source draws arguments.
type source func(*rand.Rand) float64

func between(lo, hi float64) source {
	return func(r *rand.Rand) float64 { return lo + (hi-lo)*r.Float64() }
}

func octaves(lo, hi float64) source {
	return func(r *rand.Rand) float64 { return math.Exp2(between(lo, hi)(r)) }
}

func around(x float64) source {
	return func(r *rand.Rand) float64 { return x + octaves(-60, -1)(r)*between(-1, 1)(r) }
}

func oneOf(sources ...source) source {
	return func(r *rand.Rand) float64 { return sources[r.IntN(len(sources))](r) }
}

var (
	anyPositive = oneOf(octaves(-900, 900), octaves(-6, 12), octaves(-6, 12), around(1), around(2))
	anySigned   = oneOf(between(-8, 8), around(0), around(1), around(-1))
)

// blur is a Fine near x, and a value that lies within its error bound.
func blur(r *rand.Rand, x float64) (Fine, ball.Ball) {
	a := Sum(x, x*0x1p-53*between(-1, 1)(r))
	if r.IntN(2) == 0 {
		a.err = math.Abs(x) * octaves(-104, -60)(r)
	}
	return a, exactBall(a.hi, a.lo, a.err*float64(2*r.IntN(2)-1))
}

func stirlingBall(x ball.Ball) ball.Ball {
	x = x.Add(ball.FromInt(0, 2048))
	return x.LogGamma().Sub(x.Sub(exactBall(0.5)).Mul(x.Log())).Add(x)
}

func polygammaCase(n int64) unaryCase {
	return unaryCase{
		func(a Fine) Fine { return a.Polygamma(float64(n)) }, func(a Big) Big { return a.Polygamma(float64(n)) },
		func(x ball.Ball) ball.Ball { return x.Polygamma(n) }, octaves(-30, 60),
	}
}

type unaryCase struct {
	fine func(Fine) Fine
	big  func(Big) Big
	want func(ball.Ball) ball.Ball
	from source
}

var unaryCases = map[string]unaryCase{
	"Sqrt":       {Fine.Sqrt, Big.Sqrt, ball.Ball.Sqrt, anyPositive},
	"Abs":        {Fine.Abs, Big.Abs, ball.Ball.Abs, anySigned},
	"Floor":      {Fine.Floor, Big.Floor, ball.Ball.Floor, between(-50, 50)},
	"Exp":        {Fine.Exp, Big.Exp, ball.Ball.Exp, oneOf(between(-740, 709), anySigned)},
	"Log":        {Fine.Log, Big.Log, ball.Ball.Log, anyPositive},
	"Logarithm":  {func(a Fine) Fine { return a.Logarithm().Split().Fine() }, nil, ball.Ball.Log, anyPositive},
	"Split":      {func(a Fine) Fine { return a.Split().Neg().Fine() }, nil, ball.Ball.Neg, between(-1e6, 1e6)},
	"LogGammaOf": {func(a Fine) Fine { return LogGammaOf(a.hi).Fine().Add(a.Plus(-a.hi).Mul(a.Digamma())) }, nil, ball.Ball.LogGamma, octaves(-8, 11)},
	"LogGamma":   {Fine.LogGamma, Big.LogGamma, ball.Ball.LogGamma, anyPositive},
	"LogGammaOfOnePlus": {Fine.LogGammaOfOnePlus, nil, func(x ball.Ball) ball.Ball { return x.Add(exactBall(1)).LogGamma() },
		oneOf(around(0), between(-0.13, 0.13), octaves(-3, 20))},
	"Gamma":      {Fine.Gamma, Big.Gamma, ball.Ball.Gamma, octaves(-20, 7)},
	"Digamma":    {Fine.Digamma, Big.Digamma, func(x ball.Ball) ball.Ball { return x.Polygamma(0) }, anyPositive},
	"Trigamma":   polygammaCase(1),
	"Tetragamma": polygammaCase(2),
	"Pentagamma": polygammaCase(3),
	"Stirling":   {func(a Fine) Fine { return a.Stirling().Fine() }, nil, stirlingBall, oneOf(octaves(-60, 100), octaves(0, 8))},
	"DigammaRest": {Fine.DigammaRest, nil, func(x ball.Ball) ball.Ball { return x.Polygamma(0).Sub(x.Log()) },
		oneOf(octaves(-60, 100), octaves(0, 8))},
	"Sin":  {Fine.Sin, Big.Sin, ball.Ball.Sin, oneOf(anySigned, octaves(0, 40))},
	"Cos":  {Fine.Cos, Big.Cos, ball.Ball.Cos, oneOf(anySigned, octaves(0, 40), around(math.Pi/2))},
	"Tan":  {Fine.Tan, Big.Tan, ball.Ball.Tan, anySigned},
	"Asin": {Fine.Asin, Big.Asin, ball.Ball.Asin, between(-1, 1)},
	"Acos": {Fine.Acos, Big.Acos, ball.Ball.Acos, between(-1, 1)},
	"Atan": {Fine.Atan, Big.Atan, ball.Ball.Atan, oneOf(anySigned, octaves(0, 100))},
	"Sinh": {Fine.Sinh, Big.Sinh, ball.Ball.Sinh, anySigned},
	"Cosh": {Fine.Cosh, Big.Cosh, ball.Ball.Cosh, anySigned},
	"Tanh": {Fine.Tanh, Big.Tanh, ball.Ball.Tanh, anySigned},
	"Erf":  {Fine.Erf, Big.Erf, ball.Ball.Erf, anySigned},
}

func devianceBall(a, m ball.Ball) ball.Ball { return a.Mul(a.Div(m).Log()).Add(m).Sub(a) }

var binaryCases = map[string]struct {
	fine func(a, b Fine) Fine
	big  func(a, b Big) Big
	want func(a, b ball.Ball) ball.Ball
	from source
}{
	"Add":      {Fine.Add, Big.Add, ball.Ball.Add, anySigned},
	"Sub":      {Fine.Sub, Big.Sub, ball.Ball.Sub, anyPositive},
	"Mul":      {Fine.Mul, Big.Mul, ball.Ball.Mul, oneOf(anySigned, octaves(-540, 500))},
	"Div":      {Fine.Div, Big.Div, ball.Ball.Div, oneOf(anySigned, octaves(-540, 480))},
	"Pow":      {Fine.Pow, Big.Pow, ball.Ball.Pow, octaves(-6, 6)},
	"Deviance": {Fine.Deviance, nil, devianceBall, octaves(-6, 50)},
	"Times": {func(a, b Fine) Fine { return a.Logarithm().Times(b.Factor()).Fine() }, nil,
		func(a, b ball.Ball) ball.Ball { return a.Log().Mul(b) }, oneOf(octaves(-900, 10), octaves(-2, 10))},
}

// checkBound fails if got claims a smaller error than it has, and reports whether it gave a value at all.
func checkBound(t *testing.T, got Fine, want ball.Ball, args ...Fine) bool {
	t.Helper()
	if !Finite(got.hi + got.lo + got.err) {
		return false
	}
	miss := exactBall(got.hi, got.lo).Sub(want)
	if _, known := miss.Sign(); known {
		require.LessOrEqual(t, math.Abs(miss.Approx()), got.err, "%v gives %v", args, got)
	}
	return true
}

const scalarDraws = 300

func TestFineFunctionsKeepWithinTheirErrorBounds(t *testing.T) {
	for name, c := range unaryCases {
		t.Run(name, func(t *testing.T) {
			r, answered := rand.New(rand.NewPCG(1, 2)), 0
			for range scalarDraws {
				a, x := blur(r, c.from(r))
				if checkBound(t, c.fine(a), c.want(x), a) {
					answered++
				}
			}
			assert.Greater(t, answered, scalarDraws/2)
		})
	}
	for name, c := range binaryCases {
		t.Run(name, func(t *testing.T) {
			r, answered := rand.New(rand.NewPCG(3, 4)), 0
			for i := range scalarDraws {
				a, x := blur(r, c.from(r))
				b, y := blur(r, [...]float64{c.from(r), a.hi * around(1)(r)}[i%2])
				if checkBound(t, c.fine(a, b), c.want(x, y), a, b) {
					answered++
				}
			}
			assert.Greater(t, answered, scalarDraws/2)
		})
	}
}

func TestInRangeAtItsEnds(t *testing.T) {
	for _, sign := range []float64{1, -1} {
		for _, x := range []float64{0x1p-1000, 1, math.MaxFloat64} {
			assert.Equal(t, sign*x, InRange(sign*x))
		}
		for _, x := range []float64{0, 5e-324, math.Nextafter(0x1p-1000, 0), math.Inf(1), math.NaN()} {
			assert.True(t, math.IsNaN(InRange(sign*x)), "%v", sign*x)
		}
	}
}

func TestRoundPlusHasTheBitsOfPlus(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range scalarDraws {
		a, _ := blur(r, anyPositive(r))
		b := -a.hi * oneOf(around(1), anySigned)(r)
		if want := a.Plus(b).Round(); !math.IsNaN(want) {
			assert.Equal(t, want, a.RoundPlus(b), "%v + %v", a, b)
		}
	}
	assert.True(t, math.IsNaN(Exact(math.MaxFloat64).RoundPlus(math.MaxFloat64)))
}

func TestBigFunctionsAreCorrectlyRounded(t *testing.T) {
	check := func(name string, got float64, want ball.Ball, args ...float64) {
		if rounded, certain := want.Float64(); certain {
			assert.LessOrEqual(t, Units(got, rounded, 0), 1.0, "%s%v", name, args)
		}
	}
	for name, c := range unaryCases {
		r := rand.New(rand.NewPCG(5, 6))
		for range 40 {
			if x := c.from(r); c.big != nil {
				check(name, Refine(func(p Precision) Big { return c.big(p.Exact(x)) }), c.want(exactBall(x)), x)
			}
		}
	}
	for name, c := range binaryCases {
		r := rand.New(rand.NewPCG(5, 6))
		for range 40 {
			if x, y := c.from(r), c.from(r); c.big != nil {
				check(name, Refine(func(p Precision) Big { return c.big(p.Exact(x), p.Exact(y)) }), c.want(exactBall(x), exactBall(y)), x, y)
			}
		}
	}
}

func TestRefineRecoversWhatCancelsOrOverflows(t *testing.T) {
	const tiny = 0x1p-1000
	inf := math.Inf(1)
	for name, c := range map[string]struct {
		f    func(n func(float64) Big) Big
		want float64
	}{
		"absorbed addend":   {func(n func(float64) Big) Big { return n(1).Plus(tiny).Plus(-1) }, tiny},
		"log near 1":        {func(n func(float64) Big) Big { return n(1).Plus(tiny).Log() }, tiny},
		"exp near 0":        {func(n func(float64) Big) Big { return n(tiny).Exp().Plus(-1) }, tiny},
		"product too large": {func(n func(float64) Big) Big { return n(0x1p900).Scale(0x1p900).Div(n(0x1p1000)) }, 0x1p800},
		"second difference of Gamma": {func(n func(float64) Big) Big {
			g := n(1).Plus(tiny).Gamma()
			return n(1).Plus(2 * tiny).Gamma().Sub(g.Mul(g)).Div(n(tiny).Scale(tiny))
		}, math.Pi * math.Pi / 6},
		"Gamma below 0":            {func(n func(float64) Big) Big { return n(-0.5).Gamma() }, -2 * math.SqrtPi},
		"pole below a bar":         {func(n func(float64) Big) Big { return n(1).Div(n(-3).Gamma()) }, 0},
		"exact zero":               {func(n func(float64) Big) Big { return n(4).Log().Sub(n(2).Log().Scale(2)) }, 0},
		"floor of a tie":           {func(n func(float64) Big) Big { return n(1).Div(n(3)).Scale(6).Floor() }, 2},
		"0 log 0":                  {func(n func(float64) Big) Big { return n(0).Log().Scale(0) }, 0},
		"log 0":                    {func(n func(float64) Big) Big { return n(0).Log().Scale(2).Plus(1) }, -inf},
		"0 to the 0":               {func(n func(float64) Big) Big { return n(0).Pow(n(0)) }, 1},
		"0 to the 2.5":             {func(n func(float64) Big) Big { return n(0).Pow(n(2.5)) }, 0},
		"odd power":                {func(n func(float64) Big) Big { return n(-2).Pow(n(3)) }, -8},
		"log of a negative":        {func(n func(float64) Big) Big { return n(-1).Log() }, math.NaN()},
		"larger overflow":          {func(n func(float64) Big) Big { return n(1e300).Exp().Sub(n(2e300).Exp()) }, -inf},
		"underflow times overflow": {func(n func(float64) Big) Big { return n(-1e20).Exp().Mul(n(1e20).Exp()) }, math.NaN()},
		"log of overflow":          {func(n func(float64) Big) Big { return n(1e300).Exp().Plus(1).Log() }, 1e300},
	} {
		got := Refine(func(p Precision) Big { return c.f(p.Exact) })
		assert.LessOrEqual(t, Units(got, c.want, 0), 1.0, "%s: got %v", name, got)
	}
}

func TestLogIsRightInEveryOctave(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for i := range 2000 {
		x := oneOf(octaves(-1074, 1022.9), around(1))(r)
		if edges := []float64{5e-324, minNormal, 0x1p1022, 1}; i < len(edges) {
			x = edges[i]
		}
		require.LessOrEqual(t, Units(Exact(x).Log().Round(), exactBall(x).Log().Approx(), 0), 2.0, "log %v", x)
		if x >= minNormal {
			require.LessOrEqual(t, Units(LogOf(x).Round(), exactBall(x).Log().Approx(), 0), 4.0, "log %v", x)
		}
		if x < 1 && x >= minNormal*2 {
			require.LessOrEqual(t, Units(LogOfComplement(x).Round(), ball.FromInt(1, 2048).Sub(exactBall(x)).Log().Approx(), 0), 4.0, "log(1 - %v)", x)
		}
	}
}

func TestGammaOfAFloat(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for range scalarDraws {
		x := between(1, 2.5)(r)
		require.LessOrEqual(t, Units(Gamma(x), exactBall(x).Gamma().Approx(), 0), 3.0, "Γ(%v)", x)
	}
}

func TestLogBetaKeepsWithinItsErrorBound(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	for range scalarDraws {
		a, b := octaves(-2, 9)(r), octaves(-2, 9)(r)
		want := exactBall(a).LogGamma().Add(exactBall(b).LogGamma()).Sub(exactBall(a, b).LogGamma())
		require.True(t, checkBound(t, LogBetaOf(a, b).Fine(), want, Exact(a), Exact(b)))
	}
}

func TestLogFactorialMatchesLogGamma(t *testing.T) {
	for k := 0.0; k < 2048; k += 23 {
		require.True(t, checkBound(t, LogFactorial(k).Fine(), exactBall(k+1).LogGamma()))
	}
}

func TestDoubtfulResultsAreNaN(t *testing.T) {
	for name, got := range map[string]float64{
		"underflow":            InRange(0x1p-1010),
		"overflow":             InRange(math.Inf(-1)),
		"cancelled floats":     Total(700, -699),
		"overflowed total":     Total(1, math.Inf(1)),
		"large Gamma":          Gamma(3),
		"log 0":                LogOf(0).Round(),
		"log of a negative":    LogOf(-1).TimesCount(0).RoundAbsolute(),
		"heavy logarithm":      LogOf(3).TimesCount(1e6).RoundAbsolute(),
		"multiple of log 0":    LogOf(0).Times(Exact(1e-300).Factor()).RoundAbsolute(),
		"factorial off table":  LogFactorial(2048).RoundAbsolute(),
		"log-Beta off table":   LogBetaOf(2000, 48).RoundAbsolute(),
		"log-Gamma at a pole":  Exact(0).LogGamma().RoundAbsolute(),
		"cancelled Fine":       Exact(1).Div(Exact(3)).Scale(3).Plus(-1).Round(),
		"underflowed Fine":     Product(1e-200, 1e-200).Scale(1e300).Round(),
		"overflowed Fine":      Exact(1).Div(Product(1e200, 1e200)).Round(),
		"division by 0":        Exact(1).Div(Sum(1, -1)).Round(),
		"floor at a near jump": Exact(1).Div(Exact(3)).Scale(3).Floor().Round(),
	} {
		assert.True(t, math.IsNaN(got), "%s: got %v", name, got)
	}
	assert.Zero(t, LogOf(0).TimesOrZero(FactorOf(0)).RoundAbsolute(), "0·log 0")
}

func TestScalarsAllocateNothing(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for _, c := range unaryCases {
			c.fine(Exact(0.75))
			if c.big != nil {
				Refine(func(p Precision) Big { return c.big(p.Exact(0.75)) })
			}
		}
	}))
}

func BenchmarkScalars(b *testing.B) {
	for _, name := range []string{"Exp", "Log", "Logarithm", "LogGamma", "Digamma"} {
		c := unaryCases[name]
		b.Run("Fine/"+name, func(b *testing.B) {
			for b.Loop() {
				c.fine(Exact(7.3))
			}
		})
		if c.big != nil {
			b.Run("Big/"+name, func(b *testing.B) {
				for b.Loop() {
					Refine(func(p Precision) Big { return c.big(p.Exact(7.3)) })
				}
			})
		}
	}
}
