package e2e

import (
	"testing"

	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/systems/hud"
	"github.com/sortie-engine/sortie/systems/ship"
)

func TestTheTallyShowsOnlyOnTheCardOfAFinishedMatch(t *testing.T) {
	t.Parallel()
	own := &hud.Gauge{Name: "own", Label: "<i>Rescued", Tally: true, Read: func(s ship.Ship) int { return 7 * int(s.Player) }}
	s := serveFate(t, hud.Tally, own)
	p := newTab(t).open(link(s.Addr())).start()
	join(t, s, client.Options{Name: "Bo"})
	p.wait(`client.ships().size === 2`)
	if p.holds(`document.body.innerText.toLowerCase().includes("rescued")`) {
		t.Error("the tally shows in play")
	}
	p.wear(winningSkin)
	p.look("tally", `text("panel-title") === "Victory" && getComputedStyle($("panel")).opacity === "1"`)
	p.wait(`/Time \d+:\d\d/.test(text("panel-note"))`)
	for row, want := range map[string]string{".own": "7", ":not(.own)": "14"} {
		got := eval[string](p, `[...$("seats").querySelector("li%s .tally").children].map((figure) => figure.textContent).sort().join()`, row)
		if want = "<i>Rescued " + want + ",Deaths 0,Hits taken 0,Kills 0"; got != want {
			t.Errorf("the tally is %q, want %q", got, want)
		}
	}
}
