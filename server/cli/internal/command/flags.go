package command

import (
	"math"
	"strings"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
)

// startFlags say how each match begins, for serve and sim.
type startFlags struct {
	Spawn        string   `placeholder:"KIND" help:"Put this kind on the screen at once, and again when none is left."`
	Wave         int      `aliases:"stage" placeholder:"N" help:"Begin each match with this wave, at once. For a campaign, also spelt --stage."`
	Choose       []string `placeholder:"OPTION=VALUE" help:"Set one of the game's options, such as its difficulty. A room's host can change it."`
	Invulnerable bool     `help:"Ships take no damage."`
}

func (f startFlags) options(seed uint64) game.Options {
	return game.Options{Seed: seed, Spawn: f.Spawn, Wave: f.Wave, Invulnerable: f.Invulnerable, Choices: strings.Join(f.Choose, ",")}
}

// within returns a usage error unless a flag's value is in its range, as NaN is not.
func within[T int | float64](flag string, n, low, high T) error {
	if n >= low && n <= high {
		return nil
	}
	return usagef("%s is %v, and must be %v to %v", flag, n, low, high)
}

func inUnits[T ~int64](n float64, unit T) T { return T(math.Round(n * float64(unit))) }

func seconds(flag *float64) *fixed.Duration {
	if flag == nil {
		return nil
	}
	return new(inUnits(*flag, fixed.Second))
}

func orZero[T any](flag *T) (value T) {
	if flag == nil {
		return value
	}
	return *flag
}
