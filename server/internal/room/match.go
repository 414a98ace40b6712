package room

import (
	"fmt"
	"slices"
	"time"

	"github.com/sortie-engine/sortie/internal/host"
	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
)

// lobbyWait is how long those who are ready wait for those who are not.
const lobbyWait = 15 * time.Second

// newMatch makes a fresh world by the current rules, and moves everyone into it.
func (r *Room) newMatch() {
	options := r.shared.Game
	options.Seed = r.Seed + uint64(r.match)
	r.setup = r.shared.setup.Load()
	world, err := game.New(r.setup.rules, options)
	if err != nil {
		panic(fmt.Errorf("starting a match: %w", err))
	}
	r.record(world)
	if r.world != nil {
		world.SetSpeed(r.world.Speed())
	}
	r.match++
	r.world, r.truth = world, host.Of(world.Engine()).Entities
	r.watch.world.Store(world)
	r.publisher = delta.NewPublisher(&r.setup.catalogue, options.FirstTick)
	r.greeting = proto.Marshal(&proto.Match{Number: r.match, Catalogue: r.setup.catalogue})

	for _, m := range slices.Clone(r.members) {
		if m.player != 0 {
			if err := world.AddPlayerAs(m.endpoint, m.player); err != nil {
				r.dismiss(m, proto.Byef(wire.ReasonRoomFull, "the next match has fewer seats, and none for you"))
				continue
			}
			_ = world.SetSkin(m.player, m.skin) // neither can fail for a player just added
			_ = world.ApplyKeys(m.player, m.held(), m.seq)
		}
		for i := range m.queue {
			m.queue[i].Tick = world.Tick()
		}
		m.feed.Start(r.publisher)
		r.send(m, r.greeting)
	}
	r.touch()
}

func (r *Room) setMode(mode wire.Mode, now time.Time) {
	r.mode, r.wantPause, r.startsBy, r.turn = mode, mode == wire.Paused, time.Time{}, turn{}
	for _, m := range r.members {
		m.ready = false
	}
	if mode == wire.Playing {
		r.pace.start(r.shared.tickAt(now))
	}
	r.recordMode(mode)
	r.publisher.Touch()
	r.touch()
}

// decideMode lets a room that stands still start, restart, pause or close.
func (r *Room) decideMode(now time.Time) {
	switch {
	case r.mode == wire.Paused && !r.wantPause:
		r.setMode(wire.Playing, now)
	case r.mode == wire.Playing && r.wantPause: // between two turns of lockstep
		r.setMode(wire.Paused, now)
	case r.running():
	case r.draining:
		r.End(proto.Byef(wire.ReasonDraining, "the server is stopping; join again to play on"))
	case r.readyToStart(now):
		if r.mode == wire.GameOver || r.setup != r.shared.setup.Load() {
			r.newMatch()
		}
		r.setMode(wire.Playing, now)
	}
}

// running says whether a match has started and not ended.
func (r *Room) running() bool { return r.mode == wire.Playing || r.mode == wire.Paused }

// readyToStart also keeps the countdown that stops one idle player from
// holding the lobby.
func (r *Room) readyToStart(now time.Time) bool {
	ready, waiting := r.count(func(m *member) bool { return m.ready })
	if counting := !r.startsBy.IsZero(); counting != (ready > 0) {
		r.startsBy, r.changed = time.Time{}, true
		if ready > 0 {
			r.startsBy = now.Add(lobbyWait)
		}
	}
	return ready > 0 && (waiting == 0 || !now.Before(r.startsBy))
}

// count divides the players who are present by a test.
func (r *Room) count(test func(*member) bool) (yes, no int) {
	for _, m := range r.members {
		switch {
		case m.player == 0 || m.away():
		case test(m):
			yes++
		default:
			no++
		}
	}
	return yes, no
}

// Drain tells everyone that the server is stopping, and closes the room as
// soon as no match is running.
func (r *Room) Drain() {
	r.post(func() {
		r.draining = true
		r.sendAll(&proto.Notice{Code: proto.NoticeDraining, Text: "The server is stopping: no new match will start here."})
		r.touch()
	})
}
