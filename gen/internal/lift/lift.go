// Package lift reads a Go function as terms over the reals, and compares them with a formula.
//
// The function is run on symbols, once for each way through its branches that the
// hypotheses do not exclude. Rounding and overflow are not modelled. A construct
// with no exact reading ends its path with an [Obstacle]: nothing is skipped.
package lift

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
)

// Limits on the work for one function.
const (
	maxRuns     = 4096    // ways through the function and through the bodies of its loops
	maxSteps    = 500_000 // statements, in all runs together
	maxCalls    = 12      // nested calls
	maxUnrolled = 64      // iterations of a loop with constant bounds that are run one by one
	maxSize     = 50_000  // nodes of a term
)

// A Claim says that the first result of a function equals a formula.
type Claim struct {
	Source  *Source
	Func    *types.Func
	Inputs  map[string]Input // by [Leaf.Path]
	Formula *expr.Term       // may be by cases, infinite or [NaN]
	Given   []*expr.Term
	Prover  derive.Prover

	// Constructor, if set, makes the receiver from Parameters.
	Constructor *types.Func
	Parameters  []Input
	// Rounded gives the real number that a literal of generated code stands for.
	Rounded map[float64]*expr.Term
	// Entry, if set, makes the claim about the entry of a slice of results that has these subscripts, less 1.
	// A number picks the assignment with that index. Symbols stand for the variables of the loops that
	// follow Func's first function literal, and what those loops store is the entry, whatever its index.
	Entry []*expr.Term
	// Runtime is set for generated code. It gives the formula of a function or method of
	// package rt, or nil. A test for NaN then asks whether an attempt declined, and may go either way.
	Runtime func(receiver, name string) func(...*expr.Term) *expr.Term
}

// An Input is what a number or a slice stands for.
type Input struct {
	Name    string       // of a symbol, or of a family if there are lengths
	Lengths []*expr.Term // one for each subscript
	First   int64        // the subscript of element 0
}

// NaN is the value of math.NaN().
var NaN = expr.New(expr.OpOpaque, "NaN")

var panics = expr.New(expr.OpOpaque, "a panic")

// An Obstacle is a construct that cannot be lifted.
type Obstacle struct {
	Pos  token.Pos
	What string
}

// A path is one way through a function.
type path struct {
	when      []*expr.Term
	got, want *expr.Term
	pos       token.Pos // of the return
	obstacle  *Obstacle
	doubts    []Obstacle // what the value takes for granted, and is not proved
}

// A machine runs a function on symbols.
type machine struct {
	*Claim
	trail
	fixed       expr.Bindings // inputs and lengths that are given a value
	env         *environment
	calls       []token.Pos  // the calls in progress, outermost first
	indices     []*expr.Term // of the loops in progress
	subscripts  []*expr.Term // of Entry, which the next loops take
	filled      *expr.Term   // the Entry, once the runtime has filled the results
	touched     []access     // by the body of the innermost loop
	reads, held []any        // cells and stores read by this statement, and by those whose calls are in progress
	unrolled    int          // iterations in progress that are run one by one
	quantified  int          // positive while a condition is being read without deciding it
	fresh       int
	stores      int // slices made in this run
	runs, steps int
	doubts      []Obstacle
	unknowns    map[string]Obstacle // names that stand for some real number, and where each came from
	answers     map[string]bool
	domains     map[string][]*expr.Term
}

// obstacle places a construct in the function under test: inside a helper, at the call that led there.
func (m *machine) obstacle(at ast.Node, format string, args ...any) Obstacle {
	o := Obstacle{m.Func.Pos(), fmt.Sprintf(format, args...)}
	if len(m.calls) > 1 {
		o.Pos = m.calls[1]
		o.What += ", in a function called here"
	} else if at != nil {
		o.Pos = at.Pos()
	}
	return o
}

func (m *machine) refuse(at ast.Node, format string, args ...any) {
	panic(m.obstacle(at, format, args...))
}

// require notes a doubt unless prop is known.
func (m *machine) require(prop *expr.Term, at ast.Expr, format string) {
	if m.Runtime == nil && !m.holds(prop) {
		m.doubts = append(m.doubts, m.obstacle(at, format, types.ExprString(at)))
	}
}

// name is a symbol that no formula has, and is the same in every run that comes this way.
func (m *machine) name(stem string) string {
	m.fresh++
	return fmt.Sprintf(`%s_{\mathrm{go}%d}`, stem, m.fresh)
}

// unknown is some real number, perhaps another in each iteration. What is proved of it holds whatever it is.
func (m *machine) unknown(why Obstacle) *expr.Term {
	name := m.name("u")
	m.unknowns[name] = why
	if len(m.indices) > 0 {
		return expr.Apply(name, slices.Clone(m.indices)...)
	}
	return expr.Sym(name)
}

// A panicking is how a run ends at a call of panic.
type panicking struct{ pos token.Pos }

// attempt runs f, and returns a path that says how it stopped if it did not finish.
func attempt(f func()) (stop path) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case Obstacle:
			stop.obstacle = &reason
		case panicking:
			stop.got, stop.pos = panics, reason.pos
		default:
			panic(reason)
		}
	}()
	f()
	return stop
}

// paths runs the function every way, each time with the case of the formula that applies.
func (m *machine) paths() (all []path) {
	stop := attempt(func() {
		m.explore(func() {
			m.env, m.calls, m.indices, m.quantified, m.fresh, m.stores, m.doubts = nil, nil, nil, 0, 0, 0, nil
			m.touched, m.subscripts, m.filled, m.reads = nil, nil, nil, nil
			want := m.choose(m.Formula)
			var got *expr.Term
			var pos token.Pos
			p := attempt(func() { got, pos = m.run() })
			if got != nil {
				p.got, p.pos = got, pos
			}
			p.want, p.when, p.doubts = want, slices.Clone(m.when), m.doubts
			all = append(all, p)
		})
	})
	if stop.obstacle != nil {
		return []path{stop}
	}
	return all
}

// choose picks the case of a formula that applies.
func (m *machine) choose(t *expr.Term) *expr.Term {
	if t.Op() != expr.OpCases {
		return t
	}
	for pair := range slices.Chunk(t.Args(), 2) {
		if m.decide(pair[1]) {
			return m.choose(pair[0])
		}
	}
	return NaN
}

func (m *machine) run() (*expr.Term, token.Pos) {
	f := m.function(m.Func, nil)
	if receiver := m.Func.Signature().Recv(); m.Constructor != nil {
		var args []value
		for _, in := range m.Parameters {
			args = append(args, m.member(in))
		}
		made, _ := m.invoke(m.function(m.Constructor, nil), args, m.Constructor.Pos())
		f.receiver = made[0]
	} else if receiver != nil {
		f.receiver = m.input(receiver.Name(), receiver.Type(), 0)
	}
	results, pos := m.invoke(f, m.arguments(m.Func), m.Func.Pos())
	if len(results) == 0 {
		m.refuse(nil, "a function with no result")
	}
	if m.filled != nil {
		results[0] = m.filled
	}
	got, ok := results[0].(*expr.Term)
	if !ok || got.Op().IsProposition() {
		m.refuse(nil, "a result that is not a real number")
	}
	return got, pos
}

func (m *machine) arguments(f *types.Func) (args []value) {
	for param := range f.Signature().Params().Variables() {
		args = append(args, m.input(param.Name(), param.Type(), 0))
	}
	return args
}
