package check

import (
	"cmp"
	"math"
	"math/big"
	"strings"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/refute"
)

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
	case gap <= near*size && !digits || gap <= 2*lastPlace(right) || gap <= near*size/10 || isRounded(left, right, refute.Point{}):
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

// lastPlace is the unit of the last digit of a number such as 0.25, −1.5 or 2 × 10⁻⁹, and 0 for any other term.
func lastPlace(t *expr.Term) float64 {
	switch args := t.Args(); {
	case t.Op() == expr.OpNeg:
		return lastPlace(args[0])
	case t.Op() == expr.OpMul && len(args) == 2 && args[0].Op() == expr.OpNum && args[1].Op() == expr.OpPow && args[1].Arg(0).IsInt(10):
		if power, ok := args[1].Arg(1).Int64(); ok {
			return cmp.Or(lastPlace(args[0]), 1) * math.Pow10(int(power))
		}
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
	return t.ContainsFunc(func(part *expr.Term) bool { return significant(part) > 2 })
}

// isRounded reports whether two terms differ at a point by no more than the rounding of the decimals in them explains.
// A whole number of two digits or more may be rounded too, if it stands alone: 365/7 = 52.
func isRounded(left, right *expr.Term, at refute.Point) bool {
	difference := expr.Sub(left, right)
	gap, err := refute.Float64(difference, at)
	if err != nil {
		return false
	}
	if whole, ok := right.Int64(); ok && max(whole, -whole) >= 10 && isClosed(left) && math.Abs(gap) < 0.5 {
		return true
	}
	digits := 3 // fewer are exact in a sum and beside a symbol, but often rounded in a product of numbers
	if isClosed(difference) && difference.Uses(expr.OpMul, expr.OpDiv, expr.OpPow, expr.OpSqrt, expr.OpExp, expr.OpLog) {
		digits = 2
	}
	slack, moved := (lastPlace(left)+lastPlace(right))/2, 0
	for part := range difference.All() {
		if significant(part) < digits || part == left || part == right || moved > 20 {
			continue
		}
		moved++
		nudged := expr.Add(part, expr.Num(new(big.Rat).SetFloat64(lastPlace(part)/2)))
		if other, err := refute.Float64(expr.Replace(difference, part, nudged), at); err == nil {
			slack += math.Abs(other - gap)
		}
	}
	return slack > 0 && math.Abs(gap) <= slack
}
