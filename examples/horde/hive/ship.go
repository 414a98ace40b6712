package hive

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/horde/looks"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/hud"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

var (
	bolt = &bullet.Kind{Name: "bolt", Friendly: true, Damage: 10, Speed: 1100 * pps, Size: xy(32, 18), Lifetime: sec, Looks: looks.Bolt}
	rail = &bullet.Kind{Name: "rail", Friendly: true, Damage: 10, Speed: 1500 * pps, Size: xy(56, 18), Lifetime: 750 * ms, Pierce: 1, Looks: looks.Rail}

	blaster = gun("blaster", bolt)
	railgun = gun("railgun", rail)
)

// gun has one barrel more at each level.
func gun(name string, b *bullet.Kind) *weapon.Kind {
	return &weapon.Kind{Name: name, Levels: []weapon.Level{
		{Every: 140 * ms, Volley: weapon.Fan(b, 2, 4*deg)},
		{Every: 140 * ms, Volley: weapon.Fan(b, 3, 10*deg)},
		{Every: 140 * ms, Volley: weapon.Fan(b, 4, 16*deg)},
		{Every: 140 * ms, Volley: weapon.Fan(b, 5, 22*deg)},
	}}
}

var dash = &ship.Dash{
	Button:   ship.Button{Key: wire.Button1, Label: "Dash", Default: "Shift MouseRight"},
	Distance: 280 * px, Time: 160 * ms, Cooldown: 1200 * ms, Protects: true,
}

// perks are the upgrades that a ship has, other than its gun and its speed. Death takes none away.
type perks struct {
	plating, blades int
	ram, leech      bool
	kills           int
}

func perksOf(s ship.Ship) *perks { return ship.StateOf[perks](s) }

var harm = choice.Pick(difficulty, 33*pct, 100*pct, 170*pct)

var outfit = &ship.Gear[perks]{
	Name: "outfit", Needs: []ecs.Plugin{blaster, railgun, blade, looks.Whoosh},
	Born: func(s ship.Ship, _ *perks) {
		s.SetHitbox(components.Hitbox{Shape: components.Circle, Size: xy(30, 30)})
		if gun, _ := weapon.Of(s); gun == nil {
			blaster.Arm(s, 1)
		}
	},
	Tick: func(s ship.Ship, p *perks) {
		if s.Dashing() && s.Pressed(dash.Button.Key) {
			looks.Whoosh.PlayFor(s)
		}
		if s.Dashing() && p.ram {
			burn(s, s.Center(), 90*px, 900)
		}
		if blade.Count(s) < p.blades {
			blade.Give(s)
		}
		for e := range blade.All(s) {
			burn(s, s.Game().Body.Get(e).Center(), 30*px, 300)
		}
	},
	Hit: func(s ship.Ship, p *perks, hit ship.Hit) int {
		return fixed.Scale(hit.Damage, harm.In(s.World())) * 2 / (2 + p.plating)
	},
	Scored: func(s ship.Ship, p *perks, points int) int {
		if p.kills++; p.leech && p.kills%5 == 0 {
			s.Game().Heal(s.Ship, 1)
		}
		return points
	},
}

var blade = &ship.Pod{Name: "blade", Looks: looks.Blade, Size: xy(44, 44), Blocks: true, Radius: 84 * px, Turn: 320 * deg, Max: 4}

// burn hurts the bugs in a circle by so much in each second.
func burn(s ship.Ship, center fixed.Vec, radius fixed.Length, perSecond int) {
	for e := range s.Game().Near(wire.RoleEnemy, center, radius) {
		s.Game().Damage(e, perSecond*int(s.Delta())/int(sec), s.Player)
	}
}

var gauges = []ecs.Plugin{
	&hud.Gauge{Name: "lives-left", Label: "Lives", Style: hud.Pips, Read: ship.Ship.Lives},
	&hud.Gauge{Name: "dash-ready", Label: "Dash", Style: hud.Bar, Max: 8, Read: func(s ship.Ship) int {
		return 8 - int((8*s.DashWait()+dash.Cooldown-1)/(dash.Cooldown+dash.Time))
	}},
	&hud.Gauge{Name: "bugs", Label: "Bugs", Shared: true, HideAtZero: true, ReadShared: bugsAlive},
}
