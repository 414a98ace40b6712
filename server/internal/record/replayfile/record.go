package replayfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/sortie-engine/sortie/ecs"
	"github.com/sortie-engine/sortie/internal/net/proto"
	"github.com/sortie-engine/sortie/net/wire"
	"github.com/sortie-engine/sortie/server/internal/record/journal"
)

// A Note is a sort of record that does not change the world. A reader passes
// over those that it does not know.
type Note uint8

// The notes, with the fields of Record that each fills.
const (
	NoteTime  Note = iota // only time has passed
	NoteHash              // Hash
	NoteMode              // Mode
	NoteName              // Player, and their name in Text
	NoteEnd               // the recording is complete
	NoteCrash             // it is complete, and the system in Text failed
	NoteRest              // the low half of ecs.Digest.Rest in Hash, for the NoteHash that follows
)

const (
	opBits = 4
	lastOp = journal.Choose // journal.Stages is not recorded
)

// A Record is an input, or if its Op is 0 a note.
type Record struct {
	// Wait is how many ticks run before it.
	Wait int
	journal.Input
	Note Note
	Hash uint64
	Mode wire.Mode
	Text string
}

// Is says whether the record is a note of the given sort.
func (r *Record) Is(n Note) bool { return r.Op == 0 && r.Note == n }

// appendRecord appends all of an input, or all of a note but its content.
func appendRecord(dst []byte, wait int, op journal.Op, subject uint8, value int) []byte {
	dst = binary.AppendUvarint(dst, uint64(wait)<<opBits|uint64(op))
	return binary.AppendUvarint(append(dst, subject), uint64(value))
}

// appendDigest appends the two notes of a digest.
func appendDigest(dst []byte, wait int, d ecs.Digest) []byte {
	dst = binary.LittleEndian.AppendUint32(appendRecord(dst, wait, 0, uint8(NoteRest), 4), uint32(d.Rest))
	return binary.LittleEndian.AppendUint64(appendRecord(dst, 0, 0, uint8(NoteHash), 8), d.Hash)
}

var errRecord = errors.New("a record is malformed")

// Next takes one record off the front of data.
func Next(data []byte) (r Record, rest []byte, err error) {
	head, n := binary.Uvarint(data)
	if n <= 0 || n == len(data) || head>>opBits > HashEvery {
		return r, nil, errRecord
	}
	subject, data := data[n], data[n+1:]
	value, n := binary.Uvarint(data)
	if n <= 0 || value > math.MaxInt32 {
		return r, nil, errRecord
	}
	r.Wait, r.Op, data = int(head>>opBits), journal.Op(head%(1<<opBits)), data[n:]
	switch {
	case r.Op > lastOp:
		return r, nil, fmt.Errorf("there is no input of type %d in this format", r.Op)
	case r.Op != 0:
		r.Player, r.Value = wire.PlayerID(subject), int(value)
		return r, data, nil
	case int(value) > len(data):
		return r, nil, errRecord
	}
	r.Note = Note(subject)
	err = r.decodeNote(data[:value])
	return r, data[value:], err
}

func (r *Record) decodeNote(content []byte) error {
	switch n := len(content); {
	case r.Note == NoteHash && n == 8:
		r.Hash = binary.LittleEndian.Uint64(content)
	case r.Note == NoteRest && n == 4:
		r.Hash = uint64(binary.LittleEndian.Uint32(content))
	case r.Note == NoteMode && n == 1:
		r.Mode = wire.Mode(content[0])
	case r.Note == NoteName && n > 0 && n <= maxText:
		r.Player, r.Text = wire.PlayerID(content[0]), proto.Printable(string(content[1:]))
	case r.Note == NoteCrash && n <= maxText:
		r.Text = proto.Printable(string(content))
	case r.Note == NoteTime, r.Note == NoteEnd, r.Note > NoteRest:
	default:
		return errRecord
	}
	return nil
}
