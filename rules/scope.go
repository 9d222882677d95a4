package rules

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules/internal/normal"
)

// A Scope simplifies and compares terms under hypotheses, for a search's own reasoning.
// It makes no theorems, and takes for granted that terms are defined unless it can show that they are not.
// It is not safe for concurrent use.
type Scope struct {
	k     *kernel
	scope *normal.Scope
}

// NewScope makes a scope. set may be nil for the built-in rules, and advisor may be nil.
func NewScope(set *Set, advisor Advisor, given ...*expr.Term) *Scope {
	k, sc := newKernel(set, advisor)
	return (&Scope{k, sc}).Assume(withImplied(given)...)
}

// do reports whether work succeeded. Outside a proof, each call has a budget of its own.
func (s *Scope) do(listening bool, work func(sc *normal.Scope)) (ok bool) {
	attempt := func() {
		s.k.calls++
		defer func(was bool) { s.k.calls--; s.k.listen(was) }(s.k.listen(listening))
		_, err := s.scope.Attempt(func() { work(s.scope) })
		ok = err == nil
	}
	if s.k.calls > 0 {
		attempt()
		return ok
	}
	s.scope.Allow(MaxSteps)
	return limited(attempt) == nil && ok
}

// Assume is the scope with more hypotheses.
func (s *Scope) Assume(props ...*expr.Term) *Scope {
	inner := *s
	s.do(false, func(sc *normal.Scope) { inner.scope = sc.Assume(props...) })
	return &inner
}

// Inside is the scope of a binder's body. The variable of an integral is strictly between its bounds.
func (s *Scope) Inside(binder *expr.Term) *Scope {
	inner := *s
	s.do(false, func(sc *normal.Scope) { inner.scope = sc.Inside(binder) })
	return &inner
}

// Simplify is the normal form of t as a factored term, without advice on binders. It is nil if there is none.
func (s *Scope) Simplify(t *expr.Term) *expr.Term { return s.normal(t, false) }

// Evaluate is Simplify with advice on binders. The value of a limit may be infinite.
func (s *Scope) Evaluate(t *expr.Term) *expr.Term { return s.normal(t, true) }

func (s *Scope) normal(t *expr.Term, listening bool) (form *expr.Term) {
	s.do(listening, func(sc *normal.Scope) { form = sc.TermOf(sc.Extended(t)) })
	return form
}

// Equal reports whether a and b have the same normal form.
func (s *Scope) Equal(a, b *expr.Term) (equal bool) {
	return s.do(false, func(sc *normal.Scope) { equal = sc.Proves(expr.Eq(a, b)) }) && equal
}

// Holds reports whether a proposition follows from the hypotheses, with its terms defined.
func (s *Scope) Holds(prop *expr.Term) (holds bool) {
	return s.do(false, func(sc *normal.Scope) { holds = sc.Holds(prop) }) && holds
}

// Sign is −1, 0 or 1, if that is known.
func (s *Scope) Sign(t *expr.Term) (sign int, known bool) {
	s.do(false, func(sc *normal.Scope) {
		sign = slices.Index([]normal.Signs{normal.Negative, normal.Zero, normal.Positive}, sc.Signs(sc.Difference(t, expr.Zero))) - 1
		known = sign >= -1
	})
	if !known {
		return 0, false
	}
	return sign, true
}

// A Power is a factor of a term.
type Power struct{ Base, Exponent *expr.Term }

// Factors writes t as a constant times powers in which the symbol or the family x occurs. Their bases are
// irreducible, and positive where their sign is known. eᵘ has the base Exp(One).
func (s *Scope) Factors(t *expr.Term, x string) (constant *expr.Term, factors []Power, ok bool) {
	ok = s.do(false, func(sc *normal.Scope) {
		coef, powers := sc.Powers(sc.Normal(t))
		hasX := func(t *expr.Term) bool { return t.Has(x) || t.HasFamily(x) }
		constant = sc.Product(coef, slices.DeleteFunc(powers, func(p normal.Power) bool {
			factor := Power{sc.Term(p.Base), sc.Term(p.Exponent)}
			if !hasX(factor.Base) && !hasX(factor.Exponent) {
				return false
			}
			factors = append(factors, factor)
			return true
		}))
	})
	return constant, factors, ok
}

// Coefficients writes t as a polynomial in x, lowest degree first. x is a symbol, or an atom such as log y.
func (s *Scope) Coefficients(t, x *expr.Term) (coefs []*expr.Term, ok bool) {
	ok = s.do(false, func(sc *normal.Scope) {
		forms, isPolynomial := sc.Coefficients(sc.Normal(t), sc.Normal(x))
		if !isPolynomial {
			normal.Fail("it is not a polynomial")
		}
		if len(forms) == 0 {
			coefs = []*expr.Term{expr.Zero}
		}
		for _, form := range forms {
			coefs = append(coefs, sc.Term(form))
		}
	})
	return coefs, ok
}

// Summands multiplies out t. A denominator of several summands is divided out as far as it goes.
func (s *Scope) Summands(t *expr.Term) (summands []*expr.Term, ok bool) {
	ok = s.do(false, func(sc *normal.Scope) {
		for _, form := range sc.Summands(sc.Normal(t)) {
			summands = append(summands, sc.Term(form))
		}
	})
	return summands, ok
}

// Fraction is the numerator and the denominator of t's normal form. Both are nil if it has none.
func (s *Scope) Fraction(t *expr.Term) (num, den *expr.Term) {
	if num = s.Simplify(t); num == nil {
		return nil, nil
	}
	switch {
	case num.Op() == expr.OpDiv:
		return num.Arg(0), num.Arg(1)
	case num.Op() == expr.OpNeg && num.Arg(0).Op() == expr.OpDiv:
		return expr.Neg(num.Arg(0).Arg(0)), num.Arg(0).Arg(1)
	}
	return num, expr.One
}
