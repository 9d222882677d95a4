package check

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// A token is a command, a name with its accent and primes, a number or one other character.
type token struct {
	text       string
	start, end int
}

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\\(?:mathrm|text|operatorname|begin|end|label|tag|eqref)\s*\{[^{}]*\}|\\(?:bar|hat|tilde)\{\\?\pL+\}'*|\\[a-zA-Z]+'*|\\.|\pL'*|[0-9]+(?:\.[0-9]+)?|\S`)
})

func tokensOf(text string) []token {
	var tokens []token
	for _, at := range tokenPattern().FindAllStringIndex(text, -1) {
		tokens = append(tokens, token{text[at[0]:at[1]], at[0], at[1]})
	}
	return tokens
}

func (t token) isLetter() bool {
	term, err := latex.Parse(t.text)
	return err == nil && term.Op() == expr.OpSym && !isWord(term.Name())
}

// A change replaces bytes of a side's text.
type change struct {
	side       *side
	start, end int
	text       string
}

// A candidate is an edit that may mend a step.
type candidate struct {
	changes   []change // in the order of the text
	summary   string
	from, to  string // the names, if it puts one for another
	subscript bool   // it changes a subscript
	sign      bool   // it changes a sign
	weak      bool   // one like it mends any step, so it shows nothing of what the author meant
}

// apply reads the sides after the edit. It is nil if one cannot be read.
func (c candidate) apply() edits {
	texts := map[*side]string{}
	for _, change := range slices.Backward(c.changes) {
		text, ok := texts[change.side]
		if !ok {
			text = change.side.Text
		}
		texts[change.side] = text[:change.start] + change.text + text[change.end:]
	}
	e := edits{}
	for s, text := range texts {
		statements := s.formula.env.Formula("x = " + text).Statements
		if len(statements) != 1 || len(statements[0].Sides) != 2 || statements[0].Sides[1].Term == nil {
			return nil
		}
		e[s] = &statements[0].Sides[1]
	}
	return e
}

