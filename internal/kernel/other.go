//go:build !amd64

package kernel

var vectors = false

func flyVectors(*Flight, *Bullets, int, int) (flagged uint64, n int) { return 0, 0 }

func pressVectors(*Crowd, []Pressure, []Member, int32) {}
