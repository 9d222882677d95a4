package lift

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"

	"github.com/ergo/ergo/expr"
)

func (m *machine) info() *types.Info { return m.env.pkg.info }

// term evaluates a number or a truth.
func (m *machine) term(e ast.Expr) *expr.Term {
	if t := m.info().TypeOf(e); t != nil && types.IsInterface(t) {
		m.refuse(e, "the interface value %s", types.ExprString(e))
	}
	return as[*expr.Term](m, m.eval(e), e)
}

// as refuses e unless its value v is of the kind V.
func as[V value](m *machine, v value, e ast.Expr) V {
	known, ok := v.(V)
	if !ok {
		m.refuse(e, "the use of %s, of type %s", types.ExprString(e), m.info().TypeOf(e))
	}
	return known
}

func (m *machine) eval(e ast.Expr) value {
	// The compiler's value serves for whole constants. It has rounded the others, and forgotten that π is π.
	if tv := m.info().Types[e]; tv.Value != nil && !is(tv.Type, types.IsFloat) {
		return exact(tv.Value)
	} else if tv.IsNil() {
		return foreign{}
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return m.eval(e.X)
	case *ast.BasicLit:
		return m.literal(e)
	case *ast.Ident:
		return m.variable(m.info().Uses[e], e)
	case *ast.SelectorExpr:
		return m.selector(e)
	case *ast.StarExpr:
		return m.read(as[*cell](m, m.eval(e.X), e.X))
	case *ast.UnaryExpr:
		return m.unary(e)
	case *ast.BinaryExpr:
		return m.binary(e)
	case *ast.IndexExpr:
		s, i := m.element(e)
		return s.at(i)
	case *ast.SliceExpr:
		s := as[slice](m, m.eval(e.X), e.X)
		low, high := expr.Zero, s.length
		if e.Low != nil {
			low = m.term(e.Low)
		}
		if e.High != nil {
			high = m.term(e.High)
		}
		m.require(expr.And(expr.Le(expr.Zero, low), expr.Le(low, high), expr.Le(high, s.length)), e, "%s is in range")
		return slice{length: sub(high, low), at: func(i *expr.Term) value { return s.at(add(i, low)) }}
	case *ast.CompositeLit:
		return m.composite(e)
	case *ast.FuncLit:
		return closure{typ: e.Type, body: e.Body, env: m.env}
	case *ast.CallExpr:
		return m.call(e)[0]
	}
	m.refuse(e, "the expression %s", types.ExprString(e))
	return nil
}

func (m *machine) element(e *ast.IndexExpr) (slice, *expr.Term) {
	s, i := as[slice](m, m.eval(e.X), e.X), m.term(e.Index)
	m.require(expr.And(expr.Le(expr.Zero, i), expr.Le(shift(i, 1), s.length)), e, "%s is in range")
	return s, i
}

func (m *machine) variable(obj types.Object, at ast.Expr) value {
	if c := m.env.find(obj); c != nil {
		return m.read(c)
	}
	if f, ok := obj.(*types.Func); ok {
		return f
	}
	return m.global(obj, at)
}

func (m *machine) read(c *cell) value {
	m.reads = append(m.reads, c)
	return c.value
}

func (m *machine) selector(e *ast.SelectorExpr) value {
	s := m.info().Selections[e]
	if s == nil {
		return m.variable(m.info().Uses[e.Sel], e)
	}
	if s.Kind() != types.FieldVal {
		m.refuse(e, "the method value %s", types.ExprString(e))
	}
	return m.follow(e.X, s.Index())
}

// follow selects fields of x in turn, through pointers and embedded structs.
func (m *machine) follow(x ast.Expr, fields []int) value {
	v, t := m.eval(x), m.info().TypeOf(x)
	for _, i := range fields {
		if p, ok := t.Underlying().(*types.Pointer); ok {
			v, t = m.read(as[*cell](m, v, x)), p.Elem()
		}
		r := as[record](m, v, x)
		field := t.Underlying().(*types.Struct).Field(i)
		v, t = r[field.Name()], field.Type()
	}
	return v
}

func (m *machine) composite(e *ast.CompositeLit) value {
	t := m.info().TypeOf(e)
	if s, ok := t.Underlying().(*types.Struct); ok {
		r := zero(t).(record)
		for i, element := range e.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				field := m.info().Uses[pair.Key.(*ast.Ident)]
				holder(r, s, field)[field.Name()] = m.eval(pair.Value)
			} else {
				r[s.Field(i).Name()] = m.eval(element)
			}
		}
		return r
	}
	_, isSlice := t.Underlying().(*types.Slice)
	if a, ok := t.Underlying().(*types.Array); !isSlice && (!ok || a.Len() != int64(len(e.Elts))) {
		m.refuse(e, "the literal of type %s", t)
	}
	return m.list(m.values(e.Elts), e)
}

