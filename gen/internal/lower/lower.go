package lower

import (
	"fmt"
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// Lower makes a plan for a formula. It fails if the formula is not a closed form in the inputs.
func Lower(r Request) (plan *Plan, err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case unsupported:
			plan, err = nil, p.error
		default:
			panic(p)
		}
	}()
	r.Given = append(slices.Clone(r.Given), r.counting()...)
	// Where the formula itself has no value, there is nothing for an attempt to equal.
	domain := append(slices.Clone(r.Given), derive.Prover{}.Prove(expr.Defined(r.Term), r.Given...).Conditions...)
	c := context{
		Request: &r, graph: graph{}, scope: derive.Prover{}.Scope(r.Given...), number: Fine,
		indices: map[string]*Expr{}, offsets: map[string]linear{}, names: new(int),
	}
	for _, name := range r.Indices {
		c = c.bind(name, c.node(Expr{Op: Input, Type: Int, Name: name, stage: varying}), constant(one))
	}
	var results, unproved []*Expr
	for _, ways := range c.attempts() {
		for _, way := range ways {
			result := way()
			if result == nil || slices.Contains(results, result) {
				break
			}
			if slices.Contains(unproved, result) || !isProved(expr.Eq(result.meaning(), r.Term), domain) {
				unproved = append(unproved, result)
				continue
			}
			if results = append(results, result); result.Type == Big || !result.mayDecline() {
				plan = schedule(results)
				plan.inputs = r.Inputs
				return plan, nil
			}
			break
		}
	}
	return nil, fmt.Errorf("cannot prove a way to compute %s", latex.Format(r.Term))
}

// counting says what is true of the lengths of slices and of their indices.
func (r *Request) counting() (facts []*expr.Term) {
	for _, input := range r.Inputs {
		for _, length := range input.Shape {
			facts = append(facts, expr.Integer(expr.Sym(length)), expr.Ge(expr.Sym(length), expr.Zero))
		}
	}
	for _, index := range r.Indices {
		facts = append(facts, expr.Integer(expr.Sym(index)), expr.Ge(expr.Sym(index), expr.One))
	}
	return facts
}

func isProved(claim *expr.Term, given []*expr.Term) bool {
	return derive.Prover{}.Prove(claim, given...).Verdict == derive.Proved
}

// mayDecline reports whether e can be NaN where its formula has a value.
func (e *Expr) mayDecline() bool {
	return e.contains(func(e *Expr) bool { return e.Op == Call && !e.calls("Abs", "Sqrt") })
}

// attempts lists the attempts in order. Each has one or more ways to be made, of which the first that is proved serves.
func (c context) attempts() [][]func() *Expr {
	counts, shifted, big := c, c, c
	counts.stirling, shifted.stirling, big.number = byFactorials, byGammas, Big
	balancing, verbatim := big, big
	balancing.balance, verbatim.verbatim = true, true
	return [][]func() *Expr{
		{shifted.inFloats, c.inFloats},
		{c.inSplitsOrFines},
		{c.inPieces},
		{counts.inSplits, shifted.inSplits},
		{counts.inFines, shifted.inFines, c.inFines},
		{balancing.inBigs, big.inBigs, verbatim.inBigs},
	}
}

// inFloats is the attempt in plain arithmetic, if little in the formula can cancel.
func (c context) inFloats() *Expr {
	if c.Absolute {
		return c.plainLogSum(c.logSumOf(c.Term))
	}
	return c.plainValue(c.Term)
}

// inSplits is the attempt for a sum of logarithms and log-Gammas, if the formula is one and floats will not do.
func (c context) inSplits() *Expr {
	s := c.logSumOf(c.Term)
	if c.Absolute && s.has((*part).isHeavy) && (c.stirling == asWritten || s.has((*part).isGamma)) && c.inFloats() == nil {
		return c.roundSplit(c.splitSum(c.rewritten(s)))
	}
	return nil
}

func (c context) inFines() *Expr {
	if c.Absolute {
		return c.method("RoundAbsolute", c.wideLogSum(c.Term, true))
	}
	return c.method("Round", c.wideLogSum(c.Term, false))
}

func (c context) inSplitsOrFines() *Expr {
	if c.Absolute && c.logSumOf(c.Term).has((*part).isHeavy) {
		return c.inSplits()
	}
	return c.inFines()
}

// inPieces is the attempt for long slices. Their terms are too many for a Split, but so is the result large.
func (c context) inPieces() *Expr {
	if e := c.inFines(); e.contains(func(e *Expr) bool { return e.calls("FineSumOfLogs", "FineSumOfLogGammas") }) {
		return e
	}
	return nil
}

// inBigs is the attempt that takes as many bits as it needs.
func (c context) inBigs() (e *Expr) {
	switch {
	case c.verbatim:
		e = c.wide(c.Term)
	case c.balance:
		e = c.wideLogSum(c.balanced(c.Term), false)
	default:
		e = c.wideLogSum(c.Term, false)
	}
	if c.Absolute {
		return c.method("Absolute", e)
	}
	return e
}
