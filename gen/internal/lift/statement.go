package lift

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// An exit says how a statement ended. Its kind is RETURN, BREAK, CONTINUE or FALLTHROUGH; nil goes on to the next.
type exit struct {
	kind    token.Token
	at      ast.Stmt
	results []value
}

func (m *machine) block(list []ast.Stmt) *exit {
	for _, s := range list {
		if e := m.exec(s); e != nil {
			return e
		}
	}
	return nil
}

func (m *machine) exec(s ast.Stmt) *exit {
	if m.steps++; m.steps > maxSteps {
		m.refuse(nil, "more than %d steps", maxSteps)
	}
	m.reads = nil
	switch s := s.(type) {
	case nil, *ast.EmptyStmt:
	case *ast.BlockStmt:
		return m.block(s.List)
	case *ast.ExprStmt:
		m.values([]ast.Expr{s.X})
	case *ast.DeclStmt:
		m.declaration(s.Decl.(*ast.GenDecl))
	case *ast.IncDecStmt:
		m.update(s.X, map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok], expr.One)
	case *ast.AssignStmt:
		if s.Tok != token.ASSIGN && s.Tok != token.DEFINE {
			m.update(s.Lhs[0], s.Tok-token.ADD_ASSIGN+token.ADD, m.term(s.Rhs[0]))
			break
		}
		if m.Entry != nil && len(m.calls) == 1 {
			if _, ok := s.Rhs[0].(*ast.FuncLit); ok {
				m.subscripts = m.Entry
			}
			if target, ok := s.Lhs[0].(*ast.IndexExpr); ok {
				return m.storeEntry(s, target)
			}
		}
		m.assignAll(s.Lhs, m.values(s.Rhs))
	case *ast.ReturnStmt:
		return &exit{token.RETURN, s, m.values(s.Results)}
	case *ast.BranchStmt:
		if s.Label != nil {
			m.refuse(s, "%s %s", s.Tok, s.Label.Name)
		}
		return &exit{kind: s.Tok, at: s}
	case *ast.IfStmt:
		m.exec(s.Init)
		if m.decide(m.term(s.Cond)) {
			return m.exec(s.Body)
		}
		return m.exec(s.Else)
	case *ast.SwitchStmt:
		return m.choice(s)
	case *ast.ForStmt:
		return m.forLoop(s)
	case *ast.RangeStmt:
		if len(m.subscripts) > 0 {
			m.assign(s.Key, shift(m.subscripts[0], -1))
			m.subscripts = m.subscripts[1:]
			return m.exec(s.Body)
		}
		return m.rangeLoop(s)
	default:
		m.refuse(s, "the %s statement", strings.ToLower(strings.TrimSuffix(reflect.TypeOf(s).Elem().Name(), "Stmt")))
	}
	return nil
}

// storeEntry ends the run with what s stores, unless that is another entry than the claim's.
func (m *machine) storeEntry(s *ast.AssignStmt, target *ast.IndexExpr) *exit {
	if wanted, ok := m.Entry[0].Int64(); ok && !m.term(target.Index).IsInt(wanted-1) {
		return nil
	}
	return &exit{token.RETURN, s, m.values(s.Rhs)}
}

// values evaluates a list, which may be one call with several results.
func (m *machine) values(list []ast.Expr) (values []value) {
	for _, e := range list {
		if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && m.info().Types[e].Value == nil {
			values = append(values, m.call(call)...)
		} else {
			values = append(values, m.eval(e))
		}
	}
	return values
}

func (m *machine) declaration(d *ast.GenDecl) {
	if d.Tok != token.VAR {
		return
	}
	for _, spec := range d.Specs {
		spec := spec.(*ast.ValueSpec)
		values := m.values(spec.Values)
		for i, name := range spec.Names {
			if values == nil {
				m.assign(name, zero(m.info().TypeOf(spec.Type)))
			} else {
				m.assign(name, values[i])
			}
		}
	}
}

func (m *machine) update(target ast.Expr, op token.Token, by *expr.Term) {
	m.assign(target, m.arithmetic(op, m.term(target), by, m.info().TypeOf(target), target))
}

// assignAll refuses i, s[i] = …, in which Go finds the element before it changes i.
func (m *machine) assignAll(targets []ast.Expr, values []value) {
	var changed []types.Object
	for i, target := range targets {
		if id, ok := ast.Unparen(target).(*ast.Ident); ok {
			changed = append(changed, m.info().ObjectOf(id))
		} else if m.mentions(target, changed) {
			m.refuse(target, "the assignment to %s, together with a part of it", types.ExprString(target))
		}
		m.assign(target, values[i])
	}
}

