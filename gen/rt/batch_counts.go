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
	var table [slots]struct {
		bits  uint64
		value float64
	}
	table[0].value = scalar(0) // The other empty slots say 0 too, but 0 never looks there.
	dst = dst[:len(xs)]
	for i := uint(0); i < uint(len(xs)); i++ {
		// The hits have a loop with no call in it, which the compiler keeps in registers.
		for ; i < uint(len(xs)); i++ {
			slot := &table[lowBits(xs[i])%slots]
			if slot.bits != math.Float64bits(xs[i]) {
				break
			}
			dst[i] = slot.value
		}
		if i < uint(len(xs)) {
			slot := &table[lowBits(xs[i])%slots]
			slot.bits, slot.value = math.Float64bits(xs[i]), scalar(xs[i])
			dst[i] = slot.value
		}
	}
}

// lowBits ends in the binary digits of a whole number below 2⁵².
func lowBits(x float64) uint64 { return math.Float64bits(x + 0x1p52) }
