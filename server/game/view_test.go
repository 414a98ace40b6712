package game_test

import (
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
	"github.com/sortie-engine/sortie/systems/ship"
	"github.com/sortie-engine/sortie/systems/stage"
)

func arena(t *testing.T, tuning string, players int, plugins ...ecs.Plugin) gt.Arena {
	t.Helper()
	d := &game.Design{Field: fixed.Pixels(4000, 3000), View: fixed.Pixels(1600, 900), Plugins: plugins}
	return designed(t, d, "ship.speed = 600\n"+tuning, players)
}

func TestTheCameraFollowsAShipToTheEdge(t *testing.T) {
	a := arena(t, "", 1)
	gt.Equal(t, "the first view", a.Game.View().Min, fixed.Pixels(1200, 1050))
	gt.Equal(t, "the start", a.Player(1).Center(), fixed.Pixels(2000, 1500))
	a.Hold(1, wire.Right)
	a.Run(90)
	if lag := a.Player(1).Center().X - a.Game.View().Center().X; lag < 79*fixed.Pixel || lag > 81*fixed.Pixel {
		t.Errorf("at 600 px/s the camera lags by %v, want 80 px", lag)
	}
	a.Hold(1, wire.Right|wire.Up)
	a.Run(400)
	gt.Equal(t, "the ship's corner", a.Player(1).Pos, fixed.Pixels(4000-64, 0))
	catalogue := a.Rules().Catalogue()
	if off := catalogue.ViewAt(a.Readings()).Min.Sub(fixed.Pixels(2400, 0)); !off.Shorter(fixed.Pixels(2, 0)) {
		t.Errorf("clients are told of a view %v from the field's corner", off)
	}
	gt.Equal(t, "a tuned start", arena(t, "game.view_start = [0, 1000]", 1).Game.View().Min, fixed.Pixels(0, 550))
}

func TestEveryLivingShipStaysInTheView(t *testing.T) {
	a, rng := arena(t, "", 3, &ship.Lives{Count: 1000, Respawn: fixed.Second}), ecs.NewRand(1, "test")
	widest := fixed.Length(0)
	for tick := range 6000 {
		id := wire.PlayerID(ecs.Between(rng, 1, 4))
		switch s, seated := a.Game.Ship(id); {
		case !seated && tick > 1000:
			gt.Must(t, a.AddPlayerAs(9, id))
		case !seated:
		case tick%40 == 0:
			a.Hold(id, wire.Keys(ecs.Between(rng, 0, 15)))
		case tick%500 == 7:
			a.Game.Damage(s.Entity, 1000, 0)
		case tick%700 == 9: // a plugin throws it across the field
			s.Pos = fixed.Pixels(ecs.Between(rng, 0, 3900), ecs.Between(rng, 0, 2900))
		}
		a.Step()
		view := a.Game.View()
		for _, s := range a.Game.Ships() {
			if s.Alive() && view.Keep(s.Pos, s.Size) != s.Pos {
				t.Fatalf("in tick %d, ship %d at %v is outside the view %v", tick, s.Player, s.Pos, view)
			}
			widest = max(widest, s.Pos.X-a.Player(1).Pos.X, a.Player(1).Pos.X-s.Pos.X)
		}
		if field := (fixed.Rect{Max: a.Game.Field()}); field.Union(view) != field {
			t.Fatalf("in tick %d the view %v is off the field", tick, view)
		}
	}
	if widest < 1536*fixed.Pixel {
		t.Errorf("the ships were at most %v apart, and never held back", widest)
	}
}

func TestShipsThatPullApartStopAtTheViewsEdges(t *testing.T) {
	a := arena(t, "", 2)
	a.Hold(1, wire.Left)
	a.Hold(2, wire.Right)
	a.Run(300)
	gt.Equal(t, "the gap", a.Player(2).Pos.X-a.Player(1).Pos.X, (1600-64)*fixed.Pixel)
	gt.Equal(t, "the view's left", a.Game.View().Min.X, a.Player(1).Pos.X)

	twin, changes, err := game.Load(a.Rules(), save(t, a.World))
	gt.Must(t, err)
	gt.Equal(t, "changes on loading", len(changes), 0)
	a.Game.Damage(a.Player(1).Entity, 1000, 0)
	before := a.Game.View().Min.X
	a.Step()
	if step := a.Game.View().Min.X - before; step <= 0 || step > 90*fixed.Pixel {
		t.Errorf("after a death the camera moved by %v", step)
	}
	gt.Must(t, a.CopyFrom(twin))
	gt.Equal(t, "the view of a saved world", a.Game.View().Min.X, before)
}

func TestOnScreenMeansInTheView(t *testing.T) {
	gun := &enemy.Kind[struct{}]{Name: "gun", Health: 1, Looks: gt.Box, ShotEvery: fixed.Second}
	for at, fires := range map[[2]int]bool{{2500, 1100}: true, {2900, 1100}: false, {1100, 1100}: false, {2500, 900}: false, {2500, 2000}: false} {
		a := arena(t, "", 1, gun)
		e := a.Spawn("gun", at[0], at[1])
		a.Run(70)
		if on, fired := a.Enemy(e).OnScreen(), len(a.All("enemy-missile")) > 0; on != fires || fired != fires {
			t.Errorf("at %v an enemy is OnScreen: %v, and has fired: %v", at, on, fired)
		}
	}
}

func TestBirthsAreAheadOfTheViewWhereverItHasGone(t *testing.T) {
	post := &enemy.Kind[struct{}]{Name: "post", Health: 1, Looks: gt.Box}
	a := arena(t, "", 1, gt.Rock, &stage.Campaign{Name: "trip", Stages: []script.Step{
		script.Seq(script.Wait(5*fixed.Second), script.Spawn(post), script.Wait(60*fixed.Second)),
	}})
	a.Game.Schedule(a.Game.Kind("rock"), a.Game.Birthplace(100*fixed.Pixel), 5*fixed.Second)
	a.Game.Schedule(a.Game.Kind("rock"), fixed.Pixels(3900, 50), 6*fixed.Second)
	a.Hold(1, wire.Left|wire.Down)
	a.Run(60)
	a.Hold(1, 0)
	a.Run(260)
	near := func(what string, got, want fixed.Vec) {
		if !got.Sub(want).Shorter(fixed.Pixels(2, 0)) {
			t.Errorf("%s is at %v, want %v", what, got, want)
		}
	}
	near("the view", a.Game.View().Min, fixed.Pixels(600, 1650))
	near("what was scheduled", a.All("rock")[0].Pos, fixed.Pixels(2230, 1750))
	near("what the stage spawned", a.All("post")[0].Pos, fixed.Pixels(2210, 2080))
	a.Run(60)
	near("what was scheduled at a place", a.All("rock")[1].Pos, fixed.Pixels(3900, 50))
}

func TestBuiltinEnemiesDoNotJumpWhereverTheViewIs(t *testing.T) {
	d := &game.Design{Field: fixed.Pixels(4000, 3000), View: fixed.Pixels(1600, 900), BuiltinEnemies: true}
	for _, kind := range []string{"basic", "fast", "tracker", "zigzag", "bomber"} {
		a := designed(t, d, "game.view_start = [2000, 3000]", 1)
		e := a.Spawn(kind, 2700, 2800)
		a.Run(3)
		if y := a.Enemy(e).Pos.Y; y < 2700*fixed.Pixel || y > 2900*fixed.Pixel {
			t.Errorf("a %s that is born at a height of 2800 px is at %v", kind, y)
		}
	}
}
