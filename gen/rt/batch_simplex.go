package rt

import "math"

// Simplex sets dst[i] = scalar(row i of xs), where on the simplex scalar is
// constant + Σ (weights[k] + plus)·log x[k]. It works as [Curve.Eval] does.
// dst may be the start of xs.
func Simplex(dst, xs, weights []float64, plus float64, scalar func([]float64) float64) {
	width := len(weights)
	CheckBatch(dst, xs, width)
	pivot, multiplier := simplexPeak(weights, plus)
	level := scalar(pivot)
	constant := SplitOf(level).Sub(SumOfLogs(weights, pivot, plus))
	var (
		room [2]twoBlocks
		good marks
	)
	sum, column := room[0].aligned(), room[1].aligned()
	for len(dst) > 0 {
		size := min(len(dst), blockSize)
		n, from, earlier := size&^(vectorStep-1), zeros.aligned(), zeros.aligned()
		for k, weight := range weights {
			columnLanes(n, column, earlier, xs[k:], xs[min((width+k-1)*blockSize, len(xs)):], width)
			if term := (LogTerm{Weight: weight, Plus: plus}); constant.isLight() {
				term.addSplit(n, sum, from, column, 1)
			} else {
				// The slopes all drop by the multiplier, which is put back below for the sum of the steps.
				slope := term.weight().Sub(Product(multiplier, pivot[k])).hi / pivot[k]
				tangentLanes(n, sum, from, column, pivot[k], slope, multiplier)
				bendLanes(n, sum, sum, column, pivot[k], 0, 1/pivot[k], term.bendWeight())
			}
			from, earlier = sum, column
		}
		const low, high = 1 - 0.7*simplexTolerance, 1 + 0.7*simplexTolerance
		if total := column[blockSize:]; constant.isLight() {
			lineLanes(n, sum, total, good[:], low, high, constant.lo, shareOf(level)+lightShare, sum, constant.hi, 0)
		} else {
			parabolaLanes(n, sum, total, good[:], low, high, level, shareOf(level), sum, 1, multiplier, 0, 0)
		}
		for i := range good.missing(size) {
			sum[i] = scalar(xs[i*width:][:width])
		}
		copy(dst, sum[:size])
		dst, xs = dst[size:], xs[size*width:]
	}
}

// simplexPeak is a point near the peak whose coordinates add up to exactly 1, and the Lagrange multiplier there.
func simplexPeak(weights []float64, plus float64) (pivot []float64, multiplier float64) {
	largest := 0
	for k, weight := range weights {
		multiplier += max(weight+plus, 1)
		if weight > weights[largest] {
			largest = k
		}
	}
	pivot, rest := make([]float64, len(weights)), 1.0
	for k, weight := range weights {
		if k != largest {
			pivot[k] = math.Ceil(max(weight+plus, 1)/multiplier*0x1p53) / 0x1p53
			rest -= pivot[k]
		}
	}
	pivot[largest] = rest
	return pivot, multiplier
}
