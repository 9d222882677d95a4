package document

import (
	"fmt"
	"strings"
	"unicode"
)

// lookahead bounds, in bytes, the searches for short things such as a label or a title.
const lookahead = 1000

// math emits the formula text[from:to], whose delimiters reach over text[start:end].
func (s *scanner) math(start, from, to, end int, display bool) int {
	label := ""
	if display && s.format == markdown {
		label = s.labelAfter(end)
	}
	s.skip(start, end)
	s.formula(from, to, display, label)
	return end
}

func (s *scanner) formula(from, to int, display bool, label string) {
	if s.macrosOnly {
		s.definitions(from, to)
		return
	}
	p := s.cleaned(Math, from, to)
	if p.Display, p.Label = display, label; strings.TrimSpace(p.Text) != "" {
		s.emit(p)
	}
}

// cleaned returns the LaTeX in text[from:to] without comments and quote
// markers. It emits the directives among the comments.
func (s *scanner) cleaned(kind Kind, from, to int) Piece {
	b, done := builder{parent: s.view}, from
	for i := from; i < to; {
		end := i
		if s.quotes > 0 && at(s.text, i-1) == '\n' {
			end, _ = s.quoteMarkers(i, s.quotes)
		}
		switch {
		case end > i:
		case s.text[i] == '%':
			end = to
			if n := strings.IndexByte(s.text[i:to], '\n'); n >= 0 {
				end = i + n
			}
			s.directive(i, end)
		case s.text[i] == '\\':
			i += 2
			continue
		default:
			i++
			continue
		}
		b.keep(done, i)
		i, done = end, min(end, to)
	}
	if done == from {
		return s.piece(kind, from, to)
	}
	b.keep(done, to)
	v := b.view()
	return Piece{Kind: kind, Text: v.text, view: v}
}

// closing returns the offset of the delimiter that closes a formula, or -1.
// An inline formula ends with its paragraph. A displayed one may hold blank
// lines, but not prose after them.
func (s *scanner) closing(from int, opener, closer string, display bool) int {
	if from < s.absent[closer] {
		return -1
	}
	i, depth := from, 0
	for limit := s.paragraphEnd(from - 1); ; {
		switch {
		case i >= limit:
			next := s.skipAny(i, whiteSpace+">")
			if !display || next == len(s.text) || s.startsProse(next) {
				s.absent[closer] = i
				return -1
			}
			i, limit = next, s.paragraphEnd(next)
		case s.isDelimiter(i, closer):
			if depth--; depth < 0 {
				return i
			}
			i += len(closer)
		case s.isDelimiter(i, opener):
			if !nestable[strings.TrimPrefix(opener, `\begin`)] {
				return -1
			}
			depth, i = depth+1, i+len(opener)
		case s.text[i] == '%' && s.format == tex:
			i = s.lineEnd(i)
		case s.text[i] == '\\':
			name, end := s.commandName(i)
			if i = end; isTextCommand(name) {
				i = max(i, s.textArgument(i))
			}
		default:
			i++
		}
	}
}

func (s *scanner) isDelimiter(i int, delimiter string) bool {
	return s.text[i] == delimiter[0] && s.has(i, delimiter) &&
		!(isLetter(delimiter[len(delimiter)-1]) && isLetter(at(s.text, i+len(delimiter))))
}

// isTextCommand reports whether the command's argument may hold formulas of its own.
func isTextCommand(name string) bool {
	return strings.HasPrefix(name, "text") || strings.HasSuffix(name, "text") || strings.HasSuffix(name, "box") || name == "tag"
}

// textArgument returns the end of the group at i if the formulas in it are all closed, or else -1.
func (s *scanner) textArgument(i int) int {
	end := s.group(i, lookahead)
	if end < 0 || (strings.Count(s.text[i:end], "$")-strings.Count(s.text[i:end], `\$`))%2 != 0 {
		return -1
	}
	return end
}

