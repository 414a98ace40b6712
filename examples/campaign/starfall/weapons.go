package starfall

import (
	"github.com/sortie-engine/sortie/examples/campaign/looks"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/bullet"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

var (
	bolt   = &bullet.Kind{Name: "bolt", Friendly: true, Damage: 20, Speed: 900 * pps, Size: xy(32, 10), Radius: 8 * px, Looks: looks.Bolt}
	pellet = &bullet.Kind{Name: "pellet", Friendly: true, Damage: 10, Speed: 800 * pps, Size: xy(16, 16), Looks: looks.Pellet}
	laser  = &bullet.Kind{Name: "laser", Friendly: true, Damage: 10, Speed: 1400 * pps, Size: xy(64, 8), Radius: 7 * px, Pierce: 1, Looks: looks.Laser}
	rocket = &bullet.Kind{
		Name: "rocket", Friendly: true, Damage: 50, Speed: 520 * pps, Size: xy(30, 14), Radius: 9 * px,
		Lifetime: 5 * sec, Margin: 150 * px, Looks: looks.Rocket,
	}

	surge1 = &bullet.Kind{Name: "surge1", Friendly: true, Damage: 50, Speed: 1000 * pps, Size: xy(40, 26), Looks: looks.Surge1}
	surge2 = &bullet.Kind{Name: "surge2", Friendly: true, Damage: 100, Speed: 1000 * pps, Size: xy(68, 44), Pierce: 3, Looks: looks.Surge2}
	surge3 = &bullet.Kind{Name: "surge3", Friendly: true, Damage: 250, Speed: 1000 * pps, Size: xy(112, 72), Pierce: 20, Looks: looks.Surge3}
)

// At each level all four guns deal the same damage in a second: 67, 100 and 133.
var (
	standardGun = gun("standard",
		weapon.Level{Every: 300 * ms, Volley: weapon.One(bolt)},
		weapon.Level{Every: 200 * ms, Volley: weapon.One(bolt)},
		weapon.Level{Every: 300 * ms, Volley: weapon.Abreast(bolt, 2, 22*px)},
	)
	spreadGun = gun("spread",
		weapon.Level{Every: 450 * ms, Volley: weapon.Fan(pellet, 3, 12*deg)},
		weapon.Level{Every: 500 * ms, Volley: weapon.Fan(pellet, 5, 18*deg)},
		weapon.Level{Every: 450 * ms, Volley: weapon.Fan(pellet, 6, 22*deg)},
	)
	laserGun = gun("laser",
		weapon.Level{Every: 150 * ms, Volley: weapon.One(laser)},
		weapon.Level{Every: 100 * ms, Volley: weapon.One(laser)},
		weapon.Level{Every: 150 * ms, Volley: weapon.Abreast(laser, 2, 18*px)},
	)
	homingGun = gun("homing",
		weapon.Level{Every: 750 * ms, Volley: weapon.One(rocket), Script: chase},
		weapon.Level{Every: 500 * ms, Volley: weapon.One(rocket), Script: chase},
		weapon.Level{Every: 750 * ms, Volley: weapon.Fan(rocket, 2, 40*deg), Script: chase},
	)
	chase = Home(170 * deg)

	guns = []*weapon.Kind{standardGun, spreadGun, laserGun, homingGun}
)

// gun gives a weapon the charge shot that all of them have.
func gun(name string, levels ...weapon.Level) *weapon.Kind {
	return &weapon.Kind{
		Name: name + "-gun", Levels: levels, ChargeButton: ship.Button{Key: wire.Button1, Label: "Charge"},
		Charges: []weapon.Charge{
			{After: 600 * ms, Volley: weapon.One(surge1)},
			{After: 1300 * ms, Volley: weapon.One(surge2)},
			{After: 2200 * ms, Volley: weapon.One(surge3)},
		},
	}
}
