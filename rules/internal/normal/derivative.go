package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// highestOrder is the greatest order of a derivative that is worked out.
const highestOrder = 12

// derivative differentiates the term as written, and only then uses the hypotheses.
// They may hold at one point alone: x = 2 does not make x² a constant.
func (sc *Scope) derivative(t *expr.Term) Frac {
	body, x := sc.unfolded(t.Arg(0), t.Arg(1)), t.Arg(1)
	if x.Op() != expr.OpSym && x.Op() != expr.OpIndex {
		Fail("a derivative must be in a variable")
	}
	if body.Op() == expr.OpSym && x.Op() == expr.OpSym && !body.Equal(x) && slices.ContainsFunc(sc.props, func(prop *expr.Term) bool {
		return isEquation(prop) && prop.Has(body.Name()) && prop.Has(x.Name()) && !isFact(prop)
	}) {
		Fail("an equation ties the variable of a derivative to its body without defining either")
	}
	order, ok := sc.Normal(t.Arg(2)).Small(highestOrder)
	if !ok || order < 0 {
		return sc.convergent(sc.verbatim(t))
	}
	if !isElementary(body) {
		body = sc.nearby(body, x)
	}
	isWhole := func(exponent *expr.Term) bool {
		// A bound index may have the name of a symbol of which something is known.
		return !body.Uses(binders...) && sc.knows(expr.Integer(exponent))
	}
	for done := range order {
		sc.Normal(body) // it must be defined
		next := expr.DiffKnowing(body, x, sc.law, isWhole)
		if next.Op() == expr.OpDeriv && next.Arg(0) == body {
			return sc.unopened(body, x, order-done)
		}
		sc.Spend(next.Size() / 4)
		if body = next; done+1 < order && body.Size() > 60 {
			body = sc.nearby(body, x)
		}
	}
	return sc.Normal(body)
}

// isFact reports whether the kernel marked an equation, by a sum of one term, as true at one point only.
func isFact(equation *expr.Term) bool {
	return equation.Arg(0).Op() == expr.OpAdd && len(equation.Arg(0).Args()) == 1
}

// unopened is a derivative that no law opens. A function known only by name is taken to be smooth.
func (sc *Scope) unopened(body, x *expr.Term, order int) Frac {
	for body.Op() == expr.OpDeriv && body.Arg(1).Equal(x) && body.Arg(2).Op() == expr.OpNum {
		inner, _ := body.Arg(2).Int64()
		body, order = body.Arg(0), order+int(inner)
	}
	v := sc.verbatim(expr.Call(expr.OpDeriv, body, x, expr.Int(int64(order))))
	for body.Op() == expr.OpDeriv {
		body = body.Arg(0)
	}
	if body.Op() == expr.OpApply && !slices.ContainsFunc(body.Args(), func(arg *expr.Term) bool { return !isPlain(arg) }) {
		return sc.valueOf(v)
	}
	return sc.convergent(v)
}

func isPlain(t *expr.Term) bool {
	return !t.Uses(expr.OpAbs, expr.OpSqrt, expr.OpPow, expr.OpMin, expr.OpMax, expr.OpAsin, expr.OpAcos) && isElementary(t)
}

func varies(t, x *expr.Term) bool {
	if x.Op() == expr.OpIndex {
		return t.HasFamily(x.Name())
	}
	return t.Has(x.Name())
}

// nearby simplifies t with only those hypotheses that still hold when x moves a little.
func (sc *Scope) nearby(t, x *expr.Term) *expr.Term {
	isOpen := func(prop *expr.Term) bool {
		for prop.Op() == expr.OpForAll && x.Op() == expr.OpIndex {
			prop = prop.Body()
		}
		isStrict := prop.Op() == expr.OpLt || prop.Op() == expr.OpNe
		return !varies(prop, x) || isStrict && isPlainOrPower(prop) || prop.Op() == expr.OpRandom
	}
	around := sc.without(func(prop *expr.Term) bool { return !isOpen(prop) })
	simpler := t
	if sc.provided(isOpen, func() { simpler = around.Term(around.Normal(t)) }) {
		return simpler
	}
	return t
}

// isPlainOrPower reports whether t is defined and continuous on an open set.
func isPlainOrPower(t *expr.Term) bool {
	for u := range t.All() {
		if u.Op() == expr.OpPow && u.Arg(1).Op() == expr.OpNum && u.Arg(1).Rat().IsInt() {
			continue
		}
		if !isPlain(expr.Call(u.Op())) {
			return false
		}
	}
	return true
}

