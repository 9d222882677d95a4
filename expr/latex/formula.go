package latex

import (
	"github.com/ergo/ergo/expr"
)

// A Formula is what stands between one pair of maths delimiters.
type Formula struct {
	Statements []Statement // in the order in which they start
	Labels     []string    // of every \label and \tag
	Faults     []*Error    // the errors of its sides that are Malformed
}

// A Statement is a chain of sides joined by signs, over any number of rows. It may be one side alone.
type Statement struct {
	Sides  []Side // one more than Signs
	Signs  []Sign // Signs[i] stands between Sides[i] and Sides[i+1]
	Link   *Sign  // the connective that leads to it, or nil: \Rightarrow, \Leftrightarrow, \therefore, \forall, \land…
	Words  string // the words that lead to it: "where", "for all"
	Remark string // words after it that lead to nothing
	Aside  bool   // it stands in brackets after another statement, as a condition does
	Row    int    // on which it starts, from 0
	Span   Span
}

// A Relation is a sign in its usual spelling. There are others than these, such as \subset.
type Relation string

const (
	Equal        Relation = "="
	NotEqual     Relation = `\ne`
	Less         Relation = "<"
	LessEqual    Relation = `\le`
	Greater      Relation = ">"
	GreaterEqual Relation = `\ge`
	Approx       Relation = `\approx`
	Proportional Relation = `\propto`
	Distributed  Relation = `\sim`
	Defines      Relation = ":=" // the left side, by the right
	DefinedBy    Relation = "=:"
	Equivalent   Relation = `\equiv`
	In           Relation = `\in`
	To           Relation = `\to`
	Implies      Relation = `\Rightarrow`
	Iff          Relation = `\Leftrightarrow`
	Therefore    Relation = `\therefore`
	ForAll       Relation = `\forall`
)

// A Sign is a relation where it stands.
type Sign struct {
	Relation Relation
	Span     Span
	Row      int
	Cites    []string // the labels in \overset{\eqref{…}}{=}
	Note     string   // all the text over it, such as "!" or "i.i.d."
	Labels   []string // of its row
}

// A Side is an expression, or the reason why it could not be read. Several between
// commas make an expr.OpList. An empty side, as before the first sign of a formula
// that goes on from the last, has neither a Term nor an Err.
type Side struct {
	Term   *expr.Term
	Err    *Error
	Doubts []Doubt // where another reading is possible: see [Env.Reread]
	Span   Span
	Text   string // the source of Span

	tokens []token
	source *source
}

// Empty reports whether nothing is written there.
func (s *Side) Empty() bool { return len(s.tokens) == 0 }

// Reread reads side again with what e knows, taking the other reading at each of the doubts given.
// Those that do not arise in side are ignored, so that both sides of a step can be given the same.
func (e Env) Reread(side Side, other ...Doubt) Side {
	if side.Empty() {
		return side
	}
	e.Guess = true
	p := parser{env: e, source: side.source, other: other}
	side.Term, side.Err = p.read(side.tokens, side.Span)
	side.Doubts = p.doubts
	return side
}

// Proposition is what the statement says: each of its links holds. Lists are
// spread, so a, b > 0 is about both, and x = 0, 1 says that x is one of them.
// It is nil if a side has no term, or if a sign or a set has no meaning as a proposition.
func (s *Statement) Proposition() *expr.Term {
	if len(s.Signs) == 0 {
		return nil
	}
	links := make([]*expr.Term, len(s.Signs))
	for i, sign := range s.Signs {
		left, right := s.Sides[i].Term, s.Sides[i+1].Term
		if left == nil || right == nil {
			return nil
		}
		if links[i] = Relate(left, sign.Relation, right); links[i] == nil {
			return nil
		}
	}
	return expr.And(links...)
}

// Formula reads a formula of a document, with or without its \begin and \end.
// It always succeeds: a side that cannot be read carries its own error.
func (e Env) Formula(tex string) *Formula {
	tokens := e.tokens(tex)
	for len(tokens) > 1 && tokens[0].kind == kindOpen && (tokens[0].text == "{" || tokens[0].text == "array") &&
		next(tokens, 0) == len(trimPunctuation(tokens)) && find(tokens[1:tokens[0].partner], kindRelation) >= 0 {
		tokens = tokens[1:tokens[0].partner] // they only lay out the statements
	}
	var l layout
	f := &Formula{}
	for _, row := range split(tokens, kindRow) {
		f.Labels = append(f.Labels, l.addRow(row)...)
	}
	from := &source{tokens: tokens}
	f.Statements = make([]Statement, len(l.drafts))
	for i, d := range l.drafts {
		f.Statements[i] = e.finish(d, tex, from)
		for _, side := range f.Statements[i].Sides {
			if side.Err != nil && side.Err.Kind == Malformed {
				f.Faults = append(f.Faults, side.Err)
			}
		}
	}
	return f
}

// finish reads the sides of a draft.
func (e Env) finish(d *draft, tex string, from *source) Statement {
	s := d.Statement
	s.Sides = make([]Side, len(d.sides))
	for i, tokens := range d.sides {
		side := Side{tokens: trimPunctuation(withoutLayout(tokens)), source: from}
		switch {
		case !side.Empty():
			side.Span = spanOf(side.tokens)
		case i > 0:
			side.Span = Span{s.Signs[i-1].Span.End, s.Signs[i-1].Span.End}
		case len(s.Signs) > 0:
			side.Span = Span{s.Signs[0].Span.Start, s.Signs[0].Span.Start}
		}
		side.Text = tex[side.Span.Start:side.Span.End]
		s.Sides[i] = e.Reread(side)
	}
	s.Span = s.Sides[0].Span.union(s.Sides[len(s.Sides)-1].Span)
	if err := s.Sides[0].Err; len(s.Signs) == 0 && err != nil && len(s.Sides[0].tokens) <= 2 && err.Suggestion == "" && err.Kind == Malformed {
		err.Kind = Unreadable // a sentence about a bracket, or the label of an item: $($, $a)$
	}
	return s
}
