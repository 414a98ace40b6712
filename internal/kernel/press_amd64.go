package kernel

func pressVectors(c *Crowd, out []Pressure, members []Member, reach int32) {
	n := len(c.X) + Lanes
	x, y, far := c.X[:n], c.Y[:n], c.Far[:n]
	pressAVX2(&out[0], &members[0], len(members), &x[0], &y[0], &far[0], &c.Starts[0], c.Width, uint32(len(c.Starts)-4), float32(reach))
}

//go:noescape
func pressAVX2(out *Pressure, members *Member, n int, x, y, far *int32, starts *uint32, width, last uint32, reach float32)
