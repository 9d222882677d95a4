package lower

import (
	"math/big"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A logSum is a formula laid out as a sum of multiples of logarithms, log-Gammas and
// digammas, each occurring once, of sums of the same kind over an index, and of a rest.
type logSum struct {
	parts []*part
	loops []*loop
	rest  linear
}

// A part is by·kind(arg).
type part struct {
	kind partKind
	arg  *expr.Term
	by   linear
	mean *expr.Term // the second argument, of a deviance or a Poisson term
}

// A partKind is the name of the function that a part applies.
type partKind string

const (
	logPart           partKind = "Log"
	logGammaPart      partKind = "LogGamma"
	digammaPart       partKind = "Digamma"
	stirlingPart      partKind = "Stirling"
	factorialRestPart partKind = "FactorialRest"
	digammaRestPart   partKind = "DigammaRest"
	deviancePart      partKind = "Deviance"
	logPoissonPart    partKind = "LogPoisson"
)

// A loop is the sum of body over the range of binder, an [expr.OpSum] whose own body is ignored.
type loop struct {
	binder *expr.Term
	body   logSum
}

// term is the part without its coefficient.
func (p *part) term() *expr.Term { return Lookup(Fine, string(p.kind)).Formula(p.args()...) }

func (p *part) args() []*expr.Term {
	if p.mean != nil {
		return []*expr.Term{p.arg, p.mean}
	}
	return []*expr.Term{p.arg}
}

// isHeavy reports whether the part grows with the inputs, so that others must cancel it.
func (p *part) isHeavy() bool {
	_, numeric := p.by.number()
	return p.kind == logGammaPart || !numeric
}

func (p *part) isGamma() bool { return p.kind == logGammaPart || p.kind == digammaPart }

// isRemainder reports whether the part is what Stirling's formula leaves of a log-Gamma.
func (p *part) isRemainder() bool { return p.kind == stirlingPart || p.kind == factorialRestPart }

func (s *logSum) isEmpty() bool { return len(s.parts)+len(s.loops)+len(s.rest) == 0 }

func (s *logSum) has(test func(*part) bool) bool {
	return slices.ContainsFunc(s.parts, test) || slices.ContainsFunc(s.loops, func(l *loop) bool { return l.body.has(test) })
}

func (s *logSum) term() *expr.Term {
	terms := []*expr.Term{s.rest.term()}
	for _, p := range s.parts {
		terms = append(terms, expr.Mul(p.by.term(), p.term()))
	}
	for _, l := range s.loops {
		terms = append(terms, l.term())
	}
	return expr.Add(terms...)
}

func (s *logSum) put(kind partKind, arg *expr.Term, by linear) {
	arg = linearOf(arg).term()
	same := func(p *part) bool { return p.kind == kind && len(linearOf(expr.Sub(p.arg, arg))) == 0 }
	if i := slices.IndexFunc(s.parts, same); i >= 0 {
		s.parts[i].by = s.parts[i].by.plus(one, by)
	} else if kind != logPart && kind != logGammaPart || !arg.IsInt(1) {
		s.parts = append(s.parts, &part{kind: kind, arg: arg, by: by})
	}
	s.parts = slices.DeleteFunc(s.parts, func(p *part) bool { return len(p.by) == 0 })
}

// within is the loop over the range of binder, and binder's body in that loop's index.
func (s *logSum) within(binder *expr.Term, names *int) (*loop, *expr.Term) {
	i := slices.IndexFunc(s.loops, func(l *loop) bool {
		return l.binder.Arg(1).Equal(binder.Arg(1)) && l.binder.Arg(2).Equal(binder.Arg(2))
	})
	if i < 0 {
		i = len(s.loops)
		s.loops = append(s.loops, &loop{binder: expr.Sum(freshIndex(names), binder.Arg(1), binder.Arg(2), expr.Zero)})
	}
	l := s.loops[i]
	return l, binder.Body().With(binder.Name(), expr.Sym(l.binder.Name()))
}

func (l *loop) over(body *expr.Term) *expr.Term {
	return expr.Sum(l.binder.Name(), l.binder.Arg(1), l.binder.Arg(2), body)
}

func (l *loop) term() *expr.Term { return l.over(l.body.term()) }

// logSumOf lays t out.
func (c context) logSumOf(t *expr.Term) *logSum {
	var s logSum
	c.collect(&s, constant(one), canonical(t))
	return &s
}

// byStage divides each loop of s into what is known early, which can be hoisted, and the rest.
func (c context) byStage(s *logSum) (loops []*loop) {
	for _, l := range s.loops {
		halves := [2]loop{{binder: l.binder}, {binder: l.binder}}
		half := func(t *expr.Term) *logSum {
			if c.stageOf(l.over(t)) < varying {
				return &halves[0].body
			}
			return &halves[1].body
		}
		for _, p := range l.body.parts {
			into := half(expr.Mul(p.by.term(), p.term()))
			into.parts = append(into.parts, p)
		}
		for _, inner := range l.body.loops {
			into := half(inner.term())
			into.loops = append(into.loops, inner)
		}
		for _, m := range l.body.rest {
			into := half(m.atom)
			into.rest = append(into.rest, m)
		}
		for i, h := range halves {
			if !h.body.isEmpty() {
				loops = append(loops, &halves[i])
			}
		}
	}
	return loops
}

// collect adds by·t to s.
func (c context) collect(s *logSum, by linear, t *expr.Term) {
	for _, m := range linearOf(t) {
		by := by.scaled(m.by)
		opened, others := monomialOf(m.atom).partition(func(p power) bool { return p.n == 1 && hasParts(p.base) })
		// A factor that may overflow is not multiplied out, or infinities would have to cancel.
		if len(opened.powers) != 1 || c.hasExponential(others) {
			s.rest = s.rest.plus(one, by.times(linear{{one, m.atom}}))
			continue
		}
		t := opened.powers[0].base
		by = by.times(linearOf(others.term()))
		switch t.Op() {
		case expr.OpLog:
			c.collectLog(s, by, t.Arg(0))
		case expr.OpPolygamma:
			s.put(digammaPart, t.Arg(1), by)
		case expr.OpSum:
			l, body := s.within(t, c.names)
			c.inside(l.binder).collect(&l.body, by, body)
		default:
			c.collect(s, by, t)
		}
	}
}

// hasParts reports whether a logarithm or a digamma can be reached from the root of t through sums and multiples.
func hasParts(t *expr.Term) bool {
	switch t.Op() {
	case expr.OpLog:
		return true
	case expr.OpPolygamma:
		return t.Arg(0).IsInt(0) && t.Uses(expr.OpSym, expr.OpIndex) // ψ(1) is only a constant
	case expr.OpAdd, expr.OpMul, expr.OpNeg:
		return slices.ContainsFunc(t.Args(), hasParts)
	case expr.OpDiv, expr.OpSum:
		return hasParts(t.Arg(0))
	}
	return false
}

// collectLog adds by·log u to s, taking u apart as far as the signs of its factors are known.
func (c context) collectLog(s *logSum, by linear, u *expr.Term) {
	// A large multiple of log(x/s) is more accurate than the difference of two.
	_, numeric := by.number()
	opened, others := monomialOf(u).partition(func(p power) bool {
		return c.isExponential(p.base) || numeric && c.holds(expr.Ge(p.base, expr.Zero))
	})
	if len(others.powers) == 1 && others.by.Cmp(one) == 0 && c.holds(expr.Ge(others.powers[0].base, expr.Zero)) {
		opened.powers, others.powers = append(opened.powers, others.powers[0]), nil
	}
	s.put(logPart, others.term(), by)
	for _, p := range opened.powers {
		by, t := by.scaled(big.NewRat(int64(p.n), 1)), p.base
		switch {
		case !c.isExponential(t) && t.Op() != expr.OpSqrt:
			s.put(logPart, t, by)
		case t.Op() == expr.OpSqrt:
			c.collectLog(s, by.scaled(expr.Half.Rat()), t.Arg(0))
		case t.Op() == expr.OpExp:
			c.collect(s, by, t.Arg(0))
		case t.Op() == expr.OpPow:
			c.collectLog(s, by.times(linearOf(t.Arg(1))), t.Arg(0))
		case t.Op() == expr.OpGamma:
			s.put(logGammaPart, t.Arg(0), by)
		case t.Op() == expr.OpProd:
			l, body := s.within(t, c.names)
			c.inside(l.binder).collectLog(&l.body, by, body)
		default:
			c.collectLog(s, by, inGammas(t))
		}
	}
}

// isExponential reports whether t is apt to overflow, and has a logarithm that is easier to compute than t itself.
func (c context) isExponential(t *expr.Term) bool {
	if c.verbatim {
		return false
	}
	switch t.Op() {
	case expr.OpExp:
		return true
	case expr.OpPow:
		return c.holds(expr.Ge(t.Arg(0), expr.Zero))
	case expr.OpGamma:
		return c.holds(expr.Gt(t.Arg(0), expr.Zero))
	case expr.OpProd:
		return c.inside(t).holds(expr.Ge(t.Body(), expr.Zero))
	case expr.OpFactorial, expr.OpBeta, expr.OpBinomial:
		return !slices.ContainsFunc(monomialOf(inGammas(t)).powers, func(p power) bool { return !c.isExponential(p.base) })
	}
	return false
}

// inGammas writes a factorial, a Beta function or a binomial coefficient through Γ.
func inGammas(t *expr.Term) *expr.Term {
	factorial := func(n *expr.Term) *expr.Term { return expr.Gamma(expr.Add(n, expr.One)) }
	switch t.Op() {
	case expr.OpFactorial:
		return factorial(t.Arg(0))
	case expr.OpBeta:
		return expr.Div(expr.Mul(expr.Gamma(t.Arg(0)), expr.Gamma(t.Arg(1))), expr.Gamma(expr.Add(t.Args()...)))
	}
	return expr.Div(factorial(t.Arg(0)), expr.Mul(factorial(t.Arg(1)), factorial(expr.Sub(t.Arg(0), t.Arg(1)))))
}
