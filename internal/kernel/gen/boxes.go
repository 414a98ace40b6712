package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

const boxSize, boxShift = 8, 20

// boxes takes a body at a time, with its near corner in the low half and its far corner in the high.
func boxes() {
	TEXT("boxesAVX2", NOSPLIT, "func(dst, bodies *byte, n int, grow int64)")
	dst, bodies, left := pointer("dst"), pointer("bodies"), pointer("n")
	zero, grow := vector(integer(0)), broadcast(pointer("grow"))
	far := op3(VPERM2I128, U8(0x08), zero, vector(integer(-1)))

	Label("body")
	pos, step := YMM(), YMM()
	VBROADCASTI128(Mem{Base: bodies, Disp: bodyPos}, pos)
	VBROADCASTI128(Mem{Base: bodies, Disp: bodyStep}, step)
	// The near corner goes back by a step forwards, and the far one by a step backwards.
	undone := op2(VPANDN, step, op2(VPXOR, far, op(VPCMPGTQ, step, zero)))
	size := op2(VPAND, Mem{Base: bodies, Disp: bodyStep}, far)
	corners := op(VPSUBQ, grow, op2(VPXOR, far, op(VPSUBQ, undone, op(VPADDQ, size, pos))))
	cells := op(VPERMQ, U8(0x08), op(VPSHUFD, U8(0x08), op(VPSRLQ, U8(boxShift), corners)))
	VMOVQ(op(VPACKSSDW, cells, cells).AsX(), Mem{Base: dst})
	ADDQ(U8(boxSize), dst)
	ADDQ(U8(bodySize), bodies)
	DECQ(left)
	JNZ(LabelRef("body"))
	VZEROUPPER()
	RET()
}

// anyOverlap tries each of a on four of b at once. The last four may repeat some of those before.
func anyOverlap() {
	TEXT("anyOverlapAVX2", NOSPLIT, "func(a *byte, na int, b *byte, nb int) bool")
	a, na, b, last := pointer("a"), pointer("na"), pointer("b"), pointer("nb")
	LEAQ(Mem{Base: b, Index: last, Scale: boxSize, Disp: -4 * boxSize}, last)
	zero, found, at := vector(integer(0)), vector(integer(0)), GP64()

	Label("group")
	CMPQ(b, last)
	CMOVQHI(last, b)
	limits := op2(VPXOR, integer(-1), op(VPSHUFD, U8(0xb1), Mem{Base: b}))
	MOVQ(na, at)
	Label("box")
	box := op(VPBROADCASTQ, Mem{Base: a, Index: at, Scale: boxSize, Disp: -boxSize})
	VPOR(op(VPCMPEQQ, zero, op(VPCMPGTW, limits, box)), found, found)
	DECQ(at)
	JNZ(LabelRef("box"))
	CMPQ(b, last)
	LEAQ(Mem{Base: b, Disp: 4 * boxSize}, b)
	JNE(LabelRef("group"))

	result := GP8()
	VPTEST(found, found)
	SETNE(result)
	VZEROUPPER()
	Store(result, ReturnIndex(0))
	RET()
}
