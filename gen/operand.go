package gen

import (
	"go/token"
	"math"

	"github.com/dave/jennifer/jen"
)

// An operand is a Go expression that knows how tightly it binds, since jennifer adds no parentheses.
type operand struct {
	jen.Code
	level int // as in go/token
}

func atom(code jen.Code) operand { return operand{code, token.HighestPrec} }

func (o operand) within(level int) jen.Code {
	if o.level < level {
		return jen.Parens(o.Code)
	}
	return o.Code
}

// binary keeps the grouping of its operands, since floating-point arithmetic is not associative.
func binary(a operand, op token.Token, b operand) operand {
	level := op.Precedence()
	return operand{jen.Add(a.within(level)).Op(op.String()).Add(b.within(level + 1)), level}
}

func unary(op token.Token, a operand) operand {
	return operand{jen.Op(op.String()).Add(a.within(token.HighestPrec)), token.UnaryPrec}
}

// joined is parts with op between them. There is at least one.
func joined(op token.Token, parts []operand) operand {
	all := parts[0]
	for _, part := range parts[1:] {
		all = binary(all, op, part)
	}
	return all
}

// floatLiteral has the type float64 wherever it stands.
func floatLiteral(x float64) operand {
	switch {
	case math.IsNaN(x):
		return atom(mathCall("NaN"))
	case math.IsInf(x, 0):
		return atom(mathCall("Inf", jen.Lit(int(math.Copysign(1, x)))))
	case x < 0:
		return unary(token.SUB, floatLiteral(-x))
	}
	return atom(jen.Lit(math.Abs(x)))
}

// literal drops the decimal point of a whole number, so it needs a typed operand or a typed place.
func literal(x float64) operand {
	switch {
	case x != math.Trunc(x) || math.Abs(x) > math.MaxInt32:
		return floatLiteral(x)
	case x < 0:
		return unary(token.SUB, literal(-x))
	}
	return atom(jen.Lit(int(x)))
}
