package systems

import (
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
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

// WaveBegan is the event of a wave beginning.
type WaveBegan struct {
	Wave int
}

// MaxClientEvents is the most events that one tick sends to clients.
const MaxClientEvents = 1024

type events struct {
	spawned   *ecs.Queue[EnemySpawned]
	destroyed *ecs.Queue[EnemyDestroyed]
	spent     *ecs.Queue[MissileDestroyed]
	damaged   *ecs.Queue[PlayerDamaged]
	died      *ecs.Queue[PlayerDied]
	wave      *ecs.Queue[WaveBegan]
	clients   *ecs.Queue[wire.Event]
	names     []string
}

func newEvents(w *ecs.World) events {
	return events{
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

// NewEvent declares an event that clients are told of, and returns the function
// that sends one. That fills in the event's Name and Tick.
func (g *Game) NewEvent(name string) (send func(wire.Event)) {
	switch err := ecs.CheckName(name); {
	case err != nil:
		panic(fmt.Errorf("an event: %w", err))
	case slices.Contains(g.events.names, name):
		panic(fmt.Errorf("two events have the name %q: rename one", name))
	case len(g.events.names) == wire.MaxKinds:
		panic(fmt.Errorf("a game has at most %d events", wire.MaxKinds))
	}
	g.events.names = append(g.events.names, name)
	return func(e wire.Event) {
		e.Name = name
		if int(e.Kind) >= len(g.kinds) {
			panic(fmt.Errorf("event %q has Kind %d, which is no kind's Index", name, e.Kind))
		}
		g.send(e)
	}
}

func (g *Game) send(e wire.Event) {
	if len(g.events.clients.All()) < MaxClientEvents {
		e.Pos = bounded(e.Pos)
		g.events.clients.Emit(e)
	}
}

func (g *Game) clientEvents() []wire.Event {
	all := g.events.clients.All()
	all = all[:min(len(all), MaxClientEvents)]
	for i := range all {
		all[i].Tick = g.world.Tick()
	}
	return all
}
