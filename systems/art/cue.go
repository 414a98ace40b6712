package art

// A Cue is something that a client sees happen.
type Cue struct{ name string }

// Event is the cue of an event for clients: a plugin's own, or one such as
// wire.EventDied. wire.EventDamaged is heard only by the player who is hurt.
func Event(name string) Cue { return Cue{"event:" + name} }

// Birth is the cue of an entity of the named kind appearing. A player hears their
// own shots as they are predicted, and not those of others.
func Birth(kind string) Cue { return Cue{"birth:" + kind} }

// Death is the cue of an enemy of the named kind being killed. It takes the
// place of Event(wire.EventDestroyed) for that kind.
func Death(kind string) Cue { return Cue{"death:" + kind} }

// The cues of the match.
var (
	Hit   = Cue{"hit"}   // a missile meets its target
	Start = Cue{"start"} // the match begins
	Lost  = Cue{"lost"}
	Won   = Cue{"won"}
)
