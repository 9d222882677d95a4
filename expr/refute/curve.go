package refute

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/ergo/ergo/expr"
)

// tameLog2 bounds the binary exponents of the constants in an integrand, a
// series or a limit. A wilder constant could hide a peak, or a change of trend,
// from any fixed set of samples.
const tameLog2 = 14

// An end is a number or ±∞.
type end[N any] struct {
	value    N
	infinite int
	term     *expr.Term // to evaluate it more precisely, if it is not exact
}

func (e *evaluator[N]) end(t *expr.Term) (end[N], bool) {
	if infinite := expr.Infinity(t); infinite != 0 {
		return end[N]{value: e.real(0), infinite: infinite}, true
	}
	value := e.evaluate(t)
	return end[N]{value: value, term: t}, value.Finite()
}

// curve is the body of a binder as a function, with its constant parts evaluated once.
// It reports whether they are tame.
func (e *evaluator[N]) curve(t *expr.Term) (f func(x N) N, tame bool) {
	e.steps -= 16 * t.Size()
	h := hoister[N]{evaluator: e, name: t.Name(), tame: true}
	body := h.hoist(t.Body(), true, true)
	return func(x N) N {
		depth := len(e.bound)
		e.bound = append(append(e.bound, h.constants...), binding[N]{name: t.Name(), value: x})
		v := e.evaluate(body)
		e.bound = e.bound[:depth]
		return v
	}, h.tame && !isSubscript(t.Name(), t.Body())
}

type hoister[N number[N]] struct {
	*evaluator[N]
	name      string
	constants []binding[N]
	tame      bool
}

// hoist replaces constants in t by symbols, if they are movable. A constant may be
// wild if it is a coefficient, reached from the root by sums and products alone.
func (h *hoister[N]) hoist(t *expr.Term, coefficient, movable bool) *expr.Term {
	op := t.Op()
	if !t.Has(h.name) && !op.IsProposition() {
		if v, _ := h.try(t); v.Finite() {
			h.tame = h.tame && (coefficient || isZero(v) || math.Abs(v.Log2()) <= tameLog2)
			if !movable {
				return t
			}
			name := "#" + strconv.Itoa(len(h.bound)+len(h.constants))
			h.constants = append(h.constants, binding[N]{name: name, value: v})
			return expr.Sym(name)
		}
	}
	movable = movable && !op.IsBinder() && op != expr.OpDeriv
	linear := op == expr.OpAdd || op == expr.OpMul || op == expr.OpNeg || op == expr.OpDiv
	return t.Map(func(arg *expr.Term) *expr.Term {
		inDenominator := op == expr.OpDiv && arg == t.Arg(1) && arg.Has(h.name)
		if inDenominator && arg.Op() == expr.OpMul {
			return arg.Map(func(factor *expr.Term) *expr.Term {
				return h.hoist(factor, coefficient && !factor.Has(h.name), movable)
			})
		}
		return h.hoist(arg, coefficient && linear && !inDenominator, movable)
	})
}

// A trend is how a function behaves as its argument nears an end.
type trend struct {
	persists bool // |f|·weight does not tend to 0
	grows    bool // it tends to ∞
	sign     int  // of f, if it has only one
}

// trend examines |f(x)|·|x − to|^weight, or |f(x)|·|x|^weight at infinity, at distances
// from 2^∓256 to 2^∓2048 on the given side. It finds something only where the logarithm of
// that is convex in the logarithm of the distance, as for a power or anything steeper.
func (e *evaluator[N]) trend(t *expr.Term, to end[N], side, weight int64) trend {
	if !e.rigorous {
		return trend{}
	}
	defer func(bits uint, f *fault) { e.bits, e.fault = bits, f }(e.bits, e.fault)
	for _, e.bits = range []uint{160, 2304} {
		if found, decided := e.probe(t, to, side, weight); decided || e.fault != nil {
			return found
		}
	}
	return trend{}
}

