package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (k *kernel) param(name string) value { return k.scalars[name] }

func (k *kernel) number(x float64) value {
	return value{k.bits(math.Float64bits(x)).node, strconv.FormatFloat(x, 'g', -1, 64)}
}

// bits is an operand for the integer instructions.
func (k *kernel) bits(b uint64) value {
	if _, ok := k.constants[b]; !ok {
		address := k.StaticGlobal(fmt.Sprintf("c%016x", b))
		k.DataAttributes(attr.RODATA | attr.NOPTR)
		for range 4 {
			k.AppendDatum(operand.U64(b))
		}
		k.constants[b] = uniform(address, fmt.Sprintf("uint64(%#x)", b))
	}
	return k.constants[b]
}

// element is the current lanes of a slice, left in memory.
func (k *kernel) element(slice string) value {
	return value{&node{memory: operand.Mem{Base: k.pointers[slice], Index: k.index, Scale: 8}}, slice + "[i]"}
}

// halves are the current lanes of each of the two blocks in a slice.
func (k *kernel) halves(slice string) (first, second value) {
	first = k.element(slice)
	return first, value{&node{memory: first.memory.(operand.Mem).Offset(8 * blockSize)}, slice + "[blockSize+i]"}
}

// column loads rows[i*stride].
func (k *kernel) column() value {
	rows := k.pointers["rows"]
	next := operand.Mem{Base: rows, Index: k.pointers["stride"], Scale: 8}
	return k.compute("rows[i*stride]", nil, func(operands) operand.Op {
		halves := [2]reg.VecVirtual{k.XMM(), k.XMM()}
		for _, half := range halves {
			k.VMOVSD(operand.Mem{Base: rows}, half)
			k.VMOVHPD(next, half, half)
			k.LEAQ(next, rows)
			k.LEAQ(next, rows)
		}
		k.VINSERTF128(operand.Imm(1), halves[1], halves[0].AsY(), halves[0].AsY())
		return halves[0].AsY()
	})
}

// lookUp loads table[index] and the number after it, for an index from an earlier loop.
func (k *kernel) lookUp(table string, index value) (first, second value) {
	var pairs [2]operand.Op
	first = k.compute(table+"[%s]", []value{index}, func(in operands) operand.Op {
		at := func(lane int) operand.Op {
			i := k.GP64()
			k.MOVQ(in.at[0].(operand.Mem).Offset(8*lane), i)
			return operand.Mem{Base: k.pointers[table], Index: i, Scale: 8}
		}
		for lane := range 2 {
			pair := k.YMM()
			k.VMOVUPD(at(lane), pair.AsX())
			k.VINSERTF128(operand.Imm(1), at(lane+2), pair, pair)
			pairs[lane] = pair
		}
		return k.apply(k.VUNPCKLPD, pairs[0], pairs[1])
	})
	return first, k.compute(table+"[%s+1]", []value{index}, func(in operands) operand.Op {
		return k.apply(k.VUNPCKHPD, pairs[0], pairs[1])
	})
}

func (k *kernel) store(slice string, v value) { k.assign(k.element(slice), v) }

func (k *kernel) storeHalves(slice string, a, b value) {
	first, second := k.halves(slice)
	k.assign(first, a)
	k.assign(second, b)
}

func (k *kernel) assign(place, v value) {
	k.goCode("%s = %s", []value{place, v})
	k.run(&step{args: []value{v}, emit: func(in operands) operand.Op {
		k.VMOVUPD(k.register(in.at[0]), place.memory)
		return nil
	}})
}

// storeBits keeps four truth values in each byte of slice.
func (k *kernel) storeBits(slice string, holds value) {
	fmt.Fprintf(&k.portable, "if i%%4 == 0 {\n%s[i/4] = 0\n}\nif %s {\n%[1]s[i/4] |= 1 << (i %% 4)\n}\n", slice, holds.text)
	k.run(&step{args: []value{holds}, emit: func(in operands) operand.Op {
		mask := k.GP32()
		k.VMOVMSKPD(k.register(in.at[0]), mask)
		k.MOVB(mask.As8(), operand.Mem{Base: k.pointers[slice]})
		k.INCQ(k.pointers[slice])
		return nil
	}})
}

// prefetch asks for the current lanes of the next block of each slice, so that they come while the processor computes.
func (k *kernel) prefetch(slices ...string) {
	for _, slice := range slices {
		k.run(&step{emit: func(operands) operand.Op {
			k.PREFETCHT0(k.element(slice).memory.(operand.Mem).Offset(8 * blockSize))
			return nil
		}})
	}
}

