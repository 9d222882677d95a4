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
	// byFactorials takes k for the B of a k!. That is quicker than k + 1 and allows M = 0, but the proof must then cope with k = 0.
	byFactorials
)

// rewritten is s rewritten in that way, if the context asks for it.
func (c context) rewritten(s *logSum) *logSum {
	if c.stirling == asWritten || !s.has(func(p *part) bool { return p.kind == logGammaPart || p.kind == digammaPart }) {
		return s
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

// byStirling adds s to out, with the leading terms taken out of each log-Gamma and digamma.
func (c context) byStirling(out, s *logSum) {
	out.rest = out.rest.plus(one, s.rest)
	for _, p := range s.parts {
		arg := linearOf(p.arg)
		count := arg.plus(minusOne, constant(one))
		switch _, numeric := arg.number(); {
		case p.kind == logGammaPart && !numeric && c.stirling == byFactorials && c.isWhole(count) && c.holds(expr.Ge(count.term(), expr.Zero)):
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

// byDeviances gathers the large logarithms of s into deviances, and takes out the rest, with what they add to it.
func (c context) byDeviances(s *logSum) *expr.Term {
	var basis []linear
	for _, p := range s.parts {
		if by, _ := p.by.number(); p.isRemainder() && by.Sign() < 0 {
			basis = append(basis, linearOf(p.arg))
		}
	}
	// An argument that is the sum of others is no count of its own.
	slices.SortStableFunc(basis, func(a, b linear) int { return len(a.varying()) - len(b.varying()) })
	ratios := make([][]*expr.Term, len(basis))
	for _, p := range slices.Clone(s.parts) {
		if p.kind != logPart {
			continue
		}
		for i, n := range coordinates(p.by, basis) {
			if n.Sign() != 0 {
				ratios[i] = append(ratios[i], expr.Pow(p.arg, expr.Num(n)))
				s.put(logPart, p.arg, basis[i].scaled(new(big.Rat).Neg(n)))
			}
		}
	}
	rest := s.rest
	for i, ratio := range ratios {
		if len(ratio) > 0 {
			count := basis[i].term()
			mean := monomialOf(expr.Mul(append(ratio, count)...)).term()
			s.parts = append(s.parts, &part{kind: deviancePart, arg: count, mean: mean, by: constant(minusOne)})
			rest = rest.plus(one, linearOf(expr.Sub(mean, count)))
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

// coordinates are the multiples of the basis that make up as much of l as they can, constants
// aside. A member of the basis that depends on earlier ones is not used.
func coordinates(l linear, basis []linear) []*big.Rat {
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
	result := make([]*big.Rat, len(basis))
	for i := range basis {
		result[i] = l.of(marker(i))
	}
	return result
}
