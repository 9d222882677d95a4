package check

import (
	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/rules"
)

// A Report is the verdict on every sign of a document, and what the document establishes.
// Each list is in reading order, and a step is referred to by its index in Steps.
type Report struct {
	Steps       []Step
	Definitions []Definition
	Densities   []Density
	Results     []Result
	Directives  []Directive
}

// A Step is one relation sign, or one piece of broken notation.
type Step struct {
	Span                document.Span // the sign, or the broken notation
	LeftSpan, RightSpan document.Span // both are Span for broken notation
	Relation            string        // =, <, \le, \approx, \propto, …; empty for broken notation
	LHS, RHS            string        // the sides as written; the left may stand in an earlier formula
	Left, Right         *expr.Term    // the sides as read; nil where one cannot be
	Display             bool          // it stands in a displayed formula
	Chain               int           // the first step of its chain, or of the equation being solved

	Role       Role
	Verdict    derive.Verdict
	Message    string
	Theorems   []*rules.Theorem // behind a verdict of proved or conditional, with definitions written out
	Conditions []*expr.Term     // on which the text is silent
	Witness    *refute.Witness
	Uses       []int // the earlier steps whose equations the proof takes as hypotheses

	// Finding is, for a wrong or malformed step, the first step that the same slip breaks.
	Finding int
	// Repairs are the smallest edits after which this step and its neighbours are
	// proved. They stand on the first step of a finding. With just one, it is safe to apply.
	Repairs []Repair
}

// A Role is what a sign does in the document.
type Role uint8

const (
	Claims  Role = iota // it says that a relation holds, and is judged
	Solves              // a row that follows from the row before it
	Defines             // it gives a fresh name a meaning
	Assumes             // a range, a constraint, or the first row of an equation being solved
	States              // a result that is cited or only stated, and so supports nothing under Strict
	Ignored             // by a directive
)

// A Repair is a set of edits, all to be made together.
type Repair struct {
	Edits      []Edit
	Summary    string // in the author's notation: "write \alpha' for \alpha"
	Suggestion string // the repaired side, in LaTeX
}

// An Edit replaces the source at Span with LaTeX, which is not yet escaped for the file's format.
type Edit struct {
	Span document.Span
	Text string
}

// A Definition gives a symbol, a family or a function its meaning.
type Definition struct {
	Step  int
	Name  string
	Value *expr.Term // an [expr.Lambda] for a family or a function
}

// A Density is a definition such as Name(x | a, b) = formula.
type Density struct {
	Step       int
	Name       string       // in LaTeX
	Variable   *expr.Term   // a symbol; for a vector, the symbol named as its family
	Parameters []*expr.Term // likewise, in the order written
	Formula    *expr.Term   // with definitions written out
	Support    []*expr.Term // what the text assumes of the variable
	Given      []*expr.Term // what it assumes of the parameters
}

// A Result is the last value that a chain or a solved equation gives to a quantity, such as E[x].
type Result struct {
	Quantity, Value *expr.Term   // as written
	Closed          *expr.Term   // Value with definitions written out
	Density         int          // the index of the density in force, or −1
	Given           []*expr.Term // the assumptions in force that bear on it
	Steps           []int        // its own steps; see [Report.Unsupported]
}

// A Directive is a func or derive directive, with what it applies to.
type Directive struct {
	Span    document.Span
	Name    string       // func or derive
	Words   []string     // what follows the name
	Density int          // the index of the density above it, or −1
	Steps   []int        // for func, the steps of the next formula
	Left    *expr.Term   // for func, that formula's first side as written; nil if it has no sign
	Value   *expr.Term   // for func, its last side with definitions written out; nil if it cannot be read
	Given   []*expr.Term // the assumptions in force that bear on Value or on the density
}

// Alarming reports whether the step is wrong or malformed.
func (s *Step) Alarming() bool { return s.Verdict == derive.Wrong || s.Verdict == derive.Malformed }

// Holds reports whether the step is proved or conditional.
func (s *Step) Holds() bool { return s.Verdict == derive.Proved || s.Verdict == derive.Conditional }

// Unsupported finds the first step that is neither proved, conditional, a definition
// nor an assumption, among steps and all that they use. It is nil if there is none.
func (r *Report) Unsupported(steps ...int) *Step {
	first, seen := len(r.Steps), map[int]bool{}
	var visit func([]int)
	visit = func(steps []int) {
		for _, i := range steps {
			if seen[i] {
				continue
			}
			seen[i] = true
			step := &r.Steps[i]
			if !step.Holds() && (step.Verdict != derive.Given || step.Role != Defines && step.Role != Assumes) {
				first = min(first, i)
			}
			visit(step.Uses)
		}
	}
	visit(steps)
	if first == len(r.Steps) {
		return nil
	}
	return &r.Steps[first]
}
