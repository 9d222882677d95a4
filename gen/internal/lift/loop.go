package lift

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A loop runs its body for each whole number from low to high.
type loop struct {
	ast.Stmt
	body       *ast.BlockStmt
	low, high  *expr.Term
	descending bool
	enter      func(index *expr.Term) // sets the variables of an iteration
}

func (m *machine) rangeLoop(s *ast.RangeStmt) *exit {
	if s.Tok == token.ASSIGN {
		m.refuse(s, "a range clause that assigns to outer variables")
	}
	over := m.eval(s.X)
	items, ok := over.(slice)
	if !ok {
		items.length = as[*expr.Term](m, over, s.X)
	}
	return m.iterate(loop{s, s.Body, expr.One, items.length, false, func(k *expr.Term) {
		m.assign(s.Key, shift(k, -1))
		if s.Value != nil {
			m.assign(s.Value, items.at(shift(k, -1)))
		}
	}})
}

// forLoop reads `for i := start; i < end; i += step`, with any of the four inequalities and a constant step.
func (m *machine) forLoop(s *ast.ForStmt) *exit {
	init, _ := s.Init.(*ast.AssignStmt)
	test, _ := ast.Unparen(s.Cond).(*ast.BinaryExpr)
	if init == nil || test == nil || s.Post == nil || init.Tok != token.DEFINE || len(init.Lhs) != 1 {
		return m.unroll(s)
	}
	counter := init.Lhs[0].(*ast.Ident)
	obj, changed := m.info().Defs[counter], m.env.pkg.assigned(s.Body)
	strict, descending := test.Op == token.LSS || test.Op == token.GTR, test.Op == token.GTR || test.Op == token.GEQ
	if !strict && !descending && test.Op != token.LEQ || slices.Contains(changed, obj) ||
		!slices.Equal(m.env.pkg.assigned(s.Post), []types.Object{obj}) {
		return m.unroll(s)
	}
	for node := range ast.Preorder(test) {
		if id, ok := node.(*ast.Ident); ok && slices.Contains(changed, m.info().Uses[id]) {
			return m.unroll(s)
		}
	}
	start, i := m.finite(m.term(init.Rhs[0]), counter), expr.Sym(m.name("i"))
	m.assign(counter, i)
	left, right := m.term(test.X), m.finite(m.term(test.Y), test)
	if right.Has(i.Name()) {
		left, right, descending = right, left, !descending
	}
	doubts := m.doubts
	m.exec(s.Post)
	m.doubts = doubts
	offset, isOffset := linear(left, i.Name())
	next, isStep := linear(m.env.cells[obj].value.(*expr.Term), i.Name())
	if !isOffset || !offset.factor.IsInt(1) || right.Has(i.Name()) || !isStep || !next.factor.IsInt(1) ||
		next.term.Rat() == nil || next.term.IsInt(0) || next.term.Rat().Sign() < 0 != descending {
		return m.unroll(s)
	}
	end, step := sub(right, offset.term), next.term
	l := loop{Stmt: s, body: s.Body, descending: descending}
	if unit, _ := step.Int64(); (unit == 1 || unit == -1) && (is(obj.Type(), types.IsInteger) || m.holds(expr.Integer(start)) && m.holds(expr.Integer(end))) {
		if strict {
			end = shift(end, -unit)
		}
		if l.low, l.high = start, end; descending {
			l.low, l.high = end, start
		}
		if is(obj.Type(), types.IsUnsigned) && descending {
			m.require(expr.Le(expr.One, end), test, "the unsigned counter in %s does not wrap around")
		}
		l.enter = func(k *expr.Term) { m.assign(counter, k) }
		return m.iterate(l)
	}
	steps := div(sub(end, start), step)
	if l.low, l.high, l.descending = expr.Zero, floor(steps), false; strict {
		l.high = shift(neg(floor(neg(steps))), -1)
	}
	l.enter = func(k *expr.Term) { m.assign(counter, add(start, mul(step, k))) }
	return m.iterate(l)
}

