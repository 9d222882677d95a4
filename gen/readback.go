package gen

import (
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/gen/internal/lift"
	"github.com/ergo/ergo/gen/internal/lower"
)

// readBack type-checks the finished code alone, and proves each of its formulas equal to its theorem.
func (s *source) readBack(code []byte) error {
	refused := func(format string, args ...any) error {
		return &UnprovedError{fmt.Errorf("%s:1:1: the generated code fails its read-back: %s", s.model.Source, fmt.Sprintf(format, args...))}
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "output", code, parser.SkipObjectResolution)
	if err != nil {
		return refused("%v", err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
	}
	pkg, err := (&types.Config{Importer: importable()}).Check(file.Name.Name, fset, []*ast.File{file}, info)
	if err != nil {
		return refused("%v", err)
	}
	source := &lift.Source{Package: lift.NewPackage(pkg, []*ast.File{file}, info)}
	for _, t := range withDensities(s.theorems) {
		claim := t.claim(pkg)
		claim.Source = source
		if fault := claim.Check(); fault != nil {
			return refused("%s %s", strings.TrimPrefix(t.receiver+"."+t.function, "."), fault.Message)
		}
	}
	return nil
}

// withDensities adds that each method Prob is the exponential of LogProb.
func withDensities(theorems []theorem) []theorem {
	all := slices.Clone(theorems)
	for _, t := range theorems {
		if t.receiver != "" && t.function == "LogProb" {
			t.function, t.cases = "Prob", mapped(t.cases, func(c model.Case) model.Case {
				c.Value = lift.Exp(c.Value)
				return c
			})
			all = append(all, t)
		}
	}
	return all
}

// claim is what t says of its function in pkg. A method's receiver is whatever the constructor makes.
func (t theorem) claim(pkg *types.Package) *lift.Claim {
	claim := &lift.Claim{Inputs: map[string]lift.Input{}, Given: flattened(t.given...), Runtime: primitiveFormula}
	if t.receiver == "" {
		claim.Func = pkg.Scope().Lookup(t.function).(*types.Func)
	} else {
		method, _, _ := types.LookupFieldOrMethod(pkg.Scope().Lookup(t.receiver).Type(), true, pkg, t.function)
		claim.Func, claim.Constructor = method.(*types.Func), pkg.Scope().Lookup("New"+t.receiver).(*types.Func)
	}
	for _, v := range t.vars {
		in := lift.Input{Name: v.Name, Lengths: mapped(v.Shape, expr.Sym), First: 1}
		if at := t.places[symbolOf(v)]; at.receiver == "" {
			claim.Inputs[at.name] = in
		} else {
			claim.Parameters = append(claim.Parameters, in)
		}
		for _, length := range in.Lengths {
			if whole := expr.Integer(length); !slices.ContainsFunc(claim.Given, whole.Equal) {
				claim.Given = append(claim.Given, whole)
			}
			claim.Given = append(claim.Given, expr.Le(expr.One, length))
		}
	}
	if t.place > 0 {
		claim.Entry = []*expr.Term{expr.Int(int64(t.place))}
	}
	for _, index := range t.indices {
		j := expr.Sym(index.Name)
		claim.Entry = append(claim.Entry, j)
		claim.Given = append(claim.Given, expr.Integer(j), expr.Le(expr.One, j), expr.Le(j, expr.Sym(index.Length)))
	}
	var cases []*expr.Term
	for _, c := range t.cases {
		cases = append(cases, c.Value, expr.And(c.When...))
	}
	claim.Formula = expr.Call(expr.OpCases, cases...)
	claim.Rounded = roundedIn(slices.Concat(t.given, slices.Concat(mapped(t.cases, func(c model.Case) []*expr.Term { return c.When })...)))
	return claim
}

// roundedIn lists the constants of conditions, such as π/2, by the size of the literal that [frame.number] writes for each.
func roundedIn(conditions []*expr.Term) map[float64]*expr.Term {
	rounded := map[float64]*expr.Term{}
	for part := range expr.And(conditions...).All() {
		if !isConstant(part) || part.Uses(expr.OpInf) {
			continue
		}
		x := point{}.value(part)
		if x < 0 {
			x, part = -x, expr.Neg(part)
		}
		// A literal of few binary digits is exact, and may be in a formula on its own account.
		if float64(float32(x)) != x && rounded[x] == nil {
			rounded[x] = part
		}
	}
	return rounded
}

func primitiveFormula(receiver, name string) func(...*expr.Term) *expr.Term {
	if p := lower.Lookup(lower.Type(receiver), name); p != nil {
		return p.Formula
	}
	return nil
}

//go:embed rt/*.go
var runtimeSource embed.FS

// standard declares the part of the standard library that generated code may use.
var standard = map[string]string{
	"errors": `func New(string) error`,
	"fmt":    `func Errorf(string, ...any) error`,
	"slices": `func Clone[S ~[]E, E any](S) S; func ContainsFunc[S ~[]E, E any](S, func(E) bool) bool
		func Min([]float64) float64; func Max([]float64) float64`,
	"math": `const Pi, E, MaxFloat64, SmallestNonzeroFloat64 = 3.141592653589793, 2.718281828459045, 0x1.fffffffffffffp1023, 0x1p-1074
		func NaN() float64; func Inf(int) float64; func IsNaN(float64) bool; func IsInf(float64, int) bool; func Pow(x, y float64) float64
		func Min(x, y float64) float64; func Max(x, y float64) float64; func ` +
		strings.ReplaceAll("Abs Sqrt Exp Log Log1p Floor Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Gamma Erf ", " ", "(float64) float64; func ") + "_()",
}

// An importer holds packages by their paths.
type importer map[string]*types.Package

func (i importer) Import(path string) (*types.Package, error) {
	if i[path] == nil {
		return nil, fmt.Errorf("generated code may not import %s", path)
	}
	return i[path], nil
}

// importable declares the packages that generated code imports, with no help from the go command.
var importable = sync.OnceValue(func() importer {
	fset, packages := token.NewFileSet(), importer{}
	declare := func(path string, sources ...string) {
		files := mapped(sources, func(text string) *ast.File {
			file, _ := parser.ParseFile(fset, path, text, parser.SkipObjectResolution)
			return file
		})
		// Only exported signatures matter. An error in one shows in the code that uses it.
		config := types.Config{Importer: packages, IgnoreFuncBodies: true, Error: func(error) {}}
		packages[path], _ = config.Check(path, fset, files, nil)
	}
	for name, declarations := range standard {
		declare(name, "package "+name+"\n"+declarations)
	}
	var sources []string
	names, _ := fs.Glob(runtimeSource, "rt/*.go")
	for _, name := range names {
		if !strings.HasSuffix(name, "_test.go") && !strings.HasSuffix(name, "_amd64.go") {
			text, _ := runtimeSource.ReadFile(name)
			sources = append(sources, string(text))
		}
	}
	declare(runtimePath, sources...)
	return packages
})
