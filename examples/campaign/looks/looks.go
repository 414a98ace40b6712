// Package looks is the campaign's art and sound, ready to use. The program in
// studio draws and synthesises every file in assets: run "go generate".
package looks

import (
	"embed"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/art"
)

//go:generate go run ./studio

// Files are the Assets of the game's Design.
//
//go:embed assets
var Files embed.FS

// The colours say what a thing is: hot ones hurt, green heals, and blue is the players'.
const (
	pink   = 0xff3d9a
	orange = 0xff8a1f
	violet = 0xc45bff
	red    = 0xe5484d
	gold   = 0xffc53d
	green  = 0x4dff88
	blue   = 0x5cc8ff
)

// The enemies. A picture is larger than its box, to leave room for flames and light.
var (
	Dart    = sheet("dart", 84, 48, 4, "triangle", red)
	Drone   = sheet("drone", 72, 72, 8, "hexagon", 0xd98c5f)
	Gunship = sheet("gunship", 172, 100, 4, "box", red)
	Mine    = sheet("mine", 68, 68, 8, "star", orange)
	Turret  = sheet("turret", 76, 76, 4, "hexagon", 0xb8bfd0)
	Spinner = sheet("spinner", 96, 96, 8, "cross", violet)
	Lancer  = sheet("lancer", 144, 68, 4, "triangle", pink)
	Courier = sheet("courier", 104, 68, 4, "diamond", gold)
)

// The bosses have a look for each phase.
var (
	Warden = rows(sheet("warden", 344, 252, 4, "hexagon", red), red, orange, pink)
	Geode  = rows(sheet("geode", 304, 304, 4, "diamond", violet), 0x8f7bff, violet, pink)
	Heart  = rows(sheet("heart", 332, 332, 6, "ring", orange), gold, orange, pink)
)

// The enemies' bullets. Lance is a beam: its warning, and then itself.
var (
	Orb    = sheet("orb", 36, 36, 1, "circle", pink)
	Needle = facing(sheet("needle", 52, 26, 1, "diamond", orange))
	Petal  = facing(sheet("petal", 42, 30, 1, "diamond", violet))
	Nova   = sheet("nova", 80, 80, 4, "circle", orange)
	Seeker = facing(sheet("seeker", 72, 32, 4, "triangle", pink))
	Lance  = beam(rows(sheet("lance", 2400, 68, 1, "box", pink), pink, pink))
)

// The players' shots, the bomb's ring and the pod.
var (
	Bolt   = sheet("bolt", 48, 20, 1, "circle", blue)
	Pellet = facing(sheet("pellet", 32, 22, 1, "circle", 0x6ff2e0))
	Laser  = sheet("laser", 84, 16, 1, "box", 0x7d9bff)
	Rocket = facing(sheet("rocket", 64, 24, 4, "diamond", blue))
	Surge1 = sheet("surge1", 68, 40, 4, "circle", blue)
	Surge2 = sheet("surge2", 116, 68, 4, "circle", blue)
	Surge3 = sheet("surge3", 190, 110, 4, "circle", blue)
	Shock  = []art.Look{{Image: "assets/shock.png", Shape: "ring", Color: blue}}
	Pod    = sheet("pod", 52, 52, 8, "ring", blue)
)

// The pick-ups share a sheet. Each has a colour and an outline of its own, since
// on a phone its sign is only a few pixels across.
var (
	PickUps = rows(sheet("pickups", 112, 112, 4, "ring", green), 0x3d9bff, 0x2ff0dc, 0xb9a8ff, 0xc8f03c, 0xffe14d, 0xa9e4ff, 0xffffff, green)

	UpStandard = PickUps[0:1]
	UpSpread   = PickUps[1:2]
	UpLaser    = PickUps[2:3]
	UpHoming   = PickUps[3:4]
	UpSpeed    = PickUps[4:5]
	UpPod      = PickUps[5:6]
	UpBomb     = PickUps[6:7]
	UpRepair   = PickUps[7:8]
)

// Rock is a cell of wall: within it, with a top surface, and with a bottom surface.
var Rock = wall(rows(sheet("rock", 60, 60, 1, "box", 0x8a7566), 0x66564e, 0x8a7566, 0x8a7566))

// Ship has the six skins.
var Ship = &art.Reskin{
	Kind:  "ship",
	Looks: rows(sheet("ship", 156, 84, 4, "diamond", blue), 0x2fb8ff, 0x4dee6e, 0xffd21f, 0xff7ad9, 0xa585ff, 0xf4f6fa),
}

// sheet is one look from assets/NAME.png. Its shape is for clients that lack the picture.
func sheet(name string, width, height, frames int, shape string, color uint32) []art.Look {
	return []art.Look{{
		Image: "assets/" + name + ".png", Size: fixed.Pixels(width, height),
		Frames: frames, FrameTime: 70 * fixed.Millisecond, Shape: shape, Color: color,
	}}
}

// rows makes a look of each row of a sheet.
func rows(sheet []art.Look, colors ...uint32) (looks []art.Look) {
	for i, color := range colors {
		look := sheet[0]
		look.Rows, look.Row, look.Color = len(colors), i, color
		looks = append(looks, look)
	}
	return looks
}

func facing(looks []art.Look) []art.Look {
	looks[0].Faces = true
	return looks
}

// beam keeps the warning a thin line for clients that lack the picture.
func beam(looks []art.Look) []art.Look {
	looks[0].Sprite = []string{".", ".", ".", ".", "#", ".", ".", ".", "."}
	return looks
}

func wall(looks []art.Look) []art.Look {
	for i := range looks {
		looks[i].Tiled, looks[i].Layer = true, wire.LayerGround
	}
	return looks
}
