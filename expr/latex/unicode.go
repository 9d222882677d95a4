package latex

import (
	"strings"
	"unicode/utf8"
)

// name prints a name, or any other short piece of LaTeX that has no grammar.
func (p printer) name(tex string) string {
	if !p.plain || len(tex) == 1 && tex != "'" {
		return tex
	}
	return plainText(lex(tex), 0)
}

// combining holds the mark that goes after an accented letter.
var combining = map[string]string{
	`\hat`: "\u0302", `\bar`: "\u0304", `\tilde`: "\u0303", `\check`: "\u030c", `\breve`: "\u0306",
	`\dot`: "\u0307", `\ddot`: "\u0308", `\underline`: "\u0332", `\vec`: "\u20d7",
}

func plainText(raw []token, depth int) string {
	var b strings.Builder
	for i := 0; i < len(raw) && depth < MaxDepth; i++ {
		text := raw[i].text
		switch e, _ := vocabulary().lookUp(text); {
		case text == "^" || text == "_" || e.kind == kindAccent || e.kind == kindMarkup:
			argument, end := argumentAt(raw, i+1)
			inner := plainText(argument, depth+1)
			if glyph := vocabulary().words[text+"{"+inner+"}"].glyph; glyph != "" {
				inner = glyph
			} else if e.kind == kindScript {
				inner = plainScript(text, inner)
			}
			b.WriteString(inner + combining[e.text])
			i = end - 1
		case e.glyph != "" && (text[0] == '\\' || text == "'"):
			b.WriteString(e.glyph)
		case text != "{" && text != "}":
			b.WriteString(strings.TrimPrefix(text, `\`))
		}
	}
	return b.String()
}

// plainScript raises or lowers text if Unicode has the characters, and otherwise writes the mark before it.
func plainScript(mark, text string) string {
	shifted := []rune(lowered)
	if mark == "^" {
		shifted = []rune(raised)
	}
	var b strings.Builder
	for _, r := range strings.NewReplacer(" ", "", "−", "-").Replace(text) {
		i := strings.IndexRune(plainScripts, r)
		switch {
		case i >= 0:
			b.WriteRune(shifted[i])
		case utf8.RuneCountInString(text) == 1, mark == "_" && !strings.ContainsAny(text, " ,=+−/→"),
			text[0] == '(' && strings.Count(text, ")") == 1 && strings.HasSuffix(text, ")"):
			return mark + text
		default:
			return mark + "(" + text + ")"
		}
	}
	return b.String()
}
