package check

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// freeConstant is the term of a side, such as the C of F(x) + C, that stands for any constant. It is nil if there is none.
// After an antiderivative it may be any letter that is new.
func (c *checker) freeConstant(l *link, side *expr.Term) *expr.Term {
	terms := expr.Operands(expr.OpAdd, side)
	for _, i := range []int{len(terms) - 1, 0} {
		end := terms[i]
		if len(terms) == 1 || !isVariable(end) || occursIn(expr.Add(slices.Delete(slices.Clone(terms), i, i+1)...), end) {
			continue
		}
		isNew := l.head != nil && isIndefinite(l.head) && !occursIn(l.head, end) && end.Name() != l.head.Name() && i > 0
		if end.Name() == latex.Constant || (isNew || letterOf(end.Name()) == "C") && c.meanings(end) == nil && c.assumptions[nameOf(end)] == nil {
			return end
		}
	}
	return nil
}

func isIndefinite(t *expr.Term) bool {
	return t.Op() == expr.OpIntegral && t.Arg(1).Op() == expr.OpBlank && t.Arg(2).Op() == expr.OpBlank
}

// slopes are the derivatives of the sides of a link in a chain that works out an antiderivative.
// They are nil for any other link. An integral without limits is otherwise one over the whole range.
func (c *checker) slopes(l *link, left, right *expr.Term) []*expr.Term {
	if l.head == nil || !isIndefinite(l.head) || !isEquality(l.relation) || l.isRow() {
		return nil
	}
	x := expr.Sym(l.head.Name())
	if !right.Has(x.Name()) || !expr.Eq(left, right).Uses(expr.OpBlank) && c.freeConstant(l, l.right()) == nil {
		return nil
	}
	slopes := []*expr.Term{slope(left, x), slope(right, x)}
	if slices.Contains(slopes, nil) {
		return nil
	}
	return slopes
}

// slope is the derivative of t, which may have constant multiples of antiderivatives among its terms. It is nil if they stand elsewhere.
func slope(t, x *expr.Term) *expr.Term {
	hasIntegral := func(t *expr.Term) bool { return t.Uses(expr.OpBlank) }
	args := slices.Clone(t.Args())
	switch i := slices.IndexFunc(args, hasIntegral); {
	case i < 0:
		return expr.Deriv(t, x)
	case isIndefinite(t) && t.Name() == x.Name() && !hasIntegral(t.Body()):
		return t.Body()
	case t.Op() == expr.OpAdd || t.Op() == expr.OpNeg:
		for i := range args {
			args[i] = slope(args[i], x)
		}
	case t.Op() == expr.OpMul:
		if rest := expr.Replace(t, args[i], expr.One); rest.Has(x.Name()) || hasIntegral(rest) {
			return nil
		}
		args[i] = slope(args[i], x)
	default:
		return nil
	}
	if slices.Contains(args, nil) {
		return nil
	}
	return expr.New(t.Op(), "", args...)
}

// levelOf is the function whose values a chain gives only up to a constant, as in log q(μ) = … + const.
// It is nil if l is not such a link.
func (c *checker) levelOf(l *link) *expr.Term {
	head := l.head
	if head == nil || c.opt.Strict || !isEquality(l.relation) || l.isRow() {
		return nil
	}
	constant := c.freeConstant(l, l.right())
	if constant == nil {
		return nil
	}
	if head.Op() == expr.OpLog {
		head = head.Arg(0)
	} else if constant.Name() != latex.Constant {
		return nil // outside a logarithm, C is as likely to be one number
	}
	if head.Op() != expr.OpApply {
		return nil
	}
	return head
}

// poseLevel puts f = g + const as f(x) − f(x′) = g(x) − g(x′), for the arguments x of a function.
// Those after its bar may be meant, as in a likelihood, but that only excuses the step if those before are in it.
func (c *checker) poseLevel(t *trial, function *expr.Term) *trial {
	in := func(args []*expr.Term) *trial {
		return c.atTwoPoints(t, namesOfArguments(args), func(otherLeft, otherRight *expr.Term) *expr.Term {
			return expr.Eq(expr.Sub(t.left, otherLeft), expr.Sub(t.right, otherRight))
		})
	}
	before, after := barred(function)
	hasAny := func(args []*expr.Term) bool { return overlap(namesOfArguments(args), namesIn(t.right)) }
	switch usual := in(before); {
	case !hasAny(before) && hasAny(after):
		return in(after)
	case !hasAny(before):
		return t
	case hasAny(after) && screen(usual) == refute.Differs && screen(in(after)) == refute.Agrees:
		t.doubtful = true
		return in(after)
	default:
		return usual
	}
}
