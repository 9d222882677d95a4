package density

import (
	"fmt"
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

// A Derivation is the answer to one goal.
type Derivation struct {
	Goal   Goal
	Err    error    // why there is no answer
	Parts  []Part   // one, or one for each parameter or pair of parameters
	Chains []*Chain // the steps in reading order; derivations share the chains that they have in common
	Remark string   // what the formulas leave unsaid

	Inputs  []string     // the names in the parts that are neither parameters nor indices
	Given   []*expr.Term // the ranges of the inputs
	Indices []string     // symbols in the parts that run over the components of a vector
	Size    string       // where an input is a sample x_1 … x_N, the symbol N

	Likelihood *Density // the goal's partner, in the names that the parts use
	Family     *Density // of a posterior; the parts are its parameters

	ranges []*expr.Term // under which the chains hold
}

// A Part is a quantity by cases. The first case is the general one, and no two that overlap differ.
type Part struct {
	Quantity  *expr.Term
	Parameter string // that it is the derivative in, or the estimate of
	Cases     []Case

	// Summary gives an estimate in symbols, each of which stands for a sum over the data in Statistics.
	Summary    []Case
	Statistics expr.Bindings
	// Extreme is OpMin or OpMax for an estimate that is a symbol for the least or the greatest observation.
	Extreme expr.Op
}

// A Case is a value, which may be ±∞, and the conditions beyond the ranges under which it is proved.
type Case struct {
	When     []*expr.Term
	Value    *expr.Term
	Theorems []*rules.Theorem
}

// A Chain takes a term through links, each of which relates it to the next.
type Chain struct {
	Lead  string       // a sentence that says what the chain is for, in Markdown
	Given []*expr.Term // beyond the ranges and the support
	Start *expr.Term
	Links []Link
}

// A Link is one step.
type Link struct {
	Relation expr.Op // OpEq, OpLt or OpLe
	To       *expr.Term
	Move     string         // what changed, in words
	Theorem  *rules.Theorem // nil for a definition, and where earlier results are put in
}

// End is the last term of the chain.
func (c *Chain) End() *expr.Term {
	if len(c.Links) == 0 {
		return c.Start
	}
	return c.Links[len(c.Links)-1].To
}

// write adds a link that needs no proof, unless it changes nothing.
func (c *Chain) write(to *expr.Term, move string) { c.link(to, move, nil) }

func (c *Chain) link(to *expr.Term, move string, theorem *rules.Theorem) {
	if !to.Equal(c.End()) {
		c.Links = append(c.Links, Link{expr.OpEq, to, move, theorem})
	}
}

// Verdict is Open for a goal with no answer, and Conditional if the general case of a part needs conditions.
func (d *Derivation) Verdict() derive.Verdict {
	switch {
	case d.Err != nil:
		return derive.Open
	case len(d.Conditions()) > 0:
		return derive.Conditional
	}
	return derive.Proved
}

// Conditions are those of the general cases.
func (d *Derivation) Conditions() []*expr.Term {
	var all []*expr.Term
	for _, part := range d.Parts {
		all = appendNew(all, part.Cases[0].When...)
	}
	return all
}

// use records chains as steps of d.
func (d *Derivation) use(chains ...*Chain) {
	for _, c := range chains {
		if !slices.Contains(d.Chains, c) {
			d.Chains = append(d.Chains, c)
		}
	}
}

// conclude makes the end of a chain a part of d, resting on all of d's chains so far.
func (d *Derivation) conclude(c *Chain) *Part {
	d.use(c)
	d.Parts = append(d.Parts, Part{Quantity: c.Start, Cases: []Case{{c.Given, c.End(), theoremsOf(d.Chains)}}})
	return &d.Parts[len(d.Parts)-1]
}

func theoremsOf(chains []*Chain) []*rules.Theorem {
	var theorems []*rules.Theorem
	for _, c := range chains {
		for _, link := range c.Links {
			if link.Theorem != nil {
				theorems = append(theorems, link.Theorem)
			}
		}
	}
	return theorems
}

// A setting is a prover and the hypotheses in force.
type setting struct {
	prover derive.Prover
	given  []*expr.Term
	scope  *rules.Scope
}

func newSetting(prover derive.Prover, given ...*expr.Term) setting {
	return setting{prover, given, prover.Scope(given...)}
}

func (s setting) assume(props ...*expr.Term) setting {
	if len(props) == 0 {
		return s
	}
	return newSetting(s.prover, appendNew(s.given, props...)...)
}

// prove gives the theorem of a claim that needs no further condition, or nil.
func (s setting) prove(claim *expr.Term) *rules.Theorem {
	return unconditional(s.prover.Prove(claim, s.given...))
}

// by gives the theorem of an instance of a rule, or nil.
func (s setting) by(rule string, with expr.Bindings) *rules.Theorem {
	return unconditional(s.prover.By(rules.Step{Rule: rule, With: with}, s.given...))
}

func unconditional(result derive.Result) *rules.Theorem {
	if result.Verdict != derive.Proved {
		return nil
	}
	return result.Theorem
}

// offer extends a chain by a line if the prover agrees, and reports whether the chain now ends there.
func (s setting) offer(c *Chain, to *expr.Term, move string) bool {
	if to.Equal(c.End()) {
		return true
	}
	theorem := s.prove(expr.Eq(c.End(), to))
	if theorem != nil {
		c.link(to, move, theorem)
	}
	return theorem != nil
}

// finish ends a chain in the tidy form of its last term.
func (s setting) finish(c *Chain) {
	s = s.assume(c.Given...)
	s.offer(c, tidy(s.scope, c.End()), "simplify")
}

func unproved(claim *expr.Term) error {
	return fmt.Errorf("cannot prove that %s", latex.Unicode(claim))
}

func noClosedForm(what *expr.Term) error {
	return fmt.Errorf("found no closed form for %s", latex.Unicode(what))
}

func inline(t *expr.Term) string { return "$" + latex.Format(t) + "$" }
