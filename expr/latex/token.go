package latex

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A kind is the part that a token plays in the grammar.
type kind uint8

const (
	kindEnd        kind = iota // past the last token
	kindOther                  // a character or command with no meaning here
	kindDigit                  // one digit, since \frac12 takes them one at a time
	kindLetter                 // x, \alpha, \mathcal{N}
	kindWord                   // an upright name: \mathrm{Beta}
	kindBold                   // \mathbf{x}
	kindFunction               // \sin
	kindAccent                 // \hat
	kindCommand                // \frac, \sum and others with a grammar of their own
	kindOpen                   // also \begin{…}, whose text is the environment's name
	kindClose                  // also \end{…}
	kindBar                    // | or \|, which may open, close or separate
	kindSign                   // + − ±
	kindTimes                  // · / and operations on sets and matrices
	kindScript                 // ^ _ '
	kindBang                   // !
	kindDots                   // …
	kindComma                  // , ; :
	kindStop                   // .
	kindRelation               // = < ∈
	kindConnective             // ⇒ ∧ ∀
	kindProse                  // words, as in \text{for all}
	kindRow                    // \\
	kindTab                    // &
	kindGap                    // \quad
	kindLabel                  // \label{…} or \tag{…}
	kindBroken                 // carries an error
	kindSpace                  // \, and other small spaces, which become flags
	kindIgnored                // \displaystyle
	kindMarkup                 // \left, \mathrm, \text and others that the tidier interprets
)

type flags uint8

const (
	afterBlank  flags = 1 << iota // white space in the source comes before it
	afterSpace                    // a spacing command comes before it
	upright                       // \mathrm{d}
	environment                   // \begin or \end
	stretched                     // by \left or \right
	fromMacro
)

type token struct {
	text    string
	span    Span
	extra   *extra
	partner int32 // how far ahead an opening bracket's partner is; 0 if it has none
	kind    kind
	flags   flags
}

// extra is what few tokens need.
type extra struct {
	err   *Error   // of a broken token
	cites []string // labels cited over a sign
	note  string   // other text over a sign
}

func (t *token) is(k kind, text string) bool { return t.kind == k && t.text == text }
func (t *token) has(f flags) bool            { return t.flags&f != 0 }
func (t *token) isName() bool                { return kindLetter <= t.kind && t.kind <= kindBold }
func (t *token) isLatin() bool               { return t.kind == kindLetter && len(t.text) == 1 }

// endsOperand reports whether an operand can end with t.
func (t *token) endsOperand() bool {
	return t.isName() || t.kind == kindDigit || t.kind == kindClose || t.kind == kindBang || t.kind == kindDots ||
		t.text == "'" || t.text == `\infty`
}

func broken(err *Error) token {
	return token{kind: kindBroken, span: err.Span, extra: &extra{err: err}}
}

// next is the index after tokens[i], and after all that it encloses.
func next(tokens []token, i int) int { return i + int(tokens[i].partner) + 1 }

func spanOf(tokens []token) Span {
	span := tokens[0].span
	for i := range tokens {
		span = span.union(tokens[i].span)
	}
	return span
}

// split cuts tokens at the separators that no bracket encloses.
func split(tokens []token, separator kind) [][]token {
	var parts [][]token
	start := 0
	for i := 0; i < len(tokens); i = next(tokens, i) {
		if tokens[i].kind == separator {
			parts = append(parts, tokens[start:i])
			start = i + 1
		}
	}
	return append(parts, tokens[start:])
}

// find is the index of the first token of kind k that no bracket encloses, or −1.
func find(tokens []token, k kind) int {
	for i := 0; i < len(tokens); i = next(tokens, i) {
		if tokens[i].kind == k {
			return i
		}
	}
	return -1
}

// spell writes tokens out again, with no more spaces than TeX needs.
func spell(tokens []token) string {
	if len(tokens) == 1 {
		return tokens[0].text
	}
	var b strings.Builder
	for i := range tokens {
		if i > 0 && tokens[i].isLatin() && endsInCommand(tokens[i-1].text) {
			b.WriteByte(' ')
		}
		b.WriteString(tokens[i].text)
	}
	return b.String()
}

