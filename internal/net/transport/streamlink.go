package transport

import (
	"math/rand/v2"
	"net"
	"time"
)

const (
	segmentSize = 1400
	// maxSegments may be on their way in each direction, like TCP's window.
	maxSegments = 1024
	// lossNoticed is how soon a later segment shows that one was lost: a cycle, in this game.
	lossNoticed = 50 * time.Millisecond
)

// impairStream returns a connection whose bytes pass through the link as TCP's
// would: nothing is dropped or reordered, but a lost segment comes a round trip
// late, and holds up all that follow it.
func impairStream(tcp net.Conn, link Link) net.Conn {
	near, far := net.Pipe()
	go link.carry(tcp, far, rand.New(rand.NewPCG(link.Seed, 1)))
	go link.carry(far, tcp, rand.New(rand.NewPCG(link.Seed, 2)))
	return near
}

// carry copies one direction until it ends, and then closes its destination.
func (l Link) carry(to, from net.Conn, random *rand.Rand) {
	type segment struct {
		data []byte
		due  time.Time
	}
	segments := make(chan segment, maxSegments)
	defer close(segments)
	go func() {
		defer to.Close()
		for s := range segments {
			time.Sleep(time.Until(s.due))
			_ = to.SetWriteDeadline(time.Now().Add(idleTimeout))
			if _, err := to.Write(s.data); err != nil {
				_ = to.Close() // which ends the other direction, and so this one
			}
		}
	}()
	for {
		data := make([]byte, segmentSize)
		n, err := from.Read(data)
		if n > 0 {
			segments <- segment{data[:n], time.Now().Add(l.streamDelay(random))}
		}
		if err != nil {
			return
		}
	}
}

func (l Link) streamDelay(random *rand.Rand) time.Duration {
	delay := l.RoundTrip/2 + time.Duration(random.Int64N(int64(l.Jitter)+1))
	for delay < idleTimeout && random.Float64() < l.Loss {
		delay += l.RoundTrip + lossNoticed
	}
	return delay
}
