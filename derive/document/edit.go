package document

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// An Edit puts LaTeX in place of a span.
type Edit struct {
	Span Span
	Text string
}

// Spell returns LaTeX as it must be written in this file: escaped in a
// notebook, and with the file's own line ends.
func (s *Source) Spell(tex string) string {
	switch {
	case formats[extension(s.Name)] == notebook:
		return jsonEscapes.Replace(tex)
	case len(s.lines) > 1 && strings.HasSuffix(s.Text[:s.lines[1]], "\r\n"):
		return strings.ReplaceAll(tex, "\n", "\r\n")
	}
	return tex
}

var jsonEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\t", `\t`)

// Edited returns the file after the edits, as text and as it would be stored.
// Every byte outside the edits is kept.
func (s *Source) Edited(edits ...Edit) (text string, data []byte, err error) {
	if !s.reversible() {
		return "", nil, fmt.Errorf("%s: writing the file in %s would change bytes that no repair touches", s.Name, s.encodingName())
	}
	var b strings.Builder
	done := 0
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), func(a, b Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) }) {
		if edit.Span.File != s.Name || edit.Span.Start < done {
			return "", nil, fmt.Errorf("%v: the edit overlaps another, or is not for %s", edit.Span, s.Name)
		}
		b.WriteString(s.Text[done:edit.Span.Start])
		b.WriteString(s.Spell(edit.Text))
		done = edit.Span.End
	}
	b.WriteString(s.Text[done:])
	if data, err = s.encoding.NewEncoder().Bytes([]byte(b.String())); err != nil {
		return "", nil, fmt.Errorf("%s: %w", s.Name, err)
	}
	return b.String(), data, nil
}
