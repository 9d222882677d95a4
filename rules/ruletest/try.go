package ruletest

import (
	"maps"
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

// A Counterexample is a point that meets a rule's conditions, at which the rule fails.
type Counterexample struct {
	With    expr.Bindings // what was put for the variables of a rule about functions
	Witness *refute.Witness
}

func (c *Counterexample) String() string {
	var functions []string
	for _, name := range slices.Sorted(maps.Keys(c.With)) {
		var arguments []*expr.Term
		body := c.With[name]
		for ; body.Op() == expr.OpLambda; body = body.Body() {
			arguments = append(arguments, expr.Sym(body.Name()))
		}
		variable := expr.Sym(name)
		if arguments != nil {
			variable = expr.Apply(name, arguments...)
		}
		functions = append(functions, latex.Format(expr.Eq(variable, body)))
	}
	if len(functions) == 0 {
		return c.Witness.String()
	}
	return "with " + strings.Join(functions, ", ") + ", " + c.Witness.String()
}

// try looks for a counterexample to a statement under each choice of functions, and counts the points at which it holds.
func try(statement rules.Statement, choices []expr.Bindings) (points int, found *Counterexample) {
	for _, functions := range choices {
		instance := statement.Instance(functions)
		claim := instance.Conclusion()
		given := slices.Concat(instance.When, presupposed(instance), randomVariables(claim))
		result := refute.Search(claim, given, refute.Options{Literal: true, Random: true, SpotCheck: true, Quick: functions != nil})
		if points += result.Agreed; result.Witness != nil {
			return points, &Counterexample{functions, result.Witness}
		}
	}
	return points, nil
}

// presupposed says that the result of a rule, or the sides of its claim, are defined. The kernel proves that at each use.
func presupposed(s rules.Statement) (facts []*expr.Term) {
	terms := []*expr.Term{s.To}
	if s.Claim != nil {
		terms = nil
		for _, part := range expr.Conjuncts(s.Claim) {
			if op := part.Op(); op == expr.OpNe || op == expr.OpLt || op == expr.OpLe || op == expr.OpEq && expr.Infinity(part.Arg(1)) == 0 {
				terms = append(terms, part.Args()...)
			}
		}
	}
	for _, t := range terms {
		if expr.Infinity(t) == 0 {
			facts = append(facts, expr.Defined(t))
		}
	}
	return facts
}

// randomVariables declares random each symbol that occurs only inside expectations.
func randomVariables(claim *expr.Term) (facts []*expr.Term) {
	if !claim.Uses(expr.OpExpect) {
		return nil
	}
	outside := expr.Rewrite(claim, func(t *expr.Term) *expr.Term {
		if t.Op() == expr.OpExpect {
			return expr.Zero
		}
		return t
	})
	for _, name := range expr.FreeSymbols(claim) {
		if !outside.Has(name) {
			facts = append(facts, expr.Call(expr.OpRandom, expr.Sym(name)))
		}
	}
	return facts
}

// The functions of t that are put for function variables. The laws of the normal form
// speak only of smooth ones, and other rules must hold for those with poles and kinks too.
var (
	smoothFunctions = []string{`t^2`, `e^{-t}`, `\frac{1}{1 + t^2}`, `1 - 2 t`, `t e^{-t^2}`, `e^{-t^2}`, `t^3 + t`, `1`, `0`}
	roughFunctions  = []string{`\frac{1}{t}`, `\frac{1}{t^2}`, `\log t`, `\frac{1}{\sqrt{t}}`, `\frac{t}{|t|}`, `|t|`}
)

// instances chooses values for the function variables of a rule: those that its
// examples use, then each stock function for each variable.
func instances(set *rules.Set, r *rules.Rule, s rules.Statement) (choices []expr.Bindings) {
	names, arity := functionVariables(s)
	if len(names) == 0 {
		choices = []expr.Bindings{nil}
		for _, example := range r.Examples { // values that the author chose, where sampled ones may be too hard to judge
			if _, _, with, _ := r.Read(example); with != nil {
				choices = append(choices, with)
			}
		}
		return choices
	}
	for _, with := range exampleBindings(set, r) {
		functions := maps.Clone(with)
		maps.DeleteFunc(functions, func(name string, _ *expr.Term) bool { return arity[name] == 0 })
		choices = append(choices, functions, with)
	}
	stock := smoothFunctions
	if !r.Law {
		stock = slices.Concat(smoothFunctions, roughFunctions)
	}
	// The variables first take one function together, and then different ones.
	for stride := range min(len(names), 2) {
		for first := range stock {
			with := expr.Bindings{}
			for i, name := range names {
				with[name] = lambda(latex.MustParse(stock[(first+stride*i)%len(stock)]), arity[name])
			}
			choices = append(choices, with)
			if solved := solve(s, with); solved != nil {
				choices = append(choices, solved)
			}
		}
	}
	return choices
}

func functionVariables(s rules.Statement) (names []string, arity map[string]int) {
	arity = map[string]int{}
	for t := range expr.Implies(expr.And(s.When...), s.Conclusion()).All() {
		if name := strings.TrimRight(t.Name(), "'"); t.Op() == expr.OpApply && arity[name] == 0 {
			names, arity[name] = append(names, name), len(t.Args())
		}
	}
	return names, arity
}

// lambda makes a function of several arguments from one of t, by putting t + 2t′ + 3t″ + … for t.
func lambda(body *expr.Term, arity int) *expr.Term {
	parts := []*expr.Term{expr.Sym("t")}
	for i := 1; i < arity; i++ {
		parts = append(parts, expr.Mul(expr.Int(int64(i+1)), expr.Sym("t"+strings.Repeat("'", i))))
	}
	body = body.With("t", expr.Add(parts...))
	for i := arity - 1; i >= 0; i-- {
		body = expr.Lambda("t"+strings.Repeat("'", i), body)
	}
	return body
}

// solve changes a choice of functions to meet a condition that gives one in terms of the others,
// such as f(x) = F′(x) for all x. It is nil if there is no such condition.
func solve(s rules.Statement, with expr.Bindings) expr.Bindings {
	isCompound := func(t *expr.Term) bool { return t.Op() != expr.OpSym }
	for equation := range expr.And(s.When...).All() {
		if equation.Op() != expr.OpEq {
			continue
		}
		for i, call := range equation.Args() {
			other := equation.Arg(1 - i)
			if call.Op() != expr.OpApply || with[call.Name()] == nil || slices.ContainsFunc(call.Args(), isCompound) || other.HasFamily(call.Name()) {
				continue
			}
			value := rules.Statement{From: call, To: other}.Instance(with).To
			for _, argument := range slices.Backward(call.Args()) {
				value = expr.Lambda(argument.Name(), value)
			}
			solved := maps.Clone(with)
			solved[call.Name()] = value
			return solved
		}
	}
	return nil
}

// exampleBindings lists the values that a rule's variables take in its examples.
func exampleBindings(set *rules.Set, r *rules.Rule) (all []expr.Bindings) {
	for _, example := range r.Examples {
		given, claim, with, err := r.Read(example)
		switch {
		case err != nil:
		case with != nil:
			all = append(all, with)
		case !example.Blocked:
			if result, used := prove(set, r, given, claim, nil); used {
				proof := result.Theorem.Proof()
				for _, step := range slices.Concat(proof.Lemmas, proof.Advice) {
					if step.Rule == r.ID {
						all = append(all, step.With)
						break
					}
				}
			}
		}
	}
	return all
}
