package rules

import (
	"math/bits"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/kernel"
	"github.com/sortie-engine/sortie/net/wire"
)

// Bullets flies the missiles that package bullet declares along their courses.
type Bullets struct {
	// Life is on every bullet, once Use has been called.
	Life ecs.Component[kernel.Life]

	game    *Game
	kinds   []bulletKind
	ribbons *Ribbons // nil in a game that has none
	dirty   dirtyBullets
}

type bulletKind struct {
	*Kind
	margin fixed.Length
}

// Use readies the world for bullets.
func (b *Bullets) Use() {
	b.Life = ecs.Register[kernel.Life](b.game.world)
	b.dirty.install(b.game)
}

// Add has Fly move a kind, which may go so far outside the field and turn back.
func (b *Bullets) Add(k *Kind, margin fixed.Length) {
	if k.info.Ribbon > 0 { // it has left only when its tail has
		b.ribbons.kinds, margin = append(b.ribbons.kinds, bulletKind{k, margin}), maxRadius
	}
	k.bullet, b.kinds = true, append(b.kinds, bulletKind{k, margin})
}

// Fly moves every bullet. The same pass finds those that end, and those of the
// enemies that have come near a ship.
func (b *Bullets) Fly(*ecs.Rand) {
	g := b.game
	near := &g.Collisions.shortlist
	near.begin()
	b.dirty.begin()
	for _, k := range b.kinds {
		if k.Count() == 0 {
			continue
		}
		for _, t := range k.Tables() {
			dirty, side := b.dirty.survey(t)
			flight := kernel.Flight{Delta: g.world.Delta(), Tick: g.world.Tick(), Field: g.Field.Size}
			if k.info.Role == wire.RoleEnemyMissile {
				flight.Targets = near.cover(t, side)
			}
			b.flyTable(&flight, t, dirty, k.margin)
		}
	}
}

func (b *Bullets) flyTable(f *kernel.Flight, t *ecs.Table, dirty []uint64, margin fixed.Length) {
	g, entities := b.game, t.Entities()
	// Clients foresee this flight, so it makes nothing dirty.
	all := kernel.Bullets{Bodies: g.Body.Peek(t), Courses: g.Course.Peek(t), Lives: b.Life.Peek(t)}
	for first := 0; first < len(entities); first += kernel.Block {
		end := min(first+kernel.Block, len(entities))
		for flagged := f.Fly(&all, first, end, dirty[first/kernel.Block]); flagged != 0; flagged &= flagged - 1 {
			i := first + bits.TrailingZeros64(flagged)
			body, life := &all.Bodies[i], &all.Lives[i]
			if life.Born != f.Tick && (life.Left <= 0 || f.OffField(body) && beyond(body, f.Field, margin) && g.Missiles.Gone(t, i)) {
				g.Movement.Depart(entities[i])
			}
			if f.Near(body) {
				g.Collisions.shortlist.add(entities[i])
			}
		}
	}
}

// beyond reports whether a body is no longer within the margin round the field.
func beyond(b *components.Body, field fixed.Vec, margin fixed.Length) bool {
	return b.Pos.X < -margin || b.Pos.X > field.X+margin || b.Pos.Y < -margin || b.Pos.Y > field.Y+margin
}
