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
	lifeSize                             = 16

	courseSize                                         = 104
	courseHeading, courseTurn, courseAccel             = 0, 16, 32
	courseDrift, coursePull, courseAge, courseFlown    = 48, 64, 80, 88
	second, one, sineStep, stepsInTurn, stepsInQuarter = 6000, 1e6, 1 << 18, 1440, 360

	cellShift, everywhere = 18, 1 << 30
)

// Within these sizes every product is exact in a float64.
const headingBits, turnBits, speedBits, ageBits = 50, 31, 27, 21

// block is kernel.Block. While one block flies, the next is fetched from memory.
const block = 64

// flight is the state of flyAVX2.
type flight struct {
	bodies, courses, lives column
	sines, delta, rows     Register
	// dirty has a bit for each row, and aimed one for the first row of each group that needs a new step.
	dirty, aimed Register
	// These are vectors on the stack.
	deltaFloat, lifeStep, tick, lastTick, field Mem
	// These are arrays on the stack, by which one pass hands on to the next.
	index, part, speed, x, y Mem
}

// The work on one bullet is a long chain, in which each step waits for the last.
// So it is cut into three passes, each short enough for its rounds to overlap.
func fly() {
	TEXT("flyAVX2", 0, `func(bodies, courses, lives *byte, rows int, dirty uint64,
		delta int64, tick uint32, field *byte, targets []byte, sines *byte) (flagged uint64, n int)`)
	f, flagged := begin(), GP64()
	XORQ(flagged, flagged)

	f.pass("aim", f.aim, f.courses, f.lives)
	Label("aimed") // which a group that is too odd jumps to
	MOVQ(RCX, f.rows)
	TESTQ(RCX, RCX)
	JZ(LabelRef("done"))

	f.step()

	for name, c := range f.columns {
		Load(Param(name), c.first)
	}
	f.pass("move", func() {
		bits := f.move()
		SHLQ(CL, bits)
		ORQ(bits, flagged)
	}, f.bodies, f.courses, f.lives)

	Label("done")
	VZEROUPPER()
	Store(flagged, Return("flagged"))
	Store(f.rows, Return("n"))
	RET()
}

// pass loops over groups of four rows, which it counts in RCX, along some columns.
func (f *flight) pass(label string, body func(), along ...column) {
	XORQ(RCX, RCX)
	Label(label)
	body()
	for _, c := range along {
		ADDQ(U32(4*c.size), c.first)
	}
	ADDQ(U8(4), RCX)
	CMPQ(RCX, f.rows)
	JLT(LabelRef(label))
}

func (f *flight) columns(yield func(string, column) bool) {
	_ = yield("bodies", f.bodies) && yield("courses", f.courses) && yield("lives", f.lives)
}

func begin() *flight {
	keep := func(v Op) Mem {
		m := AllocLocal(32)
		VMOVDQU(v, m)
		return m
	}
	array := func(size int) Mem { return AllocLocal(block*size).Idx(RCX, uint8(size)) }
	f := &flight{
		bodies: column{pointer("bodies"), bodySize}, courses: column{pointer("courses"), courseSize},
		lives: column{pointer("lives"), lifeSize}, dirty: pointer("dirty"), aimed: GP64(),
		sines: pointer("sines"), delta: pointer("delta"), rows: pointer("rows"),
		index: array(4), part: array(8), speed: array(8), x: array(8), y: array(8),
	}
	delta, tick, field := broadcast(f.delta), GP64(), YMM()
	Load(Param("tick"), tick.As32())
	VBROADCASTI128(Mem{Base: pointer("field")}, field)
	f.deltaFloat, f.lifeStep = keep(toFloat(delta)), keep(op2(VPSRLDQ, U8(8), delta))
	f.tick, f.field = keep(broadcast(tick)), keep(op(VPSUBQ, integer(1), field))
	f.lastTick = keep(op(VPSUBQ, integer(1), broadcast(tick)))
	XORQ(f.aimed, f.aimed)
	return f
}

func (c column) prefetch() {
	for offset := 0; offset < 4*c.size; offset += 64 {
		PREFETCHT0(c.at(block, offset))
	}
}

// aim finds each course's speed and drift, and its direction as a place in the
// table of sines. It follows wire.Course.Velocity.
func (f *flight) aim() {
	f.courses.prefetch()
	_, born := f.lives.load(0).split()
	require(op(VPSLLQ, U8(32), op(VPCMPEQD, f.tick, born)), 0, "aimed")
	f.skipRepeats(born, "repeats")
	BTSQ(RCX, f.aimed)
	heading, speed := f.courses.load(courseHeading).split()
	turn, turnFor := f.courses.load(courseTurn).split()
	age, _ := f.courses.load(courseAge).split()
	require(or(
		op(VPSRLQ, U8(headingBits+1), or(biased(heading, headingBits), turnFor)),
		op(VPSRLQ, U8(turnBits+1), biased(turn, turnBits)),
		op(VPSRLQ, U8(speedBits+1), biased(speed, speedBits)),
		op(VPSRLQ, U8(ageBits), age),
	), 0, "aimed")
	// A TurnFor of 0 is for ever.
	forever := op(VPCMPEQQ, integer(0), turnFor)
	turning := op3(VBLENDVPD, or(forever, op(VPCMPGTQ, age, turnFor)), age, turnFor)
	direction := op(VADDPD, toFloat(heading), scale(toFloat(turn), toFloat(turning), second))
	steps := op(VMULPD, float(1.0/sineStep), direction)
	whole := round(steps, down)
	VMOVDQU(op(VSUBPD, whole, steps), f.part)
	turns, index := round(op(VDIVPD, float(stepsInTurn), whole), down), XMM()
	VCVTTPD2DQY(op(VSUBPD, op(VMULPD, float(stepsInTurn), turns), whole), index)
	VMOVDQU(index, f.index)

	speed, driftX, driftY := f.accelerate(toFloat(speed), age)
	VMOVDQU(speed, f.speed)
	VMOVDQU(driftX, f.x)
	VMOVDQU(driftY, f.y)
	Label("repeats")
}

