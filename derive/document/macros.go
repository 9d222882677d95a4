package document

import (
	"slices"
	"strings"
)

// maxDefinition bounds, in bytes, the body of a macro defined outside mathematics.
const maxDefinition = 16 << 10

// definitionEnd returns the end of the definition whose first command, name,
// ends at i. It returns -1 if the command starts no whole definition.
func (s *scanner) definitionEnd(name string, i int) int {
	groups := 1
	switch name {
	case "let":
		return s.token(s.skipAny(s.token(i), " ="))
	case "def", "gdef", "edef", "xdef":
		if n := strings.IndexByte(s.text[i:min(i+lookahead, len(s.text))], '{'); n > 0 {
			return s.group(i+n, maxDefinition)
		}
		return -1
	case "newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "DeclareMathOperator":
	case "DeclarePairedDelimiter", "NewDocumentCommand", "RenewDocumentCommand":
		groups = 2
	default:
		return -1
	}
	i = s.token(s.skipAny(i, "*"))
	for range groups {
		i = s.token(s.options(i))
	}
	return i
}

// token returns the end of the group, command or character that follows i, or i at the end of the text.
func (s *scanner) token(i int) int {
	if end := s.group(i, maxDefinition); end >= 0 {
		return end
	}
	if i = s.skipAny(i, whiteSpace); at(s.text, i) == '\\' {
		_, end := s.commandName(i)
		return end
	}
	return min(i+1, len(s.text))
}

// define emits the definition text[from:to], or notes it as another name for
// the \begin or \end of a displayed formula.
func (s *scanner) define(from, to int) int {
	p := s.cleaned(Macros, from, to)
	words := strings.FieldsFunc(p.Text, func(r rune) bool { return strings.ContainsRune(`\{} `, r) })
	if len(words) == 4 && (words[2] == "begin" || words[2] == "end") && slices.Contains(displays, strings.TrimSuffix(words[3], "*")) &&
		!nestable["{"+words[3]+"}"] && words[3] != "split" {
		command := `\` + words[2] + "{" + words[3] + "}"
		s.aliases[words[1]], s.aliases[command] = command, words[1]
	} else {
		s.emit(p)
	}
	return to
}

// definitions emits the definitions in text[from:to], and nothing else.
func (s *scanner) definitions(from, to int) {
	for i := from; i < to; {
		switch s.text[i] {
		case '%':
			i = s.lineEnd(i)
		case '\\':
			name, end := s.commandName(i)
			if last := s.definitionEnd(name, end); 0 <= last && last <= to {
				end = s.define(i, last)
			}
			i = end
		default:
			i++
		}
	}
}
