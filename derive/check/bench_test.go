package check_test

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
)

var documents = flag.String("documents", "../library/docs/*.md", "the `pattern` of the files that BenchmarkDocuments checks")

// BenchmarkDocuments reads and checks each file from scratch.
func BenchmarkDocuments(b *testing.B) {
	paths, err := filepath.Glob(*documents)
	require.NoError(b, err)
	require.NotEmpty(b, paths)
	for _, path := range paths {
		b.Run(filepath.Base(path), func(b *testing.B) {
			for b.Loop() {
				doc, err := document.Read(path, document.Options{})
				require.NoError(b, err)
				check.Document(doc, check.Options{})
			}
		})
	}
}
