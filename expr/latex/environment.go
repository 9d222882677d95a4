package latex

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
)

// environment reads cases, a coefficient set as a column, or a matrix. around is the brackets that enclose it.
func (p *parser) environment(name string, inside []token, around string) *expr.Term {
	rows := slices.DeleteFunc(split(inside, kindRow), func(row []token) bool { return len(row) == 0 })
	isColumn := len(rows) == 2 && find(inside, kindTab) < 0
	switch {
	case strings.HasSuffix(name, "cases") || around == `\{.`:
		return p.cases(rows)
	case isColumn && (name == "pmatrix" || around == "()") && p.isCoefficient(rows):
		return p.coefficient(rows[0], rows[1])
	}
	var grid []*expr.Term
	for _, row := range rows {
		var cells []*expr.Term
		for _, cell := range split(row, kindTab) {
			if len(cell) == 0 || len(cell) == 1 && cell[0].kind == kindDots {
				cells = append(cells, opaque(`\cdots`))
			} else {
				cells = append(cells, p.within(trimPunctuation(cell), (*parser).phrase))
			}
		}
		grid = append(grid, list(cells...))
	}
	return opaque(Grid, grid...)
}

// isCoefficient tells a coefficient from a column vector, by whether its top looks like a count.
func (p *parser) isCoefficient(rows [][]token) bool {
	count := slices.ContainsFunc(rows[0], func(t token) bool { return t.isLatin() && strings.Contains("nNmMkKr", t.text) }) &&
		!slices.ContainsFunc(rows[0], func(t token) bool { return t.kind == kindScript || t.kind == kindBold })
	return !p.env.Guess || p.choose(ColumnOrCoefficient, "", count)
}

// cases reads rows of a value and its condition.
func (p *parser) cases(rows [][]token) *expr.Term {
	var operands []*expr.Term
	for _, row := range rows {
		cut := find(row, kindProse)
		if tab := find(row, kindTab); tab > 0 && (cut < 0 || tab < cut) {
			cut = tab
		}
		if cut <= 0 {
			p.cannot("cannot find the condition of a case")
		}
		value := trimPunctuation(withoutLayout(row[:cut]))
		operands = append(operands, p.value(value), p.caseCondition(withoutLayout(row[cut:])))
	}
	if operands == nil {
		p.cannot("there are no cases")
	}
	return expr.Call(expr.OpCases, operands...)
}

func (p *parser) caseCondition(tokens []token) *expr.Term {
	tokens = trimPunctuation(tokens)
	if len(tokens) > 2 && tokens[0].text == "(" && next(tokens, 0) == len(tokens) {
		tokens = tokens[1 : len(tokens)-1]
	}
	for len(tokens) > 0 && (tokens[0].kind == kindComma || tokens[0].kind == kindProse || len(tokens) == 1 && tokens[0].kind == kindWord) {
		words := strings.ToLower(tokens[0].text)
		if tokens = tokens[1:]; len(tokens) == 0 && slices.ContainsFunc(otherwise, func(word string) bool { return strings.Contains(words, word) }) {
			return expr.True
		}
	}
	return p.within(tokens, (*parser).phrase)
}

var otherwise = []string{"other", "else", "o.w", "sonst", "sinon", "otro", "それ以外", "その他", "其他", "иначе"}
