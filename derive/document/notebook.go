package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

// markdownCells returns the text of each Markdown cell of a Jupyter notebook.
func markdownCells(source *Source) ([]*view, error) {
	start := source.lines[0]
	whole := jsonValue{source.Text[start:], start}
	var header struct{ Cells []struct{} }
	if err := json.Unmarshal([]byte(whole.text), &header); err != nil || header.Cells == nil {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			place := start + max(int(syntax.Offset)-1, 0)
			return nil, fmt.Errorf("%v: the notebook is not valid JSON: %w", source.span(place, place), err)
		}
		return nil, fmt.Errorf(`%s: the file has no list of "cells", so it is not a notebook of format 4`, source.Name)
	}
	var views []*view
	for _, cell := range whole.field("cells").members {
		if cell.field("cell_type").text != `"markdown"` {
			continue
		}
		b, text := builder{parent: source.view()}, cell.field("source")
		b.keep(text.offset, text.offset)
		unquote(&b, text)
		views = append(views, b.view())
	}
	return views, nil
}

// A jsonValue is valid JSON at a known offset in its file.
type jsonValue struct {
	text   string
	offset int
}

// members yields the keys and values of an object, or the values of an array.
func (v jsonValue) members(yield func(string, jsonValue) bool) {
	decoder := json.NewDecoder(strings.NewReader(v.text))
	open, _ := decoder.Token()
	for decoder.More() {
		var key string
		if open == json.Delim('{') {
			token, _ := decoder.Token()
			key, _ = token.(string)
		}
		var raw json.RawMessage
		if decoder.Decode(&raw) != nil {
			return
		}
		end := int(decoder.InputOffset())
		if !yield(key, jsonValue{v.text[end-len(raw) : end], v.offset + end - len(raw)}) {
			return
		}
	}
}

func (v jsonValue) field(name string) jsonValue {
	for key, value := range v.members {
		if key == name {
			return value
		}
	}
	return jsonValue{offset: v.offset}
}

// unquote appends the content of a string, or of an array of strings.
func unquote(b *builder, v jsonValue) {
	text, inside, done := b.parent.text, false, 0
	for i := v.offset; i < v.offset+len(v.text); i++ {
		switch text[i] {
		case '"':
			if inside {
				b.keep(done, i)
			}
			inside, done = !inside, i+1
		case '\\':
			b.keep(done, i)
			r, size := unescape(text[i:])
			done = i + size
			b.replace(i, done, string(r))
			i = done - 1
		}
	}
}

// unescape decodes the JSON escape that text starts with.
func unescape(text string) (r rune, size int) {
	if text[1] != 'u' {
		return rune("\"\\/\b\f\n\r\t"[strings.IndexByte(`"\/bfnrt`, text[1])]), 2
	}
	unit := func(hex string) rune {
		n, _ := strconv.ParseUint(hex, 16, 16)
		return rune(n)
	}
	if r = unit(text[2:6]); utf16.IsSurrogate(r) && strings.HasPrefix(text[6:], `\u`) {
		return utf16.DecodeRune(r, unit(text[8:12])), 12
	}
	return r, 6
}
