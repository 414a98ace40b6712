package room

import (
	"fmt"
	"hash/crc32"
	"log/slog"
	"time"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/room/session"
	"github.com/sortie-engine/sortie/server/internal/room/standings"
)

// A match is one world, with its publication and its recording.
type match struct {
	number      uint32 // from 1 in each room
	ruleset     *ruleset
	world       *game.World
	publication *session.Publication
	recording   *recording
	standings   standings.Table
	vacancies   vacancies
	slowed      bool // some of it has been played below normal speed
}

// newMatch makes an empty world by the current rules. It ends and follows last, if that is not nil.
func newMatch(shared *Shared, last *match, code string, seed uint64, log *slog.Logger) *match {
	m := &match{number: 1, ruleset: shared.ruleset.Load()}
	if last != nil {
		m.number += last.number
	}
	options := shared.Game
	options.Seed = seed + uint64(m.number-1)
	if last != nil {
		options.Choices = last.world.NextChoices()
	}
	world, err := game.New(m.ruleset.rules, options)
	if err != nil {
		panic(fmt.Errorf("starting a match: %w", err))
	}
	m.recording = resumeRecording(nil, recordingName{}, nil, code, log)
	if !shared.Develop {
		m.recording = newRecording(world, shared, code, log)
	}
	if last != nil {
		last.recording.end()
		world.SetSpeed(last.world.Speed())
	}
	m.world = world
	m.open()
	return m
}

// open readies the world to be published.
func (m *match) open() {
	m.publication = session.NewPublication(m.world, &m.ruleset.catalogue, m.number, 0)
}

// catalogueSum tells whether clients who had another process's catalogue can keep it.
func (r *ruleset) catalogueSum() uint32 {
	r.summed.Do(func() { r.sum = crc32.ChecksumIEEE(proto.Marshal(&proto.Match{Catalogue: r.catalogue})) })
	return r.sum
}

// step runs one tick of the world.
func (m *match) step(w *watchdog) {
	w.beginTick(m.world.Tick() + 1)
	if w.shared.Develop {
		guardTick(m.world, func() { m.recording.step(m.world, w.now, func(string, time.Duration) {}) })
	} else {
		m.recording.step(m.world, w.now, w.took)
	}
	w.endTick()
	m.publication.AddTick()
}

// respawn returns how long a dead ship has to wait at the game's speed, or 0 if
// it does not return by itself.
func (m *match) respawn(id wire.PlayerID) time.Duration {
	if id == 0 || m.world.Alive(id) {
		return 0
	}
	wait := time.Duration(rules.Of(m.world.Engine()).Ships.UntilRespawn(id))
	tick := time.Duration(m.world.Speed())
	return min((wait+tick-1)/tick, 1<<24) * time.Second / proto.TickRate
}

// results returns the standings as they are now.
func (m *match) results(names standings.Names) *proto.Standings {
	m.standings.Update(m.world, names)
	return &proto.Standings{Standings: m.standings.Standings(m.number)}
}

// pilot returns what prediction needs. whole says that the member's view will
// be complete, so that its own ship's record can stand for the exact position.
func (m *match) pilot(of *member, whole bool) proto.Pilot {
	p := proto.Pilot{Ack: of.seq, Lead: of.lead}
	if ship, ok := m.world.Ship(of.Player); ok {
		helm, _ := m.world.Helm(of.Player)
		known := whole && of.feed.Exact(ship.Entity, ship.Pos)
		p.SetShip(ship.Pos, known, helm, &m.ruleset.catalogue, fixed.Duration(m.world.Speed()))
	}
	return p
}
