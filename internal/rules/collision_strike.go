package rules

import (
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
	"github.com/sortie-engine/sortie/net/wire"
)

// strike lets the missiles of a volley hit targets and barriers. The oldest
// missile goes first, so that the order of storage decides nothing.
func (c *Collisions) strike(v *sweep.Volley, targets ...*sweep.Index) {
	g := c.game
	// A batch is looked up in short loops, so that its misses of the cache overlap.
	var batch [16]striker
	for missiles := range slices.Chunk(c.meeting(v, targets), len(batch)) {
		for i, e := range missiles {
			batch[i].entity, batch[i].piercing = e, g.Piercing.Get(e)
		}
		for i, e := range missiles {
			batch[i].kind, batch[i].solid = g.Kinds.Of(e), g.solid(e)
		}
		for i, e := range missiles {
			if g.world.Alive(e) { // unless a hook has removed it
				c.strikeWith(&batch[i], targets)
			}
		}
	}
}

// A striker is a missile that meets something.
type striker struct {
	entity   ecs.Entity
	kind     *Kind
	solid    sweep.Solid
	piercing *components.Piercing
}

func (c *Collisions) strikeWith(m *striker, targets []*sweep.Index) {
	var f sweep.Figure
	m.solid.Into(&f)
	var first, barrier sweep.Find // none, if older missiles killed all that it met
	if !c.barriers.Empty() {
		barrier = c.barriers.First(&f)
	}
	if maps := c.game.Terrain.Maps; maps != nil {
		barrier = maps.first(&f, barrier)
	}
	if m.kind.info.Ribbon > 0 { // Ribbons judge what it hurts
		targets = nil
	}
	if m.piercing != nil {
		c.pierce(m.entity, m.kind, m.piercing, c.piercings.ahead(m.entity, &f, targets), barrier)
		return
	}
	for _, x := range targets {
		if x.Empty() {
			continue
		}
		if find := x.First(&f); find.Found() && (!first.Found() || sweep.ByMoment(find, first) < 0) {
			first = find
		}
	}
	if first.Found() && !stops(barrier, first) {
		c.hit(c.spend(m.entity, m.kind, first.Entity), m.kind, first.Entity)
	} else if barrier.Found() {
		c.spend(m.entity, m.kind, barrier.Entity)
	}
}

// meeting returns the missiles that meet anything, oldest first.
func (c *Collisions) meeting(v *sweep.Volley, targets []*sweep.Index) []ecs.Entity {
	hits := v.Meeting(c.hits[:0], &c.barriers)
	hits = v.MeetingGrids(hits, c.game.Terrain.Maps.Placed())
	for _, x := range targets {
		hits = v.Meeting(hits, x)
	}
	c.hits = hits
	if len(hits) < 2 {
		return hits
	}
	slices.SortFunc(hits, ecs.Entity.Compare)
	return slices.Compact(hits)
}

// stops reports whether a missile meets a barrier no later than a target.
func stops(barrier, target sweep.Find) bool { return barrier.Found() && !target.Before(barrier) }

// pierce takes a missile through its targets in order, until it is spent.
func (c *Collisions) pierce(missile ecs.Entity, k *Kind, p *components.Piercing, targets []sweep.Find, barrier sweep.Find) {
	g := c.game
	for _, target := range targets {
		if stops(barrier, target) || !g.world.Alive(missile) {
			break
		}
		switch e := target.Entity; {
		case !g.world.Alive(e): // the hook of an earlier one removed it
		case p.Left <= 0:
			c.hit(c.spend(missile, k, e), k, e)
		default:
			p.Left--
			c.hit(g.Missile.Get(missile), k, e)
			if g.world.Alive(missile) && g.world.Alive(e) && !c.piercings.note(missile, e) {
				c.spend(missile, k, e)
			}
		}
	}
	if g.world.Alive(barrier.Entity) && g.world.Alive(missile) {
		c.spend(missile, k, barrier.Entity)
	}
}

// spend removes a missile. What it returns is valid until the system does.
func (c *Collisions) spend(missile ecs.Entity, k *Kind, on ecs.Entity) *components.Missile {
	g := c.game
	m := g.Missile.Get(missile)
	g.Events.spent.Emit(MissileDestroyed{Missile: missile, Kind: k, Target: on})
	g.world.Remove(missile)
	return m
}

func (c *Collisions) hit(m *components.Missile, k *Kind, target ecs.Entity) {
	g := c.game
	if k.info.Role == wire.RolePlayerMissile {
		g.Damage.Deal(target, Blow{Damage: m.Damage, Player: m.Owner})
		return
	}
	if m.Source != g.Ships.kind.index && int(m.Source) < len(g.Kinds.all) {
		k = g.Kinds.all[m.Source]
	}
	hull := g.Hull.Get(target)
	g.Damage.Deal(target, Blow{Damage: m.Damage, Kind: k})
	if hull.Health <= 0 { // it stays an entity, but is no target and no barrier
		c.indexShips()
		c.indexBarriers(false)
	}
}
