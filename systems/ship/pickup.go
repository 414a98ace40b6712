package ship

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// A Pickup declares something that drifts backwards until a ship collects it.
// A pointer to it is a plugin. Name, Looks and Taken are required, and its
// numbers can be tuned under [pickup.NAME].
type Pickup struct {
	// Name is 1 to 32 lower-case letters, digits, '-' and '_', starting with a
	// letter. Clients hear of each one collected by an event of that name.
	Name string
	// Version is recorded in replays. Raise it when the pick-up plays differently.
	Version int
	// Needs lists the weapons, pods and other plugins that Taken uses.
	Needs []ecs.Plugin

	Looks []Look
	// Size is 36 × 36 px if zero.
	Size fixed.Vec `tune:"size" help:"the box that is collected" min:"1" max:"10000"`
	// Speed is 140 px/s if zero.
	Speed fixed.Speed `tune:"speed" help:"speed backwards" min:"1"`
	// Chance is the share of all kills that drop one. With none, only Drop does.
	Chance fixed.Ratio `tune:"chance" help:"share of kills that drop one" min:"0" max:"1"`

	// Still has it lie where it fell, as suits an arena. It then needs a Lifetime.
	Still bool
	// Lifetime, unless zero, is how long it stays if no ship draws or collects it: up to an hour.
	Lifetime fixed.Duration

	// Magnet, unless zero, is how near a ship's centre must come to its own to draw it.
	// It then flies at that ship until one collects it, or that one dies.
	Magnet fixed.Length
	// Line, unless zero, is how near to the front edge of the view a ship's centre must
	// come to draw all that are in the view. In a game that flies up, that edge is the top.
	Line fixed.Length
	// Pull is the speed of one that is drawn: 900 px/s if zero.
	Pull fixed.Speed

	// Taken runs for the ship that collects one.
	Taken func(s Ship)

	_ struct{}
}

// pickups is a Pickup in one world, as tuned.
type pickups struct {
	Pickup
	world  *ecs.World
	game   *systems.Game
	kind   *systems.Kind
	drift  fixed.Velocity
	magnet *magnet // nil if it has none
	expiry *expiry // and so is this
	kills  *ecs.Queue[systems.EnemyDestroyed]
	notify func(wire.Event)
	taken  []ecs.Entity // scratch
}

// Info implements ecs.Plugin.
func (p *Pickup) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: p.Name, Version: p.Version, Needs: p.Needs}
}

// Install implements ecs.Plugin.
func (p *Pickup) Install(w *ecs.World) {
	if p.Taken == nil {
		panic("it has no Taken hook")
	}
	defaults := *p
	defaults.Size, defaults.Speed = cmp.Or(p.Size, fixed.Pixels(36, 36)), cmp.Or(p.Speed, 140*fixed.PixelPerSecond)
	g := systems.Of(w)
	in := &pickups{
		Pickup: ecs.Tune(w, "pickup."+p.Name, defaults),
		world:  w, game: g, kills: ecs.Events[systems.EnemyDestroyed](w), notify: g.NewEvent(p.Name),
	}
	in.magnet, in.expiry = newMagnet(w, p), newExpiry(w, p)
	with := []ecs.AnyComponent{g.Motion}
	if in.expiry != nil {
		with = append(with, in.expiry.ages)
	}
	in.kind = g.NewKind(wire.Kind{Name: p.Name, Size: in.Size, Looks: p.Looks, Magnetic: in.magnet != nil}, with...)
	if !p.Still {
		in.drift = rules.Of(w).Field.Ahead(-in.Speed)
	}
	in.kind.OnSpawn(func(e ecs.Entity) { g.Motion.Get(e).Velocity = in.drift })
	rules.Keep(w, p, in)
	w.AddSystem(ecs.System{Name: p.Name, Stage: ecs.Collisions, After: []string{"collisions"}, Run: in.run})
}

// Drop leaves one with its centre at center. It reports false at the entity limit.
func (p *Pickup) Drop(w *ecs.World, center fixed.Vec) (ecs.Entity, bool) {
	return rules.Find[pickups](w, p).drop(center)
}

func (p *pickups) drop(center fixed.Vec) (ecs.Entity, bool) {
	return p.kind.Spawn(center.Sub(p.Size.Half()))
}

func (p *pickups) run(rng *ecs.Rand) {
	for _, kill := range p.kills.All() {
		if kill.Killed && p.Chance > 0 && rng.Chance(p.Chance) {
			p.drop(kill.Center)
		}
	}
	p.taken = p.taken[:0]
	for _, t := range p.kind.Tables() {
		bodies := p.game.Body.Column(t)
		for i, e := range t.Entities() {
			if _, ok := p.game.ShipTouching(&bodies[i]); ok {
				p.taken = append(p.taken, e)
			}
		}
	}
	slices.SortFunc(p.taken, ecs.Entity.Compare) // so that the order of storage decides nothing
	for _, e := range p.taken {
		p.collect(e)
	}
	if p.magnet != nil {
		p.attract()
	}
	if p.expiry != nil {
		p.expire()
	}
}

func (p *pickups) collect(e ecs.Entity) {
	body := p.game.Body.Get(e)
	if body == nil {
		return
	}
	touching, ok := p.game.ShipTouching(body)
	if !ok {
		return
	}
	p.notify(wire.Event{Entity: e.ID(), Kind: p.kind.Index(), Player: touching.Player, Pos: body.Center()})
	p.world.Remove(e)
	if s, ok := Get(p.world, touching.Player); ok {
		p.Taken(s)
	}
}
