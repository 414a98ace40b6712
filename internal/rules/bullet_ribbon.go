package rules

import (
	"cmp"
	"iter"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules/sweep"
)

const (
	// ribbonKnots is how many places of its head a ribbon remembers. Between them it is straight.
	ribbonKnots = 32
	// ribbonEvery is the time until a ribbon hurts a ship again.
	ribbonEvery = 500 * fixed.Millisecond
)

// Ribbons are the bodies of curved lasers. A ribbon's head is a bullet, and its body
// is wherever the head has been of late. Clients work that out for themselves, so
// a ribbon costs the network what any bullet does.
type Ribbons struct {
	// Trail is on every bullet with a ribbon.
	Trail ecs.Component[trail]

	game  *Game
	kinds []bulletKind
}

// A trail is where a head has been, the latest place first.
type trail struct {
	Age   fixed.Duration
	Count int
	Knots [ribbonKnots]knot
}

type knot struct {
	At  fixed.Vec
	Age fixed.Duration // of the trail, when the head was there
}

// UseRibbons readies the world for ribbons.
func (b *Bullets) UseRibbons() *Ribbons {
	if g := b.game; b.ribbons == nil {
		b.ribbons = &Ribbons{game: g, Trail: ecs.Register[trail](g.world)}
		g.Hazards.Use()
		g.world.AddSystem(ecs.System{Name: "ribbons", Stage: ecs.Collisions, After: []string{"collisions"}, Run: b.ribbons.run})
	}
	return b.ribbons
}

func (r *Ribbons) run(*ecs.Rand) {
	g := r.game
	for _, k := range r.kinds {
		for _, t := range k.Tables() {
			trails, bodies := r.Trail.Column(t), g.Body.Peek(t)
			for i, e := range t.Entities() {
				if !t.Alive(i) {
					continue
				}
				trails[i].extend(bodies[i].Center(), g.world.Delta(), k.info.Ribbon)
				body := r.bodyOf(k.Kind, t, i)
				area := body.bounds()
				r.hurt(k.Kind, e, &body, area, g.Missile.Peek(t)[i].Source, g.Missile.Peek(t)[i].Damage)
				// Its picture may be wider than what hurts.
				margin := k.margin + max(k.info.Size.X, k.info.Size.Y)/2
				if !meets(grown(area, margin), fixed.Rect{Max: g.Field.Size}) && g.Missiles.Gone(t, i) {
					g.Movement.Depart(e)
				}
			}
		}
	}
}

// extend notes where the head is at the end of a tick.
func (t *trail) extend(head fixed.Vec, delta, length fixed.Duration) {
	t.Age += delta
	if t.Count <= 0 || (t.Age-t.Knots[0].Age)*(ribbonKnots-1) >= length {
		copy(t.Knots[1:], t.Knots[:])
		t.Knots[0], t.Count = knot{head, t.Age}, min(max(t.Count, 0)+1, ribbonKnots)
	}
}

func (r *Ribbons) hurt(k *Kind, e ecs.Entity, body *ribbon, area fixed.Rect, source uint16, damage int) {
	g := r.game
	if g.Collisions.off {
		return
	}
	var by *Kind
	if source != g.Ships.kind.index && int(source) < len(g.Kinds.all) {
		by = g.Kinds.all[source]
	}
	for _, s := range g.Ships.All() {
		if !s.Alive() || !g.world.Alive(e) { // a hook may have cleared it
			continue
		}
		if f := g.Ships.solid(&s).Figure(); meets(area, covered(&f)) && body.touches(&f) {
			g.Hazards.Touch(s, Hazard{Kind: k, Entity: e, Blow: Blow{Damage: damage, Kind: cmp.Or(by, k)}, Every: ribbonEvery})
		}
	}
}

// A ribbon is every point within a radius of the way that its head came.
type ribbon struct {
	*trail
	head   fixed.Vec
	radius fixed.Length
	length fixed.Duration
}

func (r *Ribbons) bodyOf(k *Kind, t *ecs.Table, row int) ribbon {
	column := r.game.column(t)
	head := column.At(row).Figure()
	return ribbon{&r.Trail.Peek(t)[row], head.Center(), min(head.Size.X, head.Size.Y) / 2, k.info.Ribbon}
}

// points iterates over the corners of the ribbon that lie behind its head.
func (r *ribbon) points() iter.Seq[fixed.Vec] {
	return func(yield func(fixed.Vec) bool) {
		last, end := knot{r.head, r.Age}, r.Age-r.length
		for _, k := range r.Knots[:min(max(r.Count, 0), ribbonKnots)] {
			if k.Age < end { // the tail's tip is on the way to it
				way, part, whole := k.At.Sub(last.At), fixed.Length(last.Age-end), fixed.Length(last.Age-k.Age)
				yield(last.At.Add(fixed.Vec{X: way.X * part / whole, Y: way.Y * part / whole}))
				return
			}
			if last = k; !yield(k.At) {
				return
			}
		}
	}
}

func (r *ribbon) bounds() fixed.Rect {
	area := fixed.Rect{Min: r.head, Max: r.head}
	for at := range r.points() {
		area = area.Union(fixed.Rect{Min: at, Max: at})
	}
	return grown(area, r.radius)
}

// touches reports whether a figure has overlapped the ribbon in its last step.
func (r *ribbon) touches(f *sweep.Figure) bool {
	from := r.head
	for to := range r.points() {
		if piece := sweep.Rod(from, to, r.radius); f.Touches(&piece) {
			return true
		}
		from = to
	}
	return false
}

// covered returns the area that a figure covered in its last step.
func covered(f *sweep.Figure) fixed.Rect {
	end := f.Pos.Add(f.Size)
	return fixed.Rect{Min: f.Pos, Max: end}.Union(fixed.Rect{Min: f.Pos.Sub(f.Step), Max: end.Sub(f.Step)})
}

func grown(r fixed.Rect, by fixed.Length) fixed.Rect {
	return fixed.Rect{Min: r.Min.Sub(fixed.Vec{X: by, Y: by}), Max: r.Max.Add(fixed.Vec{X: by, Y: by})}
}

func meets(a, b fixed.Rect) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}