// holder is the part of a struct that has a field: itself, or one embedded in it.
func holder(r record, s *types.Struct, field types.Object) record {
	_, path, _ := types.LookupFieldOrMethod(s, false, field.Pkg(), field.Name())
	for _, i := range path[:len(path)-1] {
		r, s = r[s.Field(i).Name()].(record), s.Field(i).Type().Underlying().(*types.Struct)
	}
	return r
}

func (m *machine) list(items []value, at ast.Node) slice {
	return slice{length: expr.Int(int64(len(items))), at: func(index *expr.Term) value {
		for i, item := range items {
			if m.decide(expr.Eq(index, expr.Int(int64(i)))) {
				return item
			}
		}
		panic(panicking{m.obstacle(at, "").Pos})
	}}
}

func (m *machine) unary(e *ast.UnaryExpr) value {
	switch e.Op {
	case token.ADD:
		return m.eval(e.X)
	case token.SUB:
		if x := m.term(e.X); expr.Infinity(x) != 0 {
			return neg(x)
		} else {
			return m.arithmetic(token.SUB, expr.Zero, x, m.info().TypeOf(e), e)
		}
	case token.NOT:
		return truth(!m.decide(m.term(e.X)))
	case token.AND:
		if literal, ok := e.X.(*ast.CompositeLit); ok {
			return &cell{m.composite(literal), len(m.indices)}
		}
		if id, ok := e.X.(*ast.Ident); ok && m.env.find(m.info().Uses[id]) != nil {
			return m.env.find(m.info().Uses[id])
		}
	}
	m.refuse(e, "the operator %s in %s", e.Op, types.ExprString(e))
	return nil
}

func (m *machine) binary(e *ast.BinaryExpr) value {
	a := m.term(e.X)
	switch {
	case e.Op == token.LAND && m.quantified > 0:
		return expr.And(a, m.term(e.Y))
	case e.Op == token.LOR && m.quantified > 0:
		return expr.Or(a, m.term(e.Y))
	case e.Op == token.LAND || e.Op == token.LOR:
		if first := m.decide(a); first == (e.Op == token.LOR) {
			return truth(first)
		}
		return m.term(e.Y)
	case e.Op.Precedence() == token.EQL.Precedence():
		return m.compare(e.Op, a, m.term(e.Y), e)
	}
	t := m.info().TypeOf(e.X) // of 1/2, which is 0 even where a float is wanted
	if e.Op != token.SHL && e.Op != token.SHR && !is(m.info().TypeOf(e.Y), types.IsInteger) {
		t = m.info().TypeOf(e.Y)
	}
	return m.arithmetic(e.Op, a, m.term(e.Y), t, e)
}

func (m *machine) compare(op token.Token, a, b *expr.Term, at ast.Expr) *expr.Term {
	if op == token.GTR || op == token.GEQ {
		a, b = b, a
	}
	relation := map[token.Token]expr.Op{
		token.EQL: expr.OpEq, token.NEQ: expr.OpNe, token.LSS: expr.OpLt, token.GTR: expr.OpLt, token.LEQ: expr.OpLe, token.GEQ: expr.OpLe,
	}[op]
	switch {
	case a.Op().IsProposition():
		return truth((m.decide(a) == m.decide(b)) == (op == token.EQL))
	case a == NaN || b == NaN:
		return truth(op == token.NEQ)
	case m.Runtime != nil && relation == expr.OpLe && (isLargest(b) || isLargest(neg(a))):
		return expr.True // a test that the other side is finite
	}
	m.requireValue(a, at)
	m.requireValue(b, at)
	if !isFinite(a) || !isFinite(b) {
		a, b = expr.Int(int64(expr.Infinity(a))), expr.Int(int64(expr.Infinity(b)))
	}
	return expr.Call(relation, a, b)
}

func isLargest(t *expr.Term) bool {
	if t.Rat() == nil {
		return false
	}
	x, _ := t.Rat().Float64()
	return x == math.MaxFloat64
}

// requireValue doubts a condition on a number that may be NaN, since then neither it nor its negation holds.
func (m *machine) requireValue(t *expr.Term, at ast.Expr) {
	if isFinite(t) && len(t.Args()) > 0 && t.Op() != expr.OpIndex {
		m.require(expr.Defined(t), at, "the operands of %s are defined")
	}
}

