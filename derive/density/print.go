package density

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

// Result is the general case in LaTeX: a formula, a posterior with its parameters, or an equation for each part.
func (d *Derivation) Result() string {
	switch {
	case d.Family != nil:
		return latex.Format(d.Posterior())
	case len(d.Parts) == 1:
		return latex.Format(d.Parts[0].Cases[0].Value)
	}
	return strings.Join(mapped(d.Parts, func(p Part) string { return latex.Format(expr.Eq(p.Quantity, p.Cases[0].Value)) }), `, \quad `)
}

// Sign is the link's relation in LaTeX.
func (l Link) Sign() string {
	return map[expr.Op]string{expr.OpEq: "=", expr.OpLt: "<", expr.OpLe: `\le`}[l.Relation]
}

// Rules are those that the link's theorem uses.
func (l Link) Rules() []*rules.Rule {
	if l.Theorem == nil {
		return nil
	}
	return l.Theorem.Rules()
}

// A style lays out the pieces of a printout. Prose is Markdown with inline mathematics.
type style interface {
	heading(title string)
	paragraph(prose string)
	chain(c *Chain)
	// aside is a sentence whose formulas hold in it alone, and so must not read as assumptions.
	aside(prose string)
}

// A Printout is a density and the answers to goals about it.
type Printout struct {
	Density *Density
	Answers []*Derivation
	values  map[*Derivation]float64 // at a point that was asked for
}

// Text is the printout for a terminal.
func (p *Printout) Text() string {
	var out plain
	p.write(&out)
	return strings.TrimSpace(out.String()) + "\n"
}

// Markdown is the printout as a document that ergo can check.
func (p *Printout) Markdown() string {
	var out markdown
	p.write(&out)
	return strings.TrimSpace(out.String()) + "\n"
}

func (p *Printout) write(out style) {
	d, answers := p.Density, p.Answers
	given := d.Ranges
	if i := slices.IndexFunc(answers, func(a *Derivation) bool { return a.Err == nil }); i >= 0 {
		given = answers[i].ranges
	}
	out.paragraph(sentence("Let ", given, ". ") + sentence("For ", d.inside(), ",") + anyReal(d))
	out.chain(&Chain{Start: d.Head(), Links: []Link{{Relation: expr.OpEq, To: d.Formula}}})
	var shown []*Chain
	for _, answer := range answers {
		out.heading(capitalised(answer.Goal.Title()))
		if answer.Err != nil {
			out.aside(capitalised(answer.Err.Error()) + ".")
			continue
		}
		assumed := slices.Clone(given)
		if len(d.Parameters) > 0 { // only then does the formula read as a density, whose support stays in force
			assumed = append(assumed, d.inside()...)
		}
		assume := func(props []*expr.Term) string {
			props = slices.DeleteFunc(slices.Clone(props), func(p *expr.Term) bool { return slices.ContainsFunc(assumed, p.Equal) })
			assumed = append(assumed, props...)
			return sentence("Assume ", props, ". ")
		}
		for _, c := range answer.Chains {
			if !slices.Contains(shown, c) {
				shown = append(shown, c)
				out.paragraph(assume(slices.Concat(d.inside(), answer.Given, c.Given)) + c.Lead)
				if written := d.unambiguous(c); written.Links != nil {
					out.chain(written)
				}
			}
		}
		for _, part := range answer.Parts {
			for _, c := range part.Cases {
				out.aside("So " + inline(expr.Eq(part.Quantity, c.Value)) + sentence(" if ", c.When, "") + ".")
			}
		}
		out.aside(answer.Remark)
		if value, ok := p.values[answer]; ok {
			out.aside(fmt.Sprintf("Its value is %v.", value))
		}
	}
}

// unambiguous writes as an integral or a sum each expectation in which a reader could
// not tell what is random: one that has other names than the variable in it.
func (d *Density) unambiguous(c *Chain) *Chain {
	explicit := func(t *expr.Term) *expr.Term {
		return expr.Rewrite(t, func(part *expr.Term) *expr.Term {
			if part.Op() != expr.OpExpect || d.IsFamily(d.Variable) && part.Arg(0).Size() < 6 {
				return part
			}
			if len(d.Parameters) > 0 && slices.Equal(expr.FreeSymbols(part), []string{d.Variable}) {
				return part
			}
			return d.over(expr.Mul(part.Arg(0), d.Formula))
		})
	}
	// A moment is named only where it exists, and where the formula reads as a density.
	if expr.Infinity(c.End()) != 0 && c.Start.Op() == expr.OpExpect || len(d.Parameters) == 0 && c.Start.Op() == expr.OpApply {
		c = &Chain{Start: c.Links[0].To, Links: c.Links[1:]}
	}
	written := &Chain{Start: explicit(c.Start)}
	for _, l := range c.Links {
		if l.To = explicit(l.To); !l.To.Equal(written.End()) {
			written.Links = append(written.Links, l)
		}
	}
	return written
}

