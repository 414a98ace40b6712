// Package sheet reads the JSON that Aseprite and TexturePacker write beside a
// picture of many frames. Each of its errors goes on a sentence that begins
// with the file's name.
package sheet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/assetfs"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Sheet says where the frames of a picture are, and which belong together.
type Sheet struct {
	// Image is the picture's path from the sheet, or empty if that does not say.
	Image string

	frames     []wire.Frame
	names      []string // of the frames
	tags       []tag
	animations map[string][]string
}

type tag struct {
	Name      string
	From, To  int
	Direction string
}

type document struct {
	Frames entries
	Meta   struct {
		Image     string
		FrameTags []tag
	}
	Animations map[string][]string // TexturePacker's, in its form for PixiJS
	Textures   []struct {          // and in its form for Phaser
		Image  string
		Frames entries
	}
}

type rect struct{ X, Y, W, H int }

type entry struct {
	Filename         string
	Frame            *rect // its W and H are as it is drawn, even if it is Rotated
	Rotated          bool
	SpriteSourceSize rect
	SourceSize       rect
	Duration         float64 // in ms
}

type entries []entry

// UnmarshalJSON reads an array, or a hash in the order of its keys.
func (list *entries) UnmarshalJSON(text []byte) error {
	d := json.NewDecoder(bytes.NewReader(text))
	start, _ := d.Token() // the text is well-formed
	for d.More() {
		var e entry
		if start == json.Delim('{') {
			key, _ := d.Token()
			e.Filename, _ = key.(string)
		}
		if err := d.Decode(&e); err != nil {
			return err
		}
		if *list = append(*list, e); len(*list) > limit.Frames {
			return fmt.Errorf("has more than the limit of %d frames", limit.Frames)
		}
	}
	if start == json.Delim('{') {
		list.renumber()
	}
	return nil
}

// renumber restores the order of frames that are named by their indexes, as
// Aseprite does. A program that sorts a hash's keys puts frame 10 before frame 2.
func (list entries) renumber() {
	ordered := make(entries, len(list))
	for _, e := range list {
		series, i := numbered(e.Filename)
		if first, _ := numbered(list[0].Filename); series != first || i >= len(list) || ordered[i].Filename != "" || e.Filename == "" {
			return
		}
		ordered[i] = e
	}
	copy(list, ordered)
}

// Parse reads a sheet.
func Parse(text []byte) (*Sheet, error) {
	var doc document
	if err := assetfs.DecodeJSON(text, &doc); err != nil {
		return nil, err
	}
	if len(doc.Textures) > 1 {
		return nil, fmt.Errorf("is spread over %d pictures: pack it as one, or as a sheet for each", len(doc.Textures))
	}
	for _, only := range doc.Textures {
		doc.Meta.Image, doc.Frames = only.Image, only.Frames
	}
	if len(doc.Frames) == 0 {
		return nil, errors.New(`has no "frames": export it as JSON from Aseprite or TexturePacker`)
	}
	s := &Sheet{Image: doc.Meta.Image, tags: doc.Meta.FrameTags, animations: doc.Animations}
	for _, e := range doc.Frames {
		f, err := e.frame()
		if err != nil {
			return nil, fmt.Errorf("has a frame %.80q that %w", e.Filename, err)
		}
		s.frames, s.names = append(s.frames, f), append(s.names, e.Filename)
	}
	return s, nil
}

func (e *entry) frame() (wire.Frame, error) {
	r := e.Frame
	if r == nil {
		return wire.Frame{}, errors.New(`has no "frame" to say where it is`)
	}
	f := wire.Frame{
		X: r.X, Y: r.Y, W: r.W, H: r.H, Rotated: e.Rotated,
		Width: cmp.Or(e.SourceSize.W, r.W), Height: cmp.Or(e.SourceSize.H, r.H), Left: e.SpriteSourceSize.X, Top: e.SpriteSourceSize.Y,
		Time: fixed.Duration(math.Round(e.Duration * float64(fixed.Millisecond))),
	}
	if kept := e.SpriteSourceSize; !e.Rotated && kept.W > 0 && kept.W < r.W && r.W-kept.W == r.H-kept.H {
		// Aseprite's inner padding is inside the rectangle.
		padding := (r.W - kept.W) / 2
		f.X, f.Y, f.W, f.H = r.X+padding, r.Y+padding, kept.W, kept.H
	}
	if f.Rotated {
		f.W, f.H = f.H, f.W
	}
	if min(f.X, f.Y, f.W, f.H, f.Width-1, f.Height-1) < 0 || max(f.X, f.Y, f.W, f.H, f.Width, f.Height, f.Left, f.Top) > limit.ImageSide || min(f.Left, f.Top) < -limit.ImageSide {
		return f, fmt.Errorf("is empty, or does not lie within the limit of %d px", limit.ImageSide)
	}
	if e.Duration < 0 || e.Duration > 3600_000 {
		return f, fmt.Errorf("lasts %g ms, and the limit is an hour", e.Duration)
	}
	return f, nil
}

// Extent returns the least size of a picture that has all the frames.
func (s *Sheet) Extent() (size image.Point) {
	for _, f := range s.frames {
		size = image.Pt(max(size.X, f.X+f.W), max(size.Y, f.Y+f.H))
	}
	return size
}
