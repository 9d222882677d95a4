//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestInterruptStopsCleanly(t *testing.T) {
	command := exec.Command("ergo", "check", "missing.md", "-")
	_, err := command.StdinPipe() // left open, so that the run cannot finish
	require.NoError(t, err)
	pipe, err := command.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	stderr := bufio.NewReader(pipe)
	_, err = stderr.ReadString('\n') // the complaint about the first file shows that the run has begun
	require.NoError(t, err)
	require.NoError(t, command.Process.Signal(os.Interrupt))
	rest, err := io.ReadAll(stderr)
	require.NoError(t, err)
	assert.Equal(t, "ergo: stopped after 1 of 2 files\n", string(rest))
	assert.EqualError(t, command.Wait(), "exit status 130")
}

func TestClosedPipeStopsSilently(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, reader.Close())
	var stderr strings.Builder
	command := exec.Command("ergo", "check", "-")
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader("$1 + 1 = 2$"), writer, &stderr
	assert.EqualError(t, command.Run(), "signal: broken pipe")
	assert.Empty(t, stderr.String())
}
