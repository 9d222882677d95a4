package gen

import (
	"go/token"
	"math"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/gen/internal/lower"
)

// A formula is a result with a plan for each of its cases.
type formula struct {
	model.Result
	vars      []model.Variable // all that it is computed from
	given     []*expr.Term     // what the caller has tested
	absolute  bool             // errors are measured against max(|value|, 1)
	plans     []*lower.Plan    // nil for an infinite value
	histogram *histogram       // among vars, if the caller makes one from the data
}

func newFormula(result model.Result, vars []model.Variable, given []*expr.Term, absolute bool) *formula {
	result.Cases = splitDiagonal(splitCases(result.Cases), result.Indices, given)
	limits := loopLimits(result, vars)
	for i, c := range result.Cases { // a proof now costs less than a loop at every call
		_, result.Cases[i].When = partition(flattened(slices.Concat(c.When, limits)...), func(prop *expr.Term) bool { return (prop.Uses(expr.OpSum) || isDelicate(prop)) && proved(prop, given) })
	}
	f := &formula{Result: result, vars: vars, given: given, absolute: absolute}
	var fixed []model.Variable
	if len(result.Indices) > 0 {
		fixed = vars
	}
	for i := range result.Cases {
		f.plans = append(f.plans, f.lower(i, fixed))
	}
	return f
}

// maxSteps bounds an input that says how long a loop or a result is.
const maxSteps = 100_000_000

func isLimit(prop *expr.Term) bool { return prop.Op() == expr.OpLe && prop.Arg(1).IsInt(maxSteps) }

// loopLimits keeps within maxSteps each bound of a sum or a product, and each length of the result, that inputs give.
func loopLimits(result model.Result, vars []model.Variable) []*expr.Term {
	bounds := mapped(result.Indices, func(index model.Index) *expr.Term { return expr.Sym(index.Length) })
	for _, c := range result.Cases {
		for part := range c.Value.All() {
			if part.Op() == expr.OpSum || part.Op() == expr.OpProd {
				bounds = append(bounds, expr.Neg(part.Arg(1)), part.Arg(2))
			}
		}
	}
	var limits []*expr.Term
	for _, bound := range bounds {
		names := expr.FreeSymbols(bound)
		isInput := func(name string) bool {
			return slices.ContainsFunc(vars, func(v model.Variable) bool { return symbolOf(v) == symbol{name: name} })
		}
		limit := expr.Le(bound, expr.Int(maxSteps))
		if _, others := partition(names, isInput); len(names) > 0 && len(others) == 0 && !entailed(limit, limits) {
			limits = append(limits, limit)
		}
	}
	return limits
}

// splitCases turns a value that is itself written by cases into cases of the result.
func splitCases(cases []model.Case) []model.Case {
	var all []model.Case
	for _, c := range cases {
		if c.Value.Op() != expr.OpCases {
			all = append(all, c)
			continue
		}
		for pair := range slices.Chunk(c.Value.Args(), 2) {
			all = append(all, splitCases([]model.Case{{Value: pair[0], When: append(slices.Clone(c.When), pair[1])}})...)
		}
	}
	return all
}

// splitDiagonal gives the diagonal of a matrix a case of its own, in place of a Kronecker delta.
func splitDiagonal(cases []model.Case, indices []model.Index, given []*expr.Term) []model.Case {
	if len(indices) != 2 {
		return cases
	}
	row, column := expr.Sym(indices[0].Name), expr.Sym(indices[1].Name)
	delta := expr.Call(expr.OpDelta, row, column)
	var all []model.Case
	for _, c := range cases {
		split := []model.Case{
			{Value: withoutIdentities(expr.Replace(c.Value, delta, expr.One)), When: append(slices.Clone(c.When), expr.Eq(row, column))},
			{Value: withoutIdentities(expr.Replace(c.Value, delta, expr.Zero)), When: append(slices.Clone(c.When), expr.Ne(row, column))},
		}
		if split[0].Value.Equal(split[1].Value) || slices.ContainsFunc(split, func(part model.Case) bool {
			return !proved(expr.Eq(part.Value, c.Value), slices.Concat(given, part.When))
		}) {
			split = []model.Case{c}
		}
		all = append(all, split...)
	}
	return all
}

