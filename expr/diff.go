package expr

import "slices"

// The laws of differentiation, by the IDs of the rules that state them.
const (
	lawSum       = "sum-rule"
	lawProduct   = "product-rule"
	lawQuotient  = "quotient-rule"
	lawPower     = "power-rule"
	lawChain     = "chain-rule"
	lawFunction  = "known-derivative"
	lawComponent = "derivative-in-one-component"
	lawBounds    = "derivative-of-integral"
)

// Diff differentiates t once in x, which is a symbol or a member of a family,
// and tells used, unless it is nil, the ID of each law that it applies.
//
// Wherever t and the result are both defined, t is differentiable and the result
// is its derivative, provided that functions known only by name are smooth. So
// the result divides by u where t has |u| or √u. A part that no law opens, such
// as an integral with x in its integrand, stays under an [OpDeriv].
func Diff(t, x *Term, used func(law string)) *Term {
	return DiffKnowing(t, x, used, func(*Term) bool { return false })
}

// DiffKnowing is [Diff] for a caller who knows that some exponents are whole numbers.
// The derivative of such a power does not divide by its base.
func DiffKnowing(t, x *Term, used func(law string), isWhole func(exponent *Term) bool) *Term {
	if used == nil {
		used = func(string) {}
	}
	return differentiator{x, used, isWhole}.diff(t)
}

type differentiator struct {
	x       *Term
	used    func(law string)
	isWhole func(exponent *Term) bool
}

func (d differentiator) varies(t *Term) bool {
	if d.x.op == OpIndex {
		return t.HasFamily(d.x.name)
	}
	return t.Has(d.x.name)
}

func (d differentiator) diff(t *Term) *Term {
	switch {
	case t.Equal(d.x):
		return One
	case !d.varies(t):
		return Zero
	case t.size > 1<<16:
		return Deriv(t, d.x)
	case t.op.IsBinder():
		return d.binder(t)
	}
	switch t.op {
	case OpIndex:
		return d.component(t)
	case OpAdd:
		d.used(lawSum)
		return d.total(t.args, func(i int) *Term { return d.diff(t.args[i]) })
	case OpNeg:
		return Neg(d.diff(t.args[0]))
	case OpMul:
		return d.product(t.args)
	case OpDiv:
		return d.quotient(t.args[0], t.args[1])
	case OpPow:
		return d.power(t.args[0], t.args[1])
	case OpDeriv:
		// The inner derivative is opened first, unless it is one that no law opens.
		if n, ok := t.args[2].Int64(); ok && n >= 0 && n <= 16 {
			inner := t.args[0]
			for range n {
				inner = DiffKnowing(inner, t.args[1], d.used, d.isWhole)
			}
			if !inner.Uses(OpDeriv) {
				return d.diff(inner)
			}
		}
		return Deriv(t, d.x)
	}
	for i, arg := range t.args {
		if d.varies(arg) && partial(t, i) == nil {
			return Deriv(t, d.x)
		}
	}
	if t.op != OpApply {
		d.used(lawFunction)
	}
	return d.total(t.args, func(i int) *Term { return d.chain(partial(t, i), t.args[i]) })
}

// total adds part(i) over the operands that vary.
func (d differentiator) total(args []*Term, part func(i int) *Term) *Term {
	var parts []*Term
	for i, arg := range args {
		if d.varies(arg) {
			parts = append(parts, part(i))
		}
	}
	return Add(parts...)
}

func (d differentiator) chain(outer, inner *Term) *Term {
	if inner.Equal(d.x) {
		return outer
	}
	d.used(lawChain)
	return times(outer, d.diff(inner))
}

func times(factors ...*Term) *Term {
	return Mul(slices.DeleteFunc(slices.Clone(factors), One.Equal)...)
}

func (d differentiator) product(factors []*Term) *Term {
	varying := 0
	return d.total(factors, func(i int) *Term {
		if varying++; varying == 2 {
			d.used(lawProduct)
		}
		changed := make([]*Term, len(factors))
		for j, factor := range factors {
			changed[j] = strictly(factor)
		}
		changed[i] = d.diff(factors[i])
		return times(changed...)
	})
}

// strictly keeps a logarithm from being forgiven under 0·log 0 = 0, which holds at a point and not near it.
func strictly(factor *Term) *Term {
	if factor.op == OpLog {
		return Call(OpPow, factor, One)
	}
	return factor
}

func (d differentiator) quotient(top, bottom *Term) *Term {
	if !d.varies(bottom) {
		return Div(d.diff(top), bottom)
	}
	d.used(lawQuotient)
	below := Neg(Div(times(top, d.diff(bottom)), Pow(bottom, Two)))
	if !d.varies(top) {
		return below
	}
	return Add(Div(d.diff(top), bottom), below)
}

