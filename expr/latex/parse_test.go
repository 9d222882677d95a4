package latex_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/expr"
	"github.com/ergo/ergo/expr/latex"
)

// table lists the rows of text, each cut in two at ⟶.
func table(text string) (rows [][2]string) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		left, right, _ := strings.Cut(line, "⟶")
		rows = append(rows, [2]string{strings.TrimSpace(left), strings.TrimSpace(right)})
	}
	return rows
}

func assertReads(t *testing.T, env latex.Env, rows string) {
	t.Helper()
	for _, row := range table(rows) {
		if got, err := env.Parse(row[0]); assert.NoError(t, err, row[0]) {
			assert.Equal(t, row[1], got.String(), row[0])
		}
	}
}

// assertSame checks that each row gives two spellings of one term.
func assertSame(t *testing.T, env latex.Env, rows string) {
	t.Helper()
	for _, row := range table(rows) {
		got, err := env.Parse(row[0])
		want, wantErr := env.Parse(row[1])
		if assert.NoError(t, err, row[0]) && assert.NoError(t, wantErr, row[1]) {
			assert.Equal(t, want.String(), got.String(), row[0])
		}
	}
}

func TestTermsKeepTheirShape(t *testing.T) {
	assertReads(t, latex.Env{}, `
		a - 2b ⟶ (add a (neg (mul 2 b)))
		-x^2 ⟶ (neg (pow x 2))
		x^23 ⟶ (mul (pow x 2) 3)
		a b / c \cdot d ⟶ (mul (div (mul a b) c) d)
		r(r + 7) ⟶ (mul r (add r 7))
		e^{x} e ⟶ (mul (exp x) (exp 1))
		\pi \pi_k ⟶ (mul (pi) (index:\pi k))
		w_{ij} w_{t+1} w_{10} ⟶ (mul (index:w i j) (index:w (add t 1)) (index:w 10))
		\hat{\theta}_{MAP} \nu'' \bar z ⟶ (mul \hat{\theta}_{MAP} \nu'' \bar{z})
		5!! (m!)! ⟶ (mul (doublefactorial 5) (factorial (factorial m)))
		\Gamma(s) B(s, t) \psi'(s) \psi^{(m)}(s) ⟶ (mul (gamma s) (beta s t) (polygamma 1 s) (polygamma m s))
		\delta_{ij} ⟶ (delta i j)
		\sum_{j=1}^m a_j b + c ⟶ (add (sum:j (mul (index:a j) b) 1 m) c)
		\prod_j a_j ⟶ (prod:j (index:a j) (blank) (blank))
		\sum_{m_1 + \cdots + m_K = N} m_2 ⟶ (counts:m (index:m 2) K N)
		\int_{\Delta_K} \mu_1 \, d\boldsymbol{\mu} ⟶ (simplex:\mu (index:\mu 1) K)
		\int_0^1 \int_0^y u + y \, du \, dy ⟶ (integral:y (integral:u (add u y) 0 y) 0 1)
		\int_0^1 x_1 x_2 \, dx_1 ⟶ (integral:x_1 (mul x_1 (index:x 2)) 0 1)
		\lim_{h \to 0^-} h - 1 ⟶ (add (limit:h h 0 -1) (neg 1))
		\frac{d^3}{dt^3} t u ⟶ (deriv (mul t u) t 3)
		\left. t^2 \right|_{t=3} ⟶ (at:t (pow t 2) 3)
		[t^2]_1^3 ⟶ (add (at:t (pow t 2) 3) (neg (at:t (pow t 2) 1)))
		[e^{-t}]_0^\infty ⟶ (add (limit:t (exp (neg t)) (inf) 0) (neg (at:t (exp (neg t)) 0)))
		q(z = 2 \mid a, b) ⟶ (apply:q (given (list (eq z 2)) (list a b)))
		E[Y] \operatorname{var}(Y) ⟶ (mul (expect Y) (apply:\mathrm{Var} Y))
		\begin{cases} 1 & \text{if } u > 0, \\ 0 & \text{else}. \end{cases} ⟶ (cases 1 (lt 0 u) 0 (and))
		\forall u (0 < u < 1 \Rightarrow u \ne 2 \lor u = 3) ⟶ (forall:u (implies (and (lt 0 u) (lt u 1)) (or (ne u 2) (eq u 3))))
		\operatorname{defined}(1/u) ⟶ (defined (div 1 u))`)
}

