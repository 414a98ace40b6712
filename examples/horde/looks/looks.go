// Package looks is the art and sound of Horde. The program in studio draws and
// synthesises every file in assets, in the forms that Aseprite and Tiled save:
// run "go generate".
package looks

import (
	"embed"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/art"
)

//go:generate go run ./studio

// Files are the Assets of the game's Design.
//
//go:embed assets
var Files embed.FS

// The bugs. A picture is larger than its box, to leave room for the legs.
var (
	Mite    = bug("small", 52, 0xff6a3c, "mite")
	Skitter = bug("small", 64, 0xffd23f, "skitter")
	Spitter = bug("small", 80, 0x9dff3c, "spitter")
	Brute   = bug("large", 132, 0xff3d5e, "brute", "brute-charge")
	Queen   = bug("large", 270, 0xd65bff, "queen", "queen-rage")
)

// The shots, and the blade that circles a ship.
var (
	Bolt  = []art.Look{clip("shots", "bolt", 64, "circle", 0x5cc8ff)}
	Rail  = []art.Look{clip("shots", "rail", 88, "diamond", 0xb9a8ff)}
	Acid  = []art.Look{clip("shots", "acid", 56, "circle", 0x9dff3c)}
	Blade = []art.Look{clip("shots", "blade", 64, "star", 0x5cc8ff)}
)

// Ship has the six skins.
var Ship = &art.Reskin{Kind: "ship", Looks: []art.Look{
	clip("ships", "blue", 84, "diamond", 0x4cc9f0),
	clip("ships", "green", 84, "diamond", 0x80ed99),
	clip("ships", "yellow", 84, "diamond", 0xffd166),
	clip("ships", "pink", 84, "diamond", 0xf78fd0),
	clip("ships", "violet", 84, "diamond", 0xb197fc),
	clip("ships", "white", 84, "diamond", 0xe9ecef),
}}

// Whoosh and Roar are played by the game: for a dash, and for the queen.
var (
	Whoosh = sound("whoosh", 35)
	Roar   = sound("roar", 60, art.Death("queen"))
)

// Sounds play themselves. What is heard most is quietest.
var Sounds = []ecs.Plugin{
	sound("shot", 7, art.Birth("bolt"), art.Birth("rail")),
	sound("splat", 16, art.Event(wire.EventDestroyed)),
	&art.Music{Name: "pulse", File: "assets/pulse.wav", Volume: 30 * fixed.Percent, Default: true},
}

// clip is a tag of the sheet assets/NAME.json. Its shape is for clients that lack the picture.
func clip(sheet, tag string, side int, shape string, color uint32) art.Look {
	return art.Look{Image: "assets/" + sheet + ".json", Clip: tag, Size: fixed.Pixels(side, side), Shape: shape, Color: color}
}

// bug has a look for each tag, which faces the way that it runs.
func bug(sheet string, side int, color uint32, tags ...string) (looks []art.Look) {
	for _, tag := range tags {
		look := clip(sheet, tag, side, "hexagon", color)
		look.Faces = true
		looks = append(looks, look)
	}
	return looks
}

func sound(name string, percent fixed.Ratio, on ...art.Cue) *art.Sound {
	return &art.Sound{Name: name, File: "assets/" + name + ".wav", Volume: percent * fixed.Percent, On: on}
}
