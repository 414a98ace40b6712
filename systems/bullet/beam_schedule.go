package bullet

import (
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/seen"
	"github.com/sortie-engine/sortie/internal/rules"
)

// schedules is shared by all kinds of beam in a world.
type schedules struct{ published bool }

// publishSchedules tells clients each beam's whole future, so that they can draw
// it as it will be when their ship meets it. Nothing in that changes from tick to tick.
func publishSchedules(w *ecs.World, rays ecs.Component[ray]) {
	once := ecs.Resource[schedules](w)
	if once.published {
		return
	}
	once.published = true
	g := rules.Of(w)
	rules.AddExtras(g, rays, func(r *ray, x *seen.Extras) {
		course := r.Course
		course.Age -= w.Delta() // as it was laid in this tick
		x.SetBeam(&course, g.Scene.Tick(), w.Delta())
		const far = 999_999 * fixed.Pixel
		x[seen.ExtraCarrier] = int64(r.From.ID())
		x[seen.ExtraOffsetX], x[seen.ExtraOffsetY] = int64(min(max(r.Origin.X, -far), far)), int64(min(max(r.Origin.Y, -far), far))
	})
}
