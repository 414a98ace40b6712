package delta

// A list of trajectories, or of their changes, is written as rows that are foretold:
// each is the one before plus a stride. Only what differs from that is sent.
//
//	head < 0    -head rows, all as foretold
//	head >= 0   one row; a number follows for each column in head>>2
//
// The numbers are added to the row, and unless head has rowJump to the stride
// too. With rowCoarse, that of the heading counts headingUnits. So a ring costs
// one row and a byte, once the stride is known.

import (
	"math/bits"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/pack"
)

const (
	rowJump = 1 << iota
	rowCoarse
	rowColumnShift = iota

	headingUnit = 256 // 1/4096 of a degree
	maxRun      = 32  // the most rows in one byte
)

// wrap brings the columns that go round into their ranges.
func (f *trajectory) wrap() {
	f[colHeading] = int64(fixed.Angle(f[colHeading]).Normal())
	f[colID], f[colTick] = int64(f.id()), int64(f.tick())
}

// miss sets f to what row differs by from last plus stride, the short way round,
// and returns the columns in which it does.
func (f *trajectory) miss(row, last, stride *trajectory) (differing uint32) {
	const half = fixed.Turn / 2
	for i := range f {
		f[i] = row[i] - last[i] - stride[i]
	}
	f[colHeading] = int64((fixed.Angle(f[colHeading]) + half).Normal() - half)
	f[colID], f[colTick] = int64(int32(f[colID])), int64(int32(f[colTick]))
	for i, n := range f {
		differing |= uint32(uint64(n|-n)>>63) << i
	}
	return differing
}

// appendRows appends rows to out, for a delta at tick.
func (ps *patterns) appendRows(out []int64, rows []*packed, tick uint32) []int64 {
	if len(rows) == 0 {
		return out
	}
	var stride, miss, next, row, last trajectory
	var striding uint32 // the columns of the stride that are not 0
	// lookAhead returns the columns in which the row after i misses, and if there are any sets next.
	lookAhead := func(i int) uint32 {
		if i+1 == len(rows) || striding&^packedColumns == 0 && rows[i+1].follows(rows[i], &stride) {
			return 0
		}
		ps.unpack(rows[i], &last)
		ps.unpack(rows[i+1], &row)
		return next.miss(&row, &last, &stride)
	}
	ps.unpack(rows[0], &row)
	nextColumns := next.miss(&row, &trajectory{colTick: int64(tick)}, &stride)
	for i, running := 0, false; i < len(rows); i++ {
		differing := nextColumns
		if differing != 0 {
			miss = next
		}
		nextColumns = lookAhead(i)
		if differing == 0 {
			if running && out[len(out)-1] > -maxRun {
				out[len(out)-1]--
			} else {
				out, running = append(out, -1), true
			}
			continue
		}
		running = false

		head := int64(differing) << rowColumnShift
		if nextColumns != 0 && worthKeeping(&miss, &next, differing) {
			for rest := differing; rest != 0; rest &= rest - 1 {
				c := bits.TrailingZeros32(rest)
				stride[c] += miss[c]
				striding = striding&^(1<<c) | uint32(uint64(stride[c]|-stride[c])>>63)<<c
			}
			nextColumns = next.miss(&row, &last, &stride)
		} else {
			head |= rowJump
		}
		if h := miss[colHeading]; h != 0 && h%headingUnit == 0 {
			head, miss[colHeading] = head|rowCoarse, h/headingUnit
		}
		out = append(out, head)
		for rest := differing; rest != 0; rest &= rest - 1 {
			out = append(out, miss[bits.TrailingZeros32(rest)])
		}
	}
	return out
}

// worthKeeping says whether the next row, which would miss by next, is shorter
// if this row's miss goes into the stride.
func worthKeeping(miss, next *trajectory, differing uint32) bool {
	size := func(column int, n int64) int {
		if column == colHeading && n%headingUnit == 0 {
			n /= headingUnit
		}
		if n == 0 {
			return 0
		}
		return pack.IntSize(n)
	}
	gain := 0
	for ; differing != 0; differing &= differing - 1 {
		c := bits.TrailingZeros32(differing)
		gain += size(c, next[c]) - size(c, next[c]-miss[c])
	}
	return gain > 0
}

// readRows gives each row of in to use, for a delta at tick.
func readRows(in []int64, tick uint32, row *trajectory, use func(*trajectory) error) error {
	*row = trajectory{colTick: int64(tick)}
	var stride trajectory
	for len(in) > 0 {
		head, count := in[0], -in[0]
		in = in[1:]
		if head < -maxRun || head >= 1<<(columns+rowColumnShift) {
			return errBadChange
		}
		if head >= 0 {
			count = 1
			for rest := uint32(head >> rowColumnShift); rest != 0; rest &= rest - 1 {
				if len(in) == 0 {
					return errBadChange
				}
				c, n := bits.TrailingZeros32(rest), in[0]
				in = in[1:]
				if c == colHeading && head&rowCoarse != 0 {
					n *= headingUnit
				}
				if head&rowJump != 0 {
					row[c] += n
				} else {
					stride[c] += n
				}
			}
		}
		for range count {
			for c := range row {
				row[c] += stride[c]
			}
			row.wrap()
			if tick-row.tick() > maxTrajectoryAge {
				return errBadChange
			}
			if err := use(row); err != nil {
				return err
			}
		}
	}
	return nil
}

// appendIDs appends ids, which are in order, to out. A number above 0 is the
// step from the last id, and one below 0 that many steps of 1.
func appendIDs(out []int64, ids []uint32) []int64 {
	var last uint32
	start := len(out)
	for _, id := range ids {
		switch n := len(out) - 1; {
		case id-last != 1:
			out = append(out, int64(id-last))
		case n >= start && out[n] < 0 && out[n] > -maxRun:
			out[n]--
		default:
			out = append(out, -1)
		}
		last = id
	}
	return out
}

// readIDs gives each id of in to use.
func readIDs(in []int64, use func(uint32) error) error {
	var id uint32
	for _, n := range in {
		if n < -maxRun {
			return errBadChange
		}
		step, count := uint32(n), int64(1)
		if n < 0 {
			step, count = 1, -n
		}
		for range count {
			id += step
			if err := use(id); err != nil {
				return err
			}
		}
	}
	return nil
}

// appendIDSection sorts ids, and appends them as a section unless there are none.
func appendIDSection(out []int64, head int64, ids []uint32) []int64 {
	if len(ids) == 0 {
		return out
	}
	slices.Sort(ids)
	start := len(out)
	out = appendIDs(append(out, 0, head), ids)
	out[start] = int64(len(out) - start - 2)
	return out
}
