package loops

import (
	"math"
	"slices"
)

//ergo:formula \frac{1}{N} \sum_{n=1}^N x_n
func mean(xs []float64) (m float64) {
	for _, x := range xs {
		m += x
	}
	return m / float64(len(xs))
}

//ergo:formula \frac{1}{N} \sum_{n=1}^N x_n
func meanWrong(x []float64) (m float64) {
	for _, v := range x {
		m += v
	}
	return m / float64(len(x)+1) // want `differs at`
}

//ergo:formula \sum_i w_i x_i
func dot(w, x []float64) (s float64) {
	if len(w) != len(x) {
		panic("lengths")
	}
	for i := len(x) - 1; i >= 0; i-- {
		s = w[i]*x[i] + s
	}
	return
}

//ergo:formula \frac{\sum_{i=1}^n w_i x_i}{\sum_{i=1}^n w_i}
//ergo:assume w_i > 0
func weighted(w, x []float64) float64 {
	var s, t float64
	for i := 0; i < len(x); i++ {
		s, t = s+w[i]*x[i], t+w[i]
	}
	return s / t
}

//ergo:formula \frac{1}{N-1} \sum_{n=1}^N \left(x_n - \frac1N \sum_{m=1}^N x_m\right)^2
//ergo:assume N \ge 2
func twoPasses(x []float64) float64 {
	m, s := mean(x), 0.0
	for _, v := range x {
		d := v - m
		s += d * d
	}
	return s / float64(len(x)-1)
}

//ergo:formula \frac{1}{N} \sum_{n=1}^N \left(x_n - \frac1N \sum_{m=1}^N x_m\right)^2
func onePass(x []float64) float64 {
	var n, s, q float64
	for _, v := range x {
		n++
		s += v
		q += v * v
	}
	return q/n - s*s/n/n
}

//ergo:formula \prod_{k=1}^K \mu_k^{m_k}
//ergo:assume \mu_k > 0
func product(mu []float64, m []int) float64 {
	p := 1.0
	for k := range mu {
		p *= math.Pow(mu[k], float64(m[k]))
	}
	return p
}

//ergo:formula \prod_{k=1}^K x_k
func productFromZero(x []float64) (p float64) {
	for _, v := range x {
		p *= v
	}
	return p // want `differs at`
}

//ergo:formula \log \prod_{k=1}^K x_k
//ergo:assume x_k > 0
func logs(x []float64) (s float64) {
	for _, v := range x {
		s += math.Log(v)
	}
	return
}

//ergo:formula n!
//ergo:assume n \ge 0
func factorial(n int) float64 {
	p := 1.0
	for i := 2; i <= n; i++ {
		p *= float64(i)
	}
	return p
}

//ergo:formula \sum_{k=1}^n \frac1k
//ergo:assume n \ge 1
func harmonic(n int) (s float64) {
	for k := range n {
		s += 1 / float64(k+1)
	}
	return
}

//ergo:formula \sum_{k=1}^n \frac1k
//ergo:assume n \ge 1
func oneShort(n int) (s float64) {
	for k := 1; k < n; k++ {
		s += 1 / float64(k)
	}
	return // want `differs at`
}

//ergo:formula \frac{n(n+1)(2n+1)}{6}
//ergo:assume n \ge 0
func squares(n int) (s int) {
	for k := 1; k <= n; k++ {
		s += k * k
	}
	return
}

//ergo:formula \sum_{k=0}^n a_k x^k
func horner(a []float64, x float64) (y float64) {
	for k := len(a) - 1; k >= 0; k-- {
		y = y*x + a[k]
	}
	return
}

//ergo:formula \sum_{k=0}^n x^k
//ergo:assume n \ge 0
func geometric(x float64, n int) float64 {
	s, t := 0.0, 1.0
	for k := 0; k <= n; k++ {
		s += t
		t *= x
	}
	return s
}

//ergo:formula \sum_{k=0}^n \frac{x^k}{k!}
//ergo:assume n \ge 0
func taylor(x float64, n int) float64 {
	s, t := 1.0, 1.0
	for k := 1; k <= n; k++ {
		t *= x / float64(k)
		s += t
	}
	return s
}

//ergo:formula -\sum_{k=1}^K p_k \log p_k
//ergo:assume p_k \ge 0
func entropy(p []float64) (h float64) {
	for _, v := range p {
		if v == 0 {
			continue
		}
		h -= v * math.Log(v)
	}
	return
}

//ergo:formula \sum_{k=1}^K x_k
func skipsNegatives(x []float64) (s float64) {
	for _, v := range x {
		if v < 0 {
			continue
		}
		s += v
	}
	return // want `differs at`
}

//ergo:formula \sum_{k=1}^K x_k
func skipsLarge(x []float64) (s float64) {
	for _, v := range x {
		if v > 700 {
			continue
		}
		s += v
	}
	return // want `differs at`
}

