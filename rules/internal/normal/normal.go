package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// A memo is a normal form with the notes that go with it.
type memo struct {
	term      *expr.Term
	evaluated bool
	form      Frac
	notes     []Note
}

// Normal is the normal form of t.
func (sc *Scope) Normal(t *expr.Term) Frac {
	sc.Spend(1)
	if t.Op() == expr.OpNum {
		return poly.Const(poly.FromRat(t.Rat()))
	}
	evaluated := sc.Evaluate != nil && t.Uses(binders...)
	if m, ok := sc.memos[t.Hash()]; ok && m.evaluated == evaluated && m.term.Equal(t) {
		sc.Keep(m.notes...)
		sc.Spend(len(m.notes) / 4)
		return m.form
	}
	start := len(sc.notes)
	if sc.height++; sc.height > greatestHeight {
		panic(poly.ErrBudget)
	}
	form := sc.normal(t)
	sc.height--
	if sc.memos == nil {
		sc.memos = map[uint64]*memo{}
	}
	sc.memos[t.Hash()] = &memo{t, evaluated, form, slices.Clone(sc.notes[start:])}
	return form
}

// greatestHeight bounds the recursion, and so the stack, well above the depth of any formula that is read.
const greatestHeight = 4000

var binders = []expr.Op{expr.OpSum, expr.OpProd, expr.OpIntegral, expr.OpLimit, expr.OpSimplex, expr.OpCounts}

func (sc *Scope) normals(terms []*expr.Term) []Frac {
	forms := make([]Frac, len(terms))
	for i, t := range terms {
		forms[i] = sc.Normal(t)
	}
	return forms
}

// normal handles the operations that must see their operands as written.
func (sc *Scope) normal(t *expr.Term) Frac {
	switch t.Op() {
	case expr.OpApply:
		return sc.argument(t)
	case expr.OpMul:
		return sc.product(t.Args())
	case expr.OpCases:
		return sc.cases(t)
	case expr.OpDeriv:
		return sc.derivative(t)
	case expr.OpAt:
		return sc.at(t)
	case expr.OpExpect:
		return sc.expectation(t)
	case expr.OpSum:
		return sc.sum(t, true)
	case expr.OpProd:
		return sc.bigProduct(t)
	case expr.OpIntegral:
		return sc.integral(t)
	case expr.OpSimplex, expr.OpCounts:
		return sc.overFamily(t)
	case expr.OpLimit:
		return sc.Extended(t).finite()
	case expr.OpInf:
		Fail("∞ is not a number")
	case expr.OpBlank:
		Fail("a range is left out")
	case expr.OpOpaque:
		Fail("it has a part that is not a real number")
	}
	if t.Op().IsProposition() || t.Op().IsBinder() || t.Op() == expr.OpList || t.Op() == expr.OpGiven {
		Fail("it has a part that is not a number")
	}
	return sc.operate(t.Op(), t.Name(), sc.normals(t.Args())...)
}

