package room

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/server/internal/room/session"
)

// MaxPacked is the most bytes in a packed room, before and after compression.
const MaxPacked = 256 << 20

// A Packed is a room as release 2 left it in the data folder: JSON in gzip,
// whose fields have the names that head and state still give them.
type Packed struct {
	Code string
	// Plugins are the names of those that it was played with.
	Plugins []string
	// Checkpoint is the room in today's form.
	Checkpoint []byte
}

// ReadPacked converts a packed room. It runs none of the game's code.
func ReadPacked(file io.Reader) (*Packed, error) {
	var text []byte
	zipped, err := gzip.NewReader(file)
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(zipped, MaxPacked))
	}
	var p struct {
		Format int
		stored
	}
	if err == nil {
		err = json.Unmarshal(text, &p)
	}
	if p.Format > 1 {
		return nil, fmt.Errorf("it has format %d, and packed rooms have format 1", p.Format)
	}
	if err == nil {
		err = p.check()
	}
	var plugins []string
	if err == nil {
		plugins, err = savedPlugins(p.World)
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	for i := range p.Seats {
		p.Seats[i].ByName = true
	}
	return &Packed{p.Code, plugins, p.checkpoint()}, nil
}

// Reclaim gives a newcomer the seat that they had in a packed room, or returns nil. Release
// 2's page cannot speak to this server and forgets its token, so the name has to do.
func (r *Room) Reclaim(conn session.Conn, hello *proto.Hello) *Client {
	if !r.packed || hello.Spectate {
		return nil
	}
	c, bye := r.resume(conn, hello, func() *member {
		for _, m := range r.seats.members {
			if m.ByName && m.Name == cmp.Or(hello.Name, proto.DefaultName(m.Player)) {
				return m
			}
		}
		return nil
	})
	if bye != nil {
		return nil
	}
	return c
}

// savedPlugins reads the header of a saved world of format 1.
func savedPlugins(world []byte) (names []string, err error) {
	const lengthAt, headerAt = 10, 18
	if len(world) < headerAt {
		return nil, errors.New("it has no world")
	}
	var header struct{ Plugins []struct{ Name string } }
	length := int64(binary.LittleEndian.Uint32(world[lengthAt:]))
	err = json.NewDecoder(io.LimitReader(bytes.NewReader(world[headerAt:]), length)).Decode(&header)
	for _, p := range header.Plugins {
		names = append(names, p.Name)
	}
	return names, err
}
