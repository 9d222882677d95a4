package lift

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"math/big"
	"strings"
	"sync"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
)

// A Source is the code that a function may call.
type Source struct {
	*Package
	Import func(path string) *Package // nil, or a nil result, if there is no source
}

// A Package is type-checked syntax.
type Package struct {
	types        *types.Package
	info         *types.Info
	functions    map[string]*ast.FuncDecl // by full name
	initializers map[types.Object]ast.Expr
	written      map[types.Object]bool // assigned to, or having its address taken
}

// NewPackage indexes files. The info needs Types, Defs, Uses and Selections.
func NewPackage(pkg *types.Package, files []*ast.File, info *types.Info) *Package {
	p := &Package{pkg, info, map[string]*ast.FuncDecl{}, map[types.Object]ast.Expr{}, map[types.Object]bool{}}
	for _, file := range files {
		for _, obj := range p.assigned(file) {
			p.written[obj] = true
		}
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.FuncDecl:
				if f, ok := info.Defs[n.Name].(*types.Func); ok && n.Body != nil {
					p.functions[f.FullName()] = n
				}
			case *ast.ValueSpec:
				if len(n.Values) == len(n.Names) {
					for i, name := range n.Names {
						p.initializers[info.Defs[name]] = n.Values[i]
					}
				}
			}
		}
	}
	return p
}

// assigned lists the variables that root may change after their declaration.
func (p *Package) assigned(root ast.Node) (objects []types.Object) {
	note := func(targets ...ast.Expr) {
		for _, target := range targets {
			if id, ok := ast.Unparen(target).(*ast.Ident); ok && p.info.Uses[id] != nil {
				objects = append(objects, p.info.Uses[id])
			}
		}
	}
	for node := range ast.Preorder(root) {
		switch n := node.(type) {
		case *ast.AssignStmt:
			note(n.Lhs...)
		case *ast.IncDecStmt:
			note(n.X)
		case *ast.RangeStmt:
			note(n.Key, n.Value)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				note(n.X)
			}
		case *ast.SelectorExpr:
			if s := p.info.Selections[n]; s != nil && s.Kind() == types.MethodVal && takesPointer(s.Obj()) {
				note(n.X)
			}
		}
	}
	return objects
}

func takesPointer(method types.Object) bool {
	_, ok := method.(*types.Func).Signature().Recv().Type().(*types.Pointer)
	return ok
}

// home is the source of the package that declares obj, or nil. That of math works on bits, and is never read.
func (m *machine) home(obj types.Object) *Package {
	switch {
	case obj.Pkg() == m.Source.types:
		return m.Source.Package
	case m.env != nil && obj.Pkg() == m.env.pkg.types:
		return m.env.pkg
	case obj.Pkg() == nil || obj.Pkg().Path() == "math" || m.Source.Import == nil:
		return nil
	}
	return m.Source.Import(obj.Pkg().Path())
}

func (m *machine) function(f *types.Func, at ast.Node) closure {
	if p := m.home(f); p != nil {
		if decl := p.functions[f.Origin().FullName()]; decl != nil {
			return closure{recv: decl.Recv, typ: decl.Type, body: decl.Body, env: &environment{pkg: p}}
		}
	}
	m.refuse(at, "the call of %s", f.FullName())
	return closure{}
}

// global is the value of a constant, or of a package's private number that nothing changes.
func (m *machine) global(obj types.Object, at ast.Expr) value {
	c, isConstant := obj.(*types.Const)
	if isConstant && obj.Pkg() != nil && obj.Pkg().Path() == "math" && mathConstants[obj.Name()] != "" {
		return latex.MustParse(mathConstants[obj.Name()])
	}
	if p := m.home(obj); p != nil {
		if obj.Pkg() != p.types {
			obj = p.types.Scope().Lookup(obj.Name())
		}
		if init := p.initializers[obj]; init != nil &&
			(isConstant || m.Runtime != nil || !obj.Exported() && !p.written[obj] && is(obj.Type(), realNumber)) {
			outer := m.env
			defer func() { m.env = outer }()
			m.env = &environment{pkg: p}
			return m.eval(init)
		}
	}
	if !isConstant {
		m.refuse(at, "the package-level variable %s", types.ExprString(at))
	}
	return exact(c.Val())
}

var mathConstants = map[string]string{
	"Pi": `\pi`, "E": `e`, "Phi": `\frac{1+\sqrt{5}}{2}`,
	"Sqrt2": `\sqrt{2}`, "SqrtE": `\sqrt{e}`, "SqrtPi": `\sqrt{\pi}`, "SqrtPhi": `\sqrt{\frac{1+\sqrt{5}}{2}}`,
	"Ln2": `\log 2`, "Log2E": `\frac{1}{\log 2}`, "Ln10": `\log 10`, "Log10E": `\frac{1}{\log 10}`,
}

func exact(v constant.Value) value {
	switch v := constant.Val(v).(type) {
	case bool:
		return truth(v)
	case int64:
		return expr.Int(v)
	case *big.Int:
		return expr.Num(new(big.Rat).SetInt(v))
	case *big.Rat:
		return expr.Num(v)
	}
	return foreign{}
}

// literal reads a number as it is written. One that spells a famous constant to the last place of a float64 is that constant.
func (m *machine) literal(lit *ast.BasicLit) value {
	v := constant.MakeFromLiteral(lit.Value, lit.Kind, 0)
	x, _ := constant.Float64Val(v)
	if t := m.Rounded[x]; t != nil {
		return t
	}
	if lit.Kind == token.FLOAT && m.Runtime == nil && len(strings.Trim(lit.Value, "0.")) >= 15 {
		for _, f := range famous() {
			if math.Abs(x-f.value) <= 0x1p-52*f.value {
				return f.term
			}
		}
	}
	return exact(v)
}

type famousConstant struct {
	term  *expr.Term
	value float64
}

var famous = sync.OnceValue(func() (all []famousConstant) {
	for tex := range strings.SplitSeq(`\pi;e;\log 2;\log 10;\log\pi;\log(2\pi);\sqrt{2};\sqrt{3};\sqrt{\pi};\sqrt{2\pi};-\psi(1)`, ";") {
		c := latex.MustParse(tex)
		for _, multiple := range []*expr.Term{c, mul(expr.Two, c), mul(expr.Half, c)} {
			for _, t := range []*expr.Term{multiple, expr.Div(expr.One, multiple)} {
				if x, err := refute.Float64(t, refute.Point{}); err == nil {
					all = append(all, famousConstant{t, x})
				}
			}
		}
	}
	return all
})
