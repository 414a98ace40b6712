package enemy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs/fixed"
	gt "github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/enemy"
)

type none = struct{}

// kind returns a still enemy named "mine", with changes.
func kind[S any](change func(k *enemy.Kind[S])) *enemy.Kind[S] {
	k := &enemy.Kind[S]{Name: "mine", Health: 30, Looks: gt.Box}
	change(k)
	return k
}

func TestHeightIsClampedTo0And1040(t *testing.T) {
	a := gt.New(t, 0, "", kind(func(k *enemy.Kind[none]) { k.Unclamped = true }))
	top, bottom, free := a.Spawn("rock", 500, -1), a.Spawn("rock", 500, 1041), a.Spawn("mine", 500, -1)
	a.Step()
	gt.Equal(t, "the heights", [3]fixed.Length{a.Enemy(top).Pos.Y, a.Enemy(bottom).Pos.Y, a.Enemy(free).Pos.Y}, [3]fixed.Length{0, 1040 * px, -px})
}

func TestAnEnemyEscapesPastMinus40OrWellOutside(t *testing.T) {
	for last, direction := range map[fixed.Vec]fixed.Angle{
		fixed.Pixels(-40, 500): fixed.Left, fixed.Pixels(2920, 500): fixed.Right,
		fixed.Pixels(500, -1040): fixed.Up, fixed.Pixels(500, 2080): fixed.Down,
	} {
		a := gt.New(t, 0, "", kind(func(k *enemy.Kind[none]) {
			k.Unclamped, k.Died = true, func(enemy.Enemy, *none) { t.Error("an escape ran Died") }
		}))
		e := a.Spawn("mine", 0, 0)
		a.Enemy(e).Pos, a.Enemy(e).Velocity = last.Sub(direction.Vec(px)), direction.Velocity(60*pps)
		a.Step()
		gt.Equal(t, "being there at the limit", a.Has(e), true)
		a.Step()
		gt.Equal(t, "being there past it", a.Has(e), false)
		event := gt.Events[systems.EnemyDestroyed](a)[0]
		gt.Equal(t, "the event being an escape", event.Enemy == e && !event.Killed, true)
	}
}

func TestAShotDueOffScreenWaits(t *testing.T) {
	a := gt.New(t, 0, "")
	entering, leaving := a.Spawn("basic", 1950, 300), a.Spawn("basic", 2, 700)
	a.Enemy(entering).Reload, a.Enemy(leaving).Reload = 0, 0
	a.Run(15)
	gt.Equal(t, "x", a.Enemy(entering).Pos.X, 1920*px)
	gt.Equal(t, "shots from x = 0 and x = 1920", len(a.All("enemy-missile")), 0)
	gt.Equal(t, "the leaver's reload", a.Enemy(leaving).Reload, 0)
	gt.Equal(t, "shots on entering", len(shots(a)), 1)
	gt.Equal(t, "the time to the next", a.Enemy(entering).Reload, 2500*fixed.Millisecond)
}

func TestAnEnemyAgesMovesIsClampedAndThenFires(t *testing.T) {
	var seen []string
	note := func(hook string) func(enemy.Enemy, *none) {
		return func(e enemy.Enemy, _ *none) {
			seen = append(seen, fmt.Sprint(hook, " ", int(e.Age), e.Pos.X.Pixels(), e.Pos.Y.Pixels()))
		}
	}
	a := gt.New(t, 0, "", kind(func(k *enemy.Kind[none]) {
		k.Speed, k.ShotEvery, k.Born, k.Move, k.Fire, k.Died = 60*pps, fixed.Second/60, note("born"), note("move"), note("fire"), note("died")
	}))
	e := a.Spawn("mine", 500, -7)
	a.Step()
	a.Enemy(e).Health = 0
	a.Step()
	gt.Equal(t, "the hooks", strings.Join(seen, ", "), "born 0 500 -7, move 100 499 -7, fire 100 499 0, move 200 498 0, died 200 498 0")
}

func TestHitDecidesTheDamage(t *testing.T) {
	type shield struct{ Left int }
	a := gt.New(t, 1, "", kind(func(k *enemy.Kind[shield]) {
		k.Health, k.State = 5000, shield{20}
		k.Hit = func(_ enemy.Enemy, s *shield, hit enemy.Hit) int {
			gt.Equal(t, "the player", hit.Player, 1)
			s.Left -= hit.Damage
			return -s.Left
		}
	}))
	e := a.Spawn("mine", 500, 500)
	for _, want := range []int{5000, 4990} {
		a.PlayerMissile(1, fixed.Pixels(510, 510), 0)
		a.Step()
		gt.Equal(t, "the health", a.Enemy(e).Health, want)
	}
}

func TestAChainOfBlastsKillsEachOnce(t *testing.T) {
	a := gt.New(t, 1, "", kind(func(k *enemy.Kind[none]) {
		k.Score = 1
		k.Died = func(e enemy.Enemy, _ *none) {
			for other := range e.Game().Flight.All() {
				e.Game().Damage(other, 100, 1)
			}
		}
	}))
	for i := range 5 {
		a.Spawn("mine", 500+i, 500)
		a.PlayerMissile(1, fixed.Pixels(510, 510), 0)
	}
	a.Step()
	gt.Equal(t, "the score", a.Player(1).Score, 5)
	gt.Equal(t, "missiles left", len(a.All("player-missile")), 3)
}

func TestARunawaySpawnerMeetsTheEntityLimit(t *testing.T) {
	clone := func(e enemy.Enemy, _ *none) { e.Spawn("mine", e.Center()) }
	for _, k := range []*enemy.Kind[none]{
		kind(func(k *enemy.Kind[none]) { k.Move = clone }),
		kind(func(k *enemy.Kind[none]) { k.Born = clone }),
	} {
		a := gt.New(t, 1, "", k)
		a.Spawn("mine", 900, 900)
		a.Run(20)
		gt.Equal(t, "enemies, beside four seats", len(a.All("mine")), 10_000-4)
		_, err := a.Fire(1)
		gt.Must(t, err)
		_, err = a.AddPlayer(2)
		gt.Must(t, err)
		gt.Equal(t, "the newcomer being alive", a.Alive(2), true)
	}
}

func TestABirthThatReplacesItselfForEverEnds(t *testing.T) {
	a := gt.New(t, 0, "game.entity_limit = 100", kind(func(k *enemy.Kind[none]) {
		k.Born = func(e enemy.Enemy, _ *none) {
			e.Remove()
			e.Spawn("mine", e.Center())
		}
	}))
	a.Spawn("mine", 900, 900)
	a.Step()
	gt.Equal(t, "births", len(gt.Events[systems.EnemySpawned](a)), 200)
	gt.Equal(t, "enemies", len(a.All("mine")), 0)
}
