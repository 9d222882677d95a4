package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ergo/ergo/derive/fix"
	"github.com/ergo/ergo/derive/report"
)

func init() { commands = append(commands, fixCommand) }

func fixCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fix PATH...",
		Short: "Apply the repairs that ergo has proved",
		Long: `Fix applies a repair when it is proved and no other edit as small would do, and
lists the findings that it leaves. It exits 1 if a finding remains in the files.
For - it writes the repaired text to standard output.`,
		Example: `  ergo fix --diff notes.md
  ergo fix notes/`,
		Args: needs("a file, a folder, or - for standard input"),
	}
	c := newChecker(cmd)
	diff := cmd.Flags().Bool("diff", false, "show the repairs as a unified diff, and write nothing")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		filter := slices.Contains(paths, "-")
		if filter && len(paths) > 1 {
			return usageError(cmd, errors.New("fix takes - alone"))
		}
		out, terminal := standardOutput()
		if *diff || filter { // standard output is for the patch or the text
			terminal = report.Terminal{Out: os.Stderr}
		}
		repaired, left := 0, 0
		err := c.each(cmd, paths, func(f report.File) error {
			plan, err := fix.New(f)
			switch {
			case err != nil:
			case *diff:
				fmt.Fprint(out, shownSafely(plan.Diff()))
				err = out.Flush()
			case filter:
				_, err = out.Write(plan.Result())
			default:
				err = plan.Write()
			}
			if err != nil {
				c.fail(err)
				return nil
			}
			if !*diff {
				terminal.Repaired(plan.Repaired)
			}
			terminal.Findings(f, plan.Left)
			repaired, left = repaired+len(plan.Repaired), left+len(plan.Left)
			return out.Flush()
		})
		outcome := "%d repaired, %d left for you.\n"
		if *diff {
			outcome = "%d can be repaired, %d left for you.\n"
		}
		if err == nil && (!c.failed || repaired+left > 0) {
			fmt.Fprintf(terminal.Out, outcome, repaired, left)
		}
		return cmp.Or(err, out.Flush(), c.status(left == 0 && (!*diff || repaired == 0)))
	}
	return cmd
}

// shownSafely keeps a patch exact for a program, and escapes its control characters for a terminal.
func shownSafely(patch string) string {
	if !isTerminal(os.Stdout) {
		return patch
	}
	return printable(patch)
}
