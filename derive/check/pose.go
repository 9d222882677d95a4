package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// A trial is a reading put as a claim about real numbers.
type trial struct {
	left, right *expr.Term
	claim       *expr.Term
	given       []*expr.Term // what a proof may use
	lenient     []*expr.Term // what a counterexample must satisfy

	hunch    bool     // the guess is too slight to accuse on
	anyReal  []string // the names that the text lets be any real number
	lapsed   bool     // lenient has assumptions that are no longer in force
	doubtful bool     // it may excuse the step, but not prove it
	guessed  bool     // something in it comes from custom, and not from the text
}

// pose puts a reading of l as a claim. It is nil if something in it is not a real number.
func (c *checker) pose(l *link, r *reading, e edits) *trial {
	terms := r.terms(l, e)
	if terms == nil {
		return nil
	}
	t := &trial{}
	var given []*expr.Term
	for _, f := range slices.Concat(r.facts, r.extra) {
		t.doubtful, t.guessed = t.doubtful || c.doubts(f), t.guessed || f.guessed
		t.hunch, t.guessed = t.hunch || f.hunch, t.guessed || c.mayBeReused(f)
		given = append(given, f.given...)
	}
	for _, f := range r.extra {
		given = append(given, expr.Eq(f.pattern, f.value))
	}
	if isAntiderivative(terms[0], terms[1]) {
		terms[0], terms[1] = terms[0].Body(), expr.Deriv(terms[1], expr.Sym(terms[0].Name()))
	}
	all := expr.Call(expr.OpList, terms...)
	t.doubtful = t.doubtful || c.hidesDependence(all)
	if all = c.inReals(all, t); all == nil {
		return nil
	}
	terms = all.Args()
	if len(terms) == 4 {
		given = append(given, expr.Eq(terms[2], terms[3]))
	}
	t.left, t.right = terms[0], terms[1]
	given = append(given, c.randomIn(all)...)
	about := slices.Concat([]*expr.Term{all}, given)
	for _, s := range l.sides {
		about = append(about, s.term)
	}
	t.given = c.usable(append(c.hypotheses(false, about...), given...), r, t)
	t.lenient = c.usable(append(c.hypotheses(true, about...), given...), r, t)
	t.lapsed = len(t.lenient) > len(t.given)
	t.separateMembers()
	if l.relation == latex.Proportional {
		return c.poseProportion(l, t)
	}
	if t.claim = latex.Relate(t.left, l.relation, t.right); t.claim == nil {
		return nil
	}
	t.anyReal = c.anyReal(t)
	t.lenient = favourable(t.lenient, t.claim, t.anyReal...)
	// The laws of roots, logarithms and order are not those of complex numbers.
	t.doubtful = t.doubtful || c.hasKind(t.claim, cueComplex) && t.claim.Uses(expr.OpAbs, expr.OpSqrt, expr.OpLog, expr.OpLt, expr.OpLe)
	return t
}

// usable writes out a reading's facts in hypotheses, and keeps those that are then about real numbers.
func (c *checker) usable(props []*expr.Term, r *reading, t *trial) []*expr.Term {
	var kept []*expr.Term
	for _, prop := range props {
		if written := writeOut(prop, r.facts, nil); written != prop && prop.Op() != expr.OpRandom {
			t.doubtful = t.doubtful || written != nil && isOrder(written) && isClosed(written) && !satisfiable([]*expr.Term{written})
			prop = written
		}
		if prop != nil {
			prop = c.inReals(prop, &trial{})
		}
		if prop != nil && !slices.ContainsFunc(kept, prop.Equal) {
			kept = append(kept, prop)
		}
	}
	return kept
}

// hidesDependence reports whether t sums, integrates or differentiates over a variable
// on which a name depends by its definition. Left as it is, the name would pass for a constant.
func (c *checker) hidesDependence(t *expr.Term) bool {
	hides := false
	var visit func(t *expr.Term, bound []string) bool
	visit = func(t *expr.Term, bound []string) bool {
		if t.Op() == expr.OpDeriv {
			walk(t.Body(), append(slices.Clip(bound), nameOf(t.Arg(1))), visit)
			return false
		}
		if len(bound) > 0 && isVariable(t) && isFreeName(t, bound) {
			hides = hides || c.kinds[nameOf(t)].has(cueFunction) || overlap(without(c.dependencies(t, 3), namesIn(t)), bound)
		}
		return !hides && t.Op() != expr.OpIndex
	}
	if t.Uses(binders...) || t.Uses(expr.OpDeriv) {
		walk(t, nil, visit)
	}
	return hides
}

