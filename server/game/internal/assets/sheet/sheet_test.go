package sheet

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// Each frame's x is its place in the file.
var names = []string{"walk_10.png", "walk_2.png", "walk_1.png", "Idle.png", "fly/0001.png"}

const rest = `, "animations": {"blink": ["Idle.png", "walk_10.png"], "lost": ["gone.png"]}, "meta": {"scale": "1", "frameTags": [
	{"name": "on", "from": 1, "to": 3, "direction": "forward"}, {"name": "back", "from": 1, "to": 3, "direction": "reverse"},
	{"name": "swing", "from": 0, "to": 3, "direction": "pingpong"}, {"name": "Swing", "from": 0, "to": 3, "direction": "pingpong_reverse"},
	{"name": "cafe\u0301", "from": 4, "to": 4, "direction": "pingpong"}, {"name": "long", "from": 4, "to": 5}]}}`

func forms() []string {
	var hash, array []string
	for x, name := range names {
		hash = append(hash, fmt.Sprintf(`%q: {"frame": {"x": %d, "y": 0, "w": 1, "h": 1}}`, name, x))
		array = append(array, fmt.Sprintf(`{"filename": %q, "frame": {"x": %d, "y": 0, "w": 1, "h": 1}}`, name, x))
	}
	return []string{
		`{"frames": {` + strings.Join(hash, ",") + `}` + rest,
		`{"frames": [` + strings.Join(array, ",") + `]` + rest,
		`{"textures": [{"frames": [` + strings.Join(array, ",") + `]}]` + rest,
	}
}

func TestClips(t *testing.T) {
	for _, text := range forms() {
		s, err := Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		for clip, want := range map[string][]int{
			"": {0, 1, 2, 3, 4}, "on": {1, 2, 3}, "back": {3, 2, 1}, "swing": {0, 1, 2, 3, 2, 1}, "Swing": {3, 2, 1, 0, 1, 2}, "caf\u00e9": {4},
			"blink": {3, 0}, "walk": {2, 1, 0}, "walk_2": {1}, "walk_2.png": {1}, "idle": {3}, "fly": {4},
		} {
			frames, err := s.Clip(clip)
			if err != nil || !slices.EqualFunc(frames, want, func(f wire.Frame, x int) bool { return f.X == x }) {
				t.Errorf("%q is %v, %v; want the frames %v", clip, frames, err, want)
			}
		}
		for clip, want := range map[string]string{"long": "only frames 0 to 4", "lost": `no frame "gone.png"`, "bacck": `did you mean "back"?`, "somersault": `it has ["on" "back"`} {
			if _, err := s.Clip(clip); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", clip, err, want)
			}
		}
	}
}

func TestAHashWhoseKeysWereSortedKeepsItsOrder(t *testing.T) {
	var keys []string
	for i := range 12 {
		keys = append(keys, fmt.Sprintf(`"moth %d.aseprite": {"frame": {"x": %d, "w": 1, "h": 1}}`, i, i))
	}
	slices.Sort(keys)
	s, err := Parse([]byte(`{"frames": {` + strings.Join(keys, ",") + `}}`))
	if err != nil || !slices.IsSortedFunc(s.frames, func(a, b wire.Frame) int { return a.X - b.X }) {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestTrimmedRotatedAndPaddedFrames(t *testing.T) {
	s, err := Parse([]byte(`{"frames": [
		{"frame": {"x": 2, "y": 3, "w": 10, "h": 20}, "rotated": true, "spriteSourceSize": {"x": 4, "y": 5, "w": 10, "h": 20}, "sourceSize": {"w": 32, "h": 30}, "duration": 250},
		{"frame": {"x": 0, "y": 0, "w": 10, "h": 8}, "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 6}, "sourceSize": {"w": 8, "h": 6}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	want := []wire.Frame{
		{X: 2, Y: 3, W: 20, H: 10, Rotated: true, Width: 32, Height: 30, Left: 4, Top: 5, Time: 250 * fixed.Millisecond},
		{X: 1, Y: 1, W: 8, H: 6, Width: 8, Height: 6},
	}
	if !slices.Equal(s.frames, want) || s.Extent() != image.Pt(22, 13) {
		t.Errorf("got %+v in %v", s.frames, s.Extent())
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{"layers": []}`:                               `no "frames"`,
		`{"frames": 3}`:                                `no "frames"`,
		"{\"frames\":\n[{},]}":                         "in line 2",
		`{"textures": [{},{}]}`:                        "2 pictures",
		`{"frames": {"a": {}}}`:                        `"a" that has no "frame"`,
		`{"frames": [{"frame": {"w": 1, "h": 9999}}]}`: "limit of 4096 px",
		`{"frames": [{"frame": {"w": 1, "h": 1}, "duration": -1}]}`: "lasts -1 ms",
		`{"frames": [` + strings.Repeat("{},", 1<<14) + `{}]}`:      "limit of 16384 frames",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range forms() {
		f.Add(text, "swing")
		f.Add(text, "walk")
	}
	f.Fuzz(func(t *testing.T, text, clip string) {
		s, err := Parse([]byte(text))
		if err != nil {
			return
		}
		if frames, err := s.Clip(clip); (err == nil) != (len(frames) > 0) {
			t.Errorf("%d frames, and the error %v", len(frames), err)
		}
	})
}
