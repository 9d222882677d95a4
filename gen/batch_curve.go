package gen

import (
	"math"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/gen/rt"
	"github.com/ergo/ergo/rules"
)

// A curve is a log-density in the shape of an [rt.Curve].
type curve struct {
	*logDensity
	interval
	slope, inverse        *expr.Term
	logs                  []logTerm
	weight, center, width *expr.Term // of the square; nil if there is none
	rounded               bool
}

type logTerm struct{ weight, plus, root *expr.Term }

// interior is what holds where the main case does.
func (l *logDensity) interior() []*expr.Term {
	return flattened(slices.Concat(l.formula.given, l.formula.Cases[0].When)...)
}

func proved(claim *expr.Term, given []*expr.Term) bool {
	return derive.Prover{}.Prove(claim, given...).Verdict == derive.Proved
}

// findCurve reads the log-density as logarithms of linear terms, and a quadratic or a reciprocal.
// The kernel then shows that the two have the same derivative.
func (l *logDensity) findCurve() batch {
	in, ok := l.interval()
	if !ok {
		return nil
	}
	x, given := expr.Sym(l.Variable.Name), l.interior()
	if expr.Infinity(in.low) == 0 {
		given = append(given, expr.Lt(in.low, x))
	}
	if expr.Infinity(in.high) == 0 {
		given = append(given, expr.Lt(x, in.high))
	}
	scope := derive.Prover{}.Scope(given...)
	c := &curve{logDensity: l, interval: in, slope: expr.Zero, inverse: expr.Zero}
	var others []*expr.Term
	for _, s := range summands(l.formula.Cases[0].Value, expr.One, l.Variable) {
		switch {
		case s.body == nil:
		case s.body.Op() != expr.OpLog:
			others = append(others, s.term())
		case !c.addLog(scope, s.coefficient, s.body.Arg(0)):
			return nil
		}
	}
	if rest := expr.Add(others...); !c.addPolynomial(scope, rest) && !c.addInverse(scope, rest) {
		return nil
	}
	slopes, factors, places := []*expr.Term{c.slope}, []*expr.Term{c.slope, c.inverse}, []*expr.Term{}
	for i := range c.logs {
		term := &c.logs[i]
		if parts, _ := scope.Summands(term.weight); len(parts) == 2 {
			term.weight, term.plus = parts[0], parts[1]
		}
		reach := expr.Sub(x, term.root)
		slopes = append(slopes, expr.Div(expr.Add(term.weight, term.plus), reach), expr.Neg(expr.Div(c.inverse, expr.Pow(reach, expr.Two))))
		factors, places = append(factors, term.weight, term.plus), append(places, term.root)
	}
	c.rounded = slices.ContainsFunc(factors, func(t *expr.Term) bool { return !isExact(scope, t) })
	if c.weight != nil {
		slopes = append(slopes, expr.Div(expr.Mul(expr.Two, c.weight, expr.Sub(x, c.center)), expr.Pow(c.width, expr.Two)))
		factors, places = append(factors, c.weight), append(places, c.center)
		c.rounded = c.rounded || len(c.logs) > 0 && !isExact(scope, c.weight)
	}
	if len(places) > 2 || !writable(factors...) || slices.ContainsFunc(places, func(t *expr.Term) bool { return !isExact(scope, t) }) ||
		!proved(expr.Eq(expr.Deriv(l.formula.Cases[0].Value, x), expr.Add(slopes...)), given) {
		return nil
	}
	return c
}

func (c *curve) addLog(scope *rules.Scope, weight, argument *expr.Term) bool {
	line, ok := scope.Coefficients(argument, expr.Sym(c.Variable.Name))
	if !ok || len(line) != 2 {
		return false
	}
	root := scope.Simplify(expr.Neg(expr.Div(line[0], line[1])))
	if i := slices.IndexFunc(c.logs, func(term logTerm) bool { return term.root.Equal(root) }); i >= 0 {
		weight = expr.Add(c.logs[i].weight, weight)
		c.logs = slices.Delete(c.logs, i, i+1)
	}
	weight = scope.Simplify(weight)
	c.logs = append(c.logs, logTerm{weight, expr.Zero, root})
	return weight != nil && root != nil
}

