package wire

// ShipScoreCarry indexes the Value of a ship that counts each 2³¹ points of its score.
const ShipScoreCarry = 2

// Score returns the score of a ship's pilot.
func (e *Entity) Score() int64 {
	return int64(e.Values[ShipScoreCarry])<<31 + int64(e.Values[ShipScore])
}
