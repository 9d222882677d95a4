package latex

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MathML writes the picture as the content of a <math> element. Parts that
// [Picture.Against] marked have the class "changed". The classes "bold", "word",
// "left" and "aligned" ask a style sheet for what MathML Core leaves to it.
func (p Picture) MathML() string {
	var b strings.Builder
	p.root.writeMathML(&b)
	return b.String()
}

func (x *box) writeMathML(b *strings.Builder) {
	if x.tag == "mrow" && x.attributes == "" && len(x.children) == 1 {
		x.children[0].writeMathML(b)
		return
	}
	b.WriteString("<" + x.tag + x.attributes + ">")
	if x.children == nil {
		b.WriteString(html.EscapeString(strings.Map(visible, x.text)))
	}
	for _, child := range x.children {
		child.writeMathML(b)
	}
	b.WriteString("</" + x.tag + ">")
}

func visible(r rune) rune {
	if unicode.IsGraphic(r) {
		return r
	}
	return unicode.ReplacementChar
}

// LaTeX writes the picture on one line, with the commands of amsmath and amssymb alone.
// It holds nothing that Markdown would take for a tag, a link or the end of the formula.
func (p Picture) LaTeX() string {
	var w texWriter
	w.box(p.root)
	return strings.TrimSpace(w.String())
}

type texWriter struct {
	strings.Builder
	last string
}

func (w *texWriter) write(tex string) {
	if tex == "" {
		return
	}
	if endsInCommand(w.last) && isASCIILetter(tex[0]) || strings.HasSuffix(w.last, "]") && strings.Contains("([", tex[:1]) {
		w.WriteByte(' ')
	}
	w.WriteString(tex)
	w.last = tex
}

func (w *texWriter) joined(boxes []*box, separator string) {
	for i, x := range boxes {
		if i > 0 {
			w.write(separator)
		}
		w.box(x)
	}
}

func (w *texWriter) template(tex string, children ...*box) {
	for i, part := range strings.Split(tex, "#") {
		if i > 0 {
			w.box(children[i-1])
		}
		w.write(part)
	}
}

func (w *texWriter) box(x *box) {
	switch {
	case x.tag == "mtext":
		w.text(x.text)
	case x.tag == "mo" && x.attributes == "" && x.tex != "" && x.tex != "!" && !strings.Contains(x.tex, "int"):
		if x.tex != "," && x.tex != "." && x.tex != ";" && !strings.HasSuffix(w.last, "{") && !strings.HasSuffix(w.last, " ") {
			w.write(" ")
		}
		w.write(x.tex + " ")
	case x.children == nil:
		w.write(x.tex)
	case x.tag == "mtable" && x.text == "":
		w.write(`\begin{aligned}{}`)
		w.joined(x.children, ` \\ {}`)
		w.write(`\end{aligned}`)
	case x.tag == "mtable":
		w.write(`\begin{array}{` + x.text + "}")
		w.joined(x.children, ` \\ {}`)
		w.write(`\end{array}`)
	case x.tag == "mtr":
		w.joined(x.children, " & ")
	case x.tag == "mroot":
		w.template(`\sqrt[{#}]{#}`, x.children[1], x.children[0])
	case x.tex == `\overset` || x.tex == `\underset`:
		w.template(x.tex+"{#}{#}", x.children[1], x.children[0])
	case x.tex == "":
		w.joined(x.children, "")
	default:
		w.template(x.tex, x.children...)
	}
}

// specials are the characters that cannot stand in \text, as mathematics.
var specials = map[rune]string{
	'\\': `\backslash`, '{': `\{`, '}': `\}`, '$': `\$`, '#': `\#`, '%': `\%`, '&': `\&`, '_': `\_`,
	'^': `\hat{}`, '~': `\sim`, '`': `\grave{}`, '<': "< ", '>': "> ", ']': "]", '|': "|",
}

