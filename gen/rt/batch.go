package rt

import (
	"encoding/binary"
	"fmt"
	"runtime"
)

//go:generate go run -C internal/asm . ../..

const (
	blockSize  = 256 // lanes; a few blocks fit in the first-level cache together
	vectorStep = 16  // lanes that a kernel takes at a time

	// A lane stands if its estimated error, in units of 2⁻⁵³, is below tolerance·max(|value|, 1).
	// That is 16 units of 2⁻⁵². Any other lane is computed again by the scalar function.
	tolerance = 32

	// roundedError is the error, relative and in units of 2⁻⁵³, allowed for a constant that was computed.
	roundedError = 3
	termError    = 6 // likewise, for a term of a curve
)

// Wide reports whether a batch of n values is faster in blocks than one by one.
// That takes enough of them, and a processor that multiplies and adds in one instruction.
func Wide(n int) bool { return n >= vectorStep && (hasAVX2 || runtime.GOARCH == "arm64") }

// CheckBatch panics unless xs holds one row of the given width for each element of dst.
func CheckBatch(dst, xs []float64, width int) {
	if len(xs) != len(dst)*width {
		panicBatch(len(dst), len(xs), width)
	}
}

func panicBatch(results, numbers, width int) {
	panic(fmt.Sprintf("LogProbs: len(xs) is %d, but len(dst) = %d needs %d", numbers, results, results*width))
}

// A Batch walks through the inputs of a function one block at a time.
//
//	for b := rt.NewBatch(dst, xs, 0, math.Inf(1)); b.Next(); {
//		b.Store(u.Load(&b).Log().Times(c), scalar)
//	}
type Batch struct {
	dst, xs   []float64 // from the start of the current block
	size      int       // of the current block
	low, high float64
	good      [blockSize / 4]uint8 // four lanes to a byte
}

// NewBatch prepares to set dst[i] = f(xs[i]), for an f that has one formula on low < x < high.
// The slices have the same length, and may be the same slice.
func NewBatch(dst, xs []float64, low, high float64) Batch {
	CheckBatch(dst, xs, 1)
	return Batch{dst: dst, xs: xs, low: low, high: high}
}

// Next moves to the next block, and reports whether there is one.
func (b *Batch) Next() bool {
	b.dst, b.xs = b.dst[b.size:], b.xs[b.size:]
	b.size = min(len(b.xs), blockSize)
	return b.size > 0
}

// lanes is how much of the block fills whole vectors. The rest is left to the scalar function.
func (b *Batch) lanes() int { return b.size &^ (vectorStep - 1) }

// Store writes v as the results of the block. Lanes that are out of range, or
// that lost digits on the way, get scalar(x).
func (b *Batch) Store(v *Lanes, scalar func(float64) float64) {
	finishLanes(b.lanes(), b.dst, b.xs, b.good[:], b.low, b.high, 0, 0, v.value[:], v.err[:])
	b.mend(scalar)
}

// mend computes the lanes that a kernel did not mark good. They still hold their input.
// If they are the most, the next blocks are likely to go the same way, and it takes them over.
func (b *Batch) mend(scalar func(float64) float64) {
	good, mended := &b.good, 0
	clear(good[b.lanes()/4:])
	for start := 0; start < b.size; start += 32 {
		if binary.LittleEndian.Uint64(good[start/4:]) == 0x0f0f0f0f0f0f0f0f {
			continue
		}
		for i := start; i < min(start+32, b.size); i++ {
			if good[i/4]>>(i%4)&1 == 0 {
				b.dst[i] = scalar(b.xs[i])
				mended++
			}
		}
	}
	if mended > blockSize/2 {
		for end := min(len(b.xs), 16*blockSize); b.size < end; b.size++ {
			b.dst[b.size] = scalar(b.xs[b.size])
		}
	}
}

func pick(holds bool, yes, no float64) float64 {
	if holds {
		return yes
	}
	return no
}
