package starfall

import (
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/hud"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

// outfit is what a ship starts each life with. Death costs a level and the speed-ups.
var outfit = &ship.Gear[struct{}]{
	Name: "outfit", Needs: []ecs.Plugin{standardGun, bombs, difficulty},
	Born: func(s ship.Ship, _ *struct{}) {
		if gun, level := weapon.Of(s); gun != nil {
			gun.Arm(s, level-1)
		} else { // its player has just joined
			standardGun.Arm(s, 1)
			s.SetLives(lives.In(s.World()))
		}
		s.SetSpeed(fixed.One)
		s.SetHitbox(components.Hitbox{Shape: components.Circle, Size: xy(20, 20)})
		stock := bombs.Of(s)
		stock.Set(max(stock.Get(), bombs.Start))
	},
	Hit: func(s ship.Ship, _ *struct{}, hit ship.Hit) int {
		s.Protect(mercy.In(s.World()))
		return fixed.Scale(hit.Damage, hurt.In(s.World()))
	},
}

var bombs = &hud.Gauge{Name: "bombs", Label: "Bombs", Style: hud.Pips, Start: 2, Max: 5}

type bombState struct {
	Reach  fixed.Length `tune:"reach" help:"radius of the blast" min:"1"`
	Damage int          `tune:"damage" help:"health that each enemy in it loses" min:"0"`
}

// bomb clears the bullets round the ship, and hurts the enemies there.
var bomb = &ship.Gear[bombState]{
	Name: "bomb", Button: ship.Button{Key: wire.Button2, Label: "Bomb"}, Needs: []ecs.Plugin{bombs, shock, looks.Blast},
	State: bombState{Reach: 700 * px, Damage: 120},
	Pressed: func(s ship.Ship, b *bombState) {
		if !bombs.Of(s).Spend(1) {
			return
		}
		g := s.Game()
		s.Protect(sec)
		g.ClearBullets(s.Center(), b.Reach)
		for e := range g.Near(wire.RoleEnemy, s.Center(), b.Reach) {
			g.Damage(e, b.Damage, s.Player)
		}
		ring := g.Kind("shock")
		ring.Spawn(s.Center().Sub(ring.Size().Half()))
		looks.Blast.Play(s.World())
	},
}

// shock is the ring that a bomb sends out, which is only for show.
var shock = ecs.NewPlugin("shock", 1, func(w *ecs.World) {
	kind := systems.Of(w).NewKind(wire.Kind{Name: "shock", Size: xy(100, 100), Looks: looks.Shock})
	kind.OnSpawn(swell.Install(w, "shock"))
}, swell.Needs()...)

var swell = Seq(Repeat(26, Call(func(a Actor) {
	growth := xy(50, 50)
	a.Pos, a.Size = a.Pos.Sub(growth.Half()), a.Size.Add(growth)
}), Wait(sec/60)), Vanish)

type comboState struct {
	Window fixed.Duration `tune:"window" help:"time after a kill in which the next one adds to the combo"`

	kills, best int
	left        fixed.Duration
}

// tenths is the multiplier: a tenth more for each kill in a row, up to three times.
func (c *comboState) tenths() int { return min(10+c.kills, 30) }

var combo = &ship.Gear[comboState]{
	Name: "combo", State: comboState{Window: 3 * sec},
	Scored: func(_ ship.Ship, c *comboState, points int) int {
		points = points * c.tenths() / 10
		c.kills, c.left = c.kills+1, c.Window
		c.best = max(c.best, c.kills)
		return points
	},
	Tick: func(s ship.Ship, c *comboState) {
		c.left = max(c.left-s.Delta(), 0)
		if c.left == 0 {
			c.kills = 0
		}
	},
	Died: func(_ ship.Ship, c *comboState) { c.kills = 0 },
}

var gauges = []ecs.Plugin{
	&hud.Gauge{Name: "lives-left", Label: "Lives", Style: hud.Pips, Read: ship.Ship.Lives},
	&hud.Gauge{Name: "gun", Words: gunNames(), Read: func(s ship.Ship) int {
		gun, level := weapon.Of(s)
		return max(slices.Index(guns, gun), 0)*3 + max(level-1, 0)
	}},
	&hud.Gauge{Name: "multiplier", Needs: []ecs.Plugin{combo}, Format: "×{}", Decimals: 1, HideAtZero: true, Color: 0xffd23f, Read: func(s ship.Ship) int {
		if c := ship.StateOf[comboState](s); c.kills > 0 {
			return c.tenths()
		}
		return 0
	}},
	&hud.Gauge{Name: "best-combo", Needs: []ecs.Plugin{combo}, Label: "Best combo", Tally: true, Read: func(s ship.Ship) int {
		return ship.StateOf[comboState](s).best
	}},
	&hud.Gauge{Name: "charge", Label: "Charge", Style: hud.Bar, Max: 20, HideAtZero: true, Read: func(s ship.Ship) int {
		return fixed.Scale(20, weapon.Charged(s))
	}},
}

func gunNames() (names []string) {
	for _, gun := range []string{"Standard", "Spread", "Laser", "Homing"} {
		names = append(names, gun+" I", gun+" II", gun+" III")
	}
	return names
}
