package normal

import (
	"maps"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// solve turns f = 0 into the value of an atom: the one on the equation's left if it can, and otherwise the latest.
func (sc *Scope) solve(f Frac, left *expr.Term) bool {
	rest := poly.One
	parts := slices.DeleteFunc(sc.parts(f), func(p part) bool { return p.exp.Sign() < 0 })
	for i, p := range parts { // some factor is 0, and if no other can be, it is the last
		if i == len(parts)-1 && rest.Is(1) || !sc.Has(p.base, Nonzero) {
			rest = sc.Mul(rest, p.base)
		}
	}
	vars := slices.Clone(rest.Vars())
	sc.Attempt(func() {
		if v, ok := sc.Normal(left).Var(); ok && slices.Contains(vars, v) {
			vars = slices.Insert(vars, 0, v)
		}
	})
	for _, v := range vars {
		switch sc.atoms[v].op {
		case expr.OpPi, expr.OpExp, expr.OpAbs, expr.OpSin, expr.OpCos, expr.OpPow:
			continue // these are not looked up
		}
		_, solved := sc.values[v]
		if c, ok := sc.Coefficients(rest, poly.Of(v)); !solved && ok && len(c) == 2 && sc.Has(c[1], Nonzero) {
			value := sc.Quo(c[0].Neg(), c[1])
			if a := sc.atoms[v]; a.op == expr.OpLog && sc.solvesLog(a.args[0], value) {
				return true
			}
			values := map[poly.Var]*expr.Term{v: sc.Term(value)}
			maps.Copy(values, sc.values)
			sc.values = values
			return true
		}
	}
	var logs Frac
	var ok bool
	sc.Attempt(func() { logs, ok = sc.logarithmic(rest) })
	return ok && !slices.ContainsFunc(logs.Vars(), func(v poly.Var) bool { return sc.atoms[v].op == expr.OpExp }) && sc.solve(logs, expr.Zero)
}

// solvesLog turns log x = value into the value of the symbol x.
func (sc *Scope) solvesLog(x, value Frac) (solved bool) {
	if _, ok := sc.is(x, expr.OpSym); ok && !slices.ContainsFunc(value.Vars(), func(v poly.Var) bool { return sc.atoms[v].op == expr.OpLog && !sc.atoms[v].args[0].IsConst() }) {
		sc.Attempt(func() {
			var power Frac
			solved = sc.surely(func() { power = sc.exp(value) }) && sc.solve(sc.Sub(x, power), sc.Term(x))
		})
	}
	return solved
}
