package main

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/sortie-engine/sortie/examples/campaign/starfall"
	"github.com/sortie-engine/sortie/server/cli"
)

func TestBotsPlayTheLastStageToItsEnding(t *testing.T) {
	var out, log bytes.Buffer
	args := []string{"sim", "--players", "4", "--stage", "3", "--invulnerable", "--ticks", "30000", "--json"}
	if cli.Run(t.Context(), args, &out, &log, starfall.Game) != 0 {
		t.Fatal(log.String())
	}
	var report struct{ Won, Lost int }
	if err := json.Unmarshal(out.Bytes(), &report); err != nil || report.Won != 1 || report.Lost != 0 {
		t.Errorf("the report is %s (%v), want one match won", out.String(), err)
	}
}
