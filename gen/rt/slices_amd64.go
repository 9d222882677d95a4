//go:build amd64 && !purego

package rt

// sumOfLogsAVX2 takes n ≥ 4 terms. It gives the weight of c alone, or NaN if an x has no logarithm in the tables.
//
//go:noescape
func sumOfLogsAVX2(n int, c, x, table *float64, shift float64) (hi, lo, weight float64)

// sumOfLogGammasAVX2 takes n ≥ 4 terms. It gives a negative weight if one of them is not in the table.
//
//go:noescape
func sumOfLogGammasAVX2(n int, x, table *float64) (hi, lo, weight float64)

// sumAVX2 takes n ≥ 4 terms. It also adds up the sizes that the low parts have had.
//
//go:noescape
func sumAVX2(n int, x *float64) (hi, lo, size float64)

// outsideAVX2 takes n ≥ 4 numbers. It gives 0 if all are strictly between low and high, and otherwise NaN.
//
//go:noescape
func outsideAVX2(n int, x *float64, low, high float64) float64

// productsAVX2 fills rows ≥ 1 rows of n ≥ 4 numbers with factor·y_j·x_k.
//
//go:noescape
func productsAVX2(rows, n int, dst, y, x *float64, factor float64)
