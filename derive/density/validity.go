package density

import (
	"fmt"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

// validity is the outcome of proving that a formula is a density.
type validity struct {
	theorems []*rules.Theorem
	err      error
}

// valid proves that the formula is nonnegative with total 1, throughout the ranges.
func (s *session) valid() ([]*rules.Theorem, error) {
	if s.proof == nil {
		s.proof = &validity{}
		s.proof.theorems, s.proof.err = s.validate()
	}
	return s.proof.theorems, s.proof.err
}

func (s *session) validate() ([]*rules.Theorem, error) {
	sign, err := s.nonnegative()
	if err != nil {
		return nil, err
	}
	whole := s.over(s.Formula)
	if one := s.prove(expr.Eq(whole, expr.One)); one != nil {
		theorems := []*rules.Theorem{sign, one}
		for _, end := range s.ends {
			theorems = append(theorems, end.theorems...)
		}
		return theorems, nil
	}
	c := &Chain{Start: whole}
	switch err := s.evaluate(c, s.setting); {
	case err != nil:
		return nil, fmt.Errorf("cannot prove that the total is 1: %w", err)
	case c.End().IsInt(1) && len(c.Given) > 0:
		return nil, fmt.Errorf("the total is 1 only if %s; assume that", latex.Unicode(expr.And(c.Given...)))
	case expr.Infinity(c.End()) == 0 && s.prover.Decide(expr.Eq(c.End(), expr.One), s.assume(c.Given...).given...).Verdict != derive.Wrong:
		return nil, fmt.Errorf("cannot prove that the total, %s, is 1", latex.Unicode(c.End()))
	}
	return nil, fmt.Errorf("this is no density: its total is %s, not 1", latex.Unicode(c.End()))
}

func (s *session) nonnegative() (*rules.Theorem, error) {
	claim := expr.Ge(s.Formula, expr.Zero)
	if theorem := s.support.prove(claim); theorem != nil {
		return theorem, nil
	}
	switch result := s.prover.Decide(claim, s.support.given...); result.Verdict {
	case derive.Wrong:
		return nil, fmt.Errorf("this is no density: it is negative or undefined at %v", result.Witness.Point)
	case derive.Conditional:
		return nil, fmt.Errorf("%w without assuming %s", unproved(claim), latex.Unicode(expr.And(result.Conditions...)))
	}
	return nil, unproved(claim)
}

func (s *session) normalization(d *Derivation) error {
	sign, err := s.nonnegative()
	if err != nil {
		return err
	}
	c := &Chain{Start: s.over(s.Formula)}
	if err := s.evaluate(c, s.setting); err != nil {
		return err
	}
	general := &d.conclude(c).Cases[0]
	general.Theorems = append(general.Theorems, sign)
	s.atEnds(d, func(*expr.Term) *expr.Term { return expr.One })
	if expr.Infinity(c.End()) != 0 || c.End().IsInt(0) {
		d.Remark = "No constant makes the formula a density."
	} else if !c.End().IsInt(1) {
		d.Remark = "The total is not 1. The constant that makes the formula a density is " +
			inline(tidy(s.assume(c.Given...).scope, expr.Div(expr.One, c.End()))) + "."
	}
	return nil
}
