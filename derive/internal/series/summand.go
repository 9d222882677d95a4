package series

import (
	"slices"

	"github.com/ergo/ergo/expr"
)

// A summand is a hypergeometric term: one whose ratio to the term before is a rational function of k.
// Up to a constant it is polynomial · powers · gammas / poles.
type summand struct {
	polynomial []term // its factors
	rest       []term // all the other factors, as the body has them
	powers     []term // those with k in the exponent, which come to (up/down)ᵏ
	up, down   []term
	gammas     [4][]term // the offsets a, by place
	poles      []pole
	doubled    term // the a of a factor 1/Γ(2k + a), or nil
}

// The places of a Gamma function.
const (
	risingAbove  = iota // Γ(a + k)
	risingBelow         // 1/Γ(a + k)
	fallingAbove        // Γ(a − k)
	fallingBelow        // 1/Γ(a − k)
)

// A pole is 1/(k + offset)^order.
type pole struct {
	offset term
	order  int
}

func (s summand) ratio() term { return expr.Div(expr.Mul(s.up...), expr.Mul(s.down...)) }

func (s summand) counts() (n [4]int) {
	for place, offsets := range s.gammas {
		n[place] = len(offsets)
	}
	return n
}

// isRational reports whether the summand is a rational function times a power.
func (s summand) isRational() bool { return s.counts() == [4]int{} && s.doubled == nil }

// read takes the body apart, if it is hypergeometric.
func (p *problem) read() (s summand, ok bool) {
	_, factors, ok := p.inside.Factors(p.body, p.k.Name())
	for _, f := range factors {
		ok = ok && p.readFactor(&s, f.Base, f.Exponent)
	}
	return s, ok
}

func (p *problem) readFactor(s *summand, base, exponent term) bool {
	factor := expr.Pow(base, exponent)
	if base.Op() == expr.OpPow { // a base that may be 0 comes with its exponent
		base, exponent = base.Arg(0), expr.Mul(base.Arg(1), exponent)
	}
	if !base.Has(p.k.Name()) {
		slope, _, ok := p.linear(exponent)
		if ok && isNegative(slope) {
			s.down = append(s.down, expr.Pow(base, slope.Arg(0)))
		} else if ok {
			s.up = append(s.up, expr.Pow(base, slope))
		}
		s.powers, s.rest = append(s.powers, factor), append(s.rest, factor)
		return ok
	}
	whole, ok := exponent.Int64()
	times := int(whole)
	if !ok || max(times, -times) > highestDegree {
		return false
	}
	switch {
	case base.Op() == expr.OpGamma:
		ok = p.readGamma(s, base.Arg(0), times)
	case base.Op() == expr.OpBinomial:
		n, k := base.Arg(0), base.Arg(1)
		ok = p.readGamma(s, plus(n, 1), times) && p.readGamma(s, plus(k, 1), -times) && p.readGamma(s, plus(expr.Sub(n, k), 1), -times)
	case times > 0:
		s.polynomial = append(s.polynomial, factor)
		coefs, ok := p.inside.Coefficients(base, p.k)
		return ok && (len(coefs)-1)*times <= highestDegree
	default:
		slope, offset, isLinear := p.linear(base)
		if ok = isLinear; ok {
			s.poles = append(s.poles, pole{expr.Div(offset, slope), -times})
		}
	}
	s.rest = append(s.rest, factor)
	return ok
}

func (p *problem) readGamma(s *summand, argument term, times int) bool {
	slope, offset, ok := p.linear(argument)
	place := risingAbove
	switch {
	case !ok:
		return !argument.Has(p.k.Name())
	case slope.IsInt(2) && times == -1 && s.doubled == nil:
		s.doubled = offset
		return true
	case slope.IsInt(-1):
		place = fallingAbove
	case !slope.IsInt(1):
		return false
	}
	if times < 0 {
		place, times = place+1, -times
	}
	s.gammas[place] = append(s.gammas[place], slices.Repeat([]term{offset}, times)...)
	return true
}

// absorbPoles moves each pole into a Gamma function, as in 1/((k+1) Γ(k+1)) = 1/Γ(k+2).
func (p *problem) absorbPoles(s summand) summand {
	for _, pole := range s.poles {
		for range pole.order {
			c := pole.offset
			if !p.absorb(&s, risingAbove, c) && !p.absorb(&s, fallingAbove, expr.Neg(c)) {
				s.gammas[risingAbove] = append(s.gammas[risingAbove], c)
				s.gammas[risingBelow] = append(s.gammas[risingBelow], plus(c, 1))
			}
		}
	}
	s.poles = nil
	return s
}

// absorb moves 1/(c ± k) into a Gamma function above or below the line. The factors that lie between join the polynomial.
func (p *problem) absorb(s *summand, above int, c term) bool {
	pass := func(from term, n int) {
		for i := range n {
			factor := p.argument(above, plus(from, i))
			s.polynomial, s.rest = append(s.polynomial, factor), append(s.rest, expr.Div(expr.One, factor))
		}
	}
	isPole := func(factor term) bool { return p.inside.Equal(factor, p.argument(above, c)) }
	if i := slices.IndexFunc(s.polynomial, isPole); i >= 0 { // an earlier pole has passed it
		s.polynomial, s.rest = slices.Delete(s.polynomial, i, i+1), append(s.rest, p.argument(above, c))
		return true
	}
	for i, a := range s.gammas[above] {
		if n, ok := p.gap(a, plus(c, 1)); ok {
			pass(plus(c, 1), n)
			s.gammas[above][i] = c
			return true
		}
	}
	for i, b := range s.gammas[above+1] {
		if n, ok := p.gap(c, b); ok {
			pass(b, n)
			s.gammas[above+1][i] = plus(c, 1)
			return true
		}
	}
	return false
}

// argument is that of a Gamma function with the given place and offset.
func (p *problem) argument(place int, offset term) term {
	if place >= fallingAbove {
		return expr.Sub(offset, p.k)
	}
	return expr.Add(offset, p.k)
}

// kernel is the summand without its polynomial. Written in Gamma functions, it is defined beyond the poles that they absorbed.
func (p *problem) kernel(s summand) term {
	levels := [2][]term{slices.Clone(s.powers)}
	for place, offsets := range s.gammas {
		for _, offset := range offsets {
			levels[place%2] = append(levels[place%2], expr.Gamma(p.argument(place, offset)))
		}
	}
	return expr.Div(expr.Mul(levels[0]...), expr.Mul(levels[1]...))
}
