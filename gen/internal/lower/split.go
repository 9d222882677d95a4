package lower

import "github.com/ergo/ergo/expr"

// splitSum computes s as an rt.Split, which is the fast way while its terms are moderate.
func (c context) splitSum(s *logSum) *Expr {
	var terms []*Expr
	for _, p := range s.parts {
		terms = append(terms, c.splitPart(p))
	}
	for _, l := range c.byStage(s) {
		zero := c.method("Split", c.wide(expr.Zero))
		terms = append(terms, c.fold(l.term(), func(c context) *Expr { return c.splitSum(&l.body) }, c.add, zero))
	}
	for _, m := range s.rest {
		terms = append(terms, c.toSplit(c.wide(linear{m}.term())))
	}
	if len(terms) == 0 {
		return c.toSplit(c.wide(expr.Zero))
	}
	return c.total(terms)
}

func (c context) toSplit(e *Expr) *Expr {
	if e.calls("Neg") {
		return c.neg(c.toSplit(e.Args[0]))
	}
	return c.method("Split", e)
}

func (c context) splitPart(p *part) *Expr {
	by := p.by.term()
	if p.kind == logPart {
		return c.timesLog(p.by, c.wide(p.arg))
	}
	var e *Expr
	switch k := c.small(linearOf(expr.Sub(p.arg, expr.One))); {
	case !by.IsInt(1) && !by.IsInt(-1):
		return c.toSplit(c.widePart(p))
	case p.kind == logGammaPart && k != nil:
		e = c.function("LogFactorial", k)
	case p.kind == logGammaPart:
		e = c.method("SplitLogGamma", c.wide(p.arg))
	case p.kind == stirlingPart:
		e = c.method("Stirling", c.wide(p.arg))
	default:
		return c.toSplit(c.widePart(p))
	}
	if by.IsInt(-1) {
		return c.neg(e)
	}
	return e
}

// timesLog is by·log u, as a Split.
func (c context) timesLog(by linear, u *Expr) *Expr {
	var log *Expr
	if x := u.exactFloat(); x != nil {
		log = c.function("LogOf", x)
	} else {
		log = c.method("Logarithm", u)
	}
	k := c.small(by)
	if r, ok := by.number(); ok && r.Denom().BitLen() <= 14 {
		k = c.exact(by.term())
	}
	if k != nil {
		return c.method("TimesWhole", log, k)
	}
	return c.method("Times", log, c.method("Factor", c.wide(by.term())))
}
