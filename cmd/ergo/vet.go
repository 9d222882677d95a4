package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis"
	driver "golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/analysis/unitchecker"
	"golang.org/x/tools/go/packages"

	"github.com/ergo/ergo/gen/vet"
)

func init() { commands = append(commands, vetCommand) }

// serveGoVet takes over, and never returns, if the arguments are those that go vet gives to its tool.
func serveGoVet(args []string) {
	if len(args) == 0 {
		return
	}
	isUnit := strings.HasSuffix(args[len(args)-1], "vet.cfg") && (len(args) == 1 || strings.HasPrefix(args[0], "-"))
	if isUnit || args[0] == "-V=full" || args[0] == "-flags" {
		unitchecker.Main(vet.Analyzer)
	}
}

func vetCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "vet PACKAGE...",
		Short: "Prove hand-written Go against the formula in its comment",
		Long: `Vet proves each function that has an //ergo:formula comment equal to that formula,
over the reals and under its //ergo:assume comments. It reports a point where
they differ, or else what it could not lift or prove.`,
		Example: `  ergo vet ./...
  go vet -vettool=$(which ergo) ./...`,
		Args: needs("a package, such as ./..."),
		RunE: runVet,
	}
}

func runVet(cmd *cobra.Command, patterns []string) error {
	set, err := loadRules(cmd)
	if err != nil {
		return err
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax, Tests: true}, patterns...)
	if err != nil {
		return err
	}
	if len(loaded) == 0 {
		return errors.New("no package matches " + strings.Join(patterns, " "))
	}
	if packages.PrintErrors(loaded) > 0 {
		return errUnreadable
	}
	// The variant of a package that has its tests has all its other files too.
	all := slices.Clone(loaded)
	loaded = slices.DeleteFunc(loaded, func(p *packages.Package) bool {
		return slices.ContainsFunc(all, func(q *packages.Package) bool { return q.ID == p.ID+" ["+p.ID+".test]" })
	})
	graph, err := driver.Analyze([]*analysis.Analyzer{vet.New(set)}, loaded, nil)
	if err != nil {
		return err
	}
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	for _, action := range graph.Roots {
		if action.Err != nil {
			return action.Err
		}
		for _, d := range action.Diagnostics {
			at := action.Package.Fset.Position(d.Pos)
			at.Filename = strings.TrimPrefix(at.Filename, here+string(filepath.Separator))
			fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", at, d.Message)
			err = errFindings
		}
	}
	return err
}
