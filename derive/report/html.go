package report

import (
	_ "embed"
	"fmt"
	"html"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/rules"
)

var (
	//go:embed page.html
	pageTemplate string
	//go:embed page.css
	pageStyle string
)

type (
	page struct {
		Lang   Language
		Style  template.CSS
		Title  string
		Totals totals
		Files  []pageFile
	}
	totals struct {
		Summary string
		Shares  []share
	}
	share struct {
		Verdict derive.Verdict
		Count   int
	}
	pageFile struct {
		ID, Name string
		Totals   totals
		Findings []pageStep
		Blocks   []pageBlock
	}
	pageBlock struct {
		Level int
		Text  template.HTML
		Steps []pageStep
	}
	pageStep struct {
		ID, Line, Reason string
		Verdict          derive.Verdict // empty for a formula with no sign
		Alarming         bool
		Left, Right      template.HTML
		Rules            []pageRule
		Notes            []pageNote
		Plots            []plot
	}
	pageRule struct {
		Name, ID, Source string
		Statement        template.HTML
	}
	pageNote struct {
		Label string
		Text  template.HTML
	}
)

// HTML writes one page for all the files. It is self-contained: it has no script and fetches nothing.
func HTML(w io.Writer, files []File, lang Language) error {
	p := page{Lang: lang, Style: template.CSS(pageStyle), Totals: totalsOf(lang, files...)}
	p.Title = lang.pick("Checked derivations", "導出の検証結果")
	if len(files) == 1 {
		p.Title = Printable(files[0].Name)
	}
	for i, f := range files {
		p.Files = append(p.Files, pageFileOf(f, fmt.Sprint("f", i), lang))
	}
	functions := template.FuncMap{"pick": lang.pick, "verdict": lang.verdict, "meaning": lang.meaning}
	return template.Must(template.New("page").Funcs(functions).Parse(pageTemplate)).Execute(w, p)
}

func totalsOf(lang Language, files ...File) totals {
	tally := tallyOf(files...)
	t := totals{Summary: tally.Summary(lang)}
	for _, v := range verdicts {
		if n := tally.counts[v]; n > 0 {
			t.Shares = append(t.Shares, share{v, n})
		}
	}
	return t
}

func pageFileOf(f File, id string, lang Language) pageFile {
	out := pageFile{ID: id, Name: Printable(f.Name), Totals: totalsOf(lang, f)}
	plots, starts := plotsOf(f, lang), map[*check.Step]bool{}
	for _, finding := range f.Findings(false) {
		starts[finding.Step] = true
	}
	for _, b := range outline(f, lang) {
		shown := pageBlock{Level: b.level, Text: inlineHTML(b.runs...)}
		for _, r := range b.rows {
			step := pageStepOf(r, lang)
			for _, i := range r.steps {
				step.ID = fmt.Sprintf("%s-s%d", id, i)
				step.Plots = append(step.Plots, plots[i]...)
			}
			if shown.Steps = append(shown.Steps, step); starts[r.step] {
				out.Findings = append(out.Findings, step)
			}
		}
		for _, i := range b.inline {
			if plots[i] != nil {
				shown.Steps = append(shown.Steps, pageStep{Plots: plots[i]})
			}
		}
		out.Blocks = append(out.Blocks, shown)
	}
	return out
}

func pageStepOf(r row, lang Language) pageStep {
	step := pageStep{Right: displayHTML(r.right)}
	if r.left != nil {
		step.Left = displayHTML(*r.left)
	}
	if r.step == nil {
		return step
	}
	step.Verdict, step.Alarming, step.Line = r.step.Verdict, r.step.Alarming(), lang.line(r)
	step.Reason = Printable(r.reason(lang))
	used, _ := rulesOf(r.step.Theorems...)
	for _, rule := range used {
		step.Rules = append(step.Rules, pageRule{Printable(rule.Name(string(lang))), rule.ID, rule.Source, inlineHTML(statement(rule, lang)...)})
	}
	for _, n := range r.notes(lang) {
		step.Notes = append(step.Notes, pageNote{n.label, inlineHTML(n.runs...)})
	}
	return step
}

// statement is what a rule says.
func statement(rule *rules.Rule, lang Language) []run {
	says, err := rule.Statement()
	if err != nil {
		return nil
	}
	runs := []run{termRun(says.Conclusion())}
	if len(says.When) > 0 {
		runs = slices.Concat(runs, []run{words(lang.pick(" when ", "　ただし "))}, listed(says.When, lang, termRun))
	}
	return runs
}

// These two functions make all the markup that the template does not escape.

func displayHTML(r run) template.HTML {
	return template.HTML(`<math displaystyle="true">` + r.formula.MathML() + "</math>")
}

func inlineHTML(runs ...run) template.HTML {
	var b strings.Builder
	for _, r := range runs {
		if r.formula == nil {
			b.WriteString(html.EscapeString(Printable(r.text)))
		} else {
			b.WriteString("<math>" + r.formula.MathML() + "</math>")
		}
	}
	return template.HTML(strings.TrimSpace(b.String()))
}
