package enemy_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
)

func witch(phases ...enemy.Phase) *enemy.Kind[struct{}] {
	return &enemy.Kind[struct{}]{Name: "witch", Boss: "The Witch", HealthPerPlayer: 10, Score: 7, Looks: gt.Box, Phases: phases}
}

var twoCards = witch(
	enemy.Phase{
		Title: "First", Health: 100, Limit: 5 * fixed.Second, Bonus: 1000, Intro: script.Wait(fixed.Second),
		Script: script.Loop(script.Fire(&bullet.Kind{Name: "hex"}, script.Heading(fixed.Right)), script.Wait(fixed.Second/2)),
	},
	enemy.Phase{Title: "Last", Health: 200, Limit: 2 * fixed.Second, Bonus: 20_000},
)

type duel struct {
	gt.Arena
	boss ecs.Entity
}

func newDuel(t *testing.T, players int, tuning string) duel {
	a := gt.New(t, players, tuning, twoCards)
	return duel{a, a.Spawn("witch", 900, 900)}
}

// shown is what a client sees of the fight.
func (d duel) shown() string {
	e := d.All("witch")[0]
	return fmt.Sprintf("phase %d, %d of %d, %d s", e.Fight().Phase, e.Health, e.Values[wire.ValueFullHealth], e.Fight().Seconds)
}

func (d duel) scores() (all []int) {
	for _, s := range d.Game.Ships() {
		all = append(all, s.Score)
	}
	return all
}

func TestPhasesAreFoughtInTurn(t *testing.T) {
	d := newDuel(t, 1, "")
	d.Run(50)
	d.Game.Damage(d.boss, 30, 1)
	gt.Equal(t, "in the intro the fight", d.shown(), "phase 0, 110 of 110, 5 s")
	d.Run(80)
	d.Game.Damage(d.boss, 30, 1)
	gt.Equal(t, "after it the fight", d.shown(), "phase 0, 80 of 110, 4 s")
	gt.Equal(t, "the bullets", len(d.All("hex")), 3)

	d.Game.Damage(d.boss, 5000, 1)
	d.Game.Damage(d.boss, 5000, 1)
	gt.Equal(t, "after two great blows in a tick the fight", d.shown(), "phase 1, 210 of 210, 2 s")
	d.Run(60)
	gt.Equal(t, "the first phase's bullets", len(d.All("hex")), 0)
	d.Game.Damage(d.boss, 210, 1)
	gt.Equal(t, "it outlives its last phase", d.Has(d.boss), false)
	gt.Equal(t, "the score", d.Player(1).Score, 21_007)
}

func TestPhasesThatRunOutGiveNothingAtAnySpeed(t *testing.T) {
	for _, speed := range []int{50, 100, 200} {
		d := newDuel(t, 1, "")
		d.SetSpeed(speed)
		d.Run(470 * 100 / speed)
		gt.Equal(t, "the fight", d.shown(), "phase 1, 210 of 210, 1 s")
		d.Run(20 * 100 / speed)
		gt.Equal(t, "it outlives its time", d.Has(d.boss), false)
		gt.Equal(t, "the score", d.Player(1).Score, 0)
	}
}

func TestABonusIsForThoseWhoLivedThroughAllOfItUnhurt(t *testing.T) {
	d := newDuel(t, 4, "game.seats = 5\n")
	d.Game.Damage(d.Player(1).Entity, 1, 0) // in the intro, which costs nothing
	d.Run(70)
	d.Game.Damage(d.Player(2).Entity, 1, 0)
	enemy.Forfeit(d.Engine(), 3)
	_, err := d.AddPlayer(200)
	gt.Must(t, err)
	d.Step()
	gt.Equal(t, "those who can win it", d.All("witch")[0].Fight().Unhurt, 0b01001)

	save, err := d.Save(nil)
	gt.Must(t, err)
	d = newDuel(t, 0, "game.seats = 5\n")
	_, err = d.Load(save)
	gt.Must(t, err)
	d.boss = d.Game.Kind("witch").Tables()[len(d.Game.Kind("witch").Tables())-1].Entities()[0]
	d.Game.Damage(d.boss, 5000, 2)
	gt.Equal(t, "the scores", fmt.Sprint(d.scores()), "[1000 0 0 1000 0]")
	d.Step()
	d.Game.Damage(d.boss, 5000, 2)
	gt.Equal(t, "the scores after the next", fmt.Sprint(d.scores()), "[21000 20007 20000 21000 20000]")
}

func TestPhasesAreTunedOneByOneOrAllAtOnce(t *testing.T) {
	gt.Equal(t, "the fight", newDuel(t, 1, "[enemy.witch.phase1]\nhealth = 40\nlimit = 9").shown(), "phase 0, 50 of 50, 9 s")
	gt.Equal(t, "the fight", newDuel(t, 1, "enemy.witch.health = 150").shown(), "phase 0, 60 of 60, 5 s")
}

func TestMistakesInPhasesAreNamed(t *testing.T) {
	good := enemy.Phase{Health: 1}
	healthy, nameless := witch(good), witch(good)
	healthy.Health, nameless.Boss = 5, ""
	for want, k := range map[string]ecs.Plugin{
		"in Phases[1], the Health": witch(good, enemy.Phase{}),
		"in Phases[0], the Limit":  witch(enemy.Phase{Health: 1, Limit: 30}),
		"in Phases[0], the Bonus":  witch(enemy.Phase{Health: 1, Bonus: -1}),
		"Title":                    witch(enemy.Phase{Health: 1, Title: string(make([]byte, 201))}),
		"phase_test.go":            witch(enemy.Phase{Health: 1, Script: script.Loop()}),
		"the limit is 32":          witch(slices.Repeat([]enemy.Phase{good}, 33)...),
		"their own Health":         healthy,
		"needs a Boss":             nameless,
	} {
		_, err := game.NewRules(k)
		gt.Says(t, err, "witch", want)
	}
}
