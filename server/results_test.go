package server_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/result"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/choice"
)

// In a contest each player scores their skin's number in every tick, and all win after contestTicks.
const contestTicks = 180

var difficulty = &choice.Option{Name: "difficulty", Values: []string{"Easy", "Normal", "Hard"}, Default: "Normal"}

// An inbox is a hook that keeps what it takes.
type inbox struct {
	down  atomic.Bool
	mu    sync.Mutex
	taken []result.Result
}

func (in *inbox) take(_ context.Context, r result.Result) error {
	if in.down.Load() {
		return errors.New("the database is down")
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.taken = append(in.taken, r)
	return nil
}

// want waits for longer than any retry at first, and expects results with these outcomes.
func (in *inbox) want(l *lab, outcomes ...result.Outcome) []result.Result {
	l.T.Helper()
	time.Sleep(15 * time.Second)
	in.mu.Lock()
	defer in.mu.Unlock()
	if !slices.EqualFunc(in.taken, outcomes, func(r result.Result, o result.Outcome) bool { return r.Outcome == o }) {
		l.T.Fatalf("the results are %+v, want %q\n%s", in.taken, outcomes, l.Log())
	}
	return slices.Clone(in.taken)
}

func contest(t *testing.T, more ...ecs.Plugin) (server.Config, *inbox) {
	design := &game.Design{Name: "contest", BestScores: &game.BestScores{By: []*choice.Option{difficulty}, Rows: 2}, Plugins: append(more, difficulty,
		everyTick("judge", func(w *ecs.World, g *systems.Game) {
			for id := range wire.PlayerID(5) {
				if s, ok := g.Ship(id); ok && w.Tick() <= contestTicks {
					s.Score += int(s.Look)
				}
			}
			if w.Tick() == contestTicks {
				g.Win()
			}
		}))}
	in := new(inbox)
	return recording(t, server.Config{Rules: rules(t, "", design), Results: server.Results{Hook: in.take}}), in
}

func finish(l *lab, players ...*player) {
	l.T.Helper()
	l.Play(players...)
	l.Until("the match is over", func() bool { return players[0].Mode() == wire.GameOver })
}

func member(name string, skin int) client.Options {
	return client.Options{Room: "test", Skin: skin, Token: signed(jwt.MapClaims{"name": name, "sub": "secret of " + name})}
}

func TestAResultSaysWhoPlayedAndHowItEnded(t *testing.T) {
	config, in := contest(t)
	config.JoinKey, config.Game.Choices = joinKey, "difficulty=Hard"
	withLab(t, config, func(t *testing.T, l *lab) {
		ada, bo, cy := l.Join(good, member("Ada", 2)), l.Join(good, member("Bo", 3)), l.Join(good, member("Cy", 1))
		l.Play(ada, bo, cy)
		time.Sleep(time.Second)
		_ = cy.Close()
		got := in.want(l, result.Won)[0]
		left := ada.Standings().Rows[2].Score
		want := result.Result{
			ID: got.ID, Game: "contest", Room: "TEST", Choices: map[string]string{"difficulty": "Hard"}, Outcome: result.Won, Score: 900 + left, Ticks: contestTicks,
			Players: []result.Player{{Name: "Bo", Sub: "secret of Bo", Score: 540}, {Name: "Ada", Sub: "secret of Ada", Score: 360}, {Name: "Cy", Sub: "secret of Cy", Score: left, Left: true}},
			Started: got.Started, Ended: got.Started.Add(3 * time.Second), Replay: got.ID + ".replay",
		}
		if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(result.Result{}, result.Player{}), cmpopts.EquateApproxTime(time.Second)); diff != "" || left == 0 {
			t.Error(diff)
		}
		if _, err := os.Stat(filepath.Join(l.Config.DataDir, "replays", got.Replay)); err != nil {
			t.Error(err)
		}
		if public := string(must(l.Scores())); !strings.Contains(public, `"name":"Cy"`) || strings.Contains(public, "secret") || strings.Contains(public, "TEST") {
			t.Errorf("the best scores are %s", public)
		}
		finish(l, ada, bo)
		if next := in.want(l, result.Won, result.Won)[1]; next.ID == got.ID || len(next.Players) != 2 {
			t.Errorf("the next match has %+v", next)
		}
	})
}

