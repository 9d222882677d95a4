package lower

import (
	"math/big"
	"slices"

	"github.com/ergo/ergo/expr"
)

// A linear is a sum of distinct terms with rational coefficients that are not 0. The constant is a multiple of One.
type linear []multiple

type multiple struct {
	by   *big.Rat
	atom *expr.Term
}

var (
	one      = big.NewRat(1, 1)
	minusOne = big.NewRat(-1, 1)
)

func constant(r *big.Rat) linear { return linear(nil).plus(r, linear{{one, expr.One}}) }

// linearOf opens the sums in t, and those that are only multiplied by a number.
func linearOf(t *expr.Term) linear {
	if t.Op() == expr.OpAdd {
		var sum linear
		for _, arg := range t.Args() {
			sum = sum.plus(one, linearOf(arg))
		}
		return sum
	}
	m := monomialOf(t)
	if len(m.powers) == 1 && m.powers[0].n == 1 && m.powers[0].base.Op() == expr.OpAdd {
		return linearOf(m.powers[0].base).scaled(m.by)
	}
	return linear{{one, monomial{one, m.powers}.term()}}.scaled(m.by)
}

// plus is l + by·other.
func (l linear) plus(by *big.Rat, other linear) linear {
	sum := slices.Clone(l)
	for _, m := range other {
		r := new(big.Rat).Mul(by, m.by)
		if i := sum.index(m.atom); i >= 0 {
			sum[i].by = r.Add(r, sum[i].by)
		} else {
			sum = append(sum, multiple{r, m.atom})
		}
	}
	return slices.DeleteFunc(sum, func(m multiple) bool { return m.by.Sign() == 0 })
}

func (l linear) scaled(by *big.Rat) linear { return linear(nil).plus(by, l) }

// times is l·other, multiplied out.
func (l linear) times(other linear) (product linear) {
	for _, a := range l {
		for _, b := range other {
			product = product.plus(new(big.Rat).Mul(a.by, b.by), linearOf(expr.Mul(a.atom, b.atom)))
		}
	}
	return product
}

func (l linear) index(atom *expr.Term) int {
	return slices.IndexFunc(l, func(m multiple) bool { return m.atom.Equal(atom) })
}

// of is the coefficient of atom.
func (l linear) of(atom *expr.Term) *big.Rat {
	if i := l.index(atom); i >= 0 {
		return l[i].by
	}
	return new(big.Rat)
}

// varying is l without its constant.
func (l linear) varying() linear { return l.plus(minusOne, constant(l.of(expr.One))) }

// number is l's value, if it is constant.
func (l linear) number() (*big.Rat, bool) { return l.of(expr.One), len(l.varying()) == 0 }

// term writes l out, with the constant last and a factor that all parts share in front.
func (l linear) term() *expr.Term {
	l = l.varying().plus(one, constant(l.of(expr.One)))
	if len(l) > 1 {
		shared := new(big.Rat).Abs(l[0].by)
		differs := func(m multiple) bool { return new(big.Rat).Abs(m.by).Cmp(shared) != 0 }
		if shared.Cmp(one) != 0 && !slices.ContainsFunc(l, differs) {
			return expr.Mul(expr.Num(shared), l.scaled(new(big.Rat).Inv(shared)).term())
		}
	}
	terms := make([]*expr.Term, len(l))
	for i, m := range l {
		terms[i] = monomial{m.by, monomialOf(m.atom).powers}.term()
	}
	return expr.Add(terms...)
}

// A monomial is a rational number times whole powers of terms, in order.
type monomial struct {
	by     *big.Rat
	powers []power
}

type power struct {
	base *expr.Term
	n    int
}

// maxPower is the greatest exponent that is reached by multiplying.
const maxPower = 64

// monomialOf opens the products, quotients, signs and small whole powers in t.
func monomialOf(t *expr.Term) monomial {
	m := monomial{by: one}
	m.include(t, 1)
	return m
}

// include multiplies m by t^n.
func (m *monomial) include(t *expr.Term, n int) {
	switch t.Op() {
	case expr.OpNum:
		if r := t.Rat(); n > 0 || r.Sign() != 0 {
			if n < 0 {
				r, n = new(big.Rat).Inv(r), -n
			}
			for range n {
				m.by = new(big.Rat).Mul(m.by, r)
			}
			return
		}
	case expr.OpNeg:
		m.include(expr.Int(-1), n)
		m.include(t.Arg(0), n)
		return
	case expr.OpMul:
		for _, arg := range t.Args() {
			m.include(arg, n)
		}
		return
	case expr.OpDiv:
		m.include(t.Arg(0), n)
		m.include(t.Arg(1), -n)
		return
	case expr.OpPow:
		if k, ok := t.Arg(1).Int64(); ok && max(k, -k) <= int64(maxPower/max(n, -n, 1)) {
			m.include(t.Arg(0), n*int(k))
			return
		}
	}
	if i := slices.IndexFunc(m.powers, func(p power) bool { return p.base.Equal(t) }); i >= 0 {
		n += m.powers[i].n
		m.powers = slices.Delete(m.powers, i, i+1)
	}
	if n != 0 {
		at, _ := slices.BinarySearchFunc(m.powers, t, func(p power, t *expr.Term) int { return expr.Compare(p.base, t) })
		m.powers = slices.Insert(m.powers, at, power{t, n})
	}
}

func (m monomial) term() *expr.Term {
	var above, below []*expr.Term
	if size := new(big.Rat).Abs(m.by); size.Cmp(one) != 0 {
		above = append(above, expr.Num(size))
	}
	for _, p := range m.powers {
		t := p.base
		if n := max(p.n, -p.n); n > 1 {
			t = expr.Pow(t, expr.Int(int64(n)))
		}
		if p.n > 0 {
			above = append(above, t)
		} else {
			below = append(below, t)
		}
	}
	t := expr.Mul(above...)
	if len(below) > 0 {
		t = expr.Div(t, expr.Mul(below...))
	}
	if m.by.Sign() < 0 {
		return expr.Neg(t)
	}
	return t
}

// partition separates the powers that pass the test from the rest of m.
func (m monomial) partition(test func(power) bool) (passed, rest monomial) {
	passed, rest = monomial{by: one}, monomial{by: m.by}
	for _, p := range m.powers {
		if test(p) {
			passed.powers = append(passed.powers, p)
		} else {
			rest.powers = append(rest.powers, p)
		}
	}
	return passed, rest
}
