package document

import "strings"

// A scanner cuts one view into pieces. Its methods for constructs take the
// construct's offset, and return the offset at which scanning goes on.
type scanner struct {
	*reader
	view       *view
	text       string
	format     format
	macrosOnly bool

	prose     int                    // where the prose not yet emitted starts
	quotes    int                    // how many block quotes hold the current line
	nested    bool                   // the current line is within a list or the like, where indentation is not code
	fenceEnd  int                    // the line that closes the fenced prose being read
	paragraph struct{ from, to int } // the rest of the paragraph last asked about
	absent    map[string]int         // how far a closing delimiter is known to be missing, so that no search is made twice
}

func (s *scanner) run() {
	i := 0
	if s.format == markdown {
		i = s.frontMatter()
	}
	for i < len(s.text) {
		if s.format != tex && (i == 0 || s.text[i-1] == '\n') {
			if next := s.block(i); next > i {
				i = next
				continue
			}
		}
		switch c := s.text[i]; {
		case c == '$':
			i = s.dollar(i)
		case c == '\\':
			i = s.command(i)
		case c == '%' && s.format == tex:
			i = s.comment(i, i+1, s.lineEnd(i), s.nextLine(i))
		case c == '`' && s.format == markdown:
			i = s.codeSpan(i)
		case c == '<' && s.format != tex:
			i = s.html(i)
		case c == ']' && s.format == markdown:
			i = s.linkTarget(i)
		default:
			i++
		}
	}
	s.skip(len(s.text), len(s.text))
}

// skip ends the prose at from, and lets it start again at to, which it returns.
func (s *scanner) skip(from, to int) int {
	if s.prose < from {
		s.emit(s.piece(Prose, s.prose, from))
	}
	s.prose = to
	return to
}

func (s *scanner) piece(kind Kind, from, to int) Piece {
	return Piece{Kind: kind, Text: s.text[from:to], view: s.view, offset: from}
}

func (s *scanner) trimmed(kind Kind, from, to int) Piece {
	from = min(s.skipAny(from, whiteSpace), to)
	return s.piece(kind, from, from+len(strings.TrimRight(s.text[from:to], whiteSpace)))
}

func (s *scanner) emit(p Piece) {
	if !s.macrosOnly || p.Kind == Macros {
		s.doc.Pieces = append(s.doc.Pieces, p)
	}
}

func (s *scanner) warn(from, to int, message string) {
	if !s.macrosOnly {
		s.doc.Warnings = append(s.doc.Warnings, Warning{s.view.span(from, to), message})
	}
}

// comment passes over the comment text[start:end], whose content is text[from:to].
func (s *scanner) comment(start, from, to, end int) int {
	s.skip(start, end)
	s.directive(from, to)
	return end
}

func (s *scanner) directive(from, to int) {
	if text, found := strings.CutPrefix(strings.TrimLeft(s.text[from:to], whiteSpace+"%-"), "ergo:"); found {
		s.emit(s.trimmed(Directive, to-len(text), to))
	}
}

// find returns the offset of closer in text[from:limit], or -1.
func (s *scanner) find(closer string, from, limit int) int {
	if from > limit || limit <= s.absent[closer] {
		return -1
	}
	if n := strings.Index(s.text[from:limit], closer); n >= 0 {
		return from + n
	}
	s.absent[closer] = limit
	return -1
}

// paragraphEnd returns the end of the paragraph that holds offset i.
func (s *scanner) paragraphEnd(i int) int {
	if i < s.paragraph.from || i >= s.paragraph.to {
		end := s.lineEnd(i)
		for end < len(s.text) && !s.breaksParagraph(end+1) {
			end = s.lineEnd(end + 1)
		}
		s.paragraph.from, s.paragraph.to = i, end
	}
	return s.paragraph.to
}

func (s *scanner) breaksParagraph(line int) bool {
	i, _ := s.quoteMarkers(line, len(s.text))
	i = s.skipAny(i, blanks)
	return i == len(s.text) || s.text[i] == '\n' || s.format != tex && (s.fenceLength(i) > 0 || s.headingLevel(i) > 0)
}

func (s *scanner) lineEnd(i int) int {
	if n := strings.IndexByte(s.text[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(s.text)
}

func (s *scanner) nextLine(i int) int { return min(s.lineEnd(i)+1, len(s.text)) }

func (s *scanner) has(i int, prefix string) bool { return strings.HasPrefix(s.text[i:], prefix) }

func (s *scanner) skipAny(i int, set string) int {
	for i < len(s.text) && strings.IndexByte(set, s.text[i]) >= 0 {
		i++
	}
	return i
}

const (
	blanks     = " \t"
	whiteSpace = " \t\n"
	digits     = "0123456789"
)

// at returns text[i], and a line end beyond either end of text.
func at(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return '\n'
	}
	return text[i]
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isSpace(c byte) bool  { return c == ' ' || c == '\t' || c == '\n' }
