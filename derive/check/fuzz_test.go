package check_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
)

// FuzzDocument checks that no text makes the checker panic, and that each step that holds has a theorem.
func FuzzDocument(f *testing.F) {
	scripts, err := filepath.Glob("../../testdata/check/*.txtar")
	require.NoError(f, err)
	for _, script := range scripts {
		archive, err := txtar.ParseFile(script)
		require.NoError(f, err)
		for _, file := range archive.Files {
			f.Add(file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		doc, err := document.Parse("doc.md", text, document.Options{})
		if err != nil {
			return
		}
		for _, step := range check.Document(doc, check.Options{}).Steps {
			require.NotContains(t, step.Message, "internal error", "line %d", step.Span.Line)
			if step.Verdict.Holds() {
				require.NotEmpty(t, step.Theorems, "line %d", step.Span.Line)
			}
		}
	})
}
