package latex

import (
	"slices"
	"strings"
)

// tokens turns source into what the grammar reads: macros expanded, spellings
// made uniform, fonts folded into names, and brackets paired.
func (e Env) tokens(tex string) []token {
	if len(tex) > MaxLength {
		return []token{broken(errorAt(Span{0, len(tex)}, OverLimit, "the formula is longer than the limit of %d bytes", MaxLength))}
	}
	raw := e.Macros.expand(lex(tex))
	t := tidier{words: vocabulary(), out: make([]token, 0, len(raw))}
	t.run(raw)
	for _, i := range t.lefts {
		t.out[i] = broken(errorAt(t.out[i].span, Malformed, `\left%s has no \right`, t.out[i].text))
	}
	return pairBrackets(slices.DeleteFunc(t.out, func(t token) bool { return t.kind == kindIgnored }))
}

// A tidier removes what only affects the look of a formula.
type tidier struct {
	words   *lexicon
	out     []token
	lefts   []int // where in out each \left that is still open stands
	pending flags // for the next token
	depth   int
}

func (t *tidier) emit(k kind, text string, from token) {
	t.out = append(t.out, token{kind: k, text: text, span: from.span, flags: from.flags | t.pending})
	t.pending = 0
}

func (t *tidier) last() *token {
	if len(t.out) == 0 {
		return &token{}
	}
	return &t.out[len(t.out)-1]
}

// merge makes the last token and from into one.
func (t *tidier) merge(k kind, text string, from token) {
	last := t.last()
	last.kind, last.text, last.span = k, text, last.span.union(from.span)
}

func (t *tidier) run(raw []token) {
	if t.depth++; t.depth > MaxDepth && len(raw) > 0 {
		t.out = append(t.out, broken(tooDeep(raw[0].span)))
		raw = nil
	}
	for i := 0; i < len(raw); {
		i = t.step(raw, i)
	}
	t.depth--
}

func tooDeep(span Span) *Error {
	return errorAt(span, OverLimit, "nesting is deeper than the limit of %d levels", MaxDepth)
}

func textAt(raw []token, i int) string {
	if i < len(raw) {
		return raw[i].text
	}
	return ""
}

// step tidies what starts at raw[i], and returns where that ends.
func (t *tidier) step(raw []token, i int) int {
	at := raw[i]
	if at.kind == kindBroken {
		t.out = append(t.out, at)
		return i + 1
	}
	if mark, _ := unscript(at.text); mark != "" {
		return t.scriptCharacters(raw, i, mark)
	}
	e, known := t.words.lookUp(at.text)
	last := t.last()
	switch {
	case !known:
		t.out = append(t.out, broken(unknownCommand(at)))
	case e.kind == kindSpace:
		t.pending |= afterSpace
	case e.kind == kindIgnored:
		t.pending |= at.flags & afterBlank
	case e.kind == kindMarkup:
		return t.markup(e.text, raw, i)
	case e.text == "{" && i+1 < len(raw) && t.isFontSwitch(raw[i+1].text):
		inside, end := argumentAt(raw, i)
		t.font(t.words.words[inside[0].text].text, inside[1:], covering(raw, i, end))
		return end
	case e.text == "{" && textAt(raw, i+2) == "}" && (raw[i+1].text == "," || raw[i+1].text == ".") && last.kind == kindDigit:
		t.emit(kindStop, "{"+raw[i+1].text+"}", covering(raw, i, i+3))
		return i + 3
	case e.text == "{" && textAt(raw, i+2) == "}" && raw[i+1].text == "=":
		t.emit(kindRelation, "=", raw[i+1])
		return i + 3
	case e.text == "." && textAt(raw, i+1) == ".", e.text == `\cdot` && textAt(raw, i+1) == at.text && textAt(raw, i+2) == at.text:
		end := i
		for textAt(raw, end) == at.text {
			end++
		}
		t.emit(kindDots, `\dots`, covering(raw, i, end))
		return end
	case e.text == "=" && last.kind != kindEnd && !at.has(afterBlank) && joinedToEquals[last.text] != "":
		t.merge(kindRelation, joinedToEquals[last.text], at)
	case e.text == ":" && last.text == "=" && !at.has(afterBlank):
		t.merge(kindRelation, "=:", at)
	case e.kind == kindProse && last.kind == kindProse:
		t.mergeProse(at)
	case e.kind == kindRow:
		t.emit(kindRow, e.text, at)
		if option, end := optionAt(raw[:min(i+12, len(raw))], i+1); isLength(option) {
			return end
		}
	default:
		t.emit(e.kind, e.text, at)
	}
	return i + 1
}

