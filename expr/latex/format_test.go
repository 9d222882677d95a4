package latex_test

import (
	"flag"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

func TestFormatWritesAsPeopleDo(t *testing.T) {
	for _, row := range table(`
		0 < a ⟶ a > 0
		0 < u, u \le 1 ⟶ 0 < u \le 1
		m \in \mathbb{Z} \land 1 \le m ⟶ m \in \mathbb{N}
		((a) + (b c)) - (d - 1) ⟶ a + b c - (d - 1)
		a(b + 1) ⟶ a \, (b + 1)
		2 \cdot 3^{m} (1 - u)^{\frac{m}{2}} ⟶ 2 \cdot 3^m (1 - u)^{m/2}
		\ln(u) v ⟶ \log u \cdot v
		(\sum_{j=1}^m w_j) c ⟶ \left(\sum_{j=1}^m w_j\right) c
		\exp(-u) \exp(\frac{u^2}{2 + v}) ⟶ e^{-u} \exp\left(\frac{u^2}{2 + v}\right)`) {
		assert.Equal(t, row[1], latex.Format(latex.MustParse(row[0])))
	}
}

func TestUnicode(t *testing.T) {
	for _, row := range table(`
		\frac{\alpha'}{2 \beta} - \hat{y}_i^2 ⟶ α′/(2β) − ŷᵢ²
		\int_0^1 \sqrt{1 - u} \, du \ge 0 ⟶ ∫₀¹ √(1 − u) du ≥ 0
		\sum_{j=1}^n \Gamma(j) q^{\lambda j} ⟶ ∑ⱼ₌₁ⁿ Γ(j) q^(λ j)
		\frac{\pi \log 2}{8} + \frac{\sin x}{x} + \frac{a \log(1 + x)}{2} ⟶ (π log 2)/8 + (sin x)/x + a log(1 + x)/2
		m \in \mathbb{N}_0 ⟶ m ∈ ℕ₀`) {
		assert.Equal(t, row[1], latex.Unicode(latex.MustParse(row[0])))
	}
}

// terms draws terms of the shape that Parse gives.
func terms(t *rapid.T, depth int) *expr.Term {
	letter := func() string {
		return rapid.SampledFrom([]string{"x", "n", "d", "B", "E", "C", `\alpha'`, `\Gamma`, `\psi`, `\bar{y}`, `\mu_{ML}`, `\mathrm{RSS}`}).Draw(t, "name")
	}
	variable := func() string { return rapid.SampledFrom([]string{"x", "n", `\theta`}).Draw(t, "variable") }
	sub := func() *expr.Term { return terms(t, depth-1) }
	choices := 4
	if depth > 0 {
		choices = 24
	}
	switch rapid.IntRange(0, choices).Draw(t, "shape") {
	case 0:
		return expr.Int(rapid.Int64Range(0, 120).Draw(t, "number"))
	case 1:
		return rapid.SampledFrom([]*expr.Term{expr.Pi, expr.Exp(expr.One), expr.Decimal(big.NewRat(5, 4), "1.25")}).Draw(t, "constant")
	case 2:
		subscripts := rapid.SampledFrom([]*expr.Term{expr.Sym("i"), expr.Sym("k"), expr.Two, expr.Int(12), expr.Add(expr.Sym("k"), expr.One), expr.Mul(expr.Two, expr.Sym("j"))})
		return expr.Index("w", rapid.SliceOfN(subscripts, 1, 3).Draw(t, "subscripts")...)
	case 3, 4:
		return expr.Sym(letter())
	case 5, 6:
		return expr.Add(sub(), sub())
	case 7, 8, 9, 10:
		return expr.Mul(sub(), sub())
	case 11:
		return expr.Neg(sub())
	case 12:
		return expr.Div(sub(), sub())
	case 13, 14:
		return expr.Pow(sub(), sub())
	case 15, 16:
		return expr.Call(expr.Op(rapid.IntRange(int(expr.OpSqrt), int(expr.OpErf)).Draw(t, "function")), sub())
	case 17:
		return expr.Call(expr.Op(rapid.IntRange(int(expr.OpPolygamma), int(expr.OpMax)).Draw(t, "function")), sub(), sub())
	case 18:
		return expr.New(rapid.SampledFrom([]expr.Op{expr.OpSum, expr.OpProd, expr.OpIntegral}).Draw(t, "binder"), variable(), sub(), sub(), sub())
	case 19:
		return expr.Limit(variable(), sub(), rapid.Int64Range(-1, 1).Draw(t, "side"), sub())
	case 20:
		return expr.At(variable(), sub(), sub())
	case 21:
		return expr.Call(expr.OpDeriv, sub(), expr.Sym(variable()), expr.Int(rapid.Int64Range(1, 3).Draw(t, "order")))
	case 22:
		return expr.Call(expr.OpCases, sub(), propositions(t, depth-1), sub(), expr.True)
	case 23:
		return expr.Call(expr.OpExpect, sub())
	}
	return expr.Apply("f", sub())
}

func propositions(t *rapid.T, depth int) *expr.Term {
	sub := func() *expr.Term { return propositions(t, depth-1) }
	switch shape := rapid.IntRange(0, 6).Draw(t, "proposition"); {
	case shape == 0:
		return expr.Integer(terms(t, depth))
	case shape == 1 && depth > 0:
		return expr.And(sub(), sub())
	case shape == 2 && depth > 0:
		return expr.Or(sub(), sub())
	case shape == 3 && depth > 0:
		return expr.ForAll("x", expr.Implies(sub(), sub()))
	}
	return expr.Call(expr.Op(rapid.IntRange(int(expr.OpEq), int(expr.OpLe)).Draw(t, "relation")), terms(t, depth), terms(t, depth))
}

// seed makes the property tests repeatable, unless a seed is asked for.
func seed(t *testing.T) {
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		require.NoError(t, flag.Set("rapid.seed", "1"))
		require.NoError(t, flag.Set("rapid.checks", "3000"))
	}
}

