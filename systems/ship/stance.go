package ship

import (
	"errors"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Stance changes how a ship flies and fires while a button is held, as focus
// does in a bullet-hell game. It takes effect at once, and clients predict it.
// A pointer to it is a plugin. Name and Button are required.
type Stance struct {
	// Name is 1 to 32 lower-case letters, digits, '-' and '_', starting with a letter.
	Name string
	// Version is recorded in replays. Raise it when the stance plays differently.
	Version int
	Button  Button

	// Speed, unless zero, scales the ship's speed: by 1 to 1000%.
	Speed fixed.Ratio
	// Weapon, unless nil, is a *weapon.Kind that is fired in place of the ship's
	// own, at the nearest level to that one's.
	Weapon ecs.Plugin
	// ShowHitbox has the page mark what of the player's ship collides.
	ShowHitbox bool
}

// Info implements ecs.Plugin.
func (s *Stance) Info() ecs.PluginInfo {
	info := ecs.PluginInfo{Name: s.Name, Version: s.Version}
	if s.Weapon != nil {
		info.Needs = []ecs.Plugin{s.Weapon}
	}
	return info
}

// Install implements ecs.Plugin.
func (s *Stance) Install(w *ecs.World) {
	g := rules.Of(w)
	if s.Button == (Button{}) {
		panic(errors.New("it needs a Button"))
	}
	if s.Speed != 0 && (s.Speed < fixed.Percent || s.Speed > rules.MaxSpeed) {
		panic(errors.New("its Speed must be 1 to 1000%, as in 40 * fixed.Percent"))
	}
	stance := wire.Stance{Key: s.Button.Key, Speed: s.Speed, ShowHitbox: s.ShowHitbox}
	if s.Weapon != nil {
		name := s.Weapon.Info().Name
		i := slices.IndexFunc(g.Declared.Weapons, func(w wire.Weapon) bool { return w.Name == name })
		if i < 0 {
			panic(errors.New("its Weapon must be a *weapon.Kind"))
		}
		stance.Weapon = rules.Gun + 1 + i
	}
	g.Gear.AddButton(s.Button)
	g.Gear.AddStance(stance)
}

// Held reports whether a ship is in the stance.
func (s *Stance) Held(by Ship) bool { return by.Held(s.Button.Key) }
