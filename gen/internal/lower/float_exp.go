package lower

import (
	"math/big"

	"github.com/ergo/ergo/expr"
)

// plainExponential is t, if that is an exponential or a power of a positive number. Only the exponent needs extra bits.
// A log-density has no use for it, since its exponentials are terms that cancel.
func (c context) plainExponential(t *expr.Term) *rounded {
	if c.Absolute || t.Op() != expr.OpExp && t.Op() != expr.OpPow {
		return nil
	}
	if e := c.factor(t); e.calls("Exp") {
		return &rounded{Expr: c.method("RoundExp", e.Args[0]), roundings: 2}
	}
	return nil
}

// plainDifference is l, if that is a difference of two products of exponentials and Gammas.
// It takes a − b as b·(e^(log a − log b) − 1), so that what cancels does so in the exponent, with extra bits.
func (c context) plainDifference(l linear) *rounded {
	if c.Absolute || len(l) != 2 || new(big.Rat).Add(l[0].by, l[1].by).Sign() != 0 {
		return nil
	}
	a, b := l[0], l[1]
	if a.atom.IsInt(1) {
		a, b = b, a
	}
	logA, logB := c.logOfProduct(a.atom), c.logOfProduct(b.atom)
	switch {
	case logA == nil:
		return nil
	case b.atom.IsInt(1):
		return c.scaled(&rounded{Expr: c.method("RoundExpm1", logA), roundings: 6}, a.by)
	case logB == nil:
		return nil
	}
	excess := &rounded{Expr: c.method("RoundExpm1", c.add(logA, c.neg(logB))), roundings: 6}
	return c.scaled(c.plainMul(excess, &rounded{Expr: c.method("RoundExp", logB), roundings: 2}), a.by)
}

// logOfProduct is log t, if t is a product of exponentials and of Gammas of positive numbers. Otherwise it is nil.
func (c context) logOfProduct(t *expr.Term) *Expr {
	var logs []*Expr
	for _, p := range monomialOf(t).powers {
		var log *Expr
		switch e := c.factor(p.base); {
		case e.calls("Exp"):
			log = e.Args[0]
		case p.base.Op() != expr.OpGamma || !c.holds(expr.Gt(p.base.Arg(0), expr.Zero)):
			return nil
		case linearOf(p.base.Arg(0)).of(expr.One).Cmp(one) == 0:
			log = c.method("LogGammaOfOnePlus", c.wide(linearOf(p.base.Arg(0)).varying().term()))
		default:
			log = c.method("LogGamma", e.Args[0])
		}
		if p.n != 1 {
			log = c.mul(log, c.wide(expr.Int(int64(p.n))))
		}
		logs = append(logs, log)
	}
	return c.total(logs)
}