func TestPrintThenParseIsIdentity(t *testing.T) {
	seed(t)
	env := latex.Env{Names: map[string]latex.Role{"f": latex.Function}}
	rapid.Check(t, func(t *rapid.T) {
		want := propositions(t, 3)
		got, err := env.Parse(latex.Format(want))
		require.NoError(t, err, latex.Format(want))
		require.Equal(t, want.String(), got.String(), latex.Format(want))
	})
}

// arithmetic draws a term of any shape, with negative and fractional numbers and unflattened sums and products.
func arithmetic(t *rapid.T, depth int) *expr.Term {
	if depth == 0 || rapid.IntRange(0, 3).Draw(t, "leaf") == 0 {
		return expr.Frac(rapid.Int64Range(-3, 3).Draw(t, "numerator"), rapid.Int64Range(1, 3).Draw(t, "denominator"))
	}
	switch op := expr.Op(rapid.IntRange(int(expr.OpAdd), int(expr.OpPow)).Draw(t, "op")); op {
	case expr.OpNeg:
		return expr.Neg(arithmetic(t, depth-1))
	case expr.OpPow:
		return expr.Pow(arithmetic(t, depth-1), expr.Two)
	case expr.OpDiv:
		return expr.Div(arithmetic(t, depth-1), expr.Frac(-2, rapid.Int64Range(1, 3).Draw(t, "denominator")))
	default:
		return expr.Call(op, arithmetic(t, depth-1), arithmetic(t, depth-1))
	}
}

func value(t *expr.Term) *big.Rat {
	if t.Op() == expr.OpNum {
		return t.Rat()
	}
	result := new(big.Rat).Set(value(t.Arg(0)))
	switch t.Op() {
	case expr.OpNeg:
		return result.Neg(result)
	case expr.OpPow:
		return result.Mul(result, result)
	}
	combine := map[expr.Op]func(a, b *big.Rat) *big.Rat{expr.OpAdd: result.Add, expr.OpMul: result.Mul, expr.OpDiv: result.Quo}[t.Op()]
	for _, arg := range t.Args()[1:] {
		combine(result, value(arg))
	}
	return result
}

func TestPrintThenParseKeepsTheValue(t *testing.T) {
	seed(t)
	rapid.Check(t, func(t *rapid.T) {
		term := arithmetic(t, 4)
		require.Equal(t, value(term).RatString(), value(latex.MustParse(latex.Format(term))).RatString(), latex.Format(term))
	})
}
