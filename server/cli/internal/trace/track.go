package trace

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// Limits of a picture, which a runaway spawner would otherwise make endless.
const (
	maxTracks = 1000
	maxMarks  = 100_000 // corners and poses together
)

// tracks holds the path of each entity, in the order in which they appeared.
type tracks struct {
	all   []*track
	byID  map[uint32]*track
	marks int
	full  bool
}

// A track is a path, to within a pixel, and the entity as it was along the way.
type track struct {
	corners []fixed.Vec
	poses   []wire.Entity // one a second, and one at each change of look
	last    wire.Entity
	// expected is where the entity would be had it gone straight on from the last corner.
	expected, step fixed.Vec
	nextPose       fixed.Duration
}

func (ts *tracks) see(e *wire.Entity, subject bool, now fixed.Duration) {
	t := ts.byID[e.ID]
	if ts.marks >= maxMarks || t == nil && len(ts.all) >= maxTracks && !subject {
		ts.full = true
		return
	}
	if t == nil {
		t = &track{corners: []fixed.Vec{e.Pos}, last: *e, expected: e.Pos, nextPose: now}
		if ts.byID == nil {
			ts.byID = map[uint32]*track{}
		}
		ts.all, ts.byID[e.ID] = append(ts.all, t), t
	}
	if t.expected = t.expected.Add(t.step); !e.Pos.Sub(t.expected).Shorter(fixed.Pixels(1, 0)) {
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
		t.nextPose += fixed.Second
	}
	t.last = *e
}
