package room

import (
	"encoding/json"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/stage"
)

func TestNoReturnIsPromisedInTheLastStage(t *testing.T) {
	rules, err := game.NewRules(&stage.Campaign{Name: "two", Stages: []script.Step{script.Wait(fixed.Second), script.Wait(fixed.Second)}})
	if err != nil {
		t.Fatal(err)
	}
	world, _ := game.New(rules, game.Options{})
	seated(world, 1)
	for range 90 {
		world.Step()
		if revives(world) != (world.Wave() < 2) {
			t.Fatalf("in stage %d a return is promised: %v", world.Wave(), revives(world))
		}
	}
	if world.Wave() != 2 {
		t.Errorf("the match is in stage %d", world.Wave())
	}
}

func TestADeadSeatOfAFormat1RoomStaysDead(t *testing.T) {
	var v vacancies
	world := worldOf(t, "4")
	if err := json.Unmarshal([]byte(`{"Dead":[3],"Wave":0}`), &v); err != nil {
		t.Fatal(err)
	}
	if id := v.fill(world, 4, false); id != 3 || world.Alive(3) || v.anyDead(world) {
		t.Errorf("seated player %d, with %+v left", id, v)
	}
}
