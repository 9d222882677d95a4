package gen

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A scope hands out Go identifiers that clash with nothing in it or around it.
type scope struct {
	outer *scope
	taken map[string]bool
}

// imported are the names of the packages that generated files may import.
var imported = []string{"errors", "fmt", "math", "rt", "slices", "testing"}

func (s *scope) inner() *scope { return &scope{outer: s} }

func (s *scope) has(name string) bool {
	if s == nil {
		return token.IsKeyword(name) || types.Universe.Lookup(name) != nil ||
			slices.Contains(imported, name) || name == "init" || name == "main"
	}
	return s.taken[name] || s.outer.has(name)
}

// claim takes name if it is free, and otherwise name with a number after it.
func (s *scope) claim(name string) string {
	if s.has(name) {
		return s.numbered(name, 2)
	}
	if s.taken == nil {
		s.taken = map[string]bool{}
	}
	s.taken[name] = true
	return name
}

// numbered takes stem with the first free number, counting from first.
func (s *scope) numbered(stem string, first int) string {
	for s.has(stem + strconv.Itoa(first)) {
		first++
	}
	return s.claim(stem + strconv.Itoa(first))
}

var (
	accents = []string{"bar", "overline", "hat", "widehat", "tilde", "widetilde", "dot", "vec"}
	fonts   = []string{"text", "textrm", "operatorname", "boldsymbol", "bm", "rm"}
)

// identifier spells a LaTeX name in Go: \mu_{ML} is muML, \bar{x} is xBar, and \alpha' is alphaPrime.
func identifier(tex string) string {
	var words, after []string
	for _, word := range regexp.MustCompile(`\\[a-zA-Z]+|[\pL\p{Nd}]+|['*]`).FindAllString(tex, -1) {
		command, isCommand := strings.CutPrefix(word, `\`)
		switch {
		case word == "'":
			words = append(words, "prime")
		case word == "*":
			words = append(words, "star")
		case isCommand && slices.Contains(accents, command):
			after = append(after, command)
		case !isCommand || !strings.HasPrefix(command, "math") && !slices.Contains(fonts, command):
			words = append(words, command)
		}
	}
	name := ""
	for _, word := range append(words, after...) {
		name += recase(word, unicode.ToUpper)
	}
	if first, _ := utf8.DecodeRuneInString(name); !unicode.IsLetter(first) {
		name = "x" + name
	}
	return unexported(name)
}

func unexported(name string) string { return recase(name, unicode.ToLower) }

func exported(name string) string {
	if name = recase(name, unicode.ToUpper); !token.IsExported(name) {
		return "X" + name // a script without capitals
	}
	return name
}

func recase(name string, to func(rune) rune) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(to(first)) + name[size:]
}
