package report

import (
	"math"
	"math/big"
	"slices"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
)

// A curve is a density at example parameters, sampled where it is not negligible.
// It is an illustration: its numbers are estimates, and prove nothing.
type curve struct {
	formula  *expr.Term
	variable string
	at       refute.Point
	discrete bool
	lo, hi   float64 // the support
	xs, ys   []float64
}

// trace samples a formula over the support of d. It fails where the formula is negative, or does not die away.
func trace(d check.Density, formula *expr.Term, at refute.Point) (*curve, bool) {
	c := &curve{formula: formula, variable: d.Variable.Name(), at: at, lo: math.Inf(-1), hi: math.Inf(1)}
	if formula.HasFamily(c.variable) {
		return nil, false
	}
	for _, condition := range expr.Conjuncts(d.Support...) {
		c.restrict(condition)
	}
	const negligible = 0.004 // of the peak: under a pixel
	centre := min(max(0, c.lo), c.hi)
	for width := 4.0; width <= 1024; width *= 4 {
		from, to := max(c.lo, centre-width), min(c.hi, centre+width)
		if !c.sample(from, to, 48) {
			return nil, false
		}
		floor, last := negligible*slices.Max(c.ys), len(c.ys)-1
		if floor == 0 || from > c.lo && c.ys[0] > floor || to < c.hi && c.ys[last] > floor {
			continue
		}
		first := 0
		for math.IsInf(c.lo, 0) && c.ys[first+1] < floor {
			first++
		}
		for math.IsInf(c.hi, 0) && c.ys[last-1] < floor {
			last--
		}
		return c, c.sample(c.xs[first], c.xs[last], 160)
	}
	return nil, false
}

// restrict narrows the support by a condition: a bound on the variable, that it is whole, or a list of its values.
func (c *curve) restrict(condition *expr.Term) {
	isVariable := func(t *expr.Term) bool { return t.Op() == expr.OpSym && t.Name() == c.variable }
	switch args := condition.Args(); condition.Op() {
	case expr.OpInteger:
		c.discrete = c.discrete || isVariable(args[0])
	case expr.OpLt, expr.OpLe:
		if bound, err := refute.Float64(args[1], c.at); isVariable(args[0]) && err == nil {
			c.hi = min(c.hi, bound)
		} else if bound, err := refute.Float64(args[0], c.at); isVariable(args[1]) && err == nil {
			c.lo = max(c.lo, bound)
		}
	case expr.OpOr:
		var values []float64
		for _, option := range args {
			if option.Op() == expr.OpEq && isVariable(option.Arg(0)) {
				if n, whole := option.Arg(1).Int64(); whole {
					values = append(values, float64(n))
				}
			}
		}
		if len(values) > 0 {
			c.discrete, c.lo, c.hi = true, slices.Min(values), slices.Max(values)
		}
	}
}

func (c *curve) value(x float64) (float64, error) {
	return refute.Float64(c.formula, c.at.With(c.variable, new(big.Rat).SetFloat64(x)))
}

// sample takes each whole number from one end to the other, or else n steps.
func (c *curve) sample(from, to float64, n int) bool {
	if c.discrete {
		from, to = math.Ceil(from), math.Floor(to)
		n = int(to - from)
	}
	if n < 1 || from >= to {
		return false
	}
	c.xs, c.ys = nil, nil
	for i := range n + 1 {
		x := from + (to-from)*float64(i)/float64(n)
		if inset := (to - from) / 4096; !c.discrete { // the formula may have no value at an end
			x = min(max(x, from+inset), to-inset)
		}
		y, err := c.value(x)
		if err != nil || y < 0 || math.IsInf(y, 0) {
			return false
		}
		c.xs, c.ys = append(c.xs, x), append(c.ys, y)
	}
	return true
}

func (c *curve) total() (sum float64) {
	for i, y := range c.ys {
		if c.discrete {
			sum += y
		} else if i > 0 {
			sum += (c.xs[i] - c.xs[i-1]) * (y + c.ys[i-1]) / 2
		}
	}
	return sum
}

func (c *curve) isNormalized() bool { return math.Abs(c.total()-1) < 0.1 }

// mean sums or integrates over the whole support, since the tails that are not drawn may matter.
func (c *curve) mean() (float64, bool) {
	bound := func(x float64) *expr.Term {
		switch {
		case math.IsInf(x, 1):
			return expr.Inf
		case math.IsInf(x, -1):
			return expr.Neg(expr.Inf)
		}
		return expr.Num(new(big.Rat).SetFloat64(x))
	}
	over := expr.Integral
	if c.discrete {
		over = expr.Sum
	}
	mean, err := refute.Float64(over(c.variable, bound(c.lo), bound(c.hi), expr.Mul(expr.Sym(c.variable), c.formula)), c.at)
	return mean, err == nil && c.xs[0] <= mean && mean <= c.xs[len(c.xs)-1]
}

// modes lists the highest points, unless they are many, as on a flat density.
func (c *curve) modes() []float64 {
	var modes []float64
	peak, last := slices.Max(c.ys), len(c.xs)-1
	for i, y := range c.ys {
		if y == peak {
			modes = append(modes, c.xs[i])
		}
	}
	if len(modes) > 2 {
		return nil
	}
	if c.discrete {
		return modes
	}
	i := slices.Index(c.ys, peak)
	if i == 0 || i == last {
		return []float64{[]float64{c.lo, c.hi}[i/last]}
	}
	a, b := c.xs[i-1], c.xs[i+1]
	for range 30 { // a ternary search between the neighbouring samples
		third := (b - a) / 3
		left, _ := c.value(a + third)
		if right, _ := c.value(b - third); left < right {
			a += third
		} else {
			b -= third
		}
	}
	return []float64{a}
}
