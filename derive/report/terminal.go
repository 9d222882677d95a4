package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// A Terminal prints for a person, as a compiler would. Write errors are left
// to Out, which should keep them as a [bufio.Writer] does.
type Terminal struct {
	Out   io.Writer
	Color bool
}

const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "32"
	yellow = "33"
)

func (t Terminal) paint(color, text string) string {
	if !t.Color || text == "" {
		return text
	}
	return "\x1b[" + color + "m" + text + "\x1b[0m"
}

func colorOf(v derive.Verdict) string {
	switch v {
	case derive.Wrong, derive.Malformed:
		return red
	case derive.Proved:
		return green
	case derive.Given:
		return faint
	}
	return yellow
}

// Findings prints each finding: its place, the source with the step marked, the evidence and the repairs.
func (t Terminal) Findings(f File, findings []Finding) {
	for _, finding := range findings {
		fmt.Fprintf(t.Out, "%s %s %s\n", t.paint(bold, Printable(finding.Span.String())+":"),
			t.paint(colorOf(finding.Verdict), string(finding.Verdict)+":"), Printable(oneLine(headline(finding.Step))))
		source := f.Source(finding.Span.File)
		t.excerpt(source, finding.Step)
		t.notes("  ", evidence(finding.Step))
		for _, later := range finding.Also {
			fmt.Fprintf(t.Out, "  the same slip breaks the step at %d:%d\n", later.Span.Line, later.Span.Column)
		}
		for i, repair := range finding.Repairs {
			fmt.Fprintf(t.Out, "  %s %s\n", t.paint(green, [...]string{"fix:", "or:"}[min(i, 1)]), Printable(oneLine(repair.Summary)))
			if len(repair.Edits) == 1 {
				t.repairedLine(f.Source(repair.Edits[0].Span.File), repair.Edits[0])
			}
		}
		fmt.Fprintln(t.Out)
	}
}

// Repaired prints one line for each finding whose repair has been applied.
func (t Terminal) Repaired(findings []Finding) {
	for _, finding := range findings {
		repair := finding.Repairs[0]
		fmt.Fprintf(t.Out, "%s %s %s\n", t.paint(bold, Printable(repair.Edits[0].Span.String())+":"), t.paint(green, "fixed:"), Printable(oneLine(repair.Summary)))
	}
}

// Claim prints the verdict on a claim that stands alone, and the rules of its proof.
func (t Terminal) Claim(c Claim) {
	if c.ID != nil {
		fmt.Fprintf(t.Out, "%s: ", Printable(strings.Trim(string(c.ID), `"`)))
	}
	step := c.step()
	fmt.Fprintf(t.Out, "%s %s\n", t.paint(colorOf(step.Verdict), string(step.Verdict)+":"), Printable(oneLine(headline(step))))
	if used, _ := rulesOf(step.Theorems...); len(used) > 0 {
		t.notes("  ", []note{ruleNote("by", used, English)})
	}
	t.notes("  ", evidence(step))
}

func (t Terminal) notes(indent string, notes []note) {
	for _, n := range notes {
		fmt.Fprintf(t.Out, "%s%s: %s\n", indent, n.label, Printable(oneLine(n.plain())))
	}
}

// A mark underlines bytes of a source.
type mark struct {
	start, end int
	sign       string
}

const (
	contextLines = 4   // on each side of the sign
	contextBytes = 100 // likewise, within its line
)