func anyReal(d *Density) string {
	if len(d.inside()) > 0 {
		return ""
	}
	return "For $" + latex.Format(expr.Sym(d.Variable)) + ` \in \mathbb{R}$,`
}

// sentence lists propositions between two texts, or is empty if there are none.
func sentence(before string, props []*expr.Term, after string) string {
	if len(props) == 0 {
		return ""
	}
	return before + listed(ranges(mapped(props, expr.Unquantified))) + after
}

// listed joins items as "a, b and c".
func listed(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// ranges prints propositions with those about one symbol together: 0 < x < 1, n ∈ ℕ.
func ranges(props []*expr.Term) []string {
	take := func(match func(p *expr.Term) bool) *expr.Term {
		i := slices.IndexFunc(props, match)
		if i < 0 {
			return nil
		}
		p := props[i]
		props = slices.Delete(props, i, i+1)
		return p
	}
	sign := func(p *expr.Term) string { return " " + Link{Relation: p.Op()}.Sign() + " " }
	var items []string
	for len(props) > 0 {
		p := take(func(*expr.Term) bool { return true })
		text := latex.Format(p)
		switch {
		case p.Op() == expr.OpInteger:
			x := p.Arg(0)
			for least, set := range []string{`\mathbb{N}_0`, `\mathbb{N}`} {
				if take(expr.Le(expr.Int(int64(least)), x).Equal) == nil {
					continue
				}
				if top := take(func(q *expr.Term) bool { return q.Op() == expr.OpLe && q.Arg(0).Equal(x) }); top != nil {
					set = fmt.Sprintf(`\{%d, \ldots, %s\}`, least, latex.Format(top.Arg(1)))
				}
				text = latex.Format(x) + ` \in ` + strings.Replace(set, `\ldots, 1\}`, `1\}`, 1)
				break
			}
		case isBound(p) && !isConstant(p.Arg(1)):
			if top := take(func(q *expr.Term) bool { return isBound(q) && q.Arg(0).Equal(p.Arg(1)) }); top != nil {
				text = latex.Format(p.Arg(0)) + sign(p) + latex.Format(p.Arg(1)) + sign(top) + latex.Format(top.Arg(1))
			}
		}
		items = append(items, "$"+text+"$")
	}
	return items
}

func isBound(p *expr.Term) bool { return p.Op() == expr.OpLt || p.Op() == expr.OpLe }

// capitalised raises a first letter that is Latin, and leaves a Greek symbol as it is.
func capitalised(text string) string {
	if text == "" || text[0] > unicode.MaxASCII {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

var inlineMath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$[^$]+\$`) })

// spelt is prose with its inline mathematics in Unicode.
func spelt(prose string) string {
	return inlineMath().ReplaceAllStringFunc(prose, func(formula string) string {
		formula = strings.Trim(formula, "$")
		if t, err := latex.Parse(formula); err == nil && t.Op() != expr.OpAnd {
			return latex.Unicode(t)
		}
		return latex.Env{}.Typeset(formula).Text()
	})
}

type plain struct{ strings.Builder }

func (p *plain) heading(title string) { fmt.Fprintf(p, "\n%s\n", title) }
func (p *plain) aside(prose string)   { p.paragraph(prose) }

func (p *plain) paragraph(prose string) {
	if prose != "" {
		fmt.Fprintf(p, "  %s\n", spelt(strings.TrimSpace(prose)))
	}
}

func (p *plain) chain(c *Chain) {
	fmt.Fprintf(p, "    %s\n", latex.Unicode(c.Start))
	for _, link := range c.Links {
		fmt.Fprintf(p, "      %s %s\n", strings.Replace(link.Sign(), `\le`, "≤", 1), latex.Unicode(link.To))
		names := mapped(link.Rules(), func(r *rules.Rule) string { return r.Name("en") })
		if reason := strings.TrimSuffix(link.Move+": "+strings.Join(names, "; "), ": "); reason != "" {
			fmt.Fprintf(p, "          [%s]\n", spelt(reason))
		}
	}
}

type markdown struct{ strings.Builder }

func (m *markdown) heading(title string) { m.paragraph("## " + title) }
func (m *markdown) aside(prose string)   { m.paragraph(spelt(prose)) }

func (m *markdown) paragraph(prose string) {
	if prose != "" {
		fmt.Fprintf(m, "%s\n\n", strings.TrimSpace(prose))
	}
}

func (m *markdown) chain(c *Chain) {
	rows := mapped(c.Links, func(link Link) string {
		row := "&" + link.Sign() + " " + latex.Format(link.To)
		if link.Move != "" {
			row += ` && \text{` + spelt(link.Move) + `}`
		}
		return row
	})
	fmt.Fprintf(m, "$$\n\\begin{aligned}\n%s\n%s\n\\end{aligned}\n$$\n\n", latex.Format(c.Start), strings.Join(rows, " \\\\\n"))
}
