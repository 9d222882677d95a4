package lower

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive/model"
	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
	"github.com/ergo/ergo/expr/refute"
	"github.com/ergo/ergo/gen/rt"
)

// request reads a formula in which every family is a vector of length K, and the given conditions are separated by semicolons.
func request(t *testing.T, formula, given string) Request {
	t.Helper()
	r := Request{Term: latex.MustParse(formula)}
	if given != "" {
		var err error
		r.Given, err = latex.Assumptions(strings.Split(given, ";")...)
		require.NoError(t, err)
	}
	for _, name := range expr.FreeSymbols(r.Term) {
		if name != "K" {
			r.Inputs = append(r.Inputs, model.Variable{Name: name})
		}
	}
	for _, name := range expr.FreeFamilies(r.Term) {
		r.Inputs = append(r.Inputs, model.Variable{Name: name, Shape: []string{"K"}})
	}
	return r
}

// logDensity is the request for the logarithm of a density in x.
func logDensity(t *testing.T, density, given string, hoist bool) Request {
	r := request(t, `\log\left(`+density+`\right)`, given)
	r.Absolute = true
	for _, input := range r.Inputs {
		if hoist && input.Name != "x" {
			r.Fixed = append(r.Fixed, input.Name)
		}
	}
	return r
}

func mustLower(t *testing.T, r Request) *Plan {
	t.Helper()
	plan, err := Lower(r)
	require.NoError(t, err)
	return plan
}

type numbers = map[string]float64

// check compares the plan with ball arithmetic, and reports whether it managed without the refined attempt.
func check(t *testing.T, r Request, plan *Plan, in Values) (quick bool) {
	t.Helper()
	var at refute.Point
	for name, x := range in.Numbers {
		at = at.With(name, new(big.Rat).SetFloat64(x))
	}
	for name, xs := range in.Vectors {
		at = at.With("K", big.NewRat(int64(len(xs)), 1))
		for k, x := range xs {
			at = at.WithMember(name, new(big.Rat).SetFloat64(x), k+1)
		}
	}
	want, err := refute.Float64(r.Term, at)
	require.NoError(t, err, "%v", in)
	floor := 0.0
	if r.Absolute {
		floor = 1
	}
	got, attempt := plan.Trace(in)
	assert.LessOrEqual(t, rt.Units(got, want, floor), 8.0, "at %v attempt %d gives %v, not %v", in, attempt, got, want)
	return !plan.Attempts[attempt].Refined
}

