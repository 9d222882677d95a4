package density

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

// A climb looks for the x between two ends at which an objective is greatest.
type climb struct {
	setting      // x is free in it
	objective    *expr.Term
	x            string
	lower, upper *expr.Term
}

func (c climb) inside() setting {
	return c.assume(between(c.lower, expr.Sym(c.x), c.upper, expr.Lt)...)
}

func (c climb) function(t *expr.Term) *expr.Term { return expr.Lambda(c.x, t) }

// maximise proves where the objective is greatest, by cases: at the one point where its
// slope turns from rising to falling, or at a finite end to which it rises all the way.
// It extends steps, which ends in the objective's derivative, to the factored slope.
func (c climb) maximise(steps *Chain) ([]Case, error) {
	inside := c.inside()
	if err := slope(inside, steps, c.objective); err != nil {
		return nil, err
	}
	derivative := steps.End()
	if inside.scope.Equal(derivative, expr.Zero) {
		return nil, errors.New("the maximum is not unique: every point gives the same value")
	}
	weight, sign := splitSign(inside.scope, derivative, c.x)
	inside.offer(steps, scaled(weight, sign), "factor")

	var cases []Case
	atLower, atUpper := sign, sign
	if p, ok := asPolynomial(inside.scope, sign, c.x); ok {
		atLower, atUpper = c.signAt(p, c.lower, 1), c.signAt(p, c.upper, -1)
		if atLower.Has(c.x) || atUpper.Has(c.x) {
			atLower, atUpper = sign, sign
		} else {
			cases = c.summit(p, weight, sign, c.possible(expr.Gt(atLower, expr.Zero), expr.Lt(atUpper, expr.Zero)))
		}
	}
	if !atLower.Has(c.x) {
		cases = slices.Concat(cases,
			c.monotone("decreasing-function", c.lower, atLower, atUpper),
			c.monotone("increasing-function", c.upper, negated(atUpper), negated(atLower)))
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("found no closed form for a single point at which %s changes sign", latex.Unicode(sign))
	}
	return cases, nil
}

// scaled is weight·t, as one fraction if the weight is one.
func scaled(weight, t *expr.Term) *expr.Term {
	if weight.Op() == expr.OpDiv {
		return quotient(times(weight.Arg(0), t), weight.Arg(1))
	}
	return times(weight, t)
}

// splitSign proposes t as a positive weight times the factors whose sign is not plain.
func splitSign(scope *rules.Scope, t *expr.Term, x string) (weight, sign *expr.Term) {
	constant, factors, ok := scope.Factors(t, x)
	if !ok {
		return expr.One, t
	}
	parts := []*expr.Term{constant}
	if value, known := scope.Sign(constant); known {
		parts[0] = expr.Int(int64(value))
	}
	for _, f := range factors {
		if value, known := scope.Sign(f.Base); !known || value < 0 {
			parts = append(parts, power(f.Base, f.Exponent))
		}
	}
	sign = times(parts...)
	// A difference of two exponentials, divided by one of them, has x in one place.
	if terms := separate(scope, sign, x, expr.FreeSymbols(sign)); len(terms) == 2 && terms[0].statistic.Op() == expr.OpExp && terms[1].statistic.Op() == expr.OpExp {
		ratio := expr.Exp(simplified(scope, expr.Sub(terms[1].statistic.Arg(0), terms[0].statistic.Arg(0))))
		sign = total(terms[0].coefficient, times(terms[1].coefficient, ratio))
	} else {
		sign = collected(scope, sign, x)
	}
	return simplified(scope, expr.Div(t, sign)), sign
}

// signAt is a term with the sign that p takes next to an end, approached from the given side.
func (c climb) signAt(p polynomial, end *expr.Term, side int64) *expr.Term {
	base := approach(c.inside().scope, p.base, c.x, end, side)
	if base == nil {
		return p.base
	}
	degree := len(p.coefficients) - 1
	switch direction := expr.Infinity(base); {
	case direction < 0 && degree%2 == 1:
		return negated(p.coefficients[degree])
	case direction != 0:
		return p.coefficients[degree]
	}
	value := expr.Zero
	for i, coefficient := range p.coefficients {
		value = total(value, times(coefficient, power(base, expr.Int(int64(i)))))
	}
	return simplified(c.scope, value)
}

