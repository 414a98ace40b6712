package starfall

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/systems/ship"
)

var pod = &ship.Pod{Name: "pod", Looks: looks.Pod, Size: xy(36, 36), Blocks: true, Radius: 70 * px, Turn: 200 * deg, Max: 2}

// gifts are what couriers carry.
var gifts = []*ship.Pickup{
	gift("up-standard", looks.UpStandard, standardGun.Give, standardGun),
	gift("up-spread", looks.UpSpread, spreadGun.Give, spreadGun),
	gift("up-laser", looks.UpLaser, laserGun.Give, laserGun),
	gift("up-homing", looks.UpHoming, homingGun.Give, homingGun),
	gift("up-speed", looks.UpSpeed, func(s ship.Ship) { s.SetSpeed(min(s.Speed()+30*pct, 190*pct)) }),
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

func gift(name string, look []ship.Look, taken func(ship.Ship), needs ...ecs.Plugin) *ship.Pickup {
	return &ship.Pickup{Name: name, Looks: look, Size: fixed.Pixels(48, 48), Taken: taken, Needs: needs}
}

func giftPlugins() (all []ecs.Plugin) {
	for _, g := range gifts {
		all = append(all, g)
	}
	return all
}
