package wire

import "github.com/sortie-engine/sortie/ecs/fixed"

// A Frame is a part of a picture: one step of an animation, or a tile of a map.
// All its lengths are in the picture's pixels.
type Frame struct {
	// X, Y, W and H are the rectangle that it takes up in the picture.
	X, Y, W, H int
	// Rotated says that it lies there a quarter turn clockwise, so that it is H wide when drawn.
	Rotated bool
	// Width and Height are its size before its clear edges were trimmed off, and
	// Left and Top are how much was trimmed off those two sides.
	Width, Height, Left, Top int
	// Time is how long it shows, or zero if its file does not say.
	Time fixed.Duration
}

// A Clip is an animation: the frames that a Look with that Clip shows, in turn.
type Clip struct {
	Name   string
	Frames []Frame
}
