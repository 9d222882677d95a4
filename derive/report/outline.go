package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// A block is a heading or a paragraph, with the steps that stand in it or follow it.
// Every format of explain prints the same blocks.
type block struct {
	level  int // of a heading; 0 for a paragraph
	runs   []run
	rows   []row
	inline []int // the steps among the runs that have no row, since they claim nothing
}

// A row is a step, or a whole formula that claims nothing.
type row struct {
	step    *check.Step // nil for a formula with no sign
	steps   []int       // the indices of all the steps that it shows
	left    *run        // nil when the row goes on from the one above
	right   run         // from the sign onwards, or the whole formula
	repairs []note
}

// An outliner sets a document's prose and its steps in reading order.
type outliner struct {
	File
	lang    Language
	env     latex.Env
	pending map[string][]int // for each file, the steps not yet placed, by position
	blocks  []block
	open    bool                     // the last block is a paragraph that may go on
	values  map[string]latex.Picture // the last right side of a chain, by its first side
	head    string                   // the first side of the chain being set
	above   struct {
		step        *check.Step
		left, right latex.Picture
	}
}

func outline(f File, lang Language) []block {
	o := outliner{File: f, lang: lang, env: latex.Env{Macros: latex.Macros{}}, pending: map[string][]int{}, values: map[string]latex.Picture{}}
	for i := range f.Steps {
		o.pending[f.Steps[i].Span.File] = append(o.pending[f.Steps[i].Span.File], i)
	}
	for _, steps := range o.pending {
		slices.SortStableFunc(steps, func(i, j int) int { return cmp.Compare(f.Steps[i].Span.Start, f.Steps[j].Span.Start) })
	}
	for i := range f.Pieces {
		switch piece := &f.Pieces[i]; piece.Kind {
		case document.Prose:
			o.prose(piece.Text)
		case document.Code:
			o.paragraph().runs = append(o.paragraph().runs, words(oneLine(piece.Text)))
		case document.Heading:
			o.heading(piece)
		case document.Macros:
			o.env.Macros.Define(piece.Text)
		default:
			o.formula(piece)
		}
	}
	return o.blocks
}

func (o *outliner) paragraph() *block {
	if !o.open {
		o.blocks, o.open = append(o.blocks, block{}), true
	}
	return &o.blocks[len(o.blocks)-1]
}

func (o *outliner) prose(text string) {
	for i, part := range paragraphs(text) {
		o.open = o.open && i == 0
		// The marks keep a space at either end, which parts the words from a formula beside them.
		part = oneLine("|" + plainProse(part, document.IsLaTeX(o.Name)) + "|")
		if part = part[1 : len(part)-1]; !o.open {
			part = strings.TrimLeft(part, " ")
		}
		if part != "" {
			o.paragraph().runs = append(o.paragraph().runs, words(part))
		}
	}
}

func (o *outliner) heading(piece *document.Piece) {
	title := block{level: piece.Level}
	for i, part := range strings.Split(oneLine(piece.Text), "$") {
		if i%2 == 1 {
			title.runs = append(title.runs, texRun(o.env, part))
		} else {
			title.runs = append(title.runs, words(plainProse(part, document.IsLaTeX(o.Name))))
		}
	}
	o.blocks, o.open, o.above.step = append(o.blocks, title), false, nil
	clear(o.values)
}

