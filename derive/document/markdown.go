package document

import "strings"

// frontMatter passes over a YAML or TOML header, keeping the macros that it defines.
func (s *scanner) frontMatter() int {
	open := s.skipAny(0, "\n")
	mark := strings.TrimSpace(s.text[open:s.lineEnd(open)])
	first := s.nextLine(open)
	if mark != "---" && mark != "+++" || !isSetting(s.text[first:s.lineEnd(first)]) {
		return 0
	}
	for i := first; i < len(s.text); i = s.nextLine(i) {
		if line := strings.TrimRight(s.text[i:s.lineEnd(i)], blanks); line == mark || line == "..." {
			s.prose = s.nextLine(i)
			s.definitions(first, i)
			return s.prose
		}
	}
	return 0
}

// isSetting tells the first line of a header from the text after a horizontal rule.
func isSetting(line string) bool {
	n := strings.IndexAny(line, ":=")
	return strings.HasPrefix(line, "#") || n > 0 && !strings.ContainsAny(strings.TrimSpace(line[:n]), `$\ `)
}

// block reads what can only start a line. It returns line if there is nothing of the kind.
func (s *scanner) block(line int) int {
	start, quotes := s.quoteMarkers(line, len(s.text))
	s.quotes = quotes
	i := s.skipAny(start, blanks)
	if at(s.text, i) == '\n' {
		return line
	}
	indented := s.isIndented(start)
	content := s.listMarker(i)
	switch {
	case indented && !s.nested && s.format == markdown && s.followsBreak(line):
		return s.skip(line, s.indentedCode(line))
	case content > i || s.text[i] == '<' || s.has(i, "!!!") || s.has(i, "???") || s.has(i, ":") || s.has(i, "[^"):
		s.nested = true
	case i == start && s.followsBreak(line):
		s.nested = false
	}
	if s.fenceLength(content) > 0 {
		if line == s.fenceEnd && line > 0 {
			return s.skip(line, s.nextLine(line))
		}
		return s.fence(line, content)
	}
	if s.format == markdown && s.has(i, "%") && s.has(s.skipAny(i, "% "), "ergo:") {
		return s.comment(line, i, s.lineEnd(i), s.nextLine(i))
	}
	if level := s.headingLevel(i); level > 0 {
		end := i + len(strings.TrimRight(s.text[i:s.lineEnd(i)], "# \t"))
		return s.heading(line, i+level, max(end, i+level), s.nextLine(i), level)
	}
	if under := s.nextLine(i); s.followsBreak(line) && content == i && (s.has(under, "===") || s.has(under, "---")) &&
		at(s.text, s.skipAny(s.skipAny(under, s.text[under:under+1]), blanks)) == '\n' && !strings.ContainsAny(s.text[i:under], `$\<`) {
		return s.heading(line, i, under, s.nextLine(under), 1+strings.IndexByte("=-", s.text[under]))
	}
	return line
}

// heading emits the title text[from:to] of the construct text[start:end].
func (s *scanner) heading(start, from, to, end, level int) int {
	s.skip(start, end)
	title := s.trimmed(Heading, from, to)
	title.Level = level
	s.emit(title)
	return end
}

func (s *scanner) headingLevel(i int) int {
	if level := s.skipAny(i, "#") - i; level <= 6 && isSpace(at(s.text, i+level)) {
		return level
	}
	return 0
}

// quoteMarkers passes over the > signs that start a line, up to a number of them.
func (s *scanner) quoteMarkers(i, most int) (next, count int) {
	for ; count < most && s.format != tex; count++ {
		mark := s.skipAny(i, blanks)
		if at(s.text, mark) != '>' {
			break
		}
		if i = mark + 1; at(s.text, i) == ' ' {
			i++
		}
	}
	return i, count
}

// listMarker returns the start of a list item's content, or i if no item starts there.
func (s *scanner) listMarker(i int) int {
	end := s.skipAny(i, digits)
	marks := "-*+"
	if end > i {
		marks = ".)"
	}
	if strings.IndexByte(marks, at(s.text, end)) >= 0 && isSpace(at(s.text, end+1)) {
		return s.skipAny(end+1, blanks)
	}
	return i
}

// followsBreak reports whether the line before is blank or a heading.
func (s *scanner) followsBreak(line int) bool {
	return line == 0 || s.breaksParagraph(strings.LastIndexByte(s.text[:line-1], '\n')+1)
}

func (s *scanner) isIndented(i int) bool { return s.has(i, "    ") || s.has(s.skipAny(i, " "), "\t") }

func (s *scanner) indentedCode(line int) int {
	for ; line < len(s.text); line = s.nextLine(line) {
		if start, _ := s.quoteMarkers(line, s.quotes); !s.isIndented(start) {
			break
		}
	}
	return line
}

// fenceLength returns the length of the code fence at i, or 0.
func (s *scanner) fenceLength(i int) int {
	if !s.has(i, "```") && !s.has(i, "~~~") {
		return 0
	}
	end := s.skipAny(i, s.text[i:i+1])
	if s.text[i] == '`' && strings.Contains(s.text[end:s.lineEnd(end)], "`") {
		return 0
	}
	return end - i
}

