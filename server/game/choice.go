package game

import (
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

// Choices returns the value that each choice.Option has in this match, by the
// option's name. It is nil for a game that has none.
func (w *World) Choices() map[string]string { return w.game.Choices.Chosen() }

// NextChoices returns the Options.Choices for the match that starts next: this
// one's, as Choose has changed them.
func (w *World) NextChoices() string { return w.game.Choices.Next() }

// Choose gives a player's answer to a choice.Offer, by the offer's name and the
// card's title. Readings().Offers lists what they are being asked. As player 0
// it sets a choice.Option for the next match, since this one's never change.
func (w *World) Choose(id wire.PlayerID, question, answer string) error {
	a, err := w.game.Choices.Find(question, answer, id == 0)
	if err != nil {
		return err
	}
	return journal.Apply(w, journal.Input{Op: journal.Choose, Player: id, Value: int(a)})
}

func (w *World) checkChoice(in journal.Input) error {
	if in.Player != 0 && w.seat(in.Player) == nil {
		return unknown(in.Player)
	}
	return w.game.Choices.Check(in.Player, rules.Answer(in.Value))
}
