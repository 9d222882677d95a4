package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// A Power is a factor of a normal form, as people would write it.
type Power struct{ Base, Exponent Frac }

// asPower reads a variable as a power: exp(a·log b) is bᵃ.
func (sc *Scope) asPower(v poly.Var) (base, exponent Frac) {
	switch a := sc.atoms[v]; {
	case a.op == expr.OpExp:
		exponent, log := a.args[0].Split(func(w poly.Var) bool { return sc.atoms[w].op == expr.OpLog })
		if log, ok := sc.is(log, expr.OpLog); ok {
			return log.args[0], exponent
		}
		return poly.Of(sc.variable(expr.OpExp, "", poly.One)), a.args[0]
	case a.op == expr.OpPow && a.name == root:
		return a.args[0], poly.One
	case a.op == expr.OpPow:
		return a.args[0], a.args[1]
	}
	return poly.Of(v), poly.One
}

// Powers writes f as a number times powers of distinct bases. A base whose sign is known is positive.
func (sc *Scope) Powers(f Frac) (poly.Q, []Power) {
	var powers []Power
	var plain []part
	for _, p := range sc.parts(f) {
		v, isVar := p.base.Var()
		if !isVar || sc.atoms[v].op != expr.OpExp && sc.atoms[v].op != expr.OpPow && p.exp.IsInt() {
			plain = append(plain, p)
			continue
		}
		base, exponent := sc.asPower(v)
		if a := sc.atoms[v]; a.op == expr.OpPow && a.name != root && (!p.exp.IsInt() || !sc.Has(base, Nonzero)) {
			powers = append(powers, Power{p.base, poly.Const(p.exp)}) // exponents of 0 do not add, nor do those of a negative number multiply
		} else if i := slices.IndexFunc(powers, func(q Power) bool { return poly.Same(q.Base, base) }); i >= 0 {
			powers[i].Exponent = sc.Add(powers[i].Exponent, exponent.Scale(p.exp))
		} else {
			powers = append(powers, Power{base, exponent.Scale(p.exp)})
		}
	}
	coef := f.Coef
	for _, p := range plain {
		i := slices.IndexFunc(powers, func(q Power) bool { return poly.Same(q.Base, p.base) || poly.Same(q.Base, p.base.Neg()) })
		if i >= 0 && powers[i].Base.Coef.Sign() < 0 || i < 0 && len(p.base.Factors) > 0 && sc.readsNegative(p.base) {
			p.base, coef = p.base.Neg(), coef.Mul(sc.Pow(constant(-1), p.exp).Coef)
		}
		if i >= 0 {
			powers[i].Exponent = sc.Add(powers[i].Exponent, poly.Const(p.exp))
		} else {
			powers = append(powers, Power{p.base, poly.Const(p.exp)})
		}
	}
	for i, p := range powers { // √2/2 is 1/√2
		if p.Base.IsConst() && p.Exponent.IsConst() && coef.Denom().Quo(p.Base.Coef).IsInt() {
			coef, powers[i].Exponent = coef.Mul(p.Base.Coef), sc.plus(p.Exponent, -1)
		}
	}
	return coef, slices.DeleteFunc(powers, func(p Power) bool { return p.Exponent.IsZero() })
}

// readsNegative reports whether a polynomial is better written as its negation. Both ways are correct.
func (sc *Scope) readsNegative(f Frac) bool {
	p := f.Factors[0].Base.Poly
	seen := Signs(0)
	if !sc.isLinear(p) {
		seen = sc.seenSigns(p)
	}
	if seen.strict() {
		return seen == Negative
	}
	if seen == 0 && len(p) <= 4 && len(f.Vars()) <= 4 {
		if side := sc.Signs(f).side(); side != 0 {
			return side < 0
		}
	}
	balance := 0
	for _, summand := range p {
		balance += summand.Coef.Sign()
	}
	return balance < 0
}

// Term writes f as a factored term.
func (sc *Scope) Term(f Frac) *expr.Term {
	if f.IsConst() {
		return sc.Product(f.Coef, nil)
	}
	if v, ok := f.Var(); ok {
		return sc.termOf(v)
	}
	coef, powers := sc.Powers(f)
	if len(powers) == 1 && powers[0].Exponent.Is(1) && coef.Abs().Is(1) && isPolynomial(powers[0].Base) {
		return sc.baseTerm(powers[0].Base.Scale(coef))
	}
	return sc.Product(coef, powers)
}

func signed(sign poly.Q, t *expr.Term) *expr.Term {
	if sign.Sign() < 0 {
		return expr.Neg(t)
	}
	return t
}