// withoutIdentities is t with no term that is 0, and no factor that is 0 or 1.
func withoutIdentities(t *expr.Term) *expr.Term {
	return expr.Rewrite(t, func(t *expr.Term) *expr.Term {
		without := func(n int64) []*expr.Term {
			return slices.DeleteFunc(slices.Clone(t.Args()), func(arg *expr.Term) bool { return arg.IsInt(n) })
		}
		switch op := t.Op(); {
		case op == expr.OpAdd:
			return expr.Add(without(0)...)
		case op == expr.OpMul && len(without(0)) < len(t.Args()):
			return expr.Zero
		case op == expr.OpMul:
			return expr.Mul(without(1)...)
		}
		return t
	})
}

// lower plans case i, with the work that needs only the fixed inputs set apart.
func (f *formula) lower(i int, fixed []model.Variable) *lower.Plan {
	c := f.Cases[i]
	if expr.Infinity(c.Value) != 0 {
		return nil
	}
	given := slices.Concat(f.given, c.When)
	for _, earlier := range f.Cases[:i] {
		if failed := expr.Not(expr.And(earlier.When...)); failed != nil {
			given = append(given, failed)
		}
	}
	plan, err := lower.Lower(lower.Request{
		Term: c.Value, Given: flattened(given...), Inputs: f.vars, Absolute: f.absolute,
		Indices: mapped(f.Indices, func(index model.Index) string { return index.Name }),
		Fixed:   mapped(fixed, func(v model.Variable) string { return v.Name }),
	})
	if err != nil {
		refuse("%s: %w", f.Title, err)
	}
	return plan
}

// floor is the size below which errors count as absolute.
func (f *formula) floor() float64 {
	if f.absolute {
		return 1
	}
	return 0
}

// isPartial reports whether every case has conditions of its own, so that none may hold.
func (f *formula) isPartial() bool {
	return !slices.ContainsFunc(f.Cases, func(c model.Case) bool { return len(needed(c.When, f.given, f.vars)) == 0 })
}

// match is the case that holds at p, or −1.
func (f *formula) match(p point) int {
	return slices.IndexFunc(f.Cases, func(c model.Case) bool { return p.holds(c.When...) })
}

// entries extends p by each value of the indices, the last changing fastest.
func (f *formula) entries(p point) []point {
	if f.histogram != nil {
		p = f.histogram.at(p)
	}
	points := []point{p}
	for _, index := range f.Indices {
		var more []point
		for _, q := range points {
			for k := range int(p.Numbers[index.Length]) {
				more = append(more, q.with(index.Name, float64(k+1)))
			}
		}
		points = more
	}
	return points
}

// computed is what the generated code gives for one entry.
func (f *formula) computed(p point) float64 {
	switch i := f.match(p); {
	case i < 0:
		return math.NaN()
	case f.plans[i] == nil:
		return p.value(f.Cases[i].Value)
	default:
		return p.run(f.plans[i], f.Indices)
	}
}

// exact is what it should give.
func (f *formula) exact(p point) (float64, error) {
	if i := f.match(p); i >= 0 {
		return p.reference(f.Cases[i].Value)
	}
	return math.NaN(), nil
}

// size is the number of entries, as an int.
func (f *formula) size(in *frame) jen.Code {
	size := jen.Null()
	for i, index := range f.Indices {
		if i > 0 {
			size.Op("*")
		}
		size.Add(in.integer(expr.Sym(index.Length)))
	}
	return size
}

// cases writes statements that return the value of the first case that holds.
func (f *formula) cases(in *frame) []jen.Code {
	return f.choose(in, f.test(in), func(i int) []jen.Code { return in.writer(f.plans[i]).whole() })
}

// test writes the condition of each case.
func (f *formula) test(in *frame) func(i int) operand {
	return func(i int) operand { return in.test(needed(f.Cases[i].When, f.given, f.vars)...) }
}

func (f *formula) choose(in *frame, holds func(i int) operand, value func(i int) []jen.Code) []jen.Code {
	var code []jen.Code
	for i := range f.Cases {
		var body []jen.Code
		if f.plans[i] == nil {
			body = []jen.Code{jen.Return(in.number(f.Cases[i].Value))}
		} else {
			body = value(i)
		}
		if len(needed(f.Cases[i].When, f.given, f.vars)) == 0 {
			return append(code, body...)
		}
		code = append(code, jen.If(holds(i)).Block(body...))
	}
	return append(code, returnNaN())
}

