package lower

import (
	"math"
	"math/big"
	"slices"

	"github.com/ergo/ergo/expr"
)

// splitSum computes s as an rt.Split, which is the fast way while its terms are moderate.
func (c context) splitSum(s *logSum) *Expr {
	var terms []*Expr
	for _, p := range s.parts {
		terms = append(terms, c.splitPart(p))
	}
	for _, l := range c.byStage(s) {
		terms = append(terms, c.takeSliceSums(l, "")...)
		if l.body.isEmpty() {
			continue
		}
		zero := c.toSplit(c.wide(expr.Zero))
		terms = append(terms, c.fold(l.term(), func(c context) *Expr { return c.splitSum(&l.body) }, c.add, zero))
	}
	for _, m := range s.rest {
		terms = append(terms, c.toSplit(c.wide(linear{m}.term())))
	}
	if len(terms) == 0 {
		return c.toSplit(c.wide(expr.Zero))
	}
	return c.total(c.withLogBetas(terms))
}

// withLogBetas puts one call in place of each log Γ(a) + log Γ(b) − log Γ(a + b) among terms, or its negative.
func (c context) withLogBetas(terms []*Expr) []*Expr {
	for i, t := range terms {
		whole, sign := t, c.neg
		if t.calls("Neg") {
			whole, sign = t.Args[0], func(e *Expr) *Expr { return e }
		}
		if !whole.calls("SplitLogGamma") || !whole.Args[0].calls("Sum") {
			continue
		}
		ab := whole.Args[0].Args
		a, b := sign(c.function("LogGammaOf", ab[0])), sign(c.function("LogGammaOf", ab[1]))
		if a != b && a.when() == b.when() && slices.Contains(terms, a) && slices.Contains(terms, b) {
			terms[i] = sign(c.function("LogBetaOf", ab...))
			return c.withLogBetas(slices.DeleteFunc(terms, func(e *Expr) bool { return e == a || e == b }))
		}
	}
	return terms
}

// roundSplit rounds e to an absolute error. A last term that is a float, or a product of two, goes in as it is.
func (c context) roundSplit(e *Expr) *Expr {
	if !e.calls("Add", "Sub") || !e.Args[1].calls("SplitOf", "SplitProduct") {
		return c.method("RoundAbsolute", e)
	}
	factors := slices.Clone(e.Args[1].Args)
	if e.calls("Sub") {
		factors[0] = c.neg(factors[0])
	}
	if len(factors) == 1 {
		return c.method("RoundPlus", e.Args[0], factors[0])
	}
	return c.method("RoundPlusProduct", e.Args[0], factors[0], factors[1])
}

// takeSliceSums takes out of l the parts that a primitive sums in one call. The primitives' names start with prefix.
func (c context) takeSliceSums(l *loop, prefix string) (sums []*Expr) {
	l.body.parts = slices.DeleteFunc(l.body.parts, func(p *part) bool {
		e := c.sliceSum(l.binder, p, prefix)
		if e != nil {
			sums = append(sums, e)
		}
		return e != nil
	})
	return sums
}

// sliceSum is the sum of p over the range of binder, if one primitive computes it. Otherwise it is nil.
func (c context) sliceSum(binder *expr.Term, p *part, prefix string) *Expr {
	x, factors, shift := c.slice(binder, p.arg), c.slice(binder, p.by.varying().term()), c.onGrid(p.by.of(expr.One))
	switch by := p.by.term(); {
	case x == nil:
	case p.kind == logGammaPart && by.IsInt(1):
		return c.function(prefix+"SumOfLogGammas", x)
	case p.kind == logGammaPart && by.IsInt(-1):
		return c.neg(c.function(prefix+"SumOfLogGammas", x))
	case p.kind == logPart && factors != nil && shift != nil && c.inside(binder).holds(expr.Gt(p.arg, expr.Zero)):
		return c.function(prefix+"SumOfLogs", factors, x, shift)
	}
	return nil
}

func (c context) toSplit(e *Expr) *Expr {
	switch {
	case e.calls("Neg"):
		return c.neg(c.toSplit(e.Args[0]))
	case e.exactFloat() != nil && e.exactFloat().Op == Neg:
		return c.neg(c.toSplit(c.neg(e)))
	case e.exactFloat() != nil && e.when() != looping:
		return c.function("SplitOf", e.exactFloat())
	case e.calls("Product") && e.when() != looping:
		return c.function("SplitProduct", e.Args...)
	}
	return c.method("Split", e)
}

