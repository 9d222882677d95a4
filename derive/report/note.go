package report

import (
	"fmt"
	"strings"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

// A run is words or a formula within a line.
type run struct {
	text    string         // the words, or the formula as a terminal shows it
	formula *latex.Picture // nil for words
}

func words(text string) run { return run{text: text} }

func termRun(t *expr.Term) run {
	picture := latex.Env{}.Typeset(latex.Format(t))
	return run{latex.Unicode(t), &picture}
}

func texRun(env latex.Env, tex string) run {
	picture := env.Typeset(tex)
	return run{picture.Text(), &picture}
}

// A note is a labelled line beneath a step.
type note struct {
	label string
	runs  []run
}

func (n note) plain() string {
	var b strings.Builder
	for _, r := range n.runs {
		b.WriteString(r.text)
	}
	return b.String()
}

func listed[T any](items []T, lang Language, show func(T) run) []run {
	var runs []run
	for i, item := range items {
		if i > 0 {
			runs = append(runs, words(lang.pick(", ", "、")))
		}
		runs = append(runs, show(item))
	}
	return runs
}

func ruleNote(label string, used []*rules.Rule, lang Language) note {
	return note{label, listed(used, lang, func(rule *rules.Rule) run { return words(rule.Name(string(lang))) })}
}

// provisos are what a proof rests on besides the text and the built-in rules: conditions, and users' axioms.
func provisos(step *check.Step, lang Language) []note {
	var notes []note
	if len(step.Conditions) > 0 {
		notes = append(notes, note{lang.pick("if", "条件"), listed(step.Conditions, lang, termRun)})
	}
	if _, axioms := rulesOf(step.Theorems...); len(axioms) > 0 {
		notes = append(notes, ruleNote(lang.pick("rests on your axiom", "利用者の公理に依存"), axioms, lang))
	}
	return notes
}

// evidence is what a step's message leaves unsaid.
func evidence(step *check.Step) []note {
	notes := provisos(step, English)
	if _, told := withoutWitness(step); step.Witness != nil && !told {
		notes = append(notes, counterexample(step, English))
	}
	return notes
}

// withoutWitness is the step's message with its counterexample cut out, and whether it had one.
// The point is found by its place, since a message may spell the names in LaTeX or in Unicode.
func withoutWitness(step *check.Step) (string, bool) {
	if step.Witness == nil {
		return step.Message, false
	}
	outcome := *step.Witness
	outcome.Point = refute.Point{}
	before, after, found := strings.Cut(" "+step.Message, outcome.String())
	if !found {
		return step.Message, false
	}
	if claim, _, found := strings.CutLast(before, " at "); found && len(step.Witness.Point.Assignments()) > 0 {
		before = claim
	}
	return strings.Trim(before, ":, ") + after, true
}

func counterexample(step *check.Step, lang Language) note {
	w := step.Witness
	var runs []run
	for _, a := range w.Point.Assignments() {
		runs = append(runs, texRun(latex.Env{}, a.Name+" = "+a.Value), words(lang.pick(", ", "、")))
	}
	if len(runs) > 0 {
		runs[len(runs)-1] = words(lang.pick(" gives ", " のとき、"))
	}
	outcome := fmt.Sprintf(lang.pick("%s on the left and %s on the right", "左辺は %s、右辺は %s"), w.Left, w.Right)
	switch {
	case w.Undefined != "":
		outcome = lang.pick("no value: ", "値が定まりません：") + lang.say(w.Undefined)
	case w.Gap != "":
		outcome = lang.pick("a difference of ", "両辺の差は ") + w.Gap
	case w.Left == "":
		outcome = lang.pick("a false claim", "主張は成り立ちません")
	}
	return note{lang.pick("counterexample", "反例"), append(runs, words(outcome))}
}
