package report

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

// A Claim is a proposition that was judged outside any document.
type Claim struct {
	ID     json.RawMessage // in a batch
	Span   document.Span   // its line in a batch
	Term   *expr.Term      // nil if it could not be read
	Result derive.Result
}

// Judge decides a claim written in LaTeX. One that cannot be read is malformed or open, according to who is at fault.
func Judge(p derive.Prover, claim string, assume []string) Claim {
	goal, given, err := derive.Read(claim, assume...)
	if err == nil {
		return Claim{Term: goal, Result: p.Decide(goal, given...)}
	}
	verdict := derive.Malformed
	if fault, ok := errors.AsType[*latex.Error](err); ok && fault.Kind != latex.Malformed {
		verdict = derive.Open
	}
	return Claim{Result: derive.Result{Verdict: verdict, Message: err.Error()}}
}

var relations = map[expr.Op]string{expr.OpEq: "=", expr.OpNe: `\ne`, expr.OpLt: "<", expr.OpLe: `\le`}

func (c Claim) step() *check.Step {
	step := &check.Step{
		Span: c.Span, LeftSpan: c.Span, RightSpan: c.Span, Verdict: c.Result.Verdict, Message: c.Result.Message,
		Theorems: []*rules.Theorem{c.Result.Theorem}, Conditions: c.Result.Conditions, Witness: c.Result.Witness,
	}
	if c.Term == nil {
		return step
	}
	if step.Relation = relations[c.Term.Op()]; step.Relation == "" {
		step.LHS = latex.Format(c.Term)
	} else {
		step.LHS, step.RHS = latex.Format(c.Term.Arg(0)), latex.Format(c.Term.Arg(1))
	}
	return step
}

// JSON writes the claim as one line, in the form of a step.
func (c Claim) JSON(w io.Writer) error {
	r := recordOf(c.step())
	r.ID = c.ID
	return newEncoder(w).Encode(r)
}
