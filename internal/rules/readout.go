package rules

import (
	"errors"
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/driver"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/net/wire"
)

// A client that knows nothing of readouts draws them as things: clear, and far away.
var (
	nowhere = fixed.Pixels(-2000, -2000)
	unseen  = []wire.Look{{Sprite: []string{"."}}}
)

// A Readout has one entity for the match, or one for each player.
type Readout struct {
	form wire.Form
	game *Game
	kind *Kind
	// known is by player. It has those spawned by the running system, which are in no table yet.
	known []ecs.Entity
}

// Readouts keeps the entities that stand for gauges, banners, backdrops and music.
// Package seen says why they are entities.
type Readouts struct {
	game     *Game
	all      []*Readout // in the order of their installation
	defaults map[wire.Form]string
}

func (rs *Readouts) install(g *Game) { rs.game, rs.defaults = g, map[wire.Form]string{} }

// Declare makes the kind of a plugin's readout, whose entities have the given components.
func (rs *Readouts) Declare(p ecs.Plugin, info wire.Readout, perPlayer bool, with ...ecs.AnyComponent) {
	if err := checkReadout(info); err != nil {
		panic(err)
	}
	g, name := rs.game, p.Info().Name
	if info.Default {
		if other := rs.defaults[info.Form]; other != "" {
			panic(fmt.Errorf("it is the Default, and so is %q: choose one", other))
		}
		rs.defaults[info.Form] = name
	}
	r := &Readout{form: info.Form, game: g}
	r.kind = g.Kinds.New(wire.Kind{
		Name: name, Role: wire.RoleReadout, Size: fixed.Pixels(1, 1), Looks: unseen, Readout: &info,
	}, with...)
	most := 1
	if perPlayer {
		most = g.tuning.game.Seats
	}
	r.kind.archetype.Reserve(most)
	r.known = make([]ecs.Entity, most+1)
	g.world.OnRestore(func() { clear(r.known) })
	rs.all = append(rs.all, r)
	Keep(g.world, p, r)
}

func checkReadout(r wire.Readout) error {
	err := errors.Join(CheckText("text", r.Text), CheckText("text", r.Detail), CheckText("File", r.File))
	for _, word := range r.Words {
		err = errors.Join(err, CheckText("word", word))
	}
	if r.Color > 0xFFFFFF {
		return fmt.Errorf("the Color %#x is not 0xRRGGBB", r.Color)
	}
	return err
}

// Readings returns those that are current.
func (rs *Readouts) Readings() (current wire.Readings) {
	driver.Of(rs.game.world).Flush()
	for _, r := range rs.all {
		for _, t := range r.Tables() {
			for _, display := range rs.game.Display.Column(t) {
				current = append(current, seen.Reading(&r.kind.info, display.Values))
			}
		}
	}
	return current
}

// Of returns the readout that a plugin declared.
func (rs *Readouts) Of(p ecs.Plugin) *Readout { return Find[Readout](rs.game.world, p) }

// Find returns the entity of a player, or with 0 the match's.
func (r *Readout) Find(player wire.PlayerID) (ecs.Entity, bool) {
	if int(player) >= len(r.known) {
		return ecs.Entity{}, false
	}
	if e := r.known[player]; r.game.world.Alive(e) {
		return e, true
	}
	for _, t := range r.kind.Tables() {
		for i, e := range t.Entities() {
			if r.game.world.Alive(e) && r.game.Display.Column(t)[i].Values[seen.ReadoutPlayer] == int32(player) {
				r.known[player] = e
				return e, true
			}
		}
	}
	return ecs.Entity{}, false
}

// Add makes the entity of a player who has none. There is always room for it.
func (r *Readout) Add(player wire.PlayerID) ecs.Entity {
	e, _ := r.kind.Spawn(nowhere)
	r.known[player] = e
	r.Values(e)[seen.ReadoutPlayer] = int32(player)
	return e
}

// Values returns what clients are told of an entity.
func (r *Readout) Values(e ecs.Entity) *[4]int32 { return &r.game.Display.Get(e).Values }

// Tables returns the tables that hold the entities.
func (r *Readout) Tables() []*ecs.Table { return r.kind.Tables() }

// Current reports whether the match has an entity of this readout.
func (r *Readout) Current() bool { return r.kind.Count() > 0 }

// Remove takes the match's entity away, if there is one.
func (r *Readout) Remove() {
	if e, ok := r.Find(0); ok {
		r.game.world.Remove(e)
	}
}

// Replace makes a new entity for the match, in place of any of the same form.
func (r *Readout) Replace() ecs.Entity {
	for _, other := range r.game.Readouts.all {
		if other.form == r.form {
			other.Remove()
		}
	}
	return r.Add(0)
}