// Each density comes with a point near its peak, from two shapes a and b and a number z of standard deviations.
var densities = map[string]struct {
	density, given string
	point          func(a, b, z float64) numbers
}{
	"beta prime": {`\frac{x^{a-1} (1+x)^{-a-b}}{B(a,b)}`, `a > 0; b > 0; x > 0`,
		func(a, b, z float64) numbers { return numbers{"a": a, "b": b, "x": spread(a, z) / b} }},
	"Nakagami": {`\frac{2 a^a}{\Gamma(a) b^a} x^{2a-1} e^{-a x^2/b}`, `a > 0; b > 0; x > 0`,
		func(a, b, z float64) numbers { return numbers{"a": a, "b": b, "x": math.Sqrt(spread(a, z) / a * b)} }},
	"chi": {`\frac{x^{a-1} e^{-x^2/2}}{2^{a/2-1} \Gamma(a/2)}`, `a > 0; x > 0`,
		func(a, _, z float64) numbers { return numbers{"a": a, "x": math.Sqrt(spread(a, z))} }},
	"Fisher": {`\frac{(a/b)^{a/2} x^{a/2-1}}{B(a/2,b/2)} (1+\frac{a x}{b})^{-(a+b)/2}`, `a > 0; b > 0; x > 0`,
		func(a, b, z float64) numbers { return numbers{"a": a, "b": b, "x": spread(a, z) / a} }},
	"log-gamma": {`\frac{e^{a x - e^x}}{\Gamma(a)}`, `a > 0`,
		func(a, _, z float64) numbers { return numbers{"a": a, "x": math.Log(spread(a, z))} }},
	"generalised gamma": {`\frac{b x^{a b-1} e^{-x^b}}{\Gamma(a)}`, `a > 0; b > 0; x > 0`,
		func(a, _, z float64) numbers { return numbers{"a": a, "b": 2.5, "x": math.Pow(spread(a, z), 0.4)} }},
	"scaled inverse chi-squared": {`\frac{(a b/2)^{a/2}}{\Gamma(a/2)} x^{-a/2-1} e^{-\frac{a b}{2 x}}`, `a > 0; b > 0; x > 0`,
		func(a, b, z float64) numbers { return numbers{"a": a, "b": b, "x": a / spread(a, z) * b} }},
	"beta-binomial": {`\binom{n}{x} \frac{B(x+a, n-x+b)}{B(a,b)}`, `a > 0; b > 0; n \in \mathbb{N}; x \in \{0, 1, \ldots, n\}`,
		func(a, b, z float64) numbers {
			x := math.Round(spread(a, z))
			return numbers{"a": a, "b": b, "n": x + math.Ceil(b), "x": x}
		}},
	"Borel": {`\frac{e^{-m x} (m x)^{x-1}}{x!}`, `0 < m < 1; x \in \mathbb{N}`,
		func(a, _, z float64) numbers { return numbers{"m": a / (a + 1), "x": math.Ceil(spread(a, z))} }},
	"Yule": {`b B(x, b+1)`, `b > 0; x \in \mathbb{N}`,
		func(a, b, z float64) numbers { return numbers{"b": b, "x": math.Ceil(math.Abs(z))} }},
	"Lomax": {`\frac{a b^a}{(x+b)^{a+1}}`, `a > 0; b > 0; x > 0`,
		func(a, b, z float64) numbers { return numbers{"a": a, "b": b, "x": math.Abs(z) / a * b} }},
	"Kumaraswamy": {`a b x^{a-1} (1-x^a)^{b-1}`, `a > 0; b > 0; 0 < x < 1`,
		func(a, b, z float64) numbers { return numbers{"a": a, "b": b, "x": math.Pow(1/(2+b*z*z), 1/(a+1))} }},
	"logistic": {`\frac{e^{-(x-a)/b}}{b (1+e^{-(x-a)/b})^2}`, `b > 0`,
		func(a, b, z float64) numbers { return numbers{"a": a, "b": b, "x": a + z*b} }},
	"inverse Gaussian": {`\sqrt{\frac{b}{2\pi x^3}} e^{-\frac{b (x-a)^2}{2 a^2 x}}`, `a > 0; b > 0; x > 0`,
		func(a, b, z float64) numbers { return numbers{"a": a, "b": b, "x": a * math.Exp(z/4)} }},
}

func spread(a, z float64) float64 { return a * math.Exp(z/math.Sqrt(a+1)) }

func TestDensitiesAreAccurateAtEverySizeAndQuickUpToBillions(t *testing.T) {
	for name, d := range densities {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, hoist := range []bool{false, true} {
				r, random := logDensity(t, d.density, d.given, hoist), rand.New(rand.NewPCG(1, 2))
				plan := mustLower(t, r)
				for _, size := range []float64{1e-30, 0.3, 4, 60, 900, 1e5, 1e9, 1e14} {
					for range 3 {
						in := d.point(size*(1+random.Float64()), size*(1+random.Float64()), 2*random.NormFloat64())
						quick := check(t, r, plan, Values{Numbers: in})
						// The two kinds of gamma density have a mean that comes from an exponential, to 68 bits only.
						assert.True(t, quick || size < 0.1 || size > 1e9 || size > 1e5 && strings.Contains(name, "gamma"), "slow at %v", in)
					}
				}
			}
		})
	}
}

