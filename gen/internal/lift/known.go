package lift

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

func extreme(greater bool, a, b *expr.Term) *expr.Term {
	switch order := expr.Infinity(a) - expr.Infinity(b); {
	case a == NaN || b == NaN:
		return NaN
	case !isFinite(a) || !isFinite(b):
		if order > 0 == greater {
			return a
		}
		return b
	case greater:
		return expr.Call(expr.OpMax, a, b)
	}
	return expr.Call(expr.OpMin, a, b)
}

// extremeOf is slices.Max or slices.Min, which is known only of a short slice.
func (m *machine) extremeOf(s slice, name string, e *ast.CallExpr) *expr.Term {
	n, _ := s.length.Int64()
	if n < 1 || n > maxUnrolled {
		m.require(expr.Le(expr.One, s.length), e, "the slice in %s is not empty")
		return m.unknown(m.obstacle(e, "the call of %s", name))
	}
	result := as[*expr.Term](m, s.at(expr.Zero), e)
	for i := range n - 1 {
		result = extreme(name == "slices.Max", result, as[*expr.Term](m, s.at(expr.Int(i+1)), e))
	}
	return result
}

// Exp is the exponential of a number, an infinity or [NaN].
func Exp(x *expr.Term) *expr.Term {
	switch {
	case expr.Infinity(x) < 0:
		return expr.Zero
	case !isFinite(x):
		return x
	}
	return expr.Exp(x)
}

const mathext = "gonum.org/v1/gonum/mathext."

// formulas define functions of a, b and c, by their full names.
var formulas = map[string]string{
	"math.Abs": `|a|`, "math.Sqrt": `\sqrt{a}`, "math.Pow": `a^b`, "math.Pow10": `10^a`, "math.Hypot": `\sqrt{a^2+b^2}`,
	"math.Exp2": `2^a`, "math.Expm1": `e^a-1`, "math.Ldexp": `a \cdot 2^b`, "math.FMA": `ab+c`,
	"math.Log": `\log a`, "math.Log1p": `\log(1+a)`, "math.Log2": `\frac{\log a}{\log 2}`, "math.Log10": `\frac{\log a}{\log 10}`,
	"math.Sin": `\sin a`, "math.Cos": `\cos a`, "math.Tan": `\tan a`,
	"math.Asin": `\arcsin a`, "math.Acos": `\arccos a`, "math.Atan": `\arctan a`,
	"math.Sinh": `\sinh a`, "math.Cosh": `\cosh a`, "math.Tanh": `\tanh a`,
	"math.Asinh": `\log(a+\sqrt{a^2+1})`, "math.Acosh": `\log(a+\sqrt{a^2-1})`, "math.Atanh": `\frac{1}{2}\log\frac{1+a}{1-a}`,
	"math.Gamma": `\Gamma(a)`, "math.Erf": `\operatorname{erf}(a)`, "math.Erfc": `1-\operatorname{erf}(a)`,
	"math.Floor": `\lfloor a \rfloor`, "math.Ceil": `-\lfloor -a \rfloor`, "math.Dim": `\max(a-b, 0)`,
	mathext + "Digamma": `\psi(a)`, mathext + "Beta": `\mathrm{B}(a,b)`, mathext + "Lbeta": `\log \mathrm{B}(a,b)`,
}

