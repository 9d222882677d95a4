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

// modelFunctions puts a positive, increasing, smooth function with no symmetry for each one known only by name,
// and its derivative for each prime after the name.
func modelFunctions(t *expr.Term) *expr.Term {
	if !t.Uses(expr.OpApply) {
		return t
	}
	return expr.Rewrite(t, func(call *expr.Term) *expr.Term {
		stem := strings.TrimRight(call.Name(), "'")
		order := len(call.Name()) - len(stem)
		args := flatArguments(call.Args())
		if call.Op() != expr.OpApply || order > 4 || order > 0 && len(args) != 1 || isTooLarge(call) ||
			slices.ContainsFunc(args, func(arg *expr.Term) bool { return arg.Op().IsProposition() }) {
			return call
		}
		seed := int64(expr.Sym(stem).Hash() % 61)
		value := expr.Frac(64+seed, 32)
		for i, arg := range args {
			u := expr.Sym("#")
			shifted := expr.Add(expr.Mul(expr.Frac(1, int64(i)+2), u), expr.Frac(seed-30, 64))
			factor := expr.Add(expr.Int(int64(i)+2), expr.Call(expr.OpAtan, shifted))
			for range order {
				factor = expr.Diff(factor, u, nil)
			}
			value = expr.Mul(value, factor.With(u.Name(), arg))
		}
		return value
	})
}

func flatArguments(args []*expr.Term) (flat []*expr.Term) {
	for _, arg := range args {
		if arg.Op() == expr.OpList || arg.Op() == expr.OpGiven {
			flat = append(flat, flatArguments(arg.Args())...)
		} else {
			flat = append(flat, arg)
		}
	}
	return flat
}
