package lower

import (
	"math"
	"math/big"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A rounded is a float whose relative error is known beforehand, because nothing in it cancels.
type rounded struct {
	*Expr
	roundings           int  // a bound on the error, in half units
	overflow, underflow bool // it may have left the range of floats
	// tainted says that an operand may have done so, and then the value is out of range where the true one is not.
	tainted bool
}

// maxRoundings keeps the error of a plain computation within 6 units.
const maxRoundings = 12

// plain computes t in float64, and is nil if t might cancel.
func (c context) plain(t *expr.Term) *rounded {
	if e := c.exact(t); e != nil {
		return &rounded{Expr: e}
	}
	if c.stageOf(t) < varying {
		return &rounded{Expr: c.method("Round", c.wide(t)), roundings: 1}
	}
	var r *rounded
	switch t.Op() {
	case expr.OpAdd:
		if r = c.plainSum(t.Args()); r == nil {
			r = c.plainSum(shared(linearOf(t)))
		}
		if r == nil {
			r = c.plainDifference(linearOf(t))
		}
		if r == nil && hasParts(t) && !t.Uses(expr.OpPolygamma, expr.OpSum) {
			r = &rounded{Expr: c.method("Round", c.splitSum(c.logSumOf(t))), roundings: 3}
		}
		if r == nil && (c.stageOf(t) == looping || len(c.Indices) > 0) {
			// In a long sum or a long result it pays to keep the one step that cancels apart from the others.
			r = &rounded{Expr: c.method("Round", c.wide(t)), roundings: 2}
			if sum := r.Args[0]; sum.calls("Plus") {
				r.Expr = c.method("RoundPlus", sum.Args...)
			}
		}
	case expr.OpSum:
		r = c.plainLoop(t)
	case expr.OpAbs:
		if r = c.plain(t.Arg(0)); r != nil {
			r.Expr = c.function("Abs", r.Expr)
		}
	case expr.OpSqrt:
		if r = c.plain(t.Arg(0)); r != nil {
			r = &rounded{Expr: c.function("Sqrt", c.inRange(r).Expr), roundings: (r.roundings+1)/2 + 1}
		}
	case expr.OpGamma:
		// Where rt.Gamma answers, it no more than doubles the error of its argument.
		if r = c.plain(t.Arg(0)); r != nil && c.holds(expr.Ge(t.Arg(0), expr.One)) {
			r = &rounded{Expr: c.function("Gamma", r.Expr), roundings: 2*r.roundings + 6}
		} else {
			r = nil
		}
	case expr.OpLog:
		r = c.plainLog(t.Arg(0))
	default:
		if m := monomialOf(t); len(m.powers) != 1 || !m.powers[0].base.Equal(t) {
			r = c.plainProduct(m)
		} else {
			r = c.plainExponential(t)
		}
	}
	if r == nil || r.roundings > maxRoundings {
		return nil
	}
	return r
}

func (c context) inRange(r *rounded) *rounded {
	if !r.overflow && !r.underflow {
		return r
	}
	return &rounded{Expr: c.function("InRange", r.Expr), roundings: r.roundings}
}

// shared gives each term of l an equal part of its constant. So a + b − 2 becomes (a − 1) + (b − 1), whose terms may have one sign.
func shared(l linear) (terms []*expr.Term) {
	share := new(big.Rat).Quo(l.of(expr.One), big.NewRat(int64(max(len(l.varying()), 1)), 1))
	for _, m := range l.varying() {
		terms = append(terms, linear{m}.plus(one, constant(share)).term())
	}
	return terms
}

// plainSum adds two exact numbers, or any that have one sign.
func (c context) plainSum(terms []*expr.Term) *rounded {
	all := func(test func(*expr.Term) bool) bool {
		return !slices.ContainsFunc(terms, func(t *expr.Term) bool { return !test(t) })
	}
	if len(terms) < 2 || !(len(terms) == 2 && all(func(t *expr.Term) bool { return c.exact(t) != nil })) &&
		!all(func(t *expr.Term) bool { return c.holds(expr.Ge(t, expr.Zero)) }) &&
		!all(func(t *expr.Term) bool { return c.holds(expr.Le(t, expr.Zero)) }) {
		return nil
	}
	var sum rounded
	var operands []*Expr
	variables := 0
	for _, t := range terms {
		r := c.plain(t)
		if r == nil {
			return nil
		}
		if r.Op != Const {
			variables++
		}
		operands = append(operands, r.Expr)
		sum.roundings = max(sum.roundings, r.roundings)
		sum.overflow, sum.underflow = sum.overflow || r.overflow || variables > 1, sum.underflow || r.underflow
		sum.tainted = sum.tainted || r.tainted
	}
	sum.Expr, sum.roundings = c.total(operands), sum.roundings+len(terms)-1
	return &sum
}

// plainLoop sums over an index, if the terms are not negative.
func (c context) plainLoop(t *expr.Term) *rounded {
	var term *rounded
	if !c.inside(t).holds(expr.Ge(t.Body(), expr.Zero)) {
		return nil
	}
	if x := c.slice(t, t.Body()); x != nil {
		return &rounded{Expr: c.method("Round", c.function("SumOf", x)), roundings: 1}
	}
	zero := c.constant(Float, 0)
	tally := c.fold(t, func(c context) *Expr {
		if term = c.plain(t.Body()); term == nil {
			return zero
		}
		return term.Expr
	}, func(sum, next *Expr) *Expr { return c.method("Plus", sum, next) }, c.function("TallyOf", zero))
	if term == nil {
		return nil
	}
	return &rounded{Expr: c.method("Round", tally), roundings: term.roundings + 1, underflow: term.underflow, tainted: term.underflow}
}

// plainLog takes the logarithm of an exact number, or of 1 plus one that is exact or not negative.
func (c context) plainLog(u *expr.Term) *rounded {
	const own = 6
	l := linearOf(u)
	t := l.varying().term()
	if c.exact(u) != nil || l.of(expr.One).Cmp(one) == 0 && c.exact(t) != nil {
		return &rounded{Expr: c.method("Round", c.logarithm(u)), roundings: own, underflow: c.exact(u) == nil}
	}
	if r := c.plain(t); r != nil && l.of(expr.One).Cmp(one) == 0 && c.holds(expr.Ge(t, expr.Zero)) {
		sum := c.function("Sum", c.notUnderflowed(r).Expr, c.constant(Float, 1))
		return &rounded{Expr: c.method("Round", c.method("Logarithm", sum)), roundings: r.roundings + own}
	}
	return nil
}

func (c context) plainProduct(m monomial) *rounded {
	// (a/b)² stays in range where a² and b² do not.
	if len(m.powers) > 1 && !slices.ContainsFunc(m.powers, func(p power) bool { return p.n%2 != 0 }) {
		root := monomial{by: one}
		for _, p := range m.powers {
			root.powers = append(root.powers, power{p.base, p.n / 2})
		}
		by := m.by
		if slices.ContainsFunc(root.powers, func(p power) bool { return c.stageOf(p.base) < varying }) {
			// The coefficient joins what is hoisted.
			root.include(expr.Sqrt(expr.Num(new(big.Rat).Abs(by))), 1)
			by = big.NewRat(int64(by.Sign()), 1)
		}
		r := c.plain(root.term())
		if r == nil {
			return nil
		}
		return c.scaled(c.plainMul(r, r), by)
	}
	late, early := m.partition(func(p power) bool { return c.stageOf(p.base) >= varying })
	var above, below *rounded
	by := m.by
	if len(early.powers) > 0 {
		above, by = c.plain(early.term()), one
	}
	for _, p := range late.powers {
		r := c.plain(p.base)
		if r == nil {
			return nil
		}
		if r = raise(r, max(p.n, -p.n), c.plainMul); p.n > 0 {
			above = c.plainMul(above, r)
		} else {
			below = c.plainMul(below, r)
		}
	}
	if above == nil {
		above, by = c.plain(constant(by).term()), one
	}
	if below != nil {
		above = c.combined(Div, c.notUnderflowed(above), c.inRange(below))
	}
	return c.scaled(above, by)
}

// notUnderflowed guards a factor. An overflow needs no guard, since it shows in the product.
func (c context) notUnderflowed(r *rounded) *rounded {
	if r.underflow {
		return c.inRange(r)
	}
	return r
}

// plainMul is a·b. A nil a is 1.
func (c context) plainMul(a, b *rounded) *rounded {
	switch a {
	case nil:
		return b
	case b:
		return c.combined(Mul, a, a) // the square of what underflows does so too
	}
	return c.combined(Mul, c.notUnderflowed(a), c.notUnderflowed(b))
}

// scaled is by·r. The margin of rt.InRange allows for an underflow that a moderate number has scaled.
func (c context) scaled(r *rounded, by *big.Rat) *rounded {
	if by.Cmp(minusOne) == 0 {
		r.Expr = c.neg(r.Expr)
	}
	if new(big.Rat).Abs(by).Cmp(one) == 0 {
		return r
	}
	factor := c.plain(constant(by).term())
	value, _ := by.Float64()
	if math.Abs(value) > 1<<16 {
		return c.plainMul(factor, r)
	}
	product := c.combined(Mul, factor, r)
	if fraction, _ := math.Frexp(value); math.Abs(fraction) == 0.5 {
		product.roundings--
	}
	return product
}

func (c context) combined(op Op, a, b *rounded) *rounded {
	return &rounded{
		Expr: c.arithmetic(op, a.Expr, b.Expr), roundings: a.roundings + b.roundings + 1,
		overflow: true, underflow: true, tainted: a.overflow || a.underflow || b.overflow || b.underflow,
	}
}

// plainValue computes t to a small relative error, and is nil if it might cancel.
func (c context) plainValue(t *expr.Term) *Expr {
	switch r := c.plain(t); {
	case r == nil:
		return nil
	case r.tainted:
		return c.inRange(r).Expr
	default:
		return r.Expr
	}
}

// plainLogSum adds the terms of s with a guard against cancellation. It is
// nil if one of them might cancel within itself, or if they are sure to cancel.
func (c context) plainLogSum(s *logSum) *Expr {
	var early logSum
	var late []*expr.Term
	heavy := false
	for _, p := range s.parts {
		if t := expr.Mul(p.by.term(), p.term()); c.stageOf(t) < varying {
			early.parts = append(early.parts, p)
		} else {
			late, heavy = append(late, t), heavy || p.isHeavy()
		}
	}
	for _, m := range s.rest {
		if c.stageOf(m.atom) < varying {
			early.rest = append(early.rest, m)
		} else {
			late = append(late, linear{m}.term())
		}
	}
	if len(s.loops) > 0 || heavy && len(late) > 1 {
		return nil
	}
	var sum *Expr
	if !early.isEmpty() {
		sum = c.method("RoundAbsolute", c.wideParts(c.rewritten(&early), true))
	}
	for i, t := range late {
		switch r := c.plain(t); {
		case r == nil:
			return nil
		case sum == nil && len(late) == 1:
			return c.plainValue(t)
		case sum == nil:
			sum = r.Expr
		case sum.when() == always && i < len(late)-1 && math.Abs(schedule([]*Expr{sum}).Run(Values{})) <= 3 && !r.overflow:
			sum = c.add(sum, r.Expr) // too small to cancel
		case c.holds(expr.Le(t, expr.Zero)):
			sum = c.function("AtLeast", c.add(sum, r.Expr), c.function("SafeFloor", sum))
		default:
			sum = c.function("Total", sum, r.Expr)
		}
	}
	return sum
}
