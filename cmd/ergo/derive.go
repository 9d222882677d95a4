package main

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/density"
	"github.com/ergo/ergo/derive/library"
)

func init() { commands = append(commands, deriveCommand) }

func deriveCommand() *cobra.Command {
	var request density.Request
	var at []string
	cmd := &cobra.Command{
		Use:   "derive [DISTRIBUTION] GOAL...",
		Short: "Derive moments, estimates and posteriors from a density, with the steps",
		Long: `Derive proves results from a density, given by --density or by its name in the
library, and prints the steps and the conditions. An assumption on the variable
is the support.

Goals: ` + strings.Join(density.GoalNames(), ", ") + `.
A moment of a given order is moment:3. The last three goals need --prior.`,
		Example: `  ergo derive mean variance --density 'a b x^{a-1} (1-x^a)^{b-1}' --assume '0 < x < 1' --assume 'a, b > 0'
  ergo derive Gamma mode entropy --at '\alpha = 3' --at '\beta = 2'
  ergo derive Poisson posterior marginal --prior Gamma`,
		Args:              needs("a goal"),
		ValidArgsFunction: cobra.FixedCompletions(slices.Concat(density.GoalNames(), library.Names()), cobra.ShellCompDirectiveNoFileComp),
	}
	flags := cmd.Flags()
	flags.StringVar(&request.Density, "density", "", "the density, in `TEX`")
	flags.StringVar(&request.Variable, "var", "x", "its variable, in `TEX`")
	flags.StringArrayVar(&request.Assume, "assume", nil, "the support, or the range of a parameter, in `TEX` (repeatable)")
	flags.StringVar(&request.Prior, "prior", "", "a prior, by its name in the library or in `TEX`")
	flags.StringVar(&request.Parameter, "parameter", "", "the parameter that the prior is for, in `TEX`")
	flags.StringArrayVar(&at, "at", nil, "evaluate where `TEX`, such as 'a = 2.5' (repeatable)")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("prior", cobra.FixedCompletions(library.Names(), cobra.ShellCompDirectiveNoFileComp)))
	format := choiceFlag(cmd, "format", "how to print", "text", "markdown", "json")

	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		set, err := loadRules(cmd)
		if err != nil {
			return err
		}
		printout, err := request.Answer(derive.Prover{Rules: set}, words, at)
		if err != nil {
			return err
		}
		switch out := cmd.OutOrStdout(); *format {
		case "json":
			err = printout.JSON(out)
		case "markdown":
			_, err = io.WriteString(out, printout.Markdown())
		default:
			_, err = io.WriteString(out, printout.Text())
		}
		if err == nil && slices.ContainsFunc(printout.Answers, func(d *density.Derivation) bool { return d.Err != nil }) {
			return errFindings
		}
		return err
	}
	return cmd
}
