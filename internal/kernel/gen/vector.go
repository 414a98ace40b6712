package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// op applies an instruction to operands in the assembler's order, in which the
// last is the left-hand side, and returns a new register with the result.
func op(instruction func(...Op), operands ...Op) VecVirtual {
	result := YMM()
	instruction(append(operands, result)...)
	return result
}

// op2 and op3 are op for the instructions that avo gives a fixed number of operands.
func op2(instruction func(a, b, result Op), a, b Op) VecVirtual {
	result := YMM()
	instruction(a, b, result)
	return result
}

func op3(instruction func(a, b, c, result Op), a, b, c Op) VecVirtual {
	result := YMM()
	instruction(a, b, c, result)
	return result
}

// vector loads a register from memory.
func vector(m Mem) VecVirtual {
	v := YMM()
	VMOVDQU(m, v)
	return v
}

// pointer loads a parameter of 64 bits.
func pointer(name string) Register { return Load(Param(name), GP64()) }

func broadcast(r Register) VecVirtual {
	x := XMM()
	VMOVQ(r, x)
	return op(VPBROADCASTQ, x)
}

var constants = map[uint64]Mem{}

// integer returns four copies of n, in memory.
func integer(n int64) Mem {
	m, ok := constants[uint64(n)]
	if !ok {
		m = GLOBL(fmt.Sprintf("all%x", uint64(n)), RODATA|NOPTR)
		for i := range 4 {
			DATA(8*i, U64(n))
		}
		constants[uint64(n)] = m
	}
	return m
}

func float(x float64) Mem { return integer(int64(math.Float64bits(x))) }

// words returns eight copies of a 32-bit number.
func words(n int64) Mem { return integer(n<<32 | n) }

// magic is a float64 whose last bit is worth 1, and stays so when any integer
// within ±2^51 is added. AVX2 has no other way between int64 and float64.
const magic = 3 << 51

func toFloat(v Op) VecVirtual   { return op(VSUBPD, float(magic), op(VPADDQ, float(magic), v)) }
func toInteger(v Op) VecVirtual { return op(VPSUBQ, float(magic), op(VADDPD, float(magic), v)) }

// The modes of VROUNDPD.
const (
	down        = U8(9)
	towardsZero = U8(11)
)

func round(v Op, mode U8) VecVirtual { return op2(VROUNDPD, mode, v) }

// scale returns a × b / divisor as Go's integers would, if a × b is within ±2^52.
func scale(a, b Op, divisor float64) VecVirtual {
	return round(op(VDIVPD, float(divisor), op(VMULPD, a, b)), towardsZero)
}

// A column is a pointer to four rows of a size.
type column struct {
	first Register
	size  int
}

func (c column) at(row, offset int) Mem { return Mem{Base: c.first, Disp: row*c.size + offset} }

// pairs are two adjacent int64 of each of four rows: those of rows 0 and 2, and
// those of rows 1 and 3.
type pairs [2]VecVirtual

func (c column) load(offset int) (p pairs) {
	for i := range p {
		p[i] = YMM()
		VBROADCASTI128(c.at(i, offset), p[i])
		VINSERTI128(U8(1), c.at(i+2, offset), p[i], p[i])
	}
	return p
}

func (c column) store(offset int, p pairs) {
	for i := range p {
		VMOVDQU(p[i].AsX(), c.at(i, offset))
		VEXTRACTI128(U8(1), p[i], c.at(i+2, offset))
	}
}

// split returns the first and the second number of each row, and join is its reverse.
func (p pairs) split() (first, second VecVirtual) {
	return op(VPUNPCKLQDQ, p[1], p[0]), op(VPUNPCKHQDQ, p[1], p[0])
}

func join(first, second VecVirtual) pairs {
	even, odd := pairs{first, second}.split()
	return pairs{even, odd}
}

func (p pairs) add(o pairs) pairs { return pairs{op(VPADDQ, o[0], p[0]), op(VPADDQ, o[1], p[1])} }

// narrow returns the low 32 bits of all eight numbers, in the order of the rows.
func (p pairs) narrow() VecVirtual { return op(VSHUFPS, U8(0x88), p[1], p[0]) }

func or(a Op, more ...Op) Op {
	for _, b := range more {
		a = op2(VPOR, b, a)
	}
	return a
}

// require jumps to a label unless every lane of v is from 0 up to 2^bits.
func require(v Op, bits int, otherwise string) {
	VPTEST(integer(-1<<bits), v)
	JNZ(LabelRef(otherwise))
}

// biased returns v + 2^bits, which is below 2^(bits+1) if v is within ±2^bits.
func biased(v Op, bits int) VecVirtual { return op(VPADDQ, integer(1<<bits), v) }