func (m *machine) mentions(root ast.Node, objects []types.Object) bool {
	for node := range ast.Preorder(root) {
		if id, ok := node.(*ast.Ident); ok && m.info().Uses[id] != nil && slices.Contains(objects, m.info().Uses[id]) {
			return true
		}
	}
	return false
}

func (m *machine) assign(target ast.Expr, v value) {
	var c *cell
	switch e := ast.Unparen(target).(type) {
	case nil:
		return
	case *ast.Ident:
		if e.Name == "_" {
			return
		}
		if obj := m.info().Defs[e]; obj != nil {
			m.env.cells[obj] = &cell{v, len(m.indices)}
			return
		}
		c = m.env.find(m.info().Uses[e])
	case *ast.IndexExpr:
		if s, i := m.element(e); s.store != nil {
			m.write(s.store, i, v, e)
			return
		}
	case *ast.StarExpr:
		c, _ = m.eval(e.X).(*cell)
	case *ast.SelectorExpr:
		if s := m.info().Selections[e]; s == nil || len(s.Index()) > 1 {
			break
		}
		owner := m.eval(e.X)
		if c, _ = owner.(*cell); c != nil {
			owner = c.value
		}
		r := maps.Clone(as[record](m, owner, e.X))
		r[e.Sel.Name] = v
		if v = r; c == nil {
			m.assign(e.X, r)
			return
		}
	}
	switch v.(type) {
	case closure, *cell:
		if m.unrolled > 0 { // each iteration has its own variables, and the environment has only the latest
			c = nil
		}
	}
	if c == nil || c.level != len(m.indices) {
		m.refuse(target, "the assignment to %s", types.ExprString(target))
	}
	m.requireOrder(c, target)
	c.value = v
}

// requireOrder refuses x + f() where f assigns to x, since Go does not say which comes first.
func (m *machine) requireOrder(place any, target ast.Expr) {
	if slices.Contains(m.held, place) {
		m.refuse(target, "an expression that both reads %s and assigns to it", types.ExprString(target))
	}
}

func (m *machine) choice(s *ast.SwitchStmt) *exit {
	m.exec(s.Init)
	tag := expr.True
	if s.Tag != nil {
		tag = m.term(s.Tag)
	}
	chosen := len(s.Body.List)
search:
	for i, clause := range s.Body.List {
		labels := clause.(*ast.CaseClause).List
		if labels == nil {
			chosen = i
		}
		for _, label := range labels {
			if m.decide(m.compare(token.EQL, tag, m.term(label), label)) {
				chosen = i
				break search
			}
		}
	}
	for _, clause := range s.Body.List[chosen:] {
		switch e := m.block(clause.(*ast.CaseClause).Body); {
		case e == nil || e.kind == token.BREAK:
			return nil
		case e.kind != token.FALLTHROUGH:
			return e
		}
	}
	return nil
}

// invoke runs a function, and returns its results and the place where it returned.
func (m *machine) invoke(f closure, args []value, at token.Pos) ([]value, token.Pos) {
	if len(m.calls) == maxCalls {
		m.refuse(nil, "recursion, or calls more than %d deep", maxCalls)
	}
	env, calls, reads, held := m.env, m.calls, m.reads, m.held
	defer func() { m.env, m.calls, m.reads, m.held = env, calls, reads, held }()
	m.held = append(held, reads...)
	m.env, m.calls = &environment{f.env, f.env.pkg, map[types.Object]*cell{}}, append(calls, at)
	for _, name := range names(f.recv) {
		m.assign(name, f.receiver)
	}
	for i, name := range names(f.typ.Params) {
		m.assign(name, args[i])
	}
	named := names(f.typ.Results)
	for _, name := range named {
		obj := m.info().Defs[name]
		m.env.cells[obj] = &cell{zero(obj.Type()), len(m.indices)}
	}
	e := m.exec(f.body)
	if e == nil {
		return nil, at
	}
	if e.results == nil {
		for _, name := range named {
			e.results = append(e.results, m.env.cells[m.info().Defs[name]].value)
		}
	}
	return e.results, e.at.Pos()
}

func names(fields *ast.FieldList) (all []*ast.Ident) {
	if fields != nil {
		for _, field := range fields.List {
			all = append(all, field.Names...)
		}
	}
	return all
}
