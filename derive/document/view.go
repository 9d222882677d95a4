package document

import (
	"sort"
	"strings"
)

// A view is text made from a file, or from another view, by dropping and
// replacing bytes. It remembers where each byte came from.
type view struct {
	text     string
	source   *Source
	parent   *view // nil when text is the source's
	segments []segment
}

// A segment says that the view's text from at, up to the next segment, stands
// for the parent's text[start:end].
type segment struct{ at, start, end int }

func (s *Source) view() *view { return &view{text: s.Text, source: s} }

func (v *view) span(from, to int) Span {
	for ; v.parent != nil; v = v.parent {
		empty := from == to
		from, to = v.origin(from, false), v.origin(to, true)
		if empty { // an insertion belongs with the text before it
			from = to
		}
	}
	return v.source.span(from, to)
}

// origin maps an offset to the parent. Where text was dropped, a start falls
// after the gap and an end before it.
func (v *view) origin(offset int, isEnd bool) int {
	i := max(sort.Search(len(v.segments), func(i int) bool { return v.segments[i].at > offset })-1, 0)
	s := v.segments[i]
	switch {
	case isEnd && i > 0 && offset == s.at:
		return v.segments[i-1].end
	case offset == len(v.text):
		return s.end
	}
	return min(s.start+offset-s.at, s.end)
}

// A builder makes a view of its parent from left to right.
type builder struct {
	parent   *view
	text     strings.Builder
	segments []segment
}

func (b *builder) keep(start, end int) { b.replace(start, end, b.parent.text[start:end]) }

func (b *builder) replace(start, end int, with string) {
	if with != "" || b.segments == nil {
		b.segments = append(b.segments, segment{b.text.Len(), start, end})
		b.text.WriteString(with)
	}
}

func (b *builder) view() *view {
	return &view{text: b.text.String(), source: b.parent.source, parent: b.parent, segments: b.segments}
}

// normalized gives every line end as \n and every space as a plain one, and
// drops invisible characters.
func (v *view) normalized() *view {
	b, done := builder{parent: v}, 0
	for i, r := range v.text {
		with := ""
		switch {
		case r == '\r' && at(v.text, i+1) != '\n':
			with = "\n"
		case r == '\u00A0', r == '\u3000', r == '\u202F', '\u2000' <= r && r <= '\u200A':
			with = " "
		case r != '\r' && r != '\uFEFF' && r != '\u200B':
			continue
		}
		b.keep(done, i)
		done = i + len(string(r))
		b.replace(i, done, with)
	}
	if done == 0 {
		return v
	}
	b.keep(done, len(v.text))
	return b.view()
}
