package refute

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ergo/ergo/expr"
)

var (
	x, y   = expr.Sym("x"), expr.Sym("y")
	leaves = []*expr.Term{x, x, x, y, expr.Zero, expr.One, expr.Two, expr.Frac(-1, 3), expr.Int(7), expr.Int(-400), expr.Pi}
	binary = []expr.Op{expr.OpAdd, expr.OpAdd, expr.OpMul, expr.OpMul, expr.OpDiv, expr.OpPow, expr.OpBeta, expr.OpBinomial, expr.OpMax}
)

func randomTerm(random *rand.Rand, depth int) *expr.Term {
	switch n := random.IntN(12); {
	case depth == 0 || n == 0:
		return leaves[random.IntN(len(leaves))]
	case n == 1:
		return expr.Call(expr.OpPolygamma, expr.Int(random.Int64N(3)), randomTerm(random, depth-1))
	case n < 6:
		return expr.Call(expr.OpSqrt+expr.Op(random.IntN(int(expr.OpErf-expr.OpSqrt)+1)), randomTerm(random, depth-1))
	}
	return expr.Call(binary[random.IntN(len(binary))], randomTerm(random, depth-1), randomTerm(random, depth-1))
}

func TestPrecisionsAgreeOnRandomTerms(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(1, 1)), 0
	for range 1500 {
		term := randomTerm(random, 3)
		at := Point{}.With("x", big.NewRat(random.Int64N(41)-10, 6)).With("y", big.NewRat(random.Int64N(9)-3, 1))
		coarse, coarseErr := Eval(term, at, 64)
		fine, fineErr := Eval(term, at, 320)
		if coarseErr == nil && assert.NoError(t, fineErr, "%v at %v", term, at) {
			assert.Zero(t, signOf(coarse.Sub(fine)), "%v at %v: %v and %v", term, at, coarse, fine)
			compared++
		}
	}
	assert.Greater(t, compared, 750)
}

// The sides of these identities are evaluated by different routes, so they differ only if an error is underestimated.
func TestRandomIdentitiesNeverDiffer(t *testing.T) {
	random, agreed := rand.New(rand.NewPCG(2, 2)), 0
	for range 25 {
		f, k := randomTerm(random, 2), expr.Sym("k")
		g := expr.Div(expr.Call(expr.OpAtan, f), expr.Pow(expr.Two, x))
		integral := func(from, to, body *expr.Term) *expr.Term { return expr.Integral("x", from, to, body) }
		for _, claim := range []*expr.Term{
			expr.Eq(integral(expr.Zero, expr.Two, f), expr.Add(integral(expr.Zero, expr.Frac(5, 7), f), integral(expr.Frac(5, 7), expr.Two, f))),
			expr.Eq(integral(expr.One, expr.Inf, g), integral(expr.Zero, expr.One, expr.Div(g.With("x", expr.Div(expr.One, x)), expr.Pow(x, expr.Two)))),
			expr.Eq(expr.Sum("x", expr.One, expr.Inf, g), expr.Sum("k", expr.One, expr.Inf,
				expr.Add(g.With("x", expr.Mul(expr.Two, k)), g.With("x", expr.Sub(expr.Mul(expr.Two, k), expr.One))))),
			expr.Eq(expr.Limit("x", expr.Inf, 0, f), expr.Limit("x", expr.Zero, 1, f.With("x", expr.Div(expr.Int(3), expr.Sqrt(x))))),
		} {
			result := Search(claim, nil, Options{Quick: true})
			if result.Witness != nil {
				assert.NotEmpty(t, result.Witness.Undefined, "%v: %v", claim, result.Witness)
			}
			agreed += min(result.Agreed, 1)
		}
	}
	assert.Greater(t, agreed, 20)
}