// known gives the results of a function that stands for its definition, and nil for any other.
func (m *machine) known(f *types.Func, receiver value, args []value, e *ast.CallExpr) []value {
	if m.Runtime != nil && f.Pkg() != nil && strings.HasSuffix(f.Pkg().Path(), "/gen/rt") {
		return []value{m.primitive(f, receiver, args, e)}
	}
	term := func(i int) *expr.Term { return as[*expr.Term](m, args[i], e) }
	x := func(i int) *expr.Term { return m.finite(term(i), e) }
	name := f.FullName()
	if tex, ok := formulas[name]; ok {
		with := expr.Bindings{}
		for i := range args {
			with["abc"[i:i+1]] = x(i)
		}
		return []value{expr.Subst(latex.MustParse(tex), with)}
	}
	signed := func(by, t *expr.Term) *expr.Term {
		if m.requireValue(by, e); m.decide(expr.Le(expr.Zero, by)) {
			return t
		}
		return neg(t)
	}
	var result value
	switch name {
	case "math.NaN":
		result = NaN
	case "math.Exp":
		result = Exp(term(0))
	case "math.Inf":
		result = signed(x(0), expr.Inf)
	case "math.IsNaN":
		m.requireValue(term(0), e)
		result = truth(term(0) == NaN || m.Runtime != nil && term(0).Op() != expr.OpSym && term(0).Op() != expr.OpIndex && m.either())
	case "math.IsInf":
		m.requireValue(term(0), e)
		sign := int64(expr.Infinity(term(0)))
		result = truth(sign != 0 && m.decide(expr.Le(expr.Zero, mul(expr.Int(sign), x(1)))))
	case "math.Max", "math.Min":
		result = extreme(name == "math.Max", term(0), term(1))
	case "math.Lgamma":
		gamma := expr.Gamma(x(0))
		if m.holds(expr.Lt(expr.Zero, x(0))) {
			return []value{expr.Log(gamma), expr.One}
		}
		return []value{expr.Log(expr.Abs(gamma)), div(gamma, expr.Abs(gamma))}
	case "math.Sincos":
		return []value{expr.Call(expr.OpSin, x(0)), expr.Call(expr.OpCos, x(0))}
	case "math.Modf":
		whole := m.truncate(x(0))
		return []value{whole, sub(x(0), whole)}
	case "math.Trunc":
		result = m.truncate(x(0))
	case "math.Mod":
		result = sub(x(0), mul(x(1), m.truncate(div(x(0), x(1)))))
	case "math.Round":
		result = signed(x(0), floor(add(expr.Abs(x(0)), expr.Half)))
	case "math.Cbrt":
		result = signed(x(0), expr.Pow(expr.Abs(x(0)), expr.Frac(1, 3)))
	case "math.Copysign":
		result = signed(x(1), expr.Abs(x(0)))
	case "math.Atan2":
		switch {
		case m.decide(expr.Lt(expr.Zero, x(1))):
			result = expr.Call(expr.OpAtan, div(x(0), x(1)))
		case m.decide(expr.Lt(x(1), expr.Zero)):
			result = add(expr.Call(expr.OpAtan, div(x(0), x(1))), signed(x(0), expr.Pi))
		case m.decide(expr.Eq(x(0), expr.Zero)):
			result = expr.Zero
		default:
			result = signed(x(0), div(expr.Pi, expr.Two))
		}
	case "slices.Clone":
		s := as[slice](m, args[0], e)
		if m.stores > 0 {
			m.refuse(e, "the copy of a slice that may be written")
		}
		result = s
	case "slices.Max", "slices.Min":
		result = m.extremeOf(as[slice](m, args[0], e), name, e)
	case "slices.ContainsFunc":
		if test, ok := args[1].(*types.Func); !ok || test.FullName() != "math.IsNaN" || m.Runtime == nil {
			return nil
		}
		result = expr.False // generated code asks this of its inputs, which are real
	case "errors.New", "fmt.Errorf":
		result = foreign{}
	default:
		return nil
	}
	return []value{result}
}

// primitive is the meaning of a call of the runtime.
func (m *machine) primitive(f *types.Func, receiver value, args []value, e *ast.CallExpr) value {
	owner := ""
	if receiver != nil {
		owner, args = f.Signature().Recv().Type().(*types.Named).Obj().Name(), append([]value{receiver}, args...)
	}
	apply := func(f value, arg *expr.Term) *expr.Term {
		results, _ := m.invoke(as[closure](m, f, e), []value{arg}, e.Pos())
		return as[*expr.Term](m, results[0], e)
	}
	member := func(s slice, k *expr.Term) *expr.Term { return as[*expr.Term](m, s.at(shift(k, -1)), e) }
	switch f.Name() {
	case "Refine":
		return apply(args[0], expr.Zero) // the precision has no bearing on the formula
	case "Results":
		return foreign{}
	case "Fill", "FillSquare":
		if m.Entry == nil || !m.either() {
			return expr.False
		}
		if m.subscripts = m.Entry[:1]; f.Name() == "Fill" || !m.decide(expr.Eq(m.Entry[0], m.Entry[1])) { // a loop stores the diagonal
			m.filled = as[*expr.Term](m, args[2], e)
			for _, subscript := range m.Entry {
				m.filled = mul(m.filled, member(as[slice](m, args[1], e), subscript))
			}
		}
		return expr.True
	case "Heavy":
		return truth(m.either())
	case "Finite":
		return truth(isFinite(as[*expr.Term](m, args[0], e)))
	case "Integral":
		return expr.Integer(as[*expr.Term](m, args[0], e))
	case "Rescaled":
		return args[1] // its caller has tested that the total is 1
	case "SumsToOne", "Normalized":
		s, k := as[slice](m, args[0], e), m.name("k")
		return expr.Eq(expr.Sum(k, expr.One, s.length, member(s, expr.Sym(k))), expr.One)
	case "All", "SumOver":
		k := m.name("k")
		m.quantified++
		defer func() { m.quantified-- }()
		body := apply(args[1], shift(expr.Sym(k), -1))
		if f.Name() == "All" {
			return expr.ForAll(k, body)
		}
		return expr.Sum(k, expr.One, as[*expr.Term](m, args[0], e), body)
	}
	formula := m.Runtime(owner, f.Name())
	if formula == nil {
		m.refuse(e, "the call of %s", f.FullName())
	}
	var terms []*expr.Term
	for _, arg := range args {
		if s, ok := arg.(slice); ok {
			arg = member(s, s.length)
		}
		terms = append(terms, m.finite(as[*expr.Term](m, arg, e), e))
	}
	return formula(terms...)
}