// skipRepeats jumps to a label if a group's steps will be as they were: it is
// clean, it has flown before, and nothing turns it or changes its speed.
func (f *flight) skipRepeats(born VecVirtual, label string) {
	dirty := GP64()
	MOVQ(f.dirty, dirty)
	SHRQ(CL, dirty)
	TESTB(U8(0xf), dirty.As8())
	JNZ(LabelRef("changes"))
	changes, pulls := op(VPSLLQ, U8(32), op(VPCMPEQD, f.lastTick, born)), XMM()
	VMOVDQU(f.courses.at(0, coursePull), pulls)
	for row := range 4 {
		VPOR(f.courses.at(row, courseTurn), changes, changes) // and Accel
		if row > 0 {
			VPOR(f.courses.at(row, coursePull), pulls, pulls)
		}
	}
	VPOR(pulls.AsY(), changes, changes)
	VPTEST(changes, changes)
	JZ(LabelRef(label))
	Label("changes")
}

// step sets the Step of each group that has been aimed.
func (f *flight) step() {
	Label("step")
	BSFQ(f.aimed, RCX)
	JZ(LabelRef("stepped"))
	CMPQ(RCX, f.rows) // the last may have proved too odd
	JGE(LabelRef("stepped"))
	BTRQ(RCX, f.aimed)
	along := func(ratio VecVirtual, drift Mem) VecVirtual {
		return toInteger(op(VMULPD, f.deltaFloat, op(VADDPD, drift, scale(f.speed, ratio, one))))
	}
	cos, sin := f.cosAndSin()
	bodies := column{GP64(), bodySize}
	IMUL3Q(U8(bodySize), RCX, bodies.first)
	ADDQ(f.bodies.first, bodies.first)
	bodies.store(bodyStep, join(along(cos, f.x), along(sin, f.y)))
	JMP(LabelRef("step"))
	Label("stepped")
}

// accelerate returns the speed and the drift at an age. Most bullets skip it.
func (f *flight) accelerate(speed, age VecVirtual) (now, driftX, driftY VecVirtual) {
	driftX, driftY = vector(integer(0)), vector(integer(0))
	parts := vector(f.courses.at(0, courseAccel))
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
		require(biased(v, speedBits), speedBits+1, "aimed")
		return toFloat(v)
	}
	accel, limit := f.courses.load(courseAccel).split()
	require(accel, speedBits, "aimed")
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
func (f *flight) cosAndSin() (cos, sin VecVirtual) {
	// A gather is slower than these loads, on AMD's processors and many of Intel's.
	var entries [2][2]VecVirtual // of the cosine and the sine, for two rows each
	for row := range 4 {
		i := GP64()
		MOVL(f.index.Offset(4*row), i.As32())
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
		return round(op(VADDPD, from, op(VMULPD, f.part, op(VSUBPD, from, to))), towardsZero)
	}
	return interpolate(entries[0]), interpolate(entries[1])
}

// move makes a step, and returns a bit for each row that is to be flagged.
func (f *flight) move() GPVirtual {
	f.bodies.prefetch()
	f.lives.prefetch()
	step := f.bodies.load(bodyStep)
	pos := f.bodies.load(bodyPos).add(step)
	f.bodies.store(bodyPos, pos)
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
	f.flagNear(flags, pos, step)
	bits := GP64()
	VMOVMSKPD(flags, bits.As32())
	return bits
}

// flagNear is Flight.Near, with x and y side by side in 32 bits each.
func (f *flight) flagNear(flags VecVirtual, pos, step pairs) {
	target, left := Load(Param("targets").Base(), GP64()), Load(Param("targets").Len(), GP64())
	TESTQ(left, left)
	JZ(LabelRef("flagged"))

	cells := func(p pairs) VecVirtual {
		return pairs{op(VPSRLQ, U8(cellShift), p[0]), op(VPSRLQ, U8(cellShift), p[1])}.narrow()
	}
	center, half := cells(pos), op(VPABSD, cells(step))

	Label("target")
	gap := op2(VPAND, words(everywhere-1), op(VPABSD, op(VPSUBD, op(VPBROADCASTQ, Mem{Base: target}), center)))
	apart := op(VPCMPGTD, half, op(VPSUBD, op(VPBROADCASTQ, Mem{Base: target, Disp: 8}), gap))
	VPOR(op(VPCMPEQQ, integer(0), apart), flags, flags)
	ADDQ(U8(16), target)
	DECQ(left)
	JNZ(LabelRef("target"))
	Label("flagged")
}
