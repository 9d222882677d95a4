package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// A statement is a chain of sides, or one side alone.
type statement struct {
	*latex.Statement
	formula  *formula
	sides    []*side
	steps    []int // for each sign; −1 where it only declares
	cues     cue
	kind     cue        // what the prose says that its names are
	density  bool       // a derive directive applies to it
	attached bool       // it is a condition on the statement before it in the formula
	next     *statement // in the same formula
}

// A side is an expression where it stands.
type side struct {
	*latex.Side
	formula *formula
	term    *expr.Term // nil if it cannot be read or is malformed
	named   bool       // it is a name that gets its value from the side before it
	set     bool       // it is a number to which the side before it is set
	settled bool       // term is not the usual reading of it
	chain   *statement
	links   []*link // those whose verdicts depend on it
}

// read parses the formula's statements and makes their steps. It returns the formula's labels.
func (f *formula) read(report *Report) []string {
	parsed := f.env.Formula(f.piece.Text)
	for i := range parsed.Statements {
		s := &statement{Statement: &parsed.Statements[i], formula: f, cues: f.cues}
		if i > 0 {
			last := f.statements[i-1]
			last.next = s
			sameRow := len(last.Signs) > 0 && last.Signs[len(last.Signs)-1].Row == s.Row
			s.attached = s.Aside || s.Link != nil && s.Link.Relation == latex.ForAll || sameRow && s.Link == nil && s.isCondition()
			if s.Link != nil || s.Row > last.Row && !isQuantityStatement(s) {
				s.cues &^= moods
			}
		}
		if s.Words != "" {
			said := cuesOf(s.Words)
			if said.has(cueWith) {
				said |= cueWhere
			} else if said.has(cueFor) {
				said |= cueIf
			}
			s.attached = s.attached || i > 0 && said.has(cueWhere|cueIf) && !said.has(cueThen)
			if s.cues |= said; said.has(moods) {
				s.cues = s.cues&^moods | said&moods
			}
		}
		s.makeSteps(report)
		f.statements = append(f.statements, s)
	}
	for _, s := range f.statements {
		s.noteOtherSense()
	}
	return parsed.Labels
}

// noteOtherSense finds the equations with numbers that are meant in another sense:
// 3 : 1 = 6 : 2, 1 km = 1000 m, 17 ÷ 5 = 3 remainder 2, and each of x = 0 or x = 1.
func (s *statement) noteOtherSense() {
	s.cues |= cuesOf(s.Remark) & cueDenial
	if last := s.sides[len(s.sides)-1].term; last == nil || !isClosed(last) {
		return
	}
	switch next := s.next; {
	case next == nil:
	case len(next.Signs) == 0 && strings.HasPrefix(strings.TrimSpace(s.formula.piece.Text[s.Span.End:]), ":"):
		s.cues |= cueDenial
	case len(next.Signs) == 0:
		s.cues |= cuesOf(next.Words) & cueDenial
	case next.Words != "" && next.Sides[0].Text == "":
		next.cues |= cueDenial
	case (cuesOf(next.Words).has(cueOr) || next.Link != nil && next.Link.Relation == `\lor`) && next.sides[0].term.Equal(s.sides[0].term):
		s.cues, next.cues = s.cues|cueDenial, next.cues|cueDenial
	}
}

func isQuantityStatement(s *statement) bool {
	return s.Sides[0].Term != nil && isQuantity(s.Sides[0].Term)
}

// isCondition reports whether the statement gives a range, and no equation.
func (s *statement) isCondition() bool {
	return len(s.Signs) > 0 && !slices.ContainsFunc(s.Signs, func(sign latex.Sign) bool {
		return !isInequality(sign.Relation) && sign.Relation != latex.In && !(sign.Relation == latex.Equal && isEnumeration(s.Sides[1].Term))
	})
}

func isEnumeration(t *expr.Term) bool {
	return t != nil && (t.Op() == expr.OpList || t.Op() == expr.OpOpaque && t.Name() == latex.Run)
}

