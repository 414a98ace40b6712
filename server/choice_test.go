package server_test

import (
	"strings"
	"testing"
	"time"

	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/internal/gametest/quiz"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/server/internal/servertest"
)

func isAsked(p *player, name string) func() bool {
	return func() bool {
		offers := p.View().Readings.Offers(p.Player())
		return len(offers) == 1 && offers[0].Name == name
	}
}

func choose(l *lab, p *player, question, answer string) {
	l.T.Helper()
	gt.Must(l.T, p.PrepareChoice(question, answer))
	time.Sleep(time.Second)
}

func TestChoicesOutliveCrashesAndReplay(t *testing.T) {
	design := quiz.New()
	config := server.Config{Rules: gt.Rules(t, "", design), Game: game.Options{Choices: "stage=The <b>cave"}}
	withLab(t, recording(t, config), func(t *testing.T, l *lab) {
		ada, bo := l.Join(good, client.Options{Room: "test", Name: "Ada"}), l.Join(good, inRoom)
		choose(l, bo, "difficulty", "Lunatic")
		choose(l, bo, "upgrades", "Thrusters")
		notices := servertest.Take[client.Notice](bo)
		if len(notices) != 2 || !strings.Contains(notices[0].Text, "ask Ada") || !strings.Contains(notices[1].Text, "not being asked") {
			t.Errorf("Bo was told %+v", notices)
		}
		crash := func() {
			l.Restart()
			time.Sleep(15 * time.Second)
		}
		choose(l, ada, "difficulty", "Easy")
		crash()
		l.Play(ada, bo)
		l.Until("Ada is offered cards", isAsked(ada, "upgrades"))
		choose(l, ada, "upgrades", "Thrusters")
		crash()
		if isAsked(ada, "upgrades")() || !isAsked(bo, "upgrades")() {
			t.Fatal("after a crash, the wrong player is being asked")
		}
		choose(l, bo, "upgrades", "Twin shot")
		choose(l, bo, "continue", "No")
		choose(l, ada, "continue", "Yes")
		l.Until("the match ends", func() bool { return ada.View().Mode == wire.GameOver })
		for p, want := range map[*player]int32{ada: 2, bo: 1} {
			ship, _ := p.View().Ship(p.Player())
			gt.Equal(t, "the cards taken", ship.Values[wire.ShipScore], want)
			gt.Equal(t, "alive", ship.Health > 0, p == ada)
		}

		choose(l, ada, "stage", "The shore")
		l.Play(ada, bo)
		if o := bo.View().Readings.Options(); o[0].Chosen != 0 || o[1].Chosen != 0 || bo.Room().Wave > 1 {
			t.Errorf("the next match has the options %+v", o)
		}
		_ = l.Close()
		won := 0
		for _, r := range openReplays(l, 2) {
			result, err := r.Verify(t.Context(), design)
			gt.Must(t, err)
			if r.Info().Options.Choices == "difficulty=Easy,stage=The <b>cave" && result.Ticks > 1000 && !r.Info().FromSave {
				won++
			}
		}
		gt.Equal(t, "replays of the whole first match", won, 1)
	})
}

func TestALockstepAgentAnswers(t *testing.T) {
	config := server.Config{Rules: gt.Rules(t, "", quiz.New()), Game: game.Options{Choices: "stage=The <b>cave"}}
	withLab(t, config, func(t *testing.T, l *lab) {
		p := l.Join(good, client.Options{Room: "GYM", Lockstep: true})
		gt.Must(t, p.PrepareChoice("difficulty", "Lunatic"))
		for range 100 {
			v, err := p.Step(t.Context())
			gt.Must(t, err)
			if ship, _ := v.Ship(1); v.Mode == wire.GameOver {
				gt.Equal(t, "the cards taken", ship.Values[wire.ShipScore], 111)
				return
			}
			for _, q := range v.Readings.Offers(1) {
				gt.Must(t, p.PrepareChoice(q.Name, q.Cards[0].Title))
			}
		}
		t.Error("the match is still waiting")
	})
}