// dependencies lists the names in the definition of a variable, and in theirs down to a depth.
func (c *checker) dependencies(variable *expr.Term, depth int) []string {
	f := c.latest(variable)
	if f == nil || !f.defines || depth == 0 {
		return nil
	}
	var names []string
	for _, v := range variablesIn(expr.Subst(f.value, f.match(variable))) {
		names = addNew(addNew(names, nameOf(v)), c.dependencies(v, depth-1)...)
	}
	return names
}

// inReals fills in the ranges that are left out of t, and makes an unknown of each number
// that ergo cannot look into. It is nil if a matrix or a set is left.
func (c *checker) inReals(t *expr.Term, in *trial) *expr.Term {
	if len(c.matrices) == 0 && !t.Uses(expr.OpOpaque, expr.OpBlank, expr.OpDeriv, expr.OpApply) {
		return t
	}
	whole := t
	t = expr.Rewrite(sameExpectation(t), func(t *expr.Term) *expr.Term {
		switch t.Op() {
		case expr.OpSum, expr.OpProd, expr.OpIntegral:
			if t.Arg(1).Uses(expr.OpBlank, expr.OpOpaque) || t.Arg(2).Uses(expr.OpBlank, expr.OpOpaque) {
				in.guessed = true
				return c.withRange(t, whole)
			}
		case expr.OpDeriv:
			if variable := t.Arg(1); !slices.Contains(namesIn(t.Body()), nameOf(variable)) && !isClosed(t.Body()) {
				if in.guessed = true; isName(t.Body()) && !c.numbers[t.Body().Name()] {
					return unknown(t, nil) // dy/dx, where nothing says how y depends on x
				}
			}
		}
		return t
	})
	return c.scalar(t, nil)
}

// unknown is a real number that depends on the bound variables of t in a way that is not known.
func unknown(t *expr.Term, bound []string) *expr.Term {
	args := []*expr.Term{expr.Zero}
	for _, v := range variablesIn(t) {
		if bound == nil || slices.Contains(bound, nameOf(v)) {
			args = append(args, v)
		}
	}
	for _, name := range bound {
		if t.Has(name) && !slices.ContainsFunc(args, expr.Sym(name).Equal) {
			args = append(args, expr.Sym(name))
		}
	}
	return expr.Apply(unknownMark+latex.Format(t)+"}", args...)
}

const unknownMark = `\underline{`

func (c *checker) scalar(t *expr.Term, bound []string) *expr.Term {
	opaque := func() *expr.Term { return unknown(t, append([]string{}, bound...)) }
	switch t.Op() {
	case expr.OpSym, expr.OpIndex:
		if c.matrices[matrixKey(t)] && isFreeName(t, bound) || t.Uses(expr.OpOpaque) {
			return nil
		}
		return t
	case expr.OpBlank:
		return nil
	case expr.OpApply:
		if slices.ContainsFunc(arguments(t), func(arg *expr.Term) bool { return c.isMatrixValued(arg) && !isVariable(arg) && !isLetter(arg) }) {
			return opaque()
		}
		return t
	case expr.OpOpaque:
		if isMatrixFunction(t) || t.Name() == `\mathrm{d}` && !c.isMatrixValued(t.Arg(0)) {
			return opaque()
		}
		return nil
	case expr.OpAbs:
		if c.isMatrixValued(t.Arg(0)) {
			return opaque()
		}
	case expr.OpDeriv, expr.OpIntegral, expr.OpExpect:
		if t.Op() == expr.OpIntegral && c.matrices[t.Name()] {
			return nil
		}
		if t.Op() != expr.OpIntegral { // all that is inside may vary
			bound = slices.Concat(bound, namesIn(t))
			if slices.ContainsFunc(variablesIn(t), c.isMatrixValued) || t.Uses(expr.OpOpaque) {
				return nil
			}
		}
	}
	var args, matrices []*expr.Term
	for i, arg := range t.Args() {
		switch real := c.scalar(arg, boundIn(t, i, bound)); {
		case real != nil:
			args = append(args, real)
		case t.Op() != expr.OpMul:
			return nil
		default:
			matrices = append(matrices, arg)
		}
	}
	switch {
	case matrices == nil && slices.Equal(args, t.Args()):
		return t
	case matrices == nil:
		return expr.New(t.Op(), t.Name(), args...)
	case !c.isForm(matrices):
		return nil
	}
	t = expr.Mul(matrices...)
	return expr.Mul(append(args, opaque())...)
}

