//go:build amd64 && !purego

package rt

import (
	"math"
	"slices"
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
		for _, scale := range []float64{1, 1000} {
			dst := make([]float64, 64)
			Simplex(dst, rows, []float64{3.3 * scale, 0.7 * scale}, -1, func([]float64) float64 { return 0.5 })
			results[hasAVX2] = append(results[hasAVX2], dst...)
		}
		counts := slices.Repeat([]float64{3, 0, 515, 7, 2.5, -1, 9}, blockSize)
		Counts(counts, counts, math.Cbrt)
		results[hasAVX2] = append(results[hasAVX2], counts...)
	}
	assert.Equal(t, results[false], results[true])
}
