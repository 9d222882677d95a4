package normal

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/poly"
)

// An atom is a variable of the ring. It stands for an operation on normal forms.
type atom struct {
	head
	args   []Frac
	prints []float64  // the fingerprints of args
	term   *expr.Term // made when first wanted
}

type head struct {
	op    expr.Op
	name  string
	arity int
}

// Names that tell apart the atoms with OpPow at their head.
const (
	root   = "root"   // args[0] ≥ 0 itself, as a variable that may take fractional exponents
	parity = "parity" // (−1)^args[1], for a whole exponent
)

// variable finds or makes the atom.
func (sc *Scope) variable(op expr.Op, name string, args ...Frac) poly.Var {
	h := head{op, name, len(args)}
	prints := make([]float64, len(args))
	for i, arg := range args {
		prints[i] = sc.Fingerprint(arg)
	}
	candidates := sc.byHead[h]
	sc.Spend(1 + len(candidates)/32)
	near := func(a, b float64) bool { return !poly.Apart(a, b) }
	for _, v := range candidates {
		if a := sc.atoms[v]; slices.EqualFunc(a.prints, prints, near) && slices.EqualFunc(a.args, args, sc.Equal) {
			return v
		}
	}
	var v poly.Var
	switch {
	case op == expr.OpPow && name == root:
		v = sc.NewRoot(1, args[0])
	case op == expr.OpPow && name == parity:
		v = sc.NewRoot(2, poly.One)
	case op == expr.OpAbs:
		v = sc.NewRoot(2, sc.Mul(args[0], args[0]))
	case op == expr.OpSin:
		cos := poly.Of(sc.variable(expr.OpCos, "", args...))
		v = sc.NewRoot(2, sc.Sub(poly.One, sc.Mul(cos, cos)))
	default:
		v = sc.NewVar()
	}
	sc.atoms = append(sc.atoms, &atom{head: h, args: slices.Clone(args), prints: prints})
	sc.byHead[h] = append(sc.byHead[h], v)
	return v
}

// atom is the normal form of an atom: itself, unless an equation among the hypotheses gives its value.
func (sc *Scope) atom(op expr.Op, name string, args ...Frac) Frac {
	return sc.valueOf(sc.variable(op, name, args...))
}

func (sc *Scope) valueOf(v poly.Var) Frac {
	sc.instantiate(v)
	if value, ok := sc.values[v]; ok {
		sc.law("hypothesis")
		return sc.Normal(value)
	}
	return poly.Of(v)
}

// verbatim is an atom for a term that is not looked into.
func (sc *Scope) verbatim(t *expr.Term) poly.Var {
	h := head{op: t.Op(), arity: -1}
	for _, v := range sc.byHead[h] {
		if sc.atoms[v].term.Equal(t) {
			return v
		}
	}
	v := sc.NewVar()
	sc.atoms = append(sc.atoms, &atom{head: h, term: t})
	sc.byHead[h] = append(sc.byHead[h], v)
	return v
}

// is returns the atom that f is, if it has op at its head.
func (sc *Scope) is(f Frac, op expr.Op) (*atom, bool) {
	if v, ok := f.Var(); ok && sc.atoms[v].op == op {
		return sc.atoms[v], true
	}
	return nil, false
}

// Mentioning tells the variables in which a binder's name is free.
func (sc *Scope) Mentioning(binder *expr.Term) func(poly.Var) bool {
	return func(v poly.Var) bool { return mentions(sc.termOf(v), binder) }
}

func mentions(t, binder *expr.Term) bool {
	if binder.Op().BindsFamily() {
		return t.HasFamily(binder.Name())
	}
	return t.Has(binder.Name())
}

// A part is a variable or a polynomial of a product, with its exponent there.
type part struct {
	base Frac
	exp  poly.Q
}

// parts factors f, leaving out its coefficient.
func (sc *Scope) parts(f Frac) []part {
	f = sc.Factor(f)
	parts := make([]part, 0, len(f.Mono)+len(f.Factors))
	for _, power := range f.Mono {
		parts = append(parts, part{poly.Of(power.Var), power.Exp})
	}
	for _, factor := range f.Factors {
		parts = append(parts, part{factor.Base.Frac(), number(factor.Exp)})
	}
	return parts
}

// offset is the number among the summands of f.
func (sc *Scope) offset(f Frac) poly.Q {
	for _, summand := range sc.Summands(f) {
		if summand.IsConst() {
			return summand.Coef
		}
	}
	return poly.Q{}
}

// coefficients writes f as a polynomial in v, lowest degree first.
func (sc *Scope) coefficients(f Frac, v poly.Var) ([]Frac, bool) {
	without, with := f.Split(func(w poly.Var) bool { return w == v })
	p, below := sc.Expand(with)
	if !below.Is(1) {
		return nil, false
	}
	var out []Frac
	for _, c := range p.By(v) {
		degree, ok := c.Exp.Small(64)
		if !ok || degree < 0 {
			return nil, false
		}
		out = append(out, make([]Frac, degree-len(out))...)
		out = append(out, sc.Mul(without, sc.Frac(c.Poly)))
	}
	return out, true
}

// Coefficients writes f as a polynomial in the atom x, with coefficients in which x does not occur at all.
func (sc *Scope) Coefficients(f, x Frac) ([]Frac, bool) {
	v, ok := x.Var()
	if !ok || slices.ContainsFunc(f.Vars(), func(w poly.Var) bool { return sc.contains(w, v) }) {
		return nil, false
	}
	return sc.coefficients(f, v)
}

// contains reports whether inner occurs among the operands of outer, at any depth.
func (sc *Scope) contains(outer, inner poly.Var) bool {
	if outer == inner {
		return false
	}
	if sc.atoms[outer].arity < 0 {
		t := sc.termOf(outer)
		return expr.Replace(t, sc.termOf(inner), expr.Blank) != t
	}
	for _, arg := range sc.atoms[outer].args {
		if slices.ContainsFunc(arg.Vars(), func(w poly.Var) bool { return w == inner || sc.contains(w, inner) }) {
			return true
		}
	}
	return false
}

var half = poly.Ratio(1, 2)

func number(n int) poly.Q { return poly.Int(int64(n)) }

func constant(n int) Frac { return poly.Const(number(n)) }

func (sc *Scope) plus(f Frac, n int) Frac { return sc.Add(f, constant(n)) }

func isEven(q poly.Q) bool { return q.Mul(half).IsInt() }
