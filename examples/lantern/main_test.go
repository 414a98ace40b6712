package main

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/sortie-engine/sortie/examples/lantern/festival"
	"github.com/sortie-engine/sortie/server/cli"
)

func TestBotsWinOnEasyAndLoseOnLunatic(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays the whole game")
	}
	for rank, want := range map[string]struct{ Won, Lost int }{"Easy": {1, 0}, "Lunatic": {0, 1}} {
		var out, log bytes.Buffer
		args := []string{"sim", "--players", "2", "--choose", "rank=" + rank, "--ticks", "18000", "--json"}
		if cli.Run(t.Context(), args, &out, &log, festival.Game) != 0 {
			t.Fatal(log.String())
		}
		var got struct{ Won, Lost int }
		if err := json.Unmarshal(out.Bytes(), &got); err != nil || got != want {
			t.Errorf("on %s the report is %s (%v), want %+v", rank, out.String(), err, want)
		}
	}
}
