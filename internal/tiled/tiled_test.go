package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

const (
	rockXML  = `<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" margin="1" spacing="2" columns="2"><image source="rock.png" width="36" height="36"/></tileset>`
	rockJSON = `{"firstgid":1,"name":"rock","tilewidth":16,"tileheight":16,"margin":1,"spacing":2,"columns":2,"image":"rock.png"}`
	// The second is flipped from side to side, and the last is turned a quarter.
	cellsCSV = "1,2147483652,0,\n0,0,2684354561"
)

func inXML(inside string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">` + "\n" + inside + `</map>`
}

func inJSON(tileset, layers string) string {
	return `{"type":"map","orientation":"orthogonal","width":3,"height":2,"tilewidth":16,"tileheight":16,"tilesets":[` + tileset + `],"layers":[` + layers + `]}`
}

func walls(attributes, data string) string {
	return `<layer name="walls" width="3" height="2"><data ` + attributes + `>` + data + `</data></layer>`
}

func packed(compression string, cells ...uint32) string {
	var out bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zlib":
		w = zlib.NewWriter(&out)
	case "zstd":
		w, _ = zstd.NewWriter(&out)
	}
	raw, _ := binary.Append(nil, binary.LittleEndian, cells)
	if w != nil {
		_, _ = w.Write(raw)
		_ = w.Close()
		raw = out.Bytes()
	}
	return base64.StdEncoding.EncodeToString(raw)
}

// forms are one map, in each way that it can be saved.
func forms() map[string]string {
	csv := walls(`encoding="csv"`, cellsCSV)
	array := `{"type":"tilelayer","name":"walls","width":3,"height":2,"data":[` + cellsCSV + `]}`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(inXML(rockXML + csv))
	all := map[string]string{
		"csv":               inXML(rockXML + csv),
		"elements":          inXML(rockXML + walls("", `<tile gid="1"/><tile gid="2147483652"/><tile/><tile/><tile/><tile gid="2684354561"/>`)),
		"array":             inJSON(rockJSON, array),
		"UTF-16":            utf16,
		"Notepad":           "\ufeff" + strings.ReplaceAll(inJSON(rockJSON, array), "\n", "\r\n"),
		"groups":            inXML(rockXML + `<editorsettings/><imagelayer name="sky"/><group name="a"><group name="b">` + csv + `</group></group>`),
		"external":          inXML(`<tileset firstgid="1" source="..\Sets\Ro&#769;ck.tsx"/><tileset firstgid="9" source="unused.tsx"/>` + csv),
		"external, in JSON": inJSON(`{"firstgid":1,"source":"rock.tsj"}`, array),
		"infinite": strings.Replace(inXML(rockXML+walls(`encoding="csv"`,
			`<chunk x="-2" y="4" width="2" height="2">0,1,0,0</chunk><chunk x="0" y="4" width="2" height="2">2147483652,0,0,2684354561</chunk>`)), `<map `, `<map infinite="1" `, 1),
		"infinite, in JSON": `{"infinite":true,` + inJSON(rockJSON, `{"type":"tilelayer","name":"walls","encoding":"base64","compression":"zlib","chunks":[{"x":-16,"y":0,"width":3,"height":3,"data":"`+
			packed("zlib", 0, 0, 0, 1, 2147483652, 0, 0, 0, 2684354561)+`"}]}`)[1:],
	}
	for _, c := range []string{"", "gzip", "zlib", "zstd"} {
		data := packed(c, 1, 2147483652, 0, 0, 0, 2684354561)
		all["base64 "+c] = inXML(rockXML + walls(`encoding="base64" compression="`+c+`"`, "\n   "+data+"\n  "))
		all["base64 in JSON "+c] = inJSON(rockJSON, fmt.Sprintf(`{"type":"tilelayer","name":"walls","encoding":"base64","compression":%q,"data":"%s"}`, c, strings.ReplaceAll(data, "/", `\/`)))
	}
	return all
}

func read(text string) (*Map, error) {
	return Read(fstest.MapFS{
		"maps/a.tmx":         {Data: []byte(text)},
		"maps/rock.tsj":      {Data: []byte(rockJSON)},
		"sets/r\u00f3ck.tsx": {Data: []byte(strings.Replace(rockXML, "rock.png", "../maps/rock.png", 1))},
		"maps/gate.tx":       {Data: []byte(`<template><tileset firstgid="1" source="rock.tsj"/><object name="gate" gid="1" width="16" height="8"/></template>`)},
	}, "maps/a.tmx")
}

