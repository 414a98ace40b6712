package room

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/room/standings"
)

const (
	// parcelFormat rises when a parcel can no longer be read by its fields' names.
	parcelFormat = 1
	// MaxParcel is the most bytes in a packed room, before and after compression.
	MaxParcel = 256 << 20
)

// A parcel is a room on its way to another process: JSON in gzip, whose
// checksum finds damage. It holds the seats' resume tokens, and so is a secret.
type parcel struct {
	Format  int
	Written time.Time
	Build   string // Shared.Build of the program that packed it

	Code             string
	Public, Lockstep bool
	Seed             uint64
	Seats            []packedSeat
	Mode             wire.Mode
	WantPause        bool
	Chat             chatLog

	Match     uint32
	Catalogue uint32 // a checksum of what its clients were told
	Position  uint32 // in the log that clients acknowledge
	Standings standings.Table
	Vacancies vacancies
	World     []byte
	Replay    []byte

	// These are the developer's tools'.
	Checkpoint []byte `json:",omitempty"`
	Slow       bool   `json:",omitempty"`
}

type packedSeat struct {
	Seat
	Seq uint16
	// Awaited says that the player was there, so that the game should wait for them.
	Awaited bool
}

func (p *parcel) encode() ([]byte, error) {
	text, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	if len(text) > MaxParcel {
		return nil, fmt.Errorf("it takes %d bytes, and the limit is %d", len(text), MaxParcel)
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // a valid level
	_, _ = w.Write(text)                                 // to memory
	err = w.Close()
	return packed.Bytes(), err
}

func decodeParcel(data []byte) (*parcel, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, MaxParcel))
	}
	var head struct{ Format int }
	if err == nil {
		err = json.Unmarshal(data, &head)
	}
	if err == nil && head.Format != parcelFormat {
		return nil, fmt.Errorf("it has format %d, and this release reads %d", head.Format, parcelFormat)
	}
	p := new(parcel)
	if err == nil {
		err = json.Unmarshal(data, p)
	}
	if err == nil {
		err = p.check()
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return p, nil
}

func (p *parcel) check() error {
	if code, err := proto.RoomCode(p.Code); err != nil || code != p.Code {
		return errors.New("its code is not valid")
	}
	if p.Mode > wire.GameOver || len(p.Seats) == 0 || len(p.Chat.Lines) > keptLines {
		return errors.New("it has an unknown mode, no seat, or too much chat")
	}
	seen := map[wire.PlayerID]bool{0: true}
	for _, s := range p.Seats {
		if seen[s.Player] || s.Token == "" || proto.CheckSkin(s.Skin) != nil {
			return fmt.Errorf("the seat of player %d is not valid", s.Player)
		}
		seen[s.Player] = true
	}
	return nil
}
