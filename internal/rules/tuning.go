package rules

import (
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// tuning holds the numbers of the rules, but for each enemy kind's own.
type tuning struct {
	game          gameTuning
	ship          shipTuning
	playerMissile playerMissileTuning
	enemyMissile  enemyMissileTuning
	waves         waveTuning
}

type gameTuning struct {
	Field       fixed.Vec    `tune:"field" help:"width and height of the field" min:"100"`
	Margin      fixed.Length `tune:"margin" help:"how far outside the field an enemy may stray" min:"0" max:"100000"`
	Seats       int          `tune:"seats" help:"players in a room" min:"1" max:"64"`
	EntityLimit int          `tune:"entity_limit" help:"entities alive at once; spawns beyond it fail" min:"100" max:"1010000"`
}

type shipTuning struct {
	Size          fixed.Vec      `tune:"size" help:"the box that collides" min:"1" max:"10000"`
	Health        int            `tune:"health" help:"full health" min:"1"`
	Speed         fixed.Speed    `tune:"speed" help:"speed along each axis" min:"0"`
	Start         fixed.Vec      `tune:"start" help:"how far from the back edge ships start, and how far apart" min:"1"`
	FireInterval  fixed.Duration `tune:"fire_interval" help:"least time between shots"`
	TouchDamage   int            `tune:"touch_damage" help:"health lost by touching an enemy" min:"0"`
	TouchInterval fixed.Duration `tune:"touch_interval" help:"least time between such losses"`
	Revive        bool           `tune:"revive" help:"the dead return with the next wave"`
}

type playerMissileTuning struct {
	Size   fixed.Vec   `tune:"size" help:"the box that collides" min:"1" max:"10000"`
	Offset fixed.Vec   `tune:"offset" help:"where it starts, from the ship's corner" min:"-10000" max:"10000"`
	Speed  fixed.Speed `tune:"speed" help:"speed forwards" min:"1"`
	Damage int         `tune:"damage" help:"health that an enemy loses" min:"0"`
}

type enemyMissileTuning struct {
	Size   fixed.Vec `tune:"size" help:"the box that collides" min:"1" max:"10000"`
	Damage int       `tune:"damage" help:"health that a player loses" min:"0"`
}

type waveTuning struct {
	First       fixed.Duration `tune:"first" help:"time until the first wave"`
	MinInterval fixed.Duration `tune:"min_interval" help:"least time between waves" min:"0.1"`
	MaxInterval fixed.Duration `tune:"max_interval" help:"most time between waves" min:"0.1"`
	MinCount    int            `tune:"min_count" help:"fewest enemies in a wave" min:"0" max:"10000"`
	MaxCount    int            `tune:"max_count" help:"most enemies in a wave" min:"0" max:"10000"`
	Growth      fixed.Ratio    `tune:"growth" help:"enemies added with each wave; 0.5 is one every second wave" min:"0"`
	MinDelay    fixed.Duration `tune:"min_delay" help:"least time between a wave's enemies"`
	MaxDelay    fixed.Duration `tune:"max_delay" help:"most time between a wave's enemies"`
	Lead        fixed.Length   `tune:"lead" help:"how far ahead of the view enemies are born" min:"0" max:"100000"`
	Top         fixed.Length   `tune:"top" help:"least distance of birth from the top, or from the left in a vertical game" min:"0"`
	Bottom      fixed.Length   `tune:"bottom" help:"greatest such distance" min:"0"`
	Jitter      fixed.Length   `tune:"jitter" help:"random change to that distance, either way" min:"0"`
}

// tune declares the numbers. Their defaults are turned and scaled to the layout.
func tune(w *ecs.World, l Layout) tuning {
	axes, screen := l.axes(), l.screen()
	ship, missile := axes.TurnSize(fixed.Pixels(64, 30)), axes.TurnSize(fixed.Pixels(16, 8))
	start := fixed.Pixels(100, 100)
	if l.hasCamera() {
		start.X = (screen.X - axes.TurnSize(ship).X) / 2
	}
	t := tuning{
		game: ecs.Tune(w, "game", gameTuning{
			Field: l.field(), Margin: 1000 * fixed.Pixel, Seats: 4, EntityLimit: 10_000,
		}),
		ship: ecs.Tune(w, "ship", shipTuning{
			Size: ship, Health: 100, Speed: 200 * fixed.PixelPerSecond, Start: start,
			FireInterval: 300 * fixed.Millisecond, TouchDamage: 20, TouchInterval: fixed.Second, Revive: true,
		}),
		playerMissile: ecs.Tune(w, "player_missile", playerMissileTuning{
			Size: missile, Offset: axes.Place(fixed.Rect{Max: ship}, fixed.Pixels(64, 15), missile),
			Speed: 600 * fixed.PixelPerSecond, Damage: 15,
		}),
		enemyMissile: ecs.Tune(w, "enemy_missile", enemyMissileTuning{Size: missile, Damage: 20}),
		waves: ecs.Tune(w, "waves", waveTuning{
			First: 6 * fixed.Second, MinInterval: 6 * fixed.Second, MaxInterval: 12 * fixed.Second,
			MinCount: 2, MaxCount: 6, MinDelay: 300 * fixed.Millisecond, MaxDelay: 1200 * fixed.Millisecond,
			Lead: 30 * fixed.Pixel, Top: share(100*fixed.Pixel, screen.Y), Bottom: share(900*fixed.Pixel, screen.Y), Jitter: 50 * fixed.Pixel,
		}),
	}
	atMost("waves.min_interval", t.waves.MinInterval, "waves.max_interval", t.waves.MaxInterval)
	atMost("waves.min_count", t.waves.MinCount, "waves.max_count", t.waves.MaxCount)
	atMost("waves.min_delay", t.waves.MinDelay, "waves.max_delay", t.waves.MaxDelay)
	atMost("waves.top", t.waves.Top, "waves.bottom", t.waves.Bottom)
	atMost("waves.lead", t.waves.Lead, "game.margin", t.game.Margin)
	atMost("ship.size", t.ship.Size.X, "game.field", t.game.Field.X)
	atMost("ship.size", t.ship.Size.Y, "game.field", t.game.Field.Y)
	return t
}

func atMost[T ~int | ~int64](lowKey string, low T, highKey string, high T) {
	if low > high {
		panic(fmt.Errorf("%s must not be more than %s", lowKey, highKey))
	}
}