func (m *machine) arithmetic(op token.Token, a, b *expr.Term, t types.Type, at ast.Expr) (result *expr.Term) {
	switch {
	case a == NaN || b == NaN:
		return NaN
	case !isFinite(a) || !isFinite(b):
		m.refuse(at, "arithmetic on an infinity in %s", types.ExprString(at))
	case a.Size()+b.Size() > maxSize:
		m.refuse(at, "a term of more than %d parts", maxSize)
	}
	quotient := func() *expr.Term {
		m.require(expr.Ne(b, expr.Zero), at, "the divisor of %s is not 0")
		return m.truncate(div(a, b))
	}
	shifted := func() *expr.Term {
		m.require(expr.Le(expr.Zero, b), at, "the count of %s is not negative")
		return expr.Pow(expr.Two, b)
	}
	switch {
	case op == token.ADD:
		result = add(a, b)
	case op == token.SUB:
		if result = sub(a, b); is(t, types.IsUnsigned) {
			m.require(expr.Le(b, a), at, "the unsigned %s does not wrap around")
		}
	case op == token.MUL:
		// The prover has 0·log 0 = 0, where Go has NaN.
		if result = mul(a, b); result.Uses(expr.OpLog) {
			m.requireValue(a, at)
			m.requireValue(b, at)
		}
	case op == token.QUO && is(t, types.IsInteger):
		result = quotient()
	case op == token.QUO:
		result = div(a, b)
	case op == token.REM:
		result = sub(a, mul(b, quotient()))
	case op == token.SHL:
		result = mul(a, shifted())
	case op == token.SHR:
		result = floor(div(a, shifted()))
	case op == token.AND && b.IsInt(1):
		result = sub(a, mul(expr.Two, floor(div(a, expr.Two))))
	default:
		m.refuse(at, "the operator %s", op)
	}
	m.requireFit(t, at)
	return result
}

// requireFit refuses integers so narrow that to ignore their overflow would be to misread them.
func (m *machine) requireFit(t types.Type, at ast.Expr) {
	if basic, ok := t.Underlying().(*types.Basic); ok {
		switch basic.Kind() {
		case types.Int8, types.Int16, types.Uint8, types.Uint16:
			m.refuse(at, "arithmetic in %s", basic)
		}
	}
}

// truncate rounds towards zero.
func (m *machine) truncate(x *expr.Term) *expr.Term {
	switch {
	case x.Rat() == nil && m.isWhole(x):
		return x
	case m.decide(expr.Le(expr.Zero, x)):
		return floor(x)
	}
	return neg(floor(neg(x)))
}

// isWhole reports whether x is known to be whole. It takes n(n+1)/2 one remainder of n at a time.
func (m *machine) isWhole(x *expr.Term) bool {
	if m.holds(expr.Integer(x)) {
		return true
	}
	names := expr.FreeSymbols(x)
	if x.Op() != expr.OpDiv || len(names) != 1 {
		return false
	}
	n := expr.Sym(names[0])
	divisor, _ := x.Arg(1).Int64()
	if divisor < 2 || divisor > maxUnrolled || !m.holds(expr.Integer(n)) {
		return false
	}
	for remainder := range divisor {
		if !m.Prover.Scope(expr.Integer(n)).Holds(expr.Integer(x.With(n.Name(), shift(mul(x.Arg(1), n), remainder)))) {
			return false
		}
	}
	return true
}

func (m *machine) convert(e *ast.CallExpr) value {
	to, from := m.info().TypeOf(e), m.info().TypeOf(e.Args[0])
	if !is(to, realNumber) {
		if !types.Identical(to.Underlying(), from.Underlying()) {
			m.refuse(e, "the conversion to %s", to)
		}
		return m.eval(e.Args[0])
	}
	x := m.term(e.Args[0])
	m.requireFit(to, e)
	if is(to, types.IsInteger) && !is(from, types.IsInteger) {
		x = m.truncate(m.finite(x, e))
	}
	if is(to, types.IsUnsigned) {
		m.require(expr.Le(expr.Zero, x), e, "the operand of %s is not negative")
	}
	if bits := map[types.BasicKind]int{types.Int32: 31, types.Uint32: 32}[to.Underlying().(*types.Basic).Kind()]; bits > 0 && !types.Identical(to.Underlying(), from.Underlying()) {
		m.require(expr.And(expr.Le(expr.Int(-1<<bits), x), expr.Lt(x, expr.Int(1<<bits))), e, "the operand of %s fits")
	}
	return x
}

func (m *machine) finite(x *expr.Term, at ast.Expr) *expr.Term {
	if !isFinite(x) {
		m.refuse(at, "an infinity or NaN in %s", types.ExprString(at))
	}
	return x
}
