package api_test

import (
	"go/types"
	"slices"
	"strings"
	"testing"
)

// frozen holds the structs that programs may write without the names of their
// fields, with the number of those. One more would break such a program.
var frozen = map[string]int{
	// Release 1 promised these as they are.
	"components.Body": 3, "components.Display": 3, "components.Flight": 6, "components.Hull": 1,
	"components.Missile": 3, "components.Motion": 1, "components.Pilot": 5,

	"net/client.ModeChange": 2, "net/client.Msg": 3, "net/client.Notice": 2, "net/client.RefusedError": 2,
	"net/client.Report": 2, "net/client.Room": 8, "net/client.Stats": 14, "net/client.View": 9,

	"net/wire.Catalogue": 8, "net/wire.Entity": 8, "net/wire.Seat": 5,

	"server/game.Ship": 7, "server/game.SystemInfo": 2,

	"systems.EnemyDestroyed": 5, "systems.EnemySpawned": 2, "systems.MissileDestroyed": 3, "systems.PlayerDamaged": 3,
	"systems.PlayerDied": 2, "systems.Ship": 5, "systems.WaveBegan": 1, "systems/enemy.Hit": 2,

	// A point has two sides for good.
	"ecs/fixed.Vec": 2, "ecs/fixed.Velocity": 2,
}

func TestStructsCanGrow(t *testing.T) {
	open := map[string]int{}
	for _, p := range publicPackages(t) {
		for _, name := range p.Scope().Names() {
			object, ok := p.Scope().Lookup(name).(*types.TypeName)
			if !ok || !object.Exported() || object.IsAlias() {
				continue
			}
			s, ok := object.Type().Underlying().(*types.Struct)
			if ok && !slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !f.Exported() }) {
				open[strings.TrimPrefix(p.Path(), module)+"."+name] = s.NumFields()
			}
		}
	}
	for name, fields := range open {
		if _, ok := frozen[name]; !ok {
			t.Errorf("%s could never have more than %d fields: give it one that is `_ struct{}`", name, fields)
		}
	}
	for name, fields := range frozen {
		if open[name] != fields {
			t.Errorf("%s must keep its %d fields, all exported: programs may list them without names", name, fields)
		}
	}
}
