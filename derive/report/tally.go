package report

import (
	"fmt"
	"strings"

	"github.com/ergo/ergo/derive"
)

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
