package scalar

import (
	"math"

	"example.com/formulas/helper"
)

const (
	half               = 1 / 2
	tenth      float64 = 0.1
	logRoot2Pi         = 0.918938533204672741780329736
)

var rootTwo = math.Sqrt(2)

type normal struct{ Mu, Sigma float64 }

func (n *normal) z(x float64) float64 { return (x - n.Mu) / n.Sigma }

func both(a, b float64) (float64, float64) { return a + b, a - b }

//ergo:formula a^2 - b^2
func tuple(a, b float64) float64 {
	a, b = both(a, b)
	a, b = b, a
	a *= b
	return a
}

//ergo:formula 2x
func shadowed(x float64) (y float64) {
	y = x
	if y := 3 * x; y > 0 {
		y++
	}
	y += x
	return
}

//ergo:formula 2x
func shadowedWrong(x float64) float64 {
	y := x
	if x == x {
		y := 2 * x
		_ = y
	}
	return y // want `differs at`
}

//ergo:formula x/2
func constantHalf(x float64) float64 {
	return half * x // want `constantHalf differs at x = .*: the code gives 0, the formula gives`
}

//ergo:formula x/2 + x/10
func constants(x float64) float64 {
	return 1/2.0*x + tenth*x
}

//ergo:formula x^{3/2}
//ergo:assume x > 0
func power(x float64) float64 {
	return math.Pow(x, 3/2) // want `differs at`
}

//ergo:formula 2\pi \sqrt{2} \log_2 x
//ergo:assume x > 0
func named(x float64) float64 {
	return helper.Tau * math.Log(x) / math.Ln2 * rootTwo
}

//ergo:formula \pi r^2
func roughPi(r float64) float64 {
	return 3.14159 * r * r // want `differs at`
}

//ergo:formula \pi r^2
func imported(r float64) float64 {
	return math.Pi * helper.Square(r)
}

//ergo:formula \log\left(\frac{1}{\sqrt{2\pi\sigma^2}} e^{-\frac{(x-\mu)^2}{2\sigma^2}}\right)
//ergo:assume \sigma > 0
func (n normal) logProb(x float64) float64 {
	z := n.z(x)
	return -z*z/2 - math.Log(n.Sigma) - logRoot2Pi
}

//ergo:formula \frac12 \left(1 + \operatorname{erf}\left(\frac{x-\mu}{\sigma\sqrt2}\right)\right)
//ergo:assume \sigma > 0
func (n *normal) cdf(x float64) float64 {
	return math.Erfc(-n.z(x)/math.Sqrt2) / 2
}

//ergo:formula \mu_p - \mu_q
func (p normal) gap(q normal) float64 {
	return p.Mu - q.Mu
}

//ergo:formula \frac{n(n+1)}{2}
//ergo:assume n \ge 0
func triangle(n int) float64 {
	return float64(n * (n + 1) / 2)
}

//ergo:formula n/2
//ergo:assume n \ge 0
func halved(n int) float64 {
	return float64(n / 2) // want `differs at`
}

//ergo:formula \lfloor n/2 \rfloor
//ergo:assume n \ge 0
func floored(n int) int {
	return n / 2
}

//ergo:formula \lfloor n/2 \rfloor
func truncated(n int) int {
	return n / 2 // want `differs at`
}

//ergo:formula \lfloor x \rfloor
func converted(x float64) float64 {
	return float64(int(x)) // want `differs at`
}

//ergo:formula k/n
//ergo:assume n > 0
func ratio(k, n int) float64 {
	return float64(k) / float64(n)
}

//ergo:formula k/n
//ergo:assume n > 0
func ratioWrong(k, n int) float64 {
	return float64(k / n) // want `differs at`
}

//ergo:formula \frac{1}{1+e^{-x}}
func sigmoid(x float64) float64 {
	if x >= 0 {
		return 1 / (1 + math.Exp(-x))
	}
	e := math.Exp(x)
	return e / (1 + e)
}

//ergo:formula \log(1+e^x)
func softplus(x float64) float64 {
	return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x)))
}

//ergo:formula \log(1+e^x)
func farBranch(x float64) float64 {
	if x > 700 {
		return x // want `differs at`
	}
	return math.Log1p(math.Exp(x))
}

//ergo:formula \log(1+e^x)
func farNegative(x float64) float64 {
	if x < -37 {
		return math.Exp(x) // want `differs at`
	}
	return math.Log1p(math.Exp(x))
}

//ergo:formula \log(e^a+e^b)
func logAdd(a, b float64) float64 {
	if a < b {
		a, b = b, a
	}
	return a + math.Log1p(math.Exp(b-a))
}

//ergo:formula \log(e^a+e^b)
func logAddMax(a, b float64) float64 {
	m := math.Max(a, b)
	return m + math.Log1p(math.Exp(math.Min(a, b)-m))
}

//ergo:formula |x|
func abs(x float64) float64 {
	switch {
	case x < 0:
		return -x
	case x == 0:
		return 0
	}
	return x
}

//ergo:formula x^n
//ergo:assume n \ge 0, x > 0
func tagged(x float64, n int) float64 {
	switch n {
	case 0:
		return 1
	case 1:
		return x
	case 2:
		return x * x
	default:
		return math.Pow(x, float64(n))
	}
}

