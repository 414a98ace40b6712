package sweep

import "github.com/sortie-engine/sortie/ecs/fixed"

// few is how many targets strips can tell apart, and so need no tree.
const few = 64

// strips cut an axis into pieces of about 56 px, which repeat after 64, and hold
// a bit for each target in each piece that it covers. Only a target that shares
// a piece with a missile on both axes can meet it, and most missiles have none.
type strips [64]uint64

const stripShift = 25

func (s *strips) mark(from, to fixed.Length, bit uint64) {
	first := from >> stripShift
	for i := min(to>>stripShift, first+63); i >= first; i-- {
		s[i&63] |= bit
	}
}

func (s *strips) covering(from, to fixed.Length) uint64 {
	first, last := from>>stripShift, to>>stripShift
	targets := s[first&63] | s[last&63]
	for i := min(last, first+64) - 1; i > first; i-- {
		targets |= s[i&63]
	}
	return targets
}
