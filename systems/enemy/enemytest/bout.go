package enemytest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
)

// A plan is one way to try a kind.
type plan struct {
	seed  uint64
	speed int
	count int // spawned together
	ships ships
	spare fixed.Duration // until the shooting starts
}

// ships says what the two ships do.
type ships int

const (
	still ships = iota
	moving
	dead
)

func (p plan) String() string {
	return fmt.Sprintf("seed %d, speed %d%%, ships %s", p.seed, p.speed, [...]string{"still", "moving", "dead"}[p.ships])
}

const (
	volley = 100 * fixed.Millisecond // between two hits on every enemy in reach
	siege  = 300 * fixed.Second      // the longest that they are shot at
	flung  = 100_000 * fixed.Pixel
)

// A bout follows a plan until the kind and all enemies are gone. Once its
// slices have grown it allocates nothing, so what does is the kind.
type bout struct {
	plan
	world     *game.World
	game      *systems.Game
	catalogue wire.Catalogue
	kind      *systems.Kind
	destroyed *ecs.Queue[systems.EnemyDestroyed]
	rng       *ecs.Rand

	now     fixed.Duration
	spawned []ecs.Entity
	shown   bool          // whether any of them has been on the field
	seen    []wire.Entity // after the last tick
	left    int           // of the kind, and enemies
	targets []ecs.Entity
}

// fight runs a bout to its end, and calls stepped after each tick.
func (s subject) fight(p plan, stepped func(*bout) error) error {
	b, err := s.newBout(p)
	if err != nil {
		return err
	}
	return b.run(stepped)
}

func (s subject) newBout(p plan) (*bout, error) {
	w, err := game.New(s.rules, game.Options{Seed: p.seed, Invulnerable: true})
	if err != nil {
		return nil, err
	}
	w.SetSpeed(p.speed)
	g := systems.Of(w.Engine())
	b := &bout{
		plan: p, world: w, game: g, catalogue: s.rules.Catalogue(), kind: g.Kind(s.kind),
		destroyed: ecs.Events[systems.EnemyDestroyed](w.Engine()), rng: ecs.NewRand(p.seed, "bout"),
	}
	for endpoint := range game.Endpoint(2) {
		id, err := w.AddPlayer(endpoint + 1)
		if err != nil {
			return nil, err
		}
		ship, _ := g.Ship(id)
		ship.Pos = fixed.Vec{X: ecs.Between(b.rng, 0, g.Field().X/2), Y: ecs.Between(b.rng, 0, g.Field().Y-ship.Size.Y)}
		if p.ships == dead {
			ship.Health = 0
		}
	}
	return b, nil
}

// run may be called again, to repeat the bout in the same world.
func (b *bout) run(stepped func(*bout) error) error {
	for b.now = 0; b.now == 0 || b.left > 0; {
		if err := b.step(); err != nil {
			return err
		}
		if err := stepped(b); err != nil {
			return err
		}
	}
	return nil
}

func (b *bout) step() (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("(%v) %w", b.plan, crash.Describe(b.world.Engine(), fault))
		}
	}()
	delta := b.world.Engine().Delta()
	if b.now == 0 {
		b.spawn()
	}
	if b.now >= b.spare && b.now%volley < delta {
		b.shoot()
	}
	if b.ships == moving && b.now%fixed.Second < delta {
		for _, ship := range b.game.Ships() {
			ship.Keys = wire.Keys(b.rng.Uint64()) & (wire.Up | wire.Down | wire.Left | wire.Right)
		}
	}
	holdWaves(b.game)
	b.world.Step()
	b.now += delta
	if err := b.inspect(); err != nil {
		return fmt.Errorf("%w (%v, after %.1f s)", err, b.plan, b.now.Seconds())
	}
	return nil
}

func (b *bout) spawn() {
	b.spawned, b.shown = b.spawned[:0], false
	for range b.count {
		// The heights at which waves bring enemies.
		if e, ok := b.kind.Spawn(b.game.Birthplace(ecs.Between(b.rng, 100*fixed.Pixel, 900*fixed.Pixel))); ok {
			b.spawned = append(b.spawned, e)
		}
	}
}

// shoot hits every enemy in reach, hard enough to end the toughest in a hundred hits.
func (b *bout) shoot() {
	b.targets = b.targets[:0]
	for e := range b.game.Flight.All() {
		if body := b.game.Body.Get(e); body != nil && b.inReach(body.Pos, body.Size) {
			b.targets = append(b.targets, e)
		}
	}
	slices.SortFunc(b.targets, ecs.Entity.Compare)
	for _, e := range b.targets {
		if k := b.game.KindOf(e); k != nil {
			b.game.DamageEnemy(e, max(15, int(b.catalogue.Kinds[k.Index()].Health)/100), 1)
		}
	}
}

// inReach reports whether a box is where ships' missiles fly.
func (b *bout) inReach(pos, size fixed.Vec) bool {
	end, field := pos.Add(size), b.catalogue.Field
	return end.X > b.catalogue.MissileOffset.X && end.Y > 0 && pos.X < field.X && pos.Y < field.Y
}

// inspect judges the state after a tick.
func (b *bout) inspect() error {
	b.seen, b.left = b.world.Snapshot(b.seen[:0]), 0
	if len(b.seen) >= ecs.DefaultEntityLimit*9/10 {
		return fmt.Errorf("it fills the world, with %d entities", len(b.seen))
	}
	for i := range b.seen {
		e := &b.seen[i]
		k, ours := &b.catalogue.Kinds[e.Kind], e.Kind == b.kind.Index()
		if !ours && k.Role != wire.RoleEnemy {
			continue
		}
		b.left++
		reachable := b.inReach(e.Pos, k.Size)
		b.shown = b.shown || ours && reachable
		switch {
		case int(e.Look) >= len(k.Looks):
			return fmt.Errorf("the %s has Look %d, but only %d Looks", k.Name, e.Look, len(k.Looks))
		case b.now < b.spare+siege:
		case reachable:
			return fmt.Errorf("it neither leaves nor dies: a %s is still there after %g s under fire", k.Name, siege.Seconds())
		default:
			return fmt.Errorf("it neither leaves nor dies: a %s stays at (%.0f, %.0f), where no ship can hit it",
				k.Name, e.Pos.X.Pixels(), e.Pos.Y.Pixels())
		}
	}
	for _, d := range b.destroyed.All() {
		switch {
		case !d.Center.Shorter(fixed.Vec{X: flung}):
			return fmt.Errorf("it is out of bounds: a %s was flung to (%.0f, %.0f); does a product have two units in it?",
				d.Kind.Name(), d.Center.X.Pixels(), d.Center.Y.Pixels())
		case !d.Killed && !b.shown && slices.Contains(b.spawned, d.Enemy):
			return errors.New("it is out of bounds: it left without ever coming onto the field")
		}
	}
	return nil
}
