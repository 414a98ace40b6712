package proto

import (
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

// Match starts a match, or describes the one being joined.
type Match struct {
	Number    uint32
	Catalogue wire.Catalogue
}

// Encode implements Message.
func (m *Match) Encode(w *pack.Writer) {
	c := &m.Catalogue
	begin(w, typeMatch, 2)
	w.Int(int64(m.Number))
	w.Array(10)
	w.Int(int64(c.Field.X), int64(c.Field.Y), int64(c.Seats), int64(c.ShipSpeed), int64(c.FireInterval),
		int64(c.MissileSpeed), int64(c.MissileOffset.X), int64(c.MissileOffset.Y))
	w.Array(len(c.Kinds))
	for _, k := range c.Kinds {
		w.Array(6)
		w.String(k.Name)
		w.Int(int64(k.Role), int64(k.Size.X), int64(k.Size.Y), int64(k.Health))
		w.Array(len(k.Looks))
		for _, look := range k.Looks {
			w.Array(3)
			w.String(look.Shape)
			w.Int(int64(look.Color))
			w.Array(len(look.Sprite))
			w.String(look.Sprite...)
		}
	}
	w.Array(len(c.Events))
	w.String(c.Events...)
}

func (m *Match) decode(outer *pack.List) {
	outer.Need(2)
	pack.Int(outer, &m.Number)
	c, l := &m.Catalogue, outer.List(maxElements)
	l.Need(10)
	pack.Int(&l, &c.Field.X)
	pack.Int(&l, &c.Field.Y)
	pack.Int(&l, &c.Seats)
	pack.Int(&l, &c.ShipSpeed)
	pack.Int(&l, &c.FireInterval)
	pack.Int(&l, &c.MissileSpeed)
	pack.Int(&l, &c.MissileOffset.X)
	pack.Int(&l, &c.MissileOffset.Y)
	for kinds := l.List(wire.MaxKinds); kinds.Len() > 0; {
		c.Kinds = append(c.Kinds, decodeKind(kinds.List(maxElements)))
	}
	c.Events = decodeStrings(l.List(wire.MaxKinds), wire.MaxNameLength)
	l.End()
}

func decodeKind(l pack.List) wire.Kind {
	l.Need(6)
	k := wire.Kind{Name: l.String(wire.MaxNameLength)}
	pack.Int(&l, &k.Role)
	pack.Int(&l, &k.Size.X)
	pack.Int(&l, &k.Size.Y)
	pack.Int(&l, &k.Health)
	for looks := l.List(wire.MaxLooks); looks.Len() > 0; {
		e := looks.List(maxElements)
		e.Need(3)
		look := wire.Look{Shape: e.String(wire.MaxNameLength)}
		pack.Int(&e, &look.Color)
		look.Sprite = decodeStrings(e.List(wire.MaxSpriteSide), wire.MaxSpriteSide)
		e.End()
		k.Looks = append(k.Looks, look)
	}
	l.End()
	return k
}

func decodeStrings(l pack.List, limit int) []string {
	var texts []string
	for l.Len() > 0 {
		texts = append(texts, l.String(limit))
	}
	return texts
}
