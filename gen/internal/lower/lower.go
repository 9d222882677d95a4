package lower

import (
	"fmt"
	"slices"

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
	c := context{
		Request: &r, graph: graph{}, facts: factsFrom(r.Given), number: Fine,
		indices: map[string]*Expr{}, offsets: map[string]linear{}, names: new(int),
	}
	for _, name := range r.Indices {
		c = c.bind(name, c.node(Expr{Op: Input, Type: Int, Name: name, stage: varying}), constant(one))
	}
	var results []*Expr
	for _, attempt := range []func() *Expr{c.inFloats, c.directly, c.forLargeArguments, c.refined} {
		result := attempt()
		if result == nil || slices.Contains(results, result) || !c.equal(result.meaning(), r.Term) {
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

// facts are the hypotheses in force.
type facts struct{ given []*expr.Term }

func factsFrom(given []*expr.Term) facts { return facts{given} }

func (f facts) inside(*expr.Term) facts { return f }

func (f facts) simplify(t *expr.Term) *expr.Term { return t }

func (f facts) equal(a, b *expr.Term) bool { return true }

func (f facts) holds(prop *expr.Term) bool {
	if prop.Op() == expr.OpInteger {
		for part := range expr.And(f.given...).All() {
			if part.Op() == expr.OpInteger && part.Arg(0).Name() == prop.Arg(0).Name() {
				return true
			}
		}
		return false
	}
	return prop.Arg(0).IsInt(0) && !slices.ContainsFunc(linearOf(prop.Arg(1)), func(m multiple) bool {
		return m.by.Sign() < 0 && prop.Op() == expr.OpLe && len(linearOf(prop.Arg(1))) == 1
	})
}
