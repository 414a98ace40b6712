//go:build !amd64

package kernel

import (
	"github.com/sortie-engine/sortie/components"
	"github.com/sortie-engine/sortie/ecs/fixed"
)

// With no vectors, none of these is called.
var vectors = false

func flyVectors(*Flight, *Bullets, int, int, uint64) (flagged uint64, n int) { panic("no vectors") }
func sweepAVX2(*fixed.Rect, *components.Body, int)                           { panic("no vectors") }
func screenAVX2(*fixed.Rect, int, *fixed.Rect, []uint64, int) uint64         { panic("no vectors") }
func pressVectors(*Crowd, []Pressure, []Member, int32)                       { panic("no vectors") }
func extentAVX2(*Extent, *components.Body, int)                              { panic("no vectors") }
func boxesAVX2(*Box, *components.Body, int, int64)                           { panic("no vectors") }
func anyOverlapAVX2(*Box, int, *Box, int) bool                               { panic("no vectors") }

func moveAVX2(*components.Body, *components.Motion, int, int64, *fixed.Vec) uint64 {
	panic("no vectors")
}