func TestSpellings(t *testing.T) {
	assertSame(t, latex.Env{}, `
		\dfrac34 + \tfrac a{b} + {c \over d} ⟶ \frac{3}{4} + \frac{a}{b} + \frac{c}{d}
		{w}^3_{j} \bar{y_i} v^{\prime} ⟶ w_j^3 \bar{y}_i v'
		λ²　−　θ₁ × ２ ≤ ∞ ⟶ \lambda^2 - \theta_1 \cdot 2 \leq \infty
		2{,}75 + 12\,000 + 1{,}000{,}000 ⟶ 2.75 + 12000 + 1000000
		c/4\pi ⟶ \frac{c}{4 \pi}
		1/3 x ⟶ \frac13 x
		\cos 3v \sin v ⟶ \cos(3v) \sin(v)
		\tan^2 v + \cos^{-1} v ⟶ (\tan v)^2 + \arccos(v)
		\log_{10} y ⟶ \frac{\ln y}{\ln 10}
		\ln(m+1)! + \ln(1-q)^m + \ln(y)^2 ⟶ \ln((m+1)!) + \ln((1-q)^m) + (\ln y)^2
		\mathrm{exp}\bigl[ y \bigr] + \text{exp}\{ y \} + exp(y) ⟶ e^y + \mathrm{e}^y + \exp y
		\sqrt[4]{y} + \sqrt[3]{5} ⟶ y^{1/4} + 5^{1/3}
		\sqrt[3]{y} ⟶ \begin{cases} y^{1/3} & y \ge 0 \\ -(-y)^{1/3} & \text{otherwise} \end{cases}
		\frac{d_1 y}{d y} ⟶ (d_1 y)/(d y)
		|a||b| + |a - |b|| + \lvert c \rvert ⟶ \left|a\right| \left|b\right| + \left|a - \left|b\right|\right| + |c|
		{m \choose j} + {}_mC_j + \begin{pmatrix} m \\ j \end{pmatrix} ⟶ \binom mj + \binom mj + \binom mj
		\log {m \choose j} ⟶ \log \left( \begin{array}{c} m \\ j \end{array} \right)
		\binom{m}{c_1, \ldots, c_J} ⟶ \frac{m!}{\prod_{k=1}^J c_k!}
		\int_{\mathbb{R}} y \mathrm{d}y ⟶ \int_{-\infty}^{\infty} y \, dy
		\int_1^2 \frac{dy}{y} + 1 ⟶ \int_1^2 \frac{1}{y} dy + 1
		\int_0^1 z \, d(3z + c) ⟶ \int_0^1 z \frac{d}{dz} (3z + c) \, dz
		\iint u v \, du \, dv ⟶ \int \int u v \, du \, dv
		\frac{\partial^2 w}{\partial a \partial b} ⟶ \frac{\partial}{\partial a} \frac{\partial}{\partial b} w
		\frac{\partial}{\partial s^2} w ⟶ \frac{\frac{d}{ds} w}{2 s}
		\partial^2 w / \partial a^2 + 7\% ⟶ \frac{\partial^2}{\partial a^2} w + 0.07
		\int_0^\infty s \, ds^2 ⟶ \int_0^\infty s \frac{d}{ds} s^2 \, ds
		(y^3)'' ⟶ \frac{d^2}{dy^2} y^3
		\frac{d}{d + 1} ⟶ d/(d + 1)
		\sum_{0 < j \le m} j ⟶ \sum\limits^m_{j=1} j
		\sum_{j \in \mathbb{N}_0} j ⟶ \sum_{j \ge 0} j
		\sum y_j ⟶ \sum_j y_j
		\lim_{y \downarrow 0} y ⟶ \lim_{y \rightarrow 0+} y
		Gam(y; a, b) ⟶ \mathrm{Gam}(y \,|\, a, b)
		\mbox{\boldmath $\eta$} + {\bf w} ⟶ \bm{\eta} + \mathbf w
		\underbrace{a + b}_{\text{the total}} c ⟶ (a + b) c`)
}

