package refute

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// outcomeEighths are the probabilities of the outcomes of the model, in eighths.
var outcomeEighths = [...]int64{4, 3, 1}

// modelRandomness gives each random variable x a value x^{(i)} in each of three
// outcomes, so that an expectation is a finite sum. A hypothesis about x itself
// holds in every outcome.
func (p *problem) modelRandomness() {
	var random []name
	eachFact(p.given, func(fact *expr.Term) {
		if fact.Op() == expr.OpRandom {
			random = append(random, name{fact.Arg(0).Name(), fact.Arg(0).Op() == expr.OpIndex})
		}
	})
	if len(random) == 0 || !p.any(func(t *expr.Term) bool { return t.Uses(expr.OpExpect) }) {
		return
	}
	var inOutcome func(t *expr.Term, outcome int, random []name) *expr.Term
	inOutcome = func(t *expr.Term, outcome int, random []name) *expr.Term {
		op := t.Op()
		switch {
		case p.blocked:
			return t
		case op == expr.OpExpect:
			parts := make([]*expr.Term, len(outcomeEighths))
			for i, eighths := range outcomeEighths {
				parts[i] = expr.Mul(expr.Frac(eighths, 8), inOutcome(t.Arg(0), i, random))
			}
			p.blocked = p.blocked || isTooLarge(parts[0])
			return expr.Add(parts...)
		case op.IsBinder() && slices.Contains(random, name{t.Name(), op.BindsFamily()}):
			t = expr.Rename(t, expr.Fresh(t.Name(), t))
		case (op == expr.OpSym || op == expr.OpIndex) && slices.Contains(random, name{t.Name(), op == expr.OpIndex}):
			t = expr.New(op, fmt.Sprintf("%s^{(%d)}", t.Name(), outcome+1), t.Args()...)
		}
		return t.Map(func(arg *expr.Term) *expr.Term { return inOutcome(arg, outcome, random) })
	}
	for i, t := range p.terms {
		p.terms[i] = inOutcome(t, 0, random)
	}
	var given []*expr.Term
	for _, h := range p.given {
		for outcome := range outcomeEighths {
			if copied := inOutcome(h, outcome, random); !slices.ContainsFunc(given, copied.Equal) {
				given = append(given, copied)
			}
		}
	}
	p.given = given
}

// modelFunctions puts a generic function for each one known only by name.
func modelFunctions(t *expr.Term) *expr.Term {
	if !t.Uses(expr.OpApply) {
		return t
	}
	return expr.Rewrite(t, func(call *expr.Term) *expr.Term {
		if call.Op() != expr.OpApply || isTooLarge(call) {
			return call
		}
		stem, label, _ := strings.Cut(call.Name(), "_")
		bareStem, bareLabel := strings.TrimRight(stem, "'"), strings.TrimRight(label, "'")
		order, args := len(stem+label)-len(bareStem+bareLabel), numericArguments(call.Args())
		if order > 4 || order > 0 && len(args) != 1 {
			return call
		}
		return genericFunction(bareStem+"_"+bareLabel, order, args)
	})
}

// genericFunction is a derivative of a positive, increasing, smooth function with no symmetry, chosen by its name.
func genericFunction(name string, order int, args []*expr.Term) *expr.Term {
	seed, u := int64(expr.Sym(name).Hash()%1021), expr.Sym("#")
	value := expr.Frac(1024+seed, 512)
	for i, arg := range args {
		shifted := expr.Add(expr.Mul(expr.Frac(1, int64(i)+2), u), expr.Frac(seed%61-30, 64))
		factor := expr.Add(expr.Int(int64(i)+2), expr.Call(expr.OpAtan, shifted))
		for range order {
			factor = expr.Diff(factor, u, nil)
		}
		value = expr.Mul(value, factor.With(u.Name(), arg))
	}
	return value
}

// numericArguments flattens groups, and makes a number of an argument that is an event or a vector.
func numericArguments(args []*expr.Term) (flat []*expr.Term) {
	for _, arg := range args {
		switch op := arg.Op(); {
		case op == expr.OpLambda: // the pattern of y₁, …, yₙ is no number
		case op == expr.OpList || op == expr.OpGiven:
			flat = append(flat, numericArguments(arg.Args())...)
		case op == expr.OpOpaque || op.IsProposition() && !op.IsBinder():
			flat = append(flat, genericFunction(op.String()+arg.Name(), 0, numericArguments(arg.Args())))
		default:
			flat = append(flat, arg)
		}
	}
	return flat
}
