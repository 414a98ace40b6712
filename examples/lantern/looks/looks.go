// Package looks is Lantern's art and sound. The program in studio draws and
// synthesises every file in assets: run "go generate".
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

// inks are the colours of the enemies' bullets: rose, amber, jade, azure and violet.
var inks = []uint32{0xff3d7f, 0xffa526, 0x2fe69b, 0x38a8ff, 0xb866ff}

// Crane has a row for each player's colour.
var Crane = &art.Reskin{Kind: "ship", Looks: sheet("crane", 84, 76, 6, "triangle", 0xff6b6b, 0x5cc8ff, 0xffd23f, 0x80ed99, 0xd9a0ff, 0xffa45c)}

// A picture is larger than its box, to leave room for wings and light.
var (
	Moth = sheet("moth", 68, 56, 6, "diamond", 0xc9b8ff)
	Lamp = sheet("lamp", 120, 132, 6, "hexagon", 0xff7a3d)
	Koi  = sheet("koi", 104, 168, 8, "diamond", 0xff5a47)
	Luna = sheet("luna", 320, 300, 6, "star", 0x7dffc4, 0x8fb8ff, 0xf0c8ff)

	Bead  = sheet("bead", 32, 32, 1, "circle", inks...)
	Petal = sheet("petal", 38, 26, 1, "diamond", inks...)
	Star  = sheet("star", 40, 40, 6, "star", inks...)
	Globe = sheet("globe", 84, 84, 1, "circle", inks...)
	Silk  = sheet("silk", 40, 40, 1, "circle", inks...)

	Feather = sheet("feather", 44, 20, 1, "diamond", 0x8fd8ff)
	Needle  = sheet("needle", 64, 14, 1, "box", 0xffd98a)
	Ember   = sheet("ember", 40, 40, 1, "box", 0xe8542f)
	Wish    = sheet("wish", 40, 40, 1, "box", 0x3f74e0)
	Glow    = []art.Look{{Image: "assets/glow.png", Size: fixed.Pixels(900, 900), Frames: 8, FrameTime: 70 * fixed.Millisecond, Once: true, Shape: "ring", Color: 0xffd98a}}
)

// River is dark, so that the bullets stand out.
var River = &art.Backdrop{Name: "river", Default: true, Color: 0x070b1c, Planes: []art.Plane{
	{Image: "assets/water.png", Speed: 34 * fixed.PixelPerSecond},
	{Image: "assets/floats.png", Speed: 50 * fixed.PixelPerSecond},
	{Image: "assets/boughs.png", Speed: 84 * fixed.PixelPerSecond},
}}

// The music.
var (
	RiverTheme = &art.Music{Name: "river", File: "assets/theme-river.wav", Volume: 35 * fixed.Percent}
	MothTheme  = &art.Music{Name: "moth", File: "assets/theme-moth.wav", Volume: 35 * fixed.Percent}
)

// Sounds play themselves, on their cues. What is heard most is quietest.
var Sounds = []ecs.Plugin{
	sound("flutter", 6, art.Birth("feather"), art.Birth("needle")),
	sound("tap", 7, art.Hit),
	sound("graze", 22, art.Event("graze")),
	sound("chime", 16, art.Event("ember"), art.Event("wish")),
	sound("puff", 30, art.Event(wire.EventDestroyed)),
	sound("silk", 18, art.Birth("silk")),
	sound("gong", 60, art.Birth("glow"), art.Death("luna")),
	sound("bonus", 45, art.Event(wire.EventPhaseBonus), art.Won),
}

// sheet has a look for each row of assets/NAME.png. Their shape is for clients that lack the picture.
func sheet(name string, width, height, frames int, shape string, colors ...uint32) (looks []art.Look) {
	for row, color := range colors {
		looks = append(looks, art.Look{
			Image: "assets/" + name + ".png", Size: fixed.Pixels(width, height), Rows: len(colors), Row: row,
			Frames: frames, FrameTime: 80 * fixed.Millisecond, Shape: shape, Color: color,
		})
	}
	return looks
}

func sound(name string, percent fixed.Ratio, on ...art.Cue) *art.Sound {
	return &art.Sound{Name: name, File: "assets/" + name + ".wav", Volume: percent * fixed.Percent, On: on}
}