func TestFormulasThatCancelOrOverflow(t *testing.T) {
	const entropy = `\sum_{k=1}^K \log\Gamma(a_k) - \log\Gamma(\sum_{k=1}^K a_k) + \sum_{k=1}^K (a_k-1)(\psi(\sum_{j=1}^K a_j)-\psi(a_k))`
	vector := func(name string, xs ...float64) Values { return Values{Vectors: map[string][]float64{name: xs}} }
	scalars := func(n numbers) Values { return Values{Numbers: n} }
	for _, c := range []struct {
		formula, given string
		in             Values
		quick          bool
	}{
		{`\frac{a b}{(a+b)^2 (a+b+1)}`, `a > 0; b > 0`, scalars(numbers{"a": 1e300, "b": 3e299}), false},
		{`\frac{a b}{(a+b)^2 (a+b+1)}`, `a > 0; b > 0`, scalars(numbers{"a": 1e-300, "b": 3e-299}), false},
		{`\frac{a}{a+b}`, `a > 0; b > 0`, scalars(numbers{"a": 1.5e308, "b": 1e308}), false},
		{`\frac{a-1}{a+b-2}`, `a > 1; b > 1`, scalars(numbers{"a": 1 + 0x1p-52, "b": 1 + 0x1p-51}), true},
		{`s^2 (\Gamma(1+2/k) - \Gamma(1+1/k)^2)`, `k > 0`, scalars(numbers{"k": 3.5, "s": 2}), true},
		{`s^2 (\Gamma(1+2/k) - \Gamma(1+1/k)^2)`, `k > 0`, scalars(numbers{"k": 60, "s": 2}), true},
		{`s^2 (\Gamma(1+2/k) - \Gamma(1+1/k)^2)`, `k > 0`, scalars(numbers{"k": 1e5, "s": 2}), true},
		{`s^2 (\Gamma(1+2/k) - \Gamma(1+1/k)^2)`, `k > 0`, scalars(numbers{"k": 1e13, "s": 2}), true},
		{`\Gamma(1+3/a) - \Gamma(1+1/a) \Gamma(1+2/a)`, `a > 0`, scalars(numbers{"a": 3e11}), true},
		{`3 e^{a b} - 3 e^{a}`, ``, scalars(numbers{"a": 200.5, "b": 1 + 1e-14}), true},
		{`1 - x^{1/k}`, `k > 0; x > 0`, scalars(numbers{"k": 1e30, "x": 0.3}), true},
		{`(\log s - \log x) (x/s)^k + \frac{k}{s} - \frac{x}{s}`, `s > 0; x > 0`, scalars(numbers{"k": 2.5, "s": 3, "x": 3.5}), true},
		{`s^2 (\Gamma(1+2/k) - \Gamma(1+1/k)^2)`, `k > 0`, scalars(numbers{"k": 1e200, "s": 1e250}), false},
		{`s \Gamma(1+1/k)`, `k > 0`, scalars(numbers{"k": 3.5, "s": 2}), true},
		{`s \Gamma(1+1/k)`, `k > 0`, scalars(numbers{"k": 0.01, "s": 2}), true},
		{`\frac{\Gamma(a+1/2)}{\Gamma(a)}`, `a > 0`, scalars(numbers{"a": 7e11}), true},
		{`b B(1+1/a, b)`, `a > 0; b > 0`, scalars(numbers{"a": 2.5, "b": 3e9}), true},
		{`(e^{s^2}-1) e^{2m+s^2}`, ``, scalars(numbers{"m": -650, "s": 28}), false},
		{`(e^{s^2}-1) e^{2m+s^2}`, ``, scalars(numbers{"m": 1, "s": 1e-5}), true},
		{`\binom{n}{k}`, `n \in \mathbb{N}; k \in \{0, 1, \ldots, n\}`, scalars(numbers{"n": 1000, "k": 400}), true},
		{`1 - \operatorname{erf}(x)`, ``, scalars(numbers{"x": 5}), true},
		{`\sin(x) - x`, ``, scalars(numbers{"x": 1e-5}), false},
		{`\psi'(a) - \psi'(a+b)`, `a > 0; b > 0`, scalars(numbers{"a": 2, "b": 3}), true},
		{`0.1 x + 123456789012345678901234567890 x^{-3/2}`, `x > 0`, scalars(numbers{"x": 7e12}), true},
		{`\max(x, 1/3) + |x - \pi| + \lfloor x \rfloor`, ``, scalars(numbers{"x": -2.5}), true},
		{entropy, `a_k > 0; K \ge 1`, vector("a", 1e15, 3e14, 7), true},
		{entropy, `a_k > 0; K \ge 1`, vector("a", 1e-300, 3e-290, 7), true},
		{`\frac{1}{K} \sum_{k=1}^K x_k^2 - (\frac{1}{K} \sum_{k=1}^K x_k)^2`, `K \ge 1`, vector("x", 1e6+0.1, 1e6+0.2, 1e6+0.4), true},
		{`\sum_{k=2}^K \sum_{j=1}^{k-1} x_j x_k`, `K \ge 1`, vector("x", 0.1, -2, 30, 4), true},
		{`\sum_{k=1}^K (k-1) x_k`, `x_k \ge 0`, vector("x", 0.1, 0, 0.7, 0.2), true},
		{`\sqrt{\sum_{k=1}^K (x_k - \frac{1}{K} \sum_{j=1}^K x_j)^2}`, `K \ge 1`, vector("x", 1e9+0.1, 1e9+0.2, 1e9+0.7), true},
		{`\sqrt{\sum_{k=1}^K x_k^2}`, ``, vector("x", 1e-170, -3e-171), false},
		{`\sqrt{\sum_{k=1}^K x_k^2}`, ``, vector("x", 1e170, -3e171), false},
		{`-\sum_{k=1}^K x_k \log x_k`, `x_k \ge 0`, vector("x", 0.1, 0, 0.7, 0.2), true},
		{`\prod_{k=1}^K x_k`, ``, vector("x", 1e200, -1e200, 1e-300), false},
		{`2 \begin{cases} x \log x & x > 0 \\ 0 & \text{otherwise} \end{cases} + 1`, ``, scalars(numbers{"x": -3}), true},
	} {
		t.Run(c.formula, func(t *testing.T) {
			r := request(t, c.formula, c.given)
			quick := check(t, r, mustLower(t, r), c.in)
			assert.True(t, quick || !c.quick, "slow")
		})
	}
}

