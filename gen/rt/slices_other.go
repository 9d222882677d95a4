//go:build !amd64 || purego

package rt

func sumOfLogsAVX2(n int, c, x, table *float64, shift float64) (hi, lo, weight float64) {
	panic("rt: no AVX2")
}

func sumOfLogGammasAVX2(n int, x, table *float64) (hi, lo, weight float64) { panic("rt: no AVX2") }

func sumAVX2(n int, x *float64) (hi, lo, size float64) { panic("rt: no AVX2") }

func outsideAVX2(n int, x *float64, low, high float64) float64 { panic("rt: no AVX2") }

func productsAVX2(rows, n int, dst, y, x *float64, factor float64) { panic("rt: no AVX2") }
