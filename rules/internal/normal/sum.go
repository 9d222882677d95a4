package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// mostWrittenOut is the greatest number of terms of a sum or a product that are written out.
const mostWrittenOut = 120

// span returns a sum or a product with its bounds in normal form, and its number of terms, which must not be negative.
func (sc *Scope) span(t *expr.Term) (*expr.Term, Extended) {
	t, from, to := sc.bounded(t)
	if from.Infinity > 0 || to.Infinity < 0 {
		Fail("a range runs the wrong way")
	}
	for _, end := range []Extended{from, to} {
		sc.requireInteger(end.Frac)
	}
	if from.Infinity != 0 || to.Infinity != 0 {
		return t, Extended{Infinity: 1}
	}
	count := sc.plus(sc.Sub(to.Frac, from.Frac), 1)
	if sc.Has(count, Nonpositive) {
		return t, Extended{}
	}
	sc.require(count, Nonnegative)
	return t, Extended{Frac: count}
}

// writtenOut lists the terms of a short sum or product.
func (sc *Scope) writtenOut(t *expr.Term, count Extended) ([]Frac, bool) {
	n, ok := count.Small(mostWrittenOut)
	if !ok || count.Infinity != 0 {
		return nil, false
	}
	sc.law("write-out-terms")
	terms, from := make([]Frac, n), sc.Normal(t.Arg(1))
	for i := range terms {
		terms[i] = sc.Normal(t.Body().With(t.Name(), sc.Term(sc.plus(from, i))))
	}
	return terms, true
}

func (sc *Scope) sum(t *expr.Term, maySwap bool) Frac {
	t, count := sc.span(t)
	if terms, ok := sc.writtenOut(t, count); ok {
		return sc.Add(terms...)
	}
	early := func(t *expr.Term) (Frac, bool) {
		if t.Body().IsInt(1) {
			sc.law("constant-out-of-sum")
			return count.finite(), true
		}
		return sc.sift(t)
	}
	return sc.linear(t, "sum", early, func(t *expr.Term) Frac {
		if value, ok := sc.realign(t); ok {
			return value
		}
		if count.Infinity != 0 {
			return sc.convergent(sc.binderAtom(t))
		}
		value := sc.valueOf(sc.binderAtom(t))
		if maySwap {
			value = sc.swapped(t, value)
		}
		return value
	})
}

// sift removes δ_kj from a sum over k: the sum is that with δ = 0, corrected at k = j.
func (sc *Scope) sift(t *expr.Term) (Frac, bool) {
	if !t.Uses(expr.OpDelta) {
		return Frac{}, false
	}
	k := expr.Sym(t.Name())
	var delta, j *expr.Term
	var erase func(u *expr.Term) *expr.Term
	erase = func(u *expr.Term) *expr.Term {
		if u.Op() == expr.OpDelta && delta == nil {
			inner := sc.Inside(t)
			if c, ok := inner.Coefficients(inner.Difference(u.Arg(0), u.Arg(1)), inner.Normal(k)); ok && len(c) == 2 && c[1].IsConst() {
				delta, j = u, sc.Term(sc.Quo(c[0].Neg(), c[1]))
			}
		}
		switch {
		case u.Equal(delta):
			return expr.Zero
		case u.Op().IsBinder() || u.Op() == expr.OpExpect:
			return u
		}
		return u.Map(erase)
	}
	elsewhere := erase(t.Body())
	if delta == nil || sc.IsRandom(j) && t.Uses(expr.OpExpect) { // an average would run over j too
		return Frac{}, false
	}
	sc.law("kronecker-delta")
	total := sc.Normal(withBody(t, elsewhere))
	if sc.Holds(expr.Or(expr.Lt(j, t.Arg(1)), expr.Gt(j, t.Arg(2)))) {
		return total, true
	}
	sc.Require(expr.And(sc.Range(t)...).With(t.Name(), j))
	return sc.Add(total, sc.Difference(t.Body().With(t.Name(), j), elsewhere.With(t.Name(), j))), true
}

