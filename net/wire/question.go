package wire

import (
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/internal/limit"
)

// A Question is something that a player can answer: one of the host's options, or
// an offer of cards such as "Continue?". An answer is the Title of a Card.
type Question struct {
	// Name is what the game calls it, as in "difficulty".
	Name  string
	Title string
	// Player is who is asked, or 0 for an option, which the host sets.
	Player PlayerID
	Cards  []Card
	// Default indexes Cards. It is what the player gets when time runs out, or an
	// option's value for the match that starts next.
	Default int
	// Declined says that the Default is a refusal, as it is for "Continue?".
	Declined bool
	// Seconds of game time are left to answer an offer, rounded up.
	Seconds int
	// Chosen indexes Cards. It is an option's value in this match.
	Chosen int
}

// A Card is one answer to a Question.
type Card struct{ Title, Text string }

// QuestionPrefix begins the name of a question's kind.
const QuestionPrefix = "choice-"

// CardBits is how many bits of an offer's Number hold each card of the hand, as
// 1 + its index in the Words. The first card is in the lowest.
const CardBits = 6

// Options returns the host's options, in the order of their names.
func (rs Readings) Options() []Question { return rs.questions(FormOption, 0) }

// Offers returns what a player is being asked, in the order of their names.
func (rs Readings) Offers(player PlayerID) []Question { return rs.questions(FormOffer, player) }

func (rs Readings) questions(form Form, player PlayerID) (all []Question) {
	for _, r := range rs {
		if r.Readout == nil || r.Readout.Form != form || r.Player != player {
			continue
		}
		q := Question{Name: strings.TrimPrefix(r.Name, QuestionPrefix), Title: r.Readout.Text, Player: player}
		if form == FormOption {
			q.list(r)
		} else {
			q.deal(r)
		}
		if len(q.Cards) > 0 {
			all = append(all, q)
		}
	}
	slices.SortFunc(all, func(a, b Question) int { return strings.Compare(a.Name, b.Name) })
	return all
}

func (q *Question) list(r Reading) {
	for _, word := range r.Readout.Words {
		q.Cards = append(q.Cards, Card{Title: word})
	}
	last := len(q.Cards) - 1
	q.Default, q.Chosen = min(max(r.Number, 0), last), min(max(r.Max, 0), last)
}

func (q *Question) deal(r Reading) {
	q.Seconds = r.Max
	for slot := range limit.Hand {
		i := r.Number>>(slot*CardBits)&(1<<CardBits-1) - 1
		if i < 0 || i >= min(len(r.Readout.Words), len(r.Readout.Texts)) {
			return
		}
		if i+1 == r.Readout.Refusal {
			q.Default, q.Declined = slot, true
		}
		q.Cards = append(q.Cards, Card{r.Readout.Words[i], r.Readout.Texts[i]})
	}
}