// fill writes statements that put every entry in dst. What does not depend on the indices is done once.
func (f *formula) fill(in *frame, dst string) []jen.Code {
	var code []jen.Code
	writers, tests := make([]planWriter, len(f.Cases)), make([][]operand, len(f.Cases))
	varying, shared := make([][]*expr.Term, len(f.Cases)), map[string]place{}
	for i, c := range f.Cases {
		var steady []*expr.Term
		varying[i], steady = partition(needed(c.When, f.given, f.vars), func(prop *expr.Term) bool {
			return slices.ContainsFunc(f.Indices, func(index model.Index) bool { return prop.Has(index.Name) })
		})
		if len(steady) > 0 {
			name := in.numbered("case", 1)
			code, tests[i] = append(code, jen.Id(name).Op(":=").Add(in.test(steady...))), []operand{atom(jen.Id(name))}
		}
		if f.plans[i] != nil {
			writers[i] = in.writer(f.plans[i])
			code = append(code, writers[i].once(f.plans[i].Setup, shared)...)
		}
		if len(steady)+len(varying[i]) == 0 {
			break
		}
	}
	if len(f.Indices) == 1 && len(varying[0]) == 0 {
		code = append(code, writers[0].inVectors(dst, f.Indices, tests[0]))
	}
	entry, inner := in.claim("entry"), in
	var indices []jen.Code
	for _, index := range f.Indices {
		var name string
		inner, name = inner.withIndex(index.Name)
		indices = append(indices, jen.Id(name))
	}
	body := f.choose(inner, func(i int) operand {
		if len(varying[i]) > 0 {
			tests[i] = append(tests[i], inner.test(varying[i]...))
		}
		return joined(token.LAND, tests[i])
	}, func(i int) []jen.Code {
		writers[i].frame = inner
		return writers[i].attempts(f.plans[i].Attempts, true)
	})
	at := jen.Add(indices[0])
	if len(indices) == 2 {
		at.Op("*").Add(in.integer(expr.Sym(f.Indices[1].Length))).Op("+").Add(indices[1])
	}
	loop := jen.Null()
	for i, c := range f.Cases {
		// The loop holds the first attempt of each case, and calls entry only if that declines.
		var first []jen.Code
		if f.plans[i] != nil {
			first = writers[i].first(jen.Id(dst).Index(at), jen.Continue())
		}
		if i > 0 {
			loop.Else()
		}
		if len(needed(c.When, f.given, f.vars)) > 0 {
			loop.If(joined(token.LAND, tests[i])).Block(first...)
			continue
		}
		if i > 0 {
			loop.Block(first...)
		} else {
			loop.Add(lines(first))
		}
		break
	}
	over := func(i int, body ...jen.Code) *jen.Statement {
		return jen.For(jen.Add(indices[i]).Op(":=").Range().Add(in.integer(expr.Sym(f.Indices[i].Length)))).Block(body...)
	}
	store := jen.Id(dst).Index(at).Op("=").Id(entry).Call(indices...)
	loop.Line().Add(store)
	for i := range slices.Backward(f.Indices) {
		loop = over(i, loop)
	}
	code = append(code, jen.Id(entry).Op(":=").Func().Params(jen.List(indices...).Int()).Float64().Block(body...))
	if f.hasDiagonal() && f.plans[0] != nil {
		diagonal := slices.Concat([]jen.Code{jen.Add(indices[1]).Op(":=").Add(indices[0])}, writers[0].first(jen.Id(dst).Index(at), jen.Continue()), []jen.Code{store})
		code = append(code, writers[1].inVectors(dst, f.Indices, nil, over(0, diagonal...)))
	}
	return append(code, loop)
}

// hasDiagonal reports whether f is a square matrix with one case for its diagonal and one for all else.
func (f *formula) hasDiagonal() bool {
	only := func(i int, relation expr.Op) bool {
		return expr.And(needed(f.Cases[i].When, f.given, f.vars)...).Equal(expr.Call(relation, expr.Sym(f.Indices[0].Name), expr.Sym(f.Indices[1].Name)))
	}
	return len(f.Indices) == 2 && len(f.Cases) == 2 && f.Indices[0].Length == f.Indices[1].Length && only(0, expr.OpEq) && only(1, expr.OpNe)
}

// inVectors fills dst at once, runs rest and returns, if the tests pass and the first attempt is a multiple of an input or of its outer square.
func (w planWriter) inVectors(dst string, indices []model.Index, tests []operand, rest ...jen.Code) jen.Code {
	if w.plan != nil {
		if factor, x := w.plan.Attempts[0].Multiple(mapped(indices, func(index model.Index) string { return index.Name })...); factor != nil {
			fill := rtCall([]string{"Fill", "FillSquare"}[len(indices)-1], jen.Id(dst), w.place(symbol{x, true}).code(), w.expression(factor))
			return jen.If(joined(token.LAND, append(slices.Clip(tests), atom(fill)))).Block(append(rest, jen.Return(jen.Id(dst)))...)
		}
	}
	return jen.Null()
}
