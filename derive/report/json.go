package report

import (
	"encoding/json"
	"io"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/expr/latex"
)

// A record is one line of JSON Lines output.
type record struct {
	ID             json.RawMessage   `json:"id,omitempty"`
	File           string            `json:"file"`
	Line           int               `json:"line"`
	Column         int               `json:"column"`
	FirstLine      int               `json:"first_line"`
	LastLine       int               `json:"last_line"`
	Relation       string            `json:"relation"`
	Verdict        derive.Verdict    `json:"verdict"`
	LHS            string            `json:"lhs"`
	RHS            string            `json:"rhs"`
	Message        string            `json:"message"`
	Rules          []string          `json:"rules,omitempty"`
	Axioms         []string          `json:"axioms,omitempty"`
	Conditions     []string          `json:"conditions,omitempty"`
	Counterexample map[string]string `json:"counterexample,omitempty"`
	Suggestion     string            `json:"suggestion,omitempty"`
}

func recordOf(step *check.Step) record {
	r := record{
		File: step.Span.File, Line: step.Span.Line, Column: step.Span.Column,
		Relation: step.Relation, Verdict: step.Verdict, LHS: step.LHS, RHS: step.RHS, Message: step.Message,
	}
	r.FirstLine, r.LastLine = lineRange(step)
	used, axioms := rulesOf(step.Theorems...)
	for _, rule := range used {
		r.Rules = append(r.Rules, rule.ID)
	}
	for _, rule := range axioms {
		r.Axioms = append(r.Axioms, rule.ID)
	}
	for _, condition := range step.Conditions {
		r.Conditions = append(r.Conditions, latex.Format(condition))
	}
	if step.Witness != nil {
		r.Counterexample = map[string]string{}
		for _, a := range step.Witness.Point.Assignments() {
			r.Counterexample[a.Name] = a.Value
		}
	}
	if len(step.Repairs) > 0 {
		r.Suggestion = step.Repairs[0].Suggestion
	}
	return r
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// JSON writes one line for each step.
func JSON(w io.Writer, f File) error {
	encoder := newEncoder(w)
	for i := range f.Steps {
		if err := encoder.Encode(recordOf(&f.Steps[i])); err != nil {
			return err
		}
	}
	return nil
}
