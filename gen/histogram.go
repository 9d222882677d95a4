package gen

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
)

// A histogram is the vector whose entry j is Σ_i δ(bin_i, j). One pass over the data
// fills it, where the sums as written would take a pass for each entry.
type histogram struct {
	model.Variable
	sum *expr.Term // as written, for some j
	bin *expr.Term // in the variable of sum
}

// binOf reads t as Σ_{i=1}^N δ(bin_i, j) for a symbol j that is no input.
func binOf(t *expr.Term, inputs []model.Variable) (bin, j *expr.Term) {
	if t.Op() != expr.OpSum || !t.Arg(1).IsInt(1) || t.Body().Op() != expr.OpDelta {
		return nil, nil
	}
	for side, j := range t.Body().Args() {
		bin := t.Body().Arg(1 - side)
		if j.Op() == expr.OpSym && j.Name() != t.Name() && slices.Equal(expr.FreeSymbols(bin), []string{t.Name()}) &&
			!slices.ContainsFunc(inputs, func(v model.Variable) bool { return mentions(j, v) }) {
			return bin, j
		}
	}
	return nil, nil
}

// withHistogram rewrites a vector result of r in terms of a histogram, and gives the
// routine that takes that in place of the data. The histogram is nil if there is none.
func (r routine) withHistogram(result model.Result) (routine, model.Result, *histogram) {
	if len(result.Indices) != 1 || len(result.Cases) != 1 {
		return r, result, nil
	}
	var h *histogram
	length, c := result.Indices[0].Length, result.Cases[0]
	rewrite := func(t *expr.Term) *expr.Term {
		return expr.Rewrite(t, func(part *expr.Term) *expr.Term {
			bin, j := binOf(part, r.vars())
			if bin != nil && h == nil {
				h = &histogram{model.Variable{Name: expr.Fresh(`\mathrm{counts}`, c.Value), Shape: []string{length}}, part, bin}
			}
			if bin == nil || !bin.With(part.Name(), expr.Sym(h.sum.Name())).Equal(h.bin) || !part.Arg(2).Equal(h.sum.Arg(2)) {
				return part
			}
			return expr.Index(h.Name, j)
		})
	}
	c.Value, c.When = rewrite(c.Value), mapped(c.When, rewrite)
	if h == nil {
		return r, result, nil
	}
	whole := expr.And(append(c.When, expr.Defined(c.Value))...)
	kept, dropped := partition(r.inputs, func(v model.Variable) bool {
		return v.Name != length && (mentions(whole, v) || slices.ContainsFunc(v.Shape, whole.Has))
	})
	_, r.conditions = partition(r.conditions, func(prop *expr.Term) bool {
		return slices.ContainsFunc(dropped, func(v model.Variable) bool { return mentions(prop, v) || slices.ContainsFunc(v.Shape, prop.Has) })
	})
	r.conditions = append(r.conditions, about(h.Variable, func(count *expr.Term) *expr.Term { return expr.Le(expr.Zero, count) }))
	r.inputs, result.Cases = append(kept, h.Variable), []model.Case{c}
	return r, result, h
}

// code declares h in f, and fills it. A bin out of range belongs to no entry.
func (h *histogram) code(f *frame) []jen.Code {
	size := f.integer(expr.Sym(h.Shape[0]))
	f.bind(h.Variable, place{name: f.claim(identifier(h.Name))})
	inner, i := f.withIndex(h.sum.Name())
	inRange := inner.test(needed(h.inRange(), nil, nil)...)
	return []jen.Code{
		f.input(h.Variable).Op(":=").Make(jen.Index().Float64(), size),
		jen.For(jen.Id(i).Op(":=").Range().Add(f.integer(h.sum.Arg(2)))).Block(
			jen.If(inRange).Block(f.input(h.Variable).Index(inner.offset(h.bin)).Op("++"))),
	}
}

func (h *histogram) inRange() []*expr.Term {
	return []*expr.Term{expr.Integer(h.bin), expr.Le(expr.One, h.bin), expr.Le(h.bin, expr.Sym(h.Shape[0]))}
}

// at is p with the histogram of its data.
func (h *histogram) at(p point) point {
	counts := make([]float64, int(p.Numbers[h.Shape[0]]))
	for i := range int(p.value(h.sum.Arg(2))) {
		if q := p.with(h.sum.Name(), float64(i+1)); q.holds(h.inRange()...) {
			counts[int(q.value(h.bin))-1]++
		}
	}
	p.vars = append(slices.Clip(p.vars), h.Variable)
	return p.withRows(h.Variable, counts)
}
