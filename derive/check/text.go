package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// A text is a document as a list of formulas, each with what the prose says about it.
type text struct {
	formulas  []*formula
	matrices  map[string]bool // by [nameOf]
	random    map[string]bool
	lengths   map[string]*expr.Term // of vectors, by family
	labels    map[string]*formula
	kinds     map[string]cue  // all that the prose anywhere declares a name to be
	unbounded map[string]int  // one more than the section that lets it be any real number
	numbers   map[string]bool // declared to be real
}

// A formula is a piece of mathematics, or a directive.
type formula struct {
	piece      *document.Piece
	env        latex.Env
	statements []*statement
	agenda     []*statement // what is checked here, in order: the clauses that explain a statement come before it

	index, paragraph, section int
	opening                   int  // the first formula of its paragraph
	horizon                   int  // the last formula to which a case opened here applies
	theorem                   int  // counts the theorems so far
	states                    bool // it is in the statement of a theorem whose proof follows

	display bool // it is displayed, or fills a paragraph

	before, after []word // the prose up to the formulas on either side
	cues          cue
	facts         []*fact    // that it has given
	directives    []*formula // those that apply to it
	target        *statement // of a derive directive: the density that it asks about
}

func (f *formula) span(s latex.Span) document.Span { return f.piece.Span(s.Start, s.End) }

// readText reads every formula, and lists in report a step for each sign and each fault.
func readText(doc *document.Document, report *Report) *text {
	t := &text{
		matrices: map[string]bool{}, random: map[string]bool{}, numbers: map[string]bool{},
		kinds: map[string]cue{}, unbounded: map[string]int{}, lengths: map[string]*expr.Term{},
		labels: map[string]*formula{},
	}
	t.gather(doc)
	t.readCues()
	texts := make([]string, len(t.formulas))
	for i, f := range t.formulas {
		texts[i] = f.piece.Text
	}
	env := latex.EnvOf(texts...)
	env.Macros, env.Guess = latex.Macros{}, true
	var waiting []*formula
	for i, f := range t.formulas {
		f.env = env
		switch f.piece.Kind {
		case document.Macros:
			env.Macros.Define(f.piece.Text)
		case document.Unclosed:
			report.addFault(f.piece.Span(0, len(f.piece.Text)), f.piece.Message, "")
		case document.Directive:
			if f.readDirective(report) {
				waiting = append(waiting, f)
			} else if name, _ := f.command(); name == "derive" {
				t.markDensity(i)
			}
		case document.Math:
			f.directives, waiting = waiting, nil
			for _, label := range append(f.read(report), f.piece.Label) {
				t.labels[label] = f
			}
			env.Names, env.Variables = t.declare(i, env.Names), f.integrated(env.Variables)
		}
	}
	for _, f := range waiting {
		report.addFault(f.piece.Span(0, len(f.piece.Text)), "no formula follows this directive", "")
	}
	t.findMatrices()
	t.findRandom()
	t.findLengths()
	t.schedule()
	return t
}

// integrated puts the variables of the formula's integrals before the last few of earlier ones.
func (f *formula) integrated(variables []string) []string {
	for _, s := range f.statements {
		for _, side := range s.sides {
			for part := range side.orZero().All() {
				if part.Op() == expr.OpIntegral {
					variables = addNew([]string{part.Name()}, variables[:min(len(variables), 2)]...)
				}
			}
		}
	}
	return variables
}

// gather lists the formulas with their prose, and finds the paragraphs, sections and theorems.
func (t *text) gather(doc *document.Document) {
	var prose []word
	var place formula
	statement := 0 // the first formula of the theorem being stated
	for i := range doc.Pieces {
		piece := &doc.Pieces[i]
		if piece.Kind == document.Code {
			continue
		}
		if piece.Kind != document.Prose && piece.Kind != document.Heading {
			f := place
			f.piece, f.index, f.before, prose = piece, len(t.formulas)+1, prose, nil
			if f.opening = f.index; f.index > 1 && t.formulas[f.index-2].paragraph == f.paragraph {
				f.opening = t.formulas[f.index-2].opening
			}
			t.formulas = append(t.formulas, &f)
			continue
		}
		words := wordsOf(piece.Text)
		if piece.Kind == document.Heading {
			words = slices.Concat([]word{{stop: true, gap: true}}, words, []word{{stop: true}, {stop: true, gap: true}})
		}
		newSection := piece.Kind == document.Heading
		sinceGap := len(words)
		if i == 0 {
			sinceGap = 0
		}
		for _, w := range words {
			switch sinceGap++; {
			case w.gap:
				place.paragraph, sinceGap = place.paragraph+1, 0
			case sinceGap > 2:
			case w.cue.has(cueExample) && sinceGap == 1:
				newSection = true
			case w.cue.has(cueTheorem):
				place.theorem, statement = place.theorem+1, len(t.formulas)
			case w.cue.has(cueProof) && place.theorem > 0:
				for _, f := range t.formulas[statement:] {
					f.states = f.theorem == place.theorem && f.section == place.section
				}
				statement, newSection = len(t.formulas), false
			}
		}
		if newSection {
			place.section++
		}
		prose = append(prose, words...)
	}
	horizon, paragraphEnd := 0, 0
	for i, f := range slices.Backward(t.formulas) {
		if f.after = prose; i+1 == len(t.formulas) || t.formulas[i+1].paragraph != f.paragraph {
			paragraphEnd = f.index
		}
		alone := len(f.before) > 0 && f.before[len(f.before)-1].gap && (len(f.after) == 0 || f.after[0].gap)
		if f.display = f.piece.Kind == document.Math && (f.piece.Display || alone); f.display {
			horizon = f.index
		}
		f.horizon, prose = max(horizon, paragraphEnd), f.before
	}
}

