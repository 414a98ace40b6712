// Package pattern plays one BulletML file: from a target dummy in a match, or
// alone, to be drawn or printed.
package pattern

import (
	"os"
	"path/filepath"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/enemy"
	"github.com/sortie-engine/sortie/systems/script"
)

// DummyName is the kind that Dummy declares.
const DummyName = "pattern-dummy"

const bulletName = "pattern-bullet"

func play(file string, kind *bullet.Kind, options ...script.Option) script.Step {
	return script.Pattern(os.DirFS(filepath.Dir(file)), filepath.Base(file), kind, options...)
}

// Dummy returns an enemy that plays the file again and again, from where the
// published files expect it: in the middle, a quarter of the way in.
func Dummy(file string) ecs.Plugin {
	kind := &bullet.Kind{Name: bulletName, Size: fixed.Pixels(18, 18), Radius: 5 * fixed.Pixel, Damage: 10, Margin: 200 * fixed.Pixel}
	place := script.Call(func(a script.Actor) {
		field := a.Game().Field()
		a.Pos, a.Step = fixed.Vec{X: field.X * 3 / 4, Y: field.Y / 2}.Sub(a.Size.Half()), fixed.Vec{}
	})
	rest := script.Steer(script.Speed(0), script.Heading(fixed.Left), script.Turn(0, 0))
	return &enemy.Kind[struct{}]{
		Name: DummyName, Boss: "Pattern", Health: 100_000, Size: fixed.Pixels(72, 72), Looks: []enemy.Look{{Shape: "ring", Color: 0xffd23f}},
		Script: script.Loop(place, script.Wait(fixed.Second), play(file, kind, script.Whole), rest, script.Wait(2*fixed.Second)),
	}
}
