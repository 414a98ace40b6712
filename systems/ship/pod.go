package ship

import (
	"cmp"
	"iter"
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// A Pod declares something that flies with a ship, fixed to it or in orbit,
// until the ship dies. A pointer to it is a plugin. Name and Looks are
// required, and its numbers can be tuned under [pod.NAME].
type Pod struct {
	// Name is 1 to 32 lower-case letters, digits, '-' and '_', starting with a letter.
	Name string
	// Version is recorded in replays. Raise it when the pod plays differently.
	Version int

	Looks []Look
	// Size is 28 × 28 px if zero.
	Size fixed.Vec `tune:"size" help:"the box that blocks" min:"1" max:"10000"`
	// Blocks makes it stop the enemies' missiles.
	Blocks bool `tune:"blocks" help:"it stops the enemies' missiles"`
	// Offset is from the ship's centre to the pod's, or to that of its orbit.
	Offset fixed.Vec `tune:"offset" help:"its place, from the ship's centre" min:"-10000" max:"10000"`
	// Radius, unless zero, is that of an orbit, of which it flies Turn in a second.
	Radius fixed.Length `tune:"radius" help:"radius of its orbit; 0 for none" min:"0" max:"10000"`
	Turn   fixed.Angle  `tune:"turn" help:"how much of the orbit it flies in a second"`
	// Max is the most that one ship can have: 1 if zero.
	Max int `tune:"max" help:"most on one ship" min:"1" max:"8"`

	_ struct{}
}

// pods is a Pod in one world, as tuned.
type pods struct {
	Pod
	game *systems.Game
	kind *systems.Kind
}

// Info implements ecs.Plugin.
func (p *Pod) Info() ecs.PluginInfo { return ecs.PluginInfo{Name: p.Name, Version: p.Version} }

// Install implements ecs.Plugin.
func (p *Pod) Install(w *ecs.World) {
	if err := units.Check("", p); err != nil {
		panic(err)
	}
	defaults := *p
	defaults.Size, defaults.Max = cmp.Or(p.Size, fixed.Pixels(28, 28)), cmp.Or(p.Max, 1)
	g := systems.Of(w)
	in := &pods{Pod: ecs.Tune(w, "pod."+p.Name, defaults), game: g}
	with := []ecs.AnyComponent{g.Attachment}
	if in.Blocks {
		with = append(with, g.Barrier)
	}
	in.kind = g.NewKind(wire.Kind{Name: p.Name, Size: in.Size, Looks: p.Looks}, with...)
	rules.Keep(w, p, in)
}

// Give gives a living ship one more, and spaces its pods evenly on their orbit.
// It reports false if the ship has Max already or 8 of all sorts, or at the entity limit.
func (p *Pod) Give(s Ship) (ecs.Entity, bool) {
	in, n := p.in(s), p.Count(s)
	free := slices.IndexFunc(s.rig.Pods[:], func(e ecs.Entity) bool { return in.game.KindOf(e) == nil })
	if !s.Alive() || n >= in.Max || free < 0 {
		return ecs.Entity{}, false
	}
	e, ok := in.kind.Spawn(s.Pos)
	if !ok {
		return e, false
	}
	s.rig.Pods[free] = e
	if in.Blocks {
		in.game.Barrier.Get(e).Hostile = true
	}
	a := components.Attachment{Carrier: s.Entity, Offset: in.Offset, Radius: in.Radius, Angle: fixed.Up, Turn: in.Turn}
	for pod := range p.All(s) {
		if pod != e { // the orbit goes on from where it is
			a.Angle = in.game.Attachment.Get(pod).Angle
			break
		}
	}
	for pod := range p.All(s) {
		in.game.Attach(pod, a)
		a.Angle += fixed.Turn / fixed.Angle(n+1)
	}
	return e, true
}

// All iterates over a ship's pods of this sort. World().Remove takes one away.
func (p *Pod) All(s Ship) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		in := p.in(s)
		for _, e := range s.rig.Pods {
			if in.game.KindOf(e) == in.kind && !yield(e) {
				return
			}
		}
	}
}

// Count returns how many a ship has.
func (p *Pod) Count(s Ship) (n int) {
	for range p.All(s) {
		n++
	}
	return n
}

func (p *Pod) in(s Ship) *pods { return rules.Find[pods](s.world, p) }
