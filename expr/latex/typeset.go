package latex

import (
	"cmp"
	"slices"
	"strings"
)

// A Picture is how a formula looks, whether or not it can be read as a term.
// It holds only notation that this package knows, so its printed forms are
// well nested and can run no command, whatever the source was.
type Picture struct{ root *box }

// A box is a MathML element, with what is needed to write it as LaTeX again.
type box struct {
	tag, attributes string
	text            string // of a leaf, as shown
	tex             string // of a leaf; or a template, with # in place of each child
	children        []*box
}

// Typeset lays out tex with e's macros. It accepts anything, and shows what it does not know as text.
func (e Env) Typeset(tex string) Picture {
	if len(tex) > MaxLength {
		return Picture{textBox("…")}
	}
	s := setter{words: vocabulary()}
	raw := e.Macros.expand(lex(tex))
	for i := range raw {
		if raw[i].kind == kindBroken { // a macro that expands past the limit is shown by its name
			raw[i].text = tex[raw[i].span.Start:raw[i].span.End]
		}
	}
	return Picture{s.lines(raw, "")}
}

type setter struct {
	words *lexicon
	depth int
}

func leaf(tag, attributes, text, tex string) *box {
	return &box{tag: tag, attributes: attributes, text: text, tex: tex}
}

func textBox(text string) *box { return leaf("mtext", "", text, "") }

func compound(tag, template string, children ...*box) *box {
	return &box{tag: tag, tex: template, children: children}
}

func rowOf(children ...*box) *box { return compound("mrow", "", children...) }

// fenced puts a body between delimiters that grow with it. "." is none.
func (s *setter) fenced(left string, body *box, right string) *box {
	fence := func(command, symbol string) *box {
		e, _ := s.words.lookUp(symbol)
		if e.kind != kindOpen && e.kind != kindClose && e.kind != kindBar || e.text == "{" || e.text == "}" {
			return leaf("mrow", "", "", command+". ")
		}
		return leaf("mo", ` stretchy="true" lspace="0" rspace="0"`, glyphOf(e), command+strings.Replace(e.text, `\mid`, "|", 1))
	}
	return rowOf(fence(`\left`, left), body, fence(`\right`, right))
}

// lines lays out rows and their cells. Outside an environment the cells of a row run together.
func (s *setter) lines(raw []token, environment string) *box {
	if s.depth++; s.depth > MaxDepth {
		raw = lex(`\dots`)
	}
	defer func() { s.depth-- }()
	rows, columns := []*box{compound("mtr", "")}, 1
	for i := 0; ; i++ {
		var cell *box
		cell, i = s.cell(raw, i, environment != "")
		row := rows[len(rows)-1]
		row.children = append(row.children, compound("mtd", "", cell))
		columns = max(columns, len(row.children))
		if i >= len(raw) {
			break
		}
		if raw[i].text != "&" {
			rows = append(rows, compound("mtr", ""))
			if option, end := optionAt(raw[:min(i+12, len(raw))], i+1); isLength(option) {
				i = end - 1
			}
		}
	}
	rows = slices.DeleteFunc(rows, func(row *box) bool { return len(row.children) == 1 && len(row.children[0].children[0].children) == 0 })
	if len(rows) == 0 {
		return rowOf()
	}
	if len(rows) == 1 && columns == 1 {
		return rows[0].children[0].children[0]
	}
	table := compound("mtable", "", rows...)
	switch {
	case strings.HasSuffix(environment, "matrix"):
		table.text = strings.Repeat("c", columns)
	case columns == 1 || strings.HasSuffix(environment, "cases") || environment == "array":
		table.text, table.attributes = strings.Repeat("l", columns), ` class="left"`
	default:
		table.attributes = ` class="aligned" displaystyle="true"`
	}
	return table
}

