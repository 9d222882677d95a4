package latex_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/expr/latex"
)

// outline shows the statements of f between semicolons, with ? for a side that was not read.
func outline(f *latex.Formula) string {
	var statements []string
	for _, s := range f.Statements {
		words := []string{s.Words}
		if s.Link != nil {
			words = append(words, string(s.Link.Relation))
		}
		for i, side := range s.Sides {
			if i > 0 {
				words = append(words, string(s.Signs[i-1].Relation))
			}
			if side.Err != nil {
				words = append(words, "?")
			} else if !side.Empty() {
				words = append(words, latex.Format(side.Term))
			}
		}
		statements = append(statements, strings.TrimSpace(strings.Join(words, " ")))
	}
	return strings.Join(statements, "; ")
}

func TestLayout(t *testing.T) {
	for _, row := range table(`
		\begin{align*} a &= b \\[2pt] &\leq c \nonumber \\ d &\approx 1. \end{align*} ⟶ a = b \le c; d \approx 1
		\begin{eqnarray} a &=& b \\ && + c \\ &=& d \end{eqnarray} ⟶ a = b + c = d
		\begin{array}{rcl} a &=& b \\ &=& c \end{array} ⟶ a = b = c
		a &= b + \\ &\quad + c \cdot \\ & d ⟶ a = b + c d
		a &= b \\ -a &= c ⟶ a = b; -a = c
		a = \\ = b ⟶ a = b
		a &= 2 \left( b \right. \\ & \left. - c \right) ⟶ a = 2(b - c)
		a &= b & c &= d ⟶ a = b; c = d
		= b \; , ⟶ = b
		a = 1, b, c > 0 ⟶ a = 1; b, c > 0
		a = b \quad \text{for all} \quad j = 1, \ldots, m ⟶ a = b; for all j = 1, \dots, m
		a &= b \quad (b > 0) \\ &= c && \text{by symmetry} \\ &= d \qquad (4) ⟶ a = b = c = d; b > 0
		a &= b \\ &\quad (b > 0) \\ &= c ⟶ a = b = c; b > 0
		a = 0 \ (i > j) ⟶ a = 0; i > j
		2a &= 2 \\ \iff a &= 1 ⟶ 2a = 2; \Leftrightarrow a = 1
		a := b \equiv c \propto d ⟶ a := b \equiv c \propto d
		Y \mid m \sim \mathcal{N}(m, 1) ⟶ Y \mid m \sim \mathcal{N}(m, 1)
		a &= (b \\ &= c \\ &= d) ⟶ a = ? = c = ?
		a = \unheardof b = c ⟶ a = ? = c`) {
		assert.Equal(t, row[1], outline(latex.Env{}.Formula(row[0])), row[0])
	}
}

func TestPlacesAndLabels(t *testing.T) {
	tex := `u + 1 &= (v \label{first} \\ &\overset{\eqref{eq:a_1}, \eqref{b}}{=} w^2 . \tag{7}`
	f := latex.Env{}.Formula(tex)
	require.Len(t, f.Statements, 1)
	s := f.Statements[0]
	assert.Equal(t, []string{"first", "7"}, f.Labels)
	assert.Equal(t, []string{"u + 1", "(v", "w^2"}, []string{s.Sides[0].Text, s.Sides[1].Text, s.Sides[2].Text})
	assert.Equal(t, latex.Sign{Relation: latex.Equal, Span: latex.Span{Start: 7, End: 8}, Labels: []string{"first"}}, s.Signs[0])
	assert.Equal(t, []string{"eq:a_1", "b"}, s.Signs[1].Cites)
	assert.Equal(t, 1, s.Signs[1].Row)
	assert.Equal(t, []*latex.Error{s.Sides[1].Err}, f.Faults)
}

func TestWaysOfWritingDecimals(t *testing.T) {
	for _, row := range table(`
		.5 + .25 ⟶ (add 1/2 1/4)
		0.\overline{3} ⟶ (add 0 (div 3 9))
		2.1\overline{45} ⟶ (add 21/10 (div 45 990))
		1e3 ⟶ (mul 1 (pow 10 3))`) {
		assert.Equal(t, row[1], latex.Env{}.Formula(row[0]).Statements[0].Sides[0].Term.String(), row[0])
	}
}