// sameExpectation makes plain expectations of those with a subscript, if t has only the one kind.
func sameExpectation(t *expr.Term) *expr.Term {
	if !t.Uses(expr.OpApply) || t.Uses(expr.OpExpect) {
		return t
	}
	var names []string
	for part := range t.All() {
		if isStatistic(part) {
			names = addNew(names, part.Name())
		}
	}
	if len(names) != 1 || !strings.HasPrefix(names[0], latex.Expectation+"_") {
		return t
	}
	return expr.Rewrite(t, func(t *expr.Term) *expr.Term {
		if t.Op() == expr.OpApply && t.Name() == names[0] && len(t.Args()) == 1 && t.Arg(0).Op() != expr.OpGiven {
			return expr.Call(expr.OpExpect, t.Arg(0))
		}
		return t
	})
}

// randomIn declares the random variables of t. A name in an expectation is constant
// only if the text never says otherwise and t also has it outside one.
func (c *checker) randomIn(t *expr.Term) []*expr.Term {
	if !t.Uses(expr.OpExpect) {
		return nil
	}
	var inside []*expr.Term
	outside := namesIn(expr.Rewrite(t, func(t *expr.Term) *expr.Term {
		if t.Op() != expr.OpExpect {
			return t
		}
		inside = append(inside, t)
		return expr.Zero
	}))
	var props []*expr.Term
	for _, v := range variablesIn(expr.Call(expr.OpList, inside...)) {
		isRandom := func(name string) bool { return c.random[name] }
		if name := nameOf(v); c.random[name] || slices.ContainsFunc(c.dependencies(v, 3), isRandom) ||
			!slices.Contains(outside, name) && !c.numbers[name] && !c.isParameter(name) {
			props = append(props, expr.Call(expr.OpRandom, v))
		}
	}
	return props
}

// withRange gives a sum, a product or an integral the range that its variable has elsewhere.
// Where nothing says, the range is an unknown one, the same wherever it is written the same.
func (c *checker) withRange(t, whole *expr.Term) *expr.Term {
	body, from, to := t.Body(), t.Arg(1), t.Arg(2)
	if from.Op() == expr.OpOpaque && from.Name() == latex.Where {
		condition := from.Arg(0)
		neutral := map[expr.Op]*expr.Term{expr.OpSum: expr.Zero, expr.OpProd: expr.One}[t.Op()]
		if condition.Name() != string(latex.NotEqual) || neutral == nil {
			return t
		}
		body = expr.Call(expr.OpCases, body, expr.Ne(condition.Arg(0), condition.Arg(1)), neutral, expr.True)
		from, to = expr.Blank, expr.Blank
	}
	limits, known := c.rangeOf(t, whole)
	if set := from; !known || set.Op() == expr.OpOpaque && hasOtherSet(whole, t) {
		label := "_{" + t.Name() + "}"
		if set.Op() == expr.OpOpaque {
			label = "_{" + latex.Format(set.Arg(0)) + "}"
		}
		limits = [2]*expr.Term{expr.Sym(`\mathrm{first}` + label), expr.Sym(`\mathrm{last}` + label)}
		if t.Op() != expr.OpIntegral {
			limits[0] = expr.One
		}
		if set.Op() == expr.OpOpaque && len(variablesIn(set)) > 0 {
			return t
		}
	}
	if from.Uses(expr.OpBlank, expr.OpOpaque) {
		from = limits[0]
	}
	if to.Uses(expr.OpBlank, expr.OpOpaque) {
		to = limits[1]
	}
	return expr.New(t.Op(), t.Name(), body, from, to)
}

// hasOtherSet reports whether whole runs the variable of binder over a second named set.
func hasOtherSet(whole, binder *expr.Term) bool {
	for part := range whole.All() {
		if part.Op() == binder.Op() && part.Name() == binder.Name() && part.Arg(1).Op() == expr.OpOpaque && !part.Arg(1).Equal(binder.Arg(1)) {
			return true
		}
	}
	return false
}