func TestDots(t *testing.T) {
	assertSame(t, latex.Env{}, `
		2 + 4 + \cdots + 2m ⟶ \sum_{k=1}^m 2k
		1 + r + r^2 + \dots + r^m ⟶ \sum_{k=0}^m r^k
		c + y_1 + \dots + y_{m-1} + y_m ⟶ c + \sum_{k=1}^m y_k
		y_1/m + ... + y_m/m ⟶ \sum_{k=1}^m y_k/m
		y_m + \dots + y_1 ⟶ \sum_{k=1}^m y_k
		y_m y_{m-1} \cdots y_{m-s} ⟶ \prod_{k=0}^s y_{m-k}
		y_{s+1} + \dots + y_m ⟶ \sum_{k=s+1}^m y_k
		y_s + \dots + y_t ⟶ \sum_{k=s}^t y_k
		1 + 2 + \dots + 50 ⟶ \sum_{k=1}^{50} k
		c_1! c_2! \cdots c_J! ⟶ \prod_{k=1}^J c_k!
		m (m-1) \cdots 2 \cdot 1 ⟶ \prod_{k=1}^m k
		a (a+1) \cdots (a+m-1) ⟶ \prod_{k=1}^m (a+k-1)
		1 + r + r^2 + \cdots ⟶ \sum_{k=0}^\infty r^k
		1 - \frac12 + \frac13 - \cdots ⟶ \sum_{k=1}^\infty (-1)^{k+1} \frac1k`)
}

func TestAuthorsHabits(t *testing.T) {
	env := latex.Env{Guess: true, Names: map[string]latex.Role{"A": latex.Matrix, "g": latex.Number, "w": latex.Function}}
	assertReads(t, env, `
		f(y + 1) g(y) w(y + 1) ⟶ (mul (apply:f (add y 1)) g y (apply:w (add y 1)))
		p(1 - p) ⟶ (mul p (add 1 (neg p)))
		F_Y^{-1}(u) h'(u) ⟶ (mul (apply:F_Y^{-1} u) (apply:h' u))
		\sum_i f_i(u) ⟶ (sum:i (apply:f_ i u) (blank) (blank))
		\sum_i s_{Y_i} y^{(i)} ⟶ (sum:i (mul (index:s_{Y_#} i) (index:y^{(#)} i)) (blank) (blank))
		\prod_i a_i \, c \prod_i b_i ⟶ (mul (prod:i (index:a i) (blank) (blank)) c (prod:i (index:b i) (blank) (blank)))
		\prod_i a_i \prod_j b_{ij} ⟶ (prod:i (mul (index:a i) (prod:j (index:b i j) (blank) (blank))) (blank) (blank))
		s_{12} s_{10} f''_Y(u) ⟶ (mul (index:s 1 2) (index:s 10) (apply:f_Y'' u))
		s_y \Delta t \, \mathrm{SNR} ⟶ (mul s_y \Delta t \mathrm{SNR})
		\mathrm{KL}[P \,||\, Q] ⟶ (apply:\mathrm{KL} P Q)
		\{ f(u) h(u) \}' ⟶ (deriv (mul (apply:f u) (apply:h u)) u 1)`)
	for _, tex := range []string{`A B`, `\mathbf{v} \cdot \mathbf{w}`, `v^T v`, `\mathrm{tr}(C D)`, `\det C`, `\|v\|`, `\begin{bmatrix} a & b \end{bmatrix}`, `\sum_{y \in \mathcal{Y}} y`} {
		got, err := env.Parse(tex)
		require.NoError(t, err, tex)
		assert.True(t, got.Uses(expr.OpOpaque), "%s is not made of numbers", tex)
	}
}

func TestDecimalsKeepTheirDigits(t *testing.T) {
	assert.Equal(t, "0.250", latex.MustParse("0{,}250").Name())
	assert.True(t, latex.MustParse("0.250").Equal(expr.Frac(1, 4)))
}

func TestAssumptions(t *testing.T) {
	for _, row := range table(`
		a, b > 0 ⟶ a > 0; b > 0
		a > 0, b, c \le 1 ⟶ a > 0; b \le 1; c \le 1
		m \in \mathbb{N} ⟶ m \in \mathbb{Z}; m \ge 1
		m \in \{0, 1, \ldots, n\} ⟶ m \in \mathbb{Z}; m \ge 0; m \le n
		m \in \{0, 1, \ldots, K - 1\} ⟶ m \in \mathbb{Z}; m \ge 0; m \le K - 1
		m \in \{r, r + 1, \ldots\} ⟶ m \in \mathbb{Z}; r \le m
		m = 2, 3, \dots ⟶ m \in \mathbb{Z}; m \ge 2
		m \in \{0, 1\} ⟶ m \in \mathbb{Z}; m \ge 0; m \le 1
		m \in \{-1, 1\} ⟶ m = -1 \lor m = 1
		u \in (0, 1] ⟶ u > 0; u \le 1
		u \in [a, \infty) ⟶ a \le u
		u \in \mathbb{R}_{>0} \text{ and } v \in \mathbb{R} ⟶ u > 0
		-\infty < u < \infty ⟶
		w_1, \ldots, w_J > 0 ⟶ \forall k \, (w_k > 0)`) {
		props, err := latex.Assumptions(row[0])
		require.NoError(t, err, row[0])
		var got []string
		for _, prop := range props {
			got = append(got, latex.Format(prop))
		}
		assert.Equal(t, row[1], strings.Join(got, "; "), row[0])
	}
	_, err := latex.Assumptions("a + b")
	assert.ErrorContains(t, err, "needs a relation")
}

