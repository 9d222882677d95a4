package integral

import (
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// A simplex is an integrand ∏ μ_k^(a_k − 1), times factors that single out a member or add over them.
type simplex struct {
	goal   *rules.Goal
	inside *rules.Scope
	family string
	k      term
}

func overSimplex(goal *rules.Goal) bool {
	t := goal.Term
	s := simplex{goal, goal.Scope.Inside(t), t.Name(), expr.Sym(expr.Fresh("k", t))}
	_, factors, ok := s.inside.Factors(t.Body(), s.family)
	if !ok {
		return false
	}
	shape := []term{expr.One}
	var singled []rules.Power
	for _, f := range factors {
		switch i := s.position(f.Base); {
		case f.Base.Equal(expr.Exp(expr.One)):
			shape = append(shape, s.exponentOfMember(f.Exponent))
		case i != nil:
			shape = append(shape, expr.Mul(f.Exponent, expr.Call(expr.OpDelta, s.k, i)))
		default:
			singled = append(singled, f)
		}
	}
	with := expr.Bindings{"K": t.Arg(1), "a": expr.Lambda(s.k.Name(), expr.Add(shape...))}
	rule := s.moment(singled, with)
	return rule != "" && goal.Try(rules.Step{Rule: rule, With: with})
}

// position is i if K is a number and t is μ_i, which for one member reads as 1 less the others. Otherwise it is nil.
func (s simplex) position(t term) term {
	size, _ := s.goal.Term.Arg(1).Int64()
	for i := range min(size, maxOrder) {
		if s.inside.Equal(t, expr.Index(s.family, expr.Int(i+1))) {
			return expr.Int(i + 1)
		}
	}
	return nil
}

// exponentOfMember is e_k, given Σ e_k log μ_k: the summand where log μ_k is 1.
func (s simplex) exponentOfMember(logarithm term) term {
	return expr.Rewrite(logarithm, func(t term) term {
		if t.Op() != expr.OpSum || !t.HasFamily(s.family) {
			return t
		}
		return s.everywhere(t.Body().With(t.Name(), s.k), expr.Exp(expr.One))
	})
}

func (s simplex) everywhere(t, value term) term { return t.With(s.family, expr.Lambda("k", value)) }

// moment names the rule for the factors beside the product, and binds its variables. It is empty if there is none.
func (s simplex) moment(factors []rules.Power, with expr.Bindings) string {
	switch {
	case len(factors) == 0:
		return "dirichlet-integral"
	case len(factors) == 2 && factors[0].Base.Op() == expr.OpIndex && factors[1].Base.Op() == expr.OpIndex:
		with["i"], with["j"] = factors[0].Base.Arg(0), factors[1].Base.Arg(0)
		return "dirichlet-product-moment"
	case len(factors) == 1 && factors[0].Base.Op() == expr.OpSum:
		sum := factors[0].Base
		weight, parts, ok := s.inside.Inside(sum).Factors(sum.Body(), s.family)
		if _, single := bindMember(parts, with); !ok || !single {
			return ""
		}
		with["w"] = expr.Lambda(sum.Name(), weight)
		return "dirichlet-summed-moment"
	}
	j, ok := bindMember(factors, with)
	if !ok {
		return ""
	}
	with["j"] = j
	return "dirichlet-moment"
}

// bindMember binds r and n in μ_j^r (log μ_j)^n, and returns j.
func bindMember(factors []rules.Power, with expr.Bindings) (j term, ok bool) {
	with["r"], with["n"] = expr.Zero, expr.Zero
	for _, f := range factors {
		member, name := unsigned(f.Base), "r"
		if member.Op() == expr.OpLog {
			member, name = member.Arg(0), "n"
		}
		if member.Op() != expr.OpIndex {
			return nil, false
		}
		j, with[name] = member.Arg(0), f.Exponent
	}
	return j, j != nil
}
