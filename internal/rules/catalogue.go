package rules

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/net/wire"
)

// Catalogue describes the game to clients.
func (g *Game) Catalogue() wire.Catalogue {
	t := &g.tuning
	c := g.Declared
	c.Field, c.Seats, c.Events = t.game.Field, t.game.Seats, append([]string(nil), g.Events.names...)
	if g.Field.Camera != nil {
		c.View = g.Field.Camera.size
	}
	c.ShipSpeed, c.MissileOffset = t.ship.Speed, t.playerMissile.Offset
	gun := wire.Weapon{Name: "gun", Levels: []wire.Volley{{Time: t.ship.FireInterval, Shots: []wire.Shot{g.Missiles.gunShot()}}}}
	c.Weapons = append([]wire.Weapon{gun}, c.Weapons...)
	for _, k := range g.Kinds.all {
		c.Kinds = append(c.Kinds, k.info)
	}
	return c
}

// CheckText returns an error that names field unless the catalogue can carry text.
func CheckText(field, text string) error {
	switch {
	case len(text) > limit.TextLength:
		return fmt.Errorf("its %s has %d bytes, and the limit is %d", field, len(text), limit.TextLength)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl):
		return fmt.Errorf("its %s %q must be one line of UTF-8 text", field, text)
	}
	return nil
}
