package rt

import (
	"math"
	"unsafe"
)

// A Curve is a function that, for Low < x < High, is
//
//	constant + Slope·x + Σ Weight·log|x − Root| + Weight·((x − Center)/Width)².
//
// It has at most two terms besides the slope, or else one log and Inverse/(x − Root). They may be huge and cancel, so they are not added up as written. The
// curve is expanded about a point near its peak: the scalar function gives the
// value there, the slopes of the terms are summed once in twice the precision,
// and each lane adds only how far each term bends away from its tangent.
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

func (t LogTerm) weight() wide { return wideSum(t.Weight, t.Plus) }

// A SquareTerm is Weight·((x − Center)/Width)². The zero SquareTerm is 0.
type SquareTerm struct{ Weight, Center, Width float64 }

// Eval sets dst[i] = scalar(xs[i]), where scalar is the curve and is also right outside its range.
// The slices have the same length, and may be the same slice.
func (c Curve) Eval(dst, xs []float64, scalar func(float64) float64) {
	square := c.Square != SquareTerm{}
	if !square {
		c.Square.Width = 1
	}
	if len(c.Logs) > 2 || len(c.Logs) == 2 && square || c.Inverse != 0 && (len(c.Logs) != 1 || square || c.Slope != 0) {
		panic("rt: a Curve has too many terms")
	}
	pivot := c.peak()
	level, slope := scalar(pivot), c.slopeAt(pivot)
	levelShare := roundedError * math.Abs(level) / tolerance
	b := NewBatch(dst, xs, c.Low, c.High)
	if c.Rounded {
		steepness := math.Abs(c.Slope)
		for _, term := range c.Logs {
			steepness += math.Abs(term.weight().high / (pivot - term.Root))
		}
		b.low, b.high = max(b.low, pivot-tolerance/2/steepness), min(b.high, pivot+tolerance/2/steepness)
	}
	if square && math.Abs(c.Square.Weight) < 0x1p-1022 || c.Inverse != 0 && math.Abs(pivot-c.Logs[0].Root) > 0x1p500 {
		b.low = b.high // the weight has underflowed, or 1/(x − Root) might
	}
	var logs [2]struct{ weight, root, scale float64 }
	for j, term := range c.Logs {
		reach := pivot - term.Root
		logs[j].weight, logs[j].root, logs[j].scale = exactWeight(term.weight().high), term.Root, 1/reach
		// Keep (x − Root)/reach where the kernels' log is right.
		near, far := math.FMA(reach, 0x1p-1000, term.Root), math.FMA(reach, 0x1p1000, term.Root)
		b.low, b.high = max(b.low, min(near, far)), min(b.high, max(near, far))
	}
	p, q := logs[0], logs[1]
	for b.Next() {
		switch n, good := b.lanes(), b.good[:]; {
		case c.Inverse != 0:
			inverseLanes(n, b.dst, b.xs, good, b.low, b.high, level, levelShare, pivot, slope, -p.weight, p.root, pivot-p.root)
		case len(c.Logs) == 0:
			parabolaLanes(n, b.dst, b.xs, good, b.low, b.high, level, levelShare, pivot, slope, c.Square.Weight, 1/c.Square.Width)
		case len(c.Logs) == 2:
			twoLogsLanes(n, b.dst, b.xs, good, b.low, b.high, level, levelShare, pivot, slope, p.weight, p.root, p.scale, q.weight, q.root, q.scale)
		case square:
			logAndSquareLanes(n, b.dst, b.xs, good, b.low, b.high, level, levelShare, pivot, slope, c.Square.Weight, 1/c.Square.Width, p.weight, p.root, p.scale)
		default:
			oneLogLanes(n, b.dst, b.xs, good, b.low, b.high, level, levelShare, pivot, slope, p.weight, p.root, p.scale)
		}
		b.mend(scalar)
	}
}

// exactWeight is NaN from 2⁵² on, where a weight such as α − 1 has lost the 1 and no lane can be trusted.
func exactWeight(weight float64) float64 { return pick(math.Abs(weight) < 0x1p52, weight, math.NaN()) }

