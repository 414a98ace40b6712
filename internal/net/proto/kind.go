package proto

// Layouts:
//
//	kind     [name, role, width, height, health, looks, boss, scaled, readout]
//	look     [shape, colour, sprite, image?, frames, frame time, rows, row,
//	          width, height, layer, flags]
//	readout  [form, text, detail, colour, decimals, words, hide at zero, default,
//	          planes, file, volume], or nil
//	plane    [image, speed, top, height]

import (
	"reflect"

	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

// The flags of a look.
const (
	lookOnce = 1 << iota
	lookTiled
	lookFaces
	lookGlow
)

func encodeKind(w *pack.Writer, k *wire.Kind) {
	w.Array(9)
	w.String(k.Name)
	w.Int(int64(k.Role), int64(k.Size.X), int64(k.Size.Y), int64(k.Health))
	w.Array(len(k.Looks))
	for _, look := range k.Looks {
		encodeLook(w, look)
	}
	w.String(k.Boss)
	w.Bool(k.Scaled)
	encodeReadout(w, k.Readout)
}

func decodeKind(l pack.List) wire.Kind {
	l.Need(6)
	k := wire.Kind{Name: l.String(wire.MaxNameLength)}
	pack.Int(&l, &k.Role)
	pack.Int(&l, &k.Size.X)
	pack.Int(&l, &k.Size.Y)
	pack.Int(&l, &k.Health)
	for looks := l.List(wire.MaxLooks); looks.Len() > 0; {
		k.Looks = append(k.Looks, decodeLook(looks.List(maxElements)))
	}
	k.Boss, k.Scaled = l.String(wire.MaxTextLength), l.Bool()
	if !l.Nil() {
		k.Readout = decodeReadout(l.List(maxElements))
	}
	l.End()
	return k
}

func encodeLook(w *pack.Writer, look wire.Look) {
	plain := reflect.DeepEqual(look, wire.Look{Shape: look.Shape, Color: look.Color, Sprite: look.Sprite})
	if plain {
		w.Array(3)
	} else {
		w.Array(12)
	}
	w.String(look.Shape)
	w.Int(int64(look.Color))
	encodeStrings(w, look.Sprite)
	if plain {
		return
	}
	w.String(look.Image)
	w.Int(int64(look.Frames), int64(look.FrameTime), int64(look.Rows), int64(look.Row),
		int64(look.Size.X), int64(look.Size.Y), int64(look.Layer),
		flag(look.Once, lookOnce)|flag(look.Tiled, lookTiled)|flag(look.Faces, lookFaces)|flag(look.Glow, lookGlow))
}

func decodeLook(l pack.List) wire.Look {
	l.Need(3)
	look := wire.Look{Shape: l.String(wire.MaxNameLength)}
	pack.Int(&l, &look.Color)
	look.Sprite = decodeStrings(l.List(wire.MaxSpriteSide), wire.MaxSpriteSide)
	look.Image = l.String(wire.MaxTextLength)
	pack.Int(&l, &look.Frames)
	pack.Int(&l, &look.FrameTime)
	pack.Int(&l, &look.Rows)
	pack.Int(&l, &look.Row)
	pack.Int(&l, &look.Size.X)
	pack.Int(&l, &look.Size.Y)
	pack.Int(&l, &look.Layer)
	flags := l.Range(0, pack.MaxInt)
	look.Once, look.Tiled, look.Faces, look.Glow = flags&lookOnce != 0, flags&lookTiled != 0, flags&lookFaces != 0, flags&lookGlow != 0
	l.End()
	return look
}

func encodeReadout(w *pack.Writer, r *wire.Readout) {
	if r == nil {
		w.Nil()
		return
	}
	w.Array(11)
	w.Int(int64(r.Form))
	w.String(r.Text, r.Detail)
	w.Int(int64(r.Color), int64(r.Decimals))
	encodeStrings(w, r.Words)
	w.Bool(r.HideAtZero)
	w.Bool(r.Default)
	w.Array(len(r.Planes))
	for _, p := range r.Planes {
		w.Array(4)
		w.String(p.Image)
		w.Int(int64(p.Speed), int64(p.Top), int64(p.Height))
	}
	w.String(r.File)
	w.Int(int64(r.Volume))
}

func decodeReadout(l pack.List) *wire.Readout {
	r := new(wire.Readout)
	pack.Int(&l, &r.Form)
	r.Text, r.Detail = l.String(wire.MaxTextLength), l.String(wire.MaxTextLength)
	pack.Int(&l, &r.Color)
	pack.Int(&l, &r.Decimals)
	r.Words = decodeStrings(l.List(wire.MaxWords), wire.MaxTextLength)
	r.HideAtZero, r.Default = l.Bool(), l.Bool()
	for planes := l.List(wire.MaxPlanes); planes.Len() > 0; {
		e := planes.List(maxElements)
		p := wire.Plane{Image: e.String(wire.MaxTextLength)}
		pack.Int(&e, &p.Speed)
		pack.Int(&e, &p.Top)
		pack.Int(&e, &p.Height)
		e.End()
		r.Planes = append(r.Planes, p)
	}
	r.File = l.String(wire.MaxTextLength)
	pack.Int(&l, &r.Volume)
	l.End()
	return r
}
