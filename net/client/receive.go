package client

import (
	"errors"
	"fmt"

	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
)

func (c *Client) readStream(conn *transport.Conn) {
	for decoder := proto.NewDecoder(); ; {
		data, err := conn.ReadMessage(proto.MaxServerMessage)
		_, tooLarge := errors.AsType[*transport.TooLargeError](err)
		var m proto.Message
		broken := err != nil && !tooLarge
		if err == nil {
			m, err = decoder.Decode(data)
		}
		c.mu.Lock()
		switch {
		case conn != c.conn:
		case broken:
			c.lose(err)
		case err != nil:
			c.end(fmt.Errorf("the server broke the protocol: %w", err))
		default:
			c.receive(m, len(data))
		}
		c.mu.Unlock()
		if err != nil {
			return
		}
	}
}

func (c *Client) readDatagrams(conn *transport.Conn) {
	for decoder := proto.NewDecoder(); ; {
		data, err := conn.ReadDatagram()
		if err != nil {
			return // readStream acts on it
		}
		m, _ := decoder.Decode(data) // a bad one is as good as lost
		if _, ok := m.(*proto.Snapshot); ok {
			c.mu.Lock()
			if conn == c.conn {
				c.receive(m, len(data))
			}
			c.mu.Unlock()
		}
	}
}

func (c *Client) receive(m proto.Message, size int) {
	switch m := m.(type) {
	case *proto.Snapshot:
		c.onSnapshot(m, size)
	case *proto.State:
		c.onState(m)
	case *proto.Match:
		if c.world == nil || m.Number != c.match {
			c.match, c.catalogue = m.Number, &m.Catalogue
			c.world = delta.NewView(c.catalogue)
		}
	case *proto.Room:
		c.room = roomOf(m)
	case *proto.Nodes:
		c.nodes = m.Others
	case *proto.Said:
		repeated := m.Line != 0 && m.Line <= c.lastLine // after a resume
		if !repeated && (m.Player == 0 || m.Player != c.welcome.Player) {
			c.pushMsg(Msg{Player: m.Player, Name: proto.Printable(m.Name), Text: proto.Printable(m.Text)})
		}
		c.lastLine = max(c.lastLine, m.Line)
	case *proto.Notice:
		draining := m.Code == proto.NoticeDraining
		if !draining || !c.draining {
			c.pushData(Notice{Code: m.Code, Text: proto.Printable(m.Text)})
		}
		c.draining = c.draining || draining
	case *proto.Redirect:
		c.follow(m)
		return
	case *proto.Taken:
		c.outbox.confirm(m.Count)
	case *proto.Standings:
		c.onStandings(m.Standings)
	case *proto.Bye:
		if m.Code != proto.ByeLeft {
			c.stats.Disconnects++
		}
		c.end(refusal(m))
		return
	}
	c.heard()
	c.wake()
}

func (c *Client) onState(m *proto.State) {
	c.input.message.States++
	if c.world == nil || m.Match != c.match {
		return
	}
	first := !c.world.Started()
	gap, err := c.world.Reset(m)
	if err != nil {
		c.end(fmt.Errorf("the server broke the protocol: %w", err))
		return
	}
	c.resyncing, c.input.urgent = false, true
	if gap {
		c.report(Report{Kind: EventsLost})
	}
	c.onStamp(m.Stamp, first, true)
}

func (c *Client) onSnapshot(m *proto.Snapshot, size int) {
	c.stats.SnapshotBytes += int64(size)
	// After a resume, one that overtakes the state would be followed by an older tick.
	if !c.started() || m.Match != c.match || c.input.message.States == 0 {
		return
	}
	before, moves := c.world.Completed(), c.world.Moves()
	err := c.world.Apply(m)
	if errors.Is(err, delta.ErrOld) {
		return
	}
	if err != nil && !c.resyncing {
		c.resyncing = true
		c.log.Warn("out of sync; asking for the whole state", "cause", err)
		c.report(Report{Kind: Desync})
		c.conn.Send(proto.Marshal(&proto.Resync{}))
	}
	c.input.acknowledge(m.Ack)
	c.input.pilot = m.Pilot
	// Pieces and moves are acknowledged once a tick, so that the server repeats little.
	c.input.urgent = c.input.urgent || (!c.world.Complete() || c.world.Moves() != moves) && m.Tick != c.clock.tick
	c.latest = nil
	c.onStamp(m.Stamp, false, c.world.Completed() != before && c.clock.forced == 0)
}
