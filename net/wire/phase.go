package wire

// A Phase is one part of the fight against a boss, as players are told of it.
type Phase struct {
	Title string
	// Bonus goes to each player who is not hurt in it, if it is won in time.
	Bonus int
}

// EventPhaseBonus tells of a player winning a phase's bonus, which is its Value.
const EventPhaseBonus = "phase-bonus"

// A Fight is how far the fight against a boss with Phases has come.
type Fight struct {
	// Phase indexes the kind's Phases.
	Phase int
	// Seconds is the time that is left of it, rounded up, or 0 if it has no limit.
	Seconds int
	// Unhurt has a bit for each player who can still win its bonus, player 1's the lowest.
	Unhurt uint64
}

// Fight returns what the Values of an entity say, if its kind has Phases.
func (e *Entity) Fight() Fight {
	v := &e.Values
	return Fight{Phase: int(v[0] & 0xff), Seconds: int(v[0] >> 8), Unhurt: uint64(uint32(v[1])) | uint64(uint32(v[2]))<<32}
}

// Pack writes the fight into an entity's Values.
func (f Fight) Pack(values *[4]int32) {
	values[0], values[1], values[2] = int32(f.Phase|f.Seconds<<8), int32(f.Unhurt), int32(f.Unhurt>>32)
}
