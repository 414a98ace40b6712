package rules

import (
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/net/wire"
)

// EnemySpawned is the event of an enemy's birth. Like the other events here, it
// is read from ecs.Events.
type EnemySpawned struct {
	Enemy ecs.Entity
	Kind  *Kind
}

// EnemyDestroyed is the event of an enemy being killed, or escaping.
type EnemyDestroyed struct {
	Enemy  ecs.Entity
	Kind   *Kind
	Center fixed.Vec
	Killed bool
	// Player scored by the kill, unless it is 0.
	Player wire.PlayerID
}

// MissileDestroyed is the event of a missile being spent, or leaving the field.
type MissileDestroyed struct {
	Missile ecs.Entity
	Kind    *Kind
	// Target is what it hit, or the zero Entity.
	Target ecs.Entity
}

// PlayerDamaged is the event of a player losing health.
type PlayerDamaged struct {
	Player wire.PlayerID
	Amount int
	// By is the kind that touched the ship or fired the missile. It may be nil.
	By *Kind
}

// PlayerDied is the event of a player's health reaching 0.
type PlayerDied struct {
	Player wire.PlayerID
	// By is as in PlayerDamaged.
	By *Kind
}

// ShotFired is the event of a ship firing one missile or bullet.
type ShotFired struct {
	_ struct{}

	Player wire.PlayerID
	Shot   ecs.Entity
	Kind   *Kind
}

// WaveBegan is the event of a wave beginning.
type WaveBegan struct {
	_ struct{} `save:"systems.WaveBegan"`

	Wave int
}

// maxClientEvents is the most events that one tick sends to clients.
const maxClientEvents = 1024

// Events are the queues of the rules' events, and the names of those that clients hear of.
type Events struct {
	game      *Game
	fired     *ecs.Queue[ShotFired]
	spawned   *ecs.Queue[EnemySpawned]
	destroyed *ecs.Queue[EnemyDestroyed]
	spent     *ecs.Queue[MissileDestroyed]
	damaged   *ecs.Queue[PlayerDamaged]
	died      *ecs.Queue[PlayerDied]
	wave      *ecs.Queue[WaveBegan]
	clients   *ecs.Queue[wire.Event]
	names     []string
}

func (ev *Events) install(g *Game) {
	w := g.world
	*ev = Events{
		game:      g,
		fired:     ecs.Events[ShotFired](w),
		spawned:   ecs.Events[EnemySpawned](w),
		destroyed: ecs.Events[EnemyDestroyed](w),
		spent:     ecs.Events[MissileDestroyed](w),
		damaged:   ecs.Events[PlayerDamaged](w),
		died:      ecs.Events[PlayerDied](w),
		wave:      ecs.Events[WaveBegan](w),
		clients:   ecs.Events[wire.Event](w),
		names:     []string{wire.EventDestroyed, wire.EventDamaged, wire.EventDied, wire.EventWave},
	}
}

// New declares an event that clients are told of, and returns the function that
// sends one.
func (ev *Events) New(name string) (send func(wire.Event)) {
	switch err := ecs.CheckName(name); {
	case err != nil:
		panic(fmt.Errorf("an event: %w", err))
	case slices.Contains(ev.names, name):
		panic(fmt.Errorf("two events have the name %q: rename one", name))
	case len(ev.names) == limit.Kinds:
		panic(fmt.Errorf("a game has at most %d events", limit.Kinds))
	}
	ev.names = append(ev.names, name)
	return func(e wire.Event) {
		e.Name = name
		if int(e.Kind) >= len(ev.game.Kinds.all) {
			panic(fmt.Errorf("event %q has Kind %d, which is no kind's Index", name, e.Kind))
		}
		ev.send(e)
	}
}

func (ev *Events) send(e wire.Event) {
	if len(ev.clients.All()) < maxClientEvents {
		e.Pos = bounded(e.Pos)
		ev.clients.Emit(e)
	}
}

// ForClients returns this tick's events for clients, valid until the next tick.
func (ev *Events) ForClients() []wire.Event {
	all := ev.clients.All()
	all = all[:min(len(all), maxClientEvents)]
	for i := range all {
		all[i].Tick = ev.game.world.Tick()
	}
	return all
}
