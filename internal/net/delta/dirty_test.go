package delta

import (
	"testing"

	arche "github.com/mlange-42/arche/ecs"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
)

// A scan passes over clean bullets, so each way of changing one must make it dirty.
func TestARareWriteToAQuietStormIsPublished(t *testing.T) {
	for name, plugin := range map[string]ecs.Plugin{"bullets": storm.Rings(200), "missiles": storm.Missiles} {
		t.Run(name, func(t *testing.T) {
			m, earlier := newMatch(t, 0, plugin), newMatch(t, 0, plugin)
			w, g, world := m.watch(t, 0, 1<<20), m.Game, m.Engine()
			kind := g.Kind(map[string]string{"bullets": "spark", "missiles": "enemy-missile"}[name])
			table := func() *ecs.Table { return kind.Tables()[0] }
			some := func() ecs.Entity { return table().Entities()[m.IntN(len(table().Entities()))] }
			run := func(cycles int) {
				for range cycles {
					m.cycle()
					w.cycle()
					m.compare(t, &w.feed)
				}
			}
			run(25)
			for _, write := range []func(){
				func() { g.Body.Get(some()).Pos.X += 5 * fixed.Pixel },
				func() { g.Display.Column(table())[3].Look++ },
				func() { world.Remove(some()) },
				func() { g.Piercing.Add(some(), components.Piercing{Left: 1}) },
				func() {
					for q := world.ArcheQuery(arche.All(g.Body.ID(), g.Missile.ID())); q.Next(); {
						(*components.Body)(q.Get(g.Body.ID())).Pos.Y += 3 * fixed.Pixel
					}
				},
				func() { m.SetSpeed(130) },
				func() { m.StepStages(ecs.Players) },
			} {
				write()
				run(3)
			}
			for range 25 {
				earlier.cycle()
			}
			gt.Must(t, world.CopyFrom(earlier.Engine()))
			m.publisher.Publish(m.tick + 1)
			m.compare(t, &w.feed)
			p, users := m.publisher, 0
			for _, shared := range p.patterns.items {
				users += shared.users
			}
			gt.Equal(t, "the users of patterns", users, p.count-p.lines.len()+p.turns.len())
		})
	}
}
