package density

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// expectSum extends a chain that ends in E[t] to multiples of the expectations of
// the statistics in expansion, which must equal t on the support, and evaluates them.
func (s *session) expectSum(d *Derivation, c *Chain, expansion *expr.Term, move string) error {
	// A point where the density vanishes, such as x = 0 for x² e^{−x²}, adds nothing to an expectation.
	pointwise := s.support.assume(slices.Concat(d.Given, s.offEdges())...)
	summands := separate(pointwise.scope, expansion, s.Variable, nil)
	for i := range summands {
		summands[i].coefficient = signFirst(tidy(pointwise.scope, summands[i].coefficient))
	}
	expansion = recombined(summands, identity)
	claim := expr.Eq(c.End().Arg(0), expansion)
	theorem := pointwise.prove(claim)
	if theorem == nil {
		return unproved(claim)
	}
	c.link(expectation(expansion), move, theorem)

	// Linearity is proved with a random symbol in place of each statistic.
	given, used := appendNew(s.given, d.Given...), claim
	symbolic := mapped(summands, func(a summand) summand {
		if !a.statistic.IsInt(1) {
			a.statistic = expr.Sym(expr.Fresh("T", used))
			used = expr.Add(used, a.statistic)
			given = append(given, expr.Call(expr.OpRandom, a.statistic), expr.Defined(expectation(a.statistic)))
		}
		return a
	})
	whole := len(c.Links)
	var failure error
	if linear := unconditional(s.prover.Prove(expr.Eq(expectation(recombined(symbolic, identity)), recombined(symbolic, expectation)), given...)); linear != nil {
		c.link(recombined(summands, expectation), "take the constants out of the expectation", linear)
		if failure = s.combine(d, c); failure == nil {
			return nil
		}
	}
	c.Links, c.Given = c.Links[:whole], nil // the parts may have no closed form where the whole has
	if err := s.combine(d, c); err != nil {
		return cmp.Or(failure, err)
	}
	return nil
}

func identity(t *expr.Term) *expr.Term { return t }

func (s *session) logarithm() *expr.Term { return logarithm(s.support.scope, s.Formula) }

func (s *session) entropy(d *Derivation) error {
	c := &Chain{Start: expr.Apply(`\mathrm{H}`, s.x)}
	c.write(expectation(expr.Neg(expr.Log(s.Formula))), "definition of entropy")
	expansion := total(mapped(expr.Operands(expr.OpAdd, s.logarithm()), negated)...)
	if err := s.expectSum(d, c, expansion, "expand the logarithm"); err != nil {
		return err
	}
	s.atEnds(d, func(*expr.Term) *expr.Term { return expr.Zero })
	return nil
}

// smooth lists the parameters in which the density may be differentiated.
func (s *session) smooth() ([]string, error) {
	names := slices.DeleteFunc(slices.Clone(s.Parameters), s.shapesSupport)
	if len(names) == 0 {
		return nil, errors.New("every parameter is whole or moves the support")
	}
	return names, nil
}

// slope extends a chain that ends in the derivative of the log-density in variable.
func slope(in setting, c *Chain, logarithm *expr.Term) error {
	variable := c.End().Arg(1)
	in.offer(c, expr.Deriv(logarithm, variable), "expand the logarithm")
	derivative := total(mapped(expr.Operands(expr.OpAdd, logarithm), func(t *expr.Term) *expr.Term {
		return keepingPowers(in.scope, expr.Diff(t, variable, nil), t)
	})...)
	if whole := tidy(in.scope, derivative); whole.Size() < derivative.Size() && powerOfRatio(logarithm) == nil {
		derivative = whole
	}
	if !in.offer(c, derivative, "differentiate") {
		return unproved(expr.Eq(c.End(), derivative))
	}
	return nil
}

// keepingPowers tidies the derivative of t, with a power such as (x/s)ᵏ in t left whole: xᵏ alone may overflow.
func keepingPowers(scope *rules.Scope, derivative, t *expr.Term) *expr.Term {
	plain := tidy(scope, derivative)
	if p := powerOfRatio(t); p != nil {
		if rest := tidy(scope, expr.Div(derivative, p)); rest.Size() < plain.Size() {
			return times(rest, p)
		}
	}
	return plain
}

func powerOfRatio(t *expr.Term) *expr.Term {
	for part := range t.All() {
		if part.Op() == expr.OpPow && part.Arg(0).Op() == expr.OpDiv && !isConstant(part.Arg(1)) {
			return part
		}
	}
	return nil
}