// unroll runs a loop of any form for as long as its condition is known.
func (m *machine) unroll(s *ast.ForStmt) *exit {
	m.exec(s.Init)
	for range maxUnrolled {
		if s.Cond == nil {
			break
		}
		cond := m.term(s.Cond)
		if not := expr.Not(cond); not != nil && m.holds(not) {
			return nil
		} else if !m.holds(cond) {
			break
		}
		if e, stop := m.pass(s.Body); stop {
			return e
		}
		m.exec(s.Post)
	}
	m.refuse(s, "a for loop that does not count to a fixed bound")
	return nil
}

// pass runs the body of a loop once, and reports whether the loop stops there.
func (m *machine) pass(body *ast.BlockStmt) (*exit, bool) {
	e := m.exec(body)
	if e == nil || e.kind != token.RETURN {
		return nil, e != nil && e.kind == token.BREAK
	}
	return e, true
}

func (m *machine) iterate(l loop) *exit {
	if count, ok := shift(sub(l.high, l.low), 1).Int64(); ok && count <= maxUnrolled {
		for n := range count {
			if l.descending {
				l.enter(shift(l.high, -n))
			} else {
				l.enter(shift(l.low, n))
			}
			if e, stop := m.pass(l.body); stop {
				return e
			}
		}
	} else if m.decide(expr.Le(l.low, shift(l.high, 1))) {
		m.summarize(l)
	}
	return nil
}

// An accumulator is a variable that one iteration leaves to the next.
type accumulator struct {
	*cell
	variable string       // in Go
	symbol   string       // for its value as an iteration starts
	first    *expr.Term   // its value before the loop
	next     []*expr.Term // its value as an iteration ends, on each way through the body
}

// summarize runs the body once for a general index, and gives each accumulator its closed form.
func (m *machine) summarize(l loop) {
	var all []*accumulator
	for _, obj := range m.env.pkg.assigned(l.body) {
		c := m.env.find(obj)
		if c == nil || c.level != len(m.indices) || obj.Pos() >= l.Pos() && obj.Pos() < l.End() {
			continue
		}
		if first, ok := c.value.(*expr.Term); ok && !first.Op().IsProposition() {
			c.level++
			all = append(all, &accumulator{cell: c, variable: obj.Name(), symbol: m.name("s"), first: first})
		}
	}
	k, outer := expr.Sym(m.name("k")), slices.Clip(m.when)
	m.indices = append(m.indices, k)
	defer func() { m.when = outer }()
	m.when = append(outer, expr.Integer(k), expr.Le(l.low, k), expr.Le(k, l.high))
	var ways []*expr.Term
	known := len(m.when)
	m.explore(func() {
		for _, a := range all {
			a.value = expr.Sym(a.symbol)
		}
		var e *exit
		if stop := attempt(func() { l.enter(k); e = m.exec(l.body) }); stop.obstacle != nil || stop.got != nil || e != nil && e.kind != token.CONTINUE {
			if stop.obstacle != nil {
				panic(*stop.obstacle)
			}
			m.refuse(l, "a loop that may stop early, by break, return or panic")
		}
		ways = append(ways, expr.And(m.when[known:]...))
		for _, a := range all {
			a.next = append(a.next, a.value.(*expr.Term))
		}
	})
	m.solve(l, k, all, ways)
	m.indices = m.indices[:len(m.indices)-1]
	for _, a := range all {
		if a.level--; a.value == nil {
			a.value = m.unknown(m.obstacle(l, "the loop, in which %s is not a sum or a product", a.variable))
		}
	}
}

// solve finds the final values of the accumulators, each after those that it reads. It leaves nil where there is none.
func (m *machine) solve(l loop, k *expr.Term, all []*accumulator, ways []*expr.Term) {
	before := expr.Bindings{} // the values as iteration k starts
	for _, a := range all {
		a.value = nil
	}
	for range all {
		for _, a := range all {
			if a.value != nil || !isFinite(a.first) {
				continue
			}
			var factors, terms, conditions []*expr.Term
			for i, next := range a.next {
				if step, ok := linear(expr.Subst(next, before), a.symbol); ok && isFinite(next) {
					factors, terms = append(factors, step.factor), append(terms, step.term)
					conditions = append(conditions, expr.Subst(ways[i], before))
				}
			}
			if len(terms) < len(ways) {
				continue
			}
			step := affine{m.merge(factors, conditions), m.merge(terms, conditions)}
			if slices.ContainsFunc(all, func(b *accumulator) bool { return step.factor.Has(b.symbol) || step.term.Has(b.symbol) }) {
				continue
			}
			a.value = m.repeat(step, k.Name(), a.first, l)
			earlier := l
			if l.descending {
				earlier.low = shift(k, 1)
			} else {
				earlier.high = shift(k, -1)
			}
			before[a.symbol] = m.repeat(step, k.Name(), a.first, earlier)
		}
	}
}

