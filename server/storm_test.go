package server_test

import (
	"slices"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
)

func TestAStormFitsInOneDatagramAndSurvivesLoss(t *testing.T) {
	for _, c := range []struct {
		name   string
		plugin ecs.Plugin
		most   int64 // bytes a cycle
	}{
		{"rings", storm.Rings(2000), 700},
		{"BulletML", storm.Bloom, 1100},
	} {
		t.Run(c.name, func(t *testing.T) {
			config := server.Config{Rules: rules(t, "", c.plugin), Game: invulnerable}
			withLab(t, config, func(t *testing.T, l *lab) {
				far, lossy := l.Join(transport.Link{RoundTrip: 150 * time.Millisecond}, inRoom), l.Join(bad, inRoom)
				l.Play(far, lossy)
				fly(6*time.Second, lossy)
				before, cycle := far.Stats().SnapshotBytes, far.Cycle()
				fly(4*time.Second, lossy) // far keeps still, and so acknowledges as seldom as can be
				mean := (far.Stats().SnapshotBytes - before) / (far.Cycle() - cycle)

				view := far.View()
				curving := 0
				for _, e := range view.Entities {
					if e.Course.Turn != 0 && view.Kind(e).Role == wire.RoleEnemyMissile {
						curving++
					}
				}
				t.Logf("%d bytes a cycle for %d entities, of which %d curve", mean, len(view.Entities), curving)
				if mean > c.most || curving < 500 {
					t.Errorf("want at most %d bytes, and 500 that curve", c.most)
				}

				far.PreparePause(true)
				for _, p := range []*player{far, lossy} {
					l.Until("the view is whole", func() bool { v := p.View(); return v.Mode == wire.Paused && !v.Partial })
				}
				if !slices.Equal(entities(far), entities(lossy)) || far.Stats().Desyncs+lossy.Stats().Desyncs > 0 {
					t.Errorf("the views differ, or have: %+v and %+v", far.Stats(), lossy.Stats())
				}
			})
		})
	}
}
