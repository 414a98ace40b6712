package room

import "github.com/sortie-engine/sortie/net/wire"

// Status is what others may know of a room.
type Status struct {
	Mode        wire.Mode
	Match       uint32
	Seats, Wave int
	// DeadSeat says that a seat of the running match was left dead, and still is.
	DeadSeat bool
}

// Status returns the room's status as of its last change.
func (r *Room) Status() Status {
	status := *r.status.Load()
	if status.Mode == wire.GameOver { // a newcomer comes for the next match
		status.Seats = min(status.Seats, r.shared.Seats())
	}
	return status
}

func (r *Room) storeStatus() {
	m := r.match
	r.status.Store(&Status{
		Mode: r.modes.shown(), Match: m.number, Seats: m.ruleset.catalogue.Seats, Wave: m.world.Wave(),
		DeadSeat: r.modes.running() && m.vacancies.anyDead(m.world),
	})
}
