package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// TestManual runs the manual's examples. A fence whose language is followed by
// a name is a file, and a console fence holds ergo commands with all that they print.
func TestManual(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	readme, err := filepath.Glob("../../README.md")
	require.NoError(t, err)
	fence, word := regexp.MustCompile("(?ms)^```(\\w+) ?([\\w.]*)\n(.*?)^```$"), regexp.MustCompile(`'[^']*'|\S+`)
	ran := 0
	for _, page := range append(pages, readme...) {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		folder := "../.." // until the page gives files of its own
		for _, block := range fence.FindAllStringSubmatch(string(text), -1) {
			language, name, body := block[1], block[2], block[3]
			if name != "" {
				if folder == "../.." {
					folder = t.TempDir()
				}
				require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(body), 0o666))
			}
			if language != "console" {
				continue
			}
			for _, example := range strings.Split("\n"+body, "\n$ ergo ")[1:] {
				line, want, _ := strings.Cut(example, "\n")
				command := exec.Command("ergo")
				for _, arg := range word.FindAllString(line, -1) {
					command.Args = append(command.Args, strings.Trim(arg, "'"))
				}
				command.Dir = folder
				got, _ := command.CombinedOutput() // findings exit 1
				assert.Equal(t, strings.TrimSpace(want), strings.TrimSpace(string(got)), "%s: ergo %s", page, line)
				ran++
			}
		}
	}
	assert.Positive(t, ran)
}
