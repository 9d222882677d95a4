package poly

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSmallRationalsAgreeWithBigOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func() Q {
		size := int64(1) << []int{2, 16, 30, 31, 32, 60}[random.IntN(6)]
		return Ratio(random.Int64N(2*size)-size, size-random.Int64N(3))
	}
	for range 2000 {
		a, b := draw(), draw()
		require.Zero(t, a.Add(b).Rat().Cmp(new(big.Rat).Add(a.Rat(), b.Rat())))
		require.Zero(t, a.Mul(b).Rat().Cmp(new(big.Rat).Mul(a.Rat(), b.Rat())))
		require.Equal(t, a.Rat().Cmp(b.Rat()), a.Cmp(b))
		fraction := a.Sub(a.Floor())
		require.True(t, a.Floor().IsInt() && fraction.Sign() >= 0 && fraction.Cmp(one) < 0)
		if g := a.GCD(b); g.Sign() != 0 {
			require.True(t, a.Quo(g).IsInt() && a.Quo(g).GCD(b.Quo(g)).Is(1))
		}
	}
}

func TestFactorUndoesMultiplyingOut(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		r := NewRing(1 << 20)
		x, y, z := Of(r.NewVar()), Of(r.NewVar()), Of(r.NewVar())
		small := func() Q { return Int(random.Int64N(7) - 3) }
		product := One
		for range 3 {
			product = r.Mul(product, r.Add(x, y.Scale(small()), z.Scale(small()), Const(small())))
		}
		expanded, _ := r.Expand(product)
		require.True(t, Same(product, r.Factor(r.Frac(expanded))))
	}
}

func TestRootsKeepToTheirRelations(t *testing.T) {
	r := NewRing(1 << 20)
	x := Of(r.NewVar())
	abs := Of(r.NewRoot(2, r.Mul(x, x)))
	assert.True(t, r.Vanishes(r.Mul(r.Sub(abs, x), r.Add(abs, x))))
	assert.False(t, r.Equal(abs, x))

	root := r.VarPow(r.NewRoot(1, Const(Int(2))), Ratio(1, 2))
	assert.True(t, r.Equal(r.Quo(One, r.Add(root, One)), r.Sub(root, One)))
}

func TestCombination(t *testing.T) {
	r := NewRing(1 << 20)
	a, b := Of(r.NewVar()), Of(r.NewVar())
	basis := []Frac{r.Quo(One, a), r.Quo(One, r.Add(a, b))}
	coefs, ok := r.Combination(r.Quo(b, r.Mul(a, r.Add(a, b))), basis)
	assert.True(t, ok)
	assert.Equal(t, []Q{Int(1), Int(-1)}, coefs)
	_, ok = r.Combination(r.Quo(One, b), basis)
	assert.False(t, ok)
}
