package main

import (
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const blockSize = 256 // as in package rt

// A value is four numbers in the assembly, and one in the Go.
type value struct {
	*node
	text string
}

// A node is where the assembly holds a value.
type node struct {
	stage    int        // the loop that computes it, or 0 if none does
	register operand.Op // within that loop
	last     *step      // that reads the register
	memory   operand.Op // anywhere else; nil until something needs that
	uniform  bool       // it is the same in every lane
}

func uniform(op operand.Op, text string) value {
	return value{&node{memory: op, uniform: true}, text}
}

// A kernel is a function of n lanes that is being written, n a multiple of 4 and at most blockSize.
//
// The processor looks only so far ahead, and in one long loop it would wait on its own results. So the
// assembly is several short loops over the block, and what one leaves for a later one goes by the stack.
type kernel struct {
	*output
	index, frame reg.GPVirtual
	pointers     map[string]reg.Register
	scalars      map[string]value
	stages       [][]*step // the instructions before the loops, and those of each loop
	locals       int
}

// define writes a kernel. Its parameters are n and then params, each a name and a type.
func (o *output) define(name, doc string, params []string, body func(k *kernel)) {
	signature, args := "(n int, "+strings.Join(params, ", ")+")", "(n"
	o.Function(name + "AVX2")
	o.SignatureExpr("func" + signature)
	k := &kernel{output: o, index: o.GP64(), frame: o.GP64(), pointers: map[string]reg.Register{}, scalars: map[string]value{}, stages: make([][]*step, 2)}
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
	body(k)
	o.portable.WriteString("}\n}\n")
	k.assemble()
}

// pause ends a loop and starts the next.
func (k *kernel) pause() { k.stages = append(k.stages, nil) }

// room is aligned space on the stack.
func (k *kernel) room(lanes int) operand.Mem {
	return operand.Mem{Base: k.frame, Disp: k.AllocLocal(8*lanes).Disp - 32}
}

// broadcast copies a parameter into four lanes on the stack, which leaves the registers to the loops.
func (k *kernel) broadcast(name string) operand.Op {
	// Straight from memory: avo's Load is a legacy SSE move, which stalls between AVX instructions.
	param, err := k.Param(name).Resolve()
	if err != nil {
		log.Fatal(err)
	}
	lanes, slot := k.YMM(), k.room(4)
	k.VBROADCASTSD(param.Addr, lanes)
	k.VMOVUPD(lanes, slot)
	return slot
}

// goCode writes a statement of the Go, with args for the verbs of format.
func (k *kernel) goCode(format string, args []value) {
	texts := make([]any, len(args))
	for i, arg := range args {
		texts[i] = arg.text
	}
	fmt.Fprintf(&k.portable, format+"\n", texts...)
}

// run adds a step to the current loop.
func (k *kernel) run(s *step) {
	stage := len(k.stages) - 1
	for _, arg := range s.args {
		if arg.stage == stage {
			arg.last = s
		} else if arg.memory == nil {
			arg.memory = k.room(blockSize).Idx(k.index, 8)
		}
	}
	k.stages[stage] = append(k.stages[stage], s)
}

// compute names a Go expression over args, and has emit put the same in a register.
// What is the same in every lane is computed before the loops.
func (k *kernel) compute(format string, args []value, emit func(in operands) operand.Op) value {
	k.locals++
	v := value{&node{stage: len(k.stages) - 1}, fmt.Sprint("v", k.locals)}
	k.goCode(v.text+" := "+format, args)
	if len(args) > 0 && !slices.ContainsFunc(args, func(arg value) bool { return !arg.uniform }) {
		v = uniform(k.room(4), v.text)
		k.stages[0] = append(k.stages[0], &step{args, v.node, emit})
	} else {
		k.run(&step{args, v.node, emit})
	}
	return v
}

// register loads op if it is in memory.
func (k *kernel) register(op operand.Op) operand.Op {
	if !operand.IsMem(op) {
		return op
	}
	loaded := k.YMM()
	k.VMOVUPD(op, loaded)
	return loaded
}
