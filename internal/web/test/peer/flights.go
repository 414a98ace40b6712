package main

import (
	"fmt"
	"log"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/weapon"
)

// A flight is one ship of the real game, flown at random.
type flight struct {
	Name  string   `json:"name"`
	Speed int      `json:"speed"`
	Match []byte   `json:"match"`
	Ticks []moment `json:"ticks"`
}

type moment struct {
	Keys     wire.Keys    `json:"keys"`
	Snapshot []byte       `json:"snapshot"`
	X        fixed.Length `json:"x"`
	Y        fixed.Length `json:"y"`
	// Shots hold the kind, and x and y at birth and ten ticks later.
	Shots [][]fixed.Length `json:"shots"`
}

const ms = fixed.Millisecond

var (
	pellet = &bullet.Kind{Name: "pellet", Friendly: true, Size: fixed.Pixels(15, 7), Margin: 500 * fixed.Pixel}
	surge  = &bullet.Kind{Name: "surge", Friendly: true, Pierce: 3, Margin: 500 * fixed.Pixel}
	curve  = wire.Course{
		Heading: -20 * fixed.Degree, Turn: 100 * fixed.Degree, TurnFor: 90 * ms,
		Accel: 900 * fixed.PixelPerSecond, Limit: 350 * fixed.PixelPerSecond, Pull: fixed.Velocity{Y: 7777},
	}
	weapons = []*weapon.Kind{
		{
			Name: "spread", Levels: []weapon.Level{
				{Every: 185 * ms, Volley: weapon.Fan(pellet, 3, 30*fixed.Degree)},
				{Every: 13 * ms, Volley: weapon.Abreast(pellet, 2, 9*fixed.Pixel)},
			},
			Charges:      []weapon.Charge{{After: 70 * ms, Volley: weapon.One(pellet)}, {After: 200 * ms, Volley: weapon.One(surge)}},
			ChargeButton: ship.Button{Key: wire.Button1, Label: "Charge"},
		},
		{Name: "lob", Levels: []weapon.Level{{Every: 100 * ms, Volley: []weapon.Shot{{Bullet: surge, Course: curve}}}}},
	}
)

// refit changes the ship's speed and weapon each second.
var refit = &ship.Gear[struct{}]{
	Name: "refit", Needs: []ecs.Plugin{weapons[0], weapons[1]},
	Button: ship.Button{Key: wire.Button2, Label: "Focus", Speed: 37 * fixed.Percent},
	Tick: func(s ship.Ship, _ *struct{}) {
		if tick := int(s.World().Tick()); tick%60 == 0 {
			s.SetSpeed(fixed.One + fixed.Ratio(tick)*997)
			if n := tick / 60 % 4; n == 3 {
				weapon.Disarm(s)
			} else {
				weapons[n/2].Arm(s, 1+n)
			}
		}
	},
}

func flights() (all []flight) {
	for _, speed := range []int{50, 100, 130, 200} {
		all = append(all,
			fly("the built-in gun", speed, ""),
			fly("a gun faster than a tick", speed, "ship.fire_interval = 0.02"),
			fly("changing weapons and speeds", speed, "", refit))
	}
	return all
}

func fly(name string, speed int, tuning string, plugins ...ecs.Plugin) flight {
	rules := must(must(game.NewRules(plugins...)).Tune([]byte("waves.first = 1000\n" + tuning)))
	w, catalogue := must(game.New(rules, game.Options{})), rules.Catalogue()
	id, g := must(w.AddPlayer(1)), systems.Of(w.Engine())
	w.SetSpeed(speed)
	f := flight{Name: fmt.Sprintf("%s at %d%%", name, speed), Speed: speed, Match: proto.Marshal(&proto.Match{Catalogue: catalogue})}
	rng := ecs.NewRand(uint64(speed), name)
	var keys wire.Keys
	var fired [][]systems.ShotFired
	for tick := range 600 {
		if rng.Chance(10 * fixed.Percent) {
			keys = wire.Keys(ecs.Between(rng, 0, int(wire.Button3)-1))
		}
		if err := w.ApplyKeys(id, keys, 0); err != nil {
			log.Fatal(err)
		}
		w.Step()
		s, _ := w.Ship(id)
		helm, _ := w.Helm(id)
		var snapshot proto.Snapshot
		snapshot.SetShip(s.Pos, true, helm, &catalogue, fixed.Duration(speed))
		m := moment{Keys: keys, Snapshot: proto.Marshal(&snapshot), X: s.Pos.X, Y: s.Pos.Y}
		fired = append(fired, append([]systems.ShotFired(nil), ecs.Events[systems.ShotFired](w.Engine()).All()...))
		for _, shot := range fired[tick] {
			pos := g.Body.Get(shot.Shot).Pos
			m.Shots = append(m.Shots, []fixed.Length{fixed.Length(shot.Kind.Index()), pos.X, pos.Y})
		}
		f.Ticks = append(f.Ticks, m)
		if born := tick - 10; born >= 0 {
			for i, shot := range fired[born] {
				pos := g.Body.Get(shot.Shot).Pos
				f.Ticks[born].Shots[i] = append(f.Ticks[born].Shots[i], pos.X, pos.Y)
			}
		}
	}
	f.Ticks = f.Ticks[:len(f.Ticks)-10]
	return f
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
