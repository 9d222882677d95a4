package refute

import (
	"cmp"
	"math"
	"sync"

	"github.com/ergo/ergo/expr"
)

// integral adds the pieces between the poles, kinks and peaks of the integrand. Where
// quadrature fails on a piece, it looks for divergence at the ends of that piece.
func (e *evaluator[N]) integral(t *expr.Term) N {
	from, fromKnown := e.end(t.Arg(1))
	to, toKnown := e.end(t.Arg(2))
	if !fromKnown || !toKnown || from.infinite*to.infinite > 0 {
		return e.unknown()
	}
	direction := to.infinite - from.infinite
	if direction == 0 {
		sign, known := to.value.Sub(from.value).Sign()
		if !known {
			return e.unknown()
		} else if sign == 0 {
			return e.integer(0)
		}
		direction = sign
	}
	if direction < 0 {
		from, to = to, from
	}
	f, tame := e.curve(t)
	if !tame {
		return e.unknown()
	}
	// A node that is rounded onto the border of a case belongs to neither side.
	defer func(generous bool) { e.generous = generous }(e.generous)
	e.generous = false
	sum, ends := e.real(0), e.pieces(t, from, to)
	for i, right := range ends[1:] {
		left := ends[i]
		part := e.quadrature(f, left, right)
		if !part.Finite() && e.fault == nil {
			if sign := cmp.Or(e.divergence(t, left, 1), e.divergence(t, right, -1)); sign != 0 {
				return e.fail(&fault{"the integral diverges", t, sign * cmp.Compare(direction, 0)})
			}
		}
		sum = sum.Add(part)
	}
	if direction < 0 {
		return sum.Neg()
	}
	return sum
}

var shortStep = expr.Frac(1, 1<<20)

// pieces lists the ends of the pieces of an integral, of which none is infinite both ways.
func (e *evaluator[N]) pieces(t *expr.Term, from, to end[N]) []end[N] {
	place := func(x end[N]) float64 { return x.value.Approx() + float64(x.infinite)*farOut }
	critical := append(criticalTerms(true, t.Body()), humps(t.Name(), t.Body(), shortStep)...)
	marks := e.zeros(t.Name(), critical, place(from), place(to))
	if len(marks) == 0 && from.infinite != 0 && to.infinite != 0 {
		marks = []float64{0}
	}
	ends := []end[N]{from}
	for _, mark := range marks {
		ends = append(ends, end[N]{value: e.rat(simpleRat(mark), e.bits)})
	}
	return append(ends, to)
}

// divergence is the sign of the integrand if it is no smaller than 1/x next to an end, and otherwise 0.
// The piece lies on the given side of the end.
func (e *evaluator[N]) divergence(t *expr.Term, at end[N], side int64) int {
	if at.infinite != 0 {
		side = -side
	}
	return e.trend(t, at, side, 1).sign
}

// quadrature is the double-exponential rule of Takahasi and Mori: the trapezoidal
// rule in t after a change of variable x(t) that makes the integrand fall as
// exp(−exp |t|). Halving the step doubles the correct digits, and the result is
// unknown unless it is seen to.
func (e *evaluator[N]) quadrature(f func(N) N, from, to end[N]) N {
	e.estimated = true
	q := trapezoid[N]{evaluator: e, f: f, from: from, to: to, sum: e.real(0), peak: math.Inf(-1)}
	h := e.stride
	if !q.survey(h) || e.faultsOnly {
		return e.unknown()
	}
	estimate, lastChange := q.sum.Mul(e.real(h)), 0.0
	for level := 1; level <= 7 && q.refine(h); level++ {
		h /= 2
		finer := q.sum.Mul(e.real(h))
		if math.IsInf(q.peak, -1) && level >= 2 {
			return finer
		}
		change := finer.Mid().Sub(estimate.Mid()).Log2() - q.peak
		lost := max(q.edge[0], q.edge[1]) + 1
		switch noise := max(finer.RadiusLog2(), lost) - q.peak; {
		case level < 2 || lost-q.peak > -10:
		case change <= noise+2 && lastChange <= -8:
			return finer.Widen(e.powerOfTwo(q.peak + noise + 3))
		case change <= -e.goal*2/3 && change <= 1.4*lastChange:
			return finer.Widen(e.powerOfTwo(q.peak + max(1.5*change, noise) + 1))
		}
		estimate, lastChange = finer, change
	}
	return e.unknown()
}

