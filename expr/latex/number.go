package latex

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/ergo/ergo/expr"
)

// number reads digits, with a decimal point or comma and thin spaces between thousands.
func (p *parser) number() *expr.Term {
	start := p.pos
	var buffer [24]byte
	digits, point := buffer[:0], false
	for {
		t := p.peek()
		joined := p.pos == start || !t.has(afterBlank|afterSpace) || t.has(afterSpace) && p.digitsAhead(0) == 3
		switch {
		case t.kind == kindDigit && joined:
			digits = append(digits, t.text[0])
		case !point && p.atThousands(digits):
		case !point && p.atDecimalPoint():
			digits, point = append(digits, '.'), true
		case !point && t.kind == kindStop && startsFraction(p.tokens, p.pos+1):
			digits, point = append(digits, '.'), true
		case point && t.kind == kindAccent && startsFraction(p.tokens, p.pos):
			return p.repeating(string(digits))
		default:
			if t.kind == kindDigit && !t.has(afterSpace) {
				p.cannot("cannot read two numbers side by side")
			}
			return p.numeral(string(digits), point)
		}
		p.pos++
	}
}

// startsFraction reports whether tokens[i] can follow a decimal point: a digit, or digits under a bar.
func startsFraction(tokens []token, i int) bool {
	if among(textAt(tokens, i), `\overline`, `\bar`, `\dot`) {
		if i++; textAt(tokens, i) == "{" {
			i++
		}
	}
	return i < len(tokens) && tokens[i].kind == kindDigit
}

// repeating reads the period of a decimal such as 0.1\overline{6}, whose other digits are given.
func (p *parser) repeating(digits string) *expr.Term {
	p.take()
	period := p.take().text
	if period == "{" {
		p.pos--
		inside, _, _ := p.bracket()
		period = spell(inside)
	}
	if strings.Trim(period, "0123456789") != "" || p.peek().kind == kindAccent || p.peek().kind == kindDigit {
		p.cannot("cannot read the repeating decimal")
	}
	_, places, _ := strings.Cut(digits, ".")
	nines := strings.Repeat("9", len(period)) + strings.Repeat("0", len(places))
	return expr.Add(expr.Num(p.numeral("0"+digits, true).Rat()), expr.Div(p.numeral(period, false), p.numeral(nines, false)))
}

func (p *parser) atDecimalPoint() bool {
	return p.peek().kind == kindStop && p.ahead(1).kind == kindDigit && !p.ahead(1).has(afterBlank|afterSpace)
}

// atThousands reports whether the {,} that comes next, after the given digits, parts thousands and is no decimal comma.
func (p *parser) atThousands(digits []byte) bool {
	if p.peek().text != "{,}" || p.digitsAhead(1) != 3 || digits[0] == '0' {
		return false
	}
	if len(digits) > 3 {
		return p.tokens[p.pos-4].text == "{,}"
	}
	return p.ahead(4).text == "{,}" || p.choose(DecimalComma, "", true)
}

func (p *parser) digitsAhead(offset int) int {
	n := 0
	for n < 4 && p.ahead(offset+n).kind == kindDigit && (n == 0 || !p.ahead(offset+n).has(afterBlank|afterSpace)) {
		n++
	}
	return n
}

func (p *parser) numeral(digits string, point bool) *expr.Term {
	switch {
	case len(digits) > MaxDigits:
		panic(errorAt(p.here(), OverLimit, "a number is longer than the limit of %d digits", MaxDigits))
	case len(digits) == 1 && digits[0] <= '2':
		return []*expr.Term{expr.Zero, expr.One, expr.Two}[digits[0]-'0']
	case !point && len(digits) <= 18:
		n, _ := strconv.ParseInt(digits, 10, 64)
		return expr.Int(n)
	}
	whole, fraction, _ := strings.Cut(digits, ".")
	numerator, _ := new(big.Int).SetString(whole+fraction, 10)
	value := new(big.Rat).SetFrac(numerator, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(fraction))), nil))
	if !point {
		return expr.Num(value)
	}
	return expr.Decimal(value, digits)
}

// scientific reads the exponent of 1e3 or 1e-3 in a document.
func (p *parser) scientific() *expr.Term {
	signs := 0
	if p.ahead(1).text == "-" {
		signs = 1
	}
	for i := range 2 + signs {
		if p.ahead(i).has(afterBlank | afterSpace) {
			return nil
		}
	}
	if !p.env.Guess || p.peek().text != "e" || p.ahead(1+signs).kind != kindDigit || !p.choose(Scientific, "", signs == 0) {
		return nil
	}
	if p.pos += 1 + signs; signs == 1 {
		return expr.Neg(p.number())
	}
	return p.number()
}

// quantity reads a number. In a document, one before a proper fraction may be a mixed number.
func (p *parser) quantity() *expr.Term {
	n := p.number()
	if n.Op() == expr.OpNum && p.accept(`\%`) {
		_, places, _ := strings.Cut(n.Name(), ".")
		share := new(big.Rat).Quo(n.Rat(), big.NewRat(100, 1))
		return expr.Decimal(share, share.FloatString(len(places)+2)) // it may be rounded, as any decimal may
	}
	if exponent := p.scientific(); exponent != nil {
		return expr.Mul(n, expr.Pow(expr.Int(10), exponent))
	}
	if !p.env.Guess || p.peek().text != `\frac` || p.peek().has(afterSpace) {
		return n
	}
	start := p.pos
	numerator, denominator := p.arguments(p.take())
	notDigit := func(t token) bool { return t.kind != kindDigit }
	p.pos = start
	if slices.ContainsFunc(numerator, notDigit) || slices.ContainsFunc(denominator, notDigit) || !p.choose(MixedNumber, "", false) {
		return n
	}
	return expr.Add(n, p.primary())
}
