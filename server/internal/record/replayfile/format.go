// Package replayfile writes and reads the replay format of docs/replays.md:
//
//	file    magic, version, header block, from version 2 a start block, record blocks
//	block   length, check byte, payload, running CRC-32
//	record  wait × 16 + op, then a player and a value; or, for op 0, a note
//
// Package replay is its public face.
package replayfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/sortie-engine/sortie/internal/net/proto"
)

// Version is the newest format. Version 2 added the start block, which had to hold a
// saved world. Version 3 may leave that out, and added the input Sticks.
const Version = 3

// magic has a high bit and a line end, which a transfer as text would change.
const magic = "\x89SORTIE\n"

// Limits of a file.
const (
	MaxSize  = 64 << 20
	MaxTicks = 24 * 60 * 60 * proto.TickRate
	// HashEvery is the most ticks from one state hash to the next, so a small
	// file cannot ask for a long run.
	HashEvery = proto.TickRate
)

// ErrNotReplay is the error for a file without the magic number.
var ErrNotReplay = errors.New("it is not a Sortie replay")

// A Framer cuts one file into blocks. Each checksum continues the last, so a
// block that is missing or out of order is noticed too.
type Framer struct{ crc uint32 }

// Start appends the start of a file to dst.
func (f *Framer) Start(dst []byte, h *Header) []byte {
	dst = f.Block(binary.LittleEndian.AppendUint16(append(dst, magic...), Version), h.encode())
	return f.Block(dst, append(binary.LittleEndian.AppendUint32(nil, uint32(h.Start.Tick)), h.Start.World...))
}

// Block appends a block of whole records to dst, unless there are none.
func (f *Framer) Block(dst, payload []byte) []byte {
	if len(payload) == 0 {
		return dst
	}
	start := len(dst)
	dst = binary.AppendUvarint(dst, uint64(len(payload)))
	dst = append(append(dst, checkByte(dst[start:])), payload...)
	f.crc = crc32.Update(f.crc, crc32.IEEETable, payload)
	return binary.LittleEndian.AppendUint32(dst, f.crc)
}

// checkByte guards a length. Without it a damaged one could pass for a file that ends early.
func checkByte(length []byte) byte {
	check := byte(0xff)
	for _, b := range length {
		check ^= b
	}
	return check
}

var errCut = errors.New("it ends inside a block")

// next takes one block off the front of data.
func (f *Framer) next(data []byte) (payload, rest []byte, err error) {
	length, n := binary.Uvarint(data)
	switch {
	case n == 0, n == len(data), len(bytes.TrimLeft(data, "\x00")) == 0: // a power cut can leave zeros
		return nil, nil, errCut
	case n < 0, data[n] != checkByte(data[:n]), length > MaxSize:
		return nil, nil, errors.New("a block has a wrong length")
	case int(length)+crc32.Size > len(data)-n-1:
		return nil, nil, errCut
	}
	payload, rest = data[n+1:][:length], data[n+1:][length:]
	f.crc = crc32.Update(f.crc, crc32.IEEETable, payload)
	if f.crc != binary.LittleEndian.Uint32(rest) {
		return nil, nil, errors.New("a block fails its checksum")
	}
	return payload, rest[crc32.Size:], nil
}

// PrefixSize is how many bytes CheckPrefix needs.
const PrefixSize = len(magic) + 2

// CheckPrefix returns the format version of a file that starts with data.
func CheckPrefix(data []byte) (version int, err error) {
	if len(data) < PrefixSize || string(data[:len(magic)]) != magic {
		return 0, ErrNotReplay
	}
	version = int(binary.LittleEndian.Uint16(data[len(magic):]))
	if version < 1 || version > Version {
		return 0, fmt.Errorf("it has replay format %d, and this program reads up to %d: use a newer one", version, Version)
	}
	return version, nil
}

// Split takes apart a file whose prefix has been checked, and overwrites it
// with its records. A last block that is cut short is left out.
func Split(file []byte) (h Header, records []byte, err error) {
	var f Framer
	payload, rest, err := f.next(file[PrefixSize:])
	if err == nil {
		h, err = decodeHeader(payload)
	}
	if version := binary.LittleEndian.Uint16(file[len(magic):]); err == nil && version > 1 {
		payload, rest, err = f.next(rest)
		if len(payload) > 4 {
			h.Start = Start{int(binary.LittleEndian.Uint32(payload) & math.MaxInt32), bytes.Clone(payload[4:])}
		} else if err == nil && (version == 2 || !bytes.Equal(payload, make([]byte, 4))) {
			err = errors.New("its saved world is missing")
		}
	}
	if err != nil {
		return h, nil, fmt.Errorf("its header is damaged: %w", err)
	}
	for records = file[:0]; len(rest) > 0; records = append(records, payload...) {
		at := len(file) - len(rest)
		if payload, rest, err = f.next(rest); errors.Is(err, errCut) {
			break
		} else if err != nil {
			return h, nil, fmt.Errorf("it is damaged at byte %d: %w; a copy cut off there would play", at, err)
		}
	}
	return h, records, nil
}
