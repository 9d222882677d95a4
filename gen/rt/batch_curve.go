package rt

import (
	"cmp"
	"math"
	"unsafe"
)

// A Curve is a function that, for Low < x < High, is
//
//	constant + Slope·x + Σ Weight·log|x − Root| + Weight·((x − Center)/Width)².
//
// It has at most two terms besides the slope, or else one log and Inverse/(x − Root). The scalar
// function gives its value at a pivot near the peak. Light terms are then added up as a [Split].
// Heavy ones would cancel too far, so their slopes at the pivot are summed once in twice the
// precision, and each lane adds only how far each term bends away from its tangent.
type Curve struct {
	Low, High float64
	Slope     float64
	Logs      []LogTerm
	Square    SquareTerm
	Inverse   float64
	// Rounded says that the slope or a weight is not exact. The slopes then do not
	// quite cancel, and only lanes near the peak stand.
	Rounded bool
}

// A LogTerm is (Weight + Plus)·log|x − Root|. The weight may come in two parts so that it is not rounded.
type LogTerm struct{ Weight, Root, Plus float64 }

func (t LogTerm) weight() Fine { return Sum(t.Weight, t.Plus) }

// A SquareTerm is Weight·((x − Center)/Width)². The zero SquareTerm is 0.
type SquareTerm struct{ Weight, Center, Width float64 }

// Eval sets dst[i] = scalar(xs[i]), where scalar is the curve and is also right outside its range.
// The slices have the same length, and may be the same slice.
func (c Curve) Eval(dst, xs []float64, scalar func(float64) float64) {
	square := c.Square != SquareTerm{}
	if len(c.Logs) > 2 || len(c.Logs) == 2 && square || c.Inverse != 0 && (len(c.Logs) != 1 || square || c.Slope != 0) {
		panic("rt: a Curve has too many terms")
	}
	b, pivot := NewBatch(dst, xs, c.Low, c.High), c.peak()
	level := scalar(pivot)
	if constant, ok := c.constant(pivot, level); ok {
		c.inSplits(&b, pivot, level, constant, scalar)
		return
	}
	if square && math.IsNaN(InRange(c.Square.Weight*0x1p8)) || c.Inverse != 0 && math.Abs(pivot-c.Logs[0].Root) > 0x1p500 {
		b.low = b.high // the square or 1/(x − Root) might underflow
	}
	c.byBends(&b, pivot, level, scalar)
}

// constant is that term of the curve, and whether the logs and the slope can be added to it as a [Split].
func (c Curve) constant(pivot, level float64) (constant Split, ok bool) {
	if c.Rounded || c.Inverse != 0 || c.Square != (SquareTerm{}) {
		return constant, false
	}
	constant = SplitOf(level).Sub(SplitProduct(c.Slope, pivot))
	for _, term := range c.Logs {
		reach := Sum(pivot, -term.Root).Abs()
		if !Integral(term.Root) || math.Abs(term.Root)+reach.hi > 0x1p30 || reach.hi < 0x1p-900 {
			return constant, false
		}
		constant = constant.Sub(reach.Logarithm().Times(term.weight().Factor()))
	}
	return constant, constant.isLight()
}

func (c Curve) inSplits(b *Batch, pivot, level float64, constant Split, scalar func(float64) float64) {
	for _, term := range c.Logs {
		b.keepWithin(term.Root, math.Copysign(1, pivot-term.Root), 0x1p-1000, 0x1p50)
	}
	var room twoBlocks
	for sum := room.aligned(); b.Next(); b.mend(scalar) {
		n, from := b.lanes(), zeros.aligned()
		for _, term := range c.Logs {
			term.addSplit(n, sum, from, b.xs, math.Copysign(1, pivot-term.Root))
			from = sum
		}
		lineLanes(n, b.dst, b.xs, b.good[:], b.low, b.high, constant.lo, shareOf(level)+lightShare, from, constant.hi, c.Slope)
	}
}

// addSplit sets n Splits in sum to those in from, plus t. The sign is that of x − Root.
func (t LogTerm) addSplit(n int, sum, from, x []float64, sign float64) {
	weight := t.weight().Factor()
	splitLogLanes(n, sum, from, x, unsafe.Slice(&logTable[0].hi, 2*len(logTable)), sign, sign*t.Root, weight.hi, weight.lo)
}

