package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// findMatrices marks the names that the document anywhere treats as matrices or vectors:
// what is transposed, capitals that are multiplied with such things, and what those act on.
func (t *text) findMatrices() {
	t.terms(func(_ *statement, term *expr.Term) {
		for part := range term.All() {
			if !term.Uses(expr.OpOpaque) {
				return
			}
			if isTranspose(part) || isMatrixFunction(part) {
				t.markMatrix(part.Arg(0))
			}
		}
	})
	const rounds = 3
	for range rounds {
		known := len(t.matrices)
		t.terms(func(s *statement, term *expr.Term) {
			if len(t.matrices) == 0 && !term.Uses(expr.OpOpaque) {
				return
			}
			for part := range term.All() {
				t.spreadMatrices(part)
			}
			if head := s.sides[0].term; head != nil && isVariable(head) && isEquality(s.relation()) && t.isMatrixValued(term) &&
				(isCapital(head.Name()) || term.Op() != expr.OpOpaque) {
				t.markMatrix(head)
			}
		})
		if len(t.matrices) == known {
			return
		}
	}
}

func (t *text) spreadMatrices(part *expr.Term) {
	switch {
	case part.Op() == expr.OpAdd && t.isMatrixValued(part):
		t.markMatrix(part)
	case part.Op() == expr.OpMul && slices.ContainsFunc(part.Args(), t.isMatrixValued):
		for i, factor := range part.Args() {
			base := factor
			if base.Op() == expr.OpPow {
				base = base.Arg(0)
			}
			follows := i > 0 && t.isMatrixValued(part.Arg(i-1)) && (isTranspose(part.Arg(i-1)) || !t.isVector(part.Arg(i-1)))
			if follows && (factor == base || isCapital(base.Name())) || isVariable(base) && isCapital(base.Name()) && base.Name() != "N" {
				t.markMatrix(base)
			}
		}
	}
}

// markMatrix marks the names that must be matrices for term to be one.
func (t *text) markMatrix(term *expr.Term) {
	switch term.Op() {
	case expr.OpSym, expr.OpIndex:
		if !t.numbers[nameOf(term)] {
			t.matrices[matrixKey(term)] = true
		}
	case expr.OpNeg, expr.OpPow, expr.OpDiv:
		t.markMatrix(term.Arg(0))
	case expr.OpAdd:
		for _, arg := range term.Args() {
			t.markMatrix(arg)
		}
	case expr.OpMul:
		for i, factor := range term.Args() {
			if isCapital(factor.Name()) || i == len(term.Args())-1 {
				t.markMatrix(factor)
			}
		}
	}
}

func isTranspose(t *expr.Term) bool { return t.Op() == expr.OpOpaque && t.Name() == latex.Transpose }

// isMatrixFunction reports whether t is a number made from a matrix.
func isMatrixFunction(t *expr.Term) bool {
	return t.Op() == expr.OpOpaque && len(t.Args()) == 1 &&
		slices.Contains([]string{`\mathrm{tr}`, `\mathrm{Tr}`, `\mathrm{trace}`, `\det`, latex.Norm}, t.Name())
}

// isMatrixValued reports whether term is known to be a matrix or a vector.
func (t *text) isMatrixValued(term *expr.Term) bool {
	switch term.Op() {
	case expr.OpSym, expr.OpIndex:
		return t.matrices[matrixKey(term)]
	case expr.OpOpaque:
		return isTranspose(term) || term.Name() == latex.Grid || familyOf(term) != term.Name()
	case expr.OpMul:
		factors := slices.DeleteFunc(slices.Clone(term.Args()), func(factor *expr.Term) bool { return !t.isMatrixValued(factor) })
		return len(factors) > 0 && !t.isForm(factors)
	case expr.OpAdd:
		return slices.ContainsFunc(term.Args(), t.isMatrixValued)
	case expr.OpNeg, expr.OpPow, expr.OpDiv, expr.OpSum, expr.OpExpect:
		return t.isMatrixValued(term.Arg(0))
	}
	return false
}

// isForm reports whether a product of matrices is a number, as xᵀAy is.
func (t *text) isForm(factors []*expr.Term) bool {
	first, last := factors[0], factors[len(factors)-1]
	return isTranspose(first) && t.isVector(first.Arg(0)) && t.isVector(last)
}

// isVector goes by the custom of small letters for columns.
func (t *text) isVector(term *expr.Term) bool {
	switch term.Op() {
	case expr.OpAdd, expr.OpNeg:
		return t.isVector(term.Arg(0))
	case expr.OpMul:
		return t.isVector(term.Arg(len(term.Args()) - 1))
	}
	return (isVariable(term) || isLetter(term)) && !isCapital(term.Name())
}

// matrixKey tells the vector α₀ from its members α_{0k}.
func matrixKey(variable *expr.Term) string {
	return variable.Name() + strings.Repeat("_", len(variable.Args()))
}
