package wire

// A Reading is a gauge, a banner, a backdrop or music that is current.
type Reading struct {
	// Name is that of its plugin, as in "gauge-bombs" or "banner-warning".
	Name string
	// Player is whose it is, or 0 for the match's.
	Player PlayerID
	// Number is that of a gauge or a banner. Max is a gauge's most, or 0 if it has none.
	Number, Max int
	// Readout says how it is shown.
	Readout *Readout
}

// Readings are in no particular order.
type Readings []Reading

// Get returns the reading of a name: a player's own, or else the match's.
func (rs Readings) Get(name string, player PlayerID) (Reading, bool) {
	for _, r := range rs {
		if r.Name == name && (r.Player == player || r.Player == 0) {
			return r, true
		}
	}
	return Reading{}, false
}
