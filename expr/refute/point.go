package refute

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/ball"
)

// The errors of [Eval] and [Float64].
var (
	ErrUndefined = errors.New("undefined")           // the term provably has no value
	ErrUnknown   = errors.New("cannot be evaluated") // it may have one, out of reach or over budget
)

// A variable is a symbol, with rank 0, or a member of a family.
type variable struct {
	name       string
	rank       int
	subscripts [4]int32
}

func member(family string, subscripts []int) variable {
	v := variable{name: family, rank: len(subscripts)}
	for i, subscript := range subscripts[:min(len(subscripts), len(v.subscripts))] {
		v.subscripts[i] = int32(subscript)
	}
	return v
}

func (v variable) String() string {
	if v.rank == 0 {
		return v.name
	}
	var subscripts []string
	for _, subscript := range v.subscripts[:min(v.rank, len(v.subscripts))] {
		subscripts = append(subscripts, strconv.Itoa(int(subscript)))
	}
	text := strings.Join(subscripts, ",")
	if len(text) > 1 {
		text = "{" + text + "}"
	}
	return v.name + "_" + text
}

// A span is a range of indices.
type span struct{ first, last int }

// A Point gives exact values to symbols and to members of families. It is
// immutable, and the zero Point is empty. A sampled Point also knows the
// definitions among its hypotheses.
type Point struct {
	values      map[variable]*big.Rat
	definitions expr.Bindings
	indices     span
	hidden      []variable // members that only a hypothesis about every index reads
}

// With is p with a value for a symbol.
func (p Point) With(name string, value *big.Rat) Point { return p.WithMember(name, value) }

// WithMember is p with a value for a member of a family, which has up to four subscripts.
func (p Point) WithMember(family string, value *big.Rat, subscripts ...int) Point {
	values := make(map[variable]*big.Rat, len(p.values)+1)
	maps.Copy(values, p.values)
	values[member(family, subscripts)] = value
	p.values = values
	if p.definitions[family] != nil {
		p.definitions = maps.Clone(p.definitions)
		delete(p.definitions, family)
	}
	return p
}

// Value is the value of a symbol, or nil if it has none or is defined as an irrational number.
func (p Point) Value(name string) *big.Rat {
	if p.definitions[name] != nil {
		value, _ := Eval(expr.Sym(name), p, 64)
		return value.Rat()
	}
	return p.Member(name)
}

// Member is the value of a member of a family, or nil.
func (p Point) Member(family string, subscripts ...int) *big.Rat {
	return p.values[member(family, subscripts)]
}

// An Assignment is a name in LaTeX and its value, such as 2, -1/3 or 0.693147180560.
type Assignment struct{ Name, Value string }

// Assignments lists the symbols of p, then the members, then the defined symbols, each in order of name.
// It leaves out members that were drawn only to check a hypothesis about every index.
func (p Point) Assignments() []Assignment {
	var list []Assignment
	for _, v := range slices.SortedFunc(maps.Keys(p.values), func(a, b variable) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.name, b.name), slices.Compare(a.subscripts[:], b.subscripts[:]))
	}) {
		if !slices.Contains(p.hidden, v) {
			list = append(list, Assignment{v.String(), p.values[v].RatString()})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.definitions)) {
		if value, err := Eval(expr.Sym(name), p, 64); err == nil {
			list = append(list, Assignment{name, describe(value, shortDigits)})
		}
	}
	return list
}

// String is of the form "a = 2, x_1 = 1/3".
func (p Point) String() string {
	var parts []string
	for _, a := range p.Assignments() {
		parts = append(parts, a.Name+" = "+a.Value)
	}
	return strings.Join(parts, ", ")
}

const shortDigits = 6

// describe writes a short rational exactly, and any other value to the given digits.
func describe(value ball.Ball, digits int) string {
	if r := value.Rat(); r != nil && r.Num().BitLen()+r.Denom().BitLen() <= 40 {
		return r.RatString()
	}
	if _, known := value.Sign(); !known && value.Finite() {
		return "0"
	}
	return value.Text(digits)
}

// evaluator makes an evaluator in balls at p.
func (p Point) evaluator(s *shared, bits uint, goal float64) *evaluator[ball.Ball] {
	return &evaluator[ball.Ball]{
		arithmetic: balls, shared: s, bits: bits, goal: goal, stride: 0.375, indices: p.indices,
		free: func(v variable, bits uint) ball.Ball {
			if value := p.values[v]; value != nil {
				return ball.FromRat(value, bits)
			}
			return ball.Ball{}
		},
	}
}

// Budgets and limits of evaluation.
const (
	evalSteps = 1 << 25
	maxBits   = 1 << 13
	maxGoal   = 100 // the bits of accuracy to which integrals, series and limits are taken
	maxSize   = 1 << 16
)

// Eval encloses the value of t at a point, working with the given bits of
// precision. The radius is a bound, except that the errors of integrals,
// infinite sums and limits are estimated.
func Eval(t *expr.Term, at Point, bits uint) (ball.Ball, error) {
	value, _, err := eval(t, at, bits)
	return value, err
}

func eval(t *expr.Term, at Point, bits uint) (value ball.Ball, estimated bool, err error) {
	if len(at.definitions) > 0 && t.Size() <= maxSize {
		t = expr.Unfold(t, at.definitions)
	}
	bits = min(max(bits, 64), 4*maxBits)
	e := at.evaluator(&shared{steps: evalSteps}, bits, min(float64(bits)*5/8, maxGoal))
	switch value, f := e.try(t); {
	case f != nil:
		return ball.Ball{}, false, fmt.Errorf("%w: %s", ErrUndefined, f.reason)
	case !value.Finite() || e.steps <= 0:
		return ball.Ball{}, e.estimated, ErrUnknown
	default:
		return value, e.estimated, nil
	}
}

// Float64 is the value of t at a point, correctly rounded, which may be ±Inf.
// It raises the precision as far as 8192 bits.
func Float64(t *expr.Term, at Point) (float64, error) {
	for bits := uint(128); bits <= maxBits; bits *= 2 {
		value, estimated, err := eval(t, at, bits)
		if errors.Is(err, ErrUndefined) {
			return math.NaN(), err
		}
		if nearest, certain := value.Float64(); certain {
			return nearest, nil
		}
		if err != nil && !estimated {
			if infinity, certain := overflowing(t, at, bits); certain {
				return infinity, nil
			}
		}
		if estimated && bits > 128 {
			break
		}
	}
	return math.NaN(), ErrUnknown
}

// overflowing finds that a value which is too large even for a ball rounds to ±Inf.
func overflowing(t *expr.Term, at Point, bits uint) (float64, bool) {
	if t.Size() > maxSize {
		return 0, false
	}
	e := at.evaluator(&shared{steps: evalSteps}, bits, maxGoal)
	s := e.scaled(expr.Unfold(t, at.definitions))
	return math.Inf(signOf(s.factor)), signOf(s.log().Sub(e.integer(710))) > 0
}
