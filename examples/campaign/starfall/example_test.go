package starfall_test

import (
	"embed"
	"fmt"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/bullet"
	. "github.com/sortie-engine/sortie/systems/script"
)

var Seed = &bullet.Kind{Name: "seed"}

//go:embed *.xml
var files embed.FS

var Bloom = Loop(Pattern(files, "bloom.xml", Seed, Rank(60*fixed.Percent)), Wait(fixed.Second))

// A step that plays a BulletML file brings the kind of its bullets with it.
func Example_pattern() {
	needs := Bloom.Needs()
	fmt.Println(needs[len(needs)-1].Info().Name)
	// Output: seed
}
