package latex

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// A name is a letter or a word with all that is attached to it.
type name struct {
	letter     string       // bare of accents, primes and labels
	text       string       // with them
	subscripts []*expr.Term // if it is a member of a family
	exponent   []token
	primes     int
	bold, word bool
}

// isDressedName reports whether the next group holds only a name, as in {u}_k, or {x}' and {\hat y}.
func (p *parser) isDressedName() bool {
	inside := p.peekInside()
	if len(inside) > 1 && inside[0].kind == kindAccent {
		return next(inside, 1) == len(inside)
	}
	return len(inside) == 1 && inside[0].isName()
}

// stem reads a name up to its scripts. Those inside an accent are returned too, so that \bar{x_i} is \bar{x}_i.
// If the accent is over more than a name, the result is that term.
func (p *parser) stem() (n name, inner scripts, other *expr.Term) {
	t := p.peek()
	if t.isName() {
		p.pos++
		return name{letter: t.text, text: t.text, bold: t.kind == kindBold, word: t.kind == kindWord}, inner, nil
	}
	if t.kind == kindAccent {
		p.pos++
	} else if t.text != "{" {
		p.unexpected()
	}
	p.descend()
	argument := p.argument()
	p.within(argument, func(p *parser) *expr.Term {
		if first := p.peek(); first.isName() || first.kind == kindAccent || first.text == "{" && p.isDressedName() {
			if n, inner, other = p.stem(); p.peek().kind == kindScript {
				inner = p.scripts()
			}
		}
		if other != nil || p.pos < len(p.tokens) || inner.sup != nil || n.text == "" {
			other, p.pos = opaque(t.text+"{"+spell(argument)+"}"), len(p.tokens)
		}
		return nil
	})
	p.depth--
	if t.kind == kindAccent {
		n.text, n.bold = t.text+"{"+n.text+"}", n.bold || t.text == `\vec`
	}
	return n, inner, other
}

// name reads a name and its scripts. A script that only labels it becomes part of its text.
func (p *parser) name() (name, *expr.Term) {
	n, inner, other := p.stem()
	if other != nil || inner.sub == nil && inner.primes == 0 && p.peek().kind != kindScript {
		return n, other
	}
	s := p.scripts()
	if s.sub == nil {
		s.sub = inner.sub
	} else if inner.sub != nil {
		p.cannot("cannot read a second _ on the same symbol")
	}
	n.primes, n.exponent = s.primes+inner.primes, s.sup
	if s.sub != nil {
		if !isNumberSet(n.letter) {
			n.subscripts = p.subscripts(s.sub)
		}
		if n.subscripts == nil {
			label := s.sub
			if !isNumberSet(n.letter) {
				label, n.subscripts = p.labelWithSlots(s.sub)
			}
			n.text += scriptText("_", label)
		}
	}
	n.text += strings.Repeat("'", n.primes)
	switch {
	case s.sup == nil:
	case p.isLabel(s.sup) && (n.letter != "e" || s.sup[0].kind != kindWord):
		n.text, n.exponent = n.text+scriptText("^", s.sup), nil
	case p.isRaisedIndex(n, s.sup):
		n.text, n.exponent = n.text+"^{("+slot+")}", nil
		n.subscripts = append(n.subscripts, p.value(s.sup[1:len(s.sup)-1]))
	}
	return n, nil
}

// isRaisedIndex reports whether a superscript in brackets counts, as in x^{(k)} and x^{(t+1)}, and is no power or derivative.
func (p *parser) isRaisedIndex(n name, sup []token) bool {
	if !p.env.Guess || !isBracketed(sup) || n.letter == "e" || p.peek().text == "(" {
		return false
	}
	return p.choose(ScriptMeaning, n.letter, len(sup) == 3 || len(sup) == 5 && among(sup[1].text, "t", "i", "l"))
}

// slot marks the place of an index in the name of a family: x^{(k)} is a member of x^{(#)}, and y_{i\bullet} of y_{#\bullet}.
const slot = "#"

func isBracketed(tokens []token) bool {
	return len(tokens) > 2 && tokens[0].text == "(" && next(tokens, 0) == len(tokens)
}

func isNumberSet(letter string) bool {
	return len(letter) == len(`\mathbb{R}`) && strings.HasPrefix(letter, `\mathbb{`) && strings.Contains("RNZQC", letter[8:9]) || letter == `\emptyset`
}

// scriptText spells a label. \mu_{\mathrm{ML}} and \mu_{ML} are the same name.
func scriptText(mark string, label []token) string {
	text := spell(label)
	if len(label) == 1 && label[0].kind == kindWord && len(text) > len(`\mathrm{x}`) {
		if bare := text[len(`\mathrm{`) : len(text)-1]; strings.ToUpper(bare) == bare {
			text = bare
		}
	}
	if i := slices.IndexFunc(label, func(t token) bool { return t.kind == kindProse }); i >= 0 && len(label) == 1 {
		text = `\text{` + text + "}"
	}
	if len(text) == 1 {
		return mark + text
	}
	return mark + "{" + text + "}"
}