func mustRead(t *testing.T, text string) *Map {
	t.Helper()
	m, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func solid(m *Map, layer string) (bits int, err error) {
	err = m.Solid(layer, func(column, row int) { bits |= 1 << (row*m.Columns + column) })
	return bits, err
}

func frame(image string, x, y, w, h int, time fixed.Duration) Frame {
	return Frame{Image: image, Frame: wire.Frame{X: x, Y: y, W: w, H: h, Width: w, Height: h, Time: time}}
}

func TestEveryFormGivesTheSameTiles(t *testing.T) {
	want := Drawing{
		Columns: 3, Rows: 2, TileWidth: 16, TileHeight: 16,
		Tiles: []Tile{
			{Width: 16, Height: 16, Frames: []Frame{frame("maps/rock.png", 1, 1, 16, 16, 0)}},
			{Width: 16, Height: 16, Frames: []Frame{frame("maps/rock.png", 19, 19, 16, 16, 0)}},
		},
		Layers: []Layer{{Opacity: 1, Cells: []uint32{8, 16 | FlipHorizontal, 0, 0, 0, 8 | FlipHorizontal | FlipDiagonal}}},
	}
	for name, text := range forms() {
		t.Run(name, func(t *testing.T) {
			m := mustRead(t, text)
			if diff := cmp.Diff(want, m.Drawing); diff != "" {
				t.Error(diff)
			}
			if bits, err := solid(m, "Walls"); err != nil || bits != 0b100011 {
				t.Errorf("the solid tiles are %b, %v", bits, err)
			}
		})
	}
}

func TestLayersTakeTheirGroupsSettings(t *testing.T) {
	csv := walls(`encoding="csv"`, "1,0,0,0,0,0")
	m := mustRead(t, inXML(rockXML+`<group name="hard" visible="0" offsetx="16">`+csv+`</group><group opacity="0.5" offsety="3">`+
		strings.Replace(csv, `name="walls"`, `name="fog" opacity="0.5" offsety="1.5"`, 1)+`</group><objectgroup name="things"/>`))
	if diff := cmp.Diff([]Layer{{Cells: []uint32{8, 0, 0, 0, 0, 0}, Opacity: 0.25, Top: 4.5}}, m.Layers); diff != "" {
		t.Error(diff)
	}
	if bits, err := solid(m, "hard"); err != nil || bits != 0b10 {
		t.Errorf("the solid tiles are %b, %v", bits, err)
	}
	for layer, want := range map[string]string{"fog": "part of a tile", "things": "only tiles", "wall": `only ["walls" "fog"]`} {
		if _, err := solid(m, layer); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", layer, err, want)
		}
	}
}

func TestACollectionOfAnimatedPictures(t *testing.T) {
	m := mustRead(t, inXML(`<tileset firstgid="1" tilewidth="40" tileheight="40"><tileoffset x="2" y="-1"/>
		<tile id="0"><image source="a.png" width="20" height="40"/><animation><frame tileid="7" duration="50"/><frame tileid="0" duration="100"/></animation></tile>
		<tile id="7" x="4" y="5" width="6" height="7"><image source="b.png" width="40" height="40"/></tile></tileset>`+walls(`encoding="csv"`, "1,0,0,0,0,0")))
	want := []Tile{{Left: 2, Top: -1, Width: 20, Height: 40, Frames: []Frame{
		frame("maps/b.png", 4, 5, 6, 7, 50*fixed.Millisecond), frame("maps/a.png", 0, 0, 20, 40, 100*fixed.Millisecond),
	}}}
	if diff := cmp.Diff(want, m.Tiles); diff != "" {
		t.Error(diff)
	}
}

