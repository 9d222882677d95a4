package normal

import (
	"cmp"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// vanishes reports whether f is 0. The atoms of a normal form are not quite independent,
// so it also looks under one sum sign, and through functions that are one to one.
func (sc *Scope) vanishes(f Frac) bool {
	if sc.Vanishes(f) {
		return true
	}
	p, _ := sc.Expand(f)
	hasBinder := slices.ContainsFunc(f.Vars(), func(v poly.Var) bool { return sc.atoms[v].op.IsBinder() })
	if len(p) > 200 || !hasBinder && !sc.hasEquations() && sc.seenSigns(p) != 0 {
		return false
	}
	isZero := func(form func() Frac) bool {
		return sc.provided(IsConvergence, func() {
			if !sc.Vanishes(form()) {
				Fail("the sides differ")
			}
		})
	}
	if binder, rest, ok := sc.gather(f); ok && isZero(func() Frac { return sc.Add(sc.Normal(binder), rest) }) {
		return true
	}
	for _, part := range sc.parts(f) {
		if part.exp.Sign() < 0 || len(part.base.Factors) == 0 || len(part.base.Factors[0].Base.Poly) > 8 {
			continue
		}
		if squares, ok := sc.squared(part.base); ok && sc.Vanishes(squares) {
			return true
		}
		if logs, ok := sc.logarithmic(part.base); ok && sc.Vanishes(logs) {
			return true
		}
		if exps, ok := sc.exponential(part.base); ok && sc.Vanishes(exps) {
			return true
		}
	}
	return slices.ContainsFunc(sc.facts, func(known fact) bool { return !known.strict }) && len(f.Vars()) <= 4 &&
		sc.Has(f, Nonnegative) && sc.Has(f, Nonpositive)
}

func (sc *Scope) hasEquations() bool { return slices.ContainsFunc(sc.props, isEquation) }

// The next four rewrite a polynomial as another of the same sign.

// balance writes a polynomial as a − b, where a has the highest power of v and b has none.
func (sc *Scope) balance(f Frac, v poly.Var) (a, b Frac, gap poly.Q, ok bool) {
	p, _ := sc.Expand(f)
	by := p.By(v)
	if len(by) != 2 || by[0].Exp.Sign() != 0 {
		return a, b, gap, false
	}
	return sc.Mul(sc.Frac(by[1].Poly), sc.VarPow(v, by[1].Exp)), sc.Frac(by[0].Poly).Neg(), by[1].Exp, true
}

func hasRootOf(f Frac, v poly.Var) bool {
	return slices.ContainsFunc(f.Factors, func(factor poly.Factor) bool {
		return slices.ContainsFunc(factor.Base.Poly, func(s poly.Summand) bool { return !s.Mono.Exp(v).IsInt() })
	})
}

// increasing is ±(u − w) for F(u) − F(w), where F is erf, arctan or arcsin, which are odd, or ψ between positive numbers.
func (sc *Scope) increasing(f Frac) (Frac, bool) {
	summands := sc.Summands(f)
	if len(summands) != 2 || summands[0].Coef.Abs().Cmp(summands[1].Coef.Abs()) != 0 {
		return f, false
	}
	var heads [2]head
	var args [2]Frac
	for i, summand := range summands {
		v, ok := summand.Scale(summand.Coef.Inv()).Var()
		a := sc.atoms[v]
		isOdd := a.op == expr.OpErf || a.op == expr.OpAtan || a.op == expr.OpAsin
		isDigamma := a.op == expr.OpPolygamma && a.args[0].IsZero() && summands[0].Coef.Sign() != summands[1].Coef.Sign()
		if !ok || !isOdd && !(isDigamma && sc.Has(a.args[1], Positive)) {
			return f, false
		}
		heads[i], args[i] = a.head, a.args[len(a.args)-1].Scale(summand.Coef)
	}
	return sc.Add(args[:]...), heads[0] == heads[1]
}

// squared is ±(a² − b²) for a − b, where a has a square root or an absolute value and b has the sign of a.
func (sc *Scope) squared(f Frac) (Frac, bool) {
	for _, v := range f.Vars() {
		if sc.atoms[v].op != expr.OpAbs && !hasRootOf(f, v) {
			continue
		}
		a, b, gap, ok := sc.balance(f, v)
		if !ok || gap != half && sc.atoms[v].op != expr.OpAbs {
			continue
		}
		if side := sc.Signs(a).side(); side != 0 && sc.Signs(b).side() == side {
			return sc.Sub(sc.Mul(a, a), sc.Mul(b, b)).Scale(number(side)), true
		}
	}
	return f, false
}

// logarithmic is ±(log |a| − log |b|) for a − b, where a and b have one strict sign.
func (sc *Scope) logarithmic(f Frac) (logs Frac, ok bool) {
	for _, v := range f.Vars() {
		if sc.atoms[v].op != expr.OpExp && !hasRootOf(f, v) {
			continue
		}
		a, b, _, ok := sc.balance(f, v)
		if !ok {
			continue
		}
		if signs := sc.Signs(a); signs.strict() && sc.Signs(b) == signs {
			ok = sc.surely(func() { logs = sc.Sub(sc.logAbs(a), sc.logAbs(b)).Scale(number(signs.side())) })
			return logs, ok
		}
	}
	return f, false
}

// exponential is exp(f/c) − 1, for a c > 0 that makes whole numbers of the coefficients of f's logarithms.
func (sc *Scope) exponential(f Frac) (exps Frac, ok bool) {
	if !slices.ContainsFunc(f.Vars(), func(v poly.Var) bool { return sc.atoms[v].op == expr.OpLog }) {
		return f, false
	}
	var scale poly.Q
	summands := sc.Summands(f)
	for _, summand := range summands {
		if _, isLog := sc.is(summand.Scale(summand.Coef.Inv()), expr.OpLog); isLog {
			scale = scale.GCD(summand.Coef)
		}
	}
	for _, summand := range summands {
		if _, small := summand.Coef.Quo(cmp.Or(scale, half)).Floor().Small(24); !small {
			return f, false
		}
	}
	ok = scale.Sign() != 0 && len(summands) <= 6 && sc.surely(func() { exps = sc.plus(sc.exp(f.Scale(scale.Inv())), -1) })
	return exps, ok
}
