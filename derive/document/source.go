package document

import (
	"bytes"
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

const byteOrderMark = "\uFEFF"

// A Span is a stretch of a file. Lines and columns start at 1, columns count
// characters, and the end is exclusive.
type Span struct {
	File               string
	Line, Column       int
	EndLine, EndColumn int
	Start, End         int // byte offsets in the Text of the file's [Source]
}

// String returns file:line:column.
func (s Span) String() string { return fmt.Sprintf("%s:%d:%d", s.File, s.Line, s.Column) }

// A Source is one file.
type Source struct {
	Name string
	Data []byte // as stored
	Text string // Data in UTF-8, with its byte order mark and line ends

	encoding encoding.Encoding
	lines    []int // where each line starts
	runes    []int // characters before each block, so that a long line is not counted again for each span
}

const blockSize = 256

func newSource(name string, data []byte, encodingName string) (*Source, error) {
	s := &Source{Name: name, Data: data, encoding: encoding.Nop}
	switch {
	case bytes.HasPrefix(data, []byte(byteOrderMark)):
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		s.encoding = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		s.encoding = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case encodingName != "":
		var err error
		if s.encoding, err = htmlindex.Get(encodingName); err != nil {
			return nil, fmt.Errorf("unknown encoding %q: some known ones are shift_jis, euc-jp, gbk, big5, euc-kr, windows-1252 and utf-16le", encodingName)
		}
	}
	text, err := s.encoding.NewDecoder().Bytes(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s.Text = string(text)
	s.index()
	if strings.Contains(s.Text, "\x00") {
		return nil, fmt.Errorf("%s: the file is binary, not text (for UTF-16 with no byte order mark, pass --encoding utf-16le or utf-16be)", name)
	}
	// A decoder writes U+FFFD for bytes that it cannot read, and IndexRune also stops at invalid UTF-8.
	if bad := strings.IndexRune(s.Text, utf8.RuneError); bad >= 0 && !s.reversible() {
		return nil, fmt.Errorf("%v: the file's encoding is not %s: name the right one with --encoding, such as shift_jis, gbk or windows-1252",
			s.span(bad, bad), s.encodingName())
	}
	return s, nil
}

func (s *Source) encodingName() string {
	if s.encoding == encoding.Nop {
		return "UTF-8"
	}
	return fmt.Sprint(s.encoding)
}

// reversible reports whether encoding Text gives Data back.
func (s *Source) reversible() bool {
	data, err := s.encoding.NewEncoder().String(s.Text)
	return err == nil && data == string(s.Data) && utf8.ValidString(s.Text)
}

func (s *Source) index() {
	s.lines = []int{len(s.Text) - len(strings.TrimPrefix(s.Text, byteOrderMark))}
	for i := range len(s.Text) {
		if c := s.Text[i]; c == '\n' || c == '\r' && at(s.Text, i+1) != '\n' {
			s.lines = append(s.lines, i+1)
		}
	}
	s.runes = []int{0}
	for end := blockSize; end <= len(s.Text); end += blockSize {
		s.runes = append(s.runes, s.runes[len(s.runes)-1]+runeStarts(s.Text[end-blockSize:end]))
	}
}

func runeStarts(text string) (n int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}

func (s *Source) runesBefore(offset int) int {
	block := offset / blockSize
	return s.runes[block] + runeStarts(s.Text[block*blockSize:offset])
}

func (s *Source) position(offset int) (line, column int) {
	line = max(sort.SearchInts(s.lines, offset+1), 1)
	return line, s.runesBefore(offset) - s.runesBefore(s.lines[line-1]) + 1
}

func (s *Source) span(start, end int) Span {
	span := Span{File: s.Name, Start: start, End: end}
	span.Line, span.Column = s.position(start)
	span.EndLine, span.EndColumn = s.position(end)
	return span
}

// Line returns line n without its line end, and its offset in Text.
func (s *Source) Line(n int) (text string, offset int) {
	end := len(s.Text)
	if n < len(s.lines) {
		end = s.lines[n]
	}
	return strings.TrimRight(s.Text[s.lines[n-1]:end], "\r\n"), s.lines[n-1]
}
