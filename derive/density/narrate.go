package density

import (
	"slices"

	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// narrate extends a chain that ends in an integral or a sum by the lines that a
// textbook would write before its value. A line that is not proved is left out.
func (s *session) narrate(c *Chain, in setting) {
	whole := c.End()
	switch whole.Op() {
	case expr.OpSum:
		if !isConstant(whole.Arg(2)) || expr.Infinity(whole.Arg(2)) != 0 {
			s.shiftIndex(c, in)
		}
	case expr.OpIntegral:
		constant, body := partition(whole.Body(), whole.Name())
		integral := expr.Integral(whole.Name(), whole.Arg(1), whole.Arg(2), joinPowers(in.scope, body, s.x))
		if !in.offer(c, times(constant, integral), "collect the powers and take out the constant") || s.asDensity(c, in, constant, integral, s.Density) {
			return
		}
		if value, changed := substitution(in, integral); changed != nil {
			factor, kernel := collect(in, changed)
			constant = tidy(in.scope, expr.Mul(constant, factor))
			if in.offer(c, times(constant, kernel), "substitute "+inline(expr.Eq(expr.Sym(kernel.Name()), value))) {
				s.asDensity(c, in, constant, kernel, &Density{Variable: kernel.Name(), Support: Support{Lower: kernel.Arg(1), Upper: kernel.Arg(2)}})
			}
		}
	}
}

// joinPowers adds the exponents of x among the written factors of t.
func joinPowers(scope *rules.Scope, t, x *expr.Term) *expr.Term {
	exponent := expr.Zero
	others := slices.DeleteFunc(factorsOf(t, 1), func(f factor) bool {
		switch {
		case f.base.Equal(x):
			exponent = expr.Add(exponent, expr.Int(f.exponent))
		case f.base.Op() == expr.OpPow && f.base.Arg(0).Equal(x):
			exponent = expr.Add(exponent, expr.Mul(expr.Int(f.exponent), f.base.Arg(1)))
		default:
			return false
		}
		return true
	})
	return productOf(append(factorsOf(power(x, multipliedOut(scope, tidy(scope, exponent))), 1), others...))
}

// collect proposes an integral or a sum as a constant times one whose body is a product of distinct powers.
func collect(in setting, binder *expr.Term) (constant, collected *expr.Term) {
	inside := in.scope.Inside(binder)
	constant, powers, ok := inside.Factors(binder.Body(), binder.Name())
	if !ok {
		return expr.One, binder
	}
	var factors []factor
	for _, p := range powers {
		factors = append(factors, factorsOf(power(polish(inside, p.Base), multipliedOut(inside, polish(inside, p.Exponent))), 1)...)
	}
	slices.SortStableFunc(factors, func(a, b factor) int { return rank(a.base) - rank(b.base) })
	return tidy(in.scope, constant), expr.New(binder.Op(), binder.Name(), productOf(factors), binder.Arg(1), binder.Arg(2))
}

// rank puts powers of a symbol first, and exponentials and logarithms last.
func rank(t *expr.Term) int {
	if t.Op() == expr.OpPow {
		t = t.Arg(0)
	}
	return int(t.Op())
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
	case t.Op() == expr.OpNeg:
		c, v := partition(t.Arg(0), x)
		return negated(c), v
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

// substitution proposes a new variable u, by its value and the integral in it. u is the exponent
// of e, the root of twice that, or what the base of a power adds to its constant term.
func substitution(in setting, integral *expr.Term) (value, changed *expr.Term) {
	x, inside := integral.Name(), in.scope.Inside(integral)
	var candidates []*expr.Term
	for _, f := range factorsOf(integral.Body(), 1) {
		base := f.base
		if base.Op() == expr.OpExp {
			exponent := negated(base.Arg(0))
			candidates = slices.Insert(candidates, 0, exponent)
			if scale, square := partition(exponent, x); square.Op() == expr.OpPow && square.Arg(1).IsInt(2) && square.Arg(0).Op() == expr.OpAdd {
				candidates[0] = scaled(tidy(inside, expr.Sqrt(expr.Mul(expr.Two, scale))), square.Arg(0))
			}
			continue
		}
		if base.Op() == expr.OpPow {
			base = base.Arg(0)
		}
		if base.Op() == expr.OpAdd && len(base.Args()) == 2 && !base.Arg(0).Has(x) {
			magnitude, _ := unsigned(base.Arg(1))
			candidates = append(candidates, quotient(magnitude, base.Arg(0)))
		}
	}
	u := expr.Sym(expr.Fresh("u", append(slices.Clip(in.given), integral)...))
	for _, value := range candidates {
		inverse := isolate(value, u, x)
		if inverse == nil || value.Op() == expr.OpSym {
			continue
		}
		direction, monotone := inside.Sign(expr.Diff(value, expr.Sym(x), nil))
		if !monotone {
			continue
		}
		from, to := approach(inside, value, x, integral.Arg(1), 1), approach(inside, value, x, integral.Arg(2), -1)
		if from == nil || to == nil {
			continue
		}
		if direction < 0 {
			from, to = to, from
		}
		return value, expr.Integral(u.Name(), from, to, expr.Mul(expr.Int(int64(direction)), integral.Body().With(x, inverse), expr.Diff(inverse, u, nil)))
	}
	return nil, nil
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
		if constant, collected := collect(in, sum); !constant.IsInt(1) {
			body := expr.Rewrite(raiseGammas(in.scope.Inside(sum), collected.Body()), func(t *expr.Term) *expr.Term {
				if t.Op() == expr.OpGamma && in.scope.Inside(sum).Holds(expr.Integer(t.Arg(0))) {
					return expr.Call(expr.OpFactorial, tidy(in.scope, plus(t.Arg(0), -1)))
				}
				return t
			})
			in.offer(c, times(constant, expr.Sum(x.Name(), sum.Arg(1), sum.Arg(2), body)), "cancel and take out the constant")
		}
	}
}
