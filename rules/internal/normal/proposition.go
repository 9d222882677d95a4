package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/poly"
)

// allowed are the signs that a comparison allows its right side less its left.
var allowed = map[expr.Op]Signs{expr.OpLt: Positive, expr.OpLe: Nonnegative, expr.OpNe: Nonzero}

// Proves reports whether prop follows from the hypotheses, given the needs that it notes for prop's terms to be defined.
func (sc *Scope) Proves(prop *expr.Term) bool { return sc.establish(prop, false) }

// Holds reports whether prop follows from the hypotheses alone.
func (sc *Scope) Holds(prop *expr.Term) bool {
	return sc.surely(func() {
		if !sc.Proves(prop) {
			panic(Failure("not proved"))
		}
	})
}

// Require proves a side condition, or notes it as a need if it is about signs or whole numbers.
func (sc *Scope) Require(prop *expr.Term) {
	if !sc.establish(prop, true) {
		Fail("a side condition is not proved")
	}
}

func (sc *Scope) establish(prop *expr.Term, mayNeed bool) (proved bool) {
	switch op := prop.Op(); op {
	case expr.OpEq:
		difference := sc.Difference(prop.Arg(0), prop.Arg(1))
		if sc.refined {
			sc.memos, sc.refined = nil, false
			difference = sc.Difference(prop.Arg(0), prop.Arg(1))
		}
		return sc.vanishes(difference)
	case expr.OpLt, expr.OpLe, expr.OpNe:
		f := sc.Difference(prop.Arg(1), prop.Arg(0))
		if mayNeed {
			sc.require(f, allowed[op])
		}
		return mayNeed || sc.Has(f, allowed[op])
	case expr.OpInteger:
		f := sc.Normal(prop.Arg(0))
		if mayNeed {
			sc.requireInteger(f)
		}
		return mayNeed || sc.IsInteger(f)
	case expr.OpDefined:
		sc.Normal(prop.Arg(0))
		return true
	case expr.OpAnd:
		return !slices.ContainsFunc(prop.Args(), func(part *expr.Term) bool { return !sc.establish(part, mayNeed) })
	case expr.OpOr:
		return slices.ContainsFunc(prop.Args(), sc.Holds) || slices.ContainsFunc(sc.props, prop.Equal)
	case expr.OpImplies:
		if opposite := expr.Not(prop.Arg(0)); opposite != nil && sc.Holds(opposite) {
			return true
		}
		if sc.IsRandom(prop.Arg(0)) && prop.Arg(1).Uses(expr.OpExpect) {
			return sc.establish(prop.Arg(1), mayNeed) // a premise about one outcome says nothing of an average
		}
		return sc.Assume(prop.Arg(0)).establish(prop.Arg(1), mayNeed)
	case expr.OpForAll:
		if slices.ContainsFunc(sc.props, prop.Equal) {
			return true
		}
		if instances, ok := enumerated(prop); ok {
			return sc.establish(instances, mayNeed)
		}
		sc.within(prop, func(inner *Scope, prop *expr.Term) { proved = inner.establish(prop.Body(), mayNeed) })
		return proved
	}
	return slices.ContainsFunc(sc.props, prop.Equal)
}

// enumerated writes out "for every whole k from a to b, P", where a and b are numbers that are close together.
func enumerated(prop *expr.Term) (*expr.Term, bool) {
	k, body := expr.Sym(prop.Name()), prop.Body()
	if body.Op() != expr.OpImplies {
		return nil, false
	}
	premises := expr.Operands(expr.OpAnd, body.Arg(0))
	var ends [2]int64
	for side := range ends {
		if !slices.ContainsFunc(premises, func(p *expr.Term) (ok bool) {
			if p.Op() == expr.OpLe && p.Arg(1-side).Equal(k) {
				ends[side], ok = p.Arg(side).Int64()
			}
			return ok
		}) {
			return nil, false
		}
	}
	if ends[1] > 1<<31 || ends[0] < -1<<31 || ends[1]-ends[0] > 12 || !slices.ContainsFunc(premises, expr.Integer(k).Equal) {
		return nil, false
	}
	var instances []*expr.Term
	for i := ends[0]; i <= ends[1]; i++ {
		instances = append(instances, body.With(k.Name(), expr.Int(i)))
	}
	return expr.And(instances...), true
}

// require proves that f has one of the signs, or notes as a need the part of that which is not known.
func (sc *Scope) require(f Frac, want Signs) {
	if sc.Has(f, want) {
		return
	}
	if sc.Signs(f)&want == 0 {
		Fail("it is undefined or out of range, since %s is %s", latex.Unicode(sc.Term(f)), sc.Signs(f))
	}
	if want == Nonpositive {
		f, want = f.Neg(), Nonnegative
	}
	rest := constant(f.Coef.Sign())
	for _, p := range sc.parts(f) {
		signs := sc.Signs(p.base)
		oneSided := signs.pow(p.exp).within(Nonnegative) || signs.pow(p.exp).within(Nonpositive)
		if want&Zero == 0 && signs&Zero != 0 && p.exp.Sign() > 0 && (oneSided || want == Nonzero) {
			sc.needNonzero(p.base)
		}
		if gamma, ok := sc.is(p.base, expr.OpGamma); ok && !oneSided && want != Nonzero {
			sc.require(gamma.args[0], Positive)
		} else if !oneSided {
			rest = sc.Mul(rest, p.base)
		} else if signs.pow(p.exp).within(Nonpositive) {
			rest = rest.Neg()
		}
	}
	switch {
	case want == Nonzero || rest.Is(1):
	case want == Positive:
		sc.need(sc.comparison(expr.OpLt, rest))
	default:
		sc.need(sc.comparison(expr.OpLe, rest))
	}
}

func (sc *Scope) needNonzero(base Frac) {
	if v, ok := base.Var(); ok && (sc.atoms[v].op == expr.OpAbs || sc.atoms[v].op == expr.OpPow) {
		sc.require(sc.atoms[v].args[0], Nonzero)
		return
	}
	sides := sc.comparison(expr.OpNe, base)
	sc.need(expr.Ne(sides.Arg(1), sides.Arg(0)))
}

// wish notes that it would help to know the sign of f.
func (sc *Scope) wish(f Frac) {
	if signs := sc.Signs(f); signs == Positive || signs == Negative || f.IsConst() {
		return
	} else if signs.within(Nonpositive) || signs.side() == 0 && isOneLess(f) {
		f = f.Neg()
	}
	sc.Keep(Note{Kind: Wish, Prop: sc.comparison(expr.OpLt, f)})
}

// isOneLess reports whether f is x − 1, of which 1 − x > 0 is the likelier guess.
func isOneLess(f Frac) bool {
	if !isPolynomial(f) || f.Coef.Sign() < 0 {
		return false
	}
	p := f.Factors[0].Base.Poly
	return len(p) == 2 && len(p[1].Mono) == 0 && p[1].Coef.Is(-1)
}

// convergent is the value of an atom that is defined only if it converges.
func (sc *Scope) convergent(v poly.Var) Frac {
	value := sc.valueOf(v)
	if !slices.Contains(sc.converging, v) {
		sc.need(expr.Defined(sc.termOf(v)))
	}
	return value
}
