package lower

import (
	"math/big"
	"slices"

	"github.com/ergo/ergo/expr"
)

// At large arguments log-Gammas cancel against each other and against logarithms.
// Stirling's formula turns them into logarithms and a linear rest, and then like terms
// cancel on paper. Of a density there remain multiples of logarithms,
//
//	Σ_b B·log(M/B),
//
// where each B is the argument of a Γ in the denominator, and M is close to B wherever
// the density is not negligible. Each is M − B less a deviance, which is small and can
// be computed without cancellation, and the M − B cancel against the rest.

// A stirling says how log-Gammas are rewritten.
type stirling uint8

const (
	asWritten stirling = iota
	byGammas
	// byFactorials takes k for the B of a 1/k!. That is quicker than k + 1 and allows M = 0, but the proof must then cope with k = 0.
	byFactorials
)

// rewritten is s rewritten in that way, if the context asks for it.
func (c context) rewritten(s *logSum) *logSum {
	switch {
	case c.stirling == asWritten:
		return s
	case !s.has((*part).isGamma):
		return c.inRatios(s)
	}
	var out logSum
	c.byStirling(&out, s)
	c.moveIntoLoops(&out)
	rest := c.byDeviances(&out)
	if simpler := c.scope.Simplify(rest); simpler != nil && simpler.Size() < rest.Size() {
		rest = canonical(simpler)
	}
	out.rest = linearOf(rest)
	return &out
}

// inRatios turns a·log u − a·log v into a·log(u/v), which does not cancel where a is large.
// It leaves counts alone, since for them u or v may be 0.
func (c context) inRatios(s *logSum) *logSum {
	for i, p := range s.parts {
		by := p.by.varying()
		for _, q := range s.parts[i+1:] {
			if len(by) > 0 && !c.isWhole(by) && len(by.plus(one, q.by.varying())) == 0 {
				u, v := p.arg, q.arg
				s.put(logPart, u, by.scaled(minusOne))
				s.put(logPart, v, by)
				s.put(logPart, expr.Div(u, v), by)
				return c.inRatios(s)
			}
		}
	}
	return s
}

// byStirling adds s to out, with the leading terms taken out of each log-Gamma and digamma.
func (c context) byStirling(out, s *logSum) {
	out.rest = out.rest.plus(one, s.rest)
	for _, p := range s.parts {
		arg := linearOf(p.arg)
		count := arg.plus(minusOne, constant(one))
		by, _ := p.by.number()
		switch _, numeric := arg.number(); {
		case p.kind == logGammaPart && !numeric && c.stirling == byFactorials && by.Sign() < 0 && c.isWhole(count) && c.holds(expr.Ge(count.term(), expr.Zero)):
			out.put(factorialRestPart, count.term(), p.by)
			out.put(logPart, count.term(), p.by.times(count))
			out.rest = out.rest.plus(minusOne, p.by.times(count))
		case p.kind == logGammaPart && !numeric:
			out.put(stirlingPart, p.arg, p.by)
			out.put(logPart, p.arg, p.by.times(arg.plus(minusOne, constant(expr.Half.Rat()))))
			out.rest = out.rest.plus(minusOne, p.by.times(arg))
		case p.kind == digammaPart && !numeric && c.holds(expr.Gt(p.arg, expr.Zero)):
			out.put(digammaRestPart, p.arg, p.by)
			out.put(logPart, p.arg, p.by)
		default:
			out.put(p.kind, p.arg, p.by)
		}
	}
	for _, l := range s.loops {
		inner := &loop{binder: l.binder}
		out.loops = append(out.loops, inner)
		c.inside(l.binder).byStirling(&inner.body, &l.body)
	}
}

// moveIntoLoops turns (Σ_k a_k)·log u into Σ_k a_k·log u, where it meets the terms that cancel it.
func (c context) moveIntoLoops(s *logSum) {
	if len(s.loops) == 0 {
		return
	}
	for _, p := range slices.Clone(s.parts) {
		for _, m := range p.by {
			if sum := c.asSum(m.atom); sum != nil && p.kind == logPart {
				l, body := s.within(sum, c.names)
				l.body.put(logPart, p.arg, linearOf(body).scaled(m.by))
				s.put(logPart, p.arg, linear{m}.scaled(minusOne))
			}
		}
	}
}

// asSum is t if it is a sum over an index, or a sum that a hypothesis equates to it, or nil.
func (c context) asSum(t *expr.Term) *expr.Term {
	if t.Op() == expr.OpSum {
		return t
	}
	for _, h := range c.Given {
		for i, side := range h.Args() {
			if h.Op() == expr.OpEq && side.Op() == expr.OpSum && h.Arg(1-i).Equal(t) && t.Op() != expr.OpNum {
				return canonical(side)
			}
		}
	}
	return nil
}

