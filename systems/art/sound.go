package art

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/ship"
)

// A Sound is a file that is played on its cues, and by Play.
type Sound struct {
	// Name is up to 26 lower-case letters, digits, '-' and '_'. It is required.
	Name string
	// File is a sound among the game's assets. It is required.
	File string
	// Volume is full if zero.
	Volume fixed.Ratio
	// On lists its cues. They cost no traffic, and replace the page's own sound.
	On []Cue

	_ struct{}
}

// A speaker is a Sound in one world.
type speaker struct{ send func(wire.Event) }

// Info implements ecs.Plugin.
func (s *Sound) Info() ecs.PluginInfo { return ecs.PluginInfo{Name: rules.PluginName("sound", s.Name)} }

// Install implements ecs.Plugin.
func (s *Sound) Install(w *ecs.World) {
	if s.File == "" {
		panic("it needs a File")
	}
	if err := rules.CheckText("File", s.File); err != nil {
		panic(err)
	}
	if len(s.On) > limit.Kinds {
		panic(fmt.Errorf("it has %d cues, and the limit is %d", len(s.On), limit.Kinds))
	}
	sound := wire.Sound{File: s.File, Volume: volume(s.Volume), Event: s.Info().Name}
	for _, cue := range s.On {
		sound.Cues = append(sound.Cues, cue.name)
	}
	extras := &rules.Of(w).Declared
	extras.Sounds = append(extras.Sounds, sound)
	rules.Keep(w, s, &speaker{systems.Of(w).NewEvent(sound.Event)})
}

// Play plays the sound for everyone.
func (s *Sound) Play(w *ecs.World) { rules.Find[speaker](w, s).send(wire.Event{}) }

// PlayFor plays the sound for one ship's player.
func (s *Sound) PlayFor(hearer ship.Ship) {
	rules.Find[speaker](hearer.World(), s).send(wire.Event{Player: hearer.Player})
}
