package document

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

var (
	displays = []string{
		"equation", "align", "alignat", "xalignat", "flalign", "gather", "multline", "eqnarray", "displaymath", "math",
		"dmath", "IEEEeqnarray", "empheq", "aligned", "alignedat", "gathered", "split", "multlined", "cases", "array",
	}
	nestable  = map[string]bool{"{aligned}": true, "{alignedat}": true, "{gathered}": true, "{cases}": true, "{array}": true}
	verbatims = []string{
		"verbatim", "Verbatim", "lstlisting", "minted", "comment", "alltt", "filecontents", "tikzpicture", "tikzcd",
		"algorithmic", "Sinput", "Soutput",
	}
	pictures = []string{".pgf", ".tikz", ".pdf_tex", ".pdf_t", ".pstex_t", ".eps_tex", ".bbl"}
	sections = []string{"part", "chapter", "section", "subsection", "subsubsection", "paragraph"}
)

// commandName returns the name of the command at i, and its end.
func (s *scanner) commandName(i int) (string, int) {
	end := i + 1
	for isLetter(at(s.text, end)) || at(s.text, end) == '@' {
		end++
	}
	if end == i+1 && at(s.text, end) != '\n' {
		end++
	}
	return s.text[i+1 : end], end
}

// group returns the end of the braced group that follows i, or -1 if none closes within reach.
func (s *scanner) group(i, reach int) int {
	i = s.skipAny(i, whiteSpace)
	if at(s.text, i) != '{' {
		return -1
	}
	for depth, limit := 0, min(i+reach, len(s.text)); i < limit; i++ {
		switch s.text[i] {
		case '\\':
			i++
		case '%':
			for s.format == tex && i < limit && s.text[i] != '\n' {
				i++
			}
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return -1
}

// argument returns the content of the short group that follows i, and the group's end or -1.
func (s *scanner) argument(i int) (string, int) {
	end := s.group(i, lookahead)
	if end < 0 {
		return "", -1
	}
	return s.text[s.skipAny(i, whiteSpace)+1 : end-1], end
}

// options passes over a star and arguments in square brackets.
func (s *scanner) options(i int) int {
	for i = s.skipAny(i, "* "); at(s.text, i) == '['; {
		n := strings.IndexByte(s.text[i:min(i+lookahead, len(s.text))], ']')
		if n < 0 {
			break
		}
		i = s.skipAny(i+n+1, blanks)
	}
	return i
}

// command reads a backslash outside mathematics.
func (s *scanner) command(i int) int {
	name, end := s.commandName(i)
	if last := s.definitionEnd(name, end); last >= 0 {
		s.skip(i, last)
		return s.define(i, last)
	}
	switch name {
	case "(":
		return s.delimited(i, `\(`, `\)`, false)
	case "[":
		return s.delimited(i, `\[`, `\]`, true)
	case `\`: // Some Markdown dialects want the backslash doubled.
		if s.format == markdown && s.has(end, "(") {
			return s.delimited(i, `\\(`, `\\)`, false)
		} else if s.format == markdown && s.has(end, "[") {
			return s.delimited(i, `\\[`, `\\]`, true)
		}
	case "begin":
		return s.environment(i, end)
	}
	if environment, found := strings.CutPrefix(s.aliases[name], `\begin`); found {
		return s.delimited(i, s.text[i:end], s.aliasOf(`\end`+environment), true)
	}
	if s.format == tex {
		return s.texCommand(i, name, end)
	}
	return end
}

// aliasOf returns the macro that stands for the command, or else the command.
func (s *scanner) aliasOf(command string) string {
	if name, found := s.aliases[command]; found {
		return `\` + name
	}
	return command
}

func (s *scanner) environment(open, i int) int {
	name, body := s.argument(i)
	closer := `\end{` + name + `}`
	switch base := strings.TrimSuffix(name, "*"); {
	case slices.Contains(displays, base):
		to := s.closing(body, s.text[open:body], closer, true)
		if to < 0 {
			return s.unclosed(open, s.text[open:body], closer)
		}
		if base == "math" {
			return s.math(open, body, to, to+len(closer), false)
		}
		return s.math(open, open, to+len(closer), to+len(closer), true)
	case slices.Contains(verbatims, base):
		if to := s.find(closer, body, len(s.text)); to >= 0 {
			return s.skip(open, to+len(closer))
		}
	}
	return i
}

// texCommand reads the commands that matter in a LaTeX file only.
func (s *scanner) texCommand(open int, name string, i int) int {
	if level := slices.Index(sections, name); level >= 0 {
		if title, end := s.argument(s.options(i)); end >= 0 {
			return s.heading(open, end-1-len(title), end-1, end, max(level, 1))
		}
	}
	switch name {
	case "verb", "lstinline", "url", "href", "path":
		if i = s.options(i); i < len(s.text) {
			closer := strings.Replace(s.text[i:i+1], "{", "}", 1)
			if n := strings.Index(s.text[i+1:min(i+lookahead, len(s.text))], closer); n >= 0 {
				return s.skip(open, i+n+2)
			}
		}
	case "iffalse":
		return s.skip(open, s.falseBranch(i))
	case "endinput":
		return s.skip(open, len(s.text))
	case "end":
		if s.has(i, "{document}") {
			return s.skip(open, len(s.text))
		}
	case "newenvironment", "renewenvironment":
		for range 3 {
			i = max(i, s.group(s.options(i), maxDefinition))
		}
		return s.skip(open, i)
	case "input", "include", "subfile":
		return s.inputFile(open, i)
	case "usepackage", "RequirePackage":
		return s.packages(open, i)
	}
	return i
}

// falseBranch returns the end of the \else or \fi that matches an \iffalse.
func (s *scanner) falseBranch(i int) int {
	for depth := 0; i < len(s.text); {
		if s.text[i] != '\\' {
			i++
			continue
		}
		var name string
		switch name, i = s.commandName(i); {
		case depth == 0 && (name == "fi" || name == "else"):
			return i
		case name == "fi":
			depth--
		case strings.HasPrefix(name, "if") && name != "iff" && name != "ifthenelse":
			depth++
		}
	}
	return i
}

func (s *scanner) inputFile(open, i int) int {
	name, end := s.argument(i)
	if end < 0 { // plain TeX's \input name
		i = s.skipAny(i, blanks)
		for end = i; !isSpace(at(s.text, end)) && s.text[end] != '\\' && s.text[end] != '%'; {
			end++
		}
		name = s.text[i:end]
	}
	if name = strings.TrimSpace(name); !IsLaTeX(name) && !slices.Contains(pictures, extension(name)) {
		name += ".tex"
	}
	s.skip(open, end)
	if !IsLaTeX(name) {
		return end
	}
	if err := s.input(name, s.macrosOnly); err != nil {
		s.warn(open, end, fmt.Sprintf("%s is not read: %v", name, err))
	}
	return end
}

// packages reads the macros of the packages that lie in the document's folder.
func (s *scanner) packages(open, i int) int {
	names, end := s.argument(s.options(i))
	if end < 0 {
		return i
	}
	s.skip(open, end)
	for name := range strings.SplitSeq(names, ",") {
		name = strings.TrimSpace(name) + ".sty"
		if err := s.input(name, true); err != nil && s.folder != "" && !errors.Is(err, fs.ErrNotExist) {
			s.warn(open, end, fmt.Sprintf("%s is not read: %v", name, err))
		}
	}
	return end
}
