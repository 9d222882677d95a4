package refute

import (
	"cmp"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A truth is ordered so that min is "and" and max is "or".
type truth int

const (
	no truth = iota - 1
	maybe
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

func isComparison(t *expr.Term) bool { return expr.OpEq <= t.Op() && t.Op() <= expr.OpLe }

// satisfies reports whether a comparison holds when its left side minus its right has the given sign.
func satisfies(op expr.Op, sign int) bool {
	switch op {
	case expr.OpEq:
		return sign == 0
	case expr.OpNe:
		return sign != 0
	case expr.OpLt:
		return sign < 0
	}
	return sign <= 0
}

// holds judges a proposition. A comparison of undefined terms is neither true nor false.
func (e *evaluator[N]) holds(prop *expr.Term) truth {
	verdict := yes
	e.eachAtom(prop, func(atom *expr.Term, applies truth) bool {
		verdict = min(verdict, max(-applies, e.atom(atom)))
		return verdict != no
	})
	return verdict
}

// eachAtom visits the parts of prop that must all hold, with the variables of
// quantifiers bound, and says whether the premises above each are surely true.
// It stops, and reports false, when visit does.
func (e *evaluator[N]) eachAtom(prop *expr.Term, visit func(atom *expr.Term, applies truth) bool) bool {
	return e.eachAtomIf(prop, yes, visit)
}

func (e *evaluator[N]) eachAtomIf(prop *expr.Term, applies truth, visit func(*expr.Term, truth) bool) bool {
	switch {
	case applies == no:
		return true
	case !e.spend(1):
	case prop.Op() == expr.OpAnd:
		return !slices.ContainsFunc(prop.Args(), func(part *expr.Term) bool { return !e.eachAtomIf(part, applies, visit) })
	case prop.Op() == expr.OpImplies:
		return e.eachAtomIf(prop.Arg(1), min(applies, e.holds(prop.Arg(0))), visit)
	case prop.Op() == expr.OpForAll:
		if values, ok := e.instances(prop); ok {
			e.quantifiers++
			defer func() { e.quantifiers-- }()
			return !slices.ContainsFunc(values, func(value N) bool {
				defer e.bind(binding[N]{name: prop.Name(), value: value})()
				return !e.eachAtomIf(prop.Body(), applies, visit)
			})
		}
	}
	return visit(prop, applies)
}

// instances lists the values at which a quantified proposition is checked: the
// indices in use, or with Options.SpotCheck a spread of reals.
func (e *evaluator[N]) instances(forAll *expr.Term) (values []N, ok bool) {
	switch {
	case isSubscript(forAll.Name(), forAll.Body()) || !forAll.Body().Has(forAll.Name()):
		shifts, ok := subscriptShifts(forAll.Name(), forAll.Body())
		for i := e.indices.first - shifts.last; ok && i <= e.indices.last-shifts.first; i++ {
			values = append(values, e.integer(int64(i)))
		}
		return values, ok
	case e.options.SpotCheck:
		return e.spots(forAll), true
	}
	return nil, false
}

// subscriptShifts spans 0 and each c for which name + c is a subscript in t.
// It reports false if name is in a subscript of another form.
func subscriptShifts(name string, t *expr.Term) (shifts span, ok bool) {
	for part := range t.All() {
		if part.Op() != expr.OpIndex {
			continue
		}
		for _, subscript := range part.Args() {
			if !subscript.Has(name) || subscript.Op() == expr.OpSym {
				continue
			}
			rest := slices.DeleteFunc(slices.Clone(expr.Operands(expr.OpAdd, subscript)), expr.Sym(name).Equal)
			shift, whole := expr.Add(rest...).Int64()
			if !whole || len(subscript.Args()) != 2 || len(rest) != 1 || max(shift, -shift) > maxLength {
				return span{}, false
			}
			shifts = span{min(shifts.first, int(shift)), max(shifts.last, int(shift))}
		}
	}
	return shifts, true
}

func isSubscript(name string, t *expr.Term) bool {
	if t.Op() == expr.OpIndex || !t.Uses(expr.OpIndex) {
		return t.Op() == expr.OpIndex && t.Has(name)
	}
	return slices.ContainsFunc(t.Args(), func(arg *expr.Term) bool { return isSubscript(name, arg) })
}

// spots are the places where a proposition about a real is likeliest to fail:
// its critical points, points beside and between them, small whole numbers and large ones.
func (e *evaluator[N]) spots(forAll *expr.Term) []N {
	marks := e.zeros(forAll.Name(), criticalTerms(true, forAll.Body()), -farOut, farOut)
	places := []float64{-farOut, -300, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 7, 12, 300, farOut}
	for i, mark := range marks {
		places = append(places, mark, mark-0x1p-20, mark+0x1p-20, mark-0.125, mark+0.125)
		if i > 0 {
			places = append(places, (marks[i-1]+mark)/2)
		}
	}
	if isWhole := expr.Integer(expr.Sym(forAll.Name())); forAll.Uses(expr.OpDeriv) && expr.Replace(forAll, isWhole, expr.True) != forAll {
		places = []float64{0, 1, 2, 3} // it may be the order of a derivative
	}
	values := make([]N, len(places))
	for i, place := range places {
		values[i] = e.rat(simpleRat(place), e.bits)
	}
	return values
}

func (e *evaluator[N]) atom(prop *expr.Term) truth {
	switch {
	case isComparison(prop):
		return e.comparison(prop.Op(), prop.Arg(0), prop.Arg(1))
	case prop.Op() == expr.OpInteger:
		v, _ := e.try(prop.Arg(0))
		if whole := isWhole(v); !e.generous || !v.Finite() || whole != maybe {
			return whole
		}
		return yes
	case prop.Op() == expr.OpDefined:
		if v, f := e.try(prop.Arg(0)); v.Finite() || f != nil {
			return truthOf(f == nil)
		}
	case prop.Op() == expr.OpRandom:
		return yes
	case prop.Op() == expr.OpOr:
		verdict := no
		for _, part := range prop.Args() {
			verdict = max(verdict, e.holds(part))
		}
		return verdict
	}
	return maybe
}

// comparison judges a op b. Against ±∞, a side may be an integral, series or limit that diverges.
func (e *evaluator[N]) comparison(op expr.Op, a, b *expr.Term) truth {
	if expr.Infinity(a) != 0 || expr.Infinity(b) != 0 {
		x, xKnown := e.infinity(a)
		y, yKnown := e.infinity(b)
		if !xKnown || !yKnown {
			return maybe
		}
		return truthOf(satisfies(op, cmp.Compare(x, y)))
	}
	x, _ := e.try(a)
	y, _ := e.try(b)
	gap := x.Sub(y)
	switch sign, known := gap.Sign(); {
	case !known && !e.rigorous && gap.Log2() < underflowLog2:
		return yes // floats cannot tell, so it is left to balls
	case known || e.generous && gap.Finite():
		return truthOf(satisfies(op, sign))
	}
	return maybe
}

// infinity is ±1 for a term that is ±∞, and 0 for a finite one.
func (e *evaluator[N]) infinity(t *expr.Term) (sign int, known bool) {
	if sign := expr.Infinity(t); sign != 0 {
		return sign, true
	}
	v, f := e.try(t)
	if f != nil && f.divergent == t {
		return f.sign, f.sign != 0
	}
	return 0, v.Finite()
}
