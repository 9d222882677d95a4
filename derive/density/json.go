package density

import (
	"encoding/json"
	"io"
	"math"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

type jsonAnswer struct {
	Goal       string         `json:"goal"`
	Verdict    derive.Verdict `json:"verdict"`
	Result     string         `json:"result"`
	Conditions []string       `json:"conditions"`
	Steps      []jsonStep     `json:"steps"`
	Value      *float64       `json:"value,omitempty"`
	Cases      []jsonCase     `json:"cases,omitempty"`
	Message    string         `json:"message,omitempty"`
}

type jsonStep struct {
	LHS      string   `json:"lhs"`
	Relation string   `json:"relation"`
	RHS      string   `json:"rhs"`
	Message  string   `json:"message"`
	Rules    []string `json:"rules"`
}

// A jsonCase is one besides the general case.
type jsonCase struct {
	Quantity   string   `json:"quantity"`
	Result     string   `json:"result"`
	Conditions []string `json:"conditions"`
}

// JSON writes one line for each goal.
func (p *Printout) JSON(w io.Writer) error {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	format := func(props []*expr.Term) []string { return mapped(props, latex.Format) }
	for _, d := range p.Answers {
		line := jsonAnswer{
			Goal: d.Goal.String(), Verdict: d.Verdict(), Result: d.Result(),
			Conditions: format(d.Conditions()), Steps: []jsonStep{}, Message: spelt(d.Remark),
		}
		if d.Err != nil {
			line.Message = spelt(d.Err.Error())
		}
		if value, ok := p.values[d]; ok && !math.IsInf(value, 0) {
			line.Value = &value
		}
		for _, c := range d.Chains {
			from := c.Start
			for _, link := range c.Links {
				ids := mapped(link.Rules(), func(r *rules.Rule) string { return r.ID })
				line.Steps = append(line.Steps, jsonStep{latex.Format(from), link.Sign(), latex.Format(link.To), spelt(link.Move), ids})
				from = link.To
			}
		}
		for _, part := range d.Parts {
			for _, c := range part.Cases[1:] {
				line.Cases = append(line.Cases, jsonCase{latex.Format(part.Quantity), latex.Format(c.Value), format(c.When)})
			}
		}
		if err := out.Encode(line); err != nil {
			return err
		}
	}
	return nil
}
