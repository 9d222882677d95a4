package library

import (
	"embed"
	"strings"
)

//go:embed docs/*.md
var derivations embed.FS

// Derivation is the Markdown that derives the distribution with a Go name, such as InverseGamma.
func Derivation(name string) ([]byte, error) {
	return derivations.ReadFile("docs/" + strings.ToLower(name) + ".md")
}
