package wire

import (
	"reflect"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
)

// Extras are the part of a catalogue that is a game's own.
type Extras struct {
	_ struct{} // fields will be added, so name the ones you set

	// Title is empty unless the game has a game.Design.
	Title  string
	Assets []Asset
	Sounds []Sound
	// Staged says that the game has no waves by the clock, and that a wave's number is a stage's.
	Staged bool
	// Buttons are in the order of their keys.
	Buttons []Button
	Weapons []Weapon
}

// Extras returns the catalogue's extras. Their slices are shared: do not change them.
func (c *Catalogue) Extras() Extras {
	if len(c.Kinds) == 0 || c.Kinds[0].Extras == nil {
		return Extras{}
	}
	return *c.Kinds[0].Extras
}

// SetExtras sets the extras of a catalogue that has its Kinds, and of its copies.
func (c *Catalogue) SetExtras(e Extras) {
	if len(c.Kinds) == 0 {
		return
	}
	c.Kinds[0].Extras = &e
	if reflect.ValueOf(e).IsZero() { // so that equal catalogues are deeply equal
		c.Kinds[0].Extras = nil
	}
}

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
	for _, s := range c.Extras().Sounds {
		names = append(names, s.File)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// An Asset is a picture or a sound that the server offers over HTTP.
type Asset struct {
	_ struct{}

	// Name is what the catalogue calls it.
	Name string
	// Hashed is a hash of its content, and its extension. It is at /assets/HASHED.
	Hashed string
}

// Limits of a game's assets.
const (
	MaxAssets     = 1024
	MaxAssetSize  = 8 << 20  // bytes in one
	MaxAssetsSize = 64 << 20 // bytes in all
	MaxImageSide  = 4096     // pixels
)

// A Sound is a file, and when a client plays it.
type Sound struct {
	_ struct{}

	File   string
	Volume fixed.Ratio
	// Event plays it: for everyone, or only for the event's Player if it has one.
	Event string
	// Cues play it too, in place of the client's own sound. Each is "event:NAME",
	// "birth:KIND", "death:KIND", or "hit", "start", "lost" or "won".
	Cues []string
}
