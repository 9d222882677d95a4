package rt

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"runtime"
	"unsafe"
)

//go:generate go run -C internal/asm . ../..

const (
	blockSize  = 256 // lanes; a few blocks fit in the first-level cache together
	vectorStep = 4   // lanes that a kernel takes at a time

	// A lane stands if its estimated error, in units of 2⁻⁵³, is below tolerance·max(|value|, 1).
	// That is 16 units of 2⁻⁵². Any other lane is computed again by the scalar function.
	tolerance = 32

	// roundedError is the error, relative and in units of 2⁻⁵³, allowed for a constant that was computed.
	roundedError = 3
)

// Wide reports whether a batch of n values is faster in blocks than one by one.
// That takes enough of them, and a processor that multiplies and adds in one instruction.
func Wide(n int) bool { return n >= 16 && (hasAVX2 || runtime.GOARCH == "arm64") }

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
	good      marks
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
	mended := 0
	for i := range b.good.missing(b.size) {
		b.dst[i] = scalar(b.xs[i])
		mended++
	}
	if mended > blockSize/2 {
		for end := min(len(b.xs), 16*blockSize); b.size < end; b.size++ {
			b.dst[b.size] = scalar(b.xs[b.size])
		}
	}
}

// keepWithin narrows the range of b to between origin + from·unit and origin + to·unit.
func (b *Batch) keepWithin(origin, unit, from, to float64) {
	from, to = math.FMA(unit, from, origin), math.FMA(unit, to, origin)
	b.low, b.high = max(b.low, min(from, to)), min(b.high, max(from, to))
}

// shareOf is the part of the tolerance that a result of the scalar function uses up.
func shareOf(level float64) float64 { return roundedError * math.Abs(level) / tolerance }

// isLight reports whether a sum with the weight of s uses up no more than lightShare of the tolerance.
func (s Split) isLight() bool { return s.weight < maxWeight/4 && Finite(s.lo) }

const lightShare = 12.0 / tolerance // 4 units of 2⁻⁵³ at the pivot, 4 in the lane, and the last roundings

// twoBlocks are room for that many lanes.
type twoBlocks [2*blockSize + 3]float64

// zeros are what a sum starts from. Nothing writes to them.
var zeros twoBlocks

// aligned is the lanes, placed so that no vector straddles two cache lines, which costs double.
func (b *twoBlocks) aligned() []float64 { return b[-uintptr(unsafe.Pointer(b))%32/8:][:2*blockSize] }

// marks are the lanes of a block that a kernel vouches for, four to a byte.
type marks [blockSize / 4]uint8

// missing lists the lanes below size that have no mark, or that do not fill a vector.
func (m *marks) missing(size int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if size < blockSize {
			m[size/4] = 0
		}
		for start := 0; start < size; start += 32 {
			for gaps := 0x0f0f0f0f0f0f0f0f &^ binary.LittleEndian.Uint64(m[start/4:]); gaps != 0; gaps &= gaps - 1 {
				bit := bits.TrailingZeros64(gaps)
				if i := start + bit/8*4 + bit%8; i >= size || !yield(i) {
					return
				}
			}
		}
	}
}

func pick(holds bool, yes, no float64) float64 {
	if holds {
		return yes
	}
	return no
}
