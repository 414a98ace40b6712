package starfall

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

var pod = &ship.Pod{Name: "pod", Looks: looks.Pod, Size: xy(36, 36), Blocks: true, Radius: 70 * px, Turn: 200 * deg, Max: 2}

// gifts are what couriers carry.
var gifts = []*ship.Pickup{
	gift("up-standard", looks.UpStandard, arm(standardGun), standardGun),
	gift("up-spread", looks.UpSpread, arm(spreadGun), spreadGun),
	gift("up-laser", looks.UpLaser, arm(laserGun), laserGun),
	gift("up-homing", looks.UpHoming, arm(homingGun), homingGun),
	gift("up-speed", looks.UpSpeed, func(s ship.Ship) { s.SetSpeed(min(s.Speed()+15*pct, 145*pct)) }),
	gift("up-pod", looks.UpPod, func(s ship.Ship) { pod.Give(s) }, pod),
	gift("up-bomb", looks.UpBomb, func(s ship.Ship) { bombs.Of(s).Add(1) }, bombs),
	gift("up-repair", looks.UpRepair, func(s ship.Ship) { s.Game().Heal(s.Ship, 50) }),
}

// Indexes into gifts. The first four are the guns, in their order.
const (
	upStandard = iota
	upSpread
	upLaser
	upHoming
	upSpeed
	upPod
	upBomb
	upRepair
)

// arm raises a ship's gun a level, or gives it another at the level that it has.
// So no pick-up weakens a ship.
func arm(gun *weapon.Kind) func(ship.Ship) {
	return func(s ship.Ship) {
		has, level := weapon.Of(s)
		if has == gun {
			level++
		}
		gun.Arm(s, level)
	}
}

func gift(name string, look []ship.Look, taken func(ship.Ship), needs ...ecs.Plugin) *ship.Pickup {
	return &ship.Pickup{Name: name, Looks: look, Size: xy(72, 72), Taken: taken, Needs: needs}
}

func giftPlugins() (all []ecs.Plugin) {
	for _, g := range gifts {
		all = append(all, g)
	}
	return all
}
