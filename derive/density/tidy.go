package density

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// tidy proposes a way to write t for a reader: a sum of multiples of its logarithms if
// it has any, as an entropy is written, and otherwise factored, as a whole or term by term.
func tidy(scope *rules.Scope, t *expr.Term) *expr.Term {
	if t.Size() == 1 {
		return t
	}
	simple := scope.Simplify(t)
	if simple == nil {
		return t
	}
	if grouped := byLogarithms(scope, simple); grouped != nil {
		return grouped
	}
	whole := polish(scope, simple)
	termwise := func(terms []*expr.Term) *expr.Term {
		return factorOut(mapped(terms, func(term *expr.Term) *expr.Term { return polish(scope, simplified(scope, term)) }))
	}
	if groups := byGammas(scope, simple); len(groups) > 1 {
		return termwise(groups)
	}
	if t.Op() == expr.OpAdd && t.Uses(expr.OpPow, expr.OpExp) {
		// A symbol that cancels must go, or the rounding errors in its terms would stay.
		if apart := termwise(t.Args()); len(expr.FreeSymbols(apart)) == len(expr.FreeSymbols(whole)) {
			return shortest(whole, apart)
		}
	}
	return whole
}

// byGammas parts a fraction into terms, one for each product of Gamma functions in its numerator.
func byGammas(scope *rules.Scope, t *expr.Term) []*expr.Term {
	if !t.Uses(expr.OpGamma) || t.Uses(expr.OpLog, expr.OpPolygamma, expr.OpSum) {
		return nil
	}
	top, bottom := scope.Fraction(t)
	if top == nil {
		return nil
	}
	terms, _ := scope.Summands(top)
	var groups []summand
	for _, term := range terms {
		gammas := productOf(slices.DeleteFunc(factorsOf(term, 1), func(f factor) bool { return f.base.Op() != expr.OpGamma }))
		if i := slices.IndexFunc(groups, func(g summand) bool { return g.statistic.Equal(gammas) }); i >= 0 {
			groups[i].coefficient = expr.Add(groups[i].coefficient, term)
		} else {
			groups = append(groups, summand{term, gammas})
		}
	}
	return mapped(groups, func(g summand) *expr.Term { return expr.Div(g.coefficient, bottom) })
}

// factorOut adds up terms, with the factors that are written in all of them in front.
func factorOut(terms []*expr.Term) *expr.Term {
	lists := mapped(terms, func(t *expr.Term) []factor { return factorsOf(t, 1) })
	var common []factor
	for _, f := range slices.Clone(lists[0]) {
		same := func(g factor) bool { return g.exponent == f.exponent && g.base.Equal(f.base) }
		if !slices.ContainsFunc(lists, func(list []factor) bool { return !slices.ContainsFunc(list, same) }) {
			common = append(common, f)
			for i, list := range lists {
				j := slices.IndexFunc(list, same)
				lists[i] = slices.Delete(list, j, j+1)
			}
		}
	}
	return productOf(append(common, factor{positiveFirst(total(mapped(lists, productOf)...)), 1}))
}

func shortest(candidates ...*expr.Term) *expr.Term {
	return slices.MinFunc(candidates, func(a, b *expr.Term) int { return a.Size() - b.Size() })
}