// realign shifts the index of a sum or a product until its least occurrence is bare, and then
// adds or removes a few terms so that the range runs from 1 to a bound with no number added.
func (sc *Scope) realign(t *expr.Term) (value Frac, changed bool) {
	from, to := sc.Extended(t.Arg(1)), sc.Extended(t.Arg(2))
	if sc.runsBackward(t) {
		sc.law("shift-index")
		body := t.Body().With(t.Name(), expr.Neg(expr.Sym(t.Name())))
		return sc.Normal(withRange(withBody(t, body), expr.Neg(t.Arg(2)), expr.Neg(t.Arg(1)))), true
	}
	if shift := sc.indexShift(t, from); !shift.IsZero() {
		sc.law("shift-index")
		by := sc.Term(shift)
		body := t.Body().With(t.Name(), expr.Sub(expr.Sym(t.Name()), by))
		return sc.Normal(withRange(withBody(t, body), expr.Add(t.Arg(1), by), expr.Add(t.Arg(2), by))), true
	}
	combine, undo := expr.Add, expr.Sub
	if t.Op() == expr.OpProd {
		combine, undo = expr.Mul, expr.Div
	}
	// moved is t with one end moved to leave out n terms, or to take in −n.
	moved := func(end int, n int) bool {
		if n == 0 || max(n, -n) > 4 {
			return false
		}
		inward := int64(3 - 2*end)
		ends := []*expr.Term{t.Arg(1), t.Arg(2)}
		ends[end-1] = expr.Add(t.Arg(end), expr.Int(inward*int64(n)))
		whole := withRange(t, ends[0], ends[1])
		for i := min(n, 0); i < max(n, 0); i++ {
			if term := t.Body().With(t.Name(), expr.Add(t.Arg(end), expr.Int(inward*int64(i)))); n > 0 {
				whole = combine(whole, term)
			} else {
				whole = undo(whole, term)
			}
		}
		return sc.knows(expr.Le(ends[0], expr.Add(ends[1], expr.One))) && sc.provided(IsConvergence, func() {
			sc.law("take-out-term")
			value = sc.Normal(whole)
		})
	}
	if n, ok := from.Small(5); ok && from.Infinity == 0 && moved(1, 1-n) {
		return value, true
	}
	if before := expr.Sub(t.Arg(1), expr.One); !from.IsConst() && sc.knows(expr.Ge(before, expr.Zero)) && sc.provided(IsConvergence, func() {
		sc.law("take-out-term")
		value = sc.Normal(undo(withRange(t, expr.One, t.Arg(2)), withRange(t, expr.One, before)))
	}) {
		return value, true
	}
	n, ok := sc.offset(to.Frac).Small(4)
	changed = ok && !to.IsConst() && moved(2, n)
	return value, changed
}

// runsBackward reports whether a finite binder's index occurs in subscripts, and in each as c − k.
func (sc *Scope) runsBackward(t *expr.Term) bool {
	if !t.Body().Uses(expr.OpNeg) || t.Uses(expr.OpInf) {
		return false
	}
	found := false
	for u := range t.Body().All() {
		for _, subscript := range u.Args() {
			if u.Op() != expr.OpIndex || !subscript.Has(t.Name()) {
				continue
			}
			if found = slices.ContainsFunc(expr.Operands(expr.OpAdd, subscript), expr.Neg(expr.Sym(t.Name())).Equal); !found {
				return false
			}
		}
	}
	return found
}

// indexShift is the least c in the subscripts k + c of a binder over k. Without subscripts
// it looks at arguments and denominators, and failing those it moves the lower bound to 1.
func (sc *Scope) indexShift(t *expr.Term, from Extended) (shift Frac) {
	inner := sc.Inside(t)
	var shifts [2][]Frac
	var visit func(u *expr.Term, rank int)
	visit = func(u *expr.Term, rank int) {
		if !u.Has(t.Name()) {
			return
		}
		if rank >= 0 && (u.Op() == expr.OpSym || u.Op() == expr.OpAdd) && !u.Uses(binders...) {
			var c Frac
			sc.Attempt(func() {
				if c = inner.Difference(u, expr.Sym(t.Name())); !sc.Mentions(c, t.Name()) {
					if !sc.IsInteger(c) || rank > 0 {
						c = poly.Const(sc.offset(c).Floor())
					}
					shifts[rank] = append(shifts[rank], c)
				}
			})
		}
		for i, arg := range u.Args() {
			switch op := u.Op(); {
			case op == expr.OpIndex:
				visit(arg, 0)
			case op == expr.OpApply || op == expr.OpGamma || op == expr.OpLog || op == expr.OpDiv && i == 1:
				visit(arg, 1)
			case op == expr.OpMul || op == expr.OpPow && i == 0:
				visit(arg, rank)
			default:
				visit(arg, -1)
			}
		}
	}
	visit(t.Body(), -1)
	for _, found := range shifts {
		if slices.ContainsFunc(found, func(c Frac) bool { return !sc.Sub(c, found[0]).IsConst() }) {
			return Frac{}
		}
		if len(found) > 0 {
			return slices.MinFunc(found, func(a, b Frac) int { return sc.Sub(a, b).Coef.Sign() })
		}
	}
	if from.Infinity != 0 {
		return Frac{}
	}
	return sc.Sub(poly.One, from.Frac)
}

