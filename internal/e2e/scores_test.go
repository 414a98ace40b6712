package e2e

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/choice"
)

// contest is won at once, with 1,000 points times the number of one's skin.
func contest() *game.Design {
	difficulty := &choice.Option{Name: "difficulty", Label: "Difficulty", Values: []string{"Easy", "Normal", "<b>Hard"}, Default: "Normal"}
	judge := ecs.NewPlugin("judge", 1, func(w *ecs.World) {
		g := systems.Of(w)
		w.AddSystem(ecs.System{Name: "judge", Stage: ecs.Waves, Run: func(*ecs.Rand) {
			if s, ok := g.Ship(1); ok && w.Tick() == 6 {
				s.Score = 1000 * int(s.Look)
				g.Win()
			}
		}})
	})
	return &game.Design{Name: "contest", Plugins: []ecs.Plugin{difficulty, judge}, BestScores: &game.BestScores{By: []*choice.Option{difficulty}}}
}

func TestBestScoresOnTheMenuAndAfterAMatch(t *testing.T) {
	t.Parallel()
	needChromium(t)
	s := serveAs(t, server.Config{Rules: gametest.Rules(t, "", contest())})
	for skin, name := range map[int]string{6: "<i>Bo", 5: "María de los Ángeles Fer"} {
		c, err := client.Dial(t.Context(), s.Addr(), client.Options{Pin: s.Pin(), Name: name, Skin: skin})
		if err != nil {
			t.Fatal(err)
		}
		c.PrepareReady(true)
		eventually(t, "the match is over", func() bool { return c.Mode() == wire.GameOver })
		_ = c.Close()
	}
	const rows = `[...$("best-rows").children].map((row) => row.textContent).join()`

	p := newTab(t).open("http://" + s.Addr())
	p.wait(`shown("best") && text("best-table") === "Normal" && ` + rows + `.startsWith("1<i>Bowon6,000,2Mar")`)
	p.look("scores-menu", "true")
	p.click("best-next")
	p.wait(`text("best-table") === "<b>Hard" && ` + rows + ` === "No score yet"`)

	p.open(link(s.Addr())).wait(`shown("panel") && shown("best") && text("best-table") === "Normal"`)
	p.click("confirm")
	p.wait(`text("record") === "Rank 3 · Best score: 6,000" && $("best-rows").querySelector(".own").textContent === "3Adawon1,000"`)
	p.look("scores-victory", `getComputedStyle($("panel")).opacity === "1"`)
	p.stroke("ArrowLeft")
	p.wait(`!shown("best") && text("options").includes("Easy")`)
	p.click("confirm")
	p.wait(`text("record") === "A new best score!" && text("best-table") === "Easy"`)
}
