package report

import (
	"slices"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// An update is a prior, and the posterior that data turn it into.
type update struct {
	prior     check.Density // its Given covers the data too
	posterior *expr.Term    // up to a factor
	form      string        // the parameterisation taken, if the document does not say and there are several
}

// updateOf recognises the chain that ends at a step as an update. Either a
// density that is a factor in it comes out again with other parameters, or it
// starts with p(θ | …) and ends in a formula with all the symbols of θ's density and more.
func updateOf(f File, last int) (update, bool) {
	first := f.Steps[last].Chain
	var given, factors []*expr.Term
	for i := first; i <= last; i++ {
		if step := &f.Steps[i]; step.Chain == first && step.Left != nil {
			given = append(given, step.Conditions...)
			for _, theorem := range step.Theorems {
				given = append(given, theorem.Given()...)
			}
			if step.Left.Op() == expr.OpMul {
				factors = append(factors, expr.Operands(expr.OpMul, step.Left)...)
			}
			if u, found := conjugate(f, first, factors, step.Right); found && step.Holds() {
				u.prior.Given = append(u.prior.Given, given...)
				return u, true
			}
		}
	}
	head, end := f.Steps[first].Left, f.Steps[last].Right
	if theta, _ := densityCall(head); theta != nil {
		for _, d := range slices.Backward(f.Densities) {
			if d.Step < first && d.Variable.Equal(theta) {
				own := expr.FreeSymbols(d.Formula)
				d.Given = slices.Concat(d.Given, given)
				return update{prior: d, posterior: end}, len(expr.FreeSymbols(end)) > len(own) && len(expr.FreeSymbols(end, d.Formula)) == len(expr.FreeSymbols(end))
			}
		}
	}
	return update{}, false
}

// conjugate looks among factors for the prior of which result is the posterior.
func conjugate(f File, before int, factors []*expr.Term, result *expr.Term) (update, bool) {
	theta, after := densityCall(result)
	for _, factor := range factors {
		variable, parameters := densityCall(factor)
		if theta == nil || !theta.Equal(variable) || factor.Name() != result.Name() || factor.Equal(result) || len(parameters) != len(after) {
			continue
		}
		if d, form, found := densityNamed(f, before, result.Name(), len(after)); found {
			return update{instance(d, theta, parameters), instance(d, theta, after).Formula, form}, true
		}
	}
	return update{}, false
}

// densityCall takes apart Name(x | a, b). The variable is nil for any other term.
func densityCall(t *expr.Term) (variable *expr.Term, parameters []*expr.Term) {
	if t == nil || t.Op() != expr.OpApply || len(t.Args()) != 1 || t.Arg(0).Op() != expr.OpGiven {
		return nil, nil
	}
	if before := t.Arg(0).Arg(0).Args(); len(before) == 1 && before[0].Op() == expr.OpSym {
		return before[0], t.Arg(0).Arg(1).Args()
	}
	return nil, nil
}

// densityNamed is the document's own density of that name, or else the library's in its most usual form.
func densityNamed(f File, before int, name string, parameters int) (d check.Density, form string, found bool) {
	for _, d := range slices.Backward(f.Densities) {
		if d.Step < before && d.Name == name {
			return d, "", len(d.Parameters) == parameters
		}
	}
	known := library.Lookup(name)
	if known == nil {
		return d, "", false
	}
	usual := known.Forms[0]
	if len(known.Forms) > 1 {
		form = usual.Title
	}
	d.Variable, d.Formula = expr.Sym(usual.Variable), latex.MustParse(usual.Formula)
	for _, parameter := range usual.Parameters {
		d.Parameters = append(d.Parameters, expr.Sym(parameter))
	}
	d.Support, _ = latex.Assumptions(usual.Support...)
	d.Given, _ = latex.Assumptions(usual.Ranges...)
	return d, form, len(d.Parameters) == parameters
}

func instance(d check.Density, variable *expr.Term, parameters []*expr.Term) check.Density {
	with := expr.Bindings{d.Variable.Name(): variable}
	for i, parameter := range d.Parameters {
		with[parameter.Name()] = parameters[i]
	}
	return check.Density{
		Variable: variable, Parameters: parameters, Formula: expr.Subst(d.Formula, with),
		Support: expr.Conjuncts(expr.Subst(expr.And(d.Support...), with)), Given: expr.Conjuncts(expr.Subst(expr.And(d.Given...), with)),
	}
}