func TestVastExponentialsCancel(t *testing.T) {
	for _, c := range []struct {
		formula, given string
		in             numbers
		want           float64
	}{
		{`\frac{e^{r c} - r c - 1}{r (e^{r c} - 1)}`, `r > 0; c > 0`, numbers{"r": 0x1p50, "c": 6.1e13}, 0x1p-50},
		{`\frac{e^{x/s} - e^{m/s}}{s (e^{x/s} + e^{m/s})}`, `s > 0`, numbers{"m": 5e218, "s": 3, "x": 0}, -1.0 / 3},
		{`\log(1 + e^z) - z`, ``, numbers{"z": 1e200}, 0},
		{`\frac{k (x^k - s^k)}{s^{k+1}}`, `k > 0; s > 0; x \ge 0`, numbers{"k": 3e20, "s": 8, "x": 7}, -3e20 / 8},
		{`\frac{k (x^k - s^k)}{s^{k+1}}`, `k > 0; s > 0; x \ge 0`, numbers{"k": 3e20, "s": 8, "x": 0}, -3e20 / 8},
		{`\log x + \frac{x^k (\log s - \log x)}{s^k}`, `k > 0; s > 0; x > 0`, numbers{"k": 7e13, "s": 53, "x": 2e295}, math.Inf(-1)},
		{`1 - \frac{x^k}{s^k}`, `k > 0; s > 0; x \ge 0`, numbers{"k": 3e12, "s": 7e7, "x": 7e7}, 0},
		{`(b^y)^{1/y}`, `b > 0; y > 0`, numbers{"b": 0.25, "y": 1e20}, 0.25},
		{`e^{2 s^2} - e^{s^2}`, ``, numbers{"s": 1e100}, math.Inf(1)},
	} {
		assert.Equal(t, c.want, mustLower(t, request(t, c.formula, c.given)).Run(Values{Numbers: c.in}), c.formula)
	}
}

func TestEmptyCategories(t *testing.T) {
	r := request(t, `\log n! - \sum_{k=1}^K \log x_k! + \sum_{k=1}^K x_k \log p_k`,
		`n \in \mathbb{N}; x_k \in \mathbb{N}_0; p_k \ge 0; \sum_{k=1}^K x_k = n; \sum_{k=1}^K p_k = 1`)
	r.Absolute = true
	plan := mustLower(t, r)
	for _, n := range []float64{8, 8e9} {
		in := Values{Numbers: numbers{"n": n}, Vectors: map[string][]float64{"p": {0.25, 0, 0.75}, "x": {n / 4, 0, n / 4 * 3}}}
		assert.True(t, check(t, r, plan, in), "slow at n = %v", n)
		in.Vectors["x"] = []float64{n/4 - 1, 1, n / 4 * 3}
		assert.Equal(t, math.Inf(-1), plan.Run(in))
	}
}

