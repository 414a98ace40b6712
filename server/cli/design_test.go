package cli_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/server/cli"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/art"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/hud"
)

func TestADesignsReplayVerifiesAfterItsDefaultsHaveChanged(t *testing.T) {
	design := func(tuning string) *game.Design {
		return &game.Design{Name: "mine", BuiltinWaves: true, Tuning: tuning, Plugins: []ecs.Plugin{
			&enemy.Kind[struct{}]{Name: "basic", Health: 10, Weight: 1, Looks: []enemy.Look{{Shape: "box"}}},
			&hud.Gauge{Name: "bombs", Start: 2},
		}}
	}
	file := filepath.Join(t.TempDir(), "match.replay")
	run := func(d *game.Design, args ...string) {
		var out bytes.Buffer
		if cli.Run(t.Context(), args, &out, &out, d) != 0 {
			t.Fatalf("sortie %v: %s", args, &out)
		}
	}
	run(design("ship.speed = 333\nenemy.basic.speed = 90"), "sim", "--ticks", "900", "--record", file, "--tuning", tuningFile(t, "ship.health = 7"))
	run(design("ship.speed = 111\nwaves.first = 9"), "replay", "verify", file)
}

func TestAProgramWithoutItsFilesDoesNotStart(t *testing.T) {
	var out bytes.Buffer
	status := cli.Run(t.Context(), []string{"systems"}, &out, &out, &art.Music{Name: "theme", File: "theme.ogg"})
	if status != 1 || !strings.Contains(out.String(), `"theme.ogg" is missing`) {
		t.Errorf("status %d: %s", status, &out)
	}
}
