package assetfs

import "image"

// Made is an asset that a plugin has made of one of the game's files, in a form for the page.
type Made struct {
	Name    string
	Content []byte
	// Pictures are the assets that it shows parts of, and the size that each needs for that.
	Pictures map[string]image.Point
}
