package art

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
)

// A Look says how to draw an entity.
type Look = wire.Look

// A Reskin gives new looks to a kind that the game did not declare: "ship", a
// built-in missile or enemy, or another plugin's kind.
type Reskin struct {
	// Kind is the kind's name.
	Kind string
	// Needs has the plugin that declares the kind, unless it is built in.
	Needs []ecs.Plugin
	// Looks replace the kind's. A ship's are the skins that players choose from,
	// repeated to make systems.Skins, and their Color is the player's colour.
	Looks []Look

	_ struct{}
}

// Info implements ecs.Plugin.
func (r *Reskin) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: rules.PluginName("look", r.Kind), Needs: r.Needs}
}

// Install implements ecs.Plugin.
func (r *Reskin) Install(w *ecs.World) {
	looks := r.Looks
	if r.Kind == "ship" && len(looks) > 0 {
		looks = looks[:1:1] // there is no skin 0
		for skin := range systems.Skins {
			looks = append(looks, r.Looks[skin%len(r.Looks)])
		}
	}
	rules.Of(w).Kinds.SetLooks(systems.Of(w).Kind(r.Kind), looks)
}