func (s *scanner) startsProse(i int) bool {
	line := s.text[i:s.lineEnd(i)]
	if s.format != tex && (s.headingLevel(i) > 0 || s.fenceLength(i) > 0) {
		return true
	}
	if n := strings.IndexAny(line, `$\{%`); n >= 0 {
		line = line[:n]
	}
	return hasWords(line) && !strings.ContainsAny(line, "=^_&+")
}

// hasWords reports whether text with no LaTeX commands reads as a language.
func hasWords(text string) bool {
	if strings.Contains(text, `\`) {
		return false
	}
	for word := range strings.FieldsSeq(text) {
		word = strings.Trim(word, ".,:;*")
		letters := !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
		if letters && (len([]rune(word)) > 2 || word == "to" || word == "or" || word == "is" || word == "So") ||
			strings.ContainsFunc(word, func(r rune) bool {
				return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
			}) {
			return true
		}
	}
	return false
}

// delimited reads a formula between two delimiters, which are not part of it.
func (s *scanner) delimited(open int, opener, closer string, display bool) int {
	from := open + len(opener)
	if to := s.closing(from, opener, closer, display); to >= 0 {
		return s.math(open, from, to, to+len(closer), display)
	}
	if s.format != tex && !s.startsFormula(from) {
		return from
	}
	return s.unclosed(open, opener, closer)
}

// startsFormula tells a formula from what follows a price or an escaped bracket.
func (s *scanner) startsFormula(i int) bool {
	i = s.skipAny(i, whiteSpace+">")
	text, _, _ := strings.Cut(s.text[i:min(i+lookahead, len(s.text))], "\n")
	n := strings.IndexAny(text, `\^=`)
	return n >= 0 && !hasWords(text[:n]) && (text[n] != '\\' || isLetter(at(text, n+1)))
}

func (s *scanner) unclosed(open int, opener, closer string) int {
	end := s.skip(open, open+len(opener))
	p := s.piece(Unclosed, open, end)
	p.Message = fmt.Sprintf("%s opens a formula that no %s closes", opener, closer)
	s.emit(p)
	return end
}

func (s *scanner) dollar(open int) int {
	from := open + 1
	switch {
	case s.has(open, "$$"):
		return s.delimited(open, "$$", "$$", true)
	case s.format == tex:
		return s.delimited(open, "$", "$", false)
	case s.has(open, "$`"):
		if to := s.find("`$", open+2, s.paragraphEnd(open)); to >= 0 {
			return s.math(open, open+2, to, to+2, false)
		}
	}
	to := s.closing(from, "$", "$", false)
	switch {
	case to >= 0 && !s.isCurrency(open, to):
		return s.math(open, from, to, to+1, false)
	case to < 0 && !s.isPrice(open) && !isLetter(at(s.text, open-1)) && s.startsFormula(from):
		return s.unclosed(open, "$", "$")
	}
	return from
}

// isPrice reports whether the dollar sign at i stands beside an amount.
func (s *scanner) isPrice(i int) bool {
	return isDigit(at(s.text, s.skipAny(i+1, " "))) || isDigit(at(s.text, i-1)) && !isLetter(at(s.text, i+1))
}

// isCurrency reports whether the dollar sign at open is text, as in a price or
// a shell variable, although another follows at next. The evidence is that the
// second sign starts something itself, or that only words stand between.
func (s *scanner) isCurrency(open, next int) bool {
	between := s.text[open+1 : next]
	price, words := s.isPrice(open), hasWords(between)
	before, after := s.text[next-1], at(s.text, next+1)
	starts := isDigit(after) || (isSpace(before) || before == '(') && (isLetter(after) || after == '\\' || after == '(') ||
		isLetter(after) && isLetter(at(s.text, open-1))
	return starts && (words || price && !strings.Contains(between, `\`)) || price && words && (isSpace(before) || !strings.Contains(between, "="))
}
