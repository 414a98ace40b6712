package e2e

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/art"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/hud"
	"github.com/sortie-engine/sortie/systems/ship"
)

// stripes returns a PNG with a square of each colour, side by side.
func stripes(colours ...uint32) *fstest.MapFile {
	const side = 64
	m := image.NewRGBA(image.Rect(0, 0, side*len(colours), side))
	for i := range side * side * len(colours) {
		c := colours[i/side/side]
		m.Set(i/side, i%side, color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255})
	}
	var b bytes.Buffer
	_ = png.Encode(&b, m)
	return &fstest.MapFile{Data: b.Bytes()}
}

// hum returns a WAV file of the given length, by which a test knows it.
func hum(tenths uint32) *fstest.MapFile {
	n := 800 * tenths
	b := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+n)
	b = append(b, "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data"...)
	return &fstest.MapFile{Data: append(binary.LittleEndian.AppendUint32(b, n), bytes.Repeat([]byte{120, 136}, int(n/2))...)}
}

// gallery is a game that shows one of everything at tick 120, and then stands still.
func gallery() *game.Design {
	day := &art.Backdrop{Name: "day", Default: true, Planes: []art.Plane{{Image: "day.png", Speed: 50 * fixed.PixelPerSecond}}}
	night := &art.Backdrop{Name: "night", Color: 0x000030, Planes: []art.Plane{{Image: "ground.png", Top: 900 * fixed.Pixel}}}
	theme, bell := &art.Music{Name: "theme", File: "theme.wav"}, &art.Sound{Name: "bell", File: "bell.wav"}
	bombs := &hud.Gauge{Name: "bombs", Label: "Bombs", Style: hud.Pips, Start: 2, Max: 5}
	combo := &hud.Gauge{Name: "combo", Label: "<i>Combo", Shared: true, Format: "×{}", Decimals: 1, HideAtZero: true}
	warning := &hud.Banner{Name: "warning", Text: "<b>Warning", Detail: "{} to go", Color: 0xff5577, Lifetime: 600 * fixed.Second}
	moth := &enemy.Kind[struct{}]{
		Name: "moth", Boss: "The Moth", Health: 100, HealthPerPlayer: 100,
		Looks: []enemy.Look{{Image: "moth.png", Frames: 2, FrameTime: 300 * fixed.Millisecond, Size: fixed.Pixels(200, 200), Shape: "star"}},
		Born:  func(e enemy.Enemy, _ *struct{}) { e.Health -= e.FullHealth() / 4 },
	}
	show := ecs.NewPlugin("show", 1, func(w *ecs.World) {
		g := systems.Of(w)
		wall := g.NewKind(wire.Kind{Name: "wall", Size: fixed.Pixels(400, 100), Looks: []wire.Look{{Image: "wall.png", Tiled: true, Layer: wire.LayerEnemy + 1}}})
		w.AddSystem(ecs.System{Name: "show", Stage: ecs.Waves, Run: func(*ecs.Rand) {
			if w.Tick()%60 == 0 {
				bell.Play(w)
			}
			if w.Tick() == 120 {
				g.Kind("moth").Spawn(fixed.Pixels(1480, 580))
				wall.Spawn(fixed.Pixels(1200, 650))
				night.Show(w)
				theme.Play(w)
				warning.ShowNumber(w, 3)
				for s := range ship.All(w) {
					bombs.Of(s).Add(1)
				}
				combo.In(w).Set(25)
			}
		}})
	})
	return &game.Design{
		Name: "gallery", Title: "<u>Gallery",
		Assets: fstest.MapFS{
			"day.png": stripes(0x204060), "ground.png": stripes(0x305020), "moth.png": stripes(0xff0000, 0x00ff00),
			"wall.png": stripes(0xffff00, 0x00ffff), "ship.png": stripes(0xff00ff),
			"theme.wav": hum(10), "bell.wav": hum(2), "shot.wav": hum(3),
		},
		Plugins: []ecs.Plugin{
			day, night, theme, bell, bombs, combo, warning, moth, show,
			&art.Reskin{Kind: "ship", Looks: []art.Look{{Image: "ship.png", Color: 0xff00ff}}},
			&art.Sound{Name: "shot", File: "shot.wav", On: []art.Cue{art.Birth("player-missile")}},
		},
	}
}

