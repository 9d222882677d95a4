package latex

import (
	"slices"
	"sync"

	"github.com/ergo/ergo/expr"
)

// A parser reads tokens by recursive descent. It gives up by panicking with an *Error, which read recovers.
type parser struct {
	env    Env
	source *source
	other  []Doubt // where to take the other reading
	doubts []Doubt // those met so far

	frame
	depth int
	bound []string // the variables of the enclosing binders
}

// A frame is the state that starts afresh inside each bracket.
type frame struct {
	tokens    []token
	pos       int
	around    Span          // where to report an error if there are no tokens
	integrals int           // how many integrals await their differential
	summed    string        // the index of the sum whose term is being read
	found     *differential // one that was met in a numerator
}

// A source is the whole formula, which hints at how to read any one side of it.
type source struct {
	tokens     []token
	scanned    sync.Once
	indices    map[string]bool // the letters in the scripts of sums and products
	hasPairs   bool            // some subscript is a row and a column, as 21 and 1k are
	integrated []string        // the variables of differentials
}

func (s *source) scan() *source {
	s.scanned.Do(func() {
		s.indices = map[string]bool{}
		for i := 0; i+2 <= len(s.tokens); i++ {
			switch t := &s.tokens[i]; {
			case t.text == "d" && s.tokens[i+1].kind == kindLetter && !slices.Contains(s.integrated, s.tokens[i+1].text):
				s.integrated = append(s.integrated, s.tokens[i+1].text)
			case t.text == "_" && s.tokens[i+1].partner == 3 && s.tokens[i+2].kind == kindDigit:
				s.hasPairs = s.hasPairs || spell(s.tokens[i+2:i+4]) == "21" || s.tokens[i+2].text == "1" && s.tokens[i+3].kind == kindLetter
			case t.text == `\sum` || t.text == `\prod`:
				for i+2 < len(s.tokens) && s.tokens[i+1].kind == kindScript {
					end := next(s.tokens, i+2)
					for j := i + 2; j < end; j++ {
						if s.indices[s.tokens[j].text] = true; s.tokens[j].text == "_" && j+1 < end {
							j = next(s.tokens, j+1) - 1
						}
					}
					i = end - 1
				}
			}
		}
	})
	return s
}

func (p *parser) read(tokens []token, span Span) (t *expr.Term, err *Error) {
	if err := firstError(tokens); err != nil {
		return nil, err
	}
	defer func() {
		if r := recover(); r != nil {
			var ours bool
			if err, ours = r.(*Error); !ours {
				panic(r)
			}
		}
	}()
	p.around = span
	whole := p.bounded(p.within(tokens, (*parser).phrase), len(tokens))
	if whole.Uses(expr.OpList, expr.OpCases, expr.OpEq, expr.OpNe, expr.OpLt, expr.OpLe,
		expr.OpInteger, expr.OpDefined, expr.OpRandom, expr.OpAnd, expr.OpOr) {
		p.checkSorts(whole)
	}
	return whole, nil
}

// checkSorts refuses a proposition or a list where a number belongs, as in 2(x > 0), and a number where a condition does.
func (p *parser) checkSorts(t *expr.Term) {
	for i, arg := range t.Args() {
		takesAnything := among(t.Op(), expr.OpApply, expr.OpOpaque, expr.OpLambda, expr.OpList, expr.OpGiven,
			expr.OpAnd, expr.OpOr, expr.OpImplies, expr.OpForAll)
		isCondition := t.Op() == expr.OpCases && i%2 == 1
		switch isProposition := arg.Op().IsProposition(); {
		case isCondition && !isProposition && arg.Op() != expr.OpOpaque:
			p.cannot("cannot read the condition of a case")
		case !takesAnything && !isCondition && (isProposition || among(arg.Op(), expr.OpList, expr.OpGiven)):
			p.cannot("a relation or a list stands where a number belongs")
		}
		p.checkSorts(arg)
	}
}

