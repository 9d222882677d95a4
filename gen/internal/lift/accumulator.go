package lift

import (
	"go/token"
	"slices"

	"github.com/ergo/ergo/expr"
)

// An accumulator is a variable that one iteration leaves to the next.
type accumulator struct {
	*cell
	variable string       // in Go
	symbol   string       // for its value as an iteration starts
	first    *expr.Term   // its value before the loop
	next     []*expr.Term // its value as an iteration ends, on each way through the body
}

func (a *accumulator) obstacle(m *machine, l loop) Obstacle {
	return m.obstacle(l, "the loop, in which %s is not a sum or a product", a.variable)
}

func (m *machine) accumulators(l loop) (all []*accumulator) {
	for _, obj := range m.env.pkg.assigned(l.body) {
		c := m.env.find(obj)
		if c == nil || c.level != len(m.indices) || obj.Pos() >= l.Pos() && obj.Pos() < l.End() ||
			slices.ContainsFunc(all, func(a *accumulator) bool { return a.cell == c }) {
			continue
		}
		if first, ok := c.value.(*expr.Term); ok && !first.Op().IsProposition() {
			all = append(all, &accumulator{cell: c, variable: obj.Name(), symbol: m.name("s"), first: first})
		}
	}
	return all
}

// summarize runs the body once for a general index, and gives each accumulator its closed form.
func (m *machine) summarize(l loop) {
	all := m.accumulators(l)
	for _, a := range all {
		a.level++
	}
	k, outer := expr.Sym(m.name("k")), slices.Clip(m.when)
	m.indices = append(m.indices, k)
	defer func() { m.when = outer }()
	m.when = append(outer, expr.Integer(k), expr.Le(l.low, k), expr.Le(k, l.high))
	var ways []*expr.Term
	var accesses []access
	known, touched := len(m.when), slices.Clip(m.touched)
	m.explore(func() {
		for _, a := range all {
			a.value = expr.Sym(a.symbol)
		}
		var e *exit
		m.touched = touched
		if stop := attempt(func() { l.enter(k); e = m.exec(l.body) }); stop.obstacle != nil || stop.got != nil || e != nil && e.kind != token.CONTINUE {
			if stop.obstacle != nil {
				panic(*stop.obstacle)
			}
			m.refuse(l, "a loop that may stop early, by break, return or panic")
		}
		l.leave()
		accesses = append(accesses, m.touched[len(touched):]...)
		ways = append(ways, expr.And(m.when[known:]...))
		for _, a := range all {
			a.next = append(a.next, a.value.(*expr.Term))
		}
	})
	before := m.solve(l, k, all, ways)
	for _, a := range all {
		if a.value != nil {
			continue
		}
		// An unknown is a real number, so the variable must start as one and stay one.
		for i, next := range a.next {
			if !isFinite(a.first) || !isFinite(next) ||
				!m.proves(expr.Defined(expr.Add(a.first, next)), append(m.facts(), expr.Conjuncts(ways[i])...)) {
				m.refuse(l, "the loop, in which %s may be infinite or NaN", a.variable)
			}
		}
		before[a.symbol] = m.unknown(a.obstacle(m, l))
	}
	m.fill(l, k, accesses, len(ways), before)
	m.touched = append(touched, slices.DeleteFunc(accesses, func(a access) bool { return a.level >= len(m.indices)-1 })...)
	m.indices = m.indices[:len(m.indices)-1]
	for _, a := range all {
		if a.level--; a.value == nil {
			a.value = m.unknown(a.obstacle(m, l))
		}
	}
}

// solve finds the final values of the accumulators, each after those that it reads. It leaves nil where there is none.
func (m *machine) solve(l loop, k *expr.Term, all []*accumulator, ways []*expr.Term) expr.Bindings {
	before := expr.Bindings{} // the values as iteration k starts, which it returns
	for _, a := range all {
		a.value = nil
	}
	for range all {
		for _, a := range all {
			if a.value != nil || !isFinite(a.first) {
				continue
			}
			var factors, terms, conditions []*expr.Term
			for i, next := range a.next {
				if step, ok := linear(expr.Subst(m.cancelled(next), before), a.symbol); ok && isFinite(next) {
					factors, terms = append(factors, step.factor), append(terms, step.term)
					conditions = append(conditions, expr.Subst(ways[i], before))
				}
			}
			if len(terms) < len(ways) {
				continue
			}
			step := affine{m.merge(factors, conditions), m.merge(terms, conditions)}
			if slices.ContainsFunc(all, func(b *accumulator) bool { return step.factor.Has(b.symbol) || step.term.Has(b.symbol) }) {
				continue
			}
			a.value = m.repeat(step, k.Name(), a.first, l)
			earlier := l
			if l.descending {
				earlier.low = shift(k, 1)
			} else {
				earlier.high = shift(k, -1)
			}
			before[a.symbol] = m.repeat(step, k.Name(), a.first, earlier)
		}
	}
	return before
}

