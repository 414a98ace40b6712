// Package pack reads and writes msgpack without allocating. Its reader is safe
// on bytes from outside: it checks every length against the bytes left and
// every number against its range.
package pack

import (
	"cmp"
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

// Int writes each number in its shortest form. A snapshot is little else, and the
// sizes of its numbers are hard to predict, so this loop has no branch on them.
func (w *Writer) Int(numbers ...int64) {
	b := []byte(w.buf)
	for _, n := range numbers {
		if cap(b)-len(b) < 9 {
			b = slices.Grow(b, 9)
		}
		f, next := formOf(n), b[len(b):len(b)+9]
		next[0] = f.code | byte(n)&f.inCode
		binary.BigEndian.PutUint64(next[1:], uint64(n)<<(f.shift&63))
		b = b[:len(b)+int(f.size)]
	}
	w.buf = b
}

// A form is one of msgpack's ways to write an integer.
type form struct {
	code   byte
	inCode byte // all ones if the number is its own code
	size   uint8
	shift  uint8 // which brings the bytes after the code to the top
}

func formOf(n int64) *form { return &forms[uint64(n)>>63][bits.Len64(uint64(n^n>>63)<<1|1)-1] }

// forms has the shortest for a number's sign, and the bits that it needs beside that.
var forms = func() (table [2][64]form) {
	wide := func(code byte, bytes uint8) form { return form{code: code, size: 1 + bytes, shift: 64 - 8*bytes} }
	tiny := form{inCode: 0xff, size: 1}
	for sign, upTo := range [2]map[int]form{
		{7: tiny, 8: wide(msgpcode.Uint8, 1), 16: wide(msgpcode.Uint16, 2), 32: wide(msgpcode.Uint32, 4), 63: wide(msgpcode.Uint64, 8)},
		{5: tiny, 7: wide(msgpcode.Int8, 1), 15: wide(msgpcode.Int16, 2), 31: wide(msgpcode.Int32, 4), 63: wide(msgpcode.Int64, 8)},
	} {
		var f form
		for n := 63; n >= 0; n-- {
			f = cmp.Or(upTo[n], f)
			table[sign][n] = f
		}
	}
	return table
}()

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
	size := 0
	for _, n := range numbers {
		size += int(formOf(n).size)
	}
	return size
}
