//go:build amd64 && !purego

package rt

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAssemblyAndGoAgreeToTheBit(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this processor has no AVX2")
	}
	defer func() { hasAVX2 = true }()
	results := map[bool][]float64{}
	for _, hasAVX2 = range []bool{false, true} {
		for _, c := range batchCases {
			xs := c.inputs()
			c.batch(xs, xs, func(float64) float64 { return 0.5 })
			results[hasAVX2] = append(results[hasAVX2], xs...)
		}
		var rows []float64
		for i := range 64 {
			rows = append(rows, float64(i)/64, 1-float64(i)/64)
		}
		Simplex(rows[:64], rows, []float64{3.3, 0.7}, func([]float64) float64 { return 0.5 })
		results[hasAVX2] = append(results[hasAVX2], rows[:64]...)
	}
	assert.Equal(t, results[false], results[true])
}
