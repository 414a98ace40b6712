// Gen writes the AVX2 kernels of package kernel, with avo. It is a module of its
// own, so that the engine does not depend on avo.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// The layout of the components, and the constants of packages fixed and kernel.
// The test that compares the kernel with its plain twin fails if one changes.
const (
	bodySize, bodyPos, bodyStep, bodyBox = 48, 0, 16, 32
	hitboxSize, hitboxBox                = 24, 8
	lifeSize                             = 16

	courseSize                                         = 104
	courseHeading, courseTurn, courseAccel             = 0, 16, 32
	courseDrift, coursePull, courseAge, courseFlown    = 48, 64, 80, 88
	second, one, sineStep, stepsInTurn, stepsInQuarter = 6000, 1e6, 1 << 18, 1440, 360

	cellShift, slack, sideBits, everywhere = 18, 3, 29, 1 << 30
)

// Within these sizes every product is exact in a float64.
const headingBits, turnBits, speedBits, ageBits = 50, 31, 27, 21

// ahead is how many rows ahead memory is asked for.
const ahead = 24

// flight is the state of flyAVX2's loop.
type flight struct {
	bodies, courses, lives, hitboxes column
	sines, delta                     Register
	// These are vectors on the stack.
	deltaFloat, lifeStep, tick, field, scratch Mem
}

func main() {
	TEXT("flyAVX2", NOSPLIT, `func(bodies, courses, lives, hitboxes *byte, groups int,
		delta int64, tick uint32, field *byte, targets []byte, sines *byte) (flagged uint64, n int)`)
	f := begin()
	groups, flagged := Load(Param("groups"), GP64()), GP64()
	XORQ(flagged, flagged)
	XORQ(RCX, RCX) // the rows that are done

	Label("group")
	f.prefetch()
	VPTEST(integer(1), op(VPSRLQ, U8(63), op(VPSLLQ, U8(32), op(VPCMPEQD, f.tick, f.born()))))
	JNZ(LabelRef("done"))
	bits := f.move(f.step())
	SHLQ(CL, bits)
	ORQ(bits, flagged)
	for _, c := range f.columns() {
		ADDQ(U32(4*c.size), c.first)
	}
	ADDQ(U8(4), RCX)
	DECQ(groups)
	JNZ(LabelRef("group"))

	Label("done")
	VZEROUPPER()
	Store(flagged, Return("flagged"))
	Store(RCX, Return("n"))
	RET()
	Generate()
}

func begin() *flight {
	pointer := func(name string) Register { return Load(Param(name), GP64()) }
	keep := func(v Op) Mem {
		m := AllocLocal(32)
		VMOVDQU(v, m)
		return m
	}
	broadcast := func(r Register) VecVirtual {
		x := XMM()
		VMOVQ(r, x)
		return op(VPBROADCASTQ, x)
	}
	f := &flight{
		bodies: column{pointer("bodies"), bodySize}, courses: column{pointer("courses"), courseSize},
		lives: column{pointer("lives"), lifeSize}, hitboxes: column{pointer("hitboxes"), hitboxSize},
		sines: pointer("sines"), delta: pointer("delta"), scratch: AllocLocal(16),
	}
	delta, tick, field := broadcast(f.delta), GP64(), YMM()
	Load(Param("tick"), tick.As32())
	VBROADCASTI128(Mem{Base: pointer("field")}, field)
	f.deltaFloat, f.lifeStep = keep(toFloat(delta)), keep(op2(VPSRLDQ, U8(8), delta))
	f.tick, f.field = keep(broadcast(tick)), keep(op(VPSUBQ, integer(1), field))
	return f
}

func (f *flight) columns() []column { return []column{f.bodies, f.courses, f.lives, f.hitboxes} }

func (f *flight) prefetch() {
	for _, c := range f.columns() {
		for offset := 0; offset < 4*c.size; offset += 64 {
			PREFETCHT0(c.at(ahead, offset))
		}
	}
}