// byLogarithms is nil unless t is linear in logarithms or polygammas. Those of constants
// that have the same coefficient are joined, as in ½ log 2π.
func byLogarithms(scope *rules.Scope, t *expr.Term) *expr.Term {
	if t.Uses(expr.OpSum, expr.OpProd) || !t.Uses(expr.OpLog, expr.OpPolygamma) {
		return nil
	}
	var atoms []*expr.Term
	for part := range t.All() {
		if part.Op() == expr.OpLog || part.Op() == expr.OpPolygamma {
			atoms = appendNew(atoms, part)
		}
	}
	var multiples []summand
	for _, atom := range atoms {
		c, ok := scope.Coefficients(t, atom)
		if !ok || len(c) != 2 || c[1].Uses(expr.OpLog, expr.OpPolygamma) {
			continue
		}
		t = c[0]
		joins := func(s summand) bool {
			both := expr.Add(s.statistic, atom)
			return s.coefficient.Equal(c[1]) && isConstant(both) && !both.Uses(expr.OpPolygamma)
		}
		if i := slices.IndexFunc(multiples, joins); i >= 0 {
			multiples[i].statistic = expr.Log(polish(scope, simplified(scope, expr.Mul(multiples[i].statistic.Arg(0), atom.Arg(0)))))
		} else {
			multiples = append(multiples, summand{c[1], polish(scope, atom)})
		}
	}
	if multiples == nil {
		return nil
	}
	terms := mapped(multiples, func(s summand) *expr.Term { return times(signFirst(polish(scope, s.coefficient)), s.statistic) })
	return positiveFirst(total(append([]*expr.Term{multipliedOut(scope, polish(scope, t))}, terms...)...))
}

// polish improves the look of a normal form.
func polish(scope *rules.Scope, t *expr.Term) *expr.Term {
	return expr.Rewrite(raiseGammas(scope, t), func(part *expr.Term) *expr.Term {
		switch part.Op() {
		case expr.OpGamma, expr.OpPolygamma, expr.OpExp:
			return part.Map(func(arg *expr.Term) *expr.Term { return multipliedOut(scope, arg) })
		case expr.OpMul, expr.OpDiv:
			return joinRoots(part)
		case expr.OpNeg:
			return intoDifference(part)
		}
		return positiveFirst(part)
	})
}

// multipliedOut writes (ab + 1)/a as b + 1/a, unless that is longer.
func multipliedOut(scope *rules.Scope, t *expr.Term) *expr.Term {
	if t.Op() == expr.OpDiv && t.Arg(0).Op() == expr.OpAdd {
		if terms, ok := scope.Summands(t); ok {
			return shortest(t, positiveFirst(total(terms...)))
		}
	}
	return t
}

// A factor is a base with a whole exponent.
type factor struct {
	base     *expr.Term
	exponent int64
}

func factorsOf(t *expr.Term, exponent int64) []factor {
	switch t.Op() {
	case expr.OpMul:
		return slices.Concat(mapped(t.Args(), func(arg *expr.Term) []factor { return factorsOf(arg, exponent) })...)
	case expr.OpDiv:
		return append(factorsOf(t.Arg(0), exponent), factorsOf(t.Arg(1), -exponent)...)
	case expr.OpNeg:
		return append(factorsOf(t.Arg(0), exponent), factor{expr.Int(-1), exponent})
	case expr.OpPow:
		if n, ok := t.Arg(1).Int64(); ok {
			return []factor{{t.Arg(0), n * exponent}}
		}
	}
	return []factor{{t, exponent}}
}

func productOf(factors []factor) *expr.Term {
	above, below := expr.One, expr.One
	for _, f := range factors {
		if f.exponent > 0 {
			above = times(above, power(f.base, expr.Int(f.exponent)))
		} else {
			below = times(below, power(f.base, expr.Int(-f.exponent)))
		}
	}
	return quotient(above, below)
}

// raiseGammas uses the recurrence upwards for as long as that shortens the other factors: Γ(1/k)/k becomes Γ(1 + 1/k).
func raiseGammas(scope *rules.Scope, t *expr.Term) *expr.Term {
	var gammas, others []factor
	for _, f := range factorsOf(t, 1) {
		if f.base.Op() == expr.OpGamma {
			gammas = append(gammas, f)
		} else {
			others = append(others, f)
		}
	}
	rest, raised := productOf(others), false
	for i := 0; i < len(gammas); i++ {
		z := gammas[i].base.Arg(0)
		shorter := scope.Simplify(expr.Div(rest, expr.Pow(z, expr.Int(gammas[i].exponent))))
		if shorter != nil && (shorter.Size() < rest.Size() && scope.Holds(expr.Gt(z, expr.Zero)) || scope.Holds(expr.And(expr.Lt(expr.Int(-1), z), expr.Lt(z, expr.Zero)))) {
			terms, _ := scope.Summands(plus(z, 1))
			gammas[i].base, rest, raised, i = expr.Gamma(total(terms...)), shorter, true, -1
		}
	}
	if !raised {
		return t
	}
	return productOf(append(factorsOf(rest, 1), gammas...))
}