func TestNamedObjects(t *testing.T) {
	line := func(xy ...int) (points []fixed.Vec) {
		for ; len(xy) > 0; xy = xy[2:] {
			points = append(points, fixed.Pixels(xy[0], xy[1]))
		}
		return points
	}
	want := []Object{
		{"start", line(6, 7)},
		{"lane", line(11, 10, 11, 30, 6, 30)},
		{"yard", line(1, 0, 5, 0, 5, 4, 1, 0)},
		{"gate", line(17, 24, 49, 24, 49, 32, 17, 32, 17, 24)},
	}
	for _, text := range []string{
		inXML(`<objectgroup offsetx="1"><object x="1" y="1"/><object name="start" x="5" y="7"><point/></object>
			<object name="lane" x="10" y="10" rotation="90"><polyline points="0,0 20,0 20,5"/></object>
			<object name="yard"><polygon points="0,0 4,0 4,4"/></object><object template="gate.tx" x="16" y="32" width="32"/></objectgroup>`),
		inJSON("", `{"type":"objectgroup","offsetx":1,"objects":[{"x":1,"y":1},{"name":"start","x":5,"y":7,"point":true,"width":0,"height":0},
			{"name":"lane","x":10,"y":10,"rotation":90,"polyline":[{"x":0,"y":0},{"x":20,"y":0},{"x":20,"y":5}]},
			{"name":"yard","polygon":[{"x":0,"y":0},{"x":4,"y":0},{"x":4,"y":4}]},{"template":"gate.tx","x":16,"y":32,"width":32}]}`),
	} {
		if diff := cmp.Diff(want, mustRead(t, text).Objects); diff != "" {
			t.Error(diff)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	good := forms()["csv"]
	edit := func(from, to string) string { return strings.ReplaceAll(good, from, to) }
	zeros := make([]uint32, 1<<16)
	for _, c := range [][2]string{
		{edit("orthogonal", "isometric"), `is "isometric"`},
		{rockXML, "is no map"},
		{inJSON("", `{"name": "a", "type": "TileLayer"}`), `type "TileLayer", which is not known`},
		{"\x89PNG", "is no text"},
		{good[:200], "not well-formed XML, in line 3"},
		{"{\n\"width\": 3,\n“height”: 2}", `in line 3: write a plain " in place of “`},
		{`{"width": "3"}`, `string where none belongs, at "width"`},
		{edit(`tilewidth="16"`, `tilewidth="0"`), "tiles of 0 × 16"},
		{edit(`width="3"`, `width="5000"`), "1 to 4096 each way"},
		{edit(`width="3" height="2"`, `width="4096" height="4096"`), "too large when unpacked"},
		{edit("0,0,", "0,"), `layer "walls" that has 5 tiles where 3 × 2 belong`},
		{edit(`firstgid="1"`, `firstgid="2"`), "at 0, 0 uses tile 1, which is in no tileset"},
		{edit(rockXML, `<tileset firstgid="1" source="../../rock.tsx"/>`), `"../rock.tsx", which is outside`},
		{edit(rockXML, `<tileset firstgid="1" source="C:\art\rock.tsx"/>`), `"C:/art/rock.tsx", which is outside`},
		{inXML(walls(`encoding="base64" compression="zlib"`, packed("zlib", zeros...))), "too large when unpacked"},
		{inXML(walls(`encoding="base64" compression="zstd"`, packed("zstd", zeros...))), "too large when unpacked"},
		{inXML(walls(`encoding="base64" compression="gzip"`, "AAAA")), "is damaged"},
		{inXML(strings.Repeat("<group>", 40) + strings.Repeat("</group>", 40)), "32 deep"},
		{inXML(`<objectgroup><object name="far" x="NaN"/></objectgroup>`), `object "far" that has the place`},
		{strings.Replace(forms()["infinite"], `x="-2"`, `x="-9000"`, 1), "is 9001 × 2 tiles"},
	} {
		if _, err := read(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) || !strings.Contains(err.Error(), `"maps/a.tmx"`) {
			t.Errorf("got %v, want %q", err, c[1])
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range forms() {
		f.Add(text)
	}
	f.Add(inXML(`<objectgroup><object template="gate.tx" rotation="3"/><object name="a"><polygon points="0,0 1,1"/></object></objectgroup>`))
	f.Fuzz(func(t *testing.T, text string) {
		m, err := read(text)
		if err != nil {
			return
		}
		_, _ = solid(m, "walls")
		for _, l := range m.Layers {
			for _, cell := range l.Cells {
				if int(cell>>flipBits) > len(m.Tiles) || len(l.Cells) != m.Columns*m.Rows {
					t.Fatalf("a layer of %d cells has tile %d of %d", len(l.Cells), cell>>flipBits, len(m.Tiles))
				}
			}
		}
	})
}
