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
