//go:build unix

package faults_test

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A cable is a node's way to a NATS server. While it is cut it holds data back, as TCP
// does. So a write that the node has given up on can still arrive, long after.
type cable struct {
	net.Listener
	cut atomic.Bool
}

func newCable(tb testing.TB, to string) *cable {
	c := &cable{Listener: must(net.Listen("tcp", "127.0.0.1:0"))}
	tb.Cleanup(func() {
		_ = c.Close()
		c.cut.Store(false)
	})
	go func() {
		for near, err := c.Accept(); err == nil; near, err = c.Accept() {
			go c.connect(near, to)
		}
	}()
	return c
}

func (c *cable) connect(near net.Conn, to string) {
	defer near.Close()
	far, err := net.Dial("tcp", to)
	if err != nil {
		return
	}
	var carrying sync.WaitGroup
	carrying.Go(func() { c.carry(far, near) })
	c.carry(near, far)
	carrying.Wait()
}

func (c *cable) carry(to, from net.Conn) {
	defer to.Close()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		for c.cut.Load() {
			time.Sleep(20 * time.Millisecond)
		}
		if _, failed := to.Write(buffer[:n]); err != nil || failed != nil {
			return
		}
	}
}
