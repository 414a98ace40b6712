package server

import (
	"context"
	"strings"
	"time"

	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

const watchPeersEvery = 250 * time.Millisecond

// A peerWatch looks for what is amiss in a cluster, and tells the operator.
type peerWatch struct {
	*Server
	gauges    *metrics.Cluster
	misses    string            // as last announced
	differing map[string]string // by node id: what was logged
}

func (w *peerWatch) run(ctx context.Context) {
	ticker := time.NewTicker(watchPeersEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			peers := w.directory.Peers()
			w.checkReach(peers)
			w.checkSetups(peers)
		}
	}
}

// nameFallbacks keeps clients told of other nodes. It is apart from the watch,
// since it waits for each new node's first probe.
func (s *Server) nameFallbacks(ctx context.Context) {
	for ; ctx.Err() == nil; pause(ctx, watchPeersEvery) {
		s.rooms.NameFallbacks()
	}
}

func (w *peerWatch) checkReach(peers []directory.Node) {
	w.reach.Update(peers)
	misses, count := w.reach.Misses()
	unreachable := directory.MissedByMost(w.directory.ID(), w.game, peers)
	changed := w.rooms.SetUnreachable(unreachable)
	if changed && unreachable {
		w.log.Warn("the other nodes cannot reach this one, and send it no new players; check --advertise, and that UDP gets through", "advertised", w.advertised)
	}
	if changed || misses != w.misses {
		w.misses = misses
		w.directory.Announce()
	}
	w.gauges.UnreachablePeers.Set(float64(count))
	metrics.SetFlag(w.gauges.Unreachable, unreachable)
}

func (w *peerWatch) checkSetups(peers []directory.Node) {
	own, differing := w.setup.Load(), map[string]string{}
	for _, n := range peers {
		what := strings.Join(own.Differences(n.Setup), ", ")
		if what == "" {
			continue
		}
		differing[n.ID] = what
		if what != w.differing[n.ID] {
			w.log.Warn("another node is set up differently, so what a player gets depends on where they land", "address", n.Address, "differs_in", what)
		}
	}
	w.differing = differing
	w.gauges.DifferingPeers.Set(float64(len(differing)))
}
