package matchmaker

import (
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/metrics/load"
	"github.com/sortie-engine/sortie/server/internal/room"
)

const (
	// A room whose tick takes more of a processor than runawayTick could not keep
	// up on an idle server. Turning players away would not help it, so what it
	// costs is kept out of the load.
	runawayTick = time.Second / proto.TickRate
	// One that stays at under half its speed for closeAfter is closed.
	hopelessTick = 2 * runawayTick
	closeAfter   = 10 * time.Second
)

// runaways tell a room that is too slow by its own fault from one that is slow
// because the server is full. They belong to the caller of Measure.
type runaways struct {
	rooms map[*room.Room]*account
	cpu   time.Duration // of the process, at the last sample
	total load.Runaways
}

type account struct {
	usage    room.Usage // at the last sample
	change   room.Usage // since the one before
	hopeless time.Duration
}

// measure closes the hopeless rooms, and returns what runaways have cost so far.
func (r *runaways) measure(listed []*room.Room, processCPU time.Duration) load.Runaways {
	if r.rooms == nil {
		r.rooms, r.cpu = map[*room.Room]*account{}, processCPU
	}
	for _, open := range listed {
		if r.rooms[open] == nil {
			r.rooms[open] = new(account)
		}
	}
	var busy time.Duration
	for open, a := range r.rooms {
		now, running := open.Usage()
		a.usage, a.change = now, room.Usage{
			Spent: now.Spent - a.usage.Spent, Busy: max(now.Busy-a.usage.Busy, 0),
			Ticks: now.Ticks - a.usage.Ticks, Dropped: now.Dropped - a.usage.Dropped, LateTicks: now.LateTicks - a.usage.LateTicks,
		}
		busy += a.change.Busy
		if !running {
			defer delete(r.rooms, open) // once its last moments have been counted
		}
	}
	// Rooms time themselves by the wall clock, which also runs while they wait for a processor.
	share := min(float64(processCPU-r.cpu)/float64(max(busy, 1)), 1)
	r.cpu = processCPU
	for open, a := range r.rooms {
		cpu := time.Duration(share * float64(a.change.Busy))
		tick := cpu / time.Duration(max(a.change.Ticks, 1))
		if tick > runawayTick {
			r.total.CPU += cpu
			r.total.Simulation += a.change.Spent
			r.total.Ticks += float64(a.change.Ticks + a.change.Dropped)
			r.total.LateTicks += float64(a.change.LateTicks)
		}
		if tick > hopelessTick {
			a.hopeless += load.Every
		} else {
			a.hopeless = max(a.hopeless-load.Every, 0)
		}
		if a.hopeless >= closeAfter {
			open.EndAsRunaway(tick)
		}
	}
	return r.total
}

func (m *Matchmaker) openRooms() []*room.Room {
	m.mu.Lock()
	defer m.mu.Unlock()
	open := make([]*room.Room, 0, len(m.rooms))
	for _, l := range m.rooms {
		open = append(open, l.Room)
	}
	return open
}