func (d differentiator) power(base, exponent *Term) *Term {
	return d.total([]*Term{base, exponent}, func(i int) *Term {
		if i == 1 {
			d.used(lawFunction)
			return d.chain(Mul(Exp(Mul(exponent, Log(base))), strictly(Log(base))), exponent)
		}
		d.used(lawPower)
		n, whole := exponent.Int64()
		switch {
		case whole && n == 0:
			return Mul(Zero, d.diff(base))
		case whole:
			return d.chain(Mul(exponent, Pow(base, Int(n-1))), base)
		case d.isWhole(exponent):
			return d.chain(Mul(exponent, Pow(base, Sub(exponent, One))), base)
		}
		return d.chain(Mul(exponent, Div(Pow(base, exponent), base)), base)
	})
}

// component uses ∂x_i/∂x_j = δ_ij.
func (d differentiator) component(t *Term) *Term {
	if d.x.op != OpIndex || t.name != d.x.name || slices.ContainsFunc(t.args, d.varies) {
		return Deriv(t, d.x)
	}
	if len(t.args) != len(d.x.args) {
		return Zero
	}
	d.used(lawComponent)
	deltas := make([]*Term, len(t.args))
	for i, subscript := range t.args {
		deltas[i] = Call(OpDelta, subscript, d.x.args[i])
	}
	return Mul(deltas...)
}

func (d differentiator) binder(t *Term) *Term {
	if d.x.Has(t.name) {
		t = Rename(t, Fresh(t.name, t, d.x))
	}
	body, k := t.Body(), t.name
	fixedAndFinite := !slices.ContainsFunc(t.args[1:], func(b *Term) bool { return d.varies(b) || b.Uses(OpInf) })
	switch {
	case t.op == OpSum && fixedAndFinite:
		d.used(lawSum)
		return Sum(k, t.args[1], t.args[2], d.diff(body))
	case t.op == OpProd && fixedAndFinite:
		d.used(lawProduct)
		return Mul(t, Sum(k, t.args[1], t.args[2], Div(d.diff(body), body)))
	case t.op == OpAt && !d.varies(t.args[1]) && !t.args[1].Uses(OpInf):
		return At(k, t.args[1], d.diff(body))
	case t.op == OpAt && !body.Uses(OpDeriv):
		return d.diff(body.With(k, t.args[1]))
	case t.op == OpIntegral && !d.varies(body) && isSmooth(body):
		d.used(lawBounds)
		return d.total(t.args, func(i int) *Term {
			// Multiplying by 0 the derivative of the integrand keeps the bound inside its domain.
			value := Add(body, Mul(Zero, Diff(body, Sym(k), nil))).With(k, t.args[i])
			if i == 1 {
				value = Neg(value)
			}
			return d.chain(value, t.args[i])
		})
	}
	return Deriv(t, d.x)
}

func isSmooth(t *Term) bool { return !t.Uses(OpFloor, OpCases, OpDelta, OpMin, OpMax) }

// partial is the derivative of a function in its operand i, or nil if none is known.
func partial(t *Term, i int) *Term {
	u := t.args[i]
	square := Pow(u, Two)
	switch t.op {
	case OpSqrt:
		return Div(One, Mul(Two, t))
	case OpExp:
		return t
	case OpLog:
		return Div(One, u)
	case OpAbs:
		return Div(t, u)
	case OpSin:
		return Call(OpCos, u)
	case OpCos:
		return Neg(Call(OpSin, u))
	case OpTan:
		return Add(One, Pow(t, Two))
	case OpAsin:
		return Div(One, Sqrt(Sub(One, square)))
	case OpAcos:
		return Neg(Div(One, Sqrt(Sub(One, square))))
	case OpAtan:
		return Div(One, Add(One, square))
	case OpSinh:
		return Call(OpCosh, u)
	case OpCosh:
		return Call(OpSinh, u)
	case OpTanh:
		return Sub(One, Pow(t, Two))
	case OpErf:
		return Mul(Div(Two, Sqrt(Pi)), Exp(Neg(square)))
	case OpGamma:
		return Mul(t, Digamma(u))
	case OpFactorial:
		return Mul(t, Digamma(Add(u, One)))
	case OpBeta:
		return Mul(t, Sub(Digamma(u), Digamma(Add(t.args...))))
	case OpBinomial:
		rest := Digamma(Add(Sub(t.args[0], t.args[1]), One))
		if i == 0 {
			return Mul(t, Sub(Digamma(Add(u, One)), rest))
		}
		return Mul(t, Sub(rest, Digamma(Add(u, One))))
	case OpPolygamma:
		if n, ok := t.args[0].Int64(); ok && i == 1 {
			return Call(OpPolygamma, Int(n+1), u)
		}
	case OpApply:
		if len(t.args) == 1 && u.op != OpGiven && u.op != OpList && !u.op.IsProposition() {
			return Apply(t.name+"'", u)
		}
	}
	return nil
}