func errorOf(t *testing.T, tex string) *latex.Error {
	t.Helper()
	_, err := latex.Parse(tex)
	var ours *latex.Error
	require.ErrorAs(t, err, &ours, "%.80s", tex)
	return ours
}

func TestSlipsAreMalformed(t *testing.T) {
	for _, test := range []struct{ tex, place, suggestion string }{
		{`1 + \farc{a}{b}`, `\farc`, `\frac`},
		{`2 \lamda`, `\lamda`, `\lambda`},
		{`2 frac{a}{b}`, `frac`, `\frac`},
		{`\left[ a + b`, `\left[`, ""},
		{`a + b \right)`, `\right)`, ""},
		{`\Bigl( a + [b]`, `(`, ""},
		{`(a + b]`, `]`, ")"},
		{`\frac{a}`, `\frac`, ""},
		{`2 \Gamma(s; t)`, `\Gamma(s; t)`, ""},
		{`\sin(s, t)`, `\sin(s, t)`, ""},
		{`a_1 b_j + \dots + a_m b_m`, `a_1 b_j + \dots + a_m b_m`, ""},
		{`P(Y=1) + \dots + P(Y=1)`, `P(Y=1) + \dots + P(Y=1)`, ""},
		{`\sum_{\mathcal{Z}} z \, \mathrm{d}z`, `\mathrm{d}z`, ""},
		{`\sum_{y=0}^m y \, \mathrm{d}y`, `\mathrm{d}y`, ""},
	} {
		err := errorOf(t, test.tex)
		assert.Equal(t, latex.Malformed, err.Kind, test.tex)
		assert.Equal(t, test.place, test.tex[err.Span.Start:err.Span.End])
		assert.Equal(t, test.suggestion, err.Suggestion, test.tex)
	}
}

func TestUnknownNotationIsNotBlamed(t *testing.T) {
	for _, tex := range []string{
		`\bbeta`, `\eps`, `\prob{A}`, `\fracp{a}{b}`, `\myopen a + b)`, `u \in ]0, 1[`, `1 + 4 + \dots + m`, `a + \dots + b`,
		`\int_0^1 y`, `\int y \, dF(y)`, `\int_0^1 \sum_i y_i \, dy_1`, `a +`, ``, `2 (y > 0)`, `1 + {a, b}`, `w_3, \dots, w_m > 0`,
		`s^2 + \dots + s^2`, `a_0 b_m + \dots + a_m b_0`, `a_1 b_m + \dots + a_m b_m`, `\int_1^2 s \, ds^2`,
	} {
		assert.Equal(t, latex.Unreadable, errorOf(t, tex).Kind, tex)
	}
}

func TestLimitsAreNamed(t *testing.T) {
	nest := func(opener, closer string, n int) string {
		return strings.Repeat(opener, n) + "x" + strings.Repeat(closer, n)
	}
	for _, test := range []struct{ tex, limit string }{
		{nest("(", ")", 20_000), "200 levels"},
		{nest(`\frac{1}{`, "}", 1000), "200 levels"},
		{nest(`\mathrm{`, "}", 1000), "200 levels"},
		{nest(`\hat `, "", 1000), "200 levels"},
		{nest("-", "", 1000), "200 levels"},
		{nest("", "!", 1000), "200 levels"},
		{nest("", "/x", 1000), "200 levels"},
		{nest(`\cot `, "", 60), "32 times"},
		{nest("", "|_{x=0}^x", 60), "32 times"},
		{strings.Repeat("7", latex.MaxDigits+1), "10000 digits"},
		{strings.Repeat("x", latex.MaxLength+1), "1048576 bytes"},
		{`\def\loop{1+\loop} \loop`, "50000 tokens"},
		{`\def\more#1{\more{#1#1}} \more x`, "50000 tokens"},
	} {
		err := errorOf(t, test.tex)
		assert.Equal(t, latex.OverLimit, err.Kind, "%.40s", test.tex)
		assert.Contains(t, err.Message, test.limit)
	}
}
