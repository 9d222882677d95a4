package latex

import (
	"slices"

	"github.com/ergo/ergo/expr"
)

// phrase reads anything: an expression, a list of them, or a proposition.
func (p *parser) phrase() *expr.Term {
	premise := p.joined(`\lor`, "or", expr.Or, (*parser).conjunction)
	if !p.accept(`\Rightarrow`) {
		return premise
	}
	p.descend()
	t := expr.Implies(p.asProposition(premise), p.asProposition(p.phrase()))
	p.depth--
	return t
}

func (p *parser) conjunction() *expr.Term {
	return p.joined(`\land`, "and", expr.And, (*parser).clause)
}

// joined reads parts with a connective between them. Commas join a conjunction too.
func (p *parser) joined(connective, word string, join func(...*expr.Term) *expr.Term, part func(*parser) *expr.Term) *expr.Term {
	first := part(p)
	var parts []*expr.Term
	for {
		start := p.pos
		comma := word == "and" && p.accept(",")
		if p.peek().is(kindProse, word) || p.peek().text == connective {
			p.pos++
		} else if !comma || p.peek().kind == kindProse {
			p.pos = start
			break
		}
		parts = append(parts, p.asProposition(part(p)))
	}
	if parts == nil {
		return first
	}
	return join(slices.Insert(parts, 0, p.asProposition(first))...)
}

func (p *parser) asProposition(t *expr.Term) *expr.Term {
	if !t.Op().IsProposition() {
		p.cannot("a relation, such as = or >, is missing")
	}
	return t
}

// clause reads a quantified proposition, a chain of relations, or a lone side.
func (p *parser) clause() *expr.Term {
	if p.accept(`\forall`) {
		p.descend()
		defer func() { p.depth-- }()
		variable := p.variable()
		if p.accept(":") || p.accept(",") {
			return variable.bind(p, expr.OpForAll, p.asProposition(p.binding(variable, (*parser).phrase)))
		}
		return variable.bind(p, expr.OpForAll, p.asProposition(p.binding(variable, (*parser).clause)))
	}
	return p.chain(func(p *parser, afterSign bool) *expr.Term {
		var last *expr.Term
		items := p.items(
			func() bool {
				return (last == nil || !last.Op().IsProposition()) && !(afterSign && startsStatement(p.tokens, p.pos))
			},
			func(p *parser) *expr.Term { last = p.sum(); return last })
		if !afterSign && p.env.Guess && (p.accept("|") || p.accept(`\mid`)) { // X | Y ∼ …
			return expr.Call(expr.OpGiven, list(items...), list(p.items(always, (*parser).item)...))
		}
		if len(items) == 1 {
			return items[0]
		}
		return list(items...)
	})
}

// chain reads sides with signs between them, as the conjunction of its links.
func (p *parser) chain(side func(p *parser, afterSign bool) *expr.Term) *expr.Term {
	left := side(p, false)
	if p.peek().kind != kindRelation {
		return left
	}
	var links []*expr.Term
	for p.peek().kind == kindRelation {
		sign := p.take()
		right := side(p, true)
		link := Relate(left, Relation(sign.text), right)
		if link == nil && p.env.Guess {
			link = opaque(sign.text, left, right)
		} else if link == nil {
			panic(errorAt(sign.span, Unreadable, "cannot read this use of %s as a proposition", sign.text))
		}
		links, left = append(links, link), right
	}
	return expr.And(links...)
}

// item reads one argument of a function, which may be an event such as X = 1.
func (p *parser) item() *expr.Term {
	return p.chain(func(p *parser, _ bool) *expr.Term { return p.sum() })
}

// items reads a list, for as long as more allows each comma. Dots in it become a Run.
func (p *parser) items(more func() bool, item func(*parser) *expr.Term) []*expr.Term {
	start := p.pos
	var items []*expr.Term
	for {
		if p.peek().kind == kindProse && len(p.tokens) == 1 && p.env.Guess { // Pr(\text{it rains})
			items = append(items, opaque(`\text{`+p.take().text+"}"))
		} else if p.peek().kind == kindDots && p.ahead(1).kind != kindSign {
			p.pos++
			items = append(items, dots)
			if p.startsFactor() { // x_1, …x_N
				continue
			}
		} else {
			items = append(items, item(p))
		}
		if p.peek().text != "," || !more() {
			return p.fillDots(expr.OpList, items, start)
		}
		p.pos++
	}
}

func always() bool { return true }

// argumentList reads what a call's bracket encloses. A bar or a semicolon parts it into an expr.OpGiven.
func (p *parser) argumentList(tokens []token) []*expr.Term {
	return p.within(tokens, func(p *parser) *expr.Term {
		before := p.items(always, (*parser).item)
		if p.accept(`\|`) || p.peek().text == "|" && p.ahead(1).text == "|" && p.accept("|") && p.accept("|") {
			return list(append(before, p.items(always, (*parser).item)...)...) // KL(p ‖ q)
		}
		var after []*expr.Term
		for p.accept("|") || p.accept(`\mid`) || p.accept(";") || p.accept(":") {
			if p.pos == len(p.tokens) { // a density with no parameters
				break
			}
			after = append(after, p.items(always, (*parser).item)...)
		}
		if after != nil {
			return list(expr.Call(expr.OpGiven, list(before...), list(after...)))
		}
		return list(before...)
	}).Args()
}

// hasSeparator reports whether a bracket with these contents can only hold a function's arguments.
func hasSeparator(tokens []token) bool {
	for i := 0; i < len(tokens); i = next(tokens, i) {
		switch t := &tokens[i]; {
		case t.kind == kindComma || t.kind == kindRelation:
			return true
		case t.kind == kindBar && (i+1 == len(tokens) || tokens[i+1].kind != kindScript):
			if i = closingBar(tokens, i); i < 0 {
				return true
			}
		}
	}
	return false
}

// closingBar is the index of the bar that closes the one at tokens[i], or −1.
// A bar closes if an operand ends just before it, and otherwise opens another.
func closingBar(tokens []token, i int) int {
	if tokens[i].text == `\mid` {
		return -1
	}
	depth, afterOperand := 1, false
	for j := i + 1; j < len(tokens) && depth <= MaxDepth; j = next(tokens, j) {
		switch t := &tokens[j]; {
		case t.kind == kindComma || t.kind == kindRelation || t.text == `\mid`:
			return -1
		case t.text != tokens[i].text:
			afterOperand = t.kind == kindOpen || t.endsOperand() || tokens[j-1].kind == kindScript
		case !afterOperand:
			depth++
		case depth == 1:
			return j
		default:
			depth--
		}
	}
	return -1
}
