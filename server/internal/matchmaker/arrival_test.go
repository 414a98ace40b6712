package matchmaker

import (
	"log/slog"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/directory"
	"github.com/sortie-engine/sortie/server/internal/metrics"
	"github.com/sortie-engine/sortie/server/internal/record/archive"
	"github.com/sortie-engine/sortie/server/internal/room"
)

// heir is a directory that lets its node take rooms over.
type heir struct {
	directory.Alone
	directory.Mover
}

func (heir) Inherit(_, _ string) {}

// offeredRoom returns a matchmaker to which the node "A" has offered the room TEST, and a token of that room's.
func offeredRoom(t *testing.T) (m *Matchmaker, token string) {
	parcel, err := os.ReadFile("../../testdata/v1.room")
	if err != nil {
		t.Fatal(err)
	}
	rules, _ := game.NewRules()
	replays, _ := archive.Open(archive.Options{})
	shared := &room.Shared{Log: slog.New(slog.DiscardHandler), Metrics: metrics.New(), Archive: replays, Epoch: time.Now()}
	shared.SetRules(rules)
	m = New(shared, metrics.New(), Limits{Rooms: 1, Players: 4})
	m.UseDirectory(heir{}, "", nil)
	t.Cleanup(m.Close)
	if err := m.Offered("A", "TEST", parcel); err != nil {
		t.Fatal(err)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m, m.offers["TEST"].Seats[0].Token
}

func TestAnOfferedRoomStartsOnlyIfItHasMoved(t *testing.T) {
	for name, c := range map[string]struct {
		then   func(m *Matchmaker, token string)
		starts bool
	}{
		"its sender commits":    {func(m *Matchmaker, _ string) { m.Committed("A", "TEST") }, true},
		"another node commits":  {func(m *Matchmaker, _ string) { m.Committed("B", "TEST") }, false},
		"its player follows":    {func(m *Matchmaker, token string) { m.Followed("TEST", token) }, true},
		"a stranger follows":    {func(m *Matchmaker, _ string) { m.Followed("TEST", "A GUESS") }, false},
		"its player comes late": {func(m *Matchmaker, token string) { time.Sleep(offerLasts + time.Second); m.Followed("TEST", token) }, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			m, token := offeredRoom(t)
			c.then(m, token)
			if started := m.Find("TEST") != nil; started != c.starts {
				t.Errorf("%s, and the room has started: %v", name, started)
			}
		})
	}
}
