// Package report prints verdicts for people and for programs.
//
// Every format renders the same values, so none can tell another story, and the
// rules that it names are those of the kernel's theorems. Whatever comes from a
// document stays text: it cannot act as markup, as a command to a CI runner, or
// as a terminal's control sequence.
package report

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/rules"
)

// A File is a document and its verdicts.
type File struct {
	*document.Document
	*check.Report
}

// A Finding is one thing for the author to look at: a slip with every step that it breaks.
type Finding struct {
	*check.Step
	Also []*check.Step // the later steps that the same slip breaks
}

// Findings lists the slips, and when strict also each claim that is not proved.
func (f File) Findings(strict bool) []Finding {
	var findings []Finding
	byFirstStep := map[int]int{}
	for i := range f.Steps {
		step := &f.Steps[i]
		n, known := byFirstStep[step.Finding]
		switch {
		case step.Alarming() && known:
			findings[n].Also = append(findings[n].Also, step)
		case step.Alarming():
			byFirstStep[step.Finding] = len(findings)
			fallthrough
		case strict && step.Verdict != derive.Proved && step.Verdict != derive.Given:
			findings = append(findings, Finding{Step: step})
		}
	}
	return findings
}

// summary is the finding in one line, for formats that have no room for more.
func (f Finding) summary() string {
	parts := []string{headline(f.Step)}
	for _, n := range evidence(f.Step) {
		parts = append(parts, n.label+": "+n.plain())
	}
	for _, repair := range f.Repairs {
		parts = append(parts, "fix: "+repair.Summary)
	}
	return Printable(strings.Join(parts, "; "))
}

func headline(step *check.Step) string {
	if step.Message == "" {
		return English.meaning(step.Verdict)
	}
	return step.Message
}

// rulesOf lists the rules that theorems use, each once, and those of them that are a user's axioms.
func rulesOf(theorems ...*rules.Theorem) (used, axioms []*rules.Rule) {
	for _, theorem := range theorems {
		if theorem == nil {
			continue
		}
		for _, rule := range theorem.Rules() {
			if !slices.Contains(used, rule) {
				used = append(used, rule)
			}
		}
		for _, rule := range theorem.Axioms() {
			if !slices.Contains(axioms, rule) {
				axioms = append(axioms, rule)
			}
		}
	}
	return used, axioms
}

// Printable writes control characters, line ends among them, as Go escapes, so
// that text from a document stays on its line and cannot drive a terminal.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if isHidden(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func isHidden(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
