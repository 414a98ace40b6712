// Package art declares what a game looks and sounds like, beyond each kind's
// own looks: a Backdrop, Music, a Sound, and a Reskin for the ship or another
// built-in kind. A pointer to any of them is a plugin, and the files that they
// name are in the Assets of the game.Design. docs/art.md is the guide.
package art

import (
	"errors"
	"fmt"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/limit"
	"github.com/sortie-engine/sortie/internal/rules"
	"github.com/sortie-engine/sortie/net/wire"
)

// A Plane is one picture of a backdrop, repeated from side to side.
type Plane = wire.Plane

// A Backdrop scrolls behind the field. One shows at a time.
type Backdrop struct {
	// Name is up to 23 lower-case letters, digits, '-' and '_'. It is required.
	Name string
	// Color is 0xRRGGBB, and lies behind the planes.
	Color uint32
	// Planes are up to eight pictures, the farthest first. With none there are stars.
	Planes []Plane
	// Default shows it from the lobby on, until another is shown.
	Default bool

	_ struct{}
}

// Info implements ecs.Plugin.
func (b *Backdrop) Info() ecs.PluginInfo {
	return ecs.PluginInfo{Name: rules.PluginName("backdrop", b.Name)}
}

// Install implements ecs.Plugin.
func (b *Backdrop) Install(w *ecs.World) {
	if len(b.Planes) > limit.Planes {
		panic(fmt.Errorf("it has %d Planes, and the limit is %d", len(b.Planes), limit.Planes))
	}
	for i, p := range b.Planes {
		if err := checkPlane(p); err != nil {
			panic(fmt.Errorf("in Planes[%d], %w", i, err))
		}
	}
	rules.Of(w).Readouts.Declare(b, wire.Readout{Form: wire.FormBackdrop, Color: b.Color, Planes: b.Planes, Default: b.Default}, false)
}

func checkPlane(p Plane) error {
	const far, fast = 10_000 * fixed.Pixel, 10_000 * fixed.PixelPerSecond
	switch {
	case p.Image == "":
		return errors.New("it needs an Image")
	case p.Height != 0 && p.Height < fixed.Pixel || p.Height > far || p.Top < -far || p.Top > far:
		return errors.New("its Top and Height must be within 10000 px, as in 200 * fixed.Pixel")
	case p.Speed < -fast || p.Speed > fast:
		return errors.New("its Speed must be within 10000 px/s")
	case p.Parallax != 0 && (p.Parallax < fixed.Percent || p.Parallax > 10*fixed.One):
		return errors.New("its Parallax must be 1 to 1000%, as in 50 * fixed.Percent")
	}
	return rules.CheckText("Image", p.Image)
}

// Show fades to the backdrop, unless it is showing.
func (b *Backdrop) Show(w *ecs.World) { makeCurrent(w, b) }

func makeCurrent(w *ecs.World, p ecs.Plugin) {
	if rows := rules.Of(w).Readouts.Of(p); !rows.Current() {
		rows.Replace()
	}
}