func endsInCommand(tex string) bool {
	i := len(tex)
	for i > 0 && isASCIILetter(tex[i-1]) {
		i--
	}
	return 0 < i && i < len(tex) && tex[i-1] == '\\'
}

func isASCIILetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// lex cuts tex into commands and characters, as TeX does, and drops comments.
// Their text is as written; the tidier gives them their kinds.
func lex(tex string) []token {
	tokens := make([]token, 0, min(len(tex)*2/3+2, 4096))
	var pending flags
	for i := 0; i < len(tex); {
		r, size := utf8.DecodeRuneInString(tex[i:])
		switch {
		case unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff':
			pending = afterBlank
			i += size
			continue
		case r == '%':
			for i < len(tex) && tex[i] != '\n' {
				i++
			}
			continue
		case r == '\\':
			for i+size < len(tex) && isASCIILetter(tex[i+size]) {
				size++
			}
			if size == 1 {
				_, escaped := utf8.DecodeRuneInString(tex[i+1:])
				size += escaped
			}
		}
		tokens = append(tokens, token{text: tex[i : i+size], span: Span{i, i + size}, flags: pending, kind: kindOther})
		pending = 0
		i += size
	}
	return tokens
}

// argumentAt reads a TeX argument from lexed tokens: a group, without its braces, or else one token.
func argumentAt(raw []token, i int) (argument []token, end int) {
	if i >= len(raw) {
		return nil, len(raw)
	}
	if raw[i].text != "{" {
		return raw[i : i+1], i + 1
	}
	return delimitedAt(raw, i, "}")
}

// optionAt reads an optional argument, in square brackets, if there is one.
func optionAt(raw []token, i int) (option []token, end int) {
	if i >= len(raw) || raw[i].text != "[" {
		return nil, i
	}
	return delimitedAt(raw, i, "]")
}

func delimitedAt(raw []token, i int, closer string) (inside []token, end int) {
	depth := 0
	for j := i + 1; j < len(raw); j++ {
		switch text := raw[j].text; {
		case text == closer && depth == 0:
			return raw[i+1 : j], j + 1
		case text == "{":
			depth++
		case text == "}":
			depth--
		}
	}
	return raw[i+1:], len(raw)
}

func skipStar(raw []token, i int) int {
	if i < len(raw) && raw[i].text == "*" {
		return i + 1
	}
	return i
}

// A TokenKind is a class of tokens that an author might mistake for one another.
type TokenKind uint8

const (
	OtherToken    TokenKind = iota
	NumberToken             // a whole run of digits
	NameToken               // x, \alpha, \mathrm{Beta}
	FunctionToken           // \sin
	SignToken               // + or -
	ScriptToken             // ^, _ or '
	OpenToken
	CloseToken
)

// A Token is a piece of the source that a repair might replace.
type Token struct {
	Kind TokenKind
	Text string // in its usual spelling, so α is \alpha
	Span Span
}

var tokenKinds = map[kind]TokenKind{
	kindDigit: NumberToken, kindLetter: NameToken, kindWord: NameToken, kindBold: NameToken, kindFunction: FunctionToken,
	kindSign: SignToken, kindScript: ScriptToken, kindOpen: OpenToken, kindClose: CloseToken,
}

// Tokens lists what the side is made of, leaving out spacing and whatever comes from the body of a macro.
func (s *Side) Tokens() []Token {
	var list []Token
	for _, t := range s.tokens {
		last := len(list) - 1
		switch {
		case t.has(fromMacro):
		case t.kind == kindDigit && last >= 0 && list[last].Kind == NumberToken && list[last].Span.End == t.span.Start &&
			len(list[last].Text) < MaxDigits:
			list[last].Text += t.text
			list[last].Span.End = t.span.End
		default:
			list = append(list, Token{tokenKinds[t.kind], t.text, t.span})
		}
	}
	return list
}
