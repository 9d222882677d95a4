package gen

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/gen/internal/lower"
)

// A planWriter writes one plan inside one function.
type planWriter struct {
	*frame
	plan      *lower.Plan
	variables map[string]place // by the plan's names for them
	read      map[place]bool
	precision string // the parameter of the function given to rt.Refine
}

func (f *frame) writer(plan *lower.Plan) planWriter {
	return planWriter{frame: f, plan: plan, variables: map[string]place{}, read: map[place]bool{}}
}

// whole returns the plan's value from the function.
func (w planWriter) whole() []jen.Code {
	return append(w.statements(w.plan.Setup), w.attempts(w.plan.Attempts, true)...)
}

// attempts returns from the function with the first value that one of list vouches for.
// If final, it returns what the last one gives, NaN or not.
func (w planWriter) attempts(list []lower.Attempt, final bool) []jen.Code {
	var code []jen.Code
	for i, attempt := range list {
		var result jen.Code
		if attempt.Refined {
			inner := w
			inner.precision = w.inner().claim("prec")
			body := append(inner.statements(attempt.Body), jen.Return(inner.expression(attempt.Result)))
			result = rtCall("Refine", jen.Func().Params(jen.Id(inner.precision).Add(goType(lower.Precision))).Add(goType(lower.Big)).Block(body...))
		} else {
			code = append(code, w.statements(attempt.Body)...)
			result = w.expression(attempt.Result)
		}
		if final && i == len(list)-1 {
			return append(code, jen.Return(result))
		}
		v := w.inner().claim("v")
		code = append(code, jen.If(jen.Id(v).Op(":=").Add(result), jen.Op("!").Add(mathCall("IsNaN", jen.Id(v)))).Block(jen.Return(jen.Id(v))))
	}
	return code
}

// first stores the value of the plan's first attempt in target and then runs done, if the attempt vouches for it.
func (w planWriter) first(target *jen.Statement, done jen.Code) []jen.Code {
	attempt := w.plan.Attempts[0]
	if attempt.Refined {
		return nil
	}
	code, v := w.statements(attempt.Body), jen.Id(w.inner().claim("v"))
	return append(code, jen.If(jen.Add(v).Op(":=").Add(w.expression(attempt.Result)), jen.Op("!").Add(mathCall("IsNaN", v))).
		Block(jen.Add(target).Op("=").Add(v), done))
}

// lines is statements, one after another, with no braces around them.
func lines(statements []jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Separator: "\n"}, statements...)
}

func (w planWriter) statements(list []lower.Stmt) []jen.Code {
	return mapped(list, func(s lower.Stmt) jen.Code {
		value := w.expression(s.Value)
		if s.Kind == lower.Assign {
			return w.variable(s.Name).Op("=").Add(value)
		}
		w.variables[s.Name] = place{name: w.numbered(strings.TrimRight(s.Name, "0123456789"), 1)}
		if s.Kind == lower.Loop {
			body := w.statements(s.Body)
			if !w.read[w.variables[s.Name]] {
				return jen.For(jen.Range().Add(value)).Block(body...)
			}
			return jen.For(w.variable(s.Name).Op(":=").Range().Add(value)).Block(body...)
		}
		return w.variable(s.Name).Op(":=").Add(value)
	})
}

// once is statements, less the definitions that an earlier plan has left in shared.
func (w planWriter) once(list []lower.Stmt, shared map[string]place) (code []jen.Code) {
	for i, s := range list {
		text := fmt.Sprintf("%#v", w.expression(s.Value).Code)
		if s.Kind == lower.Loop || i+1 < len(list) && list[i+1].Kind == lower.Loop { // a loop, or the total that it changes
			code = append(code, w.statements(list[i:i+1])...)
		} else if w.variables[s.Name] = shared[text]; shared[text] == (place{}) {
			code = append(code, w.statements(list[i:i+1])...)
			shared[text] = w.variables[s.Name]
		}
	}
	return code
}

// variable declares a constant of the plan when it is first used.
func (w planWriter) variable(name string) *jen.Statement {
	if _, ok := w.variables[name]; !ok {
		i := slices.IndexFunc(w.plan.Constants, func(s lower.Stmt) bool { return s.Name == name })
		w.variables[name] = place{name: w.source.constant(w.owner, w.expression(w.plan.Constants[i].Value))}
	}
	w.read[w.variables[name]] = true
	return w.variables[name].code()
}

var arithmetic = map[lower.Op]token.Token{lower.Add: token.ADD, lower.Sub: token.SUB, lower.Mul: token.MUL, lower.Div: token.QUO}

func (w planWriter) expression(e *lower.Expr) operand {
	args := mapped(e.Args, w.expression)
	switch e.Op {
	case lower.Const:
		if e.Type == lower.Int {
			return literal(e.Value)
		}
		return floatLiteral(e.Value)
	case lower.Input:
		if e.Type == lower.Int {
			return atom(jen.Id(w.indices[e.Name]))
		}
		return atom(w.place(symbol{e.Name, e.Type != lower.Float}).code())
	case lower.Element:
		member := w.place(symbol{e.Name, true}).code()
		for _, subscript := range args {
			member.Index(subscript)
		}
		return atom(member)
	case lower.Length:
		return atom(w.length(e.Name))
	case lower.Var:
		return atom(w.variable(e.Name))
	case lower.Bits:
		return atom(jen.Id(w.precision))
	case lower.Convert:
		return atom(goType(e.Type).Call(args[0]))
	case lower.Add, lower.Sub, lower.Mul, lower.Div:
		return binary(args[0], arithmetic[e.Op], args[1])
	case lower.Neg:
		return unary(token.SUB, args[0])
	case lower.Call:
		if e.ScansInputs() && w.scanned[e.String()] != (place{}) {
			return atom(w.scanned[e.String()].code())
		}
		codes := mapped(args, func(o operand) jen.Code { return o.Code })
		if e.Primitive.Receiver != "" {
			return atom(jen.Add(args[0].within(token.HighestPrec)).Dot(e.Primitive.Name).Call(codes[1:]...))
		}
		return atom(rtCall(e.Primitive.Name, codes...))
	}
	panic(fmt.Sprintf("gen: a plan has the operation %d", e.Op))
}

func goType(t lower.Type) *jen.Statement {
	if element, ok := strings.CutPrefix(string(t), "[]"); ok {
		return jen.Index().Add(goType(lower.Type(element)))
	}
	if token.IsExported(string(t)) {
		return jen.Qual(runtimePath, string(t))
	}
	return jen.Id(string(t))
}
