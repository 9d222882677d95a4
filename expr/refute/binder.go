package refute

import (
	"slices"
	"strconv"

	"github.com/ergo/ergo/expr"
)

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
	case expr.OpSimplex:
		return e.simplex(t)
	case expr.OpCounts:
		return e.counts(t)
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

// simplex is an integral over each member but the last, which takes what is left.
func (e *evaluator[N]) simplex(t *expr.Term) N {
	size, _ := e.value(t.Arg(1)).Int64()
	if size < 1 || size > maxSimplex {
		return e.unknown()
	}
	k, rest := expr.Sym("#k"), expr.One
	var members, shares, tops []*expr.Term
	for i := int64(1); i < size; i++ {
		share := expr.Sym("#share" + strconv.FormatInt(i, 10))
		members = append(members, share, expr.Eq(k, expr.Int(i)))
		shares, tops, rest = append(shares, share), append(tops, rest), expr.Sub(rest, share)
	}
	members = append(members, rest, expr.Eq(k, expr.Int(size)))
	integral := t.Body().With(t.Name(), expr.Lambda(k.Name(), expr.Call(expr.OpCases, members...)))
	for i, share := range slices.Backward(shares) {
		integral = expr.Integral(share.Name(), expr.Zero, tops[i], integral)
	}
	return e.evaluate(integral)
}

// counts adds over every way to share a total among the members of a family.
func (e *evaluator[N]) counts(t *expr.Term) N {
	size, _ := e.value(t.Arg(1)).Int64()
	total, whole := e.value(t.Arg(2)).Int64()
	if !whole || total < 0 || size < 1 || size > maxCategories {
		return e.unknown()
	}
	members := make([]N, size)
	defer e.bind(binding[N]{name: t.Name(), members: members})()
	var from func(k int, rest int64) N
	from = func(k int, rest int64) N {
		if k == len(members)-1 {
			members[k] = e.integer(rest)
			return e.evaluate(t.Body())
		}
		sum := e.integer(0)
		for count := int64(0); count <= rest && sum.Finite(); count++ {
			members[k] = e.integer(count)
			sum = sum.Add(from(k+1, rest-count))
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
	opened := t.Arg(0)
	if opened.Op() == expr.OpDeriv {
		if inner, whole := e.value(opened.Arg(2)).Int64(); whole && 0 <= inner && inner <= maxOrder {
			opened = e.open(opened, inner)
		}
	}
	for ; order > 0 && opened.Size() <= maxDerivativeSize; order-- {
		key := [2]*expr.Term{opened, t.Arg(1)}
		if e.derivatives[key] == nil {
			if e.derivatives == nil {
				e.derivatives = map[[2]*expr.Term]*expr.Term{}
			}
			e.derivatives[key] = expr.Diff(opened, t.Arg(1), nil)
			e.steps -= 8 * opened.Size()
		}
		opened = e.derivatives[key]
	}
	return opened
}

// difference estimates a derivative that no law opens, by central differences at two steps.
func (e *evaluator[N]) difference(body, x *expr.Term) N {
	if x.Op() != expr.OpSym {
		return e.unknown()
	}
	e.estimated = true
	here, shift := e.symbol(x.Name()), int64(e.goal/3)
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
