package latex

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// A differential is dx, or d(g(x)), which is g′(x) dx.
type differential struct {
	variable
	inner   *expr.Term // g(x), if any
	squared bool       // it is dσ², whose bounds are those of σ²
}

// atDifferential reports whether a differential comes next. An italic d may be a factor, so it must look like one.
func (p *parser) atDifferential() bool {
	d, after := p.peek(), p.ahead(1)
	switch {
	case !d.is(kindLetter, "d"):
		return false
	case after.text == "(" || after.text == "[":
		end := next(p.tokens, p.pos+1)
		return d.has(upright) || end == len(p.tokens) || p.tokens[end].kind == kindSign || p.tokens[end].kind == kindRelation
	case after.text == "{":
		return after.partner > 1
	}
	if after.kind != kindLetter && after.kind != kindBold && after.kind != kindAccent {
		return false
	}
	return d.has(upright) || !after.has(afterSpace) && after.text != "d" && after.text != "e"
}

// differential reads one. In d(z + \mu), the variable is the likeliest letter that body has too.
func (p *parser) differential(body *expr.Term) *differential {
	p.pos++
	if p.peek().text != "(" && p.peek().text != "[" {
		n, other := p.name()
		if other == nil && n.subscripts == nil && spell(n.exponent) == "2" {
			return &differential{name: n.text, inner: expr.Pow(expr.Sym(n.text), expr.Two), squared: true}
		}
		if p.peek().text == "(" && isSingleName(p.peekInside()) {
			p.cannot("cannot read an integral with respect to a function")
		}
		return &differential{variable: p.variableOf(n, other)}
	}
	inside, _, _ := p.bracket()
	inner := p.value(inside)
	free := expr.FreeSymbols(inner)
	for name := range strings.FieldsSeq(`z x y t u v s w r \theta`) {
		if len(free) > 1 && inner.Has(name) && body.Has(name) {
			free = []string{name}
		}
	}
	if len(free) != 1 {
		p.cannot("cannot tell which variable this differential is in")
	}
	return &differential{name: free[0], inner: inner}
}

// strayDifferential reads a differential outside an integral, as in du = 2x dx. It is nil if none comes next.
func (p *parser) strayDifferential() *expr.Term {
	if !p.atDifferential() || p.env.Names["d"] == Number && !p.peek().has(upright) {
		return nil
	}
	d, after := p.peek(), p.ahead(1)
	if p.summed != "" && after.text == p.summed && (d.has(upright | afterSpace)) && p.ahead(2).kind != kindScript {
		panic(errorAt(d.span.union(after.span), Malformed, "a sum over %s has the differential d%[1]s: was an integral meant?", p.summed))
	}
	usual := len(after.text) > 1 || strings.Contains("xyztuvwsr", after.text) || d.has(afterSpace)
	if !d.has(upright) && (!p.env.Guess || after.kind == kindOpen || !p.choose(DifferentialOrD, "d", usual)) {
		return nil
	}
	p.pos++
	return opaque(`\mathrm{d}`, p.factor())
}

// integral reads what follows a sign that stands for count integrals.
func (p *parser) integral(count int) *expr.Term {
	s := p.scripts()
	if len(s.sub) > 2 && s.sub[0].text == `\Delta` && s.sub[1].text == "_" && s.sup == nil {
		size := p.within(s.sub[1:], func(p *parser) *expr.Term { return p.value(p.script()) })
		body, d := p.integrand(1)
		return variable{name: Plain(d[0].name)}.bind(p, expr.OpSimplex, body, size)
	}
	from, to := p.integralBounds(s)
	body, differentials := p.integrand(count)
	for p.integrals == 0 && p.atDifferential() && p.ahead(1).text != p.summed { // one sign for several variables
		if s.sup != nil || len(differentials) > MaxDepth {
			p.cannot("there are more differentials than integral signs")
		}
		differentials = append(differentials, p.differential(body))
	}
	for _, d := range differentials {
		if d.squared && !(from.IsInt(0) && expr.Infinity(to) > 0) && from != expr.Blank {
			p.cannot("cannot read an integral in the square of %s between these bounds", d.name)
		}
		if len(s.sub) > 2 && s.sub[1].text == "=" && count == 1 && s.sub[0].text != d.name {
			p.cannot("cannot read bounds on %s for an integral in %s", s.sub[0].text, d.name)
		}
		if d.inner != nil {
			body = expr.Mul(body, expr.Deriv(d.inner, expr.Sym(d.name)))
		}
		if Plain(d.name) != d.name || p.env.Names[d.name] == Matrix {
			body = opaque(`\int`, body, opaque(d.name))
		} else {
			body = d.bind(p, expr.OpIntegral, body, from, to)
		}
	}
	return body
}

func (p *parser) integralBounds(s scripts) (from, to *expr.Term) {
	bound := func(tokens []token) *expr.Term {
		if sign := find(tokens, kindRelation); sign >= 0 && (tokens[sign].text == "=" || tokens[sign].text == `\in`) {
			tokens = tokens[sign+1:]
		}
		if tokens == nil {
			return expr.Blank
		}
		return p.within(tokens, (*parser).phrase)
	}
	if from, to = bound(s.sub), bound(s.sup); s.sub == nil || s.sup != nil {
		return from, to
	}
	if e, ok := extentOf(from); ok && !e.whole {
		return e.from, e.to
	}
	return opaque(Range, from), opaque(Range, from)
}

