package rt

import "math"

// Counts sets dst[i] = scalar(xs[i]), for inputs that are mostly whole numbers. Counts
// repeat, so it keeps a table of the values that it has computed during the call.
// The slices have the same length, and may be the same slice.
func Counts(dst, xs []float64, scalar func(float64) float64) {
	CheckBatch(dst, xs, 1)
	if len(xs) >= 48 { // enough to pay for clearing the table
		lookUp(dst, xs, scalar)
		return
	}
	for i, x := range xs {
		dst[i] = scalar(x)
	}
}

func lookUp(dst, xs []float64, scalar func(float64) float64) {
	const slots = 512
	var table [2 * slots]float64 // a key and its value to a slot
	table[1] = scalar(0)         // The other empty slots say 0 too, but 0 never looks there.
	remembered := func(x float64) float64 {
		slot := math.Float64bits(x+0x1p51) & (2 * (slots - 1)) // twice the last binary digits of a whole number
		if table[slot] != x {
			table[slot], table[slot+1] = x, scalar(x)
		}
		return table[slot+1]
	}
	first := min(len(xs), blockSize) // These fill the table.
	for i, x := range xs[:first] {
		dst[i] = remembered(x)
	}
	for b := NewBatch(dst[first:], xs[first:], 0, 0); b.Next(); {
		lookUpLanes(b.lanes(), b.dst, b.xs, table[:], b.good[:])
		b.mend(remembered)
	}
}
