package expr

import "slices"

// Eq is a = b.
func Eq(a, b *Term) *Term { return Call(OpEq, a, b) }

// Ne is a ≠ b.
func Ne(a, b *Term) *Term { return Call(OpNe, a, b) }

// Lt is a < b.
func Lt(a, b *Term) *Term { return Call(OpLt, a, b) }

// Le is a ≤ b.
func Le(a, b *Term) *Term { return Call(OpLe, a, b) }

// Gt is a > b, held as b < a.
func Gt(a, b *Term) *Term { return Lt(b, a) }

// Ge is a ≥ b, held as b ≤ a.
func Ge(a, b *Term) *Term { return Le(b, a) }

// Integer says that x is a whole number.
func Integer(x *Term) *Term { return Call(OpInteger, x) }

// Defined says that x has a finite value.
func Defined(x *Term) *Term { return Call(OpDefined, x) }

// Implies says that conclusion holds wherever premise does.
func Implies(premise, conclusion *Term) *Term { return Call(OpImplies, premise, conclusion) }

// ForAll says that prop holds for every value of variable. Where the variable
// is a subscript, that is every index.
func ForAll(variable string, prop *Term) *Term { return New(OpForAll, variable, prop) }

// Not is the negation of comparisons joined by And and Or, where their terms are defined.
// It is nil for any other proposition.
func Not(prop *Term) *Term {
	switch prop.op {
	case OpEq:
		return Ne(prop.args[0], prop.args[1])
	case OpNe:
		return Eq(prop.args[0], prop.args[1])
	case OpLt:
		return Ge(prop.args[0], prop.args[1])
	case OpLe:
		return Gt(prop.args[0], prop.args[1])
	case OpAnd, OpOr:
		parts := make([]*Term, len(prop.args))
		for i, part := range prop.args {
			if parts[i] = Not(part); parts[i] == nil {
				return nil
			}
		}
		if prop.op == OpAnd {
			return Or(parts...)
		}
		return And(parts...)
	}
	return nil
}

// Unquantified is prop without the quantifiers in front of it.
func Unquantified(prop *Term) *Term {
	for prop.op == OpForAll {
		prop = prop.Body()
	}
	return prop
}

// Conjuncts lists the parts of props that must all hold.
func Conjuncts(props ...*Term) []*Term { return slices.Clone(Operands(OpAnd, And(props...))) }

// ForEveryIndex reads a statement about x_n as one about every n, for each free
// symbol that is a subscript in prop.
func ForEveryIndex(prop *Term) *Term {
	for _, name := range FreeSymbols(prop) {
		for part := range prop.All() {
			if part.op == OpIndex && slices.ContainsFunc(part.args, Sym(name).Equal) {
				prop = ForAll(name, prop)
				break
			}
		}
	}
	return prop
}

// Presumed lists what writing t takes for granted: that its denominators are not 0, and that the arguments
// of Γ are off its poles. It leaves out those with a bound variable, and those in a branch of a case.
func Presumed(t *Term) []*Term {
	var props []*Term
	if !t.Uses(OpDiv, OpPow, OpGamma, OpFactorial, OpBeta, OpPolygamma) || t.op == OpCases {
		return nil
	}
	for i, arg := range t.args {
		for _, prop := range Presumed(arg) {
			isBound := i == 0 && t.op.IsBinder() && prop.hasFree(t.name, nameBit(t.name), t.op.BindsFamily())
			if !isBound && !slices.ContainsFunc(props, prop.Equal) {
				props = append(props, prop)
			}
		}
	}
	var own []*Term
	switch t.op {
	case OpDiv:
		own = []*Term{Ne(t.args[1], Zero)}
	case OpPow:
		if n, ok := t.args[1].Int64(); ok && n < 0 {
			own = []*Term{Ne(t.args[0], Zero)}
		}
	case OpGamma, OpPolygamma:
		own = []*Term{Defined(Gamma(t.args[len(t.args)-1]))}
	case OpFactorial:
		own = []*Term{Defined(Gamma(Add(t.args[0], One)))}
	case OpBeta:
		own = []*Term{Defined(Gamma(t.args[0])), Defined(Gamma(t.args[1])), Defined(Gamma(Add(t.args...)))}
	}
	return append(props, slices.DeleteFunc(own, func(prop *Term) bool { return !prop.Uses(OpSym, OpIndex, OpApply) })...)
}
