package stage

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/systems/script"
)

// A Wave has a script fill one wave of a game that has others, and a pointer to
// it is a plugin. The next wave begins when the script ends.
type Wave struct {
	// Name, Version and Needs are as in an enemy.Kind.
	Name    string
	Version int
	Needs   []ecs.Plugin
	// Number is that of the wave, from 1.
	Number int
	Script script.Step

	_ struct{}
}

// Info implements ecs.Plugin.
func (v *Wave) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: v.Name, Version: v.Version, Needs: needs(v.Needs, v.Script)}
}

// Install implements ecs.Plugin.
func (v *Wave) Install(w *ecs.World) { direct(w, v.Name, v.Number, script.Seq(v.Script, next)) }
