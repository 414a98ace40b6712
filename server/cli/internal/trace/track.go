package trace

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// Limits of a picture, which a runaway spawner would otherwise make endless.
const (
	maxTracks = 1000    // of each sort
	maxMarks  = 100_000 // corners and poses together
)

// A sort is how a thing is drawn.
type sort int

const (
	beam    sort = iota // as it stood, four times a second
	missile             // as a thin line
	flyer               // as a thick line, and as it stood once a second
	sorts
)

// tracks holds the path of each entity, in the order in which they appeared.
type tracks struct {
	all    []*track
	byID   map[uint32]*track
	counts [sorts]int
	marks  int
	full   bool
}

// A track is a path, to within a pixel, and the entity as it was along the way.
type track struct {
	sort    sort
	corners []fixed.Vec
	poses   []wire.Entity // one at each interval, and one at each change of look
	last    wire.Entity
	// expected is where the entity would be had it gone straight on from the last corner.
	expected, step fixed.Vec
	nextPose       fixed.Duration
}

func (ts *tracks) begin(e *wire.Entity, s sort, now fixed.Duration) {
	if ts.counts[s] == maxTracks || ts.marks >= maxMarks {
		ts.full = true
		return
	}
	t := &track{sort: s, corners: []fixed.Vec{e.Pos}, last: *e, expected: e.Pos, nextPose: now}
	if ts.byID == nil {
		ts.byID = map[uint32]*track{}
	}
	ts.counts[s]++
	ts.all, ts.byID[e.ID] = append(ts.all, t), t
	ts.follow(e, now)
}

func (ts *tracks) follow(e *wire.Entity, now fixed.Duration) {
	t := ts.byID[e.ID]
	if t == nil {
		return
	}
	if ts.marks >= maxMarks {
		ts.full = true
		return
	}
	t.expected = t.expected.Add(t.step)
	if !e.Pos.Sub(t.expected).Shorter(fixed.Pixels(1, 0)) {
		if t.last.Pos != t.corners[len(t.corners)-1] {
			t.corners = append(t.corners, t.last.Pos)
			ts.marks++
		}
		t.expected, t.step = e.Pos, e.Pos.Sub(t.last.Pos)
	}
	if now >= t.nextPose || e.Look != t.last.Look {
		t.poses = append(t.poses, *e)
		ts.marks++
	}
	if now >= t.nextPose {
		t.nextPose += [sorts]fixed.Duration{beam: fixed.Second / 4, missile: fixed.Second, flyer: fixed.Second}[t.sort]
	}
	t.last = *e
}