func (e *evaluator[N]) powerOfTwo(exponent float64) N {
	return e.real(1).Scale(int64(math.Ceil(max(exponent, -1<<39))))
}

// A trapezoid is a sum over nodes t. Side 0 is t < 0 and side 1 is t > 0. Sizes are binary logarithms.
type trapezoid[N number[N]] struct {
	*evaluator[N]
	f         func(N) N
	from, to  end[N]
	sum       N
	peak      float64    // the size of the largest term
	reach     [2]float64 // terms past this |t| are left out
	outermost [2]float64 // the greatest |t| so far that had a value, within reach
	edge      [2]float64 // the size of the term there, which stands for what is left out
}

// A node holds e^(−s) and ds/dt for s = κ·sinh t, which both sides share.
type node[N any] struct{ decay, slope N }

// nodes remembers the nodes in balls, of which there are a few thousand at each precision in use.
var nodes sync.Map

type nodeKey struct {
	t      float64
	bits   uint
	finite bool
}

func (q *trapezoid[N]) node(t float64) node[N] {
	if q.spend(8); !q.rigorous || q.bits%64 != 0 || q.bits > 256 {
		return q.computeNode(t)
	}
	key := nodeKey{t, q.bits, q.from.infinite == q.to.infinite}
	known, found := nodes.Load(key)
	if !found {
		known, _ = nodes.LoadOrStore(key, q.computeNode(t))
	}
	return known.(node[N])
}

func (q *trapezoid[N]) computeNode(t float64) node[N] {
	u := q.real(t).Exp()
	inverse, half := q.real(1).Div(u), q.real(0.5)
	if q.from.infinite == q.to.infinite {
		half = q.real(1.5)
	}
	return node[N]{inverse.Sub(u).Mul(half).Exp(), u.Add(inverse).Mul(half)}
}

// term is f(x)·dx/dt. On a half-line x is e^(±s) from the finite end, and
// otherwise a share 1/(1 + e^s) of the way from the nearer end.
func (q *trapezoid[N]) term(n node[N], side int) N {
	distance, weight, fromLeft := n.decay, n.slope, q.from.infinite == 0
	if q.from.infinite == q.to.infinite {
		total := q.real(1).Add(n.decay)
		distance = q.to.value.Sub(q.from.value).Mul(n.decay).Div(total)
		weight, fromLeft = weight.Div(total), side == 0
	} else if side == 1 {
		distance = q.real(1).Div(distance)
	}
	x := q.to.value.Sub(distance)
	if fromLeft {
		x = q.from.value.Add(distance)
	}
	return q.f(x).Mul(weight.Mul(distance))
}

func (q *trapezoid[N]) add(term N) (size float64) {
	size = term.Log2()
	q.sum, q.peak = q.sum.Add(term), max(q.peak, size)
	return size
}

// survey sums the nodes at multiples of h, going out until the terms have died
// away, and reports whether they do.
func (q *trapezoid[N]) survey(h float64) bool {
	const nearest, farthest = 3, 6
	middle := q.add(q.term(q.node(0), 0))
	q.edge, q.reach = [2]float64{middle, middle}, [2]float64{h, h}
	open := [2]bool{true, true}
	for t := h; t <= farthest && (open[0] || open[1]) && q.sum.Finite(); t += h {
		n := q.node(t)
		for side := range open {
			if !open[side] {
				continue
			}
			term := q.term(n, side)
			if !term.Finite() {
				open[side] = false
				continue
			}
			size := q.add(term)
			if size > q.peak-q.goal-16 || math.IsInf(q.peak, -1) {
				q.reach[side] = t + h
			}
			if t <= q.reach[side] {
				q.outermost[side], q.edge[side] = t, size
			} else if t >= nearest {
				open[side] = false
			}
		}
	}
	return q.sum.Finite() && q.fault == nil && max(q.edge[0], q.edge[1]) <= q.peak-6
}

// refine adds the nodes halfway between those at multiples of h.
func (q *trapezoid[N]) refine(h float64) bool {
	for t := h / 2; t < max(q.reach[0], q.reach[1]); t += h {
		n := q.node(t)
		for side, reach := range q.reach {
			if t >= reach {
				continue
			}
			switch term := q.term(n, side); {
			case term.Finite() && t > q.outermost[side]:
				q.outermost[side], q.edge[side] = t, q.add(term)
			case term.Finite():
				q.add(term)
			case t > q.outermost[side] && q.fault == nil && q.steps > 0:
				q.reach[side] = t
			default:
				return false
			}
		}
	}
	return true
}
