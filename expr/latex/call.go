package latex

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// The functions that expr.OpApply names for a variance and a covariance, however they were spelt.
// An expectation with a condition or a subscript is a call of Expectation; a plain one is an expr.OpExpect.
const (
	Expectation = `\mathrm{E}`
	Variance    = `\mathrm{Var}`
	Covariance  = `\mathrm{Cov}`
)

func canonicalStatistic(name string) string {
	switch name {
	case `\mathrm{E}`, `\mathbb{E}`, `\mathbf{E}`:
		return Expectation
	case `\mathrm{Var}`, `\mathrm{var}`, `\mathbb{V}`, `\mathrm{V}`, `\mathbb{Var}`:
		return Variance
	case `\mathrm{Cov}`, `\mathrm{cov}`, `\mathbb{Cov}`:
		return Covariance
	}
	return ""
}

// isCall decides whether the bracket after a name, if there is one, holds its arguments.
func (p *parser) isCall(n name, role Role) bool {
	opener := p.peek()
	if opener.text == "{" && opener.partner > 1 && p.ahead(1).text == "(" && p.ahead(1).partner+2 == opener.partner {
		return role == Function || n.word || n.letter == `\Gamma` // \Gamma{(x)}
	}
	if opener.text != "(" && opener.text != "[" && opener.text != `\{` {
		return false
	}
	inside := p.peekInside()
	switch {
	case isStacked(inside) && role != Function && !n.word && canonicalStatistic(n.letter) == "":
		return false
	case role == Function || hasSeparator(inside) || canonicalStatistic(n.letter) != "":
		return true
	case role == Number:
		return false
	case opener.text == "[" && (n.letter == "E" || n.letter == "V" && p.env.Guess):
		return true
	case role == Matrix:
		return false
	case n.word && n.exponent == nil:
		return !opener.has(afterSpace) || p.choose(CallOrProduct, n.text, true)
	case n.word, opener.text == "(" && (n.letter == `\Gamma` || n.letter == `\psi`):
		return true
	}
	return p.env.Guess && !opener.has(afterSpace) && n.letter != "e" && p.guessCall(n, opener.text, inside)
}

// guessCall goes by habit: which letters name functions, and what nobody would bracket as a factor.
func (p *parser) guessCall(n name, opener string, inside []token) bool {
	isPower := n.exponent != nil && !isBracketed(n.exponent) && spell(n.exponent) != "-1"
	if isPower && !among(n.letter, "f", "g", "h", "F", `\chi`) || n.text == n.letter && n.subscripts == nil && mentions(inside, n.letter) {
		return false
	}
	lone := isSingleName(inside) && textAt(p.tokens, next(p.tokens, p.pos)) != "^"
	var usual bool
	switch {
	case opener != "(":
		usual = among(n.letter, "E", "H", "P")
	case lone && among(n.letter, "f", "g", "h", "p", "q", "F", "G", "P", `\sigma`):
		return true
	case among(n.letter, "f", "g", "h", "E", "F", "G", "P", `\Phi`, `\chi`, `\ell`, `\zeta`, `\mathbb{P}`), strings.HasPrefix(n.letter, `\mathcal`):
		usual = true
	case n.exponent == nil && len(inside) > 0 && find(inside[next(inside, 0):], kindSign) < 0:
		usual = lone || among(n.letter, "p", "q", "H", "L", "M", `\phi`, `\varphi`) && len(inside) < 8
	}
	return p.choose(CallOrProduct, strings.TrimRight(n.text, "'"), usual)
}

func among[T comparable](x T, choices ...T) bool { return slices.Contains(choices, x) }

// mentions reports whether a letter stands for a number in tokens, as t does in t(t + 4).
func mentions(tokens []token, letter string) bool {
	for i := range tokens {
		if after := textAt(tokens, i+1); tokens[i].text == letter && after != "(" && after != "_" && after != "'" &&
			(after != "^" || textAt(tokens, i+3) != "-") {
			return true
		}
	}
	return false
}

// isSingleName reports whether tokens are one symbol or one number, which nobody would bracket as a factor.
func isSingleName(tokens []token) bool {
	operands := 0
	for i := 0; i < len(tokens); i = next(tokens, i) {
		switch t := &tokens[i]; {
		case t.kind == kindScript && t.text != "'" && i+1 < len(tokens):
			i++
		case t.kind == kindAccent || t.text == "'" || t.kind == kindDigit && i > 0 && tokens[i-1].kind == kindDigit:
		case t.isName() || t.kind == kindDigit || t.text == "{":
			operands++
		default:
			return false
		}
	}
	return operands == 1
}

// callArguments reads the bracket after a function.
func (p *parser) callArguments() []*expr.Term {
	inside, opener, closer := p.bracket()
	p.checkPair(inside, opener, closer)
	if opener.text == "{" && isBracketed(inside) {
		inside = inside[1 : len(inside)-1]
	}
	if i := find(inside, kindOther); i >= 0 && (inside[i].text == `\over` || inside[i].text == `\choose`) {
		return []*expr.Term{p.group(inside)}
	}
	return p.argumentList(inside)
}

