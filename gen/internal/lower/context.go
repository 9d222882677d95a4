package lower

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/rules"
)

// A context is what is known at one place in a formula while an attempt is built.
type context struct {
	*Request
	graph
	scope   *rules.Scope
	indices map[string]*Expr // the Int that each bound symbol stands for, before its offset is added
	offsets map[string]linear
	names   *int // counts the indices that have been invented

	number   Type // Fine or Big
	stirling stirling
	balance  bool // exponentials are brought together at any cost
	verbatim bool // nothing is taken into log space
}

// unsupported is the panic that gives up on a formula that cannot be computed. Lower recovers it.
type unsupported struct{ error }

func refuse(t *expr.Term, why string) unsupported {
	return unsupported{fmt.Errorf("cannot compute %s: %s", latex.Format(t), why)}
}

// canonical names the variable of each binder after how deeply others nest in it, so that equal sums are written alike.
func canonical(t *expr.Term) *expr.Term {
	return expr.Rewrite(t, func(t *expr.Term) *expr.Term {
		if !t.Op().IsBinder() {
			return t
		}
		return expr.Rename(t, fmt.Sprint("@", depth(t)))
	})
}

// freshIndex is a name that no document can write.
func freshIndex(names *int) string {
	*names++
	return fmt.Sprintf("#%d", *names)
}

// inside is the context in the body of binder.
func (c context) inside(binder *expr.Term) context {
	c.scope = c.scope.Inside(binder)
	return c
}

func (c context) assume(prop *expr.Term) context {
	c.scope = c.scope.Assume(prop)
	return c
}

func (c context) holds(prop *expr.Term) bool { return c.scope.Holds(prop) }

// bind makes the symbol name stand for index + offset.
func (c context) bind(name string, index *Expr, offset linear) context {
	c.indices, c.offsets = maps.Clone(c.indices), maps.Clone(c.offsets)
	c.indices[name], c.offsets[name] = index, offset
	return c
}

// fold combines start with what body makes at each index of binder, by the method combine.
func (c context) fold(binder *expr.Term, body func(context) *Expr, combine func(total, next *Expr) *Expr, start *Expr) *Expr {
	from, to := binder.Arg(1), binder.Arg(2)
	if binder.Uses(expr.OpBlank) || from.Uses(expr.OpInf) || to.Uses(expr.OpInf) {
		panic(refuse(binder, "it has no finite bounds"))
	}
	name := fmt.Sprint("k", depth(binder))
	index := c.node(Expr{Op: Var, Type: Int, Name: name, loops: []string{name}})
	count := c.integer(linearOf(expr.Add(to, expr.Neg(from), expr.One)))
	next := body(c.inside(binder).bind(binder.Name(), index, linearOf(from)))
	if next.calls("Neg") && binder.Op() == expr.OpSum {
		return c.neg(c.fold(binder, func(context) *Expr { return next.Args[0] }, combine, start))
	}
	step := combine(c.node(Expr{Op: Var, Type: start.Type}), next)
	return c.node(Expr{Op: fold, Type: start.Type, Name: name, Primitive: step.Primitive, Args: []*Expr{start, count, step.Args[1]}})
}

func depth(t *expr.Term) (n int) {
	for _, arg := range t.Args() {
		n = max(n, depth(arg))
	}
	if t.Op().IsBinder() {
		n++
	}
	return n
}

// stageOf is how early the value of t is known.
func (c context) stageOf(t *expr.Term) (s stage) {
	for _, name := range expr.FreeSymbols(t) {
		s = max(s, c.exact(expr.Sym(name)).when())
	}
	for _, name := range expr.FreeFamilies(t) {
		s = max(s, c.inputStage(name))
	}
	return s
}

func (c context) inputStage(name string) stage {
	if slices.Contains(c.Fixed, name) {
		return fixed
	}
	return varying
}

// length is the Int for a symbol that is in the shape of an input, or nil.
func (c context) length(name string) *Expr {
	earliest := looping
	for _, input := range c.Inputs {
		if slices.Contains(input.Shape, name) {
			earliest = min(earliest, c.inputStage(input.Name))
		}
	}
	if earliest == looping {
		return nil
	}
	return c.node(Expr{Op: Length, Type: Int, Name: name, stage: earliest})
}

// isInt reports whether t is an index or a length.
func (c context) isInt(t *expr.Term) bool {
	return t.Op() == expr.OpSym && (c.indices[t.Name()] != nil || c.length(t.Name()) != nil)
}

