package density

import (
	"math/big"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

func mentions(t *expr.Term, name string) bool { return t.Has(name) || t.HasFamily(name) }

func mentionsAny(t *expr.Term, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return mentions(t, name) })
}

// between puts x between those of the ends that are finite.
func between(lower, x, upper *expr.Term, below func(a, b *expr.Term) *expr.Term) []*expr.Term {
	var props []*expr.Term
	if expr.Infinity(lower) == 0 {
		props = append(props, below(lower, x))
	}
	if expr.Infinity(upper) == 0 {
		props = append(props, below(x, upper))
	}
	return props
}

func mapped[A, B any](items []A, change func(A) B) []B {
	changed := make([]B, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

func substAll(terms []*expr.Term, with expr.Bindings) []*expr.Term {
	return mapped(terms, func(t *expr.Term) *expr.Term { return expr.Subst(t, with) })
}

// appendNew appends the terms that list lacks, and never writes to list's array.
func appendNew(list []*expr.Term, terms ...*expr.Term) []*expr.Term {
	list = slices.Clip(list)
	for _, t := range terms {
		if !slices.ContainsFunc(list, t.Equal) {
			list = append(list, t)
		}
	}
	return list
}

// plus is t + n, added up if t is a whole number.
func plus(t *expr.Term, n int64) *expr.Term {
	if value, ok := t.Int64(); ok {
		return expr.Int(value + n)
	}
	switch {
	case n == 0 || expr.Infinity(t) != 0:
		return t
	case n < 0:
		return expr.Sub(t, expr.Int(-n))
	}
	return expr.Add(t, expr.Int(n))
}

// unsigned takes a written minus sign off t.
func unsigned(t *expr.Term) (magnitude *expr.Term, negative bool) {
	switch t.Op() {
	case expr.OpNeg:
		magnitude, negative = unsigned(t.Arg(0))
		return magnitude, !negative
	case expr.OpNum:
		if t.Rat().Sign() < 0 {
			return expr.Num(new(big.Rat).Neg(t.Rat())), true
		}
	case expr.OpMul, expr.OpDiv:
		if first, negative := unsigned(t.Arg(0)); negative {
			if t.Op() == expr.OpDiv {
				return expr.Div(first, t.Arg(1)), true
			}
			return times(append([]*expr.Term{first}, t.Args()[1:]...)...), true
		}
	}
	return t, false
}

// negated is −t, with no double sign.
func negated(t *expr.Term) *expr.Term {
	magnitude, negative := unsigned(t)
	if negative || magnitude.IsInt(0) {
		return magnitude
	}
	return expr.Neg(magnitude)
}

// times is a product with its ones left out and its signs in front.
func times(factors ...*expr.Term) *expr.Term {
	var kept []*expr.Term
	negative := false
	for _, factor := range factors {
		magnitude, flips := unsigned(factor)
		if magnitude.IsInt(0) {
			return expr.Zero
		}
		if negative = negative != flips; !magnitude.IsInt(1) {
			kept = append(kept, magnitude)
		}
	}
	if negative {
		return expr.Neg(expr.Mul(kept...))
	}
	return expr.Mul(kept...)
}

// total is a sum with its zeros left out.
func total(terms ...*expr.Term) *expr.Term {
	return expr.Add(slices.DeleteFunc(slices.Clone(terms), expr.Zero.Equal)...)
}

// power is base to the exponent, or base alone for an exponent of 1.
func power(base, exponent *expr.Term) *expr.Term {
	switch {
	case exponent.IsInt(0):
		return expr.One
	case exponent.IsInt(1) || base.IsInt(0) && exponent.Op() == expr.OpNum && exponent.Rat().Sign() > 0:
		return base
	case base.Equal(expr.Exp(expr.One)):
		return expr.Exp(exponent)
	}
	return expr.Pow(base, exponent)
}

func expectation(t *expr.Term) *expr.Term { return expr.Call(expr.OpExpect, t) }

// Labelled reads a numbered name such as d₁ as a symbol of its own, unless t has its family with another kind of subscript.
func Labelled(t *expr.Term) *expr.Term {
	isLabel := func(t *expr.Term) bool { return len(t.Args()) == 1 && t.Arg(0).Op() == expr.OpNum }
	families := map[string]bool{}
	for part := range t.All() {
		if part.Op() == expr.OpIndex && !isLabel(part) {
			families[part.Name()] = true
		}
	}
	return expr.Rewrite(t, func(part *expr.Term) *expr.Term {
		if part.Op() == expr.OpIndex && !families[part.Name()] {
			return expr.Sym(latex.Format(part))
		}
		return part
	})
}
