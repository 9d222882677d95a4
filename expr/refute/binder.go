package refute

import "github.com/ergo/ergo/expr"

// Limits past which a value is unknown at once.
const (
	maxTerms          = 1 << 14 // of a finite sum or product
	maxCategories     = 12      // of a sum over counts
	maxSimplex        = 3       // corners of a simplex
	maxOrder          = 16      // of a derivative
	maxDerivativeSize = 1 << 14
)

func (e *evaluator[N]) binder(t *expr.Term) N {
	switch t.Op() {
	case expr.OpSum, expr.OpProd:
		if expr.Infinity(t.Arg(1)) < 0 || expr.Infinity(t.Arg(2)) > 0 {
			return e.infinite(t)
		}
		total, combine := e.integer(0), N.Add
		if t.Op() == expr.OpProd {
			total, combine = e.integer(1), N.Mul
		}
		if e.eachIndex(t, func() { total = combine(total, e.evaluate(t.Body())) }) {
			return e.checked(total)
		}
	case expr.OpIntegral:
		return e.integral(t)
	case expr.OpLimit:
		return e.limit(t)
	case expr.OpAt:
		return e.at(t)
	case expr.OpSimplex, expr.OpCounts:
		return e.overFamily(t)
	}
	return e.unknown()
}

// eachIndex calls visit with the index of a finite sum or product bound to each
// of its values, and reports whether it got through them all.
func (e *evaluator[N]) eachIndex(t *expr.Term, visit func()) bool {
	from, wholeFrom := e.value(t.Arg(1)).Int64()
	to, wholeTo := e.value(t.Arg(2)).Int64()
	// An author who writes a range takes it for granted that it does not run backwards.
	if !wholeFrom || !wholeTo || to-from > maxTerms || e.options.Lenient && to < from-1 {
		return false
	}
	for k := from; k <= to && e.fault == nil && e.steps > 0; k++ {
		e.bind(binding[N]{name: t.Name(), value: e.integer(k)})
		visit()
		e.unbind()
	}
	return e.fault == nil && e.steps > 0
}

// at reads a bar at infinity, or at a gap in the domain of its body, as a limit.
func (e *evaluator[N]) at(t *expr.Term) N {
	if expr.Infinity(t.Arg(1)) == 0 {
		x := e.evaluate(t.Arg(1))
		if !x.Finite() {
			return x
		}
		e.bind(binding[N]{name: t.Name(), value: x})
		v, f := e.try(t.Body())
		if e.unbind(); f == nil {
			return v
		}
	}
	v, _ := e.try(expr.Limit(t.Name(), t.Arg(1), 0, t.Body()))
	return v
}

// overFamily integrates over a simplex or adds over counts, one member at a time. The last member takes what is left.
func (e *evaluator[N]) overFamily(t *expr.Term) N {
	size, _ := e.value(t.Arg(1)).Int64()
	total := e.integer(1)
	if t.Op() == expr.OpCounts {
		total = e.value(t.Arg(2))
	}
	if n, whole := total.Int64(); !whole || n < 0 || size < 1 || size > maxCategories || t.Op() == expr.OpSimplex && size > maxSimplex {
		return e.unknown()
	}
	members := make([]N, size)
	var from func(k int, rest N) N
	from = func(k int, rest N) N {
		if k == len(members)-1 {
			members[k] = rest
			defer e.bind(binding[N]{name: t.Name(), members: members})()
			return e.evaluate(t.Body())
		}
		if t.Op() == expr.OpSimplex {
			// Each half is measured from its own end, so that both shares keep their digits near 0.
			return e.quadrature(func(share N) N {
				members[k] = share
				low := from(k+1, rest.Sub(share))
				members[k] = rest.Sub(share)
				return low.Add(from(k+1, share))
			}, end[N]{value: e.integer(0)}, end[N]{value: rest.Scale(-1)})
		}
		sum := e.integer(0)
		n, _ := rest.Int64()
		for count := int64(0); count <= n && sum.Finite(); count++ {
			members[k] = e.integer(count)
			sum = sum.Add(from(k+1, e.integer(n-count)))
		}
		return sum
	}
	return from(0, total)
}

// derivative is undefined where its body is. Where only the formula from
// [expr.Diff] is undefined, as for |x|³ at 0, it is unknown.
func (e *evaluator[N]) derivative(t *expr.Term) N {
	body, x := t.Arg(0), t.Arg(1)
	order, whole := e.value(t.Arg(2)).Int64()
	if !whole || order < 0 || order > maxOrder {
		return e.unknown()
	}
	if v := e.evaluate(body); order == 0 || !v.Finite() {
		return v
	}
	opened := e.open(t, order)
	if opened.Size() > maxDerivativeSize {
		return e.unknown()
	}
	if opened.Op() == expr.OpDeriv && opened.Arg(1).Equal(x) && opened.Arg(2).IsInt(1) {
		return e.difference(opened.Arg(0), x)
	}
	v, _ := e.try(opened)
	return v
}

// open differentiates the body of t order times, or until it grows too large.
func (e *evaluator[N]) open(t *expr.Term, order int64) *expr.Term {
	if known := e.derivatives[t]; known != nil {
		return known
	}
	opened := t.Arg(0)
	for i := int64(0); i < order && opened.Size() <= maxDerivativeSize; i++ {
		opened = expr.Diff(opened, t.Arg(1), nil)
		e.steps -= 8 * min(opened.Size(), maxDerivativeSize)
	}
	if t.Arg(2).IsInt(order) {
		if e.derivatives == nil {
			e.derivatives = map[*expr.Term]*expr.Term{}
		}
		e.derivatives[t] = opened
	}
	return opened
}

// difference estimates a derivative that no law opens, by central differences at two steps.
func (e *evaluator[N]) difference(body, x *expr.Term) N {
	if x.Op() != expr.OpSym {
		return e.unknown()
	}
	e.estimated = true
	here, shift := e.variable(x), int64(e.goal/3)
	goal := e.goal
	e.goal = min(goal*4/3, float64(e.bits)-12)
	slope := func(shift int64) N {
		h := e.integer(1).Scale(-shift)
		return e.with(x.Name(), here.Add(h), body).Sub(e.with(x.Name(), here.Sub(h), body)).Scale(shift - 1)
	}
	earlier := e.fault
	fine, coarse := slope(shift), slope(shift-1)
	e.fault, e.goal = earlier, goal
	return fine.Widen(fine.Sub(coarse).Scale(2))
}