// possible tidies conditions. It is nil if one is false, and empty if all are true.
func (s setting) possible(conditions ...*expr.Term) []*expr.Term {
	if slices.ContainsFunc(conditions, func(p *expr.Term) bool { return s.scope.Holds(expr.Not(p)) }) {
		return nil
	}
	return append([]*expr.Term{}, tidyConditions(s, conditions)...)
}

// summit proves that the root of the slope is the maximum, under the conditions when.
func (c climb) summit(p polynomial, weight, sign *expr.Term, when []*expr.Term) []Case {
	if when == nil {
		return nil
	}
	c.setting = c.assume(when...)
	root := p.root(c.scope, c.x)
	if root == nil {
		return nil
	}
	root = tidy(c.scope, root)
	x := expr.Sym(c.x)
	elsewhere := c.inside().assume(expr.Ne(x, root))
	// A quadratic that does not fall throughout may do so once divided by a power of its base.
	for i := range len(p.coefficients) {
		divisor := power(p.base, expr.Int(int64(i)))
		theorem := elsewhere.by("first-derivative-test", expr.Bindings{
			"f": c.function(c.objective), "w": c.function(times(weight, divisor)), "g": c.function(quotient(sign, divisor)),
			"a": c.lower, "b": c.upper, "m": root, "x": x,
		})
		if theorem != nil {
			return []Case{{when, root, []*rules.Theorem{theorem}}}
		}
	}
	return nil
}

// monotone proves that the objective rises towards end, when near and far, the
// signs of its slope away from that end, are not positive and not both 0.
func (c climb) monotone(rule string, end, near, far *expr.Term) []Case {
	if expr.Infinity(end) != 0 {
		return nil
	}
	var cases []Case
	for _, when := range [][]*expr.Term{
		c.possible(expr.Le(near, expr.Zero), expr.Lt(far, expr.Zero)),
		c.possible(expr.Lt(near, expr.Zero), expr.Le(far, expr.Zero)),
	} {
		if when == nil || len(cases) > 0 && c.assume(when...).scope.Holds(expr.And(cases[0].When...)) {
			continue
		}
		x, y := expr.Sym(c.x), expr.Sym(expr.Fresh(c.x, append(slices.Clip(c.given), c.objective)...))
		theorem := c.inside().assume(when...).assume(between(x, y, c.upper, expr.Lt)...).by(rule,
			expr.Bindings{"f": c.function(c.objective), "a": c.lower, "b": c.upper, "x": x, "y": y})
		if theorem != nil {
			cases = append(cases, Case{when, end, []*rules.Theorem{theorem}})
		}
	}
	return cases
}

// corner proves that the objective is greatest where an absolute value in it vanishes, or two of its cases meet.
func (c climb) corner() (*Chain, Case, bool) {
	for part := range c.objective.All() {
		var root *expr.Term
		switch {
		case !part.Has(c.x):
		case part.Op() == expr.OpAbs:
			root = solve(c.scope, part.Arg(0), c.x)
		case isBound(part):
			root = solve(c.scope, expr.Sub(part.Arg(0), part.Arg(1)), c.x)
		}
		if root == nil || c.prove(expr.And(between(c.lower, root, c.upper, expr.Lt)...)) == nil {
			continue
		}
		steps := &Chain{Start: c.objective, Given: []*expr.Term{expr.Ne(expr.Sym(c.x), root)}}
		top := c.objective.With(c.x, root)
		if theorem := c.inside().assume(steps.Given...).prove(expr.Lt(c.objective, top)); theorem != nil {
			steps.Links = []Link{{expr.OpLt, top, "compare on each side of the corner", theorem}}
			c.finish(steps)
			return steps, Case{nil, root, theoremsOf([]*Chain{steps})}, true
		}
	}
	return nil, Case{}, false
}
