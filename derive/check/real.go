package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// inReals fills in the ranges that are left out of t, and makes an unknown of each number
// that ergo cannot look into. It is nil if a matrix or a set is left.
func (c *checker) inReals(t *expr.Term, in *trial) *expr.Term {
	if len(c.matrices) == 0 && !t.Uses(expr.OpOpaque, expr.OpBlank, expr.OpDeriv, expr.OpApply) {
		return t
	}
	whole := t
	t = expr.Rewrite(sameExpectation(t, in), func(t *expr.Term) *expr.Term {
		switch t.Op() {
		case expr.OpSum, expr.OpProd, expr.OpIntegral:
			if t.Arg(1).Uses(expr.OpBlank, expr.OpOpaque) || t.Arg(2).Uses(expr.OpBlank, expr.OpOpaque) {
				in.guessed = true
				return c.withRange(t, whole)
			}
		case expr.OpDeriv:
			if variable := t.Arg(1); !slices.Contains(namesIn(t.Body()), nameOf(variable)) && !isClosed(t.Body()) {
				if in.guessed = true; isName(t.Body()) && !c.numbers[t.Body().Name()] {
					return unknown(t, nil) // dy/dx, where nothing says how y depends on x
				}
			}
		}
		return t
	})
	return c.scalar(t, nil)
}

// unknown is a real number that depends on the bound variables of t in a way that is not known.
func unknown(t *expr.Term, bound []string) *expr.Term {
	args := []*expr.Term{expr.Zero}
	for _, v := range variablesIn(t) {
		if bound == nil || slices.Contains(bound, nameOf(v)) {
			args = append(args, v)
		}
	}
	for _, name := range bound {
		if t.Has(name) && !slices.ContainsFunc(args, expr.Sym(name).Equal) {
			args = append(args, expr.Sym(name))
		}
	}
	return expr.Apply(unknownMark+latex.Format(t)+"}", args...)
}

const unknownMark = `\underline{`

func (c *checker) scalar(t *expr.Term, bound []string) *expr.Term {
	opaque := func() *expr.Term { return unknown(t, append([]string{}, bound...)) }
	switch t.Op() {
	case expr.OpSym, expr.OpIndex:
		if c.matrices[matrixKey(t)] && isFreeName(t, bound) || t.Uses(expr.OpOpaque) {
			return nil
		}
		return t
	case expr.OpBlank:
		return nil
	case expr.OpApply:
		if slices.ContainsFunc(arguments(t), func(arg *expr.Term) bool { return c.isMatrixValued(arg) && !isVariable(arg) && !isLetter(arg) }) {
			return opaque()
		}
		return t
	case expr.OpOpaque:
		if isMatrixFunction(t) || isDifferential(t) && !c.isMatrixValued(t.Arg(0)) {
			return opaque()
		}
		return nil
	case expr.OpAbs:
		if c.isMatrixValued(t.Arg(0)) {
			return opaque()
		}
	case expr.OpDeriv, expr.OpIntegral, expr.OpExpect:
		if t.Op() == expr.OpIntegral && c.matrices[t.Name()] {
			return nil
		}
		if t.Op() != expr.OpIntegral { // all that is inside may vary
			bound = slices.Concat(bound, namesIn(t))
			if slices.ContainsFunc(variablesIn(t), c.isMatrixValued) || t.Uses(expr.OpOpaque) {
				return nil
			}
		}
	}
	if len(c.matrices) == 0 && !t.Uses(expr.OpOpaque, expr.OpBlank) {
		return t
	}
	var args, matrices []*expr.Term
	for i, arg := range t.Args() {
		switch real := c.scalar(arg, boundIn(t, i, bound)); {
		case real != nil:
			args = append(args, real)
		case t.Op() != expr.OpMul:
			return nil
		default:
			matrices = append(matrices, arg)
		}
	}
	switch {
	case matrices == nil && slices.Equal(args, t.Args()):
		return t
	case matrices == nil:
		return expr.New(t.Op(), t.Name(), args...)
	case !c.isForm(matrices):
		return nil
	}
	t = expr.Mul(matrices...)
	return expr.Mul(append(args, opaque())...)
}

// sameExpectation makes plain expectations of those with a subscript, if t has only the one kind.
func sameExpectation(t *expr.Term, in *trial) *expr.Term {
	if !t.Uses(expr.OpApply) || t.Uses(expr.OpExpect) {
		return t
	}
	var names []string
	for part := range t.All() {
		if isStatistic(part) {
			names = addNew(names, part.Name())
		}
	}
	if len(names) != 1 || !strings.HasPrefix(names[0], latex.Expectation+"_") {
		return t
	}
	label := strings.TrimPrefix(names[0], latex.Expectation+"_")
	if density, err := (latex.Env{Guess: true}).Parse(label); err == nil && density.Op() == expr.OpApply && isProbability(density.Name()) {
		before, _ := barred(density)
		in.averaged = namesOfArguments(before)
	}
	return expr.Rewrite(t, func(t *expr.Term) *expr.Term {
		if t.Op() == expr.OpApply && t.Name() == names[0] && len(t.Args()) == 1 && t.Arg(0).Op() != expr.OpGiven {
			return expr.Call(expr.OpExpect, t.Arg(0))
		}
		return t
	})
}

// randomIn declares the random variables of t. A name in an expectation is constant
// only if the text never says otherwise and t also has it outside one, or else has no tie to the names that it is said to average over.
func (c *checker) randomIn(t *expr.Term, averaged []string) []*expr.Term {
	if !t.Uses(expr.OpExpect) {
		return nil
	}
	var inside []*expr.Term
	outside := namesIn(expr.Rewrite(t, func(t *expr.Term) *expr.Term {
		if t.Op() != expr.OpExpect {
			return t
		}
		inside = append(inside, t)
		return expr.Zero
	}))
	var props []*expr.Term
	shown := overlap(namesIn(inside...), averaged) // otherwise any name may be a part of what is averaged over
	for _, v := range variablesIn(expr.Call(expr.OpList, inside...)) {
		name := nameOf(v)
		ties := append(c.dependencies(v, 3), name)
		// θ̂, X̄ and the last capitals of the alphabet are random by custom.
		isCustomary := strings.HasPrefix(name, `\hat{`) || isAccented(name) && isCapital(name) || slices.Contains([]string{"X", "Y", "Z"}, name) && !c.numbers[name]
		isRandom := isCustomary && averaged == nil || (!shown || isCapital(name)) && slices.ContainsFunc(ties, func(name string) bool { return c.random[name] })
		isConstant := c.numbers[name] || (slices.Contains(outside, name) || c.isParameter(name)) && (shown || averaged == nil)
		if overlap(ties, averaged) || isRandom || !isConstant {
			props = append(props, expr.Call(expr.OpRandom, v))
		}
	}
	return props
}
