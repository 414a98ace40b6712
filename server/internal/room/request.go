package room

import (
	"errors"
	"fmt"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/metrics"
)

// request carries out a client's stream message, or tells it why not.
func (r *Room) request(c *Client, message proto.Message) {
	m := c.member
	if m.client != c {
		return
	}
	var err error
	switch message := message.(type) {
	case *proto.Say:
		err = r.say(m, message.Text)
	case *proto.Resync:
		m.resync = true
	default:
		err = r.playerRequest(m, message)
	}
	if err != nil {
		r.shared.Metrics.Drop(metrics.DropDenied)
		r.send(m, proto.Marshal(&proto.Notice{Code: proto.NoticeDenied, Text: err.Error()}))
	}
}

func (r *Room) say(m *member, text string) error {
	if err := proto.CheckText(text, proto.MaxSay); err != nil {
		return fmt.Errorf("what you said %w", err)
	}
	if !m.chat.AllowN(m.client.limitTime(time.Now()), 1) {
		return errors.New("you are talking too fast: the limit is one line a second")
	}
	r.sendAll(&proto.Said{Player: m.player, Name: m.name, Text: text})
	return nil
}

func (r *Room) playerRequest(m *member, message proto.Message) error {
	if m.player == 0 {
		return errors.New("a spectator can only watch and talk")
	}
	switch message := message.(type) {
	case *proto.Done:
		if !r.Lockstep {
			return errors.New("this is not a lockstep room")
		}
		r.onDone(m, message)
		return nil
	case *proto.Ready:
		m.ready = message.On && !r.running()
	case *proto.Skin:
		if err := proto.CheckSkin(message.Skin); err != nil {
			return err
		}
		m.skin = message.Skin
		_ = r.world.SetSkin(m.player, m.skin) // the player exists and the skin is checked
	case *proto.Speed:
		if m.player != r.host() {
			return fmt.Errorf("only the host, player %d, can set the speed", r.host())
		}
		r.world.SetSpeed(message.Percent)
	case *proto.Pause:
		if m.player != r.host() {
			return fmt.Errorf("only the host, player %d, can pause", r.host())
		}
		if !r.running() {
			return errors.New("there is no match to pause")
		}
		r.wantPause = message.On
	}
	r.touch()
	return nil
}

// host returns the player who has been seated longest.
func (r *Room) host() wire.PlayerID {
	for _, m := range r.members {
		if m.player != 0 {
			return m.player
		}
	}
	return 0
}
