// Package legacy lists the faults of earlier versions of the rules. A world that
// plays an old replay or save keeps them, so that it goes on as it was recorded.
// To correct a fault in play, name it here, and ask Keeps where the two ways part.
package legacy

import "github.com/sortie-engine/sortie/ecs"

// A Fault is the last version of the rules that had it.
type Fault int

// The faults of version 1.
const (
	// MissilesEndAtEdge ends a missile at the field's edge, even if it is coming in.
	MissilesEndAtEdge Fault = 1
	// NoRoomForShots leaves players unable to shoot at the entity limit.
	NoRoomForShots Fault = 1
	// OneShotInATick lets a timer be due at most once in a tick.
	OneShotInATick Fault = 1
	// HullsUnhit lets no enemy's missile be shot down.
	HullsUnhit Fault = 1
)

// The faults of versions 1 and 2.
const (
	// BulletsCrowdOut lets missiles take the room of enemies and pick-ups.
	BulletsCrowdOut Fault = 2
	// EndingUndecided lets a match that was lost be won a tick later, and play count after the end.
	EndingUndecided Fault = 2
	// HomingUntold keeps from clients that an enemy's bullet homes, so that they draw it off its way.
	HomingUntold Fault = 2
	// BeamsPassBarriers lets a beam reach through a wall.
	BeamsPassBarriers Fault = 2
	// StartsAnywhere lets a ship start inside a wall, and several on one spot at the field's edge.
	StartsAnywhere Fault = 2
	// HazardsShareTimers times a wall's damage together with that of touching
	// enemies, and a beam's by the beam's age and not from a ship's last loss.
	HazardsShareTimers Fault = 2
	// RefitsOverwritten drops a change of a ship's speed or weapon if another follows within its delay.
	RefitsOverwritten Fault = 2
	// ChargesFireUnasked fires a charge whose button went up with wire.Cancel.
	ChargesFireUnasked Fault = 2
	// ButtonsDelayed has a change of speed or weapon wait even if a button caused it.
	ButtonsDelayed Fault = 2
	// LeftOfFieldIsGone removes an enemy that is born left of the field.
	LeftOfFieldIsGone Fault = 2
)

// Rules say which version a world plays.
type Rules struct {
	// Version is 0 for the newest. It is set after the plugins are installed.
	Version int
}

// Of returns a world's rules. Look them up in Install, and ask them in play.
func Of(w *ecs.World) *Rules { return ecs.Resource[Rules](w) }

// Keeps reports whether the world plays with a fault.
func (r *Rules) Keeps(f Fault) bool { return r.Version != 0 && r.Version <= int(f) }