// basis lists the arguments of the Γs on one side of the bar, with those that are sums of others last.
// It reports whether they make up the arguments on the other side.
func (s *logSum) basis(side int) (basis []linear, spans bool) {
	var others []linear
	for _, p := range s.parts {
		if by, _ := p.by.number(); p.isRemainder() && by.Sign() == side {
			basis = append(basis, linearOf(p.arg))
		} else if p.isRemainder() {
			others = append(others, linearOf(p.arg))
		}
	}
	slices.SortStableFunc(basis, func(a, b linear) int { return len(a.varying()) - len(b.varying()) })
	return basis, !slices.ContainsFunc(others, func(l linear) bool {
		for i, n := range coordinates(l, basis) {
			l = l.plus(minusOne, n.times(basis[i]))
		}
		return len(l.varying()) > 0
	})
}

// byDeviances gathers the large logarithms of s into deviances, and takes out the rest, with what they add to it.
func (c context) byDeviances(s *logSum) *expr.Term {
	// Γ(a)Γ(b)/Γ(a + b) has no saddle point, and a·log(a/(a + b)) + b·log(b/(a + b)) does not cancel.
	basis, hasSaddle := s.basis(-1)
	if above, spans := s.basis(1); !hasSaddle && spans {
		basis = above
	} else {
		hasSaddle = true
	}
	ratios := make([][]*expr.Term, len(basis))
	for _, p := range slices.Clone(s.parts) {
		for i, n := range coordinates(p.by, basis) {
			if p.kind == logPart && len(n) > 0 {
				ratios[i] = append(ratios[i], expr.Pow(p.arg, n.term()))
				s.put(logPart, p.arg, n.times(basis[i]).scaled(minusOne))
			}
		}
	}
	rest := s.rest
	for i, ratio := range ratios {
		count := basis[i].term()
		switch mean := monomialOf(expr.Mul(append(ratio, count)...)).term(); {
		case len(ratio) == 0:
		case hasSaddle:
			s.putDeviance(count, mean)
			rest = rest.plus(one, linearOf(expr.Sub(mean, count)))
		default:
			s.put(logPart, expr.Mul(ratio...), basis[i])
		}
	}
	for _, l := range s.loops {
		for _, m := range linearOf(c.inside(l.binder).byDeviances(&l.body)) {
			inside, outside := monomialOf(m.atom).partition(func(p power) bool { return p.base.Has(l.binder.Name()) })
			rest = rest.plus(m.by, linearOf(expr.Mul(outside.term(), canonical(l.over(inside.term())))))
		}
	}
	s.rest = nil
	return rest.term()
}

// putDeviance subtracts a deviance. With the rest of log k! it makes up a Poisson term, in which 0·log 0 does not arise.
func (s *logSum) putDeviance(count, mean *expr.Term) {
	p := &part{kind: deviancePart, arg: count, mean: mean, by: constant(minusOne)}
	if slices.ContainsFunc(s.parts, func(p *part) bool { return p.kind == factorialRestPart && p.arg.Equal(count) }) {
		s.put(factorialRestPart, count, constant(one))
		p.kind, p.by = logPoissonPart, constant(one)
	}
	s.parts = append(s.parts, p)
}

// coordinates are the multiples of the basis that make up as much of l as they can, constants
// aside. A member of the basis that depends on earlier ones is not used.
func coordinates(l linear, basis []linear) []linear {
	// Gaussian elimination, in which each row carries a marker for the members that it is made of.
	marker := func(i int) *expr.Term { return expr.Call(expr.OpList, expr.Int(int64(i))) }
	type row struct {
		pivot multiple
		linear
	}
	var rows []row
	reduce := func(l linear) linear {
		for _, r := range rows {
			l = l.plus(new(big.Rat).Quo(l.of(r.pivot.atom), r.pivot.by), r.scaled(minusOne))
		}
		return l
	}
	for i, b := range basis {
		reduced := reduce(b.varying().plus(minusOne, linear{{one, marker(i)}}))
		if at := slices.IndexFunc(reduced, func(m multiple) bool { return m.atom.Op() != expr.OpList }); at >= 0 {
			rows = append(rows, row{reduced[at], reduced})
		}
	}
	l = reduce(l)
	result := make([]linear, len(basis))
	for i, b := range basis {
		result[i] = constant(l.of(marker(i)))
		// A multiple need not be a number: a·b is b times a.
		for _, m := range l {
			if b := b.varying(); len(b) == 1 && divides(b[0].atom, m.atom) {
				result[i] = result[i].plus(one, linearOf(expr.Div(linear{m}.term(), b.term())))
				l = l.plus(minusOne, linear{m})
			}
		}
	}
	return result
}

// divides reports whether a has a numerator, and all of it is in b's.
func divides(a, b *expr.Term) bool {
	above, _ := monomialOf(a).partition(func(p power) bool { return p.n > 0 })
	return len(above.powers) > 0 && !slices.ContainsFunc(above.powers, func(p power) bool {
		return !slices.ContainsFunc(monomialOf(b).powers, func(q power) bool { return q.n >= p.n && q.base.Equal(p.base) })
	})
}
