package gen

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
)

// A fault is a way in which slices can have the wrong shape, and the message for it.
type fault struct {
	found  operand
	format string
	args   []jen.Code
}

// shapeFaults lists what can be wrong with the shapes of vars, which are bound in f. Empty
// slices are faults if empty is the start of a message for that, and matrices always.
func (f *frame) shapeFaults(vars []model.Variable, empty string) []fault {
	var faults []fault
	for _, v := range vars {
		if len(v.Shape) == 0 {
			continue
		}
		name, length := f.nameOf(v), atom(jen.Len(f.input(v)))
		if first, depth, _ := sizedBy(f.vars, v.Shape[0]); first.Name != v.Name {
			other := f.length(v.Shape[0])
			faults = append(faults, fault{binary(length, token.NEQ, atom(other)),
				"unequal lengths: len(" + name + ") is %d, but len(" + f.nameOf(first) + strings.Repeat("[0]", depth) + ") is %d", []jen.Code{length, other}})
		} else if empty != "" || len(v.Shape) == 2 {
			faults = append(faults, fault{found: binary(length, token.EQL, literal(0)), format: empty + name + " is empty"})
		}
		if len(v.Shape) == 2 {
			inner, n := f.withIndex("n")
			width := atom(f.length(v.Shape[1]))
			even := binary(atom(jen.Len(inner.input(v).Index(jen.Id(n)))), token.EQL, width)
			faults = append(faults,
				fault{unary(token.NOT, atom(rtCall("All", length, indexFunc(n, jen.Bool(), even)))),
					"unequal lengths: every row of " + name + " must have %d entries", []jen.Code{width}},
				fault{found: binary(width, token.EQL, literal(0)), format: empty + "the rows of " + name + " are empty"})
		}
	}
	return faults
}

// bail writes one statement that runs leave if there is a fault, or if one of props fails.
func (f *frame) bail(faults []fault, props []*expr.Term, leave ...jen.Code) jen.Code {
	bad := mapped(faults, func(fault fault) operand { return fault.found })
	if len(props) > 0 {
		bad = append(bad, f.fails(props...))
	}
	if len(bad) == 0 {
		return jen.Null()
	}
	return jen.If(joined(token.LOR, bad)).Block(leave...)
}

// A validator writes the statements by which a function returns an error for bad inputs.
type validator struct {
	*frame
	function string
	data     bool         // the inputs are observations or counts
	tallies  []*expr.Term // the numbers of observations
}

func (v validator) validate(vars []model.Variable, conditions, known []*expr.Term) []jen.Code {
	empty := "the vector "
	if v.data {
		empty = "no data: "
	}
	props := needed(withFinite(conditions, vars...), append(nonempty(v.vars), known...), v.vars)
	return append(mapped(v.shapeFaults(vars, empty), v.report), v.requireAll(props...)...)
}

func (v validator) requireAll(props ...*expr.Term) []jen.Code {
	return mapped(v.fuseLoops(expr.Conjuncts(props...)), v.require)
}

func (v validator) report(f fault) jen.Code {
	problem := jen.Qual("errors", "New").Call(jen.Lit(strings.ReplaceAll(v.function+": "+f.format, "%%", "%")))
	if len(f.args) > 0 {
		problem = jen.Qual("fmt", "Errorf").Call(append([]jen.Code{jen.Lit(v.function + ": " + f.format)}, f.args...)...)
	}
	return jen.If(f.found).Block(jen.Return(jen.Nil(), problem))
}

