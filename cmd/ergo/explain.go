package main

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/ergo/ergo/derive/report"
)

func init() { commands = append(commands, explainCommand) }

func explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain FILE",
		Short: "Print a document's steps with each rule named",
		Example: `  ergo explain notes.md
  ergo explain --format html --lang ja notes.md > notes.html`,
		Args: needs("a file, or - for standard input"),
	}
	c := newChecker(cmd)
	format := choiceFlag(cmd, "format", "output format", "text", "markdown", "latex", "html")
	lang := languageFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if info, err := os.Stat(paths[0]); len(paths) > 1 || err == nil && info.IsDir() {
			return usageError(cmd, errors.New("explain takes one file; for several, use check --format html"))
		}
		out, terminal := standardOutput()
		var tally report.Tally
		err := c.each(cmd, paths, func(f report.File) error {
			tally.Add(f)
			switch lang := report.Language(*lang); *format {
			case "markdown":
				return report.Markdown(out, f, lang)
			case "latex":
				return report.LaTeX(out, f, lang)
			case "html":
				return report.HTML(out, []report.File{f}, lang)
			default:
				terminal.Explain(f, lang)
				return nil
			}
		})
		return cmp.Or(err, out.Flush(), c.status(tally.Passes(false)))
	}
	return cmd
}
