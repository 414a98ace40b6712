package directory

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/nats-io/nats.go"
)

// An inbox puts together the parcels that come in one session.
type inbox struct {
	to      Receiver
	partial map[moveHeader]partial // by a header with no Offset
}

type partial struct {
	data []byte
	at   time.Time
}

// receive listens for rooms for as long as the session lasts.
func (s *session) receive() error {
	if s.member.Receiver == nil {
		return nil
	}
	in := inbox{s.member.Receiver, map[moveHeader]partial{}}
	_, err := s.conn.Subscribe(movePrefix+s.member.id, func(message *nats.Msg) {
		var answer []byte
		if err := in.take(message.Data); err != nil {
			answer = []byte(err.Error())
		}
		_ = message.Respond(answer) // a commit asks for none
	})
	return err
}

func (in *inbox) take(message []byte) error {
	line, part, _ := bytes.Cut(message, []byte("\n"))
	var h moveHeader
	if json.Unmarshal(line, &h) != nil || h.Format != moveFormat || !validID.MatchString(h.From) {
		return fmt.Errorf("this node takes rooms only in format %d", moveFormat)
	}
	if h.Commit {
		in.to.Committed(h.From, h.Code)
		return nil
	}
	offset := h.Offset
	h.Offset = 0
	data := in.partial[h].data
	delete(in.partial, h)
	if offset == 0 {
		data = nil
	}
	if offset != len(data) || len(part) > h.Size-offset {
		return errors.New("a part of the room is missing")
	}
	data = append(data, part...)
	if len(data) == h.Size {
		return in.to.Offered(h.From, h.Code, data)
	}
	maps.DeleteFunc(in.partial, func(_ moveHeader, p partial) bool { return time.Since(p.at) > 2*timeout })
	held := len(data)
	for _, p := range in.partial {
		held += len(p.data)
	}
	if held > maxIncoming {
		return errors.New("too many rooms are on their way to this node")
	}
	in.partial[h] = partial{data, time.Now()}
	return nil
}