// operate applies an operation to normal forms.
func (sc *Scope) operate(op expr.Op, name string, args ...Frac) Frac {
	switch op {
	case expr.OpPi, expr.OpSym, expr.OpIndex:
		return sc.atom(op, name, args...)
	case expr.OpAdd:
		return sc.remembered(sc.Add(args...), args)
	case expr.OpNeg:
		return args[0].Neg()
	case expr.OpDiv:
		return sc.divide(args[0], args[1])
	case expr.OpPow:
		return sc.power(args[0], args[1])
	case expr.OpSqrt:
		return sc.power(args[0], poly.Const(half))
	case expr.OpExp:
		return sc.exp(args[0])
	case expr.OpLog:
		sc.require(args[0], Positive)
		return sc.logAbs(args[0])
	case expr.OpAbs:
		return sc.abs(args[0])
	case expr.OpMin:
		return sc.Sub(sc.Add(args...), sc.abs(sc.Sub(args[0], args[1]))).Scale(half)
	case expr.OpMax:
		return sc.Add(sc.Add(args...), sc.abs(sc.Sub(args[0], args[1]))).Scale(half)
	case expr.OpFloor:
		return sc.floor(args[0])
	case expr.OpDelta:
		return sc.delta(sc.Sub(args[0], args[1]))
	case expr.OpGamma:
		return sc.gamma(args[0])
	case expr.OpFactorial:
		sc.law("factorial")
		return sc.gamma(sc.plus(args[0], 1))
	case expr.OpDoubleFactorial:
		return sc.doubleFactorial(args[0])
	case expr.OpBeta:
		sc.law("beta-function")
		return sc.Quo(sc.Mul(sc.gamma(args[0]), sc.gamma(args[1])), sc.gamma(sc.Add(args...)))
	case expr.OpBinomial:
		return sc.binomial(args[0], args[1])
	case expr.OpPolygamma:
		return sc.polygamma(args[0], args[1])
	}
	return sc.trigonometric(op, args[0])
}

// divide is a/b, where b is not 0.
func (sc *Scope) divide(a, b Frac) Frac {
	sc.require(b, Nonzero)
	return sc.Quo(a, b)
}

// argument is the normal form of an argument of a function known only by name. It need not be a number.
func (sc *Scope) argument(t *expr.Term) Frac {
	switch op := t.Op(); {
	case op == expr.OpForAll || op == expr.OpLambda || op == expr.OpInf:
		return poly.Of(sc.verbatim(t))
	case op == expr.OpApply || op == expr.OpList || op == expr.OpGiven || op == expr.OpOpaque || op.IsProposition():
		args := make([]Frac, len(t.Args()))
		for i, arg := range t.Args() {
			args[i] = sc.argument(arg)
		}
		return sc.atom(op, t.Name(), args...)
	case t.Uses(expr.OpOpaque, expr.OpBlank):
		return poly.Of(sc.verbatim(t))
	}
	return sc.Normal(t)
}

// An Extended is a normal form, or ±∞.
type Extended struct {
	Frac
	Infinity int
}

func (e Extended) finite() Frac {
	if e.Infinity != 0 {
		Fail("∞ is not a number")
	}
	return e.Frac
}

// Extended is the value of a bound or a limit, which may be ∞ moved or scaled by finite amounts.
func (sc *Scope) Extended(t *expr.Term) Extended {
	if !t.Uses(expr.OpInf, expr.OpLimit) {
		return Extended{Frac: sc.Normal(t)}
	}
	switch t.Op() {
	case expr.OpInf:
		return Extended{Infinity: 1}
	case expr.OpLimit:
		return sc.limit(t)
	case expr.OpNeg:
		e := sc.Extended(t.Arg(0))
		return Extended{e.Neg(), -e.Infinity}
	case expr.OpAdd, expr.OpMul, expr.OpDiv:
		var finite []Frac
		infinity := 0
		for i, arg := range t.Args() {
			if e := sc.Extended(arg); e.Infinity == 0 {
				finite = append(finite, e.Frac)
			} else if infinity != 0 || t.Op() == expr.OpDiv && i == 1 {
				Fail("∞ is not a number")
			} else {
				infinity = e.Infinity
			}
		}
		if infinity != 0 {
			if t.Op() != expr.OpAdd {
				if scale := sc.Mul(finite...); sc.Has(scale, Negative) {
					infinity = -infinity
				} else {
					sc.require(scale, Positive)
				}
			}
			return Extended{Infinity: infinity}
		}
	}
	return Extended{Frac: sc.Normal(t)}
}

// Difference is a − b. Infinities of one sign count as equal.
func (sc *Scope) Difference(a, b *expr.Term) Frac {
	x, y := sc.Extended(a), sc.Extended(b)
	if x.Infinity != 0 || y.Infinity != 0 {
		return constant(x.Infinity - y.Infinity)
	}
	return sc.Sub(x.Frac, y.Frac)
}
