package gen

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"
	"github.com/rivo/uniseg"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

func show(t *expr.Term) string { return latex.Unicode(t) }

// showAll prints conditions as people do, leaving it to the reader that they hold for every subscript.
func showAll(props []*expr.Term) string {
	return show(expr.And(mapped(props, func(prop *expr.Term) *expr.Term {
		for prop.Op() == expr.OpForAll {
			prop = prop.Body()
		}
		return prop
	})...))
}

// glue stands for a space at which a paragraph does not break.
const glue = "\u2060"

// inline is showAll for a paragraph: lines break between the conditions only.
func inline(props []*expr.Term) string {
	return strings.ReplaceAll(strings.ReplaceAll(showAll(props), " ", glue), glue+"and"+glue, " and ")
}

// A comment is the lines of a doc comment, with an empty line after each block.
type comment []string

const commentWidth = 84

// printable keeps text on one line, so that nothing in it can end a comment or start a directive.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text)
}

// say adds a paragraph.
func (c comment) say(format string, args ...any) comment {
	line := ""
	for word := range strings.FieldsSeq(fmt.Sprintf(format, args...)) {
		word = printable(word) // which turns glue into a space
		if line != "" && utf8.RuneCountInString(line+word) >= commentWidth {
			c, line = append(c, line), ""
		}
		line += " " + word
	}
	return append(c, line, "")
}

// display adds lines that are set off as they are.
func (c comment) display(lines ...string) comment {
	for _, line := range lines {
		c = append(c, "\t"+printable(line))
	}
	return append(c, "")
}

// cases displays each value with its conditions, after prefix.
func (c comment) cases(prefix string, cases []model.Case) comment {
	const longest = 48 // a value beyond this has its conditions on the next line
	lines, width := mapped(cases, func(c model.Case) string { return prefix + show(c.Value) }), 0
	for _, line := range lines {
		if n := uniseg.StringWidth(line); n <= longest {
			width = max(width, n)
		}
	}
	for i := len(cases) - 1; i >= 0; i-- {
		when := "otherwise"
		if props := flattened(cases[i].When...); len(props) > 0 {
			when = "if " + showAll(props)
		} else if i == 0 {
			continue
		}
		if n := uniseg.StringWidth(lines[i]); n <= longest {
			lines[i] += strings.Repeat(" ", width-n+3) + when
		} else {
			lines = slices.Insert(lines, i+1, strings.Repeat(" ", width+3)+when)
		}
	}
	return c.display(lines...)
}

// axioms names the user's own rules that the proofs took on trust.
func (c comment) axioms(ids []string) comment {
	if len(ids) == 0 {
		return c
	}
	return c.say("The proof rests on these axioms, which ergo has not proved: %s.", strings.Join(ids, ", "))
}

func (c comment) code() *jen.Statement {
	code := jen.Null()
	for _, line := range c[:max(len(c)-1, 0)] {
		code.Comment("//" + line).Line()
	}
	return code
}
