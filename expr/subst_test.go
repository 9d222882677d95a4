package expr_test

import (
	"math/big"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

func TestSubstDoesNotCapture(t *testing.T) {
	x, k := expr.Sym("x"), expr.Sym("k")
	square := expr.Lambda("t", latex.MustParse(`t^2 + k`))
	for _, c := range []struct {
		in   string
		with expr.Bindings
		want string
	}{
		{`x + y`, expr.Bindings{"x": expr.Sym("y"), "y": x}, `y + x`},
		{`\sum_{k=1}^{k} k a`, expr.Bindings{"k": x}, `\sum_{k=1}^{x} k a`},
		{`\sum_{k=1}^{n} k a`, expr.Bindings{"a": k}, `\sum_{k'=1}^{n} k' k`},
		{`\sum_{k=1}^{n} u_k`, expr.Bindings{"u": square}, `\sum_{k'=1}^{n} (k'^2 + k)`},
		{`u + u_1`, expr.Bindings{"u": x}, `x + u_1`},
		{`\frac{d}{dx} x^2`, expr.Bindings{"x": expr.Two}, `\left. \frac{d}{dx} x^2 \right|_{x=2}`},
		{`\frac{d}{dx} a x`, expr.Bindings{"a": x}, `\left. \frac{d}{dx'} x x' \right|_{x'=x}`},
	} {
		assert.Empty(t, cmp.Diff(latex.MustParse(c.want), expr.Subst(latex.MustParse(c.in), c.with)), c.in)
	}
}

func TestUnfoldReachesIntoDerivatives(t *testing.T) {
	got := expr.Unfold(latex.MustParse(`\frac{d}{dx} y`), expr.Bindings{"y": latex.MustParse(`x^2`)})
	assert.Empty(t, cmp.Diff(latex.MustParse(`\frac{d}{dx} x^2`), got))
}

// The kernel and the search for counterexamples share Diff, so it is held against difference quotients.
func TestDiffAgreesWithDifferenceQuotients(t *testing.T) {
	at := refute.Point{}.With("x", big.NewRat(3, 7))
	x, h := expr.Sym("x"), expr.Pow(expr.Int(10), expr.Int(-12))
	for _, text := range []string{
		`x^3 (1 - x)^{-2}`, `x^x`, `\frac{\sqrt{x}}{1 + e^{2x}}`, `\log |x - 1|`, `\sin x \cos 2x - \tan x`,
		`\arcsin x + 2 \arccos x + \arctan 3x`, `\sinh x + 2 \cosh x + 4 \tanh x`, `\operatorname{erf}(x^2)`,
		`\Gamma(x) + (2x)! + \psi'(x)`, `\mathrm{B}(x, 3x)`, `\binom{5x}{x}`, `\frac{d^2}{dx^2} e^{x^2}`,
		`\sum_{k=1}^{3} x^k`, `\prod_{k=1}^{3} (x + k)`,
	} {
		f := latex.MustParse(text)
		quotient := expr.Div(expr.Sub(f.With("x", expr.Add(x, h)), f.With("x", expr.Sub(x, h))), expr.Mul(expr.Two, h))
		want, err := refute.Float64(quotient, at)
		require.NoError(t, err, text)
		got, err := refute.Float64(expr.Diff(f, x, nil), at)
		require.NoError(t, err, text)
		assert.InEpsilon(t, want, got, 1e-13, text)
	}
}
