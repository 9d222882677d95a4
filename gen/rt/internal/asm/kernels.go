package main

import "slices"

// Lanes hold a value v and an estimate e of its absolute error, in units of 2⁻⁵³.
// One rounding adds |v| to e. An e of NaN marks a lane that left a kernel's range.
func defineKernels(o *output) {
	defineArithmetic(o)
	defineFunctions(o)
	defineCurves(o)
	defineSimplex(o)
}

const (
	smallestNormal = 0x1p-1022
	termError      = 6   // the error of a term of a curve, relative and in units of 2⁻⁵³
	tolerance      = 32  // as in package rt
	slots          = 512 // as in package rt
)

func floats(names ...string) []string { return typed(names, " float64") }
func blocks(names ...string) []string { return typed(names, " []float64") }

func typed(names []string, kind string) []string {
	for i := range names {
		names[i] += kind
	}
	return names
}

// rounded stores v, whose operands brought the error e, and counts its own rounding, underflow included.
func (k *kernel) rounded(v, e value) {
	k.store("v", v)
	k.store("e", k.add(k.atLeast(k.abs(v), k.number(smallestNormal)), e))
}

// relative passes on a relative error that is small enough for a first-order estimate.
func (k *kernel) relative(e value) value { return k.require(k.less(e, k.number(0x1p40)), e) }

func defineArithmetic(o *output) {
	o.define("affine", "sets v to v·scale + shift, where the two bring errors of their own.",
		append(blocks("v", "e"), floats("scale", "shift", "scaleError", "shiftError")...), func(k *kernel) {
			e := k.fma(k.abs(k.element("v")), k.param("scaleError"), k.param("shiftError"))
			e = k.fma(k.abs(k.param("scale")), k.element("e"), e)
			k.rounded(k.fma(k.element("v"), k.param("scale"), k.param("shift")), e)
		})
	o.define("add", "adds w to v.", blocks("v", "e", "w", "f"), func(k *kernel) {
		k.rounded(k.add(k.element("v"), k.element("w")), k.add(k.element("e"), k.element("f")))
	})
	o.define("mul", "multiplies v by w.", blocks("v", "e", "w", "f"), func(k *kernel) {
		v, w, e, f := k.element("v"), k.element("w"), k.element("e"), k.element("f")
		// The product of the errors is all that is left when both values have cancelled to 0.
		reach := k.fma(f, k.number(0x1p-53), k.abs(w))
		k.rounded(k.mul(v, w), k.fma(reach, e, k.mul(k.abs(v), f)))
	})
	o.define("invert", "sets v to 1/v.", blocks("v", "e"), func(k *kernel) {
		v := k.div(k.number(1), k.element("v"))
		size := k.abs(v)
		k.rounded(v, k.mul(k.relative(k.mul(size, k.element("e"))), size))
	})
	o.define("abs", "sets v to |v|.", blocks("v"), func(k *kernel) { k.store("v", k.abs(k.element("v"))) })
}

func defineFunctions(o *output) {
	logarithm := func(k *kernel, u, t value) {
		e := k.relative(k.div(k.element("e"), u))
		e = k.require(k.both(k.greater(u, k.number(smallestNormal)), k.less(u, k.number(0x1p1000))), e)
		v := k.log(u, t)
		k.rounded(v, k.fma(k.abs(v), k.number(0.5), e))
	}
	o.define("log", "sets v to log v.", blocks("v", "e"), func(k *kernel) {
		logarithm(k, k.element("v"), k.sub(k.element("v"), k.number(1)))
	})
	o.define("log1p", "sets v to log(1 + v).", blocks("v", "e"), func(k *kernel) {
		logarithm(k, k.add(k.element("v"), k.number(1)), k.element("v"))
	})
	o.define("exp", "sets v to exp v.", blocks("v", "e"), func(k *kernel) {
		v := k.exp(k.element("v"))
		e := k.mul(k.add(k.relative(k.element("e")), k.number(0.5)), v)
		k.rounded(v, k.require(k.less(k.abs(k.element("v")), k.number(700)), e))
	})
}

// frame is the parameters of a kernel that ends in [kernel.finish].
func frame(more ...[]string) []string {
	return slices.Concat(blocks("dst", "x"), marks, floats("low", "high", "level", "levelShare"), slices.Concat(more...))
}

var marks = []string{"good []uint8"}

