package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ergo": main})
}

// TestScripts runs testdata/AREA/*.txtar. A script may run the go command, finds
// this module at $ERGO_ROOT, and can ask for an exit status with "exits N COMMAND...".
func TestScripts(t *testing.T) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	scripts, err := filepath.Glob(filepath.Join(root, "testdata", "*", "*.txtar"))
	require.NoError(t, err)
	require.NotEmpty(t, scripts)
	goNames := []string{"GOCACHE", "GOMODCACHE", "GOPATH", "GOPROXY", "GOSUMDB", "GONOSUMDB", "GOFLAGS", "GOTOOLCHAIN"}
	goValues, err := exec.Command("go", append([]string{"env"}, goNames...)...).Output()
	require.NoError(t, err)
	setup := func(env *testscript.Env) error {
		for i, value := range strings.Split(string(goValues), "\n")[:len(goNames)] {
			env.Setenv(goNames[i], strings.TrimSpace(value))
		}
		env.Setenv("ERGO_ROOT", root)
		return nil
	}
	for i, script := range scripts {
		if area := filepath.Dir(script); i == 0 || area != filepath.Dir(scripts[i-1]) {
			t.Run(filepath.Base(area), func(t *testing.T) {
				testscript.Run(t, testscript.Params{
					Dir: area, Setup: setup, UpdateScripts: *update,
					Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "unquote-go": unquoteGo},
				})
			})
		}
	}
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS COMMAND...")
	}
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// unquoteGo replaces files that hold a Go string literal by its value, for bytes that a script cannot hold.
func unquoteGo(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		text, err := strconv.Unquote(strings.TrimSpace(ts.ReadFile(file)))
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(text), 0o666))
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, command := range rootCommand().Commands() {
		assert.Contains(t, command.Example, "ergo "+command.Name())
	}
}
