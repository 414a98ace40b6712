package festival

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/examples/lantern/looks"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/hud"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

var (
	feather = &bullet.Kind{Name: "feather", Friendly: true, Damage: 3, Speed: 1200 * pps, Size: xy(30, 16), Looks: looks.Feather}
	needle  = &bullet.Kind{Name: "needle", Friendly: true, Damage: 4, Speed: 1500 * pps, Size: xy(48, 12), Looks: looks.Needle}

	// Feathers cover the river, and needles hit harder in a line.
	feathers = &weapon.Kind{Name: "feathers", Levels: []weapon.Level{
		{Every: 100 * ms, Volley: weapon.Fan(feather, 3, 10*deg)},
		{Every: 100 * ms, Volley: weapon.Fan(feather, 4, 16*deg)},
		{Every: 100 * ms, Volley: weapon.Fan(feather, 5, 24*deg)},
	}}
	needles = &weapon.Kind{Name: "needles", Levels: []weapon.Level{
		{Every: 85 * ms, Volley: weapon.Abreast(needle, 2, 16*px)},
		{Every: 85 * ms, Volley: weapon.Abreast(needle, 3, 14*px)},
		{Every: 85 * ms, Volley: weapon.Abreast(needle, 4, 13*px)},
	}}
)

var focus = &ship.Stance{
	Name: "focus", Button: ship.Button{Key: wire.Button1, Label: "Focus", Default: "Shift"},
	Speed: 40 * pct, Weapon: needles, ShowHitbox: true,
}

// perLevel is the power that each level of the weapons takes.
const perLevel = 15

var (
	power  = &hud.Gauge{Name: "power", Label: "Power", Style: hud.Bar, Max: 2 * perLevel, Color: 0xff8a5c}
	flares = &hud.Gauge{Name: "flares", Label: "Flares", Style: hud.Pips, Start: 2, Max: 2, Color: 0xffd98a}
	grazes = &hud.Gauge{Name: "grazes", Label: "Graze"}
	gauges = []ecs.Plugin{
		&hud.Gauge{Name: "cranes", Label: "Lives", Style: hud.Pips, Read: ship.Ship.Lives}, flares, power, grazes,
		hud.Tally, &hud.Gauge{Name: "all-grazes", Label: "Graze", Tally: true, Read: func(s ship.Ship) int { return grazes.Of(s).Get() }},
	}
)

func empower(s ship.Ship, by int) { feathers.Arm(s, 1+power.Of(s).Add(by)/perLevel) }

// crane is what a ship starts each life with. One hit ends that life, and costs some power.
var crane = &ship.Gear[none]{
	Name: "crane", Needs: []ecs.Plugin{feathers, power, flares},
	Born: func(s ship.Ship, _ *none) {
		s.SetHitbox(components.Hitbox{Shape: components.Circle, Size: xy(8, 8)})
		flares.Of(s).Set(flares.Start)
		empower(s, -perLevel/2)
	},
}

// A continue costs the score, and gives two lives.
var continues = &choice.Continue{Count: 2, Then: func(s ship.Ship) {
	s.Score = 0
	s.SetLives(2)
}}

var graze = &ship.Graze{
	Radius: 34 * px, Score: 200, Needs: []ecs.Plugin{grazes},
	Grazed: func(s ship.Ship, _ ecs.Entity) { grazes.Of(s).Add(1) },
}

// flare is the bomb. It saves a life, and costs the bonus of a card.
var flare = &ship.Gear[none]{
	Name: "flare", Button: ship.Button{Key: wire.Button2, Label: "Flare", Default: "X"}, Needs: []ecs.Plugin{flares, glow},
	Pressed: func(s ship.Ship, _ *none) {
		if !flares.Of(s).Spend(1) {
			return
		}
		g := s.Game()
		s.Protect(2 * sec)
		enemy.Forfeit(s.World(), s.Player)
		g.ClearBullets(s.Center(), 450*px)
		for e := range g.Near(wire.RoleEnemy, s.Center(), 450*px) {
			g.Damage(e, 150, s.Player)
		}
		g.Kind("glow").Spawn(s.Center().Sub(xy(450, 450)))
	},
}

// glow is the light of a flare, which is only for show.
var glow = ecs.NewPlugin("glow", 1, func(w *ecs.World) {
	kind := systems.Of(w).NewKind(wire.Kind{Name: "glow", Size: xy(900, 900), Looks: looks.Glow})
	kind.OnSpawn(fade.Install(w, "glow"))
}, fade.Needs()...)

var fade = Seq(Wait(560*ms), Vanish)

// An ember is power, and a wish is worth more with every graze.
var (
	ember = prize("ember", looks.Ember, func(s ship.Ship) { empower(s, 1) }, feathers, power)
	wish  = prize("wish", looks.Wish, func(s ship.Ship) { s.Score += 1000 + 10*grazes.Of(s).Get() }, grazes)
)

// prize flies to a crane that comes near it, or that dares the top third of the field.
func prize(name string, look []ship.Look, taken func(ship.Ship), needs ...ecs.Plugin) *ship.Pickup {
	return &ship.Pickup{Name: name, Looks: look, Size: xy(26, 26), Speed: 150 * pps, Magnet: 90 * px, Line: 360 * px, Taken: taken, Needs: needs}
}
