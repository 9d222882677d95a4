// Package report prints verdicts for people and for programs.
//
// Every format renders the same values, so none can tell another story, and the
// rules that it names are those of the kernel's theorems. Whatever comes from a
// document stays text: it cannot act as markup, as a command to a CI runner, or
// as a terminal's control sequence.
package report

import (
	"fmt"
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

var verdicts = []derive.Verdict{derive.Proved, derive.Conditional, derive.Plausible, derive.Open, derive.Given, derive.Wrong, derive.Malformed}

// A Tally counts steps by their verdicts. The zero Tally is empty.
type Tally struct {
	Files, Steps, Slips int
	onAxioms            int // steps whose proofs rest on a user's axiom
	counts              map[derive.Verdict]int
}

// Add counts a file's steps.
func (t *Tally) Add(f File) {
	if t.counts == nil {
		t.counts = map[derive.Verdict]int{}
	}
	t.Files++
	t.Steps += len(f.Steps)
	t.Slips += len(f.Findings(false))
	for i := range f.Steps {
		t.counts[f.Steps[i].Verdict]++
		if _, axioms := rulesOf(f.Steps[i].Theorems...); len(axioms) > 0 {
			t.onAxioms++
		}
	}
}

func tallyOf(files ...File) *Tally {
	var tally Tally
	for _, f := range files {
		tally.Add(f)
	}
	return &tally
}

// Passes reports whether nothing is wrong and, when strict, every claim is proved.
func (t *Tally) Passes(strict bool) bool {
	return t.Slips == 0 && (!strict || t.counts[derive.Proved]+t.counts[derive.Given] == t.Steps)
}

// Summary says how much was proved and how much was not decided, so that silence is not taken for approval.
func (t *Tally) Summary(lang Language) string {
	if t.Steps == 0 {
		return lang.pick("No steps found, so nothing was checked.", "式変形が見つからないため、何も検証していません。")
	}
	var counts []string
	for _, v := range verdicts {
		if n := t.counts[v]; n > 0 || v == derive.Proved {
			counts = append(counts, lang.pick(fmt.Sprintf("%d %s", n, v), fmt.Sprintf("%s %d", lang.verdict(v), n)))
		}
	}
	text := lang.pick(
		fmt.Sprintf("%s in %s: %s.", count(t.Steps, "step"), count(t.Files, "file"), strings.Join(counts, ", ")),
		fmt.Sprintf("%d ファイル、%d ステップ：%s。", t.Files, t.Steps, strings.Join(counts, "、")))
	if t.Slips > 0 {
		text += lang.pick(" "+count(t.Slips, "finding")+".", fmt.Sprintf("指摘は %d 件です。", t.Slips))
	}
	if n := t.counts[derive.Plausible] + t.counts[derive.Open]; n > 0 {
		text += lang.pick(" "+count(n, "step")+" neither proved nor refuted.", fmt.Sprintf("%d ステップは証明も反証もできていません。", n))
	}
	if t.onAxioms > 0 {
		text += lang.pick(" Your axioms support "+count(t.onAxioms, "step")+".", fmt.Sprintf("%d ステップは利用者の公理に依存します。", t.onAxioms))
	}
	return text
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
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