// born returns each row's Life.Born, in the low half of its lane.
func (f *flight) born() VecVirtual {
	_, born := f.lives.load(0).split()
	return born
}

// step is wire.Course.Velocity, over the time of a tick.
func (f *flight) step() pairs {
	heading, speed := f.courses.load(courseHeading).split()
	turn, turnFor := f.courses.load(courseTurn).split()
	age, _ := f.courses.load(courseAge).split()
	require(or(
		op(VPSRLQ, U8(headingBits+1), or(biased(heading, headingBits), turnFor)),
		op(VPSRLQ, U8(turnBits+1), biased(turn, turnBits)),
		op(VPSRLQ, U8(speedBits+1), biased(speed, speedBits)),
		op(VPSRLQ, U8(ageBits), age),
	), 0, "done")
	// A TurnFor of 0 is for ever.
	forever := op(VPCMPEQQ, integer(0), turnFor)
	turning := op3(VBLENDVPD, or(forever, op(VPCMPGTQ, age, turnFor)), age, turnFor)
	direction := op(VADDPD, toFloat(heading), scale(toFloat(turn), toFloat(turning), second))
	speed, driftX, driftY := f.accelerate(toFloat(speed), age)

	cos, sin := f.cosAndSin(direction)
	along := func(ratio, drift VecVirtual) VecVirtual {
		return toInteger(op(VMULPD, f.deltaFloat, op(VADDPD, drift, scale(speed, ratio, one))))
	}
	return join(along(cos, driftX), along(sin, driftY))
}

// accelerate returns the speed and the drift at an age. Most bullets skip it.
func (f *flight) accelerate(speed, age VecVirtual) (now, driftX, driftY VecVirtual) {
	driftX, driftY = YMM(), YMM()
	VMOVDQU(integer(0), driftX)
	VMOVDQU(integer(0), driftY)
	parts := YMM()
	VMOVDQU(f.courses.at(0, courseAccel), parts)
	for row := range 4 {
		if row > 0 {
			VPOR(f.courses.at(row, courseAccel), parts, parts)
		}
		VPOR(f.courses.at(row, courseDrift), parts, parts)
	}
	VPTEST(parts, parts)
	JZ(LabelRef("steady"))

	age = toFloat(age)
	checked := func(v VecVirtual) VecVirtual {
		require(biased(v, speedBits), speedBits+1, "done")
		return toFloat(v)
	}
	accel, limit := f.courses.load(courseAccel).split()
	require(accel, speedBits, "done")
	gain := scale(toFloat(accel), age, second)
	change := op(VMAXPD, op(VXORPD, integer(-1<<63), gain), op(VSUBPD, speed, checked(limit)))
	VADDPD(op(VMINPD, gain, change), speed, speed)
	x, y := f.courses.load(courseDrift).split()
	pullX, pullY := f.courses.load(coursePull).split()
	VADDPD(checked(x), scale(checked(pullX), age, second), driftX)
	VADDPD(checked(y), scale(checked(pullY), age, second), driftY)
	Label("steady")
	return speed, driftX, driftY
}