// load brings a into a register, for the steps of this loop to share.
func (k *kernel) load(a value) value {
	return k.compute("%s", []value{a}, func(in operands) operand.Op { return k.register(in.at[0]) })
}

func (k *kernel) apply(instruction func(...operand.Op), a, b operand.Op) operand.Op {
	result := k.YMM()
	instruction(b, k.register(a), result)
	return result
}

func (k *kernel) binary(format string, instruction func(...operand.Op), a, b value) value {
	return k.compute(format, []value{a, b}, func(in operands) operand.Op { return k.apply(instruction, in.at[0], in.at[1]) })
}

func (k *kernel) add(a, b value) value { return k.binary("%s + %s", k.VADDPD, a, b) }
func (k *kernel) sub(a, b value) value { return k.binary("%s - %s", k.VSUBPD, a, b) }
func (k *kernel) div(a, b value) value { return k.binary("%s / %s", k.VDIVPD, a, b) }

// mul's conversion keeps the Go compiler from fusing the product with a later sum.
func (k *kernel) mul(a, b value) value { return k.binary("float64(%s * %s)", k.VMULPD, a, b) }

// atLeast is max(a, b), and b if a is NaN.
func (k *kernel) atLeast(a, b value) value {
	return k.binary("pick(%[1]s > %[2]s, %[1]s, %[2]s)", k.VMAXPD, a, b)
}

func (k *kernel) both(p, q value) value { return k.binary("%s && %s", k.VANDPD, p, q) }

func (k *kernel) abs(a value) value { return k.binary("math.Abs(%[1]s)", k.VANDPD, a, k.bits(1<<63-1)) }

// fma is a·b + c, rounded once. The instruction overwrites one of them, so it takes one that is spent or else a copy.
func (k *kernel) fma(a, b, c value) value {
	return k.compute("math.FMA(%s, %s, %s)", []value{a, b, c}, func(in operands) operand.Op {
		target := slices.Index(in.spent, true)
		if target < 0 {
			target = max(slices.IndexFunc(in.at, operand.IsMem), 0)
		}
		result := in.at[target]
		if !in.spent[target] {
			result = k.YMM()
			k.VMOVUPD(in.at[target], result)
		}
		if target == 2 {
			k.VFMADD231PD(in.at[0], k.register(in.at[1]), result)
		} else {
			k.VFMADD213PD(in.at[2], k.register(in.at[1-target]), result)
		}
		return result
	})
}

// The comparisons are false if either side is NaN.

func (k *kernel) equal(a, b value) value   { return k.compare("%s == %s", 0x00, a, b) }
func (k *kernel) less(a, b value) value    { return k.compare("%s < %s", 0x11, a, b) }
func (k *kernel) greater(a, b value) value { return k.compare("%s > %s", 0x1e, a, b) }

func (k *kernel) compare(format string, predicate uint8, a, b value) value {
	return k.binary(format, func(ops ...operand.Op) { k.VCMPPD(operand.U8(predicate), ops[0], ops[1], ops[2]) }, a, b)
}

func (k *kernel) pick(holds, yes, no value) value {
	return k.compute("pick(%s, %s, %s)", []value{holds, yes, no}, func(in operands) operand.Op {
		result := k.YMM()
		k.VBLENDVPD(k.register(in.at[0]), in.at[1], k.register(in.at[2]), result)
		return result
	})
}

// require is a where holds, and NaN elsewhere.
func (k *kernel) require(holds, a value) value {
	return k.pick(holds, a, value{k.number(math.NaN()).node, "math.NaN()"})
}

// The integer operations work on the bits of numbers.

func asBits(a value) value  { return value{a.node, "math.Float64bits(" + a.text + ")"} }
func asFloat(a value) value { return value{a.node, "math.Float64frombits(" + a.text + ")"} }

func (k *kernel) addBits(a, b value) value { return k.binary("%s + %s", k.VPADDQ, a, b) }
func (k *kernel) subBits(a, b value) value { return k.binary("%s - %s", k.VPSUBQ, a, b) }
func (k *kernel) andBits(a, b value) value { return k.binary("%s & %s", k.VANDPD, a, b) }

func (k *kernel) shiftLeft(a value, by uint8) value {
	return k.binary("%s << %s", k.VPSLLQ, a, uniform(operand.U8(by), fmt.Sprint(by)))
}

func (k *kernel) shiftRight(a value, by uint8) value {
	return k.binary("%s >> %s", k.VPSRLQ, a, uniform(operand.U8(by), fmt.Sprint(by)))
}
