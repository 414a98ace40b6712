package game_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/art"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/hud"
)

func picture(width, height int) *fstest.MapFile {
	var b bytes.Buffer
	_ = png.Encode(&b, image.NewGray(image.Rect(0, 0, width, height)))
	return &fstest.MapFile{Data: b.Bytes()}
}

func sheet(image string, width int) *fstest.MapFile {
	return &fstest.MapFile{Data: fmt.Appendf(nil, `{"frames": {"fly": {"frame": {"w": %d, "h": 4}}}, "meta": {"image": "%s"}}`, width, image)}
}

const click = "RIFF\x26\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\x02\x00\x00\x00\x00\xff"

func someAssets() fstest.MapFS {
	return fstest.MapFS{
		"art/moth.png": picture(12, 4), "art/cut.png": {Data: picture(12, 4).Data[:50]}, "art/wide.png": picture(4097, 1),
		"click.wav": {Data: []byte(click)}, "cut.wav": {Data: []byte(click[:45])}, "fake.ogg": {Data: []byte(click)},
		"huge.wav": {Data: make([]byte, limit.AssetSize+1)}, "moth.bmp": picture(1, 1),
		"art/moth.json": sheet("", 4), "art/stale.json": sheet(`C:\\Users\\me\\Moth.PNG`, 13), "art/astray.json": sheet("../../moth.png", 4),
	}
}

func moth(look enemy.Look) *enemy.Kind[struct{}] {
	return &enemy.Kind[struct{}]{Name: "moth", Health: 10, Weight: 1, Looks: []enemy.Look{look}}
}

func TestADesignChoosesWhatIsBuiltIn(t *testing.T) {
	for _, c := range []struct{ enemies, waves bool }{{false, false}, {false, true}, {true, false}, {true, true}} {
		d := &game.Design{Name: "mine", Plugins: []ecs.Plugin{moth(enemy.Look{Shape: "box"})}, BuiltinEnemies: c.enemies, BuiltinWaves: c.waves}
		rules := gametest.Rules(t, "", d)
		_, err := game.New(rules, game.Options{Spawn: "bomber"})
		gametest.Equal(t, "a bomber exists", err == nil, c.enemies)
		a := gametest.From(t, rules, game.Options{}, 1)
		a.Run(600)
		gametest.Equal(t, "a wave came", a.Wave() > 0, c.waves)
	}
}

func TestADesignsTuningLiesUnderTheOperators(t *testing.T) {
	d := &game.Design{Name: "mine", Tuning: "[game]\nseats = 2\n[ship]\nhealth = 7\n"}
	for file, want := range map[string][2]int{"": {2, 7}, "ship.health = 9": {2, 9}, "game.seats = 3": {3, 7}} {
		rules, err := gametest.Rules(t, "ship.health = 50", d).Tune([]byte(file))
		gametest.Must(t, err)
		c := rules.Catalogue()
		gametest.Equal(t, "seats and health with "+file, [2]int{c.Seats, int(c.Kinds[0].Health)}, want)
	}
	_, err := game.NewRules(&game.Design{Name: "mine", Tuning: "[ship]\nhelth = 7"})
	gametest.Says(t, err, `game "mine"`, "Tuning", "line 2", "ship.health")
	_, err = game.NewRules(d, &game.Design{Name: "yours"})
	gametest.Says(t, err, "mine", "yours")
}

