package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
	"github.com/ergo/ergo/rules/ruletest"
)

func init() { commands = append(commands, rulesCommand) }

// loadRules is the built-in rules with those of the --rules files, or nil if there are no such files.
func loadRules(cmd *cobra.Command) (*rules.Set, error) {
	files, err := cmd.Flags().GetStringArray("rules")
	if err != nil || len(files) == 0 {
		return nil, err
	}
	return ruletest.Load(files...)
}

func rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List, show and test rewrite rules",
		Long: `Rules lists, shows and tests the rewrite rules. Each is of one kind:

  law             built in, and carried out by the normal form
  built-in axiom  built in, and applied as it is stated
  derived         a user's rule that the kernel proves
  axiom           a user's rule that it does not; every proof that rests on it says so`,
		Example: "  ergo rules list\n  ergo rules show gamma-recurrence\n  ergo rules test mine.rules",
		Args:    cobra.NoArgs,
		RunE:    listRules,
	}
	cmd.AddCommand(&cobra.Command{
		Use:     "list",
		Short:   "List each rule's ID, kind and name",
		Example: "  ergo rules list --rules mine.rules",
		Args:    cobra.NoArgs,
		RunE:    listRules,
	}, &cobra.Command{
		Use:     "show ID...",
		Short:   "Print rules with their conditions and examples",
		Example: "  ergo rules show gamma-recurrence",
		Args:    needs("the ID of a rule"),
		RunE:    showRules,
		ValidArgsFunction: func(cmd *cobra.Command, _ []string, _ string) (ids []string, _ cobra.ShellCompDirective) {
			if set, err := allRules(cmd); err == nil {
				for _, r := range set.All() {
					ids = append(ids, r.ID)
				}
			}
			return ids, cobra.ShellCompDirectiveNoFileComp
		},
	}, &cobra.Command{
		Use:   "test [FILE...]",
		Short: "Run the examples of rules, and try the rules at many points",
		Long: `Test runs the examples of each rule in the files, and tries the rule at many
points that meet its conditions. With no files it tests the built-in rules.`,
		Example: "  ergo rules test mine.rules",
		RunE:    testRules,
	})
	return cmd
}

func allRules(cmd *cobra.Command) (*rules.Set, error) {
	set, err := loadRules(cmd)
	if set == nil && err == nil {
		set = rules.Builtin()
	}
	return set, err
}

func ruleKind(set *rules.Set, r *rules.Rule) string {
	switch {
	case r.Law:
		return "law"
	case !set.IsUsers(r):
		return "built-in axiom"
	case set.IsAxiom(r):
		return "axiom"
	}
	return "derived"
}

func listRules(cmd *cobra.Command, _ []string) error {
	set, err := allRules(cmd)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, r := range set.All() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", r.ID, ruleKind(set, r), printable(r.Name("en")))
	}
	return table.Flush()
}

func showRules(cmd *cobra.Command, ids []string) error {
	set, err := allRules(cmd)
	if err != nil {
		return err
	}
	for i, id := range ids {
		r := set.Lookup(id)
		if r == nil {
			return fmt.Errorf("there is no rule %q; 'ergo rules list' gives the IDs", id)
		}
		if i > 0 {
			fmt.Fprintln(cmd.OutOrStdout())
		}
		if err := showRule(cmd.OutOrStdout(), set, r); err != nil {
			return err
		}
	}
	return nil
}

func showRule(out io.Writer, set *rules.Set, r *rules.Rule) error {
	statement, err := r.Statement()
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "rule %s (%s)\n", r.ID, ruleKind(set, r))
	field := func(key, value string) {
		if value != "" {
			fmt.Fprintf(out, "  %s: %s\n", key, printable(value))
		}
	}
	formulas := func(key string, terms ...*expr.Term) {
		for _, t := range terms {
			if t != nil {
				field(key, latex.Format(t))
			}
		}
	}
	field("en", r.Names["en"])
	field("ja", r.Names["ja"])
	field("source", r.Source)
	formulas("from", statement.From)
	formulas("to", statement.To)
	formulas("claim", statement.Claim)
	formulas("when", statement.When...)
	for _, example := range r.Examples {
		if example.Blocked {
			field("blocked", example.Text)
		} else {
			field("example", example.Text)
		}
		field("with", example.With)
	}
	return nil
}

func testRules(cmd *cobra.Command, files []string) error {
	flagged, err := cmd.Flags().GetStringArray("rules")
	if err != nil {
		return err
	}
	files = slices.Concat(flagged, files)
	reports, err := ruletest.Files(files...)
	if err != nil {
		return err
	}
	if len(files) == 0 {
		reports = slices.Collect(inOrder(rules.Builtin().All(), func(r *rules.Rule) ruletest.Report { return ruletest.Check(rules.Builtin(), r) }))
	}
	out, failed := cmd.OutOrStdout(), 0
	for _, report := range reports {
		for _, failure := range report.Failures {
			fmt.Fprintln(out, printable(fmt.Sprint(failure)))
		}
		switch r := report.Rule; {
		case len(report.Failures) > 0:
			failed++
		case report.Points == 0:
			fmt.Fprintf(out, "ok %s (examples: %d; it could not be evaluated at any point)\n", r.ID, len(r.Examples))
		default:
			fmt.Fprintf(out, "ok %s (examples: %d, points: %d)\n", r.ID, len(r.Examples), report.Points)
		}
	}
	fmt.Fprintf(out, "%d passed, %d failed\n", len(reports)-failed, failed)
	if failed > 0 {
		return errFindings
	}
	return nil
}
