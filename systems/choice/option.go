// Package choice lets players choose. An Option is set by the host before a match,
// as a difficulty is. An Offer has each player pick a card during one, and Continue
// is the offer to play on after the last life. A pointer to any of them is a plugin.
//
// The page shows them, and the Go client and the bots of sim can answer them.
// Answers are inputs, so replays and stored rooms have them. docs/choices.md is the guide.
package choice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// An Option is a setting that the host chooses in the lobby, or after a match for
// the next. It never changes during a match. The flag --choose presets it.
type Option struct {
	// Name is up to 25 lower-case letters, digits, '-' and '_'. It is required.
	Name string
	// Label is what players read: the Name if it is empty.
	Label string
	// Values are the 1 to 63 that it can have. None has a comma in it.
	Values []string
	// Default is its value until the host chooses: the first if it is empty.
	Default string

	_ struct{}
}

// Info implements ecs.Plugin.
func (o *Option) Info() ecs.PluginInfo { return ecs.PluginInfo{Name: pluginName(o.Name)} }

func pluginName(name string) string {
	return rules.PluginName(strings.TrimSuffix(wire.QuestionPrefix, "-"), name)
}

// Install implements ecs.Plugin.
func (o *Option) Install(w *ecs.World) {
	initial := slices.Index(o.Values, o.Default)
	if initial < 0 && o.Default != "" {
		panic(fmt.Errorf("its Default %q is not one of its Values", o.Default))
	}
	for _, value := range o.Values {
		if strings.Contains(value, ",") {
			panic(fmt.Errorf("its value %q has a comma, which separates options on a command line", value))
		}
	}
	rules.Of(w).Choices.DeclareOption(o, o.Name, cmp.Or(o.Label, o.Name), o.Values, max(initial, 0))
}

// In returns the index among the Values of the one that a match has. Call it from
// a hook or a system: while plugins are being installed it is still the default.
func (o *Option) In(w *ecs.World) int {
	in, ok := rules.Lookup[rules.Option](w, o) // with Find, a hook's Pick(…).In(w) would allocate
	if !ok {
		panic(rules.Missing(pluginName(o.Name)))
	}
	return in.Value
}

// Pick returns a number that depends on the option: one for each of its Values, in
// their order. Steps of a script take it in place of a count.
func (o *Option) Pick(numbers ...int) Picked[int] { return Pick(o, numbers...) }

// Pick is Option.Pick for any type. Steps and their options take the result in
// place of a time, a speed or an angle: Wait(choice.Pick(Difficulty, slow, quick)).
func Pick[T any](o *Option, values ...T) Picked[T] { return Picked[T]{o, values} }

// Picked is a value that depends on an option.
type Picked[T any] struct {
	Option *Option
	// Values has one for each of the option's.
	Values []T
}

// In returns the value that a match has. The option must be among the game's plugins.
func (p Picked[T]) In(w *ecs.World) T {
	if len(p.Values) != len(p.Option.Values) {
		panic(fmt.Errorf("the option %q has %d Values, and Pick is given %d", p.Option.Name, len(p.Option.Values), len(p.Values)))
	}
	return p.Values[p.Option.In(w)]
}
