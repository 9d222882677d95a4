package density_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ergo/ergo/derive"
	"github.com/ergo/ergo/derive/density"
)

func BenchmarkDerive(b *testing.B) {
	for _, name := range []string{"Beta", "Gamma", "Normal", "LogNormal", "Weibull", "Kumaraswamy", "Binomial", "BetaBinomial"} {
		b.Run(name, func(b *testing.B) {
			words := []string{name, "mean", "variance", "mode", "entropy"}
			if strings.HasSuffix(name, "Binomial") {
				words = words[:3]
			}
			for b.Loop() {
				_, err := density.Request{}.Answer(derive.Prover{}, words, nil)
				require.NoError(b, err)
			}
		})
	}
}
