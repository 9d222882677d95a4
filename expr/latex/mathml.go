package latex

import (
	"html"
	"slices"
	"strings"
	"unicode"
)

// MathML is [Env.MathML] with no macros.
func MathML(tex string, marks ...Span) string { return Env{}.MathML(tex, marks...) }

// MathML typesets tex as one <math> element, token by token, so broken notation is shown too.
// Whatever lies within marks gets class="mark". All text is escaped.
func (e Env) MathML(tex string, marks ...Span) string {
	w := typesetter{tex: tex, marks: marks}
	tokens := e.tokens(tex)
	body := w.row(tokens)
	if find(tokens, kindRow) >= 0 {
		body = w.table(tokens, "right", "left")
	}
	return `<math xmlns="http://www.w3.org/1998/Math/MathML" displaystyle="true">` + body + "</math>"
}

type typesetter struct {
	tex   string
	marks []Span
	depth int
}

func element(tag string, children ...string) string {
	name, _, _ := strings.Cut(tag, " ")
	return "<" + tag + ">" + strings.Join(children, "") + "</" + name + ">"
}

// leaf is an element that shows text for the token t.
func (w *typesetter) leaf(tag, text string, t *token) string {
	if slices.ContainsFunc(w.marks, func(m Span) bool { return m.Start < t.span.End && t.span.Start < m.End }) {
		tag += ` class="mark"`
	}
	return element(tag, html.EscapeString(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) && !unicode.IsSpace(r) || r == '\v' || r == '\f' {
			return unicode.ReplacementChar
		}
		return r
	}, text)))
}

// table sets rows whose columns take turns at the given alignments.
func (w *typesetter) table(tokens []token, alignments ...string) string {
	var rows []string
	for _, row := range split(tokens, kindRow) {
		var cells []string
		for i, cell := range split(row, kindTab) {
			cells = append(cells, element(`mtd style="text-align:`+alignments[i%len(alignments)]+`"`, w.row(cell)))
		}
		if len(row) > 0 {
			rows = append(rows, element("mtr", cells...))
		}
	}
	return element(`mtable displaystyle="true"`, rows...)
}

func (w *typesetter) row(tokens []token) string {
	if i := find(tokens, kindOther); i >= 0 && w.depth < MaxDepth && (tokens[i].text == `\over` || tokens[i].text == `\choose`) {
		w.depth++
		defer func() { w.depth-- }()
		return fractionOf(tokens[i].text == `\choose`, w.row(tokens[:i]), w.row(tokens[i+1:]))
	}
	var parts []string
	for len(tokens) > 0 {
		if tokens[0].has(afterSpace) {
			parts = append(parts, `<mspace width="0.17em"/>`)
		}
		var part string
		part, tokens = w.scripted(tokens)
		parts = append(parts, part)
	}
	return element("mrow", parts...)
}

func fractionOf(binomial bool, above, below string) string {
	if binomial {
		return element("mrow", "<mo>(</mo>", element(`mfrac linethickness="0"`, above, below), "<mo>)</mo>")
	}
	return element("mfrac", above, below)
}

// scripted sets the first piece of tokens with its scripts, and returns the rest.
func (w *typesetter) scripted(tokens []token) (string, []token) {
	first := tokens[0]
	base, sub, sup := "<mrow></mrow>", "", ""
	switch digits := slices.IndexFunc(tokens, func(t token) bool { return t.kind != kindDigit }); {
	case first.kind == kindDigit:
		if digits < 0 {
			digits = len(tokens)
		}
		first.span = spanOf(tokens[:digits])
		base, tokens = w.leaf("mn", spell(tokens[:digits]), &first), tokens[digits:]
	case first.kind != kindScript:
		base, tokens = w.piece(tokens)
	}
	for len(tokens) > 0 && tokens[0].kind == kindScript {
		var script string
		switch mark := &tokens[0]; {
		case mark.text == "'":
			script, tokens = w.leaf("mo", "′", mark), tokens[1:]
			sup += script
		case mark.text == "^":
			script, tokens = w.piece(tokens[1:])
			sup += script
		default:
			script, tokens = w.piece(tokens[1:])
			sub += script
		}
		if len(sub)+len(sup)-len(script) > 1000 { // an endless run of scripts starts afresh
			break
		}
	}
	tags := [...]string{"msub", "msup", "msubsup"}
	if first.text == `\sum` || first.text == `\prod` || first.text == `\lim` {
		tags = [...]string{"munder", "mover", "munderover"}
	}
	switch {
	case sub != "" && sup != "":
		base = element(tags[2], base, element("mrow", sub), element("mrow", sup))
	case sup != "":
		base = element(tags[1], base, element("mrow", sup))
	case sub != "":
		base = element(tags[0], base, element("mrow", sub))
	}
	if first.kind == kindFunction {
		base += `<mspace width="0.17em"/>`
	}
	return base, tokens
}