// exact is the float that t is without any rounding, or nil.
func (c context) exact(t *expr.Term) *Expr {
	name := t.Name()
	switch t.Op() {
	case expr.OpNum:
		// The limits keep the decimal form short.
		if value, exact := t.Rat().Float64(); exact && t.Rat().Num().BitLen()+2*t.Rat().Denom().BitLen() <= 50 {
			return c.constant(Float, value)
		}
	case expr.OpNeg:
		if e := c.exact(t.Arg(0)); e != nil {
			return c.neg(e)
		}
	case expr.OpAdd:
		// Arithmetic on indices and lengths is done in ints.
		l := linearOf(t)
		if len(l.varying()) > 0 && !slices.ContainsFunc(l, func(m multiple) bool {
			return !m.by.IsInt() || m.by.Num().BitLen() > 4 || !m.atom.IsInt(1) && !c.isInt(m.atom)
		}) {
			return c.node(Expr{Op: Convert, Type: Float, Args: []*Expr{c.integer(l)}})
		}
	case expr.OpSym:
		if c.isInt(t) {
			return c.node(Expr{Op: Convert, Type: Float, Args: []*Expr{c.integer(linearOf(t))}})
		}
		c.mustBeInput(t)
		return c.node(Expr{Op: Input, Type: Float, Name: name, stage: c.inputStage(name)})
	case expr.OpIndex:
		c.mustBeInput(t)
		subscripts := make([]*Expr, len(t.Args()))
		for i, arg := range t.Args() {
			subscripts[i] = c.integer(linearOf(expr.Sub(arg, expr.One)))
		}
		return c.node(Expr{Op: Element, Type: Float, Name: name, Args: subscripts, stage: c.inputStage(name)})
	}
	return nil
}

// slice is the input of which t is the member at the index of binder, if binder runs over all of it. Otherwise it is nil.
func (c context) slice(binder, t *expr.Term) *Expr {
	for _, input := range c.Inputs {
		if len(input.Shape) == 1 && t.Equal(expr.Index(input.Name, expr.Sym(binder.Name()))) &&
			binder.Arg(1).IsInt(1) && binder.Arg(2).Equal(expr.Sym(input.Shape[0])) {
			return c.node(Expr{Op: Input, Type: Slice, Name: input.Name, length: input.Shape[0], stage: c.inputStage(input.Name)})
		}
	}
	return nil
}

// mustBeInput refuses a symbol or a member that the caller does not have. Callers have no empty slices.
func (c context) mustBeInput(t *expr.Term) {
	at := slices.IndexFunc(c.Inputs, func(v model.Variable) bool { return v.Name == t.Name() && len(v.Shape) == len(t.Args()) })
	if at < 0 {
		panic(refuse(t, "it is not an input"))
	}
	for i, subscript := range t.Args() {
		length := expr.Sym(c.Inputs[at].Shape[i])
		isIndex := subscript.Op() == expr.OpSym && slices.Contains(c.Indices, subscript.Name())
		if !isIndex && !c.assume(expr.Ge(length, expr.One)).holds(expr.And(expr.Le(expr.One, subscript), expr.Le(subscript, length))) {
			panic(refuse(c.Term, fmt.Sprintf("a subscript of %s is not known to lie from 1 to %s", t.Name(), length.Name())))
		}
	}
}

// integer is the Int for a subscript or a count.
func (c context) integer(l linear) *Expr {
	var sum *Expr
	shift := new(big.Rat)
	include := func(by *big.Rat, e *Expr) {
		n, _ := by.Float64()
		switch n {
		case 1:
		case -1:
			e = c.neg(e)
		default:
			e = c.arithmetic(Mul, c.constant(Int, n), e)
		}
		sum = c.add(sum, e)
	}
	var walk func(l linear)
	walk = func(l linear) {
		for _, m := range l {
			name := m.atom.Name()
			switch {
			case !c.isWhole(linear{m}):
				panic(refuse(linear{m}.term(), "it is a subscript or a bound, and is not known to be whole"))
			case m.atom.IsInt(1):
				shift.Add(shift, m.by)
			case m.atom.Op() == expr.OpSym && c.indices[name] != nil:
				include(m.by, c.indices[name])
				walk(c.offsets[name].scaled(m.by))
			case m.atom.Op() == expr.OpSym && c.length(name) != nil:
				include(m.by, c.length(name))
			default:
				include(m.by, c.node(Expr{Op: Convert, Type: Int, Args: []*Expr{c.exact(m.atom)}}))
			}
		}
	}
	walk(l)
	if n, _ := shift.Float64(); n != 0 || sum == nil {
		sum = c.add(sum, c.constant(Int, n))
	}
	return sum
}

// isWhole reports whether l is a whole combination of inputs and indices that are whole.
func (c context) isWhole(l linear) bool {
	return !slices.ContainsFunc(l, func(m multiple) bool {
		switch op := m.atom.Op(); {
		case !m.by.IsInt():
			return true
		case op == expr.OpNum || c.isInt(m.atom):
			return false
		case op == expr.OpSym || op == expr.OpIndex:
			return !c.holds(expr.Integer(m.atom))
		}
		return true
	})
}

// small is a float for a whole l that is exact if it is small, or nil. That is so
// of a sum or a difference of two whole numbers, plus a small constant.
func (c context) small(l linear) *Expr {
	atoms, shift := l.varying(), c.exact(constant(l.of(expr.One)).term())
	if len(atoms) == 0 || len(atoms) > 2 || shift == nil || !c.isWhole(l) {
		return nil
	}
	var sum *Expr
	for _, m := range atoms {
		e := c.exact(linear{m}.term())
		if e == nil {
			return nil
		}
		sum = c.add(sum, e)
	}
	if shift.Value != 0 {
		sum = c.add(sum, shift)
	}
	return sum
}
