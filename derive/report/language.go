package report

import (
	"github.com/ergo/ergo/derive"
)

// A Language is that of rule names, verdicts and labels.
type Language string

const (
	English  Language = "en"
	Japanese Language = "ja"
)

func (l Language) pick(english, japanese string) string {
	if l == Japanese {
		return japanese
	}
	return english
}

var verdictWords = map[derive.Verdict]struct{ japanese, meaning, japaneseMeaning string }{
	derive.Proved:      {"証明済み", "the step follows by named rules", "規則によって導かれます"},
	derive.Conditional: {"条件付き", "the step holds under conditions on which the text is silent", "本文にない条件のもとで成り立ちます"},
	derive.Plausible:   {"数値は一致", "the sides agree at sampled points, but there is no proof", "試した点では両辺が一致しますが、証明はありません"},
	derive.Open:        {"未判定", "the step cannot be read or decided", "読み取れないか、判定できません"},
	derive.Given:       {"前提", "a definition, a hypothesis or a cited result", "定義、仮定、または引用された結果です"},
	derive.Wrong:       {"誤り", "the step is false", "この式変形は成り立ちません"},
	derive.Malformed:   {"記法の誤り", "the notation is broken", "記法が壊れています"},
}

func (l Language) verdict(v derive.Verdict) string {
	return l.pick(string(v), verdictWords[v].japanese)
}

func (l Language) meaning(v derive.Verdict) string {
	return l.pick(verdictWords[v].meaning, verdictWords[v].japaneseMeaning)
}
