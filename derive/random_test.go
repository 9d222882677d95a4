package derive_test

import (
	"math/rand/v2"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// A generator makes random terms and hypotheses that keep close to the edges of functions' domains.
type generator struct {
	*rand.Rand
	bound []string
}

func newGenerator(seed uint64) *generator { return &generator{Rand: rand.New(rand.NewPCG(seed, 1))} }

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func (g *generator) given() []*expr.Term {
	given, err := latex.Assumptions(
		pick(g, `x > 0`, `x \ge 0`, `x < 0`, `0 < x < 1`, `0 \le x \le 1`, `x \ne 0`, `x > 1`, `-1 < x < 1`, `x \in \mathbb{R}`, `x = 1 - y`),
		pick(g, `y > 0`, `y \ge 0`, `y > x`, `x y > 0`, `y \le -1`, `0 < y < 2`, `y \in \mathbb{R}`, `x + y < 1`, `y^2 < 4`),
		pick(g, `n \in \mathbb{N}`, `n \in \mathbb{N}_0`, `n \in \mathbb{Z}`, `n \in \{0, 1\}`, `n \in \mathbb{N}, n \ge 2`),
		pick(g, `m \in \mathbb{N}_0, m \le n`, `m \in \mathbb{N}`, `m \in \mathbb{Z}`, `m \in \mathbb{N}_0`),
		pick(g, `u_k > 0`, `u_k \ge 0`, `u_k \in \mathbb{R}`, `u_k \ne 0`, `u_k \in \{0, 1\}`),
	)
	if err != nil {
		panic(err)
	}
	return given
}

func (g *generator) whole() *expr.Term {
	t := expr.Sym(pick(g, append([]string{"n", "m"}, g.bound...)...))
	return pick(g, t, t, t, expr.Add(t, expr.One), expr.Sub(t, expr.One), expr.Mul(expr.Two, t), expr.Sub(expr.Sym("n"), t), expr.Int(g.Int64N(3)))
}

func (g *generator) leaf() *expr.Term {
	x, y := expr.Sym("x"), expr.Sym("y")
	if len(g.bound) > 0 && g.IntN(2) == 0 {
		k := expr.Sym(pick(g, g.bound...))
		return pick(g, expr.Index("u", k), expr.Index("u", k), expr.Index("u", expr.Add(k, expr.One)), k, expr.Call(expr.OpDelta, k, expr.Sym("m")))
	}
	return pick(g, x, x, x, y, y, expr.Sub(expr.One, x), expr.Sub(y, x), g.whole(), g.whole(), expr.One, expr.Two, expr.Half, expr.Pi)
}

func (g *generator) term(depth int) *expr.Term {
	if depth == 0 {
		return g.leaf()
	}
	sub := func() *expr.Term { return g.term(g.IntN(depth)) }
	switch g.IntN(16) {
	case 0, 1:
		return expr.Add(sub(), sub())
	case 2:
		return expr.Sub(sub(), sub())
	case 3, 4, 5:
		return expr.Mul(sub(), sub())
	case 6:
		return expr.Div(sub(), sub())
	case 7, 8:
		return expr.Pow(sub(), pick(g, expr.Two, expr.Int(-1), expr.Half, expr.Frac(3, 2), g.whole(), g.whole(), g.leaf()))
	case 9, 10:
		return expr.Call(pick(g, expr.OpSqrt, expr.OpExp, expr.OpLog, expr.OpLog, expr.OpAbs, expr.OpAbs), sub())
	case 11:
		return expr.Call(pick(g, expr.OpSin, expr.OpCos, expr.OpTan, expr.OpAtan, expr.OpAsin, expr.OpAcos, expr.OpTanh, expr.OpErf, expr.OpFloor), sub())
	case 12:
		return pick(g, expr.Gamma(sub()), expr.Gamma(expr.Add(g.leaf(), g.whole())), expr.Digamma(expr.Add(g.leaf(), expr.Two)),
			expr.Call(expr.OpFactorial, g.whole()), expr.Call(expr.OpDoubleFactorial, g.whole()),
			expr.Call(expr.OpBinomial, g.whole(), g.whole()), expr.Call(expr.OpBinomial, g.leaf(), g.whole()), expr.Call(expr.OpBeta, g.leaf(), g.leaf()))
	case 13:
		return pick(g, expr.Deriv(sub(), expr.Sym("y")), expr.Call(expr.OpMax, sub(), sub()),
			expr.Call(expr.OpCases, sub(), expr.Lt(g.leaf(), g.leaf()), sub(), expr.True))
	}
	from, to := pick(g, expr.Zero, expr.One, expr.One, g.whole()), g.whole()
	index := []string{"i", "j", "k", "l", "r"}[len(g.bound)]
	g.bound = append(g.bound, index)
	defer func() { g.bound = g.bound[:len(g.bound)-1] }()
	return expr.New(pick(g, expr.OpSum, expr.OpSum, expr.OpProd), index, sub(), from, to)
}

// analytic is a limit, an integral or a derivative at a point. Its variable shadows y, of which something is assumed.
func (g *generator) analytic() *expr.Term {
	y := expr.Sym("y")
	body := pick(g, expr.Mul, expr.Add)(g.term(2), pick(g, y, expr.Exp(expr.Neg(y)), expr.Pow(y, g.leaf()), expr.Pow(g.leaf(), y), expr.Log(y)))
	point := func() *expr.Term {
		return pick(g, expr.Zero, expr.Zero, expr.One, expr.Int(-1), expr.Sym("x"), expr.Sym("n"))
	}
	return pick(g,
		expr.Limit("y", expr.Inf, 0, body),
		expr.Limit("y", point(), g.Int64N(3)-1, body),
		expr.Integral("y", point(), pick(g, point(), expr.Inf), body),
		expr.At("y", point(), expr.Deriv(body, y)),
	)
}
