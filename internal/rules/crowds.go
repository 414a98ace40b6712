package rules

import (
	"cmp"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/crowd"
)

// Crowds moves the enemies that chase ships or keep apart, after all else has
// moved them, and lets no solid tile be passed. Its buffers are kept so that a
// tick allocates nothing.
type Crowds struct {
	game   *Game
	chaser ecs.Component[chaser]
	flows  map[fixed.Vec]*crowd.Flow // by the size of the box
	goals  []fixed.Vec
	groups []*group // the widest spacing first
}

// chaser is on an enemy that has chased for a part of its life.
type chaser struct {
	_ struct{} `save:"rules.chaser"`

	// Speed lasts for one tick.
	Speed fixed.Speed
}

// A group is the enemies of one spacing, which may be none, in this tick.
type group struct {
	crowd.Grid
	tables []crowdTable
	wishes []crowd.Wish
}

type crowdTable struct {
	*ecs.Table
	flow *crowd.Flow
}

// CrowdsPlugin is needed by whatever chases or has a spacing.
var CrowdsPlugin = ecs.NewPlugin("crowds", 1, func(w *ecs.World) {
	g := Of(w)
	g.Crowds = &Crowds{game: g, chaser: ecs.Register[chaser](w), flows: map[fixed.Vec]*crowd.Flow{}}
})

// Chase has an enemy chase in this tick. A speed of 0 is its kind's.
func (c *Crowds) Chase(e ecs.Entity, speed fixed.Speed) {
	k := c.game.Kinds.Of(e)
	if k == nil || k.enemy == nil {
		panic("a script has Chase, and what runs it is no enemy: a bullet has Home instead")
	}
	wish := chaser{Speed: cmp.Or(speed, k.enemy.Speed)}
	if was := c.chaser.Get(e); was != nil {
		*was = wish
		return
	}
	c.chaser.Add(e, wish)
	c.letIn(e)
}

// AlwaysChase has a kind of enemy chase for all its life, and returns what readies
// a newborn. It is for Install, and returns nil if the name is that of no such kind.
func (c *Crowds) AlwaysChase(kind string, speed fixed.Speed) func(ecs.Entity) {
	k := c.game.Kinds.find(kind)
	if k == nil || k.enemy == nil {
		return nil
	}
	if k.enemy.chase = cmp.Or(speed, k.enemy.Speed); k.enemy.chase <= 0 {
		panic("its Script is Chase, so it needs a Speed, as in 120 * fixed.PixelPerSecond")
	}
	k.info.Chases = true
	return func(e ecs.Entity) {
		c.game.Flight.Get(e).Velocity = fixed.Velocity{}
		c.letIn(e)
	}
}

// Admit has the rules of chasers hold for an enemy from its birth. Until it
// chases, it flies at where the nearest ship was then.
func (c *Crowds) Admit(e ecs.Entity) {
	g := c.game
	k := g.Kinds.Of(e)
	if k.enemy == nil || k.enemy.chase > 0 {
		return
	}
	c.chaser.Add(e, chaser{})
	center := g.Body.Get(e).Center()
	if s, ok := g.Ships.Nearest(center); ok && g.Flight.Get(e) != nil {
		g.Flight.Get(e).Velocity = s.Center().Sub(center).Angle().Velocity(k.enemy.Speed)
	}
}

// letIn moves a chaser into the field if it is outside a wall at the edge, since it could never come in.
func (c *Crowds) letIn(e ecs.Entity) {
	g := c.game
	body := g.Body.Get(e)
	if in := g.Field.Area().Keep(body.Pos, body.Size); in != body.Pos && g.Terrain.Maps.Placed().Blocks(in, body.Size) {
		body.Pos, body.Step = g.Terrain.Open(in, body.Size), fixed.Vec{}
	}
}

// Chasers reports whether a table of a kind holds chasers, which may come in over any edge of the field.
func (c *Crowds) Chasers(k *Kind, t *ecs.Table) bool {
	return c != nil && k.enemy != nil && (k.enemy.chase > 0 || c.chaser.Column(t) != nil)
}

// flow returns the way to the living ships for a kind, as of the last findGoals.
func (c *Crowds) flow(k *Kind) *crowd.Flow {
	g, size := c.game, k.Size()
	f := c.flows[size]
	if f == nil {
		f = new(crowd.Flow)
		c.flows[size] = f
	}
	f.Reset(g.Terrain.Maps.Placed(), g.Field.Size, size, c.goals)
	return f
}

