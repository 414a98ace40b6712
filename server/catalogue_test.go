package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/systems/enemy"
)

func TestACatalogueOverAMebibyteIsNoBacklog(t *testing.T) {
	var plugins []ecs.Plugin
	for i := range 9 {
		look := enemy.Look{Sprite: slices.Repeat([]string{strings.Repeat("#", 64)}, 64)}
		kind := &enemy.Kind[struct{}]{Name: fmt.Sprint("big", i), Health: 1, Looks: slices.Repeat([]enemy.Look{look}, 32)}
		plugins = append(plugins, kind)
	}
	withLab(t, server.Config{Rules: rules(t, "", plugins...)}, func(t *testing.T, l *lab) {
		p, q := l.Join(good, inRoom), l.Join(good, inRoom)
		l.Join(good, client.Options{Room: "test", Spectate: true})
		l.Play(p, q)
		if sent := l.Metric("sent_bytes_total"); sent < 3<<20 || l.Metric(`refusals_total{reason="slow"}`) != 0 {
			t.Errorf("after %v bytes the log is:\n%s", sent, l.Log())
		}
	})
}