// peak is where the slope vanishes, if that takes no more than a quadratic, and otherwise an end.
// Any point would give the right values; a poor one sends more lanes to the scalar function.
func (c Curve) peak() float64 {
	if c.Inverse != 0 {
		return c.Logs[0].Root + c.Inverse/c.Logs[0].weight().high
	}
	// The slope in y = (x − Center)/Width is the ratio of these polynomials.
	center, width := c.Square.Center, c.Square.Width
	num, den := [3]float64{c.Slope * width, 2 * c.Square.Weight}, [3]float64{1}
	for _, term := range c.Logs {
		weight, root := term.weight().high, (term.Root-center)/width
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
		slope := wide{high: c.Inverse}.over(wideSum(x, -c.Logs[0].Root)).plus(c.Logs[0].weight().times(-1))
		return slope.high + slope.low
	}
	s, width := c.Square, wide{high: c.Square.Width}
	slope := wideSum(x, -s.Center).over(width).over(width).times(2 * s.Weight).plus(wide{high: c.Slope})
	for _, term := range c.Logs {
		slope = slope.plus(term.weight().over(wideSum(x, -term.Root)))
	}
	return slope.high + slope.low
}

// Simplex sets dst[i] = scalar(row i of xs), where on the simplex scalar is
// constant + Σ weights[k]·log x[k]. It works as [Curve.Eval] does.
// dst may be the start of xs.
func Simplex(dst, xs, weights []float64, scalar func([]float64) float64) {
	width := len(weights)
	CheckBatch(dst, xs, width)
	pivot, multiplier := simplexPeak(weights)
	level := scalar(pivot)
	levelError := roundedError * math.Abs(level)
	var room [3*blockSize + 3]float64
	work := room[-uintptr(unsafe.Pointer(&room))%32/8:] // a vector that straddles two cache lines costs double
	sum, bulk, total := work[:blockSize], work[blockSize:2*blockSize], work[2*blockSize:3*blockSize]
	for len(dst) > 0 {
		size := min(len(dst), blockSize)
		clear(room[:])
		for k, weight := range weights {
			// The slopes all drop by the multiplier, which is put back below for the sum of the steps.
			slope := math.FMA(-multiplier, pivot[k], weight)
			columnLanes(size&^(vectorStep-1), sum, bulk, total, xs[k:], width, pivot[k], 1/pivot[k], exactWeight(weight), slope, multiplier)
		}
		for i := range size {
			excess := total[i] - 1
			shift := float64(multiplier * excess)
			value := level + (sum[i] + shift)
			err := levelError + float64(termError*(bulk[i]+math.Abs(shift)))
			if !(excess*excess < simplexTolerance*simplexTolerance/2 && (err < tolerance*math.Abs(value) || err < tolerance)) {
				value = scalar(xs[i*width:][:width])
			}
			dst[i] = value
		}
		dst, xs = dst[size:], xs[size*width:]
	}
}

// simplexPeak is a point near the peak whose coordinates add up to exactly 1, and the Lagrange multiplier there.
func simplexPeak(weights []float64) (pivot []float64, multiplier float64) {
	largest := 0
	for k, weight := range weights {
		multiplier += max(weight, 1)
		if weight > weights[largest] {
			largest = k
		}
	}
	pivot, rest := make([]float64, len(weights)), 1.0
	for k, weight := range weights {
		if k != largest {
			pivot[k] = math.Ceil(max(weight, 1)/multiplier*0x1p53) / 0x1p53
			rest -= pivot[k]
		}
	}
	pivot[largest] = rest
	return pivot, multiplier
}

// A wide number is the sum of its parts, which gives it about 106 bits.
type wide struct{ high, low float64 }

func wideSum(a, b float64) wide {
	sum := a + b
	part := sum - a
	return wide{sum, (a - (sum - part)) + (b - part)}
}

func (a wide) plus(b wide) wide {
	sum := wideSum(a.high, b.high)
	return wide{sum.high, sum.low + a.low + b.low}
}

func (a wide) times(b float64) wide {
	product := float64(a.high * b)
	return wide{product, math.FMA(a.low, b, math.FMA(a.high, b, -product))}
}

func (a wide) over(b wide) wide {
	q := a.high / b.high
	return wide{q, math.FMA(-q, b.low, math.FMA(-q, b.high, a.high)+a.low) / b.high}
}