// swapped is the better of a double sum's two orders: the shorter, or else by an arbitrary but fixed rule.
func (sc *Scope) swapped(t *expr.Term, value Frac) Frac {
	if !t.Body().Uses(expr.OpSum) {
		return value
	}
	var other *expr.Term
	sc.peek(t, func(inner *Scope, body Frac) {
		for _, power := range body.Mono {
			a := sc.atoms[power.Var]
			if a.op == expr.OpSum && power.Exp.IsInt() && power.Exp.Sign() > 0 && !a.term.Uses(expr.OpInf) &&
				!withBody(a.term, expr.One).Has(t.Name()) {
				nested := expr.Rename(a.term, expr.Fresh(a.term.Name(), t, a.term))
				other = withBody(nested, withBody(t, expr.Mul(inner.Term(sc.Quo(body, poly.Of(power.Var))), nested.Body())))
			}
		}
	})
	if other == nil {
		return value
	}
	var candidate Frac
	if sc.provided(IsConvergence, func() {
		sc.law("swap-sums")
		candidate = sc.sum(other, false)
		order := []int{sc.Term(candidate).Size() - sc.Term(value).Size(), expr.Compare(other.Arg(2), t.Arg(2))}
		if slices.Compare(order, []int{0, 0}) > 0 || order[0] == 0 && order[1] == 0 && sc.Fingerprint(candidate) >= sc.Fingerprint(value) {
			Fail("the order is no better")
		}
	}) {
		return candidate
	}
	return value
}

// bigProduct is the exponential of a sum of logarithms, as far as its factors are positive.
func (sc *Scope) bigProduct(t *expr.Term) Frac {
	t, count := sc.span(t)
	if factors, ok := sc.writtenOut(t, count); ok {
		return sc.Mul(factors...)
	}
	t = sc.Apart(t)
	var factor Frac
	var positive, others []*expr.Term
	var exponents []poly.Q
	sc.Under(t, func(inner *Scope) {
		body := inner.Normal(t.Body())
		t = withBody(t, inner.Term(body))
		factor, body = body.Split(sc.Mentioning(t))
		for _, p := range sc.parts(body) {
			signs := inner.Signs(p.base)
			if signs.side() < 0 {
				p.base, factor = p.base.Neg(), sc.Mul(factor, sc.Pow(constant(-1), p.exp))
			}
			if !signs.strict() {
				inner.wish(p.base)
			}
			switch {
			case signs.strict():
				positive = append(positive, expr.Mul(expr.Num(p.exp.Rat()), expr.Log(inner.Term(p.base))))
			case p.exp.IsInt():
				others, exponents = append(others, inner.Term(p.base)), append(exponents, p.exp)
			default:
				others, exponents = append(others, inner.Term(sc.raise(p))), append(exponents, number(1))
			}
		}
	})
	if sc.Evaluate != nil {
		if value, ok := sc.Evaluate(sc, t); ok {
			return value.finite()
		}
	}
	if count.Infinity != 0 {
		return sc.convergent(sc.binderAtom(t))
	}
	sc.law("split-product")
	product := sc.Mul(sc.power(sc.Export(factor, t), count.Frac), sc.exp(sc.Normal(expr.Sum(t.Name(), t.Arg(1), t.Arg(2), expr.Add(positive...)))))
	for i, body := range others {
		value, changed := sc.realign(withBody(t, body))
		if !changed {
			value = sc.valueOf(sc.binderAtom(withBody(t, body)))
		}
		product = sc.Mul(product, sc.numericPower(value, exponents[i]))
	}
	return product
}
