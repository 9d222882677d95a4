package document

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

// outline lists all but the prose, with formulas bare and the rest after their kind.
func outline(doc *Document) string {
	var parts []string
	for _, p := range doc.Pieces {
		text := strings.Join(strings.Fields(p.Text), " ")
		switch {
		case p.Kind == Math && p.Label != "":
			parts = append(parts, text+" #"+p.Label)
		case p.Kind == Math:
			parts = append(parts, text)
		case p.Kind != Prose && p.Kind != Code:
			parts = append(parts, fmt.Sprint(p.Kind, ": ", text))
		}
	}
	return strings.Join(parts, " | ")
}

// ticks lets raw strings hold backquotes, written as ´.
var ticks = strings.NewReplacer("´", "`", "¶", "\n")

var readings = []struct{ name, text, want string }{
	{"delimiters.md", `$a$ $$b$$ \(c\) \[d\] $´e´$ {math}´f´ \\(g\\) $ h $ $i$$j$`, `a | b | c | d | e | f | g | h | i | j`},
	{"environment.md", `See¶\begin{align*}a&=b\end{align*}`, `\begin{align*}a&=b\end{align*}`},
	{"nested.md", `$a \mbox{ if $b$ } c$ and $$d \text{$e$}$$`, `a \mbox{ if $b$ } c | d \text{$e$}`},
	{"row spacing.md", `\[ a \\[2pt] b \]`, `a \\[2pt] b`},
	{"prices.md", `Tea is $3, so 2 teas + 1 bun = $8.¶¶From $5 to $ 9.¶¶Pay 5$ or 7$.¶¶US$4 and US$6.¶¶Pay $4 when $x$ is \$2.`, `x`},
	{"prices in Japanese.md", `値段は$5で、$n = 2$です。`, `n = 2`},
	{"variables.md", `Set $HOME and $PATH.¶¶Use df$a and df$b.`, ``},
	{"numbers.md", `$2 + 2 = 4 $ and the $n$th, $3$-fold $2$x`, `2 + 2 = 4 | n | 3 | 2`},
	{"code.md", `´$a$´ ´´ ´$b$´ ´´ <code>$c$</code> <!-- $d$ --> [e](x?$f$)¶¶    $g$¶¶~~~¶$h$¶~~~¶$i$`, `i`},
	{"long fence.md", `´´´´md¶´´´¶$a$¶´´´¶´´´´¶$b$`, `b`},
	{"list.md", `- item¶¶    $a$¶¶1. ´´´¶   $b$¶   ´´´`, `a`},
	{"fences.qmd", `´´´math¶a¶´´´¶´´´{math}¶:label: one¶b¶´´´¶´´´{r}¶x$y$z¶´´´¶´´´{=latex}¶$c$¶´´´¶$$d$$ {#eq-two}`, `a | b #one | c | d #eq-two`},
	{"quote.md", `> $$¶> a¶> > 0¶> $$¶¶$$¶b¶> 0¶$$`, `a > 0 | b > 0`},
	{"header.Rmd", `---¶title: "$a$"¶header-includes:¶  - \newcommand{\R}{r}¶---¶# One #¶Two¶---¶$b$`, `macros: \newcommand{\R}{r} | heading: One | heading: Two | b`},
	{"rule.md", `---¶$a = b$¶¶---`, `a = b`},
	{"directives.md", `<!-- ergo: assume a > 0 -->¶<!-- other -->¶$$¶% ergo: given¶a % b¶$$`, `directive: assume a > 0 | directive: given | a`},
	{"blank lines.md", `$$¶a¶¶= b¶$$`, `a = b`},
	{"unclosed.md", `$$a = b¶¶Then we have¶¶$$c$$¶¶So $d = \pi.¶¶\[not maths and $e$`, `unclosed: $$ | c | unclosed: $ | e`},
	{"indented.txt", `So¶¶    $a$ and ´´$b$´´`, `a | b`},
	{"comments.tex", `5\% $a$ % $b$¶$c % $¶d$ %% ergo: ignore¶\iffalse $e$ \ifx \fi $f$ \else $g$ \fi`, `a | c d | directive: ignore | g`},
	{"verbatim.tex", `\verb|$a$| \url{$b$} \begin{verbatim}$c$\end{verbatim} \\[2pt] $d$\end{document}$e$`, `d`},
	{"macros.tex", `\newcommand*{\a}[1][x]{$#1$}\def\b#1{%¶y}\DeclareMathOperator*{\c}{c}\let\d=\b\section*[s]{Title}`,
		`macros: \newcommand*{\a}[1][x]{$#1$} | macros: \def\b#1{ y} | macros: \DeclareMathOperator*{\c}{c} | macros: \let\d=\b | heading: Title`},
	{"aliases.tex", `\def\be{\begin{equation}}\newcommand{\ee}{\end{equation}}\be \beta \eeta \ee`, `\beta \eeta`},
	{"unclosed.tex", `\begin{align} a¶\begin{align}b\end{align} $c`, `unclosed: \begin{align} | \begin{align}b\end{align} | unclosed: $`},
	{"cells.ipynb", `{"cells": [{"source": "$a$", "cell_type": "code"}, {"source": ["$\\pi\n", "\u03b1\ud835\udc65$"], "cell_type": "markdown"}]}`, `\pi α𝑥`},
}

func TestReadings(t *testing.T) {
	for _, c := range readings {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			doc, err := Parse(c.name, []byte(strings.ReplaceAll(ticks.Replace(c.text), "\n", lineEnd)), Options{})
			require.NoError(t, err, c.name)
			assert.Equal(t, c.want, outline(doc), "%s with %q", c.name, lineEnd)
		}
	}
}