// bendWeight is NaN from 2⁵² on, where twice the precision no longer serves for the slopes.
func (t LogTerm) bendWeight() float64 {
	return pick(math.Abs(t.weight().hi) < 0x1p52, t.weight().hi, math.NaN())
}

func (c Curve) byBends(b *Batch, pivot, level float64, scalar func(float64) float64) {
	slope, steepness := c.slopeAt(pivot), math.Abs(c.Slope)
	for _, term := range c.Logs {
		steepness += math.Abs(term.weight().hi / (pivot - term.Root))
		b.keepWithin(term.Root, pivot-term.Root, 0x1p-1000, 0x1p1000)
	}
	if c.Rounded {
		b.keepWithin(pivot, tolerance/2/steepness, -1, 1)
	}
	var room twoBlocks
	for sum := room.aligned(); b.Next(); b.mend(scalar) {
		n, from := b.lanes(), zeros.aligned()
		if c.Inverse != 0 {
			term := c.Logs[0]
			inverseLanes(n, b.dst, b.xs, b.good[:], b.low, b.high, level, shareOf(level), pivot, slope, -term.bendWeight(), term.Root, pivot-term.Root)
			continue
		}
		for _, term := range c.Logs {
			bendLanes(n, sum, from, b.xs, pivot, term.Root, 1/(pivot-term.Root), term.bendWeight())
			from = sum
		}
		parabolaLanes(n, b.dst, b.xs, b.good[:], b.low, b.high, level, shareOf(level), from, pivot, slope, c.Square.Weight, 1/cmp.Or(c.Square.Width, 1))
	}
}

// peak is where the slope vanishes, if that takes no more than a quadratic, and otherwise an end.
// Any point would give the right values; a poor one sends more lanes to the scalar function.
func (c Curve) peak() float64 {
	if c.Inverse != 0 {
		return c.Logs[0].Root + c.Inverse/c.Logs[0].weight().hi
	}
	if s := c.Square; len(c.Logs) == 0 && c.Slope == 0 && c.Low < s.Center && s.Center < c.High {
		return s.Center
	}
	// The slope in y = (x − Center)/Width is the ratio of these polynomials.
	center, width := c.Square.Center, cmp.Or(c.Square.Width, 1)
	num, den := [3]float64{c.Slope * width, 2 * c.Square.Weight}, [3]float64{1}
	for _, term := range c.Logs {
		weight, root := term.weight().hi, (term.Root-center)/width
		if term.Root == c.Low || term.Root == c.High {
			weight = max(weight, 1) // keeps the peak off an end where the log is infinite
		}
		for j := 2; j >= 0; j-- {
			num[j], den[j] = math.FMA(weight, den[j], -root*num[j]), float64(-root*den[j])
			if j > 0 {
				num[j], den[j] = num[j]+num[j-1], den[j]+den[j-1]
			}
		}
	}
	roots := [2]float64{-num[0] / num[1], math.NaN()}
	if num[2] != 0 {
		q := -(num[1] + math.Copysign(math.Sqrt(math.FMA(num[1], num[1], -4*num[2]*num[0])), num[1])) / 2
		roots = [2]float64{q / num[2], num[0] / q}
	}
	for _, y := range roots {
		if x := math.FMA(y, width, center); c.Low < x && x < c.High {
			return x
		}
	}
	return pick(math.IsInf(c.Low, 0), c.High, c.Low)
}

// slopeAt is the derivative in x, or with an inverse in the ratio of that term to its value at x.
func (c Curve) slopeAt(x float64) float64 {
	if c.Inverse != 0 {
		return Exact(c.Inverse).Div(Sum(x, -c.Logs[0].Root)).Sub(c.Logs[0].weight()).hi
	}
	slope := Exact(c.Slope)
	if s, width := c.Square, Exact(c.Square.Width); s.Weight != 0 && x != s.Center {
		slope = Sum(x, -s.Center).Div(width).Div(width).Scale(2 * s.Weight).Plus(c.Slope)
	}
	for _, term := range c.Logs {
		slope = slope.Add(term.weight().Div(Sum(x, -term.Root)))
	}
	return slope.hi
}
