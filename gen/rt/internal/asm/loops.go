package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/operand"
)

// A step is an operation of a kernel. Its emit writes the instructions, and returns where they leave the result.
type step struct {
	args   []value
	result *node // nil for a store
	emit   func(in operands) operand.Op
}

// operands are where a step finds its arguments.
type operands struct {
	at    []operand.Op
	spent []bool // nothing reads the register again
}

func (k *kernel) assemble() {
	n := k.Load(k.Param("n"), k.GP64())
	k.TESTQ(n, n)
	k.JLE(operand.LabelRef("done"))
	k.write(0, nil)
	for stage := 1; stage < len(k.stages); stage++ {
		label, held := fmt.Sprint("loop", stage), k.holdConstants(k.stages[stage])
		k.XORQ(k.index, k.index)
		k.Label(label)
		k.write(stage, held)
		k.ADDQ(operand.Imm(4), k.index)
		k.CMPQ(k.index, n)
		k.JLT(operand.LabelRef(label))
	}
	k.Label("done")
	k.VZEROUPPER()
	k.RET()
}

// holdConstants loads as many of the constants of a loop as it has registers to spare.
func (k *kernel) holdConstants(steps []*step) map[*node]operand.Op {
	const registers, scratch = 16, 2
	var live []*node
	spare := registers - scratch
	for _, s := range steps {
		live = slices.DeleteFunc(live, func(v *node) bool { return v.last == s })
		if s.result != nil && s.result.last != nil {
			live = append(live, s.result)
		}
		spare = min(spare, registers-scratch-len(live))
	}
	held := map[*node]operand.Op{}
	for _, s := range steps {
		for _, arg := range s.args {
			if arg.uniform && operand.IsMem(arg.memory) && held[arg.node] == nil && len(held) < spare {
				held[arg.node] = k.register(arg.memory)
			}
		}
	}
	return held
}

func (k *kernel) write(stage int, held map[*node]operand.Op) {
	for _, s := range k.stages[stage] {
		var in operands
		for _, arg := range s.args {
			at := cmp.Or(held[arg.node], arg.memory)
			if stage > 0 && arg.stage == stage {
				at = arg.register
			}
			in.at, in.spent = append(in.at, at), append(in.spent, arg.last == s)
		}
		result := s.emit(in)
		if v := s.result; v != nil {
			if v.register = result; v.memory != nil {
				k.VMOVUPD(result, v.memory)
			}
		}
	}
}
