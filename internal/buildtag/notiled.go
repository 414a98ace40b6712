//go:build js && !tiled

package buildtag

// HasTiled is a constant so that, where it is false, the linker drops the reader of maps.
const HasTiled = false
