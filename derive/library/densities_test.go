package library

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLookupSeesThroughFonts(t *testing.T) {
	for spelling, want := range map[string]string{
		`\mathcal{N}`: "Normal", `{\rm Gam}`: "Gamma", `\operatorname{Bin}`: "Binomial", `\text{Log-normal}`: "LogNormal", "poisson": "Poisson",
	} {
		d := Lookup(spelling)
		require.NotNil(t, d, spelling)
		assert.Equal(t, want, d.Name)
	}
	assert.Nil(t, Lookup("n"), "a spelling keeps its case")
}

func TestNoSpellingHasTwoMeanings(t *testing.T) {
	for _, d := range Densities() {
		for _, spelling := range append([]string{d.Name}, d.Spellings...) {
			assert.Same(t, d, Lookup(spelling), spelling)
		}
	}
}
