package enemytest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/crash"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/game"
	"github.com/sortie-engine/sortie/systems"
	"github.com/sortie-engine/sortie/systems/weapon"
)

// A plan is one way to try a kind.
type plan struct {
	seed  uint64
	speed int
	count int // spawned together
	ships ships
	spare fixed.Duration // until the shooting starts
	// missiles is how many may fly at once. They are nearly all of a boss's cost.
	missiles int
	mortal   bool // the ships take damage
	waves    bool // come as in a match
	choices  string
}

// ships says what the two ships do.
type ships int

const (
	still ships = iota
	moving
	dead
)

func (p plan) String() string {
	text := fmt.Sprintf("seed %d, speed %d%%, ships %s", p.seed, p.speed, [...]string{"still", "moving", "dead"}[p.ships])
	if p.choices != "" {
		text += ", " + p.choices
	}
	return text
}

const (
	volley       = 100 * fixed.Millisecond // between two hits on every enemy in reach
	siege        = 300 * fixed.Second      // the longest that they are shot at
	someMissiles = 300
	flung        = 100_000 * fixed.Pixel
)

// A bout follows a plan until the kind and all enemies are gone. Once its
// slices have grown it allocates nothing, so what does is the kind.
type bout struct {
	plan
	world     *game.World
	game      *systems.Game
	catalogue wire.Catalogue
	origin    origin
	kind      *systems.Kind // under test
	first     *systems.Kind // what is spawned: that, its parent, or nil for a wave
	destroyed *ecs.Queue[systems.EnemyDestroyed]
	weapons   []*weapon.Kind // that the ships take turns with
	rng       *ecs.Rand

	now     fixed.Duration
	spawned []ecs.Entity
	shown   bool // whether any of them has been on the field
	cameAt  fixed.Duration
	came    bool // whether one of the kind has been born
	left    int  // of the kind, and enemies
	flying  int  // missiles, before the last tick
	targets []ecs.Entity
}

// fight runs a bout to its end, and calls stepped, if any, after each tick.
func (s subject) fight(p plan, stepped func(*bout) error) error {
	b, err := s.newBout(p)
	if err != nil {
		return err
	}
	return b.run(stepped)
}

func (s subject) newBout(p plan) (*bout, error) {
	w, err := game.New(s.rules, game.Options{Seed: p.seed, Invulnerable: !p.mortal, Choices: p.choices})
	if err != nil {
		return nil, err
	}
	w.SetSpeed(p.speed)
	g := systems.Of(w.Engine())
	b := &bout{
		plan: p, world: w, game: g, catalogue: s.rules.Catalogue(), origin: s.origin,
		destroyed: ecs.Events[systems.EnemyDestroyed](w.Engine()), rng: ecs.NewRand(p.seed, "bout"),
	}
	if s.kind != "" {
		b.kind = g.Kind(s.kind)
	}
	if s.wave == 0 {
		b.first = g.Kind(cmp.Or(s.parent, s.kind))
	}
	for endpoint := range game.Endpoint(min(b.catalogue.Seats, 2)) {
		id, err := w.AddPlayer(endpoint + 1)
		if err != nil {
			return nil, err
		}
		ship, _ := g.Ship(id)
		field := &rules.Of(b.world.Engine()).Field
		at := fixed.Vec{X: ecs.Between(b.rng, 0, field.Screen().X/2), Y: ecs.Between(b.rng, 0, field.Screen().Y-g.Across(ship.Size))}
		ship.Pos = field.Place(field.View(), at, ship.Size)
		if p.ships == dead {
			ship.Health = 0
		}
	}
	return b, nil
}

// run may be called again, to repeat the bout in the same world.
func (b *bout) run(stepped func(*bout) error) error {
	for b.now = 0; b.now == 0 || b.left > 0 || b.awaited(); {
		if err := b.step(); err != nil {
			return err
		}
		if stepped == nil {
			continue
		}
		if err := stepped(b); err != nil {
			return err
		}
	}
	return nil
}

