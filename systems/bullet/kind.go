// Package bullet declares bullets and beams. Like an enemy.Kind, each kind is a
// plugin, and its numbers can be tuned. Package script fires them, and brings
// the kinds that it names with it. docs/bullets.md is the guide.
package bullet

import (
	"cmp"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/internal/kit"
)

// A Look says how to draw a bullet or a beam.
type Look = wire.Look

// A Kind declares a sort of bullet, and a pointer to it is a plugin. Only Name
// is required. Every number can be tuned under [bullet.NAME].
type Kind struct {
	// Name and Version are as in an enemy.Kind.
	Name    string
	Version int
	// Friendly bullets are the players', and hit enemies. The others hit ships.
	Friendly bool

	// Looks are turned to the direction of flight. Draw a friendly bullet
	// pointing right and any other pointing left, whatever the game's Forward.
	// It is a plain ball if empty.
	Looks []Look
	// Size is that of the picture: 16 × 16 px if zero.
	Size fixed.Vec
	// Radius is that of the circle that hits: the largest that fits in Size if zero.
	Radius fixed.Length

	// Speed is that of a shot that names none: 300 px/s if zero.
	Speed fixed.Speed
	// Damage is 20 if zero.
	Damage int
	// Pierce is how many targets it passes through before one stops it.
	Pierce int
	// Health, unless zero, lets players shoot it down.
	Health int
	// Lifetime is the longest that it flies: 30 s if zero.
	Lifetime fixed.Duration
	// Margin is how far outside the field it may go, and still turn back.
	Margin fixed.Length
	// Ribbon, unless zero, makes an enemy's bullet the head of a curved laser, whose
	// body lies wherever the head has been within this time: 50 ms to 3 s. The body is
	// drawn as high as Size in the look's Color, and hurts within Radius of its middle.
	// A ship does not stop it, and takes the Damage again after each 0.5 s in it. A
	// wall or a barrier that stops the head ends all of it.
	Ribbon fixed.Duration

	_ struct{}
}

// numbers are those of a Kind, as a tuning file sees them.
type numbers struct {
	Size     fixed.Vec      `tune:"size" help:"the picture" min:"1" max:"10000"`
	Radius   fixed.Length   `tune:"radius" help:"the circle that hits; 0 to fit the picture" min:"0" max:"5000"`
	Speed    fixed.Speed    `tune:"speed" help:"speed of a shot that names none" min:"-100000" max:"100000"`
	Damage   int            `tune:"damage" help:"health that a target loses" min:"0"`
	Lifetime fixed.Duration `tune:"lifetime" help:"the longest that it flies"`
	Margin   fixed.Length   `tune:"margin" help:"how far outside the field it may go" min:"0"`
	Pierce   int            `tune:"pierce" help:"targets that it passes through" min:"0"`
	Health   int            `tune:"health" help:"damage that shoots it down; 0 for none" min:"0"`
}

// ribbon is tunable only for the kinds that have one.
type ribbon struct {
	Ribbon fixed.Duration `tune:"ribbon" help:"how long its body stays where its head was" min:"0.05" max:"3"`
}

// Info implements ecs.Plugin.
func (k *Kind) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: k.Name, Version: k.Version, Needs: []ecs.Plugin{moverPlugin}}
}

// Install implements ecs.Plugin.
func (k *Kind) Install(w *ecs.World) {
	g, all := systems.Of(w), &rules.Of(w).Bullets
	b := &bullets{world: w, game: g, life: all.Life, friendly: k.Friendly, numbers: ecs.Tune(w, "bullet."+k.Name, numbers{
		Size: cmp.Or(k.Size, fixed.Pixels(16, 16)), Radius: k.Radius, Speed: cmp.Or(k.Speed, 300*fixed.PixelPerSecond),
		Damage: cmp.Or(k.Damage, 20), Lifetime: cmp.Or(k.Lifetime, 30*fixed.Second), Margin: k.Margin,
		Pierce: k.Pierce, Health: k.Health,
	})}
	info := wire.Kind{Name: k.Name, Role: wire.RoleEnemyMissile, Size: b.numbers.Size, Health: int32(b.numbers.Health), Looks: k.Looks, Lifetime: b.numbers.Lifetime}
	color := uint32(0xff4fa3)
	if k.Friendly {
		info.Role, color = wire.RolePlayerMissile, 0x9be7ff
	}
	if len(k.Looks) == 0 {
		info.Looks = []Look{{Shape: "circle", Color: color}}
	}
	with := []ecs.AnyComponent{g.Course, g.Missile, g.Hitbox, all.Life}
	if b.numbers.Pierce > 0 {
		with = append(with, g.Piercing)
	}
	if b.numbers.Health > 0 {
		with = append(with, g.Hull)
	}
	if k.Ribbon != 0 {
		k.checkRibbon()
		info.Ribbon = ecs.Tune(w, "bullet."+k.Name, ribbon{k.Ribbon}).Ribbon
		with = append(with, all.UseRibbons().Trail)
	}
	b.kind = rules.Of(w).Kinds.New(info, with...)
	b.kind.OnSpawn(b.init)
	all.Add(b.kind, b.numbers.Margin)
	rules.Keep(w, k, &kit.Bullets{Game: g, Kind: b.kind, Speed: b.numbers.Speed, Watch: &rules.Of(w).Units})
}

func (k *Kind) checkRibbon() {
	switch {
	case k.Ribbon < 50*fixed.Millisecond || k.Ribbon > 3*fixed.Second:
		panic("its Ribbon must be 0, or 50 ms to 3 s, as in 700 * fixed.Millisecond")
	case k.Friendly:
		panic("it is Friendly, and only an enemy's bullet can have a Ribbon")
	case k.Pierce != 0:
		panic("it has a Ribbon, which no ship stops: leave its Pierce out")
	}
}

// Fire fires one bullet from a hook or a system, with its centre at center. A
// course with no Speed gets the kind's. The bullet first moves in the next tick.
// What it does is put down to from: a ship, whose player scores by it, an enemy,
// another bullet, or the zero Entity. Fire reports false at the entity limit.
func (k *Kind) Fire(w *ecs.World, from ecs.Entity, center fixed.Vec, course wire.Course) (ecs.Entity, bool) {
	b := rules.Find[kit.Bullets](w, k)
	units.See(b.Watch, "the Heading of a bullet", course.Heading)
	units.See(b.Watch, "the Speed of a bullet", course.Speed)
	course.Speed = cmp.Or(course.Speed, b.Speed)
	return b.Fire(from, center, course)
}

// bullets are those of one Kind in one world.
type bullets struct {
	numbers  numbers
	friendly bool
	world    *ecs.World
	game     *systems.Game
	life     ecs.Component[kernel.Life]
	kind     *systems.Kind
}

// init has a bullet that is spawned, and not fired, fly straight at the other side.
func (b *bullets) init(e ecs.Entity) {
	g, n := b.game, &b.numbers
	course := g.Course.Get(e)
	course.Speed = n.Speed
	course.Heading = g.Forward()
	if !b.friendly {
		course.Heading = g.Backward()
	}
	*g.Missile.Get(e) = components.Missile{Damage: n.Damage, Source: b.kind.Index()}
	*g.Hitbox.Get(e) = components.Hitbox{Shape: components.Circle, Size: fixed.Vec{X: 2 * n.Radius, Y: 2 * n.Radius}}
	*b.life.Get(e) = kernel.Life{Left: n.Lifetime, Born: b.world.Tick()}
	if n.Pierce > 0 {
		g.Piercing.Get(e).Left = n.Pierce
	}
}