var joinedToEquals = map[string]string{":": ":=", "<": `\le`, ">": `\ge`, "=": "="}

// mergeProse adds a letter of some other script to the words before it. Only their start is kept.
func (t *tidier) mergeProse(letter token) {
	text := t.last().text
	if len(text) < 100 {
		text += letter.text
	}
	t.merge(kindProse, text, letter)
}

func isLength(raw []token) bool {
	return len(raw) > 2 && slices.Contains([]string{"pt", "em", "ex", "mm", "cm", "in"}, spell(raw[len(raw)-2:]))
}

// covering is raw[i], stretched to stand for all of raw[i:end].
func covering(raw []token, i, end int) token {
	t := raw[i]
	t.span = t.span.union(raw[end-1].span)
	return t
}

func unknownCommand(at token) *Error {
	meant := misspelt(at.text)
	if meant == "" {
		return errorAt(at.span, Unreadable, "unknown command %s", at.text)
	}
	err := errorAt(at.span, Malformed, "unknown command %s: did you mean %s?", at.text, meant)
	err.Suggestion = meant
	return err
}

// scriptCharacters reads a run such as ⁻¹.
func (t *tidier) scriptCharacters(raw []token, i int, mark string) int {
	t.emit(kindScript, mark, raw[i])
	t.emit(kindOpen, "{", raw[i])
	for ; i < len(raw); i++ {
		same, plain := unscript(raw[i].text)
		if same != mark {
			break
		}
		t.emit(t.words.ascii[plain[0]].kind, plain, raw[i])
	}
	t.emit(kindClose, "}", raw[i-1])
	return i
}

// markup interprets the command at raw[i], whose usual spelling is given.
func (t *tidier) markup(command string, raw []token, i int) int {
	start := i + 1
	if command == `\left` || command == `\right` || command == `\not` {
		end := min(start+1, len(raw))
		t.modified(command, textAt(raw, start), textAt(raw, end), covering(raw, i, end))
		return end
	}
	argument, end := argumentAt(raw, skipStar(raw, start))
	whole := covering(raw, i, end)
	switch command {
	case `\begin`, `\end`:
		return t.environment(command, strings.TrimSuffix(spell(argument), "*"), whole, raw, end)
	case `\label`, `\tag`:
		t.emit(kindLabel, spell(argument), whole)
	case `\eqref`:
		t.emit(kindProse, "("+spell(argument)+")", whole)
	case `\phantom`:
	case `\hspace`:
		t.pending |= afterSpace
	case `\text`, `\textbf`:
		t.text(command, argument, whole)
	case `\intertext`:
		t.emit(kindRow, `\\`, whole)
	case `\overset`, `\underset`:
		base, end := argumentAt(raw, end)
		t.annotated(command, argument, base, covering(raw, i, end))
		return end
	case `\xrightarrow`:
		_, start = optionAt(raw, start)
		_, end = argumentAt(raw, start)
		t.emit(kindRelation, `\to`, covering(raw, i, end))
	case `\underbrace`:
		t.group(argument, whole)
		if mark := textAt(raw, end); mark == "_" || mark == "^" {
			command := textAt(raw, end+1)
			if _, end = argumentAt(raw, end+1); t.words.words[command].kind == kindMarkup {
				_, end = argumentAt(raw, end)
			}
		}
	case `\textcolor`:
		argument, end = argumentAt(raw, end)
		t.run(argument)
	case `\boxed`:
		t.run(argument)
	default:
		t.font(command, argument, whole)
	}
	return end
}

func (t *tidier) group(raw []token, whole token) {
	t.emit(kindOpen, "{", whole)
	t.run(raw)
	t.emit(kindClose, "}", whole)
}

