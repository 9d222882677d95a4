package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

func (sc *Scope) pi() Frac { return poly.Of(sc.variable(expr.OpPi, "")) }

// trigonometric handles the circular and hyperbolic functions, their inverses, and erf.
func (sc *Scope) trigonometric(op expr.Op, x Frac) Frac {
	var z turn
	switch op {
	case expr.OpSin, expr.OpCos, expr.OpTan:
		z = sc.turn(x)
	case expr.OpSinh, expr.OpCosh, expr.OpTanh:
		sc.law("hyperbolic-functions")
		up, down := sc.exp(x).Scale(half), sc.exp(x.Neg()).Scale(half)
		z = turn{sc.Add(up, down), sc.Sub(up, down)}
	case expr.OpAcos:
		return sc.Sub(sc.pi().Scale(half), sc.trigonometric(expr.OpAsin, x))
	case expr.OpAsin:
		sc.require(sc.plus(x, 1), Nonnegative)
		sc.require(sc.plus(x, -1), Nonpositive)
		return sc.odd(op, x)
	default:
		return sc.odd(op, x)
	}
	switch op {
	case expr.OpSin:
		return sc.withinUnit(z.sin, z.cos)
	case expr.OpCos:
		return sc.withinUnit(z.cos, z.sin)
	case expr.OpSinh:
		return z.sin
	case expr.OpCosh:
		return z.cos
	}
	return sc.divide(z.sin, z.cos)
}

// withinUnit returns u, where u² + w² = 1. Expanding an angle hides that |u| ≤ 1, so it remembers that 2(1 ± u) = (1 ± u)² + w².
func (sc *Scope) withinUnit(u, w Frac) Frac {
	if len(u.Factors) == 1 && len(u.Factors[0].Base.Poly) <= 4 {
		for _, gap := range []Frac{sc.plus(u, 1), sc.plus(u.Neg(), 1)} {
			sc.remembered(gap.Scale(number(2)), []Frac{sc.Mul(gap, gap), sc.Mul(w, w)})
		}
	}
	return u
}

// odd is arcsin, arctan or erf, with f(−x) = −f(x).
func (sc *Scope) odd(op expr.Op, x Frac) Frac {
	switch x.Coef.Sign() {
	case 0:
		return x
	case -1:
		return sc.odd(op, x.Neg()).Neg()
	}
	if op != expr.OpErf && len(expr.FreeSymbols(sc.Term(x))) == 0 {
		for _, twelfths := range []int{2, 3, 4, 6} {
			z := sc.twelfths(twelfths)
			if op == expr.OpAsin && sc.Equal(x, z.sin) || op == expr.OpAtan && sc.Equal(sc.Mul(x, z.cos), z.sin) {
				sc.law("special-angles")
				return sc.pi().Scale(poly.Ratio(int64(twelfths), 12))
			}
		}
	}
	return sc.atom(op, "", x)
}

// A turn is the cosine and the sine of one angle.
type turn struct{ cos, sin Frac }

// compose adds the angles.
func (sc *Scope) compose(a, b turn) turn {
	return turn{
		sc.Sub(sc.Mul(a.cos, b.cos), sc.Mul(a.sin, b.sin)),
		sc.Add(sc.Mul(a.sin, b.cos), sc.Mul(a.cos, b.sin)),
	}
}

func (sc *Scope) repeat(z turn, times int) turn {
	if times < 0 {
		z.sin, times = z.sin.Neg(), -times
	}
	total := turn{cos: poly.One}
	for range times {
		total = sc.compose(total, z)
	}
	return total
}

// twelfths is the turn by n·π/12, for n ≥ 0.
func (sc *Scope) twelfths(n int) turn {
	z := sc.repeat(turn{sin: poly.One}, n/6)
	halfRoot := func(n int) Frac { return sc.numericPower(constant(n), half).Scale(half) }
	switch n % 6 {
	case 1, 5:
		return sc.compose(sc.twelfths(n-3+24), turn{halfRoot(2), halfRoot(2)})
	case 2:
		return sc.compose(z, turn{halfRoot(3), halfRoot(1)})
	case 3:
		return sc.compose(z, turn{halfRoot(2), halfRoot(2)})
	case 4:
		return sc.compose(z, turn{halfRoot(1), halfRoot(3)})
	}
	return z
}

// turn expands an angle by the addition formulas.
func (sc *Scope) turn(angle Frac) turn {
	sc.law("angle-addition")
	total := turn{cos: poly.One}
	for _, summand := range sc.Summands(angle) {
		total = sc.compose(total, sc.simpleTurn(summand))
	}
	return total
}

// An angleUnit is the largest multiple of a monomial of which every angle met so far is a whole multiple.
type angleUnit struct {
	monomial Frac
	coef     poly.Q
}

// simpleTurn is the turn by a rational multiple of a monomial.
func (sc *Scope) simpleTurn(angle Frac) turn {
	inPis := sc.Quo(angle, sc.pi())
	if sc.IsInteger(inPis) {
		sc.law("special-angles")
		return turn{cos: sc.alternating(inPis)}
	}
	if inPis.IsConst() {
		withinCircle := inPis.Coef.Sub(inPis.Coef.Mul(half).Floor().Mul(number(2)))
		if n, ok := withinCircle.Mul(number(12)).Small(24); ok {
			sc.law("special-angles")
			return sc.twelfths(n)
		}
	}
	coef, monomial := angle.Coef, angle.Scale(angle.Coef.Inv())
	if times, ok := coef.Small(8); ok {
		if a, ok := sc.is(monomial, expr.OpAsin); ok {
			return sc.repeat(turn{sc.numericPower(sc.Sub(poly.One, sc.Mul(a.args[0], a.args[0])), half), a.args[0]}, times)
		}
		if a, ok := sc.is(monomial, expr.OpAtan); ok {
			cos := sc.numericPower(sc.plus(sc.Mul(a.args[0], a.args[0]), 1), half.Neg())
			return sc.repeat(turn{cos, sc.Mul(a.args[0], cos)}, times)
		}
	}
	i := slices.IndexFunc(sc.angles, func(u angleUnit) bool { return poly.Same(u.monomial, monomial) })
	if i < 0 {
		i, sc.angles = len(sc.angles), append(sc.angles, angleUnit{monomial, coef.Abs()})
	}
	unit := sc.angles[i].coef.GCD(coef)
	times, ok := coef.Quo(unit).Small(16)
	if _, near := sc.angles[i].coef.Quo(unit).Small(16); !ok || !near {
		unit, times = coef.Abs(), coef.Sign()
	} else if unit.Cmp(sc.angles[i].coef) != 0 {
		sc.angles[i].coef, sc.refined = unit, true
	}
	base := monomial.Scale(unit)
	return sc.repeat(turn{poly.Of(sc.variable(expr.OpCos, "", base)), poly.Of(sc.variable(expr.OpSin, "", base))}, times)
}
