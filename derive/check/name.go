package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// isName reports whether t is a symbol, a member of a family or a call of a named function.
func isName(t *expr.Term) bool {
	return isVariable(t) || t.Op() == expr.OpApply
}

func isVariable(t *expr.Term) bool { return t.Op() == expr.OpSym || t.Op() == expr.OpIndex }

// isLetter reports whether t is a symbol or a bold letter.
func isLetter(t *expr.Term) bool {
	return t.Op() == expr.OpSym || t.Op() == expr.OpOpaque && len(t.Args()) == 0 && familyOf(t) != t.Name()
}

// familyOf names the members of a vector.
func familyOf(letter *expr.Term) string { return latex.Plain(letter.Name()) }

// isQuantity reports whether t is the sort of thing to which an equation gives a value: f(x), E[x²], log p(y), σ².
func isQuantity(t *expr.Term) bool {
	switch t.Op() {
	case expr.OpExpect:
		return true
	case expr.OpOpaque:
		return t.Name() != latex.Tuple && t.Name() != latex.Bracketed && t.Name() != latex.Set && t.Name() != latex.Grid
	case expr.OpLog:
		return t.Arg(0).Op() == expr.OpApply
	case expr.OpDeriv, expr.OpAbs:
		return isQuantity(t.Arg(0))
	case expr.OpPow:
		return (isVariable(t.Arg(0)) || isMatrixFunction(t.Arg(0))) && t.Arg(1).IsInt(2)
	}
	return isName(t)
}

// isClosed reports whether t is a number, however it is written.
func isClosed(t *expr.Term) bool { return !t.Uses(expr.OpOpaque, expr.OpBlank) && len(namesIn(t)) == 0 }

// nameOf tells apart a symbol, a family and a function that share a letter.
func nameOf(t *expr.Term) string {
	switch t.Op() {
	case expr.OpIndex:
		return t.Name() + "_"
	case expr.OpApply:
		return t.Name() + "("
	}
	return t.Name()
}

// atomOf is [nameOf], but also tells apart members of a family whose subscripts are not among bound.
func atomOf(t *expr.Term, bound []string) string {
	name := nameOf(t)
	if t.Op() == expr.OpIndex {
		for _, subscript := range t.Args() {
			if !slices.ContainsFunc(bound, subscript.Has) {
				name += subscript.String()
			}
			name += ","
		}
	}
	return name
}

// walk visits t and, while visit allows, its parts, with the variables bound at each.
func walk(t *expr.Term, bound []string, visit func(t *expr.Term, bound []string) bool) {
	if !visit(t, bound) {
		return
	}
	for i, arg := range t.Args() {
		walk(arg, boundIn(t, i, bound), visit)
	}
}

// boundIn adds to bound the variable that t binds in operand i, if any.
func boundIn(t *expr.Term, i int, bound []string) []string {
	switch {
	case i > 0 || !t.Op().IsBinder():
		return bound
	case t.Op().BindsFamily():
		return append(slices.Clip(bound), t.Name()+"_")
	}
	return append(slices.Clip(bound), t.Name())
}

func isFreeName(t *expr.Term, bound []string) bool {
	return isName(t) && !slices.Contains(bound, nameOf(t))
}

// namesIn lists the free names of terms by [nameOf], in order.
func namesIn(terms ...*expr.Term) []string {
	var names []string
	for _, t := range terms {
		walk(t, nil, func(t *expr.Term, bound []string) bool {
			if isFreeName(t, bound) {
				names = addNew(names, nameOf(t))
			}
			return true
		})
	}
	return names
}

// atomsIn lists the free names of t by [atomOf], in order. Subscripts do not count on their own.
func atomsIn(t *expr.Term) []string {
	var atoms []string
	walk(t, nil, func(t *expr.Term, bound []string) bool {
		if isFreeName(t, bound) {
			atoms = addNew(atoms, atomOf(t, bound))
		}
		return t.Op() != expr.OpIndex
	})
	return atoms
}

func addNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// without lists the items of a that are not in b.
func without[T comparable](a, b []T) []T {
	return slices.DeleteFunc(slices.Clone(a), func(item T) bool { return slices.Contains(b, item) })
}

// unshared lists the items that are in just one of a and b.
func unshared(a, b []string) []string { return append(without(a, b), without(b, a)...) }

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// arguments lists the subscripts of a member or the arguments of a call, from both sides of a bar.
func arguments(t *expr.Term) []*expr.Term {
	var all []*expr.Term
	for _, arg := range t.Args() {
		if arg.Op() == expr.OpGiven || arg.Op() == expr.OpList {
			all = append(all, arguments(arg)...)
		} else {
			all = append(all, arg)
		}
	}
	return all
}

// barred splits the arguments of a call at its bar. Without one, all come before.
func barred(call *expr.Term) (before, after []*expr.Term) {
	if args := call.Args(); len(args) > 0 && args[len(args)-1].Op() == expr.OpGiven {
		given := args[len(args)-1]
		return given.Arg(0).Args(), given.Arg(1).Args()
	}
	return call.Args(), nil
}

// letterOf strips a name of its fonts, accents, primes and labels.
func letterOf(name string) string {
	if end := strings.IndexAny(name, "_^'("); end > 0 {
		name = name[:end]
	}
	return strings.TrimRight(name[strings.LastIndex(name, "{")+1:], "}")
}

// isAccented reports whether a name is that of a statistic or an estimate, such as x̄ or p̂.
func isAccented(name string) bool {
	return slices.ContainsFunc([]string{`\bar{`, `\overline{`, `\hat{`, `\widehat{`, `\tilde{`}, func(accent string) bool {
		return strings.HasPrefix(name, accent)
	})
}

// isWord reports whether a name is one such as RSS, which always stands for something defined elsewhere.
func isWord(name string) bool { return strings.HasPrefix(name, `\mathrm{`) }

func isCapital(name string) bool {
	letter := strings.TrimPrefix(letterOf(name), `\`)
	return letter != "" && 'A' <= letter[0] && letter[0] <= 'Z'
}

// renamed is t with a symbol or a family under another name.
func renamed(t *expr.Term, from, to string) *expr.Term {
	return expr.Rewrite(t, func(t *expr.Term) *expr.Term {
		if t.Name() == from && (isVariable(t) || t.Op().IsBinder()) {
			return expr.New(t.Op(), to, t.Args()...)
		}
		return t
	})
}
