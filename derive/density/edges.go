package density

import (
	"fmt"
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// LogDensity proves that d is a density, and gives its logarithm by cases. The first is the
// general one. The others are tried in order where that fails, within the closure of the support.
func LogDensity(prover derive.Prover, d *Density) ([]Case, error) {
	s := newSession(prover, d)
	valid, err := s.valid()
	if err != nil {
		return nil, err
	}
	logarithm := s.logarithm()
	general := Case{When: s.offEdges(), Value: logarithm}
	claim := expr.Eq(expr.Log(s.Formula), logarithm)
	same := s.support.assume(general.When...).prove(claim)
	if same == nil {
		return nil, unproved(claim)
	}
	general.Theorems = append(valid, same)

	var edges []Case
	for _, end := range s.ends {
		general.When = append(general.When, end.short)
		edges = append(edges,
			Case{[]*expr.Term{end.at, expr.Eq(s.x, end.outcome)}, expr.Zero, end.theorems},
			Case{[]*expr.Term{end.at}, expr.Neg(expr.Inf), end.theorems})
	}
	if !s.Support.Discrete {
		general.When = appendNew(general.When, slices.DeleteFunc(s.inside(), func(p *expr.Term) bool { return p.Op() == expr.OpEq })...)
	}
	if !s.Support.Discrete && s.Support.Total == nil {
		edges = slices.Concat(edges, s.limitsAt(s.Support.Lower, 1), s.limitsAt(s.Support.Upper, -1))
	}
	for _, u := range s.poles {
		edges = append(edges, s.limitsAt(solve(s.scope, u, s.Variable), 0)...)
	}
	for _, zero := range s.vanishing() {
		if zero.Op() == expr.OpAbs {
			zero = zero.Arg(0)
		}
		at := tidyCondition(s.scope, expr.Eq(zero, expr.Zero))
		if slices.ContainsFunc(s.poles, zero.Equal) {
			continue
		}
		if theorem := s.support.assume(at).prove(expr.Eq(s.Formula, expr.Zero)); theorem != nil {
			edges = append(edges, Case{[]*expr.Term{at}, expr.Neg(expr.Inf), []*rules.Theorem{theorem}})
		}
	}
	faces, err := s.faces(general)
	return slices.Concat([]Case{general}, edges, faces), err
}

func nonzero(t *expr.Term) *expr.Term { return expr.Ne(t, expr.Zero) }

func (s *session) findPoles() []*expr.Term {
	var poles []*expr.Term
	for part := range s.Formula.All() {
		if !s.Support.Discrete && part.Op() == expr.OpPow && part.Arg(0).Op() == expr.OpAbs && !s.scope.Holds(expr.Ge(part.Arg(1), expr.Zero)) {
			if u := part.Arg(0).Arg(0); u.Has(s.Variable) && solve(s.scope, u, s.Variable) != nil {
				poles = appendNew(poles, u)
			}
		}
	}
	return poles
}

// vanishing lists the terms outside sums that are under a logarithm in the log-density, and may be 0.
func (s *session) vanishing() []*expr.Term {
	var zeros []*expr.Term
	var visit func(*expr.Term)
	visit = func(t *expr.Term) {
		switch {
		case t.Op().IsBinder():
		case t.Op() != expr.OpLog:
			for _, arg := range t.Args() {
				visit(arg)
			}
		case !s.support.scope.Holds(expr.Gt(t.Arg(0), expr.Zero)):
			zeros = appendNew(zeros, t.Arg(0))
		}
	}
	visit(s.logarithm())
	return zeros
}

// offEdges says that nothing under a logarithm in the log-density vanishes.
func (s *session) offEdges() []*expr.Term {
	props := mapped(s.vanishing(), func(t *expr.Term) *expr.Term {
		if t.Op() == expr.OpAbs {
			return nonzero(t.Arg(0))
		}
		return expr.Gt(t, expr.Zero)
	})
	props = append(props, mapped(s.poles, nonzero)...)
	if s.logarithm().Uses(expr.OpSum) {
		props = append(props, s.positiveShares()...)
	}
	return props
}

// positiveShares makes strict each range that lets every component of a vector be 0.
func (s *session) positiveShares() []*expr.Term {
	var props []*expr.Term
	for _, r := range s.Ranges {
		if r.Op() == expr.OpForAll && r.Body().Op() == expr.OpLe && r.Body().Arg(0).IsInt(0) {
			props = append(props, expr.ForAll(r.Name(), expr.Lt(expr.Zero, r.Body().Arg(1))))
		}
	}
	return props
}

// limitsAt proves the limit of the log-density at a finite end of the support, or from both sides at a pole. Where the density
// behaves like a power of the distance to the end, the sign of the exponent gives three cases.
func (s *session) limitsAt(end *expr.Term, side int64) []Case {
	if expr.Infinity(end) != 0 {
		return nil
	}
	logarithm := s.logarithm()
	limit := func(when ...*expr.Term) []Case {
		in, body := s.assume(when...), logarithm
		if len(when) == 1 && when[0].Op() == expr.OpEq && when[0].Arg(0).Op() == expr.OpSym {
			body = body.With(when[0].Arg(0).Name(), when[0].Arg(1))
		}
		value, result := s.prover.Evaluate(expr.Limit(s.Variable, end, side, body), in.given...)
		if result.Verdict != derive.Proved || value.Uses(expr.OpLimit) {
			return nil
		}
		if expr.Infinity(value) == 0 {
			if neat := tidy(in.scope, value); in.prove(expr.Eq(value, neat)) != nil {
				value = neat
			}
		}
		return []Case{{append([]*expr.Term{expr.Eq(s.x, end)}, when...), value, []*rules.Theorem{result.Theorem}}}
	}
	if cases := limit(); cases != nil {
		return cases
	}
	exponent := s.scope.Evaluate(expr.Limit(s.Variable, end, side, expr.Mul(expr.Sub(s.x, end), expr.Diff(logarithm, s.x, nil))))
	if exponent == nil || !s.Closed(exponent) {
		return nil
	}
	var cases []Case
	for _, relation := range []func(a, b *expr.Term) *expr.Term{expr.Gt, expr.Eq, expr.Lt} {
		if when := s.possible(relation(exponent, expr.Zero)); when != nil {
			cases = append(cases, limit(when...)...)
		}
	}
	return cases
}

// faces gives the log-density where components of a vector vanish. It is a finite term plus
// Σ_k w_k log p_k, in which each vanishing p_k gives 0, −∞ or +∞ by the sign of w_k.
func (s *session) faces(general Case) ([]Case, error) {
	for _, name := range append([]string{s.Variable}, s.Parameters...) {
		if !s.IsFamily(name) || !general.Value.Uses(expr.OpSum) {
			continue
		}
		w, _, ok := s.logWeights(general.Value, name)
		if !ok || w.weight.IsInt(0) {
			continue
		}
		u, v := expr.Sym("u"), expr.Sym("w")
		var cases []Case
		for _, face := range []struct {
			relation, weak func(a, b *expr.Term) *expr.Term
			limit          *expr.Term
		}{{expr.Eq, expr.Eq, expr.Zero}, {expr.Gt, expr.Ge, expr.Neg(expr.Inf)}, {expr.Lt, expr.Le, expr.Inf}} {
			claim := expr.Eq(expr.Limit(u.Name(), expr.Zero, 1, expr.Mul(v, expr.Log(u))), face.limit)
			theorem := newSetting(s.prover, face.relation(v, expr.Zero)).prove(claim)
			if theorem == nil {
				return nil, fmt.Errorf("on the edge of the simplex: %w", unproved(claim))
			}
			value := face.limit
			if value.IsInt(0) {
				value = general.Value
			}
			each := expr.Or(expr.Gt(expr.Index(name, w.k), expr.Zero), tidyCondition(s.scope, face.weak(w.weight, expr.Zero)))
			c := Case{[]*expr.Term{expr.ForAll(w.k.Name(), each)}, value, append(slices.Clip(general.Theorems), theorem)}
			if s.support.scope.Assume(s.InRange(w.k.Name())...).Holds(each.Arg(1)) {
				c.When = nil
				return append(cases, c), nil
			}
			cases = append(cases, c)
		}
		return cases, nil
	}
	return nil, nil
}
