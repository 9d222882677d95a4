package lower

import (
	"math"
	"reflect"

	"github.com/ergo/ergo/gen/rt"
)

// Values are the inputs of a plan, by their LaTeX names.
type Values struct {
	Numbers  map[string]float64 // and the request's Indices, counted from 0
	Vectors  map[string][]float64
	Matrices map[string][][]float64
}

// Run computes the formula as the Go that is written from the plan would, where the compiler fuses no operations.
func (p *Plan) Run(in Values) float64 {
	v, _ := p.Trace(in)
	return v
}

// Trace is like Run, and also tells which attempt gave the value.
func (p *Plan) Trace(in Values) (value float64, attempt int) {
	m := machine{in, p.lengths(in), map[string]reflect.Value{}}
	m.run(p.Constants)
	m.run(p.Setup)
	for i, a := range p.Attempts {
		if value, attempt = m.try(a), i; !math.IsNaN(value) {
			break
		}
	}
	return value, attempt
}

func (p *Plan) lengths(in Values) map[string]int {
	lengths := map[string]int{}
	for _, input := range p.inputs {
		switch rows := in.Matrices[input.Name]; len(input.Shape) {
		case 1:
			lengths[input.Shape[0]] = len(in.Vectors[input.Name])
		case 2:
			if lengths[input.Shape[0]] = len(rows); len(rows) > 0 {
				lengths[input.Shape[1]] = len(rows[0])
			}
		}
	}
	return lengths
}

type machine struct {
	Values
	lengths   map[string]int
	variables map[string]reflect.Value // the precision has the empty name
}

func (m machine) try(a Attempt) float64 {
	if !a.Refined {
		m.run(a.Body)
		return m.eval(a.Result).Float()
	}
	return rt.Refine(func(p rt.Precision) rt.Big {
		m.variables[""] = reflect.ValueOf(p)
		m.run(a.Body)
		return m.eval(a.Result).Interface().(rt.Big)
	})
}

func (m machine) run(stmts []Stmt) {
	for _, s := range stmts {
		if s.Kind != Loop {
			m.variables[s.Name] = m.eval(s.Value)
			continue
		}
		for k := range int(m.number(s.Value)) {
			m.variables[s.Name] = reflect.ValueOf(float64(k))
			m.run(s.Body)
		}
	}
}

func (m machine) eval(e *Expr) reflect.Value {
	switch e.Op {
	case Var, Bits:
		return m.variables[e.Name]
	case Input:
		if e.Type == Slice {
			return reflect.ValueOf(m.Vectors[e.Name])
		}
	case Call:
		args := make([]reflect.Value, len(e.Args))
		for i, arg := range e.Args {
			args[i] = m.eval(arg)
		}
		return e.Primitive.function.Call(args)[0]
	}
	return reflect.ValueOf(m.number(e))
}

// number evaluates a Float or an Int.
func (m machine) number(e *Expr) float64 {
	arg := func(i int) float64 { return m.number(e.Args[i]) }
	switch e.Op {
	case Const:
		return e.Value
	case Input:
		return m.Numbers[e.Name]
	case Length:
		return float64(m.lengths[e.Name])
	case Element:
		if len(e.Args) == 2 {
			return m.Matrices[e.Name][int(arg(0))][int(arg(1))]
		}
		return m.Vectors[e.Name][int(arg(0))]
	case Convert:
		return arg(0)
	case Add:
		return arg(0) + arg(1)
	case Sub:
		return arg(0) - arg(1)
	case Mul:
		return arg(0) * arg(1)
	case Div:
		return arg(0) / arg(1)
	case Neg:
		return -arg(0)
	}
	return m.eval(e).Float()
}
