package game

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/sortie-engine/sortie/net/wire"
)

// A save is laid out as docs/saves.md describes:
//
//	magic, version, header's length, tuning's length, header, tuning, state, CRC-32

// SaveVersion is the format that World.Save writes. Load reads every one up to it.
const SaveVersion = 1

// maxSaveSize is the most bytes in a saved world: 64 MiB.
const maxSaveSize = 64 << 20

const (
	saveMagic     = "\x89SWORLD\n" // a transfer as text would change the first byte or the last
	savePrefix    = len(saveMagic) + 2 + 4 + 4
	maxSaveHeader = 256 << 10
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// A saveHeader is what a save holds beside the tuning and the engine's state.
type saveHeader struct {
	Rules   int           `json:"rules"`
	Options Options       `json:"options"`
	Plugins []savedPlugin `json:"plugins"`
	Seats   []savedSeat   `json:"seats"`
}

type savedPlugin struct {
	Name    string `json:"name"`
	Version int    `json:"version"`
}

type savedSeat struct {
	Player   wire.PlayerID `json:"player"`
	Endpoint Endpoint      `json:"endpoint"`
	Seq      *uint16       `json:"seq,omitempty"`
}

// A saveFile is a save that has been checked and taken apart.
type saveFile struct {
	saveHeader
	tuning, state []byte
}

// beginSave appends all that comes before the state.
func beginSave(dst []byte, h *saveHeader, tuning []byte) ([]byte, error) {
	header, err := json.Marshal(h)
	dst = binary.LittleEndian.AppendUint16(append(dst, saveMagic...), SaveVersion)
	dst = binary.LittleEndian.AppendUint32(dst, uint32(len(header)))
	dst = binary.LittleEndian.AppendUint32(dst, uint32(len(tuning)))
	return append(append(dst, header...), tuning...), err
}

func saveChecksum(content []byte) uint32 { return crc32.Checksum(content, castagnoli) }

func openSave(save []byte) (*saveFile, error) {
	if len(save) < len(saveMagic) || string(save[:len(saveMagic)]) != saveMagic {
		return nil, errors.New("it is not a saved world")
	}
	end := len(save) - crc32.Size
	if end < savePrefix {
		return nil, errors.New("it is cut short")
	}
	prefix := save[len(saveMagic):savePrefix]
	version := binary.LittleEndian.Uint16(prefix)
	header, tuning := binary.LittleEndian.Uint32(prefix[2:]), binary.LittleEndian.Uint32(prefix[6:])
	switch {
	case version < 1 || version > SaveVersion:
		return nil, fmt.Errorf("it has save format %d, and this program reads up to %d: use a newer one", version, SaveVersion)
	case len(save) > maxSaveSize:
		return nil, fmt.Errorf("it is over the limit of %d MiB", maxSaveSize>>20)
	case saveChecksum(save[:end]) != binary.LittleEndian.Uint32(save[end:]):
		return nil, errors.New("it fails its checksum: it is damaged or cut short")
	case header > maxSaveHeader || tuning > MaxTuningSize || savePrefix+int(header+tuning) > end:
		return nil, errors.New("its header has a wrong length")
	}
	rest := save[savePrefix:end]
	f := &saveFile{tuning: rest[header : header+tuning], state: rest[header+tuning:]}
	if err := json.Unmarshal(rest[:header], &f.saveHeader); err != nil {
		return nil, fmt.Errorf("its header is malformed: %w", err)
	}
	return f, nil
}
