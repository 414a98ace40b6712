// Package weapon declares what ships fire, as data on the kinds of package
// bullet. Clients are sent that data, and so predict every shot. A Kind is a
// plugin: list it in the Needs of the ship.Gear or ship.Pickup that arms a ship
// with it. docs/ships.md is the guide.
package weapon

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
)

// A Kind declares a weapon, and a pointer to it is a plugin that brings its
// bullets with it. Name and Levels are required. Its times can be tuned under
// [weapon.NAME.level1], [weapon.NAME.charge1] and so on.
type Kind struct {
	// Name is 1 to 32 lower-case letters, digits, '-' and '_', starting with a letter.
	Name string
	// Version is recorded in replays. Raise it when the weapon plays differently.
	Version int

	// Levels say what the fire key does, from level 1 up.
	Levels []Level

	// Charges, the weakest first, build up while ChargeButton is held, and the
	// fire key does nothing meanwhile. Letting go fires the strongest that is ready.
	Charges      []Charge
	ChargeButton ship.Button

	// Fixed has it fire Forward in a game whose Controls Aim. Any other weapon
	// turns with the ship.
	Fixed bool

	_ struct{}
}

// A Level is a weapon's steady fire.
type Level struct {
	_ struct{}

	// Every is the time between volleys.
	Every  fixed.Duration `tune:"every" help:"time between volleys" min:"0.01"`
	Volley []Shot
	// Script, if any, is run by each bullet: script.Home, say. Clients predict a
	// bullet's Course, and learn what its script does from the server.
	Script script.Step
}

// A Charge is one strength of a charged shot.
type Charge struct {
	_ struct{}

	// After is how long the button must be held.
	After  fixed.Duration `tune:"after" help:"how long it takes to charge" min:"0.01"`
	Volley []Shot
	// Script is as in a Level.
	Script script.Step
}

// Info implements ecs.Plugin.
func (k *Kind) Info() ecs.PluginInfo {
	info := ecs.PluginInfo{Name: k.Name, Version: k.Version}
	need := func(volley []Shot, s script.Step) {
		for _, shot := range volley {
			if shot.Bullet != nil { // Install says where it is missing
				info.Needs = append(info.Needs, shot.Bullet)
			}
		}
		info.Needs = append(info.Needs, s.Needs()...)
	}
	for _, l := range k.Levels {
		need(l.Volley, l.Script)
	}
	for _, c := range k.Charges {
		need(c.Volley, c.Script)
	}
	return info
}
