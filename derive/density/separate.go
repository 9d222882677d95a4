package density

import (
	"slices"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/rules"
)

// logarithm proposes log t as a sum, one term for each factor, in the notation of t.
func logarithm(scope *rules.Scope, t *expr.Term) *expr.Term {
	log := func(t *expr.Term) *expr.Term { return logarithm(scope, t) }
	notNegative := func(t *expr.Term) bool { return scope.Holds(expr.Le(expr.Zero, t)) }
	switch t.Op() {
	case expr.OpNum:
		if t.IsInt(1) {
			return expr.Zero
		}
	case expr.OpExp:
		return t.Arg(0)
	case expr.OpSqrt:
		return expr.Div(log(t.Arg(0)), expr.Two)
	case expr.OpProd:
		return expr.Sum(t.Name(), t.Arg(1), t.Arg(2), logarithm(scope.Inside(t), t.Body()))
	case expr.OpPow:
		base := t.Arg(0)
		if !notNegative(base) {
			base = expr.Abs(base)
		}
		if base.Op() == expr.OpDiv {
			return times(t.Arg(1), expr.Log(base))
		}
		return times(t.Arg(1), log(base))
	case expr.OpMul, expr.OpDiv:
		if slices.ContainsFunc(t.Args(), func(factor *expr.Term) bool { return !notNegative(factor) }) {
			break
		}
		if t.Op() == expr.OpMul {
			return total(mapped(t.Args(), log)...)
		}
		below := mapped(expr.Operands(expr.OpAdd, log(t.Arg(1))), negated)
		return total(append([]*expr.Term{log(t.Arg(0))}, below...)...)
	}
	return expr.Log(t)
}

// A summand is a coefficient, which is free of a variable, times a statistic, which has it or is 1.
type summand struct{ coefficient, statistic *expr.Term }

// separate proposes t as a sum of multiples of distinct statistics of x.
// It multiplies out only as far as it takes to part x from the names in apart;
// where they cannot be parted, as in |x − μ|, they stay in the statistic.
func separate(scope *rules.Scope, t *expr.Term, x string, apart []string) []summand {
	var merged []summand
	for _, s := range (separator{scope, x, apart}).split(t) {
		i := slices.IndexFunc(merged, func(m summand) bool { return m.statistic.Equal(s.statistic) })
		if i < 0 {
			merged = append(merged, s)
		} else {
			merged[i].coefficient = total(merged[i].coefficient, s.coefficient)
		}
	}
	return slices.DeleteFunc(merged, func(s summand) bool { return scope.Equal(s.coefficient, expr.Zero) })
}

// recombined is the sum of the summands, with statistic(T) in place of each T but 1.
func recombined(summands []summand, statistic func(*expr.Term) *expr.Term) *expr.Term {
	return total(mapped(summands, func(s summand) *expr.Term {
		if s.statistic.IsInt(1) {
			return s.coefficient
		}
		if s.coefficient.Uses(expr.OpLog) {
			return times(statistic(s.statistic), s.coefficient)
		}
		return times(s.coefficient, statistic(s.statistic))
	})...)
}

type separator struct {
	scope *rules.Scope
	x     string
	apart []string
}

// maxExpandedPower bounds the powers of a sum that are multiplied out.
const maxExpandedPower = 4

func (s separator) split(t *expr.Term) []summand {
	if !mentions(t, s.x) {
		return []summand{{t, expr.One}}
	}
	switch t.Op() {
	case expr.OpAdd:
		return slices.Concat(mapped(t.Args(), s.split)...)
	case expr.OpNeg:
		return mapped(s.split(t.Arg(0)), func(a summand) summand { return summand{negated(a.coefficient), a.statistic} })
	case expr.OpMul:
		return s.product(mapped(t.Args(), s.split))
	case expr.OpDiv:
		below := s.split(t.Arg(1))
		if len(below) > 1 && mentionsAny(t.Arg(0), s.apart) && !mentionsAny(t.Arg(1), s.apart) {
			below = []summand{{expr.One, t.Arg(1)}}
		}
		if len(below) == 1 {
			return mapped(s.split(t.Arg(0)), func(a summand) summand {
				return summand{quotient(a.coefficient, below[0].coefficient), s.canonical(quotient(a.statistic, below[0].statistic))}
			})
		}
	case expr.OpPow:
		if mentions(t.Arg(1), s.x) {
			break
		}
		base := s.split(t.Arg(0))
		if n, ok := t.Arg(1).Int64(); ok && 0 < n && n <= maxExpandedPower && mentionsAny(t, s.apart) {
			return s.product(slices.Repeat([][]summand{base}, int(n)))
		}
		if len(base) == 1 && s.positive(base[0].coefficient) {
			return []summand{{s.canonical(expr.Pow(base[0].coefficient, t.Arg(1))), expr.Pow(base[0].statistic, t.Arg(1))}}
		}
	case expr.OpLog:
		if inner := s.split(t.Arg(0)); len(inner) == 1 && s.positive(inner[0].coefficient) && !inner[0].statistic.Equal(t.Arg(0)) {
			return s.split(total(logarithm(s.scope, inner[0].coefficient), logarithm(s.scope, inner[0].statistic)))
		}
	case expr.OpExp:
		if inner := s.split(t.Arg(0)); mentionsAny(t, s.apart) {
			free := func(a summand) bool { return a.statistic.IsInt(1) }
			constant := recombined(slices.DeleteFunc(slices.Clone(inner), func(a summand) bool { return !free(a) }), nil)
			varying := recombined(slices.DeleteFunc(inner, free), identity)
			return []summand{{s.canonical(expr.Exp(constant)), expr.Exp(varying)}}
		}
	}
	return []summand{{expr.One, t}}
}

func (s separator) positive(t *expr.Term) bool { return s.scope.Holds(expr.Lt(expr.Zero, t)) }

func (s separator) product(factors [][]summand) []summand {
	product := factors[0]
	for _, factor := range factors[1:] {
		var next []summand
		for _, a := range product {
			for _, b := range factor {
				statistic := times(a.statistic, b.statistic)
				if !a.statistic.IsInt(1) && !b.statistic.IsInt(1) {
					statistic = s.canonical(statistic)
				}
				next = append(next, summand{times(a.coefficient, b.coefficient), statistic})
			}
		}
		product = next
	}
	return product
}

// canonical makes x·x and x² the same statistic.
func (s separator) canonical(t *expr.Term) *expr.Term {
	if t.Op() != expr.OpDiv || !t.Arg(1).IsInt(1) {
		return simplified(s.scope, t)
	}
	return t.Arg(0)
}

func quotient(top, bottom *expr.Term) *expr.Term {
	if bottom.IsInt(1) {
		return top
	}
	if magnitude, negative := unsigned(top); negative {
		return expr.Neg(expr.Div(magnitude, bottom))
	}
	return expr.Div(top, bottom)
}

// simplified is the normal form of t, or t if it has none.
func simplified(scope *rules.Scope, t *expr.Term) *expr.Term {
	if simple := scope.Simplify(t); simple != nil {
		return simple
	}
	return t
}
