// Package trace plays one enemy, stage, weapon or BulletML file beside a ship that
// holds still, with no collisions, and writes what it did as CSV or as a picture.
package trace

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/weapon"
)

// Options describe a trace. Its subject is the Weapon, or else the Stage, or else the Kind.
type Options struct {
	Rules *game.Rules
	// Kind must be one that game.Options.Spawn accepts.
	Kind string
	// File is the pattern that the Kind plays, if Pattern made these options.
	File string
	// Stage is the number of a wave, which is played until the next would begin.
	Stage int
	// Weapon is fired for a second, at a Level from 1.
	Weapon *weapon.Kind
	Level  int

	Seed uint64
	// Choices are those of game.Options.
	Choices string
	// X and Y, unless nil, replace those of a birthplace half-way across the view.
	X, Y  *fixed.Length
	Phase fixed.Angle
	// FirstShot, unless nil, replaces the draw of the time until the first volley.
	FirstShot *fixed.Duration
	// Health, unless zero, is the share of its health that the enemy starts with.
	Health fixed.Ratio
	// Kill, unless nil, is the age at which the enemy is killed, or each of a stage's.
	Kill *fixed.Duration
	Ship fixed.Vec
	// Speed is the game speed in percent.
	Speed int
	Ticks int

	each func(tick int, seen []wire.Entity) error // unless nil, is given every tick
}

// A Trace is what the subject did.
type Trace struct {
	// Rows has one for each tick of an enemy's life, from tick 0, which is as placed.
	Rows []Row
	// Births lists what a stage or a weapon made, up to maxBirths.
	Births []Birth
	// Cut says that the subject was still there when the ticks ran out.
	Cut bool

	options Options
	kinds   []wire.Kind
	ship    wire.Entity
	ticks   int // that the subject lasted
	killed  bool
	shots   int // those after its death too
	newest  uint32
	tracks  tracks
	busiest []wire.Entity // the missiles, in the last tick in which most were flying
}

// A Row is the enemy's corner, and the missiles that it and its offspring have fired so far.
type Row struct {
	Pos   fixed.Vec
	Shots int
}

// A Birth is an entity as it was first seen.
type Birth struct {
	Tick int
	Kind uint16
	Pos  fixed.Vec
}

const maxBirths = 1_000_000

// Run flies until the subject and all that it made are gone, or the ticks run out.
func Run(ctx context.Context, o Options) (f *Trace, err error) {
	w, err := game.New(o.Rules, game.Options{Seed: o.Seed, Invulnerable: true, Wave: o.Stage, Choices: o.Choices})
	if err != nil {
		return nil, err
	}
	defer func() {
		if fault := recover(); fault != nil {
			f, err = nil, crash.Describe(w.Engine(), fault)
		}
	}()
	s, err := newScene(w, o)
	if err != nil {
		return nil, err
	}
	f = &Trace{options: o, kinds: o.Rules.Catalogue().Kinds}
	var seen []wire.Entity
	for tick := 0; ctx.Err() == nil; tick++ {
		seen = f.see(w.Snapshot(seen[:0]), s, tick)
		if o.each != nil {
			if err := o.each(tick, seen); err != nil {
				return nil, err
			}
		}
		f.Cut = s.running()
		if f.Cut {
			f.ticks = tick
		}
		if body := s.game.Body.Get(s.enemy); body != nil {
			f.Rows = append(f.Rows, Row{body.Pos, f.shots})
		}
		if len(seen) == 0 && !f.Cut || tick == o.Ticks || s.overtaken() {
			slices.SortFunc(f.busiest, byID)
			return f, nil
		}
		f.killed = s.step() || f.killed
	}
	return nil, ctx.Err()
}

func byID(a, b wire.Entity) int { return cmp.Compare(a.ID, b.ID) }

// see notes one tick, and returns its entities without the ship.
func (f *Trace) see(seen []wire.Entity, s *scene, tick int) []wire.Entity {
	seen = slices.DeleteFunc(seen, func(e wire.Entity) bool {
		ship := f.kinds[e.Kind].Role == wire.RoleShip
		if ship {
			f.ship = e
		}
		return ship
	})
	now := fixed.Duration(tick * f.options.Speed)
	var born []wire.Entity
	for i := range seen {
		if e := &seen[i]; e.ID > f.newest {
			born = append(born, *e)
		} else {
			f.tracks.follow(e, now)
		}
	}
	slices.SortFunc(born, byID)
	for i := range born {
		e, sort := &born[i], s.sortOf(born[i].Kind)
		f.newest = e.ID
		if sort != flyer {
			f.shots++
		}
		if s.enemy == (ecs.Entity{}) && len(f.Births) < maxBirths {
			f.Births = append(f.Births, Birth{tick, e.Kind, e.Pos})
		}
		f.tracks.begin(e, sort, now)
	}
	f.noteMissiles(seen, s)
	return seen
}

func (f *Trace) noteMissiles(seen []wire.Entity, s *scene) {
	if len(seen) < len(f.busiest) {
		return
	}
	flying := slices.DeleteFunc(slices.Clone(seen), func(e wire.Entity) bool { return s.sortOf(e.Kind) != missile })
	if len(flying) >= len(f.busiest) {
		f.busiest = flying
	}
}

// MostMissiles returns how many were flying at once.
func (f *Trace) MostMissiles() int { return len(f.busiest) }

// WriteCSV writes the rows of an enemy, or else the births, in pixels.
func (f *Trace) WriteCSV(to io.Writer) error {
	w := bufio.NewWriter(to)
	if len(f.Rows) == 0 {
		fmt.Fprintln(w, "tick,kind,x,y")
		for _, b := range f.Births {
			fmt.Fprintf(w, "%d,%s,%.3f,%.3f\n", b.Tick, f.kinds[b.Kind].Name, b.Pos.X.Pixels(), b.Pos.Y.Pixels())
		}
		return w.Flush()
	}
	fmt.Fprintln(w, "tick,x,y,shots")
	for tick, r := range f.Rows {
		fmt.Fprintf(w, "%d,%.3f,%.3f,%d\n", tick, r.Pos.X.Pixels(), r.Pos.Y.Pixels(), r.Shots)
	}
	return w.Flush()
}

// Subject names what is traced.
func (o *Options) Subject() string {
	switch {
	case o.File != "":
		return filepath.Base(o.File)
	case o.Weapon != nil:
		return o.Weapon.Name
	case o.Stage > 0:
		return fmt.Sprint("stage ", o.Stage)
	}
	return o.Kind
}
