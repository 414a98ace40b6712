package trace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
)

// DummyName is the kind of the enemy that plays a BulletML file.
const DummyName = "pattern-dummy"

const bulletName = "pattern-bullet"

// Dummy returns an enemy that plays a file again and again, to be fought in a match.
func Dummy(file string) ecs.Plugin {
	place := script.Call(func(a script.Actor) {
		a.Pos, a.Step = station(a.Game().Forward(), a.Game().View()).Sub(a.Size.Half()), fixed.Vec{}
	})
	rest := script.Seq(script.Steer(script.Speed(0), script.Turn(0, 0)), script.Call(func(a script.Actor) {
		a.Game().Course.Get(a.Entity).Heading = a.Game().Backward()
	}))
	return dummy(script.Loop(place, script.Wait(fixed.Second), play(file, dummyBullet(), script.Whole), rest, script.Wait(2*fixed.Second)))
}

func dummy(steps script.Step) *enemy.Kind[struct{}] {
	return &enemy.Kind[struct{}]{
		Name: DummyName, Boss: "Pattern", Health: 100_000, Size: fixed.Pixels(72, 72), Looks: []enemy.Look{{Shape: "ring", Color: 0xffd23f}},
		Script: steps,
	}
}

func dummyBullet() *bullet.Kind {
	return &bullet.Kind{Name: bulletName, Size: fixed.Pixels(18, 18), Radius: 5 * fixed.Pixel, Damage: 10, Margin: 200 * fixed.Pixel}
}

// station is where published files expect their emitter: in the middle, a quarter of the way in.
func station(forward fixed.Angle, view fixed.Rect) fixed.Vec {
	axes := rules.Axes{Forward: forward}
	size := axes.TurnSize(view.Size())
	return axes.Place(view, fixed.Vec{X: size.X * 3 / 4, Y: size.Y / 2}, fixed.Vec{})
}

func play(file string, kind *bullet.Kind, options ...script.Option) script.Step {
	return script.Pattern(os.DirFS(filepath.Dir(file)), filepath.Base(file), kind, options...)
}

// Cause returns a mistake in a file without the name of the dummy's plugin,
// which the file's author does not know of.
func Cause(err error) error {
	if cause, ok := strings.CutPrefix(err.Error(), fmt.Sprintf("plugin %q: ", DummyName)); ok {
		return errors.New(cause)
	}
	return err
}