//ergo:formula x^n
//ergo:assume n \ge 0, x > 0
func onePoint(x float64, n int) float64 {
	if n == 17 {
		return x // want `differs at`
	}
	return math.Pow(x, float64(n))
}

//ergo:formula \begin{cases} x^2/2 & |x| \le \delta \\ \delta(|x| - \delta/2) & \text{otherwise} \end{cases}
//ergo:assume \delta > 0
func huber(x, δ float64) float64 {
	if a := math.Abs(x); a > δ {
		return δ*a - δ*δ/2
	}
	return x * x / 2
}

//ergo:formula \frac{\alpha x_m}{\alpha-1}
//ergo:assume \alpha > 1, x_m > 0
func guarded(alpha, xm float64) float64 {
	if xm <= 0 || math.IsNaN(xm) {
		panic("scale")
	}
	if alpha <= 1 {
		return math.Inf(1)
	}
	return xm / (1 - 1/alpha)
}

//ergo:formula \frac{a}{a-1}
//ergo:assume a > 1
func overGuarded(a float64) float64 {
	if a <= 2 {
		return math.Inf(1) // want `differs at .*gives \+Inf`
	}
	return a / (a - 1)
}

//ergo:formula x
func panicky(x float64) float64 {
	if x < 0 {
		panic("negative") // want `differs at .*a panic`
	}
	return x
}

//ergo:formula \log(x^2)
//ergo:assume x \ne 0
func undefined(x float64) float64 {
	return 2 * math.Log(x) // want `differs at .*the code gives no value`
}

//ergo:formula x
func root(x float64) float64 {
	return math.Sqrt(x * x) // want `differs at`
}

//ergo:formula \sqrt{a^2+b^2} + e^a - 1 + ab + 2^a
func calls(a, b float64) float64 {
	return math.Hypot(a, b) + math.FMA(a, b, math.Expm1(a)) + math.Exp2(a)
}

//ergo:formula \sin 2x
func double(x float64) float64 {
	s, c := math.Sincos(x)
	return 2 * s * c
}

//ergo:formula \tanh x
func tanh(x float64) float64 {
	return 1 - 2/(math.Exp(2*x)+1)
}

//ergo:formula x^{1/3} + \log_{10} x
//ergo:assume x > 0
func cube(x float64) float64 {
	return math.Cbrt(x) + math.Log10(x)
}

//ergo:formula \log\binom{n}{k}
//ergo:assume 0 \le k \le n
func logChoose(n, k int) float64 {
	f := func(m int) float64 {
		v, _ := math.Lgamma(float64(m + 1))
		return v
	}
	return f(n) - f(k) - f(n-k)
}

//ergo:formula \min(\max(x, 0), 1)
func clamp(x float64) float64 {
	if x < 0 {
		x = 0
	} else if x > 1 {
		x = 1
	}
	return x
}

//ergo:formula -p \log p - (1-p)\log(1-p)
//ergo:assume 0 \le p \le 1
func entropy(p float64) float64 {
	if p == 0 || p == 1 {
		return 0
	}
	return -p*math.Log(p) - (1-p)*math.Log1p(-p)
}

//ergo:formula e^x-1
func nearZero(x float64) float64 {
	if math.Abs(x) < 1e-8 {
		return x // want `differs at`
	}
	return math.Exp(x) - 1
}

//ergo:formula Exponential.Variance
func fromLibrary(lambda float64) float64 {
	return 1 / lambda / lambda
}

//ergo:formula Exponential.Variance
func fromLibraryWrong(lambda float64) float64 {
	return 1 / lambda // want `differs at`
}

//ergo:formula notes.md#Logit
func fromDocument(p float64) float64 {
	return math.Log(p) - math.Log1p(-p)
}

type tally struct{ sum float64 }

func (t *tally) add(x float64) { t.sum += x }
func (t *tally) self() *tally  { return t }

//ergo:formula a + b
func throughPointer(a, b float64) float64 {
	t := tally{a}
	p := t.self()
	t.add(b)
	return p.sum
}

//ergo:formula 0
//ergo:assume \mathrm{sum} > 0
func (tally) unnamedReceiver() float64 { return 0 }

//ergo:formula \mu + \gamma
func eulersConstant(mu float64) float64 { return mu + 0.5772156649015329 }

//ergo:formula \gamma
func gammaIsAnInput(gamma float64) float64 { return gamma }

type located struct{ centre float64 }

type spread struct {
	located
	width float64
}

func (s spread) scaled[T ~float64](by T) float64 { return s.width * float64(by) }

//ergo:formula a + w
func promotedKey(a, w float64) float64 {
	s := spread{centre: a, width: w}
	return s.centre + s.width
}

//ergo:formula w
func promotedKeyIsNotZero(a, w float64) float64 {
	s := spread{centre: a, width: w}
	return s.centre + s.width // want `differs at a = 2`
}

//ergo:formula 2 w
func genericMethod(w float64) float64 {
	return spread{width: w}.scaled(2.0) // want `cannot lift the call of the generic function`
}
