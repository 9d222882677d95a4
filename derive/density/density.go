// Package density derives results from a bare density: its total, moments, mode,
// entropy, estimates and posteriors, each with its conditions and its steps.
//
// The strategies here only propose. Every link of a [Chain] that is not a
// definition or the substitution of an earlier result is a theorem of the kernel,
// and no strategy knows a distribution by its name.
package density

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ergo/ergo/derive/library"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// A Density is a formula on a support, with ranges for its parameters.
// The variable and each parameter is a symbol, or a family if the formula subscripts it.
type Density struct {
	Name       string // in LaTeX
	Variable   string
	Parameters []string
	Formula    *expr.Term
	Support    Support
	Ranges     []*expr.Term
	Length     *expr.Term // of every family; nil if there is none

	reached []*expr.Term // the ends of the support that count as inside it
}

// A Support is an interval, the whole numbers in one, or for a vector all
// components that are not negative and add up to Total.
type Support struct {
	Lower, Upper *expr.Term // ±∞ where there is no bound
	Discrete     bool
	Total        *expr.Term // nil for a number
}

// New sorts assumptions into the support, which they give where they mention the
// variable, and the ranges. With no parameters named, they are the other names that occur.
func New(name, variable string, parameters []string, formula *expr.Term, assumptions []*expr.Term) (*Density, error) {
	both := Labelled(expr.Call(expr.OpList, formula, expr.And(assumptions...)))
	formula, assumptions = both.Arg(0), expr.Conjuncts(both.Arg(1))
	d := &Density{Name: name, Variable: variable, Parameters: parameters, Formula: formula}
	d.Support = Support{Lower: expr.Neg(expr.Inf), Upper: expr.Inf}
	d.Length = lengthOfFamilies(append(slices.Clone(assumptions), formula))
	d.Support.Discrete = slices.ContainsFunc(assumptions, func(a *expr.Term) bool {
		a = expr.Unquantified(a)
		return a.Op() == expr.OpInteger && d.isVariable(a.Arg(0))
	})
	for _, a := range assumptions {
		switch {
		case a.Op() == expr.OpRandom:
		case !mentions(a, variable):
			d.Ranges = appendNew(d.Ranges, a)
		case !d.bound(expr.Unquantified(a)):
			return nil, fmt.Errorf("%s is no bound on %s: the support must be an interval or a run of whole numbers",
				latex.Unicode(a), latex.Unicode(expr.Sym(variable)))
		}
	}
	if d.Length == nil && formula.Uses(expr.OpIndex) {
		return nil, errors.New("no sum or product from 1 to a symbol shows the length of the vectors")
	}
	if formula.HasFamily(variable) && (d.Support.Total == nil || !d.Support.Lower.IsInt(0) || !d.Support.Discrete && !d.Support.Total.IsInt(1)) {
		return nil, fmt.Errorf("the components of %s must be shares that add up to 1, or counts with a given total", latex.Unicode(expr.Sym(variable)))
	}
	if formula.Uses(expr.OpApply, expr.OpOpaque, expr.OpBlank) {
		return nil, fmt.Errorf("%s has a part with no definition", latex.Unicode(formula))
	}
	if d.Length != nil {
		d.Ranges = appendNew(d.Ranges, expr.Integer(d.Length), expr.Le(expr.One, d.Length))
	}
	return d, d.nameParameters()
}

func (d *Density) nameParameters() error {
	terms := append([]*expr.Term{d.Formula}, d.inside()...)
	whole := expr.Call(expr.OpList, terms...)
	terms = slices.Concat(d.Ranges, terms)
	named := d.Parameters != nil
	for _, name := range append(expr.FreeSymbols(terms...), expr.FreeFamilies(terms...)...) {
		if name == d.Variable || slices.Contains(d.Names(), name) || !mentions(whole, name) {
			continue
		}
		if named {
			return fmt.Errorf("the density depends on %s, which is not among its parameters", latex.Unicode(expr.Sym(name)))
		}
		d.Parameters = append(d.Parameters, name)
	}
	return nil
}

func (d *Density) isVariable(t *expr.Term) bool {
	return (t.Op() == expr.OpSym || t.Op() == expr.OpIndex) && t.Name() == d.Variable
}