// Product writes a number times powers as one fraction, with the square roots of each level under one sign.
func (sc *Scope) Product(coef poly.Q, powers []Power) *expr.Term {
	var factors, roots [2][]*expr.Term // above and below
	for _, p := range powers {
		level := 0
		if !sc.isE(p.Base) && sc.isWrittenNegative(p.Exponent) {
			level, p.Exponent = 1, p.Exponent.Neg()
		}
		switch base := sc.baseTerm(p.Base); {
		case sc.isE(p.Base):
			factors[level] = append(factors[level], expr.Exp(sc.Term(p.Exponent)))
		case p.Exponent.Is(1):
			factors[level] = append(factors[level], base)
		case p.Exponent.IsConst() && p.Exponent.Coef == half:
			roots[level] = append(roots[level], base)
		default:
			factors[level] = append(factors[level], expr.Pow(base, sc.Term(p.Exponent)))
		}
	}
	var levels [2]*expr.Term
	for level, n := range []poly.Q{coef.Num().Abs(), coef.Denom()} {
		if len(roots[level]) > 0 {
			slices.SortFunc(roots[level], readingOrder)
			factors[level] = append(factors[level], expr.Sqrt(expr.Mul(roots[level]...)))
		}
		slices.SortFunc(factors[level], readingOrder)
		if !n.Is(1) {
			factors[level] = slices.Insert(factors[level], 0, expr.Num(n.Rat()))
		}
		levels[level] = expr.Mul(factors[level]...)
	}
	if levels[1].IsInt(1) {
		return signed(coef, levels[0])
	}
	return signed(coef, expr.Div(levels[0], levels[1]))
}

func (sc *Scope) isE(f Frac) bool {
	a, ok := sc.is(f, expr.OpExp)
	return ok && a.args[0].Is(1)
}

func (sc *Scope) isWrittenNegative(f Frac) bool {
	p, _ := sc.Expand(f)
	return !slices.ContainsFunc(p, func(s poly.Summand) bool { return s.Coef.Sign() > 0 })
}

// readingOrder sorts powers by their bases, and higher powers first.
func readingOrder(a, b *expr.Term) int {
	base := func(t *expr.Term) *expr.Term {
		for t.Op() == expr.OpNeg || t.Op() == expr.OpPow || t.Op() == expr.OpDiv {
			t = t.Arg(0)
		}
		if t.Op() == expr.OpMul {
			t = t.Arg(slices.IndexFunc(t.Args(), func(f *expr.Term) bool { return f.Op() != expr.OpNum || f == t.Arg(len(t.Args())-1) }))
		}
		if t.Op() == expr.OpPow {
			return t.Arg(0)
		}
		return t
	}
	if order := expr.Compare(base(a), base(b)); order != 0 {
		return order
	}
	return expr.Compare(b, a)
}

// baseTerm writes a number, a variable or a polynomial, with its positive summands first and its number last among them.
func (sc *Scope) baseTerm(f Frac) *expr.Term {
	if v, ok := f.Neg().Var(); ok {
		return expr.Neg(sc.termOf(v))
	}
	if !isPolynomial(f) {
		return sc.Term(f)
	}
	plus, minus := sc.sides(f)
	for _, t := range minus {
		plus = append(plus, expr.Neg(t))
	}
	return expr.Add(plus...)
}

// isPolynomial reports whether f is a number times one polynomial of several summands.
func isPolynomial(f Frac) bool {
	return len(f.Mono) == 0 && len(f.Factors) == 1 && f.Factors[0].Exp == 1
}

// sides multiplies out a polynomial into the summands that are added and those that are taken away.
func (sc *Scope) sides(f Frac) (plus, minus []*expr.Term) {
	p, _ := sc.Expand(f)
	var sides [2][]*expr.Term
	for _, s := range p {
		side, t := (1-s.Coef.Sign())/2, sc.Term(Frac{Coef: s.Coef.Abs(), Mono: s.Mono})
		at := len(sides[side])
		if len(s.Mono) > 0 {
			at, _ = slices.BinarySearchFunc(sides[side], t, readingOrder)
		}
		sides[side] = slices.Insert(sides[side], at, t)
	}
	return sides[0], sides[1]
}

// termOf writes an atom.
func (sc *Scope) termOf(v poly.Var) *expr.Term {
	a := sc.atoms[v]
	if a.term != nil {
		return a.term
	}
	args := make([]*expr.Term, len(a.args))
	for i, arg := range a.args {
		args[i] = sc.Term(arg)
	}
	switch {
	case a.op == expr.OpExp && !a.args[0].Is(1):
		a.term = sc.Product(sc.Powers(poly.Of(v)))
	case a.op == expr.OpPow && a.name == root:
		a.term = args[0]
	case a.op == expr.OpPow:
		a.term = expr.Pow(args[0], args[1])
	case a.op == expr.OpMul:
		a.term = expr.Mul(args[0], expr.Log(args[0]))
	case a.op == expr.OpDelta:
		a.term = sc.comparison(expr.OpDelta, a.args[0])
	default:
		a.term = expr.New(a.op, a.name, args...)
	}
	return a.term
}

// comparison writes op(0, f) with the summands that f takes away moved to the left.
func (sc *Scope) comparison(op expr.Op, f Frac) *expr.Term {
	if !isPolynomial(f) {
		if f.Coef.Sign() < 0 {
			return expr.Call(op, sc.Term(f.Neg()), expr.Zero)
		}
		return expr.Call(op, expr.Zero, sc.Term(f))
	}
	plus, minus := sc.sides(f)
	return expr.Call(op, expr.Add(minus...), expr.Add(plus...))
}

// TermOf writes a value that may be infinite.
func (sc *Scope) TermOf(e Extended) *expr.Term {
	if e.Infinity != 0 {
		return signed(number(e.Infinity), expr.Inf)
	}
	return sc.Term(e.Frac)
}

// Mentions reports whether the symbol name is free in f.
func (sc *Scope) Mentions(f Frac, name string) bool {
	return slices.ContainsFunc(f.Vars(), func(v poly.Var) bool { return sc.termOf(v).Has(name) })
}
