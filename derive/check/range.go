package check

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// withRange gives a sum, a product or an integral the range that its variable has elsewhere.
// Where nothing says, the range is an unknown one, the same wherever it is written the same.
func (c *checker) withRange(t, whole *expr.Term) *expr.Term {
	body, from, to := t.Body(), t.Arg(1), t.Arg(2)
	if from.Op() == expr.OpOpaque && from.Name() == latex.Where {
		condition := from.Arg(0)
		neutral := map[expr.Op]*expr.Term{expr.OpSum: expr.Zero, expr.OpProd: expr.One}[t.Op()]
		if condition.Name() != string(latex.NotEqual) || neutral == nil {
			return t
		}
		body = expr.Call(expr.OpCases, body, expr.Ne(condition.Arg(0), condition.Arg(1)), neutral, expr.True)
		from, to = expr.Blank, expr.Blank
	}
	if from.Op() == expr.OpOpaque && from.Name() != latex.Range {
		return t // it starts at a vector, or something else that is no number
	}
	limits, known := c.rangeOf(t, whole)
	if set := from; !known || set.Op() == expr.OpOpaque && hasOtherSet(whole, t) {
		label := "_{" + t.Name() + "}"
		if set.Op() == expr.OpOpaque {
			label = "_{" + latex.Format(set.Arg(0)) + "}"
		}
		limits = [2]*expr.Term{expr.Sym(`\mathrm{first}` + label), expr.Sym(`\mathrm{last}` + label)}
		if t.Op() != expr.OpIntegral {
			limits[0] = expr.One
		}
		if set.Op() == expr.OpOpaque && len(variablesIn(set)) > 0 {
			return t
		}
	}
	if from.Uses(expr.OpBlank, expr.OpOpaque) {
		from = limits[0]
	}
	if to.Uses(expr.OpBlank, expr.OpOpaque) {
		to = limits[1]
	}
	return expr.New(t.Op(), t.Name(), body, from, to)
}

// hasOtherSet reports whether whole runs the variable of binder over a second named set.
func hasOtherSet(whole, binder *expr.Term) bool {
	return whole.ContainsFunc(func(part *expr.Term) bool {
		return part.Op() == binder.Op() && part.Name() == binder.Name() && part.Arg(1).Op() == expr.OpOpaque && !part.Arg(1).Equal(binder.Arg(1))
	})
}

func (c *checker) rangeOf(binder, whole *expr.Term) ([2]*expr.Term, bool) {
	name, continuous := binder.Name(), binder.Op() == expr.OpIntegral
	if law := c.lawOf(name); law != nil {
		if e := extentOf(law.variable, c.supportOf(law)); e.whole != continuous {
			return e.limits, true
		}
	}
	for part := range whole.All() {
		if hasRange(part) && part.Name() == name && (part.Op() == expr.OpIntegral) == continuous {
			return [2]*expr.Term{part.Arg(1), part.Arg(2)}, true
		}
	}
	if e := extentOf(expr.Sym(name), c.hypotheses(true, expr.Sym(name))); e.stated && e.whole != continuous {
		return e.limits, true
	}
	limits, known := c.ranges[name]
	if continuous {
		limits, known = c.supports[name]
	}
	return limits, known
}

func hasRange(t *expr.Term) bool {
	return (t.Op() == expr.OpSum || t.Op() == expr.OpProd || t.Op() == expr.OpIntegral) &&
		!t.Arg(1).Uses(expr.OpBlank, expr.OpOpaque) && !t.Arg(2).Uses(expr.OpBlank, expr.OpOpaque)
}

// An extent is the range of one variable.
type extent struct {
	limits        [2]*expr.Term
	whole, stated bool
}

func extentOf(variable *expr.Term, props []*expr.Term) extent {
	e := extent{limits: [2]*expr.Term{expr.Neg(expr.Inf), expr.Inf}, whole: slices.ContainsFunc(props, expr.Integer(variable).Equal)}
	for _, prop := range props {
		for end := range 2 {
			if !isOrder(prop) || !prop.Arg(1-end).Equal(variable) {
				continue
			}
			e.limits[end], e.stated = prop.Arg(end), true
			if e.whole && prop.Op() == expr.OpLt {
				e.limits[end] = expr.Add(prop.Arg(end), expr.Int(int64(1-2*end)))
			}
		}
	}
	return e
}

// integral sums or integrates body over the support of a law. It is nil if that has no form that ergo knows.
func (c *checker) integral(w *law, body *expr.Term) *expr.Term {
	support, name := c.supportOf(w), w.variable.Name()
	if !w.vector {
		if !isVariable(w.variable) || slices.ContainsFunc(support, func(prop *expr.Term) bool { return prop.Op() == expr.OpOr }) {
			return nil
		}
		e := extentOf(w.variable, support)
		if w.variable.Op() == expr.OpIndex {
			name = expr.Fresh(name, body)
			body = expr.Replace(body, w.variable, expr.Sym(name))
		}
		if e.whole {
			return expr.Sum(name, e.limits[0], e.limits[1], body)
		}
		return expr.Integral(name, e.limits[0], e.limits[1], body)
	}
	whole := slices.ContainsFunc(support, func(prop *expr.Term) bool { return expr.Unquantified(prop).Op() == expr.OpInteger })
	for _, prop := range support {
		switch {
		case prop.Op() != expr.OpEq || prop.Arg(0).Op() != expr.OpSum || !prop.Arg(0).Arg(1).IsInt(1):
		case whole:
			return expr.New(expr.OpCounts, name, body, prop.Arg(0).Arg(2), prop.Arg(1))
		case prop.Arg(1).IsInt(1):
			return expr.New(expr.OpSimplex, name, body, prop.Arg(0).Arg(2))
		}
	}
	return nil
}

func (c *checker) noteRanges(s *statement) {
	for _, side := range s.sides {
		if side.term == nil || !side.term.Uses(expr.OpSum, expr.OpProd, expr.OpGiven) {
			continue
		}
		for part := range side.term.All() {
			if hasRange(part) && part.Op() != expr.OpIntegral {
				c.ranges[part.Name()] = [2]*expr.Term{part.Arg(1), part.Arg(2)}
			} else if w := c.lawOfCall(part); w != nil && w.variable.Op() == expr.OpSym && !w.vector {
				if e := extentOf(w.variable, w.support); !e.whole {
					c.supports[w.variable.Name()] = e.limits
				}
			}
		}
	}
}
