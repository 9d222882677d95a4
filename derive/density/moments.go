package density

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// maxOrder bounds a moment's order, where it is given as a number.
const maxOrder = 20

func order(text string) (*expr.Term, error) {
	k, err := strconv.Atoi(text)
	if err != nil || k < -maxOrder || k > maxOrder {
		return nil, fmt.Errorf("the order of a moment is a whole number from -%d to %[1]d, not %q", maxOrder, text)
	}
	return expr.Int(int64(k)), nil
}

// component is the variable, or for a vector its member at a new index of d.
func (s *session) component(d *Derivation, index string) *expr.Term {
	if !s.IsFamily(s.Variable) {
		return s.x
	}
	i := expr.Sym(s.fresh(index))
	d.Indices = append(d.Indices, i.Name())
	d.Given = append(d.Given, s.InRange(i.Name())...)
	return expr.Index(s.Variable, i)
}

// input is a new symbol that the answer depends on.
func (s *session) input(d *Derivation, name string) *expr.Term {
	d.Inputs = append(d.Inputs, s.fresh(name))
	return expr.Sym(s.fresh(name))
}

// average answers with E[weight].
func (s *session) average(d *Derivation, weight *expr.Term) error {
	c, err := s.expect(weight, d.Given...)
	if err != nil {
		return err
	}
	part := d.conclude(c)
	part.Cases = append(part.Cases, s.infinite(d, weight, c.Given)...)
	s.atEnds(d, func(outcome *expr.Term) *expr.Term { return weight.With(s.Variable, outcome) })
	return nil
}

// infinite proves that E[weight] = +∞ where one of the conditions for a finite value fails, and known holds.
func (s *session) infinite(d *Derivation, weight *expr.Term, conditions []*expr.Term, known ...*expr.Term) []Case {
	var cases []Case
	for _, condition := range conditions {
		if expr.Not(condition) == nil || s.assume(known...).scope.Holds(condition) {
			continue
		}
		when := appendNew(known, expr.Not(condition))
		if theorem := s.assume(slices.Concat(d.Given, when)...).diverges(s.over(expr.Mul(weight, s.Formula))); theorem != nil {
			cases = append(cases, Case{when, expr.Inf, []*rules.Theorem{theorem}})
		}
	}
	return cases
}

func (s *session) mean(d *Derivation) error { return s.average(d, s.component(d, "j")) }

func (s *session) secondMoment(d *Derivation) error {
	return s.average(d, expr.Pow(s.component(d, "j"), expr.Two))
}

func (s *session) moment(d *Derivation) error {
	x := s.component(d, "j")
	if d.Goal.Argument != "" {
		k, err := order(d.Goal.Argument)
		if err != nil {
			return err
		}
		return s.average(d, power(x, k))
	}
	k := s.input(d, "r")
	d.Given = append(d.Given, expr.Gt(k, expr.Zero))
	if !s.support.scope.Holds(expr.Ge(x, expr.Zero)) {
		d.Given = append(d.Given, expr.Integer(k))
	}
	return s.average(d, expr.Pow(x, k))
}

func (s *session) generatingFunction(d *Derivation) error {
	if s.IsFamily(s.Variable) {
		return errVector
	}
	return s.average(d, expr.Exp(expr.Mul(s.input(d, "t"), s.x)))
}

var errVector = errors.New("this goal is for a density of one number, and this one is of a vector")

// linear extends a chain that ends in a name for E[body] by the linearity of expectation in the random
// variable x. That needs the expectations in the new line to exist, which evaluating them will show.
func (s setting) linear(c *Chain, x, body, to *expr.Term, move string) error {
	claim := expr.Eq(expectation(body), to)
	theorem := s.assume(append(mapped(expectationsIn(to), expr.Defined), expr.Call(expr.OpRandom, x))...).prove(claim)
	if theorem == nil {
		return unproved(claim)
	}
	c.link(to, move, theorem)
	return nil
}

func centred(x *expr.Term) *expr.Term { return expr.Sub(x, expectation(x)) }