// The slices sum and from hold two blocks. Those are the high and the low parts of Splits,
// or else values and their shares: the part of the tolerance that their errors use up.
func defineCurves(o *output) {
	const accepts = " in the lanes that it marks in good:\n// those with low < x < high and an error within tolerance. The others get x."
	o.define("finish", "sets dst to level + v,"+accepts, frame(blocks("v", "e")), func(k *kernel) {
		k.finish(k.element("v"), k.fma(k.element("e"), k.number(1.0/tolerance), k.param("levelShare")))
	})
	o.define("bend", "sets sum to from + weight·(log(1 + t) − t), for t = (x − pivot)·scale = (x − root)·scale − 1.",
		slices.Concat(blocks("sum", "from", "x"), floats("pivot", "root", "scale", "weight")), func(k *kernel) {
			x := k.load(k.element("x"))
			t := k.mul(k.sub(x, k.param("pivot")), k.param("scale"))
			k.accumulate(term{k.bend(k.mul(k.sub(x, k.param("root")), k.param("scale")), t), k.param("weight"), -1})
		})
	o.define("parabola", "sets dst to level + from + slope·(x − pivot) + weight·((x − pivot)·scale)²,"+accepts,
		frame(blocks("from"), floats("pivot", "slope", "weight", "scale")), func(k *kernel) {
			step := k.sub(k.element("x"), k.param("pivot"))
			z := k.mul(step, k.param("scale"))
			v, share := k.halves("from")
			k.finish(k.sum(v, k.add(k.param("levelShare"), share), term{step, k.param("slope"), 0}, term{k.mul(z, z), k.param("weight"), 1}))
		})
	o.define("inverse", "sets dst to level + weight·(log(1 + t) − t) + slope·t, for t = reach/(x − root) − 1,"+accepts,
		frame(floats("pivot", "slope", "weight", "root", "reach")), func(k *kernel) {
			x := k.element("x")
			scale := k.div(k.number(1), k.sub(x, k.param("root")))
			t, u := k.mul(k.sub(k.param("pivot"), x), scale), k.mul(scale, k.param("reach"))
			k.pause()
			k.finish(k.sum(k.number(0), k.param("levelShare"), term{k.bend(u, t), k.param("weight"), -1}, term{t, k.param("slope"), 0}))
		})
	o.define("splitLog", "sets sum to from + (onGrid + offGrid)·log(sign·x − root).",
		slices.Concat(blocks("sum", "from", "x", "table"), floats("sign", "root", "onGrid", "offGrid")), func(k *kernel) {
			hi, lo := k.splitLog(k.mul(k.param("sign"), k.element("x")), k.param("root"))
			k.prefetch("x")
			fromHi, fromLo := k.halves("from")
			weight := k.add(k.param("onGrid"), k.param("offGrid"))
			k.storeHalves("sum", k.fma(hi, k.param("onGrid"), fromHi), k.fma(lo, weight, k.fma(hi, k.param("offGrid"), fromLo)))
		})
	o.define("line", "sets dst to start + from + slope·x + level, where start is a high part,"+accepts,
		frame(blocks("from"), floats("start", "slope")), func(k *kernel) {
			hi, lo := k.halves("from")
			line := k.fma(k.element("x"), k.param("slope"), k.add(k.param("start"), hi))
			k.finish(k.add(line, lo), k.param("levelShare"))
		})
	o.define("lookUp", "sets dst to the value in the slot of x, and marks it in good, where that slot's key is x.\n// The other lanes get x.",
		slices.Concat(blocks("dst", "x", "table"), marks), func(k *kernel) {
			slot := k.andBits(asBits(k.add(k.number(0x1p51), k.element("x"))), k.bits(2*(slots-1)))
			k.prefetch("x")
			k.pause()
			key, v := k.lookUp("table", slot)
			x := k.load(k.element("x"))
			k.keep(x, k.equal(key, x), v)
		})
}

func defineSimplex(o *output) {
	o.define("column", "sets the first half of sum to every stride-th number x of rows, and the second to\n// that of from + x, coarsely. That becomes NaN unless x is well above 0. The block after ahead is wanted soon.",
		append(blocks("sum", "from", "rows", "ahead"), "stride int"), func(k *kernel) {
			x := k.column()
			k.prefetch("ahead")
			_, total := k.halves("from")
			k.storeHalves("sum", x, k.add(k.require(k.greater(x, k.number(0x1p-1000)), k.coarse(x)), total))
		})
	o.define("tangent", "sets sum to from + slope·(x − pivot) + multiplier·(what a coarse x leaves out).",
		slices.Concat(blocks("sum", "from", "x"), floats("pivot", "slope", "multiplier")), func(k *kernel) {
			x := k.load(k.element("x"))
			k.accumulate(term{k.sub(x, k.coarse(x)), k.param("multiplier"), 0}, term{k.sub(x, k.param("pivot")), k.param("slope"), 0})
		})
}

// coarse is x rounded to a multiple of 2⁻⁵². Such numbers add up exactly, as far as 2.
func (k *kernel) coarse(x value) value { return k.sub(k.add(x, k.number(1)), k.number(1)) }

// A term is body·weight. The sign is that of the body, or 0 if it may have either.
type term struct {
	body, weight value
	sign         float64
}

// sum adds terms to v, and their errors to share.
func (k *kernel) sum(v, share value, terms ...term) (value, value) {
	for _, t := range terms {
		v = k.fma(t.body, t.weight, v)
		if t.sign == 0 {
			t.body, t.sign = k.abs(t.body), 1
		}
		share = k.fma(t.body, k.mul(k.abs(t.weight), k.number(t.sign*termError/tolerance)), share)
	}
	return v, share
}

// accumulate sets the halves of sum to those of from, with terms added.
func (k *kernel) accumulate(terms ...term) {
	v, share := k.halves("from")
	v, share = k.sum(v, share, terms...)
	k.storeHalves("sum", v, share)
}

// finish stores level + v where x is in range and the error is within tolerance.
func (k *kernel) finish(v, share value) {
	x := k.load(k.element("x"))
	v = k.add(v, k.param("level"))
	inRange := k.both(k.greater(x, k.param("low")), k.less(x, k.param("high")))
	k.keep(x, k.both(inRange, k.less(share, k.atLeast(k.abs(v), k.number(1)))), v)
}

// keep stores v in the lanes that are good, and x in the others.
func (k *kernel) keep(x, good, v value) {
	k.store("dst", k.pick(good, v, x))
	k.storeBits("good", good)
	k.prefetch("x", "dst")
}
