package weapon

import (
	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/systems/bullet"
	"github.com/sortie-engine/sortie/systems/internal/kit"
)

// A Shot is one bullet of a volley. It is written for a ship that faces right,
// and is turned with the game's Forward.
type Shot struct {
	_ struct{}

	// Bullet must be Friendly.
	Bullet *bullet.Kind
	// Offset is from the ship's nose, the middle of its front edge, to the bullet's
	// centre: X is ahead, and Y to the ship's right.
	Offset fixed.Vec
	// Course is as for a ship that points right, and so straight ahead if zero.
	// A Speed of 0 is the bullet's own.
	Course wire.Course
}

// One is a volley of one bullet, straight ahead.
func One(b *bullet.Kind) []Shot { return []Shot{{Bullet: b}} }

// Fan is a volley of n bullets, with arc between the outermost two.
func Fan(b *bullet.Kind, n int, arc fixed.Angle) (volley []Shot) {
	for i := range n {
		volley = append(volley, Shot{Bullet: b, Course: wire.Course{Heading: kit.Fan(i, n, arc)}})
	}
	return volley
}

// Abreast is a volley of n bullets side by side, their centres gap apart.
func Abreast(b *bullet.Kind, n int, gap fixed.Length) (volley []Shot) {
	for i := range n {
		volley = append(volley, Shot{Bullet: b, Offset: fixed.Vec{Y: gap * fixed.Length(2*i-(n-1)) / 2}})
	}
	return volley
}
