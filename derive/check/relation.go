package check

import (
	"slices"
	"strings"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
)

// poseProportion puts f ∝ g as f(x) g(x′) = f(x′) g(x), for the variables x in which it is meant.
func (c *checker) poseProportion(l *link, t *trial) *trial {
	// Between logarithms, ∝ is often written for "equal but for an added constant".
	if l.head != nil && l.head.Op() == expr.OpLog && l.head.Arg(0).Op() == expr.OpApply {
		if level := c.poseLevel(t, l.head.Arg(0)); level.claim != nil && (screen(level) == refute.Agrees || l.left() != l.head) {
			level.doubtful = level.doubtful || c.opt.Strict
			return level
		}
	}
	var first *trial
	for _, variables := range c.variablesOfProportion(l, t) {
		if variables = slices.DeleteFunc(variables, func(name string) bool { return !slices.Contains(namesIn(t.right), name) }); len(variables) == 0 {
			continue
		}
		posed := c.atTwoPoints(t, variables, func(otherLeft, otherRight *expr.Term) *expr.Term {
			return expr.Eq(expr.Mul(t.left, otherRight), expr.Mul(otherLeft, t.right))
		})
		if screen(posed) == refute.Agrees {
			return posed
		}
		if first == nil {
			first = posed
		}
	}
	return first
}

// atTwoPoints is t with a claim about its sides at x and at x′, for the variables x. The hypotheses hold at both.
func (c *checker) atTwoPoints(t *trial, variables []string, claim func(otherLeft, otherRight *expr.Term) *expr.Term) *trial {
	posed, both := *t, expr.Eq(t.left, t.right)
	posed.claim = claim(primed(t.left, variables, both), primed(t.right, variables, both))
	posed.given, posed.lenient = twice(t.given, variables, both), favourable(twice(t.lenient, variables, both), posed.claim)
	posed.doubtful = t.doubtful || c.hidesVariation(both, variables)
	return &posed
}

// variablesOfProportion lists the sets of variables in which a proportion may be meant, the likeliest first.
func (c *checker) variablesOfProportion(l *link, t *trial) [][]string {
	if head := l.head; head != nil && head.Op() == expr.OpApply {
		before, after := barred(head)
		switch {
		case after == nil:
			return [][]string{namesOfArguments(before), namesIn(before...), namesOfArguments(before[1:])}
		case slices.Contains(namesIn(t.right), nameOf(before[0])):
			return [][]string{namesOfArguments(before)}
		}
		return [][]string{namesOfArguments(before), namesOfArguments(after)}
	}
	var ranged []string
	for _, v := range variablesIn(t.right) {
		if e := extentOf(v, t.given); c.laws[nameOf(v)] != nil || !e.whole && expr.Infinity(e.limits[0]) == 0 && expr.Infinity(e.limits[1]) == 0 {
			ranged = append(ranged, nameOf(v))
		}
	}
	t.guessed = t.guessed || len(namesIn(t.right)) > 1
	if ranged == nil {
		var bases []string
		for part := range t.right.All() {
			if part.Op() == expr.OpPow && isVariable(part.Arg(0)) {
				bases = addNew(bases, nameOf(part.Arg(0)))
			}
		}
		return [][]string{bases, namesIn(t.right)}
	}
	sets := [][]string{ranged}
	for _, name := range ranged[:min(len(ranged), 3)] {
		sets = append(sets, []string{name})
	}
	return sets
}

// namesOfArguments lists the names in args. A letter may also stand for the vector of its members.
func namesOfArguments(args []*expr.Term) []string {
	var names []string
	for _, arg := range args {
		if names = append(names, namesIn(arg)...); isLetter(arg) {
			names = append(names, familyOf(arg)+"_")
		}
	}
	return names
}

// primed is t with each of the names replaced by one that is not in scope.
func primed(t *expr.Term, names []string, scope *expr.Term) *expr.Term {
	with := expr.Bindings{}
	for _, name := range names {
		if family, ok := strings.CutSuffix(name, "_"); ok {
			t = expr.Subst(t, expr.Bindings{family: expr.Lambda("k", expr.Index(expr.Fresh(family, scope), expr.Sym("k")))})
		} else {
			with[name] = expr.Sym(expr.Fresh(name, scope))
		}
	}
	return expr.Subst(t, with)
}

// twice adds to props the same of the [primed] names.
func twice(props []*expr.Term, names []string, scope *expr.Term) []*expr.Term {
	all := slices.Clone(props)
	for _, prop := range props {
		if copied := primed(prop, names, scope); !copied.Equal(prop) {
			all = append(all, copied)
		}
	}
	return all
}
