package main

import "slices"

// Lanes hold a value v and an estimate e of its absolute error, in units of 2⁻⁵³.
// One rounding adds |v| to e. An e of NaN marks a lane that left a kernel's range.
func defineKernels(o *output) {
	defineArithmetic(o)
	defineFunctions(o)
	defineCurves(o)
}

const (
	smallestNormal = 0x1p-1022
	termError      = 6  // as in package rt
	tolerance      = 32 // as in package rt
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
		v := k.park(k.div(k.number(1), k.element("v")))
		size := k.abs(v)
		k.rounded(v, k.mul(k.relative(k.mul(size, k.element("e"))), size))
	})
	o.define("abs", "sets v to |v|.", blocks("v"), func(k *kernel) { k.store("v", k.abs(k.element("v"))) })
}

func defineFunctions(o *output) {
	logarithm := func(k *kernel, u, t value) {
		e := k.relative(k.div(k.element("e"), u))
		e = k.park(k.require(k.both(k.greater(u, k.number(smallestNormal)), k.less(u, k.number(0x1p1000))), e))
		v := k.log(u, t)
		k.rounded(v, k.fma(k.abs(v), k.number(0.5), e))
	}
	o.define("log", "sets v to log v.", blocks("v", "e"), func(k *kernel) {
		logarithm(k, k.element("v"), k.park(k.sub(k.element("v"), k.number(1))))
	})
	o.define("log1p", "sets v to log(1 + v).", blocks("v", "e"), func(k *kernel) {
		logarithm(k, k.park(k.add(k.element("v"), k.number(1))), k.element("v"))
	})
	o.define("exp", "sets v to exp v.", blocks("v", "e"), func(k *kernel) {
		v := k.exp(k.element("v"))
		e := k.mul(k.add(k.relative(k.element("e")), k.number(0.5)), v)
		k.rounded(v, k.require(k.less(k.abs(k.element("v")), k.number(700)), e))
	})
}

func defineCurves(o *output) {
	const accepts = " in the lanes that it marks in good:\n// those with low < x < high and an error within tolerance. The others get x."
	frame := func(more ...string) []string {
		return append(append(blocks("dst", "x"), "good []uint8"), append(floats("low", "high", "level", "levelShare"), more...)...)
	}
	o.define("finish", "sets dst to level + v,"+accepts, frame(blocks("v", "e")...), func(k *kernel) {
		k.finish(k.element("v"), k.element("e"), 1)
	})
	for _, shape := range []struct {
		name   string
		logs   []string
		square bool
	}{{"parabola", nil, true}, {"oneLog", []string{"1"}, false}, {"twoLogs", []string{"1", "2"}, false}, {"logAndSquare", []string{"1"}, true}} {
		params := floats("pivot", "slope")
		if shape.square {
			params = append(params, floats("weight", "scale")...)
		}
		for _, j := range shape.logs {
			params = append(params, floats("weight"+j, "root"+j, "scale"+j)...)
		}
		o.define(shape.name, "sets dst to level + slope·(x − pivot) + the bend of each term,"+accepts, frame(params...), func(k *kernel) {
			k.curve(shape.logs, shape.square)
		})
	}
	o.define("inverse", "sets dst to level + weight·(log(1 + t) − t) + slope·t, for t = reach/(x − root) − 1,"+accepts,
		frame(floats("pivot", "slope", "weight", "root", "reach")...), func(k *kernel) {
			x := k.element("x")
			scale := k.div(k.number(1), k.sub(x, k.param("root")))
			t := k.park(k.mul(k.sub(k.param("pivot"), x), scale))
			bend := k.mul(k.bend(k.mul(scale, k.param("reach")), t), k.param("weight"))
			line := k.mul(t, k.param("slope"))
			k.finish(k.park(k.add(bend, line)), k.add(k.abs(bend), k.abs(line)), termError)
		})
	o.define("column", "takes x from every stride-th number of rows, and splits it into a multiple of 2⁻⁵², which\n"+
		"// it adds to total exactly, and a rest. To v it adds weight·(log(1 + t) − t) + slope·t + multiplier·rest,\n"+
		"// for t = (x − pivot)·scale, and to size how large those are.",
		append(append(blocks("v", "size", "total", "rows"), "stride int"), floats("pivot", "scale", "weight", "slope", "multiplier")...), func(k *kernel) {
			x := k.column()
			coarse := k.sub(k.add(x, k.number(1)), k.number(1))
			k.store("total", k.add(coarse, k.element("total")))
			v := k.park(k.fma(k.sub(x, coarse), k.param("multiplier"), k.element("v")))
			t := k.mul(k.sub(x, k.param("pivot")), k.param("scale"))
			t = k.park(k.require(k.greater(x, k.number(0x1p-1000)), t))
			bend := k.mul(k.bend(k.mul(x, k.param("scale")), t), k.param("weight"))
			line := k.mul(t, k.param("slope"))
			k.store("v", k.add(k.add(line, v), bend))
			k.store("size", k.add(k.add(k.abs(line), k.element("size")), k.abs(bend)))
		})
}

func (k *kernel) curve(logs []string, square bool) {
	x := k.element("x")
	step := func() value { return k.sub(x, k.param("pivot")) }
	var terms []value
	for i, j := range logs {
		t := k.park(k.mul(step(), k.param("scale"+j)))
		term := k.mul(k.bend(k.mul(k.sub(x, k.param("root"+j)), k.param("scale"+j)), t), k.param("weight"+j))
		if i+1 < len(logs) || square {
			term = k.park(term)
		}
		terms = append(terms, term)
	}
	d := step()
	if square {
		z := k.mul(d, k.param("scale"))
		terms = append(terms, k.mul(k.mul(z, k.param("weight")), z))
	}
	sum := k.mul(d, k.param("slope"))
	size := k.abs(sum)
	for _, term := range slices.Backward(terms) { // the last is in registers
		sum = k.add(sum, term)
		size = k.add(size, k.abs(term))
	}
	k.finish(sum, size, termError)
}

// finish stores level + v where its error, tolerance·levelShare + factor·e, is within tolerance.
func (k *kernel) finish(v, e value, factor float64) {
	x := k.element("x")
	v = k.add(v, k.param("level"))
	e = k.fma(e, k.number(factor/tolerance), k.param("levelShare"))
	good := k.less(e, k.atLeast(k.abs(v), k.number(1)))
	good = k.both(good, k.greater(x, k.param("low")))
	good = k.both(good, k.less(x, k.param("high")))
	k.store("dst", k.pick(good, v, x))
	k.storeBits("good", good)
}
