package latex

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// A variable is what a binder binds: a symbol, or one member of a family taken as a symbol.
type variable struct {
	name   string
	member *expr.Term
}

func (p *parser) variable() variable { return p.variableOf(p.name()) }

func (p *parser) variableOf(n name, other *expr.Term) variable {
	if other != nil || n.exponent != nil {
		p.cannot("cannot use this as a variable")
	}
	if n.subscripts == nil {
		return variable{name: n.text}
	}
	member := expr.Index(n.text, n.subscripts...)
	return variable{Format(member), member}
}

func (p *parser) variableIn(tokens []token) (v variable) {
	p.within(tokens, func(p *parser) *expr.Term { v = p.variable(); return nil })
	return v
}

// binding reads with v known to be a number.
func (p *parser) binding(v variable, read func(*parser) *expr.Term) *expr.Term {
	p.bound = append(p.bound, v.name)
	t := read(p)
	p.bound = p.bound[:len(p.bound)-1]
	return t
}

// bind makes a binder of v.
func (v variable) bind(p *parser, op expr.Op, body *expr.Term, bounds ...*expr.Term) *expr.Term {
	if body == dots {
		p.cannot("cannot tell what the dots stand for")
	}
	if v.member != nil {
		body = expr.Replace(body, v.member, expr.Sym(v.name))
		for part := range body.All() {
			if part.Op() == expr.OpIndex && part.Name() == v.member.Name() && (part.Uses(expr.OpSym) || v.member.Uses(expr.OpSym)) {
				p.cannot("cannot tell whether %s is the variable %s", Format(part), v.name)
			}
		}
	}
	if v.name == `\pi` && body.Uses(expr.OpPi) {
		body = expr.Replace(body, expr.Pi, expr.Sym(v.name))
	}
	return expr.New(op, v.name, append([]*expr.Term{body}, bounds...)...)
}

// An indexRange is what the scripts of a sum or a product say.
type indexRange struct {
	variables []variable
	from, to  *expr.Term
	only      []token // a further condition on the index
}

// series reads a sum or a product, after its sign.
func (p *parser) series(op expr.Op) *expr.Term {
	sign := p.tokens[p.pos-1].span
	s := p.scripts()
	if op == expr.OpSum && s.sup == nil && find(s.sub, kindDots) >= 0 && find(s.sub, kindSign) >= 0 {
		return p.sumOverCounts(s.sub)
	}
	r := p.indexRange(s)
	outer, summed := len(p.bound), p.summed
	for _, v := range r.variables {
		p.bound = append(p.bound, v.name)
		if op == expr.OpSum {
			p.summed = v.name
		}
	}
	var ends func() bool
	if op == expr.OpProd && p.env.Guess && len(r.variables) == 1 && r.variables[0].member == nil {
		ends = p.productEnd(r.variables[0].name)
	}
	body := p.withoutDots(p.signed(func(p *parser) *expr.Term { return p.termUntil(ends) }), p.pos-1)
	if op == expr.OpSum && p.env.Guess && len(r.variables) == 1 {
		body = p.withLaterTerms(body, r.variables[0].name)
	}
	if r.only != nil {
		body = restricted(op, body, p.within(r.only, (*parser).phrase))
	}
	p.bound, p.summed = p.bound[:outer], summed
	if r.variables == nil {
		r.variables = []variable{{name: p.impliedIndex(body, sign)}}
	}
	for _, v := range slices.Backward(r.variables) {
		body = v.bind(p, op, body, r.from, r.to)
	}
	return body
}

// productEnd offers the reading of \prod_k a_k \cdot c that stops after the last factor with the index in it.
// That is the usual reading if another product follows. The result says whether to stop at the next token.
func (p *parser) productEnd(index string) func() bool {
	const farthest = 2000 // tokens to look ahead
	last, anotherFollows, start := -1, false, p.pos
	for i := p.pos; i < len(p.tokens); i = next(p.tokens, i) {
		t := &p.tokens[i]
		if i-p.pos > farthest {
			return nil
		}
		if among(t.kind, kindRelation, kindComma) || t.kind == kindSign && i > p.pos && !among(p.tokens[i-1].kind, kindScript, kindTimes) {
			break
		}
		anotherFollows = anotherFollows || t.text == `\prod`
		if bindsAfresh(p.tokens, i, index) {
			break
		}
		if mentionsFreely(p.tokens[i:next(p.tokens, i)], index) {
			last, anotherFollows = i, false
		}
	}
	return func() bool {
		if p.pos <= last || p.peek().kind != kindTimes && !p.startsFactor() {
			return false
		}
		last = len(p.tokens)
		bracketed := p.tokens[start].kind == kindOpen && next(p.tokens, start) == p.pos
		return p.choose(OperatorReach, `\prod`, anotherFollows || p.env.Guess && (bracketed || p.peek().kind == kindTimes))
	}
}

