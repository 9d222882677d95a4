package latex

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// primary reads one operand.
func (p *parser) primary() *expr.Term {
	if p.atCombination() {
		return p.combination()
	}
	if t := p.slashedDerivative(); t != nil {
		return t
	}
	switch t := p.peek(); t.kind {
	case kindDigit:
		return p.quantity()
	case kindStop:
		if t.text == "." && p.atDecimalPoint() {
			return p.number()
		}
	case kindLetter, kindWord, kindBold, kindAccent:
		return p.named()
	case kindFunction:
		return p.function(p.take().text)
	case kindOpen:
		return p.bracketed()
	case kindBar:
		return p.barred()
	case kindDots:
		p.pos++
		return dots
	case kindTimes:
		if t.text == `\cdot` && len(p.tokens) == 1 || t.text == `\bullet` { // a placeholder, as in f(·)
			return opaque(p.take().text)
		}
		if (t.text == `\cup` || t.text == `\cap`) && p.ahead(1).text == "_" {
			return p.function(`\big` + p.take().text[1:])
		}
	case kindCommand:
		return p.command()
	}
	p.unexpected()
	return nil
}

func (p *parser) command() *expr.Term {
	switch t := p.take(); t.text {
	case `\infty`:
		return expr.Inf
	case `\frac`:
		return p.fraction(p.arguments(t))
	case `\binom`:
		return p.coefficient(p.arguments(t))
	case `\sqrt`:
		return p.root()
	case `\sum`:
		return p.series(expr.OpSum)
	case `\prod`:
		return p.series(expr.OpProd)
	case `\int`, `\iint`, `\iiint`:
		return p.integral(len(t.text) - len(`\nt`))
	case `\lim`:
		return p.limit()
	case `\partial`:
		if s := p.scripts(); s.sub != nil {
			return p.differentiate(p.term(), p.value(s.sub), p.order(s.sup))
		}
	}
	p.pos--
	p.unexpected()
	return nil
}

func (p *parser) root() *expr.Term {
	degree := expr.Two
	if p.peek().text == "[" {
		inside, _, _ := p.bracket()
		degree = p.value(inside)
	}
	radicand := p.value(p.argument())
	if radicand.Equal(expr.Sym(`\pi`)) && !slices.Contains(p.bound, `\pi`) {
		radicand = expr.Pi
	}
	n, _ := degree.Int64()
	if n == 2 {
		return expr.Sqrt(radicand)
	}
	exponent := expr.Div(expr.One, degree)
	power := expr.Pow(radicand, exponent)
	if n%2 == 0 || radicand.Op() == expr.OpNum {
		return power
	}
	// An odd root of a negative number is real, though the power is not.
	return expr.Call(expr.OpCases, power, expr.Ge(radicand, expr.Zero), expr.Neg(expr.Pow(expr.Neg(radicand), exponent)), expr.True)
}

func (p *parser) fraction(numerator, denominator []token) *expr.Term {
	if t := p.derivative(numerator, denominator); t != nil {
		return t
	}
	if p.integrals == 0 || p.found != nil {
		return expr.Div(p.value(numerator), p.value(denominator))
	}
	var found *differential
	top := p.within(numerator, func(p *parser) *expr.Term { // ∫ dx/x
		p.integrals = 1
		t := expr.One
		if !p.atDifferential() {
			t = p.sum()
		}
		if p.atDifferential() {
			found = p.differential(t)
		}
		return t
	})
	p.found = found
	return expr.Div(top, p.value(denominator))
}

// coefficient is a binomial coefficient, or a multinomial one if a list stands below.
func (p *parser) coefficient(above, below []token) *expr.Term {
	for len(below) > 0 && below[0].text == "{" && next(below, 0) == len(below) {
		below = below[1 : len(below)-1]
	}
	n, parts := p.value(above), p.argumentList(below)
	if len(parts) == 1 && parts[0].Op() != expr.OpOpaque {
		return expr.Call(expr.OpBinomial, n, parts[0])
	}
	factorials := make([]*expr.Term, len(parts))
	for i, part := range parts {
		factorials[i] = expr.Call(expr.OpFactorial, part)
		if isOpaque(part, Run) {
			factorials[i] = expr.Prod(part.Arg(0).Name(), part.Arg(1), part.Arg(2), expr.Call(expr.OpFactorial, part.Arg(0).Body()))
		}
	}
	return expr.Div(expr.Call(expr.OpFactorial, n), expr.Mul(factorials...))
}

// atCombination reports whether {}_nC_k comes next. The empty group may be left out where no operand comes before.
func (p *parser) atCombination() bool {
	i := p.pos
	if p.peek().text == "{" && p.peek().partner == 1 {
		i += 2
	} else if p.peek().kind != kindScript || i > 0 && p.tokens[i-1].endsOperand() && !p.peek().has(afterSpace) {
		return false
	}
	if mark := textAt(p.tokens, i); mark != "_" && mark != "^" || i+1 >= len(p.tokens) {
		return false
	}
	i = next(p.tokens, i+1)
	return slices.Contains([]string{"C", `\mathrm{C}`, "P", `\mathrm{P}`}, textAt(p.tokens, i)) && textAt(p.tokens, i+1) == "_"
}

