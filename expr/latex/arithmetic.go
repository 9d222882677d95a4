package latex

import (
	"github.com/ergo/ergo/expr"
)

// sum reads terms with signs between them.
func (p *parser) sum() *expr.Term {
	start := p.pos
	first := p.signed((*parser).term)
	if p.peek().kind != kindSign {
		return p.withoutDots(first, start)
	}
	terms := []*expr.Term{first}
	for p.peek().kind == kindSign && p.found == nil {
		terms = append(terms, p.signed((*parser).term))
	}
	return expr.Add(p.fillDots(expr.OpAdd, terms, start)...)
}

// withoutDots refuses dots that stand alone.
func (p *parser) withoutDots(t *expr.Term, start int) *expr.Term {
	if t == dots {
		panic(errorAt(p.since(start), Unreadable, "cannot tell what the dots stand for"))
	}
	return t
}

// signed reads an operand with any signs before it.
func (p *parser) signed(operand func(*parser) *expr.Term) *expr.Term {
	if p.peek().kind != kindSign {
		return operand(p)
	}
	sign := p.take()
	p.descend()
	t := p.signed(operand)
	p.depth--
	switch {
	case sign.text == "+" || t == dots:
		return t
	case sign.text == "-":
		return expr.Neg(t)
	}
	return opaque(sign.text, t)
}

// term reads a product or a quotient.
func (p *parser) term() *expr.Term { return p.termUntil(nil) }

// termUntil reads a term, and ends it early if ends, which may be nil, says so after a factor.
func (p *parser) termUntil(ends func() bool) *expr.Term {
	start := p.pos
	first := p.factor()
	if k := p.peek().kind; k == kindEnd || k == kindSign || k == kindRelation {
		return first
	}
	factors := append(make([]*expr.Term, 0, 4), first)
	product := func() *expr.Term {
		if len(factors) == 1 {
			return factors[0]
		}
		return expr.Mul(p.fillDots(expr.OpMul, factors, start)...)
	}
	for operations := 0; ; {
		switch t := p.peek(); {
		case ends != nil && ends():
			return product()
		case t.text == `\cdot` || t.text == `\times` || t.text == "*":
			if p.pos++; p.integrals == 0 || !p.atDifferential() {
				factors = append(factors, p.signed((*parser).factor))
			}
			continue
		case t.text == "/" || t.text == `\div`:
			p.pos++
			numerator := p.withoutDots(product(), start)
			factors = append(factors[:0], expr.Div(numerator, p.divisor(numerator)))
		case t.kind == kindTimes:
			p.pos++
			factors = append(factors[:0], opaque(t.text, p.withoutDots(product(), start), p.withoutDots(p.factor(), start)))
		case p.atEvaluationBar():
			p.pos++
			factors = append(factors[:0], p.evaluated(p.withoutDots(product(), start), p.scripts()))
		case p.startsFactor():
			factors = append(factors, p.factor())
			continue
		default:
			return product()
		}
		if operations++; p.depth+operations > MaxDepth {
			panic(tooDeep(p.here()))
		}
		p.bounded(factors[0], p.pos-start)
	}
}

// startsFactor reports whether what comes next multiplies what has just been read.
func (p *parser) startsFactor() bool {
	switch t := p.peek(); t.kind {
	case kindLetter:
		return p.integrals == 0 || !p.atDifferential()
	case kindDigit, kindWord, kindBold, kindFunction, kindAccent, kindCommand, kindOpen, kindDots:
		return true
	case kindBar:
		return !p.atEvaluationBar() && closingBar(p.tokens, p.pos) >= 0
	}
	return false
}

func (p *parser) atEvaluationBar() bool {
	if p.peek().text != "|" {
		return false
	}
	if p.ahead(1).text == "^" && p.pos+2 < len(p.tokens) {
		return textAt(p.tokens, next(p.tokens, p.pos+2)) == "_"
	}
	return p.ahead(1).text == "_"
}

// atOperator reports whether what comes next is a function or a large operator, which ends a bare argument or divisor.
func (p *parser) atOperator() bool {
	t := p.peek()
	return t.kind == kindFunction || t.kind == kindWord || t.kind == kindDots || t.text == `\Gamma` ||
		t.kind == kindCommand && t.text != `\sqrt` && t.text != `\frac`
}

// divisor reads what follows a slash. In a/2\pi it is usually all that is written close together.
func (p *parser) divisor(numerator *expr.Term) *expr.Term {
	start := p.pos
	factors := []*expr.Term{p.withoutDots(p.signed((*parser).factor), start)}
	for p.startsFactor() && p.peek().kind != kindDots {
		t := p.peek()
		isFraction := numerator.Op() == expr.OpNum && factors[0].Op() == expr.OpNum
		close := !t.has(afterSpace) && !p.atOperator() && t.text != `\frac` && !(isFraction && len(factors) == 1 && t.has(afterBlank))
		if len(factors) == 1 && !p.choose(SlashReach, "", close) || len(factors) > 1 && !close {
			break
		}
		factors = append(factors, p.factor())
	}
	return expr.Mul(factors...)
}