// modified handles \left, \right and \not, each with the symbol after it.
func (t *tidier) modified(command, symbol, following string, whole token) {
	e := entry{kind: kindOther}
	if symbol != "" {
		e, _ = t.words.lookUp(symbol)
	}
	switch {
	case command == `\not` && e.text == "=":
		t.emit(kindRelation, `\ne`, whole)
	case command == `\not` && e.text == `\in`:
		t.emit(kindRelation, `\notin`, whole)
	case command == `\not`:
		t.emit(kindRelation, `\not`+e.text, whole)
	case command == `\left`:
		t.lefts = append(t.lefts, len(t.out))
		whole.flags |= stretched
		t.emit(e.kind, e.text, whole)
	case len(t.lefts) == 0:
		t.out = append(t.out, broken(errorAt(whole.span, Malformed, `\right%s has no \left`, e.text)))
	default:
		left := t.lefts[len(t.lefts)-1]
		t.lefts = t.lefts[:len(t.lefts)-1]
		whole.flags |= stretched
		t.emit(e.kind, e.text, whole)
		settleDelimiters(t.out[left:], following == "_" || following == "^")
	}
}

// settleDelimiters decides what the \left and the \right at the ends of tokens are.
// A null delimiter usually just lets a bracket run over several rows, and is dropped.
func settleDelimiters(tokens []token, scripted bool) {
	left, right := &tokens[0], &tokens[len(tokens)-1]
	become := func(opener, closer string) {
		left.kind, left.text, right.kind, right.text = kindOpen, opener, kindClose, closer
	}
	switch {
	case left.kind == kindBar && right.kind == kindBar && left.text == `\|`:
		become(`\lVert`, `\rVert`)
	case left.kind == kindBar && right.kind == kindBar:
		become(`\lvert`, `\rvert`)
	case left.text == "<" && right.text == ">":
		become(`\langle`, `\rangle`)
	case scripted && left.text == "." && (right.text == "|" || right.text == `\rvert`):
		become(".", "|")
	case left.text == `\{` && right.text == "." && tokens[1].has(environment):
		become(`\{`, ".")
	case left.text == ".":
		left.kind = kindIgnored
	}
	if right.kind == kindStop {
		right.kind = kindIgnored
	}
}

// environment handles \begin and \end. Those that only lay out rows leave no trace.
func (t *tidier) environment(command, name string, whole token, raw []token, end int) int {
	if command == `\begin` {
		switch name {
		case "array", "subarray", "alignat", "alignedat":
			_, end = optionAt(raw, end)
			_, end = argumentAt(raw, end)
		case "aligned", "gathered":
			if option, after := optionAt(raw[:min(end+3, len(raw))], end); len(option) == 1 && strings.Contains("tbc", option[0].text) {
				end = after
			}
		}
	}
	switch name {
	case "equation", "align", "aligned", "alignat", "alignedat", "flalign", "split", "gather", "gathered", "multline",
		"multlined", "eqnarray", "displaymath", "math", "subequations", "dmath":
		return end
	}
	if len(name) < 3 || !isASCIILetter(name[0]) {
		t.out = append(t.out, broken(errorAt(whole.span, Unreadable, "unknown environment %q", name)))
		return end
	}
	whole.flags |= environment
	if command == `\begin` {
		t.emit(kindOpen, name, whole)
	} else {
		t.emit(kindClose, name, whole)
	}
	return end
}

// annotated handles \overset and \underset. Over a sign, it keeps the labels that are cited.
func (t *tidier) annotated(command string, note, base []token, whole token) {
	start := len(t.out)
	t.run(base)
	sign := t.last()
	if len(t.out) != start+1 || sign.kind != kindRelation && sign.kind != kindConnective {
		mark := "^"
		if command == `\underset` {
			mark = "_"
		}
		t.emit(kindScript, mark, whole)
		t.group(note, whole)
		return
	}
	sign.extra = &extra{note: words(note)}
	sign.span = whole.span
	for i := 0; i < len(note); i++ {
		if t.words.words[note[i].text].text == `\eqref` {
			label, end := argumentAt(note, i+1)
			sign.extra.cites = append(sign.extra.cites, spell(label))
			i = end - 1
		}
	}
	switch strings.ToLower(strings.Trim(sign.extra.note, ". ")) {
	case "def", "definition":
		if sign.text == "=" {
			sign.text = ":="
		}
	case "d", "p":
		if sign.text == "=" { // equal in distribution, not in value
			sign.text = `\sim`
		}
	}
}
