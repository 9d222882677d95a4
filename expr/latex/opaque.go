package latex

import (
	"slices"

	"github.com/ergo/ergo/expr"
)

// The names of the expr.OpOpaque terms that have a structure worth looking into.
// A bold letter or a [Matrix] is one under its own name, with its subscripts as operands.
const (
	Tuple     = "()"     // items; two of them may be an open interval
	Bracketed = "[]"     // items; two of them may be a closed interval
	LeftOpen  = "(]"     // from, to
	RightOpen = "[)"     // from, to
	Set       = `\{\}`   // items
	Run       = `\dots`  // lambda, from, to: the items x_1, …, x_N of a list
	Transpose = `^\top`  // x
	Norm      = `\|`     // x
	Grid      = "matrix" // rows, each a list
	Range     = `\in`    // set: both bounds of a sum or an integral over a set that has none
	Where     = "where"  // conditions: both bounds of a sum whose range is given by conditions
)

func opaque(name string, operands ...*expr.Term) *expr.Term {
	return expr.New(expr.OpOpaque, name, operands...)
}

func isOpaque(t *expr.Term, name string) bool { return t.Op() == expr.OpOpaque && t.Name() == name }

func list(items ...*expr.Term) *expr.Term { return expr.Call(expr.OpList, items...) }

// Relate is the proposition that left stands in a relation to right, or nil if
// no proposition says that. A list on either side is spread over the other.
func Relate(left *expr.Term, relation Relation, right *expr.Term) *expr.Term {
	lefts, rights := expr.Operands(expr.OpList, left), expr.Operands(expr.OpList, right)
	switch {
	case len(lefts) > 1 && len(rights) > 1:
		return nil
	case len(lefts) > 1:
		return forEach(lefts, func(x *expr.Term) *expr.Term { return Relate(x, relation, right) })
	case relation == Equal && (len(rights) > 1 || isOpaque(right, Run)):
		return membership(left, opaque(Set, rights...))
	case len(rights) > 1:
		return forEach(rights, func(x *expr.Term) *expr.Term { return Relate(left, relation, x) })
	case isOpaque(left, Run):
		return forEachInRun(left, right, func(x *expr.Term) *expr.Term { return Relate(x, relation, right) })
	case isOpaque(right, Run):
		return forEachInRun(right, left, func(x *expr.Term) *expr.Term { return Relate(left, relation, x) })
	case left.Op() == expr.OpList || right.Op() == expr.OpList:
		return nil
	}
	switch relation {
	case Equal, Defines, Equivalent:
		return expr.Eq(left, right)
	case DefinedBy:
		return expr.Eq(right, left)
	case NotEqual:
		return expr.Ne(left, right)
	case Less:
		return below(expr.OpLt, left, right)
	case LessEqual:
		return below(expr.OpLe, left, right)
	case Greater:
		return below(expr.OpLt, right, left)
	case GreaterEqual:
		return below(expr.OpLe, right, left)
	case In:
		return membership(left, right)
	}
	return nil
}

// below is a < b or a ≤ b. That a symbol is finite goes without saying.
func below(op expr.Op, a, b *expr.Term) *expr.Term {
	isVariable := func(t *expr.Term) bool { return t.Op() == expr.OpSym || t.Op() == expr.OpIndex }
	if expr.Infinity(a) < 0 && isVariable(b) || isVariable(a) && expr.Infinity(b) > 0 {
		return expr.True
	}
	return expr.Call(op, a, b)
}

func forEach(items []*expr.Term, say func(*expr.Term) *expr.Term) *expr.Term {
	props := make([]*expr.Term, len(items))
	for i, item := range items {
		if props[i] = say(item); props[i] == nil {
			return nil
		}
	}
	return expr.And(props...)
}

// forEachInRun says something of each item of a run. Of x_1, …, x_N it is said of x_k, and so for every index.
func forEachInRun(run, other *expr.Term, say func(*expr.Term) *expr.Term) *expr.Term {
	lambda := expr.Rename(run.Arg(0), expr.Fresh(run.Arg(0).Name(), other))
	if lambda.Body().Op() != expr.OpIndex || !run.Arg(1).IsInt(1) && !run.Arg(1).IsInt(0) || run.Arg(2).Op() == expr.OpNum {
		return nil
	}
	return say(lambda.Body())
}

// An extent is a set of reals, or of whole numbers, between two ends.
type extent struct {
	from, to         *expr.Term
	openFrom, openTo bool
	whole            bool
}