func (s *session) score(d *Derivation) error {
	names := slices.DeleteFunc(slices.Clone(s.Parameters), s.isWhole)
	if len(names) == 0 {
		return errors.New("no parameter varies continuously")
	}
	return s.scores(d, names)
}

func (s *session) scores(d *Derivation, names []string) error {
	d.Inputs, d.Given = []string{s.Variable}, s.inside()
	for _, name := range names {
		if err := s.scoreIn(d, name); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) scoreIn(d *Derivation, name string) error {
	parameter, given := expr.Sym(name), d.Given
	if s.IsFamily(name) {
		j := expr.Sym(s.fresh("j"))
		parameter, d.Indices = expr.Index(name, j), []string{j.Name()}
		given = appendNew(given, s.InRange(j.Name())...)
	}
	logarithm := s.logarithm()
	c := &Chain{Start: expr.Deriv(expr.Log(s.Formula), parameter), Given: s.offEdges()}
	// An absolute value must not vanish if the parameter is inside it or in its exponent.
	for part := range logarithm.All() {
		if part.Op() == expr.OpAbs && part.Has(name) || part.Op() == expr.OpPow && part.Arg(1).Has(name) {
			for inner := range part.All() {
				if inner.Op() == expr.OpAbs {
					c.Given = appendNew(c.Given, nonzero(inner.Arg(0)))
				}
			}
		}
	}
	if err := slope(s.assume(slices.Concat(given, c.Given)...), c, logarithm); err != nil {
		return err
	}
	d.conclude(c).Parameter = name
	s.atEnds(d, nil)
	return nil
}

// fisher answers with the upper triangle of the matrix. An entry is the mean of a product
// of scores, which for a smooth density on a fixed support is minus the mean curvature.
func (s *session) fisher(d *Derivation) error {
	names, err := s.smooth()
	if err != nil {
		return err
	}
	if s.Length != nil {
		return errors.New("the Fisher information is for parameters that are numbers")
	}
	scores := &Derivation{}
	if err := s.scores(scores, names); err != nil {
		return err
	}
	d.use(scores.Chains...)
	d.Remark = "The rows and columns are for " + listed(mapped(mapped(names, expr.Sym), inline)) + "."
	for i := range names {
		for j, b := range names[i:] {
			first, second := scores.Parts[i].Cases[0].Value, scores.Parts[i+j].Cases[0].Value
			c := &Chain{Start: expr.Index(`\mathcal{I}`, expr.Int(int64(i+1)), expr.Int(int64(i+j+1)))}
			if s.Formula.Uses(expr.OpAbs) {
				c.write(expectation(expr.Mul(first, second)), "definition of the Fisher information")
				err = s.combine(d, c)
			} else {
				c.write(expectation(expr.Neg(expr.Deriv(first, expr.Sym(b)))), "the Fisher information of a regular family")
				err = s.expectSum(d, c, tidy(s.support.scope, expr.Neg(expr.Diff(first, expr.Sym(b), nil))), "differentiate")
			}
			if err != nil {
				return err
			}
			s.atEnds(d, nil)
		}
	}
	return nil
}

// divergence answers with KL(p ‖ q), where q has the same formula and support, and primed parameters.
func (s *session) divergence(d *Derivation) error {
	names, err := s.smooth()
	if err != nil {
		return err
	}
	primed := map[string]string{}
	for _, name := range names {
		primed[name] = s.input(d, name).Name()
	}
	interior := *s.Density
	interior.Ranges = s.given
	other := interior.renamed(primed)
	d.Given = slices.DeleteFunc(other.Ranges, func(r *expr.Term) bool { return !mentionsAny(r, d.Inputs) })
	c := &Chain{Start: expr.Apply(`\mathrm{KL}`, mapped(slices.Concat(names, d.Inputs), expr.Sym)...)}
	c.write(expectation(expr.Sub(expr.Log(s.Formula), expr.Log(other.Formula))), "definition of the KL divergence")
	below := expr.Operands(expr.OpAdd, logarithm(s.support.assume(d.Given...).scope, other.Formula))
	above := expr.Operands(expr.OpAdd, s.logarithm())
	differing := func(terms []*expr.Term) []*expr.Term {
		return slices.DeleteFunc(slices.Clone(terms), func(t *expr.Term) bool { return !mentionsAny(t, slices.Concat(names, d.Inputs)) })
	}
	expansion := total(slices.Concat(differing(above), mapped(differing(below), negated))...)
	if err := s.expectSum(d, c, expansion, "expand the logarithms"); err != nil {
		return err
	}
	s.atEnds(d, nil)
	return nil
}