// joinRoots writes √π/√2 as √(π/2), and (k − 1)^{1/k}/k^{1/k} under one exponent.
func joinRoots(t *expr.Term) *expr.Term {
	factors, joined := factorsOf(t, 1), false
	for i := 0; i < len(factors); i++ {
		for j := i + 1; j < len(factors); j++ {
			a, b := factors[i], factors[j]
			isRoot := a.base.Op() == expr.OpSqrt || a.base.Op() == expr.OpPow && a.base.Arg(1).Op() == expr.OpDiv
			if !isRoot || a.base.Op() != b.base.Op() || !slices.EqualFunc(a.base.Args()[1:], b.base.Args()[1:], (*expr.Term).Equal) {
				continue
			}
			under := productOf(append(factorsOf(a.base.Arg(0), a.exponent), factorsOf(b.base.Arg(0), b.exponent)...))
			factors[i] = factor{expr.Call(a.base.Op(), append([]*expr.Term{under}, a.base.Args()[1:]...)...), 1}
			factors, joined, j = slices.Delete(factors, j, j+1), true, i
		}
	}
	if !joined {
		return t
	}
	return productOf(factors)
}

// intoDifference carries a minus sign into a factor that is a difference: −(p − x)/q becomes (x − p)/q.
func intoDifference(t *expr.Term) *expr.Term {
	factors := factorsOf(t.Arg(0), 1)
	for i, f := range factors {
		if f.base.Op() == expr.OpAdd && f.exponent == 1 && slices.ContainsFunc(f.base.Args(), isNegative) {
			factors[i].base = positiveFirst(total(mapped(f.base.Args(), negated)...))
			return productOf(factors)
		}
	}
	return t
}

// signFirst writes −a − 1 as −(a + 1), and 1 − a as it is.
func signFirst(t *expr.Term) *expr.Term {
	if t.Op() == expr.OpAdd && !slices.ContainsFunc(t.Args(), func(term *expr.Term) bool { return !isNegative(term) }) {
		return expr.Neg(total(mapped(t.Args(), negated)...))
	}
	return t
}

func isNegative(t *expr.Term) bool {
	_, negative := unsigned(t)
	return negative
}

// positiveFirst writes 1 − x for −x + 1.
func positiveFirst(t *expr.Term) *expr.Term {
	if t.Op() != expr.OpAdd {
		return t
	}
	i := slices.IndexFunc(t.Args(), func(term *expr.Term) bool { return !isNegative(term) })
	if i <= 0 {
		return t
	}
	return expr.Add(slices.Concat(t.Args()[i:i+1], t.Args()[:i], t.Args()[i+1:])...)
}

// collected writes a polynomial in x, or in one function of it, with each power once.
func collected(scope *rules.Scope, t *expr.Term, x string) *expr.Term {
	p, ok := asPolynomial(scope, t, x)
	if !ok {
		return tidy(scope, t)
	}
	sum := expr.Zero
	for i, coefficient := range p.coefficients {
		sum = total(sum, times(tidy(scope, coefficient), power(p.base, expr.Int(int64(i)))))
	}
	return positiveFirst(sum)
}

// tidyArguments simplifies the sums inside t and leaves its shape alone: Γ(a + 1 − 1) becomes Γ(a).
func tidyArguments(scope *rules.Scope, t *expr.Term) *expr.Term {
	return expr.Rewrite(t, func(part *expr.Term) *expr.Term {
		switch part.Op() {
		case expr.OpAdd:
			return shortest(part, polish(scope, simplified(scope, part)))
		case expr.OpMul:
			return times(part.Args()...)
		case expr.OpDiv:
			return quotient(part.Arg(0), part.Arg(1))
		case expr.OpPow:
			return power(part.Arg(0), part.Arg(1))
		}
		return part
	})
}