// bindsAfresh reports whether a sum or a product over index starts at tokens[i].
func bindsAfresh(tokens []token, i int, index string) bool {
	return among(tokens[i].text, `\prod`, `\sum`) && textAt(tokens, i+1) == "_" && (textAt(tokens, i+2) == index || textAt(tokens, i+3) == index)
}

// mentionsFreely reports whether tokens have index before they bind it afresh.
func mentionsFreely(tokens []token, index string) bool {
	for i := 0; i < len(tokens) && !bindsAfresh(tokens, i, index); i++ {
		if tokens[i].text == index {
			return true
		}
	}
	return false
}

// withLaterTerms offers the reading of \sum_k a_k + b_k in which the brackets were left out.
func (p *parser) withLaterTerms(body *expr.Term, index string) *expr.Term {
	for p.peek().kind == kindSign && !slices.Contains(p.bound[:len(p.bound)-1], index) {
		end := p.pos + 1
		for end < len(p.tokens) && p.tokens[end].kind != kindSign && p.tokens[end].kind != kindRelation {
			end = next(p.tokens, end)
		}
		later := p.tokens[p.pos+1 : end]
		i := slices.IndexFunc(later, func(t token) bool { return t.text == index || t.text == `\sum` || t.text == `\prod` })
		if i < 0 || later[i].text != index || !p.choose(OperatorReach, index, false) {
			break
		}
		body = expr.Add(body, p.signed((*parser).term))
	}
	return body
}

// restricted is a term of a sum or a product that counts only where a condition holds.
func restricted(op expr.Op, body, condition *expr.Term) *expr.Term {
	neutral := expr.Zero
	if op == expr.OpProd {
		neutral = expr.One
	}
	return expr.Call(expr.OpCases, body, condition, neutral, expr.True)
}

func (p *parser) indexRange(s scripts) indexRange {
	r := indexRange{from: expr.Blank, to: expr.Blank}
	if s.sup != nil {
		r.to = p.value(s.sup)
	}
	sub := s.sub
	if len(sub) > 1 && sub[0].text == `\substack` && sub[1].text == "{" {
		sub = sub[2 : next(sub, 1)-1]
	} else if len(sub) > 0 && sub[0].has(environment) {
		sub = sub[1:sub[0].partner]
	}
	if len(sub) == 0 {
		return r
	}
	sign := find(sub, kindRelation)
	for i := max(sign, 0); i < len(sub); i = next(sub, i) {
		if sub[i].kind == kindRow || sign >= 0 && sub[i].kind == kindComma && startsStatement(sub, i) {
			sub, r.only = sub[:i], sub[i+1:]
			break
		}
	}
	parts := split(sub, kindRelation)
	variables := func(tokens []token) {
		for _, item := range split(tokens, kindComma) {
			r.variables = append(r.variables, p.variableIn(item))
		}
	}
	if set, found := strings.CutPrefix(sub[0].text, `\mathcal{`); found && len(sub) == 1 { // y runs over 𝒴
		r.variables = []variable{{name: strings.ToLower(set[:1])}}
		r.from, r.to = wholeRange(opaque(sub[0].text))
		return r
	}
	if sign = find(sub, kindRelation); sign < 0 {
		variables(sub)
		return r
	}
	relation := Relation(sub[sign].text)
	if len(parts) == 3 && (relation == Less || relation == LessEqual) {
		if second := Relation(sub[len(sub)-len(parts[2])-1].text); second == Less || second == LessEqual {
			variables(parts[1])
			r.from, r.to = shifted(p.value(parts[0]), relation == Less, 1), shifted(p.value(parts[2]), second == Less, -1)
			return r
		}
	}
	if len(parts) != 2 {
		p.cannot("cannot read the range of this index")
	}
	variables(parts[0])
	limit := p.within(parts[1], (*parser).phrase)
	switch {
	case relation == Equal && limit.Op() != expr.OpList && !isOpaque(limit, Run):
		r.from = limit
	case (relation == GreaterEqual || relation == Greater) && limit.Op() == expr.OpNum:
		if r.from = shifted(limit, relation == Greater, 1); s.sup == nil {
			r.to = expr.Inf
		}
	case relation == In || relation == Equal:
		if relation == Equal {
			limit = opaque(Set, expr.Operands(expr.OpList, limit)...)
		}
		r.from, r.to = wholeRange(limit)
	default:
		r.from = opaque(Where, opaque(sub[sign].text, expr.Sym(r.variables[0].name), limit))
		r.to = r.from
	}
	return r
}

// wholeRange gives the bounds of a sum over a set.
func wholeRange(set *expr.Term) (from, to *expr.Term) {
	if e, ok := extentOf(set); ok && e.whole {
		return e.from, e.to
	}
	if isOpaque(set, Set) {
		if in := oneOf(expr.Blank, set.Args()); in.Op() == expr.OpAnd && len(in.Args()) == 3 {
			return in.Arg(1).Arg(0), in.Arg(2).Arg(1)
		}
	}
	return opaque(Range, set), opaque(Range, set)
}

