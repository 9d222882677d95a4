// Package refute evaluates terms and looks for counterexamples.
package refute

import (
	"errors"
	"math/big"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/ball"
)

var (
	ErrUndefined = errors.New("undefined")
	ErrUnknown   = errors.New("cannot be evaluated")
)

type Outcome int

const (
	Unknown Outcome = iota
	Agrees
	Differs
)

type Point struct{}

func (p Point) With(name string, value *big.Rat) Point                            { return p }
func (p Point) WithMember(family string, value *big.Rat, subscripts ...int) Point { return p }
func (p Point) Value(name string) *big.Rat                                        { return nil }
func (p Point) Member(family string, subscripts ...int) *big.Rat                  { return nil }
func (p Point) String() string                                                    { return "" }

// An Assignment is a name and a value, both in LaTeX.
type Assignment struct{ Name, Value string }

func (p Point) Assignments() []Assignment { return nil }

type Witness struct {
	Point       Point
	Left, Right string
	Undefined   string
}

func (w *Witness) String() string { return "" }

type Options struct{ Lenient, Quick, Random, Smooth bool }

type Result struct {
	Outcome Outcome
	Witness *Witness
	Rounded bool // the sides differ, but one is a decimal that is the other correctly rounded
}

func Eval(t *expr.Term, at Point, bits uint) (ball.Ball, error)       { return ball.Ball{}, ErrUnknown }
func Float64(t *expr.Term, at Point) (float64, error)                 { return 0, ErrUnknown }
func Sample(given []*expr.Term, n int, terms ...*expr.Term) []Point   { return nil }
func Screen(claim *expr.Term, given []*expr.Term) Outcome             { return Unknown }
func Search(claim *expr.Term, given []*expr.Term, opt Options) Result { return Result{} }
