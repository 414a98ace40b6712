package delta

// A section of moves gives loose entities new courses, in about seven bytes each:
//
//	number, count, first id, width of an id step, 7 × (least, width), bits…
//
// The bits of each move are the step from the last id, and then what each column
// is above its least. The number is 0 unless the section is to be acknowledged.

import (
	"math"
	"math/bits"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/seen"
)

// A move is a place, a step and an angle as of a snapshot's tick, in coarse units,
// and a bend that is added to the step before each of the next bendTicks.
type move struct {
	id      uint32
	columns [moveColumns]int32
}

const (
	moveX = iota
	moveY
	moveStepX
	moveStepY
	moveBendX
	moveBendY
	moveAngle
	moveColumns
)

const (
	movePosUnit  = fixed.Pixel / 2
	moveStepUnit = fixed.Pixel / 15
	moveBendUnit = fixed.Pixel / 60
	bendTicks    = 24
	moveHeader   = 4 + 2*moveColumns // numbers
	maxMoveWidth = 24                // bits
)

// vec returns a column and the next, in length units.
func (m *move) vec(column int, unit fixed.Length) fixed.Vec {
	return fixed.Vec{X: fixed.Length(m.columns[column]) * unit, Y: fixed.Length(m.columns[column+1]) * unit}
}

// after returns the place that a move leads to in some ticks, and its step by then.
func (m *move) after(ticks int32) (pos, step fixed.Vec) {
	n, bent := fixed.Length(ticks), fixed.Length(min(max(ticks, 0), bendTicks))
	bends := bent * (2*n - bent + 1) / 2
	pos, step = m.vec(moveX, movePosUnit), m.vec(moveStepX, moveStepUnit)
	bend := m.vec(moveBendX, moveBendUnit)
	return fixed.Vec{X: pos.X + step.X*n + bend.X*bends, Y: pos.Y + step.Y*n + bend.Y*bends},
		fixed.Vec{X: step.X + bend.X*bent, Y: step.Y + bend.Y*bent}
}

// applyTo puts an entity where a move leads to in some ticks.
func (m *move) applyTo(e *seen.Fields, ticks int32) {
	e.Pos, e.Step = m.after(ticks)
	e.Angle = uint8(m.columns[moveAngle])
}

// appendMoves appends a section of one move or more, which are in the order of their ids.
func appendMoves(out []int64, number uint32, moves []move) []int64 {
	least, most := moves[0].columns, moves[0].columns
	last, stepBits := moves[0].id, 0
	for i := range moves {
		for c, n := range &moves[i].columns {
			least[c], most[c] = min(least[c], n), max(most[c], n)
		}
		last, stepBits = moves[i].id, stepBits+bits.Len32(moves[i].id-last)
	}
	start, stepWidth := len(out), min(max(stepBits/len(moves)-1, 0), maxMoveWidth)
	out = append(out, 0, sectionMoves, int64(number), int64(len(moves)), int64(moves[0].id), int64(stepWidth))
	var widths [moveColumns]int
	for c := range widths {
		widths[c] = bits.Len32(uint32(most[c] - least[c]))
		out = append(out, int64(least[c]), int64(widths[c]))
	}
	w := bitWriter{out: out}
	for i := range moves {
		if i > 0 {
			w.writeGolomb(moves[i].id-moves[i-1].id-1, stepWidth)
		}
		for c, n := range &moves[i].columns {
			w.write(uint64(n-least[c]), widths[c])
		}
	}
	out = w.finish()
	out[start] = int64(len(out) - start - 2)
	return out
}

// readMoves gives each move of a section to use, and returns the section's number.
func readMoves(in []int64, use func(move)) (number uint32, err error) {
	if len(in) < moveHeader || uint64(in[3]) > maxMoveWidth {
		return 0, errBadChange
	}
	count, m, stepWidth, ranges := in[1], move{id: uint32(in[2])}, int(in[3]), in[4:moveHeader]
	for c := range moveColumns {
		if least, width := ranges[2*c], ranges[2*c+1]; max(least, -least) > math.MaxInt32/2 || uint64(width) > maxMoveWidth {
			return 0, errBadChange
		}
	}
	r := bitReader{in: in[moveHeader:]}
	for i := range count {
		if i > 0 {
			m.id += r.readGolomb(stepWidth) + 1
		}
		for c := range m.columns {
			m.columns[c] = int32(ranges[2*c]) + int32(r.read(int(ranges[2*c+1])))
		}
		if r.failed {
			return 0, errBadChange
		}
		use(m)
	}
	return uint32(in[0]), nil
}

// noteMoves adds a section's number to those that a client has had.
func noteMoves(had *proto.MovesAck, number uint32) {
	switch ahead := int32(number - had.Newest); {
	case number == 0:
	case had.Newest == 0:
		had.Newest, had.Missing = number, math.MaxUint32
	case ahead > 0:
		had.Newest, had.Missing = number, had.Missing<<ahead|(1<<(ahead-1)-1)
	case ahead < 0:
		had.Missing &^= 1 << -(ahead + 1)
	}
}
