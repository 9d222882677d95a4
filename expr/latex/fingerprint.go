package latex

import (
	"math/big"

	"github.com/ergo/ergo/expr"
)

// sameValue reports whether two terms agree once their arithmetic is done.
// It compares fingerprints, which is enough to read notation by, and proves nothing.
func sameValue(a, b *expr.Term) bool { return a.Equal(b) || fingerprint(a).Cmp(fingerprint(b)) == 0 }

// fingerprint is the exact value of t where each symbol, and each result that is not rational, is a hash.
func fingerprint(t *expr.Term) *big.Rat {
	if t.Op() == expr.OpNum {
		return t.Rat()
	}
	values := make([]*big.Rat, len(t.Args()))
	bits := 0
	for i, arg := range t.Args() {
		values[i] = fingerprint(arg)
		bits += values[i].Num().BitLen() + values[i].Denom().BitLen()
	}
	small := func(i int) (int64, bool) {
		return values[i].Num().Int64(), values[i].IsInt() && values[i].Num().BitLen() <= 5
	}
	result := new(big.Rat)
	switch op := t.Op(); {
	case bits > 4096:
	case op == expr.OpAdd:
		for _, v := range values {
			result.Add(result, v)
		}
		return result
	case op == expr.OpMul:
		result.SetInt64(1)
		for _, v := range values {
			result.Mul(result, v)
		}
		return result
	case op == expr.OpNeg:
		return result.Neg(values[0])
	case op == expr.OpDiv && values[1].Sign() != 0:
		return result.Quo(values[0], values[1])
	case op == expr.OpFactorial:
		if n, ok := small(0); ok && n >= 0 {
			return result.SetInt(new(big.Int).MulRange(1, n))
		}
	case op == expr.OpPow:
		if n, ok := small(1); ok && n >= 0 {
			power := big.NewInt(n)
			return result.SetFrac(new(big.Int).Exp(values[0].Num(), power, nil), new(big.Int).Exp(values[0].Denom(), power, nil))
		}
	}
	numbers := make([]*expr.Term, len(values))
	for i, v := range values {
		numbers[i] = expr.Num(v)
	}
	return result.SetUint64(expr.New(t.Op(), t.Name(), numbers...).Hash() >> 16)
}
