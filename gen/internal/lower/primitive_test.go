package lower

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/ergo/ergo/expr"
)

// Proofs take each primitive for its formula, so the two must agree.
func TestPrimitivesComputeTheirFormulas(t *testing.T) {
	for key, p := range primitives() {
		if key.name == "SafeFloor" {
			continue // a threshold, not a value
		}
		t.Run(fmt.Sprint(key), func(t *testing.T) {
			values := []float64{3, 2, 1.25, 0.5}
			switch key.name {
			case "Asin", "Acos", "LogOfComplement":
				values[0] = 0.375
			case "Gamma":
				values[0] = 1.375
			}
			c := context{Request: &Request{}, graph: graph{}, number: Fine}
			in := Values{Numbers: numbers{}, Vectors: map[string][]float64{}}
			var args []*Expr
			for i := range p.function.Type().NumIn() {
				name := string(rune('a' + i))
				e := c.node(Expr{Op: Input, Type: Float, Name: name, stage: varying})
				switch kind := p.function.Type().In(i); Type(kind.Name()) {
				case Precision:
					e = c.node(Expr{Op: Bits, Type: Precision, stage: varying})
				case Big:
					c.number = Big
					fallthrough
				case Fine:
					e = c.literal("Exact", e)
				case Split:
					e = c.method("Split", c.literal("Exact", e))
				case Tally:
					e = c.function("TallyOf", e)
				case Factor:
					e = c.function("FactorOf", e)
				case Logarithm:
					e = c.function("LogOf", e)
				default:
					if kind.Kind() == reflect.Slice {
						e = c.node(Expr{Op: Input, Type: Slice, Name: name, length: "K", stage: varying})
						in.Vectors[name] = []float64{values[i], 0.3, 7, 1.5, 0.01}
					}
				}
				in.Numbers[name], args = values[i], append(args, e)
			}
			result := c.call(p, args)
			if result.Type == Factor {
				result = c.method("Times", c.function("LogOf", c.exact(expr.Two)), result)
			}
			if result.Type != Float && result.Type != Big {
				result = c.method("Round", result)
			}
			plan := schedule([]*Expr{result})
			check(t, Request{Term: plan.Attempts[0].Term}, plan, in)
		})
	}
}