// call reads the arguments of the function n, whose name starts at position start.
func (p *parser) call(n name, role Role, start int) *expr.Term {
	var args []*expr.Term
	if isErrorFunction(n) && !p.isCall(n, role) {
		args = []*expr.Term{p.functionArgument(n.text, start)}
	} else {
		args = p.callArguments()
	}
	plain := n.subscripts == nil && role != Function
	numbers := !slices.ContainsFunc(args, func(t *expr.Term) bool {
		return t.Op().IsProposition() || among(t.Op(), expr.OpGiven, expr.OpOpaque)
	})
	statistic := canonicalStatistic(n.letter)
	if role != Function && (n.letter == "E" || n.letter == "V" && p.tokens[p.pos-1].text == "]") {
		statistic = canonicalStatistic(`\mathrm{` + n.letter + "}")
	}
	var t *expr.Term
	switch {
	case statistic == Expectation && n.text == n.letter && n.subscripts == nil:
		t = p.expectation(nil, args)
	case statistic != "":
		t = apply(statistic+strings.TrimPrefix(n.text, n.letter), n.subscripts, args)
	case spell(n.exponent) == "-1" && (isErrorFunction(n) || n.letter == `\psi`):
		return apply(n.text+scriptText("^", n.exponent), n.subscripts, args)
	case n.text == `\Gamma` && n.subscripts == nil && len(args) != 2:
		t = expr.Gamma(p.only(args, n.text, start))
	case n.text == `\Gamma'` && plain && len(args) == 1:
		t = expr.Mul(expr.Gamma(args[0]), expr.Digamma(args[0]))
	case n.letter == `\psi` && plain && len(args) == 1 && numbers && len(n.text) == len(n.letter)+n.primes:
		order := expr.Int(int64(n.primes))
		if isBracketed(n.exponent) {
			order, n.exponent = p.value(n.exponent), nil
		}
		t = expr.Call(expr.OpPolygamma, order, args[0])
	case (n.text == "B" && plain || n.text == `\mathrm{B}` && n.subscripts == nil) && len(args) == 2 && numbers:
		t = expr.Call(expr.OpBeta, args...)
	case n.text == `\mathrm{erf}`:
		t = expr.Call(expr.OpErf, p.only(args, n.text, start))
	case n.text == `\mathrm{erfc}`:
		t = expr.Sub(expr.One, expr.Call(expr.OpErf, p.only(args, n.text, start)))
	case n.text == `\mathrm{defined}`:
		t = expr.Defined(p.only(args, n.text, start))
	case n.text == `\mathrm{random}`:
		t = expr.Call(expr.OpRandom, p.only(args, n.text, start))
	case slices.Contains(matrixFunctions, n.text):
		t = opaque(n.text, args...)
	case isBracketed(n.exponent) && len(args) == 1 && n.subscripts == nil && args[0].Op() == expr.OpSym:
		return expr.Call(expr.OpDeriv, apply(n.text, n.subscripts, args), args[0], p.value(n.exponent))
	case isBracketed(n.exponent):
		return opaque(n.text+scriptText("^", n.exponent), args...)
	case n.exponent != nil && (spell(n.exponent) == "-1" || n.letter == `\chi`):
		return apply(n.text+scriptText("^", n.exponent), n.subscripts, args)
	default:
		t = apply(n.text, n.subscripts, args)
	}
	return p.raised(t, n.exponent)
}

var matrixFunctions = []string{`\mathrm{tr}`, `\mathrm{Tr}`, `\mathrm{trace}`, `\mathrm{diag}`, `\mathrm{vec}`, `\mathrm{rank}`, `\mathrm{rk}`}

// apply calls a function. The indices of f_i(x) come first among its arguments,
// so that a sum over i sees them, and its name ends in one _ for each.
func apply(function string, subscripts, args []*expr.Term) *expr.Term {
	return expr.Apply(function+strings.Repeat("_", len(subscripts)), slices.Concat(subscripts, args)...)
}

// only is the argument of a function that takes one.
func (p *parser) only(args []*expr.Term, function string, start int) *expr.Term {
	if len(args) > 1 || args[0].Op() == expr.OpGiven {
		panic(errorAt(p.since(start), Malformed, "%s takes one argument", function))
	}
	return args[0]
}

// expectation is E[x] or ⟨x⟩. With several arguments, the latter is an inner product.
func (p *parser) expectation(sub []token, args []*expr.Term) *expr.Term {
	switch {
	case len(args) > 1:
		return opaque(`\langle\rangle`, args...)
	case sub != nil:
		return expr.Apply(Expectation+scriptText("_", sub), args...)
	case args[0].Op() == expr.OpGiven:
		return expr.Apply(Expectation, args...)
	}
	return expr.Call(expr.OpExpect, args[0])
}

