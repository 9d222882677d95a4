package integral

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// A shape is an integrand taken apart as constant · x^power · e^exponent · logs · others.
type shape struct {
	constant, power term
	exponent        term          // nil if there is no exponential
	logs            []rules.Power // each is (log Base)^Exponent, with a whole exponent
	others          []rules.Power
	factors         []rules.Power // all but the constant
}

// shapeOf leaves t as one factor if it cannot be taken apart.
func (p *problem) shapeOf(t term) shape {
	constant, factors, ok := p.inside.Factors(t, p.x.Name())
	if !ok {
		constant, factors = expr.One, []rules.Power{{Base: t, Exponent: expr.One}}
	}
	s := shape{constant: constant, power: expr.Zero, factors: factors}
	for i, f := range factors {
		if f.Base.Op() == expr.OpPow { // a symbolic power of a base that may be 0
			f = rules.Power{Base: f.Base.Arg(0), Exponent: p.simplify(expr.Mul(f.Base.Arg(1), f.Exponent))}
			factors[i] = f
		}
		switch base := unsigned(f.Base); {
		case !base.Has(p.x.Name()) && s.exponent == nil:
			s.exponent = logarithm(f)
		case !base.Has(p.x.Name()):
			s.exponent = expr.Add(s.exponent, logarithm(f))
		case base.Equal(p.x) && !p.varies(f.Exponent):
			if s.power.IsInt(0) {
				s.power = f.Exponent
			} else {
				s.power = p.simplify(expr.Add(s.power, f.Exponent))
			}
		case isPolynomial(f) && underLogarithm(base) != nil:
			s.logs = append(s.logs, rules.Power{Base: underLogarithm(base), Exponent: f.Exponent})
		default:
			s.others = append(s.others, f)
		}
	}
	return s
}

func logarithm(f rules.Power) term {
	if f.Base.Equal(expr.Exp(expr.One)) {
		return f.Exponent
	}
	return expr.Mul(f.Exponent, expr.Log(f.Base))
}

// underLogarithm is u if t is ±log u, which may be written as a sum over the factors of u. Otherwise it is nil.
func underLogarithm(t term) term {
	var factors []term
	summands := expr.Operands(expr.OpAdd, t)
	for _, log := range summands {
		if log.Op() != summands[0].Op() || unsigned(log).Op() != expr.OpLog {
			return nil
		}
		factors = append(factors, unsigned(log).Arg(0))
	}
	return expr.Mul(factors...)
}

// unsigned drops the minus sign that makes a negative base positive.
func unsigned(t term) term {
	if t.Op() == expr.OpNeg {
		return t.Arg(0)
	}
	return t
}

// isNatural reports whether t is written as one of 0, 1, 2, …
func isNatural(t term) bool {
	n, ok := t.Int64()
	return ok && n >= 0
}

// isPolynomial reports whether f is a polynomial in its base.
func isPolynomial(f rules.Power) bool { return isNatural(f.Exponent) }

// expands reports whether f is a power of a sum that the kernel will multiply out.
func expands(f rules.Power) bool { return isPolynomial(f) && unsigned(f.Base).Op() == expr.OpAdd }

// expands reports whether the kernel can multiply out the integrand into simpler ones.
func (s shape) expands() bool { return slices.ContainsFunc(s.others, expands) }

// weights are the other factors that are not polynomials in their bases.
func (s shape) weights() []rules.Power {
	return slices.DeleteFunc(slices.Clone(s.others), isPolynomial)
}

func (s shape) logFactors() term {
	powers := make([]term, len(s.logs))
	for i, f := range s.logs {
		powers[i] = expr.Pow(expr.Log(f.Base), f.Exponent)
	}
	return expr.Mul(powers...)
}

// logPowers finds the exponents of log x and of log base. It fails if there is any other logarithm.
func (p *problem) logPowers(base term) (ofX, ofBase term, ok bool) {
	ofX, ofBase = expr.Zero, expr.Zero
	for _, f := range p.logs {
		switch {
		case f.Base.Equal(p.x):
			ofX = f.Exponent
		case base != nil && p.inside.Equal(f.Base, base):
			ofBase = f.Exponent
		default:
			return nil, nil, false
		}
	}
	return ofX, ofBase, true
}

