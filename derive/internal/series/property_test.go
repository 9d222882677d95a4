package series_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

var x = expr.Sym("x")

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomTerm(r *rand.Rand, depth int) *expr.Term {
	if depth == 0 {
		return pick(r, x, x, x, expr.Div(expr.One, x), expr.One, expr.Two, expr.Half, expr.Int(-1))
	}
	a, b := randomTerm(r, depth-1), randomTerm(r, r.IntN(depth))
	f := pick(r, expr.OpExp, expr.OpLog, expr.OpSqrt, expr.OpAbs, expr.OpSin, expr.OpCos, expr.OpTan, expr.OpAsin, expr.OpAcos,
		expr.OpAtan, expr.OpTanh, expr.OpErf, expr.OpGamma)
	return pick(r, expr.Add(a, b), expr.Sub(a, b), expr.Mul(a, b), expr.Div(a, b), expr.Pow(a, b),
		expr.Call(f, a), expr.Call(f, a), expr.Call(f, a), expr.Digamma(a))
}

// Ball arithmetic knows nothing of expansions. Very near the point the term must be defined,
// and either close to its limit or, since logarithms converge slowly, closer than it was further off.
func TestLimitsAgreeWithValuesNearThePoint(t *testing.T) {
	r, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 400 {
		body, side := randomTerm(r, 3), pick[int64](r, -1, 1)
		point := pick(r, expr.Zero, expr.One, expr.Mul(expr.Int(side), expr.Inf))
		near := func(bits int64) (float64, error) {
			w := expr.Mul(expr.Int(side), expr.Num(new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(3), uint(bits)))))
			if !point.Uses(expr.OpInf) {
				w = expr.Add(point, expr.Div(expr.One, w))
			}
			value, err := refute.Eval(body.With("x", w), refute.Point{}, 512)
			if err != nil {
				return 0, err
			} else if value.RadiusLog2() > max(value.Log2(), 0)-30 {
				return 0, refute.ErrUnknown
			}
			return value.Approx(), nil
		}
		limit := expr.Limit("x", point, side, body)
		value, result := derive.Prover{}.Evaluate(limit)
		if result.Verdict != derive.Proved || value.Uses(expr.OpLimit) || !body.Has("x") {
			continue
		}
		claim := latex.Format(expr.Eq(limit, value))
		far, farErr := near(20)
		nearer, err := near(80)
		assert.NotErrorIs(t, err, refute.ErrUndefined, claim)
		if err != nil || farErr != nil {
			continue
		}
		compared++
		if sign := float64(expr.Infinity(value)); sign != 0 {
			assert.True(t, math.IsInf(nearer, int(sign)) || sign*(nearer-far) > 0.1, "%s: %v, then %v", claim, far, nearer)
		} else if want, err := refute.Float64(value, refute.Point{}); err == nil {
			assert.Less(t, math.Abs(nearer-want), max(1e-9*(1+math.Abs(want)), 0.9*math.Abs(far-want)), claim)
		}
	}
	assert.Greater(t, compared, 150)
}

// A sum with a symbolic end is evaluated once, and compared at several ends with its terms added up.
func TestFiniteSumsAgreeWithTheirTerms(t *testing.T) {
	r, compared, n := rand.New(rand.NewPCG(3, 4)), 0, expr.Sym("n")
	for range 150 {
		body := pick(r, `1`, `k`, `k^2 - 3`, `(n - k)^3`, `\frac{1}{k + 1}`, `\frac{k}{k + 2}`, `\frac{1}{(k + 1)^2}`, `\frac{1}{n - k + 1}`) + ` \cdot ` +
			pick(r, `1`, `1`, `2^k`, `(-1)^k`, `3^{-k}`) + ` \cdot ` +
			pick(r, `1`, `\binom{n}{k}`, `\binom{n + 1}{k}`, `\binom{n}{k}^2`, `\binom{k + 3/2}{k}`, `\binom{n}{k} \mathrm{B}(k + 1/3, n - k + 2)`)
		sum := expr.Sum("k", expr.Int(r.Int64N(3)), expr.Sub(n, expr.Int(r.Int64N(2))), latex.MustParse(body))
		value, result := derive.Prover{}.Evaluate(sum, expr.Integer(n), expr.Ge(n, expr.Two))
		if result.Verdict != derive.Proved || value.Uses(expr.OpSum) {
			continue
		}
		compared++
		for _, end := range []int64{2, 3, 7} {
			difference, err := refute.Eval(expr.Sub(sum, value), refute.Point{}.With("n", big.NewRat(end, 1)), 128)
			if assert.NoError(t, err, latex.Format(sum)) {
				assert.InDelta(t, 0, difference.Approx(), 1e-20, latex.Format(sum))
			}
		}
	}
	assert.Greater(t, compared, 50)
}
