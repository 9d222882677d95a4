package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/ergo/ergo/gen"
)

func init() { commands = append(commands, genCommand) }

func genCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gen FILE...",
		Short: "Write Go, with tests, for what documents prove",
		Long: `Gen writes FILE_ergo.go and FILE_ergo_test.go for each document: a type for each
density that it declares, and a function for each func directive. A folder stands
for the documents in it. If a step that the code would rest on is not proved,
gen points at it and writes nothing.`,
		Example: `  ergo gen model.md
  ergo gen -o internal/dist --check docs/model.md
  //go:generate go tool ergo gen model.md`,
		Args: needs("a document"),
	}
	opt := gen.Options{Warn: warn}
	readingFlags(cmd, &opt.Reading)
	cmd.Flags().StringVarP(&opt.Dir, "output", "o", "", "write into the package in `DIR`, and not the current one")
	check := cmd.Flags().Bool("check", false, "write nothing, and fail if a generated file is missing or stale")
	cmd.RunE = func(cmd *cobra.Command, paths []string) (err error) {
		if opt.Rules, err = loadRules(cmd); err != nil {
			return err
		}
		if opt.Dir == "" {
			opt.Package = os.Getenv("GOPACKAGE") // set by go generate
		}
		files, err := gen.Generate(paths, opt)
		if _, ok := errors.AsType[*gen.UnprovedError](err); ok {
			fmt.Fprintln(cmd.ErrOrStderr(), printable(err.Error()))
			return errFindings
		}
		if err != nil {
			return err
		}
		if !*check {
			return gen.Write(files)
		}
		for _, path := range gen.Stale(files) {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s:1:1: out of date: run ergo gen without --check\n", printable(path))
			err = errFindings
		}
		return err
	}
	return cmd
}