func TestLongVectorsStayOnAnEarlyAttempt(t *testing.T) {
	r := logDensity(t, `\frac{\Gamma(\sum_{k=1}^K a_k)}{\prod_{k=1}^K \Gamma(a_k)} \prod_{k=1}^K x_k^{a_k-1}`, `a_k > 0; x_k > 0; K \ge 1`, true)
	in := Values{Vectors: map[string][]float64{}}
	for k := range 250 {
		in.Vectors["a"], in.Vectors["x"] = append(in.Vectors["a"], 0.25+float64(k%40)), append(in.Vectors["x"], 0.004)
	}
	plan := mustLower(t, r)
	check(t, r, plan, in)
	_, attempt := plan.Trace(in)
	assert.Equal(t, 1, attempt)
}

func TestSubscripts(t *testing.T) {
	r := Request{
		Term:    latex.MustParse(`p_{c+1} + \sum_{n=1}^N y_{n,i}`),
		Given:   expr.Conjuncts(expr.Integer(expr.Sym("c")), latex.MustParse(`0 \le c \le K-1`)),
		Inputs:  []model.Variable{{Name: "c"}, {Name: "p", Shape: []string{"K"}}, {Name: "y", Shape: []string{"N", "K"}}},
		Indices: []string{"i"},
	}
	assert.Equal(t, 726.0, mustLower(t, r).Run(Values{
		Numbers:  numbers{"c": 2, "i": 1},
		Vectors:  map[string][]float64{"p": {500, 600, 700}},
		Matrices: map[string][][]float64{"y": {{1, 2, 3}, {12, 24, 36}}},
	}))
}

func TestWhatIsKnownEarlyIsHoistedAndSharedOnce(t *testing.T) {
	plan := mustLower(t, logDensity(t, `\frac{b^a}{\Gamma(a)} x^{a-1} e^{-b x}`, `a > 0; b > 0; x > 0`, true))
	first := plan.Attempts[0]
	assert.Empty(t, first.Body)
	assert.Equal(t, "h2.Add(LogOf(x).Times(h3)).RoundPlusProduct(-b, x)", first.Result.String())
	assert.Equal(t, "try (n * p)\n", mustLower(t, request(t, `n p`, ``)).String(), "one rounding needs no guard")
}

func TestAttemptsThatDeclineAnInfiniteInput(t *testing.T) {
	for _, c := range []struct{ density, given, declined string }{
		{`\frac{b^a}{\Gamma(a)} x^{a-1} e^{-b x}`, `a > 0; b > 0; x > 0`, "abx"},
		{`\frac{1}{b} e^{-(x-a)^2/b^2}`, `b > 0`, "abx"},
		{`e^{a - b x}`, `b > 0; x > 0`, "bx"},
		{`x^{a-1} e^{-b}`, `x > 0`, "x"},
	} {
		plan, declined := mustLower(t, logDensity(t, c.density, c.given, false)), ""
		plan.Attempts = plan.Attempts[:1]
		for _, name := range []string{"a", "b", "x"} {
			if plan.Attempts[0].Declines(model.Variable{Name: name}) {
				declined += name
				in := numbers{"a": 2, "b": 3, "x": 4}
				in[name] = math.Inf(1)
				assert.True(t, math.IsNaN(plan.Run(Values{Numbers: in})), "%s at %v", c.density, in)
			}
		}
		assert.Equal(t, c.declined, declined, c.density)
	}
}

func TestJointPlansShareTheirWork(t *testing.T) {
	joint, results := Jointly([]*Plan{mustLower(t, request(t, `(a-b) c`, ``)), mustLower(t, request(t, `\frac{a-b}{c}`, ``))})
	require.Len(t, joint.Attempts[0].Body, 1)
	assert.Equal(t, "(a - b)", joint.Attempts[0].Body[0].Value.String())
	assert.Equal(t, "InRange((t1 / c))", results[1].String())
}

func TestWhatIsNoClosedFormIsRefused(t *testing.T) {
	for formula, reason := range map[string]string{
		`\int_0^1 e^{-a t^3} \, dt`:       "not a closed form",
		`\sum_{k=1}^\infty \frac{a}{k^3}`: "no finite bounds",
		`\sum_{k=1}^K x_{k+1}`:            "not known to lie from 1 to K",
		`\sum_{k=1}^K x_{(k+1)/2}`:        "not known to be whole",
	} {
		_, err := Lower(request(t, formula, ""))
		assert.ErrorContains(t, err, reason, formula)
	}
	_, err := Lower(Request{Term: expr.Sym("a")})
	assert.EqualError(t, err, "cannot compute a: it is not an input")
}