// isLabel reports whether a superscript is part of a name: x^*, \mu^{ML}, \theta^{\mathrm{old}}.
func (p *parser) isLabel(sup []token) bool {
	if t := &sup[0]; len(sup) == 1 {
		return t.kind == kindTimes || t.kind == kindSign || t.kind == kindProse || t.text == `\dagger` ||
			t.kind == kindWord && t.text != `\mathrm{T}` && t.text != `\mathrm{t}`
	}
	if slices.ContainsFunc(sup, func(t token) bool { return !t.isLatin() }) {
		return sup[0].text == "*" || sup[0].kind == kindRelation
	}
	return slices.Contains([]string{"ML", "MLE", "MAP", "OLS", "old", "new"}, spell(sup))
}

// subscripts reads the indices in a subscript. It is nil if the subscript is a label, as in \mu_{ML} or x_{\max}.
func (p *parser) subscripts(sub []token) []*expr.Term {
	letters, simple := 0, true
	for i := range sub {
		switch t := &sub[i]; t.kind {
		case kindLetter:
			if letters++; !p.isIndex(t.text) && (p.env.Guess || len(sub) > 1 && isPlainWord(sub)) && find(sub, kindSign) < 0 {
				return nil
			}
		case kindDigit:
		case kindSign, kindComma, kindScript, kindOpen, kindClose, kindTimes, kindCommand:
			simple = false
			if t.text == `\infty` || t.text == ";" || t.text == ":" || t.kind == kindTimes && t.text != `\cdot` && t.text != "/" ||
				i == len(sub)-1 && !t.endsOperand() || i == 0 && t.kind != kindOpen && t.kind != kindCommand && (t.text != "-" || p.env.Guess) {
				return nil
			}
		default:
			return nil
		}
	}
	switch {
	case p.env.Guess && isBracketed(sub):
		return nil
	case !simple:
		return p.argumentList(sub)
	case letters == 0 && !p.isDigitPair(sub):
		return []*expr.Term{p.value(sub)}
	case letters > 2 && (spell(sub) == "min" || slices.ContainsFunc(sub, func(t token) bool { return !p.isSurelyIndex(t.text) })):
		return nil
	case len(sub) == 2 && letters == 1 && sub[0].text == "2" && p.choose(ScriptMeaning, "2", strings.Contains("nkm", sub[1].text) && !p.source.scan().hasPairs):
		return []*expr.Term{p.value(sub)}
	}
	indices := make([]*expr.Term, len(sub))
	for i := range sub {
		indices[i] = p.value(sub[i : i+1])
	}
	return indices
}

// isDigitPair reports whether the digits of a subscript are a row and a column, as in \sigma_{12}.
func (p *parser) isDigitPair(sub []token) bool {
	return len(sub) > 1 && sub[0].text == "0" || len(sub) == 2 && p.env.Guess && sub[1].text != "0" && p.choose(ScriptMeaning, "12", true)
}

// labelWithSlots takes the indices out of a label, as in \sigma_{X_i}, so that a sum over them sees them.
func (p *parser) labelWithSlots(sub []token) (label []token, indices []*expr.Term) {
	if len(sub) > 2 && isPlainWord(sub) {
		return sub, nil
	}
	isPartOfIndex := func(t token) bool { return t.kind == kindDigit || t.kind == kindLetter && p.isSurelyIndex(t.text) }
	for i := 0; i < len(sub); {
		end := i + 1
		for sub[i].kind == kindDigit && end < len(sub) && sub[end].kind == kindDigit {
			end++
		}
		for end+1 < len(sub) && sub[end].kind == kindSign && isPartOfIndex(sub[end+1]) {
			end += 2
		}
		if !isPartOfIndex(sub[i]) {
			label, i = append(label, sub[i]), i+1
			continue
		}
		index := sub[i:end]
		if n := len(label); n > 0 && label[n-1].text == "{" && textAt(sub, end) == "}" {
			label, end = label[:n-1], end+1
		}
		label, indices, i = append(label, token{text: slot}), append(indices, p.value(index)), end
	}
	return label, indices
}

func (p *parser) isSurelyIndex(letter string) bool {
	return len(letter) == 1 && strings.Contains("ijklmn0123456789", letter) || p.source.scan().indices[letter]
}

// isIndex reports whether a letter in a subscript may count. The x of \sigma_x and the L of \mu_{ML} do not.
func (p *parser) isIndex(letter string) bool {
	return len(letter) == 1 && (letter >= "a" && letter <= "t" || strings.Contains("IJKMNT", letter)) ||
		letter == `\ell` || p.source.scan().indices[letter]
}

func (p *parser) role(n name) Role {
	if slices.Contains(p.bound, n.text) && n.subscripts == nil && p.env.Names[n.text] != Matrix {
		return Number
	}
	if role := p.env.Names[n.text]; role != Unknown || len(p.env.Names) == 0 {
		return role
	}
	if role := p.env.Names[strings.TrimRight(n.text, "'")]; role != Unknown {
		return role
	}
	if role := p.env.Names[n.letter]; role != Number {
		return role
	}
	return Unknown
}