func (e *evaluator[N]) probe(t *expr.Term, to end[N], side, weight int64) (found trend, decided bool) {
	if to.term != nil {
		to.value = e.evaluate(to.term)
	}
	e.oscillating, e.alternating = false, false
	slack, signs := e.real(0x1p-100), 0
	var logs, rises []N
	for i := range 4 {
		distance := new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), 256<<i))
		if to.infinite == 0 {
			distance.Inv(distance)
		}
		step := e.rat(distance, e.bits)
		e.bind(binding[N]{name: t.Name(), value: to.value.Add(step.Mul(e.integer(side)))})
		s := e.scaled(t.Body())
		e.unbind()
		if e.oscillating || isZero(s.factor) {
			return trend{}, true
		}
		signs += signOf(s.factor)
		logs = append(logs, e.times(s, e.plain(step.Pow(e.integer(weight)))).log())
		if i == 0 {
			continue
		}
		rise := logs[i].Sub(logs[i-1])
		excess := rise
		switch rises = append(rises, rise); i {
		case 2:
			excess = rise.Sub(rises[0])
		case 3:
			// For p·log x + c·log log x, the second differences double exactly.
			excess = rise.Sub(rises[1]).Sub(rises[1].Sub(rises[0]).Scale(1))
		}
		if sign := signOf(excess.Add(slack).Add(rises[0].Abs().Scale(-36))); sign <= 0 {
			return trend{}, sign < 0
		}
	}
	if e.alternating {
		signs = 0
	}
	return trend{persists: true, grows: rises[2].Log2() > -2, sign: signs / len(logs)}, true
}

// farOut is where the search for zeros stops on an infinite range.
const farOut = 1 << 20

// humps lists a term for each summand in t that may rise and fall steeply, as a part of a
// mixture does. It is the change in the logarithm of the summand over a step, so it vanishes at the top.
func humps(name string, t, step *expr.Term) (slopes []*expr.Term) {
	for part := range t.All() {
		if part.Op() != expr.OpAdd {
			continue
		}
		for _, summand := range part.Args() {
			if isSteep(name, summand) && len(slopes) < maxCriticalTerms {
				next := summand.With(name, expr.Add(expr.Sym(name), step))
				slopes = append(slopes, expr.Log(expr.Abs(expr.Div(next, summand))))
			}
		}
	}
	return slopes
}

func isSteep(name string, t *expr.Term) bool {
	if !t.Has(name) {
		return false
	}
	switch t.Op() {
	case expr.OpExp, expr.OpGamma, expr.OpFactorial, expr.OpBinomial, expr.OpBeta, expr.OpCosh:
		return true
	case expr.OpPow:
		if n, whole := t.Arg(1).Int64(); !whole || max(n, -n) > 8 {
			return t.Arg(0).Op() != expr.OpSym || t.Arg(1).Has(name)
		}
	}
	return slices.ContainsFunc(t.Args(), func(arg *expr.Term) bool { return isSteep(name, arg) })
}

// zeros lists in order the places strictly between from and to where one of terms, as a function of name, vanishes.
func (e *evaluator[N]) zeros(name string, terms []*expr.Term, from, to float64) []float64 {
	grid := []float64{from, to}
	for _, x := range []float64{from + (to-from)*0x1p-40, to - (to-from)*0x1p-40, (from + to) / 2, -8, -1, 0, 1, 8} {
		if from < x && x < to {
			grid = append(grid, x)
		}
	}
	slices.Sort(grid)
	var marks []float64
	for _, u := range terms {
		if !u.Has(name) || u.Uses(expr.OpIntegral, expr.OpLimit, expr.OpInf) {
			continue
		}
		f := func(x float64) float64 {
			defer e.bind(binding[N]{name: name, value: e.real(x)})()
			v, _ := e.try(u)
			return v.Approx()
		}
		if u.Op() == expr.OpSym {
			marks = append(marks, 0)
		} else {
			marks = append(marks, roots(f, grid)...)
		}
	}
	slices.Sort(marks)
	near := func(a, b float64) bool { return math.Abs(a-b) <= 0x1p-40*math.Abs(a) }
	return slices.CompactFunc(slices.DeleteFunc(marks, func(x float64) bool {
		return !(from < x && x < to) || near(x, from) || near(x, to)
	}), near)
}
