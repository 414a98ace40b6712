package transport

import (
	"bytes"
	"math/rand/v2"
	"net"
	"sync"
	"time"
)

// A Link describes a bad network. Each packet, in either direction, meets it anew.
type Link struct {
	RoundTrip time.Duration // added, half in each direction
	Jitter    time.Duration // up to this much more, which also reorders
	Loss      float64       // the share of packets that are dropped
	Duplicate float64       // the share that arrive twice
	MTU       int           // larger IPv6 packets are dropped; 0 for no limit
	Seed      uint64
	// Rate is the most bytes in a second that the socket receives, headers and
	// all, or 0 for no limit. What would wait for longer than maxLinkWait is dropped.
	Rate int
}

const (
	ipv6AndUDPHeaders = 48
	maxDelayed        = 1 << 14 // packets on their way; more are dropped
	maxLinkWait       = 100 * time.Millisecond
)

type packet struct {
	data []byte
	addr net.Addr
}

type impaired struct {
	net.PacketConn
	link    Link
	arrived chan packet
	done    chan struct{}
	err     error // why done is closed

	mu      sync.Mutex
	random  *rand.Rand
	delayed int
}

// Impair returns a socket whose packets pass through the link. Reading ends
// for good at the first error, such as a deadline.
func Impair(socket net.PacketConn, link Link) net.PacketConn {
	c := &impaired{
		PacketConn: socket, link: link, random: rand.New(rand.NewPCG(link.Seed, 0)),
		arrived: make(chan packet, 4096), done: make(chan struct{}),
	}
	go c.pump()
	return c
}

func (c *impaired) pump() {
	defer close(c.done)
	buf := make([]byte, 2048)
	var free time.Time // when the packets so far will have passed at the link's rate
	for {
		n, addr, err := c.PacketConn.ReadFrom(buf)
		if err != nil {
			c.err = err
			return
		}
		var wait time.Duration
		if c.link.Rate > 0 {
			if wait = max(time.Until(free), 0); wait > maxLinkWait {
				continue
			}
			wait += time.Duration(n+ipv6AndUDPHeaders) * time.Second / time.Duration(c.link.Rate)
			free = time.Now().Add(wait)
		}
		c.pass(buf[:n], wait, func(data []byte) {
			select {
			case c.arrived <- packet{data, addr}:
			default:
			}
		})
	}
}

// pass delivers a copy of data later: never, once or twice.
func (c *impaired) pass(data []byte, wait time.Duration, deliver func([]byte)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.random.Float64() < c.link.Loss || c.delayed >= maxDelayed || c.link.MTU > 0 && len(data)+ipv6AndUDPHeaders > c.link.MTU {
		return
	}
	copies := 1
	if c.random.Float64() < c.link.Duplicate {
		copies++
	}
	data = bytes.Clone(data)
	for range copies {
		c.delayed++
		time.AfterFunc(wait+c.link.RoundTrip/2+time.Duration(c.random.Int64N(int64(c.link.Jitter)+1)), func() {
			deliver(data)
			c.mu.Lock()
			c.delayed--
			c.mu.Unlock()
		})
	}
}

func (c *impaired) ReadFrom(buf []byte) (int, net.Addr, error) {
	select {
	case p := <-c.arrived:
		return copy(buf, p.data), p.addr, nil
	case <-c.done:
		return 0, nil, c.err
	}
}

func (c *impaired) WriteTo(data []byte, addr net.Addr) (int, error) {
	c.pass(data, 0, func(data []byte) { _, _ = c.PacketConn.WriteTo(data, addr) })
	return len(data), nil
}

// SetReadBuffer is called by quic-go, which warns if it is missing.
func (c *impaired) SetReadBuffer(size int) error {
	if s, ok := c.PacketConn.(*net.UDPConn); ok {
		return s.SetReadBuffer(size)
	}
	return nil
}

// SetWriteBuffer is called by quic-go, which warns if it is missing.
func (c *impaired) SetWriteBuffer(size int) error {
	if s, ok := c.PacketConn.(*net.UDPConn); ok {
		return s.SetWriteBuffer(size)
	}
	return nil
}
