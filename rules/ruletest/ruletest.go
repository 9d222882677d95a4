// Package ruletest tests rewrite rules, and loads those that pass.
//
// A rule's examples must be proved with its help, and its blocked examples must
// not be proved. Its statement is tried at many points that meet its conditions,
// the ends of their ranges included, with several functions put for each function
// variable. That can show a rule false, and never shows it true.
package ruletest

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

// T is the part of [testing.T] that [Run] uses.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// Run tests the rules in files, as "ergo rules test" does, and reports each failure to t.
func Run(t T, files ...string) {
	t.Helper()
	reports, err := Files(files...)
	if err != nil {
		t.Errorf("%v", err)
	}
	for _, report := range reports {
		for _, failure := range report.Failures {
			t.Errorf("%v", failure)
		}
	}
}

// A Report is the outcome of testing one rule.
type Report struct {
	Rule     *rules.Rule
	Points   int     // at which the statement was tried and held
	Failures []error // each starts with the file and the line
}

// A FalseRule is the error for a rule with a counterexample.
type FalseRule struct {
	Rule           *rules.Rule
	Counterexample *Counterexample
}

func (f *FalseRule) Error() string {
	return fmt.Sprintf("%s:%d: rule %s is false: %v", f.Rule.File, f.Rule.Line, f.Rule.ID, f.Counterexample)
}

// Load adds the rules in files to the built-in ones. A rule that the kernel proves from those before
// it is derived, and any other is an axiom. A rule with a counterexample is refused with a [*FalseRule].
func Load(files ...string) (*rules.Set, error) {
	all, err := read(files)
	if err != nil {
		return nil, err
	}
	set := rules.Builtin()
	for _, r := range all {
		if set, err = add(set, r); err != nil {
			return nil, err
		}
		if _, err := tryRule(set, r); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// Files tests each rule in files. Those after a false rule are tested without it.
// The error is for a file that cannot be read or parsed.
func Files(files ...string) ([]Report, error) {
	all, err := read(files)
	if err != nil {
		return nil, err
	}
	set := rules.Builtin()
	points, refusals := make([]int, len(all)), make([]error, len(all))
	for i, r := range all {
		with, err := add(set, r)
		if err != nil {
			return nil, err
		}
		if points[i], refusals[i] = tryRule(with, r); refusals[i] == nil {
			set = with
		}
	}
	reports := make([]Report, len(all))
	for i, r := range all {
		if reports[i] = (Report{r, points[i], []error{refusals[i]}}); refusals[i] == nil {
			reports[i].Failures = runExamples(set, r)
		}
	}
	return reports, nil
}

// Check tests one rule of a set.
func Check(set *rules.Set, r *rules.Rule) Report {
	points, err := tryRule(set, r)
	if err != nil {
		return Report{r, points, []error{err}}
	}
	return Report{r, points, runExamples(set, r)}
}

func read(files []string) (all []*rules.Rule, err error) {
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		parsed, err := rules.Parse(file, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
		if err != nil {
			return nil, err
		}
		if len(parsed) == 0 {
			return nil, fmt.Errorf("%s: there is no rule; each starts with a line `rule ID`", file)
		}
		all = append(all, parsed...)
	}
	return all, nil
}

// add puts a rule in a set, as derived if it can be.
func add(set *rules.Set, r *rules.Rule) (*rules.Set, error) {
	statement, err := r.Statement()
	if err != nil {
		return nil, err
	}
	// The kernel takes symbols to be constants, which those put for them inside an expectation need not be.
	if statement.Conclusion().Uses(expr.OpExpect) {
		return set.With(r)
	}
	if result := (derive.Prover{Rules: set}).Prove(statement.Conclusion(), statement.When...); result.Verdict == derive.Proved {
		if derived, err := set.WithDerived(r, result.Theorem); err == nil {
			return derived, nil
		}
	}
	return set.With(r)
}

func tryRule(set *rules.Set, r *rules.Rule) (points int, err error) {
	statement, err := r.Statement()
	if err != nil {
		return 0, err
	}
	points, counterexample := try(statement, instances(set, r, statement))
	if counterexample != nil {
		return points, &FalseRule{r, counterexample}
	}
	return points, nil
}

func runExamples(set *rules.Set, r *rules.Rule) (failures []error) {
	for _, example := range r.Examples {
		if err := runExample(set, r, example); err != nil {
			failures = append(failures, fmt.Errorf("%s:%d: rule %s: %w", r.File, example.Line, r.ID, err))
		}
	}
	return failures
}

func runExample(set *rules.Set, r *rules.Rule, example rules.Example) error {
	given, claim, with, err := r.Read(example)
	if err != nil {
		return err
	}
	result, used := prove(set, r, given, claim, with)
	proved := result.Verdict == derive.Proved
	switch {
	case example.Blocked && proved:
		return errors.New("the blocked example was proved")
	case example.Blocked:
		return nil
	}
	if found := refute.Search(claim, given, refute.Options{Quick: true}); found.Witness != nil {
		return fmt.Errorf("the example is false: %v", found.Witness)
	}
	switch isDerived := set.IsUsers(r) && !set.IsAxiom(r); {
	case result.Verdict == derive.Conditional:
		return fmt.Errorf("the example is proved only if %s", latex.Format(expr.And(result.Conditions...)))
	case !proved:
		return fmt.Errorf("the example is not proved: %s", result.Message)
	case !used && !isDerived:
		return errors.New("the example is proved without this rule")
	}
	return nil
}

// prove proves an example, and reports whether r had a part in that. If the example gives the
// values of the rule's variables, that instance is proved first and then used as a hypothesis.
func prove(set *rules.Set, r *rules.Rule, given []*expr.Term, claim *expr.Term, with expr.Bindings) (result derive.Result, used bool) {
	prover := derive.Prover{Rules: set}
	if with == nil {
		result = prover.Prove(claim, given...)
		return result, result.Theorem != nil && slices.Contains(result.Theorem.Used(), r)
	}
	result = prover.By(rules.Step{Rule: r.ID, With: with}, given...)
	if result.Verdict == derive.Proved && !result.Theorem.Claim().Equal(claim) {
		result = prover.Prove(claim, append(slices.Clip(given), result.Theorem.Claim())...)
	}
	return result, true
}
