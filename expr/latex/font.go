package latex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var fontOfSwitch = map[string]string{`\rm`: `\mathrm`, `\bf`: `\mathbf`, `\cal`: `\mathcal`}

func (t *tidier) isFontSwitch(command string) bool {
	return command != "" && command[0] == '\\' && fontOfSwitch[t.words.words[command].text] != ""
}

// font folds a change of font into the names that it applies to.
func (t *tidier) font(command string, raw []token, whole token) {
	if font, ok := fontOfSwitch[command]; ok {
		command = font
	}
	if command == `\mathrm` && isLinkWord(words(raw)) {
		t.emit(kindProse, words(raw), whole)
		return
	}
	if command == `\mathrm` && isAccentedName(raw) {
		t.emit(kindWord, `\mathrm{`+words(raw)+"}", whole)
		return
	}
	start, pending := len(t.out), t.pending
	t.run(raw)
	inside := t.out[start:]
	if len(inside) == 0 {
		return
	}
	name := ""
	if isPlainWord(inside) {
		name = spell(inside)
	}
	replace := func(k kind, text string) {
		t.out, t.pending = t.out[:start], pending
		t.lefts = slices.DeleteFunc(t.lefts, func(i int) bool { return i >= start })
		t.emit(k, text, whole)
	}
	switch {
	case command == `\mathbf`:
		for i := range inside {
			if inside[i].kind == kindLetter || inside[i].kind == kindDigit || inside[i].kind == kindWord {
				inside[i].kind, inside[i].text = kindBold, Bold(inside[i].text)
			}
		}
		if len(inside) == 1 && inside[0].kind == kindBold {
			replace(kindBold, inside[0].text)
		}
	case command == `\mathbb` && spell(inside) == "1":
		replace(kindWord, `\mathbb{1}`)
	case name == "" || command == `\mathit` && len(name) == 1:
	case command != `\mathrm` && command != `\mathit`:
		replace(kindLetter, command+"{"+name+"}")
	case name == "d" || name == "e":
		whole.flags |= upright
		replace(kindLetter, name)
	case len(name) == 2 && name[0] == 'd' && strings.Contains("xyztuv", name[1:]):
		inside[0].flags |= upright
	default:
		if e := t.words.words[`\`+name]; e.kind == kindFunction || e.text == `\lim` {
			replace(e.kind, e.text)
		} else if isConstantWord(name) {
			replace(kindWord, Constant)
		} else {
			replace(kindWord, `\mathrm{`+name+"}")
		}
	}
}

// Constant is the name of the word in "+ const.", however it was spelt.
const Constant = `\mathrm{const}`

func isConstantWord(word string) bool {
	return among(strings.ToLower(strings.Trim(word, ". ")), "const", "constant", "constants", "constante", "konst", "定数", "常数")
}

// isPlainWord reports whether tokens are Latin letters, perhaps with digits, hyphens and full stops after the first.
func isPlainWord(tokens []token) bool {
	return len(tokens) > 0 && tokens[0].isLatin() && !slices.ContainsFunc(tokens, func(t token) bool {
		return !t.isLatin() && t.kind != kindDigit && t.text != "-" && t.text != "."
	})
}

// isAccentedName reports whether tokens spell a capitalised name such as Fréchet or Lévy.
func isAccentedName(raw []token) bool {
	if !slices.ContainsFunc(raw, func(t token) bool { return t.text != "" && t.text[0] >= utf8.RuneSelf }) {
		return false
	}
	name := words(raw)
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first) && !isLinkWord(name) && utf8.RuneCountInString(name) > 3 &&
		!strings.ContainsFunc(name, func(r rune) bool { return !unicode.Is(unicode.Latin, r) && r != '-' })
}

// Bold is the name of the vector whose members are the family name: \mathbf{x} for x, \boldsymbol{\mu} for \mu.
func Bold(name string) string {
	if len(name) == 1 {
		return `\mathbf{` + name + "}"
	}
	return `\boldsymbol{` + name + "}"
}

// Plain undoes [Bold], and leaves any other name as it is.
func Plain(name string) string {
	for _, prefix := range []string{`\mathbf{`, `\boldsymbol{`} {
		if rest, ok := strings.CutPrefix(name, prefix); ok && strings.HasSuffix(rest, "}") {
			return rest[:len(rest)-1]
		}
	}
	return name
}

// text handles \text and its kin, which may hold a name, words, or maths between dollars.
func (t *tidier) text(command string, raw []token, whole token) {
	if len(raw) > 0 && t.isFontSwitch(raw[0].text) {
		t.font(t.words.words[raw[0].text].text, raw[1:], whole)
		return
	}
	if isConstantWord(words(raw)) && among(t.last().kind, kindSign, kindRelation) {
		t.emit(kindWord, Constant, whole)
		return
	}
	isName := len(raw) > 0 && !isLinkWord(words(raw)) && !slices.ContainsFunc(raw, func(t token) bool {
		return t.has(afterBlank) || t.text == "" || !isASCIILetter(t.text[0]) && t.text != "-"
	})
	switch {
	case isName && command == `\textbf`:
		t.font(`\mathbf`, raw, whole)
		return
	case isName || isAccentedName(raw):
		t.font(`\mathrm`, raw, whole)
		return
	}
	for inMaths := false; len(raw) > 0; inMaths = !inMaths {
		end := slices.IndexFunc(raw, func(t token) bool { return t.text == "$" })
		if end < 0 {
			end = len(raw)
		}
		switch prose := words(raw[:end]); {
		case inMaths:
			t.run(raw[:end])
		case len(prose) == 1 && prose[0] < utf8.RuneSelf && !isASCIILetter(prose[0]):
			t.emit(t.words.ascii[prose[0]].kind, prose, whole)
		case prose != "":
			t.emit(kindProse, prose, whole)
		}
		raw = raw[min(end+1, len(raw)):]
	}
}

// words is the text of lexed tokens, without braces and commands.
func words(raw []token) string {
	var b strings.Builder
	blank := false
	for _, t := range raw {
		isCommand := strings.HasPrefix(t.text, `\`) || t.text == "~"
		blank = blank || isCommand || t.has(afterBlank)
		if isCommand || t.text == "{" || t.text == "}" {
			continue
		}
		if blank && b.Len() > 0 {
			b.WriteByte(' ')
		}
		b.WriteString(t.text)
		blank = false
	}
	return b.String()
}
