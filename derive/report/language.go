package report

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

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

//go:embed japanese.txt
var japanesePhrases string

// A phrase is one of the checker's messages, with a group for each part that varies.
type phrase struct {
	english  *regexp.Regexp
	japanese string
}

var phrases = sync.OnceValue(func() (all []phrase) {
	var english *regexp.Regexp
	for line := range strings.SplitSeq(japanesePhrases, "\n") {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case english == nil:
			english = regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(line), "%s", "(.+?)") + "$")
		default:
			all, english = append(all, phrase{english, line}), nil
		}
	}
	return all
})

// say puts a message of the checker into the language. One with no translation stays in English.
func (l Language) say(message string) string {
	if message = oneLine(message); l != Japanese {
		return message
	}
	const nesting = 3 // as in "cannot read the left side: unknown command …: did you mean …?"
	return translate(message, nesting)
}

func translate(message string, depth int) string {
	if depth == 0 {
		return message
	}
	for _, p := range phrases() {
		if parts := p.english.FindStringSubmatch(message); parts != nil {
			var pairs []string
			for i, part := range parts[1:] {
				pairs = append(pairs, "$"+string(rune('1'+i)), translate(part, depth-1))
			}
			return strings.NewReplacer(pairs...).Replace(p.japanese)
		}
	}
	return message
}