// cell lays out tokens up to the end of a cell, and returns where that is.
func (s *setter) cell(raw []token, i int, tabs bool) (*box, int) {
	var out []*box
	type opener struct {
		at   int
		left string // what follows \left
	}
	var open []opener
	for i < len(raw) {
		e, _ := s.words.lookUp(raw[i].text)
		switch {
		case e.kind == kindRow || e.kind == kindTab && tabs:
			return rowOf(out...), i
		case e.text == `\over` || e.text == `\choose`:
			return rowOf(s.fraction(e.text, rowOf(out...), s.lines(raw[i+1:], ""))), len(raw)
		case e.kind == kindScript:
			base := rowOf()
			if n := len(out) - 1; n >= 0 && (len(open) == 0 || open[len(open)-1].at < n) {
				base, out = out[n], out[:n]
			}
			base, i = s.scripts(base, raw, i)
			out = append(out, base)
			continue
		}
		var part *box
		stretched, symbol := e.text == `\left` || e.text == `\right`, textAt(raw, i+1)
		if stretched && symbol != "" {
			if part, i = rowOf(), i+2; symbol != "." {
				delimiter, _ := s.words.lookUp(symbol)
				part = s.symbol(delimiter)
			}
		} else if part, i = s.atom(raw, i); part == nil {
			continue
		}
		out = append(out, part)
		switch {
		case (e.text == `\left` || e.kind == kindOpen && e.text != "{") && len(open) < MaxDepth:
			if !stretched {
				symbol = ""
			}
			open = append(open, opener{len(out) - 1, symbol})
		case (e.text == `\right` || e.kind == kindClose) && len(open) > 0 && stretched == (open[len(open)-1].left != ""):
			first := open[len(open)-1]
			group := rowOf(out[first.at], rowOf(slices.Clone(out[first.at+1:len(out)-1])...), part)
			if stretched {
				group = s.fenced(first.left, group.children[1], symbol)
			}
			out, open = append(out[:first.at], group), open[:len(open)-1]
		}
	}
	return rowOf(out...), i
}

// argument lays out the group or the single atom at raw[i].
func (s *setter) argument(raw []token, i int) (*box, int) {
	if e, _ := s.words.lookUp(cmp.Or(textAt(raw, i), "{")); e.kind == kindMarkup && textAt(raw, i+1) == "{" {
		_, end := argumentAt(raw, i+1)
		return s.lines(raw[i:end], ""), end
	}
	inside, end := argumentAt(raw, i)
	return s.lines(inside, ""), end
}

func (s *setter) scripts(base *box, raw []token, i int) (*box, int) {
	var below, above, primes []*box
	for ; i < len(raw); i++ {
		e, _ := s.words.lookUp(raw[i].text)
		if e.kind != kindScript {
			break
		}
		if e.text == "'" {
			primes = append(primes, leaf("mo", ` lspace="0" rspace="0"`, "′", "'"))
			continue
		}
		script, end := s.argument(raw, i+1)
		if i = end - 1; e.text == "_" {
			below = append(below, script)
		} else {
			above = append(above, script)
		}
	}
	tags := [...]string{"msub", "msup", "msubsup"}
	if strings.Contains(base.attributes, "movablelimits") || base.tag == "munder" || base.tex == `\overbrace{#}` {
		tags = [...]string{"munder", "mover", "munderover"}
	}
	if base.tag == "mrow" && len(base.children) == 0 {
		base = leaf("mrow", "", "", "{}")
	}
	if primes != nil { // the character is already raised
		if base = rowOf(append([]*box{base}, primes...)...); above != nil {
			base.tex = "{" + strings.Repeat("#", len(base.children)) + "}"
		}
	}
	switch {
	case above == nil && below == nil:
		return base, i
	case above == nil:
		return compound(tags[0], "#_{#}", base, rowOf(below...)), i
	case below == nil:
		return compound(tags[1], "#^{#}", base, rowOf(above...)), i
	}
	return compound(tags[2], "#_{#}^{#}", base, rowOf(below...), rowOf(above...)), i
}

func (s *setter) fraction(command string, top, bottom *box) *box {
	if command == `\frac` || command == `\over` {
		return compound("mfrac", `\frac{#}{#}`, top, bottom)
	}
	stack := compound("mfrac", "", top, bottom)
	stack.attributes, stack.tex = ` linethickness="0"`, "{#}{#}"
	return compound("mrow", `\binom###`, leaf("mo", "", "(", ""), stack, leaf("mo", "", ")", ""))
}

