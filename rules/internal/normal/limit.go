package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// taylorLengths are the numbers of terms of each Taylor series that are tried in turn. With two or
// more, a function's derivative is taken, and each function here is smooth wherever that is defined.
var taylorLengths = []int{2, 4, 7}

// limit is the value of an OpLimit. The body must be defined near the point, on each side from which it is approached.
func (sc *Scope) limit(t *expr.Term) (value Extended) {
	var notes []Note
	for _, length := range taylorLengths {
		var err error
		if notes, err = sc.Attempt(func() { value = sc.expandedLimit(sc.Apart(t), length) }); err == nil {
			sc.Keep(notes...)
			sc.law("asymptotic-expansion")
			return value
		}
		if length > taylorLengths[0] && len(Props(notes, Wish)) > 0 {
			break // it is a sign that is missing, and more terms would not supply it
		}
	}
	sc.Keep(slices.DeleteFunc(notes, func(note Note) bool { return note.Kind != Wish })...)
	if sc.Evaluate != nil {
		if value, ok := sc.Evaluate(sc, t); ok {
			return value
		}
	}
	return Extended{Frac: sc.convergent(sc.verbatim(t))}
}

// expandedLimit puts ±w or point ± 1/w for the variable. Here w = exp(exp u), so that log w and log log w are scales too.
func (sc *Scope) expandedLimit(t *expr.Term, length int) Extended {
	w := scale{exponent: []item{{poly.One, scale{exponent: []item{{poly.One, scale{power: poly.One}}}}}}}
	point := sc.Extended(t.Arg(1))
	if point.Infinity != 0 {
		return expander{sc, t.Name(), exactly(constant(point.Infinity), w), length}.limit(t.Body())
	}
	from := func(side int) Extended {
		x := sc.total(exactly(point.Frac, scale{}), exactly(constant(side), sc.rescale(scale{}, w, constant(-1))))
		return expander{sc, t.Name(), x, length}.limit(t.Body())
	}
	if side, _ := t.Arg(2).Int64(); side != 0 {
		return from(int(side))
	}
	above, below := from(1), from(-1)
	if above.Infinity != below.Infinity || !sc.Equal(above.Frac, below.Frac) {
		Fail("the limits from the two sides differ")
	}
	return above
}

// An expander expands terms in the symbol name, given the expansion of that symbol.
type expander struct {
	sc     *Scope
	name   string
	value  expansion
	length int // of Taylor series
}

func (e expander) limit(t *expr.Term) Extended {
	y := e.expand(t)
	if sign := e.divergence(y); sign != 0 {
		return Extended{Infinity: sign}
	}
	c, _ := e.finite(y)
	return Extended{Frac: c}
}

// divergence is the sign of the infinity to which y is known to tend, or 0.
func (e expander) divergence(y expansion) int {
	return e.sc.eventualSign(expansion{y.items, slices.Concat(y.errors, bounded.errors)})
}

// finite writes y as c + small.
func (e expander) finite(y expansion) (c Frac, small expansion) {
	large, c, small := e.sc.separate(y)
	if len(large) > 0 {
		e.sc.undecided(y)
	}
	return c, small
}

// of expands f, a term in the expander's symbol, at y.
func (e expander) of(f *expr.Term, y expansion) expansion {
	e.value = y
	return e.expand(f)
}

func (e expander) expand(t *expr.Term) (y expansion) {
	sc := e.sc
	if !t.Has(e.name) {
		return exactly(sc.Normal(t), scale{})
	}
	if simpler := spelledOut(t); simpler != nil {
		return e.expand(simpler)
	}
	switch op := t.Op(); op {
	case expr.OpSym:
		return e.value
	case expr.OpAdd:
		for _, arg := range t.Args() {
			y = sc.total(y, e.expand(arg))
		}
		return y
	case expr.OpMul:
		y = e.expand(t.Arg(0))
		for _, arg := range t.Args()[1:] {
			y = sc.times(y, e.expand(arg))
		}
		return y
	case expr.OpPow:
		if y, ok := e.geometric(t.Arg(0), t.Arg(1)); ok {
			return y
		} else if t.Arg(1).Has(e.name) {
			return e.exp(sc.times(e.expand(t.Arg(1)), e.log(e.expand(t.Arg(0)))))
		}
		return e.power(e.expand(t.Arg(0)), sc.Normal(t.Arg(1)))
	case expr.OpExp:
		return e.exp(e.expand(t.Arg(0)))
	case expr.OpLog:
		return e.log(e.expand(t.Arg(0)))
	case expr.OpAbs:
		return e.abs(e.expand(t.Arg(0)))
	case expr.OpFloor:
		return sc.total(e.expand(t.Arg(0)), bounded)
	case expr.OpSin, expr.OpCos, expr.OpAsin, expr.OpAtan, expr.OpErf, expr.OpGamma:
		return e.special(expr.Call(op, expr.Sym(e.name)), e.expand(t.Arg(0)))
	case expr.OpPolygamma:
		if n, ok := t.Arg(0).Int64(); ok && 0 <= n && n <= highestOrder {
			return e.special(expr.Call(op, t.Arg(0), expr.Sym(e.name)), e.expand(t.Arg(1)))
		}
	case expr.OpDeriv, expr.OpAt, expr.OpSum, expr.OpProd, expr.OpIntegral:
		return e.workedOut(t)
	}
	Fail("it has a part with no expansion")
	return y
}

