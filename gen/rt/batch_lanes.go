package rt

import "math"

// Lanes are a block of numbers, each with a running estimate of its rounding
// error, by which [Batch.Store] knows what to trust. Every operation works in
// place and returns its receiver.
type Lanes struct {
	value, err [blockSize]float64
	n          int
}

// Load sets v to the inputs of b's block.
func (v *Lanes) Load(b *Batch) *Lanes {
	v.n = copy(v.value[:], b.xs[:b.lanes()])
	clear(v.err[:v.n])
	return v
}

// Shift adds c, which is exact.
func (v *Lanes) Shift(c float64) *Lanes { return v.affine(1, c, 0, 0) }

// Scale multiplies by c, which is exact.
func (v *Lanes) Scale(c float64) *Lanes { return v.affine(c, 0, 0, 0) }

// Plus adds c, which was rounded.
func (v *Lanes) Plus(c float64) *Lanes {
	return v.affine(1, c, 0, roundedError*max(math.Abs(c), 0x1p-1022))
}

// Times multiplies by c, which was rounded.
func (v *Lanes) Times(c float64) *Lanes { return v.affine(c, 0, max(math.Abs(c), 0x1p-1022), 0) }

func (v *Lanes) affine(scale, shift, scaleError, shiftError float64) *Lanes {
	affineLanes(v.n, v.value[:], v.err[:], scale, shift, scaleError, shiftError)
	return v
}

// Add adds w.
func (v *Lanes) Add(w *Lanes) *Lanes {
	addLanes(v.n, v.value[:], v.err[:], w.value[:], w.err[:])
	return v
}

// Mul multiplies by w.
func (v *Lanes) Mul(w *Lanes) *Lanes {
	mulLanes(v.n, v.value[:], v.err[:], w.value[:], w.err[:])
	return v
}

// Square sets v to v².
func (v *Lanes) Square() *Lanes { return v.Mul(v) }

// Invert sets v to 1/v.
func (v *Lanes) Invert() *Lanes {
	invertLanes(v.n, v.value[:], v.err[:])
	return v
}

// Abs sets v to |v|.
func (v *Lanes) Abs() *Lanes {
	absLanes(v.n, v.value[:])
	return v
}

// Log sets v to log v.
func (v *Lanes) Log() *Lanes {
	logLanes(v.n, v.value[:], v.err[:])
	return v
}

// Log1p sets v to log(1 + v).
func (v *Lanes) Log1p() *Lanes {
	log1pLanes(v.n, v.value[:], v.err[:])
	return v
}

// Exp sets v to exp v.
func (v *Lanes) Exp() *Lanes {
	expLanes(v.n, v.value[:], v.err[:])
	return v
}