// within reads all of tokens with read, and then goes on where it was.
func (p *parser) within(tokens []token, read func(*parser) *expr.Term) *expr.Term {
	outer := p.frame
	p.frame = frame{tokens: tokens, around: p.here()}
	t := read(p)
	if p.peek().kind != kindEnd {
		p.unexpected()
	}
	p.frame = outer
	return t
}

// value reads all of tokens as one expression.
func (p *parser) value(tokens []token) *expr.Term { return p.within(tokens, (*parser).sum) }

var endOfInput token

func (p *parser) peek() *token { return p.ahead(0) }

func (p *parser) ahead(n int) *token {
	if p.pos+n < len(p.tokens) {
		return &p.tokens[p.pos+n]
	}
	return &endOfInput
}

func (p *parser) take() *token {
	t := p.peek()
	p.pos = min(p.pos+1, len(p.tokens))
	return t
}

func (p *parser) accept(text string) bool {
	found := p.peek().text == text && p.peek().kind != kindProse
	if found {
		p.pos++
	}
	return found
}

// here is the span of the next token, or of the last if there is none.
func (p *parser) here() Span {
	if len(p.tokens) == 0 {
		return p.around
	}
	return p.tokens[min(p.pos, len(p.tokens)-1)].span
}

// since is the span of what has been read from position start on.
func (p *parser) since(start int) Span { return spanOf(p.tokens[start:max(p.pos, start+1)]) }

func (p *parser) cannot(format string, args ...any) {
	panic(errorAt(p.here(), Unreadable, format, args...))
}

func (p *parser) unexpected() {
	switch t := p.peek(); t.kind {
	case kindEnd:
		p.cannot("an expression is missing")
	case kindProse:
		p.cannot("cannot read the words %q as mathematics", t.text)
	default:
		p.cannot("cannot read %s here", t.text)
	}
}

// choose records a doubt. It returns usual, unless the caller has asked for the other reading.
func (p *parser) choose(kind DoubtKind, name string, usual bool) bool {
	doubt := Doubt{kind, name, usual}
	if len(p.doubts) < maxDoubts && !slices.Contains(p.doubts, doubt) {
		p.doubts = append(p.doubts, doubt)
	}
	return usual != slices.Contains(p.other, doubt)
}

const maxDoubts = 64

func (p *parser) descend() {
	if p.depth++; p.depth > MaxDepth {
		panic(tooDeep(p.here()))
	}
}

// bracket takes the bracket that comes next and returns what it encloses.
func (p *parser) bracket() (inside []token, opener, closer *token) {
	start := p.pos
	p.pos = next(p.tokens, start)
	return p.tokens[start+1 : p.pos-1], &p.tokens[start], &p.tokens[p.pos-1]
}

// peekInside is what the next bracket encloses.
func (p *parser) peekInside() []token { return p.tokens[p.pos+1 : next(p.tokens, p.pos)-1] }

// argument takes a TeX argument: a group, or else one token. It is nil if there is none.
func (p *parser) argument() []token {
	start := p.pos
	switch t := p.peek(); {
	case t.text == "{":
		inside, _, _ := p.bracket()
		return inside
	case t.kind == kindEnd || t.kind == kindScript && t.text != "'" || t.kind == kindRelation || t.kind == kindComma:
		return nil
	case t.kind == kindOpen:
		p.bracket()
	case t.kind == kindAccent || t.text == `\sqrt` || t.text == `\frac`:
		p.descend()
		p.pos++
		p.argument()
		if t.text == `\frac` {
			p.argument()
		}
		p.depth--
	default:
		p.pos++
	}
	return p.tokens[start:p.pos]
}

// arguments takes the two arguments of the command that has just been read.
func (p *parser) arguments(command *token) (first, second []token) {
	if first, second = p.argument(), p.argument(); first == nil || second == nil {
		kind := Malformed
		if len(p.source.tokens) == 1 { // the text speaks of the command itself
			kind = Unreadable
		}
		panic(errorAt(command.span, kind, "%s takes two arguments", command.text))
	}
	return first, second
}
