package script

import (
	"maps"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/choice"
	"github.com/sortie-engine/sortie/systems/script/internal/flow"
	"github.com/sortie-engine/sortie/systems/ship"
)

// Where a step or an option takes one of these, it takes a plain number or one that
// depends on the host's option, as Difficulty.Pick(4, 6, 10) does. The int is for 0.
type (
	aCount interface{ int | choice.Picked[int] }
	aTime  interface {
		int | fixed.Duration | choice.Picked[fixed.Duration]
	}
	aSpeed interface {
		int | fixed.Speed | choice.Picked[fixed.Speed]
	}
	anAngle interface {
		int | fixed.Angle | choice.Picked[fixed.Angle]
	}
	aRatio interface {
		int | fixed.Ratio | choice.Picked[fixed.Ratio]
	}
)

// By runs one of the steps: the first if the host chose the option's first value, and so on.
func By(option *choice.Option, steps ...Step) Step {
	if err := checkPicked("By", choice.Pick(option, steps...)); err != nil {
		return Step{flow.Mistake(err)}
	}
	node := flow.Choose(func(r *flow.Run) int { return option.In(r.World) }, apart(steps)...)
	node.Include(&flow.Node{Needs: []ecs.Plugin{option}})
	return Step{node}
}

// Ask deals each player a hand of an offer's cards, and ends when all have picked
// one, or their time is up.
func Ask(offer *choice.Offer) Step {
	if offer == nil {
		return mistake("Ask is given no offer")
	}
	deal := Call(func(a Actor) {
		for s := range ship.All(a.World()) {
			offer.Ask(s)
		}
	}, offer)
	return Seq(deal, Until(When(func(a Actor) bool { return !offer.Open(a.World()) })))
}

func checkPicked[T any](what string, p choice.Picked[T]) error {
	if p.Option == nil {
		return located("%s is given no option to go by", what)
	}
	if len(p.Values) != len(p.Option.Values) || len(p.Values) == 0 {
		return located("the option %q has %d Values, and %s is given %d", p.Option.Name, len(p.Option.Values), what, len(p.Values))
	}
	return nil
}

// picks are the values of the options for which one variant of a step is being built.
type picks struct {
	values map[*choice.Option]int
	// open is an option that the step turned out to depend on, and that has no value here.
	open *choice.Option
	err  error
}

// picking builds a step once for each value of the options that its numbers depend
// on. So every variant is checked at start-up, and a plain number costs nothing.
func picking(build func(p *picks) Step) Step { return variants(map[*choice.Option]int{}, build) }

func variants(values map[*choice.Option]int, build func(p *picks) Step) Step {
	p := &picks{values: values}
	step := build(p)
	if p.err != nil {
		return Step{flow.Mistake(p.err)}
	}
	if p.open == nil {
		return step
	}
	steps := make([]Step, len(p.open.Values))
	for i := range steps {
		with := maps.Clone(values)
		with[p.open] = i
		steps[i] = variants(with, build)
	}
	return By(p.open, steps...)
}

// value returns what a number is in the variant that is being built.
func value[T ~int | ~int64](p *picks, number any) T {
	picked, ok := number.(choice.Picked[T])
	if !ok {
		return each[T](number)[0]
	}
	if err := checkPicked("Pick", picked); err != nil {
		p.err = err
		return 0
	}
	i, known := p.values[picked.Option]
	if !known {
		p.open = picked.Option
	}
	return picked.Values[i]
}

// each returns every value that a number can have.
func each[T ~int | ~int64](number any) []T {
	switch n := number.(type) {
	case choice.Picked[T]:
		return n.Values
	case int:
		return []T{T(n)}
	}
	return []T{number.(T)}
}

// checkEach returns the first mistake among the values that a number can have.
func checkEach[T ~int | ~int64](what string, number any, check func(string, T) error) error {
	for _, x := range each[T](number) {
		if err := check(what, x); err != nil {
			return err
		}
	}
	return nil
}

// configured builds a step from its options, in each of their variants.
func configured(step string, u use, options []Option, build func(s *settings) Step) Step {
	return picking(func(p *picks) Step {
		s, err := gather(p, step, u, options)
		if err != nil {
			return Step{flow.Mistake(err)}
		}
		return build(s)
	})
}
