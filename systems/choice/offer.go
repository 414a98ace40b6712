package choice

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/systems/ship"
)

// An Offer is a deck of cards, of which a player is dealt a few and picks one.
// The match goes on meanwhile. A script asks everyone with script.Ask.
type Offer struct {
	// Name is up to 25 lower-case letters, digits, '-' and '_'. It is required.
	Name string
	// Version is recorded in replays. Raise it when the cards play differently.
	Version int
	// Needs lists the gear, weapons and other plugins that the cards use.
	Needs []ecs.Plugin

	// Title stands above the cards. It is required.
	Title string
	// Cards are the deck, of 1 to 63.
	Cards []Card
	// Hand is how many are dealt, from 1 to 5: 3 if zero. They are drawn at
	// random, unless there are no more than that.
	Hand int
	// Time is how long a player has to answer: 15 s if zero. Then they get the
	// card that is a Refusal, or else the first of their hand.
	Time fixed.Duration

	_ struct{}
}

// A Card is one answer to an Offer.
type Card struct {
	// Title names the card, and no other in the offer has the same. Text says what it does.
	Title, Text string
	// If, unless nil, says whether a ship can be dealt the card.
	If func(s ship.Ship) bool
	// Take, unless nil, runs in the tick after the player has picked the card. The
	// ship may be dead.
	Take func(s ship.Ship)
	// Refusal marks the one card that says no. It is always dealt, as the last, and
	// bots avoid it.
	Refusal bool

	_ struct{}
}

// Info implements ecs.Plugin.
func (o *Offer) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: pluginName(o.Name), Version: o.Version, Needs: append([]ecs.Plugin{dealerPlugin}, o.Needs...)}
}

// Install implements ecs.Plugin.
func (o *Offer) Install(w *ecs.World) {
	if err := o.check(); err != nil {
		panic(err)
	}
	rules.Keep(w, o, ecs.Resource[dealer](w).add(o))
}

func (o *Offer) check() error {
	refusals := 0
	for _, c := range o.Cards {
		if err := cmp.Or(rules.CheckText("card's Title", c.Title), rules.CheckText("card's Text", c.Text)); err != nil {
			return err
		}
		if c.Refusal {
			refusals++
		}
	}
	switch {
	case o.Title == "":
		return errors.New("it needs a Title")
	case o.Hand < 0 || o.Hand > limit.Hand:
		return fmt.Errorf("its Hand is %d, and must be 1 to %d", o.Hand, limit.Hand)
	case o.Time != 0 && (o.Time < fixed.Second || o.Time > 600*fixed.Second):
		return errors.New("its Time must be 1 to 600 s, as in 10 * fixed.Second")
	case refusals > 1:
		return errors.New("more than one of its Cards is a Refusal")
	case refusals == 1 && (o.Hand == 1 || len(o.Cards) == 1):
		return errors.New("its Hand and its Cards leave room for nothing but the Refusal")
	}
	return nil
}

// Ask deals a hand to one ship's player, as after a gain in level. If they hold one
// already, the next follows their answer. With no card to deal it does nothing.
func (o *Offer) Ask(s ship.Ship) { rules.Find[deck](s.World(), o).ask(s) }

// Open reports whether any player has yet to answer.
func (o *Offer) Open(w *ecs.World) bool { return rules.Find[deck](w, o).rows.Current() }