// readCues gives each formula the cues of its sentence. A display that starts one has
// those of the sentence before, and Japanese puts its verb after the formula.
func (t *text) readCues() {
	var sentence, last cue
	for i, f := range t.formulas {
		begun := true
		first := slices.IndexFunc(f.before, func(w word) bool { return !w.gap })
		switch afterDisplay := i > 0 && t.formulas[i-1].display; {
		case afterDisplay && (first < 0 || endsSentence(t.formulas[i-1].piece.Text)):
			sentence = 0
		case i > 0 && first >= 0 && f.before[first].cue.has(cueWith):
			f.before[first].cue |= cueWhere
		case afterDisplay && !f.before[first].cue.has(cueAnd):
			sentence &^= moods
		}
		before := f.before
		for f.display && len(before) > 0 && before[len(before)-1].gap {
			before = before[:len(before)-1]
		}
		for _, w := range before {
			switch {
			case w.stop && begun:
				sentence, last, begun = 0, sentence, false
			case !w.stop:
				sentence, begun = sentence.then(w.cue), true
			}
		}
		if len(before) > 0 && before[len(before)-1].cue.has(cueFor) && hasSign(f.piece.Text) {
			sentence = sentence.then(cueIf)
		}
		if f.cues = sentence; f.display && !begun {
			f.cues = last &^ moods
		}
		// In "assuming x > 0, [display]" the display is what follows.
		if f.display && !f.states && (sentence.has(cueUsing) || len(before) == 0 && i > 0 && !t.formulas[i-1].display && hasSign(t.formulas[i-1].piece.Text)) {
			f.cues &^= cueLet
		}
		after := f.after
		for f.display && len(after) > 1 && after[0].gap && !after[1].spaced {
			after = after[1:]
		}
		for j, w := range after {
			if w.asks && j == 0 {
				f.cues |= cueDenial
			}
			if w.stop || j > 8 {
				break
			}
			opensClause := w.cue.has(cueWhere) || w.cue.has(cueThen) && !w.cue.has(cueGives)
			if !w.spaced && j < 2 && !opensClause && (!f.display || w.cue.has(cueGives|cueLet)) {
				f.cues = f.cues.then(w.cue & (cueLet | cueIf | cueThen | cueGives))
			}
			if f.cues |= w.cue & (cueDenial | cueSolve); j == 0 {
				f.cues |= w.cue & cueIdentity
			}
		}
	}
}

// hasSign tells "for x > 0", which opens a case, from "solve for x".
func hasSign(tex string) bool {
	return strings.ContainsAny(tex, "=<>≤≥≠∈") || slices.ContainsFunc([]string{`\in`, `\le`, `\ge`, `\ne`, `\lt`, `\gt`}, func(sign string) bool {
		return strings.Contains(tex, sign)
	})
}

func endsSentence(tex string) bool {
	tex, _, _ = strings.Cut(tex[max(len(tex)-24, 0):], `\end{`)
	return strings.HasSuffix(strings.TrimSpace(tex), ".")
}

// clauseReach is how many formulas back a "where" clause may explain.
const clauseReach = 12

// schedule puts each clause before the statement that it explains.
func (t *text) schedule() {
	var host *formula
	hoisted := 0 // statements moved to the front of host's agenda
	for _, f := range t.formulas {
		start := 0
		for _, s := range f.statements {
			switch {
			case len(s.Signs) > 0 && s.cues.has(cueWhere) && !s.attached && host.isExplainedBy(s):
				host.agenda = slices.Insert(host.agenda, hoisted, s)
				hoisted++
			case s.attached:
				f.agenda = slices.Insert(f.agenda, start, s)
				start++
			default:
				start = len(f.agenda)
				f.agenda = append(f.agenda, s)
			}
		}
		if slices.ContainsFunc(f.agenda, func(s *statement) bool { return len(s.Signs) > 0 }) && (f.display || len(f.after) > 0 && f.after[0].cue.has(cueWhere)) {
			host, hoisted = f, 0
		}
	}
}

// isExplainedBy reports whether s gives a range or a meaning to a name that f uses.
func (f *formula) isExplainedBy(s *statement) bool {
	head := s.sides[0].term
	if f == nil || s.formula.index-f.index > clauseReach || s.formula.section != f.section || s.formula.states != f.states ||
		head == nil || head.Uses(expr.OpDeriv) || s.formula.directives != nil {
		return false
	}
	explained := namesIn(head)
	if s.isCondition() {
		explained = namesIn(head, s.sides[1].orZero())
	} else if isName(head) {
		explained = explained[:1]
	}
	uses := false
	for _, host := range f.agenda[:min(len(f.agenda), 4*clauseReach)] {
		if host.sides[0].term.Equal(head) && !s.isCondition() {
			return false
		}
		uses = uses || slices.ContainsFunc(host.sides, func(side *side) bool { return overlap(namesIn(side.orZero()), explained) })
	}
	return uses
}

// withRole is names with one more entry. Formulas that were read earlier keep the old map.
func withRole(names map[string]latex.Role, name string, role latex.Role) map[string]latex.Role {
	const rolesKept = 500
	if names[name] == role || len(names) >= rolesKept {
		return names
	}
	with := map[string]latex.Role{}
	maps.Copy(with, names)
	with[name] = role
	return with
}