// bound narrows the support by one assumption, and reports whether it could.
func (d *Density) bound(a *expr.Term) bool {
	s := &d.Support
	switch a.Op() {
	case expr.OpInteger:
		return d.isVariable(a.Arg(0))
	case expr.OpEq:
		if a.Arg(0).Op() != expr.OpSum || !d.isVariable(a.Arg(0).Body()) {
			return false
		}
		s.Total, d.Formula = a.Arg(1), expr.Replace(d.Formula, a.Arg(0), a.Arg(1))
		return true
	case expr.OpLt, expr.OpLe:
		left, right := a.Arg(0), a.Arg(1)
		if mentions(left, d.Variable) && mentions(right, d.Variable) {
			return false
		}
		if s.Discrete && a.Op() == expr.OpLt {
			if d.isVariable(left) {
				right = plus(right, -1)
			} else {
				left = plus(left, 1)
			}
		}
		switch {
		case d.isVariable(right):
			return narrow(&s.Lower, left)
		case d.isVariable(left):
			return narrow(&s.Upper, right)
		case left.Op() == expr.OpAbs && d.isVariable(left.Arg(0)):
			return narrow(&s.Lower, expr.Neg(right)) && narrow(&s.Upper, right)
		}
	}
	return false
}

func narrow(end **expr.Term, to *expr.Term) bool {
	if expr.Infinity(*end) != 0 {
		*end = to
	}
	return (*end).Equal(to)
}

// FromLibrary is one parameterisation of a density of the library.
func FromLibrary(family *library.Density, form *library.Form) (*Density, error) {
	formula, err := latex.Parse(form.Formula)
	if err != nil {
		return nil, err
	}
	assumptions, err := latex.Assumptions(slices.Concat(form.Ranges, form.Support)...)
	if err != nil {
		return nil, err
	}
	return New(`\mathrm{`+family.Name+`}`, form.Variable, form.Parameters, formula, assumptions)
}

// IsFamily reports whether the variable or a parameter is a vector.
func (d *Density) IsFamily(name string) bool { return d.Formula.HasFamily(name) }

// Names are those of the parameters, and of the length of the vectors among them.
func (d *Density) Names() []string {
	if d.Length == nil {
		return slices.Clone(d.Parameters)
	}
	return append(slices.Clone(d.Parameters), d.Length.Name())
}

// Closed reports whether t is a closed form: it may add and multiply over the components of a vector, and no more.
func (d *Density) Closed(t *expr.Term) bool {
	return computable(t) && (d.Length != nil || !t.Uses(expr.OpSum, expr.OpProd))
}

// InRange says that each index is that of a component.
func (d *Density) InRange(indices ...string) []*expr.Term {
	var props []*expr.Term
	for _, i := range mapped(indices, expr.Sym) {
		props = append(props, expr.Integer(i), expr.Le(expr.One, i), expr.Le(i, d.Length))
	}
	return props
}

// Totals bounds the total of size numbers from the support.
func (s Support) Totals(total, size *expr.Term) []*expr.Term {
	end := func(t *expr.Term) *expr.Term {
		if expr.Infinity(t) != 0 {
			return t
		}
		return times(size, t)
	}
	return between(end(s.Lower), total, end(s.Upper), expr.Le)
}

// Closure is the support with its finite ends, as conditions on the variable.
func (d *Density) Closure() []*expr.Term { return d.within(expr.Le) }

// inside is the support without the ends of an interval.
func (d *Density) inside() []*expr.Term {
	if d.Support.Discrete {
		return d.Closure()
	}
	return d.within(func(a, b *expr.Term) *expr.Term {
		if slices.ContainsFunc(d.reached, a.Equal) || slices.ContainsFunc(d.reached, b.Equal) {
			return expr.Le(a, b)
		}
		return expr.Lt(a, b)
	})
}

func (d *Density) within(below func(a, b *expr.Term) *expr.Term) []*expr.Term {
	s, x := d.Support, d.member(d.Variable, expr.Sym(d.fresh("k")))
	var props []*expr.Term
	if s.Discrete {
		props = append(props, expr.Integer(x))
	}
	props = append(props, between(s.Lower, x, s.Upper, below)...)
	if s.Total == nil {
		return props
	}
	k := x.Arg(0).Name()
	for i, prop := range props {
		props[i] = expr.ForAll(k, prop)
	}
	return append(props, expr.Eq(expr.Sum(k, expr.One, d.Length, x), s.Total))
}

