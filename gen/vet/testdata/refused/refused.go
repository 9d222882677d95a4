package refused

import "math"

var scale = 1.0

func rescale() { scale = 2 }

//ergo:formla x // want `unknown directive`
func misspelt(x float64) float64 { return x }

//ergo:formula x // want `directly above a function`

func detached(x float64) float64 { return x }

//ergo:formula x
func global(x float64) float64 {
	return scale * x // want `cannot lift the package-level variable scale`
}

//ergo:formula x
func bessel(x float64) float64 {
	return math.J0(x) // want `cannot lift the call of math.J0`
}

//ergo:formula x
func deferred(x float64) (y float64) {
	defer func() {}() // want `cannot lift the defer statement`
	return x
}

//ergo:formula \sqrt{x}
//ergo:assume x > 0
func newton(x float64) float64 {
	y := x
	for y*y-x > 1e-9 { // want `cannot lift a for loop`
		y = (y + x/y) / 2
	}
	return y
}

//ergo:formula \sum_{k=1}^K x_k
func mutates(x []float64) (s float64) {
	x[0] = 0 // want `cannot lift the assignment to x\[0\]`
	for _, v := range x {
		s += v
	}
	return
}

//ergo:formula \sum_{k=1}^K x_k
func outOfRange(x []float64) (s float64) {
	for k, v := range x {
		_ = x[k+1] // want `cannot show that x\[k \+ 1\] is in range`
		s += v
	}
	return
}

//ergo:formula 0
func nanCondition(x float64) float64 {
	if math.Sqrt(x) < 0 || math.Sqrt(x) >= 0 { // want `cannot show that the operands`
		return 0
	}
	return 1
}

//ergo:formula n
//ergo:assume n \ge 0
func movingBound(n int) (s float64) {
	m := n
	bound := func() int {
		return m
	}
	for i := 0; i < bound(); i++ { // want `changes its own counter or bound`
		s++
		m--
	}
	return
}

//ergo:formula 3
func movingCounter() (s float64) {
	var i int
	skip := func() {
		i++
	}
	for i = 0; i < 3; i++ { // want `changes its own counter or bound`
		s++
		skip()
	}
	return
}

//ergo:formula x + y
func unmatched(x float64) float64 { // want `y matches no parameter`
	return x
}

//ergo:formula \frac{x
func unreadable(x float64) float64 { // want `in the formula`
	return x
}

//ergo:formula x
//ergo:assume x > 1, x < 0
func vacuous(x float64) float64 { // want `contradict`
	return 0
}

//ergo:formula 1/x
func silentPole(x float64) float64 {
	return 1 / x // want `differs at x = 0`
}

//ergo:formula 2^n
func negativeShift(n int) int {
	return 1 << n // want `count of 1 << n is not negative`
}

//ergo:formula -\sum_{k=1}^K p_k \log p_k
//ergo:assume p_k \ge 0
func unguardedEntropy(p []float64) (h float64) {
	for _, v := range p {
		h -= v * math.Log(v) // want `operands of v \* math.Log\(v\) are defined`
	}
	return
}

//ergo:formula \log \sum_{k=1}^K e^{x_k}
func shiftStaysInfinite(x []float64) float64 {
	m, s := math.Inf(-1), 0.0
	for _, v := range x { // want `m may be infinite or NaN`
		if v < m {
			m = v
		}
	}
	for _, v := range x {
		s += math.Exp(v - m)
	}
	return m + math.Log(s)
}

//ergo:formula \sum_{k=1}^K x_k
func shiftIsNaN(x []float64) (s float64) {
	m := 0.0
	for _, v := range x {
		m = math.Max(m, math.Sqrt(v))
		s += v
	}
	return s + m - m // want `the code gives no value`
}

//ergo:formula 10 x
func elevenTenths(x float64) (s float64) {
	for t := 0.0; t < 1; t += 0.1 { // want `rounding decides how often`
		s += x
	}
	return
}

//ergo:formula \max(n - 1, 0)
func boundWraps(n uint) (s float64) {
	for i := uint(0); i < n-1; i++ { // want `n - 1 does not wrap around`
		s++
	}
	return
}

//ergo:formula x
func indexInTuple(x float64) float64 {
	s, i := make([]float64, 2), 0
	i, s[i] = 1, x // want `together with a part of it`
	return s[i]
}

//ergo:formula 2x + 1
func openOrder(x float64) float64 {
	next := func() float64 { x++; return x }
	return x + next() // want `both reads x and assigns to it`
}

//ergo:formula x
func openOrderInSlice(x float64) float64 {
	s := make([]float64, 1)
	set := func() float64 { s[0] = x; return x }
	return s[0] + set() // want `both reads s\[0\] and assigns to it`
}

//ergo:formula 2
func keptClosure() float64 {
	f := func() int { return 0 }
	for i := range 3 {
		if i == 0 {
			f = func() int { return i } // want `the assignment to f`
		}
	}
	return float64(f())
}

//ergo:formula 1
func boxed(n int) float64 {
	var a, b any = n, float64(n)
	if a == b { // want `the interface value a`
		return 1
	}
	return 0
}

//ergo:formula n
func narrowed(n int64) int32 {
	return int32(n) // want `operand of int32\(n\) fits`
}

//ergo:formula n
//ergo:assume 0 \le n \le 1000
func narrowedInRange(n int64) int32 { return int32(n) }
