// Package vet proves hand-written Go against the formula in its comment.
//
//	//ergo:formula \frac{a}{a+b}
//	//ergo:assume a > 0, b > 0
//	func mean(a, b float64) float64 { return 1 / (1 + b/a) }
//
// A function with a formula draws no diagnostic only if it is proved equal to it,
// over the reals, on every path that the assumptions allow.
package vet

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/gen/internal/lift"
	"github.com/ergo/ergo/rules"
)

// Analyzer checks //ergo:formula comments with the built-in rules.
var Analyzer = New(nil)

// New is an analyzer whose proofs use set, or the built-in rules if it is nil.
func New(set *rules.Set) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: "ergo",
		Doc:  "prove functions equal to the formulas in their //ergo:formula comments",
		Run: func(pass *analysis.Pass) (any, error) {
			c := &checker{Pass: pass, rules: set, imports: map[string]*lift.Package{}, documents: map[string]document{}}
			for _, file := range pass.Files {
				c.file(file)
			}
			return nil, nil
		},
	}
}

type checker struct {
	*analysis.Pass
	rules     *rules.Set
	dir       string // of the file being checked
	source    *lift.Source
	imports   map[string]*lift.Package
	documents map[string]document
}

func (c *checker) file(file *ast.File) {
	c.dir = filepath.Dir(c.Fset.File(file.Pos()).Name())
	owners := map[*ast.CommentGroup]*ast.FuncDecl{}
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok {
			owners[f.Doc] = f
		}
	}
	for _, group := range file.Comments {
		var formulas, assumptions []string
		for _, comment := range group.List {
			text, ok := strings.CutPrefix(strings.TrimSpace(comment.Text[2:]), "ergo:")
			verb, rest, _ := strings.Cut(strings.ReplaceAll(text, "\t", " "), " ")
			rest, _, _ = strings.Cut(rest, " // ")
			switch {
			case ok && verb == "formula":
				formulas = append(formulas, strings.TrimSpace(rest))
			case ok && verb == "assume":
				assumptions = append(assumptions, rest)
			case strings.HasPrefix(comment.Text, "//ergo:"):
				c.Reportf(comment.Pos(), "unknown directive ergo:%s: use ergo:formula or ergo:assume", verb)
			}
		}
		switch f := owners[group]; {
		case len(formulas)+len(assumptions) == 0:
		case f == nil:
			c.Reportf(group.Pos(), "this directive is not checked: it must be in the comment directly above a function")
		case len(formulas) != 1:
			c.Reportf(f.Name.Pos(), "%s is not checked: it needs one ergo:formula, and has %d", f.Name.Name, len(formulas))
		default:
			c.function(f, formulas[0], assumptions)
		}
	}
}

func (c *checker) function(f *ast.FuncDecl, formula string, assumptions []string) {
	claim, err := c.claim(c.TypesInfo.Defs[f.Name].(*types.Func), formula, assumptions)
	if err != nil {
		c.Reportf(f.Name.Pos(), "%s is not checked: %v", f.Name.Name, err)
	} else if fault := claim.Check(); fault != nil {
		c.Reportf(fault.Pos, "%s %s", f.Name.Name, fault.Message)
	}
}

func (c *checker) claim(f *types.Func, formula string, assumptions []string) (*lift.Claim, error) {
	if f.Signature().TypeParams().Len() > 0 || f.Signature().RecvTypeParams().Len() > 0 {
		return nil, errors.New("cannot lift a generic function")
	}
	if c.source == nil {
		c.source = &lift.Source{Package: lift.NewPackage(c.Pkg, c.Files, c.TypesInfo), Import: c.load}
	}
	claim := &lift.Claim{Source: c.source, Func: f, Prover: derive.Prover{Rules: c.rules}}
	env := latex.EnvOf(assumptions...)
	var err error
	if resultName().MatchString(formula) {
		claim.Formula, claim.Given, err = c.result(formula)
	} else if claim.Formula, err = env.Parse(formula); err != nil {
		err = fmt.Errorf("in the formula: %w", err)
	} else if claim.Formula.Op().IsProposition() {
		err = errors.New("the formula must be an expression, with no relation sign")
	}
	if err != nil {
		return nil, err
	}
	given, err := env.Assumptions(assumptions...)
	if err != nil {
		return nil, fmt.Errorf("in an assumption: %w", err)
	}
	claim.Given = expr.Conjuncts(append(claim.Given, given...)...)
	if err := bind(claim); err != nil {
		return nil, err
	}
	for i, assumption := range claim.Given {
		if not := expr.Not(assumption); not != nil && claim.Prover.Scope(claim.Given[:i]...).Holds(not) {
			return nil, fmt.Errorf("the assumptions contradict each other at %s", latex.Unicode(assumption))
		}
	}
	return claim, nil
}

// load reads another package when a function calls into it. Facts would instead have every dependency analysed.
func (c *checker) load(path string) *lift.Package {
	if _, ok := c.imports[path]; !ok {
		c.imports[path] = nil
		loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: c.dir}, path)
		if err == nil && len(loaded) == 1 && !loaded[0].IllTyped {
			c.imports[path] = lift.NewPackage(loaded[0].Types, loaded[0].Syntax, loaded[0].TypesInfo)
		}
	}
	return c.imports[path]
}
