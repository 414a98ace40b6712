package proto

// Layout:
//
//	own  [x, y, speed?, weapon, level, reload?, charge?, protected?, turn?, velocity x?, y?,
//	      dash wait?, dash held?, dash left?, dash velocity x?, y?, refits…]
//	refit  due, speed, weapon, level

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
	return wire.Helm{Now: wire.Loadout{Speed: c.ShipSpeed, Weapon: 1, Level: 1}, Reload: fixed.Duration(p.Reload) * delta}
}

// encode writes four elements.
func (p *Pilot) encode(w *pack.Writer) {
	w.Int(int64(p.Ack), int64(p.Lead), int64(p.Reload))
	switch {
	case !p.HasOwn:
		w.Nil()
	case !p.HasHelm:
		w.Array(2)
		w.Int(int64(p.Own.X), int64(p.Own.Y))
	default:
		p.encodeHelm(w)
	}
}

// encodeHelm writes own without the zeros at its end.
func (p *Pilot) encodeHelm(w *pack.Writer) {
	h, f := &p.Helm, &p.Helm.Flight
	own := append(make([]int64, 0, 32),
		int64(p.Own.X), int64(p.Own.Y), int64(h.Now.Speed), int64(h.Now.Weapon), int64(h.Now.Level), int64(h.Reload), int64(h.Charge),
		int64(h.Protected), int64(f.Turn), int64(f.Velocity.X), int64(f.Velocity.Y),
		int64(f.DashWait), flag(f.DashHeld, 1), int64(f.DashLeft), int64(f.DashVelocity.X), int64(f.DashVelocity.Y))
	for _, r := range h.Coming {
		own = append(own, int64(r.Due), int64(r.Speed), int64(r.Weapon), int64(r.Level))
	}
	for len(own) > 5 && own[len(own)-1] == 0 {
		own = own[:len(own)-1]
	}
	w.Array(len(own))
	w.Int(own...)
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
	decodeLoadout(&own, &h.Now)
	pack.Int(&own, &h.Reload)
	pack.Int(&own, &h.Charge)
	pack.Int(&own, &h.Protected)
	decodeFlight(&own, &h.Flight)
	for i := 0; i < len(h.Coming) && own.Len() > 0; i++ {
		pack.Int(&own, &h.Coming[i].Due)
		decodeLoadout(&own, &h.Coming[i].Loadout)
	}
	own.End()
}

func decodeFlight(l *pack.List, to *wire.Flight) {
	to.Turn = fixed.Angle(l.Range(0, int64(fixed.Turn)-1))
	pack.Int(l, &to.Velocity.X)
	pack.Int(l, &to.Velocity.Y)
	pack.Int(l, &to.DashWait)
	to.DashHeld = l.Range(0, 1) == 1
	pack.Int(l, &to.DashLeft)
	pack.Int(l, &to.DashVelocity.X)
	pack.Int(l, &to.DashVelocity.Y)
}

func decodeLoadout(l *pack.List, to *wire.Loadout) {
	pack.Int(l, &to.Speed)
	to.Weapon, to.Level = int(l.Range(0, 1+limit.Weapons)), int(l.Range(0, limit.Volleys))
}
