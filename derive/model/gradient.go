package model

import (
	"errors"
	"slices"

	"github.com/ergo/ergo/derive/density"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

func (b builder) differentiate(f *Func) error {
	if len(f.Indices) > 0 {
		return errors.New("a gradient needs a formula whose value is a number")
	}
	value := f.Cases[0].Value
	for _, input := range f.Inputs {
		result := Result{Title: "the derivative in " + latex.Unicode(expr.Sym(input.Name))}
		x := expr.Sym(input.Name)
		if input.Shape != nil {
			var subscripts []*expr.Term
			for _, length := range input.Shape {
				j := expr.Sym(expr.Fresh("j", append(subscripts, value)...))
				subscripts, result.Indices = append(subscripts, j), append(result.Indices, Index{j.Name(), length})
			}
			x = expr.Index(input.Name, subscripts...)
		}
		whole := func(p *expr.Term) bool {
			p = expr.Unquantified(p)
			return p.Op() == expr.OpInteger && p.Arg(0).Name() == input.Name
		}
		if !slices.ContainsFunc(f.Conditions, whole) {
			for _, piece := range interiors(value) {
				derivative, err := density.ClosedForm(b.prover, expr.Deriv(piece.Value, x), append(f.inRange(result.Indices...), piece.When...)...)
				if err != nil {
					return err
				}
				derivative.When = slices.Concat(piece.When, derivative.When)
				result.Cases = append(result.Cases, Case(derivative))
			}
		}
		f.Gradient = append(f.Gradient, result)
	}
	return nil
}

// interiors cuts a formula by cases into pieces that hold on open sets, where it has the derivatives of the piece.
// A formula with a condition that does not give such a set is one piece.
func interiors(value *expr.Term) (pieces []Case) {
	if value.Op() != expr.OpCases {
		return []Case{{Value: value}}
	}
	strictly := func(t *expr.Term) *expr.Term {
		if t.Op() == expr.OpLe {
			return expr.Lt(t.Arg(0), t.Arg(1))
		}
		return t
	}
	var earlier []*expr.Term
	for pair := range slices.Chunk(value.Args(), 2) {
		not := expr.Not(pair[1])
		if not == nil || pair[1].Uses(expr.OpFloor, expr.OpCases, expr.OpDelta, expr.OpForAll) {
			return []Case{{Value: value}}
		}
		if when := expr.Rewrite(expr.And(append(slices.Clip(earlier), pair[1])...), strictly); !when.Uses(expr.OpEq) {
			pieces = append(pieces, Case{When: expr.Conjuncts(when), Value: pair[0]})
		}
		earlier = append(earlier, not)
	}
	return pieces
}