func lastSign(t *testing.T, doc *Document) Span {
	t.Helper()
	for i := len(doc.Pieces) - 1; i >= 0; i-- {
		if p := &doc.Pieces[i]; p.Kind == Math {
			sign := strings.Index(p.Text, "=")
			return p.Span(sign, sign+1)
		}
	}
	require.Fail(t, "no formula")
	return Span{}
}

func TestPlacesAndEditsFollowTheStoredFile(t *testing.T) {
	const quoted = "> $$\r\n> 和\u3000= 1\r\n> $$\r\n"
	for _, c := range []struct {
		name, text, option, place string
		stored                    encoding.Encoding
	}{
		{"a.md", "$a = 1$", "", "a.md:1:4", unicode.UTF8BOM},
		{"a.md", quoted, "", "a.md:2:5", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"a.md", quoted, "shift_jis", "a.md:2:5", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
		{"a.md", quoted, "shift_jis", "a.md:2:5", japanese.ShiftJIS},
		{"a.md", strings.Repeat("é", 500) + "$a = 1$", "", "a.md:1:504", unicode.UTF8},
		{"a.ipynb", "{\"cells\": [{\"cell_type\": \"markdown\", \"source\": [\"$\\n\",\n\"\\\\pi\\u3000= 1$\"]}]}", "", "a.ipynb:2:12", unicode.UTF8},
	} {
		store := func(text string) []byte {
			data, err := c.stored.NewEncoder().Bytes([]byte(text))
			require.NoError(t, err)
			return data
		}
		doc, err := Parse(c.name, store(c.text), Options{Encoding: c.option})
		require.NoError(t, err)
		sign := lastSign(t, doc)
		assert.Equal(t, c.place, sign.String())
		source := doc.Source(sign.File)
		_, data, err := source.Edited(Edit{sign, `\le`})
		require.NoError(t, err)
		assert.Equal(t, store(strings.Replace(c.text, "=", source.Spell(`\le`), 1)), data)
		_, err = Parse(c.name, data, Options{Encoding: c.option})
		assert.NoError(t, err)
	}
}

func TestUnreadableFiles(t *testing.T) {
	for _, c := range []struct{ name, data, option, want string }{
		{"a.md", " \n", "", "a.md: the file is empty"},
		{"a.md", "\x89PNG\x00\x01", "", "a.md: the file is binary"},
		{"a.md", "ok\ncaf\xe9", "", "a.md:2:4: the file's encoding is not UTF-8: name the right one with --encoding"},
		{"a.md", "\xfd\xfe", "shift_jis", "a.md:1:1: the file's encoding is not Shift JIS"},
		{"a.md", "ok", "klingon", `unknown encoding "klingon"`},
		{"a.ipynb", "{\n\"cells\": [,]}", "", "a.ipynb:2:11: the notebook is not valid JSON"},
		{"a.ipynb", `{"worksheets": []}`, "", `no list of "cells"`},
		{"a.md", string(make([]byte, MaxSize+1)), "", "larger than the limit of 64 MiB"},
	} {
		_, err := Parse(c.name, []byte(c.data), Options{Encoding: c.option})
		assert.ErrorContains(t, err, c.want)
	}
}

func TestInputStaysInTheFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"outside.tex":        `$o$ \def\o{1}`,
		"book/main.tex":      `\usepackage{amsmath,own}$a$\input{parts/one}$c$\input ../outside \input{link}\include{lost}`,
		"book/own.sty":       `\def\s{2} $s$`,
		"book/parts/one.tex": `\input{main}` + "\n$b = 1$",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o777))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o666))
	}
	require.NoError(t, os.Symlink("../outside.tex", "book/link.tex"))
	doc, err := Read("book/main.tex", Options{Preamble: []string{"outside.tex"}})
	require.NoError(t, err)
	assert.Equal(t, `macros: \def\o{1} | macros: \def\s{2} | a | b = 1 | c`, outline(doc))
	require.Len(t, doc.Warnings, 4)
	for i, want := range []string{"inputs itself", "outside the document's folder", "escapes", "no such file"} {
		assert.Contains(t, doc.Warnings[i].Message, want)
	}
}

// FuzzParse checks that any text is read without a panic, into pieces that lie in order within the file.
func FuzzParse(f *testing.F) {
	for _, c := range readings {
		f.Add(c.name, ticks.Replace(c.text))
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		doc, err := Parse(name, []byte(text), Options{})
		if err != nil {
			return
		}
		for _, p := range doc.Pieces {
			span := p.Span(0, len(p.Text))
			require.True(t, 0 <= span.Start && span.Start <= span.End && span.End <= len(doc.Sources[0].Text), "%+v", span)
		}
	})
}

// BenchmarkParse shows a rate that does not fall with size, on good text and on delimiters that never close.
func BenchmarkParse(b *testing.B) {
	for _, c := range [][2]string{
		{"book.md", "Let $x > 0$. Then\n\n$$\nx + x = 2x\n$$\n\n"},
		{"open.md", "$\\text{ `` <!-- \\[ ]( \\begin{cases} "},
		{"open.tex", "\\def\\a{ \\( \\begin{verbatim} \\section{ "},
	} {
		for _, size := range []int{1 << 17, 10 << 17} {
			data := []byte(strings.Repeat(c[1], size/len(c[1])))
			b.Run(fmt.Sprint(c[0], "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					_, err := Parse(c[0], data, Options{})
					require.NoError(b, err)
				}
			})
		}
	}
}