func (c context) splitPart(p *part) *Expr {
	by, numeric := p.by.number()
	if numeric && by.Sign() < 0 {
		return c.neg(c.splitPart(&part{p.kind, p.arg, p.by.scaled(minusOne), p.mean}))
	}
	switch single := numeric && by.Cmp(one) == 0; {
	case p.kind == logPart && isRational(p.arg):
		return c.timesLog(p.by, p.arg)
	case p.isRemainder() && single:
		return c.method(string(p.kind), c.wide(p.arg))
	case p.kind == logPoissonPart && single:
		return c.method("SplitLogPoisson", c.wide(p.arg), c.wide(p.mean))
	case p.kind != logGammaPart || !single:
		return c.toSplit(c.widePart(p))
	}
	if k := c.small(linearOf(expr.Sub(p.arg, expr.One))); k != nil {
		return c.function("LogFactorial", k)
	}
	return c.ofFloatOrFine("LogGammaOf", "SplitLogGamma", p.arg)
}

// isRational reports whether t is plain arithmetic, which an rt.Fine does to its full precision.
func isRational(t *expr.Term) bool {
	return !t.ContainsFunc(func(part *expr.Term) bool {
		op := part.Op()
		return op > expr.OpSqrt && op != expr.OpAbs && op != expr.OpSum || op == expr.OpPow && !isWholeNumber(part.Arg(1))
	})
}

func isWholeNumber(t *expr.Term) bool {
	_, whole := t.Int64()
	return whole
}

// ofFloatOrFine calls the function on t if t is a float, and otherwise the method.
func (c context) ofFloatOrFine(function, method string, t *expr.Term) *Expr {
	// Halving rounds only among the subnormal numbers, which these primitives refuse or do not notice.
	var floats []*Expr
	l := linearOf(t)
	for _, m := range l {
		by, x := c.exact(constant(m.by).term()), c.exact(m.atom)
		if e := c.exact(linear{m}.term()); e != nil {
			floats = append(floats, e)
		} else if by != nil && x != nil && math.Abs(by.Value) == 0.5 {
			floats = append(floats, c.arithmetic(Mul, by, x))
		}
	}
	switch {
	case len(floats) == 1 && len(l) == 1:
		return c.function(function, floats[0])
	case len(floats) == 2 && len(l) == 2:
		return c.method(method, c.add(c.function("Exact", floats[0]), c.function("Exact", floats[1])))
	}
	return c.method(method, c.wide(t))
}

// logarithm is log u as an rt.Logarithm.
func (c context) logarithm(u *expr.Term) *Expr {
	if t := linearOf(expr.Sub(expr.One, u)).term(); c.exact(u) == nil && c.exact(t) != nil && c.holds(expr.Ge(t, expr.Zero)) {
		return c.function("LogOfComplement", c.exact(t))
	}
	return c.ofFloatOrFine("LogOf", "Logarithm", u)
}

// timesLog is by·log u, as a Split.
func (c context) timesLog(by linear, u *expr.Term) *Expr {
	log, shift := c.logarithm(u), c.onGrid(by.of(expr.One))
	switch k := c.small(by); {
	case by.term().IsInt(1):
		return c.method("Split", log)
	case len(by.varying()) == 0 && shift != nil:
		return c.method("TimesCount", log, shift)
	case c.mayBothVanish(by, u):
		return c.method("TimesOrZero", log, c.ofFloatOrFine("FactorOf", "Factor", by.term()))
	case k != nil && c.holds(expr.Ge(by.term(), expr.Zero)):
		return c.method("TimesCount", log, k)
	}
	if shift == nil || shift.Value == 0 {
		return c.method("Times", log, c.ofFloatOrFine("FactorOf", "Factor", by.term()))
	}
	return c.method("Times", log, c.method("Plus", c.ofFloatOrFine("FactorOf", "Factor", by.varying().term()), shift))
}

// mayBothVanish reports whether by·log u might be 0·log 0.
func (c context) mayBothVanish(by linear, u *expr.Term) bool {
	return !c.holds(expr.Gt(u, expr.Zero)) && !c.holds(expr.Ne(by.term(), expr.Zero))
}

// onGrid is r as a float if it is a multiple of 2^-14, and otherwise nil.
func (c context) onGrid(r *big.Rat) *Expr {
	if r.Denom().BitLen() > 15 {
		return nil
	}
	return c.exact(constant(r).term())
}
