package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// meanings lists what t may be replaced by: first what the text says of it, then what its notation means.
func (c *checker) meanings(t *expr.Term) []*fact {
	facts := append(c.stated(t), c.independently(t)...)
	means := func(value *expr.Term) { facts = append(facts, &fact{pattern: t, value: value}) }
	expect := func(t *expr.Term) *expr.Term { return expr.Call(expr.OpExpect, t) }
	switch args := t.Args(); {
	case t.Op() == expr.OpExpect:
		return append(facts, c.expectations(t)...)
	case t.Op() == expr.OpDeriv && t.Body().Op() == expr.OpSym && c.stated(t.Body()) == nil:
		// dL/dμ, where L(μ) is defined.
		if calls := c.facts[key{op: expr.OpApply, name: t.Body().Name()}]; len(calls) > 0 {
			means(expr.Call(expr.OpDeriv, calls[len(calls)-1].pattern, args[1], args[2]))
		}
	case t.Op() == expr.OpSym:
		if len(t.Name()) > 2 && !slices.ContainsFunc(facts, c.relies) && !c.matrices[t.Name()] {
			facts = append(facts, c.statistics(t)...)
		}
	case t.Op() == expr.OpPow && args[0].Op() == expr.OpSym && args[1].IsInt(2) && facts == nil:
		for _, f := range c.meanings(args[0]) {
			if f.form > 0 && f.value.Op() == expr.OpSqrt { // s_x², without the root
				facts = append(facts, &fact{pattern: t, value: f.value.Arg(0), guessed: true, form: f.form})
			}
		}
	case t.Op() == expr.OpIntegral && expr.Infinity(args[1]) < 0:
		// A density is 0 off its support, where its formula does not apply.
		for _, factor := range expr.Operands(expr.OpMul, t.Body()) {
			if w := c.lawOfFactor(factor, t.Name()); w != nil {
				limits := extentOf(w.variable, c.supportOf(w)).limits
				if expr.Infinity(args[2]) == 0 {
					limits[1] = args[2]
				}
				if expr.Infinity(limits[0]) == 0 && (expr.Infinity(args[2]) > 0 || expr.Infinity(extentOf(w.variable, c.supportOf(w)).limits[1]) > 0) {
					return append(facts, w.fact(t, expr.Integral(t.Name(), limits[0], limits[1], t.Body())))
				}
			}
		}
	case t.Op() != expr.OpApply || len(args) == 0:
	case len(args) == 1 && isProbability(t.Name()) && t.Name() != "q" && facts == nil && args[0].Op() == expr.OpSym:
		if w := c.lawOfFactor(t, args[0].Name()); w != nil {
			facts = append(facts, &fact{pattern: t, value: w.density, steps: w.steps, guessed: true, hunch: true})
		}
	case len(args) == 1 && isProbability(t.Name()) && !slices.ContainsFunc(facts, c.relies) && args[0].Op() == expr.OpEq && isVariable(args[0].Arg(0)):
		variable, value := args[0].Arg(0), args[0].Arg(1) // Pr(X = k)
		for _, w := range c.laws[nameOf(variable)] {
			if e := extentOf(w.variable, c.supportOf(w)); e.whole && w.variable.Equal(variable) && (value.Op() == expr.OpSym && !c.random[value.Name()] || isWhole(value)) {
				facts = append(facts, c.densityAt(w, t, value))
			}
		}
	case args[len(args)-1].Op() == expr.OpGiven:
		if !slices.ContainsFunc(facts, func(f *fact) bool { return f.defines && !c.doubts(f) }) {
			for _, w := range c.lawsOfCall(t) {
				facts = append(facts, c.densityAt(w, t, w.variable))
			}
			facts = append(facts, c.likelihoods(t)...)
		}
	case t.Name() == latex.Variance && len(args) == 1:
		means(expr.Sub(expect(expr.Pow(args[0], expr.Two)), expr.Pow(expect(args[0]), expr.Two)))
	case t.Name() == latex.Covariance && len(args) == 2:
		means(expr.Sub(expect(expr.Mul(args...)), expr.Mul(expect(args[0]), expect(args[1]))))
	case len(args) == 1 && strings.Contains(t.Name(), "'"):
		x := expr.Sym(expr.Fresh("t", args[0]))
		if primitive := expr.Apply(strings.Replace(t.Name(), "'", "", 1), x); c.meanings(primitive) != nil {
			for _, f := range c.meanings(primitive) {
				x = expr.Sym(expr.Fresh(x.Name(), f.value))
			}
			means(expr.At(x.Name(), args[0], expr.Deriv(expr.Apply(primitive.Name(), x), x)))
		}
	case len(args) == 1 && facts == nil && (strings.HasPrefix(t.Name(), "f_") || strings.HasPrefix(t.Name(), "M_")):
		variable := letterOf(t.Name()[len("f_"):])
		if t.Name()[0] == 'M' && c.laws[variable] != nil {
			facts = append(facts, &fact{pattern: t, value: expect(expr.Exp(expr.Mul(args[0], expr.Sym(variable)))), guessed: true})
			break
		}
		for _, w := range c.laws[variable] {
			facts = append(facts, c.densityAt(w, t, args[0]))
		}
	}
	return facts
}

