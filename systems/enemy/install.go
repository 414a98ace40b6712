package enemy

import (
	"cmp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/script"
)

// numbers are those of a Kind, as a tuning file sees them.
type numbers struct {
	Size      fixed.Vec      `tune:"size" help:"the box that collides" min:"1" max:"10000"`
	Health    int            `tune:"health" help:"full health" min:"1"`
	Score     int            `tune:"score" help:"points for a kill" min:"0"`
	Speed     fixed.Speed    `tune:"speed" help:"speed backwards"`
	ShotEvery fixed.Duration `tune:"shot_every" help:"time between volleys; 0 for none"`
	FirstShot fixed.Ratio    `tune:"first_shot" help:"least share of that time before the first" min:"0" max:"1"`
	ShotSpeed fixed.Speed    `tune:"shot_speed" help:"speed of its missiles" min:"1"`
	Muzzle    fixed.Vec      `tune:"muzzle" help:"where they start, ahead of and across from the middle of the edge that faces the players" min:"-10000" max:"10000"`
	FromWave  int            `tune:"from_wave" help:"first wave that may draw it" min:"0"`
	Weight    int            `tune:"weight" help:"share of the draw" min:"0" max:"1000000"`
	MaxAlive  int            `tune:"max_alive" help:"most alive at once; 0 for no cap" min:"0"`
}

// scaling is tunable only for the kinds that ask for it.
type scaling struct {
	HealthPerPlayer int `tune:"health_per_player" help:"more health for each player" min:"0" max:"1000000"`
}

// spacing is too.
type spacing struct {
	Spacing fixed.Length `tune:"spacing" help:"distance kept between centres" min:"4" max:"1000"`
}

// installed is a Kind in one world.
type installed struct {
	numbers
	scaling
	scaled bool
	phases *phases // nil if it has none
	world  *ecs.World
	game   *systems.Game
	rules  *rules.Game
	kind   *systems.Kind
	rng    *ecs.Rand
	shared *shared
	state  ecs.AnyComponent
}

// shared is what a world's kinds have in common.
type shared struct {
	game   *systems.Game
	kinds  map[*systems.Kind]*installed
	watch  *units.Watch
	due    []ecs.Entity // scratch: who fires in this tick
	flying ecs.Entity   // the enemy whose Move is running, until it calls Teleport
}

// Install implements ecs.Plugin.
func (k *Kind[S]) Install(w *ecs.World) {
	k.checkUnits()
	table := "enemy." + k.Name
	b := &installed{world: w, game: systems.Of(w), rules: rules.Of(w), rng: w.Rand(k.Name), shared: ecs.Resource[shared](w)}
	health, told := k.Health, []wire.Phase(nil)
	if b.phases = k.tunePhases(b); b.phases != nil {
		health, told = b.phases.total, b.phases.told
	}
	b.numbers = ecs.Tune(w, table, numbers{
		Size: cmp.Or(k.Size, fixed.Pixels(40, 40)), Health: health, Score: k.Score, Speed: k.Speed,
		ShotEvery: k.ShotEvery, FirstShot: 30 * fixed.Percent,
		ShotSpeed: cmp.Or(k.ShotSpeed, 400*fixed.PixelPerSecond), Muzzle: fixed.Pixels(-20, 0),
		FromWave: k.FromWave, Weight: k.Weight, MaxAlive: k.MaxAlive,
	})
	b.scaled = k.HealthPerPlayer != 0 || k.Boss != ""
	if b.scaled {
		b.scaling = ecs.Tune(w, table, scaling{k.HealthPerPlayer})
	}
	r := &runner[S]{installed: b, hooks: *k, states: ecs.Register[S](w)}
	if k.builtin {
		r.hooks.Looks = b.rules.Field.TurnLooks(k.Looks)
	}
	if k.fit != nil {
		k.fit(&r.hooks.State, &b.rules.Field)
	}
	r.hooks.State = ecs.Tune(w, table, r.hooks.State)
	r.states.SetDefault(k.Name, r.hooks.State)
	b.state = r.states

	with := []ecs.AnyComponent{b.game.Hull, b.game.Flight, r.states}
	if b.phases != nil {
		with = append(with, b.phases.fight)
	}
	b.kind = b.game.NewKind(wire.Kind{
		Name: k.Name, Role: wire.RoleEnemy, Size: b.Size, Health: int32(b.Health), Looks: r.hooks.Looks,
		Boss: k.Boss, Scaled: b.scaled, Phases: told,
	}, with...)
	b.kind.OnSpawn(r.init)
	var apart spacing
	if k.Spacing != 0 {
		apart = ecs.Tune(w, table, spacing{k.Spacing})
	}
	b.rules.Kinds.SetEnemyRules(b.kind, rules.EnemyRules{
		Score: b.Score, FromWave: b.FromWave, Weight: b.Weight, MaxAlive: b.MaxAlive, Speed: b.Speed, Spacing: apart.Spacing, Hooks: r,
		Reacts: k.Hit != nil || k.Died != nil || b.phases != nil,
	})
	if s := k.script(); s != (script.Step{}) {
		b.kind.OnSpawn(s.Install(w, k.Name))
	}
	if b.shared.kinds == nil {
		b.shared.game, b.shared.kinds = b.game, map[*systems.Kind]*installed{}
	}
	b.shared.kinds[b.kind], b.shared.watch = b, &b.rules.Units
	w.AddSystem(ecs.System{Name: k.Name, Stage: ecs.Enemies, Run: r.run})
}

// checkUnits catches numbers that are so small that their unit must be missing.
func (k *Kind[S]) checkUnits() {
	if k.Size != (fixed.Vec{}) && min(k.Size.X, k.Size.Y) < fixed.Pixel {
		panic("its Size is under a pixel: write it as in fixed.Pixels(40, 40)")
	}
	if k.Spacing != 0 && (k.Spacing < 4*fixed.Pixel || k.Spacing > 1000*fixed.Pixel) {
		panic("its Spacing must be 0, or 4 to 1000 px, as in 28 * fixed.Pixel")
	}
	if k.ShotEvery > 0 && k.ShotEvery < 5*fixed.Millisecond {
		panic("its ShotEvery is far shorter than a tick: give it a unit, as in 2 * fixed.Second")
	}
}
