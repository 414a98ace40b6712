package client_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest/hazards"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

func TestAheadForeseesBulletsAndBeams(t *testing.T) {
	const delay = 14
	for _, scene := range hazards.Scenes {
		if strings.HasPrefix(scene.Name, "enemies") || strings.Contains(scene.Name, "between") {
			continue
		}
		w, err := scene.World()
		if err != nil {
			t.Fatal(err)
		}
		catalogue := w.Rules().Catalogue()
		var views []*client.View
		for range hazards.Ticks {
			w.Step()
			views = append(views, &client.View{Tick: w.Tick(), Catalogue: &catalogue, Entities: rules.Of(w.Engine()).Scene.Entities(nil)})
		}
		var worst fixed.Length
		compared := 0
		for i, view := range views[:len(views)-delay] {
			ahead, later := view.Ahead(delay), views[i+delay]
			for _, e := range view.Entities {
				if view.Kind(e).Role != wire.RoleEnemyMissile || !e.Beam && e.Pace != 0 && e.Course.Age == 0 { // its script has yet to run
					continue
				}
				got, foreseen := find(ahead, e.ID)
				want, there := find(later, e.ID)
				if there && !foreseen || e.Beam && foreseen != there || there && got.Look != want.Look {
					t.Fatalf("%s: at tick %d, %+v is foreseen as %+v", scene.Name, i, want, got)
				}
				if there {
					compared++
					_, gotEnd := got.Ends()
					_, wantEnd := want.Ends()
					worst = max(worst, got.Pos.Sub(want.Pos).Len(), gotEnd.Sub(wantEnd).Len())
				}
			}
		}
		if compared < 100 || worst > fixed.Length(scene.Slack)*fixed.Pixel {
			t.Errorf("%s: %d were foreseen up to %v off", scene.Name, compared, worst)
		}
	}
}

func find(v *client.View, id uint32) (wire.Entity, bool) {
	if i := slices.IndexFunc(v.Entities, func(e wire.Entity) bool { return e.ID == id }); i >= 0 {
		return v.Entities[i], true
	}
	return wire.Entity{}, false
}
