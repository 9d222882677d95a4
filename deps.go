//go:build deps

// Package ergo pins the libraries that the packages import.
package ergo

import (
	_ "github.com/dave/jennifer/jen"
	_ "github.com/google/go-cmp/cmp"
	_ "github.com/rivo/uniseg"
	_ "github.com/rogpeppe/go-internal/testscript"
	_ "github.com/spf13/cobra"
	_ "github.com/stretchr/testify/require"
	_ "golang.org/x/text/encoding/htmlindex"
	_ "golang.org/x/tools/go/analysis/analysistest"
	_ "golang.org/x/tools/go/packages"
	_ "gonum.org/v1/gonum/stat/distmv"
	_ "pgregory.net/rapid"
)
