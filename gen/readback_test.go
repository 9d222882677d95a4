package gen

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive/check"
	"github.com/ergo/ergo/derive/document"
	"github.com/ergo/ergo/derive/model"
)

// emitted is the code for a document of the library, with the theorems that it should meet.
func emitted(t *testing.T, name string) (*source, string) {
	doc, err := document.Read("../derive/library/docs/"+name, document.Options{})
	require.NoError(t, err)
	m, err := model.Build(doc, check.Options{})
	require.NoError(t, err)
	s, err := write(m, "p")
	require.NoError(t, err)
	code, err := finish(s.code)
	require.NoError(t, err)
	return s, string(code)
}

func TestReadBackRefusesPlantedFaults(t *testing.T) {
	s, code := emitted(t, "binomial.md")
	require.NoError(t, s.readBack([]byte(code)))
	for _, fault := range []struct{ name, old, with, want string }{
		{"lost parenthesis", "* (1.0 - d.p)", "* 1.0 - d.p", "Binomial.Variance differs at"},
		{"wrong constant in the constructor", "h2 := rt.LogOf(p)", "h2 := rt.LogOfComplement(p)", "Binomial.LogProb differs at"},
		{"wrong sign in the last attempt", "prec.Exact(n).Plus(-x)", "prec.Exact(n).Plus(x)", "Binomial.LogProb differs at"},
		{"wrong case", "if p == 0 && x == 0 {", "if p == 0 {", "Binomial.LogProb differs at"},
		{"ill-typed", "rt.LogOf(p)", "rt.LogOf(p, p)", "too many arguments"},
	} {
		t.Run(fault.name, func(t *testing.T) {
			require.Contains(t, code, fault.old)
			err := s.readBack([]byte(strings.Replace(code, fault.old, fault.with, 1)))
			assert.ErrorAs(t, err, new(*UnprovedError))
			assert.ErrorContains(t, err, fault.want)
		})
	}
}

func TestReadBackCoversTheEntriesOfVectors(t *testing.T) {
	s, code := emitted(t, "dirichlet.md")
	require.NoError(t, s.readBack([]byte(code)))
	require.Contains(t, code, "d.alpha[j]")
	assert.ErrorContains(t, s.readBack([]byte(strings.ReplaceAll(code, "d.alpha[j]", "d.alpha[0]"))), "differs at")
}

func TestReadBackCoversTheQuickWaysToFillASlice(t *testing.T) {
	for _, fault := range []struct{ document, old, with, want string }{
		{"normal.md", "dst[1] = v2", "dst[1] = v1", "Normal.LogProbGradient differs at"},
		{"dirichlet.md", "rt.Fill(dst, d.alpha, h2)", "rt.Fill(dst, d.alpha, 2*h2)", "Dirichlet.Mean differs at"},
		{"dirichlet.md", "rt.FillSquare(dst, d.alpha, h4)", "rt.FillSquare(dst, d.alpha, h3)", "Dirichlet.Covariance differs at"},
		{"dirichlet.md", "l := j\n", "l := 0\n", "Dirichlet.Covariance differs at"},
		{"dirichlet.md", "if d.heavy {", "if !d.heavy {", "Dirichlet.LogProb"},
		{"multinomial.md", "dst[j] = v\n", "dst[j] = v + 1\n", "differs at"},
	} {
		s, code := emitted(t, fault.document)
		require.Contains(t, code, fault.old)
		assert.ErrorContains(t, s.readBack([]byte(strings.ReplaceAll(code, fault.old, fault.with))), fault.want)
	}
}

func TestReadBackKnowsTheRoundedConstantsOfConditions(t *testing.T) {
	_, err := generate(t, "Let $1/3 < x < \\pi/2$.\n\n<!-- ergo: func Tangent -->\n$$\\tan x$$\n")
	assert.NoError(t, err)
}
