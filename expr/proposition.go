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
