package lift

import (
	"cmp"
	"go/ast"
	"go/types"
	"math/big"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A value is a term (a number or a truth), a slice, a record, a *cell (a pointer), a closure or a foreign.
type value any

type (
	// A slice is a slice or an array. Its argument counts from 0.
	slice struct {
		length *expr.Term
		at     func(index *expr.Term) value
		store  *store // nil unless the function made the slice, and so may write it
	}
	// A record is a struct. It is replaced, never changed.
	record map[string]value
	// A foreign can be passed along, and not looked into.
	foreign struct{}
	// A cell is a variable. It may be written only under the number of loops that its level gives.
	cell struct {
		value
		level int
	}
	closure struct {
		recv     *ast.FieldList
		typ      *ast.FuncType
		body     *ast.BlockStmt
		env      *environment
		receiver value
	}
	// An environment holds the variables of one call.
	environment struct {
		outer *environment
		pkg   *Package
		cells map[types.Object]*cell
	}
)

func (e *environment) find(obj types.Object) *cell {
	for ; e != nil; e = e.outer {
		if c := e.cells[obj]; c != nil {
			return c
		}
	}
	return nil
}

// A Leaf is a number, or a slice of them, among the parameters of a function or their fields.
type Leaf struct {
	Path string // as in Go: x, or b.Alpha
	Rank int    // 0 for a number, 1 for a slice, 2 for a slice of slices
	Type *types.Basic
	Size int64 // of an array, and otherwise −1
}

const maxFieldDepth = 3

// Leaves lists the inputs of f: its parameters, and then its receiver.
func Leaves(f *types.Func) (leaves []Leaf) {
	var visit func(path string, t types.Type, depth int)
	visit = func(path string, t types.Type, depth int) {
		if leaf, ok := leafOf(path, t); ok {
			leaves = append(leaves, leaf)
		} else if p, ok := t.Underlying().(*types.Pointer); ok && depth < maxFieldDepth {
			visit(path, p.Elem(), depth+1)
		} else if s, ok := t.Underlying().(*types.Struct); ok && depth < maxFieldDepth {
			for field := range s.Fields() {
				visit(path+"."+field.Name(), field.Type(), depth+1)
			}
		}
	}
	for v := range f.Signature().Params().Variables() {
		if v.Name() != "" && v.Name() != "_" {
			visit(v.Name(), v.Type(), 0)
		}
	}
	if v := f.Signature().Recv(); v != nil {
		visit(cmp.Or(v.Name(), "_"), v.Type(), 0)
	}
	return leaves
}

func leafOf(path string, t types.Type) (Leaf, bool) {
	leaf := Leaf{Path: path, Size: -1}
	for ; leaf.Rank <= 2; leaf.Rank++ {
		switch u := t.Underlying().(type) {
		case *types.Slice:
			t = u.Elem()
		case *types.Array:
			if t = u.Elem(); leaf.Rank == 0 {
				leaf.Size = u.Len()
			}
		case *types.Basic:
			leaf.Type = u
			return leaf, is(u, realNumber)
		default:
			return leaf, false
		}
	}
	return leaf, false
}

const realNumber = types.IsInteger | types.IsFloat

func is(t types.Type, kind types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kind != 0
}

func (m *machine) input(path string, t types.Type, depth int) value {
	if in, ok := m.Inputs[path]; ok {
		return m.member(in)
	}
	if p, ok := t.Underlying().(*types.Pointer); ok && depth < maxFieldDepth {
		return &cell{m.input(path, p.Elem(), depth+1), -1}
	}
	if s, ok := t.Underlying().(*types.Struct); ok && depth < maxFieldDepth {
		r := record{}
		for field := range s.Fields() {
			r[field.Name()] = m.input(path+"."+field.Name(), field.Type(), depth+1)
		}
		return r
	}
	return foreign{}
}

func (m *machine) member(in Input, subscripts ...*expr.Term) value {
	switch len(in.Lengths) {
	case 0:
		return expr.Subst(expr.Sym(in.Name), m.fixed)
	case len(subscripts):
		return expr.Index(in.Name, subscripts...)
	}
	return slice{length: add(expr.Subst(in.Lengths[len(subscripts)], m.fixed)), at: func(i *expr.Term) value {
		return m.member(in, append(slices.Clip(subscripts), shift(i, in.First))...)
	}}
}

func zero(t types.Type) value {
	switch {
	case is(t, realNumber):
		return expr.Zero
	case is(t, types.IsBoolean):
		return expr.False
	}
	s, ok := t.Underlying().(*types.Struct)
	if !ok {
		return foreign{}
	}
	r := record{}
	for field := range s.Fields() {
		r[field.Name()] = zero(field.Type())
	}
	return r
}

// add is a sum with its numbers gathered, so that constant subscripts and bounds stay numbers.
func add(terms ...*expr.Term) *expr.Term {
	var rest []*expr.Term
	total := new(big.Rat)
	for _, t := range expr.Operands(expr.OpAdd, expr.Add(terms...)) {
		if t.Rat() != nil {
			total.Add(total, t.Rat())
		} else {
			rest = append(rest, t)
		}
	}
	if total.Sign() != 0 || len(rest) == 0 {
		rest = append(rest, expr.Num(total))
	}
	return expr.Add(rest...)
}

func neg(t *expr.Term) *expr.Term {
	switch t.Op() {
	case expr.OpNum:
		return expr.Num(new(big.Rat).Neg(t.Rat()))
	case expr.OpNeg:
		return t.Arg(0)
	}
	return expr.Neg(t)
}

func mul(a, b *expr.Term) *expr.Term {
	switch {
	case a.Rat() != nil && b.Rat() != nil && a.Rat().Num().BitLen()+a.Rat().Denom().BitLen() < 4096:
		return expr.Num(new(big.Rat).Mul(a.Rat(), b.Rat()))
	case a.IsInt(1):
		return b
	case b.IsInt(1):
		return a
	}
	return expr.Mul(a, b)
}

func div(a, b *expr.Term) *expr.Term {
	if a.Rat() != nil && b.Rat() != nil && b.Rat().Sign() != 0 {
		return mul(a, expr.Num(new(big.Rat).Inv(b.Rat())))
	}
	return expr.Div(a, b)
}

func floor(t *expr.Term) *expr.Term {
	if r := t.Rat(); r != nil {
		return expr.Num(new(big.Rat).SetInt(new(big.Int).Div(r.Num(), r.Denom())))
	}
	return expr.Call(expr.OpFloor, t)
}

func sub(a, b *expr.Term) *expr.Term          { return add(a, neg(b)) }
func shift(t *expr.Term, by int64) *expr.Term { return add(t, expr.Int(by)) }

func truth(b bool) *expr.Term {
	if b {
		return expr.True
	}
	return expr.False
}

// isFinite reports whether t stands for a real number, where it is defined.
func isFinite(t *expr.Term) bool { return expr.Infinity(t) == 0 && t.Op() != expr.OpOpaque }
