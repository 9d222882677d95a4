package latex

import (
	"slices"
	"strings"
)

// A draft is a statement whose sides are still tokens.
type draft struct {
	Statement
	sides [][]token
	owns  bool // the last side is a copy, and may be appended to
}

func (d *draft) lastSide() []token { return d.sides[len(d.sides)-1] }

// waiting reports whether the draft stops at a sign or an operator.
func (d *draft) waiting() bool {
	side := d.lastSide()
	if len(side) == 0 {
		return true
	}
	last := side[len(side)-1]
	superscript := len(side) > 1 && side[len(side)-2].kind == kindScript && side[len(side)-2].text != "'"
	return (last.kind == kindSign || last.kind == kindTimes) && !superscript
}

// A layout divides rows into statements.
type layout struct {
	drafts  []*draft
	current *draft // nil between statements
	chain   *draft // the statement that a row which starts with a sign goes on with
	lead    Statement
	row     int
	inAside bool
}

// addRow takes in one row and returns its labels.
func (l *layout) addRow(row []token) (labels []string) {
	for _, t := range row {
		if t.kind == kindLabel {
			labels = append(labels, t.text)
		}
	}
	first := slices.IndexFunc(row, func(t token) bool { return !t.isLayout() })
	if first < 0 {
		return labels
	}
	l.current = nil
	if l.chain != nil && l.continues(row, first) {
		l.current = l.chain
	}
	if first > 0 && l.chain != nil && !l.chain.waiting() {
		if end, found := l.remark(row, first); found {
			first = end
		}
	}
	for i := first; i < len(row); i = next(row, i) {
		switch t := &row[i]; {
		case t.kind == kindLabel:
		case t.kind == kindRelation:
			l.addSign(row, i, labels)
		case t.kind == kindConnective:
			l.current, l.lead.Link = nil, new(l.sign(t, labels))
		case t.kind == kindProse:
			l.current, l.lead.Words = nil, strings.TrimSpace(l.lead.Words+" "+t.text[:min(len(t.text), max(500-len(l.lead.Words), 0))])
		case t.kind == kindTab || t.kind == kindGap:
			i = l.gap(row, i)
		case l.current == nil && t.kind == kindComma:
		case t.kind == kindComma && l.endsAtComma(row, i), t.kind == kindStop && !startsFraction(row, i+1):
			l.current = nil
		case l.isCloseAside(row, i):
			l.aside(row[i+1 : next(row, i)-1])
		default:
			l.extend(row[i:next(row, i)])
		}
	}
	if last := len(l.drafts) - 1; l.lead.Words != "" && last >= 0 {
		l.drafts[last].Remark, l.lead.Words = l.lead.Words, ""
	}
	l.row++
	return labels
}

// continues reports whether a row, whose content starts at row[first], goes on with the chain above it.
func (l *layout) continues(row []token, first int) bool {
	start := row[first]
	sign := find(row, kindRelation)
	switch {
	case start.kind == kindRelation:
		return true
	case start.kind == kindConnective || start.kind == kindProse || l.lead.Link != nil:
		return false
	case l.chain.waiting() || start.kind == kindTimes || start.text == "+":
		return true
	case sign < 0:
		return start.kind == kindSign || first > 0
	}
	return start.kind == kindSign && first > 0 && row[first-1].kind == kindGap
}

func (l *layout) sign(t *token, labels []string) Sign {
	sign := Sign{Relation: Relation(t.text), Span: t.span, Row: l.row, Labels: labels}
	if t.extra != nil {
		sign.Cites, sign.Note = t.extra.cites, t.extra.note
	}
	return sign
}

func (l *layout) start() *draft {
	if l.current == nil {
		l.lead.Row = l.row
		l.current = &draft{Statement: l.lead, sides: make([][]token, 1, 4)}
		l.drafts, l.lead = append(l.drafts, l.current), Statement{}
		isCondition := l.current.Words != "" || l.current.Aside || l.current.Link != nil && l.current.Link.Relation == ForAll
		if l.chain == nil || l.chain.lastRow() < l.row || !isCondition && l.current.Link != nil {
			l.chain = l.current
		}
	}
	return l.current
}

func (d *draft) lastRow() int {
	if len(d.Signs) == 0 {
		return d.Row
	}
	return d.Signs[len(d.Signs)-1].Row
}

func (l *layout) addSign(row []token, i int, labels []string) {
	d := l.start()
	sign := l.sign(&row[i], labels)
	if last := len(d.Signs) - 1; last >= 0 && len(d.lastSide()) == 0 && d.Signs[last].Row < l.row {
		d.Signs[last] = sign // repeated across a line break
		return
	}
	d.Signs, d.sides = append(d.Signs, sign), append(d.sides, nil)
	if i > 0 && row[i-1].kind == kindTab && d.Words == "" && len(d.Signs) == 1 && l.chain.Words != "" {
		l.chain = d
	}
}

