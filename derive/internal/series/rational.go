package series

import (
	"slices"

	"github.com/ergo/ergo/expr"
)

// rational sums xᵏ times a rational function with poles, by partial fractions.
func (p *problem) rational(s summand) bool {
	plain := p.outside.Equal(s.ratio(), expr.One)
	if !plain && !p.endless() {
		return false
	}
	first := s.poles[0]
	with := expr.Bindings{"m": p.lo, "n": p.hi, "a": first.offset, "r": integer(first.order - 1)}
	switch bare := len(s.polynomial) == 0; {
	case bare && len(s.poles) == 1 && !p.endless():
		if p.inside.Holds(expr.Lt(expr.Add(p.k, first.offset), expr.Zero)) {
			return p.try("reflect-sum", p.over(p.body))
		}
		return p.try("harmonic-sum", with)
	case bare && len(s.poles) == 1 && plain:
		return first.order == 6 && p.try("zeta-six", nil) || first.order > 1 && p.try("polygamma-series", with)
	case bare && len(s.poles) == 1:
		return first.order == 1 && p.logarithmic(s) || p.outside.Equal(s.ratio(), integer(-1)) && p.try("alternating-harmonic-series", with)
	case bare && len(s.poles) == 2 && plain && p.endless() && first.order+s.poles[1].order == 2:
		with["b"] = s.poles[1].offset
		return p.try("digamma-series", with)
	}
	parts := p.partialFractions(s, plain && p.endless())
	for i, part := range parts {
		parts[i] = expr.Mul(part, expr.Mul(s.powers...))
	}
	return len(parts) > 1 && p.split(parts)
}

// logarithmic is for xᵏ/(k + a), where a is whole or half of a whole number.
func (p *problem) logarithmic(s summand) bool {
	a := s.poles[0].offset
	switch missing, isWhole := p.gap(expr.Add(p.lo, a), expr.One); {
	case !isWhole:
		twice := expr.Mul(expr.Two, a)
		_, isHalf := p.gap(expr.Add(p.lo, p.lo, twice), expr.One)
		return isHalf && p.everyOther(s, twice)
	case !p.outside.Equal(a, expr.Zero):
		return p.shift(expr.Neg(a))
	case missing > 0:
		return p.extend(p.body, expr.One)
	}
	return p.try("logarithmic-series", expr.Bindings{"x": s.ratio()})
}

// partialFractions lists the multiples of 1/(k + a)ⁱ, and the polynomial, that make up the rational part of s.
// With paired set, each simple fraction is taken less one at the first pole, so that its series converges.
func (p *problem) partialFractions(s summand, paired bool) (parts []term) {
	fraction := func(poles ...pole) term {
		var factors []term
		for _, pole := range poles {
			factors = append(factors, expr.Pow(expr.Add(p.k, pole.offset), integer(-pole.order)))
		}
		return expr.Mul(factors...)
	}
	polynomial := expr.Mul(s.polynomial...)
	remainder := expr.Mul(polynomial, fraction(s.poles...))
	for i, at := range s.poles {
		// The coefficients are those of the Taylor series of the other factors about the pole.
		others := expr.Mul(polynomial, fraction(slices.Delete(slices.Clone(s.poles), i, i+1)...))
		for order := at.order; order > 0; order-- {
			c := p.outside.Simplify(p.at(others, expr.Neg(at.offset)))
			if c == nil {
				return nil
			}
			part := fraction(pole{at.offset, order})
			if paired && order == 1 {
				part = expr.Sub(part, fraction(pole{s.poles[0].offset, 1}))
			}
			if part = expr.Mul(c, part); !c.IsInt(0) && (!paired || order > 1 || i > 0) {
				parts, remainder = append(parts, part), expr.Sub(remainder, part)
			}
			if order > 1 {
				if others = p.inside.Simplify(expr.Div(expr.Deriv(others, p.k), integer(at.order-order+1))); others == nil {
					return nil
				}
			}
		}
	}
	switch remainder = p.inside.Simplify(remainder); {
	case remainder == nil || paired && !remainder.IsInt(0):
		return nil
	case remainder.IsInt(0):
		return parts
	}
	return append(parts, remainder)
}
