package proto

// Layouts:
//
//	extras  [title, assets, sounds, staged, buttons, weapons]
//	asset   [name, hashed]
//	sound   [file, volume, event, cues]

import (
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

func encodeExtras(w *pack.Writer, x *wire.Catalogue) {
	w.Array(6)
	w.String(x.Title)
	w.Array(len(x.Assets))
	for _, a := range x.Assets {
		encodeStrings(w, []string{a.Name, a.Hashed})
	}
	w.Array(len(x.Sounds))
	for _, s := range x.Sounds {
		w.Array(4)
		w.String(s.File)
		w.Int(int64(s.Volume))
		w.String(s.Event)
		encodeStrings(w, s.Cues)
	}
	w.Bool(x.Staged)
	encodeControls(w, x)
}

func decodeExtras(l pack.List, x *wire.Catalogue) {
	x.Title = l.String(wire.MaxTextLength)
	for assets := l.List(wire.MaxAssets); assets.Len() > 0; {
		e := assets.List(maxElements)
		x.Assets = append(x.Assets, wire.Asset{Name: e.String(wire.MaxTextLength), Hashed: e.String(wire.MaxTextLength)})
		e.End()
	}
	for sounds := l.List(wire.MaxKinds); sounds.Len() > 0; {
		e := sounds.List(maxElements)
		s := wire.Sound{File: e.String(wire.MaxTextLength)}
		pack.Int(&e, &s.Volume)
		s.Event = e.String(wire.MaxNameLength)
		s.Cues = decodeStrings(e.List(wire.MaxKinds), wire.MaxTextLength)
		e.End()
		x.Sounds = append(x.Sounds, s)
	}
	x.Staged = l.Bool()
	decodeControls(&l, x)
	l.End()
}
