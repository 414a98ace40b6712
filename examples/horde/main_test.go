package main

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/sortie-engine/sortie/examples/horde/hive"
	"github.com/sortie-engine/sortie/server/cli"
)

func TestBotsWinOnEasyWithinFiveMinutes(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays the whole game")
	}
	var out, log bytes.Buffer
	if cli.Run(t.Context(), []string{"sim", "--players", "2", "--choose", "difficulty=Easy", "--json"}, &out, &log, hive.Game) != 0 {
		t.Fatal(log.String())
	}
	var report struct{ Won, Ticks int }
	if err := json.Unmarshal(out.Bytes(), &report); err != nil || report.Won != 1 || report.Ticks > 5*60*60 {
		t.Errorf("the report is %s (%v), want one match won", out.String(), err)
	}
}
