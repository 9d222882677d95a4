package gen

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/gen/internal/lower"
	"github.com/ergo/ergo/gen/rt"
)

// A point gives a value to each input. Lengths and indices are among its
// numbers, and indices count from 1. A point is copied, never changed.
type point struct {
	vars []model.Variable
	lower.Values
}

func put[V any](m map[string]V, name string, value V) map[string]V {
	changed := map[string]V{}
	maps.Copy(changed, m)
	changed[name] = value
	return changed
}

func (p point) with(name string, value float64) point {
	p.Numbers = put(p.Numbers, name, value)
	return p
}

// withRows sets v from its numbers: one row of one for a number, and one row for a vector.
func (p point) withRows(v model.Variable, rows ...[]float64) point {
	switch len(v.Shape) {
	case 0:
		return p.with(v.Name, rows[0][0])
	case 1:
		p.Vectors = put(p.Vectors, v.Name, rows[0])
	default:
		p.Matrices = put(p.Matrices, v.Name, rows)
	}
	return p
}

// rows is the inverse of withRows.
func (p point) rows(v model.Variable) [][]float64 {
	switch len(v.Shape) {
	case 0:
		return [][]float64{{p.Numbers[v.Name]}}
	case 1:
		return [][]float64{p.Vectors[v.Name]}
	}
	return p.Matrices[v.Name]
}

func (p point) String() string {
	return strings.Join(mapped(p.vars, func(v model.Variable) string {
		text, outer := fmt.Sprint(p.rows(v)), 2-len(v.Shape) // outer is how many brackets are too many
		return show(expr.Sym(v.Name)) + " = " + text[outer:len(text)-outer]
	}), ", ")
}

// run is the value that the Go written for plan has at p.
func (p point) run(plan *lower.Plan, indices []model.Index) float64 {
	for _, index := range indices {
		p = p.with(index.Name, p.Numbers[index.Name]-1)
	}
	return plan.Run(p.Values)
}

// reference is t at p, correctly rounded, by the ball arithmetic.
func (p point) reference(t *expr.Term) (float64, error) {
	if sign := expr.Infinity(t); sign != 0 {
		return math.Inf(sign), nil
	}
	var at refute.Point
	finite := true
	exact := func(x float64) *big.Rat {
		finite = finite && rt.Finite(x)
		return cmp.Or(new(big.Rat).SetFloat64(x), new(big.Rat))
	}
	for _, name := range slices.Sorted(maps.Keys(p.Numbers)) {
		at = at.With(name, exact(p.Numbers[name]))
	}
	for _, v := range p.vars {
		for n, row := range p.rows(v) {
			for k, x := range row {
				if len(v.Shape) > 0 {
					at = at.WithMember(v.Name, exact(x), []int{n + 1, k + 1}[2-len(v.Shape):]...)
				}
			}
		}
	}
	if !finite {
		return 0, refute.ErrUndefined
	}
	return refute.Float64(t, at)
}

// value is what the Go that [frame.number] writes for t computes.
func (p point) value(t *expr.Term) float64 {
	if function, ok := mathFunctions[t.Op()]; ok {
		return function.value(p.value(t.Arg(0)))
	}
	switch t.Op() {
	case expr.OpNum:
		x, _ := t.Rat().Float64()
		return x
	case expr.OpPi:
		return math.Pi
	case expr.OpInf:
		return math.Inf(1)
	case expr.OpSym:
		return p.Numbers[t.Name()]
	case expr.OpIndex:
		return p.member(t)
	case expr.OpAdd, expr.OpMul:
		total := p.value(t.Arg(0))
		for _, arg := range t.Args()[1:] {
			if t.Op() == expr.OpAdd {
				total += p.value(arg)
			} else {
				total *= p.value(arg)
			}
		}
		return total
	case expr.OpNeg:
		return -p.value(t.Arg(0))
	case expr.OpDiv:
		return p.value(t.Arg(0)) / p.value(t.Arg(1))
	case expr.OpPow:
		return math.Pow(p.value(t.Arg(0)), p.value(t.Arg(1)))
	case expr.OpMin:
		return min(p.value(t.Arg(0)), p.value(t.Arg(1)))
	case expr.OpMax:
		return max(p.value(t.Arg(0)), p.value(t.Arg(1)))
	case expr.OpSum:
		return rt.SumOver(int(p.value(t.Arg(2))), func(k int) float64 { return p.with(t.Name(), float64(k+1)).value(t.Body()) })
	}
	refuse("cannot write %s in a condition", show(t))
	return 0
}

// member is NaN for a subscript out of range.
func (p point) member(t *expr.Term) float64 {
	rows, subscripts := p.Matrices[t.Name()], mapped(t.Args(), p.value)
	if len(subscripts) == 1 {
		rows, subscripts = [][]float64{p.Vectors[t.Name()]}, []float64{1, subscripts[0]}
	}
	if n, k := subscripts[0], subscripts[1]; 1 <= n && n <= float64(len(rows)) && 1 <= k && k <= float64(len(rows[0])) {
		return rows[int(n)-1][int(k)-1]
	}
	return math.NaN()
}

// holds is what the Go that [frame.test] writes for props computes.
func (p point) holds(props ...*expr.Term) bool {
	return !slices.ContainsFunc(props, func(prop *expr.Term) bool { return !p.satisfies(prop) })
}

func (p point) satisfies(prop *expr.Term) bool {
	if family, ok := onSimplex(prop); ok {
		return rt.SumsToOne(p.Vectors[family])
	}
	switch prop.Op() {
	case expr.OpEq, expr.OpNe, expr.OpLt, expr.OpLe:
		return p.compares(prop)
	case expr.OpInteger:
		return rt.Integral(p.value(prop.Arg(0)))
	case expr.OpDefined:
		return rt.Finite(p.value(prop.Arg(0)))
	case expr.OpAnd:
		return p.holds(prop.Args()...)
	case expr.OpOr:
		return slices.ContainsFunc(prop.Args(), p.satisfies)
	case expr.OpImplies:
		return !p.holds(prop.Arg(0)) || p.holds(prop.Arg(1))
	case expr.OpForAll:
		n := int(p.value(indexRange(prop, p.vars)))
		return rt.All(n, func(k int) bool { return p.with(prop.Name(), float64(k+1)).holds(prop.Body()) })
	}
	refuse("cannot test the condition %s", show(prop))
	return false
}

func (p point) compares(prop *expr.Term) bool {
	var a, b float64
	if !isDelicate(prop) {
		a, b = p.value(prop.Arg(0)), p.value(prop.Arg(1))
	} else if margin, err := p.reference(marginOf(prop)); err == nil {
		b = margin
	} else {
		return false
	}
	switch prop.Op() {
	case expr.OpEq:
		return a == b
	case expr.OpNe:
		return a != b
	case expr.OpLt:
		return a < b
	}
	return a <= b
}
