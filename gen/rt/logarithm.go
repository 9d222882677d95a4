package rt

import "math"

// A Logarithm is the logarithm of a float, to within 2^-60. Its high part is a multiple of 2^-16, so that its
// product with that of a [Factor] is exact. Its low part is NaN for what has no logarithm or is not normal.
type Logarithm pair

type pair struct{ hi, lo float64 }

// log 2 = ln2Hi + ln2Lo, with ln2Hi a multiple of 2^-16.
const (
	ln2Hi = 45426.0 / 65536
	ln2Lo = math.Ln2 - ln2Hi
)

// octaveTable holds the logarithm of the power of 2 that has a given sign and exponent. The top
// octave is left out, since two numbers in it overflow when they are added.
var octaveTable [4096]Logarithm

func init() {
	for i := range octaveTable {
		if k := float64(i - 1023); i > 0 && i < 2046 {
			octaveTable[i] = Logarithm{k * ln2Hi, k * ln2Lo}
		} else {
			octaveTable[i].lo = nan()
		}
	}
}

// A number x is first rounded to a number t with 10 bits after its leading one, whose
// logarithm comes from the two tables. Then log(x/t) = 2 atanh s, with s = (x − t)/(x + t).
// As |s| ≤ 2^-12, two terms of the series suffice. LogOf and LogOfComplement each write
// this out, which just keeps them within the compiler's budget for inlining.

// LogOf is log x.
func LogOf(x float64) (l Logarithm) {
	i := (math.Float64bits(x) + 1<<41) >> 42
	t := math.Float64frombits(i << 42)
	l, x = octaveTable[i>>10], (x-t)/(x+t)
	return Logarithm{l.hi + logTable[i&1023].hi, l.lo + logTable[i&1023].lo + x*(x*x*(2.0/3)+2)}
}

// LogOfComplement is log(1 − x), for x ≥ 0.
func LogOfComplement(x float64) (l Logarithm) {
	i := (math.Float64bits(1-x) + 1<<41) >> 42
	t := math.Float64frombits(i << 42)
	l, x = octaveTable[i>>10], (1-t-x)/(1-x+t)
	return Logarithm{l.hi + logTable[i&1023].hi, l.lo + logTable[i&1023].lo + x*(x*x*(2.0/3)+2)}
}

// nearestLog is the t for x, and its logarithm in two parts.
func nearestLog(x float64) (t float64, octave, row Logarithm) {
	i := (math.Float64bits(x) + 1<<41) >> 42
	return math.Float64frombits(i << 42), octaveTable[i>>10], logTable[i&1023]
}

// Logarithm is log a.
func (a Fine) Logarithm() Logarithm {
	if a.err > 0x1p-62*a.hi || a.err != a.err {
		return Logarithm{lo: nan()}
	}
	t, octave, row := nearestLog(a.hi)
	s := (a.hi - t + a.lo) / (a.hi + t)
	return Logarithm{octave.hi + row.hi, octave.lo + row.lo + 2*s + s*s*(s*(2.0/3))}
}

// Log is log a. Unlike [math.Log] on amd64, it is right on subnormal numbers.
func (a Fine) Log() Fine {
	if !(a.err <= a.hi/2) {
		return Fine{hi: nan()}
	}
	var scale Logarithm
	if a.hi < 0x1p-900 {
		a, scale = Fine{a.hi * 0x1p200, a.lo * 0x1p200, a.err * 0x1p200}, octaveTable[1023-200]
	}
	t, octave, row := nearestLog(a.hi)
	d, inverse := a.hi-t, 1/t
	r := float64(d * inverse)
	square := r * r
	curve := square * (r*(1.0/3) - 0.5 + square*(r*0.2-0.25-square*(1.0/6)))
	small := (math.FMA(-r, t, d) + a.lo) * inverse * (1 - r + square)
	s, lo := Sum(octave.hi+scale.hi+row.hi, r), octave.lo+scale.lo
	rounding := 0x1p-51 * (math.Abs(lo) + math.Abs(row.lo) + square + math.Abs(small))
	return joined(s.hi, s.lo+small+curve+(lo+row.lo), rounding+2.01*a.err*inverse)
}

// Round is l to within four units, where it is the logarithm of an exact number.
func (l Logarithm) Round() float64 { return l.hi + l.lo }

// Split is l as a [Split].
func (l Logarithm) Split() Split { return Split{l.hi, l.lo, 1} }

// Times is l·f.
func (l Logarithm) Times(f Factor) Split {
	return Split{f.hi * l.hi, f.lo*l.hi + f.whole*l.lo, f.weight}
}

// TimesCount is l·k, for k ≥ 0 a multiple of 2^-14.
func (l Logarithm) TimesCount(k float64) Split { return Split{k * l.hi, k * l.lo, k} }

// TimesOrZero is like Times, with 0·log 0 = 0.
func (l Logarithm) TimesOrZero(f Factor) Split {
	if f.weight == 0 {
		return Split{}
	}
	return l.Times(f)
}

// TimesLog is a·log u, with 0·log 0 = 0.
func (a Fine) TimesLog(u Fine) Fine {
	if a == (Fine{}) {
		return a
	}
	return u.Log().Mul(a)
}