// statistics gives x̄, s_x and s_{xy} their customary meanings, where the text has the samples x_i and y_i.
func (c *checker) statistics(t *expr.Term) []*fact {
	name, isMean := strings.CutPrefix(t.Name(), `\bar{`)
	if family, ok := strings.CutSuffix(name, "}"); isMean && ok && c.lengths[family] != nil {
		n, i := c.lengths[family], expr.Fresh("i", c.lengths[family])
		return []*fact{{pattern: t, value: expr.Div(expr.Sum(i, expr.One, n, expr.Index(family, expr.Sym(i))), n)}}
	}
	label, isSpread := strings.CutPrefix(t.Name(), "s_")
	if label = strings.Trim(label, "{}"); !isSpread || len(label) == 0 || len(label) > 2 || c.latest(expr.Pow(t, expr.Two)) != nil {
		return nil
	}
	x, y := label[:1], label[len(label)-1:]
	n := c.lengths[x]
	if n == nil || !n.Equal(c.lengths[y]) {
		return nil
	}
	i := expr.Fresh("i", n)
	deviation := func(family string) *expr.Term {
		return expr.Sub(expr.Index(family, expr.Sym(i)), expr.Sym(`\bar{`+family+"}"))
	}
	var facts []*fact
	for form, divisor := range []*expr.Term{expr.Sub(n, expr.One), n} {
		value := expr.Div(expr.Sum(i, expr.One, n, expr.Mul(deviation(x), deviation(y))), divisor)
		if len(label) == 1 {
			value = expr.Sqrt(value)
		}
		facts = append(facts, &fact{pattern: t, value: value, guessed: true, form: form + 1})
	}
	return facts
}

// lawOfFactor is the law of which factor is the density in a variable: Name(x | θ), f_X(x) or p(x). It is nil if there is none.
func (c *checker) lawOfFactor(factor *expr.Term, variable string) *law {
	if w := c.lawOfCall(factor); w != nil && w.variable.Equal(expr.Sym(variable)) {
		return w
	}
	capital := strings.ToUpper(variable)
	if factor.Op() == expr.OpApply && len(factor.Args()) == 1 && factor.Arg(0).Equal(expr.Sym(variable)) && c.laws[variable] == nil &&
		(strings.HasPrefix(factor.Name(), "f_") && letterOf(factor.Name()[len("f_"):]) == capital || isProbability(factor.Name()) && !c.redeclared[capital]) {
		return c.lawOf(variable)
	}
	return nil
}