// gather undoes factoring: it makes (1−x)^b (1+x)^b one power of 1−x². The exponents must all be the same.
func gather(factors []rules.Power) (rules.Power, bool) {
	if len(factors) == 0 {
		return rules.Power{}, false
	}
	bases := make([]term, len(factors))
	for i, f := range factors {
		if !f.Exponent.Equal(factors[0].Exponent) {
			return rules.Power{}, false
		}
		bases[i] = f.Base
	}
	return rules.Power{Base: expr.Mul(bases...), Exponent: factors[0].Exponent}, true
}

func product(factors []rules.Power) term {
	powers := make([]term, len(factors))
	for i, f := range factors {
		powers[i] = expr.Pow(f.Base, f.Exponent)
	}
	return expr.Mul(powers...)
}

func without(factors []rules.Power, i int) []rules.Power {
	return slices.Delete(slices.Clone(factors), i, i+1)
}

func (p *problem) varies(t term) bool     { return t.Has(p.x.Name()) }
func (p *problem) derivative(t term) term { return expr.Diff(t, p.x, nil) }
func (p *problem) at(t, value term) term  { return t.With(p.x.Name(), value) }
func next(t term) term                    { return expr.Add(t, expr.One) }

// simplify leaves t as it is where the kernel cannot simplify it.
func (p *problem) simplify(t term) term {
	if simple := p.inside.Simplify(t); simple != nil {
		return simple
	}
	return t
}

// polynomial lists the coefficients of t, lowest first, if it has the given degree in x.
func (p *problem) polynomial(t term, degree int) ([]term, bool) {
	if t == nil {
		return nil, false
	}
	c, ok := p.inside.Coefficients(t, p.x)
	return c, ok && len(c) == degree+1
}

// withCoefficients is Σ c[k] x^k.
func (p *problem) withCoefficients(c []term) term {
	terms := make([]term, len(c))
	for k := range c {
		terms[k] = expr.Mul(c[k], expr.Pow(p.x, expr.Int(int64(k))))
	}
	return expr.Add(terms...)
}

// middle is the mean of the roots of a polynomial, the only point about which it can be symmetric. It is nil for any other term.
func (p *problem) middle(t term) term {
	c, ok := p.inside.Coefficients(t, p.x)
	degree := len(c) - 1
	if !ok || degree < 1 {
		return nil
	}
	return p.simplify(expr.Neg(expr.Div(c[degree-1], expr.Mul(expr.Int(int64(degree)), c[degree]))))
}

// A binomial is constant + coefficient · x^degree.
type binomial struct{ constant, coefficient, degree term }

// binomialOf recognises a binomial by its derivative, which is a single power of x.
func (p *problem) binomialOf(t term) (binomial, bool) {
	if c, ok := p.polynomial(t, 1); ok {
		return binomial{c[0], c[1], expr.One}, true
	}
	slope := p.shapeOf(p.derivative(t))
	if len(slope.factors) != 1 || !slope.factors[0].Base.Equal(p.x) || slope.power.IsInt(-1) {
		return binomial{}, false
	}
	degree := p.simplify(next(slope.power))
	coefficient := p.simplify(expr.Div(slope.constant, degree))
	constant := p.simplify(expr.Sub(t, expr.Mul(coefficient, expr.Pow(p.x, degree))))
	return binomial{constant, coefficient, degree}, !p.varies(constant)
}

// arguments lists, once each, the first operands with x in them of the given operations in t.
func (p *problem) arguments(t term, ops ...expr.Op) []term {
	var found []term
	if !t.Uses(ops...) {
		return nil
	}
	for part := range t.All() {
		if slices.Contains(ops, part.Op()) && len(part.Args()) > 0 && p.varies(part.Arg(0)) && !slices.ContainsFunc(found, part.Arg(0).Equal) {
			found = append(found, part.Arg(0))
		}
	}
	return found
}

// singularAt reports whether a logarithm, or a power that is no polynomial, has its zero at a point.
func (p *problem) singularAt(point term) bool {
	if point.IsInt(0) && !isNatural(p.power) {
		return true
	}
	return slices.ContainsFunc(append(p.weights(), p.logs...), func(f rules.Power) bool {
		return p.vanishes(f.Base, point)
	})
}

func (p *problem) vanishes(t, point term) bool { return p.outside.Equal(p.at(t, point), expr.Zero) }

func (p *problem) vanishesAtEnd(t term) bool { return p.vanishes(t, p.lo) || p.vanishes(t, p.hi) }
