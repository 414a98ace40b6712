package sim

import (
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// buttons are a game's own, as a pilot works them. The catalogue says which
// charge a weapon and which are stances. Any other may be a bomb or a shield,
// so it is pressed when a hit is at hand; and each is tried now and then, in case it is neither.
type buttons struct {
	weapons        []wire.Weapon
	rescue, others []wire.Keys
	dash           wire.Keys
	rng            *ecs.Rand
	turn           int // of the rescue buttons
}

const (
	cornered     = 4 * stride        // ticks to a hit that no move avoids
	tough        = 200               // health of an enemy that is worth a charge
	tryChance    = fixed.Percent / 2 // of decisions with an enemy in line
	chargeChance = 3 * fixed.Percent // of those with a tough one
)

func newButtons(x *wire.Catalogue, rng *ecs.Rand) buttons {
	b := buttons{weapons: x.Weapons, dash: x.Dash.Key, rng: rng}
	var charging wire.Keys
	for _, w := range x.Weapons {
		charging |= w.ChargeKey
	}
	for _, button := range x.Buttons {
		if button.Key&charging == 0 {
			b.others = append(b.others, button.Key)
			if !slices.ContainsFunc(x.Stances, func(s wire.Stance) bool { return s.Key == button.Key }) {
				b.rescue = append(b.rescue, button.Key)
			}
		}
	}
	return b
}

// hold returns those to hold until the next decision, by a ship that is safe for some ticks.
func (b *buttons) hold(helm wire.Helm, s targets, safe int) wire.Keys {
	keys := b.charge(helm, s)
	switch {
	case safe <= cornered && len(b.rescue) > 0:
		b.turn++
		keys |= b.rescue[b.turn%len(b.rescue)]
	case s.inLine > 0 && len(b.others) > 0 && b.rng.Chance(tryChance):
		keys |= b.others[ecs.Between(b.rng, 0, len(b.others)-1)]
	}
	if helm.Flight.DashHeld { // it has to come up before the next
		keys &^= b.dash
	}
	return keys
}

// charge charges while there is nothing to shoot, and at times against a tough
// enemy, which gets the full charge.
func (b *buttons) charge(helm wire.Helm, s targets) wire.Keys {
	w := &b.weapons[helm.Now.Weapon-1]
	if len(w.Charges) == 0 {
		return 0
	}
	hold := !s.enemies
	switch {
	case s.inLine >= tough && helm.Charge > 0:
		hold = helm.Charge < w.Charges[len(w.Charges)-1].Time
	case s.inLine >= tough:
		hold = b.rng.Chance(chargeChance)
	case s.inLine == 0 && helm.Charge > 0:
		hold = true
	}
	if hold {
		return w.ChargeKey
	}
	return 0
}
