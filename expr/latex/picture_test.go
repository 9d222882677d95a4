package latex

import (
	"encoding/xml"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var pictures = []struct{ source, tex, text string }{
	{`\dfrac{a+1}2 x^2_i`, `\frac{a + 1}{2}x_{i}^{2}`, "(a + 1)/2 xᵢ²"},
	{`\left(\hat\mu'\right]^{-1}`, `\left(\hat{\mu}'\right]^{- 1}`, "(μ̂′]⁻¹"},
	{`{n \choose k} \sqrt[3]{y}`, `{\binom{n}{k}}\sqrt[{3}]{y}`, "(n choose k)y^(1/3)"},
	{`\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}`, `\left(\begin{array}{cc}1 & 2 \\ {}3 & 4\end{array}\right)`, "(1 2; 3 4)"},
	{`\operatorname{Var}[\mathbf{x}] \label{v} \text{ if $y$}`, `\mathrm{Var}[\boldsymbol{x}]\text{ if }y`, "Var[x] if y"},
	{`n \log(\sin p) f(k \mid A^T B)`, `n\log(\sin p)f(k\mid A^{T}B)`, "n log(sin p)f(k | A^T B)"},
	{`\frac{\Gamma(a + b)}{\Gamma(a)\Gamma(b)} \frac{x^2}{2(y)z}`, `\frac{\Gamma(a + b)}{\Gamma(a)\Gamma(b)}\frac{x^{2}}{2(y)z}`, "Γ(a + b)/(Γ(a)Γ(b)) x²/(2(y)z)"},
	{`\def\half{\frac12} \half \left( x`, `\frac{1}{2}(x`, "1/2 (x"},
	{`\def\loop{\loop x} \loop + 1`, `\backslash\text{loop} + 1`, `\loop + 1`},
	{`\input{f} \text{<b>#} [a](b)`, `\backslash\text{input}{f}< \text{b}> \#[a] (b)`, `\inputf<b>#[a](b)`},
}

func TestPictures(t *testing.T) {
	for _, c := range pictures {
		picture := Env{}.Typeset(c.source)
		assert.Equal(t, c.tex, picture.LaTeX())
		assert.Equal(t, c.text, picture.Text())
	}
	assert.Equal(t, `<mfrac><mn>1.5</mn><msup><mi>α</mi><mn>2</mn></msup></mfrac>`, Env{}.Typeset(`\frac{1.5}{\alpha^2}`).MathML())
}

func TestOnlyTheChangedPartIsMarked(t *testing.T) {
	marked, tags := regexp.MustCompile(`<mrow class="changed">.*?</mrow>`), regexp.MustCompile(`<.*?>`)
	for _, c := range [][3]string{
		{`c \frac{x^{a}}{b}`, `c \frac{x^{d}}{b}`, "d"},
		{`2 (x + x + 1)`, `2 (3y + 1)`, "3y"},
		{`x`, `x`, ""},
		{`p q^{a} r`, `q^{b} s`, "bs"},
	} {
		page := Env{}.Typeset(c[1]).Against(Env{}.Typeset(c[0])).MathML()
		assert.Equal(t, c[2], tags.ReplaceAllString(strings.Join(marked.FindAllString(page, -1), ""), ""))
	}
}

// FuzzTypeset checks that any source gives well-formed MathML, and LaTeX that is balanced and has only known commands.
func FuzzTypeset(f *testing.F) {
	for _, c := range pictures {
		f.Add(c.source)
	}
	command, escaped := regexp.MustCompile(`\\([a-zA-Z]+|.)`), regexp.MustCompile(`\\.`)
	f.Fuzz(func(t *testing.T, source string) {
		picture := Env{}.Typeset(source).Against(Env{}.Typeset(source[:len(source)/2]))
		require.NoError(t, xml.Unmarshal([]byte("<math>"+picture.MathML()+"</math>"), new(struct{})))
		require.NotContains(t, picture.Text(), "\n")
		tex := picture.LaTeX()
		for _, name := range command.FindAllString(tex, -1) {
			_, known := vocabulary().lookUp(name)
			require.True(t, known || name == `\$` || name == `\&` || name == `\_` || name == `\grave`, name)
		}
		bare := escaped.ReplaceAllString(tex, "")
		require.Equal(t, strings.Count(bare, "{"), strings.Count(bare, "}"), tex)
		require.False(t, strings.ContainsAny(bare, "$%#\n"), tex)
	})
}