// addPolynomial completes the square. A parameter whose square divides it becomes
// its width, so that nothing overflows before the result does.
func (c *curve) addPolynomial(scope *rules.Scope, polynomial *expr.Term) bool {
	coefficients, ok := scope.Coefficients(polynomial, expr.Sym(c.Variable.Name))
	if !ok || len(coefficients) > 3 {
		return false
	}
	if len(coefficients) == 2 {
		c.slope = coefficients[1]
	}
	if len(coefficients) < 3 {
		return true
	}
	c.center = scope.Simplify(expr.Neg(expr.Div(coefficients[1], expr.Mul(expr.Two, coefficients[2]))))
	c.weight, c.width = coefficients[2], expr.One
	for _, name := range expr.FreeSymbols(c.weight) {
		if weight := scope.Simplify(expr.Mul(c.weight, expr.Pow(expr.Sym(name), expr.Two))); weight != nil && !weight.Has(name) {
			c.weight, c.width = weight, expr.Sym(name)
			break
		}
	}
	return c.center != nil
}

// addInverse takes rest as a multiple of the reciprocal of what is in the only log.
func (c *curve) addInverse(scope *rules.Scope, rest *expr.Term) bool {
	if len(c.logs) != 1 {
		return false
	}
	c.inverse = scope.Simplify(expr.Mul(rest, expr.Sub(expr.Sym(c.Variable.Name), c.logs[0].root)))
	return c.inverse != nil && !mentions(c.inverse, c.Variable)
}

// isExact reports whether floating point computes t with no rounding: it is a short binary
// fraction, or an input times a power of two.
func isExact(scope *rules.Scope, t *expr.Term) bool {
	binary := func(t *expr.Term) (float64, bool) {
		if !isConstant(t) {
			return 0, false
		}
		x := point{}.value(t)
		return x, rt.Integral(x * 256)
	}
	if isConstant(t) {
		_, ok := binary(t)
		return ok
	}
	for input := range t.All() {
		if input.Op() != expr.OpSym && input.Op() != expr.OpIndex {
			continue
		}
		line, ok := scope.Coefficients(t, input)
		if !ok || len(line) != 2 {
			return false
		}
		scale, ok := binary(line[1])
		mantissa, _ := math.Frexp(math.Abs(scale))
		return ok && mantissa == 0.5 && line[0].IsInt(0)
	}
	return false
}

func (c *curve) run(p point, dst, xs []float64) {
	shape := rt.Curve{Low: p.value(c.low), High: p.value(c.high), Slope: p.value(c.slope), Inverse: p.value(c.inverse), Rounded: c.rounded}
	for _, term := range c.logs {
		shape.Logs = append(shape.Logs, rt.LogTerm{Weight: p.value(term.weight), Plus: p.value(term.plus), Root: p.value(term.root)})
	}
	if c.weight != nil {
		shape.Square = rt.SquareTerm{Weight: p.value(c.weight), Center: p.value(c.center), Width: p.value(c.width)}
	}
	shape.Eval(dst, xs, c.scalarAt(p))
}

func (c *curve) code(f *frame, dst, xs, scalar jen.Code) []jen.Code {
	field := func(name string, t *expr.Term) jen.Code { return jen.Id(name).Op(":").Add(f.number(t)) }
	optional := func(name string, t *expr.Term) jen.Code {
		if t.IsInt(0) {
			return jen.Null()
		}
		return field(name, t)
	}
	fields := []jen.Code{field("Low", c.low), field("High", c.high), optional("Slope", c.slope), optional("Inverse", c.inverse)}
	if len(c.logs) > 0 {
		fields = append(fields, jen.Id("Logs").Op(":").Index().Qual(runtimePath, "LogTerm").Values(mapped(c.logs, func(term logTerm) jen.Code {
			return jen.Values(field("Weight", term.weight), optional("Plus", term.plus), field("Root", term.root))
		})...))
	}
	if c.weight != nil {
		fields = append(fields, jen.Id("Square").Op(":").Qual(runtimePath, "SquareTerm").Values(
			field("Weight", c.weight), field("Center", c.center), field("Width", c.width)))
	}
	if c.rounded {
		fields = append(fields, jen.Id("Rounded").Op(":").True())
	}
	return []jen.Code{jen.Qual(runtimePath, "Curve").Custom(oneToALine, fields...).Dot("Eval").Call(dst, xs, scalar)}
}
