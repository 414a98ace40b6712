package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const (
	rectSize, rectMin, rectMax = 32, 0, 16
	bitShift                   = 23
)

// sweep takes a body at a time, with the four edges of its area side by side.
func sweep() {
	TEXT("sweepAVX2", NOSPLIT, "func(dst, bodies *byte, n int)")
	dst, bodies, left := pointer("dst"), column{pointer("bodies"), bodySize}, pointer("n")
	twice := func(offset int) VecVirtual {
		v := YMM()
		VBROADCASTI128(bodies.at(0, offset), v)
		return v
	}
	zero := vector(integer(0))
	far := op3(VPERM2I128, U8(0x08), integer(-1), vector(integer(-1))) // the lanes of the far corner

	Label("body")
	step := twice(bodyStep)
	back := op2(VPANDN, step, op2(VPXOR, far, op(VPCMPGTQ, step, zero)))
	VMOVDQU(op(VPADDQ, op2(VPAND, far, twice(bodyBox)), op(VPSUBQ, back, twice(bodyPos))), Mem{Base: dst})
	ADDQ(U8(rectSize), dst)
	ADDQ(U8(bodySize), bodies.first)
	DECQ(left)
	JNZ(LabelRef("body"))
	VZEROUPPER()
	RET()
}

func screen() {
	TEXT("screenAVX2", 0, "func(areas *byte, n int, grow *byte, words []byte, stride int) uint64")
	areas, n, grow := column{pointer("areas"), rectSize}, pointer("n"), pointer("grow")
	words := Load(Param("words").Base(), GP64())
	array := func() Mem { return AllocLocal(8*block).Idx(RCX, 8) }
	froms, tos, masks, unusuals := array(), array(), array(), array()
	stride, length := broadcast(pointer("stride")), broadcast(Load(Param("words").Len(), GP64()))
	last, lastFirst := op(VPSUBQ, integer(1), length), op(VPSUBQ, integer(8), length)
	kept := GP64()
	XORQ(kept, kept)
	XORQ(RCX, RCX)

	// The first pass finds which words to look at, and the second looks.
	Label("place")
	corner := func(offset int) (x, y VecVirtual) {
		bit := func(v VecVirtual, offset int) VecVirtual {
			return op(VPSRLQ, U8(bitShift), op(VPADDQ, op(VPBROADCASTQ, Mem{Base: grow, Disp: offset}), v))
		}
		x, y = areas.load(offset).split()
		return bit(x, offset), bit(y, offset+8)
	}
	left, top := corner(rectMin)
	right, bottom := corner(rectMax)
	width, more := op(VPSUBQ, left, right), op(VPSUBQ, integer(3), op(VPSUBQ, top, bottom))
	first := op2(VPAND, last, op(VPADDQ, top, op(VPMULUDQ, stride, op(VPSRLQ, U8(6), left))))
	shift := op2(VPAND, integer(63), left)
	margin := func(v, most Op) Op { return op(VPSUBQ, v, most) } // which is negative beyond the most
	unusual := op(VPCMPGTQ, or(
		more, margin(more, vector(integer(4))), width, margin(op(VPADDQ, shift, width), vector(integer(63))), margin(first, lastFirst),
	), vector(integer(0)))
	VMOVDQU(op2(VPANDN, first, unusual), froms)
	VMOVDQU(op2(VPANDN, op(VPADDQ, more, first), unusual), tos)
	VMOVDQU(op(VPSLLVQ, shift, op(VPSRLVQ, op2(VPXOR, integer(63), width), vector(integer(-1)))), masks)
	VMOVDQU(unusual, unusuals)
	ADDQ(U32(4*rectSize), areas.first)
	ADDQ(U8(4), RCX)
	CMPQ(RCX, n)
	JLT(LabelRef("place"))

	XORQ(RCX, RCX)
	Label("look")
	// Two runs of four words, which overlap, cover an area's rows.
	var rows [4]VecVirtual
	for i := range rows {
		from, to := GP64(), GP64()
		MOVQ(froms.Offset(8*i), from)
		MOVQ(tos.Offset(8*i), to)
		rows[i] = op2(VPOR, Mem{Base: words, Index: to, Scale: 8}, vector(Mem{Base: words, Index: from, Scale: 8}))
	}
	fold := func(p pairs) VecVirtual {
		even, odd := p.split()
		return op2(VPOR, even, odd)
	}
	a, b := fold(pairs{rows[0], rows[1]}), fold(pairs{rows[2], rows[3]})
	union := op2(VPOR, op3(VPERM2I128, U8(0x20), b, a), op3(VPERM2I128, U8(0x31), b, a))
	marked := op2(VPAND, masks, union)

	bits := GP64()
	VMOVMSKPD(op2(VPANDN, op(VPCMPEQQ, integer(0), marked), vector(unusuals)), bits.As32())
	XORQ(U8(15), bits)
	SHLQ(CL, bits)
	ORQ(bits, kept)
	ADDQ(U8(4), RCX)
	CMPQ(RCX, n)
	JLT(LabelRef("look"))
	VZEROUPPER()
	Store(kept, ReturnIndex(0))
	RET()
}