// extend adds tokens to the side being read, without copying while they follow on from it.
func (l *layout) extend(tokens []token) {
	d := l.start()
	side := &d.sides[len(d.sides)-1]
	switch n := len(*side); {
	case n == 0:
		*side = tokens
	case n < cap(*side) && &(*side)[:n+1][n] == &tokens[0]:
		*side = (*side)[:n+len(tokens)]
	default:
		if !d.owns {
			*side = slices.Clip(*side)
		}
		*side, d.owns = append(append(*side, token{kind: kindGap}), tokens...), true
		return
	}
	d.owns = false
}

// gap handles & or \quad at row[i], which may part two statements, and returns the last index that it has dealt with.
func (l *layout) gap(row []token, i int) int {
	if i+1 == len(row) || l.current != nil && l.current.waiting() {
		return i
	}
	if end, found := l.remark(row, i+1); found {
		return end - 1
	}
	after := &row[i+1]
	switch after.kind {
	case kindRelation, kindTimes, kindTab, kindGap, kindLabel, kindComma, kindStop:
	case kindSign:
		if row[i].kind == kindGap && i > 0 && row[i-1].kind == kindComma {
			l.current = nil
		}
	default:
		if l.current != nil && len(l.current.Signs) > 0 && (after.text != "d" || hasSignAhead(row, i+1)) {
			l.current = nil
		}
	}
	return i
}

// remark deals with a bracket at row[i] that ends the row and holds an equation's number, words or a condition.
func (l *layout) remark(row []token, i int) (end int, found bool) {
	end = next(row, i)
	if row[i].text != "(" || row[i].partner < 2 || l.inAside || len(l.drafts) == 0 || !endsRow(row, end) {
		return 0, false
	}
	inside := row[i+1 : end-1]
	if find(inside, kindRelation) >= 0 || find(inside, kindProse) >= 0 || find(inside, kindConnective) >= 0 {
		l.aside(inside)
		return end, true
	}
	return end, !slices.ContainsFunc(inside, func(t token) bool { return t.kind != kindDigit && t.kind != kindStop })
}

// isCloseAside reports whether row[i] opens a condition that only a small space sets off, as in a = 0 \ (i > j).
func (l *layout) isCloseAside(row []token, i int) bool {
	if t := &row[i]; t.text != "(" || t.kind != kindOpen || !t.has(afterSpace) || i == 0 || l.inAside {
		return false
	}
	end := next(row, i)
	isEvent := row[i-1].kind == kindWord || among(row[i-1].text, "p", "P", "I", `\mathbb{P}`)
	return !isEvent && l.current != nil && !l.current.waiting() && find(row[i+1:end], kindRelation) >= 0 && endsRow(row, end)
}

// endsRow reports whether row[i:] is only punctuation and layout.
func endsRow(row []token, i int) bool {
	return !slices.ContainsFunc(row[i:], func(t token) bool {
		return t.kind != kindStop && t.kind != kindComma && !t.isLayout()
	})
}

// aside takes in the conditions or remarks in a bracket at the end of a row.
func (l *layout) aside(inside []token) {
	inner := layout{row: l.row, inAside: true}
	inner.addRow(inside)
	for _, d := range inner.drafts {
		d.Aside = true
	}
	l.drafts, l.current = append(l.drafts, inner.drafts...), nil
	l.lead.Words = inner.lead.Words
}

// hasSignAhead reports whether a sign comes soon after row[i], before anything that ends a statement.
func hasSignAhead(row []token, i int) bool {
	for steps := 0; i < len(row) && steps < 200; i, steps = next(row, i), steps+1 {
		switch row[i].kind {
		case kindRelation:
			return true
		case kindProse, kindConnective, kindGap:
			return false
		}
	}
	return false
}

// endsAtComma tells the comma of a = 1, b = 2 from those of a, b > 0 and of k = 1, …, n.
func (l *layout) endsAtComma(row []token, i int) bool {
	if row[i].text != "," || i+1 == len(row) {
		return true
	}
	return len(l.current.Signs) > 0 && startsStatement(row, i)
}

// startsStatement reports whether what follows the comma at tokens[i] is more than an item of the list before it.
func startsStatement(tokens []token, i int) bool {
	rest := tokens[i+1:]
	if len(rest) == 0 || rest[0].kind >= kindConnective && rest[0].kind <= kindLabel {
		return true
	}
	for j := 0; j < len(rest) && rest[j].kind != kindComma; j = next(rest, j) {
		if rest[j].kind == kindRelation {
			return true
		}
	}
	inList := rest[0].kind == kindDigit || rest[0].kind == kindDots || i > 0 && tokens[i-1].kind == kindDots
	return !inList && hasSignAhead(rest, 0)
}