// shifted moves a strict bound of an integer by one.
func shifted(bound *expr.Term, strict bool, by int64) *expr.Term {
	if !strict || expr.Infinity(bound) != 0 {
		return bound
	}
	return plus(bound, by)
}

// impliedIndex is the index of a sum that names none: the one subscript that nothing else binds.
func (p *parser) impliedIndex(body *expr.Term, sign Span) string {
	var candidates []string
	for part := range body.All() {
		if part.Op() != expr.OpIndex {
			continue
		}
		for _, name := range expr.FreeSymbols(part.Args()...) {
			if len(candidates) < 2 && !slices.Contains(p.bound, name) && !slices.Contains(candidates, name) && body.Has(name) {
				candidates = append(candidates, name)
			}
		}
	}
	if len(candidates) != 1 {
		panic(errorAt(sign, Unreadable, "cannot tell which index this runs over"))
	}
	return candidates[0]
}

// sumOverCounts reads the rest of \sum_{m_1 + \cdots + m_K = N}.
func (p *parser) sumOverCounts(sub []token) *expr.Term {
	total := p.within(sub, (*parser).phrase)
	if total.Op() == expr.OpEq && total.Arg(0).Op() == expr.OpSum {
		sum := total.Arg(0)
		if family := sum.Body().Name(); sum.Arg(1).IsInt(1) && sum.Body().Equal(expr.Index(family, expr.Sym(sum.Name()))) {
			return variable{name: family}.bind(p, expr.OpCounts, p.signed((*parser).term), sum.Arg(2), total.Arg(1))
		}
	}
	p.cannot("cannot read the range of this sum")
	return nil
}

// limit reads a limit, after \lim.
func (p *parser) limit() *expr.Term {
	sub := p.scripts().sub
	arrow := find(sub, kindRelation)
	if arrow < 0 || arrow == len(sub)-1 {
		p.cannot("cannot read where this limit is taken")
	}
	side, known := map[string]int64{`\to`: 0, `\uparrow`: -1, `\downarrow`: 1}[sub[arrow].text]
	if !known {
		p.cannot("cannot read where this limit is taken")
	}
	point := sub[arrow+1:]
	for _, suffix := range []string{"^{+}", "^{-}", "^+", "^-", "_+", "_-", "+0", "-0", "+", "-"} {
		if n := len(point) - len(suffix); n >= 0 && spell(point[n:]) == suffix && (n > 0 || suffix[len(suffix)-1] == '0') {
			if side = 1; strings.Contains(suffix, "-") {
				side = -1
			}
			if n > 0 {
				point = point[:n]
			} else {
				point = point[1:] // x → +0
			}
			break
		}
	}
	v := p.variableIn(sub[:arrow])
	at := p.value(point)
	return v.bind(p, expr.OpLimit, p.binding(v, func(p *parser) *expr.Term { return p.signed((*parser).term) }), at, expr.Int(side))
}

// evaluated is [F]_a^b, or F|_{x=a}. At an infinite end it takes the limit.
func (p *parser) evaluated(body *expr.Term, s scripts) *expr.Term {
	if s.sub == nil {
		p.cannot("cannot read where this is evaluated")
	}
	var v variable
	var ends []*expr.Term
	for _, end := range [][]token{s.sub, s.sup} {
		if sign := find(end, kindRelation); sign >= 0 && end[sign].text == "=" {
			v, end = p.variableIn(end[:sign]), end[sign+1:]
		}
		if end != nil {
			ends = append(ends, p.value(end))
		}
	}
	if v.name == "" {
		v.name = p.impliedVariable(body, ends...)
	}
	for i, end := range ends {
		if ends[i] = v.bind(p, expr.OpAt, body, end); expr.Infinity(end) != 0 {
			ends[i] = v.bind(p, expr.OpLimit, body, end, expr.Zero)
		}
	}
	if len(ends) == 1 {
		return ends[0]
	}
	return expr.Sub(ends[1], ends[0])
}

// impliedVariable is the one in which body is differentiated or evaluated, where the notation does not name it.
func (p *parser) impliedVariable(body *expr.Term, ends ...*expr.Term) string {
	var argued []string
	for part := range body.All() {
		if part.Op() == expr.OpApply && len(part.Args()) == 1 && part.Arg(0).Op() == expr.OpSym {
			argued = append(argued, part.Arg(0).Name())
		}
	}
	for _, name := range slices.Concat(p.source.scan().integrated, p.env.Variables, argued) {
		if body.Has(name) {
			return name
		}
	}
	free := expr.FreeSymbols(body)
	if len(free) > 1 {
		free = slices.DeleteFunc(free, list(ends...).Has)
	}
	switch {
	case len(free) == 1:
		return free[0]
	case slices.Contains(free, "x"):
		return "x"
	}
	p.cannot("cannot tell which variable is meant")
	return ""
}
