package ship

import (
	"cmp"
	"errors"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// Graze rewards a ship for each of the enemies' bullets that passes close by. A
// bullet counts once for each player, however long it stays near, and so does a
// whole ribbon. Beams and walls do not count, and a Protected ship grazes nothing.
//
// A pointer to it is a plugin, and its numbers can be tuned under [graze]. Clients
// hear of it by the event "graze", whose Value is the number of bullets.
type Graze struct {
	_ struct{}

	// Radius is how near to the ship's centre a bullet's hitbox must come: 40 px if zero.
	Radius fixed.Length `tune:"radius" help:"how near to the ship's centre a bullet must come" min:"1" max:"1000"`
	// Score goes to the player for each bullet.
	Score int `tune:"score" help:"points for each bullet" min:"0" max:"1000000000"`

	// Needs lists the gauges and other plugins that Grazed uses.
	Needs []ecs.Plugin
	// Grazed, unless nil, runs for each bullet, the oldest first.
	Grazed func(s Ship, bullet ecs.Entity)
}

// grazed is on a bullet that has been grazed.
type grazed struct {
	By uint64 // a bit for each player
}

// grazes is a Graze in one world, as tuned.
type grazes struct {
	Graze
	world  *ecs.World
	rules  *rules.Game
	marks  ecs.Component[grazed]
	notify func(wire.Event)
	near   rules.Vicinity
	// fresh has the marks that this tick adds, since those take effect only when the system returns.
	fresh map[ecs.Entity]uint64
	order []ecs.Entity // of fresh
}

// Info implements ecs.Plugin.
func (z *Graze) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: "graze", Version: 1, Needs: z.Needs}
}

// Install implements ecs.Plugin.
func (z *Graze) Install(w *ecs.World) {
	defaults := *z
	defaults.Radius = cmp.Or(z.Radius, 40*fixed.Pixel)
	if defaults.Radius < fixed.Pixel || defaults.Radius > 1000*fixed.Pixel {
		panic(errors.New("its Radius must be 1 to 1000 px, as in 40 * fixed.Pixel"))
	}
	g := rules.Of(w)
	in := &grazes{
		Graze: ecs.Tune(w, "graze", defaults), world: w, rules: g, marks: ecs.Register[grazed](w),
		notify: g.Events.New("graze"), fresh: map[ecs.Entity]uint64{},
	}
	w.AddSystem(ecs.System{Name: "graze", Stage: ecs.Snapshot, Before: []string{"departures"}, Run: in.run})
}

func (z *grazes) run(*ecs.Rand) {
	clear(z.fresh)
	z.order = z.order[:0]
	z.near.AroundShips(z.rules, z.Radius)
	for s := range All(z.world) {
		if !s.Alive() || s.Protected() || z.rules.Ending.Over() {
			continue
		}
		var count int32
		for _, bullet := range z.near.Passing(z.rules, s.Body, z.Radius) {
			if !z.world.Alive(bullet) || !z.mark(bullet, 1<<(s.Player-1)) {
				continue
			}
			count++
			s.Score += z.Score
			if z.Grazed != nil {
				z.Grazed(s, bullet)
			}
		}
		if count > 0 {
			z.notify(wire.Event{Entity: s.Entity.ID(), Kind: z.rules.Kinds.Of(s.Entity).Index(), Player: s.Player, Pos: s.Center(), Value: count})
		}
	}
	for _, bullet := range z.order {
		if z.world.Alive(bullet) {
			z.marks.Add(bullet, grazed{z.fresh[bullet]})
		}
	}
}

// mark notes a player's graze, and reports whether it is their first of the bullet.
func (z *grazes) mark(bullet ecs.Entity, player uint64) bool {
	if mark := z.marks.Get(bullet); mark != nil {
		first := mark.By&player == 0
		mark.By |= player
		return first
	}
	if z.fresh[bullet] == 0 {
		z.order = append(z.order, bullet)
	}
	z.fresh[bullet] |= player
	return true
}
