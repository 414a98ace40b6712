package delta

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// A trajectory is all that is published of a bullet, as of one tick. A change of
// course has the same columns: the id, tick, serial and restart as they are,
// and in the others what to add.
type trajectory [columns]int64

// The columns, with those first that most often differ between neighbours.
const (
	colHeading = iota
	colID
	colTurn
	colAccel
	colLimit
	colSpeed
	colTick
	colX
	colY
	colTurnFor
	colKind
	colLook
	colSerial  // how many changes the trajectory has had
	colRestart // in a change: 1 to restate the course from age 0 first
	colFacing  // 1 if the drawing is turned along the course
	colPace    // the game time of a tick
	colHealth
	colHitbox
	colAge
	colDriftX
	colDriftY
	colPullX
	colPullY
	colAngle // in 1/65,536 of a turn
	colWidth
	colHeight
	colValues
	columns = colValues + 4
)

// maxTrajectoryAge is the most ticks that a trajectory or a change can be older than
// its snapshot, and so the most that one of them makes a client step.
const maxTrajectoryAge = 2048

func (f *trajectory) id() uint32   { return uint32(f[colID]) }
func (f *trajectory) tick() uint32 { return uint32(f[colTick]) }

func (f *trajectory) pace() fixed.Duration { return fixed.Duration(f[colPace]) }

func (f *trajectory) pos() fixed.Vec {
	return fixed.Vec{X: fixed.Length(f[colX]), Y: fixed.Length(f[colY])}
}

func (f *trajectory) course() wire.Course {
	return wire.Course{
		Heading: fixed.Angle(f[colHeading]), Speed: fixed.Speed(f[colSpeed]),
		Turn: fixed.Angle(f[colTurn]), TurnFor: fixed.Duration(f[colTurnFor]),
		Accel: fixed.Speed(f[colAccel]), Limit: fixed.Speed(f[colLimit]),
		Drift: fixed.Velocity{X: fixed.Speed(f[colDriftX]), Y: fixed.Speed(f[colDriftY])},
		Pull:  fixed.Velocity{X: fixed.Speed(f[colPullX]), Y: fixed.Speed(f[colPullY])},
		Age:   fixed.Duration(f[colAge]),
	}
}

func (f *trajectory) setCourse(c *wire.Course) {
	f[colHeading], f[colSpeed], f[colAge] = int64(c.Heading.Normal()), int64(c.Speed), int64(c.Age)
	f[colTurn], f[colTurnFor], f[colAccel], f[colLimit] = int64(c.Turn), int64(c.TurnFor), int64(c.Accel), int64(c.Limit)
	f[colDriftX], f[colDriftY], f[colPullX], f[colPullY] = int64(c.Drift.X), int64(c.Drift.Y), int64(c.Pull.X), int64(c.Pull.Y)
}

const (
	maxCourseAge   = 1 << 28 // 12 hours
	maxCourseSpeed = 1 << 27
)

// fitsFloat reports whether a course is of a size that a client can step exactly in
// 53 bits. Any other is published by its steps.
func fitsFloat(c *wire.Course) bool {
	const speed, turn, heading = maxCourseSpeed, 1 << 34, 1 << 60
	if uint64(c.Heading+heading) >= 2*heading { // with its turn it would wrap, unlike the normal one that is sent
		return false
	}
	speeds := (c.Speed + speed) | (c.Limit + speed) | c.Accel | (c.Drift.X + speed) | (c.Drift.Y + speed) | (c.Pull.X + speed) | (c.Pull.Y + speed)
	return uint64(speeds) < 2*speed && uint64(c.Turn+turn) < 2*turn && uint64(c.Age|c.TurnFor) < maxCourseAge
}

