package ship

import (
	"errors"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Dash sends a ship off in a straight line when a button goes down: the way
// that it is steered, or else the way that it points. It begins at once, and
// clients predict it. A button that goes down too early, and is held, dashes
// when the Cooldown is over.
//
// A pointer to it is a plugin, of which a game has one. Button, Distance and Time
// are required, and its numbers can be tuned under [dash].
type Dash struct {
	Button Button
	// Distance is how far the ship goes, unless a wall is in its way.
	Distance fixed.Length `tune:"distance" help:"how far a dash goes"`
	// Time is how long that takes.
	Time fixed.Duration `tune:"time" help:"how long a dash takes"`
	// Cooldown is the time from the end of a dash until the next can begin.
	Cooldown fixed.Duration `tune:"cooldown" help:"time from the end of a dash until the next"`
	// Protects makes the ship invulnerable while it dashes.
	Protects bool `tune:"protects" help:"whether a ship that dashes cannot be hurt"`
}

// Info implements ecs.Plugin.
func (*Dash) Info() ecs.PluginInfo { return ecs.PluginInfo{Name: "dash", Version: 1} }

// Install implements ecs.Plugin.
func (d *Dash) Install(w *ecs.World) {
	t := ecs.Tune(w, "dash", *d)
	switch {
	case d.Button == Button{}:
		panic(errors.New("it needs a Button"))
	case t.Distance < fixed.Pixel || t.Distance > 1500*fixed.Pixel:
		panic(errors.New("its Distance must be 1 to 1,500 px, as in 240 * fixed.Pixel"))
	case t.Time < 10*fixed.Millisecond || t.Time > 10*fixed.Second:
		panic(errors.New("its Time must be 10 ms to 10 s, as in 150 * fixed.Millisecond"))
	case t.Cooldown != 0 && (t.Cooldown < 10*fixed.Millisecond || t.Cooldown > 600*fixed.Second):
		panic(errors.New("its Cooldown must be 0, or 10 ms to 600 s, as in fixed.Second"))
	}
	g := rules.Of(w)
	g.Gear.AddButton(d.Button)
	speed := max(fixed.Speed(t.Distance)/fixed.Speed(t.Time), 1)
	g.Declared.Dash = wire.Dash{Key: d.Button.Key, Speed: speed, Time: t.Time, Cooldown: t.Cooldown, Protects: t.Protects}
}

// Dashing reports whether the ship is in the middle of a Dash.
func (s Ship) Dashing() bool { return s.rig.Flight.DashLeft > 0 }

// DashWait returns the game time until the ship can dash again, which suits a gauge.
func (s Ship) DashWait() fixed.Duration { return s.rig.Flight.DashWait }
