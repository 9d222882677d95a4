package ruletest

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

func eachBuiltin(t *testing.T, test func(t *testing.T, r *rules.Rule, s rules.Statement)) {
	for _, r := range rules.Builtin().All() {
		t.Run(r.ID, func(t *testing.T) {
			t.Parallel()
			statement, err := r.Statement()
			require.NoError(t, err)
			test(t, r, statement)
		})
	}
}

func TestBuiltinRules(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, r *rules.Rule, _ rules.Statement) {
		report := Check(rules.Builtin(), r)
		for _, failure := range report.Failures {
			t.Error(failure)
		}
		assert.Positive(t, report.Points, "the rule could not be tried at any point")
		assert.True(t, slices.ContainsFunc(r.Examples, func(e rules.Example) bool { return !e.Blocked }), "the rule needs an example")
	})
}

// broken is a statement with a wrong result.
func broken(s rules.Statement) rules.Statement {
	switch {
	case s.Claim == nil && expr.Infinity(s.To) != 0:
		s.To = expr.One
	case s.Claim == nil:
		s.To = expr.Add(expr.Mul(expr.Frac(101, 100), s.To), expr.Frac(1, 1000))
	case s.Claim.Op() == expr.OpEq && expr.Infinity(s.Claim.Arg(1)) != 0:
		s.Claim = expr.Defined(s.Claim.Arg(0))
	case s.Claim.Op() == expr.OpDefined:
		s.Claim = expr.Eq(s.Claim.Arg(0), expr.Inf)
	case s.Claim.Op() == expr.OpInteger:
		s.Claim = expr.Integer(expr.Add(s.Claim.Arg(0), expr.Half))
	default:
		s.Claim = expr.Not(s.Claim)
	}
	return s
}

func TestBreakingAResultIsCaught(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, r *rules.Rule, s rules.Statement) {
		_, found := try(broken(s), instances(rules.Builtin(), r, s))
		assert.NotNil(t, found)
	})
}

// isCount reports whether a condition says only that a bound of a sum or a subscript is whole,
// or that an order is a whole number from 0. Without it the rule has no meaning to test.
func isCount(condition *expr.Term, s rules.Statement) bool {
	isWhole := condition.Op() == expr.OpInteger
	n := condition.Arg(len(condition.Args()) - 1)
	if n.Op() != expr.OpSym || !isWhole && !condition.Equal(expr.Le(expr.Zero, n)) {
		return false
	}
	for t := range expr.And(append(slices.Clip(s.When), s.Conclusion())...).All() {
		var counts []*expr.Term
		switch op := t.Op(); {
		case op == expr.OpDeriv:
			counts = t.Args()[2:]
		case op == expr.OpPolygamma || op == expr.OpDoubleFactorial:
			counts = t.Args()[:1]
		case op == expr.OpIndex && isWhole:
			counts = t.Args()
		case op.BindsFamily() || isWhole && (op == expr.OpSum || op == expr.OpProd):
			counts = t.Args()[1:]
		}
		if expr.Add(counts...).Has(n.Name()) {
			return true
		}
	}
	return false
}

// negation is true somewhere if and only if prop can be false. It is nil if it cannot be written.
func negation(prop *expr.Term) *expr.Term {
	switch prop.Op() {
	case expr.OpInteger:
		return expr.Lt(expr.Call(expr.OpFloor, prop.Arg(0)), prop.Arg(0))
	case expr.OpForAll:
		return negation(prop.Body().With(prop.Name(), expr.Sym(prop.Name()+"^*")))
	case expr.OpImplies:
		if failure := negation(prop.Arg(1)); failure != nil {
			return expr.And(prop.Arg(0), failure)
		}
	}
	return expr.Not(prop)
}

// isSpare reports whether there is evidence that a rule does without a condition: where that alone
// is false, the rule holds, or its result is undefined, or the other conditions are false too.
func isSpare(condition *expr.Term, weaker rules.Statement, choices []expr.Bindings) bool {
	opposite := negation(condition)
	if opposite == nil {
		return false
	}
	weaker.When = append(slices.Clip(weaker.When), opposite)
	points, found := try(weaker, choices)
	if found != nil || points > 0 || choices[0] != nil {
		return found == nil && points > 0
	}
	var results []*expr.Term
	for _, defined := range presupposed(weaker) {
		results = append(results, defined.Arg(0))
	}
	result := expr.Add(results...)
	return !slices.ContainsFunc(refute.Sample(weaker.When, 8, result), func(p refute.Point) bool {
		_, err := refute.Eval(result, p, 64)
		return !errors.Is(err, refute.ErrUndefined)
	})
}

// isRefutedAtOnce tries only the examples and the first few points, which is enough to catch most missing conditions.
func isRefutedAtOnce(s rules.Statement, examples []expr.Bindings) bool {
	_, found := try(s, append(slices.Clip(examples), expr.Bindings{}))
	return found != nil
}

func TestDroppingANeededConditionIsCaught(t *testing.T) {
	const file = "testdata/untested-conditions.txt"
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	untested := strings.Split(string(text), "\n")
	eachBuiltin(t, func(t *testing.T, r *rules.Rule, s rules.Statement) {
		choices := instances(rules.Builtin(), r, s)
		for i, condition := range s.When {
			entry := r.ID + ": " + latex.Format(condition)
			if isCount(condition, s) || slices.Contains(untested, entry) {
				continue
			}
			weaker := s
			weaker.When = slices.Delete(slices.Clone(s.When), i, i+1)
			if choices[0] == nil && isRefutedAtOnce(weaker, choices[1:]) || isSpare(condition, weaker, choices) {
				continue
			}
			if _, found := try(weaker, choices); found == nil {
				t.Errorf("dropping a condition goes unnoticed: give the rule a blocked example `with` functions that need it, or explain it in %s:\n%s", file, entry)
			}
		}
	})
}