func (c *Crowds) findGoals() {
	c.goals = c.goals[:0]
	for _, s := range c.game.Ships.All() {
		if s.Alive() {
			c.goals = append(c.goals, s.Center())
		}
	}
}

func (c *Crowds) run() {
	if c == nil {
		return
	}
	c.findGoals()
	for _, gr := range c.groups {
		gr.Reset()
		gr.tables, gr.wishes = gr.tables[:0], gr.wishes[:0]
	}
	for _, k := range c.game.Kinds.enemies {
		for _, t := range k.Tables() {
			if len(t.Entities()) > 0 && (k.enemy.Spacing > 0 || c.Chasers(k, t)) {
				c.gather(c.group(fixed.Scale(k.enemy.Spacing, early)), crowdTable{t, c.flow(k)}, k.enemy.chase)
			}
		}
	}
	for i, gr := range c.groups {
		gr.Build()
		for _, wider := range c.groups[:i] {
			gr.MakeWay(&wider.Grid)
		}
		c.move(gr)
	}
}

func (c *Crowds) group(spacing fixed.Length) *group {
	i, found := slices.BinarySearchFunc(c.groups, spacing, func(gr *group, s fixed.Length) int { return cmp.Compare(s, gr.Spacing) })
	if !found {
		c.groups = slices.Insert(c.groups, i, &group{Grid: crowd.Grid{Spacing: spacing}})
	}
	return c.groups[i]
}

// gather adds a table to a group, and finds the step that each enemy wants to take.
func (c *Crowds) gather(gr *group, t crowdTable, always fixed.Speed) {
	bodies, chasers, delta := c.game.Body.Column(t.Table), c.chaser.Column(t.Table), c.game.world.Delta()
	gr.tables = append(gr.tables, t)
	first := len(gr.wishes)
	gr.wishes = slices.Grow(gr.wishes, len(bodies))[:first+len(bodies)]
	for i, e := range t.Entities() {
		center, speed, wish := bodies[i].Center(), always, &gr.wishes[first+i]
		if chasers != nil {
			speed, chasers[i].Speed = cmp.Or(chasers[i].Speed, always), 0
		}
		var far fixed.Length
		if speed > 0 && len(c.goals) > 0 {
			far = t.flow.Step(wish, center, speed.Over(delta))
		} else {
			*wish = crowd.Wish{}
		}
		gr.Add(e.ID(), center, far)
	}
}

// How a crowd feels. At the usual speed of the game, a tick undoes so much of an
// overlap; more would make a packed crowd shiver. A chaser stands still once another
// is so much of the spacing in its way, so that no weight builds up from behind.
const (
	giving   = 25 * fixed.Percent
	blocking = 15 * fixed.Percent
	// Each feels the others early, so that a pressing crowd ends near its spacing.
	early = 115 * fixed.Percent
)

// move takes each enemy as far as it wishes and the others let it, but no further
// off the field, and slides its whole step of this tick along the walls.
func (c *Crowds) move(gr *group) {
	const one = 1 << 16
	g, terrain, member := c.game, c.game.Terrain.Maps.Placed(), 0
	give := fixed.Scale(one*fixed.Length(min(g.world.Delta(), fixed.Second/50))/fixed.Length(fixed.Second/60), giving)
	most, stop := gr.Spacing/4, max(fixed.Scale(gr.Spacing, blocking), 1)
	perStop := one << 32 / stop
	for _, t := range gr.tables {
		bodies := g.Body.Column(t.Table)
		for i := range bodies {
			b, wish := &bodies[i], &gr.wishes[member]
			away, ahead := gr.Felt(member)
			member++
			free, last := one-min(ahead, stop)*perStop>>32, g.Field.Size.Sub(b.Size)
			x := b.Pos.X + wish.Step.X*free/one + min(max(away.X*give/one, -most), most)
			y := b.Pos.Y + wish.Step.Y*free/one + min(max(away.Y*give/one, -most), most)
			from, own := b.Pos.Sub(b.Step), b.Step
			b.Pos = fixed.Vec{X: min(max(x, min(b.Pos.X, 0)), max(b.Pos.X, last.X)), Y: min(max(y, min(b.Pos.Y, 0)), max(b.Pos.Y, last.Y))}
			b.Step = b.Pos.Sub(from)
			if len(terrain) > 0 && (own != fixed.Vec{} || !wish.Roomy || !t.flow.Spares(b.Size, b.Step)) {
				b.Pos = terrain.Slide(from, b.Size, b.Step)
				b.Step = b.Pos.Sub(from)
			}
		}
	}
}