// geometric bounds qⁿ, for a q in [−1, 1] that may not be positive, by the same power of (1 + |q|)/2.
// Where q is negative only whole exponents give it a value, so the variable tends to ∞ through whole numbers.
func (e expander) geometric(q, n *expr.Term) (y expansion, ok bool) {
	sc := e.sc
	if q.Has(e.name) || !n.Has(e.name) || sc.knows(expr.Gt(q, expr.Zero)) || !sc.Holds(expr.Le(expr.Abs(q), expr.One)) ||
		e.divergence(e.value) <= 0 || e.divergence(e.expand(n)) <= 0 || !isElementary(n) ||
		!sc.Assume(expr.Integer(expr.Sym(e.name))).Holds(expr.Integer(n)) {
		return y, false
	}
	return expansion{errors: e.expand(expr.Pow(expr.Mul(expr.Half, expr.Add(expr.One, expr.Abs(q))), n)).scales()}, true
}

// spelledOut is t in simpler operations, or nil. Where it is defined, so is t.
func spelledOut(t *expr.Term) *expr.Term {
	if len(t.Args()) == 0 {
		return nil
	}
	a, b := t.Arg(0), t.Arg(len(t.Args())-1)
	factorial := func(n *expr.Term) *expr.Term { return expr.Gamma(expr.Add(n, expr.One)) }
	switch t.Op() {
	case expr.OpNeg:
		return expr.Mul(expr.Int(-1), a)
	case expr.OpDiv:
		return expr.Mul(a, expr.Pow(b, expr.Int(-1)))
	case expr.OpSqrt:
		return expr.Pow(a, expr.Half)
	case expr.OpTan:
		return expr.Div(expr.Call(expr.OpSin, a), expr.Call(expr.OpCos, a))
	case expr.OpAcos:
		return expr.Sub(expr.Mul(expr.Half, expr.Pi), expr.Call(expr.OpAsin, a))
	case expr.OpSinh:
		return expr.Mul(expr.Half, expr.Sub(expr.Exp(a), expr.Exp(expr.Neg(a))))
	case expr.OpCosh:
		return expr.Mul(expr.Half, expr.Add(expr.Exp(a), expr.Exp(expr.Neg(a))))
	case expr.OpTanh:
		return expr.Div(expr.Call(expr.OpSinh, a), expr.Call(expr.OpCosh, a))
	case expr.OpMin:
		return expr.Mul(expr.Half, expr.Sub(expr.Add(a, b), expr.Abs(expr.Sub(a, b))))
	case expr.OpMax:
		return expr.Mul(expr.Half, expr.Add(a, b, expr.Abs(expr.Sub(a, b))))
	case expr.OpFactorial:
		return factorial(a)
	case expr.OpBeta:
		return expr.Div(expr.Mul(expr.Gamma(a), expr.Gamma(b)), expr.Gamma(expr.Add(a, b)))
	case expr.OpBinomial:
		return expr.Div(factorial(a), expr.Mul(factorial(b), factorial(expr.Sub(a, b))))
	}
	return nil
}

// workedOut expands the normal form of a derivative or a binder, whose needs must hold near the point.
// A variable that counts terms tends to ∞ through whole numbers, unless the count rounds it.
func (e expander) workedOut(t *expr.Term) expansion {
	sc, x := e.sc, expr.Sym(e.name)
	var near []*expr.Term
	if sign := sc.eventualSign(e.value); sign != 0 {
		near = append(near, expr.Gt(expr.Mul(expr.Int(int64(sign)), x), expr.Zero))
	}
	if (t.Op() == expr.OpSum || t.Op() == expr.OpProd) && t.Arg(2).Has(e.name) && isElementary(t.Arg(2)) && e.divergence(e.value) > 0 {
		near = append(near, expr.Integer(x))
	}
	var form *expr.Term
	inner := sc.Assume(near...)
	notes, err := sc.Attempt(func() { form = inner.Term(inner.Normal(t)) })
	if err != nil || form.Uses(expr.OpDeriv, expr.OpAt) || form.Uses(binders...) {
		Fail("it has a part with no closed form")
	}
	for _, note := range notes {
		if note.Prop == nil || !note.Prop.Has(e.name) {
			sc.Keep(note)
		} else if note.Kind == Need && !e.holdsNear(note.Prop) {
			Fail("it is not known to be defined near the point")
		}
	}
	return e.expand(form)
}

// holdsNear reports whether prop is a comparison that is known to hold near the point.
func (e expander) holdsNear(prop *expr.Term) bool {
	want, ok := allowed[prop.Op()]
	if !ok {
		return false
	}
	sign := e.sc.eventualSign(e.expand(expr.Sub(prop.Arg(1), prop.Arg(0))))
	return sign != 0 && signOf(number(sign)).within(want)
}