// extentOf describes an interval, a standard set of numbers, or a run of consecutive integers.
func extentOf(set *expr.Term) (extent, bool) {
	if set.Op() != expr.OpOpaque {
		return extent{}, false
	}
	everything := extent{from: expr.Neg(expr.Inf), to: expr.Inf}
	e := everything
	switch name := set.Name(); name {
	case Tuple, Bracketed, LeftOpen, RightOpen:
		if len(set.Args()) != 2 || set.Uses(expr.OpLambda) {
			return e, false
		}
		return extent{from: set.Arg(0), to: set.Arg(1), openFrom: name[0] == '(', openTo: name[1] == ')'}, true
	case Set:
		if len(set.Args()) != 1 || !isOpaque(set.Arg(0), Run) {
			return e, false
		}
		return extentOfRun(set.Arg(0))
	}
	if len(set.Name()) < len(`\mathbb{R}`) {
		return e, false
	}
	letter, marks := set.Name()[:len(`\mathbb{R}`)], set.Name()[len(`\mathbb{R}`):]
	e.whole = letter != `\mathbb{R}`
	switch {
	case letter != `\mathbb{R}` && letter != `\mathbb{Z}` && letter != `\mathbb{N}`:
		return e, false
	case slices.Contains([]string{"_0", `_{\ge0}`, "_0^+", "^+_0"}, marks):
		e.from = expr.Zero
	case marks == "" && letter != `\mathbb{N}`:
	case !slices.Contains([]string{"", "^+", "_+", "_{>0}", "^{>0}", "_{++}", `_{\ge1}`}, marks):
		return e, false
	case e.whole:
		e.from = expr.One
	default:
		e.from, e.openFrom = expr.Zero, true
	}
	return e, true
}

// extentOfRun reads a run that goes up by one, such as 0, 1, …, K − 1 or r, r + 1, ….
func extentOfRun(run *expr.Term) (extent, bool) {
	index, terms := expr.Sym(run.Arg(0).Name()), expr.Operands(expr.OpAdd, run.Arg(0).Body())
	others := slices.DeleteFunc(slices.Clone(terms), index.Equal)
	offset := expr.Add(others...)
	value := func(at *expr.Term) *expr.Term {
		if n, ok := offset.Int64(); ok && expr.Infinity(at) == 0 {
			return plus(at, n)
		}
		if n, ok := at.Int64(); ok {
			return plus(offset, n)
		}
		if expr.Infinity(at) != 0 {
			return at
		}
		return expr.Add(offset, at)
	}
	return extent{from: value(run.Arg(1)), to: value(run.Arg(2)), whole: true}, len(others) == len(terms)-1 && !offset.Has(index.Name())
}

// membership is the proposition that x is in set, or nil.
func membership(x, set *expr.Term) *expr.Term {
	if e, ok := extentOf(set); ok {
		var props []*expr.Term
		if e.whole && !isWholeStep(e.from) {
			return nil
		} else if e.whole {
			props = append(props, expr.Integer(x))
		}
		order := map[bool]expr.Op{true: expr.OpLt, false: expr.OpLe}
		if expr.Infinity(e.from) >= 0 {
			props = append(props, expr.Call(order[e.openFrom], e.from, x))
		}
		if expr.Infinity(e.to) <= 0 {
			props = append(props, expr.Call(order[e.openTo], x, e.to))
		}
		return expr.And(props...)
	}
	switch {
	case isOpaque(set, Set) && !slices.ContainsFunc(set.Args(), func(t *expr.Term) bool { return t.Uses(expr.OpOpaque, expr.OpGiven) }):
		return oneOf(x, set.Args())
	case isOpaque(set, `\cup`) && isOpaque(set.Arg(0), `\mathbb{N}`) && set.Arg(1).Equal(opaque(Set, expr.Zero)):
		return membership(x, opaque(`\mathbb{N}_0`))
	case isOpaque(set, `\setminus`) && isOpaque(set.Arg(1), Set):
		if in := membership(x, set.Arg(0)); in != nil {
			return expr.And(in, forEach(set.Arg(1).Args(), func(t *expr.Term) *expr.Term { return expr.Ne(x, t) }))
		}
	}
	return nil
}

// isWholeStep reports whether a run that starts at from can be taken to be of integers.
func isWholeStep(from *expr.Term) bool {
	return from.Op() != expr.OpDiv && (from.Op() != expr.OpNum || from.Rat().IsInt())
}

// oneOf says that x is one of the values: by a range, if they are consecutive integers.
func oneOf(x *expr.Term, values []*expr.Term) *expr.Term {
	consecutive := len(values) > 1
	choices := make([]*expr.Term, len(values))
	for i, value := range values {
		first, ok := values[0].Int64()
		consecutive = consecutive && ok && value.IsInt(first+int64(i))
		choices[i] = expr.Eq(x, value)
	}
	if consecutive {
		return expr.And(expr.Integer(x), expr.Le(values[0], x), expr.Le(x, values[len(values)-1]))
	}
	return expr.Or(choices...)
}