// atom lays out what starts at raw[i], and returns where it ends. It is nil for what does not show.
func (s *setter) atom(raw []token, i int) (*box, int) {
	if mark, plain := unscript(raw[i].text); mark != "" {
		return s.lines(lex(mark+plain), ""), i + 1
	}
	e, known := s.words.lookUp(raw[i].text)
	switch {
	case !known || e.kind == kindProse:
		return textBox(raw[i].text), i + 1
	case e.kind == kindIgnored || e.kind == kindTab || e.text == "}":
		return nil, i + 1
	case e.kind == kindDigit:
		end := i + 1
		for isDigitAt(raw, end) || textAt(raw, end) == "." && isDigitAt(raw, end+1) {
			end++
		}
		digits := e.text + spell(raw[i+1:end])
		return leaf("mn", "", digits, digits), end
	case e.text == "{":
		group, end := s.argument(raw, i)
		return compound("mrow", "{#}", group), end
	case e.kind == kindAccent:
		body, end := s.argument(raw, i+1)
		return accented(e.text, body), end
	case e.text == `\frac` || e.text == `\binom`:
		top, end := s.argument(raw, i+1)
		bottom, end := s.argument(raw, end)
		return s.fraction(e.text, top, bottom), end
	case e.text == `\sqrt`:
		degree, end := optionAt(raw, i+1)
		body, end := s.argument(raw, end)
		if degree != nil {
			return compound("mroot", "", body, s.lines(degree, "")), end
		}
		return compound("msqrt", `\sqrt{#}`, body), end
	case e.text == `\substack`:
		body, end := s.argument(raw, i+1)
		return compound("mrow", "{#}", body), end
	case e.kind == kindMarkup:
		return s.markup(e.text, raw, i)
	case raw[i].text == `\ln` || raw[i].text == `\cdots`: // spellings that mean the same but look different
		e.text, e.glyph = raw[i].text, strings.Replace(e.glyph, "…", "⋯", 1)
	}
	return s.symbol(e), i + 1
}

func isDigitAt(raw []token, i int) bool {
	return i < len(raw) && len(raw[i].text) == 1 && '0' <= raw[i].text[0] && raw[i].text[0] <= '9'
}

func (s *setter) markup(command string, raw []token, i int) (*box, int) {
	if command == `\not` {
		return leaf("mo", ` rspace="-0.8em"`, "/", `\not`), i + 1
	}
	if font := fontOfSwitch[command]; font != "" {
		return s.inFont(font, raw[i+1:]), len(raw)
	}
	argument, end := argumentAt(raw, skipStar(raw, i+1))
	switch command {
	case `\begin`:
		return s.environment(strings.TrimSuffix(spell(argument), "*"), raw, end)
	case `\end`, `\label`, `\tag`, `\phantom`, `\left`, `\right`:
		return nil, end
	case `\hspace`:
		return s.symbol(entry{kind: kindSpace}), end
	case `\eqref`:
		return textBox("(" + words(argument) + ")"), end
	case `\text`, `\textbf`, `\intertext`:
		return s.text(argument), end
	case `\overset`, `\underset`:
		base, end := s.argument(raw, end)
		return compound("m"+strings.TrimSuffix(command[1:], "set"), command, base, s.lines(argument, "")), end
	case `\xrightarrow`:
		return compound("mover", `\overset`, s.symbol(s.words.words[`\to`]), s.lines(argument, "")), end
	case `\underbrace`:
		return accented(raw[i].text, s.lines(argument, "")), end
	case `\textcolor`:
		return s.argument(raw, end)
	case `\boxed`:
		return compound("mrow", "{#}", s.lines(argument, "")), end
	}
	return s.inFont(command, argument), end
}

var environmentFences = map[string][2]string{
	"pmatrix": {"(", ")"}, "bmatrix": {"[", "]"}, "Bmatrix": {`\{`, `\}`}, "vmatrix": {"|", "|"}, "Vmatrix": {`\|`, `\|`},
	"cases": {`\{`, "."}, "dcases": {`\{`, "."},
}

func (s *setter) environment(name string, raw []token, start int) (*box, int) {
	if name == "array" || name == "subarray" || name == "alignat" || name == "alignedat" {
		_, start = optionAt(raw, start)
		_, start = argumentAt(raw, start)
	}
	end := start
	for depth := 0; end < len(raw) && (depth > 0 || raw[end].text != `\end`); end++ {
		switch raw[end].text {
		case `\begin`:
			depth++
		case `\end`:
			depth--
		}
	}
	body := s.lines(raw[start:end], name)
	if fences, found := environmentFences[name]; found {
		body = s.fenced(fences[0], body, fences[1])
	}
	_, end = argumentAt(raw, end+1)
	return body, end
}

// text lays out words, and the formulas between dollar signs among them.
func (s *setter) text(raw []token) *box {
	var parts []*box
	for inMaths := false; len(raw) > 0; inMaths = !inMaths {
		end := slices.IndexFunc(raw, func(t token) bool { return t.text == "$" })
		if end < 0 {
			end = len(raw)
		}
		if prose := words(raw[:end]); inMaths {
			parts = append(parts, s.lines(raw[:end], ""))
		} else if isLinkWord(prose) || strings.Contains(prose, " ") || end < len(raw) || parts != nil {
			parts = append(parts, textBox("\u00a0"+prose+"\u00a0"))
		} else {
			parts = append(parts, textBox(prose))
		}
		raw = raw[min(end+1, len(raw)):]
	}
	return compound("mrow", "", parts...)
}
