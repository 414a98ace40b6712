package wire

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Files returns the names of the files that the catalogue's looks, backdrops,
// music and sounds ask for, sorted.
func (c *Catalogue) Files() []string {
	var names []string
	for _, k := range c.Kinds {
		for _, look := range k.Looks {
			names = append(names, look.Image)
		}
		if r := k.Readout; r != nil {
			names = append(names, r.File)
			for _, plane := range r.Planes {
				names = append(names, plane.Image)
			}
		}
	}
	for _, s := range c.Sounds {
		names = append(names, s.File)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// An Asset is a picture or a sound that the server offers over HTTP.
type Asset struct {
	// Name is what the catalogue calls it.
	Name string
	// Hashed is a hash of its content, and its extension. It is at /assets/HASHED.
	// That of a JSON sheet is its picture's.
	Hashed string
	// Clips are those of a JSON sheet that the catalogue's looks use.
	Clips []Clip
}

// A Sound is a file, and when a client plays it.
type Sound struct {
	File   string
	Volume fixed.Ratio
	// Event plays it: for everyone, or only for the event's Player if it has one.
	Event string
	// Cues play it too, in place of the client's own sound. Each is "event:NAME",
	// "birth:KIND", "death:KIND", or "hit", "start", "lost" or "won".
	Cues []string
}
