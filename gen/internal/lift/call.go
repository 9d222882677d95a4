package lift

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/ergo/ergo/expr"
)

func (m *machine) call(e *ast.CallExpr) []value {
	if m.info().Types[e.Fun].IsType() {
		return []value{m.convert(e)}
	}
	var callee, receiver value
	reads := m.reads
	switch obj := typeutil.Callee(m.info(), e).(type) {
	case *types.Builtin:
		return []value{m.builtin(obj.Name(), e)}
	case *types.Func:
		if callee = obj; obj.Signature().Recv() != nil {
			receiver = m.receiver(e)
		}
	default:
		callee = m.eval(e.Fun)
	}
	args := m.values(e.Args)
	m.reads = reads // the operands of a call are read before it runs
	if f, ok := callee.(*types.Func); ok {
		if results := m.known(f, receiver, args, e); results != nil {
			return results
		}
		if f.Signature().TypeParams().Len() > 0 || f.Signature().RecvTypeParams().Len() > 0 {
			m.refuse(e, "the call of the generic function %s", f.Name())
		}
		callee = m.function(f, e)
	}
	f := as[closure](m, callee, e.Fun)
	f.receiver = receiver
	if sig := m.info().TypeOf(e.Fun).Underlying().(*types.Signature); sig.Variadic() && !e.Ellipsis.IsValid() {
		fixed := sig.Params().Len() - 1
		args = append(args[:fixed:fixed], m.list(args[fixed:], e))
	}
	results, _ := m.invoke(f, args, e.Pos())
	return results
}

// receiver is the operand of a method call, as a pointer if the method takes one and as a value if not.
func (m *machine) receiver(e *ast.CallExpr) value {
	selector, _ := ast.Unparen(e.Fun).(*ast.SelectorExpr)
	s := m.info().Selections[selector]
	if s == nil || s.Kind() != types.MethodVal {
		m.refuse(e, "the call of %s", types.ExprString(e.Fun))
	}
	v := m.follow(selector.X, s.Index()[:len(s.Index())-1])
	switch c, isPointer := v.(*cell); {
	case isPointer && !takesPointer(s.Obj()):
		return c.value
	case !isPointer && takesPointer(s.Obj()):
		if id, ok := selector.X.(*ast.Ident); ok && len(s.Index()) == 1 && m.env.find(m.info().Uses[id]) != nil {
			return m.env.find(m.info().Uses[id])
		}
		for result := range s.Obj().(*types.Func).Signature().Results().Variables() {
			if !is(result.Type(), realNumber|types.IsBoolean) {
				m.refuse(e, "the call of %s, which may keep a pointer to a field", types.ExprString(e.Fun))
			}
		}
		return &cell{v, -1} // a copy, which therefore must not be written
	}
	return v
}

func (m *machine) builtin(name string, e *ast.CallExpr) value {
	switch name {
	case "panic":
		panic(panicking{m.obstacle(e, "").Pos})
	case "len":
		return as[slice](m, m.eval(e.Args[0]), e.Args[0]).length
	case "make":
		if s, ok := m.info().TypeOf(e).Underlying().(*types.Slice); ok {
			length := m.term(e.Args[1])
			m.require(expr.Le(expr.Zero, length), e, "the length in %s is not negative")
			return m.made(length, func(*expr.Term) value { return zero(s.Elem()) })
		}
	case "min", "max":
		result := m.term(e.Args[0])
		for _, arg := range e.Args[1:] {
			result = extreme(name == "max", result, m.term(arg))
		}
		return result
	}
	m.refuse(e, "the call of %s", name)
	return nil
}
