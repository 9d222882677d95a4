package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// product multiplies, with 0·log 0 = 0.
func (sc *Scope) product(factors []*expr.Term) Frac {
	i := slices.IndexFunc(factors, func(factor *expr.Term) bool {
		return factor.Op() == expr.OpLog && slices.Contains([]Signs{Zero, Nonnegative}, sc.Signs(sc.Normal(factor.Arg(0))))
	})
	if i >= 0 {
		weight := sc.product(slices.Delete(slices.Clone(factors), i, i+1))
		if value, ok := sc.weightedLog(weight, sc.Normal(factors[i].Arg(0))); ok {
			sc.law("zero-log-zero")
			return value
		}
	}
	forms := sc.normals(factors)
	if sc.sharesBase(forms) {
		sc.law("collect-powers")
	}
	return sc.Mul(forms...)
}

// weightedLog is weight·log u, if the weight has every factor z that may make u 0. Then z·log z is an atom.
func (sc *Scope) weightedLog(weight, u Frac) (Frac, bool) {
	if u.IsZero() || weight.IsZero() {
		return Frac{}, weight.IsZero()
	}
	var terms []Frac
	for _, p := range sc.magnitudes(u) {
		if sc.Has(p.base, Positive) {
			terms = append(terms, sc.Mul(weight, sc.logAbs(p.base)).Scale(p.exp))
			continue
		}
		if !slices.ContainsFunc(sc.parts(weight), func(q part) bool {
			return q.exp.Cmp(number(1)) >= 0 && (poly.Same(q.base, p.base) || poly.Same(q.base, p.base.Neg()))
		}) {
			return Frac{}, false
		}
		sc.wish(p.base)
		terms = append(terms, sc.Mul(sc.Quo(weight, p.base), sc.atom(expr.OpMul, "", p.base)).Scale(p.exp))
	}
	return sc.Add(terms...), true
}

// sharesBase reports whether one of the factors has a symbolic power of a base that another has too.
// It only names a step for the reader.
func (sc *Scope) sharesBase(factors []Frac) bool {
	for i, f := range factors {
		for _, power := range f.Mono {
			if sc.atoms[power.Var].op != expr.OpExp {
				continue
			}
			base, _ := sc.asPower(power.Var)
			for j, g := range factors {
				if i != j && slices.ContainsFunc(sc.parts(g), func(p part) bool { return sc.hasBase(p.base, base) }) {
					return true
				}
			}
		}
	}
	return false
}

func (sc *Scope) hasBase(f, base Frac) bool {
	if v, ok := f.Var(); ok {
		f, _ = sc.asPower(v)
	}
	return poly.Same(f, base) || poly.Same(f.Neg(), base)
}