func TestAMatchHasOneResultHoweverItEnds(t *testing.T) {
	for name, c := range map[string]struct {
		then func(*lab, *player)
		want result.Outcome
	}{
		"after a deploy":             {func(l *lab, _ *player) { handOver(l); l.Restart() }, result.Won},
		"after a crash":              {func(l *lab, _ *player) { l.Restart() }, result.Won},
		"before a deploy":            {func(l *lab, _ *player) { time.Sleep(3 * time.Second); handOver(l); l.Restart() }, result.Won},
		"before a crash":             {func(l *lab, _ *player) { time.Sleep(3 * time.Second); l.Restart() }, result.Won},
		"as its last player leaves":  {func(_ *lab, p *player) { _ = p.Close() }, result.Stopped},
		"as its server closes":       {func(l *lab, _ *player) { _ = l.Close() }, result.Stopped},
		"when nobody has come back":  {func(l *lab, p *player) { handOver(l); _ = p.Close(); time.Sleep(12 * time.Minute); l.Restart() }, result.Stopped},
		"when its code is used anew": {reuseCode, result.Stopped},
		"by a panic":                 {func(_ *lab, p *player) { _ = p.PrepareSkin(5) }, result.Crashed},
		"by a hang":                  {func(_ *lab, p *player) { _ = p.PrepareSkin(6) }, result.Crashed},
	} {
		t.Run(name, func(t *testing.T) {
			var hang chan struct{}
			config, in := contest(t, everyTick("faulty", func(_ *ecs.World, g *systems.Game) {
				if s, ok := g.Ship(1); ok && s.Look == 5 {
					panic("no")
				} else if ok && s.Look == 6 {
					<-hang
				}
			}))
			withLab(t, config, func(t *testing.T, l *lab) {
				hang = make(chan struct{})
				ada := l.Join(good, named("Ada"))
				l.Join(good, client.Options{Room: "never-starts"})
				l.Play(ada)
				time.Sleep(time.Second)
				c.then(l, ada)
				r := in.want(l, c.want)[0]
				if len(r.Players) != 1 || r.Players[0].Name != "Ada" || r.Score == 0 && name != "by a hang" {
					t.Errorf("%+v", r)
				}
				close(hang)
				_ = l.Close()
				in.want(l, c.want)
			})
		})
	}
}

// reuseCode has a newcomer ask for a stored room's code between two sweeps, after it has expired.
func reuseCode(l *lab, p *player) {
	handOver(l)
	_ = p.Close()
	time.Sleep(10*time.Minute + 55*time.Second)
	l.Restart()
	time.Sleep(10 * time.Second)
	l.Join(good, inRoom)
}

func TestAResultWaitsInTheStoreForItsReceiver(t *testing.T) {
	config, in := contest(t)
	in.down.Store(true)
	withLab(t, config, func(t *testing.T, l *lab) {
		ada := l.Join(good, inRoom)
		finish(l, ada)
		_ = ada.Close()
		in.want(l)
		if l.Metric(`waiting_results{receiver="hook"}`) != 1 || l.Metric(`failed_deliveries_total{receiver="hook"}`) < 3 || strings.Count(l.Log(), "the database is down") != 1 {
			t.Errorf("it was not counted, and logged once:\n%s", l.Log())
		}
		l.Kill()
		time.Sleep(time.Hour)
		in.down.Store(false)
		l.Restart()
		in.want(l, result.Won)
		l.Restart()
		in.want(l, result.Won)
	})
}

func TestAResultIsDeliveredWithoutAStore(t *testing.T) {
	broken, in := contest(t)
	none := broken
	none.DataDir, none.Replays.Record = "", false
	mend := blockStore(t, broken)
	withLab(t, none, func(_ *testing.T, l *lab) {
		finish(l, l.Join(good, named("Ada")))
		in.want(l, result.Won)
		wantScores(l, "", "Ada", "")
	})
	withLab(t, broken, func(_ *testing.T, l *lab) {
		finish(l, l.Join(good, named("Bo")))
		in.want(l, result.Won, result.Won)
		mend()
		time.Sleep(30 * time.Second)
		in.want(l, result.Won, result.Won)
		wantScores(l, "", "Bo", "")
	})
}

func TestAHookThatPanicsOrHangsIsTriedAgain(t *testing.T) {
	config, in := contest(t)
	var calls atomic.Int32
	config.Results.Hook = func(ctx context.Context, r result.Result) error {
		switch calls.Add(1) {
		case 1:
			r.Players[0].Name = "changed"
			panic("no")
		case 2:
			time.Sleep(20 * time.Second)
			return nil
		}
		return in.take(ctx, r)
	}
	withLab(t, config, func(t *testing.T, l *lab) {
		finish(l, l.Join(good, named("Ada")))
		in.want(l)
		wantScores(l, "", "Ada", "") // which do not wait for it
		if r := in.want(l, result.Won)[0]; r.Players[0].Name != "Ada" {
			t.Errorf("%+v", r)
		}
	})
}

func TestBadResultsSettingsAreRefused(t *testing.T) {
	secret := "whsec_" + strings.Repeat("AAAA", 8)
	for want, results := range map[string]server.Results{
		"must be an address":       {URL: "user:hidden@example.com/results", Secret: secret},
		"needs a --results-secret": {URL: "https://user:hidden@example.com"},
		"at least 24 bytes":        {URL: "https://example.com", Secret: "whsec_hiddenAA"},
		"in base64":                {URL: "https://example.com", Secret: strings.Repeat("hidden!", 9)},
		"so it needs that":         {Secret: secret},
	} {
		if _, err := server.Start(server.Config{Results: results}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hidden") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