// set makes f the trajectory of e at a tick, but for the course.
func (f *trajectory) set(e *seen.Fields, x *seen.Extras, tick uint32, pace fixed.Duration) {
	*f = trajectory{
		colID: int64(e.ID), colTick: int64(tick), colX: int64(e.Pos.X), colY: int64(e.Pos.Y),
		colKind: int64(e.Kind), colLook: int64(e.Look), colPace: int64(pace), colHealth: int64(e.Health),
	}
	for i, v := range e.Values {
		f[colValues+i] = int64(v)
	}
	if x != nil {
		f[colWidth], f[colHeight], f[colHitbox] = x[seen.ExtraWidth], x[seen.ExtraHeight], x[seen.ExtraHitbox]
	}
}

// moveTo restates the trajectory as of a tick at which it is known to be at pos.
func (f *trajectory) moveTo(tick uint32, pos fixed.Vec) {
	f[colAge] += int64(int32(tick-f.tick())) * f[colPace]
	f[colTick], f[colX], f[colY] = int64(tick), int64(pos.X), int64(pos.Y)
}

// advance restates the trajectory as of a tick, unless that is earlier.
func (f *trajectory) advance(tick uint32) {
	n := int32(tick - f.tick())
	if n <= 0 {
		return
	}
	c := f.course()
	if seen.Straight(&c) {
		f.moveTo(tick, f.pos().Add(c.Velocity().Over(f.pace()*fixed.Duration(n))))
		return
	}
	for range n {
		c.Advance(f.pace())
	}
	f.moveTo(tick, f.pos().Add(c.Flown()))
}

// meet brings the trajectory to where a change of the given tick and restart begins.
func (f *trajectory) meet(tick uint32, restart bool) {
	f.advance(tick)
	if restart {
		c := f.course()
		c = c.Now()
		f.setCourse(&c)
	}
}

// changeTo returns the change that makes next of f, and whether it does anything.
func (f *trajectory) changeTo(next *trajectory, restart bool) (change trajectory, differs bool) {
	from := *f
	from.meet(next.tick(), restart)
	from[colSerial] = next[colSerial]
	for i := range change {
		change[i] = next[i] - from[i]
	}
	differs = restart || change != trajectory{}
	change[colHeading] = int64(fixed.Angle(change[colHeading]).Normal())
	change[colID], change[colTick], change[colSerial] = next[colID], next[colTick], f[colSerial]+1
	if restart {
		change[colRestart] = 1
	}
	return change, differs
}

// apply makes a change.
func (f *trajectory) apply(change *trajectory) {
	f.meet(change.tick(), change[colRestart] != 0)
	for i := range f {
		f[i] += change[i]
	}
	f[colHeading] = int64(fixed.Angle(f[colHeading]).Normal())
	f[colID], f[colTick], f[colSerial], f[colRestart] = change[colID], change[colTick], change[colSerial], 0
}

// expand sets e to the trajectory as it stands.
func (f *trajectory) expand(e *wire.Entity, kind *wire.Kind) {
	c, angle := f.course(), uint16(f[colAngle])
	if f[colFacing] != 0 {
		angle += seen.Facing(&c, kind.Role)
	}
	fields := seen.Fields{
		ID: f.id(), Kind: uint16(f[colKind]), Look: uint8(f[colLook]), Angle: seen.Coarse(angle),
		Pos: f.pos(), Step: c.Velocity().Over(f.pace()), Health: int32(f[colHealth]),
		Values: [4]int32{int32(f[colValues]), int32(f[colValues+1]), int32(f[colValues+2]), int32(f[colValues+3])},
	}
	fields.Expand(e, &seen.Extras{
		seen.ExtraWidth: f[colWidth], seen.ExtraHeight: f[colHeight], seen.ExtraHitbox: f[colHitbox],
		seen.ExtraAngle: int64(int8(angle)),
	}, kind.Size, f.tick())
	e.Course, e.Pace = c, f.pace()
}

// hash is the trajectory's term in the checksum, once it stands at the snapshot's tick.
func (f *trajectory) hash() uint32 { return mixSparse(0, f[:]) }