// fence reads a fenced block, which is code unless its info string says otherwise.
func (s *scanner) fence(line, open int) int {
	length, body := s.fenceLength(open), s.nextLine(open)
	end, next := body, len(s.text)
	for ; end < len(s.text); end = s.nextLine(end) {
		i, quotes := s.quoteMarkers(end, s.quotes)
		if quotes < s.quotes {
			next = end
			break
		}
		if i = s.skipAny(i, blanks); s.has(i, s.text[open:open+length]) && at(s.text, s.skipAny(i, "`~ \t")) == '\n' {
			next = s.nextLine(end)
			break
		}
	}
	info := s.text[open+length : body]
	language := strings.TrimLeft(info, " {.")
	if n := strings.IndexAny(language, " ,}\n"); n >= 0 {
		language = language[:n]
	}
	switch {
	case end == len(s.text):
		s.warn(open, open+length, "this fence is never closed, so the rest of the text is read as code")
	case language == "math" || language == "katex":
		return s.mathFence(line, body, end, next)
	case strings.Contains(info, "{") && proseFences[language] && s.fenceEnd < open:
		s.fenceEnd = end
		return s.skip(line, body)
	}
	return s.skip(line, next)
}

// proseFences are the blocks of Pandoc, bookdown and MyST that hold text and not code.
var proseFences = map[string]bool{
	"=tex": true, "=latex": true, "block": true, "block2": true, "theorem": true, "lemma": true, "corollary": true,
	"proposition": true, "definition": true, "example": true, "exercise": true, "proof": true, "remark": true,
	"solution": true, "note": true, "admonition": true, "prf:theorem": true, "prf:proof": true, "prf:lemma": true,
}

// mathFence emits a fenced formula, after MyST's option lines.
func (s *scanner) mathFence(line, body, end, next int) int {
	label := ""
	for body < end && s.has(s.skipAny(body, blanks), ":") && isLetter(at(s.text, s.skipAny(body, blanks)+1)) {
		if name, found := strings.CutPrefix(strings.TrimSpace(s.text[body:s.lineEnd(body)]), ":label:"); found {
			label = strings.TrimSpace(name)
		}
		body = s.nextLine(body)
	}
	if inner := s.trimmed(Math, body, end); len(inner.Text) > 4 && strings.HasPrefix(inner.Text, "$$") && strings.HasSuffix(inner.Text, "$$") {
		body, end = inner.offset+2, inner.offset+len(inner.Text)-2
	}
	s.skip(line, next)
	s.formula(body, end, true, label)
	return next
}

func (s *scanner) codeSpan(open int) int {
	body := s.skipAny(open, "`")
	ticks, limit := s.text[open:body], s.paragraphEnd(open)
	if limit <= s.absent[ticks] {
		return body
	}
	for i := body; i < limit; i++ {
		if s.text[i] != '`' {
			continue
		}
		end := s.skipAny(i, "`")
		if end-i != len(ticks) {
			i = end
			continue
		}
		if start := open - len("{math}"); start >= s.prose && s.has(start, "{math}") {
			return s.math(start, body, i, end, false)
		}
		s.skip(open, end)
		s.emit(s.trimmed(Code, body, i))
		return end
	}
	s.absent[ticks] = limit
	return body
}

// html passes over comments and the elements that hold code.
func (s *scanner) html(open int) int {
	if s.has(open, "<!--") {
		if end := s.find("-->", open+4, len(s.text)); end >= 0 {
			return s.comment(open, open+4, end, end+3)
		}
	}
	for _, tag := range [...]string{"code", "pre", "script", "style", "kbd", "samp", "tt"} {
		if after := at(s.text, open+1+len(tag)); s.has(open+1, tag) && (after == '>' || after == ' ') {
			if end := s.find("</"+tag+">", open, len(s.text)); end >= 0 {
				return s.skip(open, end+len(tag)+3)
			}
		}
	}
	return open + 1
}

// linkTarget keeps a dollar sign in a link's address from opening a formula.
func (s *scanner) linkTarget(i int) int {
	if !s.has(i, "](") {
		return i + 1
	}
	if n := strings.IndexAny(s.text[i+2:], "() \n"); n >= 0 && s.text[i+2+n] == ')' {
		return i + 2 + n
	}
	return i + 1
}

// labelAfter reads the label that Quarto, MyST or d2l-book put after a displayed formula.
func (s *scanner) labelAfter(end int) string {
	for _, marks := range [...][3]string{{blanks, "{#", "}"}, {blanks, "(", ")\n"}, {whiteSpace, ":eqlabel:`", "`"}} {
		if i := s.skipAny(end, marks[0]); s.has(i, marks[1]) {
			rest := s.text[i+len(marks[1]) : min(i+lookahead, len(s.text))]
			if label, _, found := strings.Cut(rest, marks[2]); found && !strings.ContainsAny(label, "$ \n") {
				return label
			}
		}
	}
	return ""
}