// named reads what starts with a name: a symbol, a member of a family, a constant or a call.
func (p *parser) named() *expr.Term {
	if t := p.bareWord(); t != nil {
		return t
	}
	if t := p.strayDifferential(); t != nil {
		return t
	}
	start := p.pos
	n, other := p.name()
	if other != nil {
		return other
	}
	role := p.role(n)
	isIncrement := n.text == `\Delta` && role == Unknown && n.subscripts == nil && n.exponent == nil
	if isIncrement && p.env.Guess && p.peek().isName() && !p.peek().has(afterSpace) {
		if n, other = p.name(); other != nil {
			return other
		}
		n.text, n.letter = `\Delta `+n.text, `\Delta`
	}
	if n.text == `\pi` && role == Number && p.isCircleConstant(start) {
		return p.valueOf(n, Unknown)
	}
	if p.isCall(n, role) || isErrorFunction(n) && p.startsFactor() {
		return p.call(n, role, start)
	}
	return p.valueOf(n, role)
}

// isErrorFunction reports whether n is erf or erfc, which like sin may take an argument with no brackets.
func isErrorFunction(n name) bool { return among(n.text, `\mathrm{erf}`, `\mathrm{erfc}`) }

func (p *parser) valueOf(n name, role Role) *expr.Term {
	var t *expr.Term
	switch {
	case n.bold || role == Matrix || isNumberSet(n.letter) || strings.HasPrefix(n.letter, `\mathcal`) && role != Number && p.env.Guess:
		t = opaque(n.text, n.subscripts...)
	case n.text == `\delta` && len(n.subscripts) == 2 && role == Unknown:
		t = expr.Call(expr.OpDelta, n.subscripts...)
	case n.text == `\mathrm{true}`:
		t = expr.True
	case n.text == `\mathrm{false}`:
		t = expr.False
	case n.subscripts != nil:
		t = expr.Index(n.text, n.subscripts...)
	case n.text == `\pi` && role != Number:
		t = expr.Pi
	case n.text == "e" && role != Number && n.exponent != nil && !among(n.exponent[0].text, `\top`, `\mathrm{T}`):
		return expr.Exp(p.value(n.exponent))
	case n.text == "e" && role != Number:
		t = expr.Exp(expr.One)
	default:
		t = expr.Sym(n.text)
	}
	return p.raised(t, n.exponent)
}

// bareWord reads a word that was written without \mathrm or a backslash, as in Beta(x | a, b) and log(x).
// It is nil if the letters that come next are just letters.
func (p *parser) bareWord() *expr.Term {
	length := 0
	for length < 20 && p.ahead(length).isLatin() && (length == 0 || !p.ahead(length).has(afterBlank|afterSpace)) {
		length++
	}
	if length < 2 {
		return nil
	}
	start, after := p.pos, p.ahead(length)
	letters := p.tokens[start : start+length]
	word := spell(letters)
	if after.text == "{" && among(word, "frac", "dfrac", "tfrac", "sqrt", "binom") {
		err := errorAt(spanOf(letters), Malformed, `%s lacks its backslash: did you mean \%s?`, word, word)
		err.Suggestion = `\` + word
		panic(err)
	}
	if isConstantWord(word) && p.env.Guess {
		p.pos += length
		return expr.Sym(Constant)
	}
	bareArgument := after.has(afterBlank|afterSpace) && after.isName() || after.kind == kindCommand
	e := vocabulary().words[`\`+word]
	if e.kind == kindFunction && (length > 2 || word == "ln") && (after.kind == kindOpen || p.env.Guess && bareArgument) {
		p.pos += length
		return p.function(e.text)
	}
	n := name{letter: `\mathrm{` + word + "}", word: true}
	n.text = n.letter
	role := p.env.Names[n.text]
	if role == Unknown && (after.text != "(" && after.text != "[" || after.has(afterSpace) || !p.looksLikeFunction(word, start+length)) {
		return nil
	}
	if p.pos += length; role == Unknown || p.isCall(n, role) {
		return p.call(n, role, start)
	}
	return p.valueOf(n, role)
}

// looksLikeFunction reports whether letters before the bracket at p.tokens[bracket] are one name.
func (p *parser) looksLikeFunction(word string, bracket int) bool {
	if canonicalStatistic(`\mathrm{`+word+"}") != "" || word == "KL" || word == "Pr" || word == "erf" {
		return true
	}
	listed := hasSeparator(p.tokens[bracket+1 : next(p.tokens, bracket)-1])
	capitalised := word[0] < 'a' && strings.ToLower(word[1:]) == word[1:]
	pronounceable := len(word) > 2 && strings.ContainsAny(word, "aeiouAEIOU")
	switch {
	case listed:
		return capitalised && !strings.Contains("fgp", word[1:]) || pronounceable || len(word) > 2 && strings.ToUpper(word) == word
	case p.env.Guess && pronounceable:
		return p.choose(CallOrProduct, `\mathrm{`+word+"}", capitalised || len(word) > 3)
	}
	return false
}
