package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/derive/report"
)

func init() { commands = append(commands, proveCommand) }

func proveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prove CLAIM",
		Short: "Prove or refute one LaTeX claim, or a batch of them",
		Long: `Prove decides a claim about real numbers. The assumptions are taken to be complete,
so a point within them where a side is undefined refutes it. It exits 0 only if
every claim is proved. Put -- before a claim that starts with a minus sign.

A batch is JSON Lines, each {"id": ..., "assume": [TEX, ...], "claim": TEX}.`,
		Example: `  ergo prove '\int_0^\infty e^{-a x} \, dx = \frac{1}{a}' --assume 'a > 0'
  ergo prove --batch claims.jsonl`,
	}
	assume := cmd.Flags().StringArray("assume", nil, "take the proposition `TEX` as given (repeatable)")
	batch := cmd.Flags().String("batch", "", "read claims from `FILE`, or - for standard input, and print JSON unless --format says otherwise")
	format := choiceFlag(cmd, "format", "output format", "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if (*batch == "") != (len(args) == 1) || len(args) > 1 {
			return usageError(cmd, errors.New("prove takes one claim in quotes, or --batch FILE"))
		}
		set, err := loadRules(cmd)
		if err != nil {
			return err
		}
		out, terminal := standardOutput()
		asJSON := *format == "json" || *batch != "" && !cmd.Flags().Changed("format")
		var status error
		decide := func(place document.Span, q query) error {
			claim := report.Judge(derive.Prover{Rules: set}, q.Claim, slices.Concat(*assume, q.Assume))
			claim.ID, claim.Span = q.ID, place
			if claim.Result.Verdict != derive.Proved {
				status = cmp.Or[error](status, errFindings)
			}
			if asJSON {
				return claim.JSON(out)
			}
			terminal.Claim(claim)
			return nil
		}
		if *batch == "" {
			err = decide(document.Span{Line: 1, EndLine: 1, Column: 1}, query{Claim: args[0]})
		} else {
			err = eachQuery(*batch, out, decide)
		}
		return cmp.Or(out.Flush(), err, status)
	}
	return cmd
}