// sees waits for a point of the field to have a colour.
func (p *tab) sees(x, y int, colour uint32) {
	p.t.Helper()
	p.wait(`((at) => $("canvas").getContext("2d").getImageData(at.x * devicePixelRatio, at.y * devicePixelRatio, 1, 1).data.slice(0, 3).join())(renderer.view.toScreen(%d, %d)) === %q`,
		x, y, fmt.Sprintf("%d,%d,%d", colour>>16, uint8(colour>>8), uint8(colour)))
}

func (p *tab) seesTheGallery() {
	p.t.Helper()
	p.wait(`text("banner") === "<b>Warning3 to go" && $("banner").classList.contains("held")`)
	p.wait(`text("gauges") === "Bombs<i>Combo×2.5" && document.querySelectorAll("#gauges i:not(.spent)").length === 3`)
	p.sees(900, 100, 0x000030)
	p.sees(900, 1000, 0x305020)
	for x, colour := range map[int]uint32{1232: 0xffff00, 1296: 0x00ffff, 1488: 0xffff00} { // the last lies over the moth
		p.sees(x, 675, colour)
	}
}

func serveGallery(t *testing.T, config server.Config) *server.Server {
	t.Helper()
	var err error
	if config.Rules, err = game.NewRules(gallery()); err != nil {
		t.Fatal(err)
	}
	return serveAs(t, config)
}

// listen notes the length, in tenths of a second, of each file that is played.
const listen = `window.heard = new Set();
	const start = AudioBufferSourceNode.prototype.start;
	AudioBufferSourceNode.prototype.start = function (...args) { heard.add(Math.round(this.buffer.duration * 10)); start.apply(this, args); }`

func TestAGamesOwnArtAndHUD(t *testing.T) {
	t.Parallel()
	p := newTab(t).before(listen)
	s := serveGallery(t, server.Config{})
	p.open(link(s.Addr())).wait(`shown("panel") && document.title.includes("<u>Gallery")`)
	p.sees(900, 100, 0x204060)
	p.start().seesTheGallery()
	p.sees(132, 115, 0xff00ff)
	p.sees(1430, 530, 0xff0000) // outside the moth's box, in each of its frames
	p.sees(1430, 530, 0x00ff00)
	p.wait(`text("boss") === "The Moth" && $("boss").style.getPropertyValue("--full") === "0.75"`)
	p.key("Space", true)
	p.wait(`[10, 2, 3].every((length) => heard.has(length))`)
	p.look("gallery", "true")

	late := newTab(t).open("http://" + s.Addr() + "/?room=TEST&watch")
	late.seesTheGallery()
}

func TestArtInFirefox(t *testing.T) {
	t.Parallel()
	p := newFirefoxTab(t).open(link(serveGallery(t, server.Config{}).Addr()))
	p.wait(`shown("panel")`)
	p.start().seesTheGallery()
}

func TestArtFollowsASeekInAReplay(t *testing.T) {
	t.Parallel()
	p := newTab(t)
	file, plugins := filepath.Join(t.TempDir(), "match.replay"), []ecs.Plugin{gallery()}
	var viewer struct{ URL string }
	commandWith(t, plugins, &struct{}{}, "sim", "--record", file, "--ticks", "3000", "--invulnerable", "--players", "1")
	commandWith(t, plugins, &viewer, "replay", "watch", file)
	p.open(viewer.URL).wait(`client?.playing`)
	p.click("playback-toggle")
	p.wait("!client.playing")
	p.holds(`visit.session.send([7, 125]) ?? true`)
	p.seesTheGallery()
	p.holds(`visit.session.send([7, 10]) ?? true`)
	p.sees(900, 100, 0x204060)
	p.wait(`text("gauges") === "Bombs" && !$("banner").classList.contains("held")`)
}
