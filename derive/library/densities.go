// Package library holds what ergo knows of the common distributions: a table of
// their densities, and the Markdown derivations from which generated/dist is made.
//
// Both are data. Nothing here is taken as proved: the table only says what a
// name such as Gam(x | a, b) stands for.
package library

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed densities.txt
var table string

// A Density is a named family of distributions.
type Density struct {
	Name      string
	Spellings []string // its other names, without their fonts
	Forms     []*Form  // the rival parameterisations, the most usual first
}

// A Form is one parameterisation, in LaTeX. The variable and each parameter is a
// symbol, or a family with subscripts 1 … K where the formula subscripts it.
type Form struct {
	Title      string // "shape and rate"
	Variable   string
	Parameters []string
	Ranges     []string // conditions on the parameters
	Support    []string // conditions on the variable
	Formula    string
}

// Densities lists the table. The caller must not change it.
func Densities() []*Density { return densities() }

// Names lists the names in the table.
func Names() (names []string) {
	for _, d := range Densities() {
		names = append(names, d.Name)
	}
	return names
}

var densities = sync.OnceValue(func() []*Density {
	var all []*Density
	for line := range strings.Lines(table) {
		switch {
		case strings.TrimSpace(line) == "" || line[0] == '#':
		case line[0] != ' ':
			names := strings.Fields(line)
			all = append(all, &Density{Name: names[0], Spellings: names[1:]})
		default:
			field := split(line, "|")
			last := all[len(all)-1]
			last.Forms = append(last.Forms, &Form{
				Title: field[0], Variable: field[1], Parameters: split(field[2], ","),
				Ranges: split(field[3], ";"), Support: split(field[4], ";"), Formula: field[5],
			})
		}
	}
	return all
})

func split(text, separator string) []string {
	parts := strings.Split(text, separator)
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return parts
}

var font = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\(math[a-z]+|text[a-z]*|operatorname|rm|cal)|[{}\s-]`)
})

// Plain is a LaTeX name without its font: N for \mathcal{N}.
func Plain(name string) string { return font().ReplaceAllString(name, "") }

// Lookup finds a density by its name or a spelling, in any font. It is nil if there is none.
func Lookup(name string) *Density {
	name = Plain(name)
	for _, d := range Densities() {
		if strings.EqualFold(d.Name, name) || slices.Contains(d.Spellings, name) {
			return d
		}
	}
	return nil
}
