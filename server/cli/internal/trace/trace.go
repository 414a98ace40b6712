// Package trace flies one enemy past a ship that holds still, with no waves
// and no collisions, and writes what it did as CSV or as a picture.
package trace

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

// Options describe a flight.
type Options struct {
	Rules *game.Rules
	// Kind must be one that game.Options.Spawn accepts.
	Kind string
	Seed uint64
	// X, unless nil, replaces that of a wave's birthplace.
	X     *fixed.Length
	Y     fixed.Length
	Phase fixed.Angle
	// FirstShot, unless nil, replaces the draw of the time until the first volley.
	FirstShot *fixed.Duration
	// Kill, unless nil, is the age at which the enemy is killed.
	Kill *fixed.Duration
	Ship fixed.Vec
	// Speed is the game speed in percent.
	Speed int
	Ticks int
}

// A Flight is what the enemy did.
type Flight struct {
	// Rows has one for each tick of its life, from tick 0, which is as placed.
	Rows []Row
	// Cut says that it was still there when the ticks ran out.
	Cut bool

	options Options
	ship    wire.Entity
	killed  bool
	shots   int // those after its death too
	tracks  tracks
}

// A Row is the enemy's corner, and the missiles that it and its offspring have fired so far.
type Row struct {
	Pos   fixed.Vec
	Shots int
}

// Fly flies until the enemy and all that it made are gone, or the ticks run out.
func Fly(ctx context.Context, o Options) (f *Flight, err error) {
	w, err := game.New(o.Rules, game.Options{Seed: o.Seed, Invulnerable: true})
	if err != nil {
		return nil, err
	}
	defer func() {
		if fault := recover(); fault != nil {
			f, err = nil, crash.Describe(w.Engine(), fault)
		}
	}()
	subject, err := place(w, o)
	if err != nil {
		return nil, err
	}
	f = &Flight{options: o}
	g, kinds := systems.Of(w.Engine()), o.Rules.Catalogue().Kinds
	var newest uint32
	var seen []wire.Entity
	for tick := 0; ctx.Err() == nil; tick++ {
		known, others := newest, 0
		seen = w.Snapshot(seen[:0])
		slices.SortFunc(seen, func(a, b wire.Entity) int { return cmp.Compare(a.ID, b.ID) })
		for i := range seen {
			e := &seen[i]
			role := kinds[e.Kind].Role
			if role == wire.RoleShip {
				f.ship = *e
				continue
			}
			if role == wire.RoleEnemyMissile && e.ID > known {
				f.shots++
			}
			newest, others = max(newest, e.ID), others+1
			f.tracks.see(e, e.ID == subject.ID(), fixed.Duration(tick*o.Speed))
		}
		if f.Cut = w.Engine().Alive(subject); f.Cut {
			f.Rows = append(f.Rows, Row{g.Body.Get(subject).Pos, f.shots})
		}
		if others == 0 || tick == o.Ticks {
			return f, nil
		}
		if f.Cut && o.Kill != nil && fixed.Duration(tick*o.Speed) >= *o.Kill && g.Hull.Get(subject) != nil {
			g.Hull.Get(subject).Health, f.killed = 0, true // so that no shield saves it
			g.DamageEnemy(subject, 0, 1)
		}
		g.SetNextWave(fixed.Second) // no wave comes, but what the enemy schedules does
		w.StepStages(ecs.Input, ecs.Players, ecs.Missiles, ecs.Enemies, ecs.Waves, ecs.Snapshot, ecs.Broadcast)
	}
	return nil, ctx.Err()
}

func place(w *game.World, o Options) (ecs.Entity, error) {
	w.SetSpeed(o.Speed)
	id, err := w.AddPlayer(1)
	if err != nil {
		return ecs.Entity{}, err
	}
	g := systems.Of(w.Engine())
	ship, _ := g.Ship(id)
	ship.Pos = o.Ship
	at := g.Birthplace(o.Y)
	if o.X != nil {
		at.X = *o.X
	}
	e, ok := g.Kind(o.Kind).SpawnWith(at, func(e ecs.Entity) {
		if flight := g.Flight.Get(e); flight != nil {
			if flight.Phase = o.Phase; o.FirstShot != nil {
				flight.Reload = *o.FirstShot
			}
		}
	})
	if !ok {
		return e, fmt.Errorf("the %s was removed at its birth", o.Kind)
	}
	return e, nil
}

// WriteCSV writes the rows, in pixels.
func (f *Flight) WriteCSV(to io.Writer) error {
	w := bufio.NewWriter(to)
	fmt.Fprintln(w, "tick,x,y,shots")
	for tick, r := range f.Rows {
		fmt.Fprintf(w, "%d,%.3f,%.3f,%d\n", tick, r.Pos.X.Pixels(), r.Pos.Y.Pixels(), r.Shots)
	}
	return w.Flush()
}
