package rt

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRoundedExponentials(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		a, x := blur(r, oneOf(between(-8, 8), between(-0.02, 0.02), around(0), between(-689, 689))(r))
		if a.err > 0x1p-56 {
			continue
		}
		require.LessOrEqual(t, Units(a.RoundExp(), x.Exp().Approx(), 0), 1.0, "%v", a)
		require.LessOrEqual(t, Units(a.RoundExpm1(), x.Exp().Sub(exactBall(1)).Approx(), 0), 3.0, "%v", a)
	}
	for _, a := range []Fine{Exact(700), Exact(-700), Exact(math.NaN()), {hi: 1, err: 1e-15}, {hi: 1, err: math.NaN()}} {
		assert.True(t, math.IsNaN(a.RoundExp()) && math.IsNaN(a.RoundExpm1()), "%v", a)
	}
	assert.True(t, math.IsNaN(Exact(1e-310).RoundExpm1()), "an underflow")
}
