package soak_test

import (
	"context"
	"errors"
	"fmt"
	"net"

	"github.com/sortie-engine/sortie/internal/net/delta"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/internal/net/transport"
	"github.com/sortie-engine/sortie/net/client"
	"github.com/sortie-engine/sortie/net/wire"
)

// hasTCP says whether the server is on real sockets.
func (c *churn) hasTCP() bool { return c.lab.Network == nil }

// browse plays as a page does, by WebSocket or not, and reloads a few times:
// it drops its connection, and comes back with nothing but its resume token.
func (v *visitor) browse(ctx context.Context) error {
	hello := proto.Hello{MinVersion: proto.MinVersion, MaxVersion: proto.MaxVersion, Room: v.room}
	var player wire.PlayerID
	node := &proto.Redirect{Address: v.lab.Addr(), Pin: v.lab.Pin()}
	for reloads := v.random.IntN(3); ; reloads-- {
		conn, err := v.connect(ctx, node)
		if err != nil {
			return err
		}
		stop := context.AfterFunc(ctx, conn.Leave)
		welcome, err := v.stay(conn, &hello)
		stop()
		if to, ok := errors.AsType[sentOn](err); ok {
			conn.Close("")
			node, hello.Redirected = to.Redirect, true
			reloads++
			continue
		}
		switch {
		case err != nil:
			conn.Leave()
			return err
		case player == 0:
			v.count("join")
		case player == welcome.Player:
			v.count("reload")
		default:
			v.lab.T.Errorf("a reload made player %d of player %d", welcome.Player, player)
		}
		if reloads == 0 {
			conn.Leave()
			v.count("leave")
			return nil
		}
		conn.Close("")
		player, hello.Room, hello.ResumeToken = welcome.Player, welcome.Room, welcome.ResumeToken
	}
}

type sentOn struct{ *proto.Redirect }

func (s sentOn) Error() string { return "redirected to " + s.Address }

func (v *visitor) connect(ctx context.Context, node *proto.Redirect) (*transport.Conn, error) {
	dialer := transport.Dialer{Pin: node.Pin, ListenPacket: v.listen}
	if !v.hasTCP() || v.random.IntN(4) == 0 {
		return dialer.Dial(ctx, node.Address)
	}
	tcp, err := new(net.Dialer).DialContext(ctx, "tcp", node.Address)
	if err != nil {
		return nil, err
	}
	v.count("websocket")
	return dialer.DialWebSocket(ctx, tcp, node.Address)
}

// stay says hello, and follows the match until the server has taken a change of keys.
func (v *visitor) stay(conn *transport.Conn, hello *proto.Hello) (*proto.Welcome, error) {
	conn.Send(proto.Marshal(hello))
	var welcome *proto.Welcome
	var view *delta.View
	input, decoder := proto.Input{Held: wire.Input{Keys: wire.Shoot}}, proto.NewDecoder()
	for input.States == 0 {
		data, err := conn.ReadMessage(proto.MaxServerMessage)
		if err != nil {
			return nil, err
		}
		m, err := decoder.Decode(data)
		switch m := m.(type) {
		case *proto.Bye:
			err = &client.RefusedError{Reason: m.Code, Text: m.Text}
		case *proto.Redirect:
			err = sentOn{m}
		case *proto.Welcome:
			welcome, input.Seq = m, m.Seq+1
		case *proto.Match:
			view, input.Match = delta.NewView(&m.Catalogue), m.Number
		case *proto.State:
			input.States++
			_, err = view.Reset(m)
		}
		if err != nil {
			return nil, err
		}
	}
	conn.Send(proto.Marshal(&proto.Ready{On: true}))
	go func() {
		for err := error(nil); err == nil; {
			_, err = conn.ReadMessage(proto.MaxServerMessage)
		}
	}()

	for left := 3 + v.random.IntN(8); left > 0; {
		view.Ack(&input.Ack)
		conn.Post(proto.Marshal(&input))
		data, err := conn.ReadDatagram()
		if err != nil {
			return nil, fmt.Errorf("waiting for a snapshot: %w", err)
		}
		m, _ := decoder.Decode(data)
		if s, ok := m.(*proto.Snapshot); ok && s.Match == input.Match {
			if err := view.Apply(s); err != nil && !errors.Is(err, delta.ErrOld) {
				v.lab.T.Errorf("a page is out of sync: %v", err)
			}
			if s.Ack == input.Seq {
				left--
			}
		}
	}
	return welcome, nil
}
