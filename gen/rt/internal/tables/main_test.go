package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTablesAreCurrent(t *testing.T) {
	stored, err := os.ReadFile("../../tables.go")
	require.NoError(t, err)
	require.Equal(t, string(source()), string(stored), "run go generate")
}