// likelihoods reads p(y | θ) as the density of y, where y has a law with θ among its parameters.
func (c *checker) likelihoods(call *expr.Term) []*fact {
	before, after := barred(call)
	if !isProbability(call.Name()) || len(before) != 1 || !isVariable(before[0]) {
		return nil
	}
	laws := c.laws[nameOf(before[0])]
	if vector := c.laws[nameOf(before[0])+"_"]; laws == nil && vector != nil && vector[0].vector {
		laws = vector
	}
	var facts []*fact
	for _, w := range laws {
		if w.guessed && w.variable.Equal(before[0]) && len(without(namesIn(after...), namesIn(w.parameters...))) == 0 {
			facts = append(facts, w.fact(call, w.density))
		}
	}
	return facts
}

// expectations writes E[g(X)] as a sum or an integral, in each law that X may have.
func (c *checker) expectations(t *expr.Term) []*fact {
	body, _ := c.defined(t.Arg(0))
	if c.randomVariable(t.Arg(0)) != nil {
		body = t.Arg(0)
	}
	variable := c.randomVariable(body)
	if variable == nil {
		return nil
	}
	var facts []*fact
	for _, w := range c.laws[nameOf(variable)] {
		if !w.vector && !w.variable.Equal(variable) {
			continue
		}
		if value := c.integral(w, expr.Mul(body, w.density)); value != nil {
			f := w.fact(t, value)
			// With a parameter that has a law of its own, this is only the conditional expectation.
			f.doubtful = f.doubtful || slices.ContainsFunc(namesIn(w.parameters...), func(name string) bool { return c.laws[name] != nil && c.laws[name][0].guessed })
			facts = append(facts, f)
		}
	}
	return facts
}

// mayBeRandom reports whether the text makes a variable random, or its form suggests that it is.
func (c *checker) mayBeRandom(v *expr.Term) bool {
	name := nameOf(v)
	return c.random[name] || isCapital(name) && !c.isParameter(name) && c.assumptions[name] == nil && !c.numbers[name] ||
		slices.ContainsFunc(c.dependencies(v, 3), func(other string) bool { return isAccented(name) || c.random[other] })
}

// randomVariable is the one random variable of t, if it has only one and that has a law.
func (c *checker) randomVariable(t *expr.Term) *expr.Term {
	var found *expr.Term
	for _, v := range variablesIn(t) {
		if c.mayBeRandom(v) {
			if found != nil {
				return nil
			}
			found = v
		}
	}
	if found == nil || c.laws[nameOf(found)] == nil || t.Uses(expr.OpExpect) {
		return nil
	}
	if w := c.laws[nameOf(found)][0]; !w.vector && found.Op() == expr.OpIndex && expr.Replace(t, found, expr.Zero).HasFamily(found.Name()) {
		return nil
	}
	return found
}

// densityAt is the fact that t is the density of a law at a point.
func (c *checker) densityAt(w *law, t, point *expr.Term) *fact {
	at := func(t *expr.Term) *expr.Term {
		if w.variable.Op() == expr.OpSym {
			return t.With(w.variable.Name(), point)
		}
		return expr.Replace(t, w.variable, point)
	}
	if w.vector {
		return w.fact(t, w.density)
	}
	f := w.fact(t, at(w.density))
	f.domain = expr.Conjuncts(at(expr.And(c.supportOf(w)...)))
	return f
}

func isWhole(t *expr.Term) bool {
	_, ok := t.Int64()
	return ok
}

func (w *law) fact(pattern, value *expr.Term) *fact {
	f := &fact{pattern: pattern, value: value, steps: w.steps, guessed: w.guessed, law: w, form: w.form, doubtful: w.unmeant}
	if pattern.Op() == expr.OpApply && w.guessed {
		f.given = slices.DeleteFunc(slices.Clone(w.ranges), func(prop *expr.Term) bool {
			return !slices.ContainsFunc(expr.Unquantified(prop).Args(), isVariable) || expr.Unquantified(prop).Op() == expr.OpLe
		})
	}
	return f
}
