package enemytest

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/internal/rules/units"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
)

// declared is what the plugins offer for tuning: each kind's numbers and State,
// and every other struct that is passed to ecs.Tune.
type declared struct {
	faults []error  // numbers that lack their unit
	flawed []string // the kinds that have one
	drawn  []string // the kinds that waves draw by weight
}

func declarations(r *game.Rules, plugins []ecs.Plugin) (d declared, err error) {
	look := func(table string, values any) error {
		name := strings.TrimPrefix(table, "enemy.")
		if err := units.Check("", values); err != nil {
			d.faults, d.flawed = append(d.faults, fmt.Errorf("%s: %w", name, err)), append(d.flawed, name)
		}
		if v := reflect.ValueOf(values).Elem(); v.Kind() == reflect.Struct && !slices.Contains(d.drawn, name) {
			if weight := v.FieldByName("Weight"); weight.CanInt() && weight.Int() > 0 {
				d.drawn = append(d.drawn, name)
			}
		}
		return nil
	}
	c := r.Catalogue()
	layout := rules.Layout{Field: c.Field, View: c.View, Forward: c.Forward}
	for _, design := range rules.Among[*game.Design](plugins) {
		layout.Assets = &design.Assets
	}
	base := slices.DeleteFunc(enemy.Builtin(), func(p ecs.Plugin) bool { return !builtIn(r, p.Info().Name) })
	_, err = ecs.New(ecs.Config{Tune: look}, append([]ecs.Plugin{rules.Plugin(layout)}, base...), plugins...)
	return d, err
}

// givesUnits looks at what the kind's hooks pass to the engine, and assign.
func (s subject) givesUnits() error {
	b, err := s.newBout(plan{seed: 1, speed: game.NormalSpeed, count: 3, ships: moving, spare: 15 * fixed.Second})
	if err != nil {
		return err
	}
	watch := &rules.Of(b.world.Engine()).Units
	watch.On = true
	assigned := velocities{last: map[ecs.Entity]fixed.Velocity{}}
	if err := b.run(assigned.note); err != nil {
		return err
	}
	return cmp.Or(watch.Err(), assigned.err())
}

// builtIn reports whether the rules have a kind from the built-in game. A
// game.Design may do without those, and use their names for its own.
func builtIn(rules *game.Rules, kind string) bool {
	return slices.ContainsFunc(enemy.Builtin(), func(p ecs.Plugin) bool { return p.Info().Name == kind }) &&
		slices.ContainsFunc(rules.Catalogue().Kinds, func(k wire.Kind) bool { return k.Name == kind }) &&
		!slices.ContainsFunc(rules.Plugins(), func(p ecs.PluginInfo) bool { return p.Name == kind })
}
