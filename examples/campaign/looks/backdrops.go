package looks

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/systems/art"
)

// The stages' backdrops are dark and cool, so that the hot bullets stand out.
var (
	Orbit = &art.Backdrop{Name: "orbit", Default: true, Color: 0x050816, Planes: []art.Plane{
		plane("orbit-nebula", 4), plane("orbit-planet", 7), plane("orbit-rocks", 90),
	}}
	Caves = &art.Backdrop{Name: "caves", Color: 0x04101a, Planes: []art.Plane{
		plane("caves-far", 14), plane("caves-middle", 40), plane("caves-near", 75),
	}}
	Core = &art.Backdrop{Name: "core", Color: 0x060b10, Planes: []art.Plane{
		plane("core-wall", 30), plane("core-girders", 110),
	}}
)

func plane(name string, speed fixed.Speed) art.Plane {
	return art.Plane{Image: "assets/" + name + ".png", Speed: speed * fixed.PixelPerSecond}
}