// integrand reads up to the differentials of count integrals, and those too, innermost first.
func (p *parser) integrand(count int) (body *expr.Term, differentials []*differential) {
	if p.peek().text == "{" {
		inside := p.peekInside()
		if n := len(inside); n > 1 && inside[n-2].text == "d" {
			p.bracket()
			p.within(inside, func(p *parser) *expr.Term { body, differentials = p.integrand(count); return nil })
			return body, differentials
		}
	}
	p.integrals++
	body = expr.One
	if !p.atDifferential() {
		body = p.sum()
	}
	leading := body == expr.One && p.atDifferential()
	for range count {
		if p.found != nil {
			differentials, p.found = append(differentials, p.found), nil
		} else if p.atDifferential() {
			differentials = append(differentials, p.differential(body))
		} else {
			p.cannot("cannot find the differential of this integral")
		}
	}
	p.integrals--
	if leading && p.startsFactor() && !p.atDifferential() && p.env.Guess { // ∫ dx f(x)
		body = p.term()
	}
	return body, differentials
}

func isDifferentialSign(t *token) bool { return t.is(kindLetter, "d") || t.text == `\partial` }

// derivative reads a fraction such as d²f/dx², and what it applies to if f is not in it.
// It is nil if the fraction is not one of differentials.
func (p *parser) derivative(numerator, denominator []token) *expr.Term {
	if len(numerator) == 0 || len(denominator) < 2 || !isDifferentialSign(&numerator[0]) || !isDifferentialSign(&denominator[0]) ||
		textAt(numerator, 1) == "_" {
		return nil
	}
	if k := denominator[1].kind; numerator[0].text == "d" && (k == kindScript && !denominator[0].has(upright) || among(k, kindSign, kindTimes, kindBang) ||
		find(denominator, kindSign) >= 0 || p.env.Names["d"] == Number && !denominator[0].has(upright)) {
		return nil
	}
	var order, body *expr.Term
	p.within(numerator[1:], func(p *parser) *expr.Term {
		if order = p.order(p.scripts().sup); p.pos < len(p.tokens) {
			body = p.sum()
		}
		return nil
	})
	var variables, orders []*expr.Term
	p.within(denominator, func(p *parser) *expr.Term {
		for isDifferentialSign(p.peek()) {
			p.pos++
			early := p.scripts().sup // ∂²x for ∂x²
			v, n := p.factor(), p.order(early)
			if v.Op() == expr.OpPow && early == nil && !order.IsInt(1) {
				v, n = v.Arg(0), v.Arg(1)
			}
			variables, orders = append(variables, v), append(orders, n)
		}
		return nil
	})
	if !sameValue(order, expr.Add(orders...)) {
		p.cannot("the orders above and below this derivative differ")
	}
	if body == nil {
		body = p.differentiated()
	}
	for i, v := range slices.Backward(variables) {
		body = p.differentiate(body, v, orders[i])
	}
	return body
}

// slashedDerivative reads ∂f/∂x, and in a document dy/dx. It is nil if neither comes next.
func (p *parser) slashedDerivative() *expr.Term {
	if d := p.peek(); !isDifferentialSign(d) || d.text == "d" && !d.has(upright) && !p.env.Guess {
		return nil
	}
	start, slash := p.pos, p.pos+1
	for slash < len(p.tokens) && slash-start < 40 && (p.tokens[slash].endsOperand() || among(p.tokens[slash].kind, kindOpen, kindScript)) {
		slash = next(p.tokens, slash)
	}
	end := slash + 3
	if end > len(p.tokens) || p.tokens[slash].text != "/" || p.tokens[slash+1].text != p.peek().text || !p.tokens[slash+2].isName() {
		return nil
	}
	for end+1 < len(p.tokens) && (p.tokens[end].text == "_" || p.tokens[end].text == "^") {
		end = next(p.tokens, end+1)
	}
	p.pos = end
	t := p.derivative(p.tokens[start:slash], p.tokens[slash+1:end])
	if t == nil {
		p.pos = start
	}
	return t
}

// differentiated reads the term after d/dx.
// In a document, d/dx (…) g or d/dx f · g may well leave g outside.
func (p *parser) differentiated() *expr.Term {
	start := p.pos
	if p.env.Guess && p.peek().kind != kindSign {
		end := start
		if p.peek().kind == kindOpen {
			end = next(p.tokens, start)
		}
		if end == start || textAt(p.tokens, end) == "^" {
			for end < len(p.tokens) && !among(p.tokens[end].text, `\cdot`, `\times`) && !among(p.tokens[end].kind, kindSign, kindCommand) {
				end = next(p.tokens, end)
			}
			if end == start || end == len(p.tokens) || p.tokens[end].kind != kindTimes {
				end = len(p.tokens)
			}
		}
		if p.pos = end; (p.peek().kind == kindTimes || p.startsFactor()) && p.choose(OperatorReach, "d", false) {
			return p.value(p.tokens[start:end])
		}
		p.pos = start
	}
	return p.withoutDots(p.signed((*parser).term), start)
}

func (p *parser) order(sup []token) *expr.Term {
	if sup == nil {
		return expr.One
	}
	return p.value(sup)
}

// differentiate takes a derivative in a symbol, in a member of a family, or in a power such as σ².
func (p *parser) differentiate(body, variable, order *expr.Term) *expr.Term {
	switch n, _ := order.Int64(); {
	case variable.Op() == expr.OpSym || variable.Op() == expr.OpIndex:
		return expr.Call(expr.OpDeriv, body, variable, order)
	case variable.Op() == expr.OpPow && variable.Arg(0).Op() == expr.OpSym && variable.Arg(1).IsInt(2) && 0 < n && n <= 4:
		for range n { // d/d(σ²) = (d/dσ)/(2σ)
			body = expr.Div(expr.Deriv(body, variable.Arg(0)), expr.Mul(expr.Two, variable.Arg(0)))
		}
		return body
	}
	return opaque(`\partial`, body, variable, order)
}
