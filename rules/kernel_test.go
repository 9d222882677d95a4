package rules_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

var parse = latex.MustParse

func userSet(t *testing.T, text string) (*rules.Set, *rules.Rule) {
	t.Helper()
	parsed, err := rules.Parse("mine.rules", text)
	require.NoError(t, err)
	set, err := rules.Builtin().With(parsed...)
	require.NoError(t, err)
	return set, parsed[0]
}

const decay = `
rule decay
  from: \int_0^\infty e^{-r x} \, dx
  to: \frac{1}{r}
  when: r > 0
`

func TestKernelRejectsATamperedProof(t *testing.T) {
	set, rule := userSet(t, decay)
	given, claim := []*expr.Term{parse(`c > 0`)}, parse(`\int_0^\infty 3 e^{-2 c t} \, dt = \frac{3}{2 c}`)
	by := func(rule, r string) rules.Proof {
		return rules.Proof{Advice: []rules.Step{{Rule: rule, With: expr.Bindings{"r": parse(r)}}}}
	}
	theorem, err := rules.Replay(set, given, claim, by("decay", `2 c`))
	require.NoError(t, err)
	assert.Empty(t, theorem.Conditions())
	assert.Equal(t, []*rules.Rule{rule}, theorem.Axioms())

	for name, proof := range map[string]rules.Proof{
		"no steps":           {},
		"another value":      by("decay", `c`),
		"the bound variable": by("decay", `2 c t / t`),
		"another rule":       by("gamma-duplication", `2 c`),
		"an unknown rule":    by("none", `2 c`),
		"a missing case":     {Pivot: parse(`c < 1`), Cases: []rules.Proof{by("decay", `2 c`)}},
		"a lone base":        {Pivot: parse(`1 \le c`), Induction: true, Cases: []rules.Proof{by("decay", `2`)}},
	} {
		_, err := rules.Replay(set, given, claim, proof)
		assert.Error(t, err, name)
	}
	_, err = rules.Replay(set, given, parse(`\int_0^\infty 3 e^{-2 c t} \, dt = \frac{3}{c}`), theorem.Proof())
	assert.Error(t, err, "another claim")
	_, err = rules.Replay(set, given, parse(`\int_1^\infty 3 e^{-2 c t} \, dt = \frac{3}{2 c}`), theorem.Proof())
	assert.Error(t, err, "other bounds")

	theorem, err = rules.Replay(set, nil, claim, theorem.Proof())
	require.NoError(t, err)
	assert.Contains(t, latex.Format(expr.And(theorem.Conditions()...)), `c > 0`, "a dropped hypothesis comes back as a condition")
}

func TestACaseMustProveItsOwnClaim(t *testing.T) {
	_, err := rules.ByCases(nil, parse(`|x| = x`), parse(`0 < x`), func([]*expr.Term, *expr.Term) (*rules.Theorem, error) {
		return rules.Check(rules.Problem{Given: []*expr.Term{parse(`0 < x`)}}, parse(`|x| = x`))
	})
	assert.Error(t, err)
}

func TestOnlyATheoremOfItsStatementDerivesARule(t *testing.T) {
	_, rule := userSet(t, "rule root\n from: \\sqrt{x^2}\n to: x\n")
	narrower, err := rules.Check(rules.Problem{Given: []*expr.Term{parse(`x > 0`)}}, parse(`\sqrt{x^2} = x`))
	require.NoError(t, err)
	for _, theorem := range []*rules.Theorem{narrower, {}} {
		_, err = rules.Builtin().WithDerived(rule, theorem)
		assert.Error(t, err)
	}
}

func TestWorkIsLimited(t *testing.T) {
	_, err := rules.Check(rules.Problem{}, parse(`(a+b+c+d)^{300} + 1 = (a+b+c)^{300}`))
	assert.ErrorIs(t, err, rules.ErrBudget)
}

func TestBadRuleFilesNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"from: x":                              "f:1: a rule starts with",
		"rule a b":                             "f:1: `rule` takes one ID",
		"rule a\n form: x":                     `f:2: "form" is not a field`,
		"rule a\n from: x":                     "f:1: rule a: it needs `from` and `to`",
		"rule a\n from: x\n to: \\frac{1}":     "f:3: rule a:",
		"rule a\n from: x\n from: y":           "f:3: rule a has `from` twice",
		"rule a\n from: x = 1\n to: x":         "f:2: rule a: `from` and `to` take a formula",
		"rule a\n law: true\n claim: x \\le x": "f:1: rule a: only a built-in rule",
	} {
		_, err := rules.Parse("f", text)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(decay + "  example: c > 0 \\vdash c = c\n  with: r = 1; f(t) = t\n")
	f.Fuzz(func(t *testing.T, text string) {
		parsed, _ := rules.Parse("f", text)
		for _, r := range parsed {
			statement, err := r.Statement()
			require.NoError(t, err)
			require.True(t, statement.Conclusion().Op().IsProposition())
		}
	})
}
