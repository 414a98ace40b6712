package ship

import (
	"cmp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
)

// Lives brings a dead ship back for as long as it has lives left. A pointer to
// it is a plugin, and its numbers can be tuned under [lives].
type Lives struct {
	_ struct{}

	// Count is how many a player joins with: 3 if zero.
	Count int `tune:"count" help:"lives that a player joins with" min:"1"`
	// Respawn is how long a ship stays dead: 2 s if zero.
	Respawn fixed.Duration `tune:"respawn" help:"how long a ship stays dead" min:"0.01"`
	// Protection is how long it is invulnerable when it is back: 3 s if zero.
	Protection fixed.Duration `tune:"protection" help:"how long it is invulnerable when it is back"`
}

type living struct{ Joined bool }

// Info implements ecs.Plugin.
func (*Lives) Info() ecs.PluginInfo { return ecs.PluginInfo{Name: "lives", Version: 1} }

// Install implements ecs.Plugin.
func (l *Lives) Install(w *ecs.World) {
	t := ecs.Tune(w, "lives", Lives{
		Count: cmp.Or(l.Count, 3), Respawn: cmp.Or(l.Respawn, 2*fixed.Second), Protection: cmp.Or(l.Protection, 3*fixed.Second),
	})
	rules.Of(w).Ships.StartingLives = t.Count
	gear := Gear[living]{
		Name: "lives",
		Born: func(s Ship, state *living) {
			if state.Joined {
				s.SetLives(max(s.Lives(), 1))
				s.Protect(t.Protection)
			} else {
				state.Joined = true
				s.SetLives(t.Count)
			}
		},
		Died: func(s Ship, _ *living) {
			s.SetLives(s.Lives() - 1)
			if s.Lives() > 0 {
				s.Respawn(t.Respawn)
			}
		},
	}
	gear.Install(w)
}
