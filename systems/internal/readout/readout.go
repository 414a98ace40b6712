// Package readout keeps the entities that stand for gauges, banners, backdrops
// and music. wire.Readout says why they are entities.
package readout

import (
	"errors"
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/host"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/internal/kit"
)

// A client that knows nothing of readouts draws them as things: clear, and far away.
var (
	nowhere = fixed.Pixels(-2000, -2000)
	unseen  = []wire.Look{{Sprite: []string{"."}}}
)

// Rows are the entities of one readout: one for the match, or one for each player.
type Rows struct {
	form  wire.Form
	world *ecs.World
	game  *systems.Game
	kind  *systems.Kind
	// known is by player. It has those spawned by the running system, which are in no table yet.
	known []ecs.Entity
}

// all is a world's readouts, in the order of their installation.
type all struct {
	rows     []*Rows
	defaults map[wire.Form]string
}

// Declare makes the kind of a plugin's readout, whose entities have the given components.
func Declare(w *ecs.World, p ecs.Plugin, r wire.Readout, perPlayer bool, with ...ecs.AnyComponent) {
	if err := check(r); err != nil {
		panic(err)
	}
	a, name := ecs.Resource[all](w), p.Info().Name
	if a.defaults == nil {
		a.defaults = map[wire.Form]string{}
	}
	if r.Default {
		if other := a.defaults[r.Form]; other != "" {
			panic(fmt.Errorf("it is the Default, and so is %q: choose one", other))
		}
		a.defaults[r.Form] = name
	}
	rows := &Rows{form: r.Form, world: w, game: systems.Of(w)}
	rows.kind = rows.game.NewKind(wire.Kind{
		Name: name, Role: wire.RoleReadout, Size: fixed.Pixels(1, 1), Looks: unseen, Readout: &r,
	}, with...)
	most := 1
	if perPlayer {
		most = host.Of(w).Catalogue().Seats
	}
	host.Of(w).Reserve(rows.kind.Index(), most)
	rows.known = make([]ecs.Entity, most+1)
	w.OnRestore(func() { clear(rows.known) })
	a.rows = append(a.rows, rows)
	kit.Keep(w, p, rows)
}

func check(r wire.Readout) error {
	err := errors.Join(host.CheckText("text", r.Text), host.CheckText("text", r.Detail), host.CheckText("File", r.File))
	for _, word := range r.Words {
		err = errors.Join(err, host.CheckText("word", word))
	}
	if r.Color > 0xFFFFFF {
		return fmt.Errorf("the Color %#x is not 0xRRGGBB", r.Color)
	}
	return err
}

// Of returns the rows that a plugin declared.
func Of(w *ecs.World, p ecs.Plugin) *Rows { return kit.Find[Rows](w, p) }

// Name returns the name of a plugin of some sort, such as "gauge-lives". A gauge,
// a sound and an enemy can thus all be called "bomb".
func Name(sort, name string) string {
	if name == "" {
		return "" // which the world reports
	}
	return sort + "-" + name
}

// Find returns the entity of a player, or with 0 the match's.
func (r *Rows) Find(player wire.PlayerID) (ecs.Entity, bool) {
	if int(player) >= len(r.known) {
		return ecs.Entity{}, false
	}
	if e := r.known[player]; r.world.Alive(e) {
		return e, true
	}
	for _, t := range r.kind.Tables() {
		for i, e := range t.Entities() {
			if r.world.Alive(e) && r.game.Display.Column(t)[i].Values[wire.ReadoutPlayer] == int32(player) {
				r.known[player] = e
				return e, true
			}
		}
	}
	return ecs.Entity{}, false
}

// Add makes the entity of a player who has none. There is always room for it.
func (r *Rows) Add(player wire.PlayerID) ecs.Entity {
	e, _ := r.kind.Spawn(nowhere)
	r.known[player] = e
	r.Values(e)[wire.ReadoutPlayer] = int32(player)
	return e
}

// Values returns what clients are told of an entity.
func (r *Rows) Values(e ecs.Entity) *[4]int32 { return &r.game.Display.Get(e).Values }

// Tables returns the tables that hold the entities.
func (r *Rows) Tables() []*ecs.Table { return r.kind.Tables() }

// Current reports whether the match has an entity of this readout.
func (r *Rows) Current() bool { return r.kind.Count() > 0 }

// Remove takes the match's entity away, if there is one.
func (r *Rows) Remove() {
	if e, ok := r.Find(0); ok {
		r.world.Remove(e)
	}
}

// Replace makes a new entity for the match, in place of any of the same form.
func (r *Rows) Replace() ecs.Entity {
	for _, other := range ecs.Resource[all](r.world).rows {
		if other.form == r.form {
			other.Remove()
		}
	}
	return r.Add(0)
}
