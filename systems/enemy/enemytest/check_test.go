package enemytest_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/gametest"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/enemy/enemytest"
)

// A recorder keeps the failures of a test that is meant to fail.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func (r *recorder) Fatalf(format string, args ...any) {
	r.Errorf(format, args...)
	runtime.Goexit()
}

func wantFailure(t *testing.T, want string, test func(testing.TB)) {
	t.Helper()
	r, done := &recorder{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(r)
	}()
	<-done
	if len(r.failures) != 1 || !strings.Contains(r.failures[0], want) {
		t.Fatalf("failures are %q, want one with %q", r.failures, want)
	}
	t.Log(r.failures[0])
}

type memory struct {
	ticks int
	timer fixed.Duration
}

type kind = enemy.Kind[memory]

// probe completes a kind that has only its hooks.
func probe(k kind) *kind {
	k.Name, k.Health, k.Speed = "probe", 30, 400*fixed.PixelPerSecond
	k.Looks = []enemy.Look{{Shape: "box"}, {Shape: "ring"}}
	return &k
}

func moves(move func(e enemy.Enemy, m *memory)) kind { return kind{Move: move} }

func TestBuiltinKindsPass(t *testing.T) {
	for _, k := range enemy.Builtin() {
		t.Run(k.Info().Name, func(t *testing.T) {
			t.Parallel()
			enemytest.Check(t, k)
		})
	}
}

func TestSoundKindsPass(t *testing.T) {
	for name, k := range map[string]kind{
		"hovers until it is shot": moves(func(e enemy.Enemy, _ *memory) { e.Pos.X = max(e.Pos.X, 1500*fixed.Pixel) }),
		"is removed at birth":     {Born: func(e enemy.Enemy, _ *memory) { e.Remove() }},
		"blows itself up": moves(func(e enemy.Enemy, _ *memory) {
			if e.Age >= 2*fixed.Second {
				e.Ring(0, 24)
				e.Health = 0
			}
		}),
		"acts by chance": moves(func(e enemy.Enemy, _ *memory) {
			if e.Rand().Chance(fixed.One * fixed.Ratio(e.Delta()) / fixed.Ratio(fixed.Second)) {
				e.Velocity.Y = ecs.Between(e.Rand(), -e.Speed(), e.Speed()) / 2
				e.Shoot(e.Aim())
			}
		}),
		"drops the rest of its timer": moves(func(e enemy.Enemy, m *memory) {
			m.timer += e.Delta()
			if m.timer >= 250*fixed.Millisecond {
				m.timer, e.Look = 0, 1-e.Look
				e.Spread(e.Aim(), 5, 40*fixed.Degree)
			}
		}),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			enemytest.Check(t, probe(k))
		})
	}
}

var sink []byte

func TestEachCheckCanFail(t *testing.T) {
	gametest.Long(t)
	shared := 0
	for name, c := range map[string]struct {
		want string
		kind kind
	}{
		"global random numbers": {"not deterministic", moves(func(_ enemy.Enemy, m *memory) { m.ticks = rand.Int() })},
		"state outside the world": {"not deterministic", kind{Born: func(_ enemy.Enemy, m *memory) {
			shared++
			m.ticks = shared
		}}},

		"needs a ship": {"check_test.go:", moves(func(e enemy.Enemy, _ *memory) {
			ship, _ := e.NearestShip()
			e.Pos.Y = ship.Pos.Y
		})},
		"panics at one speed": {"speed 137%", moves(func(e enemy.Enemy, m *memory) { m.ticks = 1 / int(e.Delta()-137) })},
		"panics in death":     {`no kind "ghost"`, kind{Died: func(e enemy.Enemy, _ *memory) { e.Spawn("ghost", e.Center()) }}},

		"flies the wrong way": {"without ever coming", kind{Born: func(e enemy.Enemy, _ *memory) { e.Velocity.X = e.Speed() }}},
		"is flung":            {"was flung", moves(func(e enemy.Enemy, _ *memory) { e.Pos.X -= fixed.Pixel * fixed.Pixel })},
		"lacks a look":        {"only 2 Looks", moves(func(e enemy.Enemy, _ *memory) { e.Look = 2 })},
		"runs away":           {"fills the world", moves(func(e enemy.Enemy, _ *memory) { e.Spawn("probe", e.Center()) })},

		"lurks": {"where no ship can hit it", moves(func(e enemy.Enemy, _ *memory) { e.Velocity.X = 0 })},
		"is immortal": {"under fire", kind{
			Move: func(e enemy.Enemy, _ *memory) { e.Pos.X = 1500 * fixed.Pixel },
			Hit:  func(enemy.Enemy, *memory, enemy.Hit) int { return 0 },
		}},
		"is born again": {"neither leaves nor dies", kind{
			Move: func(e enemy.Enemy, _ *memory) { e.Pos.X = 1500 * fixed.Pixel },
			Died: func(e enemy.Enemy, _ *memory) { e.Spawn("probe", e.Center()) },
		}},

		"moves by the tick": {"pixels flown up and down", moves(func(e enemy.Enemy, _ *memory) { e.Pos.Y += fixed.Pixel })},
		"fires by the tick": {"things fired", moves(func(e enemy.Enemy, m *memory) {
			if m.ticks++; m.ticks%60 == 0 {
				e.Shoot(fixed.Left)
			}
		})},
		"hurries by the tick": {"pixels flown across", moves(func(e enemy.Enemy, _ *memory) {
			e.Velocity.X = -200 * fixed.PixelPerSecond
			e.Pos.X -= fixed.Pixel
		})},
		"fires once by the tick": {"things fired", moves(func(e enemy.Enemy, m *memory) {
			if m.ticks++; m.ticks == 200 {
				e.Shoot(fixed.Left)
			}
		})},
		"arms by the tick": {"changes of Look", moves(func(e enemy.Enemy, m *memory) {
			if m.ticks++; m.ticks == 120 {
				e.Look = 1
			}
		})},
		"blinks by the tick": {"changes of Look", moves(func(e enemy.Enemy, m *memory) {
			m.ticks++
			e.Look = uint8(m.ticks / 30 % 2)
		})},

		"allocates in Move": {"it allocates", moves(func(enemy.Enemy, *memory) { sink = make([]byte, 64) })},
		"allocates in Died": {"check_test.go:", kind{Died: func(enemy.Enemy, *memory) { sink = make([]byte, 64) }}},
	} {
		t.Run(name, func(t *testing.T) {
			wantFailure(t, c.want, func(t testing.TB) { enemytest.Check(t, probe(c.kind)) })
		})
	}
}

func TestCheckCoversWhatAKindNeeds(t *testing.T) {
	part := probe(moves(func(e enemy.Enemy, _ *memory) { e.Look = 9 }))
	whole := ecs.NewPlugin("whole", 1, func(*ecs.World) {}, part)
	wantFailure(t, "probe: the probe has Look 9", func(t testing.TB) { enemytest.Check(t, whole) })
}

func TestCheckNeedsAKindThatStarts(t *testing.T) {
	wantFailure(t, "nothing to check", func(t testing.TB) { enemytest.Check(t) })
	wantFailure(t, "Health", func(t testing.TB) { enemytest.Check(t, &kind{Name: "frail", Looks: probe(kind{}).Looks}) })
}
