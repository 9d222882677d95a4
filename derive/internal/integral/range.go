package integral

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// maxTurns is how many half-turns from the origin the zeros of a wave are sought.
const maxTurns = 8

// split cuts the range at a point where the integrand changes its formula.
func (p *problem) split() bool {
	for _, boundary := range p.boundaries() {
		for _, c := range p.zeros(boundary) {
			if p.onLine() {
				return p.fold(c)
			}
			if p.less(p.lo, c) && p.less(c, p.hi) {
				return p.cut(c)
			}
		}
	}
	return false
}

func (p *problem) cut(c term) bool {
	with := p.whole()
	with["c"] = c
	return p.goal.Reduce(rules.Step{Rule: "split-range", With: with})
}

func (p *problem) fold(middle term) bool {
	return p.try("fold-line", expr.Bindings{"f": p.function(p.body), "m": middle})
}

// boundaries are the terms on whose sign the integrand's formula depends.
func (p *problem) boundaries() []term {
	if !p.body.Uses(expr.OpAbs, expr.OpMin, expr.OpMax, expr.OpCases) {
		return nil
	}
	found := p.arguments(p.body, expr.OpAbs)
	for part := range p.body.All() {
		switch part.Op() {
		case expr.OpMin, expr.OpMax, expr.OpLt, expr.OpLe:
			if p.varies(part) {
				found = append(found, expr.Sub(part.Arg(0), part.Arg(1)))
			}
		}
	}
	return found
}

// zeros lists the points at which t is readily seen to vanish.
func (p *problem) zeros(t term) []term {
	var found []term
	for _, f := range p.shapeOf(t).factors {
		base := unsigned(f.Base)
		if op := base.Op(); op == expr.OpSin || op == expr.OpCos {
			for k := int64(-maxTurns); k <= maxTurns; k++ {
				turns := expr.Int(k)
				if op == expr.OpCos {
					turns = expr.Frac(2*k+1, 2)
				}
				found = append(found, p.solve(expr.Sub(base.Arg(0), expr.Mul(turns, expr.Pi)))...)
			}
			continue
		}
		found = append(found, p.solve(base)...)
	}
	return found
}

// solve finds the zero of a term that is linear in x or in log x.
func (p *problem) solve(t term) []term {
	if c, ok := p.polynomial(t, 1); ok {
		return []term{p.simplify(expr.Neg(expr.Div(c[0], c[1])))}
	}
	if c, ok := p.inside.Coefficients(t, expr.Log(p.x)); ok && len(c) == 2 && !slices.ContainsFunc(c, p.varies) {
		return []term{p.simplify(expr.Exp(expr.Neg(expr.Div(c[0], c[1]))))}
	}
	return nil
}
