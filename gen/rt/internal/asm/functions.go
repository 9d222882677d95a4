package main

import "math"

const ln2Low = 2.3190468138462996e-17 // log 2 − float64(log 2)

// log is log u, for u = 1 + t.
func (k *kernel) log(u, t value) value {
	power, f := k.reduce(u, t)
	return k.fma(power, k.number(math.Ln2), k.logTail(f, k.fma(power, k.number(ln2Low), f)))
}

// bend is log u − t, for u = 1 + t: how far the log falls below its tangent at 1.
func (k *kernel) bend(u, t value) value {
	power, f := k.reduce(u, t)
	head := k.sub(f, k.fma(power, k.number(-math.Ln2), t)) // where these three cancel, they do so exactly
	return k.logTail(f, k.fma(power, k.number(ln2Low), head))
}

// reduce writes u = 1 + t as 2^power·(1 + f) with √½ ≤ 1 + f < √2. It takes f from t,
// which knows more digits of it than u does, unless t is near −1.
func (k *kernel) reduce(u, t value) (power, f value) {
	biased := k.shiftRight(k.addBits(asBits(u), k.bits(1023<<52-math.Float64bits(math.Sqrt2/2))), 52)
	scale := asFloat(k.subBits(k.bits(2046<<52), k.shiftLeft(biased, 52)))
	fromU := k.fma(u, scale, k.number(-1))
	fromT := k.fma(scale, t, k.sub(scale, k.number(1)))
	f = k.pick(k.greater(t, k.number(-0.5)), fromT, fromU)
	return k.unbiased(biased), f
}

// unbiased is the power of 2 that the bits of an exponent stand for.
func (k *kernel) unbiased(exponent value) value {
	return k.sub(asFloat(k.addBits(exponent, k.bits(math.Float64bits(0x1p52)))), k.number(0x1p52+1023))
}

// splitLog is log(x − root) as rt.LogOf computes it, for a whole root.
func (k *kernel) splitLog(x, root value) (hi, lo value) {
	const ln2Hi = 45426.0 / 65536 // as in package rt
	u := k.sub(x, root)
	rounded := k.addBits(asBits(u), k.bits(1<<41))
	t := asFloat(k.andBits(rounded, k.bits(math.MaxUint64>>42<<42)))
	s := k.div(k.sub(x, k.add(t, root)), k.add(u, t))
	row, power := k.andBits(k.shiftRight(rounded, 41), k.bits(2*1023)), k.unbiased(k.shiftRight(rounded, 52))
	k.pause()
	hi, lo = k.lookUp("table", row)
	s, power = k.load(s), k.load(power)
	lo = k.fma(k.fma(k.mul(s, s), k.number(2.0/3), k.number(2)), s, k.fma(power, k.number(math.Ln2-ln2Hi), lo))
	return k.fma(power, k.number(ln2Hi), hi), lo
}

// logTail is log(1 + f) − f + rest. With s = f/(2 + f),
// log(1 + f) = 2 artanh s = f − s·f + 2s³/3 + 2s⁵/5 + …, and s² < 0.0295.
func (k *kernel) logTail(f, rest value) value {
	var series []float64
	for j := 3.0; j <= 25; j += 2 {
		series = append(series, -2/j)
	}
	s := k.div(f, k.sub(k.number(-2), f)) // −s, which saves a negation
	k.pause()
	z := k.mul(s, s)
	return k.fma(k.series(z, f, economize(series, 0.0295, 7)), s, rest)
}

// exp is 2ⁿ exp r with |r| ≤ ½ log 2, for |x| < 700.
func (k *kernel) exp(x value) value {
	shifted := k.fma(x, k.number(math.Log2E), k.number(0x1.8p52)) // n is now in the low bits
	scale := asFloat(k.addBits(k.shiftLeft(asBits(shifted), 52), k.bits(1023<<52)))
	n := k.sub(shifted, k.number(0x1.8p52))
	r := k.fma(n, k.number(-ln2Low), k.fma(n, k.number(-math.Ln2), x))
	series := []float64{0.5}
	for j := 3.0; j <= 13; j++ {
		series = append(series, series[len(series)-1]/j)
	}
	k.pause()
	return k.mul(k.fma(k.series(r, k.number(1), series), r, k.number(1)), scale)
}

// series is first + c[0]·x + c[1]·x² + …, as two chains in x² that run side by side.
func (k *kernel) series(x, first value, c []float64) value {
	square := k.mul(x, x)
	var chains [2]value
	for j := len(c) - 1; j >= 0; j-- {
		if j >= len(c)-2 {
			chains[j%2] = k.number(c[j])
		} else {
			chains[j%2] = k.fma(chains[j%2], square, k.number(c[j]))
		}
	}
	return k.fma(chains[0], x, k.fma(chains[1], square, first))
}

// economize shortens a power series on [0, width] to n terms. Each term that
// goes is traded for the Chebyshev polynomial of its degree, the smallest that has it.
func economize(c []float64, width float64, n int) []float64 {
	for ; len(c) > n; c = c[:len(c)-1] {
		m := float64(len(c) - 1)
		term := c[len(c)-1]
		for j := m; j > 0; j-- {
			term *= -width * j * (2*j - 1) / (2 * (m - j + 1) * (m + j - 1))
			c[int(j)-1] -= float64(term)
		}
	}
	return c
}
