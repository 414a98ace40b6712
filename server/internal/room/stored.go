package room

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/room/standings"
	"github.com/sortie-engine/sortie/server/result"
)

// A stored room is a checkpoint, and then the journal since:
//
//	room      magic, version, parts
//	part      kind, length, content, CRC-32 of the content
//
// The checkpoint's parts come first, and partWorld is its last. A stored room
// holds the seats' resume tokens, and so is a secret.
const (
	storedMagic = "\x89SROOM\n"
	// StoredVersion rises when a part can no longer be read as before. JSON goes by its fields' names.
	StoredVersion = 1
)

// The kinds of part. A reader passes over those that it does not know.
const (
	partHead   = 'H' // a head in JSON
	partState  = 'S' // a state in JSON, which replaces the one before
	partReplay = 'R' // the match so far, as a replay file that ends early
	partMark   = 'M' // the saved world that a developer has marked
	partWorld  = 'W' // a saved world
	partInputs = 'I' // the replay's records since the part before
)

// A head is what only a checkpoint can change.
type head struct {
	Code             string
	Public, Lockstep bool
	Seed             uint64
	Match            uint32
	Recording        recordingName

	Build string // Shared.Build of the program that wrote it
	Epoch int    // of that process's claim
	// These let clients keep their match if the room stopped at the checkpoint.
	Catalogue uint32 // a checksum of what they were told
	Position  uint32 // in the log that they acknowledge

	// Unfinished is the result of a running match, in case nobody comes back to it.
	Unfinished *result.Result `json:",omitempty"`

	Slow bool `json:",omitempty"` // a developer's slow motion
	// Enemies and MarkEnemies count those of a developer's world and checkpoint.
	Enemies, MarkEnemies int `json:",omitempty"`
}

// A state is all that changes in a room beside its world.
type state struct {
	Seats     []storedSeat
	Mode      wire.Mode
	WantPause bool
	Chat      chatLog
	Standings standings.Table
	Vacancies vacancies
	// Slowed says that some of the match has been played below normal speed.
	Slowed bool `json:",omitempty"`
	// Results are those of the room's matches that have not been filed yet.
	Results []*result.Result `json:",omitempty"`
}

type storedSeat struct {
	Seat
	// Seq is the number of their last input. The journal leaves it out.
	Seq uint16 `json:",omitempty"`
	// Awaited says that the player was there, so that the game should wait for them.
	Awaited bool
}

// stored is a room as its parts give it.
type stored struct {
	head
	state
	Replay, Mark, World []byte

	inputs []byte
	damage error // why the journal ends before its bytes do
}

func appendPart(dst []byte, kind byte, content []byte) []byte {
	if len(content) == 0 {
		return dst
	}
	dst = append(binary.AppendUvarint(append(dst, kind), uint64(len(content))), content...)
	return binary.LittleEndian.AppendUint32(dst, crc32.ChecksumIEEE(content))
}

func nextPart(data []byte) (kind byte, content, rest []byte, err error) {
	length, n := binary.Uvarint(data[1:])
	if rest = data[1+max(n, 0):]; n <= 0 || len(rest) < crc32.Size || length > uint64(len(rest)-crc32.Size) {
		return 0, nil, nil, errors.New("a part is cut short")
	}
	content, rest = rest[:length], rest[length:]
	if crc32.ChecksumIEEE(content) != binary.LittleEndian.Uint32(rest) {
		return 0, nil, nil, errors.New("a part fails its checksum")
	}
	return data[0], content, rest[crc32.Size:], nil
}

func toJSON(value any) []byte {
	text, _ := json.Marshal(value) // of plain data
	return text
}

// checkpoint encodes all but the journal.
func (s *stored) checkpoint() []byte {
	head, state := toJSON(&s.head), toJSON(&s.state)
	data := make([]byte, 0, len(head)+len(state)+len(s.Replay)+len(s.Mark)+len(s.World)+1024) // and a little of the journal
	data = binary.LittleEndian.AppendUint16(append(data, storedMagic...), StoredVersion)
	data = appendPart(appendPart(data, partHead, head), partState, state)
	return appendPart(appendPart(appendPart(data, partReplay, s.Replay), partMark, s.Mark), partWorld, s.World)
}

// decodeStored reads a room. A journal that is damaged is read as far as it is whole.
func decodeStored(data []byte) (*stored, error) {
	data, ok := bytes.CutPrefix(data, []byte(storedMagic))
	if !ok || len(data) < 2 {
		return nil, errors.New("it is not a stored room")
	}
	if version := binary.LittleEndian.Uint16(data); version < 1 || version > StoredVersion {
		return nil, fmt.Errorf("it has format %d, and this release reads up to %d", version, StoredVersion)
	}
	s := new(stored)
	var head, state []byte
	for data = data[2:]; len(data) > 0; {
		var kind byte
		var content []byte
		kind, content, data, s.damage = nextPart(data)
		switch kind {
		case partHead:
			head = content
		case partState:
			state = content
		case partReplay:
			s.Replay = content
		case partMark:
			s.Mark = content
		case partWorld:
			s.World = content
		case partInputs:
			s.inputs = append(s.inputs, content...)
		}
	}
	err := errors.Join(errors.New("its checkpoint is not whole"), s.damage)
	if s.World != nil {
		err = errors.Join(json.Unmarshal(head, &s.head), json.Unmarshal(state, &s.state))
	}
	if err == nil {
		err = s.check()
	}
	if err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return s, nil
}

func (s *stored) check() error {
	if code, err := proto.RoomCode(s.Code); err != nil || code != s.Code {
		return errors.New("its code is not valid")
	}
	if s.Mode > wire.GameOver || len(s.Seats) == 0 || len(s.Chat.Lines) > keptLines {
		return errors.New("it has an unknown mode, no seat, or too much chat")
	}
	if slices.Contains(s.Results, nil) {
		return errors.New("one of its results is missing")
	}
	seen := map[wire.PlayerID]bool{0: true}
	for _, seat := range s.Seats {
		if seen[seat.Player] || seat.Token == "" || proto.CheckSkin(seat.Skin) != nil {
			return fmt.Errorf("the seat of player %d is not valid", seat.Player)
		}
		seen[seat.Player] = true
	}
	return nil
}