// unfolded puts into t the hypotheses that define a name, so that d/dx sees through y = x².
func (sc *Scope) unfolded(t, x *expr.Term) *expr.Term {
	for range len(sc.props) {
		before := t
		for _, prop := range sc.props {
			var names []string
			for ; prop.Op() == expr.OpForAll; prop = prop.Body() {
				names = append(names, prop.Name())
			}
			if prop.Op() != expr.OpEq {
				if !slices.Contains(names, x.Name()) && mayDefine(prop, t, x) {
					Fail("a derivative cannot see through a hypothesis")
				}
				continue
			}
			name, value := prop.Arg(0), prop.Arg(1)
			isVariable := name.Op() == x.Op() && name.Name() == x.Name()
			switch op := name.Op(); {
			case op != expr.OpSym && op != expr.OpIndex && op != expr.OpApply && op != expr.OpExpect || expr.Replace(value, name, expr.Blank) != value:
			case name.Equal(x):
				if slices.ContainsFunc(expr.FreeSymbols(value), t.Has) {
					Fail("the variable of a derivative is defined in terms of its body's symbols")
				}
			case len(names) == 0 && op == expr.OpSym:
				t = expr.Unfold(t, expr.Bindings{name.Name(): value})
			case len(names) == 0 && (varies(value, x) || !varies(name, x)) && !t.Uses(binders...):
				t = expr.Replace(t, name, value)
			case len(names) > 0 && op != expr.OpExpect && !isVariable && len(name.Args()) == len(names):
				for _, arg := range slices.Backward(name.Args()) {
					if arg.Op() != expr.OpSym || !slices.Contains(names, arg.Name()) {
						Fail("a derivative cannot see through a hypothesis")
					}
					value = expr.Lambda(arg.Name(), value)
				}
				t = expr.Unfold(t, expr.Bindings{name.Name(): value})
			case varies(value, x) && !isVariable && (t.HasFamily(name.Name()) || op == expr.OpExpect && t.Uses(op)):
				Fail("a derivative cannot see through a hypothesis")
			}
		}
		if t == before {
			break
		}
	}
	return t
}

// mayDefine reports whether some part of prop gives a name in t a value that varies with x.
func mayDefine(prop, t, x *expr.Term) bool {
	switch prop.Op() {
	case expr.OpEq:
		name := prop.Arg(0)
		return (name.Op() == expr.OpSym || name.Op() == expr.OpIndex) && !varies(name, x) && varies(t, name) && varies(prop.Arg(1), x)
	case expr.OpImplies:
		return mayDefine(prop.Arg(1), t, x)
	}
	return (prop.Op() == expr.OpAnd || prop.Op() == expr.OpOr || prop.Op() == expr.OpForAll) &&
		slices.ContainsFunc(prop.Args(), func(part *expr.Term) bool { return mayDefine(part, t, x) })
}

// SeesThrough reports whether a derivative in t would differentiate a name that the hypotheses define.
func (sc *Scope) SeesThrough(t *expr.Term) bool {
	for u := range t.All() {
		if u.Op() != expr.OpDeriv || u.Arg(1).Op() != expr.OpSym {
			continue
		}
		if x := u.Arg(1); t.Has(x.Name()) && varies(sc.unfolded(u.Arg(0).With(x.Name(), expr.Zero), x), x) {
			return true
		}
	}
	return false
}

// at is the value of a body at a point. At an infinite point it is the limit.
func (sc *Scope) at(t *expr.Term) (value Frac) {
	point := sc.Extended(t.Arg(1))
	if point.Infinity != 0 {
		return sc.Normal(expr.Limit(t.Name(), sc.TermOf(point), 0, t.Body()))
	}
	if !t.Body().Uses(expr.OpDeriv) {
		return sc.Normal(t.Body().With(t.Name(), t.Arg(1)))
	}
	// The variable takes its value only after the derivatives are worked out. Strict bounds near the point help with that.
	t = sc.Apart(t)
	x, at := expr.Sym(t.Name()), sc.Term(point.Frac)
	near := []*expr.Term{expr.Eq(expr.Neg(x), expr.Neg(at))}
	notes, _ := sc.Attempt(func() { sc.Normal(t.Body()) })
	for _, need := range Props(notes, Need) {
		if need.Op() == expr.OpLt && sc.knows(need.With(t.Name(), at)) {
			near = append(near, need)
		}
	}
	sc.Under(t, func(inner *Scope) { value = inner.Assume(near...).Normal(t.Body()) })
	if sc.Mentions(value, t.Name()) {
		return poly.Of(sc.verbatim(t))
	}
	return value
}
