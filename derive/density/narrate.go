package density

import (
	"slices"

	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

// narrate extends a chain that ends in an integral or a sum by the lines that a
// textbook would write before its value. A line that is not proved is left out.
func (s *session) narrate(c *Chain, in setting) {
	whole := c.End()
	switch whole.Op() {
	case expr.OpSum:
		s.shiftIndex(c, in)
	case expr.OpIntegral:
		constant, integral, factors := collect(in, whole)
		if factors == nil || !in.offer(c, times(constant, integral), "collect the powers and take out the constant") {
			return
		}
		if s.asDensity(c, in, constant, integral, s.Density) {
			return
		}
		if u, ok := s.substitution(in, integral, factors); ok {
			factor, changed, _ := collect(in, u.integral)
			constant = tidy(in.scope, expr.Mul(constant, factor))
			if in.offer(c, times(constant, changed), "substitute "+latex.Unicode(expr.Eq(expr.Sym(changed.Name()), u.value))) {
				s.asDensity(c, in, constant, changed, &Density{Variable: changed.Name(), Support: Support{Lower: changed.Arg(1), Upper: changed.Arg(2)}})
			}
		}
	}
}

// collect proposes an integral or a sum as a constant times one whose body is a product of distinct powers.
func collect(in setting, binder *expr.Term) (constant, collected *expr.Term, factors []rules.Power) {
	inside := in.scope.Inside(binder)
	if binder.Body().Uses(expr.OpAbs) {
		return nil, nil, nil
	}
	constant, factors, ok := inside.Factors(binder.Body(), binder.Name())
	if !ok {
		return nil, nil, nil
	}
	var above, below []*expr.Term
	for _, f := range factors {
		exponent := tidy(inside, f.Exponent)
		if magnitude, negative := unsigned(exponent); negative && magnitude.Op() == expr.OpNum {
			below = append(below, power(f.Base, magnitude))
		} else {
			above = append(above, power(f.Base, exponent))
		}
	}
	return tidy(in.scope, constant), expr.New(binder.Op(), binder.Name(), quotient(times(above...), times(below...)), binder.Arg(1), binder.Arg(2)), factors
}

// asDensity rewrites constant·∫ kernel with a density under the integral, which is then 1.
func (s *session) asDensity(c *Chain, in setting, constant, integral *expr.Term, own *Density) bool {
	x, inside := integral.Name(), in.scope.Inside(integral)
	m, ok := recognise(in, logarithm(inside, integral.Body()), own)
	if !ok {
		return false
	}
	formula := tidyArguments(in.scope, m.density().Formula)
	normaliser, _ := partition(formula, x)
	if left := simplified(inside, expr.Div(expr.Mul(integral.Body(), normaliser), formula)); !left.Has(x) {
		constant = times(constant, left)
	}
	factor := times(constant, reciprocal(normaliser))
	move := "shift the parameters to make a density"
	if m.family != own {
		move = "make the integrand a " + library.Plain(m.family.Name) + " density"
	}
	if factor.IsInt(1) || !in.offer(c, times(factor, expr.Integral(x, integral.Arg(1), integral.Arg(2), formula)), move) {
		return factor.IsInt(1)
	}
	in.offer(c, factor, "a density integrates to 1")
	return true
}

// partition parts the written factors of t into those free of x and the rest.
func partition(t *expr.Term, x string) (constant, varying *expr.Term) {
	switch {
	case !t.Has(x):
		return t, expr.One
	case t.Op() == expr.OpMul:
		constant, varying = expr.One, expr.One
		for _, factor := range t.Args() {
			c, v := partition(factor, x)
			constant, varying = times(constant, c), times(varying, v)
		}
		return constant, varying
	case t.Op() == expr.OpDiv:
		c, v := partition(t.Arg(0), x)
		d, w := partition(t.Arg(1), x)
		return quotient(c, d), quotient(v, w)
	}
	return expr.One, t
}

func reciprocal(t *expr.Term) *expr.Term {
	if t.Op() == expr.OpDiv {
		return quotient(t.Arg(1), t.Arg(0))
	}
	return quotient(expr.One, t)
}

// A change of variable is the value of the new variable in the old, and the integral in the new.
type change struct{ value, integral *expr.Term }

// substitution proposes a new variable: the exponent of e, or what a power's base adds to its constant term.
func (s *session) substitution(in setting, integral *expr.Term, factors []rules.Power) (change, bool) {
	x, inside := integral.Name(), in.scope.Inside(integral)
	var candidates []*expr.Term
	for _, f := range factors {
		if f.Base.Equal(expr.Exp(expr.One)) {
			candidates = slices.Insert(candidates, 0, tidy(inside, negated(f.Exponent)))
		} else if p, ok := asPolynomial(inside, f.Base, x); ok && len(p.coefficients) == 2 && !p.coefficients[0].IsInt(0) {
			ratio, _ := unsigned(tidy(inside, expr.Div(p.coefficients[1], p.coefficients[0])))
			candidates = append(candidates, scaled(ratio, p.base))
		}
	}
	if integral.Body().Uses(expr.OpLog) {
		candidates = append(candidates, expr.Log(expr.Sym(x)))
	}
	u := expr.Sym(expr.Fresh("u", append(slices.Clip(in.given), integral)...))
	for _, value := range candidates {
		direction, monotone := inside.Sign(expr.Diff(value, expr.Sym(x), nil))
		inverse := isolate(value, u, x)
		if !monotone || inverse == nil || value.Op() == expr.OpSym {
			continue
		}
		from, to := in.scope.Evaluate(expr.Limit(x, integral.Arg(1), 1, value)), in.scope.Evaluate(expr.Limit(x, integral.Arg(2), -1, value))
		if from == nil || to == nil {
			continue
		}
		if direction < 0 {
			from, to = to, from
		}
		body := expr.Mul(expr.Int(int64(direction)), integral.Body().With(x, inverse), expr.Diff(inverse, u, nil))
		changed := expr.Integral(u.Name(), from, to, body)
		if _, _, factors := collect(in, changed); factors != nil {
			return change{value, changed}, true
		}
	}
	return change{}, false
}

// shiftIndex drops the first terms of a sum while they vanish, and counts from the old start again.
func (s *session) shiftIndex(c *Chain, in setting) {
	sum := c.End()
	x, from, to := expr.Sym(sum.Name()), sum.Arg(1), sum.Arg(2)
	if in.scope.Equal(sum.Body().With(x.Name(), from), expr.Zero) {
		if in.offer(c, expr.Sum(x.Name(), plus(from, 1), to, sum.Body()), "drop the first term, which is 0") {
			sum = expr.Sum(x.Name(), from, plus(to, -1), tidyArguments(in.scope, sum.Body().With(x.Name(), plus(x, 1))))
			in.offer(c, sum, "shift the index")
		}
	}
	if sum == c.End() && s.Length == nil {
		if constant, collected, factors := collect(in, sum); factors != nil && collected.Size() <= sum.Size() {
			in.offer(c, times(constant, collected), "cancel and take out the constant")
		}
	}
}
