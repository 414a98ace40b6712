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
	w.Array(11)
	w.Int(int64(c.Field.X), int64(c.Field.Y), int64(c.Seats), int64(c.ShipSpeed), int64(c.FireInterval),
		int64(c.MissileSpeed), int64(c.MissileOffset.X), int64(c.MissileOffset.Y))
	w.Array(len(c.Kinds))
	for i := range c.Kinds {
		encodeKind(w, &c.Kinds[i])
	}
	encodeStrings(w, c.Events)
	encodeExtras(w, c)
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
	decodeExtras(l.List(maxElements), c)
	l.End()
}

func encodeStrings(w *pack.Writer, texts []string) {
	w.Array(len(texts))
	w.String(texts...)
}

func decodeStrings(l pack.List, limit int) []string {
	var texts []string
	for l.Len() > 0 {
		texts = append(texts, l.String(limit))
	}
	return texts
}
