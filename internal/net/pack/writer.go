// Package pack reads and writes msgpack without allocating. Its reader is safe
// on bytes from outside: it checks every length against the bytes left and
// every number against its range.
package pack

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// A Writer appends msgpack values to a buffer that it reuses. Its zero value is empty.
type Writer struct {
	buf buffer
	enc *msgpack.Encoder
}

// A buffer never fails, so the encoder's errors are dropped.
type buffer []byte

func (b *buffer) Write(p []byte) (int, error) {
	*b = append(*b, p...)
	return len(p), nil
}

func (b *buffer) WriteByte(c byte) error {
	*b = append(*b, c)
	return nil
}

// NewWriter returns an empty Writer.
func NewWriter() *Writer { return new(Writer) }

func (w *Writer) encoder() *msgpack.Encoder {
	if w.enc == nil {
		w.enc = msgpack.NewEncoder(&w.buf)
	}
	return w.enc
}

// Reset empties the buffer.
func (w *Writer) Reset() { w.buf = w.buf[:0] }

// Bytes returns what has been written. It is valid until the next write.
func (w *Writer) Bytes() []byte { return w.buf }

// Array starts an array of n elements.
func (w *Writer) Array(n int) {
	if n < 16 {
		w.buf = append(w.buf, msgpcode.FixedArrayLow|byte(n))
		return
	}
	_ = w.encoder().EncodeArrayLen(n)
}

// A form is how the numbers of one sign and length are written.
type form struct {
	code, inCode byte // the first byte, and the bits of the number that go in it
	more         byte // bytes after that
}

// forms is indexed by formOf.
var forms = func() (all [128]form) {
	for length := range 64 {
		switch positive := &all[length]; {
		case length <= 7:
			*positive = form{0, 0xff, 0}
		case length <= 8:
			*positive = form{msgpcode.Uint8, 0, 1}
		case length <= 16:
			*positive = form{msgpcode.Uint16, 0, 2}
		case length <= 32:
			*positive = form{msgpcode.Uint32, 0, 4}
		default:
			*positive = form{msgpcode.Uint64, 0, 8}
		}
		switch negative := &all[64+length]; {
		case length <= 5:
			*negative = form{0, 0xff, 0}
		case length <= 7:
			*negative = form{msgpcode.Int8, 0, 1}
		case length <= 15:
			*negative = form{msgpcode.Int16, 0, 2}
		case length <= 31:
			*negative = form{msgpcode.Int32, 0, 4}
		default:
			*negative = form{msgpcode.Int64, 0, 8}
		}
	}
	return all
}()

// formOf returns a number's shortest form. It has no branch, since the sizes in a snapshot follow no pattern.
func formOf(n int64) *form {
	sign := n >> 63
	length := bits.Len64(uint64(n^sign)<<1|1) - 1
	return &forms[(length|int(sign&64))&127]
}

// Int writes each number in its shortest form. A snapshot is little else, and
// this loop is several times as fast as the library's call for each number.
func (w *Writer) Int(numbers ...int64) {
	const longest = 9
	end := len(w.buf)
	b := slices.Grow(w.buf, longest*len(numbers))
	for _, n := range numbers {
		f, room := formOf(n), b[end:end+longest]
		room[0] = f.code | byte(n)&f.inCode
		binary.BigEndian.PutUint64(room[1:], uint64(n)<<(-8*int(f.more)&63)) // the next overwrites the spare bytes
		end += 1 + int(f.more)
	}
	w.buf = b[:end]
}

// String writes each string.
func (w *Writer) String(texts ...string) {
	for _, s := range texts {
		_ = w.encoder().EncodeString(s)
	}
}

// Bool writes a boolean.
func (w *Writer) Bool(b bool) { _ = w.encoder().EncodeBool(b) }

// Nil writes nil.
func (w *Writer) Nil() { w.buf = append(w.buf, msgpcode.Nil) }

// Raw appends values that are already encoded.
func (w *Writer) Raw(b []byte) { w.buf = append(w.buf, b...) }

// IntSize returns the bytes that Int writes for the numbers.
func IntSize(numbers ...int64) int {
	size := len(numbers)
	for _, n := range numbers {
		size += int(formOf(n).more)
	}
	return size
}
