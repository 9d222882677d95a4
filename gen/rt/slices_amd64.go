//go:build amd64 && !purego

package rt

// sumOfLogsAVX2 takes n ≥ 4 terms. It gives the weight of c alone, and the greatest size of an exponent in x.
//
//go:noescape
func sumOfLogsAVX2(n int, c, x, table *float64, shift float64) (hi, lo, weight, octave float64)
