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
	leave      func()                 // refuses an iteration that has changed how the loop counts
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
	}, func() {}})
}

// forLoop reads `for i := start; i < end; i += step`, with any of the four inequalities and a constant step.
func (m *machine) forLoop(s *ast.ForStmt) *exit {
	m.exec(s.Init)
	s = withPost(s)
	test, _ := ast.Unparen(s.Cond).(*ast.BinaryExpr)
	if test == nil || s.Post == nil || len(m.env.pkg.assigned(s.Post)) != 1 || !isSimple(s.Post) {
		return m.unroll(s)
	}
	obj, changed := m.env.pkg.assigned(s.Post)[0], m.env.pkg.assigned(s.Body)
	counter := m.env.find(obj)
	if counter == nil || counter.level != len(m.indices) || !is(obj.Type(), realNumber) {
		return m.unroll(s)
	}
	strict, descending := test.Op == token.LSS || test.Op == token.GTR, test.Op == token.GTR || test.Op == token.GEQ
	if !strict && !descending && test.Op != token.LEQ {
		return m.unroll(s)
	}
	if m.mentions(test, changed) || m.mentions(s.Post, changed) {
		return m.unroll(s)
	}
	start, i := m.finite(as[*expr.Term](m, counter.value, test), test), expr.Sym(m.name("i"))
	// header reads the test and the post statement for a general counter, and changes nothing.
	header := func() []*expr.Term {
		defer func(was cell) { *counter = was }(*counter)
		counter.value, counter.level = i, len(m.indices)
		sides := []*expr.Term{m.finite(m.term(test.X), test), m.finite(m.term(test.Y), test)}
		defer func(doubts []Obstacle) { m.doubts = doubts }(m.doubts)
		m.exec(s.Post)
		return append(sides, counter.value.(*expr.Term))
	}
	parts := header()
	left, right := parts[0], parts[1]
	if right.Has(i.Name()) {
		left, right, descending = right, left, !descending
	}
	offset, isOffset := linear(left, i.Name())
	next, isStep := linear(parts[2], i.Name())
	if !isOffset || !offset.factor.IsInt(1) || right.Has(i.Name()) || !isStep || !next.factor.IsInt(1) ||
		next.term.Rat() == nil || next.term.IsInt(0) || next.term.Rat().Sign() < 0 != descending {
		return m.unroll(s)
	}
	end, step := sub(right, offset.term), next.term
	m.requireValue(end, test)
	if _, exact := step.Rat().Float64(); !exact {
		m.refuse(s.Post, "a step that is rounded, so that rounding decides how often the loop runs")
	}
	l := loop{Stmt: s, body: s.Body, descending: descending}
	var current *expr.Term
	set := func(x *expr.Term) { current, counter.value = x, x }
	l.leave = func() {
		if counter.value != current || !slices.EqualFunc(parts, header(), (*expr.Term).Equal) {
			m.refuse(s, "a loop that changes its own counter or bound")
		}
	}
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
		l.enter = set
	} else {
		steps := div(sub(end, start), step)
		if l.low, l.high, l.descending = expr.Zero, floor(steps), false; strict {
			l.high = shift(neg(floor(neg(steps))), -1)
		}
		l.enter = func(k *expr.Term) { set(add(start, mul(step, k))) }
	}
	e := m.iterate(l)
	counter.value = m.unknown(m.obstacle(s, "the use of %s after its loop", obj.Name()))
	return e
}

// isSimple reports whether s assigns to one variable and calls nothing.
func isSimple(s ast.Stmt) bool {
	for node := range ast.Preorder(s) {
		if _, ok := node.(*ast.CallExpr); ok {
			return false
		}
	}
	assignment, ok := s.(*ast.AssignStmt)
	return !ok || len(assignment.Lhs) == 1
}

// withPost reads a last statement i++ as the post statement of a loop that has none, and no continue.
func withPost(s *ast.ForStmt) *ast.ForStmt {
	last := len(s.Body.List) - 1
	if s.Post != nil || last < 0 {
		return s
	}
	for node := range ast.Preorder(s.Body) {
		if branch, ok := node.(*ast.BranchStmt); ok && branch.Tok == token.CONTINUE {
			return s
		}
	}
	if _, ok := s.Body.List[last].(*ast.IncDecStmt); !ok {
		return s
	}
	return &ast.ForStmt{For: s.For, Cond: s.Cond, Post: s.Body.List[last], Body: &ast.BlockStmt{List: s.Body.List[:last], Rbrace: s.Body.Rbrace}}
}

// unroll runs a loop of any form for as long as its condition is known.
func (m *machine) unroll(s *ast.ForStmt) *exit {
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
	m.unrolled++
	defer func() { m.unrolled-- }()
	e := m.exec(body)
	if e == nil || e.kind != token.RETURN {
		return nil, e != nil && e.kind == token.BREAK
	}
	return e, true
}

func (m *machine) iterate(l loop) *exit {
	if count, ok := shift(sub(l.high, l.low), 1).Int64(); ok && count <= maxUnrolled {
		for range count {
			if e, stop := m.peel(&l); stop {
				return e
			}
		}
		return nil
	}
	// A running maximum may start at −Inf. Only a real number can be summarized.
	if slices.ContainsFunc(m.accumulators(l), func(a *accumulator) bool { return !isFinite(a.first) }) {
		if !m.decide(expr.Le(l.low, l.high)) {
			return nil
		}
		if e, stop := m.peel(&l); stop {
			return e
		}
	}
	if m.decide(expr.Le(l.low, shift(l.high, 1))) {
		m.summarize(l)
	}
	return nil
}

// peel runs the first iteration, takes it off the loop, and reports whether the loop stops there.
func (m *machine) peel(l *loop) (*exit, bool) {
	if l.descending {
		l.enter(l.high)
		l.high = shift(l.high, -1)
	} else {
		l.enter(l.low)
		l.low = shift(l.low, 1)
	}
	e, stop := m.pass(l.body)
	if !stop {
		l.leave()
	}
	return e, stop
}
