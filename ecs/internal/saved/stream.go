// Package saved writes and reads the parts of a saved world: numbers, names,
// the description of a type, and a column of its values. docs/saves.md has the
// format. Reading is safe on any bytes.
package saved

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/sortie-engine/sortie/ecs/internal/plain"
)

// A Writer appends to a save.
type Writer struct {
	Data   []byte
	varies []uint64 // scratch
	values []int64  // scratch
	// fields has what Fields has written of each type, which never changes.
	fields map[*plain.Schema][]byte
}

// Uint writes each number as a varint.
func (w *Writer) Uint(numbers ...uint64) {
	for _, n := range numbers {
		w.Data = binary.AppendUvarint(w.Data, n)
	}
}

// Count writes a length or an index.
func (w *Writer) Count(n int) { w.Uint(uint64(n)) }

// String writes each text after its length.
func (w *Writer) String(texts ...string) {
	for _, s := range texts {
		w.Count(len(s))
		w.Data = append(w.Data, s...)
	}
}

// Bytes writes b after its length.
func (w *Writer) Bytes(b []byte) {
	w.Count(len(b))
	w.Data = append(w.Data, b...)
}

// A Reader takes a save apart. The first error sticks, and every read after it
// gives zero.
type Reader struct {
	Data []byte
	Err  error
}

var errShort = errors.New("it ends early")

// Fail makes err the reader's error, unless it has one.
func (r *Reader) Fail(err error) {
	if r.Err == nil {
		r.Data, r.Err = nil, err
	}
}

// Uint reads a number of at most limit.
func (r *Reader) Uint(limit uint64) uint64 {
	if len(r.Data) > 0 && uint64(r.Data[0]) <= min(limit, 0x7f) { // as most are
		v := r.Data[0]
		r.Data = r.Data[1:]
		return uint64(v)
	}
	v, n := binary.Uvarint(r.Data)
	switch {
	case n <= 0:
		r.Fail(errShort)
	case v > limit:
		r.Fail(fmt.Errorf("a number is %d, and its limit is %d", v, limit))
	default:
		r.Data = r.Data[n:]
		return v
	}
	return 0
}

// Count reads how many things follow, each of which takes a byte at least.
func (r *Reader) Count(limit int) int {
	n := int(r.Uint(uint64(limit)))
	if n > len(r.Data) {
		r.Fail(errShort)
		return 0
	}
	return n
}

func (r *Reader) take(n int) []byte {
	if n < 0 || n > len(r.Data) {
		r.Fail(errShort)
		return nil
	}
	b := r.Data[:n]
	r.Data = r.Data[n:]
	return b
}

// Bytes reads what Writer.Bytes wrote, without copying it.
func (r *Reader) Bytes() []byte { return r.take(r.Count(len(r.Data))) }

// maxText is far above the name of any Go type that people write.
const maxText = 1 << 16

// String reads a text.
func (r *Reader) String() string { return string(r.take(r.Count(maxText))) }

// End returns the first error, or one for bytes left over.
func (r *Reader) End() error {
	if len(r.Data) > 0 {
		r.Fail(fmt.Errorf("%d bytes follow its end", len(r.Data)))
	}
	return r.Err
}