func (c *checker) rangeOf(binder, whole *expr.Term) ([2]*expr.Term, bool) {
	name, continuous := binder.Name(), binder.Op() == expr.OpIntegral
	if law := c.lawOf(name); law != nil {
		if e := extentOf(law.variable, c.supportOf(law)); e.whole != continuous {
			return e.limits, true
		}
	}
	for part := range whole.All() {
		if hasRange(part) && part.Name() == name && (part.Op() == expr.OpIntegral) == continuous {
			return [2]*expr.Term{part.Arg(1), part.Arg(2)}, true
		}
	}
	if e := extentOf(expr.Sym(name), c.hypotheses(true, expr.Sym(name))); e.stated && e.whole != continuous {
		return e.limits, true
	}
	limits, known := c.ranges[name]
	if continuous {
		limits, known = c.supports[name]
	}
	return limits, known
}

func hasRange(t *expr.Term) bool {
	return (t.Op() == expr.OpSum || t.Op() == expr.OpProd || t.Op() == expr.OpIntegral) &&
		!t.Arg(1).Uses(expr.OpBlank, expr.OpOpaque) && !t.Arg(2).Uses(expr.OpBlank, expr.OpOpaque)
}

// tidy settles the notation whose meaning needs no scope. It is nil for nil.
func tidy(t *expr.Term) *expr.Term {
	if t == nil || !t.Uses(expr.OpOpaque, expr.OpDeriv, expr.OpInf) {
		return t
	}
	return expr.Rewrite(t, func(t *expr.Term) *expr.Term {
		switch {
		case t.Op() == expr.OpIndex && len(t.Args()) == 1 && t.Arg(0).Op() == expr.OpOpaque:
			// ȳ_{i•} is a family of its own, indexed by i.
			label, isLabel := strings.CutPrefix(t.Arg(0).Name(), "label:")
			if isLabel {
				return expr.Index(t.Name()+"^{["+label+"]}", t.Arg(0).Args()...)
			}
		case t.Op() == expr.OpIntegral:
			return expr.Integral(t.Name(), plainLimit(t.Arg(1)), plainLimit(t.Arg(2)), t.Body())
		case t.Op() == expr.OpMul && t.Uses(expr.OpOpaque):
			// yᵀy is a number, which the text may give a value.
			for i, factor := range t.Args()[1:] {
				if before := t.Arg(i); isTranspose(before) && before.Arg(0).Equal(factor) && isVariable(factor) && !isCapital(factor.Name()) {
					square := expr.Pow(expr.New(expr.OpOpaque, latex.Norm, factor), expr.Two)
					return expr.Mul(slices.Replace(slices.Clone(t.Args()), i, i+2, square)...)
				}
			}
		case t.Op() == expr.OpDeriv && isVariable(t.Arg(1)):
			// dL(p̂)/dp and dL(p)/dp̂ both mean the derivative at p̂.
			variable, names := t.Arg(1), namesIn(t.Body())
			plain := letterOf(variable.Name())
			hatted := expr.New(variable.Op(), `\hat{`+plain+"}", variable.Args()...)
			if !slices.Contains(names, nameOf(variable)) && (variable.Equal(hatted) || slices.Contains(names, nameOf(hatted))) {
				return expr.Call(expr.OpDeriv, renamed(t.Body(), plain, hatted.Name()), hatted, t.Arg(2))
			}
			// dM(0)/dt is the derivative at 0.
			if call := t.Body(); call.Op() == expr.OpApply && len(call.Args()) == 1 && isClosed(call.Arg(0)) && variable.Op() == expr.OpSym {
				return expr.At(variable.Name(), call.Arg(0), expr.Call(expr.OpDeriv, expr.Apply(call.Name(), variable), variable, t.Arg(2)))
			}
		}
		return t
	})
}

// plainLimit reads a limit such as (−∞ − μ)/σ, which a substitution leaves behind, as −∞.
func plainLimit(t *expr.Term) *expr.Term {
	i := slices.IndexFunc(t.Args(), func(arg *expr.Term) bool { return arg.Uses(expr.OpInf) })
	if i < 0 || slices.ContainsFunc(t.Args()[i+1:], func(arg *expr.Term) bool { return arg.Uses(expr.OpInf) }) {
		return t
	}
	end := plainLimit(t.Arg(i))
	scaled := (t.Op() == expr.OpMul || t.Op() == expr.OpDiv && i == 0) && !expr.Replace(t, t.Arg(i), expr.One).Uses(expr.OpNeg)
	if expr.Infinity(end) != 0 && (t.Op() == expr.OpAdd || scaled) {
		return end
	}
	return t
}
