package main

import (
	"fmt"
	"log"
	"math"
	"strconv"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// ways is how many vectors of four go through a loop side by side. One alone
// would leave the processor waiting on its own results. The price is that a
// kernel can hold only three values in registers at a time; see [kernel.park].
const ways = 4

// A value is 4·ways numbers in the assembly, and one in the Go.
type value struct {
	ops  [ways]operand.Op
	text string
}

// uniform is the same operand in every way.
func uniform(op operand.Op, text string) value {
	v := value{text: text}
	for w := range ways {
		v.ops[w] = op
	}
	return v
}

func (v value) inRegisters() bool { return operand.IsRegister(v.ops[0]) }

// A kernel is a loop over n lanes, n a multiple of 4·ways, whose body is being written.
type kernel struct {
	*output
	index, frame reg.GPVirtual
	pointers     map[string]reg.Register
	scalars      map[string]value
	locals       int
}

// define writes a kernel. Its parameters are n and then params, each a name and a type.
func (o *output) define(name, doc string, params []string, body func(k *kernel)) {
	signature, args := "(n int, "+strings.Join(params, ", ")+")", "(n"
	o.Function(name + "AVX2")
	o.SignatureExpr("func" + signature)
	k := &kernel{output: o, index: o.GP64(), frame: o.GP64(), pointers: map[string]reg.Register{}, scalars: map[string]value{}}
	o.LEAQ(o.AllocLocal(32).Offset(31), k.frame)
	o.ANDQ(operand.I8(-32), k.frame)
	for _, param := range params {
		id, kind, _ := strings.Cut(param, " ")
		args += ", " + id
		switch kind {
		case "float64":
			k.scalars[id] = uniform(k.broadcast(id), id)
		case "int":
			k.pointers[id] = o.Load(o.Param(id), o.GP64())
		default:
			k.pointers[id] = o.Load(o.Param(id).Base(), o.GP64())
		}
	}
	args += ")"
	fmt.Fprintf(&o.dispatch, "\n//go:noescape\nfunc %sAVX2%s\n\nfunc %[1]sLanes%[2]s {\nif hasAVX2 {\n%[1]sAVX2%[3]s\n} else {\n%[1]sGo%[3]s\n}\n}\n", name, signature, args)
	fmt.Fprintf(&o.direct, "\nfunc %sLanes%s {\n%[1]sGo%[3]s\n}\n", name, signature, args)
	fmt.Fprintf(&o.portable, "\n// %sGo %s\nfunc %[1]sGo%[3]s {\nfor i := range n {\n", name, doc, signature)

	n := o.Load(o.Param("n"), o.GP64())
	o.XORQ(k.index, k.index)
	o.JMP(operand.LabelRef("test"))
	o.Label("loop")
	body(k)
	o.ADDQ(operand.Imm(4*ways), k.index)
	o.Label("test")
	o.CMPQ(k.index, n)
	o.JLT(operand.LabelRef("loop"))
	o.VZEROUPPER()
	o.RET()
	o.portable.WriteString("}\n}\n")
}

// slot is aligned room on the stack for one vector.
func (k *kernel) slot() operand.Op {
	return operand.Mem{Base: k.frame, Disp: k.AllocLocal(32).Disp - 32}
}

// broadcast copies a parameter into four lanes on the stack, which leaves the registers to the loop.
func (k *kernel) broadcast(name string) operand.Op {
	// Straight from memory: avo's Load is a legacy SSE move, which stalls between AVX instructions.
	param, err := k.Param(name).Resolve()
	if err != nil {
		log.Fatal(err)
	}
	lanes, slot := k.YMM(), k.slot()
	k.VBROADCASTSD(param.Addr, lanes)
	k.VMOVUPD(lanes, slot)
	return slot
}

// park moves v to the stack until it is needed.
func (k *kernel) park(v value) value {
	for w, op := range v.ops {
		v.ops[w] = k.slot()
		k.VMOVUPD(op, v.ops[w])
	}
	return v
}

func (k *kernel) param(name string) value { return k.scalars[name] }

func (k *kernel) number(x float64) value {
	return value{k.bits(math.Float64bits(x)).ops, strconv.FormatFloat(x, 'g', -1, 64)}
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

// compute names a Go expression over args, and has emit put the same in a new register for each way.
func (k *kernel) compute(format string, args []value, emit func(w int, result reg.VecVirtual)) value {
	texts := make([]any, len(args))
	for i, arg := range args {
		texts[i] = arg.text
	}
	k.locals++
	v := value{text: "v" + strconv.Itoa(k.locals)}
	fmt.Fprintf(&k.portable, v.text+" := "+format+"\n", texts...)
	for w := range ways {
		result := k.YMM()
		emit(w, result)
		v.ops[w] = result
	}
	return v
}

// register is op if that is a register, and otherwise spare with op loaded into it.
func (k *kernel) register(op, spare operand.Op) operand.Op {
	if operand.IsRegister(op) {
		return op
	}
	k.VMOVUPD(op, spare)
	return spare
}

// element is the current lanes of a slice, left in memory.
func (k *kernel) element(slice string) value {
	v := value{text: slice + "[i]"}
	for w := range ways {
		v.ops[w] = operand.Mem{Base: k.pointers[slice], Index: k.index, Scale: 8, Disp: 32 * w}
	}
	return v
}

// column loads rows[i*stride].
func (k *kernel) column() value {
	rows := k.pointers["rows"]
	next := operand.Mem{Base: rows, Index: k.pointers["stride"], Scale: 8}
	return k.compute("rows[i*stride]", nil, func(_ int, result reg.VecVirtual) {
		halves := [2]reg.VecVirtual{k.XMM(), k.XMM()}
		for _, half := range halves {
			k.VMOVSD(operand.Mem{Base: rows}, half)
			k.VMOVHPD(next, half, half)
			k.LEAQ(next, rows)
			k.LEAQ(next, rows)
		}
		k.VINSERTF128(operand.Imm(1), halves[1], halves[0].AsY(), result)
	})
}

func (k *kernel) store(slice string, v value) {
	fmt.Fprintf(&k.portable, "%s[i] = %s\n", slice, v.text)
	for w, place := range k.element(slice).ops {
		k.VMOVUPD(k.register(v.ops[w], k.YMM()), place)
	}
}

// storeBits keeps four truth values in each byte of slice.
func (k *kernel) storeBits(slice string, holds value) {
	fmt.Fprintf(&k.portable, "if i%%4 == 0 {\n%s[i/4] = 0\n}\nif %s {\n%[1]s[i/4] |= 1 << (i %% 4)\n}\n", slice, holds.text)
	for w, op := range holds.ops {
		mask := k.GP32()
		k.VMOVMSKPD(op, mask)
		k.MOVB(mask.As8(), operand.Mem{Base: k.pointers[slice], Disp: w})
	}
	k.ADDQ(operand.Imm(ways), k.pointers[slice])
}

// share loads a constant once for all ways, since loads are what these loops run short of.
func (k *kernel) share(v value) value {
	if !operand.IsMem(v.ops[0]) || v.ops[0] != v.ops[1] {
		return v
	}
	return uniform(k.register(v.ops[0], k.YMM()), v.text)
}

func (k *kernel) binary(format string, instruction func(...operand.Op), a, b value) value {
	a, b = k.share(a), k.share(b)
	return k.compute(format, []value{a, b}, func(w int, result reg.VecVirtual) {
		instruction(b.ops[w], k.register(a.ops[w], result), result)
	})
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

// fma is a·b + c, rounded once. It takes no more registers if c, or else a, is not used again.
func (k *kernel) fma(a, b, c value) value {
	accumulates := c.inRegisters() || !b.inRegisters()
	a, b, c = k.share(a), k.share(b), k.share(c)
	return k.compute("math.FMA(%s, %s, %s)", []value{a, b, c}, func(w int, result reg.VecVirtual) {
		if !accumulates {
			k.VMOVUPD(a.ops[w], result)
			k.VFMADD213PD(c.ops[w], b.ops[w], result)
			return
		}
		k.VMOVUPD(c.ops[w], result)
		k.VFMADD231PD(b.ops[w], k.register(a.ops[w], k.YMM()), result)
	})
}

// less and greater are false if either side is NaN.
func (k *kernel) less(a, b value) value    { return k.compare("%s < %s", 0x11, a, b) }
func (k *kernel) greater(a, b value) value { return k.compare("%s > %s", 0x1e, a, b) }

func (k *kernel) compare(format string, predicate uint8, a, b value) value {
	return k.binary(format, func(ops ...operand.Op) { k.VCMPPD(operand.U8(predicate), ops[0], ops[1], ops[2]) }, a, b)
}

func (k *kernel) pick(holds, yes, no value) value {
	no = k.share(no)
	return k.compute("pick(%s, %s, %s)", []value{holds, yes, no}, func(w int, result reg.VecVirtual) {
		k.VBLENDVPD(holds.ops[w], yes.ops[w], k.register(no.ops[w], k.YMM()), result)
	})
}

// require is a where holds, and NaN elsewhere.
func (k *kernel) require(holds, a value) value {
	return k.pick(holds, a, value{k.bits(math.Float64bits(math.NaN())).ops, "math.NaN()"})
}

// The integer operations work on the bits of numbers.

func asBits(a value) value  { return value{a.ops, "math.Float64bits(" + a.text + ")"} }
func asFloat(a value) value { return value{a.ops, "math.Float64frombits(" + a.text + ")"} }

func (k *kernel) addBits(a, b value) value { return k.binary("%s + %s", k.VPADDQ, a, b) }
func (k *kernel) subBits(a, b value) value { return k.binary("%s - %s", k.VPSUBQ, a, b) }

// toExponent and fromExponent shift by the width of the mantissa.
func (k *kernel) toExponent(a value) value {
	return k.binary("%s << %s", k.VPSLLQ, a, uniform(operand.U8(52), "52"))
}

func (k *kernel) fromExponent(a value) value {
	return k.binary("%s >> %s", k.VPSRLQ, a, uniform(operand.U8(52), "52"))
}
