package ship

import (
	"errors"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// An expiry ends the pick-ups of a kind that has a Lifetime.
type expiry struct {
	Lifetime fixed.Duration `tune:"lifetime" help:"how long it stays" min:"0.05" max:"3600"`

	ages ecs.Component[pickupAge]
}

type pickupAge struct{ Age fixed.Duration }

// newExpiry returns that of a pick-up, as tuned, or nil if it has none.
func newExpiry(w *ecs.World, p *Pickup) *expiry {
	switch {
	case p.Still && p.Speed != 0:
		panic(errors.New("it is Still, and has a Speed"))
	case p.Still && p.Lifetime == 0:
		panic(errors.New("it is Still, so it needs a Lifetime, or those that nobody collects would fill the world"))
	case p.Lifetime == 0:
		return nil
	case p.Lifetime < 50*fixed.Millisecond || p.Lifetime > 3600*fixed.Second:
		panic(errors.New("its Lifetime must be 0, or 50 ms to an hour, as in 20 * fixed.Second"))
	}
	x := ecs.Tune(w, "pickup."+p.Name, expiry{Lifetime: p.Lifetime})
	x.ages = ecs.Register[pickupAge](w)
	return &x
}

func (p *pickups) expire() {
	for _, t := range p.kind.Tables() {
		ages, displays := p.expiry.ages.Column(t), p.game.Display.Peek(t)
		for i, e := range t.Entities() {
			ages[i].Age += p.world.Delta()
			if drawn := p.magnet != nil && displays[i].Values[wire.ValueDrawnTo] != 0; ages[i].Age >= p.expiry.Lifetime && !drawn {
				p.world.Remove(e)
			}
		}
	}
}