func (w *texWriter) text(text string) {
	text = strings.ReplaceAll(strings.Map(visible, text), "\u00a0", " ")
	for text != "" {
		n := strings.IndexFunc(text, func(r rune) bool { return specials[r] != "" })
		if n == 0 {
			w.write(specials[rune(text[0])])
			text = text[1:]
			continue
		}
		if n < 0 {
			n = len(text)
		}
		w.write(`\text{` + text[:n] + "}")
		text = text[n:]
	}
}

// Text writes the picture on one line for a terminal, with Unicode for what has a character.
func (p Picture) Text() string {
	return strings.NewReplacer("( ", "(", " )", ")", " ,", ",").Replace(strings.Join(strings.Fields(p.root.plain()), " "))
}

func (x *box) plain() string {
	parts := make([]string, len(x.children))
	for i, child := range x.children {
		if parts[i] = child.plain(); i > 0 && strings.HasPrefix(parts[i], "(") && strings.Contains(x.children[i-1].attributes, `rspace="0.12em"`) {
			parts[i-1] = strings.TrimRight(parts[i-1], " ") // a function and its bracket
		}
	}
	operand := func(i int) string {
		text := strings.TrimSpace(parts[i])
		if isOneFactor(text) {
			return text
		}
		return "(" + text + ")"
	}
	script := func(mark string, i int) string {
		if text := strings.Join(strings.Fields(parts[i]), ""); strings.Trim(text, "′") != "" {
			if text = plainScript(mark, text); mark == "^" && strings.HasPrefix(text, mark) {
				text += " " // so that the next letter is not taken for more of the exponent
			}
			return text
		}
		return parts[i]
	}
	switch {
	case x.tag == "mspace":
		return " "
	case x.tag == "mo" && strings.Contains(x.attributes, `lspace="0.`): // a function's name, or the bar of a condition
		return " " + x.text + " "
	case x.tag == "mo" && (x.tex == "," || x.tex == ";" || strings.Contains(x.attributes, "em")):
		return x.text + " "
	case x.tag == "mo" && x.attributes == "" && x.tex != "" && x.tex != "!" && x.tex != ".":
		return " " + x.text + " "
	case x.children == nil:
		return x.text
	case x.tex == "#_{#}":
		return strings.TrimSpace(parts[0]) + script("_", 1)
	case x.tex == "#^{#}":
		return strings.TrimSpace(parts[0]) + script("^", 1)
	case x.tex == "#_{#}^{#}":
		return strings.TrimSpace(parts[0]) + script("_", 1) + script("^", 2) + " "
	case x.tag == "mfrac" && x.attributes == "":
		return " " + operand(0) + "/" + operand(1) + " "
	case x.tag == "mfrac":
		return operand(0) + " choose " + operand(1)
	case x.tag == "msqrt":
		return "√" + operand(0)
	case x.tag == "mroot":
		return operand(0) + "^(1/" + operand(1) + ")"
	case x.tag == "mtable":
		return strings.Join(parts, "; ")
	case x.tag == "mtr":
		return strings.Join(parts, " ")
	case x.tag == "mover" || x.tag == "munder":
		return parts[0] + combining[strings.TrimSuffix(x.tex, "{#}")]
	}
	return strings.Join(parts, "")
}

// isOneFactor reports whether plain text is a number, or a letter with at most its scripts and one pair of brackets.
func isOneFactor(text string) bool {
	if strings.Trim(text, "0123456789.") == "" {
		return true
	}
	if head, arguments, isCall := strings.Cut(text, "("); isCall {
		if strings.IndexAny(arguments, "()") != len(arguments)-1 {
			return false
		}
		text = head
	}
	letter, first := utf8.DecodeRuneInString(text)
	return !unicode.IsDigit(letter) && strings.Trim(text[first:], raised+lowered+"′") == ""
}

// Character is the mathematics that shows r, such as \alpha for α, or "" if there is none.
func Character(r rune) string {
	if special := specials[r]; special != "" {
		return special
	}
	if picture := (Env{}).Typeset(string(r)); len(picture.root.children) == 1 && picture.root.children[0].tag != "mtext" {
		return picture.LaTeX()
	}
	return ""
}
