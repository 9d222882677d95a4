package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/ergo/ergo/expr/latex"
)

func (l Language) line(r row) string {
	return fmt.Sprintf(l.pick("line %d", "%d 行目"), r.step.Span.Line)
}

// Explain prints the document with each step's verdict and the rules that prove it.
func (t Terminal) Explain(f File, lang Language) {
	for _, b := range outline(f, lang) {
		text := Printable(oneLine(note{runs: b.runs}.plain()))
		if b.level > 0 {
			text = t.paint(bold, strings.Repeat("#", b.level)+" "+text)
		}
		if text != "" {
			fmt.Fprintf(t.Out, "%s\n\n", text)
		}
		for _, r := range b.rows {
			const width = 76
			start := "      "
			if r.left != nil {
				if start = "    " + Printable(r.left.text) + " "; uniseg.StringWidth(start+r.right.text) > width {
					start = strings.TrimRight(start, " ") + "\n      "
				}
			} else if len(r.steps) != 1 || r.step.Chain == r.steps[0] {
				start = "    "
			}
			fmt.Fprintln(t.Out, start+Printable(r.right.text))
			if r.step != nil {
				fmt.Fprintf(t.Out, "        %s, %s: %s\n", t.paint(colorOf(r.step.Verdict), lang.verdict(r.step.Verdict)), lang.line(r), Printable(r.reason(lang)))
				t.notes("        ", r.notes(lang))
			}
		}
		if len(b.rows) > 0 {
			fmt.Fprintln(t.Out)
		}
	}
	fmt.Fprintln(t.Out, tallyOf(f).Summary(lang))
}

// A dialect is a markup language whose formulas are LaTeX. Each template takes text already escaped.
type dialect struct {
	escape                 func(string) string
	headings               []string
	formula, verdict, note string
	afterStep              string
}

func (d dialect) runs(runs []run) string {
	var b strings.Builder
	for _, r := range runs {
		if r.formula == nil {
			b.WriteString(d.escape(Printable(r.text)))
		} else if tex := r.formula.LaTeX(); tex != "" {
			b.WriteString("$" + tex + "$")
		}
	}
	return strings.TrimSpace(b.String())
}

func (d dialect) document(f File, lang Language) string {
	var out strings.Builder
	for _, b := range outline(f, lang) {
		if b.level > 0 {
			fmt.Fprintf(&out, d.headings[min(b.level, len(d.headings))-1]+"\n\n", d.runs(b.runs))
		} else if text := d.runs(b.runs); text != "" {
			out.WriteString(text + "\n\n")
		}
		for _, r := range b.rows {
			formula := *r.right.formula
			if r.left != nil {
				formula = r.left.formula.Then(formula)
			}
			fmt.Fprintf(&out, d.formula, formula.LaTeX())
			if r.step != nil {
				fmt.Fprintf(&out, d.verdict, lang.verdict(r.step.Verdict), lang.line(r), d.escape(Printable(r.reason(lang))))
				for _, n := range r.notes(lang) {
					fmt.Fprintf(&out, d.note, n.label, d.runs(n.runs))
				}
				out.WriteString(d.afterStep)
			}
		}
	}
	return out.String() + tallyOf(f).Summary(lang) + "\n"
}

// Markdown writes what [Terminal.Explain] prints as Markdown with LaTeX formulas.
func Markdown(w io.Writer, f File, lang Language) error {
	d := dialect{
		escape:   escapeMarkdown,
		headings: []string{"# %s", "## %s", "### %s", "#### %s"},
		formula:  "$$\n%s\n$$\n\n", verdict: "> **%s**, %s: %s\n", note: ">\n> %s: %s\n", afterStep: "\n",
	}
	_, err := io.WriteString(w, d.document(f, lang))
	return err
}

func escapeMarkdown(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '<' || r == '&' || r == '[' || r == ']': // a backslash before a bracket would open a formula
			fmt.Fprintf(&b, "&#%d;", r)
		case strings.ContainsRune("\\`*_{}$#|~>", r):
			b.WriteString(`\` + string(r))
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// LaTeX writes what [Terminal.Explain] prints as a whole LaTeX document. One with Japanese or Chinese text needs LuaLaTeX.
func LaTeX(w io.Writer, f File, lang Language) error {
	d := dialect{
		escape:   escapeLaTeX,
		headings: []string{`\section*{%s}`, `\subsection*{%s}`, `\subsubsection*{%s}`},
		formula:  "\\step{%s}\n", verdict: "\\why{\\textbf{%s}, %s: %s}\n", note: "\\why{%s: %s}\n", afterStep: "\n",
	}
	body, packages := d.document(f, lang), "amsmath,amssymb,parskip"
	if strings.ContainsFunc(body, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) }) {
		packages += ",luatexja"
	}
	_, err := fmt.Fprintf(w, `\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{%s}
\newcommand{\step}[1]{\par{\raggedright\leftskip=2em$\displaystyle{}#1$\par}}
\newcommand{\why}[1]{\nopagebreak{\leftskip=4em\small#1\par}}
\begin{document}

%s
\end{document}
`, packages, body)
	return err
}

func escapeLaTeX(text string) string {
	var b strings.Builder
	for _, r := range text {
		tex := string(r)
		switch {
		case strings.ContainsRune("{}$&#%_", r):
			tex = `\` + tex
		case strings.ContainsRune(`\^~<>|`, r) || r >= utf8.RuneSelf && r < '\u3000':
			// Text fonts lack these, but most have a command in mathematics.
			if symbol := latex.Character(r); symbol != "" {
				tex = "$" + symbol + "$"
			}
		}
		b.WriteString(tex)
	}
	return b.String()
}