// awaited reports whether a wave may yet bring the kind.
func (b *bout) awaited() bool {
	// A game without waves may bring things by other means, and 1 stands for those.
	begun := b.origin.wave == 1 || b.origin.wave > 1 && b.game.Wave() >= b.origin.wave
	return begun && !b.came && b.now < longestWait && !b.ended()
}

// ended reports whether game code has ended the match, as the ships' deaths do not.
func (b *bout) ended() bool { return b.game.Over() && b.ships != dead }

func (b *bout) step() (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = misplaced{fmt.Errorf("(%v) %w", b.plan, crash.Describe(b.world.Engine(), fault))}
		}
	}()
	delta := b.world.Engine().Delta()
	if !b.waves {
		holdWaves(b.game)
	}
	b.sweep()
	if b.now == 0 {
		b.spawn()
	}
	if b.now >= b.spare && b.now%volley < delta {
		b.shoot()
	}
	if len(b.weapons) > 0 && b.now%(3*fixed.Second) < delta {
		b.rearm()
	}
	if b.ships == moving && b.now%fixed.Second < delta {
		for _, ship := range b.game.Ships() {
			ship.Keys = wire.Keys(b.rng.Uint64())
			if !b.waves {
				ship.Keys &= wire.Up | wire.Down | wire.Left | wire.Right
			}
		}
	}
	b.world.Step()
	b.now += delta
	if err := b.inspect(); err != nil {
		return misplaced{fmt.Errorf("%w (%v, after %.1f s)", err, b.plan, b.now.Seconds())}
	}
	return nil
}

func (b *bout) spawn() {
	b.spawned, b.shown, b.came = b.spawned[:0], false, false
	if b.first == nil {
		rules.Of(b.world.Engine()).Configure(rules.Options{Wave: b.origin.wave, Invulnerable: !b.mortal})
		return
	}
	for range b.count {
		// About the heights at which waves bring enemies.
		height := b.game.Across(b.game.View().Size())
		across := ecs.Between(b.rng, height/10, height*5/6)
		at := b.first.Birthplace(across)
		if field := &rules.Of(b.world.Engine()).Field; b.origin.placed {
			at = field.Place(field.View(), fixed.Vec{X: field.Screen().X * 2 / 3, Y: across}, b.first.Size())
		}
		if e, ok := b.first.Spawn(at); ok {
			b.spawned = append(b.spawned, e)
		}
	}
}

// shoot hits every enemy in reach, hard enough to end the toughest in a hundred hits.
func (b *bout) shoot() {
	b.targets = b.targets[:0]
	for _, k := range b.game.Kinds() {
		if k.Role() != wire.RoleEnemy {
			continue
		}
		for _, t := range k.Tables() {
			for i, body := range b.game.Body.Column(t) {
				if b.inReach(&body) {
					b.targets = append(b.targets, t.Entities()[i])
				}
			}
		}
	}
	slices.SortFunc(b.targets, ecs.Entity.Compare)
	for _, e := range b.targets {
		if k := b.game.KindOf(e); k != nil {
			b.game.Damage(e, max(15, int(b.catalogue.Kinds[k.Index()].Health)/100), 1)
		}
	}
}

// inReach reports whether a box is where ships' missiles fly.
func (b *bout) inReach(body *components.Body) bool {
	field := &rules.Of(b.world.Engine()).Field
	u, size, ship := field.Unturned(body), field.TurnSize(field.Size), field.TurnSize(b.game.Kind("ship").Size())
	end := u.Pos.Add(u.Size)
	return end.X > ship.X && end.Y > 0 && u.Pos.X < size.X && u.Pos.Y < size.Y
}

// sweep removes all missiles if there are more than the plan has time for.
func (b *bout) sweep() {
	b.flying = 0
	for _, k := range b.game.Kinds() {
		if k.Role() == wire.RoleEnemyMissile {
			b.flying += k.Count()
		}
	}
	if b.flying > b.missiles {
		for e := range b.game.Missile.All() {
			b.world.Engine().Remove(e)
		}
	}
}