// cancelled is 0 if t provably is, as the correction of a compensated sum is over the reals, and otherwise t.
func (m *machine) cancelled(t *expr.Term) *expr.Term {
	if t.Op() == expr.OpAdd && m.holds(expr.Eq(t, expr.Zero)) {
		return expr.Zero
	}
	return t
}

// merge is one term with the given value under each condition: without cases, if some term provably serves for all.
func (m *machine) merge(values, conditions []*expr.Term) *expr.Term {
	if !slices.ContainsFunc(values, func(v *expr.Term) bool { return !v.Equal(values[0]) }) {
		return values[0]
	}
	first, last := values[0], values[len(values)-1]
	candidates := append(slices.Clip(values), expr.Abs(first), extreme(true, first, last), extreme(false, first, last))
	for part := range m.Formula.All() {
		if k := m.indices[len(m.indices)-1]; part.Op() == expr.OpSum || part.Op() == expr.OpProd {
			for _, term := range []*expr.Term{part.Body().With(part.Name(), k), part.Body().With(part.Name(), shift(k, 1))} {
				candidates = append(candidates, term, neg(term))
			}
		}
	}
	for _, candidate := range candidates {
		serves := true
		for i, v := range values {
			claim, when := expr.Eq(v, candidate), append(slices.Clip(m.when), expr.Conjuncts(conditions[i])...)
			serves = serves && (v.Equal(candidate) || m.remember(claim, when, func() bool { return m.provesByCases(claim, slices.Concat(m.Given, when), maxSplits) }))
		}
		if serves {
			return candidate
		}
	}
	var cases []*expr.Term
	for i, v := range values {
		cases = append(cases, v, conditions[i])
	}
	cases[len(cases)-1] = expr.True
	return expr.Call(expr.OpCases, cases...)
}

// An affine is the map from s to factor·s + term.
type affine struct{ factor, term *expr.Term }

// linear reads t as an affine map of the symbol s.
func linear(t *expr.Term, s string) (affine, bool) {
	if !t.Has(s) {
		return affine{expr.Zero, t}, true
	}
	var change func(*expr.Term) *expr.Term
	inner := slices.IndexFunc(t.Args(), func(arg *expr.Term) bool { return arg.Has(s) })
	switch t.Op() {
	case expr.OpSym:
		return affine{expr.One, expr.Zero}, true
	case expr.OpAdd:
		total := affine{expr.Zero, expr.Zero}
		for _, arg := range t.Args() {
			part, ok := linear(arg, s)
			if !ok {
				return total, false
			}
			total = affine{add(total.factor, part.factor), add(total.term, part.term)}
		}
		return total, true
	case expr.OpNeg:
		change = neg
	case expr.OpMul:
		if rest := expr.Mul(slices.Delete(slices.Clone(t.Args()), inner, inner+1)...); !rest.Has(s) {
			change = func(x *expr.Term) *expr.Term { return mul(x, rest) }
		}
	case expr.OpDiv:
		if !t.Arg(1).Has(s) {
			change = func(x *expr.Term) *expr.Term { return div(x, t.Arg(1)) }
		}
	}
	if change == nil {
		return affine{}, false
	}
	f, ok := linear(t.Arg(inner), s)
	if !ok {
		return f, false
	}
	if f.factor = change(f.factor); !f.term.IsInt(0) {
		f.term = change(f.term)
	}
	return f, true
}

// repeat applies step to first for each index k of l, of which there are high − low + 1 ≥ 0.
func (m *machine) repeat(step affine, k string, first *expr.Term, l loop) *expr.Term {
	product := func(low, high *expr.Term) *expr.Term {
		switch {
		case step.factor.IsInt(1):
			return expr.One
		case !step.factor.Has(k):
			return expr.Pow(step.factor, shift(sub(high, low), 1))
		}
		i := m.name("k")
		return expr.Prod(i, low, high, step.factor.With(k, expr.Sym(i)))
	}
	total := expr.Zero
	if !first.IsInt(0) {
		total = mul(first, product(l.low, l.high))
	}
	if step.term.IsInt(0) {
		return total
	}
	j := expr.Sym(m.name("k"))
	later := product(shift(j, 1), l.high)
	if l.descending {
		later = product(l.low, shift(j, -1))
	}
	return add(total, expr.Sum(j.Name(), l.low, l.high, mul(step.term.With(k, j), later)))
}