// replacing puts text for a token, apart from any command or letter next to it.
func replacing(s *side, t token, text string) change {
	isLetter := func(i int, in string) bool { return 0 <= i && i < len(in) && 'a' <= in[i]|0x20 && in[i]|0x20 <= 'z' }
	if isLetter(t.start-1, s.Text) && isLetter(0, text) && !isLetter(0, t.text) {
		text = " " + text
	}
	if strings.HasPrefix(strings.TrimSpace(text), `\`) && isLetter(len(text)-1, text) && isLetter(t.end, s.Text) {
		text += " "
	}
	if t.start > 0 && (s.Text[t.start-1] == '^' || s.Text[t.start-1] == '_') && len(text) > 1 {
		text = "{" + text + "}"
	}
	return change{s, t.start, t.end, text}
}

func swap(s *side, t token, text string) candidate {
	return candidate{changes: []change{replacing(s, t, text)}, summary: fmt.Sprintf("write %s for %s", text, t.text)}
}

// editable lists the sides of l that may be at fault, the later first.
func editable(l *link) []*side {
	return slices.DeleteFunc([]*side{l.sides[1], l.sides[0]}, func(s *side) bool {
		return s.term.Size() > maxTokens || len(s.Text) > 10*maxTokens || s.term.Equal(l.head) && isQuantity(s.term)
	})
}

func which(l *link, s *side) string {
	if s == l.sides[0] {
		return "the left side"
	}
	return "the right side"
}

// signEdits lists the edits that change one sign.
func signEdits(l *link) []candidate {
	var all []candidate
	for _, s := range editable(l) {
		tokens := tokensOf(s.Text)
		for i, t := range tokens {
			switch leading := i == 0 || strings.Contains(`( [ { \{`, tokens[i-1].text); {
			case t.text == "+":
				all = append(all, swap(s, t, "-"))
			case t.text != "-" && t.text != "−" || i+1 == len(tokens):
			case leading:
				all = append(all, candidate{changes: []change{{s, t.start, tokens[i+1].start, ""}}, summary: "drop a minus sign"})
			default:
				all = append(all, swap(s, t, "+"))
			}
		}
		if len(tokens) > 0 && tokens[0].text != "-" && tokens[0].text != "+" {
			all = append(all, candidate{changes: []change{{s, 0, 0, "-"}}, summary: "put a minus sign before " + which(l, s)})
		}
	}
	for i := range all {
		all[i].sign = true
	}
	return all
}

// tokenEdits lists the edits that change one name or one number, the likeliest first.
// A token that the other side has less often is likelier to be the slip.
func tokenEdits(l *link, r *reading) []candidate {
	var names, numbers, subscripts []string
	count := map[*side]map[string]int{}
	for _, s := range l.sides {
		count[s] = map[string]int{}
		tokens := tokensOf(s.Text[:min(len(s.Text), 10*maxTokens)])
		for i, t := range tokens {
			if count[s][t.text]++; isSubscript(tokens, i) {
				subscripts = addNew(subscripts, t.text)
			}
			if count[s][t.text] > 1 {
				continue
			}
			if _, err := strconv.Atoi(t.text); err == nil {
				numbers = addNew(numbers, t.text)
			} else if t.isLetter() {
				names = addNew(names, t.text)
			}
		}
	}
	written := slices.Clone(names)
	for _, v := range variablesIn(r.claim) {
		if !isWord(v.Name()) {
			names = addNew(names, v.Name())
		}
	}
	odd := unshared(namesIn(r.left), namesIn(r.right))
	var tiers [4][]candidate
	for _, s := range editable(l) {
		other := count[l.sides[1-slices.Index(l.sides, s)]]
		tokens := tokensOf(s.Text)
		for i, t := range tokens {
			n, err := strconv.Atoi(t.text)
			tier := 3
			if count[s][t.text] > other[t.text] {
				tier = 1
			}
			if isSubscript(tokens, i) {
				if err == nil {
					subscripts = addNew(subscripts, strconv.Itoa(n+1), strconv.Itoa(max(n-1, 0)))
				}
				for _, subscript := range without(subscripts, []string{t.text}) {
					edit := swap(s, t, subscript)
					edit.summary, edit.subscript = edit.summary+" in a subscript", true
					tiers[min(tier, 2)] = append(tiers[min(tier, 2)], edit)
				}
			}
			switch {
			case err == nil && isSubscript(tokens, i):
			case err == nil:
				values := addNew([]string{strconv.Itoa(n + 1), strconv.Itoa(max(n-1, 0)), strconv.Itoa(2 * n), strconv.Itoa(n / 2)}, numbers...)
				if i > 0 && tokens[i-1].text == "^" {
					values = without(values, []string{"1"})
				}
				for _, value := range without(addNew(nil, values...), []string{t.text, "0"}) {
					tiers[tier] = append(tiers[tier], swap(s, t, value))
				}
				if i > 1 && (tokens[i-1].text == "+" || tokens[i-1].text == "-") && (i+1 == len(tokens) || strings.Contains(`+ - ) } ] , \right`, tokens[i+1].text)) &&
					!strings.Contains(`( { [`, tokens[i-2].text) {
					summary := fmt.Sprintf("drop %s%s", tokens[i-1].text, t.text)
					tiers[tier] = append(tiers[tier], candidate{changes: []change{{s, tokens[i-2].end, t.end, ""}}, summary: summary})
				}
				if n == 2 && i > 0 && tokens[i-1].text == "^" {
					tiers[tier] = append(tiers[tier], candidate{changes: []change{{s, tokens[i-1].start, t.end, ""}}, summary: "drop a square"})
				}
			case slices.Contains(written, t.text):
				if slices.Contains(odd, t.text) || slices.Contains(odd, t.text+"_") {
					tier = 0
				}
				for _, name := range without(names, []string{t.text}) {
					related := letterOf(name) == letterOf(t.text)
					if first := slices.IndexFunc(tokens, func(u token) bool { return u.text == t.text }); first == i && (tier == 0 || related) {
						tiers[0] = append(tiers[0], renamings(s, t.text, name)...)
					}
					edit := swap(s, t, name)
					edit.from, edit.to = t.text, name
					if at := tier; related || other[name] > count[s][name] {
						tiers[at] = append(tiers[at], edit)
					} else {
						tiers[min(at+1, 3)] = append(tiers[min(at+1, 3)], edit)
					}
				}
				if i > 0 && (tokens[i-1].text == "+" || tokens[i-1].text == "-") {
					for _, coefficient := range []string{"2", "3"} {
						edit := candidate{changes: []change{{s, t.start, t.start, coefficient}}, summary: "write " + coefficient + t.text + " for " + t.text}
						tiers[2] = append(tiers[2], edit)
					}
				}
				if i > 0 && i+1 < len(tokens) && strings.Contains(`( {`, tokens[i-1].text) && strings.Contains(`) }`, tokens[i+1].text) {
					for _, shift := range []string{"+1", "-1"} {
						tiers[2] = append(tiers[2], candidate{changes: []change{{s, t.end, t.end, shift}}, summary: "write " + t.text + shift + " for " + t.text})
					}
				}
				fallthrough
			case t.text == ")":
				if i+1 == len(tokens) || tokens[i+1].text != "^" && tokens[i+1].text != "_" {
					tiers[2] = append(tiers[2], candidate{changes: []change{{s, t.end, t.end, "^2"}}, summary: "square " + t.text})
				}
			}
		}
		if s.term.Op() != expr.OpAdd && s.term.Op() != expr.OpNeg && s.term.Op() != expr.OpNum && s == l.sides[1] {
			for _, name := range without(written, []string{l.sides[0].Text}) {
				tiers[2] = append(tiers[2], scaled(l, s, name, false))
			}
		}
	}
	return slices.Concat(tiers[:]...)
}

// isSubscript reports whether a token is all of a subscript of one letter or digit, other than the scripts of an operator.
func isSubscript(tokens []token, i int) bool {
	mark := i - 1
	if mark > 0 && tokens[mark].text == "{" && i+1 < len(tokens) && tokens[i+1].text == "}" {
		mark--
	}
	return mark > 0 && len(tokens[i].text) == 1 && tokens[i].text != "{" && tokens[mark].text == "_" && !slices.Contains([]string{`\int`, `\sum`, `\prod`, `\log`}, tokens[mark-1].text)
}

// renamings put one name for another all through a side, and all through its chain.
func renamings(s *side, from, to string) []candidate {
	var all []candidate
	written := 1 // one occurrence is an edit of its own
	for _, sides := range [][]*side{{s}, s.chain.sides[:min(len(s.chain.sides), 8)]} {
		edit := candidate{summary: fmt.Sprintf("write %s for %s throughout", to, from), from: from, to: to}
		for _, s := range sides {
			for _, t := range tokensOf(s.Text) {
				if t.text == from && s.term != nil {
					edit.changes = append(edit.changes, replacing(s, t, to))
				}
			}
		}
		if len(edit.changes) > written {
			all, written = append(all, edit), len(edit.changes)
		}
	}
	return all
}

func scaled(l *link, s *side, factor string, weak bool) candidate {
	edit := candidate{summary: fmt.Sprintf("multiply %s by %s", which(l, s), factor), weak: weak}
	switch start := s.Text[0]; {
	case s.term.Op() == expr.OpAdd || s.term.Op() == expr.OpNeg:
		edit.changes = []change{{s, 0, 0, factor + ` \left(`}, {s, len(s.Text), len(s.Text), `\right)`}}
	case '0' <= start && start <= '9' || strings.HasPrefix(s.Text, `\frac`):
		edit.changes = []change{{s, 0, 0, factor + ` \cdot `}}
	default:
		edit.changes = []change{{s, 0, 0, factor + " "}}
	}
	return edit
}

// valueEdits put right a side by its value, a small factor or a small term.
func (c *checker) valueEdits(l *link, r *reading) []candidate {
	const small = 7
	if !isEquality(l.relation) || len(editable(l)) == 0 || editable(l)[0] != l.sides[1] {
		return nil
	}
	s, scope := l.sides[1], c.prover.Scope(r.given...)
	if s.term.Size() <= 3 && isClosed(s.term) {
		if value := scope.Evaluate(r.left); value != nil && value.Size() <= small {
			text := latex.Format(value)
			return []candidate{{changes: []change{{s, 0, len(s.Text), text}}, summary: "write " + text + " for " + s.Text, weak: true}}
		}
	}
	ratio, difference := scope.Evaluate(expr.Div(r.left, r.right)), scope.Evaluate(expr.Sub(r.left, r.right))
	switch {
	case ratio != nil && ratio.Size() <= small && s.term.Op() != expr.OpAdd:
		factor := latex.Format(ratio)
		if ratio.Op() == expr.OpAdd || strings.HasPrefix(factor, "-") {
			factor = "(" + factor + ")"
		}
		return []candidate{scaled(l, s, factor, true)}
	case difference != nil && difference.Size() <= small && difference.Op() != expr.OpAdd && s.term.Op() == expr.OpAdd:
		term, negative := strings.CutPrefix(latex.Format(difference), "-")
		text, summary := " + "+term, "add "+term+" to the right side"
		if negative {
			text, summary = " - "+term, "subtract "+term+" from the right side"
		}
		return []candidate{{changes: []change{{s, len(s.Text), len(s.Text), text}}, summary: summary, weak: true}}
	}
	return nil
}
