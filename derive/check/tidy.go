package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// tidy settles the notation whose meaning needs no scope. It is nil for nil.
func tidy(t *expr.Term) *expr.Term {
	if t == nil || !t.Uses(expr.OpOpaque, expr.OpDeriv, expr.OpInf) {
		return t
	}
	return expr.Rewrite(t, func(t *expr.Term) *expr.Term {
		switch {
		case t.Op() == expr.OpIndex && len(t.Args()) == 1 && t.Arg(0).Op() == expr.OpOpaque:
			// ȳ_{i•} is a family of its own, indexed by i.
			label, isLabel := strings.CutPrefix(t.Arg(0).Name(), "label:")
			if isLabel {
				return expr.Index(t.Name()+"^{["+label+"]}", t.Arg(0).Args()...)
			}
		case t.Op() == expr.OpExp && isLimiting(t.Arg(0)), t.Op() == expr.OpDiv && isLimiting(t.Arg(1)) && !t.Arg(0).Uses(expr.OpInf):
			// e^(−λ∞) and 1/∞ are limits.
			far := expr.Fresh("t", t)
			return expr.Limit(far, expr.Inf, 0, expr.Replace(t, expr.Inf, expr.Sym(far)))
		case t.Op() == expr.OpIntegral:
			return expr.Integral(t.Name(), plainLimit(t.Arg(1)), plainLimit(t.Arg(2)), t.Body())
		case t.Op() == expr.OpMul && t.Uses(expr.OpOpaque):
			// yᵀy is a number, which the text may give a value.
			for i, factor := range t.Args()[1:] {
				if before := t.Arg(i); isTranspose(before) && before.Arg(0).Equal(factor) && isVariable(factor) && !isCapital(factor.Name()) {
					square := expr.Pow(expr.New(expr.OpOpaque, latex.Norm, factor), expr.Two)
					return expr.Mul(slices.Replace(slices.Clone(t.Args()), i, i+2, square)...)
				}
			}
		case t.Op() == expr.OpDeriv && isVariable(t.Arg(1)):
			// dL(p̂)/dp and dL(p)/dp̂ both mean the derivative at p̂.
			variable, names := t.Arg(1), namesIn(t.Body())
			plain := letterOf(variable.Name())
			hatted := expr.New(variable.Op(), `\hat{`+plain+"}", variable.Args()...)
			if !slices.Contains(names, nameOf(variable)) && (variable.Equal(hatted) || slices.Contains(names, nameOf(hatted))) {
				return expr.Call(expr.OpDeriv, renamed(t.Body(), plain, hatted.Name()), hatted, t.Arg(2))
			}
			// dM(0)/dt is the derivative at 0.
			if call := t.Body(); call.Op() == expr.OpApply && len(call.Args()) == 1 && isClosed(call.Arg(0)) && variable.Op() == expr.OpSym {
				return expr.At(variable.Name(), call.Arg(0), expr.Call(expr.OpDeriv, expr.Apply(call.Name(), variable), variable, t.Arg(2)))
			}
		}
		return t
	})
}

// isLimiting reports whether t has ∞ just once, and as an operand of arithmetic.
func isLimiting(t *expr.Term) bool {
	infinite := slices.DeleteFunc(slices.Collect(t.All()), func(part *expr.Term) bool { return part.Op() != expr.OpInf })
	return len(infinite) == 1 && !t.Uses(binders...) && !t.Uses(expr.OpApply, expr.OpIndex, expr.OpOpaque)
}

// plainLimit reads a limit such as (−∞ − μ)/σ, which a substitution leaves behind, as −∞.
func plainLimit(t *expr.Term) *expr.Term {
	i := slices.IndexFunc(t.Args(), func(arg *expr.Term) bool { return arg.Uses(expr.OpInf) })
	if i < 0 || slices.ContainsFunc(t.Args()[i+1:], func(arg *expr.Term) bool { return arg.Uses(expr.OpInf) }) {
		return t
	}
	end := plainLimit(t.Arg(i))
	scaled := (t.Op() == expr.OpMul || t.Op() == expr.OpDiv && i == 0) && !expr.Replace(t, t.Arg(i), expr.One).Uses(expr.OpNeg)
	if expr.Infinity(end) != 0 && (t.Op() == expr.OpAdd || scaled) {
		return end
	}
	return t
}
