package bullet

import (
	"cmp"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/legacy"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// A Beam declares a sort of enemy's beam, and a pointer to it is a plugin. A
// beam shows as a thin line for a while, and then hurts the ships that touch
// it. It ends at the first wall. Only Name is required. Every number can be tuned under [beam.NAME].
type Beam struct {
	// Name and Version are as in an enemy.Kind.
	Name    string
	Version int
	// Looks are the warning's and then the beam's, each stretched over it and
	// pointing left. They are plain bars if empty.
	Looks []Look
	// Size is its length and thickness: 2400 × 36 px if zero.
	Size fixed.Vec
	// Warning is how long it is harmless, and Lifetime how long it then hurts:
	// 1 s each if zero.
	Warning, Lifetime fixed.Duration
	// Damage is what a ship in it takes, again after each Every: 20 and 0.5 s if zero.
	Damage int
	Every  fixed.Duration

	_ struct{}
}

type beamNumbers struct {
	Size     fixed.Vec      `tune:"size" help:"length and thickness" min:"1" max:"10000"`
	Warning  fixed.Duration `tune:"warning" help:"how long it is harmless"`
	Lifetime fixed.Duration `tune:"lifetime" help:"how long it then hurts"`
	Damage   int            `tune:"damage" help:"health that a ship in it loses" min:"0"`
	Every    fixed.Duration `tune:"every" help:"time until it loses that again" min:"0.01"`
}

// ray is the state of one beam.
type ray struct {
	From   ecs.Entity // what it is fixed to, if anything
	Origin fixed.Vec  // from that one's centre, or else on the field
	Course wire.Course
	Hurt   uint64 // a bit for each player who was hurt in this span of Every, by rules 1 and 2
}

// Info implements ecs.Plugin.
func (k *Beam) Info() ecs.PluginInfo { return ecs.PluginInfo{Name: k.Name, Version: k.Version} }

// Install implements ecs.Plugin.
func (k *Beam) Install(w *ecs.World) {
	g := systems.Of(w)
	b := &beams{world: w, game: g, rules: rules.Of(w), rays: ecs.Register[ray](w), numbers: ecs.Tune(w, "beam."+k.Name, beamNumbers{
		Size: cmp.Or(k.Size, fixed.Pixels(2400, 36)), Warning: cmp.Or(k.Warning, fixed.Second), Lifetime: cmp.Or(k.Lifetime, fixed.Second),
		Damage: cmp.Or(k.Damage, 20), Every: cmp.Or(k.Every, 500*fixed.Millisecond),
	})}
	looks := k.Looks
	if len(looks) == 0 {
		looks = []Look{
			{Color: 0xff4fa3, Sprite: []string{".", ".", ".", ".", "#", ".", ".", ".", "."}},
			{Color: 0xff4fa3, Sprite: []string{"-", "#", "+", "o", "o", "o", "+", "#", "-"}},
		}
	}
	if len(looks) != 2 {
		panic("its Looks must be two: the warning's, and the beam's")
	}
	b.kind = g.NewKind(wire.Kind{Name: k.Name, Role: wire.RoleEnemyMissile, Size: b.numbers.Size, Looks: looks, Lifetime: b.numbers.Lifetime}, g.Hitbox, b.rays)
	b.kind.OnSpawn(func(e ecs.Entity) { g.Hitbox.Get(e).Shape = components.Capsule })
	w.AddSystem(ecs.System{Name: k.Name, Stage: ecs.Collisions, After: []string{"collisions"}, Run: b.run})
	rules.Keep(w, k, b)
	b.rules.Hazards.Use()
	publishSchedules(w, b.rays)
}

// beams are those of one Beam in one world.
type beams struct {
	numbers beamNumbers
	world   *ecs.World
	game    *systems.Game
	rules   *rules.Game
	kind    *systems.Kind
	rays    ecs.Component[ray]
}

// Fire starts a beam at a point, along the course's Heading. Once it hurts, it
// sweeps by the course's Turn. It moves with from and ends with it, unless that
// is the zero Entity. Fire reports false at the entity limit.
func (k *Beam) Fire(w *ecs.World, from ecs.Entity, origin fixed.Vec, course wire.Course) (ecs.Entity, bool) {
	b := rules.Find[beams](w, k)
	e, ok := b.kind.Spawn(fixed.Vec{})
	if !ok {
		return e, false
	}
	r := b.rays.Get(e)
	r.Origin, r.Course = origin, course
	r.Course.Age = -b.numbers.Warning
	if body := b.game.Body.Get(from); body != nil {
		r.From, r.Origin = from, origin.Sub(body.Center())
	}
	b.place(e, r)
	b.game.Body.Get(e).Step = fixed.Vec{}
	return e, true
}

func (b *beams) run(*ecs.Rand) {
	n, delta := &b.numbers, b.world.Delta()
	for _, t := range b.kind.Tables() {
		for i, e := range t.Entities() {
			r := &b.rays.Column(t)[i]
			if !b.world.Alive(e) || r.Course.Age >= n.Lifetime || r.From != (ecs.Entity{}) && !b.world.Alive(r.From) {
				b.world.Remove(e)
				continue
			}
			b.place(e, r)
			if r.Course.Age >= 0 {
				b.hurt(e, r)
			}
			r.Course.Age += delta
		}
	}
}

// place lays the beam's box so that, turned, it begins at the origin.
func (b *beams) place(e ecs.Entity, r *ray) {
	g, origin, course := b.game, r.Origin, r.Course
	body, display := g.Body.Get(e), g.Display.Get(e)
	if from := g.Body.Get(r.From); from != nil {
		origin = origin.Add(from.Center())
	}
	display.Look = 1
	if course.Age < 0 {
		display.Look, course.Age = 0, 0
	}
	heading := course.Now().Heading
	if !b.rules.Legacy.Keeps(legacy.BeamsPassBarriers) {
		full := body.Size.X + fixed.Length(display.Values[valueCut])*fixed.Pixel
		reach := b.rules.Terrain.Reach(origin, heading, full, r.From)
		cut := min((full-reach+fixed.Pixel-1)/fixed.Pixel, full/fixed.Pixel-1)
		display.Values[valueCut] = int32(cut)
		resize(body, display.Angle+fixed.Left, full-cut*fixed.Pixel)
	}
	pos := origin.Add(heading.Vec(body.Size.X / 2)).Sub(body.Size.Half())
	body.Pos, body.Step, display.Angle = pos, pos.Sub(body.Pos), (heading - fixed.Left).Normal()
}

// valueCut indexes a beam's Values: the whole pixels that a wall takes off its length.
const valueCut = 0

// resize changes a beam's length where it lies, so that the change is no part of its step.
func resize(body *components.Body, heading fixed.Angle, length fixed.Length) {
	more := length - body.Size.X
	body.Pos = body.Pos.Add(heading.Vec(more / 2)).Sub(fixed.Vec{X: more / 2})
	body.Size.X = length
}

func (b *beams) hurt(e ecs.Entity, r *ray) {
	g, n := b.game, &b.numbers
	byAge := b.rules.Legacy.Keeps(legacy.HazardsShareTimers)
	if byAge && r.Course.Age%n.Every < b.world.Delta() {
		r.Hurt = 0
	}
	for _, ship := range g.Ships() {
		blow := rules.Blow{Damage: n.Damage, Kind: cmp.Or(g.KindOf(r.From), b.kind)}
		switch bit := uint64(1) << (ship.Player - 1); {
		case r.Hurt&bit != 0 && byAge || !ship.Alive() || !g.Touching(e, ship.Entity):
		case byAge:
			r.Hurt |= bit
			b.rules.Damage.Deal(ship.Entity, blow)
		default:
			b.rules.Hazards.Touch(ship, rules.Hazard{Kind: b.kind, Entity: e, Blow: blow, Every: n.Every})
		}
	}
}
