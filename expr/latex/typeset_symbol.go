package latex

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var barGlyphs = map[string]string{
	`\lvert`: "|", `\rvert`: "|", `\lVert`: "‖", `\rVert`: "‖", `\mid`: "|", `\bmod`: "mod",
}

func glyphOf(e entry) string {
	if e.kind == kindComma || e.kind == kindStop {
		return e.text
	}
	return cmp.Or(barGlyphs[e.text], e.glyph, strings.TrimPrefix(e.text, `\`))
}

// symbol is the box for a command or character that takes no argument.
func (s *setter) symbol(e entry) *box {
	glyph := glyphOf(e)
	first, _ := utf8.DecodeRuneInString(glyph)
	switch {
	case e.kind == kindSpace:
		return leaf("mspace", ` width="0.2em"`, "", `\,`)
	case e.kind == kindGap:
		return leaf("mspace", ` width="1em"`, "", `\quad`)
	case e.text == `\prime`:
		return leaf("mo", ` lspace="0" rspace="0"`, "′", e.text)
	case e.text == `\sum` || e.text == `\prod`:
		return leaf("mo", ` movablelimits="true"`, glyph, e.text)
	case e.text == `\lim` || e.text == `\max` || e.text == `\min` || e.text == `\sup` || e.text == `\inf`:
		return leaf("mo", ` movablelimits="true" lspace="0.1em" rspace="0.17em"`, glyph, e.text)
	case e.kind == kindFunction:
		return leaf("mo", ` lspace="0.12em" rspace="0.12em"`, glyph, e.text)
	case e.kind == kindLetter && unicode.Is(unicode.Greek, first) && unicode.IsUpper(first), e.text == `\infty`:
		return leaf("mi", ` mathvariant="normal"`, glyph, e.text)
	case e.kind == kindWord:
		return leaf("mi", "", strings.Trim(strings.TrimPrefix(e.text, `\mathrm`), "{}"), e.text)
	case e.kind == kindLetter || e.kind == kindDots || e.text == `\partial`:
		return leaf("mi", "", glyph, e.text)
	case e.text == `\mid`:
		return leaf("mo", ` stretchy="false" lspace="0.25em" rspace="0.25em"`, glyph, e.text)
	case e.text == "{" || e.text == "}" || e.kind == kindOther && e.glyph == "" || e.kind == kindScript || e.kind > kindConnective:
		return textBox(glyph)
	case e.kind == kindOpen || e.kind == kindClose || e.kind == kindBar || e.text == "/":
		return leaf("mo", ` stretchy="false" lspace="0" rspace="0"`, glyph, e.text)
	case e.text == `\frac` || e.text == `\binom` || e.text == `\sqrt` || e.text == `\substack` || e.kind == kindAccent:
		return textBox(e.text)
	}
	return leaf("mo", "", glyph, e.text)
}

var accentGlyphs = map[string]string{
	`\hat`: "ˆ", `\bar`: "¯", `\tilde`: "˜", `\check`: "ˇ", `\breve`: "˘", `\dot`: "˙", `\ddot`: "¨", `\vec`: "→",
	`\underline`: "_", `\underbrace`: "⏟", `\overbrace`: "⏞",
}

func accented(command string, body *box) *box {
	b := compound("mover", command+"{#}", body, leaf("mo", "", accentGlyphs[command], ""))
	if b.attributes = ` accent="true"`; strings.HasPrefix(command, `\under`) {
		b.tag, b.attributes = "munder", ""
	}
	return b
}

// alphabets give the capitals of the fonts that MathML shows as characters of their own.
var alphabets = map[string]string{
	`\mathbb`:   "𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ",
	`\mathcal`:  "𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵",
	`\mathfrak`: "𝔄𝔅ℭ𝔇𝔈𝔉𝔊ℌℑ𝔍𝔎𝔏𝔐𝔑𝔒𝔓𝔔ℜ𝔖𝔗𝔘𝔙𝔚𝔛𝔜ℨ",
}

func (s *setter) inFont(font string, raw []token) *box {
	body := s.lines(raw, "")
	var name strings.Builder
	for _, b := range body.children {
		if b.tag != "mi" || len(b.text) != 1 {
			name.Reset()
			break
		}
		name.WriteString(b.text)
	}
	switch word := name.String(); {
	case font == `\mathbf`:
		bold := compound("mrow", `\boldsymbol{#}`, body)
		bold.attributes = ` class="bold"`
		return bold
	case word == "":
		return compound("mrow", "{#}", body)
	case alphabets[font] != "" && len(word) == 1 && unicode.IsUpper(rune(word[0])):
		return leaf("mi", "", string([]rune(alphabets[font])[word[0]-'A']), font+"{"+word+"}")
	case len(word) > 1:
		return leaf("mi", ` class="word"`, word, `\mathrm{`+word+"}")
	default:
		return leaf("mi", ` mathvariant="normal"`, word, `\mathrm{`+word+"}")
	}
}
