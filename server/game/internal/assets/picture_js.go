package assets

import "image"

// An exported game's pictures were checked when it was exported, so players need not download decoders.
const measures = false

func measure([]byte) (image.Point, error) { return image.Point{}, nil }