// factor reads an operand with its exponents, primes and factorials.
func (p *parser) factor() *expr.Term {
	p.descend()
	start, depth := p.pos, p.depth
	t := p.primary()
	for t != dots {
		if k := p.peek().kind; k != kindBang && k != kindScript || p.atCombination() {
			break
		}
		p.descend()
		switch {
		case !p.accept("!"):
			t = p.scripted(t, p.scripts())
		case !p.peek().has(afterSpace) && p.accept("!"):
			t = expr.Call(expr.OpDoubleFactorial, t)
		default:
			t = expr.Call(expr.OpFactorial, t)
		}
	}
	p.depth = depth - 1
	return p.bounded(t, p.pos-start)
}

// bounded refuses a term far larger than the tokens that it was read from.
// Notation such as \cot x and [F]_a^b uses its operand twice, so nesting it doubles the size at each level.
func (p *parser) bounded(t *expr.Term, tokens int) *expr.Term {
	if t.Size() > MaxGrowth*tokens {
		panic(errorAt(p.here(), OverLimit, "the formula unfolds past the limit of %d times its length", MaxGrowth))
	}
	return t
}

// scripts are what is attached to an operand.
type scripts struct {
	sub, sup []token // nil if absent
	primes   int
}

func (p *parser) scripts() (s scripts) {
	for {
		switch t := p.peek(); {
		case t.kind != kindScript:
			return s
		case t.text == "'" && (s.sup == nil || s.primes > 0):
			p.pos++
			s.primes++
		case t.text == "_" && s.sub == nil:
			s.sub = p.script()
		case t.text == "^" && s.sup == nil:
			s.sup = p.script()
			for len(s.sup) > 0 && (s.sup[0].text == `\prime` || s.sup[0].text == "'") {
				s.sup, s.primes = s.sup[1:], s.primes+1
			}
			if len(s.sup) == 0 {
				s.sup = nil
			}
		case t.text == "'":
			return s
		default:
			panic(errorAt(t.span, Malformed, "a second %s on the same symbol needs braces", t.text))
		}
	}
}

func (p *parser) script() []token {
	p.pos++
	argument := p.argument()
	if argument == nil {
		p.unexpected()
	}
	if len(argument) == 0 {
		return nil
	}
	return argument
}

// scripted applies scripts to something that is not a name.
func (p *parser) scripted(t *expr.Term, s scripts) *expr.Term {
	if s.sub != nil {
		t = opaque("_", t, p.within(s.sub, (*parser).looseList))
	}
	switch {
	case s.primes > 0 && t.Uses(expr.OpOpaque):
		t = opaque(Transpose, t)
	case s.primes > 0:
		t = expr.Call(expr.OpDeriv, t, expr.Sym(p.impliedVariable(t)), expr.Int(int64(s.primes)))
	}
	return p.raised(t, s.sup)
}

// looseList reads a subscript that has no part in any proof.
func (p *parser) looseList() *expr.Term {
	tokens := p.tokens
	p.pos = len(tokens)
	return opaque("{" + spell(tokens) + "}") // the braces keep it apart from the names that have operands
}

// raised is base with a superscript, if there is one.
func (p *parser) raised(base *expr.Term, sup []token) *expr.Term {
	switch {
	case sup == nil:
		return base
	case p.isTranspose(sup, base):
		return opaque(Transpose, base)
	case len(sup) == 1 && sup[0].text == `\circ` && base.Op() == expr.OpNum:
		return expr.Div(expr.Mul(base, expr.Pi), expr.Int(180))
	case len(sup) == 1 && (sup[0].kind == kindTimes || sup[0].kind == kindSign || sup[0].text == `\dagger`):
		return opaque("^"+sup[0].text, base)
	}
	return expr.Pow(base, p.value(sup))
}

func (p *parser) isTranspose(sup []token, base *expr.Term) bool {
	if len(sup) != 1 {
		return false
	}
	switch sup[0].text {
	case `\top`, `\mathrm{T}`, `\mathrm{t}`, `\mathbf{T}`:
		return true
	case "T":
		return base.Uses(expr.OpOpaque) || p.env.Guess && p.env.Names["T"] != Number && !p.source.scan().indices["T"] &&
			base.Op() != expr.OpNum && p.choose(ScriptMeaning, "T", true)
	}
	return false
}
