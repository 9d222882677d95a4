// Package check reads a document as its author meant it, and gives every relation sign a verdict.
//
// A step is proved or conditional only by a theorem of the kernel, about its
// sides with the document's definitions and earlier equations written out. It is
// wrong only if the text shows that it claims an identity, no reading of it holds,
// and a counterexample satisfies what is in scope. What is not modelled, such as
// matrix algebra, is open. The work on one step is bounded, so time and memory
// grow linearly with the length of the document.
package check

import (
	"fmt"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// Options are the choices in checking a document. The zero value is the default.
type Options struct {
	Rules *rules.Set // nil for the built-in rules
	// Strict lets a proof use only definitions, assumptions and steps that are themselves proved.
	// An equation that is neither proved nor marked as a supposition is then open, and not given.
	Strict bool
}

// A checker holds the scope at one place in a document. Its maps are keyed by [nameOf].
type checker struct {
	opt    Options
	prover derive.Prover
	report *Report
	*text

	formula *formula // being checked
	clock   int
	general int // the last formula after "in general" or "otherwise", which ends the cases before it

	facts       map[key][]*fact
	mentions    map[string][]*fact // the facts whose values have the name
	constraints map[string][]*fact
	assumptions map[string][]*assumption
	laws        map[string][]*law // the rival distributions of a random variable
	families    map[string][]*law // the document's own densities, by name
	renewed     map[string]int    // the formula from which a name, or its [lawMark], has a new meaning
	redeclared  map[string]bool   // random variables that have had several laws
	parameters  map[string]bool
	ranges      map[string][2]*expr.Term // the limits that an index last had
	supports    map[string][2]*expr.Term // the ends of the density that a variable last had
	rangedAt    map[string]*formula      // where a name was last given a range that no density has taken yet
	seen        map[string]bool          // by [atomOf]

	independent []independence
	described   *expr.Term // the random variable whose mean or variance the last formula was

	open      *chain  // the last displayed chain, which a later formula may continue
	equations []*link // those being solved, the latest last
	claims    []*link // what the theorem being proved states
	unsettled []*law  // densities whose ranges may yet follow in the prose
	declared  *law    // the last density
	accused   []*link
	asserted  []int // the steps taken as given for want of a proof
	searches  int   // for repairs

	heads     map[[2]uint64]bool // the heads of each theorem's proof, by hash
	postponed map[int]bool       // the steps that theorems state
	cases     map[int]life       // the steps that are proved by a value that soon ends
	sound     map[int]bool       // the steps that are known to support what rests on them
}

// Document judges every sign of doc.
func Document(doc *document.Document, opt Options) *Report {
	c := &checker{
		opt:         opt,
		prover:      derive.Prover{Rules: opt.Rules, Lenient: true},
		report:      &Report{},
		facts:       map[key][]*fact{},
		mentions:    map[string][]*fact{},
		constraints: map[string][]*fact{},
		assumptions: map[string][]*assumption{},
		laws:        map[string][]*law{},
		ranges:      map[string][2]*expr.Term{},
		renewed:     map[string]int{},
		redeclared:  map[string]bool{},
		rangedAt:    map[string]*formula{},
		supports:    map[string][2]*expr.Term{},
		families:    map[string][]*law{},
		parameters:  map[string]bool{},
		postponed:   map[int]bool{},
		cases:       map[int]life{},
		sound:       map[int]bool{},
		seen:        map[string]bool{},
	}
	c.text = readText(doc, c.report)
	for _, f := range c.formulas {
		c.visit(f)
	}
	c.settleDensities()
	c.closeProof()
	c.offerRepairs()
	for _, i := range c.asserted {
		if opt.Strict && c.step(i).Role == States {
			c.decide(i, Claims, derive.Open, "not proved from definitions, assumptions and proved steps; if it is cited, say so with the given directive")
		}
	}
	return c.report
}

// visit checks one formula. If ergo fails on it, an open step says so, and the rest are still checked.
func (c *checker) visit(f *formula) {
	defer func() {
		if failure := recover(); failure != nil {
			c.report.addFault(f.piece.Span(0, len(f.piece.Text)), fmt.Sprint("internal error, which is a bug in ergo: ", failure), "")
			c.step(len(c.report.Steps) - 1).Verdict = derive.Open
		}
	}()
	c.enter(f)
	c.noteIntroduction(f)
	c.noteIndependence(f)
	c.noteMoment(f)
	for _, s := range f.agenda {
		c.statement(s)
	}
	c.direct(f)
}

// enter moves the scope on to a formula.
func (c *checker) enter(f *formula) {
	if last := c.formula; last != nil {
		if f.display || f.piece.Kind == document.Directive || f.section != last.section || c.turnsFromDensity(f) {
			c.settleDensities()
		}
		if f.theorem != last.theorem {
			c.closeProof()
		}
		if f.section != last.section {
			c.open, c.equations = nil, nil
		}
	}
	c.formula = f
}

func (c *checker) step(i int) *Step { return &c.report.Steps[i] }

// decide gives a step a verdict that needs no proof.
func (c *checker) decide(i int, role Role, verdict derive.Verdict, message string) {
	step := c.step(i)
	step.Role, step.Verdict, step.Message = role, verdict, message
}
