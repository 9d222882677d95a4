package lower

import (
	"fmt"
	"slices"
	"time"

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
	var results []*Expr
	for _, attempt := range []func() *Expr{c.inFloats, c.directly, c.forLargeArguments, c.refined} {
		result := attempt()
		if result == nil || slices.Contains(results, result) || !isProved(expr.Eq(result.meaning(), r.Term), domain) {
			continue
		}
		if results = append(results, result); result.Type == Big || !result.mayDecline() {
			plan = schedule(results)
			plan.inputs = r.Inputs
			return plan, nil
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
	t0 := time.Now() //DEBUG
	res := derive.Prover{}.Prove(claim, given...)
	if d := time.Since(t0); res.Verdict != derive.Proved || d > 100*time.Millisecond {
		fmt.Println(res.Verdict, d, res.Conditions, res.Message, latex.Format(expr.And(given...)), "|-", latex.Format(claim))
	} //DEBUG
	return res.Verdict == derive.Proved
}

// mayDecline reports whether e can be NaN where its formula has a value.
func (e *Expr) mayDecline() bool {
	return e.Op == Call && !e.calls("Abs") && !e.calls("Sqrt") || slices.ContainsFunc(e.Args, (*Expr).mayDecline)
}

// inFloats is the attempt in plain arithmetic, if little in the formula can cancel.
func (c context) inFloats() *Expr {
	if c.Absolute {
		return c.plainLogSum(c.logSumOf(c.Term))
	}
	return c.plainValue(c.Term)
}

// directly is the attempt that follows the formula, with enough bits for moderate cancellation.
func (c context) directly() *Expr {
	if s := c.logSumOf(c.Term); c.Absolute && s.has((*part).isHeavy) {
		return c.method("RoundAbsolute", c.splitSum(s))
	}
	return c.inFines()
}

// forLargeArguments is the attempt in which large terms have cancelled on paper.
func (c context) forLargeArguments() *Expr {
	c.saddle = true
	return c.inFines()
}

func (c context) inFines() *Expr {
	if c.Absolute {
		return c.method("RoundAbsolute", c.wideLogSum(c.Term, true))
	}
	return c.method("Round", c.wideLogSum(c.Term, false))
}

// refined is the attempt that takes as many bits as it needs.
func (c context) refined() *Expr {
	c.number = Big
	return c.wideLogSum(c.Term, false)
}
