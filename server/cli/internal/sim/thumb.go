package sim

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
)

// A thumb works a game's buttons. The catalogue says which charge a weapon and
// which change the speed. Any other may be a bomb or a shield, so it is pressed
// when a hit is at hand; and each is tried now and then, in case it is neither.
type thumb struct {
	weapons        []wire.Weapon
	rescue, others []wire.Keys
	rng            *ecs.Rand
	turn           int // of the rescue buttons
}

const (
	cornered  = 4 * stride        // ticks to a hit that no move avoids
	tough     = 200               // health of an enemy that is worth a charge
	curiosity = fixed.Percent / 2 // of decisions with an enemy in line
	zeal      = 3 * fixed.Percent // of those with a tough one
)

func newThumb(x wire.Extras, rng *ecs.Rand) thumb {
	t := thumb{weapons: x.Weapons, rng: rng}
	var charging wire.Keys
	for _, w := range x.Weapons {
		charging |= w.ChargeKey
	}
	for _, b := range x.Buttons {
		if b.Key&charging == 0 {
			t.others = append(t.others, b.Key)
			if b.Speed == 0 {
				t.rescue = append(t.rescue, b.Key)
			}
		}
	}
	return t
}

// buttons returns those to hold until the next decision, by a ship that is safe for some ticks.
func (t *thumb) buttons(helm wire.Helm, s targets, safe int) wire.Keys {
	keys := t.charge(helm, s)
	switch {
	case safe <= cornered && len(t.rescue) > 0:
		t.turn++
		keys |= t.rescue[t.turn%len(t.rescue)]
	case s.inLine > 0 && len(t.others) > 0 && t.rng.Chance(curiosity):
		keys |= t.others[ecs.Between(t.rng, 0, len(t.others)-1)]
	}
	return keys
}

// charge charges while there is nothing to shoot, and at times against a tough
// enemy, which gets the full charge.
func (t *thumb) charge(helm wire.Helm, s targets) wire.Keys {
	if helm.Now.Weapon == 0 {
		return 0
	}
	w := &t.weapons[helm.Now.Weapon-1]
	if len(w.Charges) == 0 {
		return 0
	}
	hold := !s.enemies
	switch {
	case s.inLine >= tough && helm.Charge > 0:
		hold = helm.Charge < w.Charges[len(w.Charges)-1].Time
	case s.inLine >= tough:
		hold = t.rng.Chance(zeal)
	case s.inLine == 0 && helm.Charge > 0:
		hold = true
	}
	if hold {
		return w.ChargeKey
	}
	return 0
}
