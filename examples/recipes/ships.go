package recipes

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/hud"
	"github.com/sortie-engine/sortie/systems/ship"
)

type shield struct{ Left fixed.Duration }

// Shield protects a ship while its button is held, for five seconds in all.
var Shield = &ship.Gear[shield]{
	Name:   "shield",
	Button: ship.Button{Key: wire.Button1, Label: "Shield"},
	State:  shield{Left: 5 * fixed.Second},
	Tick: func(s ship.Ship, state *shield) {
		if s.Held(wire.Button1) && state.Left > 0 {
			state.Left -= s.Delta()
			s.Protect(s.Delta())
		}
	},
}

// ShieldBar shows what is left of the shield.
var ShieldBar = &hud.Gauge{
	Name: "shield", Label: "Shield", Style: hud.Bar, Max: int(5 * fixed.Second), Needs: []ecs.Plugin{Shield},
	Read: func(s ship.Ship) int { return int(ship.StateOf[shield](s).Left) },
}

// Blast hurts every enemy near the ship.
var Blast = &ship.Gear[struct{}]{
	Name: "blast", Button: ship.Button{Key: wire.Button2, Label: "Blast"},
	Pressed: func(s ship.Ship, _ *struct{}) {
		for e := range s.Game().Near(wire.RoleEnemy, s.Center(), 300*fixed.Pixel) {
			s.Game().Damage(e, 100, s.Player)
		}
	},
}

// Repair is dropped by one kill in ten, and heals.
var Repair = &ship.Pickup{
	Name: "repair", Looks: []ship.Look{{Shape: "cross", Color: 0x38d66b}}, Chance: 10 * fixed.Percent,
	Taken: func(s ship.Ship) { s.Game().Heal(s.Ship, 30) },
}

type combo struct{ Kills int }

// Combo makes each kill worth more, until the ship is hit.
var Combo = &ship.Gear[combo]{
	Name: "combo",
	Scored: func(_ ship.Ship, c *combo, points int) int {
		c.Kills++
		return points * min(c.Kills, 8)
	},
	Hit: func(_ ship.Ship, c *combo, hit ship.Hit) int {
		c.Kills = 0
		return hit.Damage
	},
}

// Centre starts the ships side by side in the middle of the view.
var Centre = &ship.Gear[struct{}]{
	Name: "centre",
	Born: func(s ship.Ship, _ *struct{}) {
		s.Pos = s.Game().View().Center().Add(fixed.Pixels(80*int(s.Player)-200, 0))
	},
}

// Upgrades is a choice of one card in three.
var Upgrades = &choice.Offer{Name: "upgrades", Title: "Pick an upgrade", Cards: []choice.Card{
	{Title: "Thrusters", Text: "Fly a fifth faster.", Take: func(s ship.Ship) { s.SetSpeed(s.Speed() + 20*fixed.Percent) }},
	{Title: "Repairs", Text: "Regain 50 health.", Take: func(s ship.Ship) { s.Game().Heal(s.Ship, 50) }},
	{Title: "Bounty", Text: "1,000 points.", Take: func(s ship.Ship) { s.Score += 1000 }},
}}
