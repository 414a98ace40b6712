package rules

// These declare how ships fly. They panic at a mistake, as an Install does.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/net/wire"
)

// The range of an Accel or a Drag that is not zero, in each second.
const (
	minAccel = 5 * fixed.PixelPerSecond
	maxAccel = 100_000 * fixed.PixelPerSecond
)

// SetControls sets the game's controls.
func (r *Gear) SetControls(c wire.Controls) {
	for i, rate := range [...]fixed.Speed{c.Accel, c.Drag} {
		if rate != 0 && (rate < minAccel || rate > maxAccel) {
			panic(fmt.Errorf("its Controls.%s must be 0, or 5 to 100,000 px/s in each second, as in 900 * fixed.PixelPerSecond", [...]string{"Accel", "Drag"}[i]))
		}
	}
	if c.Drag != 0 && c.Accel == 0 {
		panic(errors.New("its Controls have a Drag and no Accel, without which a ship stops at once"))
	}
	if c.Turn != 0 && (c.Turn < fixed.Degree || c.Turn > 100*fixed.Turn) {
		panic(errors.New("its Controls.Turn must be 0, or 1 to 36,000° in a second, as in 240 * fixed.Degree"))
	}
	if c.Wrap && r.game.Field.Camera != nil {
		panic(errors.New("its Controls.Wrap needs the whole field on screen: leave out View"))
	}
	r.claimKeys("Fire", "Controls.Fire", c.Fire)
	r.game.Declared.Controls = c
}

// AddStance declares a stance, whose button has been declared.
func (r *Gear) AddStance(s wire.Stance) {
	all := r.game.Declared.Stances
	if len(all) == limit.Stances {
		panic(fmt.Errorf("a game has at most %d stances", limit.Stances))
	}
	all = append(all, s)
	slices.SortStableFunc(all, func(a, b wire.Stance) int { return int(a.Key) - int(b.Key) })
	most := fixed.One
	for _, s := range all {
		most = fixed.Scale(most, max(s.Speed, fixed.One))
		if most > maxStances {
			panic(errors.New("the Speeds of the game's stances and buttons multiply to more than 10,000"))
		}
	}
	r.game.Declared.Stances = all
}

// maxStances is the most by which all stances together scale a speed.
const maxStances = 10_000 * fixed.One