// combination reads {}_nC_k, and the number of arrangements {}_nP_k.
func (p *parser) combination() *expr.Term {
	if p.peek().text == "{" {
		p.bracket()
	}
	n := p.value(p.script())
	ordered := strings.Contains(p.take().text, "P")
	k := p.value(p.script())
	if ordered {
		return expr.Div(expr.Call(expr.OpFactorial, n), expr.Call(expr.OpFactorial, expr.Sub(n, k)))
	}
	return expr.Call(expr.OpBinomial, n, k)
}

// barred reads |x| or ‖x‖.
func (p *parser) barred() *expr.Term {
	end := closingBar(p.tokens, p.pos)
	if end < 0 {
		p.unexpected()
	}
	double, inside := p.peek().text == `\|`, p.tokens[p.pos+1:end]
	p.pos = end + 1
	if inside[0].text == "|" && closingBar(inside, 0) == len(inside)-1 {
		double, inside = true, inside[1:len(inside)-1]
	}
	if double {
		return opaque(Norm, p.value(inside))
	}
	return expr.Abs(p.value(inside))
}

// bracketed reads whatever starts with an opening bracket.
func (p *parser) bracketed() *expr.Term {
	if p.peek().text == "{" && p.isDressedName() {
		return p.named()
	}
	inside, opener, closer := p.bracket()
	if opener.has(environment) {
		return p.environment(opener.text, inside, "")
	}
	p.checkPair(inside, opener, closer)
	if isStacked(inside) && opener.text != "." {
		return p.environment(inside[0].text, inside[1:inside[0].partner], opener.text+closer.text)
	}
	switch opener.text {
	case "{":
		return p.group(inside)
	case `\lvert`:
		return expr.Abs(p.value(inside))
	case `\lVert`:
		return opaque(Norm, p.value(inside))
	case `\lfloor`:
		return expr.Call(expr.OpFloor, p.value(inside))
	case `\lceil`:
		return expr.Neg(expr.Call(expr.OpFloor, expr.Neg(p.value(inside))))
	case `\langle`:
		return p.expectation(p.scriptsIfSubscript(), p.argumentList(inside))
	case ".":
		return p.evaluated(p.value(inside), p.scripts())
	}
	if hasSeparator(inside) && (opener.text == `\{` || find(inside, kindRelation) < 0 && find(inside, kindConnective) < 0) {
		return opaque(opener.text+closer.text, p.argumentList(inside)...)
	}
	t := p.group(inside)
	if opener.text == `\{` && p.pos > len(inside)+2 && slices.Contains(setSigns, p.tokens[p.pos-len(inside)-3].text) {
		return opaque(Set, t)
	}
	if start := p.pos; p.peek().kind == kindScript && !t.Op().IsProposition() {
		if s := p.scripts(); s.sub != nil && (s.sup != nil && opener.text == "[" || find(s.sub, kindRelation) >= 0 && opener.text != `\{`) {
			return p.evaluated(t, s)
		}
		p.pos = start
	}
	return t
}

// isStacked reports whether tokens are one array, which takes its meaning from the brackets round it.
func isStacked(tokens []token) bool {
	return len(tokens) > 0 && tokens[0].has(environment) && !strings.HasSuffix(tokens[0].text, "cases") &&
		next(tokens, 0) == len(trimPunctuation(tokens))
}

var setSigns = []string{`\in`, `\notin`, `\cup`, `\cap`, `\setminus`}

func (p *parser) scriptsIfSubscript() []token {
	if p.peek().text == "_" {
		return p.script()
	}
	return nil
}

// checkPair refuses brackets that do not match, unless they are those of a half-open interval.
func (p *parser) checkPair(inside []token, opener, closer *token) {
	if closes(opener, closer) || isInterval(opener, inside, closer) {
		return
	}
	kind := Malformed
	if opener.text == `\lvert` || closer.text == `\rvert` || opener.text == `\langle` || closer.text == `\rangle` {
		kind = Unreadable
	}
	err := errorAt(closer.span, kind, "unbalanced bracket: %s is closed by %s", opener.text, closer.text)
	if err.Suggestion = closers[opener.text]; closer.has(stretched) {
		err.Suggestion = `\right` + err.Suggestion
	}
	panic(err)
}

// group reads the contents of a bracket that only groups, with TeX's infix \over and \choose.
func (p *parser) group(inside []token) *expr.Term {
	switch i := find(inside, kindOther); {
	case i >= 0 && inside[i].text == `\over`:
		return p.fraction(inside[:i], inside[i+1:])
	case i >= 0 && inside[i].text == `\choose`:
		return p.coefficient(inside[:i], inside[i+1:])
	}
	return p.within(inside, (*parser).phrase)
}
