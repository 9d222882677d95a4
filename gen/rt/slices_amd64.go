//go:build amd64 && !purego

package rt

// sumOfLogsAVX2 takes n ≥ 4 terms. It gives the weight of c alone, and the greatest size of an exponent in x.
//
//go:noescape
func sumOfLogsAVX2(n int, c, x, table *float64, shift float64) (hi, lo, weight, octave float64)

// sumOfLogGammasAVX2 takes n ≥ 4 terms. It gives a negative weight if one of them is not in the table.
//
//go:noescape
func sumOfLogGammasAVX2(n int, x, table *float64) (hi, lo, weight float64)
