package derive

import (
	"iter"
	"maps"
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// A matcher guesses the values of a rule's variables. The kernel checks the instance, so it may guess loosely.
type matcher struct {
	scope *rules.Scope
	bound []string // the site's bound variables, which stand for themselves
	steps *int
}

// patternMark sets a rule's variables apart from a claim's.
const patternMark = "?"

// matches yields the ways in which a rule's claim is the goal, or its left side is one of the sites.
// Failing those, a function call in its left side that has all its variables may be.
func matches(scope *rules.Scope, s rules.Statement, goal *expr.Term, sites []*expr.Term) iter.Seq[expr.Bindings] {
	return func(yield func(expr.Bindings) bool) {
		whole := s.From
		if whole == nil {
			whole, sites = s.Claim, slices.Concat([]*expr.Term{goal}, sites)
		}
		whole = marked(whole)
		patterns := []*expr.Term{whole}
		for part := range whole.All() {
			if part != whole && !whole.Op().IsBinder() && isKey(part) && len(expr.FreeSymbols(part)) == len(expr.FreeSymbols(whole)) {
				patterns = append(patterns, part)
			}
		}
		steps := 5000
		m := matcher{scope: scope, steps: &steps}
		for _, pattern := range patterns {
			for _, site := range sites {
				if site.Op() != pattern.Op() {
					continue
				}
				if with, ok := m.operands(pattern, site, expr.Bindings{}); ok && !yield(unmarked(with)) {
					return
				}
			}
		}
	}
}

func marked(t *expr.Term) *expr.Term {
	return expr.Rewrite(t, func(u *expr.Term) *expr.Term {
		if u.Name() == "" || u.Op() == expr.OpNum {
			return u
		}
		return expr.New(u.Op(), patternMark+u.Name(), u.Args()...)
	})
}

func unmarked(with expr.Bindings) expr.Bindings {
	out := expr.Bindings{}
	for name, value := range with {
		out[name[len(patternMark):]] = value
	}
	return out
}

func isVariable(name string) bool { return len(name) > 0 && name[:1] == patternMark }

func extended(with expr.Bindings, name string, value *expr.Term) expr.Bindings {
	with = maps.Clone(with)
	with[name] = value
	return with
}

func (m matcher) match(pattern, site *expr.Term, with expr.Bindings) (expr.Bindings, bool) {
	if *m.steps--; *m.steps < 0 {
		return nil, false
	}
	pattern = expr.Subst(pattern, with)
	unknowns := slices.DeleteFunc(expr.FreeSymbols(pattern), func(name string) bool { return !isVariable(name) })
	hasFunction := pattern.ContainsFunc(func(t *expr.Term) bool {
		return isVariable(t.Name()) && (t.Op() == expr.OpApply || t.Op() == expr.OpIndex)
	})
	switch {
	case len(unknowns) == 0 && !hasFunction:
		return with, pattern.Equal(site) || !pattern.Op().IsProposition() && m.scope.Equal(pattern, site)
	case pattern.Op() == expr.OpSym:
		return extended(with, pattern.Name(), site), !slices.ContainsFunc(m.bound, site.Has)
	case isVariable(pattern.Name()) && !pattern.Op().IsBinder() && len(unknowns) == 0:
		// f(k), for a bound k, is whatever stands there.
		for _, arg := range slices.Backward(pattern.Args()) {
			site = expr.Lambda(arg.Name(), site)
		}
		return extended(with, pattern.Name(), site), !slices.ContainsFunc(pattern.Args(), func(arg *expr.Term) bool { return arg.Op() != expr.OpSym })
	}
	if pattern.Op() == site.Op() {
		if found, ok := m.operands(pattern, site, with); ok {
			return found, true
		}
	}
	if len(unknowns) == 1 && !hasFunction {
		if value := m.solve(pattern, unknowns[0], site); value != nil && !slices.ContainsFunc(m.bound, value.Has) {
			return extended(with, unknowns[0], value), true
		}
	}
	return nil, false
}

// solve finds the x with pattern = site, where pattern is linear in x or in 1/x.
func (m matcher) solve(pattern *expr.Term, x string, site *expr.Term) *expr.Term {
	if pattern.Op() == expr.OpDiv && !pattern.Arg(0).Has(x) {
		return m.solve(pattern.Arg(1), x, expr.Div(pattern.Arg(0), site))
	}
	if c, ok := m.scope.Coefficients(pattern, expr.Sym(x)); ok && len(c) == 2 {
		return m.scope.Simplify(expr.Div(expr.Sub(site, c[0]), c[1]))
	}
	return nil
}

// operands matches the operands of two terms with the same operation, those of sums and products in any order.
func (m matcher) operands(pattern, site *expr.Term, with expr.Bindings) (expr.Bindings, bool) {
	if pattern.Op().IsBinder() {
		pattern, m.bound = expr.Rename(pattern, site.Name()), append(slices.Clip(m.bound), site.Name())
	} else if pattern.Name() != site.Name() && !isVariable(pattern.Name()) {
		return nil, false
	}
	patterns, sites := pattern.Args(), site.Args()
	if len(patterns) != len(sites) {
		return nil, false
	}
	inAnyOrder := pattern.Op() == expr.OpAdd || pattern.Op() == expr.OpMul
	var rest func(patterns, sites []*expr.Term, with expr.Bindings) (expr.Bindings, bool)
	rest = func(patterns, sites []*expr.Term, with expr.Bindings) (expr.Bindings, bool) {
		if len(patterns) == 0 {
			return with, true
		}
		for i, site := range sites {
			if i > 0 && !inAnyOrder {
				break
			}
			if found, ok := m.match(patterns[0], site, with); ok {
				if found, ok = rest(patterns[1:], slices.Delete(slices.Clone(sites), i, i+1), found); ok {
					return found, true
				}
			}
		}
		return nil, false
	}
	return rest(patterns, sites, with)
}
