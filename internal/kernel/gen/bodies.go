package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

const motionSize = 16

func move() {
	TEXT("moveAVX2", NOSPLIT, "func(bodies, motions *byte, n int, delta int64, field *byte) uint64")
	bodies, motions, n := column{pointer("bodies"), bodySize}, column{pointer("motions"), motionSize}, pointer("n")
	delta, field, outside := broadcast(pointer("delta")), YMM(), GP64()
	VBROADCASTI128(Mem{Base: pointer("field")}, field)
	XORQ(outside, outside)
	XORQ(RCX, RCX)

	Label("group")
	var signs pairs
	velocity, pos := motions.load(0), bodies.load(bodyPos)
	for i, v := range velocity {
		high := op(VPSLLQ, U8(32), op(VPMULUDQ, delta, op(VPSRLQ, U8(32), v))) // AVX2 multiplies only 32 bits
		step := op(VPADDQ, high, op(VPMULUDQ, delta, v))
		to := op(VPADDQ, step, pos[i])
		VMOVDQU(op3(VPERM2I128, U8(0x20), step, to), bodies.at(i, bodyPos))
		VMOVDQU(op3(VPERM2I128, U8(0x31), step, to), bodies.at(i+2, bodyPos))
		signs[i] = op2(VPOR, to, op(VPSUBQ, to, field))
	}
	x, y := signs.split()
	bits := GP64()
	VMOVMSKPD(op2(VPOR, x, y), bits.As32())
	SHLQ(CL, bits)
	ORQ(bits, outside)
	ADDQ(U32(4*bodySize), bodies.first)
	ADDQ(U32(4*motionSize), motions.first)
	ADDQ(U8(4), RCX)
	CMPQ(RCX, n)
	JLT(LabelRef("group"))
	VZEROUPPER()
	Store(outside, ReturnIndex(0))
	RET()
}

// extent takes a body at a time, with its step and its size side by side.
func extent() {
	TEXT("extentAVX2", NOSPLIT, "func(e, bodies *byte, n int)")
	e, bodies, left := pointer("e"), pointer("bodies"), pointer("n")
	forward, back := vector(integer(0)), vector(integer(0))
	// Only a step can be less than this.
	least := op3(VPERM2I128, U8(0x08), integer(0), vector(integer(-1<<63)))

	Label("body")
	v := vector(Mem{Base: bodies, Disp: bodyStep})
	negative := op(VPCMPGTQ, v, least)
	VPOR(op2(VPANDN, v, negative), forward, forward)
	VPOR(op2(VPANDN, negative, v), back, back)
	ADDQ(U8(bodySize), bodies)
	DECQ(left)
	JNZ(LabelRef("body"))
	VMOVDQU(forward, Mem{Base: e})
	VMOVDQU(back.AsX(), Mem{Base: e, Disp: 32})
	VZEROUPPER()
	RET()
}
