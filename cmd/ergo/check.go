package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ergo/ergo/derive/report"
)

func init() { commands = append(commands, checkCommand) }

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Judge every step of documents or folders",
		Long: `Check judges every step in Markdown, R Markdown, Quarto, Jupyter, LaTeX and plain
text files. A folder stands for the documents in it, and - for standard input.`,
		Example: `  ergo check notes.md
  ergo check --preamble macros.tex chapters/
  ergo check --format html notes/ > report.html`,
		Args: needs("a file, a folder, or - for standard input"),
	}
	c := newChecker(cmd)
	cmd.Flags().BoolVar(&c.judging.Strict, "strict", false, "fail unless every claim is proved")
	format := choiceFlag(cmd, "format", "output format", "text", "json", "sarif", "github", "html")
	lang := languageFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		out, terminal := standardOutput()
		strict := c.judging.Strict
		var tally report.Tally
		var files []report.File
		err := c.each(cmd, paths, func(f report.File) (err error) {
			tally.Add(f)
			switch *format {
			case "text":
				terminal.Findings(f, f.Findings(strict))
			case "json":
				err = report.JSON(out, f)
			case "github":
				err = report.GitHub(out, f, strict)
			default:
				files = append(files, f)
			}
			return cmp.Or(err, out.Flush())
		})
		switch {
		case err != nil || tally.Files == 0 && c.failed:
		case *format == "sarif":
			err = report.SARIF(out, files, strict)
		case *format == "html":
			err = report.HTML(out, files, report.Language(*lang))
		case *format != "json":
			fmt.Fprintln(out, tally.Summary(report.English))
		}
		return cmp.Or(err, out.Flush(), c.status(tally.Passes(strict)))
	}
	return cmd
}

func languageFlag(cmd *cobra.Command) *string {
	return choiceFlag(cmd, "lang", "language of an explanation or HTML report", string(report.English), string(report.Japanese))
}
