package refute

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/ergo/ergo/expr"
)

// maxCriticalTerms bounds the work of looking for special points.
const maxCriticalTerms = 24

// criticalTerms lists the terms at whose zeros something in terms may change:
// denominators, arguments of roots and logarithms, the two sides of a comparison.
// With peaks, which is for a variable that runs over an interval, it adds the bases of
// whole powers, such as x − μ in exp(−(x − μ)²), and leaves out equations.
func criticalTerms(peaks bool, terms ...*expr.Term) []*expr.Term {
	var found []*expr.Term
	var add func(u *expr.Term)
	add = func(u *expr.Term) {
		switch u.Op() {
		case expr.OpNum, expr.OpPi, expr.OpExp, expr.OpGamma, expr.OpFactorial, expr.OpBeta:
		case expr.OpMul:
			for _, factor := range u.Args() {
				add(factor)
			}
		case expr.OpNeg, expr.OpDiv, expr.OpPow, expr.OpSqrt, expr.OpAbs:
			add(u.Arg(0))
		default:
			if len(found) < maxCriticalTerms && !slices.ContainsFunc(found, u.Equal) {
				found = append(found, u)
			}
		}
	}
	for _, t := range terms {
		for part := range t.All() {
			switch op := part.Op(); op {
			case expr.OpDiv, expr.OpPolygamma:
				add(part.Arg(1))
			case expr.OpPow:
				if n, whole := part.Arg(1).Int64(); peaks || !whole || n < 0 {
					add(part.Arg(0))
				}
			case expr.OpSqrt, expr.OpLog, expr.OpAbs, expr.OpGamma:
				add(part.Arg(0))
			case expr.OpFactorial:
				add(expr.Add(part.Arg(0), expr.One))
			case expr.OpFloor:
				add(expr.Sub(part.Arg(0), expr.One))
			case expr.OpTan:
				add(expr.Call(expr.OpCos, part.Arg(0)))
			case expr.OpAsin, expr.OpAcos:
				add(expr.Sub(expr.Abs(part.Arg(0)), expr.One))
			case expr.OpMin, expr.OpMax, expr.OpDelta, expr.OpEq, expr.OpNe, expr.OpLt, expr.OpLe:
				if !peaks || op != expr.OpEq {
					add(expr.Sub(part.Arg(0), part.Arg(1)))
				}
			}
		}
	}
	return found
}

// roots finds the zeros of f on a rising grid, and one in each cell across which f changes sign.
func roots(f func(float64) float64, grid []float64) (found []float64) {
	before := math.NaN()
	for i, x := range grid {
		here := f(x)
		if here == 0 {
			found = append(found, x)
		} else if here*before < 0 {
			found = append(found, bracketed(f, grid[i-1], x, before, here))
		}
		before = here
	}
	return found
}

// bracketed alternates false position, which solves a linear equation at once, with bisection.
func bracketed(f func(float64) float64, a, b, fa, fb float64) float64 {
	x := a
	for i := range 160 {
		next := (a + b) / 2
		if i%2 == 0 {
			next = a - fa*(b-a)/(fb-fa)
		}
		if i%2 == 0 && math.Abs(next-x) <= 4*ulp*math.Abs(x) && math.Min(math.Abs(fa), math.Abs(fb)) < 0x1p-40 {
			break
		}
		fx := f(next)
		if fx == 0 || math.IsNaN(fx) {
			return next
		}
		if fx*fa > 0 {
			a, fa = next, fx
		} else {
			b, fb = next, fx
		}
		if x = a; math.Abs(fb) < math.Abs(fa) {
			x = b
		}
	}
	return x
}

// secant looks for a zero of f near x.
func secant(f func(float64) float64, x float64) (root float64, found bool) {
	fx, step := f(x), 0.125
	for range 48 {
		if fx == 0 {
			return simplify(x), true
		}
		next := f(x + step)
		if math.IsNaN(next) || math.IsInf(next, 0) {
			// Most domains end at 0, so a step across it is cut short just before.
			if x*(x+step) < 0 {
				step = -x * 15 / 16
			} else {
				step /= -2
			}
			continue
		}
		x, fx, step = x+step, next, -next*step/(next-fx)
		if math.Abs(step) <= 4*ulp*math.Abs(x) {
			return simplify(x), true
		}
		if !(math.Abs(step) < 0x1p200) {
			break
		}
	}
	return 0, false
}

// convergent is a fraction with a short denominator that is x but for rounding errors, if there is one.
func convergent(x float64) (p, q float64, found bool) {
	p, q, lastP, lastQ := 1.0, 0.0, 0.0, 1.0
	for rest := x; q <= 1<<24 && math.Abs(p) < 0x1p53; {
		if q > 0 && math.Abs(p/q-x) <= 0x1p-46*math.Abs(x) {
			return p, q, true
		}
		whole := math.Floor(rest)
		p, q, lastP, lastQ = whole*p+lastP, whole*q+lastQ, p, q
		rest = 1 / (rest - whole)
	}
	return 0, 0, false
}

// simplify rounds x to a short fraction if one is very near.
func simplify(x float64) float64 {
	if p, q, found := convergent(x); found {
		return p / q
	}
	return x
}

// simpleRat is the rational that the finite x stands for: a short fraction, or else a decimal.
func simpleRat(x float64) *big.Rat {
	if p, q, found := convergent(x); found {
		return big.NewRat(int64(p), int64(q))
	}
	r, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'e', 14, 64))
	return r
}
