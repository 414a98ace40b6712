package server_test

import (
	"slices"
	"testing"
	"time"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

// finalStandings returns the one table that a player was sent as final.
func finalStandings(t *testing.T, p *player, want wire.Outcome) wire.Standings {
	t.Helper()
	all := servertest.Take[wire.Standings](p)
	if len(all) != 1 || all[0].Outcome != want {
		t.Fatalf("the final standings are %+v, want one table with outcome %d", all, want)
	}
	return all[0]
}

func TestALeaversPointsStayInTheStandingsAndTheReplay(t *testing.T) {
	withLab(t, recording(t, server.Config{Rules: rules(t, "", fate()), Game: invulnerable}), func(t *testing.T, l *lab) {
		ada, bo := l.Join(good, named("Ada")), l.Join(good, named("Bo"))
		l.Play(ada, bo)
		time.Sleep(4 * time.Second)
		die(l, bo)
		scored := int(ship(bo, bo).Values[wire.ShipScore])
		_ = bo.Close()
		l.Join(good, named("Cy")) // has Bo's number, and is dead
		time.Sleep(time.Second)
		leaver := wire.Standing{Name: "Bo", Skin: doomedSkin, Score: scored}
		if s := ada.Standings(); s.Outcome != wire.Undecided || len(s.Rows) != 3 || s.Rows[0] != leaver {
			t.Errorf("in the match: %+v", s)
		}

		die(l, ada)
		time.Sleep(time.Second)
		l.Join(good, named("Dee")) // too late to be in it
		final := finalStandings(t, ada, wire.Lost)
		own := int(ship(ada, ada).Values[wire.ShipScore])
		if len(final.Rows) != 3 || final.Rows[0] != leaver || final.Rows[1].Name != "Ada" || final.Total() != scored+own {
			t.Errorf("at game over: %+v", final)
		}

		_ = l.Close()
		recorded := openReplays(l, 1)[0]
		playback, err := recorded.Play(fate())
		for err == nil && playback.Ticks() < recorded.Info().Ticks {
			err = playback.Step()
		}
		if err != nil {
			t.Fatal(err)
		}
		if s := playback.Standings(); s.Outcome != wire.Lost || !slices.Equal(s.Rows, final.Rows) {
			t.Errorf("the replay ends with %+v, want %+v", s, final)
		}
	})
}

func TestADrainLeavesTimeToReadTheResults(t *testing.T) {
	withLab(t, server.Config{Rules: rules(t, "", fate())}, func(t *testing.T, l *lab) {
		p := l.Join(good, inRoom)
		l.Play(p)
		startDrain(l)
		die(l, p)
		time.Sleep(4 * time.Second)
		if p.Err() != nil || p.Mode() != wire.GameOver {
			t.Errorf("4 s after game over: %v, %v", p.Mode(), p.Err())
		}
		time.Sleep(2 * time.Second)
		wantReason(t, p.Err(), wire.ReasonDraining)
		finalStandings(t, p, wire.Lost)
	})
}

func TestAMatchThatIsCutShortHasStandings(t *testing.T) {
	withLab(t, server.Config{Rules: rules(t, "", fate())}, func(t *testing.T, l *lab) {
		p := l.Join(good, named("Ada"))
		l.Play(p)
		time.Sleep(time.Second)
		_ = l.Close()
		time.Sleep(time.Second)
		if s := finalStandings(t, p, wire.Stopped); s.Total() < 60 || p.Standings().Total() != s.Total() {
			t.Errorf("%+v, and afterwards %+v", s, p.Standings())
		}
	})
}

func TestAClientThatOmitsEntitiesKnowsTheScores(t *testing.T) {
	withLab(t, server.Config{Rules: rules(t, "", fate()), Game: invulnerable}, func(t *testing.T, l *lab) {
		ada, blind := l.Join(good, inRoom), l.Join(good, client.Options{Room: "test", OmitEntities: true})
		l.Play(ada, blind)
		time.Sleep(4 * time.Second)
		ada.PreparePause(true)
		time.Sleep(time.Second)
		if got, want := blind.Standings(), ada.Standings(); want.Total() == 0 || !slices.Equal(got.Rows, want.Rows) {
			t.Errorf("it has %+v, want %+v", got, want)
		}
	})
}
