package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ergo/ergo/derive/document"
)

// A query is one line of a batch.
type query struct {
	ID     json.RawMessage
	Assume []string
	Claim  string
}

// parseQuery passes over keys that it does not know, but refuses a line that would be judged as some other claim than was meant.
func parseQuery(line []byte) (query, error) {
	var q struct {
		query
		Assumption, Assumptions, Assumes, Assuming, Given, When json.RawMessage
	}
	err := json.Unmarshal(line, &q)
	mistyped, isMistyped := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case isMistyped && mistyped.Field != "":
		err = fmt.Errorf("%q cannot be a JSON %s", strings.ToLower(mistyped.Field[strings.LastIndex(mistyped.Field, ".")+1:]), mistyped.Value)
	case isMistyped:
		err = fmt.Errorf("this is a JSON %s", mistyped.Value)
	case err != nil && strings.Contains(err.Error(), "escape"), err == nil && (lostBackslash(q.Claim) || slices.ContainsFunc(q.Assume, lostBackslash)):
		err = errors.New(`JSON needs each backslash doubled, as in \\frac`)
	case err != nil:
	case q.Claim == "":
		err = errors.New("there is no claim")
	case q.Assume == nil && slices.Concat(q.Assumption, q.Assumptions, q.Assumes, q.Assuming, q.Given, q.When) != nil:
		err = errors.New(`the key for assumptions is "assume"`)
	}
	return q.query, err
}

// lostBackslash reports whether JSON took the start of a command, such as \frac or \theta, for a control character.
func lostBackslash(tex string) bool {
	return strings.ContainsAny(tex, "\b\f\t\r\n") && escapedCommand().MatchString(tex)
}

var escapedCommand = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\x08\f]|[\t\r][a-z]{2}|\to\b|\n(?:u|e|eq|ot|otin|abla)\b`)
})

// eachQuery reads a batch. A bad line is reported and the rest go on. Answers
// are flushed before each wait for input, so another program can converse through pipes.
func eachQuery(path string, answers *bufio.Writer, decide func(document.Span, query) error) (status error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return err
		}
		defer file.Close()
	}
	lines := bufio.NewScanner(transform.NewReader(flushingReader{file, answers}, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 64<<10), document.MaxSize)
	n, claims := 1, 0
	for ; lines.Scan(); n++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		claims++
		if claims == 1 && bytes.HasPrefix(bytes.TrimSpace(lines.Bytes()), []byte("[")) {
			return fmt.Errorf("%s:%d: this is a JSON array, and a batch has one object a line: jq -c '.[]' converts it", path, n)
		}
		if q, err := parseQuery(lines.Bytes()); err != nil {
			complain(fmt.Errorf(`%s:%d: want {"id": ..., "assume": [TEX, ...], "claim": TEX}: %w`, path, n, err))
			status = errUnreadable
		} else if err := decide(document.Span{File: path, Line: n, EndLine: n, Column: 1}, q); err != nil {
			return err
		}
	}
	switch {
	case lines.Err() != nil:
		return fmt.Errorf("%s:%d: %w", path, n, lines.Err())
	case claims == 0:
		return fmt.Errorf("%s: %w", path, document.ErrEmpty)
	}
	return status
}

type flushingReader struct {
	io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}
