package directory_test

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/result"
	"github.com/sortie-engine/sortie/systems"
)

// wantOneTableAndOneResultEach has four matches end together, in a game of two nodes.
func wantOneTableAndOneResultEach(b *broker) {
	judge := ecs.NewPlugin("judge", 1, func(w *ecs.World) {
		g := systems.Of(w)
		w.AddSystem(ecs.System{Name: "judge", Stage: ecs.Waves, Run: func(*ecs.Rand) {
			if s, ok := g.Ship(1); ok {
				s.Score = 7
				g.Win()
			}
		}})
	})
	var results sync.Map
	config := server.Config{Rules: must(game.NewRules(&game.Design{Name: "contest", Plugins: []ecs.Plugin{judge}, BestScores: &game.BestScores{}}))}
	config.Results.Hook = func(_ context.Context, r result.Result) error {
		if _, twice := results.Swap(r.Room, r); twice || r.Node == "" {
			b.t.Errorf("a result came twice, or names no node: %+v", r)
		}
		return nil
	}
	nodes, codes := []*node{b.node(config), b.node(config)}, []string{"A", "B", "C", "D"}
	for i, code := range codes {
		nodes[i%2].join(room(code)).PrepareReady(true)
	}
	for _, code := range codes {
		until(b.t, code+" has a result", func() bool { _, ok := results.Load(code); return ok })
	}
	for _, n := range nodes {
		until(b.t, "each node shows all the scores", func() bool {
			request := must(http.NewRequest(http.MethodGet, "http://"+n.Addr()+"/scores", nil))
			request.Close = true
			response, err := http.DefaultClient.Do(request)
			if err != nil {
				return false
			}
			defer response.Body.Close()
			return strings.Count(string(must(io.ReadAll(response.Body))), `"outcome":"won"`) == len(codes)
		})
		_ = n.Close()
	}
}