// formula places a piece and its steps. An inline formula stays in its
// sentence, and what it claims follows the paragraph.
func (o *outliner) formula(piece *document.Piece) {
	span := piece.Span(0, len(piece.Text))
	steps := o.pending[span.File]
	n := 0
	for n < len(steps) && o.Steps[steps[n]].Span.Start <= span.End {
		n++
	}
	steps, o.pending[span.File] = steps[:n], steps[n:]
	claims := slices.ContainsFunc(steps, func(i int) bool { return o.Steps[i].Verdict != derive.Given })
	if piece.Kind != document.Math && !claims {
		return
	}
	b := o.paragraph()
	if piece.Kind == document.Math {
		switch whole := texRun(o.env, piece.Text); {
		case whole.text == "":
		case !piece.Display:
			if b.runs = append(b.runs, whole); !claims {
				b.inline = append(b.inline, steps...)
			}
		case len(steps) == 0:
			b.rows = append(b.rows, row{right: whole})
		case !claims:
			b.rows = append(b.rows, row{step: &o.Steps[steps[0]], steps: steps, right: whole})
		}
	}
	if claims {
		// Broken notation has its own row, so a sign that it leaves unread needs none.
		broken := func(i int) bool { return o.Steps[i].Verdict == derive.Malformed && o.Steps[i].Relation == "" }
		if !piece.Display && slices.ContainsFunc(steps, broken) {
			steps = slices.DeleteFunc(slices.Clone(steps), func(i int) bool {
				return o.Steps[i].Verdict == derive.Open && (o.Steps[i].Left == nil || o.Steps[i].Right == nil)
			})
		}
		for _, i := range steps {
			b.rows = append(b.rows, o.row(i, piece, i == steps[0]))
		}
	}
	o.open = !piece.Display
}

func (o *outliner) row(i int, piece *document.Piece, first bool) row {
	step := &o.Steps[i]
	r := row{step: step, steps: []int{i}}
	for n, repair := range step.Repairs {
		fix := note{o.lang.pick("fix", "修正案"), []run{words(o.lang.say(repair.Summary))}}
		if n > 0 {
			fix.label = o.lang.pick("or", "別の修正案")
		}
		if repair.Suggestion != "" && step.Relation != "" {
			fix.runs = append(fix.runs, words(o.lang.pick(", which gives ", " → ")), texRun(o.env, repair.Suggestion))
		}
		r.repairs = append(r.repairs, fix)
	}
	if step.Relation == "" {
		r.right = texRun(o.env, piece.Text)
		return r
	}
	left, right := o.side(step.LHS, step.Left), o.side(step.RHS, step.Right)
	above := o.above
	o.above.step, o.above.left, o.above.right = step, *left.formula, *right.formula
	continues := !first && above.step != nil && above.step.RightSpan == step.LeftSpan
	before, goesOn := o.values[left.text]
	if !goesOn || continues {
		before = *left.formula
	}
	if !continues {
		o.head = left.text
	}
	if step.Relation == "=" {
		o.values[o.head] = *right.formula
	}
	switch {
	case step.Role == check.Solves && above.step != nil && !continues:
		*left.formula, *right.formula = left.formula.Against(above.left), right.formula.Against(above.right)
	case step.Verdict != derive.Given:
		*right.formula = right.formula.Against(before)
	}
	sign := texRun(o.env, step.Relation)
	whole := sign.formula.Then(*right.formula)
	if r.right = (run{sign.text + " " + right.text, &whole}); !continues {
		r.left = &left
	}
	return r
}

// side is typeset as the author wrote it, and shown in a terminal as it was read.
func (o *outliner) side(tex string, read *expr.Term) run {
	r := texRun(o.env, tex)
	if read != nil && !read.Uses(expr.OpOpaque) {
		r.text = latex.Unicode(read)
	}
	return r
}

// notes are all that explains the row's verdict, but for its rules.
func (r row) notes(lang Language) []note {
	notes := provisos(r.step, lang)
	if r.step.Witness != nil {
		notes = append(notes, counterexample(r.step, lang))
	}
	return append(notes, r.repairs...)
}

// reason is the names of the step's rules, or else its message.
func (r row) reason(lang Language) string {
	if used, _ := rulesOf(r.step.Theorems...); len(used) > 0 {
		return ruleNote("", used, lang).plain()
	}
	message, _ := withoutWitness(r.step)
	switch said := lang.say(message); {
	case said == "":
		return lang.meaning(r.step.Verdict)
	case lang == Japanese && said == oneLine(message):
		return lang.meaning(r.step.Verdict) + "（" + said + "）"
	default:
		return said
	}
}