func isInequality(r latex.Relation) bool {
	return r == latex.Less || r == latex.LessEqual || r == latex.Greater || r == latex.GreaterEqual || r == latex.NotEqual
}

func isEquality(r latex.Relation) bool {
	return r == latex.Equal || r == latex.Defines || r == latex.DefinedBy || r == latex.Equivalent
}

func (s *statement) makeSteps(report *Report) {
	f := s.formula
	for i := range s.Sides {
		right := &side{Side: &s.Sides[i], formula: f, chain: s, term: tidy(s.Sides[i].Term)}
		if i > 0 {
			s.steps = append(s.steps, report.addSign(s.Signs[i-1], s.sides[i-1], right))
		}
		s.sides = append(s.sides, right)
		if right.Doubts == nil { // it will not be read again, and its tokens are most of a book's memory
			*right.Side = latex.Side{Term: right.Term, Err: right.Err, Span: right.Span, Text: right.Text}
		}
		if right.term != nil && right.term.Size() > maxSize {
			message := fmt.Sprintf("it is larger than the limit of %d parts", maxSize)
			right.term, right.Err = nil, &latex.Error{Span: right.Span, Kind: latex.OverLimit, Message: message}
		}
		fault := right.Err
		if fault == nil && right.term != nil {
			fault = faultIn(right)
		}
		if fault != nil && fault.Kind == latex.Malformed && !f.directed("ignore") && !f.mayHideBracket(fault) {
			right.term = nil
			report.addFault(f.span(fault.Span), fault.Message, fault.Suggestion)
			report.Steps[len(report.Steps)-1].LHS = right.Text
		}
	}
}

// mayHideBracket reports whether a bracket that seems to be left open may close in a later row, inside a brace drawn under it.
func (f *formula) mayHideBracket(fault *latex.Error) bool {
	_, rest, continues := strings.Cut(f.piece.Text[min(fault.Span.End, len(f.piece.Text)):], `\\`)
	return continues && strings.Contains(fault.Message, "never closed") && strings.Contains(rest, `\underbrace`)
}

func (r *Report) addSign(sign latex.Sign, left, right *side) int {
	if !isEquality(sign.Relation) && !isInequality(sign.Relation) && sign.Relation != latex.Approx && sign.Relation != latex.Proportional {
		return -1
	}
	f, i := left.formula, len(r.Steps)
	r.Steps = append(r.Steps, Step{
		Span: f.span(sign.Span), LeftSpan: f.span(left.Span), RightSpan: f.span(right.Span),
		Relation: string(sign.Relation), LHS: left.Text, RHS: right.Text, Left: left.term, Right: right.term,
		Display: f.piece.Display, Chain: i, Finding: i, Verdict: derive.Open,
	})
	return i
}

func (r *Report) addFault(span document.Span, message, suggestion string) {
	i := len(r.Steps)
	step := Step{Span: span, LeftSpan: span, RightSpan: span, Chain: i, Finding: i, Verdict: derive.Malformed, Message: message}
	if suggestion != "" {
		step.Repairs = []Repair{{Edits: []Edit{{span, suggestion}}, Summary: "write " + suggestion, Suggestion: suggestion}}
	}
	r.Steps = append(r.Steps, step)
}

func (s *statement) relation() latex.Relation {
	if len(s.Signs) == 0 {
		return ""
	}
	return s.Signs[0].Relation
}

// subjects are the variables that make up the first side, if that is all there is to it.
func (s *statement) subjects() []*expr.Term {
	if s.sides[0].term == nil {
		return nil
	}
	names := slices.Clone(expr.Operands(expr.OpList, s.sides[0].term))
	for i, name := range names {
		if isEnumeration(name) && name.Op() == expr.OpOpaque {
			names[i] = name.Arg(0).Body()
		}
		if !isVariable(names[i]) {
			return nil
		}
	}
	return names
}

func (s *side) orZero() *expr.Term {
	if s.term == nil {
		return expr.Zero
	}
	return s.term
}