func TestEachDoubtHasAnotherReading(t *testing.T) {
	for _, row := range table(`
		a(b + c) ⟶ (apply:a (add b c))
		f(b + c) ⟶ (mul f (add b c))
		a/2b ⟶ (mul (div a 2) b)
		\ln a b ⟶ (mul (log a) b)
		\ln(a)^2 ⟶ (log (pow a 2))
		\sum_j a_j + b_j ⟶ (sum:j (add (index:a j) (index:b j)) (blank) (blank))
		\frac{d}{du} (u + 1) v ⟶ (mul (deriv (add u 1) u 1) v)
		\frac{d}{du} u^2 \cdot v ⟶ (mul (deriv (pow u 2) u 1) v)
		\prod_j (a_j b) c^m \cdot s ⟶ (prod:j (mul (index:a j) b (pow c m) s) (blank) (blank))
		2e-3 ⟶ (mul 2 (pow 10 (neg 3)))
		\log 1000 ⟶ (div (log 1000) (log 10))
		3\frac14 ⟶ (add 3 (div 1 4))
		1{,}500 ⟶ 3/2
		a^T ⟶ (pow a T)
		a^{(n)} ⟶ (pow a n)`) {
		side := latex.Env{}.Formula(row[0]).Statements[0].Sides[0]
		require.Len(t, side.Doubts, 1, row[0])
		other := latex.Env{}.Reread(side, side.Doubts...)
		require.Nil(t, other.Err, row[0])
		assert.NotEqual(t, row[1], side.Term.String(), row[0])
		assert.Equal(t, row[1], other.Term.String(), row[0])
	}
	assert.Empty(t, latex.Env{}.Formula(`r(r + 1)`).Statements[0].Sides[0].Doubts)
}

func TestMacros(t *testing.T) {
	env := latex.Env{Macros: latex.Macros{}}
	env.Macros.Define(`\newcommand{\cube}[1]{(#1)^3} \newcommand*\inc[2][1]{#2 + #1} \def\pair#1#2{#1 #2}
		\DeclareMathOperator*{\Spread}{Var} \DeclarePairedDelimiter\size{\lvert}{\rvert}
		\let\old\phi \renewcommand{\phi}{2\old} \providecommand{\cube}{0} % \def\cube{0}`)
	assertSame(t, env, `
		\cube{\cube y} ⟶ ((y)^3)^3
		\inc{y} + \inc[c]{y} ⟶ y + 1 + y + c
		\pair a{b} ⟶ a b
		\Spread(Y) \size*{y} ⟶ \mathrm{Var}(Y) |y|
		\phi ⟶ 2 φ`)

	f := env.Formula(`\newcommand{\third}{\frac13} \def\loop{\loop} 1 + \cube{12} = \third = \loop`)
	assert.Equal(t, `1 + 12^3 = \frac{1}{3} = ?`, outline(f))
	side := f.Statements[0].Sides[0]
	assert.Equal(t, `1 + \cube{12}`, side.Text)
	var written []string
	for _, token := range side.Tokens() {
		written = append(written, token.Text)
	}
	assert.Equal(t, []string{"1", "+", "12"}, written)
	assert.Contains(t, env.Macros, `\third`)
}

var samples = []string{
	`\begin{aligned} E[y] &= \int_0^\infty y \frac{b^a}{\Gamma(a)} y^{a-1} e^{-by} \, \mathrm{d}y \\ &= \frac{a}{b} \quad (b > 0) \end{aligned}`,
	`\def\f#1{#1^2} \sum_{\substack{j=1 \\ j \ne i}}^m \f{w_j} = w_1 + \cdots + w_m, \text{ if $m > 1$}`,
	`\left. \frac{\partial^2 |u|}{\partial u^2} \right|_{u=1} \overset{!}{=} {}_mC_j \lim_{h \to 0^+} \sqrt[3]{h} \{f(h)\}'`,
	`q(\mathbf{z} | \hat\theta^{(t)}) \in \left\{ \begin{array}{ll} 1{,}5 & z \in (0, 1] \\ {m \choose j} & \text{else} \end{array} \right.`,
	"x\x14\xff" + `\bf \oops \\, . \, 2 \text{ [ } {,`,
}

// checkAnyText asserts what holds of every input: no panic, and places within the text.
func checkAnyText(t require.TestingT, tex string) {
	if term, err := latex.Parse(tex); err == nil {
		require.NotEmpty(t, latex.Format(term)+latex.Unicode(term))
	}
	for _, s := range (latex.Env{}).Formula(tex).Statements {
		require.Len(t, s.Sides, len(s.Signs)+1)
		s.Proposition()
		for _, side := range s.Sides {
			require.Equal(t, tex[side.Span.Start:side.Span.End], side.Text)
			for _, side := range []latex.Side{side, latex.Env{}.Reread(side, side.Doubts...)} {
				if side.Err != nil {
					require.LessOrEqual(t, side.Err.Span.End, len(tex))
				} else if !side.Empty() {
					require.NotEmpty(t, latex.Format(side.Term)+latex.Unicode(side.Term))
				}
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, tex := range samples {
		f.Add(tex)
	}
	f.Fuzz(func(t *testing.T, tex string) { checkAnyText(t, tex) })
}

func TestDamagedFormulas(t *testing.T) {
	for _, tex := range samples {
		for i := range len(tex) {
			for _, cut := range []int{1, 2, 5, len(tex)} {
				checkAnyText(t, tex[:i]+tex[min(i+cut, len(tex)):])
			}
		}
	}
}

func BenchmarkFormula(b *testing.B) {
	b.ReportAllocs()
	b.SetBytes(int64(len(samples[0])))
	for b.Loop() {
		latex.Env{}.Formula(samples[0])
	}
}
