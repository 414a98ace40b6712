package trace

import (
	"bytes"
	"encoding/xml"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
)

type kind = enemy.Kind[struct{}]

func probing(t *testing.T, name string, k kind) Options {
	t.Helper()
	k.Name, k.Health, k.Speed = "probe", 1, 600*fixed.PixelPerSecond
	if k.Looks == nil {
		k.Looks = []enemy.Look{{Shape: "box"}}
	}
	rules, err := game.NewRules(&k)
	if err != nil {
		t.Fatal(err)
	}
	return Options{Rules: rules, Kind: name, Y: new(500 * fixed.Pixel), Ship: fixed.Pixels(300, 500), Speed: 100, Ticks: 5000}
}

func fly(t *testing.T, o Options) (f *Trace, svg string) {
	t.Helper()
	f, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	var b bytes.Buffer
	if err := f.WriteSVG(&b); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(b.Bytes(), new(struct{})); err != nil {
		t.Fatalf("the picture is not XML: %v", err)
	}
	return f, b.String()
}

func TestABomberFliesThroughTheShipUntilItLeaves(t *testing.T) {
	o := probing(t, "bomber", kind{})
	o.FirstShot = new(fixed.Second / 2)
	f, svg := fly(t, o)
	// 1990 px at 80 px/s, with two missiles a second from 0.5 s while x > 0.
	if n := len(f.Rows); n != 1493 || f.Cut || f.Rows[29].Shots != 0 || f.Rows[30].Shots != 2 || f.Rows[n-1].Shots != 48 {
		t.Errorf("%d rows, cut is %v, and the last is %+v", n, f.Cut, f.Rows[n-1])
	}
	if lines := strings.Count(svg, "<polyline"); lines != 1+48 {
		t.Errorf("%d lines, want its own and its missiles'", lines)
	}
}

func TestAKillEndsTheRowsButNotThePicture(t *testing.T) {
	o := probing(t, "probe", kind{
		Hit:  func(enemy.Enemy, *struct{}, enemy.Hit) int { return 0 },
		Died: func(e enemy.Enemy, _ *struct{}) { e.Spawn("fast", e.Center()) },
	})
	o.Kill = new(fixed.Second)
	f, svg := fly(t, o)
	if len(f.Rows) != 61 || !strings.Contains(svg, "killed after 1.0 s; missiles fired: 4") || strings.Count(svg, `href="#fast.0"`) != 7 {
		t.Errorf("%d rows, and the picture\n%s", len(f.Rows), svg)
	}
}

func TestEveryShapeIsDrawnInItsTurn(t *testing.T) {
	k := kind{Move: func(e enemy.Enemy, _ *struct{}) { e.Look = uint8(e.Age / (300 * fixed.Millisecond)) }}
	for _, shape := range strings.Fields("box circle ring diamond triangle hexagon star cross") {
		k.Looks = append(k.Looks, enemy.Look{Shape: shape, Color: 0x123456})
	}
	if _, svg := fly(t, probing(t, "probe", k)); strings.Count(svg, `z" fill="#123456"`) != len(k.Looks) {
		t.Errorf("a shape is missing:\n%s", svg)
	}
}

func TestARunawayIsCutShort(t *testing.T) {
	o := probing(t, "probe", kind{Move: func(e enemy.Enemy, _ *struct{}) {
		e.Pos.X = 1000 * fixed.Pixel
		e.Ring(0, 20)
	}})
	o.Ticks = 100
	f, svg := fly(t, o)
	if !f.Cut || f.Rows[100].Shots != 2000 || strings.Count(svg, "<polyline") != 1+maxTracks || !strings.Contains(svg, "too much") {
		t.Errorf("cut is %v after %+v, with %d lines", f.Cut, f.Rows[100], strings.Count(svg, "<polyline"))
	}
}

func TestAFaultyKindIsAnError(t *testing.T) {
	for want, k := range map[string]kind{
		"removed at its birth": {Born: func(e enemy.Enemy, _ *struct{}) { e.Remove() }},
		"trace_test.go:":       {Move: func(enemy.Enemy, *struct{}) { panic("bang") }},
	} {
		if _, err := Run(t.Context(), probing(t, "probe", k)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q in it", err, want)
		}
	}
}
