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
	"github.com/sortie-engine/sortie/systems/terrain"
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
	Input    wire.Input   `json:"input"`
	Snapshot []byte       `json:"snapshot"`
	X        fixed.Length `json:"x"`
	Y        fixed.Length `json:"y"`
	// Maps hold the kind of each map on the field, and the two numbers of its reading.
	Maps [][3]int `json:"maps"`
	// Shots hold the kind, and x and y at birth and ten ticks later, as long as the shot lasts.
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

var focus = &ship.Gear[struct{}]{Name: "focus", Button: ship.Button{Key: wire.Button2, Label: "Focus", Speed: 37 * fixed.Percent}}

// refit changes the ship's speed and weapon each second, and its speed twice more soon after.
var refit = &ship.Gear[struct{}]{
	Name: "refit", Needs: []ecs.Plugin{weapons[0], weapons[1], focus},
	Tick: func(s ship.Ship, _ *struct{}) {
		tick := int(s.World().Tick())
		if tick%60 == 0 || tick%60 == 3 || tick%60 == 8 {
			s.SetSpeed(fixed.One + fixed.Ratio(tick)*997)
		}
		if tick%60 == 0 {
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
	for seed := range uint64(20) {
		rng := ecs.NewRand(seed, "design")
		all = append(all, fly(fmt.Sprintf("random design %d", seed), ecs.Between(rng, 50, 200), "", randomDesign(rng)))
	}
	return all
}

// randomDesign returns a small field, so that the ship often meets its edges, and any way to fly.
func randomDesign(rng *ecs.Rand) *game.Design {
	const pps = fixed.PixelPerSecond
	likely := func() bool { return rng.Chance(70 * fixed.Percent) }
	d := &game.Design{
		Name: "random", Field: fixed.Pixels(700, 500), Forward: fixed.Down * ecs.Between[fixed.Angle](rng, 0, 3),
		Controls: ship.Controls{Analog: likely(), Aim: likely()},
	}
	if likely() {
		d.Controls.Accel, d.Controls.Drag = ecs.Between(rng, 5*pps, 3000*pps), ecs.Between[fixed.Speed](rng, 0, 2)*333*pps
	}
	if !likely() {
		d.Controls.Turn = ecs.Between(rng, fixed.Degree, 3*fixed.Turn)
	}
	d.Controls.Wrap = !likely()
	stanceWeapon := &weapon.Kind{Name: "needles", Fixed: !likely(), Levels: []weapon.Level{{
		Every: 70 * ms, Volley: []weapon.Shot{{Bullet: pellet, Offset: fixed.Vec{X: 7_000_001, Y: -3}, Course: wire.Course{Drift: fixed.Velocity{X: -999, Y: 4001}}}},
	}}}
	d.Plugins = []ecs.Plugin{
		&ship.Stance{Name: "stance", Button: ship.Button{Key: wire.Button3, Label: "Stance"}, Speed: ecs.Between(rng, fixed.Percent, 2*fixed.One), Weapon: stanceWeapon},
		&ship.Dash{
			Button: ship.Button{Key: wire.Button4, Label: "Dash"}, Distance: ecs.Between(rng, fixed.Pixel, 400*fixed.Pixel),
			Time: ecs.Between(rng, 10*ms, 400*ms), Cooldown: ecs.Between[fixed.Duration](rng, 0, 3) * 177 * ms, Protects: likely(),
		},
	}
	if likely() {
		d.Plugins = append(d.Plugins, refit)
	}
	for _, name := range []string{"first", "second"} {
		if likely() {
			d.Plugins = append(d.Plugins, randomMap(rng, name))
		}
	}
	return d
}

// randomMap returns scattered tiles of an odd size, which may scroll. They last for a whole flight.
func randomMap(rng *ecs.Rand, name string) *terrain.Map {
	side := func() fixed.Length { return ecs.Between(rng, 50*fixed.Pixel, 70*fixed.Pixel) }
	m := &terrain.Map{Name: name, Tile: fixed.Vec{X: side(), Y: side()}, At: fixed.Vec{X: -side(), Y: side()}, Damage: 1, Every: 100 * fixed.Second}
	if rng.Chance(50 * fixed.Percent) {
		m.Speed = ecs.Between(rng, 60*fixed.PixelPerSecond, 90*fixed.PixelPerSecond)
	}
	for range 30 {
		row := make([]byte, 30)
		for i := range row {
			row[i] = "#........."[ecs.Between(rng, 0, 9)]
		}
		m.Rows = append(m.Rows, string(row))
	}
	return m
}

func randomKeys(rng *ecs.Rand, analog bool) wire.Keys {
	keys := wire.Keys(ecs.Between(rng, 0, int(2*wire.Button4)-1))
	if rng.Chance(20 * fixed.Percent) {
		keys |= wire.Cancel
	}
	if analog && rng.Chance(70*fixed.Percent) {
		keys &^= wire.Up | wire.Down | wire.Left | wire.Right
	}
	return keys
}

func fly(name string, speed int, tuning string, plugins ...ecs.Plugin) flight {
	rules := must(must(game.NewRules(plugins...)).Tune([]byte("waves.first = 1000\n" + tuning)))
	w, catalogue := must(game.New(rules, game.Options{})), rules.Catalogue()
	id, g := must(w.AddPlayer(1)), systems.Of(w.Engine())
	w.SetSpeed(speed)
	f := flight{Name: fmt.Sprintf("%s at %d%%", name, speed), Speed: speed, Match: proto.Marshal(&proto.Match{Catalogue: catalogue})}
	rng := ecs.NewRand(uint64(speed), name)
	place := func(shot ecs.Entity) []fixed.Length {
		if !w.Engine().Alive(shot) {
			return nil
		}
		return []fixed.Length{g.Body.Get(shot).Pos.X, g.Body.Get(shot).Pos.Y}
	}
	var in wire.Input
	var fired [][]systems.ShotFired
	for tick := range 600 {
		if rng.Chance(10 * fixed.Percent) {
			in.Keys = randomKeys(rng, catalogue.Controls.Analog)
		}
		if catalogue.Controls.Analog && rng.Chance(15*fixed.Percent) {
			in.Move = wire.StickAt(ecs.Between(rng, 0, fixed.Turn), ecs.Between(rng, -fixed.One/2, 2*fixed.One))
		}
		if catalogue.Controls.Aim && rng.Chance(20*fixed.Percent) {
			in.Aim = wire.Aim(max(ecs.Between(rng, -200, 1440), 0))
		}
		if err := w.ApplyInput(id, in, 0); err != nil {
			log.Fatal(err)
		}
		w.Step()
		s, _ := w.Ship(id)
		helm, _ := w.Helm(id)
		var snapshot proto.Snapshot
		snapshot.SetShip(s.Pos, true, helm, &catalogue, fixed.Duration(speed))
		m := moment{Input: in, Snapshot: proto.Marshal(&snapshot), X: s.Pos.X, Y: s.Pos.Y}
		for _, r := range w.Readings() {
			if r.Readout.Map != nil {
				m.Maps = append(m.Maps, [3]int{int(g.Kind(r.Name).Index()), r.Number, r.Max})
			}
		}
		fired = append(fired, append([]systems.ShotFired(nil), ecs.Events[systems.ShotFired](w.Engine()).All()...))
		for _, shot := range fired[tick] {
			m.Shots = append(m.Shots, append([]fixed.Length{fixed.Length(shot.Kind.Index())}, place(shot.Shot)...))
		}
		f.Ticks = append(f.Ticks, m)
		if born := tick - 10; born >= 0 {
			for i, shot := range fired[born] {
				f.Ticks[born].Shots[i] = append(f.Ticks[born].Shots[i], place(shot.Shot)...)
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
