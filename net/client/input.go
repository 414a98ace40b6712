package client

import (
	"slices"
	"time"

	"github.com/sortie-engine/sortie/ecs/fixed"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
)

// input keeps the key changes that the server has not acknowledged.
type input struct {
	message proto.Input
	made    []time.Time   // when the agent prepared each of message.Changes
	since   time.Time     // when it prepared keys that are still in the buffer
	sent    time.Time     // the last input
	urgent  bool          // the next input should not wait for the heartbeat
	delay   time.Duration // for View.InputDelay
	pilot   proto.Pilot   // of the newest snapshot
}

// Helm returns the own ship's speed, weapon, reload, charge and flight, as of the newest snapshot.
func (c *Client) Helm() wire.Helm {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.input.pilot.ShipHelm(c.catalogue, fixed.Duration(c.room.Speed))
}

// restart begins a connection, on which no keys are held yet.
func (in *input) restart(seq uint16) { *in = input{message: proto.Input{Seq: seq}} }

func (in *input) prepared() { in.since = time.Now() }

func (in *input) change(held wire.Input) {
	m := &in.message
	if held == m.Held {
		return
	}
	if len(m.Changes) == proto.MaxKeyChanges {
		in.forget(1)
	}
	if in.since.IsZero() {
		in.prepared()
	}
	m.Held, m.Seq, in.urgent = held, m.Seq+1, true
	m.Changes, in.made = append(m.Changes, proto.KeyChange{Input: held}), append(in.made, in.since)
	in.since = time.Time{}
}

func (in *input) acknowledge(seq uint16) {
	if n := len(in.made) - int(in.message.Seq-seq); n > 0 {
		in.delay = time.Since(in.made[0])
		in.forget(n)
	}
}

func (in *input) forget(n int) {
	in.message.Changes, in.made = slices.Delete(in.message.Changes, 0, n), slices.Delete(in.made, 0, n)
}

// sendInput sends an input if one is urgent, if the last is older than quiet,
// or if repeat is set and a key change is unacknowledged.
func (c *Client) sendInput(quiet time.Duration, repeat bool) {
	in, now := &c.input, time.Now()
	m := &in.message
	if due := in.urgent || repeat && len(m.Changes) > 0 || now.Sub(in.sent) > quiet; !due || c.conn == nil {
		return
	}
	in.sent, in.urgent = now, false
	m.Match, m.Clock = c.match, c.clock.tick
	for i := range m.Changes {
		m.Changes[i].Tick = m.Clock // this client does not predict: as soon as can be
	}
	if c.world != nil {
		c.world.Ack(&m.Ack)
	}
	c.writer.Reset()
	m.Encode(c.writer)
	c.conn.Post(c.writer.Bytes())
}