// member is the symbol name, or component k if name is a family.
func (d *Density) member(name string, k *expr.Term) *expr.Term {
	if d.IsFamily(name) {
		return expr.Index(name, k)
	}
	return expr.Sym(name)
}

// over is the integral or the sum of body over the support.
func (d *Density) over(body *expr.Term) *expr.Term {
	s := d.Support
	switch {
	case s.Total != nil && s.Discrete:
		return expr.New(expr.OpCounts, d.Variable, body, d.Length, s.Total)
	case s.Total != nil:
		return expr.New(expr.OpSimplex, d.Variable, body, d.Length)
	case s.Discrete:
		return expr.Sum(d.Variable, s.Lower, s.Upper, body)
	}
	return expr.Integral(d.Variable, s.Lower, s.Upper, body)
}

// Head is the left side of the definition: Name(x | a, b).
func (d *Density) Head() *expr.Term {
	x := expr.Sym(d.Variable)
	if len(d.Parameters) == 0 {
		return expr.Apply(d.Name, x)
	}
	parameters := make([]*expr.Term, len(d.Parameters))
	for i, name := range d.Parameters {
		parameters[i] = expr.Sym(name)
	}
	return expr.Apply(d.Name, expr.Call(expr.OpGiven, expr.Call(expr.OpList, x), expr.Call(expr.OpList, parameters...)))
}

// fresh is name, primed until it is neither the variable, a parameter nor the length.
func (d *Density) fresh(name string) string {
	for name == d.Variable || slices.Contains(d.Names(), name) {
		name += "'"
	}
	return name
}

// renamed is d with other names for its variable or its parameters.
func (d *Density) renamed(names map[string]string) *Density {
	with := expr.Bindings{}
	for from, to := range names {
		with[from] = d.binding(from, func(k *expr.Term) *expr.Term {
			if k == nil {
				return expr.Sym(to)
			}
			return expr.Index(to, k)
		})
	}
	rename := func(name string) string {
		if to, ok := names[name]; ok {
			return to
		}
		return name
	}
	e := d.substituted(with)
	e.Variable, e.Parameters = rename(d.Variable), mapped(d.Parameters, rename)
	return e
}

// binding is what replaces name: value(nil) for a symbol, and k ↦ value(k) for a family.
func (d *Density) binding(name string, value func(k *expr.Term) *expr.Term) *expr.Term {
	if !d.IsFamily(name) {
		return value(nil)
	}
	k := d.fresh("k")
	return expr.Lambda(k, value(expr.Sym(k)))
}

func (d *Density) substituted(with expr.Bindings) *Density {
	e := *d
	e.Formula, e.Ranges = expr.Subst(d.Formula, with), substAll(d.Ranges, with)
	e.Support.Lower, e.Support.Upper = expr.Subst(d.Support.Lower, with), expr.Subst(d.Support.Upper, with)
	if d.Support.Total != nil {
		e.Support.Total = expr.Subst(d.Support.Total, with)
	}
	return &e
}

func (d *Density) isWhole(name string) bool {
	return slices.ContainsFunc(d.Ranges, expr.Integer(expr.Sym(name)).Equal)
}

// shapesSupport reports whether a parameter is whole or moves the support, so that no derivative in it passes under the integral.
func (d *Density) shapesSupport(name string) bool {
	return d.isWhole(name) || mentions(expr.And(d.inside()...), name)
}

// lengthOfFamilies is the upper limit of the first sum or product from 1 over the members of a family.
func lengthOfFamilies(terms []*expr.Term) *expr.Term {
	for part := range expr.Call(expr.OpList, terms...).All() {
		if (part.Op() == expr.OpSum || part.Op() == expr.OpProd) && part.Arg(1).IsInt(1) && part.Arg(2).Op() == expr.OpSym && part.Uses(expr.OpIndex) {
			return part.Arg(2)
		}
	}
	return nil
}
