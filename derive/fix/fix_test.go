package fix

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/derive/report"
)

const broken, repaired = `$\sqtr{4} + 1 = 3$`, `$\sqrt{4} + 1 = 3$`

// planThroughLink plans the repair of real.md, which it reads by way of link.md.
func planThroughLink(t *testing.T, mode os.FileMode) *Plan {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("real.md", []byte(broken), mode))
	require.NoError(t, os.Symlink("real.md", "link.md"))
	doc, err := document.Read("link.md", document.Options{})
	require.NoError(t, err)
	plan, err := New(report.File{Document: doc, Report: check.Document(doc, check.Options{})})
	require.NoError(t, err)
	require.Len(t, plan.Repaired, 1)
	return plan
}

func assertFolderHolds(t *testing.T, want string) {
	t.Helper()
	data, err := os.ReadFile("real.md")
	require.NoError(t, err)
	assert.Equal(t, want, string(data))
	entries, err := os.ReadDir(".")
	require.NoError(t, err)
	assert.Len(t, entries, 2)
}

func TestLinkAndPermissionsAreKept(t *testing.T) {
	require.NoError(t, planThroughLink(t, 0o700).Write())
	assertFolderHolds(t, repaired)
	info, err := os.Stat("real.md")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), info.Mode())
}

func TestNewerWorkIsNotOverwritten(t *testing.T) {
	plan := planThroughLink(t, 0o600)
	require.NoError(t, os.WriteFile("real.md", []byte("newer"), 0o600))
	assert.ErrorContains(t, plan.Write(), "has changed since it was read")
	assertFolderHolds(t, "newer")
}

func TestReadOnlyFileIsLeftAlone(t *testing.T) {
	assert.ErrorContains(t, planThroughLink(t, 0o400).Write(), "read-only")
	assertFolderHolds(t, broken)
}