// merge is one term with the given value under each condition: without cases, if some term provably serves for all.
func (m *machine) merge(values, conditions []*expr.Term) *expr.Term {
	if !slices.ContainsFunc(values, func(v *expr.Term) bool { return !v.Equal(values[0]) }) {
		return values[0]
	}
	first, last := values[0], values[len(values)-1]
	for _, candidate := range append(slices.Clip(values), expr.Abs(first), extreme(true, first, last), extreme(false, first, last)) {
		serves := true
		for i, v := range values {
			claim, when := expr.Eq(v, candidate), append(slices.Clip(m.when), expr.Conjuncts(conditions[i])...)
			serves = serves && (v.Equal(candidate) || m.remember(claim, when, func() bool { return m.proves(claim, slices.Concat(m.Given, when)) }))
		}
		if serves {
			return candidate
		}
	}
	var cases []*expr.Term
	for i, v := range values {
		cases = append(cases, v, conditions[i])
	}
	cases[len(cases)-1] = expr.True
	return expr.Call(expr.OpCases, cases...)
}

// An affine is the map from s to factor·s + term.
type affine struct{ factor, term *expr.Term }

// linear reads t as an affine map of the symbol s.
func linear(t *expr.Term, s string) (affine, bool) {
	if !t.Has(s) {
		return affine{expr.Zero, t}, true
	}
	var change func(*expr.Term) *expr.Term
	inner := slices.IndexFunc(t.Args(), func(arg *expr.Term) bool { return arg.Has(s) })
	switch t.Op() {
	case expr.OpSym:
		return affine{expr.One, expr.Zero}, true
	case expr.OpAdd:
		total := affine{expr.Zero, expr.Zero}
		for _, arg := range t.Args() {
			part, ok := linear(arg, s)
			if !ok {
				return total, false
			}
			total = affine{add(total.factor, part.factor), add(total.term, part.term)}
		}
		return total, true
	case expr.OpNeg:
		change = neg
	case expr.OpMul:
		if rest := expr.Mul(slices.Delete(slices.Clone(t.Args()), inner, inner+1)...); !rest.Has(s) {
			change = func(x *expr.Term) *expr.Term { return mul(x, rest) }
		}
	case expr.OpDiv:
		if !t.Arg(1).Has(s) {
			change = func(x *expr.Term) *expr.Term { return div(x, t.Arg(1)) }
		}
	}
	if change == nil {
		return affine{}, false
	}
	f, ok := linear(t.Arg(inner), s)
	if !ok {
		return f, false
	}
	if f.factor = change(f.factor); !f.term.IsInt(0) {
		f.term = change(f.term)
	}
	return f, true
}

// repeat applies step to first for each index k of l, of which there are high − low + 1 ≥ 0.
func (m *machine) repeat(step affine, k string, first *expr.Term, l loop) *expr.Term {
	product := func(low, high *expr.Term) *expr.Term {
		switch {
		case step.factor.IsInt(1):
			return expr.One
		case !step.factor.Has(k):
			return expr.Pow(step.factor, shift(sub(high, low), 1))
		}
		i := m.name("k")
		return expr.Prod(i, low, high, step.factor.With(k, expr.Sym(i)))
	}
	total := expr.Zero
	if !first.IsInt(0) || step.term.IsInt(0) {
		total = mul(first, product(l.low, l.high))
	}
	if step.term.IsInt(0) {
		return total
	}
	j := expr.Sym(m.name("k"))
	later := product(shift(j, 1), l.high)
	if l.descending {
		later = product(l.low, shift(j, -1))
	}
	return add(total, expr.Sum(j.Name(), l.low, l.high, mul(step.term.With(k, j), later)))
}