//ergo:formula \sum_{k=1}^K x_k
func overwrites(x []float64) (s float64) {
	for _, v := range x {
		s = v
	}
	return // want `differs at`
}

//ergo:formula \sum_{k=1}^K x_k
func everyOther(x []float64) (s float64) {
	for k := 0; k < len(x); k += 2 {
		s += x[k]
	}
	return // want `differs at`
}

//ergo:formula \sum_{k=1}^K x_k
func peeled(x []float64) float64 {
	s := x[0]
	for _, v := range x[1:] {
		s += v
	}
	return s
}

//ergo:formula \sum_{k=1}^K x_k
func whileForm(x []float64) (s float64) {
	k := 0
	for k < len(x) {
		s += x[k]
		k++
	}
	return
}

//ergo:formula \sum_{k=1}^K x_k
func compensated(x []float64) float64 {
	var s, c float64
	for _, v := range x {
		y := v - c
		t := s + y
		c = (t - s) - y
		s = t
	}
	return s
}

//ergo:formula \sum_{k=1}^K |x_k - y_k|
func distance(x, y []float64) (s float64) {
	for k := range x {
		d := x[k] - y[k]
		if d < 0 {
			d = -d
		}
		s += d
	}
	return
}

//ergo:formula \sum_{k=1}^K \log x_k
//ergo:assume x_k > 0
func validated(x []float64) (s float64) {
	for _, v := range x {
		if v <= 0 {
			return math.Inf(-1)
		}
		s += math.Log(v)
	}
	return
}

//ergo:formula \sum_{k=1}^K x_k^2
func overValidated(x []float64) (s float64) {
	for _, v := range x {
		if v <= 0 {
			return 0 // want `differs at`
		}
		s += v * v
	}
	return
}

//ergo:formula \sum_{i=1}^M \sum_{j=1}^N x_i A_{ij} y_j
func bilinear(x, y []float64, a [][]float64) (s float64) {
	for i, row := range a {
		t := 0.0
		for j := range row {
			t += row[j] * y[j]
		}
		s += x[i] * t
	}
	return
}

//ergo:formula \left(\sum_{i=1}^N x_i\right)^2
func nested(x []float64) (s float64) {
	for _, u := range x {
		for _, v := range x {
			s += u * v
		}
	}
	return
}

//ergo:formula \sum_{i=2}^N (x_i - x_{i-1})^2
func differences(x []float64) (s float64) {
	for i := 1; i < len(x); i++ {
		d := x[i] - x[i-1]
		s += d * d
	}
	return
}

//ergo:formula \log \sum_{k=1}^K e^{x_k}
func logSumExp(x []float64) float64 {
	m, s := math.Inf(-1), 0.0
	for _, v := range x {
		if v > m {
			m = v
		}
	}
	for _, v := range x {
		s += math.Exp(v - m)
	}
	return m + math.Log(s)
}

//ergo:formula \sum_{k=1}^K x_k^2
func scratch(x []float64) (s float64) {
	w := make([]float64, len(x))
	for k := range x {
		w[k] = x[k] * x[k]
	}
	for _, v := range w {
		s += v
	}
	return
}

//ergo:formula \frac{1}{N} \sum_i x_i
func noLimits(x []float64) float64 {
	return mean(x)
}

//ergo:formula \sum_{i=1}^N x_i
func firstTen(x []float64) (s float64) {
	for i := range x {
		if i >= 10 {
			break
		}
		s += x[i]
	}
	return // want `differs at`
}

//ergo:formula \sum_{i=1}^N \sum_{j=i+1}^N x_i x_j
func pairs(x []float64) (s float64) {
	for i := range x {
		for j := i + 1; j < len(x); j++ {
			s += x[i] * x[j]
		}
	}
	return
}

//ergo:formula \sum_{k=1}^K x_k
func staleScratch(x []float64) (s float64) {
	w := make([]float64, len(x))
	for k := 1; k < len(x); k++ {
		w[k] = x[k]
	}
	for _, v := range w {
		s += v
	}
	return // want `differs at`
}

//ergo:formula \sum_{n=1}^N (t_n \log y_n + (1-t_n)\log(1-y_n))
//ergo:assume 0 < y_n < 1, 0 \le t_n \le 1
func crossEntropy(t []int, y []float64) (s float64) {
	for i := range t {
		if t[i] == 1 {
			s += math.Log(y[i])
		} else {
			s += math.Log1p(-y[i])
		}
	}
	return
}

//ergo:formula 1 + 2x + 3x^2
func table(x float64) (y float64) {
	for _, c := range []float64{3, 2, 1} {
		y = y*x + c
	}
	return
}

//ergo:formula \log \sum_{k=1}^K e^{x_k}
func shiftedByMax(x []float64) float64 {
	m, s := slices.Max(x), 0.0
	for _, v := range x {
		s += math.Exp(v - m)
	}
	return m + math.Log(s)
}
