package art

import (
	"cmp"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// Music is a file played in a loop while the match runs. One plays at a time.
type Music struct {
	// Name is up to 26 lower-case letters, digits, '-' and '_'. It is required.
	Name string
	// File is a sound among the game's assets. With none it is silence.
	File string
	// Volume is full if zero.
	Volume fixed.Ratio
	// Default plays it from the start, until other music is played.
	Default bool

	_ struct{}
}

// Info implements ecs.Plugin.
func (m *Music) Info() ecs.PluginInfo { return ecs.PluginInfo{Name: rules.PluginName("music", m.Name)} }

// Install implements ecs.Plugin.
func (m *Music) Install(w *ecs.World) {
	rules.Of(w).Readouts.Declare(m, wire.Readout{Form: wire.FormMusic, File: m.File, Volume: volume(m.Volume), Default: m.Default}, false)
}

// Play fades to the music, unless it is playing.
func (m *Music) Play(w *ecs.World) { makeCurrent(w, m) }

func volume(v fixed.Ratio) fixed.Ratio {
	if v != 0 && v < fixed.Percent || v > 100*fixed.Percent {
		panic("its Volume must be 1 to 100%, as in 50 * fixed.Percent")
	}
	return cmp.Or(v, 100*fixed.Percent)
}
