package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Look says how to draw an entity: as an Image, or else a Sprite, or else a Shape.
type Look struct {
	// Shape is "box", "circle", "ring", "diamond", "triangle" (pointing backwards),
	// "hexagon", "star" or "cross". It is used when there is no Sprite.
	Shape string
	// Color is 0xRRGGBB. With an Image it still colours sparks, glow and bars.
	Color uint32
	// Sprite is rows of equal length, top first: '#' is Color, '+' lighter,
	// '-' darker, 'o' white and '.' clear.
	Sprite []string

	// Image names a picture among the game's assets, or the JSON file of a sheet
	// from Aseprite or TexturePacker, whose picture lies beside it. A client that
	// lacks it draws the Sprite or the Shape.
	Image string
	// Clip picks an animation from a JSON sheet: a tag, which plays in its
	// direction; or one frame, by its name; or all frames whose names are the
	// Clip and a number, as "walk" finds walk_01.png. Without it all frames play.
	Clip string
	// Frames, if above 1, cuts the Image into that many columns, shown in turn.
	Frames int
	// FrameTime is how long each frame shows. If it is zero, that is what a JSON
	// sheet says, or else 100 ms.
	FrameTime fixed.Duration
	// Once stops the animation at its last frame. It starts when the look does.
	Once bool
	// Rows, if above 1, cuts the Image into that many rows, and Row picks one from 0.
	Rows, Row int
	// Margin is the pixels that are left out at each edge of an Image that is cut
	// into Frames and Rows, and Spacing those between two of its cells.
	Margin, Spacing int

	// Size, unless zero, is the size drawn, about the centre of the kind's box.
	// An entity whose box differs from its kind's is stretched alike.
	Size fixed.Vec
	// Tiled repeats the drawing over the entity's box, whatever its size. Size
	// is then that of a tile: if zero, the frame's own, or 64 px.
	Tiled bool
	// Faces turns the drawing to where the entity is flying. That of an enemy
	// points backwards and any other forwards. In every game, that of an enemy's
	// missile points left and that of a player's right.
	Faces bool
	// Glow gives an Image the halo in Color that shapes and sprites have.
	Glow bool
	// Layer, unless zero, replaces the layer of the kind's Role.
	Layer Layer
}

// A Layer orders what is drawn: a higher one is nearer. Any number will do, as
// in LayerEnemy + 1 for a turret.
type Layer uint8

// The layers of the roles, and one for what lies behind them all.
const (
	LayerGround        Layer = 10
	LayerOther         Layer = 20
	LayerPlayerMissile Layer = 30
	LayerEnemy         Layer = 40
	LayerShip          Layer = 50
	LayerEnemyMissile  Layer = 60
)
