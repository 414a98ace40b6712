package choice_test

import (
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/choice"
	. "github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

// prizes has a card for each letter, which adds the letter to the score.
func prizes(letters string) *choice.Offer {
	o := &choice.Offer{Name: "prizes", Title: "Pick", Time: 2 * fixed.Second}
	for _, letter := range letters {
		o.Cards = append(o.Cards, choice.Card{
			Title: string(letter), Text: "a prize", Take: func(s ship.Ship) { s.Score += int(letter) },
			If: func(s ship.Ship) bool { return letter != 'A' || s.Player == 1 },
		})
	}
	return o
}

func campaign(steps ...Step) ecs.Plugin {
	return &stage.Campaign{Name: "trip", Stages: []Step{Seq(steps...)}}
}

func asked(t *testing.T, w *game.World, id wire.PlayerID) wire.Question {
	t.Helper()
	offers := w.Readings().Offers(id)
	if len(offers) != 1 {
		t.Fatalf("at tick %d player %d is asked %+v", w.Tick(), id, offers)
	}
	return offers[0]
}

func TestAskWaitsForEachAnswerOrTheTime(t *testing.T) {
	a := gt.New(t, 3, "", campaign(Ask(prizes("ABCDEFG"))))
	a.Run(2)
	one, two := asked(t, a.World, 1), asked(t, a.World, 2)
	if len(one.Cards) != 3 || one.Title != "Pick" || one.Seconds != 2 || one.Cards[0].Text != "a prize" {
		t.Fatalf("the offer is %+v", one)
	}
	gt.Says(t, a.Choose(2, "prizes", "A"), "not among those on offer")
	gt.Must(t, a.Choose(1, "prizes", one.Cards[2].Title))
	gt.Says(t, a.Choose(1, "prizes", one.Cards[1].Title), "not being asked")
	gt.Equal(t, "offers after the answer", len(a.Readings().Offers(1)), 0)
	gt.Must(t, a.RemovePlayer(3))
	gt.Must(t, a.AddPlayerAs(9, 3))
	gt.Says(t, a.Choose(3, "prizes", "B"), "not being asked")
	a.Run(119)
	gt.Equal(t, "over before the time is up", a.Over(), false)
	a.Step()
	gt.Equal(t, "won", a.Won(), true)
	for id, want := range map[wire.PlayerID]int{1: int(one.Cards[2].Title[0]), 2: int(two.Cards[0].Title[0]), 3: 0} {
		gt.Equal(t, "the score", a.Player(id).Score, want)
	}
}

func TestHandsAreFairAndFollowOneAnother(t *testing.T) {
	offer := prizes("ABCDEFG")
	a, dealt := gt.New(t, 2, "", offer), map[string]int{}
	s, _ := ship.Get(a.Engine(), 2)
	for range 300 {
		offer.Ask(s)
	}
	for range 300 {
		cards := asked(t, a.World, 2).Cards
		for i, c := range cards {
			dealt[c.Title]++
			gt.Equal(t, "the place of a card in its hand", slices.Index(cards, c), i)
		}
		gt.Must(t, a.Choose(2, "prizes", cards[0].Title))
		a.Step()
	}
	gt.Equal(t, "open", offer.Open(a.Engine()), false)
	gt.Equal(t, "cards that were dealt", len(dealt), 6)
	for title, n := range dealt {
		if n < 120 || n > 180 {
			t.Errorf("%s was in %d hands of 300", title, n)
		}
	}
}

func TestAHandOutlivesAChangeToTheDeck(t *testing.T) {
	a := gt.New(t, 1, "", campaign(Ask(prizes("BCD"))))
	a.Run(2)
	save, err := a.Save(nil)
	gt.Must(t, err)
	w, _, err := game.Load(gt.Rules(t, "", campaign(Ask(prizes("XDYCB")))), save)
	gt.Must(t, err)
	w.Step()
	if got := asked(t, w, 1).Cards; !slices.Equal(got, asked(t, a.World, 1).Cards) {
		t.Errorf("the hand has become %v", got)
	}
}

func kill(a gt.Arena, id wire.PlayerID) {
	for a.Alive(id) {
		a.Game.Damage(a.Player(id).Entity, 1000, 0)
		a.Step()
	}
}

func TestContinue(t *testing.T) {
	continues := &choice.Continue{Count: 1, Then: func(s ship.Ship) { s.Score = 1 }}
	a := gt.New(t, 1, "", continues, &ship.Lives{Count: 2, Respawn: fixed.Second})
	for round := range 2 {
		kill(a, 1)
		gt.Equal(t, "offers with a life left", len(a.Readings().Offers(1)), 0)
		a.Run(61)
		kill(a, 1)
		if round == 0 {
			a.Run(590)
			q := asked(t, a.World, 1)
			if a.Over() || !q.Declined || q.Cards[q.Default].Title != "No" || q.Seconds != 1 {
				t.Fatalf("over is %v, and the offer %+v", a.Over(), q)
			}
			gt.Must(t, a.Choose(1, "continue", "Yes"))
			a.Step()
			s, _ := ship.Get(a.Engine(), 1)
			if !s.Alive() || s.Lives() != 2 || s.Score != 1 || continues.Left(s) != 0 {
				t.Fatalf("continued with %d health, %d lives and a score of %d", s.Health, s.Lives(), s.Score)
			}
		}
	}
	gt.Equal(t, "over with no continue left", a.Over(), true)
}

func TestWhatHappensWhileAllAreDeadWaitsForTheirAnswer(t *testing.T) {
	second := Wait(fixed.Second)
	for _, answer := range []string{"Yes", "No", ""} {
		a := gt.New(t, 1, "", &choice.Continue{}, &stage.Campaign{Name: "trip", Stages: []Step{second, second}})
		a.Step()
		kill(a, 1)
		a.Run(300)
		if a.Over() || a.Alive(1) {
			t.Fatalf("the end of a stage has ended the match (%v) or revived the ship", a.Over())
		}
		if answer == "" {
			a.Run(300)
		} else {
			gt.Must(t, a.Choose(1, "continue", answer))
		}
		a.Step()
		gt.Equal(t, answer+": over", a.Over(), true)
		gt.Equal(t, answer+": won", a.Won(), answer == "Yes")
		gt.Equal(t, answer+": offers", len(a.Readings().Offers(1)), 0)
	}
}
