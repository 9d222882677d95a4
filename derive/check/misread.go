package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// mayBeMisread reports whether the notation of a link has a common meaning that ergo does not model.
func (c *checker) mayBeMisread(l *link, r *reading) bool {
	// Where π is a variable, the π of 2π is only guessed to be the constant.
	guessesPi := r.claim.Uses(expr.OpPi) && l.sides[1].formula.env.Names[`\pi`] == latex.Number && !r.claim.Uses(expr.OpSqrt, expr.OpLog)
	return l.marked || l.sides[1].formula.cues.has(cueTacit) || guessesPi ||
		c.hasUnmodelledName(r) || l.changesDifferential() || c.hasLooseConstant(l) ||
		slices.ContainsFunc(l.sides[:2], l.hasOtherMeaning) || holdsInOtherUnits(l, r) || l.isPercentage(r)
}

// hasUnmodelledName reports whether a reading has the imaginary unit, a name with a property
// that is not modelled, both forms of a Greek letter, or a letter as both number and function.
func (c *checker) hasUnmodelledName(r *reading) bool {
	atoms := atomsIn(r.claim)
	for _, atom := range atoms {
		if letter, ok := strings.CutPrefix(atom, `\var`); ok && slices.Contains(atoms, `\`+letter) || c.kinds[atom].has(cueSpecial) || slices.Contains(atoms, atom+"(") {
			return true
		}
	}
	return c.hasImaginaryUnit(r.claim)
}

func (c *checker) hasImaginaryUnit(t *expr.Term) bool {
	if !t.Has("i") && !t.Has(`\mathrm{i}`) {
		return false
	}
	atoms := atomsIn(t)
	return slices.Contains(atoms, "i") && !c.numbers["i"] && c.assumptions["i"] == nil || slices.Contains(atoms, `\mathrm{i}`)
}

// hasLooseConstant reports whether the constant of "… + C" may stand for other terms on each side, and nothing tells in what it is constant.
func (c *checker) hasLooseConstant(l *link) bool {
	constant := c.freeConstant(l, l.right())
	return constant != nil && c.levelOf(l) == nil && c.slopes(l, l.left(), l.right()) == nil &&
		(c.freeConstant(l, l.left()) != nil || !occursIn(l.left(), constant))
}

// hasOtherMeaning finds a side that may have decimal commas, √−1, a bracket that is a function as in [2.7],
// or a product such as T(n/2) whose letter is a function at the head of the chain.
func (l *link) hasOtherMeaning(s *side) bool {
	for part := range s.term.All() {
		if part.Op() == expr.OpSqrt && part.Arg(0).Op() == expr.OpNeg && part.Arg(0).Arg(0).Op() == expr.OpNum {
			return true
		}
	}
	isBracketed := s.term.Op() == expr.OpNum && (strings.Contains(s.Text, "[") || strings.Contains(s.Text, `\{`))
	return isBracketed || s.term.Op() == expr.OpList || l.head != nil && slices.ContainsFunc(s.Doubts, func(doubt latex.Doubt) bool {
		return doubt.Kind == latex.CallOrProduct && l.head.Op() == expr.OpApply && l.head.Name() == doubt.Name && s.term.Has(doubt.Name) && !isProbability(doubt.Name)
	})
}

// isPercentage reports whether the left side is the right one in per cent, as in ¾ × 100 = 75%.
func (l *link) isPercentage(r *reading) bool {
	if !strings.HasSuffix(l.sides[1].Text, `\%`) {
		return false
	}
	ratio, err := refute.Float64(expr.Div(r.left, expr.Mul(expr.Int(100), r.right)), refute.Point{})
	return err == nil && 0.99 < ratio && ratio < 1.01
}

// changesDifferential reports whether the sides of l have different differentials, whose relation lies in a substitution.
func (l *link) changesDifferential() bool {
	var found [2][]string
	for i := range found {
		for part := range l.sides[i].term.All() {
			if isDifferential(part) {
				found[i] = addNew(found[i], part.String())
			}
		}
	}
	return len(unshared(found[0], found[1])) > 0
}

func isDifferential(t *expr.Term) bool { return t.Op() == expr.OpOpaque && t.Name() == `\mathrm{d}` }

// holdsInOtherUnits reports whether the sides agree if \log, written without a base,
// is to base 2 or 10, or if an angle written as a whole number is in degrees.
func holdsInOtherUnits(l *link, r *reading) bool {
	return isElementary(r.claim) && slices.ContainsFunc([]int64{2, 10}, func(base int64) bool {
		other := expr.Rewrite(r.claim, func(t *expr.Term) *expr.Term {
			switch op := t.Op(); {
			case op == expr.OpLog && l.leavesBaseOpen():
				return expr.Div(t, expr.Log(expr.Int(base)))
			case op == expr.OpSin || op == expr.OpCos || op == expr.OpTan:
				if degrees, ok := t.Arg(0).Int64(); ok && degrees >= 10 {
					return expr.Call(op, expr.Div(expr.Mul(t.Arg(0), expr.Pi), expr.Int(180)))
				}
			}
			return t
		})
		if other == r.claim {
			return false
		}
		found := refute.Search(other, r.lenient, models)
		return found.Outcome == refute.Agrees || found.Witness != nil && isRounded(other.Arg(0), other.Arg(1), found.Witness.Point)
	})
}
