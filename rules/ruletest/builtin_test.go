package ruletest

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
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

// isBound reports whether a condition says only that a bound of a sum or a subscript is whole. Without it the rule has no meaning to test.
func isBound(condition *expr.Term, s rules.Statement) bool {
	if condition.Op() != expr.OpInteger || condition.Arg(0).Op() != expr.OpSym {
		return false
	}
	for t := range s.Conclusion().All() {
		bounds := t.Args()
		switch t.Op() {
		case expr.OpSum, expr.OpProd, expr.OpSimplex, expr.OpCounts:
			bounds = bounds[1:]
		case expr.OpIndex, expr.OpDoubleFactorial:
		case expr.OpPolygamma:
			bounds = bounds[:1]
		default:
			continue
		}
		if expr.Add(bounds...).Has(condition.Arg(0).Name()) {
			return true
		}
	}
	return false
}

func TestDroppingAConditionIsCaught(t *testing.T) {
	const file = "testdata/spare-conditions.txt"
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	spare := strings.Split(string(text), "\n")
	eachBuiltin(t, func(t *testing.T, r *rules.Rule, s rules.Statement) {
		for i, condition := range s.When {
			entry := r.ID + ": " + latex.Format(condition)
			if isBound(condition, s) || slices.Contains(spare, entry) {
				continue
			}
			weaker := s
			weaker.When = slices.Delete(slices.Clone(s.When), i, i+1)
			if _, found := try(weaker, instances(rules.Builtin(), r, s)); found == nil {
				t.Errorf("no counterexample without this condition; add a blocked example `with` functions that need it, or list it in %s:\n%s", file, entry)
			}
		}
	})
}