var accents = map[string]string{
	`\hat`: "^", `\bar`: "¯", `\tilde`: "~", `\check`: "ˇ", `\breve`: "˘", `\dot`: "˙", `\ddot`: "¨", `\vec`: "→", `\underline`: "_",
}

// piece sets one token with what it encloses or takes as arguments, and returns the rest.
func (w *typesetter) piece(tokens []token) (string, []token) {
	if len(tokens) == 0 {
		return "<mrow></mrow>", nil
	}
	t, rest := &tokens[0], tokens[next(tokens, 0):]
	if w.depth >= MaxDepth {
		return "<mo>…</mo>", nil
	}
	w.depth++
	defer func() { w.depth-- }()
	argument := func() (part string) {
		part, rest = w.piece(rest)
		return part
	}
	var set string
	switch {
	case t.kind == kindOpen:
		set = w.bracketed(tokens[:next(tokens, 0)])
	case t.text == `\frac` || t.text == `\binom`:
		set = fractionOf(t.text == `\binom`, argument(), argument())
	case t.text == `\sqrt` && textAt(rest, 0) == "[" && rest[0].kind == kindOpen:
		degree := w.row(rest[1:rest[0].partner])
		rest = rest[next(rest, 0):]
		set = element("mroot", argument(), degree)
	case t.text == `\sqrt`:
		set = element("msqrt", argument())
	case t.text == `\underline`:
		set = element("munder", argument(), w.leaf("mo", accents[t.text], t))
	case t.kind == kindAccent:
		set = element(`mover accent="true"`, argument(), w.leaf("mo", accents[t.text], t))
	case t.text == `\substack`:
		set = argument()
	default:
		set = w.symbol(t)
	}
	return set, rest
}

var matrixFences = map[string][2]string{
	"pmatrix": {"(", ")"}, "bmatrix": {"[", "]"}, "Bmatrix": {"{", "}"}, "vmatrix": {"|", "|"}, "Vmatrix": {"‖", "‖"},
	"cases": {"{", ""}, "dcases": {"{", ""},
}

func (w *typesetter) bracketed(tokens []token) string {
	opener, inside, closer := &tokens[0], tokens[1:len(tokens)-1], &tokens[len(tokens)-1]
	switch {
	case opener.has(environment):
		fences := matrixFences[opener.text]
		return element("mrow", w.leaf("mo", fences[0], opener), w.table(inside, "left"), w.leaf("mo", fences[1], closer))
	case opener.text == "{" && find(inside, kindRow) >= 0:
		return w.table(inside, "center")
	case opener.text == "{":
		return w.row(inside)
	}
	return element("mrow", w.symbol(opener), w.row(inside), w.symbol(closer))
}

func (w *typesetter) symbol(t *token) string {
	text := printer{plain: true}.name(t.text)
	switch t.kind {
	case kindBroken:
		return w.leaf("mtext", w.tex[t.span.Start:t.span.End], t)
	case kindProse:
		return w.leaf("mtext", "\u00a0"+t.text+"\u00a0", t)
	case kindLabel, kindTab, kindRow:
		return "<mrow></mrow>"
	case kindGap:
		return `<mspace width="1em"/>`
	case kindDigit:
		return w.leaf("mn", text, t)
	case kindBold:
		return w.leaf(`mi style="font-weight:bold"`, text, t)
	case kindFunction, kindWord, kindLetter:
		if w.tex[t.span.Start:t.span.End] == `\ln` {
			text = "ln"
		}
		if t.kind != kindLetter || t.has(upright) {
			return w.leaf(`mi mathvariant="normal"`, text, t)
		}
		return w.leaf("mi", text, t)
	case kindOpen, kindClose, kindBar:
		if shown, special := delimiterGlyphs[t.text]; special {
			text = shown
		}
		if !t.has(stretched) {
			return w.leaf(`mo stretchy="false"`, text, t)
		}
	case kindSign:
		text = strings.ReplaceAll(text, "-", "−")
	}
	return w.leaf("mo", text, t)
}

var delimiterGlyphs = map[string]string{".": "", `\lvert`: "|", `\rvert`: "|", `\lVert`: "‖", `\rVert`: "‖"}
