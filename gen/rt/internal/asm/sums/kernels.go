package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// As in package rt.
const (
	ln2Hi        = 45426.0 / 65536
	ln2Lo        = math.Ln2 - ln2Hi
	factorGrid   = 0x1.8p38
	gammaRows    = 352
	gammaRowSize = 14 * 8
)

// Predicates of VCMPPD.
const (
	greater    = operand.U8(0x1e)
	notGreater = operand.U8(0x1a) // true for NaN
)

func sumOfLogs() {
	k := newKernel("sumOfLogsAVX2", "func(n int, c, x, table *float64, shift float64) (hi, lo, weight float64)", 3)
	hi, lo, weight := k.totals[0], k.totals[1], k.totals[2]
	k.table = pointer("table")
	c, shift := pointer("c"), broadcast("shift")
	k.loop(func(fresh filter) {
		x := k.load(k.x)
		rounded := result(build.VPADDQ, bits(1<<41), x)
		t := result(build.VANDPD, bits(math.MaxUint64>>42<<42), rounded)
		s := result(build.VDIVPD, result(build.VADDPD, t, x), result(build.VSUBPD, t, x))
		exponent := result(build.VSUBPD, number(0x1p52+1023), result(build.VORPD, number(0x1p52), result(build.VPSRLQ, operand.U8(52), rounded)))
		offTable := result(build.VCMPPD, greater, number(1022), result(build.VANDPD, bits(math.MaxInt64), exponent)) // NaN or 0

		logHi, logLo := k.columns(k.rows(func(upper reg.Register) {
			build.ADDL(operand.U32(1<<9), upper)
			build.SHRL(operand.U8(6), upper)
			build.ANDL(operand.U32(1023<<4), upper)
		}), 0)
		build.VFMADD231PD(number(ln2Hi), exponent, logHi)
		build.VFMADD231PD(number(ln2Lo), exponent, logLo)
		series := result(build.VMULPD, number(2.0/3), s)
		build.VFMADD213PD(number(2), s, series)
		build.VFMADD231PD(series, s, logLo)

		factor, shift := fresh(k.load(c)), fresh(shift)
		onGrid := result(build.VSUBPD, number(factorGrid), result(build.VADDPD, number(factorGrid), factor))
		build.VFMADD231PD(result(build.VADDPD, shift, onGrid), logHi, hi)
		whole, rest := result(build.VADDPD, shift, factor), result(build.VMULPD, result(build.VSUBPD, onGrid, factor), logHi)
		build.VFMADD231PD(whole, logLo, rest)
		build.VADDPD(rest, lo, lo)
		build.VADDPD(result(build.VORPD, offTable, result(build.VANDPD, bits(math.MaxInt64), factor)), weight, weight)
	})
	k.finish(build.VADDPD, build.VADDPD, build.VADDPD)
}

func sumOfLogGammas() {
	k := newKernel("sumOfLogGammasAVX2", "func(n int, x, table *float64) (hi, lo, weight float64)", 3)
	k.table = pointer("table")
	k.loop(func(fresh filter) {
		rows := k.rows(func(upper reg.Register) {
			build.SHRL(operand.U8(15), upper)
			build.SUBL(operand.U32(1023<<5), upper)
			build.CMPL(upper, operand.U32(gammaRows))
			build.JCC(operand.LabelRef("off_table"))
			build.IMUL3L(operand.U32(gammaRowSize), upper, upper)
		})
		x := k.load(k.x)
		d := result(build.VSUBPD, result(build.VORPD, bits(1<<46), result(build.VANDPD, bits(math.MaxUint64>>47<<47), x)), x)
		square := result(build.VMULPD, d, d)
		series, _ := k.columns(rows, 12)
		for column := 10; column >= 4; column -= 2 {
			even, odd := k.columns(rows, column)
			build.VFMADD231PD(odd, d, even)
			build.VFMADD213PD(even, square, series)
		}
		hi, lo := k.columns(rows, 0)
		slope, weight := k.columns(rows, 2)
		leading := result(build.VANDPD, bits(math.MaxUint64>>38<<38), x)
		build.VFMADD231PD(leading, slope, hi)
		build.VFMADD231PD(result(build.VSUBPD, leading, x), slope, lo)
		build.VFMADD231PD(series, d, lo)
		for i, term := range []reg.VecVirtual{hi, lo, weight} {
			build.VADDPD(fresh(term), k.totals[i], k.totals[i])
		}
	})
	build.JMP(operand.LabelRef("done"))
	build.Label("off_table")
	build.VMOVUPD(number(-1), k.totals[2])
	build.Label("done")
	k.finish(build.VADDPD, build.VADDPD, build.VADDPD)
}

func sum() {
	k := newKernel("sumAVX2", "func(n int, x *float64) (hi, lo, size float64)", 3)
	hi, lo, size, one := k.totals[0], k.totals[1], k.totals[2], result(build.VMOVUPD, number(1))
	add := func(x reg.VecVirtual) {
		// Multiplying by 1 changes no bit, and moves half of the additions to units that would be idle.
		next := result(build.VADDPD, x, hi)
		fromX := result(build.VSUBPD, hi, next)
		build.VFNMADD231PD(one, fromX, x)
		build.VFNMADD213PD(next, one, fromX)
		build.VFNMADD231PD(one, fromX, hi)
		build.VFMADD231PD(one, hi, x)
		build.VADDPD(x, lo, lo)
		build.VADDPD(result(build.VANDPD, bits(math.MaxInt64), lo), size, size)
		build.VMOVAPD(next, hi)
	}
	k.loop(func(fresh filter) { add(fresh(k.load(k.x))) })
	for _, partners := range []operand.U8{0b01_00_11_10, 0b10_11_00_01} {
		partner := func(v reg.VecVirtual) reg.VecVirtual { return result(build.VPERMPD, partners, v) }
		build.VADDPD(partner(lo), lo, lo)
		build.VADDPD(partner(size), size, size)
		add(partner(hi))
	}
	k.finish(nil, nil, nil)
}

func outside() {
	k := newKernel("outsideAVX2", "func(n int, x *float64, low, high float64) float64", 1)
	low, high := broadcast("low"), broadcast("high")
	k.loop(func(filter) {
		x := k.load(k.x)
		either := result(build.VORPD, result(build.VCMPPD, notGreater, low, x), result(build.VCMPPD, notGreater, x, high))
		build.VORPD(either, k.totals[0], k.totals[0])
	})
	k.finish(build.VORPD)
}

func products() {
	k := newKernel("productsAVX2", "func(rows, n int, dst, y, x *float64, factor float64)", 0)
	rows, y, dst := pointer("rows"), pointer("y"), operand.Mem{Base: pointer("dst"), Index: k.at, Scale: 8}
	build.Label("row")
	factor := result(build.VMULPD, broadcast("factor"), result(build.VBROADCASTSD, operand.Mem{Base: y}))
	k.loop(func(filter) { build.VMOVUPD(result(build.VMULPD, factor, k.load(k.x)), dst) })
	build.LEAQ(dst.Offset(4*8), dst.Base)
	build.ADDQ(operand.U8(8), y)
	build.DECQ(rows)
	build.JNZ(operand.LabelRef("row"))
	k.finish()
}