func TestABadAssetIsNamed(t *testing.T) {
	for want, p := range map[string]ecs.Plugin{
		`"Moth.png" is missing: did you mean "art/moth.png"?`:    moth(enemy.Look{Image: "Moth.png"}),
		`"art/cut.png" is damaged`:                               moth(enemy.Look{Image: "art/cut.png"}),
		`"art/wide.png" is 4097 × 1 px`:                          moth(enemy.Look{Image: "art/wide.png"}),
		`"moth.bmp" must be a picture`:                           moth(enemy.Look{Image: "moth.bmp"}),
		`3 Frames with a Margin of 1 and a Spacing of 1`:         moth(enemy.Look{Image: "art/moth.png", Frames: 3, Margin: 1, Spacing: 1}),
		`needs an Image that is a JSON sheet`:                    moth(enemy.Look{Image: "art/moth.png", Clip: "fly"}),
		`no Clip "fli": did you mean "fly"?`:                     moth(enemy.Look{Image: "art/moth.json", Clip: "fli"}),
		`says itself where its frames are`:                       moth(enemy.Look{Image: "art/moth.json", Frames: 2}),
		`"art/Moth.PNG", which is 12 × 4 px, and 13 × 4`:         moth(enemy.Look{Image: "art/stale.json"}),
		`uses "../moth.png", which is outside`:                   moth(enemy.Look{Image: "art/astray.json"}),
		`"art/moth.json" is a JSON sheet, and must be a picture`: &art.Backdrop{Name: "a", Planes: []art.Plane{{Image: "art/moth.json"}}},
		`"click.wav" is a sound`:                                 moth(enemy.Look{Image: "click.wav"}),
		`12 px wide, which does not divide into 5 Frames`:        moth(enemy.Look{Image: "art/moth.png", Frames: 5}),
		`4 px high, which does not divide into 3 Rows`:           moth(enemy.Look{Image: "art/moth.png", Rows: 3}),
		`"cut.wav" is damaged`:                                   &art.Sound{Name: "a", File: "cut.wav"},
		`"fake.ogg" is damaged`:                                  &art.Music{Name: "a", File: "fake.ogg"},
		`"huge.wav" is larger than the limit of 8 MiB`:           &art.Music{Name: "a", File: "huge.wav"},
		`"art/moth.png" is a picture`:                            &art.Sound{Name: "a", File: "art/moth.png"},
		`"../sky.png" is outside`:                                &art.Backdrop{Name: "a", Planes: []art.Plane{{Image: "../sky.png"}}},
		`no kind "shop": did you mean "ship"?`:                   &art.Sound{Name: "a", File: "click.wav", On: []art.Cue{art.Birth("shop")}},
	} {
		_, err := game.NewRules(&game.Design{Name: "mine", Assets: someAssets(), Plugins: []ecs.Plugin{p}})
		gametest.Says(t, err, want)
	}
}

func TestAGamesOwnCatalogueReachesClientsWhole(t *testing.T) {
	boss := moth(enemy.Look{
		Shape: "star", Image: "art/moth.png", Frames: 3, FrameTime: fixed.Second, Rows: 2, Row: 1,
		Size: fixed.Pixels(9, 8), Once: true, Faces: true, Layer: wire.LayerGround,
	})
	boss.Boss = "The Moth"
	rules := gametest.Rules(t, "", &game.Design{Name: "mine", Title: "Mine <b>", Assets: someAssets(), Plugins: []ecs.Plugin{
		boss,
		&art.Reskin{Kind: "ship", Looks: []art.Look{{Image: "art/moth.png", Tiled: true, Glow: true}}},
		&art.Backdrop{Name: "sky", Default: true, Color: 3, Planes: []art.Plane{{Image: "art/moth.png", Speed: 5, Top: 6, Height: fixed.Pixel}}},
		&art.Music{Name: "theme", File: "click.wav", Volume: 50 * fixed.Percent},
		&art.Sound{Name: "click", File: "click.wav", On: []art.Cue{art.Death("moth"), art.Won}},
		&hud.Gauge{Name: "gun", Label: "Gun", Format: "{}!", Decimals: 1, Words: []string{"a", "b"}, HideAtZero: true},
	}})
	sent := rules.Catalogue()
	got, err := proto.NewDecoder().Decode(proto.Marshal(&proto.Match{Catalogue: sent}))
	gametest.Must(t, err)
	if !reflect.DeepEqual(got.(*proto.Match).Catalogue, sent) {
		t.Errorf("sent %+v\ngot %+v", sent, got)
	}

	assets := sent.Assets
	gametest.Equal(t, "assets", len(assets), 2)
	content, _ := rules.Asset(assets[1].Hashed)
	gametest.Equal(t, "the content of "+assets[1].Name, string(content), click)
	gametest.Equal(t, "its extension", strings.HasSuffix(assets[1].Hashed, ".wav"), true)
	_, served := rules.Asset("click.wav")
	gametest.Equal(t, "served under its name", served, false)
}

func TestABossHasHealthForEachPlayerAtItsBirth(t *testing.T) {
	boss := moth(enemy.Look{Shape: "box"})
	boss.Health, boss.HealthPerPlayer = 1500, 500
	a := gametest.New(t, 3, "", boss)
	e := a.Spawn("moth", 900, 500)
	gametest.Must(t, a.RemovePlayer(3))
	a.Game.Damage(e, 100, 1)
	a.Run(1)
	seen := a.All("moth")[0]
	gametest.Equal(t, "health", seen.Health, 2900)
	gametest.Equal(t, "full health in game code", a.Enemy(e).FullHealth(), 3000)
	gametest.Equal(t, "full health for clients", a.Rules().Catalogue().Kinds[seen.Kind].FullHealth(seen), 3000)
}
