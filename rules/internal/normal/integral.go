package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// integral needs its integrand defined strictly between the bounds. At the bounds it may be improper.
func (sc *Scope) integral(t *expr.Term) Frac {
	t, from, to := sc.bounded(t)
	length := sc.Difference(t.Arg(2), t.Arg(1))
	if length.IsZero() {
		return length
	}
	if sc.Signs(length).within(Nonpositive) {
		sc.law("reverse-integral")
		return sc.Normal(withRange(t, t.Arg(2), t.Arg(1))).Neg()
	}
	if !sc.Has(length, Nonnegative) {
		sc.wish(length)
	}
	if c := sc.singularPoint(t); c != nil {
		sc.law("split-at-singularity")
		return sc.Add(sc.Normal(withRange(t, t.Arg(1), c)), sc.Normal(withRange(t, c, t.Arg(2))))
	}
	isFinite := from.Infinity == 0 && to.Infinity == 0
	return sc.linear(t, "integral",
		func(t *expr.Term) (Frac, bool) { return length, isFinite && t.Body().IsInt(1) },
		func(t *expr.Term) Frac {
			v := sc.binderAtom(t)
			if isFinite && sc.isContinuous(t) {
				return sc.valueOf(v)
			}
			return sc.convergent(v)
		})
}

// singularPoint looks for a point strictly inside the range at which the sign of something changes,
// if the integrand is not shown to be defined throughout. An integral may be improper there too.
func (sc *Scope) singularPoint(t *expr.Term) (point *expr.Term) {
	if !t.Body().Uses(expr.OpAbs, expr.OpCases, expr.OpLog) {
		return nil
	}
	t = sc.Apart(t)
	inner := sc.Inside(t)
	notes, _ := sc.Attempt(func() { inner.Normal(t.Body()) })
	needs := Props(notes, Need)
	if !slices.ContainsFunc(needs, func(need *expr.Term) bool { return need.Has(t.Name()) && !IsConvergence(need) }) {
		return nil
	}
	sc.Attempt(func() {
		for _, prop := range append(needs, Props(notes, Wish)...) {
			if op := prop.Op(); op != expr.OpLt && op != expr.OpNe {
				continue
			}
			c, ok := inner.Coefficients(inner.Difference(prop.Arg(0), prop.Arg(1)), inner.Normal(expr.Sym(t.Name())))
			if ok && len(c) == 2 {
				if root := sc.Term(sc.Quo(c[0].Neg(), c[1])); sc.Holds(expr.And(expr.Lt(t.Arg(1), root), expr.Lt(root, t.Arg(2)))) {
					point = root
					return
				}
			}
		}
	})
	return point
}

// isContinuous reports whether an integrand is made of continuous functions and is defined at the bounds too.
func (sc *Scope) isContinuous(t *expr.Term) bool {
	if !isElementary(t.Body()) {
		return false
	}
	return sc.knows(expr.And(
		expr.Defined(t.Body().With(t.Name(), t.Arg(1))),
		expr.Defined(t.Body().With(t.Name(), t.Arg(2))),
	)) && !sc.hasJump(t.Body(), t.Name())
}

// isElementary reports whether t has only functions that are continuous inside their domains.
func isElementary(t *expr.Term) bool {
	return !t.Uses(expr.OpApply, expr.OpFloor, expr.OpCases, expr.OpDelta, expr.OpDeriv, expr.OpExpect, expr.OpDoubleFactorial) &&
		!t.Uses(expr.OpIntegral, expr.OpLimit, expr.OpInf, expr.OpSimplex, expr.OpCounts)
}

// hasJump looks for the conventions 0⁰ = 1 and 0·log 0 = 0, under which a term is defined without being continuous.
func (sc *Scope) hasJump(t *expr.Term, x string) bool {
	for u := range t.All() {
		if u.Op() == expr.OpPow && u.Arg(1).Has(x) && (u.Arg(0).Has(x) || !sc.knows(expr.Gt(u.Arg(0), expr.Zero))) {
			return true
		}
		if u.Op() == expr.OpMul && slices.ContainsFunc(u.Args(), func(f *expr.Term) bool { return f.Op() == expr.OpLog && f.Has(x) }) {
			return true
		}
	}
	return false
}

// overFamily is an integral over the simplex, or a sum over counts.
func (sc *Scope) overFamily(t *expr.Term) Frac {
	law := "integral"
	sc.Require(expr.And(expr.Integer(t.Arg(1)), expr.Ge(t.Arg(1), expr.One)))
	if t.Op() == expr.OpCounts {
		sc.Require(expr.And(expr.Integer(t.Arg(2)), expr.Ge(t.Arg(2), expr.Zero)))
		law = "sum"
	}
	return sc.linear(t, law, func(*expr.Term) (Frac, bool) { return Frac{}, false }, func(t *expr.Term) Frac {
		if t.Op() == expr.OpCounts {
			return sc.valueOf(sc.binderAtom(t))
		}
		return sc.convergent(sc.binderAtom(t))
	})
}

// expectation is linear over whatever is not random, and passes under a finite sum.
func (sc *Scope) expectation(t *expr.Term) Frac {
	body := sc.Normal(t.Arg(0))
	isRandom := func(v poly.Var) bool { return sc.IsRandom(sc.termOf(v)) }
	var values []Frac
	groups := sc.group(body, isRandom)
	for _, g := range groups {
		if len(groups) > 1 || !g.constant.Is(1) {
			sc.law("linear-expectation")
		}
		value := g.varying
		if !value.Is(1) {
			value = sc.expectedMonomial(value)
		}
		values = append(values, sc.Mul(g.constant, value))
	}
	return sc.Add(values...)
}

func (sc *Scope) expectedMonomial(m Frac) Frac {
	for _, power := range m.Mono {
		a := sc.atoms[power.Var]
		if a.op == expr.OpSum && power.Exp.IsInt() && power.Exp.Sign() > 0 && !a.term.Uses(expr.OpInf) &&
			!sc.IsRandom(withBody(a.term, expr.One)) {
			sc.law("linear-expectation")
			others := sc.Term(sc.Quo(m, poly.Of(power.Var)))
			sum := expr.Rename(a.term, expr.Fresh(a.term.Name(), append(slices.Clone(sc.props), others, a.term)...))
			return sc.Normal(withBody(sum, expr.Call(expr.OpExpect, expr.Mul(others, sum.Body()))))
		}
	}
	return sc.convergent(sc.variable(expr.OpExpect, "", m))
}

// IsRandom reports whether a random variable occurs in t outside an expectation.
func (sc *Scope) IsRandom(t *expr.Term) bool {
	if t.Op() == expr.OpExpect {
		return false
	}
	for _, prop := range sc.props {
		for prop.Op() == expr.OpForAll {
			prop = prop.Body()
		}
		if prop.Op() == expr.OpRandom && prop.Arg(0).Op() == t.Op() && prop.Arg(0).Name() == t.Name() {
			return true
		}
	}
	return slices.ContainsFunc(t.Args(), sc.IsRandom)
}
