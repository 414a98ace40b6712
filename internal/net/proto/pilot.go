package proto

// Layout:
//
//	own  [x, y, reload?, speed, weapon, level, charge, due?, speed, weapon, level]

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/net/wire"
)

// Pilot is the part of a snapshot that concerns only its receiver.
type Pilot struct {
	Ack          uint16
	Lead, Reload int
	HasOwn       bool
	Own          fixed.Vec
	// HasHelm needs HasOwn.
	HasHelm bool
	Helm    wire.Helm
}

// SetShip describes the receiver's ship in a game whose ticks take delta. It
// leaves out a helm that Reload and the catalogue give exactly, and then the
// place too if that is known.
func (p *Pilot) SetShip(pos fixed.Vec, known bool, helm wire.Helm, c *wire.Catalogue, delta fixed.Duration) {
	p.Reload = int(min((helm.Reload+delta-1)/delta, 1<<16-1))
	if helm != p.ShipHelm(c, delta) {
		p.HasHelm, p.Helm = true, helm
	}
	if p.HasHelm || !known {
		p.HasOwn, p.Own = true, pos
	}
}

// ShipHelm returns the helm that SetShip was given.
func (p *Pilot) ShipHelm(c *wire.Catalogue, delta fixed.Duration) wire.Helm {
	if p.HasHelm {
		return p.Helm
	}
	return wire.Helm{Now: wire.Loadout{Speed: c.ShipSpeed}, Reload: fixed.Duration(p.Reload) * delta}
}

// encode writes four elements.
func (p *Pilot) encode(w *pack.Writer) {
	w.Int(int64(p.Ack), int64(p.Lead), int64(p.Reload))
	h := &p.Helm
	own := [...]int64{
		int64(p.Own.X), int64(p.Own.Y),
		int64(h.Reload), int64(h.Now.Speed), int64(h.Now.Weapon), int64(h.Now.Level), int64(h.Charge),
		int64(h.Due), int64(h.Next.Speed), int64(h.Next.Weapon), int64(h.Next.Level),
	}
	n := len(own)
	switch {
	case !p.HasOwn:
		w.Nil()
		return
	case !p.HasHelm:
		n = 2
	case h.Due == 0:
		n = 7
	}
	w.Array(n)
	w.Int(own[:n]...)
}

func (p *Pilot) decode(l *pack.List) {
	*p = Pilot{}
	pack.Int(l, &p.Ack)
	pack.Int(l, &p.Lead)
	pack.Int(l, &p.Reload)
	if l.Nil() {
		return
	}
	own, h := l.List(maxElements), &p.Helm
	own.Need(2)
	p.HasOwn, p.HasHelm = true, own.Len() > 2
	pack.Int(&own, &p.Own.X)
	pack.Int(&own, &p.Own.Y)
	pack.Int(&own, &h.Reload)
	decodeLoadout(&own, &h.Now)
	pack.Int(&own, &h.Charge)
	pack.Int(&own, &h.Due)
	if h.Due != 0 {
		decodeLoadout(&own, &h.Next)
	}
	own.End()
}

func decodeLoadout(l *pack.List, to *wire.Loadout) {
	pack.Int(l, &to.Speed)
	to.Weapon, to.Level = int(l.Range(0, limit.Weapons)), int(l.Range(0, limit.Volleys))
}