// excerpt prints the lines of a step. A short step has its sides underlined.
// A long one is cut down to the lines near its sign, and its sides follow as they were read.
func (t Terminal) excerpt(source *document.Source, step *check.Step) {
	first, last := lineRange(step)
	marks := []mark{{step.Span.Start, max(step.Span.End, step.Span.Start+1), "^"}}
	lines := map[int]bool{step.Span.Line: true}
	for _, side := range []document.Span{step.LeftSpan, step.RightSpan} {
		if side.File != step.Span.File {
			continue
		}
		if last-first < contextLines {
			marks = append(marks, mark{side.Start, side.End, "~"})
		}
		from := min(max(side.Line, step.Span.Line-contextLines), max(side.Line, side.EndLine-1))
		for n := from; n <= min(side.EndLine, step.Span.Line+contextLines); n++ {
			lines[n] = true
		}
	}
	previous := 0
	for _, n := range slices.Sorted(maps.Keys(lines)) {
		if n > previous+2 {
			if previous > 0 {
				t.gutter("...", "")
			}
			previous = n - 1
		}
		for previous = max(previous, first-1); previous < n; {
			previous++
			text, offset := source.Line(previous)
			t.line(previous, text, offset, marks, colorOf(step.Verdict))
		}
	}
	if last-first >= contextLines && step.Left != nil && step.Right != nil {
		t.notes("  ", []note{{"left", []run{abridged(step.Left)}}, {"right", []run{abridged(step.Right)}}})
	}
}

func abridged(t *expr.Term) run {
	text := latex.Unicode(t)
	if end := runeBoundary(text, 4*contextBytes); end < len(text) {
		text = text[:end] + "..."
	}
	return words(text)
}

func lineRange(step *check.Step) (first, last int) {
	first, last = step.Span.Line, step.Span.Line
	for _, side := range []document.Span{step.LeftSpan, step.RightSpan} {
		if side.File == step.Span.File {
			first, last = min(first, side.Line), max(last, side.EndLine)
		}
	}
	return first, last
}

func (t Terminal) repairedLine(source *document.Source, edit check.Edit) {
	if edit.Span.Line != edit.Span.EndLine || strings.Contains(edit.Text, "\n") {
		return
	}
	text, offset := source.Line(edit.Span.Line)
	with := source.Spell(edit.Text)
	text = text[:edit.Span.Start-offset] + with + text[edit.Span.End-offset:]
	t.line(edit.Span.Line, text, offset, []mark{{edit.Span.Start, edit.Span.Start + len(with), "+"}}, green)
}

// line prints the part of a line around its first mark, and the marks beneath it, measured in terminal cells.
func (t Terminal) line(number int, text string, offset int, marks []mark, color string) {
	focus := min(max(marks[0].start-offset, 0), len(text))
	from, to := runeBoundary(text, focus-contextBytes), runeBoundary(text, focus+contextBytes)
	if len(text) <= 2*contextBytes {
		from, to = 0, len(text)
	}
	var shown, under strings.Builder
	if from > 0 {
		shown.WriteString("...")
		under.WriteString("   ")
	}
	indented := from == 0
	for clusters := uniseg.NewGraphemes(text[from:to]); clusters.Next(); {
		start, _ := clusters.Positions()
		start += offset + from
		cell, sign := Printable(strings.ReplaceAll(clusters.Str(), "\t", "    ")), " "
		indented = indented && strings.TrimSpace(cell) == ""
		if i := slices.IndexFunc(marks, func(m mark) bool { return m.start <= start && start < m.end }); i >= 0 && !indented {
			sign = marks[i].sign
		}
		shown.WriteString(cell)
		under.WriteString(strings.Repeat(sign, uniseg.StringWidth(cell)))
	}
	if to < len(text) {
		shown.WriteString("...")
	}
	t.gutter(strconv.Itoa(number), shown.String())
	if markers := strings.TrimRight(under.String(), " "); markers != "" {
		t.gutter("", t.paint(color, markers))
	}
}

func (t Terminal) gutter(label, text string) {
	fmt.Fprintln(t.Out, strings.TrimRight(t.paint(faint, fmt.Sprintf("%6s |", label))+" "+text, " "))
}

func runeBoundary(text string, i int) int {
	i = min(max(i, 0), len(text))
	for i < len(text) && !utf8.RuneStart(text[i]) {
		i++
	}
	return i
}