// function reads the scripts and the argument of \sin and its kin.
func (p *parser) function(command string) *expr.Term {
	start := p.pos - 1
	s := p.scripts()
	_, elementary := functionOps[command]
	isExtreme := (command == `\min` || command == `\max`) && s.sub == nil
	switch {
	case isExtreme && p.peek().kind == kindOpen:
		return extreme(command, p.callArguments())
	case !elementary && reciprocals[command] == nil || s.primes > 0 || s.sub != nil && command != `\log`:
		if s.sub != nil {
			command += scriptText("_", s.sub)
		}
		if p.peek().kind == kindOpen && hasSeparator(p.peekInside()) {
			return opaque(command, p.callArguments()...)
		}
		return p.raised(opaque(command, p.term()), s.sup)
	}
	if inverse := `\arc` + command[1:]; s.sup != nil && spell(s.sup) == "-1" {
		if _, known := functionOps[inverse]; !known {
			p.cannot("cannot read the inverse of %s", command)
		}
		command, s.sup = inverse, nil
	}
	x := p.functionArgument(command, start)
	if among(command, `\sin`, `\cos`, `\tan`, `\cot`) && !slices.Contains(p.bound, `\pi`) {
		x = x.With(`\pi`, expr.Pi) // an angle has the constant, even where π is also a probability
	}
	var t *expr.Term
	if quotient := reciprocals[command]; quotient != nil {
		t = quotient(x)
	} else if t = expr.Call(functionOps[command], x); s.sub != nil && spell(s.sub) != "e" {
		t = expr.Div(t, expr.Log(p.value(s.sub)))
	} else if base := roundBase(x); command == `\log` && s.sub == nil && p.env.Guess && base != nil && p.choose(LogarithmBase, base.String(), false) {
		t = expr.Div(t, expr.Log(base))
	}
	return p.raised(t, s.sup)
}

// roundBase is 10 or 2 if x is written as the square of it or a higher power, so that its logarithm may be meant to be whole.
func roundBase(x *expr.Term) *expr.Term {
	for _, base := range []int64{10, 2} {
		for power := base * base; power < 1<<40; power *= base {
			if x.IsInt(power) {
				return expr.Int(base)
			}
		}
	}
	return nil
}

var reciprocals = map[string]func(*expr.Term) *expr.Term{
	`\cot`:  func(x *expr.Term) *expr.Term { return expr.Div(expr.Call(expr.OpCos, x), expr.Call(expr.OpSin, x)) },
	`\coth`: func(x *expr.Term) *expr.Term { return expr.Div(expr.Call(expr.OpCosh, x), expr.Call(expr.OpSinh, x)) },
	`\sec`:  func(x *expr.Term) *expr.Term { return expr.Div(expr.One, expr.Call(expr.OpCos, x)) },
	`\csc`:  func(x *expr.Term) *expr.Term { return expr.Div(expr.One, expr.Call(expr.OpSin, x)) },
}

func extreme(command string, args []*expr.Term) *expr.Term {
	if len(args) < 2 || len(args) > MaxDepth || list(args...).Uses(expr.OpOpaque, expr.OpGiven) {
		return opaque(command, args...)
	}
	op := expr.OpMin
	if command == `\max` {
		op = expr.OpMax
	}
	t := args[0]
	for _, arg := range args[1:] {
		t = expr.Call(op, t, arg)
	}
	return t
}

// functionArgument reads a bracket, or else the factors that are written close after the function: \sin 2u.
func (p *parser) functionArgument(command string, start int) *expr.Term {
	if t := p.peek(); t.text == "(" || t.text == "[" || t.text == `\{` || t.text == "{" && !p.isDressedName() {
		if !p.suffixIsInside(command) && !isStacked(p.peekInside()) {
			return p.only(p.callArguments(), command, start)
		}
		return p.factor()
	}
	factors := []*expr.Term{p.withoutDots(p.signed((*parser).factor), start)}
	for p.startsFactor() && !p.atOperator() {
		t, first := p.peek(), factors[0].Op()
		close := !t.has(afterSpace) && t.text != `\frac` && first != expr.OpDiv && first != expr.OpApply && first != expr.OpGamma &&
			(t.kind != kindOpen || first == expr.OpNum && !t.has(afterBlank))
		if len(factors) == 1 && !p.choose(ArgumentReach, command, close) || len(factors) > 1 && !close {
			break
		}
		factors = append(factors, p.factor())
	}
	x := expr.Mul(factors...)
	if p.peek().text == "/" && p.ahead(1).kind != kindFunction && p.choose(ArgumentReach, "/", false) {
		p.pos++
		return expr.Div(x, p.divisor(x))
	}
	return x
}

// suffixIsInside reports whether what follows the next bracket belongs to the argument.
// \ln(n-1)! and \ln(1-p)^n are logarithms of a factorial and a power, but \ln(x)^2 is usually a square.
func (p *parser) suffixIsInside(command string) bool {
	end := next(p.tokens, p.pos)
	switch textAt(p.tokens, end) {
	case "!":
		return true
	case "^":
		square := textAt(p.tokens, end+1) == "2" || textAt(p.tokens, end+2) == "2" && textAt(p.tokens, end+3) == "}"
		return p.choose(ArgumentReach, command+"^", p.peek().text == "{" || command == `\log` && !square)
	}
	return false
}
