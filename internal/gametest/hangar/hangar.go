// Package hangar has a game for each way to fly. Committed replays were played
// with them, so they must not change.
package hangar

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/ship"
)

const pps = fixed.PixelPerSecond

var (
	dash = &ship.Dash{
		Button:   ship.Button{Key: wire.Button1, Label: "Dash"},
		Distance: 240 * fixed.Pixel, Time: 150 * fixed.Millisecond, Cooldown: fixed.Second, Protects: true,
	}
	focus = &ship.Stance{Name: "focus", Button: ship.Button{Key: wire.Button2, Label: "Focus"}, Speed: 40 * fixed.Percent}
)

// TwinStick has sticks, aim, acceleration, a dash on Button1 and a stance on Button2.
var TwinStick = &game.Design{
	Name: "twin-stick", Controls: ship.Controls{Analog: true, Aim: true, Accel: 1200 * pps, Drag: 600 * pps},
	Plugins: []ecs.Plugin{dash, focus},
}

// Inertia has a ship that turns, thrusts, coasts and wraps.
var Inertia = &game.Design{
	Name: "inertia", Controls: ship.Controls{Analog: true, Turn: 180 * fixed.Degree, Accel: 300 * pps, Wrap: true},
	Plugins: []ecs.Plugin{dash},
}
