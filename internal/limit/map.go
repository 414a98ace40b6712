package limit

// Maps of solid terrain.
const (
	MapSide  = 4096    // columns, and rows
	MapTiles = 1 << 20 // in one map
	TileSide = 1000    // pixels
)
