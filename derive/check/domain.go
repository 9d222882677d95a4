package check

import (
	"math"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
)

// domainOf lists the conditions under which the text gives a fact: those of its steps, and the ranges
// of its variables that stand beside it or that its steps may have used.
func (c *checker) domainOf(f *fact) (domain []*expr.Term) {
	proved := false
	for _, i := range f.steps {
		domain, proved = append(domain, c.step(i).Conditions...), proved || c.step(i).Holds()
	}
	for _, name := range f.variables {
		for _, a := range c.inForce(name, false) {
			if proved || a.life.from == f.life.from {
				domain = append(domain, a.prop)
			}
		}
	}
	return slices.DeleteFunc(domain, func(prop *expr.Term) bool { return !isElementary(prop) })
}

func hasDomain(facts []*fact) bool {
	return slices.ContainsFunc(facts, func(f *fact) bool { return len(f.domain) > 0 })
}

// needs lists the domains of facts at each place where t uses one.
func needs(t *expr.Term, facts []*fact) []*expr.Term {
	if !hasDomain(facts) {
		return nil
	}
	w := writer{facts: facts, budget: maxSize + t.Size(), needs: []*expr.Term{}}
	w.write(t, nil, nil)
	return w.needs
}

// atEnds turns what is needed of the variable of a binder into what is needed of its limits.
func atEnds(binder *expr.Term, props []*expr.Term) (outside []*expr.Term) {
	var ends []*expr.Term
	if hasRange(binder) {
		ends = binder.Args()[1:3]
	} else if binder.Op() == expr.OpLimit {
		ends = binder.Args()[1:2]
	}
	for _, prop := range props {
		if !prop.Has(binder.Name()) {
			outside = append(outside, prop)
		} else if isOrder(prop) {
			for _, end := range ends {
				outside = append(outside, expr.Le(prop.Arg(0), prop.Arg(1)).With(binder.Name(), end))
			}
		}
	}
	return outside
}

// isOutside reports whether prop is an inequality between numbers that fails, and not just at its end.
func isOutside(prop *expr.Term) bool {
	if !isOrder(prop) || !isClosed(prop) {
		return false
	}
	value := func(t *expr.Term) float64 {
		if sign := expr.Infinity(t); sign != 0 {
			return math.Inf(sign)
		}
		if x, err := refute.Float64(t, refute.Point{}); err == nil {
			return x
		}
		return math.NaN()
	}
	return value(prop.Arg(0)) > value(prop.Arg(1))
}