func (s *session) variance(d *Derivation) error {
	x := s.component(d, "j")
	square := expr.Pow(x, expr.Two)
	c := &Chain{Start: expr.Apply(`\mathrm{Var}`, x)}
	if err := s.linear(c, x, expr.Pow(centred(x), expr.Two), expr.Sub(expectation(square), expr.Pow(expectation(x), expr.Two)), "expand the square of the deviation from the mean"); err != nil {
		return err
	}
	mean, err := s.expect(x, d.Given...)
	if err != nil {
		return err
	}
	if second, err := s.expect(square, d.Given...); err == nil && expr.Infinity(second.End()) != 0 && expr.Infinity(mean.End()) == 0 {
		d.use(mean, second)
		d.Parts = []Part{{Quantity: c.Start, Cases: []Case{{mean.Given, expr.Inf, theoremsOf(d.Chains)}}}}
		return nil
	}
	if err := s.combine(d, c); err != nil {
		return err
	}
	for _, diverges := range s.infinite(d, square, c.Given, mean.Given...) {
		diverges.Theorems = append(diverges.Theorems, theoremsOf([]*Chain{mean})...)
		d.Parts[0].Cases = append(d.Parts[0].Cases, diverges)
	}
	s.atEnds(d, func(*expr.Term) *expr.Term { return expr.Zero })
	return nil
}

func (s *session) covariance(d *Derivation) error {
	if !s.IsFamily(s.Variable) {
		return errors.New("a covariance needs a density of a vector; for a number, derive the variance")
	}
	x, y := s.component(d, "j"), s.component(d, "l")
	c := &Chain{Start: expr.Apply(`\mathrm{Cov}`, x, y)}
	if err := s.linear(c, x, expr.Mul(centred(x), centred(y)), expr.Sub(expectation(expr.Mul(x, y)), expr.Mul(expectation(x), expectation(y))), "multiply out the deviations from the means"); err != nil {
		return err
	}
	return s.combine(d, c)
}

func (s *session) skewness(d *Derivation) error { return s.standardised(d, `\mathrm{Skew}`, 3) }

// kurtosis is the fourth standardised moment itself, which is 3 for a normal distribution.
func (s *session) kurtosis(d *Derivation) error { return s.standardised(d, `\mathrm{Kurt}`, 4) }

// standardised answers with E[(x − μ)ᵏ]/σᵏ.
func (s *session) standardised(d *Derivation, name string, k int64) error {
	x := s.component(d, "j")
	spread := &Derivation{}
	if err := s.variance(spread); err != nil {
		return err
	}
	d.use(spread.Chains...)

	mean, _ := s.expect(x)
	var terms []*expr.Term
	coefficient := int64(1)
	for i := range k + 1 {
		moment := expr.One
		if i < k {
			moment = expectation(power(x, expr.Int(k-i)))
		}
		terms = append(terms, times(expr.Int(coefficient), power(mean.End(), expr.Int(i)), moment))
		coefficient = -coefficient * (k - i) / (i + 1)
	}
	deviation := expr.Pow(total(x, negated(mean.End())), expr.Int(k))
	central := &Chain{Start: expectation(deviation), Given: mean.Given}
	if err := s.assume(slices.Concat(d.Given, mean.Given)...).linear(central, x, deviation, total(terms...), "expand by the binomial theorem"); err != nil {
		return err
	}
	if err := s.combine(d, central); err != nil {
		return err
	}

	exponent, variance := expr.Frac(k, 2), spread.Parts[0]
	c := &Chain{Start: expr.Apply(name, x), Given: central.Given}
	c.write(expr.Div(central.End(), power(variance.Cases[0].Value, exponent)), "the central moment over a power of the variance")
	// A variance is never negative, but the sign prover may not see that in its formula.
	if positive := expr.Gt(variance.Cases[0].Value, expr.Zero); s.assume(c.Given...).prove(positive) == nil {
		c.Given = appendNew(c.Given, positive)
	}
	s.assume(d.Given...).finish(c)
	d.Parts = nil
	d.conclude(c)
	s.atEnds(d, nil)
	return nil
}
