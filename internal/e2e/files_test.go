package e2e

import (
	"testing"
	"testing/fstest"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/art"
	"github.com/sortie-engine/sortie/systems/terrain"
)

const red, green, blue, yellow = 0xff0000, 0x00ff00, 0x0000ff, 0xffff00

// Each tile is two stripes wide. In the first row the first is as it is, flipped, and
// turned a quarter clockwise. The last is animated, and has a colour that is clear.
const stripedMap = `<map orientation="orthogonal" width="4" height="1" tilewidth="128" tileheight="128">
<tileset firstgid="1" tilewidth="128" tileheight="64" columns="2" tilerendersize="grid"><image source="stripes.png" trans="ffff00"/>
<tile id="1"><animation><frame tileid="1" duration="300"/><frame tileid="0" duration="300"/></animation></tile></tileset>
<layer name="floor"><data encoding="csv">1,2147483649,2684354561,1</data></layer>
<layer name="solid"><data encoding="csv">0,0,0,2</data></layer></map>`

// The first frame lies turned, and fills the right half. The second is the blue stripe.
const stripedSheet = `{"frames": [
	{"frame": {"x": 0, "y": 0, "w": 64, "h": 128}, "rotated": true, "spriteSourceSize": {"x": 64, "y": 0, "w": 64, "h": 128}, "sourceSize": {"w": 128, "h": 128}, "duration": 300},
	{"frame": {"x": 128, "y": 0, "w": 64, "h": 64}, "duration": 300}],
	"meta": {"image": "stripes.png", "frameTags": [{"name": "turned", "from": 0, "to": 0}, {"name": "both", "from": 0, "to": 1, "direction": "reverse"}]}}`

func TestMapsSheetsAndABadSound(t *testing.T) {
	t.Parallel()
	statues := ecs.NewPlugin("statues", 1, func(w *ecs.World) {
		var kinds []*systems.Kind
		for name, look := range []wire.Look{
			{Image: "sheet.json", Clip: "turned"}, {Image: "sheet.json", Clip: "both"}, {Image: "stripes.png", Frames: 2, Margin: 8, Spacing: 128},
		} {
			kinds = append(kinds, systems.Of(w).NewKind(wire.Kind{Name: string(rune('a' + name)), Size: fixed.Pixels(200, 200), Looks: []wire.Look{look}}))
		}
		w.AddSystem(ecs.System{Name: "statues", Stage: ecs.Waves, Run: func(*ecs.Rand) {
			for i, kind := range kinds {
				if kind.Count() == 0 {
					kind.Spawn(fixed.Pixels(400+300*i, 700))
				}
			}
		}})
	})
	rules, err := game.NewRules(&game.Design{
		Name: "files",
		Assets: fstest.MapFS{
			"stripes.png": stripes(red, green, blue, yellow), "map.tmx": {Data: []byte(stripedMap)},
			"sheet.json": {Data: []byte(stripedSheet)}, "shot.mp3": {Data: []byte("ID3, and no sound")},
		},
		Plugins: []ecs.Plugin{
			statues, &art.Backdrop{Name: "sky", Default: true, Planes: []art.Plane{{Image: "stripes.png", Height: 10 * fixed.Pixel}}},
			&terrain.Map{Name: "stripes", File: "map.tmx", Tile: fixed.Pixels(200, 200), At: fixed.Pixels(400, 300)},
			&art.Sound{Name: "shot", File: "shot.mp3", On: []art.Cue{art.Birth("player-missile")}},
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	eachBrowser(t, func(t *testing.T, newTab opener) {
		p := newTab(t).before(`OscillatorNode.prototype.start = function () { if (this.type === "square") window.ownShot = true; };
			OscillatorNode.prototype.stop = () => {};`)
		p.open(link(serveAs(t, server.Config{Rules: rules}).Addr())).start()
		for _, at := range []struct {
			x, y   int
			colour uint32
		}{
			{450, 400, red}, {550, 400, green}, {650, 400, green}, {750, 400, red}, {950, 350, red}, {850, 450, green},
			{1050, 400, blue}, {1150, 400, green}, {1050, 400, red},
			{450, 800, 0}, {550, 750, green}, {550, 850, red}, {850, 850, blue}, {850, 850, red},
			{1100, 800, red}, {1100, 800, yellow},
		} {
			p.sees(at.x, at.y, at.colour)
		}
		if p.ctx != nil { // Firefox has no sound without a device
			p.key("Space", true)
			p.wait("window.ownShot")
		}
	})
}
