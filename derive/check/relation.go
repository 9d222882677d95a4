package check

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
)

// poseProportion puts f ∝ g as f(x) g(x′) = f(x′) g(x), for the variables x in which it is meant.
func (c *checker) poseProportion(l *link, t *trial) *trial {
	var first *trial
	both := expr.Eq(t.left, t.right)
	for _, variables := range c.variablesOfProportion(l, t) {
		if variables = slices.DeleteFunc(variables, func(name string) bool { return !slices.Contains(namesIn(t.right), name) }); len(variables) == 0 {
			continue
		}
		posed := *t
		posed.claim = expr.Eq(expr.Mul(t.left, primed(t.right, variables, both)), expr.Mul(primed(t.left, variables, both), t.right))
		posed.given, posed.lenient = twice(t.given, variables, both), favourable(twice(t.lenient, variables, both), posed.claim)
		if screen(&posed) == refute.Agrees {
			return &posed
		}
		if first == nil {
			first = &posed
		}
	}
	return first
}

// variablesOfProportion lists the sets of variables in which a proportion may be meant, the likeliest first.
func (c *checker) variablesOfProportion(l *link, t *trial) [][]string {
	names := func(args []*expr.Term, families bool) []string {
		var names []string
		for _, arg := range args {
			if names = append(names, namesIn(arg)...); families && isLetter(arg) {
				names = append(names, familyOf(arg)+"_")
			}
		}
		return names
	}
	if head := l.head; head != nil && head.Op() == expr.OpApply {
		before, after := barred(head)
		switch {
		case after == nil:
			return [][]string{names(before, true), names(before, false), names(before[1:], true)}
		case slices.Contains(namesIn(t.right), nameOf(before[0])):
			return [][]string{names(before, true)}
		}
		return [][]string{names(before, true), names(after, true)}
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

// approximate judges ≈. Only numbers can be too far apart.
func (c *checker) approximate(l *link) {
	const near, far = 0.05, 0.25 // relative differences
	left, _ := c.defined(l.left())
	right, _ := c.defined(l.right())
	a, errLeft := refute.Float64(left, refute.Point{})
	b, errRight := refute.Float64(right, refute.Point{})
	if errLeft != nil || errRight != nil || !isClosed(left) || !isClosed(right) {
		c.decide(l.step, States, derive.Given, "an approximation, whose error is not stated")
		return
	}
	gap, size := math.Abs(a-b), max(math.Abs(a), math.Abs(b))
	digits := lastPlace(right) > 0 && isClosed(l.left()) && isClosed(l.right())
	switch {
	case gap <= near*size && !digits || gap <= 2*lastPlace(right) || gap <= near*size/10 || isRounded(left, right):
		c.decide(l.step, Claims, derive.Plausible, "the sides are close")
	case gap > far*size && a*b != 0 && isClosed(l.left()) && isClosed(l.right()) || digits && gap > near*size:
		if witness := refute.Search(expr.Eq(left, right), nil, refute.Options{}).Witness; witness != nil {
			c.decide(l.step, Claims, derive.Wrong, "the sides are not close: "+witness.String())
			c.step(l.step).Witness = witness
			return
		}
		fallthrough
	default:
		c.decide(l.step, Claims, derive.Open, "the sides differ by more than rounding, and no tolerance is stated")
	}
}

// lastPlace is the unit of the last digit of a decimal or of its negation, and 0 for any other term.
func lastPlace(t *expr.Term) float64 {
	if t.Op() == expr.OpNeg {
		return lastPlace(t.Arg(0))
	}
	if point := strings.IndexAny(t.Name(), ".,"); t.Op() == expr.OpNum && point >= 0 {
		return math.Pow10(point + 1 - len(t.Name()))
	}
	return 0
}

// significant counts the significant digits of a decimal.
func significant(t *expr.Term) int {
	if t.Op() != expr.OpNum || lastPlace(t) == 0 {
		return 0
	}
	return len(strings.TrimLeft(strings.NewReplacer(".", "", ",", "").Replace(t.Name()), "0"))
}

func hasRoundedNumber(t *expr.Term) bool {
	for part := range t.All() {
		if significant(part) > 2 {
			return true
		}
	}
	return false
}

// isRounded reports whether two numbers differ by no more than the rounding of the decimals in them explains.
func isRounded(left, right *expr.Term) bool {
	difference := expr.Sub(left, right)
	gap, err := refute.Float64(difference, refute.Point{})
	if err != nil {
		return false
	}
	digits := 3 // fewer are exact in a sum, but often rounded in a product
	if difference.Uses(expr.OpMul, expr.OpDiv, expr.OpPow, expr.OpSqrt, expr.OpExp, expr.OpLog) {
		digits = 2
	}
	slack, moved := (lastPlace(left)+lastPlace(right))/2, 0
	for part := range difference.All() {
		if significant(part) < digits || part == left || part == right || moved > 20 {
			continue
		}
		moved++
		nudged := expr.Add(part, expr.Num(new(big.Rat).SetFloat64(lastPlace(part)/2)))
		if other, err := refute.Float64(expr.Replace(difference, part, nudged), refute.Point{}); err == nil {
			slack += math.Abs(other - gap)
		}
	}
	return slack > 0 && math.Abs(gap) <= slack
}

// isAntiderivative reports whether l gives the value of an integral without limits as a function of its variable.
func isAntiderivative(left, right *expr.Term) bool {
	return left.Op() == expr.OpIntegral && left.Arg(1).Op() == expr.OpBlank && left.Arg(2).Op() == expr.OpBlank &&
		right.Has(left.Name()) && !right.Uses(expr.OpIntegral)
}
