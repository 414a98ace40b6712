package delta

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/storm"
	"github.com/sortie-engine/sortie/internal/net/pack"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// TestTheDocsExamples plays the match of docs/protocol.md. In each of its
// examples, a line has bytes and then, after two spaces, what they mean.
func TestTheDocsExamples(t *testing.T) {
	text, err := os.ReadFile("../../../docs/protocol.md")
	gt.Must(t, err)
	var examples []string
	for _, block := range strings.Split(string(text), "```hex\n")[1:] {
		block, _, _ = strings.Cut(block, "```")
		var hex []string
		for line := range strings.Lines(block) {
			bytes, _, _ := strings.Cut(strings.TrimSpace(line), "  ")
			hex = append(hex, bytes)
		}
		examples = append(examples, strings.Join(hex, " "))
	}

	m := newMatch(t, 0, storm.Ember)
	var feed Feed
	feed.Start(m.publisher)
	feed.State()
	var ring []ecs.Entity
	for i, act := range []func(){
		func() { m.Hold(1, wire.Right) },
		func() {
			for n := range fixed.Angle(24) {
				course := wire.Course{Heading: n * 15 * fixed.Degree, Speed: 120 * fixed.PixelPerSecond, Turn: 30 * fixed.Degree}
				e, _ := storm.Ember.Fire(m.Engine(), ecs.Entity{}, fixed.Pixels(1008, 508), course)
				ring = append(ring, e)
			}
		},
		func() {
			for _, e := range ring {
				course := m.Game.Course.Get(e)
				*course = course.Now()
				course.Accel, course.Limit = 60*fixed.PixelPerSecond, 300*fixed.PixelPerSecond
			}
		},
	} {
		act()
		m.cycle()
		w := pack.NewWriter()
		proto.EncodeSnapshot(w, proto.Stamp{Match: 1, Tick: m.tick, Mode: wire.Playing}, proto.Pilot{Ack: 1, Lead: 1}, feed.Reliable())
		if got := fmt.Sprintf("% x", w.Bytes()); i >= len(examples) || got != examples[i] {
			t.Errorf("example %d should be\n%s", i+1, got)
		}
		for _, d := range feed.Published(nil) {
			place := fmt.Sprintf("At tick %d, bullet %d is at (%d, %d)", m.tick, d.ID, d.Pos.X, d.Pos.Y)
			if d.ID == 4 && !strings.Contains(string(text), place) && i == 2 {
				t.Errorf("the docs should say: %s", place)
			}
		}
	}
}
