package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// press writes pressAVX2, which sets one member against eight of the crowd at a time.
func press() {
	TEXT("pressAVX2", NOSPLIT, `func(out, members *byte, n int, x, y, far, starts *byte, width, last uint32, reach float32)`)
	out, member, n, starts := pointer("out"), pointer("members"), pointer("n"), pointer("starts")
	columns := [3]Register{pointer("x"), pointer("y"), pointer("far")}
	width, last := Load(Param("width"), GP32()), Load(Param("last"), GP32())
	reach := op(VBROADCASTSS, Load(Param("reach"), XMM()))
	lanes := GLOBL("lanes", RODATA|NOPTR)
	for i := range 8 {
		DATA(4*i, U32(i))
	}
	one, zero := vector(integer(int64(math.Float32bits(1))*(1<<32+1))), vector(integer(0))

	Label("member")
	var own [3]VecVirtual
	for i := range own {
		own[i] = op(VPBROADCASTD, Mem{Base: member, Disp: 4 * i})
	}
	sumX, sumY, same, ahead := vector(integer(0)), vector(integer(0)), vector(integer(0)), vector(integer(0))
	for row, move := range []func(a, b Op){SUBL, nil, ADDL} {
		at, left := GP64(), GP32()
		MOVL(Mem{Base: member, Disp: 12}, at.As32())
		if move != nil {
			move(width, at.As32())
			ANDL(last, at.As32())
		}
		MOVL(Mem{Base: starts, Index: at, Scale: 4, Disp: 12}, left)
		MOVL(Mem{Base: starts, Index: at, Scale: 4}, at.As32())
		SUBL(at.As32(), left)

		again := fmt.Sprint("row", row)
		Label(again)
		count := XMM()
		VMOVD(left, count)
		wanted := op(VPCMPGTD, lanes, op(VPBROADCASTD, count))
		var gap [3]VecVirtual
		for i, column := range columns {
			gap[i] = op(VCVTDQ2PS, op(VPSUBD, Mem{Base: column, Index: at, Scale: 4}, own[i]))
		}
		square := op(VADDPS, op(VMULPS, gap[0], gap[0]), op(VMULPS, gap[1], gap[1]))
		VPSUBD(op2(VPAND, wanted, op(VPCMPEQD, zero, square)), same, same)
		distance := op(VSQRTPS, op(VMAXPS, one, square))
		share := op2(VPAND, wanted, op(VMAXPS, zero, op(VSUBPS, one, op(VDIVPS, distance, reach))))
		VPADDD(op(VCVTTPS2DQ, op(VMULPS, gap[0], share)), sumX, sumX)
		VPADDD(op(VCVTTPS2DQ, op(VMULPS, gap[1], share)), sumY, sumY)
		VMAXPS(op(VMULPS, op(VMINPS, gap[2], distance), share), ahead, ahead)
		ADDQ(Imm(8), at)
		SUBL(Imm(8), left)
		JG(LabelRef(again))
	}

	sums, half := op2(VPHADDD, op2(VPHADDD, same, same), op2(VPHADDD, sumY, sumX)), XMM()
	VEXTRACTI128(Imm(1), sums, half)
	VPADDD(sums.AsX(), half, half)
	VMOVDQU(half, Mem{Base: out})
	most := op(VCVTTPS2DQ, ahead)
	VEXTRACTI128(Imm(1), most, half)
	for _, order := range []uint64{0b01001110, 0b10110001} {
		VPMAXSD(half, most.AsX(), most.AsX())
		VPSHUFD(Imm(order), most.AsX(), half)
	}
	VPMAXSD(half, most.AsX(), most.AsX())
	VMOVD(most.AsX(), Mem{Base: out, Disp: 12})
	ADDQ(Imm(16), out)
	ADDQ(Imm(16), member)
	DECQ(n)
	JNZ(LabelRef("member"))
	VZEROUPPER()
	RET()
}