// cosAndSin is fixed.Angle's Cos and Sin.
func (f *flight) cosAndSin(angle VecVirtual) (cos, sin VecVirtual) {
	steps := op(VMULPD, float(1.0/sineStep), angle)
	whole := round(steps, down)
	part := op(VSUBPD, whole, steps)
	turns := round(op(VDIVPD, float(stepsInTurn), whole), down)
	index := XMM()
	VCVTTPD2DQY(op(VSUBPD, op(VMULPD, float(stepsInTurn), turns), whole), index)
	VMOVDQU(index, f.scratch)

	// A gather is slower than these loads, on AMD's processors and many of Intel's.
	var entries [2][2]VecVirtual // of the cosine and the sine, for two rows each
	for row := range 4 {
		i := GP64()
		MOVL(f.scratch.Offset(4*row), i.As32())
		for which, skip := range [...]int{stepsInQuarter, 0} {
			at, into := Mem{Base: f.sines, Index: i, Scale: 4, Disp: 4 * skip}, &entries[which][row/2]
			if row%2 == 0 {
				*into = XMM()
				VMOVQ(at, *into)
			} else {
				VMOVHPS(at, *into, *into)
			}
		}
	}
	interpolate := func(e [2]VecVirtual) VecVirtual {
		pick := func(order U8) VecVirtual {
			x := XMM()
			VSHUFPS(order, e[1], e[0], x)
			return op(VCVTDQ2PD, x)
		}
		from, to := pick(0x88), pick(0xdd)
		return round(op(VADDPD, from, op(VMULPD, part, op(VSUBPD, from, to))), towardsZero)
	}
	return interpolate(entries[0]), interpolate(entries[1])
}

// move makes a step, and returns a bit for each row that is to be flagged.
func (f *flight) move(step pairs) GPVirtual {
	box, hitbox := f.bodies.load(bodyBox), f.hitboxes.load(hitboxBox)
	steps := op(VPSRLQ, U8(1), or(biased(step[0], sideBits), biased(step[1], sideBits)))
	require(or(steps, box[0], box[1], hitbox[0], hitbox[1]), sideBits, "done")
	size := box.narrow()
	side := op(VPMAXSD, size, hitbox.narrow())

	pos := f.bodies.load(bodyPos).add(step)
	f.bodies.store(bodyPos, pos)
	f.bodies.store(bodyStep, step)
	f.courses.store(courseFlown, f.courses.load(courseFlown).add(step))
	for row := range 4 {
		ADDQ(f.delta, f.courses.at(row, courseAge))
	}
	life := f.lives.load(0)
	life = pairs{op(VPSUBQ, f.lifeStep, life[0]), op(VPSUBQ, f.lifeStep, life[1])}
	f.lives.store(0, life)

	// A lane is flagged by its sign.
	left, _ := life.split()
	outside := func(v VecVirtual) VecVirtual { return op2(VPOR, v, op(VPCMPGTQ, f.field, v)) }
	x, y := pairs{outside(pos[0]), outside(pos[1])}.split()
	flags := op2(VPOR, or(x, left, op(VPSUBQ, integer(1), left)), y)
	flagNear(flags, pos, step, size, side)
	bits := GP64()
	VMOVMSKPD(flags, bits.As32())
	return bits
}

// flagNear is kernel.BoundsOf and Flight.Near, with x and y side by side in 32 bits each.
func flagNear(flags VecVirtual, pos, step pairs, size, side VecVirtual) {
	cells := pairs{op(VPSRLQ, U8(cellShift), pos[0]), op(VPSRLQ, U8(cellShift), pos[1])}
	center := op(VPADDD, cells.narrow(), op(VPSRLD, U8(cellShift+1), size))
	radius := op(VPSRLD, U8(1), op(VPMAXSD, side, op(VPSHUFD, U8(0xb1), side)))
	half := op(VPADDD, words(slack), op(VPSRLD, U8(cellShift), op(VPADDD, radius, op(VPABSD, step.narrow()))))

	target, left := Load(Param("targets").Base(), GP64()), Load(Param("targets").Len(), GP64())
	TESTQ(left, left)
	JZ(LabelRef("flagged"))
	Label("target")
	gap := op2(VPAND, words(everywhere-1), op(VPABSD, op(VPSUBD, op(VPBROADCASTQ, Mem{Base: target}), center)))
	apart := op(VPCMPGTD, half, op(VPSUBD, op(VPBROADCASTQ, Mem{Base: target, Disp: 8}), gap))
	VPOR(op(VPCMPEQQ, integer(0), apart), flags, flags)
	ADDQ(U8(16), target)
	DECQ(left)
	JNZ(LabelRef("target"))
	Label("flagged")
}