// require names the inputs that prop is about, with their values, and then prop.
func (v validator) require(prop *expr.Term) jen.Code {
	if prop.Op() == expr.OpForAll {
		length := v.integer(indexRange(prop, v.vars))
		var k string
		v.frame, k = v.withIndex(prop.Name())
		loop := jen.For(jen.Id(k).Op(":=").Range().Add(length)).Block(v.requireAll(prop.Body())...)
		if sure := v.between(prop); sure != nil {
			return jen.If(jen.Op("!").Add(sure)).Block(loop)
		}
		return loop
	}
	f := fault{found: v.fails(prop)}
	var subjects []string
	for _, part := range v.subjects(prop) {
		label := ""
		switch {
		case part.Op() == expr.OpIndex:
			label = v.place(symbol{part.Name(), true}).name
			for _, subscript := range part.Args() {
				label, f.args = label+"[%d]", append(f.args, v.offset(subscript))
			}
		case part.Op() == expr.OpSum:
			label = escape(show(part))
		case v.counts(part):
			sized, _, _ := sizedBy(v.vars, part.Name())
			subjects, f.args = append(subjects, escape(show(part))+" = %d, the length of "+v.nameOf(sized)), append(f.args, v.integer(part))
			continue
		default:
			label = v.place(symbol{name: part.Name()}).name
		}
		subjects, f.args = append(subjects, label+" = %v"), append(f.args, v.number(part))
	}
	f.format = cmp.Or(strings.Join(subjects, ", "), "the inputs do not qualify")
	itself := func(t *expr.Term) bool { return len(subjects) == 1 && v.subjects(prop)[0].Equal(t) }
	switch positive := prop.Op() == expr.OpLt && prop.Arg(0).IsInt(0) || prop.Op() == expr.OpLe && prop.Arg(0).IsInt(1); {
	case prop.Op() == expr.OpInteger && itself(prop.Arg(0)):
		f.format += " is not a whole number"
	case prop.Op() == expr.OpDefined && itself(prop.Arg(0)):
		f.format += " is not finite"
	case v.data && prop.Op() == expr.OpLe && prop.Arg(0).IsInt(0) && itself(prop.Arg(1)):
		f.format += " is negative or NaN"
	case v.data && positive && slices.ContainsFunc(v.tallies, prop.Arg(1).Equal):
		f.format = "no data: " + f.format + ", but " + escape(show(prop)) + " is required"
	default:
		f.format += ", but " + escape(show(prop)) + " is required"
	}
	return v.report(f)
}

// between is a test in vectors that implies forAll, if that says only that data are finite and have at most one bound on each side.
func (v validator) between(forAll *expr.Term) jen.Code {
	subjects := v.subjects(forAll.Body())
	if !v.data || len(subjects) != 1 || !subjects[0].Equal(expr.Index(subjects[0].Name(), expr.Sym(forAll.Name()))) {
		return nil
	}
	var low, high *expr.Term
	for _, prop := range expr.Conjuncts(forAll.Body()) {
		switch {
		case low == nil && boundsBelow(prop, subjects[0]):
			low = prop.Arg(0)
		case high == nil && boundsAbove(prop, subjects[0]):
			high = prop.Arg(1)
		case !prop.Equal(expr.Defined(subjects[0])):
			return nil
		}
	}
	return rtCall("Between", v.place(symbol{subjects[0].Name(), true}).code(), v.number(cmp.Or(low, expr.Neg(expr.Inf))), v.number(cmp.Or(high, expr.Inf)))
}

// subjects are the inputs, entries and sums in t whose values explain why it fails.
func (v validator) subjects(t *expr.Term) []*expr.Term {
	switch t.Op() {
	case expr.OpSym:
		if v.indices[t.Name()] != "" {
			return nil
		}
		return []*expr.Term{t}
	case expr.OpIndex, expr.OpSum:
		if isDelicate(t) {
			return nil
		}
		return []*expr.Term{t}
	case expr.OpForAll, expr.OpProd:
		return nil
	}
	var all []*expr.Term
	for _, arg := range t.Args() {
		for _, part := range v.subjects(arg) {
			if !slices.ContainsFunc(all, part.Equal) {
				all = append(all, part)
			}
		}
	}
	return all
}

// escape keeps text as it is in a format string.
func escape(text string) string { return strings.ReplaceAll(text, "%", "%%") }
